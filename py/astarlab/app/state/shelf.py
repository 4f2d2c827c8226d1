"""JSON objects in the browser's storage, which may be full, blocked or damaged."""

import json
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

Storage = MutableMapping[str, str]  # raises OSError when it is full or blocked
Item = dict[str, Any]


class Shelf:
    """The items whose keys begin with one prefix."""

    def __init__(self, storage: Storage, prefix: str) -> None:
        self._storage, self._prefix = storage, prefix
        self.unsaved: dict[str, Item] = {}  # for these there was no room
        self.is_blocked = False

    def get(self, name: str = "") -> Item | None:
        with suppress(OSError, KeyError, TypeError, ValueError):
            return self.unsaved.get(name) or dict(json.loads(self._storage[self._prefix + name]))
        return None

    def names(self) -> list[str]:
        try:
            keys = [key for key in self._storage if key.startswith(self._prefix)]
        except OSError:
            keys, self.is_blocked = [], True
        return list(dict.fromkeys([*(key[len(self._prefix) :] for key in keys), *self.unsaved]))

    def put(self, name: str, item: Item) -> bool:
        """Return whether there was room."""
        try:
            self._storage[self._prefix + name] = json.dumps(item)
        except OSError:
            return False
        self.unsaved.pop(name, None)
        return True

    def keep(self, name: str, item: Item) -> None:
        """Like `put`, but an item that does not fit stays here for as long as the page is open."""
        if not self.put(name, item):
            self.unsaved[name] = item

    def remove(self, name: str) -> None:
        self.unsaved.pop(name, None)
        with suppress(OSError, KeyError):
            del self._storage[self._prefix + name]
