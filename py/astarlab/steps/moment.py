"""One step of a traced search, in terms of the world's own nodes."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from heapq import nsmallest
from itertools import zip_longest
from typing import Any, NamedTuple

from astarlab.core.nodes import Node
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.picture import Growth, Marks, Numbers
from astarlab.steps.replay import NONE
from astarlab.steps.traced import TracedSearch, end_marks

STEPS_PER_GROWTH = 500


class Moment:
    """Just after expansion `number`. At 0, only the start is in the frontier."""

    def __init__(self, search: TracedSearch, number: int) -> None:
        self.search, self.replay, self.number = search, search.replay, number
        self.world, self.nodes, self.algorithm = search.scene.world, search.nodes, search.algorithm
        self.is_last = number == self.replay.steps
        self.entry = self.replay.expands[number]  # the one that it expands; NONE at step 0
        self._states: dict[str | None, bytearray] = {}

    def node(self, entry: int) -> Node:
        return self.nodes.node(self.replay.node[entry])

    def name(self, entry: int) -> str:
        return self.world.name(self.node(entry)) + self.search.goals_left(entry)

    # The frontier, and its order

    @cached_property
    def frontier(self) -> list[int]:
        return self.replay.frontier(self.number)

    def next_entries(self, count: int) -> list[int]:
        """The first entries of the frontier, in the order in which they would be expanded."""
        replay = self.replay
        if self.search.scene.has_own_search:  # we know its order only from what it did
            return nsmallest(count, self.frontier, key=self._turn)
        if not replay.has_two_halves:
            return self._lowest(self.frontier, count)
        # The halves take turns, and the forward one begins.
        halves = (
            self._lowest([e for e in self.frontier if replay.backward[e] == half], count)
            for half in (self.number % 2, 1 - self.number % 2)
        )
        in_turn = [entry for pair in zip_longest(*halves) for entry in pair if entry is not None]
        return in_turn[:count]

    def right_entries(self) -> list[int]:
        """Those that may be expanded next: all that are tied, unless there is a rule for ties."""
        first = self.next_entries(1)[0]
        if self.search.rules.strict_ties or self.is_early_goal(first):
            return [first]
        return [first, *sorted(self.tied_with(first), key=self.sort_key)]

    def rank(self, entry: int) -> Any:
        """The lowest leaves the frontier first, and entries of the same rank are tied."""
        replay = self.replay
        values = replay.f[entry], entry, replay.arrival(entry), replay.depth[entry]
        return self.search.order.rank(*values)

    def sort_key(self, entry: int) -> tuple[Any, ...]:
        node: Any = _AsANode(self.search, entry)
        return not self.is_early_goal(entry), *self.search.order.key(self.rank(entry), node, entry)

    def tied_with(self, entry: int) -> list[int]:
        """The other entries of the same rank that wait in the same frontier."""
        replay = self.replay
        if self.search.order.by == "priority":
            f, half = replay.f[entry], replay.backward[entry]
            same = [
                e for e in self.frontier if is_tie(replay.f[e], f) and replay.backward[e] == half
            ]
        else:
            is_a_stack, rank = self.search.order.by == "depth", self.rank(entry)
            near = replay.arrivals(replay.arrival(entry)) if is_a_stack else self.frontier
            same = [e for e in near if self.rank(e) == rank]
        return [e for e in same if e != entry and replay.leaves[e] > self.number]

    def is_early_goal(self, entry: int) -> bool:
        """Whether it is a goal that goes first because it was tested when it was generated."""
        is_found = entry in self.replay.found and self.replay.above[entry] != NONE
        return is_found and self.search.rules.tests_early

    def _turn(self, entry: int) -> tuple[bool, float]:
        """Entries that are never expanded come last."""
        replay = self.replay
        is_expanded = replay.fate(entry, replay.steps) == "expanded"
        return not is_expanded, replay.leaves[entry] if is_expanded else replay.f[entry]

    def _lowest(self, entries: list[int], count: int) -> list[int]:
        # A frontier can be very large, so first leave out the entries that cannot be among them.
        f, by, newest = self.replay.f, self.search.order.by, entries[-1:]
        if len(entries) > 2 * count and by == "priority":
            last = sorted(map(f.__getitem__, entries))[count - 1]
            entries = [entry for entry in entries if f[entry] <= last]
        elif len(entries) > 2 * count and by == "depth":
            first_sibling = self.replay.generated(self.replay.arrival(entries[-count])).start
            entries = entries[bisect_left(entries, first_sibling) :]
        elif by == "arrival":
            entries = entries[:count]
        # With the early goal test, the newest entry may be a goal, which goes first.
        return nsmallest(count, {*entries, *newest}, key=self.sort_key)

    # What the map shows

    @cached_property
    def path(self) -> Sequence[Node]:
        """The result at the last step, and before it the best way to the node just expanded."""
        if self.is_last:
            return (self.search.result.nearest or self.search.result).path
        if self.entry == NONE:
            return []
        return list(map(self.nodes.node, self.replay.path(self.number)))

    def marks(self, measure: str | None = None) -> Marks:
        """With a `measure`, nodes are coloured by their g, h or f."""
        search, replay, is_large = self.search, self.replay, drawing_of(self.world).is_large()
        return replace(
            end_marks(search.scene, search.estimates),
            path=self.path,
            waypoints=(search.result.nearest or search.result).waypoints if self.is_last else (),
            finished=self.is_last,
            states=b"" if is_large else self.states(measure),
            growth=self._growth(measure) if is_large else (),
            waiting=list(replay.waiting(self.number, self.frontier)),
            reopened=replay.reopened(self.number),
            numbers=self.numbers,
            current=None if self.is_last or self.entry == NONE else self.node(self.entry),
        )

    def states(self, measure: str | None) -> bytearray:
        if measure not in self._states:
            self._states[measure] = self.replay.states(self.number, self.frontier, measure)
        return self._states[measure]

    def numbers(self, node: Node) -> Numbers | None:
        entry = self.replay.entry(self.nodes.number(node), self.number)
        return None if entry == NONE else self.numbers_of(entry)

    def numbers_of(self, entry: int) -> Numbers:
        replay = self.replay
        parent = None if replay.parent[entry] == NONE else self.nodes.node(replay.parent[entry])
        waiting = replay.leaves[entry] > self.number
        reopened = bool(replay.reopenings) and replay.was_reopened(entry)
        return Numbers(replay.g[entry], replay.h[entry], replay.f[entry], parent, waiting, reopened)

    def _growth(self, measure: str | None) -> list[Growth]:
        """The search's tree so far, in parts. A complete part is made only once."""
        done = self.search.growths.setdefault(measure, [])
        whole = self.number // STEPS_PER_GROWTH
        for part in range(len(done), whole):
            first = part * STEPS_PER_GROWTH
            done.append(Growth(self.replay.branches(first, first + STEPS_PER_GROWTH, measure)))
        rest = Growth(self.replay.branches(whole * STEPS_PER_GROWTH, self.number, measure))
        return [*done[:whole], rest]


class _AsANode(NamedTuple):
    """An entry, with what the order of a frontier reads from a search's node."""

    search: TracedSearch
    entry: int

    @property
    def state(self) -> Node:
        return self.search.nodes.node(self.search.replay.node[self.entry])

    @property
    def h(self) -> float:
        return self.search.replay.h[self.entry]

    @property
    def parent(self) -> "_AsANode | None":
        above = self.search.replay.above[self.entry]
        return None if above == NONE else _AsANode(self.search, above)


def is_tie(first: float, second: float) -> bool:
    """Whether two priorities are equal, if we ignore rounding errors."""
    return math.isclose(first, second, rel_tol=1e-9)
