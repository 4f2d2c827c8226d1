"""Checking search settings, and fitting them to a scene."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from astarlab.core.errors import AstarlabError, choose
from astarlab.core.numbers import plain_number
from astarlab.core.wording import number
from astarlab.search.frontier import TIES
from astarlab.solver.algorithms import ALGORITHMS, USUAL_WEIGHT, Algorithm, Promise, depth_of
from astarlab.solver.conventions import (
    CONVENTIONS,
    COURSES,
    GOAL_TESTS,
    MAX_GENERATED,
    ORDERS,
    REPEATS,
    Rules,
    checked_order,
)
from astarlab.solver.heuristics import HEURISTICS, NOT_ON_A_TOUR
from astarlab.worlds.ability import Ability
from astarlab.worlds.nodes import Node
from astarlab.worlds.scene import Scene, Settings
from astarlab.worlds.world import World

DEFAULTS = vars(Settings())
FALLBACKS = {**DEFAULTS, "algorithm": "astar"}
NEEDS = {
    **dict.fromkeys(("agent", "fewest_turns", "waypoints"), (Ability.SQUARES, Ability.USUAL_MOVES)),
    "nearest": (Ability.POSITIONS,),
    "visit_all": (Ability.MAP,),
}
FOR_ONE_GOAL = ("fewest_turns", "nearest", "waypoints")
TABLES: dict[str, tuple[Mapping[str, object], str]] = {
    "heuristic": (HEURISTICS, "heuristic"),
    "ties": (TIES, "rule for ties"),
    "repeats": (REPEATS, "rule for repeats"),
    "goal_test": (GOAL_TESTS, "goal test"),
    "course": (COURSES, "course"),
}
# Why an algorithm cannot change a convention.
FIXED = {
    "ties": "has no ties to break",
    "order": "chooses its own neighbours",
    "repeats": "has its own rule for them",
    "goal_test": "has its own test",
}
# What is no longer sure, when a convention breaks an algorithm's promise.
LOST = {
    "shortest": "a shortest one",
    "within weight": "within the weight times the shortest",
    "fewest steps": "one of the fewest steps",
}


def checked_settings(chosen: Mapping[str, Any]) -> Settings:
    """Check each value on its own. `require_fit` checks the settings against a world."""
    for name in chosen:
        choose(DEFAULTS, name, "setting")
    settings = Settings(**{name: plain_number(value) for name, value in chosen.items()})
    choose({"auto": None, **ALGORITHMS}, settings.algorithm, "algorithm")
    for name, (table, what) in TABLES.items():
        if getattr(settings, name) is not None:
            choose(table, getattr(settings, name), what)
    if settings.order is not None:
        settings = replace(settings, order=checked_order(settings.order))
    weight, depth = settings.weight, settings.depth
    if depth is not None and (type(depth) is not int or depth < 0):
        raise AstarlabError(f"depth must be a whole number, zero or more, not {depth!r}")
    if weight is not None and not (isinstance(weight, int | float) and 1 <= weight < math.inf):
        raise AstarlabError(f"weight must be a number, 1 or more, not {weight!r}")
    if type(settings.agent) is not int or settings.agent < 1:
        raise AstarlabError(f"agent must be a whole number of cells, not {settings.agent!r}")
    for name in (*FOR_ONE_GOAL, "visit_all"):
        if getattr(settings, name) not in (True, False):
            raise AstarlabError(f"{name} must be true or false, not {getattr(settings, name)!r}")
    return settings


def algorithm_of(settings: Settings) -> Algorithm:
    """The algorithm's row in the table. For `auto`, that is the row of A*."""
    return ALGORITHMS.get(settings.algorithm, ALGORITHMS["astar"])


def with_numbers(sentence: str, settings: Settings) -> str:
    """A sentence from the table of algorithms, with the weight and the depth filled in."""
    weight = number(settings.weight or USUAL_WEIGHT, 6)
    return sentence.format(weight=weight, depth=depth_of(settings))


def rules_of(settings: Settings, world: World, *, has_own_h: bool = False) -> Rules:
    """A setting comes first, then the course, and then what is usual for the algorithm.

    `has_own_h` says that a function or a mapping replaces the heuristic of the settings.
    """
    algorithm = algorithm_of(settings)
    rules = Rules(repeats=algorithm.repeats, by=(algorithm.order or TIES["first-in"]).by)
    if algorithm.order:
        rules = rules._replace(ties="first-in")
    if algorithm.promise == "within weight" and not has_own_h and _is_admissible(settings, world):
        # With a consistent heuristic its bound holds without reopening, which can be very slow.
        rules = rules._replace(repeats="updated")
    of_course = COURSES[settings.course].conventions(algorithm.name) if settings.course else {}
    for name in CONVENTIONS:
        for value in filter(None, (of_course.get(name), getattr(settings, name))):
            if not why_not_convention(name, value, algorithm, world):
                rules = rules._replace(**dict[str, Any]({name: value}))
    if rules.ties == "lower-h" and not algorithm.informed:
        rules = rules._replace(ties="first-in")  # there is no h
    has_rule_for_ties = algorithm.order or settings.ties or "ties" in of_course
    return rules._replace(strict_ties=bool(has_rule_for_ties))


def why_not_convention(name: str, value: str, algorithm: Algorithm, world: World) -> str | None:
    changes_nothing = value == getattr(Rules(), name) or value == "first-in"
    if name in algorithm.fixed and not changes_nothing:
        return f"{algorithm.title} {FIXED[name]}"
    if name == "order" and value not in ORDERS:
        return world.why_not([Ability.SQUARES])
    return None


def broken_by(algorithm: Algorithm, rules: Rules) -> list[str]:
    """The conventions that break the algorithm's promise."""
    if algorithm.promise == "any path":
        return []
    counts_costs = algorithm.promise in ("shortest", "within weight")
    breaks = {
        "goal_test": rules.tests_early and counts_costs,
        "repeats": rules.repeats not in algorithm.safe_with,
    }
    return [name for name, is_broken in breaks.items() if is_broken]


def promise_of(settings: Settings, world: World) -> Promise:
    """What is sure if the heuristic is consistent, and the search ends before its limit."""
    algorithm = algorithm_of(settings)
    return "any path" if broken_by(algorithm, rules_of(settings, world)) else algorithm.promise


def guarantee(settings: Settings, world: World) -> str:
    """What the algorithm still guarantees under these conventions, in words."""
    algorithm, rules = algorithm_of(settings), rules_of(settings, world, has_own_h=True)
    text, repeats = algorithm.guarantee, REPEATS[rules.repeats]
    if broken := broken_by(algorithm, rules):
        phrases = {"goal_test": "an early goal test", "repeats": repeats.phrase}
        cause = " and ".join(phrases[name] for name in broken)
        text = f"With {cause} it can miss a path that is within depth {{depth}}."
        if lost := LOST.get(algorithm.promise):
            text = f"Some path if there is one, but with {cause} not always {lost}."
    elif rules.repeats in ("closed", "updated"):
        text = text.replace("never overestimates", "is consistent")
    elif rules.repeats == "tree" and algorithm.promise == "any path":
        text = "No guarantee: it can go round a cycle for ever."
    if rules.can_explode and not algorithm.limit:
        text += f" It gives up after generating {MAX_GENERATED:,} nodes."
    elif (settings.visit_all or not world.is_finite) and not algorithm.limit:
        text += " It gives up if the states are too many."
    return with_numbers(text, settings)


def promises_shortest(settings: Settings, world: World) -> bool:
    """Whether the path is sure to be a shortest one, with no need to check."""
    return _is_admissible(settings, world) and promise_of(settings, world) == "shortest"


def _is_admissible(settings: Settings, world: World) -> bool:
    """Whether that is known from its name. Every admissible distance is consistent too."""
    name = settings.heuristic if algorithm_of(settings).informed else None
    return not name or HEURISTICS[name].never_overestimates(world)


def why_not(name: str, settings: Settings, world: World, goals: Sequence[Node]) -> str | None:
    """The reason why this setting must keep its default here, if there is one."""
    algorithm = algorithm_of(settings)
    if settings.visit_all and world.has(Ability.MAP) and _needs_one_goal(name, settings):
        return NOT_ON_A_TOUR
    match name:
        case "algorithm":
            return algorithm.why_not(world)
        case "heuristic" if settings.heuristic:
            return HEURISTICS[settings.heuristic].why_not(world, goals)
        case "weight" if algorithm.promise != "within weight":
            return "it is for the weighted algorithm"
        case "depth" if algorithm.promise != "within depth":
            return "it is for the depth-limited algorithm"
        case "fewest_turns" if promise_of(settings, world) != "shortest":
            return "it chooses among shortest paths"
    if name in CONVENTIONS and (value := getattr(settings, name)):
        return why_not_convention(name, value, algorithm, world)
    return world.why_not(NEEDS.get(name, ()))


def _needs_one_goal(name: str, settings: Settings) -> bool:
    """An algorithm that needs something of the map also needs its states to be plain nodes."""
    if name == "heuristic" and settings.heuristic:
        return HEURISTICS[settings.heuristic].is_table
    return name in FOR_ONE_GOAL or (name == "algorithm" and bool(algorithm_of(settings).needs))


def require_fit(settings: Settings, world: World, goals: Sequence[Node]) -> None:
    for name, value in vars(settings).items():
        if value != DEFAULTS[name] and (reason := why_not(name, settings, world, goals)):
            what = f"the {value} {name}" if name in ("algorithm", "heuristic") else name
            raise AstarlabError(f"{what.replace('_', ' ')} does not apply: {reason}")


def usable(settings: Settings, world: World, goals: Sequence[Node]) -> Settings:
    """Reset each setting that does not apply. The algorithm is reset to A*."""
    for name, default in FALLBACKS.items():
        if getattr(settings, name) != default and why_not(name, settings, world, goals):
            settings = replace(settings, **{name: default})
    return settings


def chosen_settings(scene: Scene) -> Settings:
    """The scene's settings, with those that were set aside put back."""
    settings = vars(scene.settings)
    unchanged = {name for name, value in settings.items() if value == FALLBACKS[name]}
    return Settings(**settings | {n: value for n, value in scene.set_aside if n in unchanged})


def with_usable_settings(scene: Scene) -> Scene:
    """Set aside each setting that does not apply to the scene, until it applies again."""
    chosen = chosen_settings(scene)
    settings = usable(chosen, scene.world, scene.goals)
    aside = tuple(item for item in vars(chosen).items() if item[1] != vars(settings)[item[0]])
    return replace(scene, settings=settings, set_aside=aside)


def rival_settings(scene: Scene) -> Settings | None:
    """A rival that is not pinned has the first search's settings, with its own two choices."""
    if not (rival := scene.view.rival):
        return None
    if not scene.view.rival_is_pinned:
        first = chosen_settings(scene)
        rival = replace(first, algorithm=rival.algorithm, heuristic=rival.heuristic)
    same_question = replace(rival, visit_all=scene.settings.visit_all)
    return usable(same_question, scene.world, scene.goals)


def settings_used(scene: Scene) -> Settings:
    """Without a goal the page shows the distance to every node, which Dijkstra finds.

    The user's own search is given a heuristic and neighbours in order, as A* would be.
    """
    if scene.has_own_search:
        kept = {name: vars(scene.settings)[name] for name in ("heuristic", "agent", "visit_all")}
        order = rules_of(scene.settings, scene.world).order
        return Settings("astar", order=None if order == Rules().order else order, **kept)
    if scene.goals:
        return scene.settings
    kept = {name: vars(scene.settings)[name] for name in ("ties", "order", "agent")}
    return Settings("dijkstra", **kept)


def is_sure_of_shortest(scene: Scene) -> bool:
    """Like `promises_shortest`, but the user's own code promises nothing."""
    return promises_shortest(settings_used(scene), scene.world) and not scene.code.is_used
