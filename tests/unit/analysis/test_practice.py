import math
import random

import pytest

import astarlab as al
from astarlab.analysis.practice import follow, right_picks
from astarlab.analysis.practice_rules import why_no_practice
from astarlab.search.frontier import TIES
from astarlab.steps.table import table_of
from astarlab.steps.traced import TracedSearch
from support.oracle import assert_shortest, grid_network

ALGORITHMS = ("astar", "dijkstra", "greedy", "weighted", "jps", "theta", "bfs", "dfs")
FORK = [("S", "A", 1), ("S", "B", 1), ("S", "C", 2), ("A", "G", 5), ("B", "G", 5)]


def maze(seed):
    chance = random.Random(seed)
    rows = [[chance.choice((1, 1, 1, 1, math.inf)) for _ in range(6)] for _ in range(5)]
    rows[0][0] = rows[4][5] = 1
    return rows, al.Grid.from_matrix(rows, moves=8)


def expansions(result):
    return [event.node for event in result.trace if event.kind == "expanded"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_without_picks_it_is_the_ordinary_search(algorithm):
    for seed in range(12):
        for ties in TIES:
            question = maze(seed)[1], (0, 0), (5, 4)
            usual = al.solve(*question, algorithm, ties=ties, trace=True)
            for picks in ([], expansions(usual)):
                followed = follow(*question, picks, algorithm, ties=ties)
                assert followed == usual
                assert list(followed.trace) == list(usual.trace)
            scene = al.Scene(*question, al.Settings(algorithm, ties=ties))
            rows = table_of(TracedSearch.of(scene, usual)).rows
            assert [row[-1].split()[0].strip(",") for row in rows[:-1]] == [
                row[-5] for row in rows[1:]
            ]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_right_picks_are_accepted_and_no_others(algorithm):
    for seed in range(3):
        (rows, grid), picks, chance = maze(seed), [], random.Random(seed)
        question = grid, (0, 0), (5, 4)
        while right := right_picks(*question, picks, algorithm):
            seen = {event.node for event in follow(*question, picks, algorithm).trace}
            for wrong in seen - set(right):
                with pytest.raises(al.AstarlabError, match=f"wrong at step {len(picks) + 1}:"):
                    follow(*question, [*picks, wrong], algorithm)
            picks.append(chance.choice(right))
        result = follow(*question, picks, algorithm)
        assert expansions(result) == picks
        if algorithm in ("astar", "dijkstra", "jps"):
            assert_shortest(result, grid_network(rows, 8, "avoid"), (0, 0), (5, 4))


def test_the_search_goes_on_from_the_pick():
    graph = al.Graph.from_edges(FORK)
    assert right_picks(graph, "S", "G", ["S"]) == ["A", "B"]
    assert follow(graph, "S", "G", ["S"]).path == ["S", "A", "G"]
    result = follow(graph, "S", "G", ["S", "B"])
    assert (result.path, expansions(result)) == (["S", "B", "G"], list("SBACG"))
    assert right_picks(graph, "S", "G", ["S"], "bfs") == ["A"]


@pytest.mark.parametrize(("cost", "right"), [(0.3, {"B", "C"}), (0.29999, {"C"})])
def test_rounding_noise_is_a_tie(cost, right):
    graph = al.Graph.from_edges([("S", "A", 0.1), ("A", "B", 0.2), ("S", "C", cost), ("B", "G")])
    assert set(right_picks(graph, "S", "G", ["S", "A"])) == right
    for pick in right:
        assert expansions(follow(graph, "S", "G", ["S", "A", pick]))[2] == pick


@pytest.mark.parametrize(
    ("picks", "algorithm", "message"),
    [
        ("SC", "astar", "C is wrong at step 2: A has the lowest f"),
        ("SZ", "astar", "not in the graph"),
        ("SABCGS", "astar", "has ended"),
        ("S", "bidirectional", "one frontier"),
    ],
)
def test_errors(picks, algorithm, message):
    with pytest.raises(al.AstarlabError, match=message):
        follow(al.Graph.from_edges(FORK), "S", "G", picks, algorithm)


def test_why_no_practice():
    ends = (0, 0), (1, 1)
    assert why_no_practice(al.Scene(al.Grid(50, 50), *ends)) is None
    assert "2,550" in why_no_practice(al.Scene(al.Grid(51, 50), *ends))
    assert "goal" in why_no_practice(al.Scene(al.Grid(2, 2), (0, 0)))
    assert "two" in why_no_practice(al.Scene(al.Grid(2, 2), *ends, al.Settings("bidirectional")))


@pytest.mark.parametrize("repeats", ["updated", "closed", "queued", "path"])
@pytest.mark.parametrize("goal_test", ["expanded", "generated"])
def test_any_tied_pick_can_be_followed_under_each_convention(repeats, goal_test):
    question, chance = (al.Grid(3, 3), (0, 0), (2, 2)), random.Random(repeats)
    options, picks = {"repeats": repeats, "goal_test": goal_test}, []
    while right := right_picks(*question, picks, "dijkstra", **options):
        picks.append(chance.choice(right))
    result = follow(*question, picks, "dijkstra", **options)
    assert (expansions(result), result.cost) == (picks, 4)


def test_a_deepening_search_is_picked_round_by_round():
    graph = al.Graph.from_edges(FORK, directed=True)
    assert right_picks(graph, "S", "G", "SSABC", "ids") == ["S"]
    assert follow(graph, "S", "G", "SSABCSAG", "ids").path == list("SAG")


def test_with_no_goal_the_picks_still_follow_the_algorithm():
    graph = al.Graph.from_edges([("S", "A", 5), ("S", "B", 1)])
    assert right_picks(graph, "S", set(), ["S"], "bfs") == ["A"]
