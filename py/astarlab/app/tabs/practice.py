"""The Practice tab."""

from astarlab.analysis.practice_rules import rules_in_words, why_no_practice, why_no_worksheet
from astarlab.app.elements import View, button, table_row
from astarlab.app.state.answer import Step
from astarlab.app.state.app_state import AppState, Command
from astarlab.core.name_order import name_key
from astarlab.core.wording import brief, number, plural
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.markup import Markup, join, tag
from astarlab.formats.scene.progress import saved_progress
from astarlab.search.frontier import NAME_KEYS
from astarlab.solver.conventions import SearchRules
from astarlab.solver.fit import rules_of

EXERCISE_WAITS = (
    "This exercise's heuristic is Python, which has not been run."
    " Read it, then press Run to start the exercise."
)
MAX_ROWS = 200  # a tree search can keep very many nodes waiting; the others are on the map


def view(state: AppState) -> View:
    scene, step = state.scene, state.step if state.exercise else None
    reason, is_picking = why_no_practice(scene), bool(step and step.is_exercise)
    start = "Start again" if state.exercise else "Start"
    if not (state.exercise or reason) and _is_unfinished(state):
        start = "Continue"
    rules = rules_of(scene.settings, scene.world, has_own_h=scene.has_own_h)
    sentences = rules_in_words(scene.settings, rules, scene.world, any_tie=not rules.strict_ties)
    return {
        "practice-rule": {"text": f"Not on this map: {reason}." if reason else _task(state, step)},
        "practice-conventions": {"html": "" if reason else join(tag("li", s) for s in sentences)},
        "practice-start": {"text": start, "disabled": bool(reason)},
        "practice-hint": {"hidden": not is_picking},
        "practice-end": {"hidden": not state.exercise},
        "practice-another": {"hidden": bool(reason) or not _has_others(state)},
        "practice-sheet": {"disabled": bool(why_no_worksheet(scene))},
        "practice-table": {"hidden": not is_picking},
        "practice-order": {"hidden": not _goes_by_arrival(rules)},
        "practice-rows": {"html": _rows(step) if step and is_picking else ""},
    }


def _task(state: AppState, step: Step | None) -> str:
    if not (state.exercise and step):
        return "You pick the node that is expanded next."
    if step.is_last:
        progress = state.exercise.progress
        misses, hints = plural(progress.misses, "wrong pick"), plural(progress.hints, "hint")
        return f"Done, with {misses} and {hints}."
    where = "on the map" if step.world.is_finite else "in the tree"
    task = f"Pick the node with {step.answer.picks}, {where} or here."
    if step.replay.bounds:
        bound = number(step.replay.bound(step.frontier[0]))
        task += f" The bound is now {step.algorithm.bound} ≤ {bound}."
    return task


def _has_others(state: AppState) -> bool:
    """A generated map has others of its kind, and any small graph is like a generated exercise."""
    return bool(state.work.recipe) or drawing_of(state.scene.world).shows_estimates()


def _goes_by_arrival(rules: SearchRules) -> bool:
    """Whether the student has to know the order of arrival to make the right pick."""
    return rules.by != "priority" or (rules.strict_ties and rules.ties not in NAME_KEYS)


def _rows(step: Step) -> Markup:
    """Not in the order of f, and without it, so that they do not show the answer."""
    entries, replay, rows = step.frontier, step.replay, []
    if not _goes_by_arrival(step.answer.rules):
        entries = sorted(entries, key=lambda entry: name_key(step.node(entry)))
    for entry in entries[-MAX_ROWS:] if step.search.order.by == "depth" else entries[:MAX_ROWS]:
        parent = step.numbers_of(entry).parent
        pick = button(step.name(entry), "jump", entry)
        h = brief(replay.h[entry]) if step.algorithm.informed else "–"
        name = "" if parent is None else step.world.name(parent)
        rows.append(table_row(pick, brief(replay.g[entry]), h, name))
    return join(rows)


def _is_unfinished(state: AppState) -> bool:
    progress = saved_progress(state.saved_work.exercises.get(), state.scene)
    return bool(progress and (progress.picks or progress.misses) and not progress.is_done)


def start_exercise(state: AppState, _: str) -> None:
    """Go on with an exercise that was left unfinished, or else start from the beginning."""
    if state.work.code.runs and state.code_book.waits(state.work):
        state.look(tab="python")
        state.tell(EXERCISE_WAITS)
    elif not why_no_practice(state.scene):
        state.start_exercise(afresh=bool(state.exercise) or not _is_unfinished(state))


def give_hint(state: AppState, _: str) -> None:
    if (step := state.step) and step.is_exercise:
        entry = step.next_entries(1)[0]
        state.go_to(step.node(entry), entry, is_hint=True)


COMMANDS: dict[str, Command] = {
    "practise": start_exercise,
    "hint": give_hint,
    "end-practice": lambda state, _: state.look(exercise=None, tab="practice"),
}
