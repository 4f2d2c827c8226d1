"""A record of what a search did, in order."""

from collections.abc import Hashable, Iterator
from typing import Generic, Literal, NamedTuple, TypeVar

State = TypeVar("State", bound=Hashable)
Kind = Literal["opened", "improved", "reopened", "expanded"]


class Event(NamedTuple, Generic[State]):
    """One thing that happened to a node.

    opened    it joined the frontier for the first time
    improved  a cheaper way to it was found while it waited in the frontier
    reopened  a cheaper way to it was found after it had been expanded
    expanded  it left the frontier and its neighbours were looked at
    """

    kind: Kind
    node: State
    parent: State | None
    g: float
    h: float


class Trace(Generic[State]):
    """Iterate over it for the events of a search.

    A search only notes the bare facts. Telling the kinds apart waits until someone reads them,
    which keeps the search's loop short and quick.
    """

    def __init__(self) -> None:
        self._notes: list[tuple[State, State | None, float, float] | tuple[State]] = []

    def reached(self, node: State, parent: State | None, g: float, h: float) -> None:
        self._notes.append((node, parent, g, h))

    def expanded(self, node: State) -> None:
        self._notes.append((node,))

    def __iter__(self) -> Iterator[Event[State]]:
        return map(Event._make, self.rows())

    def rows(self) -> Iterator[tuple[Kind, State, State | None, float, float]]:
        """The events as plain tuples, which are quicker to make."""
        waiting: dict[State, tuple[State, State | None, float, float]] = {}
        expanded: set[State] = set()
        for note in self._notes:
            node = note[0]
            if len(note) == 1:
                expanded.add(node)
                yield "expanded", *waiting.pop(node)
            else:
                if node in waiting:
                    yield "improved", *note
                else:
                    yield "reopened" if node in expanded else "opened", *note
                waiting[node] = note
