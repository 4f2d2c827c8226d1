"""The table of heuristics, and how each is fitted to a world."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from astarlab import distances
from astarlab.distances import Distance
from astarlab.errors import AstarlabError, choose
from astarlab.search.problem import bad_estimate, no_estimate
from astarlab.worlds.graph import Graph, Node
from astarlab.worlds.grid import Grid
from astarlab.worlds.scene import World

Estimate = Callable[[Any], float]
HeuristicChoice = str | Mapping[Any, float] | Callable[[Any, Any], float] | None


@dataclass(frozen=True)
class Heuristic:
    name: str
    title: str
    distance: Distance | None = None

    def why_not(self, world: World, goal: Node | None) -> str | None:
        """The reason why it cannot be used here, if there is one."""
        if self.name == "table":
            if isinstance(world, Grid) or not world.table:
                return "this map has no table of h values"
            if world.table_goal not in (None, goal):
                return f"the table holds only for the goal {world.table_goal}"
        elif self.distance:
            if isinstance(world, Graph) and (
                world.schematic or len(world.positions) < len(world.nodes)
            ):
                return "it needs a true position for every node"
            on_earth = isinstance(world, Graph) and world.geographic
            if on_earth != (self.name == "great-circle"):
                return f"it needs {'x and y' if on_earth else 'latitudes and longitudes'}"
        return None

    def never_overestimates(self, world: World) -> bool:
        """Whether that is certain without looking at its values."""
        if self.name == "manhattan" and isinstance(world, Grid):
            return world.moves == 4
        return self.name != "table"


HEURISTICS = {
    row.name: row
    for row in (
        Heuristic("manhattan", "Manhattan", distances.manhattan),
        Heuristic("octile", "Octile", distances.octile),
        Heuristic("euclidean", "Euclidean", distances.euclidean),
        Heuristic("chebyshev", "Chebyshev", distances.chebyshev),
        Heuristic("great-circle", "Great circle", distances.great_circle),
        Heuristic("zero", "Zero"),
        Heuristic("table", "Table"),
    )
}


def default_heuristic(world: World) -> Heuristic:
    """The best informed one that cannot overestimate in this world."""
    if isinstance(world, Grid):
        return HEURISTICS["manhattan" if world.moves == 4 else "octile"]
    placed = HEURISTICS["great-circle" if world.geographic else "euclidean"]
    return HEURISTICS["zero"] if placed.why_not(world, None) else placed


def estimator(world: World, goal: Node, choice: HeuristicChoice = None) -> Estimate:
    """The function h(node) for one goal. Distances are scaled to the world's costs."""
    if callable(choice):
        return _checked(lambda node: choice(node, goal))
    if isinstance(choice, Mapping):
        return _checked(lambda node: choice.get(node, 0))
    row = default_heuristic(world) if choice is None else choose(HEURISTICS, choice, "heuristic")
    if reason := row.why_not(world, goal):
        raise AstarlabError(f"the {row.name} heuristic does not apply: {reason}")
    if row.name == "table" and isinstance(world, Graph):
        return estimator(world, goal, world.table)
    if row.distance is None:
        return no_estimate
    if isinstance(world, Grid):
        return _on_grid(world, goal, row.distance)
    distance, positions = row.distance, world.positions
    scale, there = cost_per_distance(world, distance), positions[goal]
    return lambda node: scale * distance(positions[node], there)


def cost_per_distance(graph: Graph, distance: Distance) -> float:
    """The smallest ratio of cost to distance over the edges: no route can do better."""
    known = graph.derived(_ratios)
    if distance not in known:
        at = graph.positions
        spans = ((edge.cost, distance(at[edge.source], at[edge.target])) for edge in graph.edges)
        ratio = min((cost / span for cost, span in spans if span), default=0.0)
        known[distance] = ratio if math.isfinite(ratio) else 0.0
    return known[distance]


def _ratios(_graph: Graph) -> dict[Distance, float]:
    return {}


def _on_grid(grid: Grid, goal: Node, distance: Distance) -> Estimate:
    steps = grid.steps
    cheapest = steps.palette.index(grid.floor_costs[0])
    straight, diagonal = steps.straight[cheapest], steps.diagonal[cheapest]
    if distance is distances.octile:
        return lambda cell: distances.octile(cell, goal, straight, diagonal)
    return lambda cell: straight * distance(cell, goal)


def _checked(estimate: Estimate) -> Estimate:
    """A user's function may return anything, most often None from a missing `return`."""

    def checked(node: Node) -> float:
        h = estimate(node)
        if not hasattr(h, "__float__"):
            raise bad_estimate(node, h)
        return h

    return checked
