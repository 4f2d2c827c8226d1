"""From the start and goal of a query to the states at which a search begins and ends, and back."""

from collections.abc import Callable, Iterable
from math import inf

from astarlab.core.nodes import Node, State
from astarlab.core.result import Result
from astarlab.fast.graph.arcs import solved, without_cycles
from astarlab.fast.graph.sweep import Ends
from astarlab.worlds.graph.graph import Graph


class Trip:
    """A search goes from the `sources` to the `targets`. The start and the goal must differ."""

    def __init__(self, graph: Graph, start: Node, goal: Node) -> None:
        self._graph, self._start, self._goal = graph, start, goal
        self._space = space = graph.moves
        self._number = number = space.numbering.number
        self._is_plain = not space.splits_nodes and start in graph and goal in graph
        self.sources: Ends = (
            {number(start): 0} if self._is_plain else _ends(space.exits(start), number)
        )
        self.targets: Ends = (
            {number(goal): 0} if self._is_plain else _ends(space.entries(goal), number)
        )

    def result(self, states: list[State], steps: list[float], expanded: int) -> Result[Node]:
        """From a path of states, which may be empty, and the cost of each of its steps."""
        if self._is_plain:
            return (
                solved(*without_cycles(states, steps), expanded)
                if states
                else Result(expanded=expanded)
            )
        graph, start, goal, ways = self._graph, self._start, self._goal, []
        if states:
            path, steps = self.way_along(states, steps)
            if goal not in graph:
                path, steps = [*path, goal], [*steps, self.targets[self._number(states[-1])]]
            ways.append(solved(path, steps, expanded))
        if start not in graph and goal not in graph:  # they may be on the same edge
            edges = self._space.stops.edges_between(start, goal)
            ways += [solved([start, goal], [edge.cost], expanded) for edge in edges]
        return min(ways, key=lambda way: way.cost, default=Result(expanded=expanded))

    def way_along(self, states: list[State], steps: list[float]) -> tuple[list[Node], list[float]]:
        """The nodes from the start to the last of the states, and the cost of each step."""
        states, steps = without_cycles(states, steps)
        path = list(map(self._space.place, states))
        if self._start in self._graph:
            return path, steps
        return [self._start, *path], [self.sources[self._number(states[0])], *steps]


def _ends(steps: Iterable[tuple[State, float]], number: Callable[[State], int]) -> Ends:
    found: Ends = {}
    for state, cost in steps:
        found[number(state)] = min(cost, found.get(number(state), inf))
    return found
