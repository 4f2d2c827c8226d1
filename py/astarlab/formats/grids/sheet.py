"""Finding the cells of a matrix in delimited text, among titles, margins and numbered rows."""

import csv
import re
import sys
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_lowercase, digits

from astarlab.formats.text.table import Row, readings
from astarlab.reading.captions import NUMBERS
from astarlab.reading.legend import AS_EMOJI
from astarlab.reading.matrix import USUAL_ROLES

BOOLEANS = {"true", "false"}
DELIMITERS = ";\t, "  # commas come late, as they may be decimal ones
MAX_CODES = 4  # wall, floor, start and goal
MAX_TITLES = 5  # lines
MAX_UNUSED = 10  # lines that are named
MAX_HEADER_NUMBERS = 4  # in a line that gives a size, or a start and a goal


@dataclass(frozen=True)
class Sheet:
    """Cells in lower case. `above` is the title or header. `labelled` means numbered rows."""

    delimiter: str
    above: list[Row]
    rows: list[Row]
    labelled: bool
    unused: tuple[str, ...] = ()

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    @property
    def cells(self) -> list[str]:
        return [cell for row in self.rows for cell in row.cells]

    @property
    def has_header(self) -> bool:
        """Names such as V1, V2, V3 only count the columns, and edges do not have so many."""
        headers = [row.cells for row in self.above if len(row.cells) == self.width > 1]
        is_wide = self.width > MAX_HEADER_NUMBERS
        return any(not (self.labelled or (is_wide and _count_up(cells))) for cells in headers)

    @property
    def is_called_matrix(self) -> bool:
        return any("matrix" in cell for row in self.above for cell in row.cells)


@lru_cache(maxsize=1024)
def is_cell(text: str) -> bool:
    return text in USUAL_ROLES or bool(readings(text))


def numbers_the_columns(cells: list[str]) -> bool:
    """Whether it counts from 0 or 1, as a header may. A narrower row may be an edge."""
    first = int(cells[0] == "1")
    return len(cells) > 3 + first and cells == list(map(str, range(first, first + len(cells))))


def find_sheet(lines: list[str]) -> Sheet | None:
    """Use the first delimiter that gives columns in which 90% of the values could be cells."""
    for delimiter in DELIMITERS:
        if sheet := _symbols(lines, delimiter):
            return sheet
        sheet = split(lines, delimiter)
        if sheet and sheet.width > 1:
            cells = sheet.cells
            titles = [row for row in sheet.above if not NUMBERS.fullmatch(" ".join(row.cells))]
            if sum(map(is_cell, cells)) >= 0.9 * len(cells) and len(titles) <= MAX_TITLES:
                return sheet
    column = split(lines, ",")
    if column and column.width == 1 and column.is_called_matrix:
        return column if len(column.above) <= MAX_TITLES else None
    return None


def split(lines: list[str], delimiter: str) -> Sheet | None:
    if sheet := _symbols(lines, delimiter):
        return sheet
    rows = [Row(at, _cells(line, delimiter)) for at, line in enumerate(lines, 1)]
    filled = [row for row in rows if row.cells]
    if not filled:
        return None
    # The matrix starts at the first row that is mostly cells, and a lone number is a title.
    least = min(2, max(len(row.cells) for row in filled))
    first = next((at for at, row in enumerate(filled) if _is_body(row.cells, least)), None)
    if first is None:
        return None
    body = filled[first:]
    while delimiter != " " and len(body) > 1 and _is_remark(body[-1].cells):
        body.pop()
    body = _without_size(body)
    above = [row for row in filled if row.line < body[0].line]
    unused = [f"line {row.line}" for row in filled if not body[0].line <= row.line <= body[-1].line]
    if delimiter == " " and _is_labelled(cornered := [Row(0, ["", *body[0].cells]), *body[1:]]):
        body = cornered if len(cornered[0].cells) == len(body[-1].cells) else body
    if labelled := _is_labelled(body):
        body = body[1:]
    elif labelled := bool(above) and _is_labelled([above[-1], *body]):
        unused.remove(f"line {above.pop().line}")
    if labelled:
        body = [Row(row.line, row.cells[1:]) for row in body]
    margin = min(next((x for x, cell in enumerate(row.cells) if cell), 0) for row in body)
    if not labelled and any("" in row.cells[margin:] for row in body):
        # Where blank cells are floor, so is a row of them.
        between = rows[body[0].line - 1 : body[-1].line]
        body = [row for row in between if row.cells or delimiter in lines[row.line - 1]]
    above = [Row(row.line, [cell for cell in row.cells if cell]) for row in above]
    body = [Row(row.line, row.cells[margin:]) for row in body]
    return Sheet(delimiter, above, body, labelled, tuple(unused[:MAX_UNUSED]))


def _symbols(lines: list[str], delimiter: str) -> Sheet | None:
    """Equally long rows of single characters, if they repeat: names of nodes would not."""
    filled: list[Row] = []
    for at, line in enumerate(lines, 1):
        if cells := _cells(line.replace(AS_EMOJI, ""), delimiter):
            is_numbers = len(cells) <= MAX_HEADER_NUMBERS and "".join(cells).isdecimal()
            if max(map(len, cells)) > 1 and not is_numbers and not set(cells) <= BOOLEANS:
                return None
            filled.append(Row(at, cells))
    rows = _without_size(filled) if filled else []
    unused = [f"line {row.line}" for row in filled if not rows[0].line <= row.line <= rows[-1].line]
    sheet = Sheet(delimiter, [], rows, False, tuple(unused[:MAX_UNUSED]))
    symbols = set(sheet.cells)
    if len(rows) < 2 or sheet.width < 3 or any(len(symbol) > 1 for symbol in symbols - BOOLEANS):
        return None
    # Blank cells are floor, and may be left off the end of a row.
    if "" in symbols:
        is_header = len(set(rows[0].cells)) == sheet.width
        if sheet.width <= MAX_HEADER_NUMBERS or len(symbols) > sheet.width or is_header:
            return None
    elif any(len(row.cells) < sheet.width for row in rows):
        return None
    repeating = sum(len(set(row.cells)) < len(row.cells) for row in rows)
    is_new = not all(map(is_cell, symbols))
    return sheet if is_new and 4 * repeating >= 3 * len(rows) else None


def _without_size(body: list[Row]) -> list[Row]:
    """Leave out short lines of whole numbers above and below, if they cannot be cells.

    They give the size of the rest, or they have a number that a maze of a few codes does not.
    """
    width = max(len(row.cells) for row in body)
    full = [at for at, row in enumerate(body) if len(row.cells) == width]
    inner, outer = body[full[0] : full[-1] + 1], body[: full[0]] + body[full[-1] + 1 :]
    numbers = [cell for row in outer for cell in row.cells]
    if (
        any(len(row.cells) > MAX_HEADER_NUMBERS for row in outer)
        or not "".join(numbers).isdecimal()
    ):
        return body
    if full[0] and {str(width), str(len(inner))} <= set(numbers[:2]):
        return inner
    codes = {cell for row in inner for cell in row.cells}
    is_maze = len(codes) <= MAX_CODES < min(width, len(inner))
    are_pairs = all(len(row.cells) in (1, 2, 4) and "" not in row.cells for row in outer)
    return inner if is_maze and are_pairs and not set(numbers) <= codes else body


def _cells(line: str, delimiter: str) -> list[str]:
    line = line.lower()
    if delimiter == " ":
        fields = line.split()
    elif '"' in line and len(line) < csv.field_size_limit():
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        fields = line.split(delimiter)
    # Equal cells share one string, which a large matrix needs to fit in memory.
    cells = [sys.intern(field.strip().strip("'\" ")) for field in fields]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_body(cells: list[str], least: int) -> bool:
    filled = [cell for cell in cells if cell]
    words = [cell for cell in filled if not is_cell(cell)]
    if words and (len(words) > 1 or len(filled) < 4):
        return False
    return len(cells) >= least or not re.search(r"\d", filled[0])


def _is_remark(cells: list[str]) -> bool:
    return len(cells) == 1 and not is_cell(cells[0])


def _is_labelled(rows: list[Row]) -> bool:
    """Whether rows and columns are numbered around an empty corner, as pandas and R save them."""
    corner, *columns = rows[0].cells
    numbers = [row.cells[0] for row in rows[1:]]
    is_lettered = "".join(columns) == ascii_lowercase[: len(columns)] and len(columns) > 3
    return not corner and (is_lettered or _count_up(columns)) and _count_up(numbers)


def _count_up(labels: list[str]) -> bool:
    """Whether they count from 0 or 1, perhaps after one word, as in V1, V2, V3."""
    word = labels[0].rstrip(digits) if labels else ""
    counted = ([f"{word}{at + n}" for n in range(len(labels))] for at in (0, 1))
    return len(labels) > 1 and labels in counted
