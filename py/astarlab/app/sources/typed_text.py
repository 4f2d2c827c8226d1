"""Type or paste, and Edit as text: the import dialog with a text box in place of a file."""

from dataclasses import replace
from zlib import crc32

from astarlab.app.editors.editor import Commands
from astarlab.app.elements import View
from astarlab.app.sources.file_import import FileImport
from astarlab.app.sources.import_dialog import Attempt
from astarlab.app.state.app_state import AppState
from astarlab.app.views.controls import is_small

NAME = "typed text"
EDIT_THE_MAP = "Edit the open map instead"
START_AGAIN = "Drop this unfinished text, and start again from the map"


class TypedText:
    """What is typed is saved, so that closing the dialog or the page loses nothing.

    A draft belongs to the text that it began as, so it can never take back a later edit of the map.
    """

    def __init__(self, state: AppState, file_import: FileImport) -> None:
        self._state, self._import = state, file_import
        self._drafts = state.saved_work.drafts
        self._map_text: str | None = None  # of the open map, if that is what is edited
        self._is_changed = False
        file_import.on_text_applied = lambda: self._drafts.remove(self._draft_name)

    def commands(self) -> Commands:
        return {
            "type-or-paste": lambda _: self._begin(None),
            "as-text": self._edit_the_map,
            "reading-text": self._read,
        }

    def view(self) -> View:
        if not self._import.last.is_typed:
            return {"reading-as-text": {"hidden": True}}
        if self._map_text is not None:
            return {"reading-as-text": {"text": START_AGAIN, "hidden": not self._is_changed}}
        can_edit = is_small(self._state.scene.world) and not self._state.exercise
        return {"reading-as-text": {"text": EDIT_THE_MAP, "hidden": not can_edit}}

    def _edit_the_map(self, _: str) -> None:
        from astarlab.formats.editable_text import editable_text  # it imports every reader

        if self._import.is_shown and self._map_text is not None:
            self._drafts.remove(self._draft_name)
        self._begin(editable_text(self._state.scene))

    def _begin(self, map_text: str | None) -> None:
        self._map_text = map_text
        draft = self._drafts.get(self._draft_name) or {}
        self._import.show(Attempt((), {}, is_typed=True, is_the_open_map=map_text is not None))
        self._read(draft.get("text") or map_text or "")

    def _read(self, text: str) -> None:
        if not self._import.last.is_typed:
            self._import.edit_file(text)
            return
        self._is_changed = text != self._map_text
        if self._is_changed:
            self._drafts.keep(self._draft_name, {"text": text})
        else:
            self._drafts.remove(self._draft_name)
        last, files = self._import.last, [(NAME, text.encode(errors="replace"))]
        # An answer to a question stays while it works, but must not become a dead end.
        options = last.options if text.strip() and (last.is_read or last.choices) else {}
        self._import.last = replace(last, files=files, options=options)
        self._import.read(self._import.last.again())

    @property
    def _draft_name(self) -> str:
        return (
            NAME if self._map_text is None else str(crc32(self._map_text.encode(errors="replace")))
        )
