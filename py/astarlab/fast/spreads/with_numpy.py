"""A spread whose wide rounds are a few calls of numpy: delta-stepping (Meyer and Sanders, 2003)."""

from collections.abc import Generator, Iterator
from importlib import import_module
from itertools import chain
from math import inf
from typing import Any

from astarlab.core.lazy import OnDemand
from astarlab.fast.spreads.any_costs import NOWHERE, AnyCosts
from astarlab.fast.spreads.spread import Report, Spread

NARROW, WIDE = 30, 90  # places that wait; in a corridor, a call of numpy costs more than it saves
ROUND_WIDTH = 1.5  # in usual costs


class WithNumpy(AnyCosts):
    """A round may be wider than a step here, so a place can be improved and expanded again."""

    def _make_room(self, size: int) -> None:
        self._numpy = numpy = import_module("numpy")
        self._array = numpy.full(size, inf)
        self._cost_array = self._window.costs.as_array(numpy)
        # Python reads these views much faster than the arrays themselves.
        self.values, self._costs = memoryview(self._array), memoryview(self._cost_array)
        self._expanded_at = OnDemand(lambda _: inf)  # narrow rounds expand few places
        self._arrivals = bytearray([NOWHERE]) * size

    def rounds(self, last: float = inf) -> Iterator[Report]:
        waiting = self._sources
        while waiting:
            for report in self._rounds_from(waiting, last):
                yield report
                if report[0] == inf:
                    return
                if len(waiting := list(chain(*self._rounds.values()))) > WIDE:
                    break
            self._expanded_at.clear()
            waiting = yield from self._wide_rounds(waiting, last)
        yield inf, []

    def _wide_rounds(self, places: list[int], last: float) -> Generator[Report, None, list[int]]:
        """It returns the places that still wait when the front has become narrow."""
        numpy, values, costs, window = self._numpy, self._array, self._cost_array, self._window
        masks, arrivals = (numpy.frombuffer(each, "u1") for each in (window.masks, self._arrivals))
        count = 4 if window.moves == 4 else 8
        offsets = numpy.array(self._offsets[:count])[:, None]
        lengths = numpy.array([1.0] * 4 + [self._diagonal] * 4)[:count, None]
        bits = numpy.array([1 << direction for direction in range(count)], "u1")[:, None]
        width = ROUND_WIDTH * window.costs.usual_costs(0.5)[0]
        waiting = numpy.unique(places)
        while len(waiting) >= NARROW:
            g = values.take(waiting)
            if (radius := g.min()) > last:
                return []
            is_due = g <= radius + width
            here, g, waiting = waiting[is_due], g[is_due], waiting[~is_due]
            there = (here + offsets).ravel()  # direction by direction
            paid = costs.take(there).reshape(count, -1) if self._outward else costs.take(here)
            new_g = (g + lengths * paid).ravel()
            is_allowed = (masks.take(here) & bits).astype(bool).ravel()
            better = ((new_g < values.take(there)) & is_allowed).nonzero()[0]
            there, new_g = there.take(better), new_g.take(better)
            numpy.minimum.at(values, there, new_g)
            won = (values.take(there) == new_g).nonzero()[0]
            arrivals[there := there.take(won)] = better.take(won) // len(here)
            # In order, they are near each other in memory, and repeated ones show.
            (waiting := numpy.concatenate([waiting, there])).sort()
            waiting = waiting.compress(
                numpy.concatenate([[True], waiting[1:] != waiting[:-1]])[: len(waiting)]
            )
            yield float(radius), here
        return waiting.tolist()  # type: ignore[no-any-return]

    def meeting(self, other: Spread, places: Any) -> tuple[float, int]:
        if isinstance(places, list) or not isinstance(other, WithNumpy):
            return super().meeting(other, places)
        sums = self._array.take(places) + other._array.take(places)
        return float(sums[at := sums.argmin()]), int(places[at])
