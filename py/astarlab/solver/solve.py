"""`solve`: one call for any world."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from astarlab.core.gradual import Slices, at_once
from astarlab.core.lazy import imported
from astarlab.core.nodes import N, Node
from astarlab.core.result import Result
from astarlab.solver.algorithms import Runner
from astarlab.solver.auto import auto, is_free
from astarlab.solver.checking import checked_query
from astarlab.solver.closest import closest_pair
from astarlab.solver.fit import algorithm_of
from astarlab.solver.heuristics import MAX_GOALS_ONE_BY_ONE
from astarlab.solver.query import Query
from astarlab.solver.settings import (
    FROM_SETTINGS,
    USUAL_SETTINGS,
    AlgorithmName,
    Goal,
    HeuristicChoice,
    Settings,
    SolveOptions,
)
from astarlab.worlds.derived import edit_watch
from astarlab.worlds.grid.sight import waypoints
from astarlab.worlds.world import Ability, World


def solve(
    world: World[N],
    start: N,
    goal: Goal[N],
    algorithm: AlgorithmName = FROM_SETTINGS,
    heuristic: HeuristicChoice[N] = FROM_SETTINGS,
    **options: Unpack[SolveOptions],
) -> Result[N]:
    """Find a path through `world` from `start` to `goal`. By default it is a shortest one.

    goal          a node, or a set or list for the nearest of several; in a `StateSpace`, it may
                  be a function that tells whether a state is a goal
    algorithm     "auto" (the default), "astar", "dijkstra", "bfs", "dfs", "dls", "ids", "greedy",
                  "weighted", "bidirectional", "ida", "jps", "theta", "hill-climbing" or "beam";
                  "ucs" is another name for "dijkstra"
    heuristic     a name such as "manhattan", a mapping from node to h, or a function (node, goal)
    settings      a `Settings`; the other arguments go over it
    weight        the number that the weighted algorithm multiplies h by
    ties          "lower-h", "first-in", "last-in", "name" or "path": which of equal nodes is first
    agent         the side of a square agent, in cells; it is placed by its top left cell
    fewest_turns  choose the straightest of the shortest paths
    nearest       without a path, put the way to the closest node in `result.nearest`
    waypoints     put the path, smoothed, in `result.waypoints`
    depth         the most steps that the depth-limited algorithm goes from the start
    width         how many nodes of each level beam search keeps
    course        "aima", "cs188", "cs188-exam", "cs50" or "mit6034": it chooses `ties` and these:
    order         of neighbours: "listed", "name", or on a grid letters such as "UDLR"
    repeats       for a node met again: "cheaper", "updated", "closed", "queued", "path" or "tree"
    goal_test     test a node when it is "expanded", or already when it is "generated"
    visit_all     go to every goal of the set, in the best order
    limit         give up after this many expansions
    trace         record the search's events in `result.trace`

    >>> from astarlab import Grid
    >>> solve(Grid.from_text("S.#\\n..G"), (0, 0), (2, 1)).cost
    3.0
    """
    is_usual = algorithm is FROM_SETTINGS and heuristic is FROM_SETTINGS and not options
    if is_usual and _is_plain(world, start, goal):
        # On a small grid, the way below would take as long as the search.
        start, end = world.node(start, "start"), world.node(goal, "goal")
        result = at_once(imported("fast.queries.one_goal:search")(world, start, end))
        return with_picture(result, world, start, (end,))
    return answer(checked_query(world, start, goal, algorithm, heuristic, **options))


def _is_plain(world: World, start: object, goal: Any) -> bool:
    """Whether it is a grid with its usual moves, and the goal is one cell."""
    is_a_cell = type(goal) is type(start) is tuple and len(goal) == 2 and type(goal[0]) is int
    return is_a_cell and getattr(world, "noun", "") == "cell" and world.has(Ability.USUAL_MOVES)


def answer(query: Query) -> Result[Any]:
    return at_once(answer_in_slices(query))


def answer_in_slices(query: Query) -> Slices[Result[Any]]:
    """Give a checked query to one search, and finish its result as the settings ask."""
    settings = query.settings
    search = auto if settings.algorithm == "auto" else algorithm_of(settings).search
    if settings.nearest and _is_known_to_fail(query):
        result = Result[Any]()
    else:
        result = yield from (
            _straightest(query, search) if settings.fewest_turns else search(query)
        )
    if settings.waypoints and result.found:
        result = replace(result, waypoints=waypoints(query.grid, result.path))
    if settings.nearest and query.goals and not result.found and not result.limited:
        result = replace(result, nearest=(yield from _way_to_the_closest(query)))
    return with_picture(
        result, query.given_world, query.start, query.goals, settings, query.heuristic
    )


def _straightest(query: Query, search: Runner) -> Slices[Result[Any]]:
    """Of two goals that tie, the straightest path may take the later. Then the search must too."""
    straightest = partial(
        imported("fast.queries.fewest_turns:search"), query.grid, query.start, query.goals
    )
    if search is auto and is_free(query) and query.limit is None:
        return (yield from straightest(query.glimpse))  # type: ignore[no-any-return]
    has_choice = len(query.goals) > 1
    result = yield from search(replace(query, trace=None) if has_choice else query)
    path = (yield from straightest()).path if result.found else []
    if has_choice:
        result = yield from search(replace(query, ends=tuple(path[-1:])))
    return query.with_true_costs(replace(result, path=path)) if result.found else result


def _has_regions(query: Query) -> bool:
    return type(query.space).__name__ in ("GridSpace", "HexSpace")


def _is_known_to_fail(query: Query) -> bool:
    """Only `auto` may leave its search out. Any other algorithm is there to be watched."""
    may_skip = query.settings.algorithm == "auto" and is_free(query) and _has_regions(query)
    is_known = imported("fast.queries.nearest:is_known_to_fail")
    return may_skip and bool(is_known(query.world, query.start, query.goals))


def _way_to_the_closest(query: Query) -> Slices[Result[Any]]:
    """Of several nodes that are as close, it goes to the cheapest."""
    if _has_regions(query) and len(query.goals) <= MAX_GOALS_ONE_BY_ONE:
        closest = imported("fast.queries.nearest:closest_cells")(
            query.world, query.start, query.goals
        )
    else:
        closest = [closest_pair(query.world, query.distances(), query.goals)[0]]
    settings = query.settings.only("agent", "fewest_turns", "waypoints")
    return answer_in_slices(
        checked_query(query.given_world, query.start, set(closest), settings=settings)
    )


def solve_exactly(world: World, start: Node, goal: Any, settings: Settings) -> Result[Any]:
    """A shortest path for the question that these settings ask, whatever their algorithm is."""
    return solve(world, start, goal, settings=settings.only("agent", "nearest", "visit_all"))


def with_picture(
    result: Result[Any],
    world: World,
    start: Node,
    goals: tuple[Node, ...],
    settings: Settings = USUAL_SETTINGS,
    heuristic: HeuristicChoice = None,
) -> Result[Any]:
    """The result, now able to draw itself for as long as its world is not edited."""
    result._remember(edit_watch(world), world, start, goals, settings, heuristic)
    return result
