"""What every kind of grid shares: rows of cells, each a wall or a floor with a cost."""

import math
import operator
import re
from abc import abstractmethod
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import compress, product
from typing import Any, Literal, Self, TypedDict, Unpack, cast

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import require_cells
from astarlab.core.nodes import Numbering
from astarlab.core.numbers import MAX_COST, WALL, cost_or_infinity, plain_number
from astarlab.reading.legend import (
    Legend,
    Walls,
    checked_legend,
    code_numbers,
    cost_in_edit,
    cost_of,
)
from astarlab.reading.matrix import Matrix, as_bytes, require_rectangle, values_in
from astarlab.reading.maze_text import read_maze
from astarlab.worlds.derived import until_edited
from astarlab.worlds.grid.backdrop import Backdrop
from astarlab.worlds.grid.palette import CellEdit, Codes, Palette
from astarlab.worlds.grid.steps import Cell, Corners, Moves, rounded, shared_unit
from astarlab.worlds.world import World

# Following one edit takes about as long as preparing this many cells for a search.
CELLS_PER_PATCH = 256
MIN_PATCHES = 16

CellValue = float | Literal["wall", "floor"] | None


class GridRules(TypedDict, total=False):
    moves: Moves
    corners: Corners


class Cells(World[Cell]):
    """Cells are (x, y) from the top left. `grid[x, y]` is the cost of entering one, or `WALL`.

    The ways to build one pass `rules`, such as `moves=8`, on to the class.
    """

    noun = "cell"
    plain_cost = 1.0  # of ordinary floor; on a map in metres, it is the width of a cell
    backdrop: Backdrop | None = None
    _code_numbers: frozenset[float] = frozenset()

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self._palette = Palette()
        self._codes: Codes = bytearray()
        self._make_floor(width, height)
        self._palette.counts[0] = len(self._codes)

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        terrain: Mapping[str, float] | None = None,
        wall: Walls | None = None,
        legend: Legend | None = None,
        **rules: Unpack[GridRules],
    ) -> Self:
        """Read a text maze: `#` is a wall, `.` is floor, and 1 to 9 are costs.

        terrain  the cost of more characters, such as {"~": 3}
        wall     the wall's character, or a set of them; a text of only 0 and 1 needs it
        legend   a role for any character: "wall", "floor" or a cost
        rules    `moves` and `corners`, for a `Grid`

        `astarlab.loads` gives the start and goal marks too.

        >>> from astarlab import Grid
        >>> Grid.from_text("S~G", terrain={"~": 3})[1, 0]
        3.0
        """
        if not isinstance(text, str):
            raise AstarlabError(f"from_text takes a string, not {type(text).__name__}")
        maze = read_maze(text, terrain=terrain, wall=wall, legend=checked_legend(legend or {}))
        return cls.from_roles(maze.rows, maze.roles, wall, **rules)

    @classmethod
    def from_matrix(
        cls,
        rows: Iterable[Iterable[Any]],
        *,
        wall: Walls | None = None,
        legend: Legend | None = None,
        **rules: Unpack[GridRules],
    ) -> Self:
        """Read rows of costs, in which 0, None and infinity are walls.

        wall    another value for walls, such as 1 or NaN, or a set of values
        legend  a role for any value: "wall", "floor" or a cost, such as {0: "floor"}
        rules   `moves` and `corners`, for a `Grid`

        Where 0 could also be the floor, it raises an `AmbiguousError`, as a file would.

        >>> from astarlab import Grid
        >>> grid = Grid.from_matrix([[0, 1, 5]], wall=1, legend={0: "floor"})
        >>> grid[0, 0], grid[1, 0], grid[2, 0]
        (1.0, inf, 5.0)
        """
        matrix = Matrix.of(rows)
        roles = matrix.roles(wall, checked_legend(legend or {}))
        has_usual_wall = wall is None and roles.get(0) != 0
        return cls.from_roles(matrix.rows, roles, 0 if has_usual_wall else wall, **rules)

    @classmethod
    def from_roles(
        cls,
        rows: Sequence[Sequence[Any]],
        roles: Mapping[Any, Any],
        wall: Walls | None,
        **rules: Any,
    ) -> Self:
        """Like `from_rows`, but the grid remembers which numbers were no costs, for its edits."""
        named = {symbol: role for symbol, role in roles.items() if type(role) is str}
        grid = cls.from_rows(
            rows, {**roles, **{s: cost_of(role) for s, role in named.items()}}, **rules
        )
        grid._code_numbers = code_numbers(named, wall)
        return grid

    @classmethod
    def from_rows(
        cls, rows: Sequence[Sequence[Any]], costs: Mapping[Any, float], **rules: Any
    ) -> Self:
        """Build from equally long rows of symbols, and the cost (or `WALL`) of every symbol."""
        grid = cls(len(rows[0]) if rows else 0, len(rows), **rules)
        del grid._codes[:]
        codes = {}
        for symbol, cost in costs.items():
            if type(cost) not in (int, float) or not 0 <= cost <= MAX_COST:
                cost = cost_or_infinity(cost, f"the cost of {symbol!r}")
            codes[symbol] = grid._palette.code(float(cost))
        if len(grid._palette.costs) > 256:
            grid._codes = array("I")
        require_rectangle(rows)
        if all(type(row) is str and row.isascii() for row in rows):  # bytes are far quicker
            by_byte = {ord(s): code for s, code in codes.items() if type(s) is str and len(s) == 1}
            encoded = [bytearray(cast(str, row), "ascii") for row in rows]
            if values_in(encoded) <= by_byte.keys():
                rows, codes = encoded, by_byte
        small = as_bytes(rows) if isinstance(grid._codes, bytearray) else None
        if small and values_in(small) <= codes.keys():
            table = bytes(codes.get(value, 0) for value in range(256))
            grid._codes = bytearray().join(small).translate(table)
        else:
            for y, row in enumerate(rows):
                try:
                    grid._codes.extend(map(codes.__getitem__, row))
                except KeyError as error:
                    raise AstarlabError(f"row {y + 1} has {error}, which has no cost") from None
        grid._rewritten()
        return grid

    @classmethod
    def from_walls(cls, walls: bytes, width: int, **rules: Any) -> Self:
        """Build from one byte a cell, row by row: 0 is floor, and anything else a wall."""
        grid = cls(width, len(walls) // max(width, 1), **rules)
        if len(walls) % width:
            raise AstarlabError(f"{len(walls)} cells do not make rows of {width}")
        grid._codes = bytearray(walls.translate(bytes([0] + [grid._code(WALL)] * 255)))
        grid._rewritten()
        return grid

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    @property
    @abstractmethod
    def moves(self) -> int:
        """How many neighbours a cell has, away from walls and edges."""

    @property
    def rules(self) -> dict[str, Any]:
        """The arguments that the grid was built with, other than its size."""
        return {}

    @property
    def nodes(self) -> Iterator[Cell]:
        cells = ((x, y) for y, x in product(range(self._height), range(self._width)))
        return compress(cells, self.plane(math.isfinite))

    @property
    def numbering(self) -> Numbering:
        """Row by row, walls included."""
        width = self._width
        return Numbering(
            width * self._height,
            lambda cell: cell[1] * width + cell[0],
            lambda number: (number % width, number // width),
        )

    @until_edited
    def floor_costs(self) -> list[float]:
        """The different costs that its free cells have, cheapest first."""
        return self._palette.floor_costs()

    @property
    def cost_scale(self) -> float:
        unit = shared_unit(self.floor_costs)
        return rounded(unit, unit) / unit if unit else 1.0

    def __contains__(self, cell: Any) -> bool:
        try:
            x, y = cell
            return bool(0 <= x < self._width and 0 <= y < self._height)
        except (TypeError, ValueError):
            return False

    def __getitem__(self, cell: Cell) -> float:
        x, y = self.on_map(cell, "cell")
        return self._palette.costs[self._codes[y * self._width + x]]

    def __setitem__(self, cell: Cell, cost: CellValue) -> None:
        self.fill([cell], cost)

    def fill(self, cells: Iterable[Cell], cost: CellValue) -> None:
        """Give many cells one cost, or make them `WALL` or "floor"."""
        checked = [self.on_map(cell, "cell") for cell in cells]
        if checked:
            value = cost_in_edit(cost, self._code_numbers, checked[0])
            code = self._code(self.plain_cost if type(cost) is str and cost == "floor" else value)
            codes, width = self._codes, self._width
            max_patches = MIN_PATCHES + len(codes) // CELLS_PER_PATCH
            for x, y in checked:
                cell = y * width + x
                if (old := codes[cell]) != code:
                    codes[cell] = code
                    self._palette.count_edit(old, code)
                    if self._derived:
                        self._edited(CellEdit(cell, old, code), max_patches)

    def on_map(self, cell: Any, role: str) -> Cell:
        """`cell` as a pair of ints, wall or not."""
        try:
            x, y = map(operator.index, cell)
        except (TypeError, ValueError):
            x, y = _whole_numbers(cell, role)
        if not (0 <= x < self._width and 0 <= y < self._height):
            raise AstarlabError(f"{role} ({x},{y}) is off the {self._width}×{self._height} map")
        return x, y

    def node(self, cell: Any, role: str = "cell") -> Cell:
        """`cell` as a pair of ints, if a search can stand on it. `role` names it in the error."""
        x, y = self.on_map(cell, role)
        if self._palette.costs[self._codes[y * self._width + x]] == WALL:
            raise AstarlabError(f"{role} ({x},{y}) is in a wall")
        return x, y

    def find(self, text: str, role: str = "cell") -> Cell:
        """The cell that someone typed, such as `3,4`."""
        typed = re.fullmatch(
            r"[\s(\[]*(-?\d{1,9})(?:\s*+[,;]|\s)\s*+(-?\d{1,9})[\s)\]]*", str(text)
        )
        if not typed:
            raise AstarlabError(f"{role} {text!r} is not a cell: type it as x,y such as 3,4")
        return self.on_map((int(typed[1]), int(typed[2])), role)

    def plane(self, value_of: Callable[[float], int]) -> bytes:
        """One byte a cell, row by row: `value_of` its cost."""
        table = bytes(map(value_of, self._palette.costs))
        if isinstance(self._codes, bytearray):
            return bytes(self._codes.translate(table.ljust(256, b"\0")))
        return bytes(map(table.__getitem__, self._codes))

    def codes_in(self, columns: range, rows: range) -> tuple[list[Any], Sequence[float]]:
        """A copy of each row of a rectangle, as a code a cell, and the palette of their costs."""
        codes, width, length = self._codes, self._width, len(columns)
        starts = range(rows.start * width + columns.start, rows.stop * width, width)
        return [codes[at : at + length] for at in starts], self._palette.costs

    def rows(self, symbol_of: Callable[[float], str]) -> list[str]:
        """One string a row, with `symbol_of` its cost for each cell."""
        used = {*self.floor_costs, WALL}
        table = [symbol_of(cost) if cost in used else "?" for cost in self._palette.costs]
        starts = range(0, len(self._codes), self._width)
        if isinstance(self._codes, bytearray):
            text = self._codes.decode("latin-1")
            return [text[at : at + self._width].translate(table) for at in starts]
        return [
            "".join(table[code] for code in self._codes[at : at + self._width]) for at in starts
        ]

    def without_picture(self) -> Self:
        if self.backdrop is None:
            return self
        grid = self.copy()
        grid.backdrop = None
        return grid

    def cleared(self) -> Self:
        """A copy that is all plain floor."""
        grid = self.copy()
        grid.backdrop = None
        grid._make_floor(self._width, self._height)
        grid._rewritten()
        return grid

    def resized(self, width: int, height: int) -> Self:
        """A copy that is cropped, or extended with floor, at the right and the bottom."""
        grid = self.copy()
        grid.backdrop = None
        grid._make_floor(width, height)
        width, height = grid.width, grid.height
        kept = min(width, self._width)
        for y in range(min(height, self._height)):
            row: Any = self._codes[y * self._width : y * self._width + kept]
            grid._codes[y * width : y * width + kept] = row
        grid._rewritten()
        return grid

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cells) or repr(self) != repr(other):
            return False
        if self._palette.costs == other._palette.costs:
            return self._codes == other._codes
        costs = {*self.floor_costs, *other.floor_costs}
        symbols = {cost: chr(code) for code, cost in enumerate(costs, 1)}
        symbols[WALL] = chr(0)
        return self.rows(symbols.__getitem__) == other.rows(symbols.__getitem__)

    def __repr__(self) -> str:
        rules = "".join(f", {name}={value!r}" for name, value in self.rules.items())
        return f"{type(self).__name__}({self._width}, {self._height}{rules})"

    def _make_floor(self, width: int, height: int) -> None:
        width, height = plain_number(width), plain_number(height)
        if not (isinstance(width, int) and isinstance(height, int) and min(width, height) > 0):
            raise AstarlabError(
                f"a grid needs at least one row and column, not {width!r}×{height!r}"
            )
        require_cells(width, height)
        self._width, self._height = width, height
        code = self._code(float(self.plain_cost))
        floor: Any = self._codes[:0]
        floor.append(code)
        self._codes = floor * (width * height)

    def _code(self, cost: float) -> int:
        code = self._palette.code(cost)
        if code > 255 and isinstance(self._codes, bytearray):
            self._codes = array("I", iter(self._codes))
            self._edited()
        return code

    def _costs_by_code(self) -> tuple[float, ...]:
        return tuple(self._palette.costs)

    def _rewritten(self) -> None:
        """Call this after writing many codes at once."""
        self._palette.count_all(self._codes)
        self._edited()


def _whole_numbers(cell: Any, role: str) -> Cell:
    """numpy often gives floats, such as (4.0, 0.0)."""
    with suppress(TypeError, ValueError, OverflowError):
        x, y = cell
        if (x, y) == (int(x), int(y)):
            return int(x), int(y)
    raise AstarlabError(f"{role} {cell!r} is not a cell: give it as (x, y), in whole numbers")
