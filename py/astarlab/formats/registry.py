"""The public functions that read and write files."""

from __future__ import annotations

import bz2
import gzip
import os
import secrets
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Unpack

from astarlab.core.errors import AstarlabError, choose, located
from astarlab.formats.choosing import FORMATS
from astarlab.formats.opening import Files
from astarlab.formats.options import FormatName, LoadOptions
from astarlab.formats.pictures import ros
from astarlab.formats.scene import link, scene_json
from astarlab.formats.text.source import read_bytes
from astarlab.scenes.scene import Scene

PACKERS: dict[str, Callable[[bytes], bytes]] = {".gz": gzip.compress, ".bz2": bz2.compress}


class Export(NamedTuple):
    data: bytes
    left_behind: tuple[str, ...]  # such as "positions" or "the start"


WRITTEN = {name: row for name, row in FORMATS.items() if row.kinds}


def read(files: Sequence[tuple[str, bytes]], **options: Unpack[LoadOptions]) -> Scene[Any]:
    """Read a file, or companion files in any order, each given as its name and its bytes.

    The format is recognised by content. `options` are those of `load`. A file is read, or
    asked about with an `AmbiguousError` if two readings fit, or refused with an `AstarlabError`.

    >>> read([("roads.csv", b"from,to,km\\nA,B,3")]).world
    <Graph of 2 nodes and 1 edge>
    """
    return Files(files).read({**options})


def load(*paths: str | os.PathLike[str], **options: Unpack[LoadOptions]) -> Scene[Any]:
    """Read a map from a file, from companion files such as roads and cities, or from a link.

    paths     the files, in any order. Their format is known from their content
    read_as   the name of a format, such as "matrix" or "roads", where it could be either
    encoding  of a text that is not UTF-8, such as "cp1252"
    part      one sheet or table of several, or one variable of a script
    header    whether the first row names the columns
    decimal   "point" or "comma"
    progress  a function that is given the share read so far

    For grids:
    wall      the symbol that is a wall, or a set of them
    terrain   the cost of more characters, such as {"~": 3}
    legend    a role for any symbol: "wall", "floor", "start", "goal" or a cost
    moves     4 or 8; `corners` is "avoid", "cut" or "squeeze"
    hex       whether the cells are hexagons

    For graphs:
    directed  whether the edges are one-way
    cost      the column of the costs, or "none"
    ends      the two columns of an edge's ends
    columns   a column for any role, such as {"lat": "North"}
    names     "loose" joins names that differ only in case or accents, and "exact" does not
    profile   who travels the streets: "car", "walk" or "all"
    fastest   whether streets cost seconds, and not metres

    A file that can be read in two ways raises an `AmbiguousError`, which names the option to give.

    >>> load("static/examples/maze81.txt").solve().cost  # doctest: +SKIP
    339.0
    """
    return read([named_bytes(path) for path in with_companions(paths)], **options)


def with_companions(paths: Sequence[str | os.PathLike[str]]) -> list[str]:
    """The paths and, for a ROS map's YAML file alone, the image beside it."""
    names = list(map(_file_name, paths))
    picture = ros.image_beside(Path(names[0])) if len(names) == 1 else None
    return [*names, str(picture)] if picture else names


def named_bytes(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    """Return a file's name and bytes, for `read`. For a shared link, the bytes are the link."""
    name = _file_name(path)
    if link.is_link(name):
        return "shared link", name.encode(errors="replace")
    return name, read_bytes(path)


def loads(text: str, **options: Unpack[LoadOptions]) -> Scene[Any]:
    """Read a map from a string: the text of a file, or a shared link.

    `text` is that string. The `options` are those of `load`, such as `moves=8` or `wall=1`.

    >>> scene = loads("S.#\\n..G")
    >>> scene.start, scene.goal
    ((0, 0), (2, 1))
    """
    if not isinstance(text, str):
        raise AstarlabError(f"loads takes a string, not {type(text).__name__}")
    options["encoding"] = None
    return read([("", text.encode(errors="replace"))], **options)


def dumps(scene: Scene) -> str:
    """Return the `scene` as JSON that `loads` reads back whole.

    >>> scene = loads("S.#\\n..G")
    >>> loads(dumps(scene)) == scene
    True
    """
    return export(scene, "scene").data.decode()


def export(scene: Scene, format: str) -> Export:
    """Write the scene in a format of `WRITTEN`. Raise if costs or directions would be lost.

    >>> from astarlab import Graph
    >>> export(Scene(Graph.from_edges([("1", "2", 5)], directed=True), start="1"), "dimacs")
    Export(data=b'p sp 2 1\\na 1 2 5\\n', left_behind=('the start',))
    """
    scene_json.require_scene(scene)
    row = choose(WRITTEN, format, "format to write")
    if not row.can_hold(scene.world.kind):
        kind = type(scene.world).__name__
        raise AstarlabError(f"{row.title} cannot hold a {kind}: use {_suffixes_for(scene)}")
    data = row.function("write")(scene)
    if row.name == "scene":  # it holds everything
        return Export(data, ())
    from astarlab.formats.losses import left_behind  # reading does not need it

    try:
        read_back = read([("", data)], names="exact")
    except AstarlabError as error:
        raise AstarlabError(f"as {row.title}, this map could not be read back: {error}") from None
    return Export(data, left_behind(scene, read_back, row.title))


def save(
    scene: Scene, path: str | os.PathLike[str], format: FormatName | None = None
) -> tuple[str, ...]:
    """Write the `scene` to a file. Return the names of what that file cannot hold.

    path    the file; if it exists, it is replaced whole or not at all
    format  a name such as "maze" or "graphml"; by default, the suffix of the path decides

    >>> save(loads("S.#\\n..G"), "maze.json")  # doctest: +SKIP
    ()
    """
    scene_json.require_scene(scene)
    name = PurePath(_file_name(path).lower())
    pack = PACKERS.get(name.suffix)
    with located(os.fspath(path)):
        suffix = PurePath(name.stem).suffix if pack else name.suffix
        data, lost = export(scene, format or _format_for(scene, suffix))
    write_atomically(path, pack(data) if pack else data)
    return lost


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Whatever happens, `path` holds all of the old file or all of the new."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a pipe or a device must not be replaced by a file
        else:
            _replace(Path(os.path.realpath(path)), data)  # a symbolic link stays one
    except OSError as error:
        raise AstarlabError(f"{path}: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    # Beside the target, since a rename is atomic only within one file system.
    draft = target.parent / f".astarlab-{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _file_name(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise AstarlabError(f"expected a file's path, not a {type(path).__name__}")
    return str(os.fspath(path))


def _format_for(scene: Scene, suffix: str) -> str:
    rows = [row for row in WRITTEN.values() if row.suffix == suffix]
    if not rows:
        raise AstarlabError(
            f"cannot tell the format from this name: end it with one of {_suffixes_for(scene)}"
        )
    return next((row for row in rows if row.can_hold(scene.world.kind)), rows[0]).name


def _suffixes_for(scene: Scene) -> str:
    return ", ".join(row.suffix for row in WRITTEN.values() if row.can_hold(scene.world.kind))
