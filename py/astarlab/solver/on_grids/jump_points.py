"""Jump point search (Harabor and Grastien, 2011), in its form that cuts no corners.

It is A* with other successors. It finds a shortest path on an 8-way grid of one cost.
Of the many equal paths across open ground it follows one, and stops only where a wall's corner
opens a way that could not have been taken sooner:

    # # # . .      Going east, the cell above J could not be reached from the cell before J,
    > > > J .      since the diagonal would cut the corner. So J is a jump point.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isfinite

from astarlab.core.distances import octile
from astarlab.search.best_first import Loop, Nodes, a_star
from astarlab.search.frontier import Frontier
from astarlab.search.problem import Problem, Successors
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import DIRECTIONS, Cell


def jump_point_search(grid: Grid, problem: Problem[Cell], frontier: Frontier, loop: Loop) -> Nodes:
    came_from: dict[Cell, Cell] = {}
    jumps = jump_successors(grid, problem.is_goal, came_from)
    for node in a_star(replace(problem, successors=jumps), frontier, loop):
        if node.parent:
            came_from[node.state] = node.parent.state
        yield node


def jump_successors(
    grid: Grid, is_goal: Callable[[Cell], bool], came_from: Mapping[Cell, Cell]
) -> Successors[Cell]:
    """A cell's successors are the next jump points in the directions worth taking."""
    floor, width, height = grid.plane(isfinite), grid.width, grid.height
    straight, diagonal = grid.cheapest_steps

    def free(x: int, y: int) -> bool:
        return 0 <= x < width and 0 <= y < height and floor[y * width + x] == 1

    def opened_sides(x: int, y: int, dx: int, dy: int) -> list[Cell]:
        sides = (dy, dx), (-dy, -dx)
        return [(i, j) for i, j in sides if free(x + i, y + j) and not free(x + i - dx, y + j - dy)]

    def jump(x: int, y: int, dx: int, dy: int) -> Cell | None:
        while free(x + dx, y + dy) and free(x + dx, y) and free(x, y + dy):
            x, y = x + dx, y + dy
            if is_goal((x, y)):
                return x, y
            if (
                (jump(x, y, dx, 0) or jump(x, y, 0, dy))
                if dx and dy
                else opened_sides(x, y, dx, dy)
            ):
                return x, y
        return None

    def directions(cell: Cell) -> Sequence[Cell]:
        if cell not in came_from:
            return DIRECTIONS
        dx, dy = heading(came_from[cell], cell)
        if dx and dy:
            return (dx, 0), (0, dy), (dx, dy)
        sides = opened_sides(*cell, dx, dy)
        return (dx, dy), *sides, *((dx + i, dy + j) for i, j in sides)

    def successors(cell: Cell) -> Iterator[tuple[Cell, float]]:
        for dx, dy in directions(cell):
            if point := jump(*cell, dx, dy):
                yield point, octile(cell, point, straight, diagonal)

    return successors


def heading(a: Cell, b: Cell) -> Cell:
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def filled_in(points: Sequence[Cell]) -> list[Cell]:
    """Every cell on the straight and diagonal runs between the points.

    >>> filled_in([(0, 0), (2, 2), (2, 3)])
    [(0, 0), (1, 1), (2, 2), (2, 3)]
    """
    path = list(points[:1])
    for a, b in pairwise(points):
        dx, dy = heading(a, b)
        while path[-1] != b:
            path.append((path[-1][0] + dx, path[-1][1] + dy))
    return path
