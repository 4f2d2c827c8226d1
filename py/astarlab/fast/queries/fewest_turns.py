"""Of all the shortest paths on a grid of squares, one with the fewest turns."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from astarlab.core.gradual import Glimpse, Slices
from astarlab.core.lazy import OnDemand, imported
from astarlab.core.numbers import WALL
from astarlab.core.result import Result
from astarlab.fast.grid.choosing import ChosenKernel
from astarlab.fast.grid.paths import from_cells
from astarlab.fast.grid.pruning import START, onward, step_table
from astarlab.fast.grid.terrain import EXPANDED, TerrainSearch, tie_slack
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.live_steps import LiveSteps
from astarlab.worlds.grid.steps import Cell

LeastCosts = Mapping[int, float]  # from the start; they may be infinite off the shortest paths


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
    best = min(map(least.__getitem__, targets), default=inf)
    if best == inf:
        return Result(expanded=expanded)
    ends = [target for target in targets if least[target] <= best + tie_slack(steps)]
    return from_cells(grid, _straightest(steps, number(start), ends, least), expanded)


def _around_shortest_paths(
    grid: Cells, start: int, goal: int, glimpse: Glimpse | None
) -> Slices[tuple[LeastCosts, int]]:
    chosen, steps, found = derived(grid, ChosenKernel), grid.live_steps, list[Any]()
    a_star = chosen.kernel if isinstance(chosen.kernel, TerrainSearch) else TerrainSearch(steps)
    inner = glimpse.inner(lambda cells: from_cells(grid, cells, 0)) if glimpse else Glimpse()
    _, expanded = yield from a_star(steps, steps.masks, start, goal, inner, found.append)
    [(best_f, states)], (straight, diagonal), width = found, steps.cheapest_steps, steps.width
    (goal_y, goal_x), more = (
        divmod(goal, width),
        diagonal - straight if steps.moves == 8 else straight,
    )

    def least(cell: int) -> float:
        if states[cell] != EXPANDED:
            return inf
        dx, dy = abs(cell % width - goal_x), abs(cell // width - goal_y)
        return best_f[cell] - (straight * dx + more * dy if dx > dy else straight * dy + more * dx)  # type: ignore[no-any-return]

    return OnDemand(least), expanded


def _within(grid: Cells, start: Cell, cost: float) -> LeastCosts:
    if cost == inf:
        return OnDemand(lambda _: inf)
    within, node = cost + 2 * tie_slack(grid.live_steps), grid.numbering.node
    field = imported("fast.fields.grid_field:GridField")(grid, {start: 0}, within, outward=True)
    return OnDemand(lambda cell: field.get(node(cell), inf))


def _straightest(grid: LiveSteps, start: int, corners: list[int], least: LeastCosts) -> list[int]:
    """A step is on a shortest path if it adds exactly its cost to the least cost so far.

    Straight runs of such steps are followed back from the goals, breadth first, to the start.
    """
    masks, codes, slack = grid.masks, grid.costs.codes, tie_slack(grid)
    steps, costs = (
        step_table(grid.width, onward())[START],
        [grid.straight] * 4 + [grid.diagonal] * 4,
    )
    runs_to = dict.fromkeys(corners, (0, 0))  # the next corner, and the step away from it
    settled: set[int] = set()
    while corners and start not in runs_to:
        settled.update(corners)  # each of these makes its own runs, so others stop at it
        further = {}
        for corner in corners:
            for offset, direction in steps[masks[corner]]:
                cell, cost_of = corner, costs[direction]
                while (
                    (before := cell + offset) not in settled
                    and masks[cell] >> direction & 1
                    and least[before] + cost_of[codes[cell]] <= least[cell] + slack
                ):
                    further[cell := before] = corner, offset
        runs_to |= further
        corners = list(further)
    cells = [start]
    while (run := runs_to[cells[-1]])[1]:
        corner, offset = run
        cells += range(cells[-1] - offset, corner - offset, -offset)
    return cells
