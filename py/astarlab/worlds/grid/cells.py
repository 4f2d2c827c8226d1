"""What every kind of grid shares: rows of cells, each a wall or a floor with a cost."""

import copy
import math
import re
from abc import abstractmethod
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import compress, product
from operator import index
from typing import Any, Literal, Self, TypedDict, TypeVar, Unpack, cast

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
from astarlab.reading.raster import read_raster
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.backdrop import Backdrop
from astarlab.worlds.grid.cell_costs import MAX_CODES, CellCosts, CellEdit, Palette, Raster
from astarlab.worlds.grid.live_steps import LiveSteps
from astarlab.worlds.grid.steps import Cell, Corners, Moves, rounded, shared_unit
from astarlab.worlds.world import Ability, World

# Following one edit takes about as long as preparing this many cells for a search.
CELLS_PER_PATCH = 256
MIN_PATCHES = 16
CELLS_PER_WALL = 64  # the same for the walls of a view, which are added all at once

CellValue = float | Literal["wall", "floor"] | None
Flat = TypeVar("Flat", bytearray, "array[float]")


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
        self._width, self._height = _checked_size(width, height)
        self._costs: CellCosts = Palette(bytearray(self._width * self._height), [self.plain_cost])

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

        rows    lists, or an array that is indexed [y, x]; `numpy.asarray(grid)` is the way back
        wall    another value for walls, such as 1 or NaN, or a set of values
        legend  a role for any value: "wall", "floor" or a cost, such as {0: "floor"}
        rules   `moves` and `corners`, for a `Grid`

        Where 0 could also be the floor, it raises an `AmbiguousError`, as a file would.

        >>> from astarlab import Grid
        >>> grid = Grid.from_matrix([[0, 1, 5]], wall=1, legend={0: "floor"})
        >>> grid[0, 0], grid[1, 0], grid[2, 0]
        (1.0, inf, 5.0)
        """
        given = checked_legend(legend or {})
        if raster := read_raster(rows, wall, given):
            floats, width, roles = raster
            grid = cls(width, len(floats) // width, **cast(Any, rules))._with(Raster(floats))
        else:
            roles = (matrix := Matrix.of(rows)).roles(wall, given)
            grid = cls.from_roles(matrix.rows, roles, wall, **rules)
        has_usual_wall = wall is None and roles.get(0) != 0
        grid._code_numbers = code_numbers(roles, 0 if has_usual_wall else wall)
        return grid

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
        floats = {}
        for symbol, cost in costs.items():
            if type(cost) not in (int, float) or not 0 <= cost <= MAX_COST:
                cost = cost_or_infinity(cost, f"the cost of {symbol!r}")
            floats[symbol] = float(cost)
        require_rectangle(rows)
        if len(different := dict.fromkeys(floats.values())) > MAX_CODES:
            return grid._with(Raster(_looked_up(rows, floats, array("d"))))
        code_of = {cost: code for code, cost in enumerate(different)}
        codes = {symbol: code_of[cost] for symbol, cost in floats.items()}
        return grid._with(Palette(_coded(rows, codes), list(different)))

    @classmethod
    def from_walls(cls, walls: bytes, width: int, **rules: Any) -> Self:
        """Build from one byte a cell, row by row: 0 is floor, and anything else a wall."""
        grid = cls(width, len(walls) // max(width, 1), **rules)
        if len(walls) % width:
            raise AstarlabError(f"{len(walls)} cells do not make rows of {width}")
        codes = bytearray(walls.translate(bytes([0] + [1] * 255)))
        return grid._with(Palette(codes, [grid.plain_cost, WALL]))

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

    @property
    def floor_costs(self) -> list[float]:
        """The different costs that its free cells have, cheapest first."""
        return self._costs.floor_costs

    @property
    def cell_costs(self) -> CellCosts:
        """For searches to read. Only the grid may change it."""
        return self._costs

    @property
    def live_steps(self) -> LiveSteps:
        return derived(self, Cells._make_steps)

    def _make_steps(self) -> LiveSteps:
        return LiveSteps(self._costs, self._width, self.moves, self.rules.get("corners", "squeeze"))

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
        cost: float = self._costs.costs[self._costs.codes[y * self._width + x]]
        return cost

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For `numpy.asarray`: floats, indexed [y, x], with infinity at each wall."""
        if copy is False:
            raise AstarlabError("the array of a grid is always a copy")
        numpy = import_module("numpy")  # only numpy calls this method, so it is installed
        return numpy.array(self._costs.as_array(numpy).reshape(self._height, -1), dtype)

    def __setitem__(self, cell: Cell, cost: CellValue) -> None:
        self.fill([cell], cost)

    def fill(self, cells: Iterable[Cell], cost: CellValue) -> None:
        """Give many cells one cost, or make them `WALL` or "floor"."""
        checked = [self.on_map(cell, "cell") for cell in cells]
        if checked:
            value = cost_in_edit(cost, self._code_numbers, checked[0])
            value = self.plain_cost if type(cost) is str and cost == "floor" else value
            if (costs := self._costs.with_room_for(value)) is not self._costs:
                self._with(costs)
            max_patches = MIN_PATCHES + len(costs.codes) // CELLS_PER_PATCH
            for x, y in checked:
                cell = y * self._width + x
                if (old := costs.costs[costs.codes[cell]]) != value:
                    costs.put((cell,), value)
                    if self._derived:
                        self._edited(CellEdit(cell, old, value), max_patches)

    def on_map(self, cell: Any, role: str) -> Cell:
        """`cell` as a pair of ints, wall or not."""
        try:
            x, y = cell
            x, y = index(x), index(y)
        except (TypeError, ValueError):
            x, y = _whole_numbers(cell, role)
        if not (0 <= x < self._width and 0 <= y < self._height):
            raise AstarlabError(f"{role} ({x},{y}) is off the {self._width}×{self._height} map")
        return x, y

    def node(self, cell: Any, role: str = "cell") -> Cell:
        """`cell` as a pair of ints, if a search can stand on it. `role` names it in the error."""
        x, y = self.on_map(cell, role)
        if self._costs.costs[self._costs.codes[y * self._width + x]] == WALL:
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
        return self._costs.plane(value_of)

    def rows(self, symbol_of: Callable[[float], str]) -> list[str]:
        """One string a row, with `symbol_of` its cost for each cell."""
        symbols = {cost: symbol_of(cost) for cost in (*self.floor_costs, WALL)}
        table, codes = [symbols.get(cost, "?") for cost in self._costs.costs], self._costs.codes
        starts = range(0, len(codes), self._width)
        if isinstance(codes, bytearray):
            text = codes.decode("latin-1")
            return [text[at : at + self._width].translate(table) for at in starts]
        return ["".join(table[at : at + self._width]) for at in starts]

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
        return grid._with(Palette(bytearray(self._width * self._height), [self.plain_cost]))

    def resized(self, width: int, height: int) -> Self:
        """A copy that is cropped, or extended with floor, at the right and the bottom."""
        grid = self.copy()
        grid.backdrop = None
        grid._width, grid._height = width, height = _checked_size(width, height)
        columns, rows = min(width, self._width), min(height, self._height)
        kept = (slice(y * self._width, y * self._width + columns) for y in range(rows))
        gaps = 0, width - columns, width * (height - rows)
        return grid._with(self._costs.spaced(kept, gaps, self.plain_cost))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cells) or repr(self) != repr(other):
            return False
        ours, theirs = self._costs, other._costs
        if ours.costs == theirs.costs:
            return bool(ours.codes == theirs.codes)
        return ours.each() == theirs.each()

    def __repr__(self) -> str:
        rules = "".join(f", {name}={value!r}" for name, value in self.rules.items())
        return f"{type(self).__name__}({self._width}, {self._height}{rules})"

    def _with(self, costs: CellCosts) -> Self:
        self._costs = costs
        self._edited()
        return self

    def _with_obstacles(
        self, blocked: Collection[Cell], extra: Mapping[Cell, float]
    ) -> Self | None:
        if not self.has(Ability.USUAL_MOVES):
            return None
        width, costs = self._width, copy.copy(self._costs)
        dearer = {y * width + x: self[x, y] + more for (x, y), more in extra.items()}
        for cell, cost in dearer.items():
            (costs := costs.with_room_for(cost)).put((cell,), cost)
        walls = [y * width + x for x, y in blocked]
        (costs := costs.with_room_for(WALL)).put(walls, WALL)
        twin = self._twin(_costs=costs)
        is_small = len(walls) + len(dearer) < MIN_PATCHES + len(costs.codes) // CELLS_PER_WALL
        if is_small and type(costs) is type(self._costs):
            twin._derived[Cells._make_steps] = self.live_steps.forked(costs, walls, list(dearer))
        return twin


def _checked_size(width: int, height: int) -> tuple[int, int]:
    width, height = plain_number(width), plain_number(height)
    if not (isinstance(width, int) and isinstance(height, int) and min(width, height) > 0):
        raise AstarlabError(f"a grid needs at least one row and column, not {width!r}×{height!r}")
    require_cells(width, height)
    return width, height


def _coded(rows: Sequence[Sequence[Any]], codes: Mapping[Any, int]) -> bytearray:
    if all(type(row) is str and row.isascii() for row in rows):  # bytes are far quicker
        by_byte = {ord(s): code for s, code in codes.items() if type(s) is str and len(s) == 1}
        encoded = [bytearray(cast(str, row), "ascii") for row in rows]
        if values_in(encoded) <= by_byte.keys():
            rows, codes = encoded, by_byte
    if (small := as_bytes(rows)) and values_in(small) <= codes.keys():
        return bytearray().join(small).translate(bytes(codes.get(byte, 0) for byte in range(256)))
    return _looked_up(rows, codes, bytearray())


def _looked_up(rows: Sequence[Sequence[Any]], table: Mapping[Any, Any], cells: Flat) -> Flat:
    for y, row in enumerate(rows):
        try:
            cells.extend(map(table.__getitem__, row))
        except KeyError as error:
            raise AstarlabError(f"row {y + 1} has {error}, which has no cost") from None
    return cells


def _whole_numbers(cell: Any, role: str) -> Cell:
    """numpy often gives floats, such as (4.0, 0.0)."""
    with suppress(TypeError, ValueError, OverflowError):
        x, y = cell
        if (x, y) == (int(x), int(y)):
            return int(x), int(y)
    raise AstarlabError(f"{role} {cell!r} is not a cell: give it as (x, y), in whole numbers")
