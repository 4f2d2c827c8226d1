"""Of all the shortest paths on a grid, one with the fewest turns."""

from collections.abc import Iterator, Sequence
from math import inf

from astarlab.search.flood import flood
from astarlab.solver.heuristics import estimator
from astarlab.solver.on_grids.jump_points import filled_in
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import DIRECTIONS, Cell

ROUNDING = 1e-7  # of the cheapest cost: paths this close are equally short


def fewest_turns(grid: Grid, start: Cell, goals: Sequence[Cell]) -> list[Cell]:
    """Return the path. There must be one.

    A step is on a shortest path if it adds exactly its cost to the least cost so far. Straight
    runs of such steps are followed back from the goals, breadth first, until one meets the start.
    """
    slack = ROUNDING * next((cost for cost in grid.floor_costs if cost), 0)
    least, best = _least_costs(grid, start, goals, slack)
    corners = [goal for goal in goals if least.get(goal, inf) <= best + slack]
    runs_to: dict[Cell, Cell | None] = dict.fromkeys(corners)

    def run_back(cell: Cell, dx: int, dy: int) -> Iterator[Cell]:
        while (before := (cell[0] - dx, cell[1] - dy)) in least and before not in settled:
            cost = dict(grid.steps.successors(before)).get(cell, inf)
            if least[before] + cost > least[cell] + slack:
                return
            yield (cell := before)

    settled: set[Cell] = set()
    while start not in runs_to:
        settled.update(corners)  # each of these makes its own runs, so others stop at it
        further = {
            cell: corner
            for corner in corners
            for dx, dy in DIRECTIONS[: grid.moves]
            for cell in run_back(corner, dx, dy)
        }
        runs_to.update(further)
        corners = list(further)
    points = [start]
    while onward := runs_to[points[-1]]:
        points.append(onward)
    return filled_in(points)


def _least_costs(
    grid: Grid, start: Cell, goals: Sequence[Cell], slack: float
) -> tuple[dict[Cell, float], float]:
    """The least cost to every cell that may lie on a shortest path, and that path's cost."""
    estimate, wanted = estimator(grid, goals), set(goals)
    least, best = {}, inf
    for cell, g in flood([start], grid.steps.successors, estimate):
        if g + estimate(cell) > best + slack:
            break
        least[cell] = g
        if cell in wanted:
            best = min(best, g)
    return least, best
