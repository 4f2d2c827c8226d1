"""Choose and build the index that answers many queries on one grid.

| Grid                                      | Index                                   |
|-------------------------------------------|-----------------------------------------|
| uniform; 4-way, or 8-way avoiding corners | subgoal graph, contracted; landmarks    |
| terrain; cut corners among many walls     | landmarks on the cells                  |
| cut corners in the open; past the limits  | none: the search that `auto` uses       |

A 4-way grid with few walls gets no index if some trial queries show that `auto` is quicker.
All of them know the grid's regions, and so say "no path" at once.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from astarlab.core.result import Result
from astarlab.fast.grid.choosing import ChosenKernel
from astarlab.fast.grid.regions import Regions
from astarlab.fast.grid_index.landmarks import LandmarkIndex
from astarlab.fast.grid_index.subgoal_index import SubgoalIndex
from astarlab.fast.grid_index.subgoals import Subgoals
from astarlab.fast.queries.one_goal import shortest
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Cell

Search = Callable[[Cell, Cell], Result[Cell]]

MIN_LANDMARKS, MAX_LANDMARKS = 2, 8

MAX_COST_RATIO = 2**20
# Landmarks slow each expansion, so their h must be this many times the usual h.
MIN_BOUND_GAIN = 1.05

# On a 4-way grid, expanding a subgoal takes as long as `auto` needs for about this many cells.
CELLS_PER_SUBGOAL = 12
TRIAL_TRIPS = 24
MIN_SUBGOALS_TRIED = 1000  # with fewer, both searches are quick enough


class Budget(NamedTuple):
    """These keep set-up to seconds, and its memory to a few hundred megabytes, on any map."""

    subgoals: int = 300_000
    linking: int = 3_000_000  # steps and links
    landmarks: int = 1_600_000  # cells times landmarks


def build(grid: Grid, budget: Budget = Budget()) -> Search:  # noqa: B008 - it cannot change
    """A function from two free cells to a shortest path. Build it again after an edit.

    >>> search = build(Grid.from_text("...\\n.#.\\n.#.", moves=8))
    >>> search((0, 2), (2, 2)).cost
    6.0
    """
    regions = Regions(grid)
    within_region = _by_subgoals(grid, regions, budget) or _by_cells(grid, regions, budget)

    def search(start: Cell, goal: Cell) -> Result[Cell]:
        return within_region(start, goal) if regions.of(start) == regions.of(goal) else Result()

    return search


def _by_subgoals(grid: Grid, regions: Regions, budget: Budget) -> Search | None:
    if len(grid.floor_costs) != 1 or (grid.moves == 8 and grid.corners != "avoid"):
        return None
    subgoals = Subgoals(grid)
    if subgoals.count > budget.subgoals or (links := subgoals.graph(budget.linking)) is None:
        return None
    indexed = SubgoalIndex(grid, subgoals, links, regions).search
    if grid.moves == 8 or subgoals.count < MIN_SUBGOALS_TRIED:
        return indexed
    direct = partial(shortest, grid)
    trips = _trial_trips(subgoals.cells, regions)
    with_index, without = (sum(way(*trip).expanded for trip in trips) for way in (indexed, direct))
    return indexed if with_index * CELLS_PER_SUBGOAL <= without else direct


def _trial_trips(cells: Sequence[Cell], regions: Regions) -> list[tuple[Cell, Cell]]:
    """Seeded, so that a map always gets the same index."""
    ends = Random(0).choices(cells, k=2 * TRIAL_TRIPS)
    pairs = zip(ends[::2], ends[1::2], strict=True)
    return [(start, goal) for start, goal in pairs if regions.of(start) == regions.of(goal)]


def _by_cells(grid: Grid, regions: Regions, budget: Budget) -> Search:
    count = min(MAX_LANDMARKS, budget.landmarks // (grid.width * grid.height))
    # Where jumps are long, they are quicker than any search that goes cell by cell.
    if derived(grid, ChosenKernel).jumps or count < MIN_LANDMARKS or not _has_similar_costs(grid):
        return partial(shortest, grid)
    index = LandmarkIndex(grid, regions.members(), count)

    def search(start: Cell, goal: Cell) -> Result[Cell]:
        if index.landmark_bound(start, goal) > index.plain_bound(start, goal) * MIN_BOUND_GAIN:
            return index.search(start, goal)
        return shortest(grid, start, goal)

    return search


def _has_similar_costs(grid: Grid) -> bool:
    """Landmarks subtract long distances. With very different costs, rounding would spoil that."""
    costs = [cost for cost in grid.floor_costs if cost > 0]
    return bool(costs) and costs[-1] <= costs[0] * MAX_COST_RATIO
