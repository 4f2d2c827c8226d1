"""The options for reading files."""

import csv
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Literal, TypedDict

from astarlab.core.errors import AstarlabError, choose
from astarlab.core.reading import NODE_ROLES, ROAD_ROLES
from astarlab.reading.legend import Legend, Walls, checked_legend
from astarlab.reading.pairs import pairs_in
from astarlab.worlds.grid.steps import Corners, Moves

# fmt: off
FormatName = Literal[
    "image", "ros", "osm", "graphml", "geojson", "scene", "link", "movingai", "dimacs",
    "neighbours", "maze", "adjacency", "roads", "matrix",
]
# fmt: on
DECIMAL_MARKS = {"point": ".", "comma": ","}
NAMES = ("exact", "loose")
PROFILES = ("car", "walk", "all")


class LoadOptions(TypedDict, total=False):
    """The keywords of `load`, for editors and type checkers."""

    read_as: FormatName | None
    encoding: str | None
    hex: bool | None
    moves: Moves | None
    corners: Corners | None
    wall: Walls | None
    terrain: Mapping[str, float] | None
    legend: Legend | None
    directed: bool | None
    ends: tuple[str, str] | str | None
    columns: Mapping[str, str] | str | None
    names: Literal["exact", "loose"] | None
    cost: str | None
    header: bool | None
    part: str | int | None
    decimal: Literal["point", "comma"] | None
    profile: Literal["car", "walk", "all"] | None
    fastest: bool | None
    progress: Callable[[float], None] | None


@dataclass(frozen=True)
class Options:
    """None means that the file decides. A format ignores the options that are not about it."""

    read_as: str | None = None  # the name of a format
    encoding: str | None = None
    hex: bool | None = None  # whether the cells of a text maze or a matrix are hexagons
    moves: int | None = None
    corners: str | None = None
    wall: Walls | None = None  # the symbol that is a wall, or several
    terrain: Mapping[str, float] | None = None  # the costs of further characters
    legend: Mapping[str, str | float] | None = None  # for each symbol: in LEGEND_ROLES, or a cost
    directed: bool | None = None
    ends: tuple[str, str] | None = None  # the columns of an edge's two ends
    columns: Mapping[str, str] | None = None  # for each role, its column or "none"
    names: str | None = None  # "loose" joins names that differ only in case or accents
    cost: str | None = None  # the name of the column that holds the costs
    header: bool | None = None  # whether a table's first row names or counts, and is not an edge
    part: str | None = None  # one sheet or table of several, or the variable of a script
    decimal: str | None = None  # a key of DECIMAL_MARKS
    profile: str | None = None  # who travels the streets: one of PROFILES
    fastest: bool | None = None  # whether streets cost their time and not their length
    progress: Callable[[float], None] | None = None  # called with the share read so far

    def __post_init__(self) -> None:
        if self.decimal is not None:
            choose(DECIMAL_MARKS, self.decimal, "decimal mark")
        if self.profile is not None:
            choose(dict.fromkeys(PROFILES), self.profile, "profile")
        if self.names is not None:
            choose(dict.fromkeys(NAMES), self.names, "way to compare names")
        if self.hex and self.grid_rules:
            raise AstarlabError("moves and corners are for squares: a hexagon has six neighbours")
        if not isinstance(self.terrain, Mapping | None):
            raise AstarlabError(f"terrain must map characters to costs, but is {self.terrain!r}")

    @property
    def grid_rules(self) -> dict[str, Any]:
        """The keyword arguments of `Grid` that the caller gave."""
        rules = {"moves": self.moves, "corners": self.corners}
        return {name: rule for name, rule in rules.items() if rule is not None}

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> "Options":
        known = {field.name: field for field in fields(cls)}
        for name in keywords:
            choose(known, name, "option")
        given = {name: value for name, value in keywords.items() if value is not None}
        return cls(**given | {name: CHECKS[name](given[name]) for name in given.keys() & CHECKS})


def _columns(value: object) -> dict[str, str]:
    pairs = pairs_in(value, "columns", "node=City,lat=North,lon=East")
    for role in pairs:
        choose(dict.fromkeys((*ROAD_ROLES, *NODE_ROLES)), role, "role of a column")
    return {role: str(column) for role, column in pairs.items()}


def _ends(value: Any) -> tuple[str, str]:
    names = next(csv.reader(value.splitlines()), []) if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or len(names) != 2:
        raise AstarlabError(f"ends should name two columns, such as Von,Nach, but is {value!r}")
    return str(names[0]).strip(), str(names[1]).strip()


def _flag(option: str, value: object) -> bool:
    if value not in (True, False, "True", "False"):
        raise AstarlabError(f"{option} must be True or False, not {value!r}")
    return value in (True, "True")


# These options can also be given as text, which is how the choices of a question come.
CHECKS: dict[str, Callable[[Any], Any]] = {
    "legend": checked_legend,
    "columns": _columns,
    "ends": _ends,
    "directed": partial(_flag, "directed"),
    "hex": partial(_flag, "hex"),
    "header": partial(_flag, "header"),
    "part": str,
}
