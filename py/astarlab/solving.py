"""`solve`: one call for any world."""

from dataclasses import replace
from typing import Any

from astarlab.errors import AstarlabError, choose
from astarlab.result import Result
from astarlab.search.algorithms import ALGORITHMS
from astarlab.search.heuristics import HeuristicChoice, estimator
from astarlab.search.problem import Problem, no_estimate
from astarlab.trace import Trace
from astarlab.worlds.graph import Graph, Node
from astarlab.worlds.grid import Grid
from astarlab.worlds.scene import World

ALGORITHM_NAMES = ("auto", *ALGORITHMS)


def solve(
    world: World,
    start: Node,
    goal: Node,
    algorithm: str = "auto",
    heuristic: HeuristicChoice = None,
    *,
    limit: int | None = None,
    trace: bool = False,
) -> Result[Any]:
    """Find a path from `start` to `goal`. With default settings it is a shortest one.

    `heuristic` is a name, a mapping from node to h, or a function of (node, goal). `limit` ends
    the search after that many expansions. `trace=True` records its events in `result.trace`.

    >>> solve(Grid.from_text("S.#\\n..G"), (0, 0), (2, 1)).cost
    3.0
    """
    if not isinstance(world, Grid | Graph):
        raise AstarlabError(f"solve needs a Grid or a Graph, not a {type(world).__name__}")
    if start is None or goal is None:
        raise AstarlabError(f"there is no {'start' if start is None else 'goal'}: name one")
    start, goal = world.node(start, "start"), world.node(goal, "goal")
    row = choose({"auto": ALGORITHMS["astar"], **ALGORITHMS}, algorithm, "algorithm")
    estimate = estimator(world, goal, heuristic)
    problem: Problem[Any] = Problem(
        start,
        lambda node: node == goal,
        world.steps.successors if isinstance(world, Grid) else world.arcs.__getitem__,
        estimate if row.informed else no_estimate,
        limit,
        Trace() if trace else None,
    )
    result = row.loop(problem, row.priority)
    if result.found and isinstance(world, Grid):
        costs = world.steps.running_costs(result.path)
        return replace(result, cost=costs[-1], running_costs=costs.copy)
    return result
