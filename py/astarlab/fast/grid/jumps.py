"""Jump point search whose straight jumps are `bytes.find`, for uniform 8-way grids.

Harabor and Grastien, "Improving Jump Point Search", 2014.
"""

import math
from functools import cache
from heapq import heappop, heappush

from astarlab.core.distances import ROOT_TWO
from astarlab.core.gradual import Glimpse, Slices
from astarlab.fast.grid.paths import Found, trail
from astarlab.fast.grid.pruning import DIRECTIONS_IN, START, canonical
from astarlab.worlds.derived import twin_of
from astarlab.worlds.grid.live_steps import LiveSteps
from astarlab.worlds.grid.steps import DIRECTIONS, by_column

EAST, SOUTH, WEST, NORTH = range(4)
STRAIGHT_STEPS = 0b1111

# A diagonal jump stops after this many steps, so that a short query does not scan the whole map.
MAX_DIAGONAL = 24
SLICE = 8  # a jump point takes as long as many cells do
MAX_REMEMBERED = 30_000  # points; each takes about 400 bytes

Jump = tuple[int, float, int]  # where it ends, its length, and the direction that arrives there


class JumpSearch:
    """Finds the turning points of a shortest path: between two, the diagonal steps come first.

    For each straight direction, a string has a 1 wherever a run stops: a wall is ahead, or the
    cell has a forced neighbour. The strings for south and north go column by column.

    Most jumps are the same for any goal, so later queries use them again, until the next edit.
    """

    def __init__(self, grid: LiveSteps) -> None:
        self.width, self.height, self.masks = grid.width, grid.height, grid.masks
        self.pruning, self.stop_tables = canonical(grid.corners), _stop_tables(grid.corners)
        flipped_masks = by_column(self.masks, grid.width)
        self.stops = [
            (flipped_masks if direction in (SOUTH, NORTH) else self.masks).translate(table)
            for direction, table in enumerate(self.stop_tables)
        ]
        self.remembered: dict[int, tuple[int, tuple[Jump, ...]]] = {}  # results of `_jumps`

    def __call__(self, start: int, goal: int, glimpse: Glimpse) -> Slices[Found]:
        if len(self.remembered) > MAX_REMEMBERED:
            self.remembered = {}
        width, remembered = self.width, self.remembered
        goal_y, goal_x = divmod(goal, width)
        cost_so_far = {start: 0.0}
        came_from: dict[int, int] = {}
        known_cost, unknown, extra = cost_so_far.get, math.inf, ROOT_TWO - 1
        not_known: tuple[int, tuple[Jump, ...]] = width, ()
        # (f, -g, ...): if f is equal, the point with the highest g goes first.
        frontier = [(0.0, 0.0, start, START)]
        expanded = 0

        def way_so_far() -> list[int]:
            closest = min(
                cost_so_far, key=lambda at: math.dist(divmod(at, width), (goal_y, goal_x))
            )
            return trail(closest, came_from)[::-1]

        glimpse.way = way_so_far
        while frontier:
            _, minus_g, point, arrival = heappop(frontier)
            if -minus_g > cost_so_far[point]:
                continue
            expanded += 1
            if point == goal:
                return trail(goal, came_from)[::-1], expanded
            if not expanded % SLICE:
                yield SLICE
            # Jumps can meet the goal only if a diagonal reaches its row or its column.
            dx, dy = abs(point % width - goal_x), abs(point // width - goal_y)
            key = point * (START + 1) + arrival
            reach, jumps = remembered.get(key, not_known)
            if reach >= dx or reach >= dy:
                # Near the goal, a long diagonal is seldom of use.
                leg = range(min(MAX_DIAGONAL, max(min(dx, dy), (dx + dy) // 4, 1)))
                reach, jumps = found = self._jumps(point, arrival, goal, leg)
                if reach < dx and reach < dy and len(remembered) <= MAX_REMEMBERED:
                    remembered[key] = found
            for there, length, direction in jumps:
                g = length - minus_g
                if g < known_cost(there, unknown):
                    cost_so_far[there] = g
                    came_from[there] = point
                    dx, dy = abs(there % width - goal_x), abs(there // width - goal_y)
                    h = dx + dy * extra if dx > dy else dy + dx * extra
                    heappush(frontier, (g + h, -g, there, direction))
        return [], expanded

    def patch(self, grid: LiveSteps) -> None:
        east, south, west, north = self.stops
        at_east, at_south, at_west, at_north = self.stop_tables
        width, height, masks = self.width, self.height, self.masks
        for cell in grid.narrowed or grid.gained:
            flipped, mask = cell % width * height + cell // width, masks[cell]
            east[cell], west[cell] = at_east[mask], at_west[mask]
            south[flipped], north[flipped] = at_south[mask], at_north[mask]
        self.remembered = {}

    def forked(self, grid: LiveSteps) -> "JumpSearch":
        return twin_of(self, masks=grid.masks, stops=[each[:] for each in self.stops])

    def _jumps(
        self, point: int, arrival: int, goal: int, leg: range
    ) -> tuple[int, tuple[Jump, ...]]:
        """The steps of the longest diagonal that was followed, and the next jump points."""
        width, height, masks, pruning = self.width, self.height, self.masks, self.pruning
        east, south, west, north = self.stops
        # A "flipped" number counts cells column by column.
        flipped_point = point % width * height + point // width
        flipped_goal = goal % width * height + goal // width
        found, longest = [], 0.0
        worthwhile = pruning[arrival][masks[point]]
        # The straight jumps from the point itself, then those from each cell of each diagonal.
        for heading in (START, *DIRECTIONS_IN[worthwhile & ~STRAIGHT_STEPS]):
            cell, flipped, g = point, flipped_point, 0.0
            if heading == START:
                steps, onward = worthwhile, 0
            else:
                dx, dy = DIRECTIONS[heading]
                offset, flipped_offset = dy * width + dx, dx * height + dy
                pruned, onward = pruning[heading], 1 << heading
            for _ in leg:
                if onward:
                    cell += offset
                    flipped += flipped_offset
                    g += ROOT_TWO
                    steps = pruned[masks[cell]]
                    has_other_diagonal = steps & ~onward > STRAIGHT_STEPS
                    if cell == goal or has_other_diagonal:
                        found.append((cell, g, heading))
                        break
                if steps & 1:
                    end = east.find(1, cell + 1)
                    if cell < goal <= end:
                        found.append((goal, g + (goal - cell), EAST))
                    elif pruning[EAST][masks[end]]:
                        found.append((end, g + (end - cell), EAST))
                if steps & 4:
                    end = west.rfind(1, 0, cell)
                    if end <= goal < cell:
                        found.append((goal, g + (cell - goal), WEST))
                    elif pruning[WEST][masks[end]]:
                        found.append((end, g + (cell - end), WEST))
                if steps & 2:
                    run = south.find(1, flipped + 1) - flipped
                    if 0 < flipped_goal - flipped <= run:
                        found.append((goal, g + (flipped_goal - flipped), SOUTH))
                    elif pruning[SOUTH][masks[end := cell + run * width]]:
                        found.append((end, g + run, SOUTH))
                if steps & 8:
                    run = flipped - north.rfind(1, 0, flipped)
                    if 0 < flipped - flipped_goal <= run:
                        found.append((goal, g + (flipped - flipped_goal), NORTH))
                    elif pruning[NORTH][masks[end := cell - run * width]]:
                        found.append((end, g + run, NORTH))
                if not steps & onward:
                    break
            else:
                found.append((cell, g, heading))
            if g > longest:
                longest = g
        return round(longest / ROOT_TWO), tuple(found)


def jump_point_density(grid: LiveSteps) -> float:
    """The share of free cells in which a jump east or south finds a forced neighbour."""
    masks = grid.masks
    turns = sum(masks.translate(table).count(1) for table in _turn_tables(grid.corners))
    return turns / max(1, 2 * (len(masks) - masks.count(0)))


@cache
def _stop_tables(corners: str) -> list[bytes]:
    pruning = canonical(corners)
    return [
        bytes(steps != 1 << direction for steps in pruning[direction]) for direction in range(4)
    ]


@cache
def _turn_tables(corners: str) -> list[bytes]:
    """Whether a cell can be entered going east (or south), and then has a step not straight on."""
    pruning = canonical(corners)
    return [
        bytes(bool(mask & 1 << back and pruning[on][mask] & ~(1 << on)) for mask in range(256))
        for on, back in ((EAST, WEST), (SOUTH, NORTH))
    ]
