"""Reading a long scene that `scene_json.dumps` has just written, with pauses."""

import json
import re
from typing import Any

from astarlab.core.gradual import BATCH, Gradual
from astarlab.formats.options import Options
from astarlab.formats.scene import scene_json
from astarlab.formats.scene.link import PackedWorld
from astarlab.formats.scene.world_json import WORLDS
from astarlab.scenes.scene import Scene
from astarlab.worlds.derived import derive_gradually

BETWEEN_VALUES = re.compile(r"[\s,:]*")
DECODER = json.JSONDecoder()
ROW_DEPTH = 3  # a row is in a list, which is in the world, which is in the scene


def parse_gradually(written: bytes, compact: bytes = b"") -> Gradual[Scene]:
    """The scene, with its world already packed for saving.

    `compact` is the world as a link holds it, if that differs from how it is `written`.
    """
    data, _ = yield from _value(written.decode(), 0, depth=0)
    [kind] = data.keys() & WORLDS.keys()
    row = WORLDS[kind]
    world = (
        (yield from row.gradually(data[kind]))
        if row.gradually
        else row.from_data(data[kind], Options())
    )
    last_line = written.rindex(b"\n", 0, -1) + 1  # which holds the question
    yield from derive_gradually(world, PackedWorld, compact or written[:last_line])
    return scene_json.with_question(world, data)


def _value(text: str, at: int, depth: int) -> Gradual[tuple[Any, int]]:
    """The JSON value that begins here, and where it ends. `json` itself reads each row."""
    opening = text[at]
    if opening not in "[{":
        return DECODER.raw_decode(text, at)
    items: list[Any] = []
    at += 1
    while text[at := BETWEEN_VALUES.match(text, at).end()] not in "]}":  # type: ignore[union-attr]
        is_row = depth + 1 == ROW_DEPTH
        item, at = (
            DECODER.raw_decode(text, at) if is_row else (yield from _value(text, at, depth + 1))
        )
        items.append(item)
        if len(items) % BATCH == 0:
            yield
    return items if opening == "[" else dict(zip(items[::2], items[1::2], strict=True)), at + 1
