"""A* without a heap, for uniform grids that have no diagonal steps.

Hadlock, "A Shortest Path Algorithm for Grid Graphs", 1977.
"""

from functools import lru_cache

from astarlab.fast.grid_paths import Found, offsets
from astarlab.fast.grid_pruning import BIT, PLACES
from astarlab.worlds.grid import Grid

EAST, SOUTH, WEST, NORTH = BIT[1, 0], BIT[0, 1], BIT[-1, 0], BIT[0, -1]


class StackSearch:
    """Finds a shortest path along the steps that `masks` allows.

    A step towards the goal keeps f as it is, and any other adds 2. So each round takes every step
    towards the goal that it can, and the next round begins one step away from those cells.
    """

    def __init__(self, grid: Grid, masks: bytes) -> None:
        self.width, self.height, self.masks = grid.width, grid.height, masks
        self.steps = _step_table(grid.width)

    def __call__(self, start: int, goal: int) -> Found:
        masks, steps = self.masks, self.steps
        towards = self._towards(goal)
        # The first way to a cell is a shortest one, so its bit is all there is to remember.
        arrivals = bytearray(len(masks))
        arrivals[start] = EAST
        stack = [start]
        expanded = 0
        while stack:
            this_round = []
            while stack:
                cell = stack.pop()
                this_round.append(cell)
                if cell == goal:
                    return self._walk_back(arrivals, start, goal), expanded + len(this_round)
                for offset, bit in steps[masks[cell] & towards[cell]]:
                    there = cell + offset
                    if not arrivals[there]:
                        arrivals[there] = bit
                        stack.append(there)
            expanded += len(this_round)
            for cell in this_round:
                for offset, bit in steps[masks[cell] & ~towards[cell]]:
                    there = cell + offset
                    if not arrivals[there]:
                        arrivals[there] = bit
                        stack.append(there)
        return [], expanded

    def _towards(self, goal: int) -> bytes:
        """For each cell, the mask of the steps that bring it nearer to the goal."""
        y, x = divmod(goal, self.width)
        above, level, below = (
            bytes([down | EAST]) * x + bytes([down]) + bytes([down | WEST]) * (self.width - x - 1)
            for down in (SOUTH, 0, NORTH)
        )
        return b"".join([above] * y + [level] + [below] * (self.height - y - 1))

    def _walk_back(self, arrivals: bytearray, start: int, cell: int) -> list[int]:
        cells = [cell]
        while cell != start:
            cell -= self.steps[arrivals[cell]][0][0]
            cells.append(cell)
        return cells[::-1]


@lru_cache(maxsize=16)
def _step_table(width: int) -> list[tuple[tuple[int, int], ...]]:
    """For each mask of straight steps, the offset and the bit of each."""
    offset_of = offsets(width)
    return [tuple((offset_of[place], 1 << place) for place in places) for places in PLACES[:16]]
