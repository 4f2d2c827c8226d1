"""Edges that are not rows of cells: `A-B: 3`, and networkx's `A B {'weight': 3}`."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from astarlab.core import limits
from astarlab.core.errors import AstarlabError
from astarlab.formats.tables.ends import named_ends
from astarlab.formats.tables.layout import GraphTable, table_of_records
from astarlab.formats.text.rows import filled_lines
from astarlab.formats.text.table import Row

WORDS = r"\w++(?: (?!to )[^\W\d]\w*+)*+"
EDGE = re.compile(rf"({WORDS}) ?(<?--?>?|[–—→↔]|(?<= )to(?= )) ?({WORDS})")
WITH_COST = re.compile(rf"{EDGE.pattern}(?: ?[:=(] ?| )(-?\d++(?:\.\d++)?(?: ?[a-z]{{1,7}}+)?)\)?")
NEXT = re.compile(r"[,;] (?=.)")
UNCLEAR_LINKS = {"-", "–", "—", "to"}  # these do not say which way
NETWORKX = re.compile(r"([^\s,;{]++)[\s,;]++([^\s,;{]++)[\s,;]++(\{.*\})")


def table(text: str) -> GraphTable | None:
    """None if the text has another form."""
    opening = [line for _, line in filled_lines(text, opening=True)]
    if opening and NETWORKX.fullmatch(opening[0]) and "=" not in opening[0].partition("{")[0]:
        return table_of_records((at, _networkx_edge(at, line)) for at, line in filled_lines(text))
    if not _are_edges([WITH_COST.fullmatch(edge) for line in opening for edge in NEXT.split(line)]):
        return None
    lines = filled_lines(text)
    rows = _rows(((at, edge, []) for at, line in lines for edge in NEXT.split(line)), WITH_COST)
    return _with_ends(GraphTable(["edge", "cost"], [], ",", "point", is_typed=False), rows)


def with_edges_split(table: GraphTable) -> GraphTable:
    """The only column of words, if it has cells such as `A-B`, becomes a column for each end."""
    words = [at for at in range(len(table.header)) if not table.has_numbers(at)]
    if len(words) != 1 or len(table.header) < 2 or named_ends(table.keys):
        return table
    [column] = words
    if not _are_edges(list(map(EDGE.fullmatch, table.samples(column)))):
        return table

    def others(cells: list[str]) -> list[str]:
        return cells[:column] + cells[column + 1 :]

    rows = _rows(((row.line, row.cell(column), others(row.cells)) for row in table.rows), EDGE)
    return _with_ends(replace(table, header=["edge", *others(table.header)]), rows)


def _are_edges(matches: Sequence[re.Match[str] | None]) -> bool:
    """A name may have a dash in it, as "Saint-Malo" and "Room-1" do. Edges share their ends."""
    names = [name for edge in matches if edge for name in edge.group(1, 3)]
    is_mixed = len({name.isdecimal() for name in names}) > 1
    return all(matches) and not is_mixed and len(set(names)) < len(names)


def _rows(lines: Iterable[tuple[int, str, list[str]]], form: re.Pattern[str]) -> list[Row]:
    rows = []
    for at, text, other_cells in lines:
        if not (edge := form.fullmatch(text)):
            raise AstarlabError(f"line {at}: expected two nodes and a cost, as above")
        rows.append(Row(at, [*edge.groups(), *other_cells]))
    return rows


def _with_ends(table: GraphTable, rows: list[Row]) -> GraphTable:
    header = ["from", "directed", "to", *table.header[1:]]
    if all(row.cells[1] in UNCLEAR_LINKS for row in rows):
        del header[1]
        rows = [Row(at, [source, *rest]) for at, (source, _, *rest) in rows]
    return replace(table, header=header, rows=rows)


def _networkx_edge(at: int, line: str) -> dict[str, Any]:
    match = NETWORKX.fullmatch(line)
    try:
        if match and len(line) < limits.MAX_SCRIPT:
            data = re.sub(r"\bnp\.\w+\(", "(", match[3])  # numpy prints np.float64(3.0)
            values = {str(name): value for name, value in ast.literal_eval(data).items()}
            return {"from": match[1], "to": match[2]} | values
    except (SyntaxError, ValueError, TypeError, AttributeError, RecursionError, MemoryError):
        pass
    raise AstarlabError(
        f"line {at}: expected two nodes and their values, as in A B {{'weight': 3}}"
    )
