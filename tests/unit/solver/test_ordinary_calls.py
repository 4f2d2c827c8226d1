"""Calls that are odd but ordinary: other containers, copies and slips."""

import copy
import io
import json
import pickle
import random

import pytest

import astarlab as al

ENDS = (0, 0), (3, 2)


def ring(moves=8):
    return al.Grid.from_text("S...\n.##.\n...G", moves=moves)


def triangle():
    return al.Graph.from_edges([("A", "B", 1), ("B", "C", 2), ("A", "C", 9)])


def count_up(n):
    return [(n + 1, 1)] if n < 20 else []


def test_a_frozenset_is_several_goals_unless_states_are_frozensets():
    assert al.astar(1, frozenset({7, 4}), count_up).path == [1, 2, 3, 4]
    found = al.astar(frozenset(), frozenset({0, 1}), lambda held: [(held | {len(held)}, 1)])
    assert found.cost == 2


@pytest.mark.parametrize("wall", ["0", "1"])
def test_a_choice_of_wall_can_be_handed_back_as_it_came(wall):
    assert al.Grid.from_matrix([[0, 1]], wall=wall)[int(wall), 0] == al.WALL
    assert al.Grid.from_matrix([[0, 1]], wall=wall)[1 - int(wall), 0] == 1


def test_a_graph_can_be_built_from_the_edges_of_another():
    graph = triangle()
    graph.add_edge("C", "D", 4, directed=True)
    assert al.Graph.from_edges(graph.edges) == graph


def test_editing_a_shallow_copy_leaves_the_original():
    grid, graph = ring(), triangle()
    copy.copy(grid)[1, 0] = al.WALL
    copy.copy(graph).add_edge("A", "C", 1)
    assert (grid, graph) == (ring(), triangle())


def test_results_of_an_index_can_be_pickled():
    result = al.prepare(ring()).solve(*ENDS)
    assert pickle.loads(pickle.dumps(result)).costs == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: al.astar((1, 2), [3, 4], count_up), "set for several goals"),
        (lambda: al.astar(([],), 3, count_up), "not hashable"),
        (lambda: al.astar(1, 3, lambda n: [n + 1]), "must yield pairs"),
        (lambda: al.astar(1, 3, lambda n: [([n], 1)]), r"state \[1\] is not hashable"),
        (lambda: al.astar(1, 9, lambda n: [(n + 1, 1)] if n < 3 else None), "for 3 it gives None"),
        (lambda: al.astar(1, 3, count_up, lambda n: None), "must give a number"),
        (lambda: al.audit(ring(), (3, 2), lambda cell: 0), r"function of \(node, goal\)"),
        (lambda: al.verdict(ring(), *ENDS, wieght=2), "unknown setting"),
        (lambda: al.first_difference(None, None), "trace=True"),
        (lambda: al.Graph.from_edges({"A": 3}), "should be a dict or a list"),
        (lambda: al.Graph.from_edges([{"from": "A", "to": "B"}]), "is not .source"),
        (lambda: triangle().remove_edge(3), "no edge number 3"),
        (lambda: triangle().find(3), "not in the graph"),
        (lambda: al.Grid.from_text(["..#"]), "takes a string"),
        (lambda: al.load(io.StringIO("S.G")), "file's path"),
    ],
)
def test_a_slip_is_refused_with_its_cause(call, cause):
    with pytest.raises(al.AstarlabError, match=cause):
        call()


def test_an_error_inside_the_callers_function_passes_unchanged():
    with pytest.raises(TypeError):
        al.astar(1, 3, lambda n: len(n))
    with pytest.raises(TypeError):
        al.solve(ring(), *ENDS, heuristic=lambda cell, goal: cell - goal)


@pytest.mark.parametrize("above", ["// roads\n", "```json\n"])
def test_geojson_under_another_line_is_not_read_as_something_else(above):
    line = {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0, 0], [1, 1]]}}
    with pytest.raises(al.AstarlabError, match="not valid JSON"):
        al.loads(above + json.dumps({"type": "FeatureCollection", "features": [line]}))


@pytest.mark.parametrize(("walls", "indexed"), [(0.05, False), (0.3, True)])
def test_a_four_way_grid_gets_an_index_only_where_it_saves_work(walls, indexed):
    grid = al.generate(seed=1, width=120, height=120, walls=walls).world
    free = [(x, y) for x in range(120) for y in range(120) if grid[x, y] == 1]
    index, chance = al.prepare(grid), random.Random(1)
    trips = [chance.sample(free, 2) for _ in range(10)]
    prepared = [index.solve(*trip) for trip in trips]
    assert [r.cost for r in prepared] == [al.solve(grid, *t, "bfs").cost for t in trips]
    assert (prepared != [al.solve(grid, *trip) for trip in trips]) == indexed
