"""Choose and build the index that answers many queries on one grid.

| Grid                                    | Index                                       |
|-----------------------------------------|---------------------------------------------|
| uniform; 4-way, or 8-way round corners  | subgoal graph, thinned, with landmarks      |
| terrain, or diagonals that cut corners  | landmarks on the cells                      |
| too intricate or too large for either   | none: the search that `auto` uses           |

All three know the grid's regions, and so say "no path" at once.
"""

import math
from collections.abc import Callable
from functools import partial

from astarlab.fast import auto_grid
from astarlab.fast.landmark_index import LandmarkIndex
from astarlab.fast.regions import Regions
from astarlab.fast.subgoal_index import SubgoalIndex
from astarlab.fast.subgoals import Subgoals
from astarlab.result import Result
from astarlab.worlds.grid import Grid
from astarlab.worlds.steps import Cell

Search = Callable[[Cell, Cell], Result[Cell]]

# These keep set-up to seconds, and its memory to a few hundred megabytes, on any map.
MOST_SUBGOALS = 300_000
MOST_LINKING_EFFORT = 3_000_000
LANDMARK_EFFORT = 1_600_000  # cells times landmarks
FEWEST_LANDMARKS, MOST_LANDMARKS = 2, 6

# A landmark bound is a difference of long distances, which would round away the cheap steps.
WIDEST_COST_RATIO = 2**20
# Landmarks slow each expansion, so they must beat the plain bound by this factor.
WORTHWHILE_BOUND = 1.05


def build(grid: Grid) -> Search:
    """A function from two free cells to a shortest path. Build it again after an edit.

    >>> search = build(Grid.from_text("...\\n.#.\\n.#.", moves=8))
    >>> search((0, 2), (2, 2)).cost
    6.0
    """
    regions = Regions(grid)
    within_region = (
        _by_subgoals(grid, regions)
        or _by_landmarks(grid, regions)
        or partial(auto_grid.search, grid)
    )

    def search(start: Cell, goal: Cell) -> Result[Cell]:
        return within_region(start, goal) if regions.of(start) == regions.of(goal) else Result()

    return search


def _by_subgoals(grid: Grid, regions: Regions) -> Search | None:
    if len(grid.floor_costs) != 1 or (grid.moves == 8 and grid.corners != "avoid"):
        return None
    subgoals = Subgoals(grid)
    if subgoals.count > MOST_SUBGOALS:
        return None
    links = subgoals.graph(MOST_LINKING_EFFORT)
    return None if links is None else SubgoalIndex(grid, subgoals, links, regions).search


def _by_landmarks(grid: Grid, regions: Regions) -> Search | None:
    cells = grid.width * grid.height
    count = min(MOST_LANDMARKS, LANDMARK_EFFORT // cells)
    costs = [cost for cost in grid.floor_costs if cost > 0]
    if count < FEWEST_LANDMARKS or not costs:
        return None
    if costs[-1] > costs[0] * WIDEST_COST_RATIO or math.isinf(costs[-1] * 4 * cells):
        return None
    index = LandmarkIndex(grid, regions.members(), count)

    def search(start: Cell, goal: Cell) -> Result[Cell]:
        if index.landmark_bound(start, goal) > index.plain_bound(start, goal) * WORTHWHILE_BOUND:
            return index.search(start, goal)
        return auto_grid.search(grid, start, goal)

    return search
