"""`auto` for visiting every goal: A* that goes from goal to goal, and not from cell to cell."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from astarlab.core.gradual import SLICE, Slices
from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.search.astar import astar
from astarlab.worlds.problems.tour import TourSpace, members, tree_costs

Stop = tuple[int, int]  # the number of the goal that the agent is at, and the goals that are left


def search(
    space: TourSpace, start: Node, way: Callable[[Node, Node], Slices[Result[Any]]]
) -> Slices[Result[Any]]:
    """`way` finds a shortest path between two nodes. The start is numbered after the goals."""
    legs: list[list[Result[Any]]] = []
    for source in (*space.goals, start):
        legs.append([])
        for goal in space.goals:
            legs[-1].append(leg := (yield from way(source, goal)))
            yield leg.expanded % SLICE
    costs = [[leg.cost for leg in row] for row in legs]
    tree = tree_costs(costs[:-1])

    def successors(stop: Stop) -> Iterator[tuple[Stop, float]]:
        at, left = stop
        return (((to, left ^ 1 << to), costs[at][to]) for to in members(left) if legs[at][to])

    def heuristic(stop: Stop) -> float:
        at, left = stop
        return min(map(costs[at].__getitem__, members(left)), default=0) + tree(left)

    first = len(space.goals), space.start_at(start)[1]
    order = astar(first, lambda stop: not stop[1], successors, heuristic, ties="lower-h")
    work = order.expanded + sum(leg.expanded for row in legs for leg in row)
    if not order:
        return Result(expanded=work)
    path, running = [start], list[float]([0])
    for (at, _), (to, _) in pairwise(order.path):
        path += legs[at][to].path[1:]
        running += [running[-1] + cost for cost in legs[at][to].costs[1:]]
    # Where steps are free, the last leg may go on after it has passed every goal.
    size = 1 + next(at for at, (_, left) in enumerate(space.states_along(path)) if not left)
    path, running = path[:size], space.unrounded_costs(path[:size]) or running[:size]
    return Result(path, running[-1], work, running_costs=running.copy)
