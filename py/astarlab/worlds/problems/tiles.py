"""The moves of a sliding puzzle, and four heuristics for it. All are admissible and consistent.

Each heuristic is the exact cost in an easier puzzle. Cells are numbered row by row.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from math import isqrt
from operator import getitem, ne

from astarlab.core.nodes import Estimate
from astarlab.worlds.problems.patterns import Pattern, patterns_for

Board = tuple[int, ...]
BLANK = 0


@cache
def neighbours(size: int) -> list[list[int]]:
    """For each cell, the cells above it, below it, to its left and to its right."""
    cells = range(size * size)
    around = ((cell, (cell - size, cell + size, cell - 1, cell + 1)) for cell in cells)
    return [[to for to in tos if to in cells and gap(at, to, size) == 1] for at, tos in around]


def gap(a: int, b: int, size: int) -> int:
    """The Manhattan distance between two cells."""
    return abs(a // size - b // size) + abs(a % size - b % size)


def slid(board: Board, cell: int) -> Board:
    """The board after the tile in this cell has moved into the blank."""
    tiles = list(board)
    tiles[board.index(BLANK)], tiles[cell] = board[cell], BLANK
    return tuple(tiles)


def misplaced(goal: Board) -> Estimate:
    """How many tiles are not in their place. The blank is not a tile."""
    blank = goal.index(BLANK)
    return lambda board: sum(map(ne, board, goal)) - (board[blank] != BLANK)


def manhattan(goal: Board) -> Estimate:
    """The sum of each tile's distance from its place, as if tiles could pass through others."""
    size, cells = isqrt(len(goal)), range(len(goal))
    far = [[gap(cell, goal.index(tile), size) if tile else 0 for tile in cells] for cell in cells]
    return lambda board: sum(map(getitem, far, board))


def linear_conflict(goal: Board) -> Estimate:
    """Manhattan, and 2 for each tile that must leave its own row or column to let another pass.

    See Hansson, Mayer and Yung, 1992.
    """
    size, distance = isqrt(len(goal)), manhattan(goal)
    rows = [slice(first, first + size) for first in range(0, len(goal), size)]
    lines = rows + [slice(first, None, size) for first in range(size)]

    @cache
    def must_leave(tiles: Board, wanted: Board) -> int:
        """The longest rising sequence of places can stay."""
        places = [wanted.index(tile) for tile in tiles if tile and tile in wanted]
        lowest_ends: list[int] = []  # of a rising sequence of each length
        for place in places:
            at = bisect_left(lowest_ends, place)
            lowest_ends[at : at + 1] = [place]
        return len(places) - len(lowest_ends)

    wanted = [(line, goal[line]) for line in lines]
    return lambda board: (
        distance(board) + 2 * sum([must_leave(board[line], tiles) for line, tiles in wanted])
    )


def patterns(goal: Board) -> Estimate:
    """The tiles are split into groups in two ways. Add up each way, and take the higher sum."""
    splits = patterns_for(goal)

    def total(split: list[Pattern], board: Board) -> int:
        return sum([pattern.moves[pattern.key(board)] for pattern in split])

    return lambda board: max([total(split, board) for split in splits])


ESTIMATES: dict[str, Callable[[Board], Estimate]] = {
    "misplaced": misplaced,
    "manhattan": manhattan,
    "linear-conflict": linear_conflict,
    "patterns": patterns,
}
