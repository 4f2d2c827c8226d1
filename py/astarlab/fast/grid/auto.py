"""`algorithm="auto"` on a grid: a shortest path, by the kernel that suits the map."""

from functools import partial

from astarlab.core.numbers import WALL
from astarlab.core.result import Result
from astarlab.fast.grid.canonical import CanonicalSearch
from astarlab.fast.grid.dead_ends import MakeKernel, SkippingDeadEnds
from astarlab.fast.grid.jumps import STRAIGHT_STEPS, JumpSearch, jump_point_density
from astarlab.fast.grid.paths import from_cells, from_turning_points
from astarlab.fast.grid.stacks import StackSearch
from astarlab.fast.grid.terrain import TerrainSearch
from astarlab.worlds.derived import Patchable, derived
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.palette import CellEdit
from astarlab.worlds.grid.steps import Cell

# With more jump points per cell than this, jumps are too short to save time.
MAX_JUMP_POINT_DENSITY = 0.08

# A patched kernel is always right, but a new one may be quicker. It is chosen again when edits have
# changed this share of the cells, and a query has expanded that share.
OUTDATED_SHARE, LONG_QUERY_SHARE = 1 / 256, 1 / 128

STRAIGHT_MASKS = bytes(range(16))


def search(grid: Grid, start: Cell, goal: Cell) -> Result[Cell]:
    """A shortest path from a free cell.

    >>> search(Grid.from_text("S.#\\n..G"), (0, 0), (2, 1)).cost
    3.0
    """
    steps, width = grid.live_steps, grid.width
    source, target = start[1] * width + start[0], goal[1] * width + goal[0]
    if steps.palette[steps.codes[target]] == WALL:
        return Result()
    chosen = derived(grid, ChosenKernel)
    kernel = chosen.kernel
    cells, expanded = kernel(source, target)
    if chosen.is_outdated and expanded > LONG_QUERY_SHARE * len(steps.masks):
        chosen.choose(grid)
    to_result = from_turning_points if isinstance(kernel, JumpSearch) else from_cells
    return to_result(grid, cells, expanded)


class ChosenKernel(Patchable):
    """A grid's kernel, which gives way to a more general one if an edit makes it wrong."""

    def __init__(self, grid: Grid) -> None:
        self.choose(grid)

    def choose(self, grid: Grid) -> None:
        self.kernel = choose_kernel(grid)
        self.is_outdated = False
        self._edits = 0

    def patch(self, grid: Grid, edit: CellEdit) -> bool:
        steps = grid.live_steps
        in_use = getattr(self.kernel, "kernel", self.kernel)
        self.kernel.patch(steps, edit.cell)
        if isinstance(in_use, TerrainSearch):
            self.is_outdated |= len(steps.floor_costs) == 1
        elif len(steps.floor_costs) > 1:
            self._switch(grid, partial(TerrainSearch, has_one_cost=True), edit.cell)
        elif isinstance(in_use, StackSearch) and max([0, *steps.flipped.values()]) > STRAIGHT_STEPS:
            self._switch(grid, CanonicalSearch, edit.cell)  # the first diagonal
        self._edits += 1
        changes = self._edits + getattr(self.kernel, "reopened", 0)
        self.is_outdated |= changes > OUTDATED_SHARE * len(steps.masks)
        return True

    def _switch(self, grid: Grid, make_kernel: MakeKernel, cell: int) -> None:
        if isinstance(self.kernel, SkippingDeadEnds):
            self.kernel.kernel = make_kernel(grid, self.kernel.masks)
        else:
            self.kernel = SkippingDeadEnds(grid, make_kernel, fill=False)
        self.kernel.kernel.patch(grid.live_steps, cell)


def choose_kernel(grid: Grid) -> JumpSearch | SkippingDeadEnds:
    """Choose the first search in this list that fits the grid.

    several costs                           TerrainSearch
    no diagonal step anywhere, as in mazes  StackSearch
    many small walls, so jumps are short     CanonicalSearch
    open ground, rooms, wide passages       JumpSearch
    """
    if len(grid.live_steps.floor_costs) > 1:
        return SkippingDeadEnds(grid, TerrainSearch)
    if grid.moves == 4 or not grid.live_steps.masks.translate(None, STRAIGHT_MASKS):
        return SkippingDeadEnds(grid, StackSearch)
    if jump_point_density(grid) > MAX_JUMP_POINT_DENSITY:
        return SkippingDeadEnds(grid, CanonicalSearch)
    return JumpSearch(grid)
