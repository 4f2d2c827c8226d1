"""Learn: a chapter of the course, beside the page. It is work that gets no entry in Recent."""

import re
from collections.abc import Callable
from types import SimpleNamespace

from astarlab.analysis.course import FILE, Chapter, Facts, chapters_in, facts_about, filled_in
from astarlab.analysis.own_search.report import FINDINGS
from astarlab.app.editors.editor import Commands
from astarlab.app.effects import Focus
from astarlab.app.elements import View, button, menu
from astarlab.app.sources.examples import EXAMPLES
from astarlab.app.sources.opening import Opener
from astarlab.app.state.app_state import AppState
from astarlab.app.state.work import LEARN_IS, Work
from astarlab.core.errors import AstarlabError
from astarlab.drawing.markup import Markup, join, tag
from astarlab.formats.scene import scene_json
from astarlab.protocol.messages import Files
from astarlab.scenes.scene import Progress, Scene

DONE = "Well done!"
LAST = " That was the last chapter."
CODE_KEPT = " The Python tab keeps your code, so you can run it on any map."


class Learn:
    """Progress is saved by the title of each chapter, so that a teacher can put in another one."""

    def __init__(self, state: AppState, opener: Opener) -> None:
        self._state, self._opener, self._shelf = state, opener, state.saved_work.course
        self._chapters: list[Chapter] = []
        self._scenes: list[Scene] = []
        self._texts: dict[int, Markup] = {}
        self._is_loading = False
        self._hint: tuple[object, str] = None, ""  # the attempt that it is about, and its text
        self._given_up: Work | None = None  # what Start over replaced

    def commands(self) -> Commands:
        return {
            "learn": self.open,
            "start-over": self._start_over,
            "undo-start-over": self._undo_start_over,
            "check-task": self._check,
            "leave-course": lambda _: self._opener.return_to_own_work(),
        }

    def open(self, number: str = "", *, is_new_page: bool = True) -> None:
        """Without a number, go on where the reader was."""
        self._shelf.keep("welcome", {"is_dismissed": True})

        def show() -> None:
            titles, last = [each.title for each in self._chapters], self._shelf.get("last") or {}
            wanted = number or str(
                1 + (titles.index(last["title"]) if last.get("title") in titles else 0)
            )
            if wanted not in map(str, range(1, len(titles) + 1)):
                self._opener.fail(f"the course has the chapters 1 to {len(titles)}")
            else:
                self._show(int(wanted), is_new_page=is_new_page)

        self._load(show)

    def view(self) -> View:
        state, number = self._state, self._state.work.chapter
        if not self._chapters and not self._is_loading:  # after a reload
            self._load(self._take_tool)
        if not 0 < number <= len(self._chapters):
            return {}
        chapter, is_last = self._chapters[number - 1], number == len(self._chapters)
        if number not in self._texts:
            self._texts[number] = _paragraphs(
                filled_in(chapter.text, facts_about(self._scenes[number - 1]))
            )
        listed = [
            (at, f"{at}. {each.title}{' ✓' * self._is_done(each)}", None)
            for at, each in enumerate(self._chapters, 1)
        ]
        hint, is_done = self._hint[1] * (self._hint[0] == self._attempt()), self._is_done(chapter)
        praise = DONE + LAST * is_last + CODE_KEPT * bool(state.work.code.text)
        says = _inline(hint) if hint else praise * is_done
        further = [
            button(EXAMPLES[name].title, "example", name)
            for name in chapter.further
            if name in EXAMPLES
        ]
        shows = [
            *chapter.shows,
            *["tools"] * any(map(state.editor.tool_hints.__contains__, chapter.shows)),
        ]
        return {
            "app": {"data-learn": " ".join(["on", *shows])},
            "learn": {"hidden": False},
            "chapters": menu(listed, str(number)),
            "chapter-title": {"text": chapter.title},
            "chapter-text": {"html": self._texts[number]},
            "chapter-task": {"html": _inline(chapter.task)},
            "task-says": {"html": says, "class": "hint" if hint else "good"},
            "check-task": {"class": "" if is_done else "primary"},
            "next-chapter": {
                "text": "Finish" if is_last else "Next" if is_done else "Skip",
                "class": "primary" if is_done else "",
                "data-do": "leave-course" if is_last else "learn",
                "data-arg": number + 1,
            },
            "further": {"html": join(["Go further: ", *further]), "hidden": not further},
        }

    def _load(self, then: Callable[[], object]) -> None:
        def on_course(files: Files) -> None:
            chapters = chapters_in(files[0][1])

            def on_scenes(files: Files) -> None:
                self._scenes = [scene_json.parse(data) for _, data in files]
                self._chapters = chapters
                then()

            self._opener.fetch("course scenes", tuple(each.scene for each in chapters), on_scenes)

        if self._chapters:
            then()
        else:
            self._is_loading = True
            self._opener.fetch("course", (FILE,), on_course)

    def _show(self, number: int, *, afresh: bool = False, is_new_page: bool = True) -> None:
        state, chapter, scene = self._state, self._chapters[number - 1], self._scenes[number - 1]
        earlier = (work for work in reversed(state.visited.values()) if work.chapter == number)
        if afresh or not (work := next(earlier, None)):
            work = Work.of(scene, fragment=f"{LEARN_IS}{number}", trusted=scene.code.mode)
        if not afresh and (typed := self._shelf.get(f"code {number}")):
            work.code = work.code._replace(texts=typed)
        self._opener.cancel()
        state.open(work, is_new_page=is_new_page)
        if afresh and state.exercise:
            state.start_exercise(afresh=True)
        self._take_tool()
        self._shelf.keep("last", {"title": chapter.title})
        state.outbox.append(Focus("chapter-title"))

    def _take_tool(self) -> None:
        state = self._state
        for chapter in self._chapters[state.work.chapter - 1 : state.work.chapter]:
            tools = filter(state.editor.tool_hints.__contains__, chapter.shows)
            state.tools.tool = state.work.tool = next(tools, "move")

    def _start_over(self, _: str) -> None:
        state = self._state
        old = self._given_up = state.work
        self._shelf.remove(f"code {old.chapter}")
        self._show(old.chapter, afresh=True)
        if old.code.texts != state.work.code.texts:
            state.tell(
                "The editor holds the chapter's first code again.", ("Undo", "undo-start-over", "")
            )

    def _undo_start_over(self, _: str) -> None:
        if work := self._given_up:
            self._shelf.keep(f"code {work.chapter}", dict(work.code.texts))
            self._state.open(work)

    def _attempt(self) -> object:
        """A hint is shown only until this changes."""
        state, work = self._state, self._state.work
        progress = state.exercise and state.exercise.progress
        return (
            work,
            work.history.now.scene,
            state.playback.chosen,
            work.code,
            work.diagnosis,
            progress,
        )

    def _check(self, _: str) -> None:
        chapter = self._chapters[self._state.work.chapter - 1]
        try:
            hint = chapter.hint(self._facts())
        except AstarlabError as error:
            hint = f"This cannot be checked: {error}. Press Start over."
        self._hint = self._attempt(), hint
        if not hint:
            self._shelf.keep(f"done {chapter.title}", {"is_done": True})
            self._state.code_book.keep_a_copy(self._state.work)
        self._state.outbox.append(Focus("task-says"))

    def _is_done(self, chapter: Chapter) -> bool:
        return bool(self._shelf.get(f"done {chapter.title}"))

    def _facts(self) -> Facts:
        state, step, found = self._state, self._state.step, self._state.work.diagnosis
        report = None
        if found and found.text == state.work.code.text:
            answers = {title: answer == "yes" for title, answer, _ in found.table}
            findings = {name: answers.get(title) for name, title in FINDINGS.items()}
            report = SimpleNamespace(passed=found.passed, findings=findings)
        return facts_about(
            state.work.history.now.scene,
            first=self._scenes[state.work.chapter - 1],
            frontier=set(map(step.node, step.frontier)) if step else set(),
            has_ended=bool(step and step.is_last),
            practice=state.exercise.progress if state.exercise else Progress(),
            report=report,
        )


def _paragraphs(text: str) -> Markup:
    return join(tag("p", _inline(paragraph)) for paragraph in text.strip().split("\n\n"))


def _inline(text: str) -> Markup:
    """It knows **bold** and `code`, as in Markdown."""
    parts = re.split(r"\*\*(.+?\*?)\*\*|`(.+?)`", " ".join(text.split()))
    kinds = None, "b", "code"
    return join(
        tag(kind, part) if (kind := kinds[at % 3]) else part
        for at, part in enumerate(parts)
        if part
    )
