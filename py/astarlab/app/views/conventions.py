"""The Conventions menu: a course, and the single settings under it."""

from dataclasses import replace
from itertools import permutations

from astarlab.app.elements import Option, View, menu
from astarlab.scenes.choices import settings_used
from astarlab.scenes.scene import Scene
from astarlab.search.frontier import TIES
from astarlab.solver.conventions import (
    CONVENTIONS,
    COURSES,
    GOAL_TESTS,
    LETTER_NAMES,
    NONE_CHOSEN,
    ORDERS,
    REPEATS,
)
from astarlab.solver.fit import FIXED, algorithm_of, rules_of
from astarlab.solver.settings import Settings
from astarlab.worlds.world import Ability

LETTER_ORDERS = {
    "".join(letters): ", ".join(map(LETTER_NAMES.__getitem__, letters)).capitalize()
    for letters in permutations(LETTER_NAMES)
}
TITLES = {
    "ties": {name: row.title for name, row in TIES.items()},
    "order": ORDERS | LETTER_ORDERS,
    "repeats": {name: row.title for name, row in REPEATS.items()},
    "goal_test": GOAL_TESTS,
}
COURSE_OPTIONS: list[Option] = [
    ("", "None", None),
    *((name, f"{row.title} ({row.source})", None) for name, row in COURSES.items()),
]
NO_GOAL = "it needs a goal"


def view(scene: Scene) -> View:
    """Each menu's first choice shows what the course, or else the algorithm, would do."""
    world, settings = scene.world, scene.settings if scene.has_own_search else settings_used(scene)
    algorithm, course = algorithm_of(settings), COURSES.get(settings.course or "")
    unchanged = replace(settings, **NONE_CHOSEN)
    usual = rules_of(unchanged, world, has_own_h=scene.has_own_h)
    is_changed = any(getattr(settings, name) for name in CONVENTIONS)
    state = [course.title] if course else []
    state += ["changed"] if is_changed else []
    view: View = {
        "conventions-state": {"text": f": {', '.join(state)}" if state else ""},
        "course": menu(COURSE_OPTIONS, settings.course or "", disabled=not scene.goals),
    }
    for name, titles in TITLES.items():
        reason = f"{algorithm.title} {FIXED[name]}" if name in algorithm.fixed else ""
        if not scene.goals and name in ("repeats", "goal_test"):
            reason = NO_GOAL
        if scene.has_own_search and name != "order":
            reason = "your search has its own rule"
        first = "Does not apply" if reason else f"Auto: {titles[getattr(usual, name)]}"
        names = ORDERS if name == "order" and not world.has(Ability.SQUARES) else titles
        rows = [("", first, None), *((each, titles[each], None) for each in names)]
        shown = menu(rows, "" if reason else getattr(settings, name) or "", disabled=bool(reason))
        view[name.replace("_", "-")] = shown | {"title": reason or False}
    return view


def in_brief(settings: Settings) -> list[str]:
    """The conventions that were chosen, for the caption of a map."""
    parts = [COURSES[settings.course].title] if settings.course else []
    labels = {"ties": "ties: ", "order": "neighbours: ", "repeats": "", "goal_test": "goal test "}
    for name, label in labels.items():
        if value := getattr(settings, name):
            parts.append(label + TITLES[name][value].lower())
    return parts
