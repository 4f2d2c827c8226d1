"""The words around the map: the legend, the tooltip, and the captions of two maps side by side."""

from collections.abc import Sequence
from typing import Any, cast

from astarlab.app.elements import View
from astarlab.app.state.answer import Step
from astarlab.app.state.app_state import AppState
from astarlab.app.views.controls import automatic_heuristic
from astarlab.app.views.conventions import in_brief
from astarlab.app.views.marks import failed_audit
from astarlab.app.views.narration import describe
from astarlab.app.views.status import cost_in_words, expanded_in_words
from astarlab.core.distances import Point
from astarlab.core.wording import number
from astarlab.drawing.camera import Camera
from astarlab.drawing.markup import Markup, join, tag
from astarlab.solver.algorithms import parameter
from astarlab.solver.heuristics import HEURISTICS
from astarlab.steps.replay import MEASURES

BEFORE_PARAMETER = {"weight": "×", "depth": "to ", "width": "of width "}

KEYS_OF_A_TREE = ("expanded", "frontier", "heat", "ring", "reopened", "path")


def view(state: AppState) -> View:
    keys, shown = _search_legend(state), state.work.view.pictures
    if shown == "map" and not state.scene.world.is_finite:
        keys = {}  # only the tree shows the search
    if shown == "tree":
        keys = {key: text for key, text in keys.items() if key in KEYS_OF_A_TREE}
    elif shown == "map" or state.scene.world.is_finite:
        keys |= state.describer.legend(state.viewport.camera)
    if shown != "map":
        keys["struck"] = "struck out"
    legend = join(tag("li", tag("i", class_=key), text) for key, text in keys.items() if text)
    return _tooltip(state) | {
        "legend": {
            "html": legend,
            "data-shape": "box" if shown == "tree" else state.describer.node_shape,
        },
        "colour-ties": {"disabled": state.scene.has_many_states},
        "colour-by": {"value": state.work.view.colouring},
    }


def captions(state: AppState) -> View:
    has_rival = bool(state.shown_scene.view.rival)
    return {
        "pane-rival": {"hidden": not has_rival},
        "caption": {
            "hidden": not has_rival,
            "html": caption_markup(state.step) if has_rival else "",
        },
        "caption-rival": {"html": caption_markup(state.rival_step)},
    }


def caption(step: Step) -> tuple[str, str]:
    """The settings of a search, and how far it has got."""
    answer, algorithm, settings = step.answer, step.algorithm, step.answer.settings
    parts = [algorithm.title]
    if name := algorithm.parameter:
        parts[0] += f" {BEFORE_PARAMETER[name]}{number(parameter(settings, name))}"
    if algorithm.informed:
        heuristic = HEURISTICS.get(
            settings.heuristic or "", automatic_heuristic(step.world, settings)
        )
        parts.append("my Python" if answer.scene.has_own_h else heuristic.title)
    parts += in_brief(settings)
    outcome = [expanded_in_words(answer) if step.is_last else f"{step.number:,} expanded"]
    if step.is_last:
        ending = "cut off" if answer.cutoff else "gave up" if answer.limited else "no path"
        ending = "failed" if answer.fault else ending
        outcome.append(cost_in_words(answer, answer.route.cost) if answer.route.path else ending)
        if answer.check and answer.check.kind == "longer":
            outcome.append(answer.check.summary)
    return ", ".join(parts), " · ".join(outcome)


def caption_markup(step: Step | None) -> Markup:
    return join(map(tag, ("b", "span"), caption(step) if step else ()))


def _search_legend(state: AppState) -> dict[str, str]:
    """As {CSS class: text}. A key with no text is left out."""
    step, keys = state.step, {"expanded": "expanded", "frontier": "frontier"}
    if step and state.work.view.colouring in MEASURES:
        low, high = (number(value, 1) for value in step.replay.range_of(state.work.view.colouring))
        keys = {"heat": f"{state.work.view.colouring} from {low} to {high}", "ring": "frontier"}
    keys["reopened"] = "reopened" if step and step.replay.reopenings else ""
    keys["path"] = "tour" if state.scene.settings.visit_all else "path"
    if step and not step.answer.scene.goals:
        keys["came-from"] = "came from"
        if state.playback.within is not None:
            keys |= dict.fromkeys(("frontier", "ring", "path"), "")
    elif state.shades_paths:
        keys |= {"on-a-path": "on a shortest path", "on-a-path done": "on one, and expanded"}
    keys["waypoints"] = "waypoints" if state.shown_scene.settings.waypoints else ""
    check = step.answer.check if step and not step.is_exercise else None
    if audit := failed_audit(state):
        keys = {"tinted flagged": "" if audit.admissible else "h too high", "path": "path"}
        keys["flagged-edge"] = "" if audit.consistent else "h drops too fast"
        keys["worst"] = "the worst"
    elif check and state.scene.world.is_finite:
        keys["flagged"] = "remove" if check.flags.nodes else ""
        keys["flagged-edge"] = "one-way" if check.flags.edges else ""
        if check.flags.rings:
            keys["worst"] = "where it went wrong" if check.best.path else "nearest"
    if check and check.kind in ("longer", "limited") and state.scene.world.is_finite:
        keys["best"] = "shortest"
    return keys


def _tooltip(state: AppState) -> View:
    tools, world, camera = state.tools, state.shown_scene.world, state.viewport.camera
    if tools.focus is None or state.active_tree or tools.focus not in world:
        return {"tooltip": {"hidden": True}, "cursor-spoken": {"text": ""}}
    lines = describe(state, tools.focus)
    spoken = "; ".join(lines)
    if tools.by_keyboard:
        spoken += state.describer.edges_of(tools.focus)
    if tools.edge is not None:
        source, target, cost, *_ = cast(Any, state.scene.world).edges[tools.edge]
        spoken = f"Edge from {world.name(source)} to {world.name(target)}, cost {number(cost)}"
    point, gap = state.viewport.point(world, tools.focus), state.describer.tooltip_gap(camera)
    has_sign = state.describer.has_sign(tools.focus, camera)
    is_hidden = not (tools.tool == "move" or tools.by_keyboard or has_sign)
    return {
        "tooltip": tooltip(lines, point, gap, camera) | {"hidden": is_hidden},
        "cursor-spoken": {"text": spoken if tools.by_keyboard else ""},
    }


def tooltip(lines: Sequence[str], point: Point, gap: float, camera: Camera) -> dict[str, object]:
    """It goes beside a point, on the side that has more room."""
    (x, y), (first, *rest) = point, lines
    leftwards, upwards = x > camera.width / 2, y > camera.height / 2
    style = {
        "left": f"{x - gap if leftwards else x + gap:.0f}px",
        "top": f"{y:.0f}px",
        "translate": f"{'-100%' if leftwards else '0'} {'-100%' if upwards else '0'}",
    }
    html = join([tag("b", first), *(tag("span", line) for line in rest)])
    return {"hidden": False, "html": html, "style": style}
