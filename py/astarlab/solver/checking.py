"""From the arguments of `solve` to a `Query`, or to an error that says what is wrong."""

from collections.abc import Sequence, Set
from functools import lru_cache
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.trace import Trace
from astarlab.search.astar import several_goals
from astarlab.search.driver import checked_limit
from astarlab.solver.fit import require_fit, rules_of
from astarlab.solver.query import Query
from astarlab.solver.settings import FROM_SETTINGS, USUAL_SETTINGS, HeuristicChoice, Settings
from astarlab.worlds.problems.tour import TourSpace
from astarlab.worlds.world import Ability, Space, World


def checked_query(
    world: World,
    start: Node,
    goal: Any,
    algorithm: str = FROM_SETTINGS,
    heuristic: HeuristicChoice = FROM_SETTINGS,
    settings: Settings | None = None,
    limit: int | None = None,
    trace: bool = False,
    **changes: Any,
) -> Query:
    """The arguments are those of `solve`. Each keyword goes over the setting of its name."""
    require_world(world)
    if start is None or goal is None:
        raise AstarlabError(f"there is no {'start' if start is None else 'goal'}: name one")
    if algorithm is not FROM_SETTINGS:
        changes["algorithm"] = algorithm
    if heuristic is not FROM_SETTINGS:
        changes["heuristic"] = heuristic if isinstance(heuristic, str) else None
    if not isinstance(settings := USUAL_SETTINGS if settings is None else settings, Settings):
        raise AstarlabError(f"settings must be a Settings, not {settings!r:.60}")
    if changes:
        is_usual = settings is USUAL_SETTINGS and set(map(type, changes.values())) <= {bool, str}
        settings = (_usual_but if is_usual else settings.changed)(**changes)
    if heuristic is FROM_SETTINGS:
        heuristic = settings.heuristic

    start = world.node(start, "start")
    goals = checked_goals(world, goal, start, may_be_walls=settings.nearest)
    world = world.for_ends((start, *goals))
    space = checked_space(world, start, goals, settings)
    record = Trace[Any]() if trace else None
    if record and space.splits_nodes:
        record.place = space.place
    rules = rules_of(settings, world, has_own_h=heuristic is not None and not settings.heuristic)
    limit = None if limit is None else checked_limit(limit)
    return Query(world, space, start, goals, heuristic, settings, rules, limit, record)


_usual_but = lru_cache(maxsize=64)(USUAL_SETTINGS.changed)


def require_world(world: object) -> None:
    if not isinstance(world, World):
        if type(world).__module__.startswith("networkx"):
            raise AstarlabError("this is a graph of networkx: use `Graph.from_networkx` first")
        raise AstarlabError(
            f"this needs a map, such as a Grid or a Graph, not a {type(world).__name__}"
        )
    if world.why_unsearchable:
        raise AstarlabError(world.why_unsearchable)


def world_for(world: World, start: Node, goal: Any) -> World:
    """The world that this question is about. For a view, it is a twin whose ends are open."""
    require_world(world)
    if type(world).for_ends is World.for_ends:
        return world
    ends = [] if start is None else [world.node(start, "start")]
    return world.for_ends([*ends, *checked_goals(world, goal, start, may_be_walls=True)])


def goals_of(world: World, goal: Any, start: Node = None) -> tuple[Node, ...]:
    """One goal or several, in an order that does not depend on hashing.

    A set, a list or a tuple is several goals, unless it is itself a node.
    """
    if goal is None:
        return ()
    if not world.is_finite and not world.has(Ability.TILES):  # anything may be one of its states
        is_several = several_goals(start, goal)
    elif isinstance(goal, (tuple, list)):
        is_several = not world.is_one_node(goal)
    else:
        is_several = isinstance(goal, Set) and not (isinstance(goal, frozenset) and goal in world)
    if not is_several:
        return (goal,)
    return tuple(sorted(goal, key=repr) if isinstance(goal, Set) else goal)


def checked_goals(
    world: World, goal: Any, start: Node = None, role: str = "goal", *, may_be_walls: bool = False
) -> tuple[Node, ...]:
    """A game that asks for the nearest cell may well aim at a wall."""
    check, goals = world.on_map if may_be_walls else world.node, goals_of(world, goal, start)
    if len(goals) == 1:
        return (check(goals[0], role),)
    return tuple(dict.fromkeys([check(node, role) for node in goals]))


def checked_space(
    world: World, start: Node | None, goals: Sequence[Node], settings: Settings
) -> Space:
    """The moves for this question, if the settings fit the world and the agent fits its ends."""
    if settings is not USUAL_SETTINGS:
        require_fit(settings, world, goals)
    space = world.space(settings.agent)
    if settings.agent > 1:
        _require_room(space, start, () if settings.nearest else goals)
    space = space.between(start, goals)
    return TourSpace(space, goals) if settings.visit_all else space


def _require_room(space: Space, start: Node | None, goals: Sequence[Node]) -> None:
    """A goal where the agent does not fit cannot be reached, but another one may be."""
    refusals = []
    for node in goals:
        try:
            space.require_room(node, "goal")
        except AstarlabError as error:
            refusals.append(error)
    if refusals and len(refusals) == len(goals):
        raise refusals[0]
    if start is not None:
        space.require_room(start, "start")
