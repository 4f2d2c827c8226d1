"""A* on cell numbers, for grids with any costs."""

from collections.abc import Callable
from functools import lru_cache, partial
from heapq import heappop, heappush
from math import inf
from typing import Any

from astarlab.core.gradual import SLICE, Glimpse, Slices
from astarlab.fast.grid.compass import Compass, detours
from astarlab.fast.grid.paths import Found, closest_in, offsets, walk_back
from astarlab.fast.grid.pruning import START, canonical, h_changes, onward, step_table, zone_parts
from astarlab.worlds.derived import twin_of
from astarlab.worlds.grid.cell_costs import Palette
from astarlab.worlds.grid.live_steps import BLOCK, LiveSteps

UNSEEN, OPEN, EXPANDED = range(3)
HAS_STEP = [bytes(255 * (mask >> direction & 1) for mask in range(256)) for direction in range(8)]

# A list of every cell is quicker than a dictionary, but it takes time to make.
LONG_SEARCH_SHARE = 1 / 100

# The canonical order needs every step to add to f: no cost may be 0, or be lost in rounding.
MAX_CANONICAL_COST_RATIO = 1e6


class TerrainSearch:
    """Finds a shortest path along the steps that `masks` allows.

    Costs are exact, so many cells share one f. The heap holds only the different values, each with
    a bucket of cells. A cell's h is fixed, so we can compare f in place of g. Inside a patch
    of one cost, only canonical successors are tried, as on a uniform grid (Carlson and others,
    "Optimal Pathfinding on Weighted Grid Maps", 2023).
    """

    def __init__(self, grid: LiveSteps, *, was_even: bool = False) -> None:
        """`was_even` says that the grid has one cost, apart from its last edit."""
        # One byte a cell: 0 if all its neighbours have the same cost as it, else 1.
        self._knows_borders = grid.moves == 8 and isinstance(grid.costs, Palette)
        is_plain = was_even or grid.costs.is_even or not self._knows_borders
        self._is_border = bytearray(len(grid.masks)) if is_plain else None

    def __call__(
        self, grid: LiveSteps, masks: bytearray, start: int, goal: int, glimpse: Glimpse,
        with_ties: Callable[[Any], object] | None = None,
    ) -> Slices[Found]:  # fmt: skip
        """With `with_ties` it goes on to every shortest path, and gives that f and the states."""
        if (is_border := self._is_border) is None:
            is_border = self._is_border = _borders(grid)
        width, codes, costs = (
            grid.width,
            grid.costs.codes,
            [grid.straight] * 4 + [grid.diagonal] * 4,
        )
        floor_costs = grid.costs.floor_costs if self._knows_borders else [0]
        is_moderate = floor_costs[-1] < floor_costs[0] * MAX_CANONICAL_COST_RATIO
        usual = step_table(width, onward(), -1 if grid.moves == 6 else 1)  # the last step wins ties
        steps = step_table(width, canonical(grid.corners)) if is_moderate else usual, usual
        straight, diagonal = grid.cheapest_steps
        compass = Compass(grid, goal) if grid.moves == 6 else None
        changes_in = (
            _changes_on_hexagons(straight)
            if compass
            else h_changes(straight, diagonal if grid.moves == 8 else 2 * straight)
        )
        a, b, c, d = zone_parts(width + grid.height)
        goal_y, goal_x = divmod(goal, width)
        states, arrivals = bytearray(len(masks)), bytearray(len(masks))
        states[start], arrivals[start] = OPEN, START
        way_to = partial(walk_back, arrivals, offsets(width), start)
        glimpse.way = lambda: way_to(closest_in(states, width, [goal], grid.moves)[0])
        best_f: dict[int, float] | list[float] = {start: 0.0}  # every f is minus the start's h
        buckets = {0.0: [start]}
        heap = [0.0]
        expanded, pause, last_f = 0, SLICE, inf
        while heap and heap[0] <= last_f:
            lowest = heappop(heap)
            bucket = buckets[lowest]
            while bucket:
                cell = bucket.pop()  # the newest, which breaks ties towards the goal
                if states[cell] == EXPANDED:
                    continue
                states[cell] = EXPANDED
                expanded += 1
                if cell == goal:
                    if not with_ties:
                        return way_to(goal), expanded
                    last_f = lowest + tie_slack(grid)
                if expanded == pause:
                    pause += SLICE
                    yield SLICE
                    if expanded > len(masks) * LONG_SEARCH_SHARE and isinstance(best_f, dict):
                        best_f = _as_list(best_f, len(masks))
                if compass:
                    changes = changes_in[compass.towards[cell] or compass.fill(cell)]
                else:
                    x, y = cell % width - goal_x, cell // width - goal_y
                    changes = changes_in[a[x] + b[y] + c[x - y] + d[x + y]]
                for offset, direction in steps[is_border[cell]][arrivals[cell]][masks[cell]]:
                    there = cell + offset
                    state = states[there]
                    if state == EXPANDED:
                        continue
                    f = lowest + costs[direction][codes[there]] + changes[direction]
                    if state == UNSEEN:
                        states[there] = OPEN
                    elif f >= best_f[there]:
                        continue
                    best_f[there] = f
                    arrivals[there] = direction
                    if f in buckets:
                        buckets[f].append(there)
                    else:
                        buckets[f] = [there]
                        heappush(heap, f)
            del buckets[lowest]
        if with_ties:
            with_ties((best_f, states))
        return way_to(goal) if last_f < inf else [], expanded

    def patch(self, grid: LiveSteps) -> None:
        """A new wall makes no border."""
        if not self._knows_borders or self._is_border is None:
            return
        masks, codes, steps = grid.masks, grid.costs.codes, step_table(grid.width, onward())[START]
        for cell in grid.repriced:
            for dx, dy in BLOCK:
                if 0 <= (near := cell + dy * grid.width + dx) < len(masks):
                    around = [codes[near + offset] for offset, _ in steps[masks[near]]]
                    self._is_border[near] = around.count(codes[near]) < len(around)

    def forked(self, origin: LiveSteps) -> "TerrainSearch":
        if self._is_border is None:
            self._is_border = _borders(origin)
        return twin_of(self, _is_border=self._is_border[:])


def tie_slack(grid: LiveSteps) -> float:
    """Paths whose costs are this close are equally short."""
    costs = grid.costs
    return 1e-7 * (costs.cheapest or next(filter(None, costs.floor_costs), 0))


@lru_cache(maxsize=16)
def _changes_on_hexagons(step: float) -> list[list[float]]:
    """As `h_changes`, but for each mask of a `Compass`."""
    return [
        [step * ((away >> bit & 1) - (towards >> bit & 1)) for bit in range(8)]
        for towards, away in enumerate(detours(True)[1])
    ]


def _borders(steps: LiveSteps) -> bytearray:
    # As in `step_masks`, the map is one big integer with a byte for each cell.
    here, differences = int.from_bytes(steps.costs.codes, "little"), 0
    for direction, offset in enumerate(offsets(steps.width)):
        has_step = steps.masks.translate(HAS_STEP[direction])
        if 255 in has_step:
            there = here >> 8 * offset if offset > 0 else here << -8 * offset
            differences |= (here ^ there) & int.from_bytes(has_step, "little")
    differs = bytearray(differences.to_bytes(len(steps.masks), "little"))
    return differs.translate(b"\0" + b"\1" * 255)


def _as_list(values: dict[int, float], length: int) -> list[float]:
    listed = [0.0] * length
    for cell, value in values.items():
        listed[cell] = value
    return listed
