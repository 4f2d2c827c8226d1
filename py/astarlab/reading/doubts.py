"""When the usual role of a symbol does not fit the grid, the symbol has none, and is asked about.

Text mazes and matrices share these rules.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, product
from typing import Any

from astarlab.reading.legend import Counts, Role, Roles

Rows = Sequence[Sequence[str]]

PATH_MARKS = "*+"
END_PAIRS = (("s", "g"), ("s", "e"), ("s", "f"), ("a", "b"), ("S", "F"))
MIN_FRAME = 5  # rows and columns; a smaller border may be one symbol by chance
MAX_GAPS = 2


def fitting_roles(rows: Rows, counts: Counts, usual: Roles, given: Roles) -> dict[str, Role]:
    """The `given` roles, and those of the `usual` ones that leave no doubt."""
    known = {symbol: role for symbol, role in {**usual, **given}.items() if symbol in counts}
    doubted = {*_may_be_walls(rows, counts, known), *_may_be_misread(counts, known)}
    if "wall" not in given.values():
        doubted.update(_may_be_floors(rows, counts, known))
    roles = {symbol: role for symbol, role in usual.items() if symbol not in doubted} | dict(given)
    return roles | _ends(counts, roles)


def are_two_codes(numbers: Collection[float]) -> bool:
    """In a grid with no wall and only two whole numbers, one of them may well be the wall."""
    return len(numbers) == 2 and all(number % 1 == 0 for number in numbers)


def frame_of(rows: Rows) -> str | None:
    """The symbol that is all round the grid, but for a way in and a way out."""
    if min(len(rows), len(rows[0])) < MIN_FRAME:
        return None
    border = _border(rows)
    [(symbol, count)] = Counter(border).most_common(1)
    return symbol if count >= len(border) - MAX_GAPS else None


def _border(rows: Rows) -> list[str]:
    sides = (row[x] for row in rows[1:-1] if row for x in (0, -1))
    return list(chain(rows[0], rows[-1], sides))


def _may_be_walls(rows: Rows, counts: Counts, roles: Roles) -> list[str]:
    marks = [mark for mark in PATH_MARKS if roles.get(mark) == "floor"]
    if "wall" in roles.values():
        return marks if marks and frame_of(rows) in marks else []
    ends = {symbol for symbol, role in roles.items() if role in ("start", "goal")}
    doubted = marks if marks and not _is_a_path(rows, set(marks), ends) else []
    # As a cost, 1 would be no different from the dots or blanks beside it.
    digits: list[Any] = [
        symbol for symbol in counts if isinstance(symbol, int) or str(symbol).isdecimal()
    ]
    only_ones = digits in (["1"], [1]) and counts[digits[0]] > 1
    return [*doubted, *digits] if only_ones and ("." in counts or " " in counts) else doubted


def _may_be_misread(counts: Counts, roles: Roles) -> list[str]:
    """`E` may mean empty, `@` a wall, and an `x` that stands alone may mark the goal."""
    goals = [symbol for symbol, role in roles.items() if role == "goal"]
    walls = [symbol for symbol, role in roles.items() if role == "wall"]
    doubted = ["e"] if {"e", "g"} <= set(goals) and counts["e"] > 1 else []
    doubted += [symbol for symbol, role in roles.items() if role == "start" and counts[symbol] > 2]
    for goal in {"e", "E"}.intersection(goals):
        is_ground = _has_no_floor(counts, roles) or 2 * counts[goal] > sum(counts.values())
        doubted += [goal] if is_ground and counts[goal] > 2 else []
    if not goals and (len(walls) > 1 or "start" in roles.values()):
        doubted += [wall for wall in walls if wall in ("x", "%") and counts[wall] == 1]
    return doubted


def _may_be_floors(rows: Rows, counts: Counts, roles: Roles) -> list[str]:
    """If there is nothing but several kinds of wall, one of them is the floor."""
    walls = [symbol for symbol, role in roles.items() if role == "wall"]
    return walls if walls[1:] and len(rows) >= MIN_FRAME and _has_no_floor(counts, roles) else []


def _has_no_floor(counts: Counts, roles: Roles) -> bool:
    return all(roles.get(symbol) in ("wall", "start", "goal") for symbol in counts)


def _ends(counts: Counts, roles: Roles) -> dict[str, Role]:
    """A usual pair of letters is the ends, if each stands alone and nothing else is unclear."""
    unclear = {symbol for symbol in counts if roles.get(symbol, "start") in ("start", "goal")}
    for start, goal in END_PAIRS:
        if unclear == {start, goal} and counts[start] == counts[goal] == 1:
            ends: dict[str, Role] = {start: "start", goal: "goal"}
            return ends if all(roles.get(end, ends[end]) == ends[end] for end in ends) else {}
    return {}


def _is_a_path(rows: Rows, marks: set[str], ends: set[str]) -> bool:
    """Whether the marks form one chain between two ends, and do not go all round the maze."""
    border = _border(rows)
    if min(len(rows), len(rows[0])) > 2 and 4 * sum(map(border.count, marks)) > 3 * len(border):
        return False
    drawn = marks | ends
    unseen = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in drawn}
    joined = [next((x, y) for x, y in unseen if rows[y][x] in marks)]
    unseen.remove(joined[0])
    for x, y in joined:
        beside = unseen.intersection(product((x - 1, x, x + 1), (y - 1, y, y + 1)))
        joined += beside
        unseen -= beside
    has_ends = sum(rows[y][x] in ends for x, y in joined) > 1
    return has_ends and not any(rows[y][x] in marks for x, y in unseen)
