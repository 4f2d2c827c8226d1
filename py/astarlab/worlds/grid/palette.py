"""The different costs of a grid. A cell holds only a small number, the code of its cost."""

import copy
from array import array
from collections import Counter
from typing import NamedTuple, TypeAlias

from astarlab.core.numbers import WALL

Codes: TypeAlias = "bytearray | array[int]"  # one byte a cell, unless there are too many costs


class CellEdit(NamedTuple):
    """The cell `y * width + x` has a new code."""

    cell: int
    old: int
    new: int


class Palette:
    """`costs[code]` is a cost, and `counts[code]` says how many cells have it.

    A code that no cell has is used again for the next new cost, so edits do not make this grow.
    """

    def __init__(self) -> None:
        self.costs: list[float] = []
        self.counts: list[int] = []
        self._code_of: dict[float, int] = {}
        self._spare: set[int] = set()

    def code(self, cost: float) -> int:
        """The code of a cost, which may be a new one."""
        if cost in self._code_of:
            self._spare.discard(self._code_of[cost])
        elif self._spare:
            code = self._spare.pop()
            del self._code_of[self.costs[code]]
            self._code_of[cost], self.costs[code] = code, cost
        else:
            self._code_of[cost] = len(self.costs)
            self.costs.append(cost)
            self.counts.append(0)
        return self._code_of[cost]

    def count_edit(self, old: int, new: int) -> None:
        self.counts[new] += 1
        self.counts[old] -= 1
        if not self.counts[old]:
            self._spare.add(old)

    def count_all(self, codes: Codes) -> None:
        every_code = range(len(self.costs))
        # `count` reads all the cells for each code, but it is many times quicker than `Counter`.
        is_small = isinstance(codes, bytearray) and len(every_code) < 32
        self.counts = list(map(codes.count if is_small else Counter(codes).__getitem__, every_code))
        self._spare = {code for code in every_code if not self.counts[code]}

    def floor_costs(self) -> list[float]:
        """The costs that free cells have, cheapest first."""
        pairs = zip(self.costs, self.counts, strict=True)
        return sorted(cost for cost, count in pairs if count and cost != WALL)

    def __copy__(self) -> "Palette":
        twin = Palette()
        vars(twin).update({name: copy.copy(part) for name, part in vars(self).items()})
        return twin
