"""Every combination of conventions, against a search as on paper and against networkx."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import networkx as nx
import pytest

import astarlab as al
from astarlab.solver.conventions import MAX_GENERATED, REPEATS
from astarlab.solver.fit import guarantee, promise_of
from support.data import REPOSITORY, ROMANIA
from support.textbook import Textbook

LOOPS = ("astar", "dijkstra", "greedy", "weighted", "bfs", "dfs", "dls", "ids", "ida")
LOOPS += ("hill-climbing", "beam")
INFORMED = ("astar", "greedy", "weighted", "ida", "hill-climbing", "beam")
TIES = ("lower-h", "first-in", "last-in", "name", "path")
WAYS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
LIMIT = 60
MAZES = REPOSITORY.parent / "shared" / "data" / "text"


def expansions(result):
    return [event.node for event in result.trace if event.kind == "expanded"]


def random_graph(chance, order):
    """Costs in tenths, so that many sums tie on paper and not as floats."""
    names = chance.sample("ABCDEFG", 7)
    graph, steps = al.Graph(), {name: [] for name in names}
    for name in names:
        graph.add_node(name)
    for a, b in chance.sample(list(product(names, names)), chance.randint(7, 18)):
        tenths = chance.choice((0, 1, 2, 3, 11, 12, 20))
        graph.add_edge(a, b, tenths / 10, directed=True)
        steps[a].append((b, Fraction(tenths, 10)))
    h = {name: Fraction(chance.choice((0, 1, 2, 3, 13, 21)), 10) for name in names}
    if chance.random() < 0.2:
        h[chance.choice(names[1:])] = math.inf
    if order == "name":
        steps = {name: sorted(pairs) for name, pairs in steps.items()}
    return graph, steps, h, {name: float(value) for name, value in h.items()}, names[0], names[-2:]


def random_grid(chance, order):
    tenths = {(x, y): chance.choice((1, 1, 2, 3)) for x in range(4) for y in range(3)}
    del tenths[chance.choice([(1, 0), (1, 1), (2, 1)])]
    rows = [[tenths.get((x, y), math.inf) / 10 for x in range(4)] for y in range(3)]
    steps = {}
    for x, y in tenths:
        around = ((x + WAYS[letter][0], y + WAYS[letter][1]) for letter in order)
        steps[x, y] = [(cell, Fraction(tenths[cell], 10)) for cell in around if cell in tenths]
    h = {(x, y): Fraction(min(tenths.values()), 10) * (3 - x + 2 - y) for x, y in tenths}
    return al.Grid.from_matrix(rows), steps, h, None, (0, 0), [(3, 2)]


def combinations(algorithm):
    goal_tests = ["expanded"] if algorithm == "ida" else ["expanded", "generated"]
    return product(REPEATS, goal_tests, TIES)


@pytest.mark.parametrize("algorithm", LOOPS)
def test_every_combination_expands_what_a_search_on_paper_does(algorithm):
    chance, endings = Random(algorithm), Counter()
    for repeats, goal_test, ties in combinations(algorithm):
        for order in ("listed", "name") * 5 + ("".join(chance.sample("UDLR", 4)),) * 2:
            make = random_graph if order in ("listed", "name") else random_grid
            world, steps, h, heuristic, start, goals = make(chance, order)
            rules = {"ties": ties, "repeats": repeats, "goal_test": goal_test, "limit": LIMIT}
            h = h if algorithm in INFORMED else dict.fromkeys(h, 0)
            own = {"weighted": {"weight": 2}, "dls": {"depth": chance.randrange(5)}}
            own = (own | {"beam": {"width": chance.randint(1, 3)}}).get(algorithm, {})
            book = Textbook(steps, h, goals, **rules, weight=2, width=own.get("width"))
            right = book.solve(algorithm, start, own.get("depth"))
            question = world, start, set(goals), algorithm, heuristic
            found = al.solve(*question, **rules, **own, order=order, trace=True)
            ending = "found" if found else "cutoff" if found.cutoff else "failure"
            ending = "limit" if found.limited and not found.cutoff else ending
            assert (found.path, expansions(found), found.generated, ending) == right, rules
            assert found.expanded == len(right.expanded)
            kinds = Counter(row[0] for row in found.trace.tree_rows())
            assert (
                kinds.total() - kinds["expanded"] - kinds["withdrawn"] - kinds["cut"]
                == found.generated
            )
            assert al.solve(*question, **rules, **own, order=order) == found
            endings[ending] += 1
    assert endings["found"] > 30 and len(endings) > 1


@pytest.mark.parametrize("algorithm", LOOPS)
def test_what_a_combination_guarantees_is_true_and_the_verdict_can_fix_it(algorithm):
    chance = Random(algorithm)
    for (repeats, goal_test, ties), _ in product(combinations(algorithm), range(4)):
        graph, steps, _, _, start, (_, goal) = random_graph(chance, "listed")
        network = nx.DiGraph({a: {b: {"weight": c} for b, c in steps[a]} for a in steps})
        left = nx.shortest_path_length(network, target=goal, weight="weight")
        settings = al.Settings(algorithm, ties=ties, repeats=repeats, goal_test=goal_test)
        says = guarantee(settings, graph)
        shares = (0.5,) if "consistent" in says else (0, 0.5, 1)
        h = {
            node: float(left[node]) * chance.choice(shares) if node in left else 99
            for node in steps
        }
        asked = vars(settings) | {"heuristic": h, "limit": 300}
        result, promise = al.solve(graph, start, goal, **asked), promise_of(settings, graph)
        is_slow_to_judge = result.limited and not result.cutoff and chance.random() < 0.8
        if start in left and result.cost > left[start] + 1e-9 and not is_slow_to_judge:
            judged = al.verdict(graph, start, goal, **asked)
            assert judged.cause and judged.fix_title
            fixed = al.solve(graph, start, goal, **asked | judged.fix)
            assert fixed.cost == pytest.approx(float(left[start]))
        if result.limited and not result.cutoff:
            assert REPEATS[repeats].is_tree or algorithm in ("dfs", "dls", "ids", "ida")
            continue
        assert result.found == (start in left), says
        if result.found and promise in ("shortest", "within weight"):
            assert result.cost <= left[start] * (1 if promise == "shortest" else 1.5) + 1e-9, says
        if result.found and promise == "fewest steps":
            assert len(result.path) - 1 == nx.shortest_path_length(network, start, goal), says


def test_depth_first_is_networkxs_preorder_and_its_path_is_its_branch():
    for seed in range(60):
        network = nx.gnm_random_graph(12, 25, seed, directed=True)
        graph = al.Graph.from_networkx(network)
        assert expansions(al.solve(graph, 0, set(), "dfs", trace=True)) == list(
            nx.dfs_preorder_nodes(network, 0)
        )
        if 11 in (tree := nx.dfs_tree(network, 0)):
            assert al.solve(graph, 0, 11, "dfs").path == nx.shortest_path(tree, 0, 11)
    graph = al.Graph.from_edges([tuple(edge) for edge in ("SA", "SG", "SB", "AB", "BG")], True)
    result = al.solve(graph, "S", "G", "dfs", trace=True)
    assert expansions(result) == result.path == list("SABG")


@pytest.mark.skipif(not MAZES.is_dir(), reason="the courses' mazes may not be redistributed")
@pytest.mark.parametrize(
    ("file", "course", "algorithm", "steps", "expanded"),
    [
        ("mediumMaze.lay", "cs188", "dfs", 130, 147),
        ("mediumMaze.lay", "cs188", "bfs", 68, 270),
        ("mediumMaze.lay", "cs188", "astar", 68, 222),
        ("cs50-maze2.txt", "cs50", "dfs", 30, 194),
        ("cs50-maze2.txt", "cs50", "bfs", 30, 77),
    ],
)
def test_the_courses_own_figures(file, course, algorithm, steps, expanded):
    scene = al.load(MAZES / file)
    result = al.solve(scene.world, scene.start, scene.goal, algorithm, course=course)
    assert (len(result.path) - 1, result.expanded) == (steps, expanded)


def test_romania_as_in_the_book():
    question = al.load(*ROMANIA).world, "Arad", "Bucharest"
    by_fagaras = ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    for algorithm in ("bfs", "ids"):
        assert al.solve(*question, algorithm, course="aima").path == by_fagaras
    a_star = al.solve(*question, "astar", "table", course="aima")
    assert (a_star.cost, a_star.expanded, a_star.generated) == (418, 6, 16)
    assert al.solve(*question, "dls", depth=3).path == by_fagaras
    assert al.solve(*question, "ids", trace=True).trace.bounds == [0, 1, 2, 3]


def test_a_cutoff_is_not_a_failure():
    graph = al.Graph.from_edges([("S", "A"), ("A", "B"), ("G", "H")])
    cut, failed = (al.solve(graph, "S", "G", "dls", depth=depth) for depth in (1, 5))
    assert [(r.found, r.limited, r.cutoff) for r in (cut, failed)] == [
        (False, True, True),
        (False, False, False),
    ]
    assert not al.solve(graph, "S", "G", "ids").limited


def test_tree_search_on_a_cycle_ends_at_a_limit_and_says_so():
    graph = al.Graph.from_edges([(a, b) for a in range(30) for b in range(a)] + [(29, "G")])
    judged = al.verdict(graph, 0, "G", "dfs", repeats="tree")
    assert judged.result.limited and judged.result.generated < MAX_GENERATED + 40
    assert "round a cycle for ever" in judged.cause and "repeats" in judged.fix
    assert al.verdict(graph, 0, "G", **{"algorithm": "dfs"} | judged.fix).is_shortest


def test_a_single_setting_comes_before_the_course():
    question = al.Graph.from_edges([("S", "A"), ("S", "B"), ("A", "G"), ("B", "G")]), "S", "G"
    assert al.solve(*question, "dfs", course="cs188").path[1] == "B"
    assert al.solve(*question, "dfs", course="cs188", ties="first-in").path[1] == "A"


def test_names_are_those_that_are_shown():
    graph = al.Graph.from_edges([(0, 1), (0, 2), (1, 3), (2, 3)])
    graph.labels = {1: "Zug", 2: "Aarau"}
    assert al.solve(graph, 0, 3, "dfs", order="name").path == [0, 2, 3]
    assert al.solve(graph, 0, 3, ties="name").path == [0, 2, 3]


def test_decimals_tie_as_on_paper():
    edges = [("S", "A", 1.1), ("S", "B", 1.2), ("A", "G", 2.5), ("B", "G", 2.4)]
    graph = al.Graph.from_edges(edges, True, table={"A": 2.2, "B": 2.1})
    result = al.solve(graph, "S", "G", heuristic="table", ties="name", trace=True)
    assert (expansions(result), result.path, result.cost) == (list("SABG"), list("SAG"), 3.6)
    assert "improved" not in {event.kind for event in result.trace}
    assert type(result.cost) is float


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"order": "UDLL"}, "each of the letters"),
        ({"order": "UDLR"}, "needs a grid of squares"),
        ({"repeats": "never"}, "unknown rule for repeats"),
        ({"course": "mit"}, "choose from aima, cs188, cs188-exam"),
        ({"depth": 2}, "for the depth-limited"),
        ({"algorithm": "dls", "depth": -1}, "whole number"),
        ({"algorithm": "bidirectional", "repeats": "tree"}, "its own rule"),
        ({"algorithm": "ida", "goal_test": "generated"}, "its own test"),
    ],
)
def test_a_convention_that_does_not_fit_is_refused(options, cause):
    with pytest.raises(al.AstarlabError, match=cause):
        al.solve(al.Graph.from_edges([("S", "G")]), "S", "G", **options)


def test_the_effective_branching_factor_of_a_full_tree_is_its_branching_factor():
    graph = al.Graph.from_edges([((n - 1) // 3, n) for n in range(1, 40)], directed=True)
    result = al.solve(graph, 0, 39, "bfs")
    assert (result.generated, result.branching_factor) == (40, pytest.approx(3))
    assert al.solve(graph, 0, 0, "bfs").branching_factor is None
    assert al.astar(0, 39, graph.successors, ties="first-in").generated == 40


@pytest.mark.parametrize("options", [{"ties": "name"}, {"order": "name", "ties": "first-in"}])
def test_names_go_as_on_paper(options):
    graph = al.Graph.from_edges(
        [*(("S", name, 1) for name in ("G", "10", "c", "9")), ("G", "Z", 1)]
    )
    trace = al.solve(graph, "S", "Z", "dijkstra", trace=True, **options).trace
    expanded = [event.node for event in trace if event.kind == "expanded"]
    assert expanded == ["S", "9", "10", "c", "G", "Z"]
