"""A* on cell numbers, with a bucket for each value of f. It suits every grid."""

import math
from functools import lru_cache
from heapq import heappop, heappush

from astarlab.distances import ROOT_TWO
from astarlab.fast.grid_paths import Found, offsets
from astarlab.fast.grid_pruning import PLACES, START, Pruning, canonical, onward
from astarlab.worlds.grid import Grid
from astarlab.worlds.steps import DIRECTIONS

# A step is (offset, dx, dy, its place in DIRECTIONS, whether it is diagonal).
Step = tuple[int, int, int, int, int]

EXPANDED = 16  # added to a cell's arrival, which spares a closed set


class BucketSearch:
    """Finds a shortest path along the steps that `masks` allows.

    Costs are exact, so many cells share one f. The heap holds only the different values, and the
    newest cell in a bucket goes first, which breaks ties towards the goal.
    """

    def __init__(self, grid: Grid, masks: bytes) -> None:
        steps = grid.steps
        self.width, self.masks, self.codes = grid.width, masks, steps.codes
        if len(grid.floor_costs) == 1 and grid.moves == 8:
            # One cost is as good as another, and the canonical order needs one above zero.
            self.costs = [1.0] * len(steps.palette), [ROOT_TWO] * len(steps.palette)
            self.steps = _step_table(grid.width, canonical(grid.corners))
        else:
            self.costs = steps.straight, steps.diagonal
            self.steps = _step_table(grid.width, onward())
        cheapest = steps.palette.index(grid.floor_costs[0])
        straight, diagonal = (costs[cheapest] for costs in self.costs)
        # h is so much a cell of the longer distance to the goal, and so much of the shorter.
        self.rates = straight, diagonal - straight if grid.moves == 8 else straight

    def __call__(self, start: int, goal: int) -> Found:
        width, masks, codes = self.width, self.masks, self.codes
        steps, costs, (longer, shorter) = self.steps, self.costs, self.rates
        goal_y, goal_x = divmod(goal, width)
        arrivals = bytearray(len(masks))
        arrivals[start] = START
        cost_so_far = {start: 0.0}
        known_cost, unknown = cost_so_far.get, math.inf
        buckets = {0.0: [start]}
        heap = [0.0]
        expanded = 0
        while heap:
            lowest = heappop(heap)
            bucket = buckets[lowest]
            while bucket:
                cell = bucket.pop()
                arrival = arrivals[cell]
                if arrival >= EXPANDED:
                    continue
                expanded += 1
                if cell == goal:
                    return self._walk_back(arrivals, start, goal), expanded
                arrivals[cell] = arrival + EXPANDED
                here = cost_so_far[cell]
                x, y = cell % width - goal_x, cell // width - goal_y
                for offset, dx, dy, place, is_diagonal in steps[arrival][masks[cell]]:
                    there = cell + offset
                    if arrivals[there] >= EXPANDED:
                        continue
                    g = here + costs[is_diagonal][codes[there]]
                    if g < known_cost(there, unknown):
                        cost_so_far[there] = g
                        arrivals[there] = place
                        dx, dy = abs(x + dx), abs(y + dy)
                        f = g + (
                            dx * longer + dy * shorter if dx > dy else dy * longer + dx * shorter
                        )
                        if f in buckets:
                            buckets[f].append(there)
                        else:
                            buckets[f] = [there]
                            heappush(heap, f)
            del buckets[lowest]
        return [], expanded

    def _walk_back(self, arrivals: bytearray, start: int, cell: int) -> list[int]:
        offset_of = offsets(self.width)
        cells = [cell]
        while cell != start:
            cell -= offset_of[arrivals[cell] % EXPANDED]
            cells.append(cell)
        return cells[::-1]


@lru_cache(maxsize=16)  # it depends on no cell, so it can outlive an edit
def _step_table(width: int, pruning: Pruning) -> list[list[tuple[Step, ...]]]:
    steps = [
        (dy * width + dx, dx, dy, place, abs(dx * dy)) for place, (dx, dy) in enumerate(DIRECTIONS)
    ]
    by_mask = [tuple(steps[place] for place in places) for places in PLACES]
    return [[by_mask[mask] for mask in row] for row in pruning]
