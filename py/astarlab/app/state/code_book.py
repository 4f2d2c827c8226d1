"""The user's Python: one text for each mode, which stays when the map changes.

A piece of work can bring texts of its own, as a link or a problem does. The editor then shows
those. One of them takes the place of the user's text only by a click, and the old text is kept.
"""

import time
from typing import NamedTuple

from astarlab.app.state.saved_work import SavedWork
from astarlab.app.state.work import Work, new_id
from astarlab.scenes.scene import Code


class Text(NamedTuple):
    key: str  # in the storage
    mode: str
    text: str
    saved: float
    is_trusted: bool = True  # the user wrote it, or has run it


class CodeBook:
    def __init__(self, saved_work: SavedWork) -> None:
        self._shelf, self._this_tab = saved_work.code, saved_work.of_this_tab
        self._course = saved_work.course
        self._editor_ids: dict[str, str] = {}
        newest_last = reversed(self._stored())
        self._mine = {text.mode: text for text in newest_last if text.is_trusted}
        for row in (self._this_tab.get("code") or {}).values():  # a reload shows the same texts
            self._mine[row[1]] = Text(*row)
        self._this_tab.put("code", self._mine)

    @property
    def mine(self) -> dict[str, str]:
        return {mode: each.text for mode, each in self._mine.items()}

    @property
    def last_mode(self) -> str:
        newest = max(self._mine.values(), key=lambda text: text.saved, default=None)
        return newest.mode if newest else Code().mode

    def shown(self, work: Work) -> str | None:
        """The text in the editor. None if nothing is written in this mode."""
        return (self.mine | dict(work.code.texts)).get(work.code.mode)

    def editor_id(self, work: Work) -> str:
        """Each text has its own undo in the editor."""
        mode = work.code.mode
        return f"{work.id} {mode}" if mode in work.code.texts else self._editor_ids.get(mode, mode)

    def waits(self, work: Work) -> bool:
        """Whether the text in the editor is from elsewhere, and Run has not been pressed."""
        return work.code.mode in work.code.texts and work.code.mode != work.trusted

    def running(self, work: Work) -> Code:
        text, code = self.shown(work), work.code
        if text is None or self.waits(work) or not (code.runs or work.is_problem):
            return Code(mode=code.mode)
        return code._replace(texts={code.mode: text}, is_used=code.is_used or work.is_problem)

    def earlier(self, work: Work) -> list[Text]:
        """The other texts of this mode, the newest first."""
        mode, known = work.code.mode, (self.shown(work), self.mine.get(work.code.mode))
        return [each for each in self._stored() if each.mode == mode and each.text not in known]

    def write(self, work: Work, text: str) -> None:
        mode = work.code.mode
        if self.waits(work) or work.keeps_its_code:
            work.code = work.code._replace(texts={**work.code.texts, mode: text})
            work.was_edited = True
            if work.chapter:  # it has no entry under Recent
                self._course.keep(f"code {work.chapter}", dict(work.code.texts))
            return
        self.trust(work)
        old = self._mine.get(mode)
        stored = self._shelf.get(old.key) if old else None
        is_free = old and (not stored or stored.get("text") == old.text)  # or another tab took it
        self._use(Text(old.key if old and is_free else new_id(), mode, text, time.time()))

    def trust(self, work: Work) -> None:
        """The work's own text becomes the user's. A problem or a chapter keeps its own."""
        mode = work.code.mode
        if work.keeps_its_code:
            work.trusted = mode
        elif mode in work.code.texts:
            editor_id = self.editor_id(work)
            self._switch_to(self._taken_from(work), editor_id)

    def welcome(self, work: Work) -> None:
        """Work that an earlier astarlab saved holds the user's own code."""
        mode = work.trusted
        if mode in work.code.texts and mode not in self._mine and not work.keeps_its_code:
            self._use(Text(new_id(), mode, work.code.texts[mode], time.time()))

    def keep_a_copy(self, work: Work) -> None:
        """Of a chapter's text. It is the user's own if they have none, and else an earlier text."""
        mode, text = work.code.mode, work.code.text
        if text and all(each.text != text for each in self._stored()):
            copy = Text(new_id(), mode, text, time.time(), is_trusted=not self.mine.get(mode))
            (self._use if copy.is_trusted else self._store)(copy)

    def recall(self, work: Work, key: str) -> None:
        """Show an earlier text or, without a key, the user's present one."""
        mode = work.code.mode
        chosen = next((each for each in self._stored() if each.key == key), None)
        if mode in work.code.texts and not work.keeps_its_code:
            self._store(self._taken_from(work))
        if chosen and chosen.is_trusted:
            self._switch_to(chosen, key)
        elif chosen:
            work.code = work.code._replace(texts={**work.code.texts, mode: chosen.text})

    def _taken_from(self, work: Work) -> Text:
        texts, mode = dict(work.code.texts), work.code.mode
        text = Text(new_id(), mode, texts.pop(mode), time.time(), is_trusted=False)
        work.code, work.trusted = work.code._replace(texts=texts), work.trusted.replace(mode, "")
        return next((each for each in self._stored() if each[1:3] == text[1:3]), text)

    def _switch_to(self, text: Text, editor_id: str) -> None:
        old, self._editor_ids[text.mode] = self._mine.get(text.mode), editor_id
        if old and all(each.text != old.text for each in self._stored()):
            self._store(old._replace(key=new_id()))  # another tab has written over it
        self._use(text._replace(is_trusted=True))

    def _use(self, text: Text) -> None:
        self._mine[text.mode] = text = text._replace(saved=time.time())
        self._store(text)
        self._this_tab.put("code", self._mine)

    def _store(self, text: Text) -> None:
        if text.text:
            self._shelf.keep(text.key, text._asdict())
        else:
            self._shelf.remove(text.key)

    def _stored(self) -> list[Text]:
        items = filter(None, map(self._shelf.get, self._shelf.names()))
        texts = (Text(**item) for item in items if set(item) == set(Text._fields))
        return sorted(texts, key=lambda text: -text.saved)
