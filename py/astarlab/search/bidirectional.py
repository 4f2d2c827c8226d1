"""A* from both ends at once (Pohl, 1971).

The path is a shortest one if neither heuristic overestimates. The halves first touch at a node
that need not be on a shortest path, so the search goes on until no cheaper meeting is possible.
"""

from collections.abc import Iterable
from math import inf
from operator import add
from typing import Any

from astarlab.core.gradual import Slices
from astarlab.core.result import Result
from astarlab.core.trace import Trace
from astarlab.search.best_first import Priority
from astarlab.search.driver import History, gave_up, no_path, path_to
from astarlab.search.frontier import Heap, Order, recorded
from astarlab.search.problem import Node, Problem, no_estimate


class Half:
    """One A* search, which is advanced by one node at a time."""

    def __init__(
        self,
        problem: Problem[Any],
        starts: Iterable[Any],
        order: Order,
        f: Priority,
        trace: Trace[Any] | None,
    ) -> None:
        self.problem, self.f = problem, f
        self.best: dict[Any, Node[Any]] = {}  # the cheapest known way to each state
        self.last_step: dict[Node[Any], float] = {}  # what the last step of each way costs
        self._heap = Heap(order.key)
        self._frontier = recorded(self._heap, trace)
        self.history = History()
        self.nodes = self.history.watch(self._heap)
        for state in starts:
            self.reach(state, None, 0)

    def g(self, state: Any) -> float:
        return self.best[state].g if state in self.best else inf

    def reach(self, state: Any, parent: Node[Any] | None, cost: float) -> None:
        g = parent.g + cost if parent else 0
        node = self.best[state] = Node(state, g, self.problem.heuristic(state), parent)
        self.last_step[node] = cost
        self._frontier.push(node, self.f(g, node.h))

    def lowest_f(self) -> float:
        """Every path that this half has not found yet costs at least this much."""
        while node := self._heap.peek():
            if node is self.best[node.state]:
                return self.f(node.g, node.h)
            next(self.nodes)  # we know a cheaper way by now
        return inf


def bidirectional(
    forward: Problem[Any],
    backward: Problem[Any],
    goals: Iterable[Any],
    order: Order,
    priorities: tuple[Priority, Priority] = (add, add),
    limit: int | None = None,
    trace: Trace[Any] | None = None,
) -> Slices[Result[Any]]:
    """Take turns until no cheaper meeting is possible. Each half has its way to add g and h."""
    f, f_backward = priorities
    outward = Half(forward, [forward.start], order, f, trace)  # START
    if trace:
        trace.turned()
    inward = Half(backward, goals, order, f_backward, trace)
    best, meeting = inward.g(forward.start), forward.start
    # With no heuristic, f is only g, so the two add up.
    bound = add if forward.heuristic is backward.heuristic is no_estimate else max
    half, other, expanded = inward, outward, 0
    while f(0, bound(half.lowest_f(), other.lowest_f())) < f(best, 0):
        if expanded == limit:
            return gave_up(expanded, trace)  # GIVE UP
        half, other = other, half
        node = next(half.nodes)  # EXPAND
        expanded += 1
        if trace:
            trace.turned()
            trace.expanded(node)
        for state, cost in half.problem.successors(node.state):
            if (g := node.g + cost) < half.g(state):
                half.reach(state, node, cost)  # REACH
                if g + other.g(state) < best:
                    best, meeting = g + other.g(state), state
        yield 1  # it can pause after each node
    if best == inf:
        return no_path(expanded, trace)  # NO PATH
    return path_to(_joined(outward, inward, meeting), expanded, trace)  # FOUND


def _joined(outward: Half, inward: Half, meeting: Any) -> Node[Any]:
    """Continue the way from the start along the way from the goal, and return its last node."""
    node, rest = outward.best[meeting], inward.best[meeting]
    while rest.parent:
        cost, rest = inward.last_step[rest], rest.parent
        outward.history.append(node := Node(rest.state, node.g + cost, 0, node))
    return node
