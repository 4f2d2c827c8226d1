"""The table of formats, and the choice of one for a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from astarlab.core.errors import AmbiguousError, AstarlabError, choose, located
from astarlab.core.lazy import imported
from astarlab.core.limits import MAX_SCRIPT, require_at_most
from astarlab.core.reading import Reading
from astarlab.formats.fit import Fit
from astarlab.formats.foreign import refuse_by_name
from astarlab.formats.options import Options
from astarlab.formats.scene.world_json import WORLDS
from astarlab.formats.scripts.script import is_code
from astarlab.formats.text.source import Source
from astarlab.reading.legend import UNKNOWN_LAYOUT
from astarlab.scenes.scene import Scene
from astarlab.worlds.world import Ability

# An option that is only about one kind of map says which kind the user expects.
ABOUT = {
    "grid": ("wall", "legend", "terrain", "moves", "corners"),
    "graph": ("directed", "cost", "ends", "columns"),
}
BONUS = 2.5  # to the fit of a format of that kind; the half breaks ties


@dataclass(frozen=True)
class Format:
    """Its module has `fit(source, options)`, `read(sources, options)` and perhaps `write(scene)`.

    A format with a signature of its own has `recognises(source)` in place of `fit`.
    """

    name: str
    title: str
    module: str
    suffix: str = ""  # used only for writing
    kinds: Sequence[str] = ()  # of the worlds that it can write
    gives: str = ""  # the kind of map, if only its layout shows that a text is in this format
    read_by: str = ""  # another format, whose `read` takes this one too

    def function(self, name: str) -> Callable[..., Any]:
        found: Callable[..., Any] = imported(f"formats.{self.module}:{name}")
        return found

    def fit(self, source: Source, options: Options) -> float:
        if not self.gives:
            return Fit.SURE if self.function("recognises")(source) else Fit.NO
        fit: Fit = self.function("fit")(source, options)
        given = (getattr(options, option) for option in ABOUT[self.gives])
        is_told = any(each not in (None, {}) for each in given) or (
            options.hex and self.gives == "grid"
        )
        return fit + BONUS if is_told and fit > Fit.LAST_RESORT else fit

    def can_hold(self, kind: str) -> bool:
        return kind in self.kinds

    def read(self, sources: Sequence[Source], options: Options) -> Scene:
        scene: Scene = FORMATS[self.read_by or self.name].function("read")(sources, options)
        return scene


# Of formats that are sure of a file, the first takes it.
FORMATS = {
    row.name: row
    for row in (
        Format("image", "image", "pictures.image", ".png", ["grid"]),
        Format("ros", "ROS map", "pictures.ros"),
        Format("osm", "OpenStreetMap", "osm.osm"),
        Format("graphml", "GraphML", "graphs.graphml", ".graphml", ["graph"]),
        Format("geojson", "GeoJSON", "graphs.geojson", ".geojson", ["graph"]),
        Format("scene", "scene file", "scene.scene_json", ".json", list(WORLDS)),
        Format("link", "shared link", "scene.link"),
        Format("movingai", "Moving AI map", "grids.movingai", ".map", ["grid"]),
        Format("dimacs", "DIMACS", "graphs.dimacs", ".gr", ["graph"]),
        Format(
            "neighbours", "dict of neighbours", "tables.neighbours", gives="graph", read_by="roads"
        ),
        Format("maze", "text maze", "grids.maze", ".txt", ["grid", "hex"], "grid"),
        Format("adjacency", "adjacency matrix", "tables.adjacency", gives="graph"),
        Format("roads", "CSV road list", "tables.roads", ".csv", ["graph"], "graph"),
        Format("matrix", "matrix", "grids.matrix", ".csv", ["grid", "hex"], "grid"),
    )
}
TABLES = ("adjacency", "roads", "neighbours")  # any of them may go with another
MEANINGS = {
    "adjacency": "the costs between nodes",
    "roads": "a list of edges",
    "matrix": "the cells of a grid",
    "maze": "a text maze",
}


def read_scene(sources: Sequence[Source], options: Options) -> Scene:
    """Where the format is only a guess, a refusal says so: the cause may be another layout."""
    row, is_guessed = _format_of(sources, options)
    try:
        scene = row.read(sources, options)
    except AstarlabError as error:
        is_guessed = is_guessed and not is_code(sources[0].text)
        error.reading = replace(error.reading, format=row.name, is_guessed=is_guessed)
        if is_guessed and type(error) is AstarlabError and "layout" not in str(error):
            error.args = (f"{error}. If it is not {MEANINGS[row.name]}, {UNKNOWN_LAYOUT}",)
        raise
    if options.hex and not scene.world.has(Ability.HEXAGONS):
        raise AstarlabError(f"hex is for text mazes and matrices, but this file is: {row.title}")
    return replace(scene, reading=replace(scene.reading, format=row.name))


def _format_of(sources: Sequence[Source], options: Options) -> tuple[Format, bool]:
    """The one format of a file and its companions, and whether it is a guess. Or a question."""
    if options.read_as is not None:
        return choose(FORMATS, options.read_as, "format"), False
    best = [_best_fits(source, options) for source in sources]
    fitting, is_guessed = [names for names, _ in best], len(best) == 1 and best[0][1] < Fit.SURE
    if len(sources) > 1:  # beside a table of cities, rows of numbers are edges
        sure = {names[0] for names in fitting if len(names) == 1}
        if "ros" in sure:
            fitting = [["ros"] if names == ["image"] else names for names in fitting]
        elif sure & set(TABLES) and all({*TABLES, "matrix"} & set(names) for names in fitting):
            leader = next(name for name in TABLES if name in sure)
            fitting = [
                names if names[1:] and "adjacency" in names else [leader] for names in fitting
            ]
    for source, names in zip(sources, fitting, strict=True):
        if names[1:]:
            meanings = " or ".join(MEANINGS[name] for name in names)
            with located(source.name):
                question = f"this could be {meanings}, or a layout that astarlab does not know"
                raise AmbiguousError(question, "read_as", names, Reading(is_guessed=is_guessed))
    first, *others = (FORMATS[name] for [name] in fitting)
    for source, other in zip(sources[1:], others, strict=True):
        if other is not first:
            raise AstarlabError(
                f"{sources[0].name} ({first.title}) and {source.name} ({other.title})"
                " do not belong together: open one at a time"
            )
    return first, is_guessed


def _best_fits(source: Source, options: Options) -> tuple[list[str], float]:
    if source.head.isspace():  # it may be megabytes of blanks, which each format would go through
        _require_text(source)
    refuse_by_name(source)
    fits: dict[str, float] = {}
    for name, row in FORMATS.items():
        if row.gives and not fits:
            _require_text(source)
        if (fit := row.fit(source, options)) >= Fit.SURE:
            return [name], fit
        if row.gives:
            fits[name] = fit
    best = max(fits.values())
    return [name for name in MEANINGS if fits[name] == best], best


def _require_text(source: Source) -> None:
    text = source.text
    with located(source.name):
        if not text or text.isspace():
            raise AstarlabError("there is no map in it")
        require_at_most(MAX_SCRIPT, len(text) - len(text.lstrip()), "blanks before the map")
        if "\0" in text:
            raise AstarlabError(
                "this is binary data; if it is text, name its encoding, such as utf-16"
            )
