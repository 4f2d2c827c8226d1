"""Which node goes first when several have the same priority. Courses differ on this."""

from collections.abc import Callable
from typing import Any, NamedTuple

TieBreak = Callable[[Any, float], Any]  # of a node and its h; the lowest wins, then the first in


def lower_h(_node: object, h: float) -> float:
    return h


def first_in(_node: object, _h: float) -> int:
    return 0


def by_name(node: object, _h: float) -> tuple[Any, ...]:
    """Numbers and cells go in numerical order, and anything else by its text."""
    parts = node if isinstance(node, tuple) else (node,)
    return tuple((0, part) if isinstance(part, int) else (1, str(part)) for part in parts)


class Ties(NamedTuple):
    title: str
    wins: str  # what is special about the winner
    key: TieBreak


TIES = {
    "lower-h": Ties("Lower h", "the lowest h", lower_h),
    "first-in": Ties("First in", "the longest wait", first_in),
    "name": Ties("By name", "the first name", by_name),
}
