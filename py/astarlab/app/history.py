"""Undo and redo, across edits and across maps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

from astarlab.worlds.grid import Grid
from astarlab.worlds.scene import Scene, World

MOST_STEPS = 1000
MOST_BYTES = 300 * 2**20


@dataclass(frozen=True)
class Work:
    """A scene as the user has it now. All its later versions share one `key`."""

    scene: Scene
    key: str = field(default_factory=lambda: token_hex(8))
    edited: bool = False
    fragment: str = ""  # an address that opens it, until it is edited
    stored_as: str = ""  # a record of another tab's that holds it, until it is edited
    files: Sequence[tuple[str, bytes]] = ()  # that it was read from, and with what options
    options: dict[str, Any] = field(default_factory=dict)
    lesson: str = ""  # the text that goes with it
    recipe: dict[str, Any] | None = None  # how it was generated


class History:
    def __init__(self, first: Work) -> None:
        self.now = first
        self.past: list[Work] = []
        self.future: list[Work] = []

    def push(self, work: Work) -> None:
        self.past.append(self.now)
        self.now, self.future = work, []
        del self.past[:-MOST_STEPS]
        worlds = {id(older.scene.world): older.scene.world for older in self.past}
        excess = sum(map(_rough_bytes, worlds.values())) - MOST_BYTES
        while excess > 0 and len(self.past) > 1:
            oldest = self.past.pop(0).scene.world
            excess -= _rough_bytes(oldest) if oldest is not self.past[0].scene.world else 0

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()


def _rough_bytes(world: World) -> int:
    """With what is derived from it for drawing and saving."""
    own = 2 * world.width * world.height if isinstance(world, Grid) else 600 * len(world.nodes)
    return own + 300_000
