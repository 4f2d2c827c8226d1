"""Every row of the algorithm table keeps its promise, by networkx's reckoning."""

import math
from fractions import Fraction
from itertools import accumulate, pairwise, product

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import astarlab as al
from astarlab.search.frontier import TIES
from astarlab.solver.algorithms import ALGORITHMS, IDA_LIMIT
from support.data import ROMANIA
from support.oracle import assert_shortest, graph_network, grid_network
from support.strategies import NODES, cells_of, cost_rows, edge_lists, nodes, places, repeatable

RULES = st.sampled_from([(4, "avoid"), (8, "avoid"), (8, "avoid"), (8, "cut"), (8, "squeeze")])
every_algorithm = pytest.mark.parametrize("name", ALGORITHMS)
quick = settings(repeatable, max_examples=80)


def enters(a, b, cell):
    """Whether the line from a to b passes through the inside of a cell, in exact arithmetic."""
    low, high = Fraction(0), Fraction(1)
    for start, end, centre in zip(a, b, cell, strict=True):
        if start == end:
            if start != centre:
                return False
            continue
        sides = sorted(Fraction(2 * (centre - start) + side, 2 * (end - start)) for side in (-1, 1))
        low, high = max(low, sides[0]), min(high, sides[1])
    return low < high


def walls_of(rows):
    return [(x, y) for y, row in enumerate(rows) for x, cost in enumerate(row) if cost == math.inf]


def assert_promise_kept(name, world, network, start, goal, walls=(), **options):
    row = ALGORITHMS[name]
    if reason := row.why_not(world):
        with pytest.raises(al.AstarlabError, match=reason):
            al.solve(world, start, goal, name)
        return
    result = al.solve(world, start, goal, name, limit=1000, **options)
    if result.limited:
        assert (row.bound or row.cutoff) and (result.cutoff or result.expanded == 1000)
    elif row.promise == "shortest" or not nx.has_path(network, start, goal):
        assert_shortest(result, network, start, goal)
    else:
        best = nx.dijkstra_path_length(network, start, goal) * (1 + 1e-8)
        legs = list(pairwise(result.path))
        assert (result.path[0], result.path[-1]) == (start, goal)
        if row.promise == "any angle":
            assert not any(enters(*leg, wall) for leg, wall in product(legs, walls))
            costs = [world[start] * math.dist(*leg) for leg in legs]
        else:
            costs = [nx.path_weight(network, leg, "weight") for leg in legs]
        assert result.costs == pytest.approx(list(accumulate(costs, initial=0)))
        assert result.cost == result.costs[-1]
        factor = {"any angle": 1, "within weight": 1.5}.get(row.promise)
        assert factor is None or result.cost <= factor * best
        if row.promise == "fewest steps":
            assert len(legs) == nx.shortest_path_length(network, start, goal)


@every_algorithm
@quick
@given(rows=cost_rows(), rules=RULES, data=st.data())
def test_on_grids_before_and_after_an_edit(name, rows, rules, data):
    start, goal, edited = (data.draw(cells_of(rows)) for _ in range(3))
    for x, y in (start, goal):
        rows[y][x] = 1 if rows[y][x] == math.inf else rows[y][x]
    costs = {cost: cost for row in rows for cost in row}
    grid = al.Grid.from_rows(rows, costs, moves=rules[0], corners=rules[1])
    ties = data.draw(st.sampled_from(list(TIES))) if not ALGORITHMS[name].order else "lower-h"
    for _ in range(2):
        network = grid_network(rows, *rules)
        assert_promise_kept(name, grid, network, start, goal, walls_of(rows), ties=ties)
        if edited not in (start, goal):
            grid[edited] = rows[edited[1]][edited[0]] = 1 if grid[edited] == al.WALL else al.WALL


@pytest.mark.parametrize("name", ["bidirectional", "jps", "theta", "weighted"])
@pytest.mark.parametrize("density", [0.1, 0.25, 0.35])
def test_on_larger_grids(name, density):
    for seed in range(12):
        scene = al.generate(seed=seed, width=22, height=17, walls=density, moves=8)
        rows = [[scene.world[x, y] for x in range(22)] for y in range(17)]
        network = grid_network(rows, 8, "avoid")
        assert_promise_kept(name, scene.world, network, scene.start, scene.goal, walls_of(rows))


@every_algorithm
@quick
@given(edge_lists, nodes, nodes, st.none() | st.lists(places, min_size=7, max_size=7), st.data())
def test_on_graphs(name, edges, start, goal, positions, data):
    graph, network = al.Graph(), graph_network(NODES, edges)
    for at, node in enumerate(NODES):
        graph.add_node(node, positions and positions[at])
    for source, target, cost, directed in edges:
        graph.add_edge(source, target, cost, directed=directed)
    assert_promise_kept(name, graph, network, start, goal)
    # Any share of the true distance never overestimates, though it is seldom consistent.
    left = nx.single_source_dijkstra_path_length(network.reverse(), goal)
    table = {node: cost * data.draw(st.sampled_from((0, 0.5, 0.99))) for node, cost in left.items()}
    assert_promise_kept(name, graph, network, start, goal, heuristic=table)


@pytest.mark.parametrize("name", [name for name, row in ALGORITHMS.items() if row.bound != "depth"])
def test_a_long_corridor_hits_no_recursion_limit(name):
    assert al.solve(al.Grid(5000, 1, moves=8), (0, 0), (4999, 0), name).cost == pytest.approx(4999)


def test_ida_gives_up_by_itself():
    scene = al.loads("S.......#G\n" + "........#.\n" * 7)
    result = al.solve(scene.world, scene.start, scene.goal, "ida")
    assert (result.limited, result.expanded) == (True, IDA_LIMIT)


def test_the_textbooks_figures_for_romania():
    graph = al.load(*ROMANIA).world
    greedy, ida = (
        al.solve(graph, "Arad", "Bucharest", name, "table", trace=True)
        for name in ("greedy", "ida")
    )
    assert (greedy.path, greedy.cost) == (["Arad", "Sibiu", "Fagaras", "Bucharest"], 450)
    assert ida.trace.bounds == [366, 393, 413, 415, 417, 418]


@pytest.mark.parametrize(
    ("ties", "second"), [("lower-h", "B"), ("first-in", "C"), ("last-in", "A"), ("name", "A")]
)
def test_the_rule_for_ties_picks_the_next_node(ties, second):
    edges = [("S", "C", 1), ("S", "B", 3), ("S", "A", 2), ("A", "G", 9)]
    graph = al.Graph.from_edges(edges, table={"C": 3, "B": 1, "A": 2})
    trace = al.solve(graph, "S", "G", heuristic="table", ties=ties, trace=True).trace
    assert [event.node for event in trace if event.kind == "expanded"][1] == second


def test_informed_searches_expand_less():
    scene = al.generate("rooms", seed=1, width=90, height=60, moves=8)
    work = {
        name: al.solve(scene.world, scene.start, scene.goal, name).expanded
        for name in ("jps", "weighted", "astar", "dijkstra")
    }
    assert 3 * work["jps"] < work["weighted"] < work["astar"] < work["dijkstra"]


def test_theta_gives_only_its_corners():
    assert al.solve(al.Grid(9, 4, moves=8), (0, 0), (8, 3), "theta").path == [(0, 0), (8, 3)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weight": 2}, "for the weighted algorithm"),
        ({"algorithm": "weighted", "weight": 0.5}, "1 or more"),
        ({"algorithm": "bfs", "width": 2}, "for beam search"),
        ({"algorithm": "beam", "width": 0}, "1 or more"),
        ({"algorithm": "greedy", "fewest_turns": True}, "among shortest"),
        ({"agent": 3}, "3×3 agent does not fit at the goal"),
        ({"agent": 0}, "whole number"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(options, cause):
    with pytest.raises(al.AstarlabError, match=cause):
        al.solve(al.Grid(4, 4), (0, 0), (2, 2), **options)


@quick
@given(rows=cost_rows(), rules=RULES, data=st.data())
def test_waypoints_cross_no_wall_and_no_cell_with_a_higher_cost(rows, rules, data):
    start, goal = data.draw(cells_of(rows)), data.draw(cells_of(rows))
    for x, y in (start, goal):
        rows[y][x] = 1
    grid = al.Grid.from_rows(
        rows, {c: c for r in rows for c in r}, moves=rules[0], corners=rules[1]
    )
    result = al.solve(grid, start, goal, waypoints=True)
    assert result.waypoints == [cell for cell in result.path if cell in result.waypoints]
    assert result.waypoints[:1] + result.waypoints[-1:] == result.path[:1] + result.path[-1:]
    for a, b in pairwise(result.waypoints):
        stretch = result.path[result.path.index(a) : result.path.index(b) + 1]
        crossed = {c for c in product(range(grid.width), range(grid.height)) if enters(a, b, c)}
        assert all(grid[c] <= min(map(grid.__getitem__, stretch[1:])) for c in crossed - {*stretch})
