"""A shortest path on a grid, by the search that suits the map and the distance."""

from functools import partial
from math import inf

from astarlab.core.gradual import Glimpse, Slices, at_once
from astarlab.core.lazy import imported
from astarlab.core.numbers import WALL
from astarlab.core.result import Result
from astarlab.fast.grid.choosing import ChosenKernel
from astarlab.fast.grid.paths import from_cells, from_turning_points
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import Cell


def search(
    grid: Cells, start: Cell, goal: Cell, glimpse: Glimpse | None = None, limit: float = inf
) -> Slices[Result[Cell]]:
    """From a free cell. With a `limit` that may be reached, it expands as few cells as it can."""
    costs, width = grid.cell_costs, grid.width
    source, target = start[1] * width + start[0], goal[1] * width + goal[0]
    if costs.costs[costs.codes[target]] == WALL:
        return Result()
    chosen = derived(grid, ChosenKernel)
    to_result = from_turning_points if chosen.jumps else from_cells
    inner = glimpse.inner(partial(to_result, grid, expanded=0)) if glimpse else Glimpse()
    if chosen.jumps:
        cells, expanded = yield from chosen.jumps(source, target, inner)
    else:
        kernel = chosen.kernel
        if not costs.is_even and limit >= 2 * len(costs.codes):
            kernel = partial(imported("fast.queries.on_terrain:search"), grid, kernel)
        cells, expanded = yield from chosen.dead_ends.search(
            kernel, chosen.steps, source, target, inner
        )
    chosen.note_query(expanded)
    return to_result(grid, cells, expanded)


def shortest(grid: Cells, start: Cell, goal: Cell) -> Result[Cell]:
    """
    >>> from astarlab import Grid
    >>> shortest(Grid.from_text("S.#\\n..G"), (0, 0), (2, 1)).cost
    3.0
    """
    return at_once(search(grid, start, goal))
