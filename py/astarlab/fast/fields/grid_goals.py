"""`algorithm="auto"` on a grid with several goals."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from astarlab.core.distances import manhattan, octile
from astarlab.core.numbers import WALL
from astarlab.core.result import Result
from astarlab.fast.fields.grid_field import GridField
from astarlab.fast.fields.window import bounds
from astarlab.fast.grid import auto
from astarlab.fast.grid.paths import from_cells
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Cell

FIELD_CELLS = 8  # a field covers about this many cells while a search for one goal expands one


def search(grid: Grid, start: Cell, goals: Sequence[Cell]) -> Result[Cell]:
    """A shortest path to any of the goals.

    The goals are tried one by one, the closest first, while some could still beat the best path.
    If those are too many, one field from the start settles all of them.

    >>> search(Grid.from_text("G#S..G\\n.#...."), (2, 0), [(0, 0), (5, 0)]).cost
    3.0
    """
    distance, cheapest = octile if grid.moves == 8 else manhattan, grid.floor_costs[0]
    # The least that each goal could cost. The next one to try is at the end.
    rivals = [(cheapest * distance(start, goal), goal) for goal in goals if grid[goal] != WALL]
    rivals.sort(reverse=True)
    best, expanded = Result[Cell](), 0
    while rivals:
        result = auto.search(grid, start, rivals.pop()[1])
        best = result if result.cost < best.cost else best
        expanded += result.expanded
        to_beat = best.cost * (1 - grid.noise)
        rivals = [rival for rival in rivals if rival[0] < to_beat]
        columns, rows = bounds(grid, [start], best.cost)
        work = len(rivals) * (len(rivals) / FIELD_CELLS + result.expanded + len(result.path))
        if work * FIELD_CELLS > len(columns) * len(rows):
            field = GridField(grid, [start], best.cost, outward=True)
            expanded += len(field)
            cost, goal = min((field.get(goal, inf), goal) for _, goal in rivals)
            if cost < to_beat:
                best = from_cells(grid, list(map(grid.numbering.number, field.path(goal))), 0)
            break
    return replace(best, expanded=expanded)
