"""Published keys of courses. Each row of exams.json names its source."""

import json
from itertools import product
from random import Random

import pytest

import astarlab as al
from astarlab.search.path_order import Paths
from astarlab.search.problem import Node
from support.data import REPOSITORY

EXAMS = json.loads((REPOSITORY / "tests" / "inputs" / "exams.json").read_text("utf-8"))
# MIT 6.034, lab 2, GRAPH_3.
LAB = next(row for row in EXAMS if row["algorithm"] == "hill-climbing")


def solved(row, algorithm, **settings):
    graph = al.Graph.from_edges(list(map(tuple, row["edges"])), row["directed"])
    question = graph, row["start"], row["goals"], algorithm, row["h"]
    return al.solve(*question, **settings, trace=True)


def expansions(result):
    return [event.node for event in result.trace if event.kind == "expanded"]


@pytest.mark.parametrize("row", EXAMS, ids=lambda row: row["algorithm"])
def test_the_key_is_reproduced(row):
    result = solved(row, row["algorithm"], **row["settings"])
    order = expansions(result)[: None if row.get("goal_listed", True) else -1]
    assert (order, result.path) == (row.get("order", order), row.get("path", result.path))
    assert row.keys() & {"order", "path"}


@pytest.mark.parametrize(
    ("algorithm", "repeats", "path"),
    [
        ("astar", None, "sywg"),
        ("astar", "path", "szwg"),
        ("ucs", None, "sxwg"),
        ("ucs", "closed", "sxwg"),
    ],
)
def test_in_6034_only_a_star_has_an_extended_set(algorithm, repeats, path):
    assert "".join(solved(LAB, algorithm, course="mit6034", repeats=repeats).path) == path


def test_ties_by_path_differ_from_ties_by_name():
    graph = al.Graph.from_edges([tuple(e) for e in ("SA", "SB", "AZ", "BC")], True)
    for algorithm, (ties, order) in product(("ucs", "bfs"), [("name", "SABCZ"), ("path", "SABZC")]):
        assert (
            "".join(expansions(al.solve(graph, "S", set(), algorithm, ties=ties, trace=True)))
            == order
        )


def test_ucs_is_dijkstra():
    assert al.Settings("ucs") == al.Settings("dijkstra")
    assert [row.title for row in al.compare(al.Grid(2, 2), (0, 0), (1, 1), only=["ucs"])] == [
        "Dijkstra"
    ]


def test_a_beam_that_loses_the_goal_does_not_say_that_there_is_no_path():
    graph = al.Graph.from_edges([("S", "A"), ("S", "B"), ("B", "G")], directed=True)
    question = graph, "S", "G", "beam", {"A": 0, "B": 1}
    found = al.verdict(*question, width=1)
    assert found.result.cutoff and found.summary == "Cut off by the width 1, but there is a path"
    assert found.cause.startswith("Beam search keeps only 1 of the nodes of each level")
    assert found.fix == {"algorithm": "astar", "width": None}
    assert al.solve(*question).path == ["S", "B", "G"]
    assert not al.solve(graph, "A", "G", "beam").limited


@pytest.mark.parametrize("seed", range(40))
def test_the_range_of_h_holds_exactly_the_values_that_an_audit_accepts(seed):
    chance = Random(seed)
    pairs = chance.sample(list(product("ABCDEG", repeat=2)), 9)
    graph = al.Graph.from_edges(
        [(*pair, chance.randint(1, 6)) for pair in pairs] + [("E", "G", 4)], seed % 2 == 0
    )
    distances = al.distance_field(graph, "G")
    h = {node: distances.get(node, 9) // 2 + (chance.random() < 0.1) * 5 for node in graph.nodes}
    for node in graph.nodes - {"G"}:
        allowed = al.audit(graph, "G", h).h_range(node)
        for value in range(40):
            changed = al.audit(graph, "G", h | {node: value / 2})
            for word, (low, high) in allowed._asdict().items():
                assert getattr(changed, word) == (low <= value / 2 <= high), (node, value, word)


def test_the_range_of_h_in_words_and_after_an_edit():
    graph = al.Graph.from_edges([("S", "B", 0.1), ("B", "G", 0.2), ("S", "X", 1)], directed=True)
    found = al.audit(graph, "G", {"S": 0.3, "B": 9})
    assert found.h_range("B") == ((0, 0.2), (0.2, 0.2))
    assert found.h_range("B").lines("B") == [
        "h is admissible for 0 ≤ h(B) ≤ 0.2.",
        "h is consistent for h(B) = 0.2.",
    ]
    assert found.h_range("X").lines("X")[0].endswith("because it is not admissible elsewhere.")
    with pytest.raises(al.AstarlabError, match="Q"):
        found.h_range("Q")
    graph.add_edge("S", "G", 0)
    with pytest.raises(al.AstarlabError, match="edited"):
        found.h_range("B")


@pytest.mark.parametrize("seed", range(5))
def test_long_paths_sort_as_their_names_do(seed):
    chance, paths, nodes = Random(seed), Paths(str), [Node("S", 0, 0)]
    for _ in range(600):
        nodes.append(Node(chance.choice("ABC"), 0, 0, chance.choice(nodes[-4:])))
    chance.shuffle(nodes)
    assert sorted(nodes, key=paths.key) == sorted(
        nodes, key=lambda node: [n.state for n in node.path()]
    )


def test_joining_two_halves_generates_nothing():
    chain = al.Graph.from_edges(list(map(tuple, ("SA", "AB", "BC", "CG"))))
    result = al.solve(chain, "S", "G", "bidirectional", trace=True)
    children = sum(len(chain.successors(node)) for node in expansions(result))
    assert result.generated == 2 + children == 8


def test_greedy_is_blamed_for_its_own_mistake():
    graph = al.Graph.from_edges([("S", "D", 3), ("S", "C", 4), ("C", "D", 4), ("D", "G", 1)], True)
    found = al.verdict(graph, "S", "G", "greedy", {"S": 3, "C": 3, "D": 9}, course="mit6034")
    assert "Greedy ignores g" in found.cause and "repeats" not in found.fix
