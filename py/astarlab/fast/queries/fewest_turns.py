"""Of all the shortest paths on a grid of squares, one with the fewest turns."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from astarlab.core.distances import octile
from astarlab.core.gradual import Glimpse, Slices
from astarlab.core.lazy import imported
from astarlab.core.numbers import WALL
from astarlab.core.result import Result
from astarlab.fast.grid.choosing import ChosenKernel
from astarlab.fast.grid.paths import from_cells, offsets
from astarlab.fast.grid.pruning import DIRECTIONS_IN
from astarlab.fast.grid.terrain import TerrainSearch, tie_slack
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.live_steps import LiveSteps
from astarlab.worlds.grid.steps import Cell

LeastCost = Callable[[int], float]  # from the start; it may be infinite off the shortest paths


def search(
    grid: Cells, start: Cell, goals: Sequence[Cell], glimpse: Glimpse | None = None
) -> Slices[Result[Cell]]:
    steps, number = grid.live_steps, grid.numbering.number
    targets = [number(goal) for goal in goals if grid[goal] != WALL]
    if len(targets) == 1:
        least, expanded = yield from _around_shortest_paths(
            grid, number(start), targets[0], glimpse
        )
    else:
        found = yield from imported("fast.queries.several_goals:search")(
            grid, start, goals, glimpse
        )
        least, expanded = _within(grid, start, found.cost), found.expanded
    best = min(map(least, targets), default=inf)
    if best == inf:
        return Result(expanded=expanded)
    ends = [target for target in targets if least(target) <= best + tie_slack(steps)]
    return from_cells(grid, _straightest(steps, number(start), ends, least), expanded)


def _around_shortest_paths(
    grid: Cells, start: int, goal: int, glimpse: Glimpse | None
) -> Slices[tuple[LeastCost, int]]:
    chosen, steps, found = derived(grid, ChosenKernel), grid.live_steps, list[LeastCost]()
    a_star = chosen.kernel if isinstance(chosen.kernel, TerrainSearch) else TerrainSearch(steps)
    inner = glimpse.inner(lambda cells: from_cells(grid, cells, 0)) if glimpse else Glimpse()
    _, expanded = yield from a_star(steps, steps.masks, start, goal, inner, found.append)
    [f], (straight, diagonal), width = found, steps.cheapest_steps, steps.width
    there, diagonal = divmod(goal, width), diagonal if steps.moves == 8 else 2 * straight
    return lambda cell: f(cell) - octile(divmod(cell, width), there, straight, diagonal), expanded


def _within(grid: Cells, start: Cell, cost: float) -> LeastCost:
    if cost == inf:
        return lambda _: inf
    within, node = cost + 2 * tie_slack(grid.live_steps), grid.numbering.node
    field = imported("fast.fields.grid_field:GridField")(grid, {start: 0}, within, outward=True)
    return lambda cell: field.get(node(cell), inf)


def _straightest(grid: LiveSteps, start: int, corners: list[int], least: LeastCost) -> list[int]:
    """A step is on a shortest path if it adds exactly its cost to the least cost so far.

    Straight runs of such steps are followed back from the goals, breadth first, to the start.
    """
    masks, codes, slack, offset_of = (
        grid.masks,
        grid.costs.codes,
        tie_slack(grid),
        offsets(grid.width),
    )
    least = _Remembered(least).__getitem__
    runs_to: dict[int, tuple[int, int]] = dict.fromkeys(corners, (0, 0))  # a corner, and the step
    settled: set[int] = set()

    def run_back(cell: int, direction: int) -> Iterator[int]:
        offset, costs = offset_of[direction], grid.straight if direction < 4 else grid.diagonal
        while masks[cell] >> direction & 1 and (before := cell + offset) not in settled:
            if least(before) + costs[codes[cell]] > least(cell) + slack:
                return
            yield (cell := before)

    while start not in runs_to:
        settled.update(corners)  # each of these makes its own runs, so others stop at it
        further = {
            cell: (corner, -offset_of[direction])
            for corner in corners
            for direction in DIRECTIONS_IN[masks[corner]]
            for cell in run_back(corner, direction)
        }
        runs_to.update(further)
        corners = list(further)
        assert corners
    cells = [start]
    while (run := runs_to[cells[-1]])[1]:
        corner, step = run
        cells += range(cells[-1] + step, corner + step, step)
    return cells


class _Remembered(dict[int, float]):
    def __init__(self, least: LeastCost) -> None:
        self._least = least

    def __missing__(self, cell: int) -> float:
        self[cell] = cost = self._least(cell)
        return cost
