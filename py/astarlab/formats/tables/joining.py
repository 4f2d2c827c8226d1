"""One graph from a table of edges and any tables of its nodes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from astarlab.core.errors import AmbiguousError, AstarlabError, MissingFileError, located
from astarlab.core.reading import NODE_ROLES, ROAD_ROLES, SAMPLE_ROWS, Reading
from astarlab.formats.graphs.closed import closed_rows, find_closing_roles
from astarlab.formats.graphs.graph_files import add_missing_costs, size_note
from astarlab.formats.options import NAMES, Options
from astarlab.formats.tables import cities
from astarlab.formats.tables.ends import named_ends, with_order_doubted
from astarlab.formats.tables.layout import GraphTable
from astarlab.formats.tables.road_columns import find_road_roles
from astarlab.formats.tables.road_rows import roads_of
from astarlab.formats.text.table import INFINITY, Roles, readings, without_unit
from astarlab.reading.columns import NO_COLUMN, NO_COST, key
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.finding import plain
from astarlab.worlds.graph.graph import Graph

# "New York" may be typed as "NewYork" or "New_York", and pandas may write the id 7 as 7.0.
NOT_SPELLING = re.compile(r"(?<=[^\W\d])[ _-](?=[^\W\d])|(?<=\d)\.0$|\.+$")


def scene_of(tables: Sequence[GraphTable], options: Options) -> Scene:
    roads = _road_list(tables, options)
    others = [table for table in tables if table is not roads]
    if others or options.read_as or options.directed is not None:
        roads = replace(roads, holds="edges")
    tables = [roads := with_order_doubted(roads), *others]
    roles: list[Roles] = [{} for _ in tables]
    try:
        _add_given_roles(tables, roles, options)
        with located(roads.title):
            find_closing_roles(roads, roles[0], next(iter(named_ends(roads.keys)), (0, 1)))
            find_road_roles(roads, roles[0], options.directed)
        ends = [roles[0][end] or 0 for end in ("from", "to") if tables[1:]]
        on_roads = {*roads.nodes, *(row.cell(at) for at in ends for row in roads.rows)}
        for table, its_roles in zip(tables[1:], roles[1:], strict=True):
            with located(table.title):
                find_closing_roles(table, its_roles, [table.column(cities.NAMES) or 0])
                cities.find_node_roles(table, its_roles, on_roads)
        scene = _built(tables, roles, options)
    except AstarlabError as error:
        with suppress(AstarlabError):  # the dialog shows the roles that are clear, too
            find_road_roles(roads, roles[0], directed=True)
        error.reading = _reading(tables, roles)
        raise
    return replace(scene, reading=_reading(tables, roles))


def _road_list(tables: Sequence[GraphTable], options: Options) -> GraphTable:
    """The one table that lists edges. Any others are about nodes."""
    is_told = options.ends is not None or "from" in (options.columns or {})
    tables = [table for table in tables if table.holds != "nodes"]
    named = [table for table in tables if table.holds or named_ends(table.keys)]
    unnamed = [table for table in tables if not cities.is_header(table.keys) and table.is_typed]
    found = named or [table for table in unnamed if not _has_names_and_numbers(table)]
    if is_told and not found:
        found = list(tables[:1])
    if len(found) > 1 and not named:  # tables of numbers: a node has one row, but many edges
        found = [table for table in found if not _lists_nodes_of(table, found)] or found
    titles = ", ".join(dict.fromkeys(table.title for table in found or tables if table.title))
    prefix = f"{titles}: " if titles else ""
    if not found:
        raise MissingFileError(
            f"{prefix}a table of cities has no roads: open it with its road list"
        )
    if len(found) > 1:
        raise AstarlabError(
            f"{prefix}each could be a list of roads, but a map has one: open one at a time"
        )
    return found[0]


def _has_names_and_numbers(table: GraphTable) -> bool:
    """Whether each row has a name of its own, and then only numbers that cannot be names."""
    names, others = table.samples(0), range(1, len(table.header))
    rows = {tuple(row.cells) for row in table.rows[: len(names)]}  # a row may be there twice
    if len(set(names)) < len(rows) or not others:
        return False
    if not all(
        readings(without_unit(cell)[0]) or cell.lower() in INFINITY
        for at in others
        for cell in table.samples(at)
    ):
        return False
    has_fractions = not all(cell.lstrip("-").isdecimal() for cell in table.samples(1))
    is_named = not any(map(readings, names))
    return is_named or (has_fractions and all(name.isdecimal() for name in names))


def _lists_nodes_of(table: GraphTable, tables: Sequence[GraphTable]) -> bool:
    names = {row.cell(0) for row in table.rows}
    return len(names) == len(table.rows) and any(
        {row.cell(1) for row in other.rows} <= names for other in tables if other is not table
    )


def _add_given_roles(tables: Sequence[GraphTable], roles: list[Roles], options: Options) -> None:
    given = dict(zip(("from", "to"), options.ends or (), strict=False))
    given |= {} if options.cost is None else {"cost": str(options.cost)}
    given |= options.columns or {}
    for role, name in sorted(given.items(), key=lambda pair: pair[0] == "h"):
        places = [at for at in range(len(tables)) if role in (NODE_ROLES if at else ROAD_ROLES)]
        found = {at: tables[at].find(name) for at in places}
        is_missing = all(column is None for column in found.values())
        if places and is_missing and key(name) not in NO_COLUMN:
            known = ", ".join([*(each for at in places for each in tables[at].names), NO_COST])
            with located(tables[places[0]].title):
                raise AstarlabError(f"unknown {role} column {name!r}: choose from {known}")
        fitting = [at for at in places if found[at] is not None]
        if len(fitting) > 1:  # every table without a header has a column "2"
            pair = next((pair for pair in cities.AXES if role in pair), ())
            fitting = [
                at
                for at in fitting
                if found[at] not in roles[at].values()
                and all(tables[at].find(given.get(axis, name)) is not None for axis in pair)
            ] or fitting
        for at in fitting or places:
            roles[at][role] = found[at]
    if roles[0].get("from") is not None and roles[0]["from"] == roles[0].get("to"):
        raise AstarlabError("the two ends of an edge need two different columns")


def _built(tables: Sequence[GraphTable], roles: list[Roles], options: Options) -> Scene:
    roads = tables[0]
    cells = (cell for table in tables for row in table.rows[:SAMPLE_ROWS] for cell in row.cells)
    spellings = Spellings(options.names, has_decimals=any(cell.endswith(".0") for cell in cells))
    closed: set[str] = set()
    for table, its_roles in zip(tables[1:], roles[1:], strict=True):
        with located(table.title):
            rows = (table.rows[at] for at in closed_rows(table, its_roles))
            closed |= {spellings.of(table.name(row, its_roles["node"] or 0)) for row in rows}
    with located(roads.title):
        parts, notes = roads_of(roads, roles[0], options.directed, spellings.of, closed)
        parts.geographic = any("lat" in cities.axes_of(each) for each in roles[1:])
        graph = Graph.from_parts(parts)
    for table, its_roles in zip(tables[1:], roles[1:], strict=True):
        with located(table.title):
            notes += cities.add_cities(graph, table, its_roles, spellings.of)
    if roles[0]["cost"] is None:
        with located(roads.title):
            notes += add_missing_costs(graph, options.cost or (options.columns or {}).get("cost"))
    start, goal = (end if end in graph else None for end in (roads.start, roads.goal))
    return Scene(graph, start, goal, notes=(size_note(graph), *notes, *spellings.notes()))


class Spellings:
    """Finds names that differ only in case, accents or blanks. As two nodes, they cut routes."""

    def __init__(self, names: str | None, *, has_decimals: bool) -> None:
        self._names, self._has_decimals = names, has_decimals
        self._nodes: dict[str, str] = {}  # by the name as it is typed
        self._first: dict[str, str] = {}  # by its plain form
        self._twins: tuple[str, str] | None = None

    def of(self, name: str) -> str:
        if name.isdecimal() and not self._has_decimals:
            return name
        if name not in self._nodes:
            first = self._first.setdefault(NOT_SPELLING.sub("", plain(name)), name)
            if first != name and self._names is None:
                question = f"{first!r} and {name!r} could be one node, or two"
                raise AmbiguousError(question, "names", NAMES[::-1])
            if first != name:
                self._twins = self._twins or (first, name)
            self._nodes[name] = first if self._names == "loose" else name
        return self._nodes[name]

    def notes(self) -> list[str]:
        if not self._twins:
            return []
        how_many = "one node" if self._names == "loose" else "two nodes"
        return [f"{self._twins[0]!r} and {self._twins[1]!r} are {how_many}"]


def _reading(tables: Sequence[GraphTable], roles: list[Roles]) -> Reading:
    shown, unused = [], []
    for table, its_roles in zip(tables, roles, strict=True):
        offered = ROAD_ROLES if table is tables[0] else NODE_ROLES
        shown.append(table.shown(table.title, offered, its_roles))
        spare = [f"column {column.name!r}" for column in shown[-1].columns if not column.role]
        where = f" of {table.title}" if len({each.title for each in tables}) > 1 else ""
        unused += [f"{thing}{where}" for thing in (*table.unused, *spare)]
    return Reading(tables=tuple(shown), unused=tuple(unused), parts=tables[0].parts)
