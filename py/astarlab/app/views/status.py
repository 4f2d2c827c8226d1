"""The result line, the playback controls and messages."""

from astarlab.app.answer import Answer
from astarlab.app.views import View
from astarlab.app.workbench import Workbench
from astarlab.drawing.markup import Markup, join, tag
from astarlab.wording import node_name, number, plural
from astarlab.worlds.graph import Graph

MOST_STOPS_LISTED = 8
STOP_SHOWS_AFTER = 0.3  # seconds


def view(bench: Workbench) -> View:
    answer, playback, notice = bench.shown_answer, bench.playback, bench.notice
    replaying = bench.moment is not None
    slow = bench.jobs.busy and bench.waited > STOP_SHOWS_AFTER
    step, steps = (playback.step, playback.steps) if replaying else (0, 0)
    position = f"step {step:,} of {steps:,}" if replaying else ""
    tone, line = _line(bench, answer, slow)
    has_ends = None not in (bench.scene.start, bench.scene.goal)
    trouble = bench.shelf.trouble if bench.shelf else ""
    return {
        "status": {"html": line, "data-tone": tone},
        "stop": {"hidden": not slow},
        "again": {"hidden": not (answer and answer.problem and has_ends)},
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
    details = [*_stops(answer), f"{answer.expanded:,} expanded", time]
    return tone, join([tag("strong", headline), tag("span", " · " + " · ".join(details))])


def _headline(answer: Answer) -> tuple[str, str]:
    if not answer.path:
        return "none", "No path: the goal cannot be reached"
    steps = len(answer.path) - 1
    length = amount(answer, answer.cost)
    if not isinstance(answer.scene.world, Graph):
        length = plural(steps, "step") + ("" if answer.cost == steps else f", {length}")
    if answer.is_shortest:
        return "good", f"Shortest path: {length}"
    return "longer", f"Path: {length}, but the shortest has {amount(answer, answer.best_cost)}"


def _stops(answer: Answer) -> list[str]:
    if not isinstance(answer.scene.world, Graph) or not answer.path:
        return []
    if len(answer.path) > MOST_STOPS_LISTED:
        return [plural(len(answer.path) - 1, "edge")]
    stops = zip(answer.path, answer.costs, strict=True)
    return [" → ".join(f"{node_name(node)} {number(cost)}" for node, cost in stops)]
