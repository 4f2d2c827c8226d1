"""A grid's steps, kept up to date through its edits."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import Any

from astarlab.core.distances import ROOT_TWO
from astarlab.core.lazy import OnDemand
from astarlab.core.numbers import WALL
from astarlab.worlds.derived import Patchable, twin_of
from astarlab.worlds.grid.cell_costs import CellCosts, CellEdit, Raster
from astarlab.worlds.grid.steps import DIRECTIONS, Steps, rounded, step_masks

BLOCK = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))  # a cell and its neighbours
Flips = tuple[tuple[int, int], ...]  # offsets from a cell, each with some bits of the mask there


class LiveSteps(Patchable):
    """Like `Steps`, but an edit changes it. What outlives a search must keep a `snapshot`.

    straight, diagonal  for each code, what a search pays for such a step
    narrowed            the cells that lost steps in the last edit
    gained              for each cell that gained steps, their bits
    repriced            the cells that got another cost, and are no walls
    is_fork             whether that edit was all the changes of a view
    """

    def __init__(self, costs: CellCosts, width: int, moves: int, corners: str) -> None:
        self.costs, self.width, self.height = costs, width, len(costs.codes) // width
        self.moves, self.corners = moves, corners
        self.masks = bytearray(step_masks(costs.plane(math.isfinite), width, moves, corners))
        self.narrowed: list[int] = []
        self.gained: dict[int, int] = {}
        self.repriced: list[int] = []
        self.is_fork = False
        self._round_costs()

    @property
    def cheapest_steps(self) -> tuple[float, float]:
        """What a search pays for a straight and for a diagonal step on the cheapest ground."""
        return self._rounded(self.costs.cheapest)

    def snapshot(self) -> Steps:
        costs = self.costs
        return Steps(
            self.width, bytes(self.masks), costs.codes[:], costs.costs[:], costs.floor_costs
        )

    def patch(self, grid: Any, edit: CellEdit) -> bool:
        self.narrowed, self.gained = [], {}
        self.repriced = [] if edit.new == WALL else [edit.cell]
        if edit.new == WALL:
            self._shut([edit.cell])
        else:
            self._round_costs(edit.cell)
        if edit.old == WALL:
            self._open(edit.cell)
        return True

    def forked(self, costs: CellCosts, walls: Sequence[int], repriced: list[int]) -> "LiveSteps":
        """The steps of a copy of the grid, in which these cells have changed."""
        twin = twin_of(self, costs=costs, masks=self.masks[:], narrowed=[], gained={})
        twin.repriced, twin.is_fork = repriced, True
        twin._shut(walls)
        if repriced or isinstance(costs, Raster):
            twin._round_costs()
        return twin

    def _shut(self, cells: Sequence[int]) -> None:
        masks, narrowed, width = self.masks, self.narrowed, self.width
        tables = _flips_by_mask(width, self.moves, self.corners)
        for cell in cells:
            for offset, bits in tables[cell // width % 2][masks[cell]]:
                masks[there := cell + offset] &= ~bits
                narrowed.append(there)

    def _open(self, cell: int) -> None:
        width, height, codes, costs = self.width, self.height, self.costs.codes, self.costs.costs
        y, x = divmod(cell, width)
        free = [
            0 <= x + dx < width
            and 0 <= y + dy < height
            and costs[codes[cell + dy * width + dx]] < math.inf
            for dx, dy in BLOCK
        ]
        for (dx, dy), bits in _flips_in_block(bytes(free), self.moves, self.corners, y % 2):
            self.masks[there := cell + dy * width + dx] |= bits
            self.gained[there] = bits

    def _round_costs(self, cell: int | None = None) -> None:
        """All of them, or only that of one cell if the others can stay."""
        costs = self.costs
        self.straight: Any
        self.diagonal: Any
        if isinstance(costs, Raster):  # its sums seldom tie, so they need not be exact
            self._smallest = 0.0
            self.straight = costs.costs
            self.diagonal = _Diagonals(costs.costs) if self.moves == 8 else costs.costs
            return
        smallest = min([1.0, *filter(None, costs.floor_costs[:2])])
        if cell is None or smallest < self._smallest / 2 or costs.codes[cell] >= len(self.straight):
            self._smallest = smallest
            self.straight, self.diagonal = map(
                list, zip(*map(self._rounded, costs.costs), strict=True)
            )
        else:
            code = costs.codes[cell]
            self.straight[code], self.diagonal[code] = self._rounded(costs.costs[code])

    def _rounded(self, cost: float) -> tuple[float, float]:
        if not (least := self._smallest):
            return cost, cost * ROOT_TWO if self.moves == 8 else cost
        straight = rounded(cost, least)
        return straight, rounded(straight * ROOT_TWO, least) if self.moves == 8 else straight


class _Diagonals:
    def __init__(self, costs: Sequence[float]) -> None:
        self._costs = costs

    def __getitem__(self, cell: int) -> float:
        return self._costs[cell] * ROOT_TWO


@lru_cache(maxsize=16)
def _flips_by_mask(width: int, moves: int, corners: str) -> list[dict[int, Flips]]:
    """For an even and an odd row: the steps that go when a cell with that mask becomes a wall."""

    def flips(row: int, mask: int) -> Flips:
        # Its own steps show all that matters of its neighbours.
        free = bytes(step == (0, 0) or mask >> DIRECTIONS.index(step) & 1 for step in BLOCK)
        in_block = _flips_in_block(free, moves, corners, row)
        return tuple((dy * width + dx, bits) for (dx, dy), bits in in_block)

    return [OnDemand(partial(flips, row)) for row in (0, 1)]


@cache
def _flips_in_block(
    free: bytes, moves: int, corners: str, row: int
) -> list[tuple[tuple[int, int], int]]:
    """The steps that depend on whether the middle of 3×3 cells is a wall. All are in the block."""
    shut, opened = (
        step_masks(free[:4] + middle + free[5:], 3, moves, corners, row - 1)
        for middle in (b"\0", b"\1")
    )
    return [(place, a ^ b) for place, a, b in zip(BLOCK, shut, opened, strict=True) if a != b]
