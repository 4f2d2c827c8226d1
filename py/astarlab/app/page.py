"""The whole page as one object. Events go in, and a view, pictures and effects come out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from astarlab.app.editors.editor import Commands
from astarlab.app.effects import Effect
from astarlab.app.elements import View
from astarlab.app.input import tree_input
from astarlab.app.input.pointer import Pointer
from astarlab.app.sources import streets
from astarlab.app.sources.opening import Opener
from astarlab.app.state.app_state import AppState
from astarlab.app.state.playback import STILL_AFTER
from astarlab.app.state.saved_work import SavedWork
from astarlab.app.tabs import table as tabs
from astarlab.app.views import controls, map_labels, narration, status, trees
from astarlab.app.views.marks import screen_marks
from astarlab.app.views.split import Split
from astarlab.core.errors import AstarlabError
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.palette import Palette
from astarlab.drawing.picture import Marks, Picture

if TYPE_CHECKING:
    from astarlab.app.sources.file_import import FileImport
    from astarlab.app.sources.learn import Learn
    from astarlab.app.sources.typed_text import TypedText

PANEL_EVERY = 0.1  # seconds between updates of the side panel, while the steps are racing
MAX_NEW_GROWTHS = 4  # parts of a search on a large graph that are drawn in one frame
NO_CHAPTER: View = {"app": {"data-learn": False}, "learn": {"hidden": True}}


class Page:
    """Menus, commands and dialogs are imported after the first result, so that it comes sooner."""

    def __init__(self, saved_work: SavedWork | None, address: str = "") -> None:
        self.state = state = AppState(saved_work, address, tabs.job)
        self.opener, self.pointer = Opener(state, self._open_chapter), Pointer(state)
        self.tree_pointers = [tree_input.TreePointer(state, pane) for pane in state.trees]
        self.split = Split()
        self._camera = state.viewport.camera
        self._is_growing = False  # the last picture left a part of a large search for the next
        self._now = 0.0  # these are times, in seconds
        self._camera_changed = self._panel_updated = -STILL_AFTER

    @cached_property
    def file_import(self) -> "FileImport":
        from astarlab.app.sources.file_import import FileImport

        return FileImport(self.state, self.opener)

    @cached_property
    def _typed_text(self) -> "TypedText":
        from astarlab.app.sources.typed_text import TypedText

        return TypedText(self.state, self.file_import)

    @cached_property
    def _learn(self) -> "Learn":
        from astarlab.app.sources.learn import Learn

        return Learn(self.state, self.opener)

    def _open_chapter(self, number: str, is_new_page: bool) -> None:
        self._learn.open(number, is_new_page=is_new_page)

    @cached_property
    def _commands(self) -> Commands:
        from astarlab.app.input.commands import COMMANDS

        on_state = COMMANDS | tabs.commands() | tree_input.COMMANDS
        return {
            **{name: partial(run, self.state) for name, run in on_state.items()},
            **self.opener.commands(),
            **self.file_import.commands(),
            **self._typed_text.commands(),
            **self._learn.commands(),
            **streets.commands(self.state, self.opener),
        }

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Bad input inside this becomes a notice, and changes nothing else."""
        try:
            yield
        except AstarlabError as error:
            text = str(error)
            self.state.tell(f"{text[:1].upper()}{text[1:]}.", is_error=True)

    def commands(self) -> Commands:
        return self._commands | self.state.editor.commands()

    def do(self, name: str, argument: str = "") -> None:
        """Run the command of a button, a field or a key, if this kind of map has it."""
        if command := self._commands.get(name) or self.commands().get(name):
            self.state.dismiss(only_errors=True)
            with self.showing_errors():
                command(argument)

    def key(self, key: str, *, ctrl: bool = False, shift: bool = False, on: str = "") -> bool:
        """Return whether the key means something here. `on` is the id of what has the focus."""
        from astarlab.app.input import keys

        state = self.state
        local = keys.ON_THE_MAP if on == "map" else keys.IN_THE_TREE if on in trees.IDS else ()
        command = keys.command_for(
            key, ctrl=ctrl, shift=shift, local=local, embedded=state.is_embedded
        )
        if not (command and state.is_open):
            return False
        if local:
            state.tools.tree = trees.IDS.index(on) if on in trees.IDS else None
        self.pointer.commit_so_far()
        self.do(*command.split())
        return True

    def tick(self, seconds: float) -> None:
        state = self.state
        with self.showing_errors():
            state.tick(seconds)
        self._now += seconds
        self._is_growing = False
        if state.viewport.camera != self._camera:
            self._camera, self._camera_changed = state.viewport.camera, self._now

    @property
    def camera_is_moving(self) -> bool:
        return self._now - self._camera_changed < STILL_AFTER

    @property
    def is_moving(self) -> bool:
        return self.state.is_moving or self.camera_is_moving or self._is_growing

    def view(self, *, with_menus: bool = True) -> View:
        state = self.state
        view = streets.view(state) | map_labels.captions(state) | controls.view(state)
        view |= status.view(state) | trees.view(state)
        if with_menus:
            from astarlab.app.input import menus

            view |= menus.view(state) | self.file_import.view() | self._typed_text.view()
        if not state.playback.is_racing or self._now - self._panel_updated >= PANEL_EVERY:
            self._panel_updated = self._now
            view |= narration.view(state) | map_labels.view(state) | tabs.view(state)
        course = self._learn.view() if state.work.chapter else {}
        for id, properties in (course or NO_CHAPTER).items():
            view[id] = view.get(id, {}) | properties
        view["stage"] |= self.split.view(state) | {"data-tool": state.tools.tool}
        view["map"] = {"data-tool": state.tools.tool, "style": {"cursor": self.pointer.cursor}}
        for id, pointer in zip(trees.IDS, self.tree_pointers, strict=True):
            view[id] = {"style": {"cursor": pointer.cursor}}
        return view

    def pictures(self, palette: Palette) -> list[Picture]:
        """The map, and then the rival's map if there is one."""
        state = self.state
        if state.work.view.pictures == "tree":
            return []
        scene, camera, answer = state.shown_scene, state.viewport.camera, state.shown_answer
        marks = [screen_marks(state, answer, state.step)]
        if scene.view.rival:
            marks.append(screen_marks(state, answer and answer.rival, state.rival_step))
        return [
            drawing_of(scene.world).picture(self._for_one_frame(each), camera, palette)
            for each in marks
        ]

    def _for_one_frame(self, marks: Marks) -> Marks:
        new = [at for at, part in enumerate(marks.growth) if part.branches and not part.outlines]
        if len(new) <= MAX_NEW_GROWTHS:
            return marks
        self._is_growing = True
        # Each new part makes the browser draw the whole sheet again, so a pan or zoom goes first.
        first_left_out = new[0 if self.camera_is_moving else MAX_NEW_GROWTHS]
        return replace(marks, growth=marks.growth[:first_left_out])

    def tree_pictures(self, palette: Palette) -> list[Picture]:
        return trees.pictures(self.state, palette)

    def take_effects(self) -> list[Effect]:
        effects = self.state.outbox[:]
        self.state.outbox.clear()
        return effects
