"""Mazes that give the walls round each room. They are drawn again, with walls that are cells."""

import math
import re
import textwrap
from collections.abc import Callable, Sequence
from itertools import pairwise, permutations, product, takewhile

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import lines_of, require_cells

Rooms = dict[tuple[int, int], set[str]]  # the closed sides of the room at each (x, y)
Drawn = tuple[str, tuple[str, ...]]  # a text maze, and what is not used

NOTE = "walls are cells too, so a step to the next room costs 2 or more"
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}  # in the order of their bits
UNDERSCORES = re.compile(r"[_ ]*+\r?\n[ \w]*+\|")
SIDES_HEADER = re.compile(r"\s*+cell *+((?:,[NESW]){4})\r?\n")
SIDES_ROW = re.compile(r'"\((\d{1,5}), ?(\d{1,5})\)"((?:,[01]){4})')
# The north and west sides are closed, so each of these digits has that bit.
HEX_TOP = re.compile(r"\s*+[9BD][13579BDF]{2,}+\r?\n[89A-F]", re.IGNORECASE)
HEX_ROW = re.compile(r"[\dA-F]++", re.IGNORECASE | re.ASCII)


def redrawn(text: str) -> Drawn | None:
    """None if the text is not such a maze."""
    forms: tuple[Callable[[str], Drawn | None], ...] = _underscores, _table_of_sides, _hex_digits
    return next(filter(None, (form(text) for form in forms)), None)


def _underscores(text: str) -> Drawn | None:
    r"""`_` is floor with a wall under it, so each line is two rows.

    >>> print(_underscores(" _ _\n|S _|\n|_ G|")[0])
    #####
    #S  #
    # ###
    #  G#
    ### #
    """
    if not UNDERSCORES.match(text.lstrip("\r\n")) or "_" not in text.lstrip()[:1]:
        return None
    lines = lines_of(textwrap.dedent(text).strip("\r\n"))
    width = max(len(line.rstrip()) for line in lines)
    require_cells(width, 2 * len(lines))
    posts = math.gcd(*{x for line in lines for x, symbol in enumerate(line) if symbol == "|"})
    if posts % 2 == 0 and lines[0].startswith(" _ _"):
        posts = 2  # even if some columns have no bar
    if posts < 2 or not any("_" in line for line in lines[1:-1]):
        return None  # it is only a frame
    rows = []
    for line in (line.rstrip().ljust(width) for line in lines):
        rows.append(line.replace("|", "#").replace("_", " "))
        under = ("#" if symbol == "_" or x % posts == 0 else " " for x, symbol in enumerate(line))
        rows.append("".join(under))
    return "\n".join(rows[1:]), ()


def _table_of_sides(text: str) -> Drawn | None:
    """As pyamaze saves a maze: `cell,E,W,N,S`, and then `"(row, column)"` with 1 for a way out."""
    if not (header := SIDES_HEADER.match(text)):
        return None
    rooms: Rooms = {}
    for at, line in enumerate(lines_of(text[header.end() :]), header[0].count("\n") + 1):
        if row := SIDES_ROW.fullmatch(line.strip()):
            sides = zip(header[1][1::2], row[3][1::2], strict=True)
            rooms[int(row[2]) - 1, int(row[1]) - 1] = {side for side, way in sides if way == "0"}
        elif line.strip():
            raise AstarlabError(f'line {at}: a room is written like "(1, 1)",1,0,0,1')
    if not rooms or not (drawing := _drawing(rooms)):
        raise AstarlabError("a room is missing, or two rooms disagree on the wall between them")
    return drawing, ()


def _hex_digits(text: str) -> Drawn | None:
    """A digit for each room, with a bit for each wall. Costs would not fit together like that."""
    if not HEX_TOP.match(text):
        return None
    lines = [line.strip() for line in lines_of(text.strip())]
    rows = list(takewhile(HEX_ROW.fullmatch, lines))
    require_cells(max(map(len, rows)), len(rows))
    sides = [{side for bit, side in enumerate(STEPS) if code >> bit & 1} for code in range(16)]
    if len(rows) < 3 or not all("S" in sides[int(digit, 16)] for digit in rows[-1]):
        return None
    require_cells(2 * len(rows[0]) + 1, 2 * len(rows) + 1)
    rooms = {(x, y): sides[int(d, 16)] for y, row in enumerate(rows) for x, d in enumerate(row)}
    drawing = _drawing(rooms)
    return (
        (drawing, ("the lines below the maze",) if lines[len(rows) :] else ()) if drawing else None
    )


def are_sides(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the numbers have a bit for each side of a room, in any order: neighbours agree."""
    numbers = set().union(*rows)
    if len(numbers) < 6 or not numbers <= set(map(str, range(16))):
        return False
    across = {(int(a), int(b)) for row in rows for a, b in pairwise(row)}
    down = {(int(a), int(b)) for two in pairwise(rows) for a, b in zip(*two, strict=False)}

    def agree(pairs: set[tuple[int, int]], first: int, second: int) -> bool:
        return {(a >> first & 1, b >> second & 1) for a, b in pairs} == {(0, 0), (1, 1)}

    return any(agree(across, e, w) and agree(down, s, n) for e, w, s, n in permutations(range(4)))


def _drawing(rooms: Rooms) -> str:
    """Empty unless the rooms fill a rectangle, and neighbours agree on the wall between them."""
    width, height = (max(room[axis] for room in rooms) + 1 for axis in (0, 1))
    if len(rooms) != width * height or min(map(min, rooms)) < 0:
        return ""
    require_cells(2 * width + 1, 2 * height + 1)
    cells = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
    for ((x, y), closed), (side, (dx, dy)) in product(rooms.items(), STEPS.items()):
        beyond = rooms.get((x + dx, y + dy))
        if beyond is not None and (side in closed) != ("SWNE"["NESW".index(side)] in beyond):
            return ""
        if side not in closed:
            cells[2 * y + 1][2 * x + 1] = cells[2 * y + 1 + dy][2 * x + 1 + dx] = " "
    return "\n".join(map("".join, cells))
