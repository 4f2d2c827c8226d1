"""Where to go when the goal cannot be reached. The grid's regions tell that with no search."""

from collections.abc import Sequence

from astarlab.core.numbers import WALL
from astarlab.fast.grid.paths import closest_in
from astarlab.fast.grid.regions import Regions
from astarlab.worlds.derived import derived, has_derived
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import Cell


def is_known_to_fail(grid: Cells, start: Cell, goals: Sequence[Cell]) -> bool:
    """After an edit, a search that succeeds is quicker than finding the regions again."""
    if not has_derived(grid, Regions):
        return False
    region_of = derived(grid, Regions).of
    return region_of(start) not in {region_of(goal) for goal in goals if grid[goal] != WALL}


def closest_cells(grid: Cells, start: Cell, goals: Sequence[Cell]) -> list[Cell]:
    """Of the cells that can be reached, those that are closest to a goal in a straight line."""
    regions, (_, number, node) = derived(grid, Regions), grid.numbering
    region = regions.plane(regions.of(start))
    return list(map(node, closest_in(region, grid.width, list(map(number, goals)), grid.moves)))
