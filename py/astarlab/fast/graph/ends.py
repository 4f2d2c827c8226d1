"""From the start and goal of a query to the states at which a search begins and ends, and back."""

from collections.abc import Callable, Iterable
from math import inf

from astarlab.core.nodes import Node, State
from astarlab.core.result import Result
from astarlab.fast.graph.arcs import solved, without_cycles
from astarlab.fast.graph.sweep import Ends
from astarlab.worlds.graph.graph import Graph

# It gives a path of states, the cost of each step, and how many states were expanded.
Search = Callable[[Ends, Ends], tuple[list[State], list[float], int]]


def route(graph: Graph, start: Node, goal: Node, search: Search) -> Result[Node]:
    if start == goal:
        return solved([start], [], 1)
    space = graph.moves
    number = space.numbering.number
    if not space.splits_nodes and start in graph and goal in graph:
        path, steps, expanded = search({number(start): 0}, {number(goal): 0})
        return solved(*without_cycles(path, steps), expanded) if path else Result(expanded=expanded)

    sources, targets = _ends(space.exits(start), number), _ends(space.entries(goal), number)
    states, steps, expanded = search(sources, targets)
    ways = []
    if states:
        states, steps = without_cycles(states, steps)
        path = list(map(space.place, states))
        if start not in graph:
            path, steps = [start, *path], [sources[number(states[0])], *steps]
        if goal not in graph:
            path, steps = [*path, goal], [*steps, targets[number(states[-1])]]
        ways.append(solved(path, steps, expanded))
    if start not in graph and goal not in graph:  # they may be on the same edge
        edges = space.stops.edges_between(start, goal)
        ways += [solved([start, goal], [edge.cost], expanded) for edge in edges]
    return min(ways, key=lambda way: way.cost, default=Result(expanded=expanded))


def _ends(steps: Iterable[tuple[State, float]], number: Callable[[State], int]) -> Ends:
    ends: Ends = {}
    for state, cost in steps:
        ends[number(state)] = min(cost, ends.get(number(state), inf))
    return ends
