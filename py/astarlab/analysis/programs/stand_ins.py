"""Our own versions of the modules that courses hand out, so that one file is enough."""

import bisect
import heapq
import math
from collections import deque
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any, NoReturn


class Stack:
    def __init__(self) -> None:
        self.list: list[Any] = []

    def push(self, item: Any) -> None:
        self.list.append(item)

    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list

    is_empty = isEmpty


class Queue(Stack):
    def push(self, item: Any) -> None:
        self.list.insert(0, item)


class PriorityQueue:
    """CS188's. Solutions look into `heap`, whose entries are (priority, count, item)."""

    def __init__(self) -> None:
        self.heap: list[tuple[float, int, Any]] = []
        self.count = 0

    def push(self, item: Any, priority: Any) -> None:
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self) -> Any:
        return heapq.heappop(self.heap)[-1]

    def isEmpty(self) -> bool:
        return not self.heap

    is_empty = isEmpty

    def update(self, item: Any, priority: Any) -> None:
        """Lower the priority of an item that waits, or else add the item."""
        at = next((at for at, entry in enumerate(self.heap) if entry[-1] == item), None)
        if at is None:
            PriorityQueue.push(self, item, priority)
        elif priority < self.heap[at][0]:
            self.heap[at] = priority, self.heap[at][1], item
            heapq.heapify(self.heap)


class PriorityQueueWithFunction(PriorityQueue):
    def __init__(self, function: Callable[[Any], Any]) -> None:
        super().__init__()
        self.priorityFunction = function

    def push(self, item: Any) -> None:  # type: ignore[override]
        super().push(item, self.priorityFunction(item))


class Counter(dict[Any, Any]):
    def __missing__(self, key: Any) -> int:
        self[key] = 0
        return 0


class _Priority(float):
    """In older editions, looking an item up gives the waiting item. So this acts as both."""

    item: Any

    def __getattr__(self, name: str) -> Any:
        return getattr(self.item, name)


class PutAndGet(PriorityQueue):
    """The queue of Red Blob Games' `implementation.py`."""

    put, get, empty = PriorityQueue.push, PriorityQueue.pop, PriorityQueue.isEmpty


class OrderedByFunction:
    """AIMA's PriorityQueue. It is also a mapping from an item to its priority."""

    def __init__(self, order: Any = "min", f: Callable[[Any], Any] = lambda item: item) -> None:
        self.heap: list[tuple[Any, Any]] = []
        self.f = f if order in ("min", min) else lambda item: -f(item)

    def append(self, item: Any) -> None:
        bisect.insort(self.heap, (self.f(item), item), key=lambda entry: entry[0])

    def extend(self, items: Any) -> None:
        for item in items:
            self.append(item)

    def pop(self) -> Any:
        return self.heap.pop(0)[1]

    def __len__(self) -> int:
        return len(self.heap)

    def __iter__(self) -> Iterator[Any]:
        return (item for _, item in self.heap)

    def __getitem__(self, item: Any) -> Any:
        priority, item = self.heap[list(self).index(item)]
        (found := _Priority(priority)).item = item
        return found

    def __delitem__(self, item: Any) -> None:
        del self.heap[list(self).index(item.item if isinstance(item, _Priority) else item)]


def _memoize(function: Callable[..., Any], slot: str | None = None, maxsize: int = 0) -> Any:
    """With a `slot`, the value is kept in that attribute of the argument."""

    def remembering(owner: Any, *more: Any) -> Any:
        if not hasattr(owner, str(slot)):
            setattr(owner, str(slot), function(owner, *more))
        return getattr(owner, str(slot))

    return remembering if slot else function


def _update(owner: Any, **values: Any) -> None:
    vars(owner).update(values)


def _not_written() -> NoReturn:
    raise NotImplementedError("this function is not written yet")


_COMPASS = {name.upper(): name for name in ("North", "South", "East", "West", "Stop")}
MODULES: dict[str, dict[str, Any]] = {
    "util": {
        **{each.__name__: each for each in (Stack, Queue, PriorityQueue, Counter)},
        "PriorityQueueWithFunction": PriorityQueueWithFunction,
        "manhattanDistance": lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]),
        "raiseNotDefined": _not_written,
        "raise_not_defined": _not_written,
        "heapq": heapq,
    },
    "game": {"Directions": SimpleNamespace(**_COMPASS)},
    "utils": {
        "PriorityQueue": OrderedByFunction,
        "memoize": _memoize,
        "is_in": lambda item, items: any(item is each for each in items),
        "update": _update,
        "infinity": math.inf,
        "deque": deque,
    },
    "implementation": {"PriorityQueue": PutAndGet},
    "sets": {"Set": set},
}
