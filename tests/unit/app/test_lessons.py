"""Each lesson shows what it claims, with the figures that it quotes."""

import re

import networkx as nx
import pytest

import astarlab as al
from astarlab.app.sources.examples import LESSONS
from support.data import EXAMPLES
from support.oracle import graph_network, grid_network


def load(name):
    return al.load(EXAMPLES / f"lesson-{name}.json")


def compared(name):
    """The scene, its two searches, and the cost of a shortest path according to networkx."""
    scene = load(name)
    grid, ends = scene.world, (scene.start, scene.goal)
    rows = [[grid[x, y] for x in range(grid.width)] for y in range(grid.height)]
    shortest = nx.dijkstra_path_length(grid_network(rows, grid.moves, grid.corners), *ends)
    first, second = (al.solve(grid, *ends, **vars(s)) for s in (scene.settings, scene.view.rival))
    assert second.cost == pytest.approx(shortest)
    return scene, first, second


def assert_figures(name, *values):
    quoted = map(float, re.findall(r"\d+(?:\.\d+)?", load(name).view.lesson))
    assert list(quoted) == [round(value, 1) for value in values]


@pytest.mark.parametrize("name", LESSONS)
def test_the_table(name):
    assert len(re.findall(r"\.(?: |$)", load(name).view.lesson)) == 2
    assert load(name).title == LESSONS[name]
    assert load(name).settings.algorithm != "auto"


def test_dijkstra():
    scene, astar, dijkstra = compared("dijkstra")
    assert (scene.settings.algorithm, scene.view.rival.algorithm) == ("astar", "dijkstra")
    assert astar.cost == pytest.approx(dijkstra.cost)
    assert astar.expanded * 5 < dijkstra.expanded
    assert_figures("dijkstra", astar.expanded, dijkstra.expanded)


def test_greedy():
    scene, greedy, astar = compared("greedy")
    assert (scene.settings.algorithm, scene.view.rival.algorithm) == ("greedy", "astar")
    assert greedy.cost > 1.3 * astar.cost
    assert_figures("greedy", greedy.cost, astar.cost)


def test_manhattan():
    scene, manhattan, octile = compared("manhattan")
    assert (scene.settings.heuristic, scene.view.rival.heuristic) == ("manhattan", "octile")
    assert manhattan.cost > 1.1 * octile.cost
    assert_figures("manhattan", 2, 2, manhattan.cost, octile.cost)


def test_reopening():
    scene = load("reopening")
    graph, h = scene.world, scene.world.table
    network = graph_network(graph.nodes, [edge[:4] for edge in graph.edges])
    assert all(h[node] <= nx.dijkstra_path_length(network, node, "G") for node in graph.nodes)
    result = al.solve(graph, scene.start, scene.goal, **vars(scene.settings), trace=True)
    _, first, again, _ = (event for event in result.trace if event.node == "C")
    assert (first[:3], again[:3]) == (("expanded", "C", "B"), ("reopened", "C", "A"))
    assert_figures("reopening", h["A"] - h["C"], dict(graph.successors("A"))["C"], first.g, again.g)


def test_ties():
    scene, first_in, lower_h = compared("ties")
    assert (scene.settings.ties, scene.view.rival.ties) == ("first-in", None)
    assert first_in.cost == lower_h.cost
    trace = al.solve(scene.world, scene.start, scene.goal, **vars(scene.settings), trace=True).trace
    assert {event.g + event.h for event in trace if event.kind == "expanded"} == {lower_h.cost}
    assert_figures("ties", first_in.expanded, lower_h.expanded)


def test_weighted():
    scene, weighted, astar = compared("weighted")
    assert (scene.settings.weight, scene.view.rival.algorithm) == (2, "astar")
    assert astar.cost < weighted.cost <= 2 * astar.cost
    assert weighted.expanded * 3 < astar.expanded
    assert_figures("weighted", weighted.expanded, astar.expanded, weighted.cost, astar.cost)


def solved(name, **changes):
    scene = load(name)
    return al.solve(
        scene.world, scene.start, scene.goal, **vars(scene.settings) | changes, trace=True
    )


def shortest(name):
    graph = load(name).world
    network = graph_network(graph.nodes, [edge[:4] for edge in graph.edges])
    return nx.shortest_path_length(network, target="G", weight="weight")


def test_breadth_depth():
    scene, depth_first, breadth_first = compared("breadth-depth")
    assert (scene.settings.algorithm, scene.view.rival.algorithm) == ("dfs", "bfs")
    assert_figures("breadth-depth", len(depth_first.path) - 1, len(breadth_first.path) - 1)


def test_tree_search():
    tree, graph = solved("tree-search"), solved("tree-search", repeats="queued")
    states = len(load("tree-search").world.nodes)
    assert_figures("tree-search", tree.expanded, states, graph.expanded)


def test_closed_set():
    closed, reopening = solved("closed-set"), solved("closed-set", repeats="cheaper")
    assert all(
        h <= shortest("closed-set")[node] for node, h in load("closed-set").world.table.items()
    )
    g = [event.g for event in reopening.trace if event[:2] == ("expanded", "C")]
    assert reopening.cost == shortest("closed-set")["S"]
    assert_figures("closed-set", *g, closed.cost, reopening.cost)


def test_early_goal():
    early, late = solved("early-goal"), solved("early-goal", goal_test="expanded")
    assert (early.path, late.path) == (list("SAG"), list("SBCG"))
    assert_figures("early-goal", early.cost, shortest("early-goal")["S"])


def test_deepening():
    deepening, breadth_first = solved("deepening"), solved("deepening", algorithm="bfs")
    assert deepening.path == breadth_first.path
    assert_figures("deepening", deepening.expanded, breadth_first.expanded)


def test_dominance():
    scene = load("dominance")
    weak, strong = (
        al.solve(scene.world, scene.start, scene.goal, **vars(s))
        for s in (scene.settings, scene.view.rival)
    )
    assert weak.cost == strong.cost == al.solve(scene.world, scene.start, scene.goal, "bfs").cost
    assert_figures("dominance", weak.cost, weak.expanded, strong.expanded)
