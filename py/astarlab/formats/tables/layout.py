"""Which rows of a table are its data, and which are its title, counts, header or closing line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from astarlab.core import limits
from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.core.wording import node_name
from astarlab.formats.options import Options
from astarlab.formats.text.parts import lines_named, require_nearly_all
from astarlab.formats.text.source import OPENING_LINES
from astarlab.formats.text.table import Row, Table, count_up, is_whole, readings, tidy, without_unit
from astarlab.reading.columns import key

IsHeader = Callable[[Sequence[str]], bool]  # it is given the keys of a row
START = re.compile(r"(start|source|initial)(_?(node|city|state|vertex))?")
GOAL = re.compile(r"(goal|end|target|destination|stop)(_?(node|city|state|vertex))?")
SUMMARY = re.compile(r"(grand_)?totaa?l[es]?(_.+)?|sum|summe|suma|gesamt|average|mean|итого|合计")


class Direction(Enum):
    """What the form of a file says about its edges."""

    ONE_WAY = auto()
    TWO_WAY = auto()
    BY_PAIRS = auto()  # two-way if no pair is listed both ways
    UNKNOWN = auto()


@dataclass(frozen=True)
class GraphTable(Table):
    """A table of edges or of nodes, with all else that its file says about the graph."""

    has_header: bool = True  # without one, only their order says what the columns are
    is_typed: bool = True  # False if a reader made it, from a dict or a matrix
    title: str = ""  # the name of its file
    row_word: str = "line"  # what the numbers of its rows count
    direction: Direction = Direction.BY_PAIRS
    is_direction_stated: bool = False  # by a key or a class, and not only by the form
    nodes: Sequence[str] = ()  # perhaps with some that have no edge
    start: str = ""
    goal: str = ""
    unused: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()  # as in `Reading`
    holds: Literal["edges", "nodes", None] = None  # if its place in the file says which


class Top(NamedTuple):
    above: list[Row]  # titles and counts
    header: Row | None
    width: int

    @property
    def size(self) -> int:
        return len(self.above) + bool(self.header)

    @property
    def counts(self) -> list[int]:
        rows = (row.cells for row in self.above)
        return [int(cell) for cells in rows if all(map(is_whole, cells)) for cell in cells]


def table_of_records(records: Iterable[tuple[int, Mapping[str, Any]]], **about: Any) -> GraphTable:
    """A table with a row for each record, which is given with its number."""
    records = list(records)
    header = list(dict.fromkeys(name for _, record in records for name in record))
    limits.require_at_most(limits.MAX_COLUMNS, len(header), "columns")
    limits.require_at_most(limits.MAX_VALUES, len(header) * len(records), "values")
    rows = [Row(at, [cell_of(record.get(name)) for name in header]) for at, record in records]
    return GraphTable(header or ["from", "to"], rows, ",", "point", is_typed=False, **about)


def cell_of(value: Any) -> str:
    try:
        return (
            "" if value is None else tidy(node_name(tuple(value) if type(value) is list else value))
        )
    except ValueError:  # Python refuses to print an int of thousands of digits
        raise AstarlabError("a number is too large") from None


def table_of_rows(
    rows: list[Row], delimiter: str, is_header: IsHeader, options: Options
) -> GraphTable:
    if rows and counts_and_ends(rows, len(rows) - 1):  # read it as if the ends came last
        line, cells = rows[0]
        rows = [Row(line, cells[:2]), *rows[1:], Row(line, cells[2:])]
    rows, named = _without_named_ends(rows)
    top = _top_of(rows, is_header, options.header, has_marks=delimiter != " ")
    if not (top.header or top.counts) and _first_row_counts(rows[top.size :], options.header):
        top = top._replace(above=rows[: top.size + 1])
    rows = rows[top.size :]
    require_nearly_all(rows, len(top.above) if rows and not top.header else 0, options.part)
    if not top.header and options.header is None:
        _ask_about_first_row(rows)
    if top.header:  # Files that were joined repeat their header.
        rows = [row for row in rows if row.cells != top.header.cells]
    if not rows:
        raise AstarlabError("the table has no rows")
    if not top.width:
        raise AstarlabError("each line has only one value, but an edge needs two ends")
    end = _end_of_data(rows, top, delimiter)
    while end > 1 and _is_summary(rows[end - 1]):
        end -= 1
    rows, below = rows[:end], rows[end:]
    names = top.header.cells if top.header else [str(at + 1) for at in range(top.width)]
    if top.header and _has_index(rows, len(names)):
        names = ["", *names]
    for row in rows:
        if len(row.cells) > len(names):
            raise AstarlabError(
                f"line {row.line}: {len(row.cells)} values for {len(names)} columns. If a name has"
                f" {delimiter!r} in it, put it in quotes"
            )
    table = GraphTable(names, rows, delimiter, options.decimal, has_header=bool(top.header))
    table = replace(table, start=named.get(START, ""), goal=named.get(GOAL, ""))
    above = top.above
    if len(top.counts) == 2 and (nodes := _counted_nodes(top.counts, rows)):
        table, above = replace(table, nodes=nodes), [row for row in above if _is_wordy(row)]
    if top.counts and len(below) == 1 and len(below[0].cells) == 2:
        start, goal = below[0].cells
        if {start, goal} <= {*table.nodes, *_ends_in(rows)}:
            table, below = replace(table, start=start, goal=goal), []
    return replace(table, unused=lines_named(above, below))


def _without_named_ends(rows: list[Row]) -> tuple[list[Row], dict[re.Pattern[str], str]]:
    """Take out two lines such as `start: A` and `goal: G`, above or below edges with costs."""
    for pair, others in (rows[:2], slice(2, None)), (rows[-2:], slice(-2)):
        named = {
            pattern: row.cells[1]
            for row, pattern in zip(pair, (START, GOAL), strict=False)
            if len(row.cells) == 2 and pattern.fullmatch(key(row.cells[0]))
        }
        if len(named) == 2 and any(row.cells[2:] for row in rows):
            return rows[others], named
    return rows, {}


def counts_and_ends(rows: list[Row], edges: int) -> bool:
    """Whether the first row counts the nodes and the edges, and then names a start and a goal."""
    first = rows[0].cells
    fits = len(first) == 4 and all(map(is_whole, first)) and int(first[1]) == edges
    return fits and {len(row.cells) for row in rows[1:OPENING_LINES]} == {3}


def _top_of(
    rows: list[Row], is_header: IsHeader, has_header: bool | None, *, has_marks: bool
) -> Top:
    """What stands above the data. `has_header` is the user's word on that, if there is one.

    Where marks part the cells, a header may be wider than its rows: their last cells are blank.
    """
    opening = rows[:OPENING_LINES]
    with_numbers = [row for row in opening if not _is_wordy(row)]

    def has_known_name(row: Row) -> bool:
        others = (other for other in opening if other.cells != row.cells)
        return not _ends_in(others).isdisjoint(filter(None, row.cells[:2]))

    for at, row in enumerate(opening if has_header is not False else ()):
        if sum(len(r.cells) > 2 for r in with_numbers if r.line < row.line) > 1:
            break  # the data has begun
        could_be_edge = len(row.cells) == 2 or not with_numbers
        is_an_edge = could_be_edge and has_known_name(row)  # such as "u,v" among letters
        if (
            row.cells[1:]
            and _is_wordy(row)
            and is_header(list(map(key, row.cells)))
            and not is_an_edge
        ):
            return Top(opening[:at], row, len(row.cells))

    several = [row for row in opening if len(row.cells) > 1]
    widths = Counter(len(row.cells) for row in [r for r in several if r in with_numbers] or several)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    at = 0
    while at + 1 < len(opening):
        row = opening[at]
        is_short = len(row.cells) < width
        is_words = bool(with_numbers) and _is_wordy(row) and row.line < with_numbers[-1].line
        is_edge = len(row.cells) == 3 and any(len(r.cells) == 3 for r in opening[at + 1 :])
        is_counts = is_short and all(map(is_whole, row.cells)) and not is_edge
        if not (is_counts or ((is_short or is_words) and not has_known_name(row))):
            break
        at += 1
    width = max((len(row.cells) for row in opening[at:] if _has_remarks(row, width)), default=width)
    last = opening[at - 1] if at else None
    fits = last and (len(last.cells) == width or (has_marks and len(last.cells) > width > 1))
    if last and fits and _is_wordy(last) and has_header is not False:
        return Top(opening[: at - 1], last, len(last.cells))
    if has_header and opening and not _first_row_counts(rows[at:], True):
        return Top(opening[:at], opening[at], len(opening[at].cells))
    return Top(opening[:at], None, width)


def _has_remarks(row: Row, width: int) -> bool:
    """Whether only words follow its cost. A name with a comma in it would have moved the cost."""
    cost, *others = row.cells[width - 1 :] or [""]
    return width > 2 and bool(readings(cost)) and _is_wordy(Row(row.line, others))


def _first_row_counts(rows: list[Row], has_header: bool | None) -> bool:
    """Whether a first row that is as wide as the edges counts the nodes and the edges."""
    if len(rows) < 2 or len(rows[0].cells) < 2 or not all(map(is_whole, rows[0].cells)):
        return False
    nodes, edges = map(int, rows[0].cells[:2])
    if nodes == len(rows) - 1 and not _ends_in(rows[:1]) <= _ends_in(rows[1:]):
        nodes, edges = edges, nodes
    has_query = len(rows) == edges + 2 and len(rows[-1].cells) == 2
    if has_header is False or not edges or not (len(rows) == edges + 1 or has_query):
        return False
    names = _ends_in(rows[1:])
    if not any(map(is_whole, names)):
        return len(names) <= nodes
    if not all(int(name) <= nodes if is_whole(name) else len(names) == nodes for name in names):
        return False
    if has_header is None and edges <= nodes:
        question = f"line {rows[0].line} could count the nodes and edges, or be an edge itself"
        raise AmbiguousError(question, "header", ["True", "False"])
    return True


def _end_of_data(rows: list[Row], top: Top, delimiter: str) -> int:
    """Rows may be followed by a closing line, or by what a program is asked about them."""
    edge_width = min(top.width, 3)  # further columns may be blank
    for count in top.counts[:2]:
        if 0 < count < len(rows) and len(rows[count].cells) < edge_width:
            return count
    end = len(rows)
    while delimiter == " " and end and _is_wordy(rows[end - 1]):
        end -= 1
    if 0 < end < len(rows) - 1 and _ends_in(rows[:end]).isdisjoint(_ends_in(rows[end:])):
        return end  # several lines of words under a list with costs
    *others, last = rows
    if top.counts and len(last.cells) < edge_width:
        return len(others) or 1
    if top.width == 2 and top.counts[1:2] == [len(others)]:
        return len(others) or 1
    if not others or not _ends_in(others).isdisjoint(last.cells):
        return len(rows)
    is_sentence = delimiter == " " and _is_wordy(last)
    is_sentence &= not _is_wordy(others[-1]) or len(last.cells) > top.width
    is_closing = (
        is_sentence or len(last.cells) == 1 < top.width or set(last.cells) in ({"-1"}, {"0"})
    )
    return len(others) if is_closing else len(rows)


def _ask_about_first_row(rows: list[Row]) -> None:
    """Above names alone, a header in any language looks like an edge that is joined to no other."""
    if len(rows) < 3 or not (_is_wordy(rows[0]) and rows[0].cells[1:]):
        return
    names = _ends_in(rows[1:])
    are_joined = 2 * len(names) <= 3 * (len(rows) - 1)
    if are_joined and names.isdisjoint(rows[0].cells):
        question = f"line {rows[0].line} could name the columns, or be an edge itself"
        raise AmbiguousError(question, "header", ["True", "False"])


def _has_index(rows: list[Row], named_columns: int) -> bool:
    """Whether a first column with no name numbers the rows, as pandas and R print a table."""
    has_one_more = all(len(row.cells) == named_columns + 1 for row in rows)
    return has_one_more and is_whole(rows[0].cells[0]) and count_up([row.cells[0] for row in rows])


def _is_summary(row: Row) -> bool:
    """Whether its only word is "Total" or the like, as in the last row of many spreadsheets."""
    words = [cell for cell in row.cells if cell and not readings(without_unit(cell)[0])]
    return len(words) == 1 and bool(SUMMARY.fullmatch(key(words[0])))


def _counted_nodes(counts: list[int], rows: list[Row]) -> list[str]:
    """All the nodes of a list under the counts of its nodes and edges, if that is what it is."""
    (nodes, edges), names = counts, _ends_in(rows)
    if len(names) <= nodes < edges and len(rows) < edges:
        raise AstarlabError(
            f"the first line counts {edges:,} edges, but there are {len(rows):,}:"
            " is the file cut short?"
        )
    if edges != len(rows) or nodes > limits.MAX_NODES:
        return []
    first = 0 if "0" in names else 1
    numbered = [str(at) for at in range(first, first + nodes)]
    return numbered if names <= set(numbered) else sorted(names) if len(names) <= nodes else []


def _ends_in(rows: Iterable[Row]) -> set[str]:
    return {cell for row in rows for cell in row.cells[:2]}


def _is_wordy(row: Row) -> bool:
    return not any(cell == "inf" or readings(without_unit(cell)[0]) for cell in row.cells)
