"""Type or paste: the import dialog with a text box in place of a file."""

from dataclasses import replace

from astarlab.app.editors.editor import Commands
from astarlab.app.sources.file_import import FileImport
from astarlab.app.sources.import_dialog import Attempt
from astarlab.app.state.app_state import AppState

NAME = "typed text"


class TypedText:
    """What is typed is kept in the tab, so that closing the dialog or a reload loses nothing."""

    def __init__(self, state: AppState, file_import: FileImport) -> None:
        self._state, self._import = state, file_import
        self._began_as = ""

    def commands(self) -> Commands:
        return {
            "type-or-paste": lambda _: self._begin(""),
            "as-text": self._edit_the_map,
            "reading-text": self._read,
        }

    def _edit_the_map(self, _: str) -> None:
        from astarlab.formats.editable_text import editable_text  # it imports every reader

        self._begin(editable_text(self._state.scene))

    def _begin(self, text: str) -> None:
        """With a text, it is the open map that is edited."""
        self._began_as = text
        draft = self._state.saved_work.of_this_tab.get(self._draft_name) or {}
        self._import.show(Attempt((), {}, is_typed=True, is_the_open_map=bool(text)))
        self._read(draft["text"] if draft.get("began_as") == text and draft["text"] else text)

    def _read(self, text: str) -> None:
        draft = {"began_as": self._began_as, "text": text}
        self._state.saved_work.of_this_tab.keep(self._draft_name, draft)
        last, files = self._import.last, [(NAME, text.encode(errors="replace"))]
        # An answer to a question stays while it works, but must not become a dead end.
        options = last.options if text.strip() and (last.is_read or last.choices) else {}
        self._import.last = replace(last, files=files, options=options)
        self._import.read(self._import.last.again())

    @property
    def _draft_name(self) -> str:
        return "map as text" if self._began_as else NAME
