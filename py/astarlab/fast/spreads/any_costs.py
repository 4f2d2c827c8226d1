"""A spread for any moves and costs. Its heap holds rounds, not cells."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import Any

from astarlab.core.gradual import SLICE
from astarlab.fast.grid.paths import offsets
from astarlab.fast.grid.pruning import DIRECTIONS_IN, START, Pruning, onward
from astarlab.fast.spreads.spread import Report, Spread
from astarlab.fast.spreads.window import Window
from astarlab.worlds.grid.cell_costs import Palette

# For each arrival and mask, the offset, length and direction of each step that is worth taking.
StepTable = list[list[tuple[tuple[int, float, int], ...]]]
NOWHERE = START + 1  # the arrival of a place that was not reached


class AnyCosts(Spread):
    """Each source has a value of its own, zero or more."""

    def __init__(self, window: Window, sources: Mapping[int, float], outward: bool) -> None:
        self._window, self._outward, self._offsets = window, outward, offsets(window.stride)
        self._diagonal = math.sqrt(2) if window.moves == 8 else 1.0
        self._make_room(len(window.masks))
        for place, value in sources.items():
            self.values[place], self._arrivals[place] = value, START
        self._sources = list(sources)
        self._rounds: dict[float, list[int]] = {}

    def _make_room(self, size: int) -> None:
        costs = self._window.costs
        self.values: Any = [inf] * size
        self._expanded_at: Any = [inf] * size
        self._arrivals = bytearray([NOWHERE]) * size
        self._costs: Any = costs.costs
        if isinstance(costs, Palette):
            self._costs = list(map(costs.costs.__getitem__, costs.codes))

    def rounds(self, last: float = inf) -> Iterator[Report]:
        return self._rounds_from(self._sources, last)

    def _rounds_from(self, places: Iterable[int], last: float) -> Iterator[Report]:
        window, outward, costs = self._window, self._outward, self._costs
        values, arrivals, expanded_at = self.values, self._arrivals, self._expanded_at
        masks, cheapest = window.masks, window.costs.cheapest
        steps = steps_with_lengths(window.stride, onward(), self._diagonal)
        # A float has 53 bits. Adding this number to g rounds away all that is finer than one round.
        # If some step is free, it is 0, and each different g has a round of its own.
        coarse = cheapest and math.ldexp(1.0, math.frexp(cheapest)[1] + 51)
        rounds = self._rounds = {}
        for here in places:
            rounds.setdefault(values[here] + coarse, []).append(here)
        heap, expanded = sorted(rounds), list[int]()
        while heap and heap[0] <= last + coarse:
            current = heappop(heap)
            for here in rounds[current]:
                g = values[here]
                if expanded_at[here] == g:
                    continue
                expanded_at[here] = g
                expanded.append(here)
                cost = costs[here]
                for offset, length, direction in steps[arrivals[here]][masks[here]]:
                    there = here + offset
                    new_g = g + length * (costs[there] if outward else cost)
                    if new_g < values[there]:
                        values[there] = new_g
                        arrivals[there] = direction
                        try:
                            rounds[new_g + coarse].append(there)
                        except KeyError:
                            rounds[new_g + coarse] = [there]
                            heappush(heap, new_g + coarse)
            del rounds[current]
            if len(expanded) >= 2 * SLICE and heap:
                yield heap[0] - coarse - cheapest / 2, expanded
                expanded = []
        yield inf, expanded

    def __getstate__(self) -> dict[str, Any]:
        """What a field needs, once the rounds are over."""
        return {"_arrivals": self._arrivals, "_offsets": self._offsets}

    def before(self, place: int) -> int:
        arrival = self._arrivals[place]
        return 0 if arrival == START else place - self._offsets[arrival]

    def reached(self) -> bytes:
        return bytes(self._arrivals.translate(bytes(each != NOWHERE for each in range(256))))


@lru_cache(maxsize=64)
def steps_with_lengths(stride: int, pruning: Pruning, diagonal: float) -> StepTable:
    steps = [(offset, 1.0 if n < 4 else diagonal, n) for n, offset in enumerate(offsets(stride))]
    by_mask = [tuple([steps[n] for n in directions]) for directions in DIRECTIONS_IN]
    return [[by_mask[mask] for mask in row] for row in pruning]
