"""The part of a grid that a search can reach, copied into one flat row of cells."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from astarlab.core.numbers import WALL
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.cell_costs import Raster
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import Cell, step_masks


class Window:
    """A rectangle of cells with walls all around it, so that no step needs a check for the edge.

    # # # # #     The cell below another is `stride` places further on. The stride is odd, so
    a b c # #     neighbours are at an even and an odd place, like the colours of a chessboard.
    d e f # #
    # # # # #
    """

    def __init__(self, grid: Cells, columns: range, rows: range) -> None:
        self.columns, self.rows, self.moves = columns, rows, grid.moves
        self.corners = grid.rules.get("corners", "squeeze")
        self.stride = stride = len(columns) + 1 | 1
        starts = range(rows.start * grid.width + columns.start, rows.stop * grid.width, grid.width)
        lines = map(
            slice,
            starts,
            range(starts.start + len(columns), starts.stop + len(columns) + 1, grid.width),
        )
        self.costs = grid.cell_costs.spaced(lines, (stride, stride - len(columns), stride), WALL)
        if isinstance(self.costs, Raster):
            self.costs.cheapest = grid.cell_costs.cheapest  # that spares a look at every cell

    def place(self, cell: Cell) -> int:
        """Where a cell is in the flat row. One that is outside the window is at a wall."""
        x, y = cell
        if x in self.columns and y in self.rows:
            return (self.rows.index(y) + 1) * self.stride + self.columns.index(x)
        return 0

    def cell(self, place: int) -> Cell:
        y, x = divmod(place, self.stride)
        return self.columns[x], self.rows[y - 1]

    def place_of(self, number: int) -> int:
        """For a window of the whole grid: from the number of a cell to its place."""
        width = len(self.columns)
        return number + self.stride + number // width * (self.stride - width)

    def numbers(self, places: list[int]) -> list[int]:
        """The way back from `place_of`."""
        stride, gap = self.stride, self.stride - len(self.columns)
        return [place - stride - (place // stride - 1) * gap for place in places]

    def cells(self) -> Iterator[Cell]:
        """The cell at each place, the walls around the window included."""
        left, top = self.columns.start, self.rows.start - 1
        places = product(range(top, self.rows.stop + 1), range(left, left + self.stride))
        return ((x, y) for y, x in places)

    @cached_property
    def masks(self) -> bytes:
        """The steps from each place."""
        free = self.costs.plane(math.isfinite)
        return step_masks(free, self.stride, self.moves, self.corners, self.rows.start - 1)

    @cached_property
    def has_diagonals(self) -> bool:
        """Whether any step is longer than the others."""
        return self.moves == 8 and bool(self.masks.translate(None, bytes(range(16))))

    @cached_property
    def whole_costs(self) -> tuple[int, bytes] | None:
        """If so many times each cost is whole, from 1 to 255: that number, and those costs."""
        costs = [0] if isinstance(self.costs, Raster) else self.costs.floor_costs
        for parts in (1, 2, 4, 10, 100):
            fits = costs[0] > 0 and costs[-1] * parts <= 255
            if fits and all(round(cost * parts) / parts == cost for cost in costs):
                return parts, self.costs.plane(lambda c: round(c * parts) if c < WALL else 0)  # noqa: B023
        return None


def bounds(grid: Cells, cells: Sequence[Cell], within: float) -> tuple[range, range]:
    """The columns and rows of all that is within this cost of the cells."""
    reach = max(grid.width, grid.height)
    if within < math.inf and within < reach * (cheapest := grid.cell_costs.cheapest):
        reach = int(within / cheapest)
    xs, ys = zip(*cells, strict=True)
    return (
        range(max(min(xs) - reach, 0), min(max(xs) + reach + 1, grid.width)),
        range(max(min(ys) - reach, 0), min(max(ys) + reach + 1, grid.height)),
    )


def window_around(grid: Cells, cells: Sequence[Cell], within: float) -> Window:
    columns, rows = bounds(grid, cells, within)
    if len(columns) == grid.width and len(rows) == grid.height:
        return derived(grid, whole)
    return Window(grid, columns, rows)


def whole(grid: Cells) -> Window:
    return Window(grid, range(grid.width), range(grid.height))
