"""Files into scenes: a module a format, and their table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from os import PathLike, fspath
from typing import Any

from astarlab.errors import AstarlabError, located
from astarlab.formats import link, maze, movingai, roads, scene_json
from astarlab.formats.maze import draw_maze
from astarlab.formats.options import Options
from astarlab.formats.saving import dumps, save
from astarlab.formats.source import Source, read_bytes
from astarlab.worlds.scene import Scene

__all__ = [
    "FORMATS",
    "Format",
    "Options",
    "draw_maze",
    "dumps",
    "load",
    "loads",
    "named_bytes",
    "read",
    "save",
]


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    recognises: Callable[[Source], bool]
    read: Callable[[Sequence[Source], Options], Scene]


# A file belongs to the first row that recognises it, so the least particular comes last.
FORMATS = {
    row.name: row
    for row in (
        Format("scene", "scene file", scene_json.recognises, scene_json.read),
        Format("link", "shared link", link.recognises, link.read),
        Format("movingai", "Moving AI map", movingai.recognises, movingai.read),
        Format("roads", "CSV road list", roads.recognises, roads.read),
        Format("maze", "text maze", maze.recognises, maze.read),
    )
}


def read(files: Sequence[tuple[str, bytes]], **options: Any) -> Scene:
    """Read a file, or companion files in any order, each given as its name and its bytes.

    The format is recognised by content. `options` are the fields of `Options`.
    """
    chosen = Options.from_keywords(options)
    sources = [Source(name, data, chosen.encoding) for name, data in files]
    if not sources:
        raise AstarlabError("there is no file to read")
    first, *others = map(_format_of, sources)
    for source, other in zip(sources[1:], others, strict=True):
        if other is not first:
            raise AstarlabError(
                f"{sources[0].name} ({first.title}) and {source.name} ({other.title})"
                " do not belong together: open one at a time"
            )
    scene = first.read(sources, chosen)
    return replace(scene, title=scene.title or sources[0].stem)


def load(*paths: str | PathLike[str], **options: Any) -> Scene:
    """Read a map from a file, from companion files such as roads and cities, or from a link."""
    return read([named_bytes(path) for path in paths], **options)


def named_bytes(path: str | PathLike[str]) -> tuple[str, bytes]:
    """A file as `read` takes it. A shared link is its own content."""
    name = fspath(path)
    if link.is_link(name):
        return "shared link", name.encode(errors="replace")
    return name, read_bytes(path)


def loads(text: str, **options: Any) -> Scene:
    """Read a map from a string: the text of a file, or a shared link.

    >>> scene = loads("S.#\\n..G")
    >>> scene.start, scene.goal
    ((0, 0), (2, 1))
    """
    if not isinstance(text, str):
        raise AstarlabError(f"loads takes a string, not {type(text).__name__}")
    return read([("", text.encode(errors="replace"))], **options | {"encoding": None})


def _format_of(source: Source) -> Format:
    for row in FORMATS.values():
        if row.recognises(source):
            return row
    with located(source.name):
        if not source.text.strip():
            raise AstarlabError("there is no map in it")
        raise AstarlabError("this is binary data, or text whose encoding (utf-16?) must be named")
