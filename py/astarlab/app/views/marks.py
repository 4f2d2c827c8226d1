"""What to draw on the map: the search, what an analysis points at, and the cursor."""

import math
from dataclasses import replace

from astarlab.app.state.answer import Answer, Step
from astarlab.app.state.app_state import AppState
from astarlab.core.nodes import Node
from astarlab.drawing.picture import EXPANDED, EXPANDED_ON_A_PATH, ON_A_PATH, UNSEEN, Marks, Numbers
from astarlab.protocol.messages import AllPaths, Audit, Audited
from astarlab.steps.replay import MEASURES
from astarlab.steps.traced import end_marks

SHADED = 128  # is added to the state of a node on a shortest path
ZERO_OR_ONE = b"\0".ljust(256, b"\1")
WITH_SHADING = bytes([*range(SHADED), ON_A_PATH, EXPANDED_ON_A_PATH, *range(EXPANDED + 1, SHADED)])


def search_marks(state: AppState, answer: Answer | None, step: Step | None) -> Marks:
    scene = answer.scene if answer else state.shown_scene
    marks = end_marks(scene, answer.estimates if answer else ())
    if step and answer is state.shown_answer and (audit := failed_audit(state)):
        marks = replace(marks, path=step.path, finished=step.is_last, numbers=step.numbers)
        return replace(_judged(marks, answer, step), flags=audit.flags, states=audit.states)
    if not step:
        route = answer and (answer.route if answer.route.path else answer.nearest)
        marks = replace(marks, path=route.path, waypoints=route.waypoints) if route else marks
        return _judged(marks, answer, step)
    marks = _judged(step.marks(measure_shown(state, step)), answer, step)

    def without_f(node: Node) -> Numbers | None:
        known = step.numbers(node)
        return known and known._replace(f=math.nan)

    if step.is_exercise:
        marks = replace(marks, numbers=without_f)
    if not scene.goals:
        return _as_a_field(marks, step, is_range=state.playback.within is not None)
    paths = state.shades_paths and state.shown_answer and state.shown_answer.report(AllPaths)
    is_same_agent = scene.settings.agent == state.shown_scene.settings.agent  # a rival's may differ
    return _shaded(marks, paths.shaded) if paths and is_same_agent else marks


def _judged(marks: Marks, answer: Answer | None, step: Step | None) -> Marks:
    """At the end, with a shorter path if there is one, and with what the verdict points at."""
    if not (answer and (check := answer.check)) or (step and not step.is_last):
        return marks
    best = check.best.path if check.kind in ("longer", "limited") else ()
    return replace(marks, best=best, flags=check.flags)


def measure_shown(state: AppState, step: Step) -> str | None:
    colouring = state.work.view.colouring
    return colouring if colouring in MEASURES and not step.is_exercise else None


def _as_a_field(marks: Marks, step: Step, *, is_range: bool) -> Marks:
    """A range shows only what is within it. The frontier is beyond it."""
    marks = replace(marks, came_from=step.came_from)
    if not is_range:
        return marks

    def is_within(node: Node) -> bool:
        return node == marks.start or step.came_from(node) is not None

    states = bytearray(marks.states)
    for number in marks.waiting if states else ():
        if not is_within(step.nodes.node(number)):
            states[number] = UNSEEN
    return replace(
        marks,
        states=states,
        waiting=(),
        path=(),
        current=None,
        numbers=lambda node: step.numbers(node) if is_within(node) else None,
    )


def _shaded(marks: Marks, shaded: bytes) -> Marks:
    if len(marks.states) != len(shaded):
        return replace(marks, shaded=shaded)
    # As big integers, the two rows of bytes are added all at once.
    both = int.from_bytes(marks.states) + SHADED * int.from_bytes(shaded.translate(ZERO_OR_ONE))
    return replace(marks, states=both.to_bytes(len(shaded)).translate(WITH_SHADING))


def failed_audit(state: AppState) -> Audited | None:
    """While the Audit tab shows faults, the map shows them too, in place of the search's end."""
    answer = state.shown_answer
    is_at_the_end = state.step is None or state.step.is_last
    is_shown = state.view.tab == "audit" and state.scene.world.is_finite and is_at_the_end
    audit = answer.report(Audit) if answer and is_shown else None
    return audit if audit and not (audit.admissible and audit.consistent) else None


def screen_marks(state: AppState, answer: Answer | None, step: Step | None) -> Marks:
    """With the cursor and the selection, which an exported picture leaves out."""
    tools, world = state.tools, state.shown_scene.world

    def first_on_the_map(*nodes: Node) -> Node | None:
        return next((node for node in nodes if node is not None and node in world), None)

    source, band = first_on_the_map(tools.line_from), None
    focus = first_on_the_map(tools.focus, tools.node, source)
    if source is not None:
        band = source, tools.line_to or state.viewport.point(world, focus)
    marks, brush = search_marks(state, answer, step), state.editor.brush or 1
    marks = replace(marks, focus=focus, focus_edge=tools.edge, brush=brush, band=band)
    return state.editor.marked(marks)
