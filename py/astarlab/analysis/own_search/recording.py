"""A trace of someone else's search, worked out from its calls of `successors` alone.

We cannot see its frontier. We show the one that those calls imply: each state that was generated
and not yet expanded, with the cheapest way to it so far.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from astarlab.core.nodes import State
from astarlab.core.trace import Trace
from astarlab.search.driver import History
from astarlab.search.problem import Node, Problem
from astarlab.solver.query import Query


def record(
    query: Query,
    expanded: Sequence[State],
    path: Sequence[Any],
    on_expansion: Callable[[], None] = lambda: None,
) -> tuple[Trace[Any], int, int]:
    """The trace, and how many nodes were expanded and generated. `path` is legal, or empty."""
    problem, trace = query.problem(), Trace[Any]()
    trace.place = query.space.place if query.space.splits_nodes else None
    states = _states_along(query, problem, path)
    if states and list(expanded[-1:]) != states[-1:]:
        expanded = [*expanded, states[-1]]  # as everywhere, the goal counts as expanded
    rounds, generated = _rounds(problem, expanded), 0
    for at, order in enumerate(rounds, 1):
        is_last = at == len(rounds)
        recorder = _Round(
            problem, trace, states if is_last else [], None if is_last else set(order)
        )
        if len(rounds) > 1:
            trace.new_round(0)
        recorder.reach(problem.start, 0, None)
        for step, state in enumerate(order, 1):
            recorder.expand(state, is_end=bool(states) and is_last and step == len(order))
            on_expansion()
        trace.bounds[-1:] = [recorder.highest_f] if trace.bounds else []
        generated += recorder.generated
    return trace, len(expanded), generated


def _states_along(query: Query, problem: Problem[Any], path: Sequence[Any]) -> list[State]:
    states = [problem.start] if path else []
    for node in path[1:]:
        children = (child for child, _ in problem.successors(states[-1]))
        states.append(next(child for child in children if query.space.place(child) == node))
    return states


def _rounds(problem: Problem[Any], expanded: Sequence[State]) -> list[Sequence[State]]:
    """A deepening search starts again and again, and no round needs what an earlier one found."""
    starts = [at for at, state in enumerate(expanded) if state == problem.start]
    rounds = [expanded[first:end] for first, end in pairwise([*starts, len(expanded)])]
    for order in rounds if len(rounds) > 1 else ():
        seen = {problem.start}
        for state in order:
            if state not in seen:
                return [expanded]
            seen.update(child for child, _ in problem.successors(state))
    return rounds or [expanded]


class _Round:
    """`kept` holds the only states that join the frontier, in a round that prunes the others."""

    def __init__(
        self, problem: Problem[Any], trace: Trace[Any], path: list[State], kept: set[State] | None
    ) -> None:
        self.generated, self.highest_f = 1, 0.0
        self._problem, self._trace, self._kept = problem, trace, kept
        self._latest: dict[State, Node[Any]] = {}
        self._waiting: set[State] = set()
        self._parent_on_path = {child: parent for parent, child in pairwise(path)}
        self._history = History()

    def reach(self, state: State, g: float, parent: Node[Any] | None) -> None:
        node = self._latest[state] = Node(state, g, self._problem.heuristic(state), parent)
        self._waiting.add(state)
        self._history.append(node)
        self._trace.reached(node, g + node.h)

    def expand(self, state: State, *, is_end: bool) -> None:
        if state not in self._waiting:  # it is expanded again, with no cheaper way to it
            old = self._latest[state]
            self.reach(state, old.g, self._latest[old.parent.state] if old.parent else old)
        node = self._latest[state]
        self._waiting.remove(state)
        self._trace.expanded(node)
        self.highest_f = max(self.highest_f, node.g + node.h)
        for child, cost in () if is_end else self._problem.successors(state):
            self.generated += 1
            g = node.g + cost
            is_pruned = self._kept is not None and child not in self._kept
            if not is_pruned and self._takes(child, g, state):
                self.reach(child, g, node)
            elif self._trace.is_detailed:
                h = self._problem.heuristic(child)
                self._trace.dropped("pruned" if is_pruned else "repeated", child, g, h, g + h)

    def _takes(self, child: State, g: float, parent: State) -> bool:
        """We take the cheaper way, unless the path that the search returned shows another."""
        if (old := self._latest.get(child)) is None:
            return True
        if old.parent and child in self._parent_on_path:
            was_on_path = old.parent.state == self._parent_on_path[child]
            is_on_path = parent == self._parent_on_path[child]
            if was_on_path != is_on_path:
                return bool(is_on_path)
        return g < old.g
