"""Finding the path in what a search returns or prints.

How to read it is learnt once, on maps with only one path. After that the same reading is used on
every map, so a wrong answer is never made right by reading it in another way.
"""

import math
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from astarlab.analysis.own_search.running import WrongCostError
from astarlab.analysis.programs.calling import Answer
from astarlab.core.result import Result
from astarlab.core.wording import number

PARENT = re.compile(r"par(ent)?|prev|came_?from|pred|father|padre", re.IGNORECASE)
ARROWS = ("->", "-->", "=>", "→")
MAX_PARTS, MAX_DEPTH, MAX_CHAIN = 30, 2, 100_000
Place = tuple[object, ...]  # where in an answer something is


class Ours:
    """Marks a part of the map that we gave. It is never the answer, though it may look like one."""


class States(NamedTuple):
    """How a shape knows the states of one map when it meets them."""

    of_value: Callable[[Any], Any]  # None if the value is no state
    in_text: Callable[[str], list[Any]]
    start: Any
    goal: Any
    best: Callable[[], Result[Any]]


class PathReading(NamedTuple):
    place: Place
    is_reversed: bool
    lacks_start: bool
    lacks_goal: bool

    def path_in(self, found: Mapping[Place, list[Any]], states: States) -> list[Any] | None:
        """None if the answer has nothing at that place."""
        if (path := found.get(self.place)) is None:
            return None
        if self.place[-1] == "cost":
            return _path_that_costs(path[0], states.best())
        if states.start == states.goal and set(path) <= {states.start}:
            return [states.start] if path or self.lacks_start or self.lacks_goal else None
        first, last = [states.start] * self.lacks_start, [states.goal] * self.lacks_goal
        is_empty = not path and not (first and last)
        return None if is_empty else first + (path[::-1] if self.is_reversed else path) + last

    def __str__(self) -> str:
        how = {"returned": "returns", "printed": "prints", "kept": "keeps"}[str(self.place[0])]
        if self.place[-1] == "cost":
            return f"it {how} only the cost"
        what = "the parents" if "parents" in self.place else "its path"
        return f"it {how} {what}{' backwards' * (self.is_reversed and what == 'its path')}"


def _path_that_costs(cost: float, best: Result[Any]) -> list[Any] | None:
    if not best.found or not 0 <= cost < math.inf:
        return None
    if not math.isclose(cost, best.cost):
        raise WrongCostError(
            f"Yours gives the cost {number(cost)}, but a shortest path costs {number(best.cost)}."
        )
    return best.path


class Learning:
    """The readings that gave the right path on every trial map so far."""

    def __init__(self) -> None:
        self.readings: list[PathReading] = []

    def learns(self, is_right: Callable[[list[Any]], bool], answer: Answer, states: States) -> bool:
        """False if none fits this answer too. Then they stay as they were."""
        found, fitting = lists_in(answer, states), []
        every = (
            PathReading(place, *how) for place in found for how in product((False, True), repeat=3)
        )
        for reading in self.readings or every:
            with suppress(WrongCostError):
                fitting += [reading] * is_right(reading.path_in(found, states) or [])
        self.readings = (
            [each for each in fitting if each.place[-1] != "cost"] or fitting or self.readings
        )
        return bool(fitting)

    @property
    def is_plain(self) -> bool:
        """Whether it is all that the search returns. Any other list may be the expanded states."""
        return self.readings[0].place[0] == "returned" and len(self.readings[0].place) == 2


def lists_in(answer: Answer, states: States, only: object = None) -> dict[Place, list[Any]]:
    """Every list of states in the answer, or `only` in what is returned, kept or printed."""
    found: dict[Place, list[Any]] = {}
    if only in (None, "returned"):
        found.update(_in_value(answer.returned, ("returned",), states))
    if only in (None, "kept") and answer.instance is not None:
        found.update(_in_value(answer.instance, ("kept",), states))
    for line in answer.printed.splitlines() if only in (None, "printed") else ():
        if listed := states.in_text(line):
            label = re.split(r"[^A-Za-z ]", line.strip(), maxsplit=1)[0].strip()
            found["printed", label, "last line"] = listed
            found.setdefault(("printed", label, "all lines"), []).extend(listed)
    return found


def _in_value(value: Any, place: Place, states: States) -> Iterator[tuple[Place, list[Any]]]:
    if isinstance(value, Ours):
        return
    parts: Mapping[Any, Any] = {}
    value = value.tolist() if type(value).__name__ == "ndarray" else value
    if isinstance(value, str):
        yield (*place, "text"), states.in_text(value)
    elif isinstance(value, int | float) and not isinstance(value, bool) and place[0] == "returned":
        yield (*place, "cost"), [value]
    elif isinstance(value, list | tuple | deque):
        items = (item for item in value if not (isinstance(item, str) and item.strip() in ARROWS))
        if None not in (listed := list(map(states.of_value, items))):
            yield (*place, "list"), listed
        parts = dict(enumerate(value))
    elif isinstance(value, Mapping):
        by_state = {states.of_value(key): item for key, item in value.items()}
        if states.goal in by_state:
            chain = _chain(states.goal, lambda at: states.of_value(by_state.get(at)), states.start)
            yield (*place, "parents"), chain
        parts = {"goal": by_state[states.goal]} if states.goal in by_state else value
    elif hasattr(value, "__dict__") or hasattr(value, "__slots__"):
        parts = attributes_of(value)
        if name := next(filter(PARENT.match, parts), None):
            nodes = _chain(value, lambda node: getattr(node, name, None), None)
            yield (*place, "parents"), [s for s in map(states.of_value, nodes) if s is not None]
            return
    if len(place) <= MAX_DEPTH and len(parts) <= MAX_PARTS:
        for key, part in parts.items():
            yield from _in_value(part, (*place, key), states)


def attributes_of(value: Any) -> dict[str, Any]:
    slots: Sequence[str] = getattr(value, "__slots__", ())
    return getattr(value, "__dict__", None) or {name: getattr(value, name, None) for name in slots}


def _chain(last: Any, parent_of: Callable[[Any], Any], first: Any) -> list[Any]:
    """Empty if the goal is listed, but has no parent."""
    chain = [last]
    while (first is None or chain[-1] != first) and len(chain) < MAX_CHAIN:
        if (parent := parent_of(chain[-1])) is None or parent is chain[-1]:
            return chain if first is None or chain[1:] else []
        chain.append(parent)
    return chain


def gist(answer: Answer) -> object:
    """What it returns, and the last words that it prints."""
    last_line = "".join(answer.printed.strip().splitlines()[-1:])
    return repr(answer.returned), "".join(c for c in last_line if c.isascii() and c.isalpha())
