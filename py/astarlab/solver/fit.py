"""What settings mean together, what they still promise, and whether they fit a world."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.wording import number
from astarlab.solver.algorithms import ALGORITHMS, Algorithm, Promise, parameter
from astarlab.solver.conventions import (
    CONVENTIONS,
    COURSES,
    MAX_GENERATED,
    ORDERS,
    REPEATS,
    USUAL_RULES,
    SearchRules,
)
from astarlab.solver.heuristics import HEURISTICS, NOT_ON_A_TOUR
from astarlab.solver.settings import DEFAULTS, PARAMETERS, SETTINGS, USUAL_SETTINGS, Settings
from astarlab.worlds.world import Ability, World

FALLBACKS = {**DEFAULTS, "algorithm": "astar"}
# Why an algorithm cannot change a convention.
FIXED = {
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


def algorithm_of(settings: Settings) -> Algorithm:
    """The algorithm's row in the table. For `auto`, that is the row of A*."""
    return ALGORITHMS.get(settings.algorithm, ALGORITHMS["astar"])


def with_numbers(sentence: str, settings: Settings) -> str:
    """A sentence from the table of algorithms, with the weight, depth or width filled in."""
    values = {name: number(parameter(settings, name), 6) for name in PARAMETERS}
    return sentence.format(**values)


def cut_off_by(settings: Settings) -> str:
    """Such as "Cut off at depth 3", for a result that is a cutoff."""
    return with_numbers(f"Cut off {algorithm_of(settings).cutoff}", settings)


def rules_of(settings: Settings, world: World, *, has_own_h: bool = False) -> SearchRules:
    """A setting comes first, then the course, and then what is usual for the algorithm.

    `has_own_h` says that a function or a mapping replaces the heuristic of the settings.
    """
    if settings is USUAL_SETTINGS:  # for a short path, the rest would take as long as the search
        return USUAL_RULES
    algorithm = algorithm_of(settings)
    rules = SearchRules(repeats=algorithm.repeats)
    if order := algorithm.order:
        rules = rules._replace(ties="first-in", by=order.by, then_priority=order.then_priority)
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
    if rules.by == "arrival" and rules.ties != "first-in":
        rules = rules._replace(by="level")  # in a queue, the nodes of one level are tied
    has_rule_for_ties = algorithm.order or settings.ties or "ties" in of_course
    return rules._replace(strict_ties=bool(has_rule_for_ties))


def picks_of(algorithm: Algorithm, rules: SearchRules) -> str:
    """What is special about the node that is expanded next."""
    return "the least depth" if rules.by == "level" and not rules.then_priority else algorithm.picks


def why_not_convention(name: str, value: str, algorithm: Algorithm, world: World) -> str | None:
    if name in algorithm.fixed and value != getattr(USUAL_RULES, name):
        return f"{algorithm.title} {FIXED[name]}"
    if name == "order" and value not in ORDERS:
        return world.why_not([Ability.SQUARES])
    return None


def broken_by(algorithm: Algorithm, rules: SearchRules) -> list[str]:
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
    row, algorithm, value = SETTINGS[name], algorithm_of(settings), getattr(settings, name)
    heuristic = HEURISTICS[value] if name == "heuristic" and value else None
    # An algorithm that needs something of the map also needs its states to be plain nodes.
    needs_plain_nodes = (name == "algorithm" and algorithm.needs) or not row.on_tours
    is_a_tour = settings.visit_all and world.has(Ability.MAP)
    if is_a_tour and (needs_plain_nodes or (heuristic and heuristic.is_table)):
        return NOT_ON_A_TOUR
    if name == "algorithm":
        return algorithm.why_not(world)
    if heuristic:
        return heuristic.why_not(world, goals)
    if name in CONVENTIONS and value:
        return why_not_convention(name, value, algorithm, world)
    if row.only_for and algorithm.parameter != name:
        return f"it is for {row.only_for}"
    if name == "fewest_turns" and promise_of(settings, world) != "shortest":
        return "it chooses among shortest paths"
    return world.why_not(row.needs)


def require_fit(settings: Settings, world: World, goals: Sequence[Node]) -> None:
    for name, value in settings.chosen.items():
        if reason := why_not(name, settings, world, goals):
            what = f"the {value} {name}" if name in ("algorithm", "heuristic") else name
            raise AstarlabError(f"{what.replace('_', ' ')} does not apply: {reason}")


def usable(settings: Settings, world: World, goals: Sequence[Node]) -> Settings:
    """Reset each setting that does not apply. The algorithm is reset to A*."""
    for name, default in FALLBACKS.items():
        if getattr(settings, name) != default and why_not(name, settings, world, goals):
            settings = replace(settings, **{name: default})
    return settings
