"""Opening the user's files or typed text, and reading them again as the import dialog says."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from astarlab.app.editors.editor import Commands
from astarlab.app.elements import View
from astarlab.app.sources import import_dialog
from astarlab.app.sources.import_dialog import FIELDS, MAX_SYMBOLS, Attempt, is_image
from astarlab.app.sources.opening import Opener
from astarlab.app.state.app_state import LOCKED, AppState
from astarlab.app.state.work import Source, Work
from astarlab.app.tabs import python
from astarlab.core.nodes import Node
from astarlab.core.reading import Reading
from astarlab.formats.options import Options
from astarlab.protocol.messages import Failure, Files, Opened, ReadFiles
from astarlab.scenes.scene import Scene

CHECK_IT = ("Check my A*", "check-file", "")
ROLE_OPTIONS = ("columns", "ends", "cost", "legend", "wall")
Marks = dict[str, Node | None]  # the start and the goal that the files themselves mark


class FileImport:
    """What the dialog reads is shown behind it at once, unless the attempt `waits` for Done."""

    def __init__(self, state: AppState, opener: Opener) -> None:
        self._state, self._opener = state, opener
        self._shown_over: Work | None = None
        self._before = state.work, state.work.history, state.work.files  # for Cancel
        self.last = Attempt((), {})
        self._marks: Marks = {}
        # The column whose menu was used last, and the attempt before that.
        self._menu: tuple[object, Attempt] | None = None
        self.on_text_applied: Callable[[], None] = lambda: None

    @property
    def is_shown(self) -> bool:
        """The dialog is about one piece of work, so it closes when the browser goes to another."""
        return self._shown_over is self._state.work

    @is_shown.setter
    def is_shown(self, value: bool) -> None:
        self._shown_over = self._state.work if value else None

    def commands(self) -> Commands:
        fields = {f"read-{name.replace('_', '-')}": partial(self._set, name) for name in FIELDS}
        return fields | {
            "reading": self._show_for_the_open_map,
            "reread": lambda _: self.show(self.last),
            "finish-reading": self._finish,
            "cancel-reading": self._cancel,
            "decide": self._decide,
            "check-file": self._check_its_search,
            "column-role": self._set_column_role,
            "symbol-role": lambda choice: self._give_role(*json.loads(choice)),
            **{f"symbol-cost-{at}": partial(self._set_cost, at) for at in range(MAX_SYMBOLS)},
        }

    def open_text(self, text: str) -> None:
        """Pasted or dropped text is a map, or a link to one."""
        _, is_link, packed = text.strip().partition("#scene=")
        if is_link and "\n" not in text.strip():
            self._opener.open_address(f"scene={packed}", is_new_page=True)
        else:
            self.open_files([("pasted text", text.encode(errors="replace"))])

    def open_files(self, files: Files, **options: object) -> None:
        self.is_shown = False
        self.read(Attempt(files, options))

    def edit_file(self, text: str) -> None:
        """The edited text stands for the first file, which on the user's device stays as it is."""
        last = self.last
        files = [(last.files[0][0], text.encode(errors="replace")), *last.files[1:]]
        encodings = ["utf-8", *last.encodings[1:]]
        self.last = replace(last, files=files, is_edited=True)
        self._read_again({"encoding": None if set(encodings) == {"utf-8"} else ",".join(encodings)})

    def on_close(self) -> None:
        """Closing keeps what is behind the dialog, if the dialog shows the same."""
        if self.is_shown and (self.last.waits or not self.last.is_read):
            self._cancel("")
        self.is_shown = False

    def view(self) -> View:
        shown = import_dialog.view(self.last) if self.is_shown else {}
        return shown | {
            "reading-dialog": {"dialog": self.is_shown, "data-typed": self.last.is_typed},
        }

    def show(self, attempt: Attempt) -> None:
        if not self.is_shown:
            work = self._state.work
            self._before = work, work.history, work.files
            self._menu = None
        self.last, self.is_shown = attempt, True
        self._state.dismiss()

    def read(self, attempt: Attempt, *, closes: bool = False, only_looks: bool = False) -> None:
        def on_scene(scene: Scene, reply: Opened) -> None:
            self.last = replace(attempt.read(scene), picture=reply.picture)
            self.is_shown &= not closes
            marks = {"start": scene.start, "goal": scene.goal} | dict.fromkeys(reply.chosen_ends)
            if only_looks:
                self._marks = marks
            elif attempt.waits and not closes:
                self.show(self.last)
            else:
                self._use(scene, attempt, marks)
                if attempt.search and not self.is_shown:
                    state.tell("This file holds a search too.", CHECK_IT)

        def on_failure(failure: Failure) -> None:
            is_new_file = not (attempt.is_the_open_map or attempt.is_typed)
            if failure.lacks_map and is_new_file and state.work.source.has_tables:
                self.read(self._of_the_open_map(*attempt.files))
                return
            is_new = failure.reading.tables or failure.reading.symbols
            reading = failure.reading if is_new or not attempt.reading.format else attempt.reading
            says, choices = failure.cause, failure.choices
            self.last = replace(attempt, says=says, reading=reading, choices=choices)
            if failure.choices:
                self.show(self.last)
            elif not self.is_shown and attempt.search:
                state.tell("This file holds a search. It runs only if you ask.", CHECK_IT)
            elif not self.is_shown:
                self._opener.fail(failure.cause, ("Import settings…", "reread", ""))

        state, old = self._state, self._state.scene
        keeps_distances = attempt.is_the_open_map and old.start is not None and not old.goals
        # The way into and out of a picture is part of its puzzle, so the user places the ends.
        request = ReadFiles(
            attempt.files,
            attempt.options,
            with_picture=(self.is_shown or attempt.waits) and not closes,
            old_ends=(old.start, *old.goals) if attempt.is_the_open_map else (),
            choose_ends=not (
                keeps_distances or (len(attempt.files) == 1 and is_image(attempt.files))
            ),
            is_the_scene=attempt.is_typed and attempt.is_the_open_map,
        )
        about = old.bare() if request.is_the_scene else None
        self._opener.ask(request, on_scene, on_failure, about)

    def _use(self, scene: Scene, attempt: Attempt, marks: Marks) -> None:
        """Reading the open map again is an undo step of that work."""
        state, work = self._state, self._state.work
        source = Source(len(attempt.files), attempt.options, bool(scene.reading.tables))
        old_marks = {} if attempt.is_typed else self._marks
        moved = {role for role, end in marks.items() if end not in (None, old_marks.get(role))}
        if attempt.is_the_open_map and attempt.is_typed:
            self._use_edited_text(scene, moved)
        elif attempt.is_the_open_map:
            work.files, old_files = attempt.files, work.files
            if not state.edit(_with_question_of(state.scene, scene, moved), source):
                work.files = old_files
        else:
            work = Work.of(scene, source, files=attempt.files)
            if known := state.saved_work.same_as(work):  # the same file again is the same work
                saved = known.work(scene)
                history = saved.history._replace(now=work.history.now)
                work = replace(work, history=history, key=known.key, saved_version=known.version)
                work.id = state.id_of(known) or work.id
            was_shown = self.is_shown
            self._opener.show(work)
            self.is_shown = was_shown
            self.last = replace(self.last, is_the_open_map=True)
        self._marks = marks

    def _use_edited_text(self, scene: Scene, moved: set[str]) -> None:
        state, old = self._state, self._state.scene
        if scene.world == old.world:
            scene = replace(old, start=scene.start, goal=scene.goal)
        else:
            scene = replace(scene, notes=())
        if state.edit(_with_question_of(old, scene, moved)):
            self.on_text_applied()
            state.viewport.fit(scene.world)  # a new node may lie outside the picture

    def _of_the_open_map(self, *more: tuple[str, bytes]) -> Attempt:
        work = self._state.work
        files = [*work.files[: work.source.files], *more]
        attempt = Attempt(files, dict(work.source.options), is_the_open_map=True)
        return replace(attempt, replaces_edits=work.source.was_edited)

    def _show_for_the_open_map(self, _: str) -> None:
        if self._state.exercise:
            self._state.tell(LOCKED)
            return
        attempt = self._of_the_open_map()
        self.show(attempt.read(self._state.scene))
        self.read(attempt, only_looks=True)

    def _check_its_search(self, _: str) -> None:
        state, text, self.is_shown = self._state, self.last.search, False
        if state.exercise:
            state.tell(LOCKED)
        elif text:
            if state.scene.has_many_states or state.work.is_problem:
                self._opener.open_blank("grid")
            python.check_text(state, text)

    def _finish(self, _: str) -> None:
        if self.last.waits:
            self.read(self.last.again(), closes=True)
        else:
            self.is_shown = False

    def _cancel(self, _: str) -> None:
        state, (work, history, files) = self._state, self._before
        self.is_shown = False
        self._opener.cancel()
        if state.work is not work:
            state.open(work)
        elif work.history is not history:
            work.files = files
            state.set_history(history)

    def _read_again(self, changes: dict[str, Any], *, closes: bool = False) -> None:
        self._menu = None
        last = self.last = replace(self.last, options=self.last.options | changes)  # they add up
        is_split_anew = changes.keys() & {"read_as", "encoding", "header", "part"}
        attempt = replace(last.again(), reading=Reading() if is_split_anew else last.reading)
        self.read(attempt, closes=closes and not last.waits)

    def _set(self, option: str, text: str) -> None:
        # The roles of columns and symbols belong to one way of splitting the file.
        stale = ROLE_OPTIONS if option in ("read_as", "header", "part") else ()
        self._read_again(dict.fromkeys(stale) | {option: text.strip() or None})

    def _decide(self, answer: str) -> None:
        """Take one choice of a question. It adds to the roles that were given before."""
        option, text = answer.split("=", 1)
        value = getattr(Options.from_keywords({option: text}), option)
        if option == "ends":
            option, value = "columns", dict(zip(("from", "to"), value, strict=True))
        if option in ("columns", "legend"):
            value = (self.last.options.get(option) or {}) | value
        self._read_again({option: value}, closes=True)

    def _set_column_role(self, choice: str) -> None:
        """A column that had this role before gets the one that is now free.

        Arrow keys choose each role on their way, so each choice replaces the last in that menu.
        """
        table_number, column, role = json.loads(choice)
        menu = table_number, column
        before = self._menu[1] if self._menu and self._menu[0] == menu else self.last
        table = before.reading.tables[table_number]
        roles = {each.role: each.name for each in table.columns if each.role}
        old_role = next((each for each, name in roles.items() if name == column), "")
        if old_role:
            roles[old_role] = roles.get(role, "none") if role != old_role else column
        if role:
            roles[role] = column
        options = before.options
        # Most formats know only the option `cost`.
        cost = roles.pop("cost", options.get("cost"))
        self._read_again({"columns": (options.get("columns") or {}) | roles, "cost": cost})
        self._menu = menu, before

    def _set_cost(self, symbol_number: int, text: str) -> None:
        self._give_role(self.last.symbols[symbol_number].text, text.replace(",", "."))

    def _give_role(self, symbol: str, role: str) -> None:
        legend = (self.last.options.get("legend") or {}) | {symbol: role}
        wall = self.last.options.get("wall")
        self._read_again({"legend": legend, "wall": None if wall == symbol else wall})


def _with_question_of(old: Scene, new: Scene, moved: set[str]) -> Scene:
    """The new map with the old ends and settings. `moved` are ends that it marks elsewhere."""
    scene = replace(old, world=new.world, style=new.style, notes=new.notes, reading=new.reading)
    keeps_start = "start" not in moved and new.can_end_at(old.start)
    goals = list(filter(new.can_end_at, old.goals))
    keeps_goals = "goal" not in moved and bool(goals)
    scene = replace(scene, start=old.start if keeps_start else new.start)
    if new.world.table and not old.world.table:
        scene = replace(scene, settings=replace(scene.settings, heuristic=new.settings.heuristic))
    return scene.with_goals(goals if keeps_goals else new.goals)
