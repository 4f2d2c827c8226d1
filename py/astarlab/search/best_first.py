"""A*, and the loop that it shares with its relatives."""

from collections.abc import Callable, Hashable
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import inf
from operator import add, eq
from typing import Any

from astarlab.errors import AstarlabError, choose
from astarlab.result import Result
from astarlab.search.problem import Problem, Successors, bad_cost, bad_estimate, no_estimate
from astarlab.search.ties import TIES, TieBreak, lower_h
from astarlab.trace import State, Trace

Priority = Callable[[float, float], float]


def best_first(
    problem: Problem[State], priority: Priority, ties: TieBreak = lower_h, reopen: bool = True
) -> Result[State]:
    """Always expand the node with the lowest priority(g, h). For A* that is g + h."""
    came_from, trace = problem.came_from, problem.trace
    cost_so_far: dict[State, float] = {}
    frontier: list[tuple[float, Any, int, float, State]] = []
    arrival = count()  # settles the last ties, so that nodes are never compared
    expanded = 0

    def reach(node: State, parent: State | None, g: float) -> None:
        h = problem.heuristic(node)
        if h != h:
            raise bad_estimate(node, h)  # NaN would silently disorder the frontier
        cost_so_far[node] = g
        heappush(frontier, (priority(g, h), ties(node, h), next(arrival), g, node))
        if trace:
            trace.reached(node, parent, g, h)

    reach(problem.start, None, 0)
    while frontier:
        _, _, _, g, node = heappop(frontier)
        if g > cost_so_far[node]:
            continue  # a cheaper way here was found later
        if expanded == problem.limit:
            return problem.unsolved(expanded, limited=True)
        expanded += 1
        if trace:
            trace.expanded(node)
        if problem.is_goal(node):
            return problem.solved(node, expanded)
        if not reopen:
            cost_so_far[node] = -inf
        for neighbour, cost in problem.successors(node):
            if not cost >= 0:
                raise bad_cost(node, neighbour, cost)
            if g + cost < cost_so_far.get(neighbour, inf):
                came_from[neighbour] = node, cost
                reach(neighbour, node, g + cost)
    return problem.unsolved(expanded)


def astar(
    start: State,
    goal: State | set[State] | Callable[[State], bool],
    successors: Successors[State],
    heuristic: Callable[[State], float] | None = None,
    *,
    ties: str = "lower-h",
    limit: int | None = None,
    trace: bool = False,
) -> Result[State]:
    """A* over any hashable states (Hart, Nilsson and Raphael, 1968).

    `goal` is a state, a set of states, or a function that tells whether a state is a goal.
    `successors(state)` yields (state, cost) with costs of zero or more. `heuristic(state)`
    estimates the cost that remains. If it never overestimates, the path is a shortest one. It
    need not be consistent: a node is reopened when a cheaper way to it turns up.

    >>> astar(1, 10, lambda n: [(n + 1, 1), (n * 2, 1)]).path
    [1, 2, 4, 5, 10]
    """
    if not isinstance(start, Hashable):
        raise AstarlabError(f"start {start!r} is not hashable: use a tuple or a frozenset")
    is_goal: Any = goal
    if not callable(goal):
        is_goal = goal.__contains__ if isinstance(goal, set) else partial(eq, goal)
    record = Trace[State]() if trace else None
    problem = Problem(start, is_goal, successors, heuristic or no_estimate, limit, record)
    return best_first(problem, add, choose(TIES, ties, "rule for ties").key)
