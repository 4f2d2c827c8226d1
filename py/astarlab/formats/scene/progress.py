"""The progress in each exercise as the browser saves it, under a checksum of its question."""

import base64
import zlib
from contextlib import suppress
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.formats.scene import link, page_json, scene_json
from astarlab.formats.text.json_values import encode
from astarlab.scenes.scene import Progress, Scene
from astarlab.worlds.derived import derived
from astarlab.worlds.world import World

MAX_SAVED = 50  # exercises; the one that was worked on longest ago is forgotten


def with_progress(records: dict[str, Any] | None, key: str, progress: Progress) -> dict[str, Any]:
    others = [item for item in (records or {}).items() if item[0] != key]
    return dict([*others, (key, progress._asdict())][-MAX_SAVED:])


def saved_progress(records: dict[str, Any] | None, scene: Scene) -> Progress | None:
    with suppress(AstarlabError, LookupError, TypeError, ValueError):  # it is new, or damaged
        record = (records or {})[key_of(scene)]
        if isinstance(record, list):  # as version 2 saved it
            is_done, misses, hints, *picks = record
            nodes = map(scene.numbering.node, picks) if scene.world.is_finite else picks
            record = Progress(tuple((n, 0) for n in nodes), misses, hints, bool(is_done))._asdict()
        return page_json.progress_from(record, scene.world)
    return None


def key_of(scene: Scene) -> str:
    """A checksum of what decides the right picks, written as version 2 wrote a link to it."""
    question = scene_json.question_data(Scene(scene.world, scene.start, scene.goal, scene.settings))
    if scene.code.is_used:
        question |= {"code": scene.code.text, "uses_code": True}
    del question["style"]
    world = derived(scene.world, _as_version_2)
    text = world + encode(question | {"step": None, "style": "plain"})[1:] + "\n"
    packed = zlib.compress(text.encode(), link.packing_level(len(world.encode())))
    return str(zlib.crc32(base64.urlsafe_b64encode(packed).rstrip(b"=")))


def _as_version_2(world: World) -> str:
    text = scene_json.world_part(world, compact=True)
    return text.replace(f'"version":{scene_json.VERSION}', '"version":2', 1)
