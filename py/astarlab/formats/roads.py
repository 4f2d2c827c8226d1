"""Road lists in CSV, with an optional table of their cities."""

from collections.abc import Sequence

from astarlab.errors import AmbiguousError, AstarlabError, choose, located
from astarlab.formats import cities
from astarlab.formats.options import Options
from astarlab.formats.source import Source
from astarlab.formats.table import Table, delimiter_of, key, read_table
from astarlab.wording import plural
from astarlab.worlds.graph import Graph
from astarlab.worlds.scene import Scene

END_NAMES = (
    ("from", "to"),
    ("source", "target"),
    ("source", "destination"),
    ("origin", "destination"),
    ("src", "dst"),
    ("start", "end"),
    ("u", "v"),
    ("node1", "node2"),
    ("city1", "city2"),
)
UNITS = {"km", "m", "metres", "meters", "mi", "miles", "min", "minutes", "seconds", "hours"}
COST_WORDS = {"cost", "weight", "length", "distance", "dist", "time", *UNITS}
ONE_WAY_NAMES = ("oneway", "one_way", "directed")
ONE_WAY_VALUES = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def recognises(source: Source) -> bool:
    return "\0" not in source.text and delimiter_of(source.text) is not None


def read(sources: Sequence[Source], options: Options) -> Scene:
    road_lists: list[tuple[Source, Table]] = []
    city_tables: list[tuple[Source, Table]] = []
    for source in sources:
        with located(source.name):
            table = read_table(source.text, _is_header, options.decimal)
        lists_cities = cities.is_header(table.keys) and not _named_ends(table.keys)
        (city_tables if lists_cities else road_lists).append((source, table))
    with located(", ".join(source.name for source in sources)):
        if not road_lists:
            raise AstarlabError("a table of cities has no roads: open it with its road list")
        if len(road_lists) > 1 or len(city_tables) > 1:
            raise AstarlabError(
                "open one road list, with at most one table of cities (with x,y or lat,lon)"
            )

    graph = Graph(geographic=any(cities.is_geographic(table) for _, table in city_tables))
    road_source, road_list = road_lists[0]
    with located(road_source.name):
        notes = _add_roads(graph, road_list, options)
    for source, table in city_tables:
        with located(source.name):
            notes += cities.add_cities(graph, table)
    size = f"{plural(len(graph.nodes), 'node')} and {plural(len(graph.edges), 'edge')}"
    return Scene(graph, title=road_source.stem, notes=(size, *notes))


def _is_header(keys: Sequence[str]) -> bool:
    return bool(_named_ends(keys)) or cities.is_header(keys)


def _named_ends(keys: Sequence[str]) -> tuple[int, int] | None:
    for source, target in END_NAMES:
        if source in keys and target in keys:
            return keys.index(source), keys.index(target)
    return None


def _end_columns(table: Table) -> tuple[int, int]:
    """The columns named like a road's ends, or else the first two."""
    if named := _named_ends(table.keys):
        return named
    if len(table.keys) < 2 or COST_WORDS & set(table.keys[:2]):
        raise AstarlabError(
            f"a road list needs the columns from and to, but this has {', '.join(table.header)}"
        )
    return 0, 1


def _add_roads(graph: Graph, table: Table, options: Options) -> list[str]:
    """Add every row as an edge, and say what was understood."""
    source, target = _end_columns(table)
    one_way = table.column(ONE_WAY_NAMES)
    cost = _cost_column(table, {source, target, one_way}, options.cost)
    directed = _listed_both_ways(table, source, target)
    direction = "one-way, as most are listed in both directions" if directed else "two-way"
    if options.directed is not None:
        directed, one_way = options.directed, None
        direction = "one-way" if directed else "two-way"
    elif one_way is not None:
        direction = f"one-way where {table.header[one_way]!r} says so"

    for row in table.rows:
        with located(f"line {row.line}"):
            if one_way is not None:
                directed = choose(
                    ONE_WAY_VALUES, row.cell(one_way).lower() or "no", "one-way value"
                )
            ends = table.text(row, source), table.text(row, target)
            graph.add_edge(*ends, 1 if cost is None else table.number(row, cost), directed=directed)

    notes = [f"from column {table.header[source]!r} to {table.header[target]!r}", direction]
    if cost is None:
        return [*notes, "every edge costs 1"]
    graph.unit = next((word for word in table.keys[cost].split("_") if word in UNITS), "")
    return [*notes, f"costs from column {table.header[cost]!r}"]


def _cost_column(table: Table, taken: set[int | None], wanted: str | None) -> int | None:
    """The column asked for, or the only one named like a cost, or the only one with numbers."""
    spare = [column for column, name in enumerate(table.keys) if name and column not in taken]
    if wanted is not None:
        return choose({table.keys[at]: at for at in spare}, key(str(wanted)), "cost column")
    named = [column for column in spare if COST_WORDS & set(table.keys[column].split("_"))]
    candidates = named or [column for column in spare if table.has_numbers(column)]
    if len(candidates) > 1:
        names = [table.header[column] for column in candidates]
        raise AmbiguousError("several columns could be the cost", "cost", names)
    return candidates[0] if candidates else None


def _listed_both_ways(table: Table, source: int, target: int) -> bool:
    pairs = {(row.cell(source), row.cell(target)) for row in table.rows}
    return 2 * sum(a != b and (b, a) in pairs for a, b in pairs) > len(pairs)
