"""What every spread can do.

If a round is no wider than the cheapest step, no cell in it can improve another one. So its cells
can be expanded in any order, and a list takes the place of the heap (Dial, 1969; Dinitz, 1978).
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from operator import add
from typing import Any

# Every value below the radius is final, and these places were expanded since the last report.
Report = tuple[float, Any]


class Spread(ABC):
    """`values` has the cost of each place of a window, in `unit`s. It is infinite at first.

    Outward, that is the cost from the nearest source. Inward, it is the cost to it.
    """

    unit = 1.0
    values: Sequence[float]

    @abstractmethod
    def rounds(self, last: float = inf) -> Iterator[Report]:
        """Spread until every value up to `last` is final."""

    @abstractmethod
    def before(self, place: int) -> int:
        """The place that this one was reached from, or 0 at a source."""

    @abstractmethod
    def reached(self) -> bytes:
        """One byte a place, which is 0 where it has not been."""

    def waiting(self) -> Iterable[int]:
        """The places that may be on a shortest path though neither end has expanded them."""
        return ()

    def way_back(self, place: int) -> Iterator[int]:
        while place:
            yield place
            place = self.before(place)

    def meeting(self, other: "Spread", places: Any) -> tuple[float, int]:
        """The least sum of both values at these places, and where that is."""
        theirs = other.values.__getitem__
        if min(map(theirs, places), default=inf) == inf:
            return inf, 0
        sums = map(add, map(self.values.__getitem__, places), map(theirs, places))
        return min(zip(sums, places, strict=True))
