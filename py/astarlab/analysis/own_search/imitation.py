"""Tells why a search returns longer paths, from its answers alone.

We imitate A* in every style, with and without each mistake. A style fits if it returns the same
paths as the search on many maps. Of the styles that fit, we keep those with the fewest mistakes.
A mistake is named only if all of them have it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import inf
from typing import Any, NamedTuple, TypeVar

from astarlab.analysis.own_search.cases import Case
from astarlab.analysis.own_search.mistakes import MISTAKES
from astarlab.core.nodes import Node

Path = tuple[Node, ...]
Entry = TypeVar("Entry", bound=tuple[Any, ...])
MAX_MISTAKES = 3  # in one style
MIN_PREDICTED = 3  # longer paths that a style must predict exactly, so that no fit is luck


class Style(NamedTuple):
    """The defaults are a right A*. A value is a mistake if its first word is in MISTAKES."""

    goal_test: str = "expanded"
    g: str = "costs"
    f: str = "g+h"
    repeats: str = "reopen"
    parent: str = "cheapest"

    @property
    def mistakes(self) -> dict[str, str]:
        """The field of each."""
        names = {value.split()[0]: field for field, value in self._asdict().items()}
        return {name: field for name, field in names.items() if name in MISTAKES}


CHOICES = (
    ("expanded", "early-goal-test"),
    ("costs", "steps-for-costs", "h-added-into-g", "last-step-only"),
    ("g+h", "g", "parents-h", "greedy"),
    (
        "reopen",
        "no-reopening",
        "no-reopening relinks",
        "cheaper-way-ignored",
        "priority-not-updated",
    ),
    ("cheapest", "wrong-parent first", "wrong-parent last"),
)


def fitting_styles(
    answers: Sequence[tuple[Case, Path]], longer: int, progress: Callable[[], None]
) -> list[Style]:
    """The first `longer` answers are those that were not shortest paths."""

    def fits(style: Style) -> bool:
        progress()
        predicted = 0
        for at, (case, path) in enumerate(answers):
            if (verdict := predicts(style, case, path)) is False:
                return False
            predicted += bool(verdict) and at < longer
        return predicted >= max(MIN_PREDICTED, longer / 4)

    styles = [Style(*choice) for choice in product(*CHOICES)]
    for count in range(1, MAX_MISTAKES + 1):
        if fitting := [style for style in styles if len(style.mistakes) == count and fits(style)]:
            return fitting
    return []


def blame(styles: Sequence[Style], case: Case, path: Path) -> str | None:
    """The mistake that all these styles have, and that leads to this path on this map."""
    shared = [name for name in MISTAKES if styles and all(name in s.mistakes for s in styles)]
    for name, style in product(shared, styles):
        field = style.mistakes[name]
        alone = Style(f="g" if style.f == "g" else "g+h")._replace(**{field: getattr(style, field)})
        without = style._replace(**{field: Style._field_defaults[field]})
        is_needed = predicts(style, case, path) and predicts(without, case, path) is False
        if is_needed or predicts(alone, case, path):
            return name
    return None


def predicts(style: Style, case: Case, path: Path) -> bool | None:
    """Whether a search in this style returns this path. None if that depends on finer points."""
    if style.g == "steps-for-costs" and style.f == "g":  # breadth-first is all ties
        return len(path) == case.fewest_nodes
    ways = [partial(_with_tables, keeps_old_entries=keeps) for keeps in (True, False)]
    if style.parent == "cheapest" and style.repeats in ("reopen", "no-reopening"):
        ways += [partial(_with_paths, checks_early=early) for early in (True, False)]
    has_tie = False
    for imitate in ways:
        try:
            if imitate(style, case) == path:
                return True
        except TieError:
            has_tie = True
    return None if has_tie else False


class TieError(Exception):
    """The answer depends on how a tie is broken, which we cannot know."""


def _with_tables(style: Style, case: Case, *, keeps_old_entries: bool) -> Path:
    """The frontier holds states, and tables hold their g and their parents."""
    g, parent, expanded = {case.start: 0.0}, dict[Node, Node](), set()
    frontier = [(0.0, case.start)]

    def path_to(goal: Node) -> Path:
        path = [goal]
        while path[-1] != case.start and len(path) <= len(g):
            path.append(parent[path[-1]])
        return tuple(path[::-1])

    while frontier:
        _, state = _pop_lowest(frontier)
        if state in case.goals:
            return path_to(state)
        if state in expanded and style.repeats.startswith("no-reopening"):
            continue
        expanded.add(state)
        for child, new_g, f in _children(style, case, state, g[state]):
            if style.parent == "wrong-parent last" and child not in expanded:
                parent[child] = state
            if child in g:
                is_closed = style.repeats == "no-reopening" and child in expanded
                if new_g == g[child] and parent.get(child) != state:
                    raise TieError
                if new_g >= g[child] or is_closed or style.repeats == "cheaper-way-ignored":
                    continue
            g[child] = new_g
            if style.parent != "wrong-parent first" or child not in parent:
                parent[child] = state
            if style.goal_test == "early-goal-test" and child in case.goals:
                return path_to(child)
            others = [entry for entry in frontier if entry[1] != child]
            if style.repeats == "priority-not-updated":
                # One such search keeps the old entry. The other never queues a state twice.
                if others != frontier or (child in expanded and not keeps_old_entries):
                    continue
            elif not keeps_old_entries:
                frontier = others
            frontier.append((f, child))
    return ()


def _with_paths(style: Style, case: Case, *, checks_early: bool) -> Path:
    """Each entry carries its g and its path. A repeat is dropped as it arrives, or as it leaves."""
    frontier: list[tuple[float, float, Path]] = [(0, 0, (case.start,))]
    reached, expanded = {case.start: 0.0}, dict[Node, float]()
    while frontier:
        _, g, path = _pop_lowest(frontier)
        if (state := path[-1]) in case.goals:
            return path
        if state in expanded and style.repeats == "no-reopening":
            continue
        if not checks_early and g >= expanded.get(state, inf):
            continue
        expanded[state] = g
        for child, new_g, f in _children(style, case, state, g):
            if style.goal_test == "early-goal-test" and child in case.goals:
                return (*path, child)
            if not checks_early or new_g < reached.get(child, inf):
                reached[child] = new_g
                frontier.append((f, new_g, (*path, child)))
    return ()


def _pop_lowest(frontier: list[Entry]) -> Entry:
    frontier.sort(key=lambda entry: -entry[0])
    lowest = frontier.pop()
    if frontier and frontier[-1][0] == lowest[0] and frontier[-1] != lowest:
        raise TieError
    return lowest


def _children(
    style: Style, case: Case, state: Node, g: float
) -> Iterator[tuple[Node, float, float]]:
    """Each with its g and its priority."""
    h = case.h
    for child, cost in case.arcs[state]:
        new_g = {
            "costs": g + cost,
            "steps-for-costs": g + 1,
            "h-added-into-g": g + h[state] + cost,
            "last-step-only": cost,
        }[style.g]
        f = {"g+h": new_g + h[child], "g": new_g, "parents-h": new_g + h[state], "greedy": h[child]}
        yield child, new_g, f[style.f]
