"""A scene packed for a link's fragment: its JSON, through zlib, in URL-safe base64."""

import base64
import zlib
from typing import Any

from astarlab.errors import AstarlabError
from astarlab.formats import scene_json
from astarlab.worlds.scene import Scene, World

LONGEST_LINK = 32_000  # characters; mail and chat programs cut longer ones
LARGEST_UNPACKED = 256 * 2**20


def pack(scene: Scene) -> str:
    world: Any = scene.world
    head, packer = world.derived(_packed_world)
    packer = packer.copy()
    data = head + packer.compress(_utf8(scene_json.question_part(scene))) + packer.flush()
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def unpack(packed: str) -> bytes:
    """The scene's JSON. zlib's checksum catches a link that was cut short or altered."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), LARGEST_UNPACKED)
    except (ValueError, zlib.error):
        text = b""
    if unpacker.unconsumed_tail and text:
        raise AstarlabError("the link unpacks to more than the limit of 256 MB")
    if not unpacker.eof:
        raise AstarlabError("the link is damaged, most likely cut short when it was copied")
    return text


def _packed_world(world: World) -> tuple[bytes, Any]:
    """Kept with the world, so that saving after a move of the goal costs next to nothing."""
    text = _utf8(scene_json.world_part(world))
    packer = zlib.compressobj(9 if len(text) < 100_000 else 1)
    return packer.compress(text), packer


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")
