"""Theta* (Nash, Daniel, Koenig and Felner, 2007): paths at any angle, on a grid of even cost.

The path is never longer than the shortest 8-way one, if the heuristic never overestimates the
straight line. It is usually, but not always, the shortest at any angle.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from math import dist, inf
from typing import Any

from astarlab.result import Result
from astarlab.search.problem import Problem
from astarlab.search.ties import TieBreak
from astarlab.worlds.grid import Grid
from astarlab.worlds.sight import in_sight
from astarlab.worlds.steps import Cell

NOISE = 1 + 1e-12  # sums of square roots differ by rounding, which is no improvement


def theta_star(grid: Grid, problem: Problem[Cell], ties: TieBreak) -> Result[Cell]:
    """A*, but a neighbour that can see the node's parent is joined straight to that parent."""
    start, came_from, trace = problem.start, problem.came_from, problem.trace
    cost_so_far: dict[Cell, float] = {}
    frontier: list[tuple[float, Any, int, float, Cell]] = []
    arrival, expanded, rate = count(), 0, grid.floor_costs[0]

    def reach(node: Cell, parent: Cell | None, g: float) -> None:
        h = problem.heuristic(node)
        cost_so_far[node] = g
        heappush(frontier, (g + h, ties(node, h), next(arrival), g, node))
        if trace:
            trace.reached(node, parent, g, h)

    reach(start, None, 0)
    while frontier:
        _, _, _, g, node = heappop(frontier)
        if g > cost_so_far[node]:
            continue  # a cheaper way here was found later
        if expanded == problem.limit:
            return problem.unsolved(expanded, limited=True)
        expanded += 1
        if trace:
            trace.expanded(node)
        if problem.is_goal(node):
            return problem.solved(node, expanded)
        parent = came_from[node][0] if node in came_from else node
        for neighbour, _ in problem.successors(node):
            for source in (parent, node):
                cost = rate * dist(source, neighbour)
                new_g = cost_so_far[source] + cost
                if new_g * NOISE >= cost_so_far.get(neighbour, inf):
                    break  # the way by the node is no shorter than the line from its parent
                if in_sight(grid, source, neighbour):
                    came_from[neighbour] = source, cost
                    reach(neighbour, source, new_g)
                    break
    return problem.unsolved(expanded)


def corners(path: Sequence[Cell]) -> list[int]:
    """The places in the path of its two ends, and of each point where it bends."""

    def bends(at: int) -> bool:
        (ax, ay), (bx, by), (cx, cy) = path[at - 1 : at + 2]
        return (bx - ax) * (cy - by) != (by - ay) * (cx - bx)

    return [at for at in range(len(path)) if at in (0, len(path) - 1) or bends(at)]
