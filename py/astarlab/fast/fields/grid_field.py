"""A distance field on squares or hexagons, by the kernel that suits the cells in range."""

import math
import sys
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

from astarlab.fast.fields.breadth_first import FIRST
from astarlab.fast.fields.field import SLACK, DistanceField
from astarlab.fast.fields.lanes import one_cost
from astarlab.fast.fields.steps import count_steps
from astarlab.fast.grid.paths import offsets
from astarlab.fast.grid.pruning import DIRECTIONS_IN
from astarlab.fast.spreads.choosing import spread_in
from astarlab.fast.spreads.spread import Spread
from astarlab.fast.spreads.window import window_around
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import Cell


class GridField(DistanceField):
    """The result stays one flat row of values, as a dictionary takes longer than the search.

    A cell was reached if its value is from `_first` to `_last`. Its cost is `_unit` times what
    the value has above `_first`, plus `_least`.
    """

    def __init__(
        self, grid: Cells, ends: Mapping[Cell, float], within: float, outward: bool
    ) -> None:
        """Each end has a cost of its own, which is no more than `within`."""
        super().__init__(outward, (grid.height, grid.width))
        self._least = least = min(ends.values())
        within = (within - least) * SLACK
        self._window = window = window_around(grid, list(ends), within)
        sources = {window.place(end): cost - least for end, cost in ends.items()}
        cheapest = window.costs.cheapest
        self._values: Sequence[float]
        self._spread: Spread | None = None  # without one, the values alone show the way
        if not (window.costs.is_even and cheapest) or window.moves == 6 or any(sources.values()):
            spread = spread_in(window, sources, outward, len(window.costs.codes))
            self._measure(within, spread.unit)
            deque(spread.rounds(self._last), maxlen=0)
            self._values, self._spread = spread.values, spread
        elif window.has_diagonals:
            self._measure(within, cheapest)
            self._values = one_cost(window, list(sources), self._last)
        else:
            self._measure(within, cheapest, FIRST)
            self._values = count_steps(window, list(sources), self._last)

    def __getstate__(self) -> dict[str, Any]:
        is_a_view = isinstance(self._values, memoryview)  # which cannot be pickled
        return super().__getstate__() | ({"_values": list(self._values)} if is_a_view else {})

    def _measure(self, within: float, unit: float, first: int = 0) -> None:
        self._unit, self._first = unit, first
        self._last = min(first + within / unit, sys.float_info.max)

    def __getitem__(self, cell: Cell) -> float:
        if not (place := self._place(cell)):
            raise KeyError(cell)
        return (self._values[place] - self._first) * self._unit + self._least

    def __iter__(self) -> Iterator[Cell]:
        return compress(self._window.cells(), self._is_reached)

    def __len__(self) -> int:
        return self._is_reached.count(True)

    @cached_property
    def _is_reached(self) -> bytes:
        first, last = self._first, self._last
        return bytes([first <= value <= last for value in self._values])

    def _place(self, cell: Cell) -> int:
        """Where a cell's value is, or 0 if it was not reached."""
        try:
            place = self._window.place(cell)
        except (TypeError, ValueError):  # it is not a pair
            return 0
        return place if self._first <= self._values[place] <= self._last else 0

    def _pairs(self) -> Iterator[tuple[Cell, float]]:
        first, unit, least = self._first, self._unit, self._least
        costs = [
            (value - first) * unit + least for value in compress(self._values, self._is_reached)
        ]
        return zip(self, costs, strict=True)

    def _way_back(self, cell: Cell) -> Iterator[Cell]:
        place, before = self._place(cell), self._spread.before if self._spread else self._downhill
        while place:
            yield self._window.cell(place)
            place = before(place)

    def _downhill(self, place: int) -> int:
        """The neighbour whose value is lower by the length of the step, or 0 if there is none."""
        values, window, moves = self._values, self._window, offsets(self._window.stride)
        for direction in DIRECTIONS_IN[window.masks[place]] if window.has_diagonals else range(4):
            value = values[there := place + moves[direction]]
            # The very sum that the kernel made.
            if (
                value >= self._first
                and value + (1 if direction < 4 else math.sqrt(2)) == values[place]
            ):
                return there
        return 0

    def _fill(self, costs: Any, numpy: Any) -> None:
        window, rows, columns = self._window, self._window.rows, self._window.columns
        if isinstance(self._values, list):
            flat = numpy.fromiter(self._values, float, len(self._values))
        else:
            flat = numpy.asarray(self._values)
        values = flat.reshape(-1, window.stride)[1:-1, : len(columns)]
        part = costs[rows.start : rows.stop, columns.start : columns.stop]
        is_reached = (self._first <= values) & (values <= self._last)
        numpy.copyto(
            part, (values - float(self._first)) * self._unit + self._least, where=is_reached
        )
