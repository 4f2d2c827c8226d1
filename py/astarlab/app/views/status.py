"""The result line with its buttons, the playback controls and the messages."""

import math
from collections import Counter
from collections.abc import Iterator

from astarlab.app.elements import View, button
from astarlab.app.state.answer import Answer
from astarlab.app.state.app_state import AppState
from astarlab.app.state.searcher import STOPPED
from astarlab.app.views.narration import listed
from astarlab.core.distances import great_circle
from astarlab.core.wording import duration, length, number, plural
from astarlab.drawing.markup import Markup, join, tag
from astarlab.protocol.messages import AllPaths, Open
from astarlab.scenes.choices import is_sure_of_shortest
from astarlab.solver.fit import cut_off_by
from astarlab.worlds.graph.edges import METRES, SECONDS

MAX_STREETS_LISTED = 3
SLOW_AFTER = 0.3  # seconds; then the page shows Stop


def view(state: AppState) -> View:
    is_slow = state.jobs.is_busy and state.searcher.waited > SLOW_AFTER
    tone, line = _result_line(state, state.shown_answer, is_slow)
    widgets = _fix(state) | _waiting(state, is_slow) | _playback(state, is_slow) | _messages(state)
    return widgets | _range(state) | {"status": {"html": line, "data-tone": tone}}


def _fix(state: AppState) -> View:
    check = state.shown_answer.check if state.shown_answer and not state.exercise else None
    walls = len(check.flags.nodes) if check else 0
    fix = (check and check.fix_title) or (f"Remove {plural(walls, 'wall')}" if walls else "")
    return {"why": {"hidden": not (check and check.lines)}, "fix": {"hidden": not fix, "text": fix}}


def _waiting(state: AppState, is_slow: bool) -> View:
    scene, answer = state.scene, state.shown_answer
    was_stopped = answer and not (state.step or state.jobs.is_busy or state.draft)
    can_search = not state.editor.refusal() and scene.world.numbering.size != 1
    is_hard = scene.has_many_states and is_sure_of_shortest(scene) and not state.path
    was_too_slow = was_stopped and answer and answer.problem == STOPPED
    return {
        "stop": {"hidden": not is_slow},
        "progress": {"hidden": not is_slow, "share": state.jobs.progress},
        "quicker": {"hidden": not (is_hard and (is_slow or was_too_slow))},
        "again": {"hidden": not (was_stopped and can_search)},
        "run-embedded": {"hidden": not (state.is_embedded and state.code_book.waits(state.work))},
    }


def _playback(state: AppState, is_slow: bool) -> View:
    playback, answer, now = state.playback, state.shown_answer, state.step
    step, steps = (playback.step, playback.steps) if now else (0, 0)
    position = "recording…" if is_slow and answer else ""
    if now and answer:
        first = "the first " if any(side.is_cut for side in answer.sides) else ""
        position = f"step {step:,}" + ("" if now.is_exercise else f" of {first}{steps:,}")
    locked = {"disabled": not now or bool(state.exercise)}
    play = "Pause" if playback.is_playing else "Play"
    return {
        "play": {"aria-label": play, "data-playing": playback.is_playing, **locked},
        **dict.fromkeys(("first", "back", "forward", "last"), locked),
        "scrub": {"max": steps, "value": str(step), "aria-valuetext": position or False, **locked},
        "position": {"text": position},
        "speed": {"value": str(playback.speed)},
    }


def _messages(state: AppState) -> View:
    text, buttons, is_error = state.notice or ("", (), False)
    not_saved = "" if state.is_embedded else state.saved_work.why_not_saved(state.work)
    actions = (button(*row, id=f"notice-action-{at}") for at, row in enumerate(buttons))
    return {
        "notice": {"hidden": not text, "data-error": is_error},
        "notice-text": {"text": text},
        "notice-actions": {"html": join(actions)},
        "unsaved": {"hidden": not not_saved},
        "unsaved-text": {"text": not_saved},
    }


def cost_in_words(answer: Answer, cost: float) -> str:
    unit = answer.scene.world.unit
    if unit in (METRES, SECONDS) and math.isfinite(cost):
        return length(cost) if unit == METRES else duration(cost)
    return f"{number(cost)} {unit}" if unit else f"cost {number(cost)}"


def expanded_in_words(answer: Answer) -> str:
    """By the whole search. Until a long one has been counted, its replay tells the least."""
    if (totals := answer.totals) and totals.is_whole:
        return f"{totals.expanded:,} expanded"
    least = totals.expanded if totals else answer.replay.steps if answer.replay else 0
    return f"over {least:,} expanded"


def _result_line(state: AppState, answer: Answer | None, is_slow: bool) -> tuple[str, Markup]:
    """Its tone, which chooses the symbol in front of it, and its text."""
    if state.jobs.pending(Open) and (is_slow or not answer):
        return "busy", join(["Opening…"])
    if not answer:
        return "busy", join(["Searching…" if state.jobs.is_busy else "Let go to search."])
    if answer.problem:
        return "plain", join([answer.problem])
    if answer.fault:
        return "none", tag("strong", answer.fault)
    if (exercise := state.exercise) and state.step and state.step.is_exercise:
        tone = "plain" if not exercise.feedback else "good" if exercise.was_right else "none"
        return tone, tag("strong", f"{exercise.feedback} Which node is expanded next?".strip())
    if answer.route.path:
        route = answer.route
        size, way = state.describer.path(route.path, route.costs, cost_in_words(answer, route.cost))
        tone, headline = _path_found(answer, size)
        way = _main_streets(answer) if answer.trip else way
        details = [_count_of_paths(state, answer), way, *_about_ends(state, answer)]
    else:
        (tone, headline), details = _no_path_found(answer), []
    counts = (tag("span", count) for count in _counts(answer))  # each stays on one line
    rest = (join([" · ", detail]) for detail in (*details, *counts) if detail)
    return tone, join([tag("strong", headline), tag("span", *rest)])


def _counts(answer: Answer) -> Iterator[str]:
    if not answer.replay or answer.reach:  # the slider for the range needs the room
        return
    yield expanded_in_words(answer)
    if (totals := answer.totals) and totals.is_whole:
        yield f"{totals.generated:,} generated"
    if answer.is_cut:
        yield f"the replay is cut after {answer.replay.steps:,} steps"
    else:
        yield f"{answer.seconds * 1000:,.0f} ms" if answer.seconds >= 0.001 else "under 1 ms"


def _count_of_paths(state: AppState, answer: Answer) -> str:
    paths = answer.report(AllPaths)
    return (paths.count if paths else answer.failure(AllPaths)) if state.shades_paths else ""


def _about_ends(state: AppState, answer: Answer) -> Iterator[str]:
    scene = answer.scene
    off_by = dict(state.tools.off_by.values())
    for node, *place in state.work.source.moved_ends:
        if node in (scene.start, *scene.goals):
            off_by[node] = great_circle((place[0], place[1]), scene.world.position(node))
    for role, node in (("start", scene.start), *(("goal", goal) for goal in scene.goals)):
        if round(off_by.get(node, 0)):
            yield f"the {role} is {length(off_by[node])} from your point"
    if names := list(map(scene.world.name, answer.skipped_goals)):
        yield f"the agent does not fit at the goal {listed(names)}"


def _path_found(answer: Answer, size: str) -> tuple[str, str]:
    route, check, by_time = answer.route, answer.check, answer.scene.world.unit == SECONDS
    if answer.algorithm.promise == "any angle":
        lines = plural(len(route.path) - 1, "straight line")
        size = f"{lines}, {cost_in_words(answer, route.cost)}"
        if check:
            size += f"; the shortest by cells has {cost_in_words(answer, check.best.cost)}"
        return "good", f"Any-angle path: {size}"
    if trip := answer.trip:
        size += f", {length(trip.metres) if by_time else duration(trip.seconds)}"
    is_shortest = check.kind == "shortest" if check else is_sure_of_shortest(answer.scene)
    if is_shortest:
        return "good", f"{'Fastest' if by_time else 'Shortest'} path: {size}"
    is_unproved = check.kind == "unknown" if check else answer.algorithm.promise == "within weight"
    if is_unproved and answer.scene.has_many_states:
        return "longer", f"Path, perhaps not the shortest: {size}"
    return ("longer", f"{check.summary}: {size}") if check else ("plain", f"Path: {size}")


def _no_path_found(answer: Answer) -> tuple[str, str]:
    if reach := answer.reach:
        nodes, furthest = plural(reach.nodes(answer.steps), "node"), reach.cost(answer.steps)
        nodes = f"the nearest {nodes}" if answer.is_cut else nodes
        return "good", f"Distances to {nodes}, the furthest at {cost_in_words(answer, furthest)}"
    ending = "Gave up at its limit"
    if answer.cutoff:
        ending = cut_off_by(answer.settings)
    if answer.limited and (check := answer.check) and check.kind != "unknown":
        truth = f"the shortest path has {cost_in_words(answer, check.best.cost)}"
        return "longer", f"{ending}: {truth if check.best.path else 'there is no path'}"
    if answer.limited:
        return "longer", f"{ending}: there may still be a path" if answer.check else ending
    if nearest := answer.nearest.path:
        cost = cost_in_words(answer, answer.nearest.cost)
        return "none", f"No path: the nearest is {answer.scene.world.name(nearest[-1])}, at {cost}"
    return "none", "No path: the goal cannot be reached"


def _main_streets(answer: Answer) -> str:
    metres: Counter[str] = Counter()
    for leg in answer.trip.legs if answer.trip else ():
        metres[leg.name] += round(leg.metres) if leg.name else 0
    longest = dict((+metres).most_common(MAX_STREETS_LISTED))
    return f"by {listed([name for name in metres if name in longest])}" if longest else ""


def _range(state: AppState) -> View:
    """For Distances to all."""
    step = state.step
    if not step or not (reach := step.answer.reach):
        return {"range-field": {"hidden": True}}
    furthest, chosen = reach.cost(step.replay.steps), state.playback.within
    within = reach.cost(step.number) if chosen is None else chosen
    within = min(within, furthest) if step.answer.is_cut else within
    notch = _notch(furthest, reach.typical_step)
    end = math.ceil(furthest * (1 - step.world.noise) / notch) * notch
    words = f"{cost_in_words(step.answer, within)}: {plural(reach.nodes(step.number), 'node')}"
    value = end if step.is_last and chosen is None else within
    slider = {"max": f"{end:.12g}", "step": f"{notch:g}", "value": f"{value:.12g}"}
    return {
        "range-field": {"hidden": False},
        "range": {**slider, "aria-valuetext": words},
        "range-typed": {"value": f"{within:.6g}"},
        "range-text": {"text": words},
    }


def _notch(furthest: float, typical_step: float) -> float:
    """How far one press of an arrow key moves the slider. It is 1 wherever that is a fair size.

    >>> _notch(0.5, 0.1), _notch(6, 1), _notch(537, 80), _notch(45_000, 300), _notch(1030, 1)
    (0.01, 0.1, 1.0, 100.0, 1.0)
    """
    digits = math.floor(math.log10(max(furthest, 1e-300)))
    finest = math.floor(math.log10(typical_step * 1.001)) if typical_step else digits
    return float(f"1e{max(min(digits - 1 if digits < 2 else digits - 2, finest), digits - 6)}")
