"""What the characters of a text maze mean."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.core.limits import lines_of, require_cells
from astarlab.core.numbers import WALL, checked_cost
from astarlab.core.reading import Reading
from astarlab.reading.captions import remove_captions
from astarlab.reading.doubts import PATH_MARKS, fitting_roles
from astarlab.reading.legend import (
    AS_EMOJI,
    MISSING,
    NO_WALL,
    Counts,
    Role,
    Roles,
    Walls,
    ask_for_roles,
    counts_in,
    legend_text,
    reading_of,
    wall_names,
    which_is_wall,
)
from astarlab.reading.maze_styles import BLOCKS, STYLES, Style

__all__ = ["DIGIT_COSTS", "STYLES", "Maze", "post_of", "read_maze"]

START_MARKS, GOAL_MARKS = "S@", "G$"
MARKS = START_MARKS + GOAL_MARKS + PATH_MARKS
PACMAN = {"%": "wall", "P": "start"}
OTHER_BLANKS = "\xa0\u2002\u2003\u3000"  # from web pages, and beside emoji
RULE = re.compile(r"[-|+: \t]*+")  # of a table, if it has dashes in a row
FILLER = "\n"  # stands for a missing cell, as no line can have it
DIGIT_COSTS = {str(digit): float(digit) for digit in range(1, 10)}


@dataclass(frozen=True)
class Maze:
    """`rows` has one character a cell, and `lines` says which line of the text each row was."""

    rows: list[str]
    lines: list[int]
    roles: dict[str, Role]  # of the characters in `rows`
    style: Style
    padded: int  # how many short lines were filled up
    reading: Reading


def read_maze(
    text: str,
    *,
    terrain: Mapping[str, float] | None = None,
    wall: Walls | None = None,
    legend: Roles | None = None,
) -> Maze:
    """Split a text into rows of cells, and give each character its role.

    >>> read_maze("S|W|\\n |G|").rows
    ['SW', ' G']
    """
    given = _given_roles(terrain or {}, wall, legend or {})
    for blank in set(OTHER_BLANKS) - given.keys():
        text = text.replace(blank, " ")
    lines = lines_of(text.removeprefix("\ufeff").replace(AS_EMOJI, ""))
    unused = remove_captions(lines, given)
    rows, style = _rows_and_style(lines, given)
    width = max(map(len, rows.values()))
    require_cells(width, len(rows))
    counts = counts_in("".join(rows.values()))
    usual = _usual_roles(style)
    for digit in _codes(counts, usual | given):
        usual.pop(digit, None)
    roles = fitting_roles(list(rows.values()), counts, usual, given)

    costs = [symbol for symbol in counts if not isinstance(roles.get(symbol, ""), str)]
    ground = sorted(symbol for symbol in counts if roles.get(symbol) not in ("start", "goal"))
    are_two_digits = len(ground) == 2 and ground[0] == "1" and ground[1] in DIGIT_COSTS
    if are_two_digits and min(counts[digit] for digit in ground) > 1 and not given and not wall:
        raise which_is_wall(ground[0], ground[1], reading_of(counts, roles))
    marks = [mark for mark in PATH_MARKS if mark in counts and roles.get(mark) == "floor"]
    if (drawn := [mark for mark in marks if mark not in given]) and set(costs) - {"1"}:
        question = f"{drawn[0]!r} looks like a drawn path, and the costs under it are not known"
        guess = {**(legend or {}), **dict.fromkeys(drawn, "floor")}
        raise AmbiguousError(question, "legend", [legend_text(guess)], reading_of(counts, roles))

    short = [line for line, row in rows.items() if len(row) < width]
    filler = style.floor
    if short:
        filler = " " if filler == " " and MISSING not in given else FILLER  # editors trim blanks
        counts[" " if filler == " " else MISSING] += sum(width - len(rows[line]) for line in short)
    if unknown := [symbol for symbol in counts if symbol not in roles]:
        if "\t" in unknown and not any(map(str.isalpha, unknown)):
            place = _place_of("\t", rows, lines)
            raise AstarlabError(f"{place}: a tab could be any number of cells: write blanks")
        if sorted(unknown) == sorted(filter(str.isdecimal, counts)) == ["0", "1"]:
            raise which_is_wall("0", "1", reading_of(counts, roles))
        if unknown == [MISSING]:
            place = f"line {short[0]} has only {len(rows[short[0]])} of {width} cells"
        else:
            place = _place_of(unknown[0], rows, lines)
        raise ask_for_roles(place, counts, roles, legend or {})

    used = {symbol: roles[symbol] for symbol in counts if symbol != MISSING}
    if short:
        used[filler] = roles[MISSING if filler == FILLER else filler]
    filled = [row.ljust(width, filler) for row in rows.values()]
    padded = sum(filler != " " or len(lines[line - 1]) < width for line in short)
    return Maze(filled, list(rows), used, style, padded, reading_of(counts, roles, unused))


def _given_roles(
    terrain: Mapping[str, float], wall: Walls | None, legend: Roles
) -> dict[str, Role]:
    """`wall` and `terrain` are short ways to write a legend."""
    given: dict[str, Role] = {
        _character(name, "wall"): "wall" for name in wall_names(wall) if name != NO_WALL
    }
    for symbol, cost in terrain.items():
        role = "wall" if cost == WALL else checked_cost(cost, f"the cost of {symbol!r}")
        given[_character(symbol, "terrain")] = role
    for symbol, role in legend.items():
        given[symbol if symbol == MISSING else _character(symbol, "a maze's legend")] = role
    return given


def _rows_and_style(lines: list[str], given: Roles) -> tuple[dict[int, str], Style]:
    """Each row comes with the number of its line."""
    text = "\n".join(lines)
    post = None if _is_ruled_table(lines) else post_of(text) or _frame_post(lines)
    barred = not post and (is_barred(text) or _is_ruled_table(lines))
    _require_small(lines, barred)
    pacman = all(s in text and given.get(s, role) == role for s, role in PACMAN.items())
    rows = _barred_rows(lines) if barred else _plain_rows(lines, keep_blanks=pacman)
    if not rows:
        raise AstarlabError("there is no map in it")
    symbols = set().union(*rows.values())
    walls = {symbol for symbol, role in given.items() if role == "wall"}
    costly = {symbol for symbol, role in given.items() if not isinstance(role, str)}
    letters = _letters_of(symbols - walls - costly)
    if pacman:
        style = STYLES["pacman"]
    elif post or barred:
        style = STYLES[{"+": "lines", "o": "micromouse", None: "barred"}[post] + letters]
    else:
        style = STYLES[_family_of(symbols - costly, walls, letters) + letters]
    if style.floor == " " and not barred and not _is_double_spaced(rows, lines):
        rows = {line: rows.get(line, "") for line in range(min(rows), max(rows) + 1)}
    return rows, style


def _usual_roles(style: Style) -> dict[str, Role]:
    roles: dict[str, Role] = {**DIGIT_COSTS}
    roles |= dict.fromkeys(f".{style.floor}{style.more_floors}{PATH_MARKS}", "floor")
    is_pacman = style.name == "pacman"
    roles |= dict.fromkeys(style.start + ("" if is_pacman else START_MARKS), "start")
    roles |= dict.fromkeys(style.goal + ("" if is_pacman else GOAL_MARKS), "goal")
    return roles | dict.fromkeys(f"#{style.wall}{style.more_walls}", "wall")


def _codes(counts: Counts, roles: Roles) -> list[str]:
    """Beside 0, and with no wall yet, 1 may be the wall and digits that stand alone the ends."""
    if "0" not in counts or "1" not in counts or "wall" in map(roles.get, counts):
        return []
    return ["1", *[digit for digit in DIGIT_COSTS if counts.get(digit) == 1][:2]]


def post_of(text: str) -> str | None:
    """The character between thin walls, as in `+--+` or `o---o`."""
    wall = re.search(r"([+o])-+\1", text)
    return wall[1] if wall else None


def _frame_post(lines: list[str]) -> str | None:
    """Thin walls may have no posts, as in `|-----|` above `|S | G|`."""
    top, *rows = [line.strip() for line in lines if line.strip()] or [""]
    is_top = bool(re.fullmatch(r"\|?-{3,}+\|?", top))
    if not is_top or not any(re.search(r"\|[^|]{4}", row) for row in rows):
        return None  # there is one cell between bars
    # Between short walls, as in `- - -`, the missing posts would be holes.
    return None if any(" - " in row for row in rows) else "+"


def _is_ruled_table(lines: list[str]) -> bool:
    """Whether every cell has a box round it. As walls, those lines would leave no way at all."""
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) < 5 or not re.fullmatch(r"\+(?:-{3,}+\+){2,}+", filled[0]):
        return False
    rules, rows = set(filled[::2]), filled[1::2]
    is_boxed = len(rules) == 1 and all(row.count("|") == filled[0].count("+") for row in rows)
    return is_boxed and not set().union(*rows) <= set(f"| {MARKS}EAB")


def is_barred(text: str) -> bool:
    """Whether cells are closed by bars, as in `S| |W|`."""
    return text.count("|") * 4 > len(text) - sum(map(text.count, "- \t\r\n\xa0"))


def _require_small(lines: list[str], barred: bool) -> None:
    """Refuse a map that is sure to be too large, before any line is split or copied."""
    widths = [line.count("|") - 1 if barred else len(line.strip()) for line in lines]
    require_cells(max(widths, default=0), sum(width > 0 for width in widths))


def _plain_rows(lines: list[str], keep_blanks: bool) -> dict[int, str]:
    keep_blanks &= any(line.strip() and line == line.rstrip() for line in lines)
    trimmed = (line if keep_blanks and line.isprintable() else line.rstrip() for line in lines)
    rows = textwrap.dedent("\n".join(trimmed)).split("\n")
    return {line: row for line, row in enumerate(rows, 1) if row}


def _barred_rows(lines: list[str]) -> dict[int, str]:
    kept = {
        line: text.rstrip()
        for line, text in enumerate(lines, 1)
        if text.strip("- \t") and not ("--" in text and RULE.fullmatch(text))
    }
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


def _is_double_spaced(rows: dict[int, str], lines: list[str]) -> bool:
    """Whether every second line is empty. If not, an empty line is a trimmed row of floor."""
    return len(rows) > 2 and not any(lines[min(rows) : max(rows) : 2])


def _letters_of(symbols: set[str]) -> str:
    """The key in `LETTERS` of the maze's marks."""
    if "E" in symbols and not symbols & set(GOAL_MARKS):
        return "-se"
    return "-ab" if symbols & set("AB") and not symbols & set(START_MARKS + GOAL_MARKS) else ""


def _family_of(symbols: set[str], walls: set[str], letters: str) -> str:
    ground = symbols - (set(MARKS + "ABE") - walls)
    if (digit := walls & {"0", "1"}) and " " not in ground:
        return f"wall-{min(digit)}"
    if ground == {"0"}:
        return "wall-1"
    if ground & set(f"█{BLOCKS}"):
        return "blocks" if "." in ground else "blocks-blank"
    if "%" in ground:
        return "percent-blank" if " " in ground else "percent"
    lettered = letters or (symbols & set(MARKS) and not symbols & set("@$+"))
    family = "lettered" if lettered else "plain"
    if "." not in ground:
        could_be_walls = walls | (ground - {" ", *DIGIT_COSTS}) | (symbols & set(PATH_MARKS))
        if " " in ground and could_be_walls & symbols:
            return f"{family}-blank"
        if "1" in ground:
            return f"{family}-digits"
    return family


def _character(symbol: str, option: str) -> str:
    if isinstance(symbol, str):
        symbol = symbol.removesuffix(AS_EMOJI)
    if not isinstance(symbol, str) or len(symbol) != 1:
        raise AstarlabError(f"{option} takes single characters, not {symbol!r}")
    return symbol


def _place_of(symbol: str, rows: dict[int, str], lines: list[str]) -> str:
    line = next(line for line, row in rows.items() if symbol in row)
    text = lines[line - 1]
    margin = max(text.find(rows[line]), 0)
    return f"line {line}, column {text.find(symbol, margin) + 1}"
