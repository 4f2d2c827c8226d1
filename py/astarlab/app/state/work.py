"""One piece of work: its map and question, with their undo, and what goes along with them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from astarlab.app.editors.table import editor_of
from astarlab.formats.scene import link, scene_json
from astarlab.protocol.messages import Files
from astarlab.scenes.scene import Code, PageView, Scene
from astarlab.worlds.world import World

MAX_STEPS = 1000
SAVED_STEPS = 20  # of undo, and as many of redo, stay with work that is left
MAX_BYTES = 300 * 2**20
VIEW_IS = "&view="  # in an address, after the example or the link
LEARN_IS = "learn="


def new_id() -> str:
    return os.urandom(8).hex()


class Source(NamedTuple):
    """How a map was read from the work's files."""

    files: int = 0  # how many of them
    options: Mapping[str, Any] = {}
    has_tables: bool = False  # so a table of cities can join them
    was_edited: bool = False  # since then
    # On streets: (end, longitude, latitude) for each end that another profile could not reach.
    moved_ends: Sequence[Any] = ()


class Version(NamedTuple):
    """One step of the undo history. Its scene is bare."""

    scene: Scene
    source: Source = Source()
    is_swap: bool = False  # this step exchanged the two searches of a comparison

    def stored(self) -> "StoredVersion":
        data = {"question": scene_json.question_data(self.scene), "notes": self.scene.notes}
        return StoredVersion(self.scene.world, data | {"source": self.source, "swap": self.is_swap})


class StoredVersion(NamedTuple):
    """A version from the browser's storage. Its world stays packed until Undo reaches it."""

    world: World | str
    data: dict[str, Any]

    def stored(self) -> "StoredVersion":
        return self

    def opened(self) -> Version:
        world, data = self
        world = scene_json.parse(link.unpack(world)).world if isinstance(world, str) else world
        scene = scene_json.with_question(world, data["question"])
        scene = replace(scene, notes=tuple(data["notes"]))
        return Version(scene, Source(*data["source"]), data["swap"])


class History(NamedTuple):
    now: Version
    past: tuple[Version | StoredVersion, ...] = ()  # both begin with the step nearest to now
    future: tuple[Version | StoredVersion, ...] = ()

    def with_step(self, version: Version) -> "History":
        past, size = (self.now, *self.past[: MAX_STEPS - 1]), 0
        worlds = [step.scene.world for step in past if isinstance(step, Version)]
        for at, world in enumerate(worlds[1:], 1):
            size += _rough_bytes(world) if world is not worlds[at - 1] else 0
            if size > MAX_BYTES:
                return History(version, past[:at])
        return History(version, past)

    def recent_steps(self) -> "History":
        return History(self.now, self.past[:SAVED_STEPS], self.future[:SAVED_STEPS])

    def undone(self) -> "History":
        if not self.past:
            return self
        first, *rest = self.past
        now = first if isinstance(first, Version) else first.opened()
        return History(now, tuple(rest), (self.now, *self.future))

    def redone(self) -> "History":
        now, future, past = History(self.now, self.future, self.past).undone()
        return History(now, past, future)


class Diagnosis(NamedTuple):
    """What Check said of the user's own search."""

    text: str  # of the search that it checked
    consistent_only: bool
    passed: bool
    message: str
    advice: str = ""
    reading: str = ""
    table: Sequence[Sequence[str]] = ()
    adapter: str = ""


@dataclass(eq=False)
class Work:
    history: History
    view: PageView = PageView()
    code: Code = Code()  # its texts are those that came with this work, and not the user's own
    trusted: str = ""  # the mode whose text there needs no click on Run
    files: Files = ()  # that it was read from
    fragment: str = ""  # of the example or the link that it came from
    recipe: dict[str, Any] | None = None  # how it was generated
    home: str = ""  # the id of the map that the user left for this problem or this failing map
    diagnosis: Diagnosis | None = None
    tool: str = ""  # that is in the hand when it opens, if that is not the map's usual one
    was_edited: bool = False
    id: str = field(default_factory=new_id)  # in this tab
    key: str = ""  # of its entry under Recent, once it has one
    saved_version: str = ""  # what this tab last read or wrote in that entry
    is_saved: bool = False  # as it was last shown

    @classmethod
    def of(cls, scene: Scene, source: Source = Source(), **fields: Any) -> "Work":  # noqa: B008
        """Take a whole scene apart."""
        return cls(History(Version(scene.bare(), source)), scene.view, scene.code, **fields)

    @property
    def scene(self) -> Scene:
        return replace(self.history.now.scene, code=self.code, view=self.view)

    @property
    def source(self) -> Source:
        return self.history.now.source

    @property
    def is_problem(self) -> bool:
        return self.code.mode == "problem"

    @property
    def chapter(self) -> int:
        """Its number in the course, or 0."""
        number = self.fragment.partition(VIEW_IS)[0].removeprefix(LEARN_IS)
        return int(number) if number.isdecimal() else 0

    @property
    def keeps_its_code(self) -> bool:
        """Whether its text never takes the place of the user's own."""
        return self.is_problem or bool(self.chapter and self.code.texts)

    @property
    def needs_entry(self) -> bool:
        """False for a chapter, or an untouched example, link or new map: we can make it again."""
        return bool(self.was_edited or self.files or self.saved_version) and not self.chapter

    @property
    def address(self) -> str:
        """The fragment for the address bar."""
        return "" if self.needs_entry else self.fragment


def _rough_bytes(world: World) -> int:
    return editor_of(world).bytes_per_node * world.numbering.size + 300_000
