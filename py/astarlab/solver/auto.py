"""`algorithm="auto"`: a tuned search from fast/, unless the query needs what only A* offers."""

from dataclasses import replace
from typing import Any

from astarlab.core.lazy import imported
from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.solver.algorithms import ALGORITHMS
from astarlab.solver.checking import checked_query
from astarlab.solver.conventions import USUAL_RULES
from astarlab.solver.heuristics import MAX_GOALS_ONE_BY_ONE
from astarlab.solver.query import Query
from astarlab.worlds.problems.tour import TourSpace

# By the class of the space. Each search is imported when it is first needed.
FOR_ONE_GOAL = {
    "GridSpace": "fast.grid.auto:search",
    **dict.fromkeys(("GraphSpace", "RuleSpace", "StopSpace"), "fast.graph.auto:search"),
}
FOR_SEVERAL_GOALS = {"GridSpace": "fast.fields.grid_goals:search"}


def auto(query: Query) -> Result[Any]:
    if query.heuristic is None and query.trace is None and query.rules == USUAL_RULES:
        result: Result[Any] | None = _tuned(query)
        if result is not None:
            return result
    return ALGORITHMS["astar"].search(query)


def _tuned(query: Query) -> Any:
    """Its result, or None if there is no tuned search for this query."""
    space, start, goals = query.space, query.start, query.goals
    kind, has_one_goal = type(space).__name__, len(goals) == 1
    if kind == "PuzzleSpace" and has_one_goal:
        if space.why_hopeless(start, goals):
            return Result()
        return imported("fast.puzzle:search")(start, goals[0], query.limit, query.progress)
    if query.limit is not None:
        return None
    if has_one_goal and kind in FOR_ONE_GOAL:
        return imported(FOR_ONE_GOAL[kind])(space.world, start, goals[0])
    if goals and kind in FOR_SEVERAL_GOALS:
        return imported(FOR_SEVERAL_GOALS[kind])(space.world, start, goals)
    if isinstance(space, TourSpace):
        return _tour(space, start)
    if len(goals) > MAX_GOALS_ONE_BY_ONE and space.world.is_finite:
        # With so many goals h is slow. It pays only if it leads almost straight to one.
        direct = auto(replace(query, limit=space.world.numbering.size // 32))
        return auto(replace(query, heuristic="zero")) if direct.limited else direct
    return None


def _tour(space: TourSpace, start: Node) -> Any:
    for goal in space.goals:
        space.require_room(goal, "goal")
    search = imported("fast.tour:search")
    return search(space, start, lambda a, b: auto(checked_query(space.world, a, b)))
