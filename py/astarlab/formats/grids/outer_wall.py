"""The gaps in the wall round a maze, which are its way in and its way out."""

import re

from astarlab.worlds.grid.steps import Cell

MAX_OPEN = 1 / 3  # of the border; with more, it is open ground and not a wall with gaps


def border_gaps(floor: bytes, width: int) -> list[list[Cell]]:
    r"""The cells of each gap in a grid's border, in reading order. Empty if it is not walled.

    `floor` has a byte for each cell: 1 for floor, and 0 for wall.

    >>> border_gaps(b"\0\1\0" b"\0\1\1" b"\0\0\0", 3)
    [[(1, 0)], [(2, 1)]]
    """
    size = len(floor)
    if min(width, size // width) < 3:
        return []
    clockwise = [
        *range(width - 1),
        *range(width - 1, size - 1, width),
        *range(size - 1, size - width, -1),
        *range(size - width, 0, -width),
    ]
    border = bytes(map(floor.__getitem__, clockwise))
    if border.count(1) > MAX_OPEN * len(border):
        return []
    turn = border.index(0)  # start on a wall, so that a gap round the first corner stays whole
    clockwise, border = clockwise[turn:] + clockwise[:turn], border[turn:] + border[:turn]
    gaps = [clockwise[gap.start() : gap.end()] for gap in re.finditer(b"\1+", border)]
    return [[(at % width, at // width) for at in gap] for gap in sorted(gaps, key=min)]


def middle_of(gap: list[Cell]) -> Cell:
    return min(gap[(len(gap) - 1) // 2], gap[len(gap) // 2])
