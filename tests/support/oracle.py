"""Right answers from networkx, built from plain lists and none of astarlab's code."""

import math
from itertools import accumulate, pairwise, product

import networkx as nx
import pytest

FREE_SIDES_NEEDED = {"avoid": 2, "cut": 1, "squeeze": 0}


def grid_network(rows, moves, corners):
    """`rows` holds the cost of entering each cell, which is infinite at a wall."""
    free = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c < math.inf}
    network = nx.DiGraph()
    network.add_nodes_from(free)
    for (x, y), (dx, dy) in product(free, product((-1, 0, 1), repeat=2)):
        there = x + dx, y + dy
        if there not in free or not (dx or dy):
            continue
        if moves == 6:  # the odd rows are half a cell to the right
            if math.hypot(dx + (there[1] % 2 - y % 2) / 2, dy * math.sqrt(0.75)) < 1.1:
                network.add_edge((x, y), there, weight=free[there])
            continue
        free_sides = ((x + dx, y) in free) + ((x, y + dy) in free)
        if not (dx and dy) or (moves == 8 and free_sides >= FREE_SIDES_NEEDED[corners]):
            network.add_edge((x, y), there, weight=free[there] * math.hypot(dx, dy))
    return network


def graph_network(nodes, edges):
    """`edges` holds (source, target, cost, directed)."""
    network = nx.MultiDiGraph()
    network.add_nodes_from(nodes)
    for source, target, cost, directed in edges:
        network.add_edge(source, target, weight=cost)
        if not directed:
            network.add_edge(target, source, weight=cost)
    return network


def assert_shortest(result, network, start, goal):
    """The result is a real path with true running costs, and none is shorter."""
    assert not result.limited
    if not nx.has_path(network, start, goal):
        assert (result.found, result.path, result.cost, result.costs) == (False, [], math.inf, [])
        return
    assert (result.path[0], result.path[-1]) == (start, goal)
    steps = [nx.path_weight(network, step, "weight") for step in pairwise(result.path)]
    assert result.costs == pytest.approx(list(accumulate(steps, initial=0)))
    assert result.cost == pytest.approx(nx.dijkstra_path_length(network, start, goal))
