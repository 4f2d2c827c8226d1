"""The lines of a text that are its map, and the lines that are left over.

A few lines may be left over, such as a title or a size. More are never dropped without a question.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.formats.text.source import LINE_BREAK
from astarlab.formats.text.table import Row
from astarlab.reading.legend import MISSING

SEVERAL_PARTS = "the text has several parts, and as a whole it is not a layout that astarlab knows"
MAX_SPARE = 4  # lines, such as the height, the width, the start and the goal
MIN_RUN = 3  # lines
# A number, or a name that may have several words.
VALUE = re.compile(r"[^\W\d][^\s,;]*+(?: [^\W\d][^\s,;]*+)*+|[^\s,;]++")


class Run(NamedTuple):
    """Lines in a row that have one size, as no other line does."""

    name: str  # for the option `part`
    text: str
    is_table: bool  # whether that size is their number of values, and not their length
    is_nearly_all: bool
    size: int


def is_nearly_all(used: int, spare: int) -> bool:
    return spare <= MAX_SPARE or 2 * spare < used


def require_nearly_all(rows: Sequence[Row], spare: int, part: str | None) -> None:
    if part is None and not is_nearly_all(len(rows), spare):
        raise AmbiguousError(SEVERAL_PARTS, "part", lines_named(rows))


def between(rows: Sequence[Row], fits: Callable[[Row], bool]) -> tuple[list[Row], ...]:
    """The rows above the first that fits, those from it to the last that fits, and the rest."""
    first = next((at for at, row in enumerate(rows) if fits(row)), len(rows))
    end = next((at + 1 for at in reversed(range(first, len(rows))) if fits(rows[at])), first)
    return list(rows[:first]), list(rows[first:end]), list(rows[end:])


def lines_named(*parts: Sequence[Row]) -> tuple[str, ...]:
    """A name for each part that has rows, as the option `part` takes it."""
    ends = ((rows[0].line, rows[-1].line) for rows in parts if rows)
    return tuple(f"line {a}" if a == b else f"lines {a} to {b}" for a, b in ends)


def runs_in(text: str) -> list[Run]:
    r"""The runs that are a good share of the text, but not all of it. The widest comes first.

    >>> [run.name for run in runs_in("3 x 4\n#S##\n#..#\n##G#")]
    ['lines 2 to 4']
    """
    lines = list(map(str.rstrip, LINE_BREAK.split(text)))
    filled, runs = sum(map(bool, lines)), {}
    for is_table in False, True:
        sizes = [len(VALUE.findall(line) if is_table else line) for line in lines]
        for size, count in Counter(filter(None, sizes)).most_common(3):
            first, end = sizes.index(size), sizes.index(size) + count
            is_whole = size > 1 and set(sizes[first:end]) == {size}
            is_damaged = size > MIN_RUN and sizes[end : end + 1] in ([size - 1], [size + 1])
            if is_whole and not is_damaged and max(MIN_RUN, filled // 4) <= count < filled:
                name, its_text = f"lines {first + 1} to {end}", "\n".join(lines[first:end])
                runs[name] = Run(
                    name, its_text, is_table, is_nearly_all(count, filled - count), size
                )
    return sorted(runs.values(), key=lambda run: (not run.is_table, -run.size))


def has_several_parts(runs: Sequence[Run]) -> bool:
    return not any(run.is_nearly_all for run in runs)


def likely_parts(text: str, runs: Sequence[Run], error: AstarlabError) -> list[str]:
    """The runs to try alone. A question about the whole text stands, unless a run explains it."""
    reading = error.reading
    if not isinstance(error, AmbiguousError):
        return [run.name for run in runs]
    if error.option == "part" or reading.tables[1:] or not runs:
        return []
    is_mixed = reading.is_guessed and has_several_parts(runs)
    tables = [run.name for run in runs if run.is_table and is_mixed]

    # The other lines may have the symbols that are asked about. Short lines at the top are sizes
    # or the like, but a short last line is cut off.
    largest = max(runs, key=lambda run: len(run.text))
    strays = {each.text.lower() for each in reading.symbols if not each.role}
    has_short_top = MISSING in strays and not text.startswith(largest.text.partition("\n")[0])
    is_rid = has_short_top or any(each not in largest.text.lower() for each in strays - {MISSING})
    return [*tables, largest.name] if is_rid and largest.name not in tables else tables
