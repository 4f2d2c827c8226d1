"""A piece of work as the browser stores it."""

import base64
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from astarlab.analysis.describing import describer_of
from astarlab.app.state.shelf import Item
from astarlab.app.state.work import Diagnosis, History, StoredVersion, Work
from astarlab.formats.scene import link
from astarlab.scenes.scene import Code, Scene
from astarlab.worlds.derived import derived
from astarlab.worlds.world import World

ROOM_FOR_STEPS = 100_000  # characters of earlier maps; the step that goes over this is the last
MAX_FILE_BYTES = 100_000  # packed. Larger files are not saved, so they cannot be read again
DETAILS = ("trusted", "fragment", "recipe", "home", "diagnosis")  # fields of `Work`


class Record(NamedTuple):
    key: str
    title: str
    size: str
    saved: float
    edited: bool
    scene: str  # packed as in a link
    version: str
    entry_version: str  # differs from `version` in a tab's own copy of work that it could not save
    more: dict[str, Any]  # what a scene cannot hold

    @classmethod
    def read(cls, name: str, item: Item | None) -> "Record | None":
        """A record from astarlab 0.1.0 has its key only in `name`, and its time as its version."""
        with suppress(KeyError, TypeError, ValueError):
            if item:
                saved = float(item["saved"])
                old = {"key": name, "version": str(saved), "entry_version": str(saved), "more": {}}
                checked: Item = {"saved": saved, "scene": str(item["scene"])}
                return cls(**dict[str, Any](old) | item | checked)
        return None

    @classmethod
    def of(cls, work: Work) -> "Record":
        scene = work.scene
        more = {name: getattr(work, name) for name in DETAILS} | _steps(work.history.recent_steps())
        files = [(name, _packed_file(data)) for name, data in work.files]
        more["files"] = files if all(packed for _, packed in files) else []
        size, packed = describer_of(scene.world).size(), link.pack(scene)
        versions = version_of(scene), work.saved_version
        about = work.key, scene.title, size, time.time(), work.needs_entry
        return cls(*about, packed, *versions, more)

    def ever_smaller(self) -> Iterator[Item]:
        """What to try to store. The map itself matters most."""
        yield self._asdict()
        for left_out in (("files",), ("files", "past", "future", "worlds")):
            yield self._replace(more=self.more | dict.fromkeys(left_out, ()))._asdict()

    def work(self, scene: Scene) -> Work:
        """`scene` is its own scene, unpacked."""
        work = Work.of(scene, key=self.key, saved_version=self.entry_version)
        work.was_edited = self.edited
        if not (more := self.more):  # an earlier astarlab saved code as in use only after Run
            work.trusted = scene.code.mode if scene.code.runs else ""
        with suppress(LookupError, TypeError, ValueError, zlib.error):
            worlds = [scene.world, *more["worlds"]]
            (now,), past, future = (
                tuple(StoredVersion(worlds[world], data) for world, data in more[part])
                for part in ("now", "past", "future")
            )
            shown = now.opened()
            shown = shown._replace(scene=replace(scene.bare(), notes=shown.scene.notes))
            details = {name: more[name] for name in DETAILS}
            work = replace(work, history=History(shown, past, future), **details)
            work.diagnosis = more["diagnosis"] and Diagnosis(*more["diagnosis"])
            work.files = [(n, zlib.decompress(base64.b64decode(data))) for n, data in more["files"]]
        return work


def version_of(scene: Scene) -> str:
    """A checksum of the map, the question and the code. Another view is not another version."""
    packed = link.pack(replace(scene.bare(), code=Code(scene.code.texts))).encode()
    return f"{zlib.crc32(packed):x}-{len(packed):x}"


def _steps(history: History) -> dict[str, Any]:
    """Each world is stored once. World 0 is that of the record's scene."""
    now = history.now.stored()
    steps: dict[str, Any] = {"now": [(0, now.data)], "past": [], "future": []}
    worlds: dict[str, int] = {}
    for pair in zip_longest(history.past, history.future):
        if sum(map(len, worlds)) > ROOM_FOR_STEPS:
            break
        for part, step in zip(("past", "future"), pair, strict=True):
            if step:
                world, data = step.stored()
                packed = world if isinstance(world, str) else derived(world, _packed_world)
                number = 0 if world is now.world else worlds.setdefault(packed, len(worlds) + 1)
                steps[part].append((number, data))
    return steps | {"worlds": list(worlds)}


def _packed_world(world: World) -> str:
    return link.pack(Scene(world))


def _packed_file(data: bytes) -> str:
    """Empty if it is too large."""
    return _packed_small_file(data) if len(data) < 10 * MAX_FILE_BYTES else ""


@lru_cache(maxsize=4)
def _packed_small_file(data: bytes) -> str:
    packed = zlib.compress(data)
    return base64.b64encode(packed).decode() if len(packed) <= MAX_FILE_BYTES else ""
