"""Straight lines between the centres of cells."""

import math
from collections.abc import Sequence

from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Cell

SIDES_NEEDED = {"avoid": 2, "cut": 1, "squeeze": 0}


def in_sight(grid: Grid, a: Cell, b: Cell, max_cost: float = math.inf) -> bool:
    """Whether the line from a to b enters no wall, nor any cell that costs more than `max_cost`.

    Where it passes exactly through a corner, the grid's corner rule decides.
    """
    palette, codes, width = grid.cell_costs.costs, grid.cell_costs.codes, grid.width
    needed = SIDES_NEEDED[grid.corners] if grid.moves == 8 else 2
    across, down = abs(b[0] - a[0]), abs(b[1] - a[1])
    step_x, step_y = (1 if b[0] > a[0] else -1), (width if b[1] > a[1] else -width)
    at, end = a[1] * width + a[0], b[1] * width + b[0]
    lead = down - across  # below zero while the next side that it crosses is a vertical one
    while at != end:
        if lead < 0:
            at, lead = at + step_x, lead + 2 * down
        elif lead > 0:
            at, lead = at + step_y, lead - 2 * across
        elif sum(palette[codes[at + side]] < math.inf for side in (step_x, step_y)) < needed:
            return False
        else:
            at, lead = at + step_x + step_y, 2 * (down - across)
        cost = palette[codes[at]]
        if cost > max_cost or cost == math.inf:
            return False
    return True


def waypoints(grid: Grid, path: Sequence[Cell]) -> list[Cell]:
    """A few of the path's cells, joined by straight lines that cross no wall.

    A line crosses no cell that costs more than the cheapest cell of the steps that it replaces.
    """
    palette, codes, width = grid.cell_costs.costs, grid.cell_costs.codes, grid.width
    kept, costs = [0], [palette[codes[y * width + x]] for x, y in path]
    cheapest, straight = math.inf, True  # of the stretch since the last cell kept
    for at in range(1, len(path) - 1):
        cheapest = min(cheapest, costs[at], costs[at + 1])
        straight = straight and in_line(*path[at - 1 : at + 2])
        if not straight and not in_sight(grid, path[kept[-1]], path[at + 1], cheapest):
            kept.append(at)
            cheapest, straight = math.inf, True
    return [path[at] for at in sorted({*kept, len(path) - 1})] if path else []


def in_line(a: Cell, b: Cell, c: Cell) -> bool:
    return (b[0] - a[0]) * (c[1] - b[1]) == (b[1] - a[1]) * (c[0] - b[0])
