"""The Python tab: the user's own code, in one of several modes, and what it printed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from astarlab.app.elements import View, menu
from astarlab.app.state.app_state import AppState, Command
from astarlab.app.state.work import Diagnosis, Work
from astarlab.core.errors import AstarlabError
from astarlab.core.wording import age, plural
from astarlab.drawing.markup import Markup, join, tag
from astarlab.formats.scene import scene_json
from astarlab.protocol.messages import CheckSearch, Failure, SearchChecked
from astarlab.scenes.scene import Code, PageView, Scene
from astarlab.solver.settings import Settings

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
    """One kind of code. It also has a row in `CODE_MODES`, in scenes/scene.py."""

    title: str
    hint: str  # in HTML
    starter: str = ""  # shown until the user writes something; by default, the editor's example
    invitation: str = "Edit it, or run it as it is."


MODES = {
    "heuristic": Mode("A heuristic", "You can use <code>math</code> and <code>world</code>."),
    "search": Mode(
        "A search",
        "<code>successors(state)</code> gives (state, cost) pairs, and each call of it is played"
        " back as an expansion. <code>heuristic(state)</code> estimates the cost to the goal."
        " Or paste or drop your own file, as you wrote it.",
        SEARCH_STARTER,
        "It looks only one step ahead. Make it A*.",
    ),
    "problem": Mode(
        "A problem",
        "Set <code>start</code>, and write <code>is_goal</code>, <code>successors</code> and"
        " perhaps <code>heuristic</code>. A state is a number, text, a tuple or a frozenset.",
    ),
}


def view(state: AppState) -> View:
    book, work = state.code_book, state.work
    answer = state.answer if state.scene.code.runs else None
    error = answer.problem or answer.failure(*answer.reports) if answer else ""
    if answer and answer.rival and answer.rival.fault:
        answer = replace(answer.rival, output=answer.output)
    if answer and answer.fault and not _has_fresh_failure(state):
        error = f"{answer.fault} {answer.advice}".strip()
    earlier = [
        (each.key, f"{plural(len(each.text.splitlines()), 'line')}, {age(each.saved)}", None)
        for each in book.earlier(work)
    ]
    hides_mine = book.mine.get(work.code.mode, "") not in ("", book.shown(work))
    return _check_view(state) | {
        "code-mode": menu(((name, row.title, None) for name, row in MODES.items()), work.code.mode),
        "my-code": {"hidden": not hides_mine},
        "earlier-code": menu([("", "Earlier code…", None), *earlier], "") | {"hidden": not earlier},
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
        state.change_code()  # what was typed a moment ago counts too
        if not state.scene.code.runs:
            run_code(state, "")
        code = state.scene.code
        on_reply = partial(_on_checked, state, state.work, code)
        state.jobs.submit(CheckSearch(code.consistent_only), on_reply, state.scene)


def check_text(state: AppState, text: str) -> None:
    """The text takes the editor's place. What was there stays under Earlier code."""
    code = state.work.code
    state.change_code(
        mode="search", texts={**code.texts, "search": text}, is_used=False, is_used_by_rival=False
    )
    state.look(tab="python")
    check_search(state, "")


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


# Check, and the failing map that it opens


def _check_view(state: AppState) -> View:
    work, parts = state.work, []
    is_search, found = work.code.mode == "search", work.diagnosis
    if state.jobs.pending(CheckSearch):
        parts = [tag("p", "Checking…", class_="muted")]
    elif is_search and found:
        tone = "good" if found.passed else "bad"
        if found[:2] != (state.code_book.shown(work), work.code.consistent_only):
            parts, tone = [tag("p", "Before your last change:", class_="muted small")], "muted"
        parts.append(tag("p", found.message, class_=tone))
        parts += [tag("p", found.advice, class_="muted")] if found.advice else []
        parts += [tag("pre", found.adapter)] if found.adapter else []
        parts += (
            [tag("table", *map(_finding, found.table), aria_label="Findings")]
            if found.table
            else []
        )
        parts += [tag("p", found.reading, class_="muted small")] if found.reading else []
    return {
        "check-search": {"hidden": not is_search},
        "search-check": {"html": join(parts)},
        "check-options": {"hidden": not is_search},
        "back-to-map": {"hidden": not work.home or work.is_problem},
        "consistent-only": {"checked": work.code.consistent_only},
    }


def _finding(row: Sequence[str]) -> Markup:
    title, answer, says = row
    about = tag("th", title, tag("small", says, class_="muted") if says else "", scope="row")
    return tag("tr", about, tag("td", answer, class_={"yes": "good", "no": "bad"}.get(answer)))


def _has_fresh_failure(state: AppState) -> bool:
    """Whether the tab already says what goes wrong with this code on this map."""
    work, found = state.work, state.work.diagnosis
    is_fresh = found is not None and not found.passed and found.text == state.scene.code.text
    return is_fresh and _is_failing_map(work)


def _is_failing_map(work: Work) -> bool:
    return bool(work.home) and not work.was_edited


def _on_checked(state: AppState, work: Work, code: Code, found: SearchChecked | Failure) -> None:
    if state.work is not work or work.code.mode != code.mode:
        return  # the user has moved on
    if isinstance(found, Failure):
        found = SearchChecked(False, f"The check could not run: {found.cause}.")
    if found.scene and not state.draft:
        try:
            _open_failing_map(state, scene_json.parse(found.scene))
        except AstarlabError:  # the user's code runs in the worker, and can forge a reply
            found = SearchChecked(False, "The check could not run: its reply was damaged.")
    says = found.message, found.advice, found.reading, found.table, found.adapter
    state.diagnose(Diagnosis(code.text, code.consistent_only, found.passed, *says))


def _open_failing_map(state: AppState, failing: Scene) -> None:
    """It is other work, so the user's map stays as it is. The next failing map takes its place."""
    now = state.work
    code = Code(mode="search", is_used=True, consistent_only=now.code.consistent_only)
    scene = replace(
        failing, settings=Settings("astar", "table" if failing.world.table else None), code=code
    )
    work = Work.of(replace(scene, view=PageView(now.view.pictures)), home=now.home or now.id)
    if now.chapter:
        work.fragment, work.trusted, work.code = now.fragment, now.trusted, now.code
    state.open(work, is_new_page=not (now.chapter or _is_failing_map(now)))


COMMANDS: dict[str, Command] = {
    "code": edit_code,
    "type-code": lambda state, text: edit_code(state, text, is_typing=True),
    "run-code": run_code,
    "recall-code": AppState.recall_code,
    "check-search": check_search,
    "consistent-only": lambda state, ticked: state.change_code(consistent_only=bool(ticked)),
}
