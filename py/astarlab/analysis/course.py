"""The chapters of the course, which are data: a text, a scene and the checks of a task.

A check, and a figure in {braces}, is a Python expression. The file is a part of the site, like its
code. No link or file of a user's is ever read as a course.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from astarlab.analysis.audit import audit
from astarlab.core.errors import AstarlabError
from astarlab.core.lazy import OnDemand
from astarlab.core.wording import number
from astarlab.scenes.scene import Scene

FILE = "course.toml"
Facts = Mapping[str, Any]


class Chapter(NamedTuple):
    title: str
    scene: str  # the name of its file
    text: str
    task: str
    check: Sequence[Mapping[str, str]]  # each has a `need` and a `hint`
    shows: Sequence[str] = ()  # the controls that it needs; the first tool is in the hand
    further: Sequence[str] = ()  # names of examples

    def hint(self, facts: Facts) -> str:
        """That of the first need that is not met. It is empty if the task is done."""
        unmet = (each for each in self.check if not _value(each["need"], facts))
        return filled_in(next(unmet, {"hint": ""})["hint"], facts)


def chapters_in(data: bytes) -> list[Chapter]:
    try:
        return [Chapter(**each) for each in tomllib.loads(data.decode("utf-8-sig"))["chapter"]]
    except (ValueError, TypeError, KeyError) as error:
        raise AstarlabError(f"{FILE} has a mistake: {error}") from None


def facts_about(scene: Scene, **more: Any) -> Facts:
    """The names that an expression can use. A search runs only if it is asked for."""

    @cache
    def solve(algorithm: Any) -> Any:
        return scene.solve(algorithm=algorithm, heuristic=scene.settings.heuristic)

    def late(name: str) -> Any:
        if name != "result":
            raise KeyError(name)
        return scene.solve()

    facts = OnDemand(late)
    audited = partial(audit, scene.world, scene.goal, scene.settings.heuristic)
    facts.update(more, scene=scene, world=scene.world, solve=solve, audit=audited)
    return facts


def filled_in(text: str, facts: Facts) -> str:
    """
    >>> filled_in("It costs {2 * cost}.", {"cost": 1.5})
    'It costs 3.'
    """

    def figure(found: re.Match[str]) -> str:
        value = _value(found[1], facts)
        return (
            f"{value:,}"
            if type(value) is int
            else number(value)
            if type(value) is float
            else str(value)
        )

    return re.sub(r"\{([^{}]+)\}", figure, text)


def _value(expression: str, facts: Facts) -> Any:
    try:
        return eval(expression, {}, facts)
    except AstarlabError:
        raise
    except Exception as error:
        raise AstarlabError(f"{FILE} has a mistake in `{expression}`: {error}") from None
