"""The Python tab's Check button, and the failing map that it opens."""

from dataclasses import replace
from functools import partial

from astarlab.app.elements import View
from astarlab.app.state.app_state import AppState
from astarlab.app.state.work import Diagnosis, Work
from astarlab.core.errors import AstarlabError
from astarlab.drawing.markup import join, tag
from astarlab.formats.scene import scene_json
from astarlab.protocol.messages import CheckSearch, Failure, SearchChecked
from astarlab.worlds.scene import Code, PageView, Scene, Settings

BUTTONS = """<button id="check-search" data-do="check-search">Check</button>
<button id="back-to-map" data-do="back-to-map">Back to my map</button>
<label id="check-options" class="row small">
  <input id="consistent-only" type="checkbox" data-do="consistent-only"> Only with a consistent h
</label>"""
MARKUP = '<div id="search-check" aria-live="polite"></div>'


def view(state: AppState) -> View:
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
    return {
        "check-search": {"hidden": not is_search},
        "search-check": {"html": join(parts)},
        "check-options": {"hidden": not is_search},
        "back-to-map": {"hidden": not work.home or work.is_problem},
        "consistent-only": {"checked": work.code.consistent_only},
    }


def has_fresh_failure(state: AppState) -> bool:
    """Whether the tab already says what goes wrong with this code on this map."""
    work, found = state.work, state.work.diagnosis
    return bool(
        _is_failing_map(work) and found and not found.passed and found.text == state.scene.code.text
    )


def ask_for_check(state: AppState) -> None:
    code = state.scene.code
    on_reply = partial(_on_checked, state, state.work, code)
    state.jobs.submit(CheckSearch(code.consistent_only), on_reply, state.scene)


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
    state.diagnose(
        Diagnosis(code.text, code.consistent_only, found.passed, found.message, found.advice)
    )


def _open_failing_map(state: AppState, failing: Scene) -> None:
    """It is other work, so the user's map stays as it is. The next failing map takes its place."""
    now = state.work
    scene = Scene(
        failing.world, failing.start, failing.goal, Settings("astar", "table"), failing.title
    )
    code = Code(mode="search", is_used=True, consistent_only=now.code.consistent_only)
    work = Work.of(
        replace(scene, code=code, view=PageView(now.view.pictures)), home=now.home or now.id
    )
    state.open(work, is_new_page=not _is_failing_map(now))
