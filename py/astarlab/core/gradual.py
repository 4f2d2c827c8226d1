"""Long work that can pause, so that the page or a game stays alive. It is a generator."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from itertools import islice
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")
Gradual = Generator[None, None, Value]

BATCH = 500  # things between two pauses


def batches(things: Iterable[Value]) -> Iterator[list[Value]]:
    rest = iter(things)
    while batch := list(islice(rest, BATCH)):
        yield batch


def at_once(work: Generator[Any, None, Value]) -> Value:
    """Do all of the work, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Value = end.value
        return result


class MadeGradually:
    """Calling the class makes one at once. `derive_gradually` makes one with pauses."""

    def __init__(self, world: Any) -> None:
        at_once(self.make(world))

    def make(self, world: Any) -> Gradual[None]:
        raise NotImplementedError


Slices = Generator[int, None, Value]
"""A search that can pause. At each pause it yields how many nodes it expanded since the last."""

SLICE = 32  # expansions


class Glimpse:
    """A search puts a function here that gives its best way so far. Call it only in a pause."""

    way: Callable[[], Any] = staticmethod(lambda: None)

    def inner(self, finish: Callable[[Any], Any]) -> "Glimpse":
        """For a search inside this one, whose way needs more work."""
        inner = Glimpse()
        self.way = lambda: (way := inner.way()) and finish(way)
        return inner


class Closest(Generic[Value]):
    """Calling it gives the item of a growing collection that is least far away, or the latest."""

    def __init__(self, items: Collection[Value], distance: Callable[[Value], float]) -> None:
        self._items, self._distance, self._measured = items, distance, 0
        self._best: list[Value] = []

    def __call__(self) -> Value:
        new, self._measured = islice(self._items, self._measured, None), len(self._items)
        self._best = [min(reversed([*self._best, *new]), key=self._distance)]
        return self._best[0]


def at_most(expansions: float, search: Slices[Value]) -> Slices[Value | None]:
    """What the search returns, or None if it is still going on after so many expansions."""
    try:
        while expansions >= 0:
            yield (count := next(search))
            expansions -= count
    except StopIteration as end:
        result: Value = end.value
        return result
    search.close()
    return None
