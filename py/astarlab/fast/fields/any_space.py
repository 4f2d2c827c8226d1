"""A distance field on any space, by Dijkstra's algorithm."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from operator import itemgetter

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import has_room
from astarlab.core.nodes import Node, State
from astarlab.fast.fields.field import SLACK, DistanceField
from astarlab.search.problem import Successors
from astarlab.worlds.world import Ability, Space


class SpaceField(DistanceField):
    """It keeps a cost and a next step for each state, and each node stands for one of its states.

    Inward, that is the state of a start at the node. Outward, it is the cheapest one.
    """

    def __init__(
        self, space: Space, costs: Mapping[Node, float], within: float, outward: bool
    ) -> None:
        world, ends = space.world, list(costs)
        has_cells = world.has(Ability.SQUARES) or world.has(Ability.HEXAGONS)
        super().__init__(outward, (world.height, world.width) if has_cells else None)  # type: ignore[attr-defined]
        self._steps_of_stop = space.steps_of_stops(ends, outward)
        if outward:
            sources = {space.start_at(end): cost for end, cost in costs.items()}
            steps = _leaving(space, ends)
        else:
            space = space.between(None, ends)
            sources = {
                state: cost for end, cost in costs.items() for state in space.states_of([end])
            }
            steps = space.unrounded().predecessors
        self._costs, self._came_from = _dijkstra(sources, steps, within, space.max_generated)
        self._state_costs, self._within = self._costs, within
        self._place = place = space.place
        self._states: dict[Node, State] = {}  # empty where each node is its own state
        if space.splits_nodes:
            for state in self._costs:
                if outward or state == space.start_at(place(state)):
                    self._states.setdefault(place(state), state)
            self._costs = {node: self._costs[state] for node, state in self._states.items()}

    def __getitem__(self, node: Node) -> float:
        if node in self._costs:
            return self._costs[node]
        if (way := self._way_of_stop(node)) is None:
            raise KeyError(node)
        return way[0]

    def __iter__(self) -> Iterator[Node]:
        return iter(self._costs)

    def __len__(self) -> int:
        return len(self._costs)

    def _pairs(self) -> Iterator[tuple[Node, float]]:
        return iter(self._costs.items())

    def _way_back(self, node: Node) -> Iterator[Node]:
        if node in self._costs:
            state = self._states.get(node, node)
        elif way := self._way_of_stop(node):
            yield node
            state = way[1]
        else:
            return
        yield self._place(state)
        while state in self._came_from:
            state = self._came_from[state]
            yield self._place(state)

    def _way_of_stop(self, stop: Node) -> tuple[float, State] | None:
        """The cost of a point between two nodes, and the state beside it that gives this cost."""
        steps = self._steps_of_stop(stop) if self._steps_of_stop else ()
        ways = [(self._state_costs.get(state, inf) + cost, state) for state, cost in steps]
        best = min(ways, key=itemgetter(0), default=(inf, None))
        return best if best[0] < inf and best[0] <= self._within * SLACK else None


def _leaving(space: Space, starts: Sequence[Node]) -> Successors[State]:
    """The successors. A start that lies between two nodes has first steps of its own."""
    usual = space.unrounded().successors
    spaces = ((space.start_at(start), space.between(start, ())) for start in starts)
    first = {state: own.unrounded().successors for state, own in spaces if own is not space}
    return (lambda state: first.get(state, usual)(state)) if first else usual


def _dijkstra(
    sources: Mapping[State, float], steps: Successors[State], within: float, limit: int | None
) -> tuple[dict[State, float], dict[State, State]]:
    """The cost of each state, cheapest first, and the state that it was reached from."""
    arrival = count()
    cost_so_far: dict[State, float] = dict(sources)
    frontier = sorted((g, next(arrival), state) for state, g in cost_so_far.items())
    final: dict[State, float] = {}
    came_from: dict[State, State] = {}
    while frontier:
        g, _, state = heappop(frontier)
        if state in final:
            continue
        if limit and not has_room(len(cost_so_far), state, limit):
            raise AstarlabError(f"too many states to list: over {len(final):,} can be reached")
        final[state] = g
        for neighbour, cost in steps(state):
            new_g = g + cost
            if new_g > within and (isinstance(new_g, int) or new_g > within * SLACK):
                continue
            if new_g < cost_so_far.get(neighbour, inf) and neighbour not in final:
                cost_so_far[neighbour], came_from[neighbour] = new_g, state
                heappush(frontier, (new_g, next(arrival), neighbour))
    return final, came_from
