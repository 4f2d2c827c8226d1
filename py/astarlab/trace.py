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
        latest: dict[State, Event[State]] = {}
        for note in self._notes:
            before = latest.get(note[0])
            if len(note) == 1:
                assert before, "a node is reached before it is expanded"
                event = Event("expanded", *before[1:])
            elif before is None:
                event = Event("opened", *note)
            else:
                event = Event("reopened" if before.kind == "expanded" else "improved", *note)
            latest[note[0]] = event
            yield event
