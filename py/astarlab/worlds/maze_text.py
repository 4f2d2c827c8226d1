"""What the characters of a text maze mean."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

from astarlab.errors import AstarlabError
from astarlab.worlds.cell_values import WALL, zero_or_one
from astarlab.worlds.costs import checked_cost
from astarlab.worlds.steps import Cell

START_MARKS, GOAL_MARKS, PATH_MARKS = "S@", "G$", "*+"
MARKS = START_MARKS + GOAL_MARKS + PATH_MARKS
DIGIT_COSTS = {str(digit): float(digit) for digit in range(1, 10)}


@dataclass(frozen=True)
class Style:
    """The characters that a maze is written with."""

    name: str
    wall: str
    floor: str
    start: str
    goal: str
    path: str


STYLES = {
    row.name: row
    for row in (
        Style("plain", "#", ".", "@", "$", "+"),
        Style("plain-blank", "#", " ", "@", "$", "+"),
        Style("plain-digits", "#", "1", "@", "$", "+"),
        Style("lettered", "#", ".", "S", "G", "*"),
        Style("lettered-blank", "#", " ", "S", "G", "*"),
        Style("lettered-digits", "#", "1", "S", "G", "*"),
        Style("wall-0", "0", "1", "S", "G", "*"),
        Style("wall-1", "1", "0", "S", "G", "*"),
        Style("barred", "W", " ", "S", "G", "*"),
    )
}


@dataclass(frozen=True)
class Maze:
    """`rows` has one character a cell, and `lines` says which line of the text each row was."""

    rows: list[str]
    lines: list[int]
    costs: dict[str, float]
    style: Style

    def marked(self, marks: str) -> list[Cell]:
        """The cells that carry any of `marks`."""
        pattern = re.compile("|".join(map(re.escape, marks)) or "(?!)")
        return [(m.start(), y) for y, row in enumerate(self.rows) for m in pattern.finditer(row)]

    def start(self, marks: str) -> Cell | None:
        first, second, *_ = *self.marked(marks), None, None
        if first and second:
            raise AstarlabError(
                f"line {self.lines[second[1]]}: {self.rows[second[1]][second[0]]!r} is a second"
                f" start; the first is on line {self.lines[first[1]]}"
            )
        return first


def read_maze(
    text: str, *, terrain: Mapping[str, float] | None = None, wall: str | int | None = None
) -> Maze:
    """Split a text into rows of cells, and say what each character costs.

    >>> read_maze("S|W|\\n |G|").rows
    ['SW', ' G']
    """
    lines = text.removeprefix("\ufeff").splitlines()
    barred = is_barred(text)
    rows = _barred_rows(lines) if barred else _plain_rows(lines)
    if not rows:
        raise AstarlabError("there is no map in it")
    wall = None if wall is None else _character(str(wall), "wall")
    symbols = set().union(*rows.values())
    style = STYLES["barred"] if barred else _style_of(symbols - set(terrain or ()), wall)

    costs = {**DIGIT_COSTS, **dict.fromkeys(f".{style.floor}{MARKS}", 1.0)}
    costs |= dict.fromkeys(f"#{style.wall}{wall or ''}", WALL)
    for symbol, cost in (terrain or {}).items():
        checked = cost if cost == WALL else checked_cost(cost, f"the cost of {symbol!r}")
        costs[_character(symbol, "terrain")] = checked
    if unknown := symbols - costs.keys():
        raise _unknown_character(unknown, rows, lines)

    if style.floor == " " and not barred:
        rows = _with_blanks_restored(rows)
    _require_rectangle(rows)
    return Maze(list(rows.values()), list(rows), costs, style)


def is_barred(text: str) -> bool:
    """Whether cells are closed by bars, as in `S| |W|`."""
    return text.count("|") * 4 > len("".join(text.replace("-", "").split()))


def _plain_rows(lines: list[str]) -> dict[int, str]:
    rows = textwrap.dedent("\n".join(line.rstrip() for line in lines)).split("\n")
    return {line: row for line, row in enumerate(rows, 1) if row}


def _barred_rows(lines: list[str]) -> dict[int, str]:
    kept = {line: text.rstrip() for line, text in enumerate(lines, 1) if text.strip("- \t")}
    opened_by_bar = all(text.startswith("|") for text in kept.values())
    rows = {}
    for line, text in kept.items():
        cells = [cell.strip() or " " for cell in text.removesuffix("|").split("|")]
        if crowded := next((cell for cell in cells if len(cell) > 1), None):
            raise AstarlabError(
                f"line {line}, column {text.index(crowded) + 1}:"
                f" a cell between bars is one character, not {crowded[:20]!r}"
            )
        rows[line] = "".join(cells[1:] if opened_by_bar else cells)
    return rows


def _with_blanks_restored(rows: dict[int, str]) -> dict[int, str]:
    """Where floor is blank, a short or empty line is floor that an editor has trimmed."""
    width = max(map(len, rows.values()))
    return {line: rows.get(line, "").ljust(width) for line in range(min(rows), max(rows) + 1)}


def _style_of(symbols: set[str], wall: str | None) -> Style:
    ground = symbols - set(MARKS)
    if wall in ("0", "1"):
        return STYLES[f"wall-{wall}"]
    if ground == {"0", "1"}:
        raise zero_or_one()
    if ground == {"0"}:
        return STYLES["wall-1"]
    family = "plain" if symbols & set("@$+") or not symbols & set(MARKS) else "lettered"
    if "." not in ground:
        if " " in ground and ground & {"#", wall}:
            return STYLES[f"{family}-blank"]
        if "1" in ground:
            return STYLES[f"{family}-digits"]
    return STYLES[family]


def _character(symbol: str, option: str) -> str:
    if not isinstance(symbol, str) or len(symbol) != 1:
        raise AstarlabError(f"{option} takes single characters, not {symbol!r}")
    return symbol


def _unknown_character(unknown: set[str], rows: dict[int, str], lines: list[str]) -> AstarlabError:
    line, symbol = next((line, s) for line, row in rows.items() for s in row if s in unknown)
    text = lines[line - 1]
    margin = max(text.find(rows[line]), 0)
    return AstarlabError(
        f"line {line}, column {text.index(symbol, margin) + 1}:"
        f" unknown character {symbol!r}; walls are '#', floor is '.' and costs are 1 to 9"
    )


def _require_rectangle(rows: dict[int, str]) -> None:
    first, width = next((line, len(row)) for line, row in rows.items())
    for line, row in rows.items():
        if len(row) != width:
            raise AstarlabError(f"line {line}: {len(row)} cells, but line {first} has {width}")
