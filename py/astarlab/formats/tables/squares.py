"""Finding a square of numbers in a table, with the names of its rows and columns."""

import re
from functools import lru_cache
from typing import NamedTuple

from astarlab.core import limits
from astarlab.formats.tables.ends import named_ends
from astarlab.formats.text.parts import MAX_SPARE, between, lines_named
from astarlab.formats.text.rows import Block
from astarlab.formats.text.source import OPENING_LINES
from astarlab.formats.text.table import INFINITY, Row, count_up, readings
from astarlab.reading.columns import key
from astarlab.worlds.graph.finding import plain

BLANKS = {"", "-", "–", "—", "x", "-1", "none", "null", "nan", "na", "n/a"}
WORD = re.compile(r"\w")


class Matrix(NamedTuple):
    rows: list[Row]  # without their names
    sources: list[str]
    targets: list[str]
    delimiter: str = ","
    is_named: bool = False  # with words, so that it cannot be a grid
    unused: tuple[str, ...] = ()

    @property
    def is_symmetric(self) -> bool:
        rows = self.rows
        return self.sources == self.targets and all(
            _is_same(row.cell(x), rows[x].cell(y)) for y, row in enumerate(rows) for x in range(y)
        )

    @property
    def is_triangle(self) -> bool:
        """Whether one half is left blank, as in the table of distances of a road atlas."""
        size, rows = len(self.rows), list(enumerate(self.rows))
        below = sum(bool(cell) for at, row in rows for cell in row.cells[:at])
        above = sum(bool(cell) for at, row in rows for cell in row.cells[at + 1 :])
        return self.sources == self.targets and {below, above} == {0, size * (size - 1) // 2}

    @property
    def has_empty_diagonal(self) -> bool:
        return all(is_empty(row.cell(at)) for at, row in enumerate(self.rows))


def matrix_in(block: Block) -> Matrix | None:
    rows, top = block.rows, block.rows[:3]
    if not rows:
        return None
    width = max((len(row.cells) for row in rows[:OPENING_LINES]), default=0)
    if width > limits.MAX_COLUMNS or len(rows) > 2 * (
        max(width, len(rows[-1].cells)) + OPENING_LINES
    ):
        return None
    _, rows, remarks = between(rows, lambda row: row in top or not _is_remark(row, top))
    for first in range(min(MAX_SPARE + 1, len(rows) - 1)):
        unused = lines_named(rows[:first], remarks)
        if matrix := _square(rows[first:]):
            return matrix._replace(delimiter=block.delimiter, unused=unused)
        if not all(map(_is_value, rows[first].cells)):  # a column of ids may stand before the names
            matrix = _square([Row(at, cells[1:] or [""]) for at, cells in rows[first:]])
            if matrix and matrix.is_named and matrix.sources == matrix.targets:
                unused += ("the first column",)
                return matrix._replace(delimiter=block.delimiter, unused=unused)
        if len(rows[first].cells) >= len(rows[first + 1].cells) and block.delimiter != " ":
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
        is_label = not readings(corner) and (corner != inner[0].cell(0) or count_up(names))
        if names == heads and (is_label or not has_corner) and _are_values(inner, len(names)):
            return Matrix(inner, heads, names)
    if not any(map(_is_value, top.cells)) and len(top.cells) == len(body):
        matrix = Matrix(body, top.cells, top.cells, is_named=True)
        is_road_list = named_ends(list(map(key, top.cells))) and not matrix.is_symmetric
        fits = _are_values(body, len(body)) and matrix.has_empty_diagonal and not is_road_list
        return matrix if fits and len(set(filter(WORD.search, top.cells))) == len(body) else None
    if not _is_value(top.cells[0]):
        names = [row.cells[0] for row in rows]
        matrix = Matrix([Row(line, cells[1:]) for line, cells in rows], names, names, is_named=True)
        fits = len(rows) > 2 and _are_values(matrix.rows, len(rows)) and "inf" not in names
        return matrix if fits and matrix.has_empty_diagonal and matrix.is_symmetric else None
    return bare(rows)


def _unfolded(rows: list[Row]) -> list[Row]:
    """Half of a matrix may be written from the left margin, with or without its diagonal."""
    widths, steps = [len(row.cells) for row in rows], list(range(1, len(rows) + 1))
    if len(rows) > 2 and widths == steps and not all(is_zero(row.cells[-1]) for row in rows):
        return [Row(rows[0].line, [""]), *rows]
    if len(rows) < 3 or widths[::-1] != steps:
        return rows
    skip = not all(is_zero(row.cells[0]) for row in rows)
    moved = [Row(line, [""] * at + cells) for at, (line, cells) in enumerate(rows, skip)]
    return moved + [Row(rows[-1].line, [""])] * skip


def bare(rows: list[Row]) -> Matrix | None:
    """A matrix whose nodes are 0, 1 and so on."""
    rows = _unfolded(rows)
    names = [str(at) for at in range(len(rows))]
    widths = {len(row.cells) for row in rows}
    # A row is shorter where it ends in blanks, as the last does if the diagonal is blank.
    is_wide = max(widths) == len(rows) or (len(widths) > 1 and max(widths) == len(rows) - 1)
    is_count = len(rows[0].cells) == 1 and not is_empty(rows[0].cells[0])
    fits = is_wide and not is_count and _are_values(rows, len(rows))
    return Matrix(rows, names, names) if fits else None


def _are_values(rows: list[Row], width: int) -> bool:
    cells = [row.cells for row in rows]
    return max(map(len, cells)) <= width and all(map(_is_value, set().union(*cells)))


def _are_mostly_values(rows: list[Row]) -> bool:
    cells = [cell for row in rows for cell in row.cells]
    return 2 * sum(map(_is_value, cells)) > len(cells)


def _is_same(one: str, other: str) -> bool:
    return one == other or not readings(one).items().isdisjoint(readings(other).items())


@lru_cache(maxsize=1024)
def _is_value(cell: str) -> bool:
    return is_empty(cell) or bool(readings(cell))


def is_empty(cell: str) -> bool:
    return cell.lower() in BLANKS or is_zero(cell) or cell.lower() in INFINITY


def is_zero(cell: str) -> bool:
    return 0 in readings(cell).values()
