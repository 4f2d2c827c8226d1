"""The Audit tab: the verdict on the path, and the audit of the heuristic."""

from astarlab.app.effects import Focus
from astarlab.app.elements import View
from astarlab.app.state.answer import Answer
from astarlab.app.state.app_state import AppState
from astarlab.core.nodes import Node
from astarlab.drawing.markup import Markup, join, tag
from astarlab.protocol.messages import Audit, Check

QUICK_WEIGHT = 2
SELECT_A_NODE = "Select a node with the Node tool, to see which values its h may have."


def job(answer: Answer) -> Audit | None:
    return Audit() if answer.algorithm.informed else None


def view(state: AppState) -> View:
    answer = state.shown_answer
    if not (answer and answer.replay and answer.scene.goals):
        waiting = answer.problem or "An audit needs a goal." if answer else "Searching…"
        return {"verdict": {"html": tag("p", waiting)}, "audit": {"html": ""}}
    return {
        "verdict": {"html": _verdict(answer)},
        "audit": {"html": _audit(answer, state.tools.node)},
    }


def _verdict(answer: Answer) -> Markup:
    if not (check := answer.check):
        return tag("p", answer.failure(Check) or "Checking…")
    lines = ["An exact search finds nothing shorter."] if check.kind == "shortest" else check.lines
    tone = "good" if check.kind in ("shortest", "any angle") else "bad"
    tone = "" if check.kind == "unknown" else tone
    return join([tag("h2", check.summary, class_=tone), *(tag("p", line) for line in lines)])


def _audit(answer: Answer, selected: Node | None) -> Markup:
    if not answer.algorithm.informed:
        return tag("p", f"{answer.algorithm.title} uses no heuristic, so there is none to audit.")
    if not (audit := answer.report(Audit)):
        return tag("p", answer.failure(Audit) or "Auditing the heuristic…")
    so_far = "" if audit.complete else " so far"
    badges = (
        tag("span", word.title() + so_far, class_="good")
        if holds
        else tag("span", f"Not {word}", class_="bad")
        for word, holds in (("admissible", audit.admissible), ("consistent", audit.consistent))
    )
    allowed = dict(audit.ranges).get(selected, ())
    lines = [tag("p", line) for line in audit.lines]
    if allowed:
        lines[:0] = [tag("p", tag("b", each), class_="h-range") for each in allowed]
    elif audit.ranges:
        lines.append(tag("p", SELECT_A_NODE, class_="muted"))
    return join([tag("h2", *badges), *lines])


def show_why(state: AppState, _: str) -> None:
    state.look(tab="audit")
    state.outbox.append(Focus("panel-audit"))


def apply_fix(state: AppState, _: str) -> None:
    """Change the settings that missed the shortest path, or remove the walls in the way."""
    check = state.answer and state.answer.check
    if check and check.fix:
        state.change_settings(**check.fix)
    elif check:
        state.editor.erase(check.flags.nodes)


def trade_for_speed(state: AppState, _: str) -> None:
    state.change_settings(algorithm="weighted", weight=QUICK_WEIGHT, heuristic=None)


COMMANDS = {"quicker": trade_for_speed, "why": show_why, "fix": apply_fix}
