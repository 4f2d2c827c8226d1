"""One query on a graph: A* if the positions give a good heuristic, or bidirectional Dijkstra."""

from heapq import heappop, heappush
from itertools import pairwise
from math import dist, inf
from typing import Any

from astarlab.core.gradual import SLICE, Closest, Glimpse, Slices
from astarlab.core.nodes import Node, State
from astarlab.core.result import Result
from astarlab.fast.graph.arcs import Adjacency, solved
from astarlab.fast.graph.ends import Trip
from astarlab.fast.graph.numbered_graph import NumberedGraph, StraightLines, as_point, changed_arcs
from astarlab.fast.graph.sweep import NO_NODE, Ends, Sweep, bidirectional_dijkstra
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.world import Ability


def search(
    graph: Graph, start: Node, goal: Node, glimpse: Glimpse | None = None, changes: Any = None
) -> Slices[Result[Node]]:
    """A shortest path. With the `changes` of a view, neither end may be a stop."""
    if start == goal:
        return solved([start], [], 1)
    numbered, trip = derived(graph, NumberedGraph), Trip(graph, start, goal)
    forward, backward = (
        changed_arcs(graph, changes) if changes else (numbered.forward, numbered.backward)
    )
    sources, targets, state_of = trip.sources, trip.targets, graph.moves.numbering.node

    def along(path: list[int]) -> tuple[list[State], list[float]]:
        steps = [min([cost for to, cost in forward[a] if to == b]) for a, b in pairwise(path)]
        return list(map(state_of, path)), steps

    def gap(number: int) -> float:
        has_places = graph.has(Ability.POSITIONS)
        return graph.gap(graph.moves.place(state_of(number)), goal) if has_places else 0

    used = [ahead := numbered.sweeps.borrow(sources)]
    if glimpse:
        closest = Closest(ahead.seen, gap)
        glimpse.way = lambda: (
            ahead.seen and solved(*trip.way_along(*along(ahead.trail(closest())[::-1])), 0)
        )
    keeps_h = not (graph.schematic or (changes and changes.step))
    if keeps_h and (lines := derived(graph, StraightLines)).is_useful:
        slices = _astar(ahead, targets, as_point(graph, graph.position(goal)), forward, lines)
    else:
        used.append(behind := numbered.sweeps.borrow(targets))
        shared = [(sources[at] + targets[at], at) for at in sources if at in targets]
        slices = bidirectional_dijkstra(
            ahead, behind, forward, backward, *min(shared, default=(inf, NO_NODE))
        )
    try:
        path = yield from slices
    except GeneratorExit:  # it was given up in a pause
        numbered.sweeps.give_back(*used)
        raise
    expanded = sum(len(sweep.seen) for sweep in used)
    numbered.sweeps.give_back(*used)
    return trip.result(*along(path), expanded)


def _astar(
    sweep: Sweep, targets: Ends, there: tuple[float, ...], forward: Adjacency, lines: StraightLines
) -> Slices[list[int]]:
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
        if not len(closed) % SLICE:
            yield SLICE
        g = cost[node]
        for neighbour, step in forward[node]:
            if (new := g + step) < cost[neighbour]:
                cost[neighbour], parent[neighbour] = new, node
                heappush(frontier, (new + scale * dist(points[neighbour], there), neighbour))
    return sweep.trail(last)[::-1]
