"""The maps of ROS's map_server: a YAML file and its image, read by the rules of Nav2.

The rules are those of `map_io.cpp` since Jazzy. Humble differs for a pixel that is coloured,
transparent, or exactly on a threshold.
"""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from astarlab.core.errors import AmbiguousError, AstarlabError, choose, located
from astarlab.core.reading import Reading, Symbol
from astarlab.core.wording import number
from astarlab.formats.grids.grid_files import described
from astarlab.formats.options import Options
from astarlab.formats.pictures.decoding import OPENING, decode
from astarlab.formats.pictures.masks import both, either
from astarlab.formats.pictures.pixels import Pixels, table
from astarlab.formats.pictures.to_grid import grid_over
from astarlab.formats.text.source import Source, only_file, read_bytes
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.edges import METRES

# These files are flat, with one key on each line, so they need no YAML parser.
ENTRY = re.compile(r"""[ \t]*(\w+)[ \t]*:[ \t]*("[^"]*"|'[^']*'|.*)""")
COMMENT = re.compile(r"(?:^|[ \t])#.*")
MAX_YAML = 2**16  # characters
MODES = ("trinary", "scale", "raw")
FLAGS = dict.fromkeys(("0", "false", "no", "off"), False)
FLAGS |= dict.fromkeys(("1", "true", "yes", "on"), True)
KINDS = FREE, PARTLY, OCCUPIED, UNKNOWN = "free", "partly-occupied", "occupied", "unknown"
# As in Nav2's costmap, a cell that is only partly occupied can be entered.
USUAL_ROLES = {FREE: "floor", PARTLY: "floor", OCCUPIED: "wall", UNKNOWN: "wall"}


@dataclass(frozen=True)
class Metadata:
    image: str
    resolution: float  # metres a cell
    mode: str
    negate: bool
    free_thresh: float
    occupied_thresh: float

    def kind_of(self, grey: int) -> str:
        """`grey` is from 0 for black to 255 for white."""
        if self.mode == "raw":
            percent = grey
        else:
            occupancy = (grey if self.negate else 255 - grey) / 255
            if occupancy <= self.free_thresh:
                return FREE
            if occupancy >= self.occupied_thresh:
                return OCCUPIED
            if self.mode == "trinary":
                return UNKNOWN
            between = self.occupied_thresh - self.free_thresh
            percent = round(100 * (occupancy - self.free_thresh) / between)
        return UNKNOWN if percent > 100 else {0: FREE, 100: OCCUPIED}.get(percent, PARTLY)


def recognises(source: Source) -> bool:
    keys = set(
        re.findall(rb"(?m)(?:^|\r|\xbf)[ \t]*(image|resolution|\w{4,8}_thresh) *:", source.head)
    )
    return b"image" in keys and len(keys) > 1


def read(sources: Sequence[Source], options: Options) -> Scene:
    images = [source for source in sources if OPENING.match(source.head)]
    texts = [source for source in sources if not OPENING.match(source.head)]
    if not texts:
        raise AstarlabError("a ROS map is a YAML file and an image: open the two together")
    yaml = only_file(texts)
    text = yaml.text
    with located(yaml.name):
        about = _metadata(text)
        if not images:
            raise AstarlabError(f"this is a ROS map: open it together with its image {about.image}")
    picture = only_file(images)
    data = picture.data
    with located(picture.name):
        pixels = decode(data)
    notes = [f"a cell is {number(about.resolution, 6)} m"]
    if PureWindowsPath(picture.name).name != about.image:
        notes.append(f"the YAML file names another image, {about.image}")
    scene = _scene(pixels, about, options, notes)
    scene.world.unit = METRES
    return replace(scene, title=yaml.stem)


def image_beside(path: Path) -> Path | None:
    """The image that a map's YAML file names, if it is in the same folder."""
    with suppress(AstarlabError, OSError):  # reading the file itself then says what is wrong
        if path.suffix.lower() in (".yaml", ".yml") and path.is_file():
            image = path.parent / _metadata(Source("", read_bytes(path)).text).image
            return image if image.is_file() else None
    return None


def lacks_yaml(pixels: Pixels, options: Options) -> bool:
    """Whether a picture has the two greys that ROS saves for free and for unknown cells."""
    if not (options.legend or {}).keys() <= set(KINDS):
        return False
    unknown, free, beside = (pixels.counts[(grey,) * 3] for grey in (205, 254, 204))
    is_exact = unknown > 10 * beside  # a blurred edge has all greys alike
    return is_exact and min(unknown, free) > len(pixels.sample) / 500


def read_without_yaml(pixels: Pixels, options: Options) -> Scene:
    """Only the YAML file says if the grey is free, so this asks."""
    about = Metadata("", 1.0, "trinary", negate=False, free_thresh=0.196, occupied_thresh=0.65)
    scene = _scene(pixels, about, options, ["one pixel is one cell"])
    if UNKNOWN in (options.legend or {}):
        return scene
    symbols = (replace(s, role="") if s.text == UNKNOWN else s for s in scene.reading.symbols)
    raise AmbiguousError(
        "this looks like a robot's map without its YAML file; its grey could be wall or floor",
        "legend",
        [f"{UNKNOWN}=wall", f"{UNKNOWN}=floor"],
        Reading(symbols=tuple(symbols)),
    )


def _scene(pixels: Pixels, about: Metadata, options: Options, notes: list[str]) -> Scene:
    roles = USUAL_ROLES | dict(options.legend or {})
    for kind, role in roles.items():
        choose(USUAL_ROLES, kind, "kind of cell in a ROS map")
        if role not in ("wall", "floor"):
            raise AstarlabError(f"in a ROS map, {kind} is wall or floor, not {role!r}")

    kinds = _kinds(pixels, about)
    floor = kinds.translate(bytes(roles[kind] == "floor" for kind in KINDS).ljust(256))
    grid = grid_over(pixels.on_white(), floor, [(floor, about.resolution)], options)
    grid.plain_cost = about.resolution
    symbols = tuple(
        Symbol(kind, kinds.count(code), str(roles[kind]))
        for code, kind in enumerate(KINDS)
        if code in kinds
    )
    notes += [f"{symbol.text} is {symbol.role}" for symbol in symbols if symbol.text != FREE]
    return described(Scene(grid, style="lettered", reading=Reading(symbols=symbols)), notes)


def _kinds(pixels: Pixels, about: Metadata) -> bytes:
    """For each pixel, its place in `KINDS`."""
    kinds = pixels.greys.translate(table(lambda grey: KINDS.index(about.kind_of(grey))))
    if pixels.alpha is None or about.mode == "raw":
        return kinds
    opaque = pixels.alpha.translate(table(lambda alpha: 255 * (alpha == 255)))
    unknown = pixels.alpha.translate(table(lambda alpha: KINDS.index(UNKNOWN) * (alpha < 255)))
    return either(both(kinds, opaque), unknown)


def _metadata(text: str) -> Metadata:
    if len(text) > MAX_YAML:
        raise AstarlabError("this is too long for the YAML file of a ROS map")
    entries: dict[str, str] = {}
    for line in text.splitlines():
        if entry := ENTRY.match(line):
            key, value = entry.groups()
            is_quoted = value.startswith(("'", '"'))
            value = value[1:-1] if is_quoted else COMMENT.sub("", value).strip()
            if entries.setdefault(key, value) != value:
                raise AstarlabError(f"{key} is given twice")

    def entry_for(key: str) -> str:
        if not entries.get(key):
            raise AstarlabError(f"a ROS map needs the key {key}")
        return entries[key]

    def number_for(key: str, limit: float) -> float:
        written = entry_for(key)
        try:
            value = float(written)
        except ValueError:
            value = math.nan
        if not 0 <= value <= limit:
            raise AstarlabError(f"{key} is {written!r}, but must be a number from 0 to {limit:g}")
        return value

    if not (resolution := number_for("resolution", 10_000)):
        raise AstarlabError("resolution is 0, but must be the width of a cell in metres")
    return Metadata(
        image=PureWindowsPath(entry_for("image")).name,
        resolution=resolution,
        mode=choose({mode: mode for mode in MODES}, entries.get("mode", MODES[0]).lower(), "mode"),
        negate=choose(FLAGS, entry_for("negate").lower(), "value of negate"),
        free_thresh=number_for("free_thresh", 1),
        occupied_thresh=number_for("occupied_thresh", 1),
    )
