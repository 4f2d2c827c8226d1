"""The moves on a graph, also from and to points between its nodes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import product
from typing import Any

from astarlab.core.nodes import Node, Numbering, State
from astarlab.search.problem import Successors
from astarlab.worlds.graph.edges import Arcs, Edge, EdgeList, cheapest_arcs, reversed_arcs
from astarlab.worlds.graph.stops import Stops
from astarlab.worlds.world import Space, World

Steps = list[tuple[State, float]]


class GraphSpace(Space):
    """Its `arcs`, `numbering` and `edges` are those of its states."""

    def __init__(self, world: World, edges: EdgeList, stops: Callable[[Any], Stops]) -> None:
        """`edges` is the world's own list, so the space is good only until the next edit."""
        super().__init__(world)
        self._edges, self._make_stops = edges, stops

    @cached_property
    def arcs(self) -> Arcs:
        """For each state, the states one edge away and the cheapest cost of getting to each."""
        return cheapest_arcs(self.world.nodes, self._edges.as_rows())

    @cached_property
    def arcs_in(self) -> Arcs:
        return reversed_arcs(self.arcs)

    @cached_property
    def numbering(self) -> Numbering:
        return self.world.numbering

    @property
    def edges(self) -> Sequence[Edge]:
        return self._edges.listed()

    @property
    def rows(self) -> Sequence[Any]:
        """The edges, perhaps as plain tuples."""
        return self._edges.as_rows()

    @cached_property
    def stops(self) -> Stops:
        return self._make_stops(self.world)

    @cached_property
    def successors(self) -> Successors[State]:
        return self.arcs.__getitem__

    @cached_property
    def predecessors(self) -> Successors[State]:
        return self.arcs_in.__getitem__

    def between(self, start: Node | None, goals: Sequence[Node]) -> Space:
        if all(end is None or end in self.world for end in (start, *goals)):
            return self
        return StopSpace(self, start, goals)

    def steps_of_stops(self, ends: Sequence[Node], outward: bool) -> Successors[State] | None:
        if not self.stops:
            return None
        return partial(self.entries, starts=ends) if outward else partial(self.exits, goals=ends)

    def exits(self, start: Node, goals: Iterable[Node] = ()) -> Steps:
        """The first states of a route from a node or a stop, and what it costs to get to them.

        A stop also leads straight to those of the goals that are stops further along its edge.
        """
        if start in self.arcs:
            return [(start, 0)]
        return [
            (state, way.after().cost)
            for way in self.stops.passes(start)
            for state, _ in self.arcs[way.edge.source]
            if self.place(state) == way.edge.target
        ] + [(edge.target, edge.cost) for edge in self._between_stops([start], goals)]

    def entries(self, goal: Node, starts: Iterable[Node] = ()) -> Steps:
        """The last states of a route to a node or a stop, and what it costs from each."""
        if goal in self.arcs:
            return [(state, 0) for state in self.states_at(goal)]
        return [
            (state, way.before().cost)
            for way in self.stops.passes(goal)
            for state in self.states_at(way.edge.source)
            if any(self.place(after) == way.edge.target for after, _ in self.arcs[state])
        ] + [(edge.source, edge.cost) for edge in self._between_stops(starts, [goal])]

    def _between_stops(self, starts: Iterable[Node], goals: Iterable[Node]) -> Iterator[Edge]:
        for start, goal in product(starts, goals):
            if start not in self.arcs and goal not in self.arcs:
                yield from self.stops.edges_between(start, goal)


class StopSpace(Space):
    """Another space, with arcs from a start and to goals that are stops between two nodes."""

    def __init__(self, base: GraphSpace, start: Node | None, goals: Sequence[Node]) -> None:
        super().__init__(graph := base.world)
        self._base, self.splits_nodes = base, base.splits_nodes
        self.place = base.place  # type: ignore[method-assign]
        self._added: Arcs = defaultdict(list)
        if start is not None and start not in graph:
            self._added[start] = base.exits(start)
        for goal in goals:
            if goal not in graph and goal != start:
                self._added[goal] = []
                for state, cost in base.entries(goal, [start]):
                    self._added[state].append((goal, cost))

    def states_at(self, node: Node) -> Collection[State]:
        return self._base.states_at(node)

    @cached_property
    def successors(self) -> Successors[State]:
        return _joined(self._base.arcs, self._added)

    @cached_property
    def predecessors(self) -> Successors[State]:
        ends: Arcs = {state: [] for steps in self._added.values() for state, _ in steps}
        return _joined(self._base.arcs_in, reversed_arcs(ends | self._added))


def _joined(arcs: Arcs, added: Arcs) -> Successors[State]:
    both = {state: arcs.get(state, []) + steps for state, steps in added.items()}
    return lambda state: both[state] if state in both else arcs[state]
