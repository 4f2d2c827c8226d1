"""From what a grid kernel finds to a `Result`. Kernels number the cells `y * width + x`."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise, repeat

from astarlab.core.result import Result
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.live_steps import LiveSteps
from astarlab.worlds.grid.steps import DIRECTIONS, Cell, running_costs

# What a kernel returns: cell numbers from start to goal, or none, and how many it expanded.
Found = tuple[list[int], int]

IS_SET = b"\0".ljust(256, b"\1")


@lru_cache(maxsize=64)
def offsets(width: int) -> list[int]:
    """What a step in each of the `DIRECTIONS` adds to a cell's number."""
    return [dy * width + dx for dx, dy in DIRECTIONS]


def walk_back(arrivals: bytearray, offset_of: Sequence[int], start: int, cell: int) -> list[int]:
    """The cells from `start` to `cell`, each reached by the step `offset_of[arrivals[cell]]`."""
    cells = [cell]
    while cell != start:
        cell -= offset_of[arrivals[cell]]
        cells.append(cell)
    return cells[::-1]


def trail(node: int, came_from: dict[int, int]) -> list[int]:
    """`node`, its parent, and so on back to where the search began."""
    nodes = [node]
    while node in came_from:
        nodes.append(node := came_from[node])
    return nodes


def from_cells(grid: Cells, cells: Sequence[int], expanded: int) -> Result[Cell]:
    """The result of a path given as the number of every cell on it."""
    width = grid.width
    return _result(grid, [(cell % width, cell // width) for cell in cells], None, expanded)


def from_turning_points(grid: Cells, points: Sequence[int], expanded: int) -> Result[Cell]:
    """The result of a path that leaves each point diagonally, then goes straight to the next.

    >>> from astarlab import Grid
    >>> from_turning_points(Grid(4, 2, moves=8), [0, 7], expanded=2).path
    [(0, 0), (1, 1), (2, 1), (3, 1)]
    """
    width = grid.width
    corners = [(point % width, point // width) for point in points]
    path = corners[:1]
    diagonals = 0
    for (x, y), (to_x, to_y) in pairwise(corners):
        diagonals += min(abs(to_x - x), abs(to_y - y))
        xs, ys = _after(x, to_x), _after(y, to_y)
        path += zip(xs, ys, strict=False)
        path += zip(xs[len(ys) :], repeat(to_y))  # only one of these two has any cells
        path += zip(repeat(to_x), ys[len(xs) :])
    return _result(grid, path, diagonals, expanded)


def _after(first: int, last: int) -> range:
    return range(first + 1, last + 1) if first < last else range(first - 1, last - 1, -1)


def _result(grid: Cells, path: list[Cell], diagonals: int | None, expanded: int) -> Result[Cell]:
    if not path:
        return Result(expanded=expanded)
    costs, moves = grid.cell_costs, grid.moves
    diagonal = math.sqrt(2) if moves == 8 else 1.0
    if not (costs.is_even and costs.cheapest == 1):
        running = running_costs(path, grid.width, costs.codes, costs.costs, diagonal)
        return Result(path, running[-1], expanded, running_costs=running.copy)
    if diagonals is None and moves == 8:
        diagonals = len([a for a, b in pairwise(path) if a[0] != b[0] and a[1] != b[1]])
    cost = len(path) - 1 - (diagonals or 0) + (diagonals or 0) * diagonal
    # A copy, because callers often remove cells from a path as they walk it.
    return Result(path, cost, expanded, running_costs=partial(_unit_costs, tuple(path), diagonal))


def _unit_costs(path: Sequence[Cell], diagonal: float) -> list[float]:
    return running_costs(path, 0, defaultdict(int), [1.0], diagonal)  # type: ignore[arg-type]


def closest_in(
    plane: bytes | bytearray, width: int, goals: Sequence[int], moves: int, first_row: int = 0
) -> list[int]:
    """Of the cells whose byte is not 0, those that are closest to a goal in a straight line."""
    height, is_hex = len(plane) // width, moves == 6
    row_height, ranked, best = 0.75 if is_hex else 1, [], math.inf  # all are squares of lengths
    for goal_y, goal_x in (divmod(goal, width) for goal in goals):
        for gap in range(max(goal_y + 1, height - goal_y)):
            if (down := gap * gap * row_height) > best:
                break
            for y in {goal_y - gap, goal_y + gap}:
                row = plane[y * width : (y + 1) * width].translate(IS_SET) if y >= 0 else b""
                shift = ((y + first_row) % 2 - (goal_y + first_row) % 2) / 2 if is_hex else 0
                middle = goal_x + (shift < 0)
                for x in (row.rfind(1, 0, middle), row.find(1, middle)):
                    if x >= 0 and (distance := down + (x + shift - goal_x) ** 2) <= best:
                        ranked.append((best := distance, y * width + x))
    return sorted({cell for distance, cell in ranked if distance == best})


def way_to_closest(
    arrivals: bytearray, offset_of: Sequence[int], grid: LiveSteps, start: int, goal: int
) -> list[int]:
    """The best way so far, for a kernel whose `arrivals` are 0 where it has not been."""
    return walk_back(
        arrivals, offset_of, start, closest_in(arrivals, grid.width, [goal], grid.moves)[0]
    )
