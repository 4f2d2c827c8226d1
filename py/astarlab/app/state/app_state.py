"""All that the page holds. It changes only by these methods.

The work, its view, the user's code and the answer each have an owner. `scene` joins the first
three into the question that is searched, and `_update` keeps it so after every change.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from astarlab.analysis.describing import Describer, describer_of
from astarlab.analysis.practice_rules import why_no_practice
from astarlab.app.editors.editor import Editor
from astarlab.app.editors.table import editor_class, editor_of
from astarlab.app.editors.workspace import Tools, Viewport
from astarlab.app.effects import AskForLastingStorage, Effect, SetAddress
from astarlab.app.state.answer import Answer, Step, same_question
from astarlab.app.state.code_book import CodeBook
from astarlab.app.state.jobs import JobQueue
from astarlab.app.state.playback import Playback
from astarlab.app.state.record import Record
from astarlab.app.state.saved_work import SavedWork
from astarlab.app.state.searcher import Searcher
from astarlab.app.state.tree_pane import TreePane
from astarlab.app.state.work import VIEW_IS, Diagnosis, History, Source, Version, Work
from astarlab.core.nodes import Node
from astarlab.protocol.messages import AllPaths, Analysis
from astarlab.scenes.choices import chosen_settings, rival_settings, with_usable_settings
from astarlab.scenes.scene import CODE_MODES, PageView, Progress, Scene
from astarlab.steps.replay import NONE

if TYPE_CHECKING:
    from astarlab.app.state.exercise import Exercise

TYPING_PAUSE = 0.6  # seconds; then what was typed in the Python tab runs
MAX_VISITED = 8
LOCKED = "Leave the exercise to change the map. Your progress is kept."

Command = Callable[["AppState", str], object]  # the text is what the button or the field holds
Button = tuple[str, str, str]  # its label, its command and the argument


class Notice(NamedTuple):
    text: str
    buttons: tuple[Button, ...]
    is_error: bool


class AppState:
    def __init__(
        self,
        saved_work: SavedWork | None,
        address: str,
        report_for_tab: Callable[[str, Answer], Analysis[Any] | None],
    ) -> None:
        """An embedded page has no `saved_work`."""
        self.is_embedded, self.address = saved_work is None, address
        self.saved_work = saved_work or SavedWork({}, {}, "")
        self.outbox: list[Effect] = []
        self.work = Work.of(editor_class("grid").blank())
        self.visited: dict[str, Work] = {}  # by id; the one that is shown is the last
        self.is_open = False  # until the first real work replaces that blank one
        self.is_first_visit = False  # with no link to follow, and no earlier work
        self.scene = self.work.scene
        self.draft: Scene | None = None  # the map and question in the middle of a drag
        self.code_book = CodeBook(self.saved_work)
        self.exercise: Exercise | None = None
        self.jobs = JobQueue(self.outbox)
        self.searcher = Searcher(self.jobs, self.scene, self._show_answer, self._wanted_reports)
        self.playback = Playback()
        self.viewport = Viewport(self.scene.world)
        self.trees = TreePane(), TreePane()  # of the search, and of its rival
        self.tools = Tools()
        self.notice: Notice | None = None
        self._report_for_tab = report_for_tab
        self._steps: dict[bool, Step] = {}
        self._typing = 0.0  # seconds until the code runs
        self._wants_lasting_storage = False
        self._saved: object = None  # what `save` last saw
        self._saved_history = self.work.history

    # What follows for the screen

    @property
    def editor(self) -> Editor[Any]:
        return editor_of(self.scene.world)(self)

    @property
    def describer(self) -> Describer:
        return describer_of(self.shown_scene.world)

    @property
    def view(self) -> PageView:
        """The whole view as it is now."""
        view, playback = self.work.view, self.playback
        if self.exercise:
            return view._replace(tab="practice", step=None, exercise=self.exercise.progress)
        return view._replace(step=playback.chosen, within=playback.within)

    @property
    def whole_scene(self) -> Scene:
        """For a link or a file. It has the user's code only if that is in use or on the screen."""
        code, view = self.work.code, self.view._replace(rival=rival_settings(self.work.scene))
        if self.scene.code.runs or view.tab == "python":
            mine = {mode: text for mode, text in self.code_book.mine.items() if text}
            code = code._replace(texts={} if self.work.is_problem else mine)
            code = code._replace(texts={**code.texts, **self.work.code.texts})
        return replace(self.work.scene, code=code if code.text else code.unused(), view=view)

    @property
    def answer(self) -> Answer | None:
        return self.searcher.answer

    @property
    def shown_answer(self) -> Answer | None:
        return self.searcher.shown_answer

    @property
    def shown_scene(self) -> Scene:
        """The scene on the screen. `shown_answer` is always the answer to this one."""
        answer = self.shown_answer
        return answer.scene if answer and not self.answer else self.scene

    @property
    def step(self) -> Step | None:
        return self._step_of(self.shown_answer, is_rival=False)

    @property
    def rival_step(self) -> Step | None:
        return self._step_of(self.shown_answer and self.shown_answer.rival, is_rival=True)

    @property
    def path(self) -> Sequence[Node]:
        return self.answer.route.path if self.answer and not self.exercise else ()

    @property
    def current(self) -> Node | None:
        """The node that is being expanded, while the search is played."""
        step = self.step if self.answer else None
        return step.node(step.entry) if step and step.number and not step.is_last else None

    @property
    def is_in_a_chapter(self) -> bool:
        return bool(self.work.chapter)

    @property
    def active_tree(self) -> TreePane | None:
        """The one that was used last, unless the map was."""
        return None if self.tools.tree is None else self.trees[self.tools.tree]

    @property
    def shades_paths(self) -> bool:
        can_shade = not (self.exercise or self.scene.has_many_states)
        return can_shade and self.work.view.colouring == "paths"

    @property
    def is_moving(self) -> bool:
        """Whether anything will change if the user does nothing."""
        if self._typing or (self.tools.walk and self.tools.walk.is_moving):
            return True
        return not self.playback.is_still or self.jobs.is_busy or self.shown_scene is not self.scene

    def shown_trees(self) -> tuple[TreePane, ...]:
        """The trees on the screen, each moved to the present step."""
        if self.work.view.pictures == "map":
            return ()
        panes = self.trees[: 2 if self.shown_scene.view.rival else 1]
        for pane, step in zip(panes, (self.step, self.rival_step), strict=False):
            pane.show(step, is_playing=self.playback.is_playing)
        return panes

    # Time and messages

    def tick(self, seconds: float) -> None:
        self.playback.tick(seconds)
        self.searcher.tick(seconds)
        if self.tools.walk:
            self.tools.walk.tick(seconds)
        if self._typing:
            self._typing = max(self._typing - seconds, 0)
            if not self._typing:
                self._update()
        elif self.playback.is_still:
            self.save()

    def tell(self, text: str, *buttons: Button, is_error: bool = False) -> None:
        self.notice = Notice(text, buttons, is_error)

    def dismiss(self, *, only_errors: bool = False) -> None:
        if self.notice and (self.notice.is_error or not only_errors):
            self.notice = None

    def save(self) -> None:
        """Save the work with its view, if anything has changed."""
        work = self.work
        if not self.is_open or self.is_embedded:
            return
        work.view = self.view
        seen = work, work.view, work.code, work.trusted, work.diagnosis, work.was_edited
        if work.history is not self._saved_history or seen != self._saved:
            self._saved_history, self._saved = work.history, seen
            self.saved_work.save(work)
            self.outbox.append(SetAddress(work.address, work.id))
            if (work.saved_version or self.code_book.mine) and not self._wants_lasting_storage:
                self._wants_lasting_storage = True
                self.outbox.append(AskForLastingStorage())

    def on_storage_changed(self) -> None:
        """Another tab has saved something, perhaps its progress in this very exercise."""
        self.saved_work.refresh(self.work)
        if self.exercise and self.exercise.is_outdated(self.scene):
            self.exercise = None
            self._update()

    # The work

    def open(self, work: Work, *, is_new_page: bool = True) -> None:
        """With `is_new_page`, the browser's Back returns to the work before."""
        self.commit()  # a map that was slow to open may arrive in the middle of a stroke
        self.save()
        if self.is_open and is_new_page and work is not self.work and not self.is_embedded:
            self.outbox.append(SetAddress(work.address, work.id, is_new=True))
        last_tab = "" if self.work.chapter else self.view.tab
        work.view = work.view._replace(tab=work.view.tab or last_tab or "frontier")
        self.work, self.is_open, self.exercise, self.notice = work, True, None, None
        self._remember(work)
        self.code_book.welcome(work)
        work.code = work.code.unused() if self.code_book.shown(work) is None else work.code
        self.playback.chosen, self.playback.within = work.view.step, work.view.within
        self.tools.deselect()
        self.tools.walk = None
        self._show_new_map()
        self._update()
        self.tools.tool = "move" if self.exercise else work.tool or self.editor.first_tool()

    def id_of(self, entry: Record) -> str:
        """Empty unless this tab holds the work of that entry under Recent."""
        wanted = entry.key, entry.version
        return next((w.id for w in self.visited.values() if (w.key, w.saved_version) == wanted), "")

    def edit(self, scene: Scene, source: Source | None = None, *, is_swap: bool = False) -> bool:
        """Make this the map and the question, as one undo step. Return whether that is allowed."""
        old, scene = self.work.history.now, with_usable_settings(scene.bare())
        if self._is_locked_against(scene):
            return False
        if same_question(scene, old.scene) and scene.title == old.scene.title and not is_swap:
            self.discard_draft()
            return True
        is_other_map = scene.world is not old.scene.world
        source = source or old.source._replace(was_edited=old.source.was_edited or is_other_map)
        self.work.was_edited = True
        self.set_history(self.work.history.with_step(Version(scene, source, is_swap)))
        return True

    def change(self, **fields: Any) -> None:
        self.edit(replace(self.scene, **fields))

    def change_settings(self, **chosen: object) -> None:
        """Choosing a built-in heuristic or algorithm turns the user's own one off."""
        settings = self.scene.settings.changed(**chosen)
        aside = tuple(item for item in self.scene.set_aside if item[0] not in chosen)
        if CODE_MODES[self.work.code.mode] in chosen:
            self.work.code = self.work.code._replace(is_used=False)
        self.change(settings=settings, set_aside=aside)

    def preview(self, scene: Scene) -> None:
        """Show a scene in the middle of a drag. `commit` makes the whole drag one edit."""
        if not (same_question(scene, self.scene) or self._is_locked_against(scene)):
            self.draft = with_usable_settings(scene.bare())
            self._update()

    def commit(self) -> None:
        if self.draft:
            self.edit(self.draft)

    def discard_draft(self) -> None:
        self.draft = None
        self._update()

    def undo(self) -> None:
        history = self.work.history
        self._go_through(history.undone(), crosses_swap=history.now.is_swap)

    def redo(self) -> None:
        history = self.work.history.redone()
        self._go_through(history, crosses_swap=history.now.is_swap)

    def set_history(self, history: History) -> None:
        old, new = self.work.history.now.scene, history.now.scene
        self.work.history, self.draft, self.notice = history, None, None
        if not same_question(old, new):
            self.playback.chosen = self.tools.walk = None
        if editor_of(old.world).dimensions(old.world) != editor_of(new.world).dimensions(new.world):
            self._show_new_map()
        self.tools.several_goals |= len(new.goals) > max(len(old.goals), 1)
        self._update()

    def swap(self) -> None:
        """The rival becomes the first search. It keeps the chosen settings that it cannot use."""
        if rival := self.scene.rival:
            chosen = {} if self.work.view.rival_is_pinned else vars(chosen_settings(self.scene))
            aside = tuple(i for i in chosen.items() if i[0] not in ("algorithm", "heuristic"))
            self._exchange_sides()
            self.edit(replace(rival, set_aside=aside), is_swap=True)

    # The view

    def look(self, **parts: Any) -> None:
        """Change a part of the view. That is never an undo step."""
        work = self.work
        work.view = work.view._replace(**parts)
        if "pictures" in parts and work.fragment:
            work.fragment = work.fragment.partition(VIEW_IS)[0] + VIEW_IS + parts["pictures"]
        self._update()

    def start_exercise(self, *, afresh: bool) -> None:
        self.tools.tool, self.playback.chosen = "move", None
        can_pick_on_map = self.scene.world.is_finite
        self.look(exercise=Progress(), **{} if can_pick_on_map else {"pictures": "tree"})
        if self.exercise and afresh:
            self.exercise.start_again()
            self._update()

    def show_range(self, within: float) -> None:
        self.playback.chosen, self.playback.within = None, within
        if self.answer:
            self._show_answer(self.answer)

    def skip_to_end(self) -> None:
        self.playback.seek(self.playback.steps)

    def go_to(
        self, node: Node, entry: int = NONE, *, step: Step | None = None, is_hint: bool = False
    ) -> None:
        """In an exercise, pick it. Otherwise go to the step that expands it.

        `step` is the one that the entry belongs to, if that may be the rival's.
        """
        if not (self.answer and (step := step or self.step)):
            return
        if self.exercise and step.is_exercise:
            self.exercise.pick(step, node, entry, is_hint=is_hint)
            self._update()
        elif not self.exercise and (number := step.step_for(node, entry)) is not None:
            self.playback.seek(number)

    def search_again(self) -> None:
        self.searcher.forget()
        self._update()

    # The code

    def change_code(self, **parts: Any) -> None:
        """Change its mode or its use."""
        self.work.code = self.work.code._replace(**parts)
        self._update()

    def set_code_mode(self, mode: str) -> None:
        """Show the text of another mode. If it is the user's own, it runs."""
        if mode != (code := self.work.code).mode:
            is_mine = mode not in code.texts and bool(self.code_book.mine.get(mode))
            self.change_code(mode=mode, is_used=is_mine, is_used_by_rival=False)

    def diagnose(self, diagnosis: Diagnosis | None) -> None:
        self.work.diagnosis = diagnosis
        self.save()

    def write_code(self, text: str, *, is_typing: bool = False) -> None:
        """It is saved at once. The user's own code runs as soon as they stop typing."""
        self.code_book.write(self.work, text)
        if not (self.work.code.runs or self.code_book.waits(self.work)):
            self.work.code = self.work.code._replace(is_used=True)
        self._typing = TYPING_PAUSE
        if not is_typing:
            self._update()
        elif not self.work.is_saved:
            self.save()

    def run_code(self) -> None:
        self.code_book.trust(self.work)
        if not self.work.code.runs:
            self.work.code = self.work.code._replace(is_used=True)
        self.dismiss()
        self.search_again()

    def recall_code(self, key: str) -> None:
        self.code_book.recall(self.work, key)
        self.dismiss()
        self._update()

    # Keeping the parts together

    def _update(self) -> None:
        work, self._typing = self.work, 0.0
        scene = replace(self.draft or work.history.now.scene, code=self.code_book.running(work))
        self._update_exercise(scene)
        if self.exercise:
            scene = replace(scene, view=PageView(exercise=Progress(self.exercise.asked)))
        elif scene.goals and (rival := rival_settings(replace(scene, view=work.view))):
            scene = replace(scene, view=PageView(rival=rival))
        if not scene.view.rival:
            scene = replace(scene, code=scene.code._replace(is_used_by_rival=False))
        is_new, self.scene = not same_question(scene, self.scene), scene
        self.playback.is_playing &= not is_new
        is_brief = bool(self.draft) and work.view.pictures == "map"  # only a tree shows the rest
        self.searcher.ask(scene, self.editor.refusal(), bool(self.draft), is_brief)
        if self.answer and (is_new or self.exercise):
            self._show_answer(self.answer)
        if not self.draft:
            self.save()

    def _remember(self, work: Work) -> None:
        """Older work can be read from the storage again, unless it could not be saved there."""
        self.visited.pop(work.id, None)
        for older in self.visited.values():
            older.history = older.history.recent_steps()
        self.visited[work.id] = work
        for older in list(self.visited.values())[:-MAX_VISITED]:
            if older.is_saved or not older.needs_entry:
                del self.visited[older.id]

    def _update_exercise(self, scene: Scene) -> None:
        work, old = self.work, self.exercise
        is_waiting = work.code.runs and self.code_book.waits(work)  # it needs its own heuristic
        if work.view.exercise and not is_waiting and why_no_practice(scene):
            work.view = work.view._replace(exercise=None)
        if not work.view.exercise or is_waiting:
            self.exercise = None
        elif not (old and same_question(scene, replace(self.scene, view=PageView()))):
            from astarlab.app.state.exercise import Exercise  # not needed for the first picture

            given = Progress() if old else work.view.exercise
            self.exercise = Exercise(scene, self.saved_work.exercises, given)

    def _is_locked_against(self, scene: Scene) -> bool:
        """A slip of the hand must not turn an exercise into another one."""
        old, ends = self.scene, (scene.start, scene.goal)
        if not self.exercise or (scene.world is old.world and ends == (old.start, old.goal)):
            return False
        self.tell(LOCKED)
        return True

    def _go_through(self, history: History, *, crosses_swap: bool) -> None:
        now = history.now
        if now is not self.work.history.now and not self._is_locked_against(now.scene):
            if crosses_swap and self.scene.view.rival:
                self._exchange_sides()
            self.tools.deselect()
            self.set_history(history)

    def _exchange_sides(self) -> None:
        work, code = self.work, self.work.code
        work.view = work.view._replace(rival=self.scene.settings)
        if not work.is_problem:
            work.code = code._replace(is_used=code.is_used_by_rival, is_used_by_rival=code.is_used)

    def _show_new_map(self) -> None:
        scene = self.work.history.now.scene
        self.searcher.forget()
        self.playback.load(0, None)
        self.viewport.fit(scene.world)
        self.tools.focus, self.tools.several_goals = None, len(scene.goals) > 1

    def _show_answer(self, answer: Answer) -> None:
        playback, step = self.playback, None if self.draft else self.playback.chosen
        if self.exercise and answer is not self.answer:
            step = 0  # it is for other picks, and must give nothing away
        elif self.exercise:
            step = self.exercise.step_in(answer)
        elif answer.reach and playback.within is not None:  # the range stays while the map changes
            step = answer.reach.last_step_within(playback.within)
        elif answer.scene.goals:
            playback.within = None
        playback.load(answer.steps, step)

    def _wanted_reports(self, answer: Answer) -> Iterator[Analysis[Any]]:
        if report := self._report_for_tab(self.view.tab, answer):
            yield report
        if self.shades_paths and not self.draft:
            yield AllPaths()

    def _step_of(self, answer: Answer | None, *, is_rival: bool) -> Step | None:
        if not answer or not answer.replay:
            return None
        number, known = min(self.playback.step, answer.replay.steps), self._steps.get(is_rival)
        if not (known and known.answer is answer and known.number == number):
            self._steps[is_rival] = Step(answer, number)
        return self._steps[is_rival]
