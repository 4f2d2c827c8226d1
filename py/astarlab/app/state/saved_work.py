"""Work saved in the browser.

What you last saw is what comes back. Each piece of work has one entry, and only you delete it.
"""

from contextlib import suppress
from functools import cached_property

from astarlab.app.state.record import Record, version_of
from astarlab.app.state.shelf import Shelf, Storage
from astarlab.app.state.work import Work, new_id
from astarlab.core.errors import AstarlabError
from astarlab.formats.scene import link
from astarlab.formats.scene.scene_json import parse

MAX_COPIES = 20  # of what one tab has shown

BLOCKED = "This browser blocks storage for this page, so nothing is saved."
FULL = "This browser's storage is full, so nothing is saved. Delete a map under Recent for room."
DELETED = "This map was deleted from Recent, so it is not saved. A change saves it again."
OUTDATED = "Another tab saved a different version of this map. A change here makes a second entry."


class SavedWork:
    """`shared` holds the entries of all tabs, and `this_tab` a copy of what this tab has shown.

    `site` is part of each key, so that two copies of the page on one host do not share work.
    """

    def __init__(self, shared: Storage, this_tab: Storage, site: str) -> None:
        prefix = f"astarlab:{site}:"
        self._entries = Shelf(shared, f"{prefix}work:")  # by `Work.key`
        self._copies = Shelf(this_tab, f"{prefix}tab")  # by `Work.id`
        self.code = Shelf(shared, f"{prefix}code:")
        self.drafts = Shelf(shared, f"{prefix}draft:")  # of Type or paste, and Edit as text
        self.exercises = Shelf(shared, f"{prefix}exercises")
        self.course = Shelf(shared, f"{prefix}course:")
        self.of_this_tab = Shelf(this_tab, f"{prefix}this:")  # whatever else a reload keeps
        self.may_be_cleared = False  # the browser has not promised to keep the storage

    @cached_property
    def records(self) -> list[Record]:
        """The entries. The one that was shown last comes first."""
        found = (Record.read(name, self._entries.get(name)) for name in self._entries.names())
        return sorted(filter(None, found), key=lambda record: -record.saved)

    def record(self, key: str) -> Record | None:
        return next((record for record in self.records if record.key == key), None)

    def copy(self, work_id: str) -> Record | None:
        """The work as this tab last showed it or, failing that, as any tab did."""
        return Record.read(work_id, self._copies.get(work_id)) or self.record(work_id)

    def last_shown(self) -> tuple[str, Record] | None:
        """What this tab showed last or, in a new tab, any tab. With its id."""
        id = next(iter(self.visited()), "")  # an earlier astarlab kept one copy, with no id
        if record := self.copy(id):
            return id or new_id(), record
        return next(((record.key, record) for record in self.records), None)

    def same_as(self, work: Work) -> Record | None:
        """The entry that holds this very map and question."""
        version = version_of(work.scene)
        for record in (each for each in self.records if each.title == work.scene.title):
            with suppress(AstarlabError):  # the record is damaged
                # An earlier astarlab gave its versions other names.
                old = None if record.more else parse(link.unpack(record.scene))
                if version == (version_of(old) if old else record.version):
                    return record
        return None

    def save(self, work: Work) -> None:
        """Save the work that is now shown."""
        record = Record.of(work)
        if work.needs_entry:
            self._save_entry(work, record)
            self.__dict__.pop("records", None)
        work.is_saved = work.saved_version == record.version
        record = record._replace(key=work.key, entry_version=work.saved_version)
        self._copies.remove(work.id)  # no older copy may stay if the write fails
        for name in self.visited()[MAX_COPIES:]:
            self._copies.remove(name)
        older = [name for name in self.visited() if name != work.id]
        while not any(self._copies.put(work.id, item) for item in record.ever_smaller()) and older:
            self._copies.remove(older.pop())
        self.of_this_tab.put("visited", {"ids": [work.id, *older[:MAX_COPIES]]})

    def visited(self) -> list[str]:
        """The ids of the work that this tab has shown, the last first."""
        return list((self.of_this_tab.get("visited") or {}).get("ids", ()))

    def remove(self, key: str) -> None:
        self._entries.remove(key)

    def refresh(self, work: Work) -> None:
        """The storage has changed, so there may now be room for what did not fit."""
        self.__dict__.pop("records", None)
        for name, item in list(self.code.unsaved.items()):
            self.code.put(name, item)
        if work.needs_entry and not work.is_saved:
            self.save(work)

    def is_shown(self, record: Record, work: Work) -> bool:
        return work.is_saved and (record.key, record.version) == (work.key, work.saved_version)

    def why_not_saved(self, work: Work) -> str:
        """Why the work that is shown, or the user's code, is not saved. Empty if it is."""
        stored = self.record(work.key)
        if self._entries.is_blocked:
            return BLOCKED
        if self.code.unsaved:
            return FULL
        if not work.needs_entry or (stored and self.is_shown(stored, work)):
            return ""
        if not work.is_saved:
            return FULL
        return OUTDATED if stored else DELETED

    def _save_entry(self, work: Work, record: Record) -> None:
        key = work.key or work.id
        stored = Record.read(key, self._entries.get(key))
        is_stored = stored and stored.version == record.version
        if not is_stored and record.version == work.saved_version:
            return  # it was deleted or changed in another tab, and has not changed here since
        is_taken = stored and not is_stored and stored.version != work.saved_version
        key = new_id() if is_taken else key
        record = record._replace(key=key, entry_version=record.version)
        if any(self._entries.put(key, item) for item in record.ever_smaller()) or is_stored:
            work.key, work.saved_version = key, record.version
