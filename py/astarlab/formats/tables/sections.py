"""One text may hold several tables: its edges, and before or after them its nodes."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.formats.tables.layout import GraphTable
from astarlab.formats.text.parts import lines_named
from astarlab.formats.text.table import Row, is_whole

MAX_SECTIONS, MAX_PARTS = 4, 10  # that are read together, and that a question offers


def tables_in(rows: list[Row], table_of: Callable[[list[Row]], GraphTable]) -> list[GraphTable]:
    """The edges, and then any tables of their nodes."""
    sections = _sections(rows)
    if len(sections) > 1 and (tables := _edges_and_nodes(sections, table_of)):
        return tables
    # Lines that are left out, or further counts among the rows, show that there is another list.
    table = None if _has_counted_lists(sections) else table_of(rows)
    left_out = [each for each in sections if table and each[0].line > table.rows[-1].line]
    if not table or any(_is_another_list(section, table) for section in left_out):
        raise AmbiguousError("there are several tables in it", "part", lines_named(*sections))
    return [table]


def _has_counted_lists(sections: list[list[Row]]) -> bool:
    """Whether a later one is under its own count, and as wide as the first."""
    return any(
        top.cells == [str(len(rows))] and len(rows[-1].cells) >= len(sections[0][-1].cells)
        for top, *rows in sections[1:]
    )


def _edges_and_nodes(
    sections: list[list[Row]], table_of: Callable[[list[Row]], GraphTable]
) -> list[GraphTable]:
    if len(sections) > MAX_SECTIONS:
        return []
    (top, *first), *between, last = sections
    has_counts = all(map(is_whole, top.cells)) and _shape(top) != _shape(first[0])
    if has_counts and len(first[-1].cells) < len(last[len(last) // 2].cells):
        sections = [first, *between, [top, *last]]  # the counts are about the edges
    try:
        tables = list(map(table_of, sections))
    except AstarlabError:
        return []
    for edges in tables:
        ends = {cell for row in edges.rows for cell in row.cells[:2]}
        about_nodes = [each for each in tables if each is not edges and _lists(each, ends)]
        others = [each for each in tables if each is not edges and not _lists(each, ends)]
        # Pairs under a line of their own are what a program is asked about the edges.
        if about_nodes and all(len(t.header) < len(edges.header) and t.unused for t in others):
            unused = (*edges.unused, *lines_named(*(other.rows for other in others)))
            nodes = [replace(each, holds="nodes") for each in about_nodes]
            return [replace(edges, unused=unused), *nodes]
    return []


def _is_another_list(section: list[Row], edges: GraphTable) -> bool:
    """Remarks have lines of any length, and what a program is asked is narrower than the edges."""
    body = section[1:]
    widths = {len(row.cells) for row in body}
    if len(body) < 2 or len(widths) > 1:
        return False
    ends = {cell for row in edges.rows for cell in row.cells[:2]}
    return max(widths) >= len(edges.header) or not all(row.cells[0] in ends for row in body)


def _sections(rows: list[Row]) -> list[list[Row]]:
    """Runs of like rows, each with the single rows above it: its title, count or header."""
    is_unbroken = rows and rows[-1].line - rows[0].line < len(rows)
    if is_unbroken and all(len(cells) > 2 and cells[2][:1].isdigit() for _, cells in rows[1:]):
        return [rows]  # most lists, at a tenth of the work
    sections: list[list[Row]] = []
    has_data = True
    for shape, run in groupby(rows, _shape):
        like_rows = list(run)
        has_room = has_data and len(sections) < MAX_PARTS  # the last has all the rest
        if not sections or (has_room and _is_break(sections[-1][-1], like_rows[0])):
            sections.append([])
            has_data = False
        sections[-1] += like_rows
        has_data = has_data or (len(shape) > 1 and len(like_rows) > 1)
    if not has_data and len(sections) > 1:  # closing lines
        sections[-2:] = [sections[-2] + sections[-1]]
    return sections


def _is_break(above: Row, row: Row) -> bool:
    """A node that is named by a number, among nodes with words, starts no new table."""
    is_header = any(_shape(above)) and not any(_shape(row))
    is_wider_or_narrower = min(len(row.cells), 3) != min(len(above.cells), 3)
    return is_header or is_wider_or_narrower or row.line > above.line + 1


def _shape(row: Row) -> list[bool]:
    """Which of its first cells look like numbers."""
    return [cell[-1:].isdigit() and not cell[0].isalpha() for cell in row.cells[:3]]


def _lists(table: GraphTable, ends: set[str]) -> bool:
    """Whether the table has one row for each of these nodes, and is no list of edges itself."""
    names = {row.cell(0) for row in table.rows}
    are_edges = all(row.cell(1) in ends and row.cell(1) != row.cell(0) for row in table.rows)
    if are_edges or len(names) < len(table.rows):
        return False
    if any(map(str.isdecimal, names | ends)):
        return ends <= names
    return 2 * len(names & ends) >= max(len(names), len(ends)) and table.has_numbers(1)
