"""Depth-first search, and the same with a limit on the depth, which may rise round by round.

With a stack and `expand_once`, nodes are expanded in the order of the usual recursive search. But
no function calls itself here, so a path can be as long as the map allows.
"""

from collections.abc import Generator, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from astarlab.core.trace import Trace
from astarlab.search.best_first import Loop, Nodes, Priority
from astarlab.search.frontier import Frontier
from astarlab.search.problem import Node, Problem


def expand_once(problem: Problem[Any], frontier: Frontier, priority: Priority) -> Nodes:
    """Graph search with a closed set."""
    closed = set()
    h = problem.heuristic(problem.start)
    frontier.push(Node(problem.start, 0, h), priority(0, h))  # START
    for node in frontier:
        if node.state in closed:
            continue  # another way to it left first
        closed.add(node.state)
        yield node  # EXPAND
        for state, cost in problem.successors(node.state):
            if state not in closed:
                g, h = node.g + cost, problem.heuristic(state)
                frontier.push(Node(state, g, h, node), priority(g, h))  # REACH


def depth_first(problem: Problem[Any], stack: Frontier, loop: Loop = expand_once) -> Nodes:
    """A stack ignores the priority: the deepest node leaves."""
    return loop(problem, stack, lambda g, h: g)


def hill_climbing(problem: Problem[Any], stack: Frontier, loop: Loop = expand_once) -> Nodes:
    """Depth-first, but of each node's children the one with the lowest h leaves first."""
    return loop(problem, stack, lambda g, h: h)


def depth_limited(
    problem: Problem[Any], stack: Frontier, loop: Loop, limit: int, trace: Trace[Any] | None
) -> Generator[Node[Any], None, bool]:
    """Return whether the limit cut a branch off."""

    def successors(state: Any) -> Iterable[tuple[Any, float]]:
        return problem.successors(state) if depth < limit else []  # CUT OFF

    if trace:
        trace.new_round(limit)
    cutoff = False
    for node in depth_first(replace(problem, successors=successors), stack, loop):
        depth = node.depth = node.parent.depth + 1 if node.parent else 0
        cutoff = cutoff or depth == limit
        yield node
    return cutoff


def iterative_deepening(
    problem: Problem[Any], stack: Frontier, loop: Loop, trace: Trace[Any] | None
) -> Nodes:
    for limit in count():  # ROUND
        cutoff = yield from depth_limited(problem, stack, loop, limit, trace)
        if not cutoff:
            return  # a higher limit would find nothing new
