"""Finding the cells of a matrix among rows that also have titles, margins and numbers of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from string import ascii_lowercase

from astarlab.formats.text.parts import between, lines_named
from astarlab.formats.text.rows import Block
from astarlab.formats.text.source import OPENING_LINES
from astarlab.formats.text.table import Row, count_up, readings
from astarlab.reading.legend import AS_EMOJI
from astarlab.reading.matrix import USUAL_ROLES

MAX_EDGE_COLUMNS = 3
SAMPLE = 100  # cells of a row
MAX_CODES = 4  # wall, floor, start and goal
MAX_SIZES = 4  # numbers in a line that gives a size, or a start and a goal


@dataclass(frozen=True)
class Sheet:
    """`above` has the title or the header."""

    rows: list[Row]
    above: Sequence[Row] = ()
    unused: tuple[str, ...] = ()
    is_labelled: bool = False  # whether its rows and columns were numbered
    is_of_symbols: bool = False  # whether it is a grid though its characters are not known

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    @cached_property
    def sample(self) -> list[str]:
        """Its first cells, in lower case."""
        cells = chain.from_iterable(row.cells[:SAMPLE] for row in self.rows[:OPENING_LINES])
        return list(map(str.lower, cells))

    @property
    def has_header(self) -> bool:
        """Names such as V1, V2, V3 only count the columns, and edges do not have so many."""
        headers = (([cell for cell in row.cells if cell], row.cells) for row in self.above)
        return not self.is_labelled and any(
            len(names) > 1 and self.width in (len(names), len(cells))
            for names, cells in headers
            if not (self.width > MAX_SIZES and count_up(names))
        )

    @property
    def is_called_matrix(self) -> bool:
        return any("matrix" in cell.lower() for row in self.above for cell in row.cells)

    @property
    def looks_like_cells(self) -> bool:
        """Whether even a narrow table has the marks of a grid."""
        cells, rows = self.sample, self.rows[:OPENING_LINES]
        if not all(map(is_cell, cells)):
            return all(len(cell) == 1 for cell in cells) and not "".join(cells).isalnum()
        has_marks = len(rows) > 1 and (cells.count("s") == 1 or set(cells) <= {"0", "1"})
        loops = sum(row.cell(0) == row.cell(1) for row in rows)
        return has_marks or bool({"#", "inf", "."} & set(cells)) or 3 * loops >= len(rows)


@lru_cache(maxsize=1024)
def is_cell(text: str) -> bool:
    return text.lower() in USUAL_ROLES or bool(readings(text))


def numbers_the_columns(cells: list[str]) -> bool:
    """Whether it counts from 0 or 1, as a header may. A narrower row may be an edge."""
    return len(cells) > 3 + (cells[0] == "1") and cells[0].isdecimal() and count_up(cells)


def sheet_in(block: Block) -> Sheet | None:
    filled = [row for row in block.lines if row.cells]
    if not filled:
        return None
    has_columns = any(row.cells[1:] and is_cell(row.cells[-1]) for row in filled)

    def is_body(row: Row) -> bool:
        cells = list(filter(None, row.cells))
        words = [cell for cell in set(cells) if not is_cell(cell)]
        is_wordy = sum(map(cells.count, words[:2])) > (len(cells) > MAX_EDGE_COLUMNS)
        is_title = has_columns and len(row.cells) == 1 and bool(readings(cells[0]))
        return not (is_wordy or is_title)

    spread = filled[:: len(filled) // OPENING_LINES + 1]  # it rules out a long list at a glance
    if len(spread) < len(filled) and not (any(map(is_body, spread)) or _are_symbols(spread[1:-1])):
        return None
    body = _without_sizes(filled)
    if not (is_of_symbols := _are_symbols(body[:OPENING_LINES])):
        _, body, below = between(filled, is_body)
        if not body:
            return None
        while below and (below[0].cells[1:] or is_cell(below[0].cells[0])):  # these are no remark
            body.append(below.pop(0))
        body = _without_sizes(body)
    above = [row for row in filled if row.line < body[0].line]
    below = [row for row in filled if row.line > body[-1].line]
    if is_labelled := _is_labelled(body[0], body[1:], block.delimiter):
        del body[0]
    elif is_labelled := bool(above) and _is_labelled(above[-1], body, block.delimiter):
        above.pop()
    margin = is_labelled or min(next(x for x, cell in enumerate(r.cells) if cell) for r in body)
    if (
        not is_labelled
        and len(filled) < len(block.lines)
        and any("" in r.cells[margin:] for r in body)
    ):
        # Where blank cells are floor, so is a row of them.
        body = [row for row in block.lines if body[0].line <= row.line <= body[-1].line]
    rows = [Row(line, cells[margin:]) for line, cells in body] if margin else body
    return Sheet(rows, above, lines_named(above, below), is_labelled, is_of_symbols)


def _are_symbols(rows: list[Row]) -> bool:
    """Equally long rows of single characters, which repeat: names of nodes would not."""
    cells = set().union(*(row.cells for row in rows))
    symbols = {cell.replace(AS_EMOJI, "").lower() for cell in cells}
    width = max(len(row.cells) for row in rows)
    if len(rows) < 2 or width < 3 or any(len(symbol) > 1 for symbol in symbols - {"true", "false"}):
        return False
    if "" in symbols:  # then blank cells are floor, and may be left off the end of a row
        if width <= MAX_SIZES or len(symbols) > width or len(set(rows[0].cells)) == width:
            return False
    elif any(len(row.cells) < width for row in rows):
        return False
    repeating = sum(len(set(row.cells)) < len(row.cells) for row in rows)
    return not all(map(is_cell, symbols)) and 4 * repeating >= 3 * len(rows)


def _without_sizes(rows: list[Row]) -> list[Row]:
    """Leave out short lines of whole numbers above and below, if they cannot be cells.

    They give the size of the rest, or they have a number that a maze of a few codes does not.
    """
    width = max(len(row.cells) for row in rows)
    above, inner, below = between(rows, lambda row: len(row.cells) == width)
    outer = [row.cells for row in (*above, *below)]
    numbers = [cell for cells in outer for cell in cells]
    if any(len(cells) > MAX_SIZES for cells in outer) or not "".join(numbers).isdecimal():
        return rows
    if above and {str(width), str(len(inner))} <= set(numbers[:2]):
        return inner
    codes = set().union(*(row.cells for row in inner))
    is_maze = len(codes) <= MAX_CODES < min(width, len(inner))
    are_pairs = all(len(cells) in (1, 2, 4) and "" not in cells for cells in outer)
    return inner if is_maze and are_pairs and not set(numbers) <= codes else rows


def _is_labelled(top: Row, rows: list[Row], delimiter: str) -> bool:
    """Whether rows and columns are numbered around an empty corner, as pandas and R save them."""
    lacks_corner = delimiter == " " and bool(rows) and len(top.cells) == len(rows[-1].cells) - 1
    corner, *columns = ["", *top.cells] if lacks_corner else top.cells
    is_lettered = len(columns) > 3 and "".join(columns).lower() == ascii_lowercase[: len(columns)]
    are_counted = not corner and (is_lettered or count_up(columns))
    return are_counted and count_up([row.cells[0] for row in rows])
