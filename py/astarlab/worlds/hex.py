"""A grid of hexagons with pointy tops. The odd rows are half a cell to the right.

|  (0,0) (1,0) (2,0)
|     (0,1) (1,1) (2,1)      The neighbours of (1,1) are (2,0), (2,1),
|  (0,2) (1,2) (2,2)         (2,2), (1,2), (0,1) and (1,0).
"""

import math
import re
import textwrap
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

from astarlab.core.distances import Distance, Point, hexagonal
from astarlab.core.errors import AstarlabError
from astarlab.core.limits import lines_of
from astarlab.core.nodes import Estimate
from astarlab.core.numbers import WALL
from astarlab.search.problem import Successors
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import HEX_STEPS, Cell, rounded_costs
from astarlab.worlds.world import Ability, Space

ROW_HEIGHT = math.sqrt(3) / 2  # when the centres of two neighbours are 1 apart


class HexGrid(Cells):
    """Cells are (x, y) from the top left. `grid[x, y]` is the cost of entering one, or `WALL`.

    `width` and `height` are in cells. The odd rows are half a cell to the right.

    >>> HexGrid.from_text("S.#\\n.3G").successors((1, 1))
    [((2, 1), 1.0), ((0, 1), 1.0), ((1, 0), 1.0)]
    """

    kind = "hex"
    moves = 6
    noise = 4e-9  # it is searched with costs rounded to about nine digits

    @classmethod
    def from_text(cls, text: str, **options: Any) -> Self:
        """Read a text maze as `Grid.from_text` does. Its odd rows may be drawn shifted."""
        return super().from_text(unshifted(text) if isinstance(text, str) else text, **options)

    def around(self, cell: Cell) -> list[Cell]:
        """The cells that touch this one, walls included."""
        x, y = cell
        return [
            (x + dx, y + dy)
            for dx, dy in HEX_STEPS[y % 2]
            if 0 <= x + dx < self._width and 0 <= y + dy < self._height
        ]

    def position(self, node: Cell) -> Point:
        x, y = node
        return x + y % 2 / 2, y * ROW_HEIGHT

    @property
    def best_heuristic(self) -> str:
        return "hexagonal"

    def estimate(self, distance: Distance, goal: Cell) -> Estimate:
        """Other distances go between centres, and are scaled so that no step is longer than 1."""
        cheapest = derived(self, HexGrid._cheapest_step)
        if distance is hexagonal:
            return lambda cell: cheapest * hexagonal(cell, goal)
        longest_step = max(distance((0, 0), (1, 0)), distance((0, 0), (0.5, ROW_HEIGHT)))
        scale, there = cheapest / longest_step, self.position(goal)
        return lambda cell: scale * distance(self.position(cell), there)

    def _usual_space(self, agent: int) -> Space:
        return HexSpace(self, HexGrid._rounded_costs)

    def _has(self, ability: Ability) -> bool:
        return ability in (Ability.HEXAGONS, Ability.POSITIONS, Ability.PLANE)

    def _rounded_costs(self) -> list[float]:
        return rounded_costs(self._costs.costs, self.floor_costs)

    def _true_costs(self) -> Sequence[float]:
        return self._costs.costs  # type: ignore[no-any-return]

    def _cheapest_step(self) -> float:
        return min(rounded_costs(self.floor_costs[:1], self.floor_costs), default=1.0)


class HexSpace(Space):
    """`costs_of(grid)` gives the cost of each code. The tuned searches never ask for that."""

    world: HexGrid

    def __init__(self, grid: HexGrid, costs_of: Callable[[HexGrid], Sequence[float]]) -> None:
        self.world, self._codes, self._costs_of = grid, grid.cell_costs.codes, costs_of

    @cached_property
    def _costs(self) -> Sequence[float]:
        return derived(self.world, self._costs_of)

    def cost(self, cell: Cell) -> float:
        return self._costs[int(self._codes[cell[1] * self.world.width + cell[0]])]

    @cached_property
    def successors(self) -> Successors[Cell]:
        around, width, codes, costs = self.world.around, self.world.width, self._codes, self._costs

        def successors(cell: Cell) -> list[tuple[Cell, float]]:
            if self.cost(cell) == WALL:
                return []
            steps = [(to, costs[codes[to[1] * width + to[0]]]) for to in around(cell)]
            return [step for step in steps if step[1] != WALL]

        return successors

    @cached_property
    def predecessors(self) -> Successors[Cell]:
        """Every step can be taken backwards too, and then it costs what this cell costs."""
        return lambda cell: [(other, self.cost(cell)) for other, _ in self.successors(cell)]

    def unrounded(self) -> "HexSpace":
        return HexSpace(self.world, HexGrid._true_costs)

    def unrounded_costs(self, path: Sequence[Cell]) -> list[float]:
        return list(accumulate(map(self.unrounded().cost, path[1:]), initial=0.0))


def shifted(rows: Sequence[Sequence[str]]) -> str:
    """Draw rows of characters so that each cell is next to its six neighbours."""
    return "".join(f"{' ' * (y % 2)}{' '.join(row)}\n" for y, row in enumerate(rows))


def unshifted(text: str) -> str:
    """Undo `shifted`. Any other text is returned as it is.

    >>> unshifted("S . #\\n . 3 G")
    'S.#\\n.3G'
    """
    trimmed = "\n".join(line.rstrip() for line in lines_of(text.removeprefix("\ufeff")))
    lines = textwrap.dedent(trimmed).split("\n")
    rows = [line for line in lines if line]
    is_spaced = all(re.fullmatch(r" ?\S(?: \S)*+", row) for row in rows)
    if not is_spaced or not re.search(r"[.\d*+]", text):  # with none of these, blanks are the floor
        return text
    shifts = [row.startswith(" ") for row in rows]
    if len(rows) > 1 and not any(shifts):  # a matrix with blanks between its values
        return text
    if shifts != [y % 2 == 1 for y in range(len(rows))]:
        raise AstarlabError(
            "the wrong rows are shifted: the second, fourth and so on must be half a cell to the"
            " right; if the first row is shifted, add a row of walls above it"
        )
    return "\n".join(line.replace(" ", "") for line in lines)
