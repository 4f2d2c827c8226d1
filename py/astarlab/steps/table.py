"""The table of steps, as the key of an exam prints it."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from astarlab.core.wording import number, plural
from astarlab.solver.conventions import COURSES
from astarlab.solver.fit import cut_off_by
from astarlab.steps.moment import Moment
from astarlab.steps.replay import NONE
from astarlab.steps.traced import TracedSearch

MAX_LISTED = 40  # entries of a frontier


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[str]]


def table_of(search: TracedSearch, max_listed: int = MAX_LISTED) -> Table:
    """A row for each expansion, with the frontier after it. The next to leave is listed first."""
    replay, rows = search.replay, []
    for moment, outdated in _with_outdated_entries(search):
        entry = moment.entry
        g, h, f = (shown(values[entry]) for values in (replay.g, replay.h, replay.f))
        bound = [shown(replay.bound(entry))] if search.algorithm.bound else []
        values = [g, h if search.algorithm.informed else "–", f if _has_f(search) else "–"]
        frontier = frontier_in_words(moment, max_listed, outdated)
        rows.append([str(moment.number), *bound, moment.name(entry), *values, frontier])
    bound = ["Bound"] if search.algorithm.bound else []
    return Table(["Step", *bound, "Node expanded", "g", "h", "f", "Frontier afterwards"], rows)


def frontier_in_words(moment: Moment, max_listed: int, outdated: list[int] | None = None) -> str:
    """Such as "C 6, (D 7), G 10". An outdated entry is in brackets."""
    replay, outdated = moment.replay, outdated or []
    entries = moment.next_entries(max_listed)
    if moment.number and replay.bounds and entries and replay.above[entries[0]] == NONE:
        return "empty"  # it holds only the start of the next round
    if outdated:
        entries = list(islice(merge(entries, outdated, key=moment.sort_key), max_listed))

    def listed(entry: int) -> str:
        text = moment.name(entry) + (f" {shown(replay.f[entry])}" if _has_f(moment.search) else "")
        return f"({text})" if entry in outdated else text

    rest = len(moment.frontier) + len(outdated) - len(entries)
    return ", ".join([*map(listed, entries), *([f"and {rest:,} more"] if rest else [])]) or "empty"


def tied_steps(search: TracedSearch) -> list[int]:
    """The steps at which another node had the same priority as the one that was expanded."""
    if not _has_f(search) or search.algorithm.bound:
        return []
    tied = []
    for step in range(1, search.replay.steps + 1):
        before, entry = Moment(search, step - 1), search.replay.expands[step]
        others = [] if before.is_early_goal(entry) else before.tied_with(entry)
        if any(before.node(other) != before.node(entry) for other in others):
            tied.append(step)
    return tied


def outcome_in_words(search: TracedSearch, max_nodes: int | None = None, arrow: str = " → ") -> str:
    """A path of more than `max_nodes` is given only by its length."""
    result, steps = search.result, plural(search.replay.steps, "step")
    if result.cutoff:
        return f"{cut_off_by(search.scene.settings)}: no path was found, but one may exist."
    if result.limited:
        return f"The search was stopped at its limit, after {steps}."
    if not search.scene.goals:
        return "Every node that can be reached has been expanded."
    if not result.found and search.scene.has_own_search:
        return "Your search gave no path."
    if not result.found and not search.replay.steps:  # as for a puzzle that cannot be solved
        return "There is no path."
    if not result.found:
        return f"There is no path: the frontier is empty after {steps}."
    names = arrow.join(map(search.scene.world.name, result.path))
    is_long = max_nodes is not None and len(result.path) > max_nodes
    way = plural(len(result.path) - 1, "move") if is_long else names
    return f"Path, of cost {shown(result.cost)}: {way}"


def shown(value: float) -> str:
    """A typed decimal in full, and any other number to two places."""
    typed = round(float(value), 4)  # a grid searches with costs that are rounded in binary
    return number(typed, 4) if abs(typed - value) < 1e-7 else number(float(value), 2)


def _has_f(search: TracedSearch) -> bool:
    return search.algorithm.informed or not search.algorithm.order


def _with_outdated_entries(search: TracedSearch) -> Iterator[tuple[Moment, list[int]]]:
    """Each step, with the entries of expanded nodes that the course's keys would still list."""
    course, replay = COURSES.get(search.scene.settings.course or ""), search.replay
    keeps_them = course and course.lists_outdated and search.rules.repeats == "closed"
    before, outdated = Moment(search, 0), list[int]()
    for step in range(1, replay.steps + 1):
        moment = Moment(search, step)
        if keeps_them and not replay.bounds and not replay.has_two_halves:
            state, key = replay.node[moment.entry], moment.sort_key
            outdated += [
                e for e in before.frontier if replay.node[e] == state and replay.leaves[e] == step
            ]
            # Those before the entry that was expanded have had their turn.
            outdated = sorted((e for e in outdated if key(e) > key(moment.entry)), key=key)
        yield moment, outdated.copy()
        before = moment
