"""`algorithm="auto"`: a tuned search from fast/, unless the query needs what only A* offers."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from astarlab.core.gradual import Slices, at_most
from astarlab.core.lazy import imported
from astarlab.core.result import Result
from astarlab.search.problem import Problem, Successors
from astarlab.solver.algorithms import ALGORITHMS
from astarlab.solver.checking import checked_query
from astarlab.solver.conventions import USUAL_RULES
from astarlab.solver.heuristics import MAX_GOALS_ONE_BY_ONE, unchecked_estimator
from astarlab.solver.query import Query

Search = Slices[Result[Any]]
plain_a_star = ALGORITHMS["astar"].search


def auto(query: Query) -> Search:
    kind = type(query.space).__name__
    if not is_free(query, may_have_h=kind == "OpenSpace"):
        return plain_a_star(query)
    return TUNED.get(kind, plain_a_star)(query)


def is_free(query: Query, *, may_have_h: bool = False) -> bool:
    """Whether it leaves the way of searching to us."""
    is_usual = query.trace is None and query.rules == USUAL_RULES
    return is_usual and (may_have_h or query.heuristic is None)


def up_to_the_limit(query: Query, search: Search) -> Search:
    """A tuned search knows no limit, but it can be left in any of its pauses."""
    return search if query.limit is None else _limited(search, query.limit)


def _limited(search: Search, limit: int) -> Search:
    result = yield from at_most(limit, search)
    is_in_time = result is not None and result.expanded <= limit
    return result if result is not None and is_in_time else Result(expanded=limit, limited=True)


def _on_cells(query: Query) -> Search:
    grid, start, goals, limit = query.space.world, query.start, query.goals, query.limit
    if len(goals) == 1:
        search = imported("fast.queries.one_goal:search")
        return up_to_the_limit(
            query, search(grid, start, goals[0], query.glimpse, inf if limit is None else limit)
        )
    if goals and limit is None:  # it may use a field, which cannot be left halfway
        return imported("fast.queries.several_goals:search")(grid, start, goals, query.glimpse)  # type: ignore[no-any-return]
    return plain_a_star(query)


def _on_a_graph(query: Query, graph: Any = None, changes: Any = None) -> Search:
    if len(query.goals) != 1:
        return _to_many_goals(query)
    search = imported("fast.graph.auto:search")
    return up_to_the_limit(
        query, search(graph or query.world, query.start, query.goals[0], query.glimpse, changes)
    )


def _in_a_view(query: Query) -> Search:
    space: Any = query.space
    if type(space.usual).__name__ in ("GraphSpace", "RuleSpace"):
        return _on_a_graph(query, space.usual.world, space.changes)
    if space.changes.step and not space.splits_nodes and query.limit is None:
        return _on_states(query, space.successors)
    return _to_many_goals(query)


def _to_many_goals(query: Query) -> Search:
    """With very many goals h is slow. It pays only if it leads almost straight to one."""
    if len(query.goals) > MAX_GOALS_ONE_BY_ONE and query.world.is_finite and query.limit is None:
        direct = yield from plain_a_star(replace(query, limit=query.world.numbering.size // 32))
        if not direct.limited:
            return direct
        query = replace(query, heuristic="zero")
    return (yield from plain_a_star(query))


def _in_a_state_space(query: Query) -> Search:
    if query.limit is not None:
        return plain_a_star(query)
    return _on_states(query, getattr(query.world, "quickest_successors", query.world.successors))


def _on_states(query: Query, successors: Successors[Any]) -> Search:
    space, world = query.space, query.world
    estimate = unchecked_estimator(world, query.goals, query.heuristic)
    problem = Problem(query.start, query.is_goal, successors, estimate)
    search = imported("fast.states:search")
    result = yield from search(problem, space.max_generated, query.glimpse, query.nearness)
    return result if result is not None else (yield from plain_a_star(query))


def _puzzle(query: Query) -> Search:
    """Its search is a recursion, which cannot pause. So for `begin` it is A*."""
    if len(query.goals) != 1 or query.glimpse:
        return (yield from plain_a_star(query))
    if query.space.why_hopeless(query.start, query.goals):
        return Result()
    return imported("fast.puzzle:search")(query.start, query.goals[0], query.limit, query.progress)  # type: ignore[no-any-return]


def _tour(query: Query) -> Search:
    space: Any = query.space
    if query.limit is not None:
        return (yield from plain_a_star(query))
    for goal in space.goals:
        space.require_room(goal, "goal")
    agent = query.settings.agent

    def way(source: Any, target: Any) -> Search:
        return auto(checked_query(query.given_world, source, target, agent=agent))

    return (yield from imported("fast.tour:search")(space, query.start, way))  # type: ignore[no-any-return]


# By the class of the space. Each search is imported when it is first needed.
TUNED: dict[str, Callable[[Query], Search]] = {
    **dict.fromkeys(("GridSpace", "HexSpace"), _on_cells),
    **dict.fromkeys(("GraphSpace", "RuleSpace", "StopSpace"), _on_a_graph),
    "Space": _to_many_goals,
    "ChangedSpace": _in_a_view,
    "OpenSpace": _in_a_state_space,
    "PuzzleSpace": _puzzle,
    "TourSpace": _tour,
}
