"""The fewest changes to a map that would open a way."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from astarlab.core.nodes import Node, State
from astarlab.core.numbers import WALL
from astarlab.search.astar import astar
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import sign_in_words
from astarlab.worlds.graph.rule_space import RuleSpace
from astarlab.worlds.graph.rules import Sign
from astarlab.worlds.graph.spaces import Steps
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import DIRECTIONS, Cell
from astarlab.worlds.hex import HexGrid

SIGN_COST = 0.999  # a sign explains more than a one-way street does, so it wins a tie


class Obstacles(NamedTuple):
    """The fewest walls to remove, one-way edges to make two-way, or rules to lift, for a path."""

    walls: Sequence[Node] = ()
    one_way: Sequence[tuple[Node, Node]] = ()
    rules: Sequence[tuple[Node, str]] = ()  # where each one is, and what it says


def _on_squares(grid: Grid, start: Cell, goals: set[Cell], agent: int) -> Obstacles:
    """The walls on the cheapest path, if a step costs 1 for each new wall that it enters.

    Unless a diagonal may squeeze between two walls, it needs a free cell beside it. Two
    straight steps can go through that cell, so straight steps alone find the fewest.
    """
    directions = DIRECTIONS[: grid.moves if grid.corners == "squeeze" else 4]
    blocked, width = grid.plane(math.isinf), grid.width
    last_x, last_y = width - agent, grid.height - agent
    body = [(x, y) for y in range(agent) for x in range(agent)]
    fronts = {
        (dx, dy): [y * width + x for x, y in body if (x + dx, y + dy) not in body]
        for dx, dy in directions
    }

    def steps(cell: Cell) -> Iterator[tuple[Cell, float]]:
        for (dx, dy), front in fronts.items():
            x, y = cell[0] + dx, cell[1] + dy
            if 0 <= x <= last_x and 0 <= y <= last_y:
                yield (x, y), sum([blocked[y * width + x + offset] for offset in front])

    way = astar(start, goals, steps, ties="first-in").path
    covered = dict.fromkeys((x + dx, y + dy) for x, y in way for dx, dy in body)
    return Obstacles(walls=[(x, y) for x, y in covered if blocked[y * width + x]])


def _on_hexagons(grid: HexGrid, start: Cell, goals: set[Cell], agent: int) -> Obstacles:
    """The walls on the cheapest way, when entering a wall costs 1 and floor is free."""
    is_wall, width = grid.plane(math.isinf), grid.width

    def steps(cell: Cell) -> list[tuple[Cell, float]]:
        return [((x, y), is_wall[y * width + x]) for x, y in grid.around(cell)]

    way = astar(start, goals, steps, ties="first-in").path
    return Obstacles(walls=[cell for cell in way if grid[cell] == WALL])


def _on_a_graph(graph: Graph, start: Node, goals: set[Node], agent: int) -> Obstacles:
    """Search with free moves, where it costs 1 to ignore a sign or to go against an edge."""
    moves, plain = graph.moves, graph.plain_moves
    space, place = moves.between(start, list(goals)), moves.place

    def signs_before(state: State) -> dict[Node, Sign]:
        return moves.signs_before(state) if isinstance(moves, RuleSpace) else {}

    def against(node: Node) -> list[Node]:
        onward = dict(plain.arcs.get(node, ()))
        return [back for back, _ in plain.arcs_in.get(node, ()) if back not in onward]

    def steps(state: State) -> Steps:
        free = [(on, 0.0) for on, _ in space.successors(state)]
        fresh_start = [(place(state), SIGN_COST)] if signs_before(state) else []
        return free + fresh_start + [(back, 1.0) for back in against(place(state))]

    way = astar(start, set(space.states_of(goals)), steps).path
    one_way = [(b, a) for a, b in pairwise(map(place, way)) if b in against(a)]
    signs = []
    for before, fresh, after in zip(way, way[1:], way[2:], strict=False):
        if place(before) == fresh:
            closed = signs_before(before)
            signs.append(closed.get(place(after)) or next(iter(closed.values())))
    rules = [(sign.node, sign_in_words(graph, sign)) for sign in signs]
    return Obstacles(one_way=one_way, rules=rules)


# By the kind of world. Each is given the world, the start, the goals and the agent's size.
OBSTACLES: dict[str, Callable[[Any, Node, set[Node], int], Obstacles]] = {
    "grid": _on_squares,
    "hex": _on_hexagons,
    "graph": _on_a_graph,
}
