"""The frontier: the nodes that wait to be expanded, and the order in which they leave."""

from collections import deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, Literal, NamedTuple, Protocol

from astarlab.core.name_order import name_key
from astarlab.core.trace import Duplicates, Trace
from astarlab.search.path_order import Paths
from astarlab.search.problem import Node, bad_estimate

SortKey = Callable[[Any, Node[Any], int], tuple[Any, ...]]
"""Takes a node's rank, the node and its arrival number. The lowest key leaves first."""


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
        key = self._key(priority, node, next(self._arrivals))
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


class Batches:
    """Nodes are sorted in batches: the children of one node, or all the nodes of one level."""

    def __init__(self, key: SortKey | None = None, *, uses_priority: bool = False) -> None:
        self._key, self._uses_priority = key, uses_priority
        self._batch: dict[Node[Any], float] = {}

    def push(self, node: Node[Any], priority: float) -> None:
        if priority != priority:
            raise bad_estimate(node.state, node.h)
        self._batch[node] = priority if self._uses_priority else 0

    def _take_batch(self) -> list[Node[Any]]:
        """In the order of the key, or else as they came."""
        batch, self._batch, key = self._batch, {}, self._key
        if not key:
            return list(batch)
        keys = {node: key(rank, node, at) for at, (node, rank) in enumerate(batch.items())}
        return sorted(keys, key=keys.__getitem__)


class Stack(Batches):
    """The children of the last node leave first."""

    def __iter__(self) -> Iterator[Node[Any]]:
        stack: list[Node[Any]] = []
        while self._batch or stack:
            stack += reversed(self._take_batch())
            yield stack.pop()


class Levels(Batches):
    """All the nodes of one depth leave before any deeper one."""

    def __iter__(self) -> Iterator[Node[Any]]:
        while self._batch:
            yield from self._take_batch()


class Beam(Batches):
    """Like `Levels`, but only the first `width` nodes of each level are kept."""

    def __init__(
        self, key: SortKey, width: int, duplicates: Duplicates, trace: Trace[Any] | None
    ) -> None:
        super().__init__(key, uses_priority=True)
        self._width, self._duplicates, self._trace = width, duplicates, trace
        self.has_cut = False

    def __iter__(self) -> Iterator[Node[Any]]:
        expanded: set[Any] = set()
        while level := self._next_level(expanded):
            for node in level[self._width :]:
                self.has_cut = True
                if self._trace:
                    self._trace.cut_from_beam(node)
            for node in level[: self._width]:
                expanded.add(node.state)
                yield node

    def _next_level(self, expanded: set[Any]) -> list[Node[Any]]:
        """An outdated entry, which the loop would skip, must not take a place in the beam."""
        newest = {node.state: node for node in self._batch}
        level = self._take_batch()
        if self._duplicates == "replace":
            return [node for node in level if node is newest[node.state]]
        if self._duplicates == "wait":
            return [node for node in level if node.state not in expanded]
        return level


class GoalFirst:
    """For the early goal test: a goal leaves as soon as it has joined."""

    def __init__(self, frontier: Frontier, is_goal: Callable[[Any], bool]) -> None:
        self._frontier, self._is_goal, self._goals = frontier, is_goal, list[Node[Any]]()

    def push(self, node: Node[Any], priority: float) -> None:
        if self._is_goal(node.state):
            self._goals.append(node)
        else:
            self._frontier.push(node, priority)

    def __iter__(self) -> Iterator[Node[Any]]:
        others = iter(self._frontier)
        while node := self._goals.pop() if self._goals else next(others, None):
            yield node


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


Ranking = Literal["priority", "arrival", "depth", "level"]


class Order(NamedTuple):
    """An order of the frontier. Whatever lists a frontier sorts it by `rank` and `key` too.

    winner         what is special about the node that leaves before others of its rank
    by             what decides a node's rank: with "depth" the deepest leave first, and with
                   "level" the least deep
    then_priority  whether the priority decides among the nodes of one depth
    """

    title: str
    winner: str
    key: SortKey
    quick_frontier: Callable[[], Frontier] | None = None
    by: Ranking = "priority"
    then_priority: bool = False

    def frontier(self) -> Frontier:
        if self.quick_frontier:
            return self.quick_frontier()
        if self.by in ("depth", "level"):
            kind = Stack if self.by == "depth" else Levels
            return kind(self.key, uses_priority=self.then_priority)
        return Heap(self.key)

    def rank(self, f: float, arrival: int, step: int, depth: int) -> Any:
        """Nodes of the same rank are tied. `step` is the expansion that generated the node."""
        rank = {"priority": f, "arrival": arrival, "depth": -step, "level": depth}[self.by]
        return (rank, f) if self.then_priority else rank

    def by_names(self, ties: str, name_of: Callable[[Any], Any] = name_key) -> "Order":
        """For one search. It changes only if `ties` goes by the names of the states."""
        return self.with_key(NAME_KEYS[ties](name_of)) if ties in NAME_KEYS else self

    def with_key(self, key: SortKey) -> "Order":
        return self._replace(key=key, quick_frontier=None)


def by_name(name_of: Callable[[Any], Any]) -> SortKey:
    return lambda f, node, n: (f, name_of(node.state), n)


def by_path(name_of: Callable[[Any], Any]) -> SortKey:
    paths = Paths(name_of)
    return lambda f, node, n: (f, paths.key(node), n)


# Courses differ on which of two nodes with the same priority f goes first.
Ties = Literal["lower-h", "first-in", "last-in", "name", "path"]
NAME_KEYS = {"name": by_name, "path": by_path}
TIES = {  # those in NAME_KEYS get their keys from `by_names`
    "lower-h": Order("Lower h", "the lowest h", lambda f, node, n: (f, node.h, n), LowerH),
    "first-in": Order("First in", "the longest wait", lambda f, node, n: (f, n)),
    "last-in": Order("Last in", "the latest arrival", lambda f, node, n: (f, -n), Stacks),
    "name": Order("By name", "the first name", by_name(name_key)),
    "path": Order("By whole path", "the first path in alphabetical order", by_name(name_key)),
}
# These two ignore the priority. In a stack, the children of one node are tied.
QUEUE = Order("Queue", "the longest wait", lambda f, node, n: (n,), Queue, "arrival")
STACK = Order("Stack", "the first place among the neighbours", TIES["first-in"].key, Stack, "depth")
