"""Work saved in the browser. A tab writes only to records that it made, so none is overwritten."""

import json
import time
from collections.abc import MutableMapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from astarlab.app.history import Work
from astarlab.formats import link
from astarlab.wording import plural
from astarlab.worlds.grid import Grid

Storage = MutableMapping[str, str]  # raises OSError when it is full or turned off


class Record(NamedTuple):
    key: str
    title: str
    size: str
    saved: float
    edited: bool
    scene: str


class Shelf:
    """All tabs share `lasting`, but not `this_tab`. `site` keeps copies of the page apart."""

    def __init__(self, lasting: Storage, this_tab: Storage, site: str) -> None:
        self._lasting, self._this_tab = lasting, this_tab
        self._prefix = f"astarlab:{site}:"
        self._own: set[str] = set()
        self.trouble = ""
        self.resume()

    def resume(self) -> None:
        """Take over the records that this tab owned before it was reloaded."""
        with suppress(OSError):
            self._own |= set(self._this_tab.pop(self._prefix + "own", "").split())

    def suspend(self) -> None:
        """Hand over only while the page is gone: a duplicated tab copies `this_tab`."""
        with suppress(OSError):
            self._this_tab[self._prefix + "own"] = " ".join(self._own)

    def owns(self, key: str) -> bool:
        return key in self._own

    @cached_property
    def records(self) -> list[Record]:
        """Newest first."""
        found = []
        with suppress(OSError):
            for name in list(self._lasting):
                if name.startswith(self._prefix + "work:") and (record := self._read(name)):
                    found.append(record)
        return sorted(found, key=lambda record: -record.saved)

    def changed(self) -> None:
        self.__dict__.pop("records", None)

    def record(self, key: str) -> Record | None:
        return next((record for record in self.records if record.key == key), None)

    def last_shown(self) -> Record | None:
        """What this tab showed last or, in a new tab, the newest work."""
        key = ""
        with suppress(OSError):
            key = self._this_tab.get(self._prefix + "shown", "")
        return self.record(key) or next(iter(self.records), None)

    def keep(self, work: Work, *, replacing: Work | None) -> None:
        """Save the work that is now shown."""
        if replacing and replacing.key != work.key and not replacing.edited:
            self._discard_unedited(replacing.key)
        try:
            if work.fragment:
                self._discard_undone(work.key)
            elif not work.stored_as:
                self._write(work)
            self._this_tab[self._prefix + "shown"] = work.stored_as or work.key
        except OSError:
            if not work.fragment:
                self.trouble = "This browser's storage is full or off, so your work is not saved."
        self.changed()

    def remove(self, key: str) -> None:
        with suppress(OSError, KeyError):
            del self._lasting[f"{self._prefix}work:{key}"]
        self.changed()

    def _discard_unedited(self, key: str) -> None:
        """A file that was only looked at is still on the user's disk."""
        record = self.record(key)
        if self.owns(key) and record and not record.edited:
            self.remove(key)

    def _discard_undone(self, key: str) -> None:
        """Every edit of an example or a link has been undone."""
        if self.owns(key):
            self.remove(key)

    def _write(self, work: Work) -> None:
        world = work.scene.world
        size = (
            f"{world.width}×{world.height}"
            if isinstance(world, Grid)
            else plural(len(world.nodes), "node")
        )
        record = {
            "title": work.scene.title,
            "size": size,
            "saved": time.time(),
            "edited": work.edited,
            "scene": link.pack(work.scene),
        }
        self._lasting[f"{self._prefix}work:{work.key}"] = json.dumps(record)
        self._own.add(work.key)
        self.trouble = ""

    def _read(self, name: str) -> Record | None:
        try:
            data = json.loads(self._lasting[name])
            title, size, scene = (str(data[part]) for part in ("title", "size", "scene"))
            key = name.rpartition(":")[2]
            return Record(key, title, size, float(data["saved"]), bool(data["edited"]), scene)
        except (KeyError, TypeError, ValueError):
            return None
