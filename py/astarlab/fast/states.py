"""`auto` for moves that only a function gives: A* on tuples and dictionaries, with no objects."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf, nan
from typing import Any

from astarlab.core.gradual import SLICE, Closest, Glimpse, Slices
from astarlab.core.limits import has_room
from astarlab.core.nodes import Estimate, State
from astarlab.core.numbers import MAX_COST
from astarlab.core.result import Result
from astarlab.search.problem import Problem


def search(
    problem: Problem[Any],
    max_generated: int | None,
    glimpse: Glimpse | None,
    gap: Callable[[], Estimate],
) -> Slices[Result[Any] | None]:
    """It expands what `best_first` would. The problem's functions need not check their answers.

    It gives None at the first odd number or error. The usual search can then name the mistake.
    """
    successors, heuristic, is_goal, start = (
        problem.successors,
        problem.heuristic,
        problem.is_goal,
        problem.start,
    )
    cost_so_far: dict[State, float] = {start: 0}
    came_from: dict[State, State] = {}
    known, arrival, expanded, generated = cost_so_far.get, count(1), 0, 1

    def way_to(state: State) -> Result[Any]:
        path = [state]
        while state in came_from:
            path.append(state := came_from[state])
        costs = [cost_so_far[each] for each in reversed(path)]
        return Result(
            path[::-1], costs[-1], expanded, running_costs=costs.copy, generated=generated
        )

    if glimpse:
        closest = Closest(cost_so_far, gap())
        glimpse.way = lambda: way_to(closest())
    frontier: list[tuple[float, float, int, float, State]] = [(0, 0, 0, 0, start)]
    try:
        if not -inf <= heuristic(start) <= inf:
            return None
        while frontier:
            _, _, _, g, state = heappop(frontier)
            if g > cost_so_far[state]:
                continue
            if max_generated and not has_room(generated, state, max_generated):
                return Result(expanded=expanded, limited=True, generated=generated)
            expanded += 1
            if is_goal(state):
                return way_to(state)
            for child, cost in successors(state):
                generated += 1
                new_g = g + cost
                if new_g >= known(child, nan):  # never, for a new child
                    continue
                f = new_g + (h := heuristic(child))
                if not (
                    0 <= cost <= MAX_COST and (type(f) is int or (type(f) is float and f == f))
                ):
                    return None
                cost_so_far[child], came_from[child] = new_g, state
                heappush(frontier, (f, h, next(arrival), new_g, child))
            if not expanded % SLICE:
                yield SLICE
    except (TypeError, ValueError, OverflowError):
        return None
    return Result(expanded=expanded, generated=generated)
