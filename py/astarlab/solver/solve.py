"""`solve`: one call for any world."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.lazy import imported
from astarlab.core.result import Result
from astarlab.core.trace import Trace
from astarlab.search.driver import checked_limit
from astarlab.solver.closest import closest_pair
from astarlab.solver.conventions import Rules
from astarlab.solver.fewest_turns import fewest_turns as straightest_path
from astarlab.solver.heuristics import MAX_GOALS_ONE_BY_ONE, HeuristicChoice
from astarlab.solver.query import Query
from astarlab.solver.settings import DEFAULTS, algorithm_of, checked_settings, require_fit, rules_of
from astarlab.worlds.grid import sight
from astarlab.worlds.nodes import Node
from astarlab.worlds.problems.tour import TourSpace
from astarlab.worlds.scene import Settings, goals_of
from astarlab.worlds.space import Space
from astarlab.worlds.world import World

# The tuned searches, by the class of the space. Each is imported when it is first needed.
KERNELS = {
    "GridSpace": "fast.grid.auto:search",
    **dict.fromkeys(("GraphSpace", "RuleSpace", "StopSpace"), "fast.graph.auto:search"),
}
KERNELS_FOR_SEVERAL_GOALS = {"GridSpace": "fast.fields.grid_goals:search"}
USUAL_OPTIONS = DEFAULTS | {"limit": None, "trace": False}


def solve(
    world: World,
    start: Node,
    goal: Node | set[Node] | Callable[[Node], object],
    algorithm: str = "auto",
    heuristic: HeuristicChoice = None,
    *,
    weight: float | None = None,
    ties: str | None = None,
    agent: int = 1,
    fewest_turns: bool = False,
    nearest: bool = False,
    waypoints: bool = False,
    depth: int | None = None,
    course: str | None = None,
    order: str | None = None,
    repeats: str | None = None,
    goal_test: str | None = None,
    visit_all: bool = False,
    limit: int | None = None,
    trace: bool = False,
) -> Result[Any]:
    """Find a path from `start` to `goal`, or to any of a set. By default it is a shortest one.

    goal          in a `StateSpace`, it may also be a function that tells whether a state is a goal
    heuristic     a name, a mapping from node to h, or a function of (node, goal)
    weight        the number that the weighted algorithm multiplies h by
    ties          "lower-h", "first-in", "last-in" or "name": which of equal nodes is expanded first
    agent         the side of a square agent, in cells; it is placed by its top left cell
    fewest_turns  choose the straightest of the shortest paths
    nearest       without a path, put the way to the closest node in `result.nearest`
    waypoints     put the path, smoothed, in `result.waypoints`
    depth         the most steps that the depth-limited algorithm goes from the start
    course        "aima", "cs188" or "cs50": that course's choice of the next three, and of `ties`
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
    settings = Settings(algorithm, None, weight, ties, agent, fewest_turns, nearest, waypoints)
    options = vars(settings) | {"heuristic": heuristic, "limit": limit, "trace": trace}
    options |= {"depth": depth, "course": course, "order": order}
    options |= {"repeats": repeats, "goal_test": goal_test, "visit_all": visit_all}
    if all(value is USUAL_OPTIONS[name] for name, value in options.items()):
        # For a short path, checking the options would take longer than the search.
        result = _by_kernel(world, start, goal)
        if result is not None:
            return result
    return answer(world, checked_query(world, start, goal, **options))


def _by_kernel(world: World, start: Node, goal: Any) -> Result[Any] | None:
    require_world(world)
    kernel = KERNELS.get(type(world.space()).__name__)
    if not kernel or start is None or goal is None or isinstance(goal, set | frozenset):
        return None
    start, goal = world.node(start, "start"), world.node(goal, "goal")
    return pictured(imported(kernel)(world, start, goal), world, start, (goal,))


def exact(world: World, start: Node, goal: Any, settings: Settings) -> Result[Any]:
    """A shortest path for the question that these settings ask, whatever their algorithm is."""
    kept = {name: vars(settings)[name] for name in ("agent", "nearest", "visit_all")}
    return solve(world, start, goal, **kept)


def answer(world: World, query: Query) -> Result[Any]:
    """The result of a query that `checked_query` made for `world`."""
    settings = query.settings
    result = _finished(query, _search(query := _aimed(query)))
    if settings.nearest and query.goals and not result.found and not result.limited:
        closest = closest_pair(query.world, query.distances(), query.goals)[0]
        kept = {name: vars(settings)[name] for name in ("agent", "fewest_turns", "waypoints")}
        way = solve(world, query.start, closest, **kept)
        result = replace(result, nearest=way)
    return pictured(result, world, query.start, query.goals, settings.agent)


def _aimed(query: Query) -> Query:
    """Of two goals that tie, `fewest_turns` may prefer the later one. The search must end there."""
    if not query.settings.fewest_turns or len(query.goals) < 2:
        return query
    if not _search(replace(query, trace=None)).found:
        return query
    return replace(query, ends=(straightest_path(query.grid, query.start, query.goals)[-1],))


def pictured(
    result: Result[Any], world: World, start: Node, goals: tuple[Node, ...], agent: int = 1
) -> Result[Any]:
    """The result, now able to draw itself for as long as its world is not edited."""
    edition = world.derived(_edition)

    def draw(result: Result[Any]) -> str | None:
        from astarlab.drawing.svg import result_svg  # only notebooks pay for this

        unchanged = world.derived(_edition) is edition
        return result_svg(result, world, start, goals, agent) if unchanged else None

    return result.drawn_by(draw)


def _edition(_world: World) -> object:
    return object()


def distances_from(world: World, start: Node, *, agent: int = 1) -> dict[Any, float]:
    """The least cost from `start` to every node that it can reach, nearest first.

    >>> from astarlab import Graph
    >>> distances_from(Graph.from_edges([("A", "B", 3), ("B", "C", 4)]), "A")
    {'A': 0, 'B': 3, 'C': 7}
    """
    return checked_query(world, start, set(), agent=agent).distances()


def require_world(world: object) -> None:
    if not isinstance(world, World):
        if type(world).__module__.startswith("networkx"):
            raise AstarlabError("this is a graph of networkx: use `Graph.from_networkx` first")
        raise AstarlabError(
            f"this needs a map, such as a Grid or a Graph, not a {type(world).__name__}"
        )
    if world.why_unsearchable:
        raise AstarlabError(world.why_unsearchable)


def checked_query(world: World, start: Node, goal: Any, /, **options: Any) -> Query:
    """Check the arguments of `solve`, and turn them into a query."""
    require_world(world)
    if start is None or goal is None:
        raise AstarlabError(f"there is no {'start' if start is None else 'goal'}: name one")
    heuristic, limit = options.pop("heuristic", None), checked_limit(options.pop("limit", None))
    trace = Trace[Any]() if options.pop("trace", False) else None
    name = heuristic if isinstance(heuristic, str) else None
    settings = checked_settings(options | {"heuristic": name})
    # A game that asks for the nearest cell may well aim at a wall.
    check_goal = world.on_map if settings.nearest else world.node
    start = world.node(start, "start")
    listed = listed_goals(world, start, goal, settings)
    goals = tuple(dict.fromkeys(check_goal(node, "goal") for node in listed))
    space = space_between(world, start, goals, settings)
    space.require_room(start, "start")
    if trace and space.splits_nodes:
        trace.place = space.place
    rules = rules_of(settings, world, has_own_h=heuristic is not None and name is None)
    return Query(space, start, goals, heuristic, settings, rules, limit, trace)


def listed_goals(world: World, start: Node, goal: Any, settings: Settings) -> tuple[Node, ...]:
    """A set is always several goals. So is a list or a tuple of places that are all to visit."""
    if settings.visit_all and isinstance(goal, list | tuple) and not _is_on(world, goal):
        return tuple(goal)
    if not world.is_finite and isinstance(goal, frozenset) and start is not None:
        goal = goal if isinstance(start, frozenset) else set(goal)  # as in `astar`
    return goals_of(world, goal)


def _is_on(world: World, value: Any) -> bool:
    try:
        return tuple(value) in world
    except TypeError:  # it holds lists, so it is no node of a graph
        return False


def space_between(world: World, start: Node, goals: Sequence[Node], settings: Settings) -> Space:
    space = checked_space(world, goals, settings).between(start, goals)
    return TourSpace(space, goals) if settings.visit_all else space


def checked_space(world: World, goals: Sequence[Node], settings: Settings) -> Space:
    require_fit(settings, world, goals)
    space = world.space(settings.agent)
    refusals = []  # a goal where the agent does not fit cannot be reached, but another one may be
    for node in () if settings.nearest else goals:
        try:
            space.require_room(node, "goal")
        except AstarlabError as error:
            refusals.append(error)
    if refusals and len(refusals) == len(goals):
        raise refusals[0]
    return space


def as_it_runs(query: Query) -> Query:
    """The query with its algorithm's own heuristic and limit filled in."""
    algorithm = algorithm_of(query.settings)
    heuristic = algorithm.usual_heuristic if query.heuristic is None else query.heuristic
    limit = algorithm.limit if query.limit is None else query.limit
    return replace(query, heuristic=heuristic if algorithm.informed else "zero", limit=limit)


def _search(query: Query) -> Result[Any]:
    """`auto` uses a search from fast/, unless the query needs something that only A* offers."""
    settings, algorithm = query.settings, algorithm_of(query.settings)
    extras = query.heuristic, query.limit, query.trace
    is_plain = all(extra is None for extra in extras) and query.rules == Rules()
    if settings.algorithm == "auto" and (tuned := _tuned_for_a_problem(query)) is not None:
        return tuned
    kind = type(query.space).__name__
    if settings.algorithm == "auto" and is_plain and not settings.visit_all:
        is_single = len(query.goals) == 1
        if query.goals and (
            kernel := (KERNELS if is_single else KERNELS_FOR_SEVERAL_GOALS).get(kind)
        ):
            goal = query.goals[0] if is_single else query.goals
            found: Result[Any] = imported(kernel)(query.world, query.start, goal)
            return found
        if len(query.goals) > MAX_GOALS_ONE_BY_ONE and query.world.is_finite:
            # With so many goals h is slow. It pays only if it leads almost straight to one.
            direct = _search(replace(query, limit=query.world.numbering.size // 32))
            return _search(replace(query, heuristic="zero")) if direct.limited else direct
    if query.space.why_hopeless(query.start, query.goals):  # its trace holds only the start
        return replace(algorithm.run(as_it_runs(replace(query, limit=0))), limited=False)
    result = algorithm.run(as_it_runs(query))
    if query.space.splits_nodes:
        result = replace(result, path=list(map(query.space.place, result.path)))
    if result.found and algorithm.promise != "any angle":
        return _along(query.space, result.path, result)
    return result


def _tuned_for_a_problem(query: Query) -> Result[Any] | None:
    space, start, goals = query.space, query.start, query.goals
    if query.heuristic is not None or query.trace or query.rules != Rules():
        return None
    if type(space).__name__ == "PuzzleSpace" and len(goals) == 1:
        from astarlab.fast import puzzle as auto_puzzle

        if space.why_hopeless(start, goals):
            return Result()
        return auto_puzzle.search(start, goals[0], query.limit, query.progress)
    if isinstance(space, TourSpace) and query.limit is None:
        from astarlab.fast import tour as auto_tour

        for goal in goals:
            space.require_room(goal, "goal")
        return auto_tour.search(space, start, partial(solve, space.world))
    return None


def _finished(query: Query, result: Result[Any]) -> Result[Any]:
    if result.found and query.settings.fewest_turns:
        result = _along(
            query.space,
            straightest_path(query.grid, query.start, query.ends or query.goals),
            result,
        )
    if result.found and query.settings.waypoints:
        result = replace(result, waypoints=sight.waypoints(query.grid, result.path))
    return result


def _along(space: Space, path: list[Any], result: Result[Any]) -> Result[Any]:
    """The result with this path at its true cost, where the search added rounded ones."""
    if (costs := space.unrounded_costs(path)) is None:
        return result
    return replace(result, path=path, cost=costs[-1], running_costs=partial(list, costs))
