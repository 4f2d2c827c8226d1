"""The Frontier tab: the best path so far, and the nodes that wait to be expanded."""

from astarlab.app.elements import View, button, table_row
from astarlab.app.state.answer import Step
from astarlab.app.state.app_state import AppState
from astarlab.core.wording import brief, length, number, plural
from astarlab.drawing.markup import Markup, join, tag

MAX_ROWS = 50
MAX_ROWS_WHILE_RACING = 16  # nobody can read more while the steps change so fast
MAX_NAMES, MAX_LETTERS = 12, 80  # of a path that is written out whole at every step
PATH_ENDS = 3  # the nodes shown at each end of a long path


def view(state: AppState) -> View:
    if not (step := state.step):
        empty = ("so-far", "branching", "frontier-count", "frontier-rows", "path-rows")
        return {name: {"html": ""} for name in empty} | {"whole-path": {"hidden": True}}
    count = len(step.frontier)
    shown = MAX_ROWS_WHILE_RACING if state.playback.is_racing else MAX_ROWS
    caption = f"{plural(count, 'node')} in the frontier" if count else "The frontier is empty"
    if count > 1:
        caption += f", the first {shown} in order" if count > shown else ", in order"
    rows = (_row(step, entry, at == 0) for at, entry in enumerate(step.next_entries(shown)))
    is_cut_short = step.is_last and _is_long(step)
    return {
        "so-far": {"html": _path(step) if step.path else ""},
        "whole-path": {
            "hidden": not is_cut_short,
            "aria-expanded": str(state.tools.shows_path).lower(),
        },
        "path-rows": {"html": _whole_path(step) if is_cut_short and state.tools.shows_path else ""},
        "branching": {"html": join([_branching(step)])},
        "frontier-count": {"html": join([caption])},
        "frontier-rows": {"html": join(rows)},
    }


def _branching(step: Step) -> str:
    factor = step.answer.totals and step.answer.totals.branching_factor
    return f"Effective branching factor: {factor:.2f}" if step.is_last and factor else ""


def _row(step: Step, entry: int, is_first: bool) -> Markup:
    known, is_next = step.numbers_of(entry), is_first and not step.is_last
    badges = {"next": is_next, "reopened": known.reopened, "back": step.replay.backward[entry]}
    heading = [button(step.name(entry), "jump", entry)]
    heading += [tag("em", badge, class_=badge) for badge, applies in badges.items() if applies]
    has_priority = step.algorithm.informed or not step.algorithm.order
    values = map(brief, known[:3]) if has_priority else [brief(known.g), "–", "–"]
    parent = "" if known.parent is None else step.world.name(known.parent)
    return table_row(join(heading), *values, parent, class_="next" if is_next else None)


def _is_long(step: Step) -> bool:
    names = map(step.world.name, step.path[: MAX_NAMES + 1])
    return len(step.path) > MAX_NAMES or (
        len(step.path) > 2 * PATH_ENDS + 1 and sum(map(len, names)) > MAX_LETTERS
    )


def _whole_path(step: Step) -> Markup:
    """Each node, with the cost so far."""
    route = step.answer.route if step.answer.route.path else step.answer.nearest
    stops = zip(map(step.world.name, route.path), map(number, route.costs), strict=False)
    return join(tag("li", tag("b", name), f" · {cost}") for name, cost in stops)


def _path(step: Step) -> Markup:
    path, name, answer = step.path, step.world.name, step.answer
    if step.is_last and answer.trip and any(leg.name for leg in answer.trip.legs):
        legs = (f"{leg.name or 'unnamed'} ({length(leg.metres)})" for leg in answer.trip.legs)
        return join([tag("b", "By "), " → ".join(legs)])
    if _is_long(step):
        names = [*map(name, path[:PATH_ENDS]), "…", *map(name, path[-PATH_ENDS:])]
    else:
        names = list(map(name, path))
    heading, cost = "Best path so far", step.replay.g[step.entry]
    if step.is_last:
        found, nearest = answer.route, answer.nearest
        heading, cost = ("Path", found.cost) if found.path else ("Nearest", nearest.cost)
    return join([tag("b", f"{heading} ({number(cost)}): "), " → ".join(names)])
