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
        width, turn = ROUND_WIDTH * window.costs.usual_cost(), numpy.empty(len(values), "i4")
        waiting = numpy.unique(places)
        while len(waiting) >= NARROW:
            g = values[waiting]
            if (radius := g.min()) > last:
                return []
            is_due = g <= radius + width
            here, g, waiting = waiting[is_due], g[is_due], waiting[~is_due]
            there = (here + offsets).ravel()  # direction by direction
            paid = costs[there].reshape(count, -1) if self._outward else costs[here]
            new_g = (g + lengths * paid).ravel()
            better = numpy.flatnonzero(new_g < values[there])
            direction, source = numpy.divmod(better, len(here))
            is_allowed = (masks[here][source] >> direction & 1).astype(bool)
            better, direction = better[is_allowed], direction[is_allowed]
            there, new_g = there[better], new_g[better]
            numpy.minimum.at(values, there, new_g)
            has_won = values[there] == new_g
            arrivals[there := there[has_won]] = direction[has_won]
            # Of several equal places, only one keeps the turn that it wrote.
            waiting = numpy.concatenate([waiting, there])
            turn[waiting] = turns = numpy.arange(len(waiting), dtype="i4")
            waiting = waiting[turn[waiting] == turns]
            yield float(radius), here
        return waiting.tolist()  # type: ignore[no-any-return]

    def meeting(self, other: Spread, places: Any) -> tuple[float, int]:
        if isinstance(places, list) or not isinstance(other, WithNumpy):
            return super().meeting(other, places)
        sums = self._array[places] + other._array[places]
        return float(sums[at := sums.argmin()]), int(places[at])
