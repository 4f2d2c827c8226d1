"""Which steps lead towards a goal, where each step is 1 long: on 4-way squares, and on hexagons."""

from functools import cache, lru_cache

from astarlab.fast.grid.pruning import BIT
from astarlab.worlds.grid.live_steps import LiveSteps
from astarlab.worlds.grid.steps import HEX_BITS

EAST, SOUTH, WEST, NORTH = BIT[1, 0], BIT[0, 1], BIT[-1, 0], BIT[0, -1]
# A hexagon has no use for two of the eight bits. Both are set, to show the kind of its row.
ROW_MARKS = tuple(255 - sum(bits) for bits in HEX_BITS)
MAX_KEPT_WIDTH = 4096


class Compass:
    """`towards[cell] or fill(cell)` is the mask of the steps that bring a cell nearer to the goal.

    The rows of hexagons all differ, so each is filled in only when a search comes to it.
    """

    def __init__(self, steps: LiveSteps, goal: int) -> None:
        self._width, self._is_hex = steps.width, steps.moves == 6
        self._goal_y, self._goal_x = divmod(goal, steps.width)
        self.towards = bytearray(len(steps.masks)) if self._is_hex else self._squares(steps.height)

    def fill(self, cell: int) -> int:
        if self._is_hex and isinstance(self.towards, bytearray):
            y, width = cell // self._width, self._width
            self.towards[y * width : (y + 1) * width] = self._row_of_hexagons(y)
        return self.towards[cell]

    def _squares(self, height: int) -> bytes:
        x, y, width = self._goal_x, self._goal_y, self._width
        rows_of = _rows_of_squares if width <= MAX_KEPT_WIDTH else _rows_of_squares.__wrapped__
        above, level, below = rows_of(x, width)
        if height > width:  # a list of very many rows would be slower
            return above * y + level + below * (height - y - 1)
        return b"".join([above] * y + [level] + [below] * (height - y - 1))

    def _row_of_hexagons(self, y: int) -> bytes:
        """Two lines from the goal cross the row, at `left` and `right`."""
        rows, width = abs(self._goal_y - y), self._width
        left = self._goal_x + (self._goal_y % 2 - y % 2 - rows) // 2
        right = left + rows
        far_left, on_left, between, on_right, far_right = _parts(y % 2, y < self._goal_y, not rows)
        return (
            far_left * left
            + on_left * (left >= 0)
            + between * (min(right, width) - max(left, -1) - 1)
            + on_right * (left < right < width)
            + far_right * (width - right - 1)
        )


@lru_cache(maxsize=128)
def _rows_of_squares(x: int, width: int) -> list[bytes]:
    """Above the goal, level with it, and below it."""
    return [
        bytes([down | EAST]) * x + bytes([down]) + bytes([down | WEST]) * (width - x - 1)
        for down in (SOUTH, 0, NORTH)
    ]


@cache
def _parts(row: int, is_above: bool, is_level: bool) -> list[bytes]:
    up_right, _, down_right, down_left, _, up_left = HEX_BITS[row]
    right, left = (
        (0, 0) if is_level else (down_right, down_left) if is_above else (up_right, up_left)
    )
    masks = EAST | right, right, right | left, left, WEST | left
    return [bytes([mask | ROW_MARKS[row]]) for mask in masks]


@cache
def detours(is_hex: bool) -> list[bytes]:
    """For each mask of `towards`, the other steps. The first table has those that lose least.

    On squares they all lead away. On hexagons, one that is next to a step towards the goal keeps
    the distance as it is.
    """
    away = bytes(255 - mask for mask in range(256))
    if not is_hex:
        return [away]
    level = bytearray(256)
    for bits, mark in zip(HEX_BITS, ROW_MARKS, strict=True):
        for at in range(6):
            level[mark | bits[at]] = bits[at - 1] | bits[at - 5]
            level[mark | bits[at] | bits[at - 1]] = bits[at - 2] | bits[at - 5]
    return [bytes(level), bytes(others - kept for others, kept in zip(away, level, strict=True))]
