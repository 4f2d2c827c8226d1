"""A spread for small whole costs, where no step is longer than another."""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf

from astarlab.core.gradual import SLICE
from astarlab.fast.spreads.spread import Report, Spread
from astarlab.fast.spreads.window import Window


class WholeCosts(Spread):
    """All steps into a cell cost the same, so the first way to reach it is a cheapest one.

    Each cell then waits for as long as it costs. Outward, its value is the total after that wait.
    Inward, a cell does not pay for itself, so its value is the total before the wait.
    """

    def __init__(self, window: Window, sources: Iterable[int], outward: bool) -> None:
        assert window.whole_costs
        parts, self._costs = window.whole_costs
        self.unit, self._stride, self._outward = 1 / parts, window.stride, outward
        # To which side the hexagons of an even and of an odd row of the window lean.
        self._leans = [(1, -1), (-1, 1)][window.rows.start % 2] if window.moves == 6 else ()
        self._unseen = list(self._costs)  # Python reads a list faster than bytes
        self.values: list[float] = [inf] * len(self._costs)
        longest = round(window.costs.floor_costs[-1] * parts)
        self._later: list[list[int]] = [[] for _ in range(longest + 1)]  # by the wait that is left
        for here in sources:
            self._unseen[here] = self.values[here] = 0
            self._later[0 if outward else self._costs[here]].append(here)

    def rounds(self, last: float = inf) -> Iterator[Report]:
        unseen, values, later = self._unseen, self.values, self._later
        stride, leans, outward = self._stride, self._leans, self._outward
        total, expanded = 0, list[int]()
        while total <= last and (later[0] or any(later)):
            for here in later[0]:
                # Written out, as a loop over the directions takes half as long again.
                if cost := unseen[there := here + 1]:
                    unseen[there], values[there] = 0, total + cost if outward else total
                    later[cost].append(there)
                if cost := unseen[there := here - 1]:
                    unseen[there], values[there] = 0, total + cost if outward else total
                    later[cost].append(there)
                if cost := unseen[there := here + stride]:
                    unseen[there], values[there] = 0, total + cost if outward else total
                    later[cost].append(there)
                if cost := unseen[there := here - stride]:
                    unseen[there], values[there] = 0, total + cost if outward else total
                    later[cost].append(there)
                if leans:
                    if cost := unseen[there := there + leans[here // stride & 1]]:
                        unseen[there], values[there] = 0, total + cost if outward else total
                        later[cost].append(there)
                    if cost := unseen[there := there + stride + stride]:
                        unseen[there], values[there] = 0, total + cost if outward else total
                        later[cost].append(there)
            expanded += later.pop(0)
            later.append([])
            total += 1
            if len(expanded) >= 2 * SLICE:
                yield total, expanded
                expanded = []
        yield inf, expanded

    def before(self, place: int) -> int:
        values, stride = self.values, self._stride
        steps = [1, stride, -1, -stride]
        if self._leans:
            lean = self._leans[place // stride & 1]
            steps += lean + stride, lean - stride
        for step in steps:
            there = place + step
            if values[there] + self._costs[place if self._outward else there] == values[place]:
                return there
        return 0

    def reached(self) -> bytes:
        changes = int.from_bytes(self._costs) ^ int.from_bytes(self._unseen)
        return changes.to_bytes(len(self._costs))

    def waiting(self) -> Iterable[int]:
        return chain(*self._later)
