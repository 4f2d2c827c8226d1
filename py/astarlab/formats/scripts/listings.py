"""The grids and matrices in a program: lists of rows, and mazes in strings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.formats.scripts.changes import ask_about_change
from astarlab.formats.scripts.script import Script, script_in
from astarlab.formats.text.source import Source
from astarlab.formats.text.table import Row

GRID_NAME = re.compile(r"maze|grid|matrix|map|board|field|level|world|terrain|lab[iy]r", re.I)
NO_ROW = re.compile(r"%[-\d.]*+[cdfs]|\{|#[\da-fA-F]{6}")  # a format for printing, or a colour
MAX_PARTS = 20  # that a question offers
MAX_SMALL_LETTERS = 4  # in a maze; words have more
MIN_WIDTH = 4  # narrower rows may be moves, edges or colours
SPELT = {True: "1", False: "0", None: "#"}


class Listing(NamedTuple):
    name: str  # for `part`
    rows: list[Row]
    is_text: bool = False  # then each row has one cell, which is a line of a maze
    has_tuples: bool = False
    is_alone: bool = False  # whether there is nothing else in the text

    @property
    def unused(self) -> tuple[str, ...]:
        return () if self.is_alone else ("the rest of the program",)


def listings_in(source: Source, part: str | None) -> list[Listing]:
    """All of them, or the one that `part` names."""
    script = source.parsed(script_in)
    found = source.parsed(_listings, script) if script else []
    return [each for each in found if each.name == part] or found


def one_of(source: Source, listings: Sequence[Listing], part: str | None) -> Listing:
    """The only one. Ask if there are several, or if the program may go on to change it."""
    script, names = source.parsed(script_in), [each.name for each in listings[:MAX_PARTS]]
    assert script
    if not listings:
        raise no_data(script)
    if part is None or (part not in names and not source.is_cut):
        if line := script.first_change(names) or min(script.unread, default=0):
            raise ask_about_change(line, names)
        if len(listings) > 1:
            raise AmbiguousError("there are several grids in it", "part", names)
    return listings[0]


def no_data(script: Script) -> AstarlabError:
    if script.unread:
        return AstarlabError(
            f"line {script.unread[0]}: this list is cut short, has a mistake or is worked out by"
            " code, and a program is never run. If it is the map, print the whole map and open that"
        )
    return AstarlabError(
        "this is a program, JSON or XML, but it spells out no map that astarlab knows: paste only"
        " its dict of neighbours, its list of edges, or its grid as a list of rows"
    )


def _listings(script: Script) -> list[Listing]:
    is_alone = len(script.values) == 1 and not script.code
    found = [
        listing._replace(is_alone=is_alone and not isinstance(value, dict))
        for name, value in script.values.items()
        for listing in _in_value(name.partition(" in line ")[0], value, script.lines.get(name, 1))
    ]
    uses = Counter(each.name for each in found)
    return [
        each
        if uses[each.name] == 1
        else each._replace(name=f"{each.name} in line {each.rows[0].line}")
        for each in found
    ]


def _in_value(name: str, value: Any, line: int, depth: int = 0) -> Iterator[Listing]:
    part = name or f"line {line}"
    if isinstance(value, dict) and depth < 2 and len(value) <= MAX_PARTS:
        for key, item in value.items():
            yield from _in_value(str(key), item, line, depth + 1)
    if isinstance(value, str) and "\n" in value:
        value = value.strip("\n").rstrip().split("\n")
    if not isinstance(value, list | tuple) or not value:
        return
    lines: Sequence[Any] = getattr(value, "rows", ())  # of a flat list: only a grid's are this even
    if GRID_NAME.search(name) and len(set(map(len, lines))) == 1 and len(lines[0]) >= MIN_WIDTH:
        value = lines
    if all(isinstance(row, list) and len(row) == 1 and type(row[0]) is str for row in value):
        value = [row[0] for row in value]
    if all(type(row) is str for row in value):
        if _is_maze(value):
            yield Listing(part, [Row(at, [row]) for at, row in enumerate(value, line)], True)
    elif all(isinstance(row, list | tuple) and row for row in value):
        try:
            cell_of = {cell: _cell(cell) for cell in set().union(*value)}
        except TypeError:  # it has lists in its rows
            return
        rows = [
            Row(getattr(row, "line", at), list(map(cell_of.__getitem__, row)))
            for at, row in enumerate(value, line)
        ]
        if not any(isinstance(cell, tuple) for cell in cell_of):
            yield Listing(part, rows, has_tuples=isinstance(value[0], tuple))


def _cell(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return SPELT[value]
    return value.strip() if isinstance(value, str) else f"{value}".removesuffix(".0")


def _is_maze(rows: Sequence[str]) -> bool:
    """A few symbols, which repeat. Names have more letters, and the lines of a table commas."""
    symbols = set().union(*rows)
    if symbols & set(",;\t") or sum(map(str.islower, symbols)) > MAX_SMALL_LETTERS:
        return False
    widths = set(map(len, rows))
    if len(rows) < (2 if len(widths) == 1 else 3) or max(widths) < 3 or NO_ROW.search(rows[0]):
        return False
    is_block = len(rows) > 2 and len(widths) == 1 and min(widths) > 3
    repeats = sum(len(set(row)) < len(row) for row in rows)
    return (is_block or bool(symbols & set("#%█|"))) and 2 * repeats >= len(rows)
