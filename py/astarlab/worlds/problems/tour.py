"""Visiting every goal of a map, in any order, as Pac-Man eats its food."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_STATES, MAX_VISITS
from astarlab.core.nodes import Estimate, Node
from astarlab.search.flood import flood
from astarlab.search.problem import Successors
from astarlab.worlds.world import Space

TourState = tuple[Node, int]  # where the agent is, and a bit for each goal that is still to visit


class TourSpace(Space):
    """It lies over the space of the map. The search ends when no goal is left."""

    splits_nodes = True
    max_generated = MAX_STATES

    def __init__(self, on_map: Space, goals: Sequence[Node]) -> None:
        super().__init__(on_map.world)
        if len(goals) > MAX_VISITS:
            raise AstarlabError(
                f"there are {len(goals):,} goals to visit, and the limit is {MAX_VISITS}:"
                " each goal doubles the number of states"
            )
        if on_map.splits_nodes:
            raise AstarlabError(
                "visiting every goal needs a map without turn restrictions, barriers or local"
                " streets: use graph.without_rules()"
            )
        self.on_map, self.goals = on_map, goals
        self._bits = {goal: 1 << at for at, goal in enumerate(goals)}

    def start_at(self, node: Node) -> TourState:
        return self._arrived((None, sum(self._bits.values())), node)

    def states_at(self, node: Node) -> list[TourState]:
        return [(node, 0)]

    def states_along(self, path: Sequence[Node]) -> list[TourState]:
        return list(accumulate(path[1:], self._arrived, initial=self.start_at(path[0])))

    @staticmethod
    def place(state: TourState) -> Node:
        return state[0]

    def name(self, state: TourState) -> str:
        return f"{self.world.name(state[0])} with {state[1].bit_count()} left"

    @cached_property
    def successors(self) -> Successors[TourState]:
        steps, bit = self.on_map.successors, self._bits.get
        return lambda state: [
            ((node, state[1] & ~bit(node, 0)), cost) for node, cost in steps(state[0])
        ]

    def require_room(self, node: Node, role: str) -> None:
        self.on_map.require_room(node, role)

    def unrounded(self) -> Space:
        return TourSpace(self.on_map.unrounded(), self.goals)

    def unrounded_costs(self, path: Sequence[Node]) -> list[float] | None:
        return self.on_map.unrounded_costs(path)

    def why_hopeless(self, start: Node, goals: Sequence[Node]) -> str:
        goal = self.unreachable_goal(start)
        return "" if goal is None else f"The goal {self.world.name(goal)} cannot be reached."

    def unreachable_goal(self, start: Node) -> Node | None:
        left = dict.fromkeys(self.goals)
        for node, _ in flood([start], self.on_map.successors):
            left.pop(node, None)
            if not left:
                break
        return next(iter(left), None)

    def to_the_furthest(self, estimates: Sequence[Estimate]) -> Estimate:
        """h(state), from an h(node) for each goal. Even the furthest goal has to be reached."""
        return lambda state: max([estimates[at](state[0]) for at in members(state[1])], default=0)

    def spanning_tree(self) -> Estimate:
        """The true distance to the nearest goal that is left, and a tree that joins them all."""
        distances = [_Distances(self.on_map, goal) for goal in self.goals]
        tree = tree_costs([[to_goal[goal] for to_goal in distances] for goal in self.goals])
        return lambda state: (
            min([distances[at][state[0]] for at in members(state[1])], default=0) + tree(state[1])
        )

    def _arrived(self, state: TourState, node: Node) -> TourState:
        return node, state[1] & ~self._bits.get(node, 0)


class _Distances(dict[Node, float]):
    """The cost from each node to one goal. The search goes only as far as it is asked."""

    def __init__(self, space: Space, goal: Node) -> None:
        self._rest: Iterator[tuple[Node, float]] = flood([goal], space.predecessors)

    def __missing__(self, wanted: Node) -> float:
        for node, cost in self._rest:
            self[node] = cost
            if node == wanted:
                return cost
        return math.inf


@cache
def members(bits: int) -> tuple[int, ...]:
    """
    >>> members(0b1101)
    (0, 2, 3)
    """
    return tuple(at for at in range(bits.bit_length()) if bits >> at & 1)


def tree_costs(costs: Sequence[Sequence[float]]) -> Callable[[int], float]:
    """For a set of goals, the cost of their minimum spanning tree, by Prim's algorithm.

    A path through the goals is such a tree too, so it cannot cost less.
    """
    goals = range(len(costs))
    either_way = [[min(costs[a][b], costs[b][a]) for b in goals] for a in goals]

    @cache
    def cost_of(bits: int) -> float:
        gaps = dict.fromkeys(members(bits), math.inf)  # from the tree to each goal outside it
        total, newest = 0.0, gaps.popitem()[0] if gaps else 0
        while gaps:
            row = either_way[newest]
            gaps = {at: gap if gap < row[at] else row[at] for at, gap in gaps.items()}
            total += gaps.pop(newest := min(gaps, key=gaps.__getitem__))
        return total

    return cost_of
