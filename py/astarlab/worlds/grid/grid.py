"""A grid of square cells."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, count, product
from typing import Any

from astarlab.core.distances import Distance, Point, manhattan, octile
from astarlab.core.errors import AstarlabError, choose
from astarlab.core.nodes import Estimate
from astarlab.core.numbers import WALL
from astarlab.core.wording import node_name
from astarlab.search.problem import Successors
from astarlab.worlds.derived import Patchable, derived, until_edited
from astarlab.worlds.grid.cell_costs import CellEdit
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import (
    CORNERS,
    Cell,
    Corners,
    Moves,
    Steps,
    squares_that_fit,
)
from astarlab.worlds.world import Ability, Space

MAX_PATCHED_AGENT = 8  # for a larger one, an edit changes too many cells


class Grid(Cells):
    """Cells are (x, y) from the top left. `grid[x, y]` is the cost of entering one, or `WALL`.

    width, height  in cells; they are all floor at first
    moves          4 or 8; a diagonal costs √2 times the cell entered
    corners        how a diagonal passes walls: "avoid", "cut" (past one) or "squeeze" (between two)

    >>> grid = Grid(3, 2)
    >>> grid[1, 0] = WALL
    >>> grid[0, 1] = 5
    >>> grid.successors((0, 0))
    [((0, 1), 5.0)]
    """

    kind = "grid"
    noise = 4e-9  # it is searched with costs rounded to about nine digits

    def __init__(
        self, width: int, height: int, *, moves: Moves = 4, corners: Corners = "avoid"
    ) -> None:
        super().__init__(width, height)
        self.moves, self.corners = moves, corners

    @property
    def moves(self) -> Moves:
        return self._moves

    @moves.setter
    def moves(self, moves: Moves) -> None:
        if moves not in (4, 8):
            raise AstarlabError(f"moves must be 4 or 8, not {moves!r}")
        self._moves: Moves = 4 if moves == 4 else 8
        self._edited()

    @property
    def corners(self) -> Corners:
        return self._corners

    @corners.setter
    def corners(self, corners: Corners) -> None:
        choose(CORNERS, corners, "corner rule")
        self._corners = corners
        self._edited()

    @property
    def rules(self) -> dict[str, Any]:
        return {"moves": self._moves, "corners": self._corners}

    @until_edited
    def steps(self) -> Steps:
        return self.live_steps.snapshot()

    @property
    def cheapest_steps(self) -> tuple[float, float]:
        """What a search pays for a straight and for a diagonal step on the cheapest ground."""
        return self.steps.cheapest

    def for_agent(self, size: int) -> "Grid":
        """The grid, with a wall wherever the top left cell of a size×size agent cannot be.

        Later edits may change it too, so use it for one search only.
        """
        if size == 1:
            return self
        known = derived(self, AgentGrids).by_size
        if size not in known:
            grid = self.copy()
            costs = grid._costs.with_room_for(WALL)
            free = self.plane(math.isfinite)
            fits = squares_that_fit(free, self._width, size)
            too_narrow = (int.from_bytes(free) ^ int.from_bytes(fits)).to_bytes(len(free))
            costs.put(list(compress(count(), too_narrow)), WALL)
            known[size] = grid._with(costs)
        return known[size]

    def _usual_space(self, agent: int) -> Space:
        return GridSpace(self.for_agent(agent), agent)

    def _has(self, ability: Ability) -> bool:
        match ability:
            case Ability.DIAGONALS:
                return self._moves == 8
            case Ability.ONE_COST:
                return len(self.floor_costs) <= 1 and self.floor_costs != [0]
            case Ability.WHOLE_CORNERS:
                return self._corners == "avoid"
        return ability in (Ability.SQUARES, Ability.POSITIONS, Ability.PLANE)

    def position(self, node: Cell) -> Point:
        return node

    @property
    def best_heuristic(self) -> str:
        return "manhattan" if self._moves == 4 else "octile"

    def estimate(self, distance: Distance, goal: Cell) -> Estimate:
        straight, diagonal = self.cheapest_steps
        if distance is octile:
            return lambda cell: octile(cell, goal, straight, diagonal)
        return lambda cell: straight * distance(cell, goal)

    def can_overestimate(self, distance: Distance) -> bool:
        return distance is manhattan and self._moves == 8


class AgentGrids(Patchable):
    """The grids that `for_agent` has made."""

    def __init__(self, grid: Grid) -> None:
        self.by_size: dict[int, Grid] = {}

    def patch(self, grid: Grid, edit: CellEdit) -> bool:
        self.by_size = {n: each for n, each in self.by_size.items() if n <= MAX_PATCHED_AGENT}
        row, column = divmod(edit.cell, grid.width)
        for size, agents_grid in self.by_size.items():
            # The places where the agent is on the map, and covers the cell that was edited.
            xs = range(max(0, column - size + 1), min(column, grid.width - size) + 1)
            ys = range(max(0, row - size + 1), min(row, grid.height - size) + 1)
            for x, y in product(xs, ys):
                body = product(range(x, x + size), range(y, y + size))
                fits = all(grid[cell] != WALL for cell in body)
                agents_grid[x, y] = grid[x, y] if fits else WALL
        return True


class GridSpace(Space):
    """`grid` has a wall wherever the agent's top left cell cannot be."""

    def __init__(self, grid: Grid, agent: int) -> None:
        self.world = self._grid = grid
        self._agent = agent

    @cached_property
    def _steps(self) -> Steps:
        return self._grid.steps

    @cached_property
    def successors(self) -> Successors[Cell]:
        return self._steps.successors

    @cached_property
    def predecessors(self) -> Successors[Cell]:
        return self._steps.predecessors

    def require_room(self, node: Cell, role: str) -> None:
        if self._agent > 1 and self._grid[node] == WALL:
            size = f"{self._agent}×{self._agent}"
            raise AstarlabError(f"a {size} agent does not fit at the {role} {node_name(node)}")

    def unrounded(self) -> Space:
        space = GridSpace(self._grid, self._agent)
        space._steps = self._steps.unrounded()
        return space

    def unrounded_costs(self, path: Sequence[Cell]) -> list[float]:
        return self._steps.running_costs(path)
