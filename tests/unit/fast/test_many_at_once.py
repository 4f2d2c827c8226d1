"""Fields whose sources have costs, `costs` for many pairs, `nearest`, and grids as arrays."""

import math
import pickle
import random
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

import astarlab as al
from support.oracle import graph_network, grid_network
from support.strategies import grid_of

WALL = math.inf


def noise(seed, walls, costs, side=18):
    chance = random.Random(seed)
    return [
        [WALL if chance.random() < walls else chance.choice(costs) for _ in range(side)]
        for _ in range(side)
    ]


def graph_of(network):
    graph = al.Graph.from_edges(list(network.edges(data="weight")), directed=True)
    for node in network:
        graph.add_node(node)
    return graph


@pytest.mark.parametrize("moves", [4, 6, 8])
@pytest.mark.parametrize(("costs", "side"), [([1], 18), ([1, 2, 5], 18), ([0.3, 1, math.e], 101)])
@pytest.mark.parametrize("outward", [False, True])
def test_sources_with_their_own_costs(moves, costs, side, outward):
    rows, chance = noise(moves, 0.2, costs, side), random.Random(moves)
    network = grid_network(rows, moves, "avoid")
    sources = {cell: chance.choice([-7.5, 0, 3, 40]) for cell in chance.sample(list(network), 5)}
    joined = network.copy() if outward else network.reverse()
    joined.add_weighted_edges_from(("all", cell, cost + 10) for cell, cost in sources.items())
    lengths = nx.single_source_dijkstra_path_length(joined, "all")
    for world in [grid_of(rows, moves), graph_of(network)][: 1 + (side < 99)]:
        for within in None, 4.25:
            field = al.distance_field(world, sources, within, outward)
            expected = {
                c: n - 10 for c, n in lengths.items() if c != "all" and n - 10 <= (within or WALL)
            }
            assert dict(field.items()) == pytest.approx(expected)
            for cell in chance.choices(list(expected), k=9) if expected else ():
                path = field.path(cell)
                own = sources[path[0 if outward else -1]]
                assert nx.path_weight(network, path, "weight") + own == pytest.approx(field[cell])
    assert pickle.loads(pickle.dumps(field)) == field


def test_a_source_needs_a_number():
    with pytest.raises(al.AstarlabError, match=r"goal \(0, 0\) is nan"):
        al.distance_field(al.Grid(2, 2), {(0, 0): math.nan})
    assert dict(al.distance_field(al.Grid(2, 1), {(0, 0): 1, (1, 0): WALL})) == {
        (0, 0): 1,
        (1, 0): 2,
    }


@pytest.mark.parametrize("counts", [(3, 2), (20, 4), (4, 20), (0, 3), (20, 0)])
@pytest.mark.parametrize("kind", ["grid", "graph", "edited graph"])
def test_costs_for_many_pairs(counts, kind):
    rows, chance = noise(1, 0.33, [1, 2, 5], 30), random.Random(2)
    network = grid_network(rows, 4, "avoid")
    index = al.prepare(world := grid_of(rows, 4) if kind == "grid" else graph_of(network))
    starts, goals = (chance.choices(list(network), k=count) for count in counts)
    if kind == "edited graph" and starts and goals:
        world.add_edge(starts[0], goals[0], 0.5, directed=True)
        network.add_edge(starts[0], goals[0], weight=0.5)
    fields = (nx.single_source_dijkstra_path_length(network, start) for start in starts)
    assert index.costs(starts, goals) == [
        [each.get(goal, WALL) for goal in goals] for each in fields
    ]


@pytest.mark.parametrize("seed", range(6))
def test_costs_on_small_graphs_with_one_way_edges(seed):
    chance = random.Random(seed)
    edges = [
        (*chance.choices(range(90), k=2), chance.randint(0, 9), seed % 2 == 0) for _ in range(150)
    ]
    graph = al.Graph.from_edges([al.Edge(*edge) for edge in edges])
    lengths, nodes = dict(nx.all_pairs_dijkstra_path_length(graph_network(graph, edges))), [*graph]
    assert al.prepare(graph).costs(nodes, nodes) == [
        [lengths[a].get(b, WALL) for b in nodes] for a in nodes
    ]


@pytest.mark.parametrize("moves", [4, 6, 8])
@pytest.mark.parametrize("seed", range(4))
def test_the_nearest_cell_and_then_the_cheapest(moves, seed):
    rows, chance = noise(seed, 0.45, [1, 1, 3]), random.Random(seed)
    grid = grid_of(rows, moves)
    for turn in range(12):
        network = grid_network(rows, moves, "avoid")
        start = chance.choice(list(network))
        goals = {(chance.randrange(18), chance.randrange(18)) for _ in range(1 + seed % 2)}
        lengths = nx.single_source_dijkstra_path_length(network, start)
        gaps = {cell: round(min(grid.gap(cell, goal) for goal in goals), 9) for cell in lengths}
        result = al.solve(grid, start, goals, nearest=True)
        way = result or result.nearest
        assert (gaps[way.path[-1]], way.cost) == pytest.approx(
            min((gaps[c], lengths[c]) for c in gaps)
        )
        assert result.found == (gaps[way.path[-1]] == 0)
        if turn % 3 == 2:
            x, y = chance.randrange(18), chance.randrange(18)
            grid[x, y] = rows[y][x] = 1


def raster():
    return 0.5 + np.random.default_rng(0).random((30, 40))


@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist, np.asfortranarray, np.float32])
@pytest.mark.parametrize(
    ("gap", "options", "cost"),
    [
        (0, {}, WALL),
        (WALL, {}, WALL),
        (math.nan, {"wall": math.nan}, WALL),
        (-9999, {"wall": -9999}, WALL),
        (9999.9, {"wall": 9999.9}, WALL),
        (0, {"legend": {0: 0}}, 0),
        (-1, {"legend": {-1: 7}}, 7),
    ],
)
def test_a_raster_with_gaps_goes_there_and_back(form, gap, options, cost):
    given = raster()
    given[3:9, 5] = gap
    expected = np.array(given := form(given), float)
    expected[3:9, 5] = cost
    grid = al.Grid.from_matrix(given, **options)
    assert (np.asarray(grid) == expected).all() and grid[5, 3] == cost
    assert al.loads(al.dumps(al.Scene(grid))).world == grid
    np.asarray(grid)[0, 0] = 99
    assert grid[0, 0] == expected[0, 0]


def test_masked_cells_are_walls():
    given = np.ma.masked_greater(raster(), 1.4)
    assert (np.asarray(al.HexGrid.from_matrix(given)) == given.filled(WALL)).all()


@pytest.mark.parametrize(("value", "message"), [(math.nan, "nan"), (-2, "-2"), (1e200, "at most")])
def test_a_raster_asks_what_a_small_matrix_would(value, message):
    given = raster()
    given[2, 7] = value
    with pytest.raises(al.AstarlabError, match=rf"\(7,2\).*{message}"):
        al.Grid.from_matrix(given)


def test_a_frame_round_a_raster_is_asked_about():
    with pytest.raises(al.AmbiguousError, match="all round the border"):
        al.Grid.from_matrix(np.pad(raster(), 1, constant_values=9999))


def test_few_costs_as_an_array():
    assert np.asarray(al.Grid.from_text(".#\n3."), "f4").tolist() == [[1, WALL], [3, 1]]


WITHOUT_NUMPY = """import sys; sys.modules["numpy"] = None
import astarlab as al
rows = [[1 + (x * x + y) % 499 / 50 for x in range(120)] for y in range(120)]
print(al.solve(al.Grid.from_matrix(rows, moves=8), (0, 0), (119, 119)).cost)"""


def test_the_cost_is_the_same_without_numpy():
    rows = [[1 + (x * x + y) % 499 / 50 for x in range(120)] for y in range(120)]
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_NUMPY], text=True)
    result = al.solve(al.Grid.from_matrix(rows, moves=8), (0, 0), (119, 119))
    assert float(printed) == pytest.approx(result.cost, rel=1e-12)
