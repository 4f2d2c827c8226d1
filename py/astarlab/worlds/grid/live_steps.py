"""A grid's steps, kept up to date through its edits."""

import math
from bisect import bisect_left, insort
from functools import cache
from typing import Any

from astarlab.core.distances import ROOT_TWO
from astarlab.core.numbers import WALL
from astarlab.worlds.derived import Patchable
from astarlab.worlds.grid.palette import CellEdit, Codes, Palette
from astarlab.worlds.grid.steps import Steps, rounded, step_masks

BLOCK = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))  # a cell and its neighbours


class LiveSteps(Patchable):
    """Like `Steps`, but an edit changes it. What outlives a search must keep a `snapshot`.

    floor_costs  the costs that free cells have, cheapest first
    flipped      for each cell whose mask the last edit changed, the bits that changed
    """

    def __init__(
        self, free: bytes, width: int, codes: Codes, palette: Palette, moves: int, corners: str
    ) -> None:
        self.width, self.height = width, len(free) // width
        self.masks = bytearray(step_masks(free, width, moves, corners))
        self.codes, self.palette = codes, palette.costs
        self.floor_costs = palette.floor_costs()
        self.flipped: dict[int, int] = {}
        self._counts, self._rules = palette.counts, (moves, corners)
        self.straight: list[float] = []
        self.diagonal: list[float] = []
        self._smallest = min([1.0, *filter(None, self.floor_costs[:2])])  # for rounding
        self._round_costs(slice(None))

    @property
    def cheapest_steps(self) -> tuple[float, float]:
        """What a search pays for a straight and for a diagonal step on the cheapest ground."""
        straight = rounded(self.floor_costs[0], self._smallest)
        return straight, rounded(straight * ROOT_TWO, self._smallest)

    def snapshot(self) -> Steps:
        codes = bytes(self.codes) if isinstance(self.codes, bytearray) else self.codes[:]
        return Steps(self.width, bytes(self.masks), codes, tuple(self.palette), self.floor_costs)

    def patch(self, grid: Any, edit: CellEdit) -> bool:
        old_cost, new_cost = self.palette[edit.old], self.palette[edit.new]
        was_last, is_first = self._counts[edit.old] == 0, self._counts[edit.new] == 1
        if was_last and old_cost != WALL:
            del self.floor_costs[bisect_left(self.floor_costs, old_cost)]
        if is_first and new_cost != WALL:
            insort(self.floor_costs, new_cost)
        if 0 < new_cost < self._smallest / 2:
            self._smallest = new_cost
            self._round_costs(slice(None))
        elif is_first:
            self._round_costs(slice(edit.new, edit.new + 1))
        self.flipped = self._flips(edit.cell) if WALL in (old_cost, new_cost) else {}
        for cell, bits in self.flipped.items():
            self.masks[cell] ^= bits
        return True

    def _round_costs(self, codes: slice) -> None:
        least = self._smallest
        self.straight[codes] = [rounded(cost, least) for cost in self.palette[codes]]
        self.diagonal[codes] = [rounded(cost * ROOT_TWO, least) for cost in self.straight[codes]]

    def _flips(self, cell: int) -> dict[int, int]:
        width, height, codes, palette = self.width, self.height, self.codes, self.palette
        y, x = divmod(cell, width)
        free = [
            0 <= x + dx < width
            and 0 <= y + dy < height
            and palette[codes[cell + dy * width + dx]] < math.inf
            for dx, dy in BLOCK
        ]
        flips = _flips_in_block(bytes(free), *self._rules)
        return {cell + dy * width + dx: bits for (dx, dy), bits in flips}


@cache
def _flips_in_block(free: bytes, moves: int, corners: str) -> list[tuple[tuple[int, int], int]]:
    """The steps that depend on whether the middle of 3×3 cells is a wall. All are in the block."""
    shut, opened = (
        step_masks(free[:4] + middle + free[5:], 3, moves, corners) for middle in (b"\0", b"\1")
    )
    return [(place, a ^ b) for place, a, b in zip(BLOCK, shut, opened, strict=True) if a != b]
