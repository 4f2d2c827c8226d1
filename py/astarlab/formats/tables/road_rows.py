"""The rows of a road list as edges: their costs and their directions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from astarlab.core.errors import AmbiguousError, AstarlabError, located
from astarlab.formats.graphs.closed import closed_notes, closed_rows
from astarlab.formats.tables.cities import INFINITY
from astarlab.formats.tables.layout import Direction, GraphTable
from astarlab.formats.tables.road_columns import BACKWARD, BOTH, FORWARD, ways_of
from astarlab.formats.text.table import Roles, Row, without_unit
from astarlab.reading.columns import unit_in
from astarlab.worlds.graph.graph import Graph


def add_roads(
    graph: Graph,
    table: GraphTable,
    roles: Roles,
    directed: bool | None,
    spelling: Callable[[str], str],
    closed_nodes: set[str],
) -> list[str]:
    """Add every row that is not closed as an edge, and say what was understood."""
    columns = {role: at for role, at in roles.items() if at is not None}
    cost, reverse, direction = map(columns.get, ("cost", "reverse-cost", "direction"))
    with _rows_of(table) as rows:
        ends = [
            (spelling(table.name(row, columns["from"])), spelling(table.name(row, columns["to"])))
            for row in rows
        ]
    if directed is not None:
        direction, said = None, "one-way" if directed else "two-way"
    elif reverse is not None:
        directed, said = True, f"the way back costs {table.names[reverse]!r}"
    elif direction is not None:
        said = f"one-way where {table.names[direction]!r} says so"
    elif table.direction is Direction.BY_PAIRS and _has_parallel_lines(table, columns, ends):
        directed, said = False, "two-way"
    else:
        directed = _is_one_way(table.direction, ends)
        said = "one-way, as listed" if directed else "two-way"

    closed = closed_rows(table, roles)
    if closed_nodes:
        closed |= {at for at, pair in enumerate(ends) if not closed_nodes.isdisjoint(pair)}
    if cost is not None and reverse is None:
        closed |= {at for at, row in enumerate(table.rows) if row.cell(cost).lower() in INFINITY}
    costs = Costs(table)
    ways = {} if direction is None else ways_of(table, direction)
    with _rows_of(table) as rows:
        for at, (row, (source, target)) in enumerate(zip(rows, ends, strict=True)):
            if at in closed:
                graph.add_node(source)
                graph.add_node(target)
                continue
            way = FORWARD if directed else BOTH
            if direction is not None:
                if (word := row.cell(direction).lower()) not in ways:
                    raise AstarlabError(f"unknown one-way value {word!r}: write yes or no")
                way = ways[word]
            if way == BACKWARD:
                source, target = target, source
            if reverse is None:
                graph.add_edge(source, target, costs.of(row, cost), directed=way != BOTH)
                continue
            for a, b, column in ((source, target, cost), (target, source, reverse)):
                graph.add_node(a)
                # As in pgRouting, a negative cost closes that direction.
                if (column is None or row.cell(column)) and (value := costs.of(row, column)) >= 0:
                    graph.add_edge(a, b, value, directed=way != BOTH)

    source, target = (table.names[columns[role]] for role in ("from", "to"))
    notes = [f"from column {source!r} to {target!r}", said] if table.is_typed else [said]
    notes += closed_notes(len(closed))
    if cost is None:
        return [*notes, "every edge costs 1"]
    graph.unit = unit_in(table.names[cost]) or costs.unit
    is_worth_saying = table.is_typed or table.names[cost] != "cost"
    return [*notes, f"costs from column {table.names[cost]!r}"] if is_worth_saying else notes


@contextmanager
def _rows_of(table: GraphTable) -> Iterator[Iterator[Row]]:
    """The rows. An error names the row that was being read, at no cost for the others."""
    line = 0

    def rows() -> Iterator[Row]:
        nonlocal line
        for row in table.rows:
            line = row.line
            yield row

    try:
        yield rows()
    except AstarlabError:
        with located(f"{table.row_word} {line}"):
            raise


class Costs:
    """Reads costs, which may be typed with a unit or a currency if all have the same one."""

    def __init__(self, table: GraphTable) -> None:
        self._table = table
        self.unit = ""
        self._has_bare = False

    def of(self, row: Row, column: int | None) -> float:
        if column is None:
            return 1
        if (
            not row.cell(column)
            and not self._table.is_typed
            and self._table.keys[column] == "weight"
        ):
            return 1  # as in networkx
        text, unit = without_unit(self._table.text(row, column))
        self.unit = self.unit or unit
        self._has_bare = self._has_bare or not (unit or text in ("0", "-1"))
        if self.unit and self._has_bare and unit_in(self._table.header[column]) != self.unit:
            raise AstarlabError(f"only some costs are in {self.unit!r}: give all a unit, or none")
        if unit and unit.casefold() != self.unit.casefold():
            raise AstarlabError(f"the costs are in {self.unit!r} and in {unit!r}: use one unit")
        return self._table.value(text, column)


def _has_parallel_lines(
    table: GraphTable, columns: dict[str, int], ends: list[tuple[str, str]]
) -> bool:
    """Whether the few pairs that are listed both ways are on different lines, at the same cost.

    Then the second row is another connection, as on a metro, and not the way back.
    """
    spare = [at for at in range(len(table.header)) if at not in columns.values()]
    groups = [at for at in spare if 2 * len({row.cell(at) for row in table.rows}) <= len(ends)]
    if not groups or "cost" not in columns:
        return False
    rows = dict(zip(ends, table.rows, strict=True))
    mirrored = [(row, rows[b, a]) for (a, b), row in rows.items() if a != b and (b, a) in rows]
    return 2 * len(mirrored) < len(rows) and all(
        there.cell(columns["cost"]) == back.cell(columns["cost"])
        and all(there.cell(at) != back.cell(at) for at in groups)
        for there, back in mirrored
    )


def _is_one_way(direction: Direction, ends: list[tuple[str, str]]) -> bool:
    """Only where the file leaves no doubt: by its form, or as no pair or every pair is mirrored."""
    if direction in (Direction.ONE_WAY, Direction.TWO_WAY):
        return direction is Direction.ONE_WAY
    pairs = {(a, b) for a, b in ends if a != b}
    mirrored = next(((a, b) for a, b in ends if (b, a) in pairs), None)
    single = next(((a, b) for a, b in ends if a != b and (b, a) not in pairs), None)
    if single is None or (mirrored is None and direction is Direction.BY_PAIRS):
        return mirrored is not None
    question = "{} to {} is listed one way only".format(*single)
    if mirrored:
        question = "{} to {} is listed both ways, but ".format(*mirrored) + question
    raise AmbiguousError(f"{question}, so the edges may be one-way", "directed", ["True", "False"])
