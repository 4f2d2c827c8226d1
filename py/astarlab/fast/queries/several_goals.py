"""`algorithm="auto"` on a grid with several goals."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf

from astarlab.core.distances import Distance, hexagonal, manhattan, octile
from astarlab.core.gradual import SLICE, Glimpse, Slices
from astarlab.core.numbers import WALL
from astarlab.core.result import Result
from astarlab.fast.fields.grid_field import GridField
from astarlab.fast.grid.paths import from_cells
from astarlab.fast.queries import one_goal
from astarlab.fast.spreads.window import bounds
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import Cell

DISTANCES: dict[int, Distance] = {4: manhattan, 6: hexagonal, 8: octile}
FIELD_CELLS = 8  # a field covers about this many cells while a search for one goal expands one


def search(
    grid: Cells, start: Cell, goals: Sequence[Cell], glimpse: Glimpse | None = None
) -> Slices[Result[Cell]]:
    """A shortest path to any of the goals.

    The goals are tried one by one, the closest first, while some could still beat the best path.
    If those are too many, one field from the start settles all of them.
    """
    distance, cheapest = DISTANCES[grid.moves], grid.cell_costs.cheapest
    # The least that each goal could cost. The next one to try is at the end.
    rivals = [(cheapest * distance(start, goal), goal) for goal in goals if grid[goal] != WALL]
    rivals.sort(reverse=True)
    best, expanded = Result[Cell](), 0
    while rivals:
        result = yield from one_goal.search(grid, start, rivals.pop()[1], None if best else glimpse)
        yield result.expanded % SLICE
        best = result if result.cost < best.cost else best
        expanded += result.expanded
        if glimpse and best:
            glimpse.way = partial(replace, best)
        to_beat = best.cost * (1 - grid.noise)
        rivals = [rival for rival in rivals if rival[0] < to_beat]
        columns, rows = bounds(grid, [start], best.cost)
        work = len(rivals) * (len(rivals) / FIELD_CELLS + result.expanded + len(result.path))
        if work * FIELD_CELLS > len(columns) * len(rows):
            field = GridField(grid, {start: 0}, best.cost, outward=True)
            expanded += len(field)
            cost, goal = min((field.get(goal, inf), goal) for _, goal in rivals)
            if cost < to_beat:
                best = from_cells(grid, list(map(grid.numbering.number, field.path(goal))), 0)
            break
    return replace(best, expanded=expanded)
