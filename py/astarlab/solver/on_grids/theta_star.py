"""Theta* (Nash, Daniel, Koenig and Felner, 2007): paths at any angle, on a grid of one cost.

The path is never longer than the shortest 8-way one, if the heuristic never overestimates the
straight line. It is usually, but not always, the shortest at any angle.
"""

from collections.abc import Sequence
from math import dist, inf

from astarlab.search.best_first import Nodes
from astarlab.search.frontier import Frontier
from astarlab.search.problem import Node, Problem
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.sight import in_line, in_sight
from astarlab.worlds.grid.steps import Cell

NOISE = 1 + 1e-12  # sums of square roots differ by rounding, which is no improvement


def theta_star(grid: Grid, problem: Problem[Cell], frontier: Frontier) -> Nodes:
    """A*, but a cell is joined to a parent in sight."""
    start, rate = problem.start, grid.floor_costs[0]
    cost_so_far = {start: 0.0}
    h = problem.heuristic(start)
    frontier.push(Node(start, 0, h), h)  # START
    for node in frontier:
        if node.g > cost_so_far[node.state]:
            continue  # we know a cheaper way by now
        yield node  # EXPAND
        for cell, _ in problem.successors(node.state):
            for parent in (node.parent or node, node):
                g = parent.g + rate * dist(parent.state, cell)
                if g * NOISE >= cost_so_far.get(cell, inf):
                    break  # a bend cannot make it shorter
                if in_sight(grid, parent.state, cell):
                    cost_so_far[cell] = g
                    h = problem.heuristic(cell)
                    frontier.push(Node(cell, g, h, parent), g + h)  # REACH
                    break


def corners(path: Sequence[Cell]) -> list[int]:
    """The indexes of the two ends of the path, and of each point where it bends."""
    ends = 0, len(path) - 1
    return [at for at in range(len(path)) if at in ends or not in_line(*path[at - 1 : at + 2])]
