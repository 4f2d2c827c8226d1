"""Tables of steps: which are worth taking from a cell, and how each one changes h.

`pruning[arrival][mask]` is a smaller mask. `arrival` is an index into `DIRECTIONS`, or `START`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import product

from astarlab.core.distances import octile
from astarlab.fast.grid.paths import offsets
from astarlab.worlds.grid.steps import DIRECTIONS, Cell

Pruning = tuple[bytes, ...]

MAX_LISTED_REACH = 2**16
START = len(DIRECTIONS)
BIT = {step: 1 << direction for direction, step in enumerate(DIRECTIONS)}
DIRECTIONS_IN = tuple(
    tuple(direction for direction in range(8) if mask >> direction & 1) for mask in range(256)
)


@cache
def canonical(corners: str) -> Pruning:
    """For uniform costs: of equally short paths, keep the one that takes its diagonals first.

    Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", 2011, and
    Sturtevant and Rabin, "Canonical Orderings on Grids", 2016.
    """
    return _table(partial(_canonical, corners == "avoid"))


@cache
def onward() -> Pruning:
    """For any costs: skip the previous cell, and those that are a straight step from it."""
    return _table(_onward)


@lru_cache(maxsize=16)  # it depends on no cell, so it stays valid after an edit
def step_table(
    width: int, pruning: Pruning, order: int = 1
) -> list[list[tuple[tuple[int, int], ...]]]:
    """`pruning`, with each mask replaced by the offset and the direction of its steps."""
    steps = [(offset, direction) for direction, offset in enumerate(offsets(width))]
    by_mask = [
        tuple(steps[direction] for direction in directions[::order]) for directions in DIRECTIONS_IN
    ]
    return [[by_mask[mask] for mask in row] for row in pruning]


def _table(worthwhile: Callable[[Cell, int], int]) -> Pruning:
    rows = (bytes(mask & worthwhile(step, mask) for mask in range(256)) for step in DIRECTIONS)
    return (*rows, bytes(range(256)))


def _canonical(avoids_corners: bool, step: Cell, mask: int) -> int:
    """Straight on, the two parts of a diagonal, and the turns (t) that a wall forces:

    corners avoided    # t t      corners cut    . # t      t . .
                       → → .                     → → .      # ↗ .
                                                            ↗ . .
    """
    dx, dy = step
    kept = BIT[step]
    if dx and dy:
        kept |= BIT[dx, 0] | BIT[0, dy]
        if not avoids_corners:
            kept |= 0 if mask & BIT[-dx, 0] else BIT[-dx, dy]
            kept |= 0 if mask & BIT[0, -dy] else BIT[dx, -dy]
        return kept
    for side_x, side_y in (dy, dx), (-dy, -dx):
        side, ahead = BIT[side_x, side_y], BIT[side_x + dx, side_y + dy]
        if avoids_corners and not mask & BIT[side_x - dx, side_y - dy]:
            kept |= side | ahead
        elif not avoids_corners and not mask & side:
            kept |= ahead
    return kept


def _onward(step: Cell, mask: int) -> int:
    return sum(bit for (dx, dy), bit in BIT.items() if abs(step[0] + dx) + abs(step[1] + dy) > 1)


@dataclass(frozen=True)
class ZonePart:
    """`part[number]` tells the numbers from -limit to limit apart. Others count as the limit."""

    limit: int
    weight: int

    def __getitem__(self, number: int) -> int:
        return (max(-self.limit, min(number, self.limit)) + self.limit) * self.weight

    def listed(self, reach: int) -> list[int]:
        """The same as a list, which is quicker. Negative numbers index from its end."""
        above, below = [self[reach]] * reach, [self[-reach]] * reach
        return [self[0], self[1], *above, *below, self[-1]]


@lru_cache(maxsize=4)
def zone_parts(reach: int) -> list[list[int]] | list[ZonePart]:
    """Parts a, b, c and d: the cell (x, y) from the goal is in zone a[x] + b[y] + c[x-y] + d[x+y].

    The row, the column and the two diagonals through the goal cut the map into zones. Inside a
    zone h is linear, so a step in one direction always changes it by the same amount.
    """
    parts = [ZonePart(1, 75), ZonePart(1, 25), ZonePart(2, 5), ZonePart(2, 1)]
    return parts if reach > MAX_LISTED_REACH else [part.listed(reach) for part in parts]


@lru_cache(maxsize=16)
def h_changes(straight: float, diagonal: float) -> list[list[float]]:
    """For each zone and each of the `DIRECTIONS`, given the least that a step can cost."""
    a, b, c, d = zone_parts(6)
    table: list[list[float]] = [[]] * (3 * 3 * 5 * 5)  # the values of a, b, c and d
    for x, y in product(range(-3, 4), repeat=2):
        h = octile((x, y), (0, 0), straight, diagonal)
        table[a[x] + b[y] + c[x - y] + d[x + y]] = [
            octile((x + dx, y + dy), (0, 0), straight, diagonal) - h for dx, dy in DIRECTIONS
        ]
    return table
