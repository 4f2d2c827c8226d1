"""Other libraries on a matrix of costs, in which infinity is a wall. Diagonals may pass corners.

Each takes the matrix and the number of moves, and gives a function from two cells to a path. It
gives None where it has no such moves, or cannot be exact. scikit-image prices a diagonal by both of
its cells, so with 8-way moves its paths are timed but not compared.
"""

import math

import numpy as np

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def tcod(costs, moves):
    from tcod.path import Pathfinder, SimpleGraph

    whole = np.where(np.isfinite(costs), costs, 0)
    if moves == 6 or (whole % 1).any():
        return None
    graph = SimpleGraph(cost=whole.astype(np.int16), cardinal=2378, diagonal=3363 * (moves == 8))

    def solve(start, goal):
        finder = Pathfinder(graph)
        finder.add_root(start[::-1])
        return [(x, y) for y, x in finder.path_to(goal[::-1]).tolist()]

    return solve


def w9(costs, moves):
    from w9_pathfinding.envs import DiagonalMovement, Grid, HexGrid, HexLayout
    from w9_pathfinding.pf import AStar

    weights = np.where(np.isfinite(costs), costs, -1).tolist()
    if moves == 6:
        return AStar(HexGrid(weights, layout=HexLayout.odd_r)).find_path
    rule = DiagonalMovement.always if moves == 8 else DiagonalMovement.never
    grid = Grid(weights, diagonal_movement=rule, diagonal_movement_cost_multiplier=math.sqrt(2))
    return AStar(grid).find_path


def pyastar2d(costs, moves):
    from pyastar2d import astar_path

    if moves != 4 or costs.min() < 1:
        return None
    weights = costs.astype(np.float32)
    return lambda a, b: [(x, y) for y, x in astar_path(weights, a[::-1], b[::-1]).tolist()]


def scikit_image(costs, moves):
    from skimage.graph import MCP, MCP_Geometric

    if moves == 6:
        return None
    finder = (MCP_Geometric if moves == 8 else MCP)(costs, fully_connected=moves == 8)

    def solve(start, goal):
        finder.find_costs([start[::-1]], [goal[::-1]])
        return [(x, y) for y, x in finder.traceback(goal[::-1])]

    return solve


def sparse_matrix(costs, moves):
    from scipy.sparse import csr_array

    numbers, parts = np.arange(costs.size).reshape(costs.shape), []
    for dx, dy in STEPS[:moves]:
        here = tuple(slice(max(-d, 0), min(-d, 0) or None) for d in (dy, dx))
        there = tuple(slice(max(d, 0), min(d, 0) or None) for d in (dy, dx))
        is_free = np.isfinite(costs[here] + costs[there])
        prices = costs[there][is_free] * math.hypot(dx, dy)
        parts.append((prices, numbers[here][is_free], numbers[there][is_free]))
    prices, sources, targets = map(np.concatenate, zip(*parts, strict=True))
    return csr_array((prices, (sources, targets)), shape=(costs.size, costs.size))


def scipy(costs, moves):
    from scipy.sparse.csgraph import dijkstra

    if moves == 6:
        return None
    matrix, width = sparse_matrix(costs, moves), costs.shape[1]

    def solve(start, goal):
        _, parents = dijkstra(matrix, indices=start[1] * width + start[0], return_predecessors=True)
        cells = [goal[1] * width + goal[0]]
        while (parent := parents[cells[-1]]) >= 0:
            cells.append(int(parent))
        return [(cell % width, cell // width) for cell in reversed(cells)]

    return solve


PEERS = {
    "tcod": tcod,
    "w9-pathfinding": w9,
    "pyastar2d": pyastar2d,
    "scikit-image": scikit_image,
    "SciPy": scipy,
}
