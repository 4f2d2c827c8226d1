"""The result line, the playback controls and messages."""

import math
from collections import Counter

from astarlab.app.answer import Answer
from astarlab.app.views import View
from astarlab.app.views.narration import listed
from astarlab.app.workbench import Workbench
from astarlab.drawing.markup import Markup, join, tag
from astarlab.search.settings import algorithm_of
from astarlab.wording import duration, length, number, plural
from astarlab.worlds.graph import Graph
from astarlab.worlds.numbering import numbering

MOST_STOPS_LISTED = 8
MAIN_STREETS = 3
STOP_SHOWS_AFTER = 0.3  # seconds


def view(bench: Workbench) -> View:
    answer, playback, notice = bench.shown_answer, bench.playback, bench.notice
    replaying = bench.moment is not None
    slow = bench.jobs.busy and bench.waited > STOP_SHOWS_AFTER
    step, steps = (playback.step, playback.steps) if replaying else (0, 0)
    position = f"step {step:,} of {steps:,}" if replaying else "recording…" * bool(slow and answer)
    tone, line = _line(bench, answer, slow)
    stopped = answer and not replaying and not bench.jobs.busy and not bench.draft
    trouble = bench.shelf.trouble if bench.shelf else ""
    return {
        "status": {"html": line, "data-tone": tone},
        "stop": {"hidden": not slow},
        "progress": {"hidden": not slow, "share": bench.jobs.progress},
        "again": {
            "hidden": not (
                stopped and numbering(bench.scene.world).size > 1 and bench.scene.start is not None
            )
        },
        "play": {
            "aria-label": "Pause" if playback.playing else "Play",
            "data-playing": playback.playing,
            "disabled": not replaying,
        },
        **{name: {"disabled": not replaying} for name in ("first", "back", "forward", "last")},
        "scrub": {
            "max": steps,
            "value": str(step),
            "aria-valuetext": position or False,
            "disabled": not replaying,
        },
        "position": {"text": position},
        "speed": {"value": str(playback.speed)},
        "notice": {"hidden": not notice, "data-error": bool(notice and notice.is_error)},
        "notice-text": {"text": notice.text if notice else ""},
        "notice-actions": {
            "html": join(
                tag("button", label, data_do=command, data_arg=argument)
                for label, command, argument in (notice.actions if notice else ())
            )
        },
        "unsaved": {"hidden": not trouble},
        "unsaved-text": {"text": trouble},
    }


def amount(answer: Answer, cost: float) -> str:
    world = answer.scene.world
    unit = world.unit if isinstance(world, Graph) else ""
    if unit in ("m", "s") and math.isfinite(cost):
        return length(cost) if unit == "m" else duration(cost)
    return f"{number(cost)} {unit}" if unit else f"cost {number(cost)}"


def _line(bench: Workbench, answer: Answer | None, slow: bool) -> tuple[str, Markup]:
    if bench.jobs.pending("open") and (slow or not answer):
        return "busy", join(["Opening…"])
    if not answer:
        return "busy", join(["Searching…" if bench.jobs.busy else "Let go to search."])
    if answer.problem:
        return "plain", join([answer.problem])
    milliseconds = answer.seconds * 1000
    time = f"{milliseconds:,.0f} ms" if milliseconds >= 1 else "under 1 ms"
    tone, headline = _headline(answer)
    work = [f"{answer.expanded:,} expanded", time] if answer.replay else []
    if answer.cut:
        work = [f"the replay is cut after {answer.expanded:,} expanded"]
    details = "".join(f" · {detail}" for detail in (*_stops(answer), *work))
    return tone, join([tag("strong", headline), tag("span", details)])


def _headline(answer: Answer) -> tuple[str, str]:
    route, best = answer.route, amount(answer, answer.best.cost)
    if not answer.scene.goals and answer.replay:
        furthest = amount(answer, answer.replay.g[answer.replay.expands[-1]])
        return "good", f"Distances to {plural(answer.expanded, 'node')}, the furthest at {furthest}"
    if answer.limited:
        truth = f"the shortest path has {best}" if answer.best.path else "there is no path"
        return "longer", f"Gave up at its limit: {truth}"
    if nearest := answer.nearest.path:
        cost = amount(answer, answer.nearest.cost)
        return "none", f"No path: the nearest is {answer.scene.world.name(nearest[-1])}, at {cost}"
    if not route.path:
        return "none", "No path: the goal cannot be reached"
    steps, size = len(route.path) - 1, amount(answer, route.cost)
    if algorithm_of(answer.settings).promise == "any angle":
        lines = plural(steps, "straight line")
        return "good", f"Any-angle path: {lines}, {size}; the shortest by cells has {best}"
    if not isinstance(answer.scene.world, Graph):
        size = plural(steps, "step") + ("" if route.cost == steps else f", {size}")
    by_time = isinstance(answer.scene.world, Graph) and answer.scene.world.unit == "s"
    if trip := answer.trip:
        size += f", {length(trip.metres) if by_time else duration(trip.seconds)}"
    if answer.is_shortest:
        return "good", f"{'Fastest' if by_time else 'Shortest'} path: {size}"
    return "longer", f"Path: {size}, but the shortest has {best}"


def _stops(answer: Answer) -> list[str]:
    route = answer.route
    if not isinstance(answer.scene.world, Graph) or not route.path:
        return []
    if answer.trip:
        streets: Counter[str] = Counter()
        for name, metres in answer.trip.legs:
            streets[name] += round(metres) if name else 0
        longest = dict((+streets).most_common(MAIN_STREETS))
        return [f"by {listed([name for name in streets if name in longest])}"] if longest else []
    if len(route.path) > MOST_STOPS_LISTED:
        return [plural(len(route.path) - 1, "edge")]
    stops = zip(route.path, route.costs, strict=True)
    return [" → ".join(f"{answer.scene.world.name(node)} {number(cost)}" for node, cost in stops)]
