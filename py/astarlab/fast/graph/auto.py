"""One query on a graph: A* if the positions give a good heuristic, or bidirectional Dijkstra."""

from heapq import heappop, heappush
from itertools import pairwise
from math import dist, inf

from astarlab.core.nodes import Node, State
from astarlab.core.result import Result
from astarlab.fast.graph.arcs import Adjacency
from astarlab.fast.graph.ends import route
from astarlab.fast.graph.numbered_graph import NumberedGraph, StraightLines, as_point
from astarlab.fast.graph.sweep import NO_NODE, Ends, Sweep, bidirectional_dijkstra
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.graph import Graph


def search(graph: Graph, start: Node, goal: Node) -> Result[Node]:
    """A shortest path between two nodes of the graph.

    >>> search(Graph.from_edges([("A", "B", 3), ("B", "C", 4), ("A", "C", 9)]), "A", "C").costs
    [0, 3, 7]
    """
    numbered = derived(graph, NumberedGraph)
    forward, backward, sweeps = numbered.forward, numbered.backward, numbered.sweeps

    def between(sources: Ends, targets: Ends) -> tuple[list[State], list[float], int]:
        used = [sweeps.borrow(sources)]
        if not graph.schematic and (lines := derived(graph, StraightLines)).is_useful:
            there = as_point(graph, graph.position(goal))
            path = _astar(used[0], targets, there, forward, lines)
        else:
            used.append(sweeps.borrow(targets))
            shared = [(sources[at] + targets[at], at) for at in sources if at in targets]
            best, meeting = min(shared, default=(inf, NO_NODE))
            path = bidirectional_dijkstra(used[0], used[1], forward, backward, best, meeting)
        expanded = sum(len(sweep.seen) for sweep in used)
        sweeps.give_back(*used)
        steps = [cost for a, b in pairwise(path) for to, cost in forward[a] if to == b]
        return list(map(graph.moves.numbering.node, path)), steps, expanded

    return route(graph, start, goal, between)


def _astar(
    sweep: Sweep, targets: Ends, there: tuple[float, ...], forward: Adjacency, lines: StraightLines
) -> list[int]:
    frontier, cost, parent, mark_seen = sweep.frontier, sweep.cost, sweep.parent, sweep.seen.append
    points, scale = lines.points, lines.scale
    frontier[:] = sorted((g + scale * dist(points[node], there), node) for g, node in frontier)
    closed = set()  # the heuristic is consistent, so a node's first cost is its best
    best, last = inf, NO_NODE
    while frontier:
        f, node = heappop(frontier)
        if node in closed:
            continue
        closed.add(node)
        mark_seen(node)
        if node in targets and cost[node] + targets[node] < best:
            best, last = cost[node] + targets[node], node
        if f >= best:
            break
        g = cost[node]
        for neighbour, step in forward[node]:
            if (new := g + step) < cost[neighbour]:
                cost[neighbour], parent[neighbour] = new, node
                heappush(frontier, (new + scale * dist(points[neighbour], there), neighbour))
    return sweep.trail(last)[::-1]
