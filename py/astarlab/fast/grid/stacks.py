"""A* without a heap, for grids of one cost whose steps are all equally long.

Hadlock, "A Shortest Path Algorithm for Grid Graphs", 1977.
"""

from collections import deque
from functools import lru_cache, partial

from astarlab.core.gradual import SLICE, Glimpse, Slices
from astarlab.fast.grid.compass import Compass, detours
from astarlab.fast.grid.paths import Found, offsets, walk_back, way_to_closest
from astarlab.fast.grid.pruning import DIRECTIONS_IN
from astarlab.worlds.grid.live_steps import LiveSteps


def stack_search(
    grid: LiveSteps, masks: bytearray, start: int, goal: int, glimpse: Glimpse
) -> Slices[Found]:
    """A shortest path along the steps that `masks` allows.

    A step towards the goal keeps f as it is. So each round takes every such step that it can, and
    the next round begins with the detours that add least to f.
    """
    (steps, offset_of), compass = _tables(grid.width), Compass(grid, goal)
    towards, fill, by_loss = compass.towards, compass.fill, detours(grid.moves == 6)
    # The first way to a cell is a shortest one, so we need to keep only its direction.
    arrivals = bytearray(len(masks))
    arrivals[start] = 1
    glimpse.way = partial(way_to_closest, arrivals, offset_of, grid, start, goal)
    stack, rounds = [start], deque[list[int]](maxlen=len(by_loss))  # the latest is first
    expanded, pause = 0, SLICE
    while stack or any(rounds):
        rounds.appendleft(this_round := [])
        while stack:
            cell = stack.pop()
            this_round.append(cell)
            expanded += 1
            if cell == goal:
                return walk_back(arrivals, offset_of, start, goal), expanded
            if expanded == pause:
                pause += SLICE
                yield SLICE
            for offset, arrival in steps[masks[cell] & (towards[cell] or fill(cell))]:
                there = cell + offset
                if not arrivals[there]:
                    arrivals[there] = arrival
                    stack.append(there)
        for cells, detour in zip(rounds, by_loss, strict=False):
            for cell in cells:
                for offset, arrival in steps[masks[cell] & detour[towards[cell]]]:
                    there = cell + offset
                    if not arrivals[there]:
                        arrivals[there] = arrival
                        stack.append(there)
    return [], expanded


@lru_cache(maxsize=16)
def _tables(width: int) -> tuple[list[tuple[tuple[int, int], ...]], list[int]]:
    """For each mask, the offset and the number of each step. They are counted from 1."""
    offset_of = [0, *offsets(width)]
    steps = [(offset, number) for number, offset in enumerate(offset_of)][1:]
    return [tuple([steps[each] for each in directions]) for directions in DIRECTIONS_IN], offset_of
