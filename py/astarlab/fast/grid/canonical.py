"""A* over canonical successors, for 8-way grids of one cost that have many small walls."""

from functools import cache, partial
from heapq import heappop, heappush

from astarlab.core.distances import ROOT_TWO
from astarlab.core.gradual import SLICE, Glimpse, Slices
from astarlab.fast.grid.paths import Found, offsets, walk_back, way_to_closest
from astarlab.fast.grid.pruning import START, canonical, h_changes, step_table, zone_parts
from astarlab.worlds.grid.live_steps import LiveSteps


def canonical_search(
    grid: LiveSteps, masks: bytearray, start: int, goal: int, glimpse: Glimpse
) -> Slices[Found]:
    """A shortest path along the steps that `masks` allows.

    The heap holds only the different values of f, each with a bucket of cells. What a step adds
    to f is read from a table, so g and h are never computed. Few cells are reached twice.
    When a cell first leaves a bucket, the cheapest way to it has been found.
    """
    width, f_changes_in = grid.width, _f_changes_by_zone()
    steps, offset_of = step_table(width, canonical(grid.corners)), [0, *offsets(width)]
    a, b, c, d = zone_parts(width + grid.height)
    goal_y, goal_x = divmod(goal, width)
    arrivals = bytearray(len(masks))  # 0 until a cell is expanded
    glimpse.way = partial(way_to_closest, arrivals, offset_of, grid, start, goal)
    buckets = {0.0: [(start, START)]}
    heap = [0.0]
    expanded, pause = 0, SLICE
    while heap:
        lowest = heappop(heap)
        bucket = buckets[lowest]
        while bucket:
            cell, arrival = bucket.pop()  # the newest, which breaks ties towards the goal
            if arrivals[cell]:
                continue
            arrivals[cell] = arrival + 1
            expanded += 1
            if cell == goal:
                return walk_back(arrivals, offset_of, start, goal), expanded
            if expanded == pause:
                pause += SLICE
                yield SLICE
            x, y = cell % width - goal_x, cell // width - goal_y
            f_changes = f_changes_in[a[x] + b[y] + c[x - y] + d[x + y]]
            for offset, direction in steps[arrival][masks[cell]]:
                there = cell + offset
                if not arrivals[there]:
                    f = lowest + f_changes[direction]
                    if f in buckets:
                        buckets[f].append((there, direction))
                    else:
                        buckets[f] = [(there, direction)]
                        heappush(heap, f)
        del buckets[lowest]
    return [], expanded


@cache
def _f_changes_by_zone() -> list[list[float]]:
    """For each zone and direction, what that step adds to f."""
    costs = [1.0] * 4 + [ROOT_TWO] * 4
    return [
        [costs[direction] + change for direction, change in enumerate(changes)]
        for changes in h_changes(1.0, ROOT_TWO)
    ]
