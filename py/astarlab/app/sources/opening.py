"""Opening work: from the address, an example, a generator, or where the user left it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from random import randrange
from typing import Any

from astarlab.analysis.describing import SIZE_OF_A_PROBLEM
from astarlab.app.editors.editor import Commands
from astarlab.app.editors.table import editor_class, editor_of
from astarlab.app.effects import FetchExample
from astarlab.app.sources.examples import EXAMPLES, FIRST_EXAMPLE, Example
from astarlab.app.state.app_state import AppState, Button
from astarlab.app.state.record import Record
from astarlab.app.state.work import VIEW_IS, Work, new_id
from astarlab.app.tabs.table import TABS
from astarlab.app.typed import SEEDS, typed_seed
from astarlab.core.errors import AstarlabError, choose
from astarlab.core.gradual import Gradual
from astarlab.drawing.kinds import drawing_of
from astarlab.formats.scene import link, scene_json
from astarlab.protocol.messages import Failure, Files, Generate, Open, Opened, ReadFiles
from astarlab.scenes.choices import with_usable_settings
from astarlab.scenes.scene import CODE_MODES, PICTURES, Code, PageView, Progress, Scene
from astarlab.solver.conventions import CONVENTIONS
from astarlab.solver.settings import PARAMETERS

CODE_NOT_RUN = (
    "This came with Python code, which has not been run. Read it under Python, then press Run."
)
GENERATED_SIZE = {"width": 45, "height": 29}
MAX_READ_AT_ONCE = 100_000  # bytes of a scene; a longer one would hold up the page

Show = Callable[[Work], object]


class Opener:
    def __init__(self, state: AppState, open_chapter: Callable[[str, bool], object]) -> None:
        self._state, self._open_chapter = state, open_chapter
        self._fetching: dict[str, Callable[[Files], object]] = {}  # what waits for our own files
        self._first_error = ""  # it waits until there is work to show it on

    def commands(self) -> Commands:
        return {
            "example": self._open_example,
            "blank": self.open_blank,
            "generate": self._generate,
            "reseed": self._generate_another,
            "another-exercise": self._open_another_exercise,
            "recent": self._open_recent,
            "code-mode": self._set_code_mode,
            "back-to-map": lambda _: self._set_code_mode("search", goes_home=True),
        }

    def open_address(self, fragment: str, work_id: str = "", *, is_new_page: bool = False) -> None:
        """After a reload or Back, the browser knows the id of the work that was shown here.

        Otherwise open what the fragment names. Without one, start with the user's last work.
        """
        fragment, _, pictures = link.unescaped(fragment).removeprefix("#").partition(VIEW_IS)
        kind, _, value = fragment.partition("=")
        state = self._state

        def show(work: Work) -> None:
            work.fragment = fragment + (VIEW_IS + pictures if pictures in PICTURES else "")
            work.view = work.view._replace(pictures=pictures) if pictures in PICTURES else work.view
            self.show(work, is_new_page=is_new_page)

        try:
            if work_id and self._return_to(work_id, partial(state.open, is_new_page=False)):
                return
            if kind == "example":
                self._open_example(value, show)
            elif kind == "learn" and not state.is_embedded:
                self._open_chapter(value, is_new_page)
            elif kind == "scene":
                self.ask(_unpacking(value, "the link"), lambda scene, _: show(Work.of(scene)))
            elif not state.is_open and (last := state.saved_work.last_shown()):
                self._open_record(*last, state.open)
            elif not state.is_open:
                state.is_first_visit = not state.is_embedded
                self._open_example(FIRST_EXAMPLE)
        except AstarlabError as error:
            self.fail(str(error))

    def fetch(self, name: str, files: tuple[str, ...], then: Callable[[Files], object]) -> None:
        """They are in static/examples. Nothing that was asked for earlier will open after this."""
        self.cancel()
        self._fetching = {name: then}
        self._state.outbox.append(FetchExample(name, files))

    def on_example_files(self, name: str, files: Files) -> None:
        if then := self._fetching.get(name):
            then(files)

    def return_to_own_work(self) -> None:
        """From the course, to what was shown before it."""
        state = self._state
        own = (work.id for work in reversed(state.visited.values()) if not work.chapter)
        saved = (record.key for record in state.saved_work.records)
        if not self._return_to(next(chain(own, saved), ""), state.open):
            self._open_example(FIRST_EXAMPLE)

    def ask(
        self,
        request: Open,
        on_scene: Callable[[Scene, Opened], object],
        on_failure: Callable[[Failure], object] | None = None,
        about: Scene | None = None,
    ) -> None:
        """Ask the worker for a map. No map that was asked for earlier will open after this."""

        def on_read(reply: Opened, scene: Scene) -> None:
            self._state.jobs.workers_world = scene.world
            on_scene(replace(scene, notes=reply.notes, reading=reply.reading), reply)

        def on_reply(reply: Opened | Failure) -> None:
            if isinstance(reply, Opened) and len(reply.scene) > MAX_READ_AT_ONCE:
                rest = _read_gradually(reply)
                self._state.jobs.finish_gradually(request, rest, partial(on_read, reply))
            elif isinstance(reply, Opened):
                on_read(reply, scene_json.parse(reply.scene))
            elif on_failure:
                on_failure(reply)
            else:
                self.fail(reply.cause)

        self.cancel()
        self._state.jobs.submit(request, on_reply, about)

    def cancel(self) -> None:
        self._fetching = {}
        self._state.jobs.cancel(Open)

    def show(self, work: Work, *, is_new_page: bool = True) -> None:
        """Open work that the user chose. Code that came with it is shown, and waits for Run."""
        state, code = self._state, work.code
        last_map = self._last_visited(is_problem=False)
        waits = state.code_book.waits(work)
        is_from_elsewhere = not (work.saved_version or work.id in state.visited)
        tab = work.view.tab if work.view.tab in TABS else ""
        if waits or (is_from_elsewhere and code.mode != Code().mode and not tab):
            tab = "python"
        elif not (code.texts or (is_from_elsewhere and tab == "python")):
            work.code = self._following_code(last_map, work, is_from_elsewhere)
        work.view = work.view._replace(tab=tab)
        if work.is_problem and last_map:
            work.home = last_map.id
        state.open(work, is_new_page=is_new_page)
        if self._first_error:
            state.tell(self._first_error, is_error=True)
        elif waits and not state.is_embedded:
            state.tell(CODE_NOT_RUN)
        self._first_error = ""

    def fail(self, cause: str, *buttons: Button) -> None:
        """The page keeps what it shows. If it shows nothing yet, it opens the first example."""
        state, was_fetching, self._fetching = self._state, self._fetching, {}
        state.tell(text := f"Could not open this: {cause}", *buttons, is_error=True)
        if not state.is_open:
            self._first_error = self._first_error or text
            if FIRST_EXAMPLE in was_fetching:
                self.show(state.work)  # the blank map that the state began with
            else:
                self._open_example(FIRST_EXAMPLE)

    def _following_code(self, old: Work | None, new: Work, is_from_elsewhere: bool) -> Code:
        """The editor keeps its text. Code in use stays in use, unless that changes a set task."""
        if not old:
            return new.code if new.code.runs else Code(mode=self._state.code_book.last_mode)
        is_shared = is_from_elsewhere and (new.view.tab or new.fragment.startswith("scene="))
        is_set = new.view.lesson or new.view.exercise or is_shared
        fits = old.code.mode == "search" or editor_of(old.scene.world) is editor_of(new.scene.world)
        follows = old.code.is_used and not old.code.texts and fits and not is_set
        if new.code.runs and not follows:
            return new.code
        return Code({}, old.code.mode, bool(follows), False, old.code.consistent_only)

    def _set_code_mode(self, mode: str, *, goes_home: bool = False) -> None:
        """A problem takes the place of the map, so it is other work. The way back is kept."""
        state, now = self._state, self._state.work
        choose(CODE_MODES, mode, "kind of code")

        def show(work: Work) -> None:
            work.view = work.view._replace(tab="python")
            work.home = now.id if work.is_problem else work.home
            state.open(work)
            state.set_code_mode(mode)
            if goes_home:  # a pass holds for any map, but a failure was about that one
                state.change_code(consistent_only=now.code.consistent_only)
                state.diagnose(now.diagnosis if now.diagnosis and now.diagnosis.passed else None)

        problems = (r.key for r in state.saved_work.records if r.size == SIZE_OF_A_PROBLEM)
        if not goes_home and (mode == "problem") == now.is_problem:
            state.set_code_mode(mode)
        elif mode == "problem":
            last = self._last_visited(is_problem=True)
            if not self._return_to(last.id if last else next(problems, ""), show):
                show(self._blank("problem"))
        elif not self._return_to(now.home, show):
            show(self._blank("grid"))

    def _last_visited(self, *, is_problem: bool) -> Work | None:
        works = (work for work in reversed(self._state.visited.values()) if not work.chapter)
        return next((work for work in works if work.is_problem == is_problem), None)

    def _return_to(self, work_id: str, show: Show) -> bool:
        """Show work as it was left. Return whether it is still there."""
        self.cancel()
        if work := self._state.visited.get(work_id):
            show(work)
        elif record := work_id and self._state.saved_work.copy(work_id):
            self._open_record(work_id, record, show)
        return bool(work or record)

    def _open_record(self, work_id: str, record: Record, show: Show) -> None:
        """An example that was only looked at is read afresh, as the site may have changed it."""

        def show_with_old_view(new: Work) -> None:
            old = record.work(scene_json.parse(link.unpack(record.scene)))
            code = old.code._replace(texts=new.code.texts)
            view = old.view._replace(lesson=new.view.lesson)
            show(replace(old, id=work_id, history=new.history, code=code, view=view))

        name = record.more.get("fragment", "").partition(VIEW_IS)[0].removeprefix("example=")
        if name in EXAMPLES and EXAMPLES[name].files and not record.edited:
            self._open_example(name, show_with_old_view)
        else:
            request = _unpacking(record.scene, "saved work")
            self.ask(request, lambda scene, _: show(replace(record.work(scene), id=work_id)))

    def _open_recent(self, key: str) -> None:
        record = self._state.saved_work.record(key)
        if record and not self._return_to(self._state.id_of(record), self.show):
            self._open_record(new_id(), record, self.show)

    def _open_example(self, name: str, show: Show | None = None) -> None:
        example, then = choose(EXAMPLES, name, "example"), show or self.show
        if example.recipe:
            self.ask(Generate(example.recipe), lambda scene, _: then(_example_work(example, scene)))
            return

        def read(files: Files) -> None:
            request = ReadFiles(files, format=example.format)
            self.ask(request, lambda scene, _: then(_example_work(example, scene)))

        self.fetch(name, example.files, read)

    def open_blank(self, kind: str) -> None:
        self.cancel()
        self.show(self._blank(kind))
        self._state.tools.tool = editor_class(kind).blank_tool

    def _blank(self, kind: str) -> Work:
        """It gets a number, so that the entries under Recent can be told apart."""
        scene, taken = editor_class(kind).blank(), [r.title for r in self._state.saved_work.records]
        titles = (scene.title, *(f"{scene.title} {count}" for count in range(2, len(taken) + 3)))
        title = next(title for title in titles if title not in taken)
        return Work.of(replace(scene, title=title), trusted="problem")

    def _generate(self, kind: str) -> None:
        from astarlab.scenes.generators import GENERATORS  # not needed for the first picture

        size = GENERATED_SIZE if GENERATORS[kind].size else {}
        recipe = {"kind": kind, "seed": randrange(SEEDS), "solvable": True, **size}
        self._open_generated(recipe)

    def _generate_another(self, typed: str) -> None:
        """A map of the same kind and size as the open one, with the same search settings."""
        if not (old := self._state.work.recipe):
            return
        seed = typed_seed(typed) if typed else (old["seed"] + randrange(1, SEEDS)) % SEEDS
        recipe = old | self._state.editor.generator_options() | {"seed": seed}
        like = self._state.scene
        self._open_generated(recipe, title=like.title, settings=like.settings)

    def _open_another_exercise(self, _: str) -> None:
        """It starts at once, so that its answer is never seen. It keeps the search's settings."""
        from astarlab.scenes.generators.exercise import size_like

        state, seed = self._state, randrange(SEEDS)
        settings, recipe = state.scene.settings, state.work.recipe
        if not recipe:
            steps = state.answer.steps if state.answer else 0
            recipe = {"kind": "exercise", **size_like(state.scene.world.numbering.size, steps)}
            settings = settings.only("algorithm", "course", *CONVENTIONS, *PARAMETERS)
            settings = settings.changed(heuristic="table")
        else:
            recipe = recipe | state.editor.generator_options()
        view = PageView(tab="practice", exercise=Progress())
        self._open_generated(recipe | {"seed": seed}, settings=settings, view=view)

    def _open_generated(self, recipe: dict[str, Any], **kept: Any) -> None:
        work = partial(Work.of, recipe=recipe)
        self.ask(
            Generate(recipe),
            lambda scene, _: self.show(work(with_usable_settings(replace(scene, **kept)))),
        )


def _read_gradually(reply: Opened) -> Gradual[Scene]:
    from astarlab.formats.scene.gradually import parse_gradually  # not needed for a small map

    scene = yield from parse_gradually(reply.scene, reply.compact)
    yield from drawing_of(scene.world).prepare()
    return scene


def _unpacking(packed: str, name: str) -> ReadFiles:
    return ReadFiles([(name, link.unpack(packed))], format="scene")


def _example_work(example: Example, scene: Scene) -> Work:
    scene, fragment = example.applied_to(scene), f"example={example.name}"
    return Work.of(scene, fragment=fragment, recipe=example.recipe, trusted="problem")
