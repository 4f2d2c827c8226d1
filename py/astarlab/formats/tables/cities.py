"""The table that goes with a road list: where each node is, its label, and its h."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from astarlab.core.errors import AmbiguousError, AstarlabError, located
from astarlab.core.numbers import checked_cost
from astarlab.core.wording import plural
from astarlab.formats.graphs.graph_files import unplaced_notes
from astarlab.formats.tables.layout import GraphTable
from astarlab.formats.text.table import INFINITY, Roles, Row, readings, without_unit
from astarlab.reading.columns import NO_COST
from astarlab.worlds.graph.finding import plain
from astarlab.worlds.graph.graph import Graph

NAMES = ("id", "node_id", "osmid", "node", "city", "name")
LABELS = ("label", "name", "city", "station")
# The key of a column for each role, such as "latitude_deg", "stop_lat" or "pos_x".
KEYS = {
    "lat": re.compile(r"(.+_)?lat(itude?)?(_.+)?"),
    "lon": re.compile(r"(.+_)?(lon|lng|long|longitude?)(_.+)?"),
    "x": re.compile(r"((pos|position|coord)_)?x(_?(pos|coord|coordinate|m|km))?"),
    "y": re.compile(r"((pos|position|coord)_)?y(_?(pos|coord|coordinate|m|km))?"),
    "h": re.compile(r"h|h_(n|value)|(heur[ií]sti|straight_?line|sld|estimate).*"),
}
AXES = (("lon", "lat"), ("x", "y"))
HEURISTIC = "its own h"  # the neighbour that a reader makes of a number beside a node


def is_header(keys: Sequence[str]) -> bool:
    names_ids = "id" in keys and any(label in keys for label in LABELS)
    return names_ids or bool(_named_roles(keys))


def find_node_roles(table: GraphTable, roles: Roles, on_roads: set[str]) -> None:
    """Add to `roles` those that the user did not give. Ask if no column is known."""
    is_told = bool(roles.keys() - {"node", "closed", "open"})
    has_axes = any(roles.get(axis) is not None for pair in AXES for axis in pair)
    for role, column in _named_roles(table.keys).items():
        is_other_axis = has_axes and not any(role in pair and roles.keys() & pair for pair in AXES)
        if column not in roles.values() and (role == "h" or not is_other_axis):
            roles.setdefault(role, column)
    spare = [at for at, name in enumerate(table.header) if name and at not in roles.values()]
    if roles.get("node") is None:
        if not spare:
            raise AstarlabError("a table of cities needs a column of their names")
        named = table.column(NAMES)
        likely = [named if named is not None and named in spare else spare[0], *spare]
        roles["node"] = next((at for at in likely if _names_nodes(table, at, on_roads)), likely[0])
    spare = [at for at in spare if at != roles["node"]]
    roles.setdefault("label", table.column([k for k in LABELS if table.column([k]) in spare]))
    numbers = [at for at in spare if at != roles["label"] and table.has_numbers(at)]
    is_known = any(roles.get(role) is not None for role in ("label", *KEYS))
    if is_told or is_known or not table.is_typed:
        return
    if len(numbers) == 1 and not table.has_header:
        roles["h"] = numbers[0]
    elif numbers and table.holds is None:
        node = roles["node"] or 0
        if {plain(row.cell(node)) for row in table.rows}.isdisjoint(map(plain, on_roads)):
            raise _not_on_roads(table, node)  # there is no use in asking about other things
        raise _question(table, numbers)


def axes_of(roles: Roles) -> tuple[str, ...]:
    """The roles of a position's two columns, or none."""
    return next((pair for pair in AXES if all(roles.get(axis) is not None for axis in pair)), ())


def add_cities(
    graph: Graph, table: GraphTable, roles: Roles, spelling: Callable[[str], str]
) -> list[str]:
    """Give the graph its positions and its table of h values, and say what was understood."""
    columns = {role: at for role, at in roles.items() if at is not None}
    position = [columns[axis] for axis in axes_of(roles)]
    name, label, estimate = columns["node"], columns.get("label"), columns.get("h")
    on_roads = set(graph.nodes)
    first_rows: dict[str, Row] = {}
    estimates: dict[str, float] = {}
    for row in table.rows:
        with located(f"{table.row_word} {row.line}"):
            city = spelling(table.name(row, name))
            if (first := first_rows.setdefault(city, row)).cells != row.cells:
                raise AstarlabError(f"{city!r} is already on {table.row_word} {first.line}")
            graph.add_node(city)
            if label is not None and row.cell(label) not in ("", "NULL", city):
                graph.labels[city] = table.name(row, label)
            if any(map(row.cell, position)):
                x, y = (_coordinate(table, row, column) for column in position)
                graph.add_node(city, (x, y))
            if estimate is not None and row.cell(estimate).lower() in INFINITY:
                estimates[city] = math.inf
            elif estimate is not None and row.cell(estimate):
                h = table.value(without_unit(row.cell(estimate))[0], estimate)
                estimates[city] = checked_cost(h, f"h of {city!r}")
    if on_roads and on_roads.isdisjoint(first_rows):
        raise _not_on_roads(table, name)

    notes = [] if label is None else [f"names from {table.names[label]!r}"]
    if alone := [city for city in first_rows if city not in on_roads]:  # a name may be misspelled
        notes.append(f"{plural(len(alone), 'node')} on no road, such as {alone[0]}")
    if position:
        notes.append(f"positions from {' and '.join(repr(table.names[at]) for at in position)}")
        notes += unplaced_notes(graph)
    if estimate is not None and estimates:
        graph.set_table(estimates, _goal(graph, table.keys[estimate], estimates))
        goal = f" for the goal {graph.table_goal}" if graph.table_goal else ""
        notes.append(f"a table of h values{goal}")
    return notes


def with_h_apart(table: GraphTable, column: str | None) -> list[GraphTable]:
    """In `{"A": {"B": 3, "h": 7}}` and in rows such as `h A 7`, "h" may be no node.

    `column` is the user's word on that: the column of h, or "none".
    """
    if len(table.header) != 3 or not table.has_numbers(2):
        return [table]
    cells = set().union(*(row.cells for row in table.rows))
    for name in filter(cells.__contains__, ("h", "H", "heuristic", HEURISTIC)):
        if not (own := [row for row in table.rows if name in row.cells[:2]]):
            continue
        side = own[0].cells.index(name)
        edges = [row for row in table.rows if name not in row.cells[:2]]
        nodes = {cell for row in edges for cell in row.cells[:2]}
        estimates = [Row(row.line, [row.cell(1 - side), row.cell(2)]) for row in own]
        is_whole_table = nodes == {row.cell(0) for row in estimates} and len(own) == len(nodes)
        if edges and (name == HEURISTIC or (is_whole_table and _has_goal(estimates))):
            # Among other names of one letter and its own case, it is as likely to be a node.
            is_like_others = all(len(n) == 1 and n.islower() == name.islower() for n in nodes)
            if column is None and len(name) == 1 and is_like_others:
                question = f"{name!r} could be the heuristic of each node, or a node itself"
                raise AmbiguousError(question, "columns", ["h=h", f"h={NO_COST}"])
            if column == NO_COST and name != HEURISTIC:
                break
            about_nodes = replace(table, header=["node", "h"], rows=estimates, holds="nodes")
            return [replace(table, rows=edges), replace(about_nodes, unused=())]
    return [table]


def _has_goal(estimates: list[Row]) -> bool:
    return any(row.cell(1) in ("0", "0.0") for row in estimates)


def _names_nodes(table: GraphTable, column: int, on_roads: set[str]) -> bool:
    names = set(table.samples(column))
    is_number = table.has_numbers(column) and len(names) < len(table.samples(column))
    return 2 * len(names & on_roads) > min(len(names), len(on_roads)) and not is_number


def _not_on_roads(table: GraphTable, column: int) -> AstarlabError:
    return AstarlabError(f"no name in column {table.names[column]!r} is in the road list")


def _coordinate(table: GraphTable, row: Row, column: int) -> float:
    return table.value(table.text(row, column).removesuffix("°"), column)


def _named_roles(keys: Sequence[str]) -> dict[str, int]:
    found = {}
    for role, pattern in KEYS.items():
        if columns := [at for at, key in enumerate(keys) if pattern.fullmatch(key)]:
            found[role] = min(columns, key=lambda at: "_" in keys[at])
    axes = next((pair for pair in AXES if found.keys() >= set(pair)), ())
    return {role: found[role] for role in (*axes, "h") if role in found}


def _question(table: GraphTable, numbers: list[int]) -> AmbiguousError:
    names = list(map(table.in_option, numbers))
    if len(names) == 1:
        question = f"the numbers in column {names[0]!r} may or may not be a heuristic"
        return AmbiguousError(question, "columns", [f"h={names[0]}", f"h={NO_COST}"])

    def is_within(column: int, limit: float) -> bool:
        values = (readings(cell).values() for cell in table.samples(column))
        return all(min(map(abs, each), default=0) <= limit for each in values)

    first, second = numbers[:2]
    choices = [
        f"lat={names[lat]},lon={names[lon]}"
        for lat, lon in ((0, 1), (1, 0))
        if is_within((first, second)[lat], 90) and is_within((first, second)[lon], 180)
    ]
    choices.append(f"x={names[0]},y={names[1]}")
    if len(names) == 3:
        choices += [f"{choices[-1]},h={names[2]}", f"h={names[0]},x={names[1]},y={names[2]}"]
    return AmbiguousError("the columns of this table of cities are not known", "columns", choices)


def _goal(graph: Graph, header: str, estimates: dict[str, float]) -> str | None:
    """The one city at distance zero, or else the one that the header names after "to"."""
    at_zero = [city for city, h in estimates.items() if h == 0]
    if len(at_zero) == 1:
        return at_zero[0]
    named = header.partition("_to_")[2].replace("_", " ")
    if named in ("", "goal"):
        return None
    return str(graph.find(named, "the straight-line column's goal"))
