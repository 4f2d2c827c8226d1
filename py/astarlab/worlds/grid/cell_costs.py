"""How a grid keeps the cost of each cell. In both ways, it is `costs[codes[y * width + x]]`."""

import math
from abc import ABC, abstractmethod
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

from astarlab.core.numbers import WALL
from astarlab.reading.raster import free_cells

MAX_CODES = 256
SAMPLE = 200  # cells


class CellEdit(NamedTuple):
    """The cell `y * width + x` has a new cost."""

    cell: int
    old: float
    new: float


class CellCosts(ABC):
    codes: Any
    costs: Any
    floor_costs: list[float]  # those that free cells have, cheapest first
    is_even: bool  # whether every free cell is known to cost the same
    cheapest: float  # no cell costs less

    def usual_costs(self, *shares: float) -> list[float]:
        """For each share: so many of the free cells cost no more than this, going by a sample."""
        sample = (self.costs[code] for code in self.codes[:: len(self.codes) // SAMPLE | 1])
        costs = sorted(filter(math.isfinite, sample)) or [self.cheapest]
        return [costs[int(share * len(costs))] for share in shares]

    def as_array(self, numpy: Any) -> Any:
        """The cost of each cell, as an array of numpy's. Do not change it."""
        costs = numpy.asarray(self.costs, float)
        return costs if isinstance(self.codes, range) else costs[numpy.frombuffer(self.codes, "u1")]

    @abstractmethod
    def plane(self, value_of: Callable[[float], int]) -> bytes:
        """One byte a cell: `value_of` its cost."""

    @abstractmethod
    def each(self) -> "array[float]":
        """The cost of each cell. Do not change it."""

    @abstractmethod
    def with_room_for(self, cost: float) -> "CellCosts":
        """These costs, in a form to which that one can be added."""

    @abstractmethod
    def put(self, cells: Sequence[int], cost: float) -> None:
        """There must be room for the cost."""

    @abstractmethod
    def spaced(self, rows: Iterable[slice], gaps: tuple[int, int, int], cost: float) -> "CellCosts":
        """A copy of some rows, with so many cells of this cost before, between and after them."""


class Palette(CellCosts):
    """For up to 256 different costs. A cell is one byte, which Python handles quickly in bulk.

    A code that no cell has is used again for the next new cost.
    """

    def __init__(self, codes: bytearray, costs: Sequence[float]) -> None:
        self.codes, self.costs = codes, list(map(float, costs))
        self._note_costs()

    def plane(self, value_of: Callable[[float], int]) -> bytes:
        used = {*self.floor_costs, WALL}
        table = bytes([value_of(cost) if cost in used else 0 for cost in self.costs])
        return bytes(self.codes.translate(table.ljust(MAX_CODES)))

    def each(self) -> "array[float]":
        return array("d", map(self.costs.__getitem__, self.codes))

    def with_room_for(self, cost: float) -> CellCosts:
        has_room = len(self.costs) < MAX_CODES or cost in self.costs or 0 in self._counts
        return self if has_room else Raster(self.each())

    def put(self, cells: Sequence[int], cost: float) -> None:
        codes, counts, code = self.codes, self._counts, self._code(cost)
        is_news = not counts[code]
        for cell in cells:
            old, codes[cell] = codes[cell], code
            counts[code] += 1
            counts[old] -= 1
            is_news |= not counts[old]
        if is_news:
            self._note_costs()

    def spaced(self, rows: Iterable[slice], gaps: tuple[int, int, int], cost: float) -> CellCosts:
        costs = self.costs if cost in self.costs else [*self.costs, cost]
        if len(costs) > MAX_CODES:
            return Raster(self.each()).spaced(rows, gaps, cost)
        filler = bytearray([costs.index(cost)])
        return Palette(_spaced(self.codes, rows, gaps, filler), costs)

    def __copy__(self) -> "Palette":
        twin = object.__new__(Palette)
        vars(twin).update(vars(self), codes=self.codes[:], costs=self.costs[:])
        twin._counts = self._counts[:]
        return twin

    @cached_property
    def _counts(self) -> list[int]:
        """How many cells have each code. Only edits need it."""
        # `count` reads all the cells for each code, but it is many times quicker than `Counter`.
        count = self.codes.count if len(self.costs) < 32 else Counter(self.codes).__getitem__
        return list(map(count, range(len(self.costs))))

    def _code(self, cost: float) -> int:
        if cost not in self.costs:
            if 0 not in self._counts:
                self._counts.append(0)
                self.costs.append(cost)
            self.costs[self._counts.index(0)] = cost
        return int(self.costs.index(cost))

    def _note_costs(self) -> None:
        in_use = vars(self).get("_counts") or map(self.codes.__contains__, range(len(self.costs)))
        self.floor_costs = floor_costs = sorted(set(compress(self.costs, in_use)) - {WALL})
        self.is_even, self.cheapest = len(floor_costs) <= 1, floor_costs[0] if floor_costs else 1.0


class Raster(CellCosts):
    """For more costs than that: a float for each cell, whose code is its own number."""

    is_even = False

    def __init__(self, costs: "array[float]") -> None:
        self.codes, self.costs = range(len(costs)), costs

    @cached_property
    def floor_costs(self) -> list[float]:  # type: ignore[override]
        return sorted(set(self.costs) - {WALL})

    @cached_property
    def cheapest(self) -> float:  # type: ignore[override]
        return float(min(self.costs))

    def plane(self, value_of: Callable[[float], int]) -> bytes:
        is_quick = value_of is math.isfinite
        return free_cells(self.costs) if is_quick else bytes(map(value_of, self.costs))

    def each(self) -> "array[float]":
        return self.costs  # type: ignore[no-any-return]

    def with_room_for(self, cost: float) -> CellCosts:
        return self

    def put(self, cells: Sequence[int], cost: float) -> None:
        for cell in cells:
            self.costs[cell] = cost
        vars(self).pop("floor_costs", None)
        if cost < vars(self).get("cheapest", 0):
            self.cheapest = cost

    def spaced(self, rows: Iterable[slice], gaps: tuple[int, int, int], cost: float) -> CellCosts:
        return Raster(_spaced(self.costs, rows, gaps, array("d", [cost])))

    def __copy__(self) -> "Raster":
        twin = object.__new__(Raster)
        vars(twin).update(vars(self), costs=self.costs[:], cheapest=self.cheapest)
        return twin


def _spaced(cells: Any, rows: Iterable[slice], gaps: tuple[int, int, int], filler: Any) -> Any:
    before, between, after = (filler * gap for gap in gaps)
    for row in rows:
        before += cells[row]
        before += between
    before += after
    return before
