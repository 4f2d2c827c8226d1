"""The part of a grid that a field can reach, copied into one flat row of cells."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, product

from astarlab.core.numbers import WALL
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import DIRECTIONS, Cell, step_masks
from astarlab.worlds.hex import STEPS as HEX_STEPS

# The steps that a hexagon can have, in an even and in an odd row.
HEX_MASKS = [bytes([sum(1 << DIRECTIONS.index(step) for step in row)]) for row in HEX_STEPS]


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
        lines, palette = grid.codes_in(columns, rows)
        gap = stride - len(columns)
        self.codes: Sequence[int]
        if isinstance(lines[0], bytearray) and len(palette) < 256:
            self.palette, wall = [*palette, WALL], bytes([len(palette)])
            self.codes = (wall * gap).join([wall * len(columns), *lines, wall * stride])
            used = [cost for code, cost in enumerate(palette) if code in self.codes]
        else:  # there are very many costs, so we keep only those in the window
            local = {code: new for new, code in enumerate(set(chain(*lines)), 1)}
            used = self.palette = [WALL, *map(palette.__getitem__, local)]
            inner = (chain(map(local.__getitem__, line), bytes(gap)) for line in lines)
            self.codes = list(chain(bytes(stride), *inner, bytes(stride)))
        self.floor_costs = sorted([cost for cost in used if cost != WALL])

    def place(self, cell: Cell) -> int:
        """Where a cell is in the flat row. One that is outside the window is at a wall."""
        x, y = cell
        if x in self.columns and y in self.rows:
            return (self.rows.index(y) + 1) * self.stride + self.columns.index(x)
        return 0

    def cell(self, place: int) -> Cell:
        y, x = divmod(place, self.stride)
        return self.columns[x], self.rows[y - 1]

    def cells(self) -> Iterator[Cell]:
        """The cell at each place, the walls around the window included."""
        left, top = self.columns.start, self.rows.start - 1
        places = product(range(top, self.rows.stop + 1), range(left, left + self.stride))
        return ((x, y) for y, x in places)

    def plane(self, value_of: Callable[[float], int]) -> bytes:
        """One byte a place: `value_of` its cost. Costs that no cell here has are not asked for."""
        used = {*self.floor_costs, WALL}
        table = bytes([value_of(cost) if cost in used else 0 for cost in self.palette])
        if isinstance(self.codes, bytes):
            return self.codes.translate(table.ljust(256))
        return bytes(map(table.__getitem__, self.codes))

    def costs(self) -> list[float]:
        palette = self.palette
        return [palette[code] for code in self.codes]

    @cached_property
    def masks(self) -> bytes:
        """The steps from each place. A hexagon's are those of a square, less two diagonals."""
        free = self.plane(math.isfinite)
        masks = step_masks(free, self.stride, 4 if self.moves == 4 else 8, self.corners)
        if self.moves != 6:
            return masks
        rows = range(self.rows.start - 1, self.rows.stop + 1)
        allowed = b"".join([HEX_MASKS[y % 2] * self.stride for y in rows])
        return (int.from_bytes(masks) & int.from_bytes(allowed)).to_bytes(len(masks))


def bounds(grid: Cells, cells: Sequence[Cell], within: float) -> tuple[range, range]:
    """The columns and rows of all that is within this cost of the cells."""
    reach = max(grid.width, grid.height)
    if within < math.inf and within < reach * (cheapest := grid.floor_costs[0]):
        reach = int(within / cheapest)
    xs, ys = zip(*cells, strict=True)
    return (
        range(max(min(xs) - reach, 0), min(max(xs) + reach + 1, grid.width)),
        range(max(min(ys) - reach, 0), min(max(ys) + reach + 1, grid.height)),
    )


def window_around(grid: Cells, cells: Sequence[Cell], within: float) -> Window:
    columns, rows = bounds(grid, cells, within)
    if len(columns) == grid.width and len(rows) == grid.height:
        return derived(grid, _whole)
    return Window(grid, columns, rows)


def _whole(grid: Cells) -> Window:
    return Window(grid, range(grid.width), range(grid.height))
