"""The rows of a road list as edges: their costs and their directions."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, compress
from typing import TypeVar

from astarlab.core.errors import AmbiguousError, AstarlabError, located
from astarlab.core.numbers import MAX_COST, checked_cost
from astarlab.formats.graphs.closed import closed_notes, closed_rows
from astarlab.formats.tables.layout import Direction, GraphTable
from astarlab.formats.tables.road_columns import BACKWARD, BOTH, FORWARD, ways_of
from astarlab.formats.text.source import MAX_OPENING, Source
from astarlab.formats.text.table import INFINITY, Roles, Row, without_unit
from astarlab.reading.columns import unit_in
from astarlab.reading.legend import UNKNOWN_LAYOUT
from astarlab.worlds.graph.edges import Edge, GraphParts

Value = TypeVar("Value")
ENDS_IN_A_COST = re.compile(r"[^\W\d] ?[:=(] ?\d[\d.]*+\)?$")
PLAIN_COSTS = re.compile(r"(?:[0-9]{1,15}+(?:\.[0-9]++)?\n)*+")
PROVES_A_POINT = re.compile(r"\.(?!\d{3}\n)")  # 1.234 could be 1234
SAYS_ONE_WAY = re.compile(
    r"\b(?:directed|digraph|one[- ]?way|gerichtet|dirigido|direcionado|orient(?:ée?|ed)\b)", re.I
)
SAYS_TWO_WAY = re.compile(r"\b(?:undirected|two[- ]?way|ungerichtet)", re.IGNORECASE)
STEMS = ("dir", "digraph", "way", "gerichtet", "orient")  # these are far quicker to look for
AGAINST = {Direction.BY_PAIRS: SAYS_ONE_WAY, Direction.ONE_WAY: SAYS_TWO_WAY}


def with_direction_doubted(table: GraphTable, source: Source) -> GraphTable:
    """A title, a comment or a remark may say the opposite of what the form of the edges says."""
    if (against := AGAINST.get(table.direction)) is None or table.is_direction_stated:
        return table
    texts = (text for whole in (source.text, source.left_out) for text in _both_ends(whole))
    likely = (text for text in map(str.lower, texts) if any(stem in text for stem in STEMS))
    said = sum(len(against.findall(text)) for text in likely)
    in_header = len(against.findall(" ".join(table.header)))  # a column has a role of its own
    is_doubted = said > (in_header if table.is_typed else 0)
    return replace(table, direction=Direction.UNKNOWN) if is_doubted else table


def roads_of(
    table: GraphTable,
    roles: Roles,
    directed: bool | None,
    spelling: Callable[[str], str],
    closed_nodes: set[str],
) -> tuple[GraphParts, list[str]]:
    """An edge for every row that is not closed, and notes on what was understood."""
    columns = {role: at for role, at in roles.items() if at is not None}
    cost, reverse, direction = map(columns.get, ("cost", "reverse-cost", "direction"))
    sources, targets = (_names(table, columns[end]) for end in ("from", "to"))
    names = dict.fromkeys(
        chain(table.nodes, chain.from_iterable(zip(sources, targets, strict=True)))
    )
    if cost is None and table.is_typed and all(map(ENDS_IN_A_COST.search, targets)):
        raise AstarlabError(f"{targets[0]!r} seems to have a cost in it, so {UNKNOWN_LAYOUT}")
    node_of = {name: spelling(name) for name in names}
    nodes = dict.fromkeys(node_of.values())
    ends = [(node_of[a], node_of[b]) for a, b in zip(sources, targets, strict=True)]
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
    costs = Costs(table, may_be_negative=reverse is not None)
    kept = [at not in closed for at in range(len(ends))]
    rest = replace(table, rows=list(compress(table.rows, kept))) if closed else table
    ways = [FORWARD if directed else BOTH] * len(rest.rows)
    if direction is not None:
        ways = _column(rest, direction, partial(_way, ways_of(table, direction)))
    there: list[float] = [1] * len(ways) if cost is None else costs.in_column(rest, cost)
    back = [math.inf] * len(ways) if reverse is None else _column(rest, reverse, costs.of)
    edges = []
    for (a, b), way, to, fro in zip(compress(ends, kept), ways, there, back, strict=True):
        source, target = (b, a) if way == BACKWARD else (a, b)
        if to < math.inf:
            edges.append(Edge(source, target, to, way != BOTH))
        if fro < math.inf:
            edges.append(Edge(target, source, fro, way != BOTH))

    source, target = (table.names[columns[role]] for role in ("from", "to"))
    notes = [f"from column {source!r} to {target!r}", said] if table.is_typed else [said]
    notes += closed_notes(len(closed) + (there.count(math.inf) if reverse is None else 0))
    parts = GraphParts(nodes, edges, {})
    if cost is not None:
        parts.unit = unit_in(table.names[cost]) or costs.unit
        if table.is_typed or table.names[cost] != "cost":
            notes.append(f"costs from column {table.names[cost]!r}")
    return parts, notes


def _both_ends(text: str) -> tuple[str, str]:
    return text[:MAX_OPENING], text[MAX_OPENING:][-MAX_OPENING:]


def _cells(table: GraphTable, column: int) -> list[str]:
    return [cells[column] if column < len(cells) else "" for _, cells in table.rows]


def _column(table: GraphTable, column: int, read: Callable[[Row, int], Value]) -> list[Value]:
    """The value of each row's cell. Equal cells are read once, and an error names the row."""
    cells = _cells(table, column)
    first_rows = dict(zip(reversed(cells), reversed(table.rows), strict=True))
    values = {}
    for cell in dict.fromkeys(cells):
        try:
            values[cell] = read(first_rows[cell], column)
        except AstarlabError:
            with located(f"{table.row_word} {first_rows[cell].line}"):
                raise
    return list(map(values.__getitem__, cells))


def _names(table: GraphTable, column: int) -> list[str]:
    cells = _cells(table, column)
    return cells if all(cells) and "'" not in "".join(cells) else _column(table, column, table.name)


def _way(ways: dict[str, int], row: Row, column: int) -> int:
    if (word := row.cell(column).lower()) not in ways:
        raise AstarlabError(f"unknown one-way value {word!r}: write yes or no")
    return ways[word]


class Costs:
    """Reads costs, which may be typed with a unit or a currency if all have the same one."""

    def __init__(self, table: GraphTable, *, may_be_negative: bool) -> None:
        self._table = table
        self._may_be_negative = may_be_negative  # as in pgRouting, where that closes a direction
        self.unit = ""
        self._has_bare = False

    def in_column(self, table: GraphTable, column: int) -> list[float]:
        """Most columns have only plain numbers, which are read in one go."""
        cells = _cells(table, column)
        text = "\n".join(cells) + "\n"
        is_clear = "." not in text or (table.delimiter != ";" and PROVES_A_POINT.search(text))
        if is_clear and table.decimal != "comma" and PLAIN_COSTS.fullmatch(text):
            return [int(cost) if cost.is_integer() else cost for cost in map(float, cells)]
        return _column(table, column, self.of)

    def of(self, row: Row, column: int) -> float:
        """Infinity means that there is no edge."""
        cell = row.cell(column)
        if cell.lower() in INFINITY or (self._may_be_negative and not cell):
            return math.inf
        if not cell and not self._table.is_typed and self._table.keys[column] == "weight":
            return 1  # as in networkx
        text, unit = without_unit(self._table.text(row, column))
        self.unit = self.unit or unit
        self._has_bare = self._has_bare or not (unit or text in ("0", "-1"))
        if self.unit and self._has_bare and unit_in(self._table.header[column]) != self.unit:
            raise AstarlabError(f"only some costs are in {self.unit!r}: give all a unit, or none")
        if unit and unit.casefold() != self.unit.casefold():
            raise AstarlabError(f"the costs are in {self.unit!r} and in {unit!r}: use one unit")
        if (cost := self._table.value(text, column)) < 0 and self._may_be_negative:
            return math.inf
        return cost if 0 <= cost <= MAX_COST else checked_cost(cost, "the cost of the edge")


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
