"""The Python tab: the user's own code, in one of several modes, and what it printed."""

from dataclasses import replace
from typing import NamedTuple

from astarlab.app.elements import View, options
from astarlab.app.state.app_state import AppState, Command
from astarlab.app.tabs import own_search
from astarlab.core.wording import age, plural

SEARCH_STARTER = '''\
def search(start, is_goal, successors, heuristic):
    """Return [start, ..., goal], or None."""
    for state, cost in successors(start):
        print(state, cost, heuristic(state))
        if is_goal(state):
            return [start, state]
    return None
'''


class Mode(NamedTuple):
    """One kind of code. It also has a row in `CODE_MODES`, in worlds/scene.py."""

    title: str
    hint: str  # in HTML
    starter: str = ""  # shown until the user writes something; by default, the editor's example
    invitation: str = "Edit it, or run it as it is."


MODES = {
    "heuristic": Mode("A heuristic", "You can use <code>math</code> and <code>world</code>."),
    "search": Mode(
        "A search",
        "<code>successors(state)</code> gives (state, cost) pairs, and each call of it is played"
        " back as an expansion. <code>heuristic(state)</code> estimates the cost to the goal.",
        SEARCH_STARTER,
        "It looks only one step ahead. Make it A*.",
    ),
    "problem": Mode(
        "A problem",
        "Set <code>start</code>, and write <code>is_goal</code>, <code>successors</code> and"
        " perhaps <code>heuristic</code>. A state is a number, text, a tuple or a frozenset.",
    ),
}
MARKUP = f"""<div class="row">
  <label class="row">Write <select id="code-mode" data-do="code-mode"></select></label>
  <button id="my-code" data-do="recall-code">Show my code</button>
  <select id="earlier-code" data-do="recall-code" aria-label="Earlier code"></select>
  <p id="python-state" class="muted"></p>
</div>
<python-editor id="editor"></python-editor>
<div class="row">
  <button id="run" class="primary" data-do="run-code" title="Ctrl+Enter">Run</button>
  {own_search.BUTTONS}
</div>
<div id="python-says" class="scrolls" tabindex="0">
  <p id="python-error"></p>{own_search.MARKUP}<pre id="python-output"></pre>
  <p class="muted small"><span id="python-hint"></span>
  To leave the editor, press Escape and then Tab.</p>
</div>"""


def view(state: AppState) -> View:
    book, work = state.code_book, state.work
    answer = state.answer if state.scene.code.runs else None
    error = answer.problem or answer.failure(*answer.reports) if answer else ""
    if answer and answer.rival and answer.rival.fault:
        answer = replace(answer.rival, output=answer.output)
    if answer and answer.fault and not own_search.has_fresh_failure(state):
        error = f"{answer.fault} {answer.advice}".strip()
    earlier = [
        (each.key, f"{plural(len(each.text.splitlines()), 'line')}, {age(each.saved)}", None)
        for each in book.earlier(work)
    ]
    hides_mine = book.mine.get(work.code.mode, "") not in ("", book.shown(work))
    return own_search.view(state) | {
        "code-mode": {
            "html": options((name, row.title, None) for name, row in MODES.items()),
            "value": work.code.mode,
        },
        "my-code": {"hidden": not hides_mine},
        "earlier-code": {
            "html": options([("", "Earlier code…", None), *earlier]),
            "value": "",
            "hidden": not earlier,
        },
        "editor": {"code": (_text(state), answer.line if answer else 0, book.editor_id(work))},
        "python-state": {"text": _status(state)},
        "python-error": {"text": error},
        "python-output": {"text": answer.output if answer else ""},
        "python-hint": {"html": MODES[work.code.mode].hint},
    }


def _status(state: AppState) -> str:
    scene, code, answer = state.scene, state.scene.code, state.answer
    if state.code_book.waits(state.work):
        return "This code is not running. Read it, then run it."
    if not code.runs:
        is_written = state.code_book.shown(state.work)
        return "Not in use here. Run uses it." if is_written else MODES[code.mode].invitation
    if not code.is_used:
        return "In use on the second map."
    if answer and scene.has_own_h and not answer.algorithm.informed:
        return f"{answer.algorithm.title} uses no heuristic."
    if code.mode == "search" and not scene.goals:
        return "Your search needs a goal."
    return "In use: the search follows as you type."


def edit_code(state: AppState, text: str, *, is_typing: bool = False) -> None:
    if text != _text(state):
        state.write_code(text, is_typing=is_typing)


def run_code(state: AppState, _: str) -> None:
    if state.code_book.shown(state.work) is None:
        state.write_code(_text(state))
    state.run_code()


def check_search(state: AppState, _: str) -> None:
    """Like Run, it is the click that lets code from a link run."""
    if state.work.code.mode == "search":
        if not state.scene.code.runs:
            run_code(state, "")
        own_search.ask_for_check(state)


def use_mode(state: AppState, mode: str) -> None:
    """For a menu that offers the user's own code among the built-in choices."""
    state.set_code_mode(mode)
    state.look(tab="python")
    if not state.code_book.waits(state.work):  # code from elsewhere must be read before it runs
        state.change_code(is_used=True)
        run_code(state, "")


def _text(state: AppState) -> str:
    written = state.code_book.shown(state.work)
    starter = MODES[state.work.code.mode].starter or state.editor.example_code
    return starter if written is None else written


COMMANDS: dict[str, Command] = {
    "code": edit_code,
    "type-code": lambda state, text: edit_code(state, text, is_typing=True),
    "run-code": run_code,
    "recall-code": AppState.recall_code,
    "check-search": check_search,
    "consistent-only": lambda state, ticked: state.change_code(consistent_only=bool(ticked)),
}
