"""For which values of h at one node is the heuristic admissible, or consistent?"""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from astarlab.analysis.rounding import exceeds
from astarlab.core.nodes import Node
from astarlab.core.wording import number
from astarlab.search.problem import Successors

Range = tuple[float, float]
NO_VALUE: Range = (math.inf, -math.inf)


class HRange(NamedTuple):
    """Each is (low, high), both included. If no value will do, low is above high."""

    admissible: Range
    consistent: Range

    def lines(self, name: str) -> list[str]:
        return [_in_words(name, word, *limits) for word, limits in self._asdict().items()]


def _in_words(name: str, word: str, low: float, high: float) -> str:
    if (low, high) == NO_VALUE:
        return f"No value of h({name}) makes h {word}, because it is not {word} elsewhere."
    least, most = number(low, 6), number(high, 6)
    if low > high:
        return (
            f"No value of h({name}) makes h {word}: it must be at least {least} and at most {most}."
        )
    if high == math.inf:
        return f"h is {word} for h({name}) ≥ {least}."
    return f"h is {word} for " + (
        f"h({name}) = {least}." if low == high else f"{least} ≤ h({name}) ≤ {most}."
    )


@dataclass
class HRanges:
    """The other values of h stay as they are. As in exams, h is never negative, and 0 at a goal."""

    h: Mapping[Node, float]
    distances: Mapping[Node, float]
    predecessors: Successors[Node]
    is_goal: Callable[[Node], bool]
    too_high: Collection[Node]
    too_steep: Collection[tuple[Node, Node]]  # the edges along which h is not consistent
    noise: float

    def at(self, node: Node) -> HRange:
        h = self.h
        before = (h[other] - cost for other, cost in self.predecessors(node) if other != node)
        low = max([0.0, *before])
        high = 0.0 if self.is_goal(node) else self._highest.get(node, math.inf)
        if low > high and not exceeds(low, high, self.noise):
            low = high
        is_admissible = all(other == node for other in self.too_high)
        is_consistent = all(node in edge for edge in self.too_steep)
        return HRange(
            (0.0, float(self.distances.get(node, math.inf))) if is_admissible else NO_VALUE,
            (float(f"{low:.12g}"), float(f"{high:.12g}")) if is_consistent else NO_VALUE,
        )

    @cached_property
    def _highest(self) -> dict[Node, float]:
        """For each node, the least of cost + h over the edges that leave it."""
        highest = dict[Node, float]()
        for target, h in self.h.items():
            for source, cost in self.predecessors(target):
                if source != target:
                    highest[source] = min(highest.get(source, math.inf), cost + h)
        return highest
