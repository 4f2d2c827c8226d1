"""A record of what a search did, in order."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from astarlab.core.wording import plural

State = TypeVar("State", bound=Hashable)
Kind = Literal["opened", "improved", "reopened", "expanded"]
KINDS = frozenset(("opened", "improved", "reopened", "expanded"))
Duplicates = Literal["replace", "wait", "stay"]
MAX_EVENTS = 10_000_000
DETAILED_STEPS = 5_000  # dropped children are recorded for this many expansions
NO_ENTRY = -1
REACHED, EXPANDED, TURNED, DROPPED, ROUND, CUT = range(6)


class Event(NamedTuple, Generic[State]):
    """One thing that happened to a node.

    opened    it joined the frontier; in a tree search, that can happen many times
    improved  a cheaper way to it was found while it waited in the frontier
    reopened  a cheaper way to it was found after it had been expanded
    expanded  it left the frontier and its neighbours were looked at

    Those are the values of `kind`. The `node` was reached from `parent` at the cost `g`, and `h` is
    its estimate. `backward` marks the half of a bidirectional search that starts at the goal.

    >>> Event("opened", "B", parent="A", g=3, h=1).g
    3
    """

    kind: Kind
    node: State
    parent: State | None
    g: float
    h: float
    backward: bool = False


class SearchNode(Protocol):
    """What a trace needs of `search.problem.Node`."""

    state: Any
    g: float
    h: float
    parent: Any
    entry: int


class Trace(Generic[State]):
    """Iterate over it for the events of a search. `tree_rows` gives the whole search tree.

    bounds      the bound of each round of a deepening search: on f for IDA*, and else on the depth
    cut         whether there were more than `max_events` events; the search itself goes on
    duplicates  what happens when a state joins the frontier while it is there already
                "replace": the older entry leaves
                "wait": both wait, and when one is expanded the others leave
                "stay": both wait, and each can be expanded, as in a tree search
    scale       what the search counts a cost of 1 as; the g of an event is divided by it
    place       where one node has several states, the search writes states and this gives nodes

    To keep the search quick, it writes only a flat list: a number such as REACHED, then its values.
    The kind of each event is worked out when the trace is read.

    >>> from astarlab import Grid, solve
    >>> trace = solve(Grid(2, 1), (0, 0), (1, 0), trace=True).trace
    >>> [event.node for event in trace if event.kind == "expanded"]
    [(0, 0), (1, 0)]
    """

    def __init__(self, max_events: int = MAX_EVENTS) -> None:
        self._notes: list[Any] = []
        self._room = max_events
        self._entries = 0
        self._detailed_steps = DETAILED_STEPS + 1
        self.g = 0.0  # of the node that was expanded last
        self.bounds: list[float] = []
        self.cut = False
        self.duplicates: Duplicates = "replace"
        self.scale = 1.0
        self.place: Callable[[Any], Any] | None = None

    def reached(self, node: SearchNode, f: float) -> None:
        """The node joins the frontier with the priority `f`, and is given the next entry number."""
        node.entry = self._entries
        self._entries += 1
        if self._room:
            self._room -= 1
            parent = node.parent.entry if node.parent else NO_ENTRY
            self._notes += REACHED, node.state, parent, node.g, node.h, f
        else:
            self.cut = True

    def expanded(self, node: SearchNode) -> None:
        self._detailed_steps -= 1
        self.g = node.g
        if self._room:
            self._room -= 1
            self._notes += EXPANDED, node.entry
        else:
            self.cut = True

    @property
    def is_detailed(self) -> bool:
        """Whether it still records dropped children."""
        return self._detailed_steps > 0 and self._room > 0

    def leave_out_dropped(self) -> None:
        """Record no dropped children, which is quicker."""
        self._detailed_steps = 0

    @property
    def size(self) -> int:
        """A number that grows with everything that is recorded."""
        return len(self._notes)

    def dropped(
        self, kind: Literal["repeated", "pruned"], state: State, g: float, h: float, f: float
    ) -> None:
        """A child of the node that was expanded last does not join the frontier."""
        if self.is_detailed:
            self._notes += DROPPED, kind, state, g, h, f

    def cut_from_beam(self, node: SearchNode) -> None:
        if self._room:
            self._notes += CUT, node.entry

    def turned(self) -> None:
        """What follows happens in the other half of a bidirectional search."""
        if self._room:
            self._notes.append(TURNED)

    def new_round(self, bound: float) -> None:
        """A deepening search forgets all that it has seen, and starts again."""
        if self._room:
            self.bounds.append(bound)
            self._notes.append(ROUND)

    def __repr__(self) -> str:
        return f"<Trace of {plural(self._entries, 'node')} that joined the frontier>"

    def __iter__(self) -> Iterator[Event[State]]:
        for kind, node, parent, g, h, _, backward in self.rows():
            yield Event(kind, node, parent, g, h, backward)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """The events as plain tuples of (kind, node, parent, g, h, f, backward)."""
        return (row[:7] for row in self.tree_rows() if row[0] in KINDS)

    def tree_rows(self) -> Iterator[tuple[Any, ...]]:
        """Tuples of (kind, node, parent, g, h, f, backward, entry, parent_entry).

        An entry is one arrival in the frontier, and so one node of the search tree. Entries are
        numbered from 0 in order. A root has NO_ENTRY as its parent: each round of a deepening
        search begins with one root, and the nth round's bound is `bounds[n]`.

        Beside the kinds of an `Event`, there are four more:

        withdrawn  the entry leaves the frontier and is never expanded: see `duplicates`
        cut        the entry leaves the frontier, because a beam has no room for it
        repeated   a child that is dropped, because its state was met before
        pruned     a child that is dropped, because its f is over the bound

        The last two have NO_ENTRY as their entry. They come among their siblings, in the order of
        generation, and only for the first `DETAILED_STEPS` expansions.
        """
        rows, scale = self._state_rows(), self.scale
        if scale != 1:
            rows = ((*row[:3], row[3] / scale, *row[4:]) for row in rows)
        if (place := self.place) is None:
            return rows
        return (
            (kind, place(state), None if parent is None else place(parent), *rest)
            for kind, state, parent, *rest in rows
        )

    def _state_rows(self) -> Iterator[tuple[Any, ...]]:
        states: list[State] = []  # by entry
        waiting: dict[int, tuple[Any, ...]] = {}  # the row of each entry, without its kind
        # For each half: the entries that wait for each state, and the states that were expanded.
        halves: list[tuple[dict[State, list[int]], set[State]]] = [({}, set()), ({}, set())]
        backward, (entries_of, closed), last = False, halves[0], NO_ENTRY
        replaces, stays = self.duplicates == "replace", self.duplicates == "stay"
        notes = iter(self._notes)
        five_values = zip(notes, notes, notes, notes, notes, strict=True)
        for note in notes:
            if note == REACHED:
                state, above, g, h, f = next(five_values)
                entry, parent, kind = len(states), states[above] if above >= 0 else None, "opened"
                states.append(state)
                if replaces and entries_of.get(state):
                    yield "withdrawn", *waiting.pop(entries_of.pop(state)[0])
                    kind = "improved"
                elif state in closed:
                    kind = "reopened"
                if not stays:
                    entries_of.setdefault(state, []).append(entry)
                waiting[entry] = state, parent, g, h, f, backward, entry, above
                yield kind, state, parent, g, h, f, backward, entry, above
            elif note == EXPANDED:
                yield "expanded", *waiting.pop(last := next(notes))
                if not stays:
                    closed.add(states[last])
                    for entry in entries_of.pop(states[last]):
                        if entry != last:
                            yield "withdrawn", *waiting.pop(entry)
            elif note == DROPPED:
                kind, state, g, h, f = next(five_values)
                yield kind, state, states[last], g, h, f, backward, NO_ENTRY, last
            elif note == CUT:
                yield "cut", *waiting.pop(entry := next(notes))
                if not stays:
                    entries_of[states[entry]].remove(entry)
            elif note == TURNED:
                backward = not backward
                entries_of, closed = halves[backward]
            else:
                closed.clear()
