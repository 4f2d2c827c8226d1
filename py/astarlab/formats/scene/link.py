"""A scene packed for a link's fragment: its JSON, through zlib, in URL-safe base64."""

import base64
import re
import zlib
from collections.abc import Sequence

from astarlab.core.errors import AstarlabError, located
from astarlab.core.gradual import Gradual, MadeGradually
from astarlab.core.limits import MAX_BYTES, MAX_LINK, require_at_most
from astarlab.formats.options import Options
from astarlab.formats.scene import scene_json
from astarlab.formats.text.source import Source, only_file
from astarlab.scenes.scene import Scene
from astarlab.worlds.derived import derived
from astarlab.worlds.world import World

MAX_SHARED_LINK = 32_000  # characters; mail and chat programs cut longer ones

PACKED_AT_ONCE = 100_000  # bytes

MARKER = "#scene="
# An address with no scene in it counts too, so that the error can say what it lacks.
LINK = re.compile(rf"\S*{MARKER}|https?://[^\s,;]+$")


def is_link(text: str) -> bool:
    return bool(LINK.match(text.strip()))


def unescaped(address: str) -> str:
    """Some mail programs write a link's `=` as `%3D`."""
    if "%" not in address:
        return address
    from urllib.parse import unquote  # slow to import, and the page must start quickly

    return unquote(address)


def recognises(source: Source) -> bool:
    return is_link(source.text)


def read(sources: Sequence[Source], options: Options) -> Scene:
    """The scene is in the link itself: nothing is fetched."""
    source = only_file(sources)
    name, address = source.name, source.text
    with located(name):
        require_at_most(MAX_LINK, len(address), "characters in a link")
        _, marker, packed = unescaped(address).partition(MARKER)
        if not marker:
            raise AstarlabError(
                f"the address has no {MARKER} part, and astarlab downloads nothing:"
                " use the page's Share button, or save the file first"
            )
        data = unpack(packed.strip())
    return scene_json.read([Source(name, data)], options)


def pack(scene: Scene) -> str:
    scene_json.require_scene(scene)
    packed = derived(scene.world, PackedWorld)
    head, packer = packed.head, packed.packer.copy()
    data = head + packer.compress(scene_json.question_part(scene).encode()) + packer.flush()
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def unpack(packed: str) -> bytes:
    """The scene's JSON. zlib's checksum catches a link that was cut short or altered."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_BYTES)
    except (ValueError, zlib.error):
        text = b""
    if unpacker.unconsumed_tail and text:
        raise AstarlabError("the link unpacks to more than the limit of 256 MB")
    if not unpacker.eof:
        raise AstarlabError("the link is damaged or cut short: copy the whole link again")
    return text


def packing_level(size: int) -> int:
    return 9 if size < 100_000 else 1


class PackedWorld(MadeGradually):
    """The world keeps this, so that saving is quick when only the goal has moved."""

    def make(self, world: World, text: bytes = b"") -> Gradual[None]:
        text = text or scene_json.world_part(world, compact=True).encode()
        self.packer = zlib.compressobj(packing_level(len(text)))
        parts = []
        for first in range(0, len(text), PACKED_AT_ONCE):
            parts.append(self.packer.compress(text[first : first + PACKED_AT_ONCE]))
            yield
        self.head = b"".join(parts)
