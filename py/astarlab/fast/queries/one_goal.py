"""A shortest path on a grid, by the search that suits the map and the distance."""

from functools import partial
from math import inf

from astarlab.core.gradual import SLICE, Glimpse, Slices, at_most, at_once
from astarlab.core.lazy import imported
from astarlab.core.numbers import WALL
from astarlab.core.result import Result
from astarlab.fast.grid.choosing import ChosenKernel
from astarlab.fast.grid.dead_ends import Kernel
from astarlab.fast.grid.paths import Found, from_cells, from_turning_points
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.live_steps import LiveSteps
from astarlab.worlds.grid.steps import Cell

# What spreading takes, in expansions of A*: to set up a cell, and to reach one.
SET_UP_WORK, WORK_TO_REACH = 1 / 100, 1 / 4
# By the moves: if about this share of the cells are cheap, a path can keep to them (percolation).
CHEAP_SHARE = {4: 0.65, 6: 0.55, 8: 0.45}
WEAK_H = 1.5  # if it has to pay this many times the cheapest cost, A* floods the map too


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
            kernel = partial(_on_terrain, grid, kernel)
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


def _on_terrain(
    grid: Cells,
    a_star: Kernel,
    steps: LiveSteps,
    masks: bytearray,
    start: int,
    goal: int,
    glimpse: Glimpse,
) -> Slices[Found]:
    """A* goes on for as long as spreading from both ends would take, or not at all if h is weak."""
    width, size = steps.width, len(masks)
    area = min(
        size, 2 * ((start % width - goal % width) ** 2 + (start // width - goal // width) ** 2)
    )
    patience = size * SET_UP_WORK + area * WORK_TO_REACH
    is_near = area * WORK_TO_REACH < size * SET_UP_WORK
    if is_near or not derived(grid, _has_weak_h):
        search = a_star(steps, masks, start, goal, glimpse)
        if steps.moves == 8 and not imported("fast.spreads.choosing:numpy_pays")(size):
            return (yield from search)  # with diagonals, plain Python spreads no faster than A*
        if found := (yield from at_most(patience, search)):
            return found
        area = size
    else:
        patience = 0
    window = derived(grid, imported("fast.spreads.window:whole"))
    from_both_ends = imported("fast.spreads.two_ends:from_both_ends")
    cells, expanded = yield from from_both_ends(window, start, goal, area, glimpse)
    return cells, expanded + (patience and int(patience) + SLICE)


def _has_weak_h(grid: Cells) -> bool:
    costs = grid.cell_costs
    return costs.usual_cost(CHEAP_SHARE[grid.moves]) >= WEAK_H * costs.cheapest
