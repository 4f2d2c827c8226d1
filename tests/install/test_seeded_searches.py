"""Every algorithm against networkx, for the Pythons that cannot load Hypothesis's compiled part."""

import math
from random import Random

import networkx as nx
import pytest

import astarlab as al
from astarlab.solver.algorithms import ALGORITHMS
from support.oracle import assert_shortest, graph_network, grid_network


def questions():
    for seed in range(30):
        chance = Random(seed)
        costs = (1, 1, 1, math.inf) if seed % 2 else (1, 2.5, 7, math.inf)
        rows = [chance.choices(costs, k=5) for _ in range(4)]
        rows[0][0] = rows[3][4] = 1
        moves = 8 if seed % 3 else 4
        grid = al.Grid.from_matrix(rows, moves=moves)
        yield grid, grid_network(rows, moves, "avoid"), (0, 0), (4, 3)

        edges = [(node, chance.randrange(8), chance.randint(0, 9)) for node in [*range(8)] * 2]
        network = graph_network(range(8), [(*edge, True) for edge in edges])
        yield al.Graph.from_edges(edges, directed=True), network, 0, 7


@pytest.mark.parametrize("name", ALGORITHMS)
def test_an_algorithm_keeps_its_promise(name):
    row = ALGORITHMS[name]
    fitting = [question for question in questions() if not row.why_not(question[0])]
    assert fitting
    for world, network, start, goal in fitting:
        result = al.solve(world, start, goal, name, limit=3000)
        if result.limited:
            assert row.bound or result.cutoff
            continue
        assert result.found == nx.has_path(network, start, goal)
        if row.promise == "shortest":
            assert_shortest(result, network, start, goal)


def test_the_tuned_kernels_and_the_index():
    for world, network, start, goal in questions():
        assert_shortest(al.solve(world, start, goal), network, start, goal)
        assert_shortest(al.prepare(world).solve(start, goal), network, start, goal)
