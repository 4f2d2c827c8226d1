"""On terrain, three searches can each be the quickest: bits, A*, and a spread from both ends.

A search that was expected to be quick is left when it has taken about as long as the next would.
"""

from astarlab.core.gradual import SLICE, Glimpse, Slices, at_most
from astarlab.fast.grid.dead_ends import Kernel
from astarlab.fast.grid.paths import Found
from astarlab.fast.spreads.bits import BitFront
from astarlab.fast.spreads.choosing import numpy_pays
from astarlab.fast.spreads.two_ends import from_both_ends
from astarlab.fast.spreads.window import whole
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.cell_costs import Palette
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.live_steps import LiveSteps

# Work is counted in expansions of A*.
SET_UP_WORK, WORK_TO_REACH = 1 / 100, 1 / 4  # of a spread, for each cell
BIT_WORK, BIT_WORK_PER_CELL = 1 / 20, 1 / 100_000  # of one operation on a front of bits
# By the moves: if about this share of the cells are cheap, a path can keep to them (percolation).
CHEAP_SHARE = {4: 0.65, 6: 0.55, 8: 0.45}
PLAIN_SHARE = 0.9  # if this share are, h is almost exact
WEAK_H = 1.5  # if a path has to pay this many times the cheapest cost, A* floods the map too


def search(
    grid: Cells,
    a_star: Kernel,
    steps: LiveSteps,
    masks: bytearray,
    start: int,
    goal: int,
    glimpse: Glimpse,
) -> Slices[Found]:
    size, spent = len(masks), 0
    dx, dy = (
        abs(start % steps.width - goal % steps.width),
        abs(start // steps.width - goal // steps.width),
    )
    area = min(size, 2 * (dx * dx + dy * dy))
    spreading = size * SET_UP_WORK + area * WORK_TO_REACH
    is_far = area * WORK_TO_REACH >= size * SET_UP_WORK
    has_weak_h, step_work, usual_steps = derived(grid, _character) if is_far else (False, 0, 0)
    if step_work and (dx + dy) * usual_steps * step_work < spreading / 2:
        found = yield from derived(grid, BitFront).search(
            start, goal, spreading / step_work, glimpse
        )
        if not isinstance(found, int):
            return found
        spent, area = found, size
    elif not has_weak_h:
        slices = a_star(steps, masks, start, goal, glimpse)
        if steps.moves == 8 and not numpy_pays(size):
            return (yield from slices)  # with diagonals, plain Python spreads no faster than A*
        if path := (yield from at_most(spreading, slices)):
            return path
        spent, area = (int(spreading) // SLICE + 1) * SLICE, size
    cells, expanded = yield from from_both_ends(derived(grid, whole), start, goal, area, glimpse)
    return cells, spent + expanded


def _character(grid: Cells) -> tuple[bool, float, float]:
    """Whether h is weak. Where bits can be used: the work of a step, and the steps for a cell."""
    costs = grid.cell_costs
    plain, usual = costs.usual_costs(PLAIN_SHARE, CHEAP_SHARE[grid.moves])
    has_weak_h = usual >= WEAK_H * costs.cheapest
    may_use_bits = grid.moves != 8 and isinstance(costs, Palette) and plain > costs.cheapest
    if not (may_use_bits and (whole_costs := derived(grid, whole).whole_costs)):
        return has_weak_h, 0, 0
    operations = 2 * (grid.moves + len(costs.floor_costs))
    work = operations * (BIT_WORK + BIT_WORK_PER_CELL * len(costs.codes))
    return has_weak_h, work, whole_costs[0] * (usual + costs.cheapest) / 2
