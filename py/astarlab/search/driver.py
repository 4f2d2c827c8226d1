"""Runs a search: counts the nodes that it expands, and stops it at a goal or at a limit."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import filterfalse
from numbers import Integral
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.result import Result
from astarlab.core.trace import State, Trace
from astarlab.search.problem import Node


def run(
    search: Iterable[Node[State]],
    is_goal: Callable[[State], bool],
    limit: int | None = None,
    trace: Trace[State] | None = None,
) -> Result[State]:
    """Take nodes until one is a goal."""
    expanded = 0
    for node in search:
        if expanded == limit:
            return gave_up(expanded, trace)  # GIVE UP
        expanded += 1
        if trace:
            trace.expanded(node)
        if is_goal(node.state):
            return path_to(node, expanded, trace)  # FOUND
    return no_path(expanded, trace)  # NO PATH


class History(deque[Node[Any]]):
    """The nodes that a search has expanded: all in a browser, and elsewhere only the last one.

    In a browser, freeing a long chain of parents overflows the stack. So we cut the links first.
    """

    def __init__(self) -> None:
        super().__init__(maxlen=None if sys.platform == "emscripten" else 1)

    def watch(self, search: Iterable[Node[Any]]) -> Iterator[Node[Any]]:
        return filterfalse(self.append, search)  # `append` returns None, so every node passes

    def __del__(self) -> None:
        for node in self:
            node.parent = None


def path_to(goal: Node[State], expanded: int, trace: Trace[State] | None) -> Result[State]:
    nodes = goal.path()
    path, costs = [node.state for node in nodes], [node.g for node in nodes]
    return Result(path, goal.g, expanded, trace=trace, running_costs=costs.copy)


def no_path(expanded: int, trace: Trace[State] | None) -> Result[State]:
    return Result(expanded=expanded, trace=trace)


def gave_up(expanded: int, trace: Trace[State] | None) -> Result[State]:
    return Result(expanded=expanded, limited=True, trace=trace)


def checked_limit(limit: object, name: str = "limit") -> int | None:
    if limit is None:
        return None
    if not (isinstance(limit, Integral) and int(limit) >= 0):
        raise AstarlabError(f"{name} must be a whole number, zero or more, not {limit!r}")
    return int(limit)
