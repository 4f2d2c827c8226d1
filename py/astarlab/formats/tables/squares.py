"""Finding a square of numbers in a table or a program, with the names of its rows and columns."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from astarlab.core import limits
from astarlab.core.errors import AstarlabError
from astarlab.formats.tables.road_columns import named_ends
from astarlab.formats.text.rows import delimiter_of, is_code, opening_rows, split_rows
from astarlab.formats.text.source import OPENING_LINES
from astarlab.formats.text.table import Row, readings
from astarlab.reading.columns import key
from astarlab.worlds.graph.finding import plain

INFINITY = re.compile(
    r"""(?:\w+\.|float\(["'])?(?:inf|infinity|∞|maxsize|int_max|max_value)["')]*"""
)
BLANKS = {"", "-", "–", "—", "x", "-1", "none", "null", "nan", "na", "n/a"}
BLANK_ROWS = " \t,;\r\n"  # a spreadsheet may save hundreds of them
WORD = re.compile(r"\w")
# Rows in brackets or braces, one after another, as in a program.
BRACKETS = r"[\[{]([^\[\]{}]*+)[\]}]"
BRACKETED_ROWS = re.compile(rf"(?:{BRACKETS}[\s,]*+(?:(?:#|//)[^\n\r]*+\s*+)*+){{2,}}+")
QUOTED = r"""(?:"[^"\n]++"|'[^'\n]++')"""
LIST_OF_NAMES = re.compile(rf"[=:]\s*+[\[{{(](?:\s*+{QUOTED},?)++\s*+[\]}})]")
NAMED_AS_GRAPH = re.compile(r"(?:graph|adj)[\w\[\]]*+\s*+=[^=\[{]{0,20}[\[{]\s*+$", re.IGNORECASE)


class Matrix(NamedTuple):
    rows: list[Row]  # without their names
    sources: list[str]
    targets: list[str]
    delimiter: str = ","
    is_named: bool = False  # with words, so that it cannot be a grid
    is_called_graph: bool = False
    unused: tuple[str, ...] = ()

    @property
    def is_symmetric(self) -> bool:
        rows = self.rows
        return self.sources == self.targets and all(
            _is_same(row.cell(x), rows[x].cell(y)) for y, row in enumerate(rows) for x in range(y)
        )

    @property
    def has_empty_diagonal(self) -> bool:
        return all(is_empty(row.cell(at)) for at, row in enumerate(self.rows))


def likely_matrix(text: str) -> Matrix | None:
    """The opening rows rule out most large grids and lists, so that these are not split twice."""
    text = text.rstrip(BLANK_ROWS)
    if not is_code(text):
        rows = opening_rows(text, delimiter_of(text) or " ")
        if len(rows) < 2 or not _are_mostly_values([Row(at, cells[1:]) for at, cells in rows[1:]]):
            return None
        if not any(readings(cell) for row in rows[1:] for cell in row.cells[1:]):
            return None
        if limits.line_breaks(text) > 2 * max(len(row.cells) for row in rows) + 2 * OPENING_LINES:
            return None
        has_words = not all(_is_value(cell) for row in rows for cell in row.cells[:2])
        if not has_words and not any(
            all(is_empty(row.cell(at + shift)) for at, row in enumerate(rows[2:], 2))
            for shift in (-2, -1, 0)
        ):
            return None
    elif len(text) > limits.MAX_SCRIPT:
        return None
    return matrix_in(text)


def matrix_in(text: str) -> Matrix | None:
    text = text.rstrip(BLANK_ROWS)
    if is_code(text):
        return next(_in_brackets(text), None)
    if limits.line_breaks(text) > 2 * (limits.MAX_COLUMNS + OPENING_LINES):
        return None
    delimiter = delimiter_of(text) or " "
    with suppress(AstarlabError):  # such as too many columns
        rows = split_rows(text, delimiter)
        remarks = []
        while len(rows) > 3 and _is_remark(rows[-1], rows[:3]):
            remarks.append(f"line {rows.pop().line}")
        for first in range(min(3, len(rows) - 1)):  # under a title, or the number of nodes
            unused = (*(f"line {row.line}" for row in rows[:first]), *reversed(remarks))
            if matrix := _square(rows[first:]):
                return matrix._replace(delimiter=delimiter, unused=unused)
            # A column of ids may stand before the names.
            matrix = _square([Row(at, cells[1:] or [""]) for at, cells in rows[first:]])
            if matrix and matrix.is_named and matrix.sources == matrix.targets:
                return matrix._replace(delimiter=delimiter, unused=(*unused, "the first column"))
            if len(rows[first].cells) >= len(rows[first + 1].cells) and delimiter != " ":
                break
    return None


def _is_remark(row: Row, top: list[Row]) -> bool:
    """Whether it is a single cell that is no number, and not the name of a column."""
    first, *others = filter(None, row.cells)
    is_value = bool(readings(first))
    return not (others or is_value or any(first in above.cells for above in top))


def _square(rows: list[Row]) -> Matrix | None:
    """The rows as a matrix with names above it and beside it, or in one place, or in none."""
    top, *body = rows
    heads = [row.cells[0] for row in body]
    inner = [Row(row.line, row.cells[1:]) for row in body]
    spelled = {plain(head): head for head in heads}
    has_corner = plain(top.cells[0]) not in spelled
    names = [spelled.get(plain(name), name) for name in top.cells[has_corner:]]
    if len(body) > 1 and len(set(names)) == len(names) and all(map(WORD.search, names)):
        shared = len(set(heads) & set(names))
        few, many = sorted((len(heads), len(names)))
        is_shared = 2 * shared > many or (shared > 1 and 4 * shared > 3 * few)
        are_words = not any(readings(name) or name == "inf" for name in names)
        if is_shared and are_words and _are_mostly_values(inner):
            return Matrix(inner, heads, names, is_named=True)
        # The first row of any symmetric matrix equals its first column, but then the corner is
        # like the rest of the diagonal.
        corner = top.cells[0]
        is_label = not readings(corner) and (corner != inner[0].cell(0) or _count_up(names))
        if names == heads and (is_label or not has_corner) and _are_values(inner, len(names)):
            return Matrix(inner, heads, names)
    if not any(map(_is_value, top.cells)) and len(top.cells) == len(body):
        matrix = Matrix(body, top.cells, top.cells, is_named=True)
        is_road_list = bool(named_ends(list(map(key, top.cells))))
        fits = _are_values(body, len(body)) and matrix.has_empty_diagonal and not is_road_list
        return matrix if fits and len(set(filter(WORD.search, top.cells))) == len(body) else None
    if not _is_value(top.cells[0]):
        names = [row.cells[0] for row in rows]
        matrix = Matrix([Row(line, cells[1:]) for line, cells in rows], names, names, is_named=True)
        fits = len(rows) > 2 and _are_values(matrix.rows, len(rows)) and "inf" not in names
        return matrix if fits and matrix.has_empty_diagonal and matrix.is_symmetric else None
    return _bare(rows)


def _bare(rows: list[Row]) -> Matrix | None:
    names = [str(at) for at in range(len(rows))]
    widths = {len(row.cells) for row in rows}
    # A row is shorter where it ends in blanks, as the last does if the diagonal is blank.
    is_wide = max(widths) == len(rows) or (len(widths) > 1 and max(widths) == len(rows) - 1)
    is_count = len(rows[0].cells) == 1 and not is_empty(rows[0].cells[0])
    fits = is_wide and not is_count and _are_values(rows, len(rows))
    return Matrix(rows, names, names) if fits else None


def _in_brackets(text: str) -> Iterator[Matrix]:
    text = re.sub(r"\\(?=[\r\n])", "", text)  # it only continues a line
    for run in BRACKETED_ROWS.finditer(text):
        rows = []
        for at, inside in enumerate(re.findall(BRACKETS, run[0]), 1):
            cells = inside.split(",") if "," in inside else inside.split()
            rows.append(Row(at, [cell.strip() for cell in cells if cell.strip()]))
        if len(rows) <= limits.MAX_COLUMNS and (matrix := _bare(rows)):
            before = text[max(0, run.start() - 80) : run.start()]
            if names := _names_in_program(text, len(rows)):
                matrix = matrix._replace(sources=names, targets=names)
            yield matrix._replace(is_called_graph=bool(NAMED_AS_GRAPH.search(before)))


def _names_in_program(text: str, size: int) -> list[str]:
    """The program's one list of as many different names as there are nodes, if it has one."""
    lists = {tuple(re.findall(QUOTED, found)) for found in LIST_OF_NAMES.findall(text)}
    fitting = [names for names in lists if len(names) == len(set(names)) == size]
    return [name[1:-1] for name in fitting[0]] if len(fitting) == 1 else []


def _are_values(rows: list[Row], width: int) -> bool:
    return all(len(row.cells) <= width and all(map(_is_value, row.cells)) for row in rows)


def _count_up(names: list[str]) -> bool:
    return any(names == [str(at) for at in range(first, first + len(names))] for first in (0, 1))


def _are_mostly_values(rows: list[Row]) -> bool:
    cells = [cell for row in rows for cell in row.cells]
    return 2 * sum(map(_is_value, cells)) > len(cells)


def _is_same(one: str, other: str) -> bool:
    return one == other or not readings(one).items().isdisjoint(readings(other).items())


@lru_cache(maxsize=1024)
def _is_value(cell: str) -> bool:
    return is_empty(cell) or bool(readings(cell))


def is_empty(cell: str) -> bool:
    return cell.lower() in BLANKS or is_zero(cell) or bool(INFINITY.fullmatch(cell.lower()))


def is_zero(cell: str) -> bool:
    return 0 in readings(cell).values()
