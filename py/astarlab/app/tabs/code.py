"""The Code tab: the source of the running loop, with the lines of this step marked."""

import inspect
import keyword
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

from astarlab.app.elements import View
from astarlab.app.state.answer import Step
from astarlab.app.state.app_state import AppState
from astarlab.app.views.narration import arrivals, is_at_depth_limit, listed, new_round
from astarlab.core.wording import number
from astarlab.drawing.markup import Markup, join, tag
from astarlab.scenes.choices import settings_used
from astarlab.scenes.scene import Scene
from astarlab.search.driver import run
from astarlab.search.filters import until_a_goal
from astarlab.solver.conventions import REPEATS
from astarlab.solver.fit import algorithm_of, rules_of
from astarlab.steps.replay import KINDS, NONE

# The source marks the line of each thing that a step can do, with a comment such as `# EXPAND`.
_TAG = re.compile(r"  # ([A-Z ]+)$")
_INNER_TYPES = re.compile(r"(def \w+\(\w+): Any\) -> .*:")
_TOKEN = re.compile(r'(""".*"""|"[^"]*"|#.*|\b\w+\b)')


def view(state: AppState) -> View:
    if state.shown_scene.has_own_search:
        own = state.shown_scene.code.text.splitlines()
        return {"code": {"listing": join(_row(line, None, False) for line in own)}}
    lines, tagged = source(functions_of(state.shown_scene))
    notes = {tagged[name]: note for name, note in _events(state.step)} if state.step else {}
    last_run = next(reversed(notes), None)
    rows = (_row(line, notes.get(at), at == last_run) for at, line in enumerate(lines))
    return {"code": {"listing": join(rows)}}


def functions_of(scene: Scene) -> tuple[Callable[..., Any], ...]:
    """The loop that the conventions choose, the algorithm's own code, and the driver."""
    settings = settings_used(scene)
    algorithm = algorithm_of(settings)
    rules = rules_of(settings, scene.world, has_own_h=scene.has_own_h)
    loop = () if algorithm.has_own_loop else REPEATS[rules.repeats].code
    early_test = (until_a_goal,) if rules.tests_early else ()
    driver = (run,) if algorithm.frontiers == 1 else ()
    return *loop, *algorithm.code, *early_test, *driver


@cache
def source(functions: tuple[Callable[..., Any], ...]) -> tuple[list[str], dict[str, int]]:
    """The lines without their tags and types, and the number of the line that has each tag."""
    lines = [line for function in functions for line in (*_lines_of(function), "")][:-1]
    tagged = {found[1]: at for at, line in enumerate(lines) if (found := _TAG.search(line))}
    return [_TAG.sub("", line) for line in lines], tagged


def _lines_of(function: Callable[..., Any]) -> list[str]:
    lines = inspect.getsource(function).splitlines()
    body = next(at for at, line in enumerate(lines, 1) if line.endswith(":"))
    arguments = ", ".join(inspect.signature(function).parameters)
    rest = (_INNER_TYPES.sub(r"\1):", line) for line in lines[body:])
    return [f"def {function.__name__}({arguments}):", *rest]


def _events(step: Step) -> Iterator[tuple[str, str]]:
    if step.entry == NONE:
        yield "START", f"opens {step.name(0)}"
        return
    yield "EXPAND", f"takes {step.name(step.entry)}"
    reached = [
        f"{kind} {listed([step.name(entry) for entry in entries])}"
        for kind in KINDS
        if (entries := arrivals(step, kind))
    ]
    if reached:
        yield "REACH", "; ".join(reached)
    if any(map(step.is_early_goal, step.replay.arrivals(step.number))):
        yield "EARLY", "a goal"
    if is_at_depth_limit(step) and not (step.is_end and step.answer.route.path):
        yield "CUT OFF", "at the limit"
    if (root := new_round(step)) is not None:
        yield "ROUND", f"starts again with {number(step.replay.bound(root))}"
    if step.is_end and step.answer.cutoff:
        yield "NO PATH", "a cutoff"
    elif step.is_end and step.answer.limited:
        yield "GIVE UP", "gives up"
    elif step.is_end:
        yield ("FOUND", "the goal") if step.answer.route.path else ("NO PATH", "no path")


@lru_cache(maxsize=256)
def _row(line: str, note: str | None, is_current: bool) -> Markup:
    parts = [*map(_coloured, _TOKEN.split(line or " ")), tag("small", note) if note else ""]
    indent = f"--hang: {len(line) - len(line.lstrip()) + 4}ch"
    return tag("mark" if note else "span", *parts, aria_current=is_current and "step", style=indent)


def _coloured(token: str) -> str:
    if keyword.iskeyword(token):
        return tag("b", token)
    return tag("i", token) if token.startswith(("#", '"')) else token
