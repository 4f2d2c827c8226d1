"""The frontier: the nodes that wait to be expanded, and the order in which they leave."""

from collections import deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, Literal, NamedTuple, Protocol

from astarlab.core.name_order import name_key
from astarlab.core.trace import Trace
from astarlab.search.problem import Node, bad_estimate

SortKey = Callable[[float, Any, float, int], tuple[Any, ...]]
"""Takes a node's priority, state, h and arrival number. The lowest key leaves first."""


class Frontier(Protocol):
    def push(self, node: Node[Any], priority: float) -> None: ...

    def __iter__(self) -> Iterator[Node[Any]]:
        """Remove and yield the next node, for as long as there is one."""


class Heap:
    """A priority queue for any order."""

    def __init__(self, key: SortKey) -> None:
        self._key = key
        self._heap: list[tuple[Any, ...]] = []
        self._arrivals = count()

    def push(self, node: Node[Any], priority: float) -> None:
        if priority != priority:  # only NaN differs from itself
            raise bad_estimate(node.state, node.h)
        key = self._key(priority, node.state, node.h, next(self._arrivals))
        heappush(self._heap, key + (node,))  # noqa: RUF005 - this is quicker than unpacking

    def __iter__(self) -> Iterator[Node[Any]]:
        while self._heap:
            yield heappop(self._heap)[-1]

    def peek(self) -> Node[Any] | None:
        """Return the next node without removing it."""
        return self._heap[0][-1] if self._heap else None


class LowerH(Heap):
    """The order "lower-h", but quicker: it makes each key without a call."""

    def __init__(self) -> None:
        super().__init__(TIES["lower-h"].key)

    def push(self, node: Node[Any], priority: float) -> None:
        if priority != priority:
            raise bad_estimate(node.state, node.h)
        heappush(self._heap, (priority, node.h, next(self._arrivals), node))


class Stacks:
    """The order "last-in", but quicker: a stack for each priority, and a heap of plain numbers."""

    def __init__(self) -> None:
        self._priorities: list[float] = []
        self._stacks: dict[float, list[Node[Any]]] = {}

    def push(self, node: Node[Any], priority: float) -> None:
        if (stack := self._stacks.get(priority)) is None:
            if priority != priority:
                raise bad_estimate(node.state, node.h)
            stack = self._stacks[priority] = []
            heappush(self._priorities, priority)
        stack.append(node)

    def __iter__(self) -> Iterator[Node[Any]]:
        priorities, stacks = self._priorities, self._stacks
        while priorities:
            lowest = priorities[0]
            stack = stacks[lowest]
            while stack and priorities[0] is lowest:
                yield stack.pop()
            if priorities[0] is lowest:
                del stacks[heappop(priorities)]


class Queue:
    """First in, first out."""

    def __init__(self) -> None:
        self._nodes: deque[Node[Any]] = deque()

    def push(self, node: Node[Any], priority: float) -> None:
        self._nodes.append(node)

    def __iter__(self) -> Iterator[Node[Any]]:
        while self._nodes:
            yield self._nodes.popleft()


class Stack:
    """The children of the last node leave first: in the order of `key`, or else as they came."""

    def __init__(self, key: SortKey | None = None) -> None:
        self._key = key
        self._children: list[Node[Any]] = []

    def push(self, node: Node[Any], priority: float) -> None:
        self._children.append(node)

    def __iter__(self) -> Iterator[Node[Any]]:
        key, children, stack = self._key, self._children, list[Node[Any]]()
        while children or stack:
            if key and children:
                keys = {node: key(0, node.state, node.h, at) for at, node in enumerate(children)}
                children.sort(key=keys.__getitem__)
            while children:
                stack.append(children.pop())
            yield stack.pop()


class Recording:
    """A frontier that writes each node that joins it into a trace."""

    def __init__(self, frontier: Frontier, trace: Trace[Any]) -> None:
        self._frontier, self._push, self._record = frontier, frontier.push, trace.reached

    def push(self, node: Node[Any], priority: float) -> None:
        self._record(node, priority)
        self._push(node, priority)

    def __iter__(self) -> Iterator[Node[Any]]:
        return iter(self._frontier)


def recorded(frontier: Frontier, trace: Trace[Any] | None) -> Frontier:
    return Recording(frontier, trace) if trace else frontier


class Order(NamedTuple):
    """An order of the frontier. Whatever lists a frontier sorts it by `place` too."""

    title: str
    winner: str  # what is special about the node that leaves before others of its rank
    key: SortKey
    quick_frontier: Callable[[], Frontier] | None = None
    by: Literal["priority", "arrival", "depth"] = "priority"

    def frontier(self) -> Frontier:
        if self.quick_frontier:
            return self.quick_frontier()
        return Stack(self.key) if self.by == "depth" else Heap(self.key)

    def rank(self, f: float, arrival: int, step: int) -> float:
        """Nodes of the same rank are tied. `step` is the expansion that generated the node."""
        return f if self.by == "priority" else arrival if self.by == "arrival" else -step

    def place(self, f: float, state: Any, h: float, arrival: int, step: int) -> tuple[Any, ...]:
        return self.key(self.rank(f, arrival, step), state, h, arrival)

    def with_key(self, key: SortKey) -> "Order":
        return self._replace(key=key, quick_frontier=None)


# Courses differ on which of two nodes with the same priority f goes first.
Ties = Literal["lower-h", "first-in", "last-in", "name"]
TIES = {
    "lower-h": Order("Lower h", "the lowest h", lambda f, state, h, n: (f, h, n), LowerH),
    "first-in": Order("First in", "the longest wait", lambda f, state, h, n: (f, n)),
    "last-in": Order("Last in", "the latest arrival", lambda f, state, h, n: (f, -n), Stacks),
    "name": Order("By name", "the first name", lambda f, state, h, n: (f, name_key(state), n)),
}
# These two ignore the priority. In a stack, the children of one node are tied.
QUEUE = Order("Queue", "the longest wait", lambda f, state, h, n: (n,), Queue, "arrival")
STACK = Order("Stack", "the first place among the neighbours", TIES["first-in"].key, Stack, "depth")
