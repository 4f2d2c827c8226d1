"""Traces, limits, and searching states of one's own."""

import pytest

import astarlab as al
from astarlab.core.trace import DETAILED_STEPS

DETOUR = al.Graph.from_edges([("S", "G", 10), ("S", "A", 1), ("A", "G", 1)], directed=True)


def test_a_trace_tells_the_search_in_order():
    trace = al.solve(DETOUR, "S", "G", heuristic={"A": 1}, trace=True).trace
    assert [event[:5] for event in trace] == [
        ("opened", "S", None, 0, 0),
        ("expanded", "S", None, 0, 0),
        ("opened", "G", "S", 10, 0),
        ("opened", "A", "S", 1, 1),
        ("expanded", "A", "S", 1, 1),
        ("improved", "G", "A", 2, 0),
        ("expanded", "G", "A", 2, 0),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_tracing_changes_nothing_and_f_never_falls(seed):
    scene = al.generate(seed=seed, moves=8)
    question = scene.world, scene.start, scene.goal, "astar"
    plain, traced = al.solve(*question), al.solve(*question, trace=True)
    assert plain.trace is None
    assert traced == plain
    f = [event.g + event.h for event in traced.trace if event.kind == "expanded"]
    assert len(f) == plain.expanded
    assert f == sorted(f)


@pytest.mark.parametrize(("limit", "found"), [(0, False), (2, False), (3, True)])
def test_reaching_the_limit_is_reported_as_such(limit, found):
    result = al.solve(DETOUR, "S", "G", "astar", limit=limit)
    assert (result.found, result.limited, result.expanded) == (found, not found, limit)


def test_running_out_of_nodes_at_the_limit_is_no_path():
    result = al.solve(DETOUR, "A", "S", limit=2)
    assert (result.found, result.limited) == (False, False)


def test_a_limit_ends_an_endless_search():
    assert al.astar(0, -1, lambda n: [(n + 1, 1)], limit=100).limited


def test_the_goal_may_be_a_predicate():
    assert al.astar(1, lambda n: n > 20, lambda n: [(n * 3, 1)]).path == [1, 3, 9, 27]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"limit": -1}, "limit must be a whole number"),
        ({"algorithm": "quick"}, "unknown algorithm 'quick': choose from auto"),
        ({"heuristic": "euclidean"}, "position for every node"),
        ({"heuristic": lambda node, goal: None}, "gives None for 'S'"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.solve(DETOUR, "S", "G", **settings)


def test_the_first_error_of_the_users_function_is_the_one_that_is_raised():
    errors = [KeyError("asked again"), first := ValueError("first")]

    def successors(state):
        raise errors.pop()

    with pytest.raises(ValueError) as raised:
        al.astar(0, 1, successors)
    assert raised.value is first


def test_a_trace_holds_the_search_tree_with_the_children_that_were_dropped():
    graph = al.Graph.from_edges([("S", "G", 10), ("S", "A", 1), ("A", "G", 1)])
    trace = al.solve(graph, "S", "G", heuristic={"S": 2}, trace=True).trace
    assert [(*row[:2], row[5], *row[7:]) for row in trace.tree_rows()] == [
        ("opened", "S", 2, 0, -1),
        ("expanded", "S", 2, 0, -1),
        ("opened", "G", 10, 1, 0),
        ("opened", "A", 1, 2, 0),
        ("expanded", "A", 1, 2, 0),
        ("repeated", "S", 4, -1, 2),
        ("withdrawn", "G", 10, 1, 0),
        ("improved", "G", 2, 3, 2),
        ("expanded", "G", 2, 3, 2),
    ]


def test_dropped_children_are_recorded_only_for_the_first_steps():
    trace = al.solve(al.Grid(DETAILED_STEPS + 9, 1), (0, 0), set(), trace=True).trace
    dropped = [row for row in trace.tree_rows() if row[0] == "repeated"]
    assert len(dropped) == DETAILED_STEPS - 1  # the start has no child that is a repeat
