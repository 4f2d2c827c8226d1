"""A search tree with an index by node, from which any step can be drawn on the map within a frame.

A node can have several entries in the frontier at once, and can be expanded many times: in a tree
search, in each round of a deepening search, or where one node has several states.
"""

import json
import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress
from typing import Any, Self

from astarlab.core.nodes import Node, Numbering
from astarlab.core.search_tree import KINDS as KINDS
from astarlab.core.search_tree import NEVER, SearchTree, column
from astarlab.core.search_tree import NONE as NONE
from astarlab.core.trace import Trace
from astarlab.drawing.picture import EXPANDED, FRONTIER, HEAT, HEAT_LEVELS, REOPENED, UNSEEN

PLAIN = {str, int, float}
MEASURES = ("g", "h", "f")
MAX_STEPS_COLOURED_IN_PAGE = 10_000  # above this, the worker works out the heat levels
MAX_STAGES = 250  # a stage's number has to fit in a byte
MAX_STORED_FRONTIERS = 4_000_000  # entries; a tree search can keep most of its nodes waiting


@dataclass(eq=False)
class Replay(SearchTree):
    # By node.
    stage: "array[int]" = column("B")  # the stage, from 1, in which it is first expanded
    levels: "array[int]" = column("B")  # heat levels: all nodes by g, then by h, then by f
    visits: "array[int]" = column("q")  # node × NEVER + step for each expansion, sorted
    changing: "array[int]" = column("i")  # the nodes whose first expansion does not tell all
    # The steps are cut into stages, so that a lookup starts from the nearest stage's end.
    stage_length: "array[int]" = column("i")  # one number
    stage_frontiers: "array[int]" = column("i")
    stage_starts: "array[int]" = column("i")
    ranges: "array[float]" = column("d")  # lowest and highest g, h and f

    def __post_init__(self) -> None:
        self._waiting: tuple[int, dict[int, int]] = NONE, {}  # the last step that was asked for

    @classmethod
    def record(
        cls,
        trace: Trace[Any],
        nodes: Numbering | None,
        path: Sequence[Node] = (),
        stops: Sequence[Node] = (),
    ) -> Self:
        replay = super().record(trace, nodes, path, stops)
        replay._index_stages()
        replay._index_nodes(sum(replay.known) + len(replay.met))
        if replay.steps > MAX_STEPS_COLOURED_IN_PAGE:
            replay.levels = replay._heat_planes()
        return replay

    @classmethod
    def from_blobs(cls, blobs: Sequence[bytes]) -> "Replay":
        replay = cls(met=list(from_plain(json.loads(bytes(blobs[0])))))
        for name, blob in zip(_COLUMNS, blobs[1:], strict=True):
            typecode = getattr(replay, name).typecode
            setattr(replay, name, memoryview(blob).cast(typecode))  # no second copy
        return replay

    def to_blobs(self) -> list[Any]:
        states = json.dumps(to_plain(tuple(self.met))).encode()
        return [states, *(getattr(self, name) for name in _COLUMNS)]

    def frontier(self, step: int) -> list[int]:
        """The entries that wait after `step`, in order of arrival."""
        stage, leaves = step // self.stage_length[0], self.leaves
        older = self.stage_frontiers[self.stage_starts[stage] : self.stage_starts[stage + 1]]
        newer = range(self.entries[stage * self.stage_length[0]], self.entries[step])
        return [entry for part in (older, newer) for entry in part if leaves[entry] > step]

    def generated(self, step: int) -> range:
        return range(self.entries[step - 1] if step else 0, self.entries[step])

    def arrivals(self, step: int) -> list[int]:
        """The entries that join the frontier in a step."""
        return [entry for entry in self.generated(step) if not self.is_dropped(entry)]

    def waiting(self, step: int, frontier: Sequence[int] | None = None) -> dict[int, int]:
        """For each node in the frontier, its entry there with the lowest f."""
        if self._waiting[0] != step:
            frontier = self.frontier(step) if frontier is None else frontier
            best = dict(zip(map(self.node.__getitem__, frontier), frontier, strict=True))
            if len(best) < len(frontier):
                in_order = sorted(frontier, key=self.f.__getitem__)[::-1]
                best = dict(zip(map(self.node.__getitem__, in_order), in_order, strict=True))
            self._waiting = step, best
        return self._waiting[1]

    def entry(self, node: int, step: int) -> int:
        """The entry that stands for a node on the map.

        That is the one on the path that was found, or the one that is being expanded, or one that
        waits, or the last that was expanded. NONE if there is none of these. A deepening search
        forgets its earlier rounds.
        """
        if step == self.steps and node in self._on_the_path:
            return self._on_the_path[node]
        if step and self.node[self.expands[step]] == node:
            return self.expands[step]
        if node in (waiting := self.waiting(step)):
            return waiting[node]
        at = bisect_right(self.visits, node * NEVER + step) - 1
        if at < 0 or self.visits[at] // NEVER != node:
            return NONE
        entry = self.expands[self.visits[at] % NEVER]
        is_forgotten = self.bounds and entry < self.roots[self.round_of(self.expands[step])]
        return NONE if is_forgotten else entry

    @cached_property
    def _on_the_path(self) -> dict[int, int]:
        branch = self.branch(self.found[0], len(self.node)) if self.found else ()
        return {self.node[entry]: entry for entry in branch}

    def path(self, step: int) -> list[int]:
        """The way to the node that `step` expands."""
        return list(map(self.node.__getitem__, self.branch(self.expands[step], len(self.node))))

    def expansions(self, node: int) -> list[int]:
        """The steps that expand a node."""
        first, end = (bisect_left(self.visits, number * NEVER) for number in (node, node + 1))
        return [visit % NEVER for visit in self.visits[first:end]]

    def was_reopened(self, entry: int) -> bool:
        while entry != NONE and not self.is_reopening(entry):
            entry = self.earlier[entry]
        return entry != NONE

    def reopened(self, step: int) -> list[int]:
        """The nodes that have been reopened by `step`."""
        so_far = self.reopenings[: bisect_left(self.reopenings, self.entries[step])]
        if self.bounds and step:
            so_far = so_far[bisect_left(so_far, self.roots[self.round_of(self.expands[step])]) :]
        return list(dict.fromkeys(map(self.node.__getitem__, so_far)))

    def states(self, step: int, frontier: Sequence[int], measure: str | None) -> bytearray:
        """A byte for each node: its state after `step` or, given a measure, its level of heat."""
        stage, node = step // self.stage_length[0], self.node
        done = 255 if measure else EXPANDED
        table = (b"\0" + bytes([done]) * stage).ljust(256, b"\0")
        states = bytearray(self.stage).translate(table)
        recent = self.expands[stage * self.stage_length[0] + 1 : step + 1]
        if not measure:
            for entry in recent:
                states[node[entry]] = EXPANDED
            for number in self.changing if self.bounds else ():
                states[number] = UNSEEN if self.entry(number, step) == NONE else EXPANDED
            for entry in frontier:
                states[node[entry]] = FRONTIER
            for number in self.reopened(step):
                states[number] = REOPENED
            return states
        self.levels = self.levels or self._heat_planes()
        size, at = len(states), MEASURES.index(measure)
        levels = int.from_bytes(self.levels[at * size : (at + 1) * size])
        states = bytearray((int.from_bytes(states) & levels).to_bytes(size))
        changed = [*recent, *self.waiting(step, frontier).values()]
        changed += [self.expands[step]] if step else []
        for entry, level in zip(changed, self.heat(measure, changed), strict=True):
            states[node[entry]] = level
        changed = [self.entry(number, step) for number in self.changing]
        for number, entry, level in zip(
            self.changing, changed, self.heat(measure, changed), strict=True
        ):
            states[number] = UNSEEN if entry == NONE else level
        return states

    def branches(self, after: int, until: int, measure: str | None) -> list[tuple[int, int, int]]:
        """(state, parent, node) for each of these steps whose node has a parent."""
        entries = [e for e in self.expands[after + 1 : until + 1] if self.parent[e] != NONE]
        states = self.heat(measure, entries) if measure else [EXPANDED] * len(entries)
        return [(s, self.parent[e], self.node[e]) for s, e in zip(states, entries, strict=True)]

    def range_of(self, measure: str) -> tuple[float, float]:
        at = 2 * MEASURES.index(measure)
        return self.ranges[at], self.ranges[at + 1]

    def heat(self, measure: str, entries: Sequence[int]) -> list[int]:
        low, high = self.range_of(measure)
        scale = (HEAT_LEVELS - 1) / (high - low) if high - low > 1e-9 * high else 0
        return [
            HEAT + int((value - low) * scale) if low <= value <= high else HEAT + HEAT_LEVELS - 1
            for value in map(getattr(self, measure).__getitem__, entries)
        ]

    def _index_stages(self) -> None:
        leaves, steps = self.leaves, self.steps
        # The sum of the frontier's sizes: at each step, the entries so far less those that left.
        total = sum(self.entries) - sum(steps + 1 - step for step in leaves if step != NEVER)
        length = max(32, math.ceil(steps / MAX_STAGES), total // MAX_STORED_FRONTIERS)
        self.stage_length.append(length)
        waiting: list[int] = []
        seen = 0
        for step in range(0, steps + 1, length):
            arrived = range(seen, seen := self.entries[step])
            waiting = [entry for entry in (*waiting, *arrived) if leaves[entry] > step]
            self.stage_starts.append(len(self.stage_frontiers))
            self.stage_frontiers.extend(waiting)
        self.stage_starts.append(len(self.stage_frontiers))
        is_kept = bytes(self.kind).translate(bytes([1] * len(KINDS)).ljust(256, b"\0"))
        for measure in MEASURES:
            finite = list(filter(math.isfinite, compress(getattr(self, measure), is_kept))) or [0.0]
            self.ranges.extend((min(finite), max(finite)))

    def _index_nodes(self, size: int) -> None:
        nodes = list(map(self.node.__getitem__, self.expands[1:]))
        self.visits.extend(sorted([node * NEVER + step for step, node in enumerate(nodes, 1)]))
        stage, length, again = array("B", bytes(size)), self.stage_length[0], set()
        for before, node in enumerate(nodes):
            if stage[node]:
                again.add(node)
            else:
                stage[node] = before // length + 1
        self.stage = stage
        self.changing.extend(set(nodes) if len(self.bounds) > 1 else again)
        for entry in self.reopenings:
            # Its node's last expansion in the same half of the search.
            at = bisect_right(self.visits, self.node[entry] * NEVER + self.arrival(entry))
            before_it = (self.expands[self.visits[n] % NEVER] for n in reversed(range(at)))
            half = self.backward[entry]
            self.earlier[entry] = next(e for e in before_it if self.backward[e] == half)

    def _heat_planes(self) -> "array[int]":
        last_first, planes = self.expands[:0:-1], array("B")
        nodes = list(map(self.node.__getitem__, last_first))
        for measure in MEASURES:
            levels = bytearray(len(self.stage))
            for number, level in zip(nodes, self.heat(measure, last_first), strict=True):
                levels[number] = level
            planes.frombytes(levels)
        return planes


_COLUMNS = [part.name for part in fields(Replay) if part.name != "met"]


def to_plain(state: Node) -> Any:
    """A state as JSON can hold it. One that is not text, a number or a tuple goes as its text."""
    if isinstance(state, tuple):
        return state if set(map(type, state)) <= PLAIN else list(map(to_plain, state))
    return state if isinstance(state, str | int | float) else str(state)


def from_plain(value: Any) -> Node:
    if isinstance(value, list):
        return tuple(value if set(map(type, value)) <= PLAIN else map(from_plain, value))
    if not isinstance(value, str | int | float):
        raise TypeError(f"{value!r:.40} is not a state")
    return value
