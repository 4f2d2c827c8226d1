"""Long work that can pause, so that the page stays alive. It is a generator that yields nothing."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

Value = TypeVar("Value")
Gradual = Generator[None, None, Value]

BATCH = 500  # things between two pauses


def batches(things: Iterable[Value]) -> Iterator[list[Value]]:
    rest = iter(things)
    while batch := list(islice(rest, BATCH)):
        yield batch


def at_once(work: Gradual[Value]) -> Value:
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
