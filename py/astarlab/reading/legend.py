"""A legend gives each symbol of a grid its role: wall, floor, start, goal, or a cost.

A reader knows the usual roles of some symbols, and the user's legend goes over those. A symbol
that is left with no role is a question.
"""

import math
from collections import Counter
from collections.abc import Collection, Container, Mapping, Sequence, Set
from typing import Any

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.core.numbers import WALL, cost_or_infinity, plain_number
from astarlab.core.reading import LEGEND_ROLES, Reading, Symbol
from astarlab.reading.pairs import pairs_in

Role = str | float
Roles = Mapping[str, Role]
Walls = str | float | Collection[str | float]  # the option `wall`: one symbol, or several
Legend = Mapping[Any, Role] | str  # the option `legend`, or its text on the command line
Counts = Mapping[str, int]  # how many cells have each symbol

AS_EMOJI = "\ufe0f"  # it follows some emoji, and is not a cell
MISSING = "missing"  # the symbol of the cells that a short line lacks
NO_WALL = "none"  # for the option `wall`
MAX_LISTED = 40  # symbols; a matrix of costs may have thousands
MAX_SUGGESTED = 8  # symbols with no role; a text with more is hardly a grid
UNKNOWN_LAYOUT = (
    "this is not a layout that astarlab knows. Write a graph with one edge on each line, as in"
    " A,B,3, or a grid with one character for each cell and # for a wall"
)
LIKELY_GOALS = "efgtx$"
LIKELY_FLOORS = (" ", ".", "-", "_", "0", "o", "O", "E", "⬜")


def checked_legend(value: object) -> dict[str, Role]:
    pairs = pairs_in(value, "legend", "X=wall,s=start,~=3")
    return {symbol: _role_or_cost(symbol, role) for symbol, role in pairs.items()}


def _role_or_cost(symbol: str, role: Any) -> Role:
    if isinstance(role, str):
        if role in LEGEND_ROLES:
            return role
        try:
            role = float(role)
        except ValueError:
            known = ", ".join(LEGEND_ROLES)
            raise AstarlabError(f"{symbol!r} cannot be {role!r}: give {known} or a cost") from None
    cost = cost_or_infinity(role, f"the cost of {symbol!r}")
    return "wall" if cost == WALL else cost


def wall_names(wall: Walls | None) -> list[str]:
    """
    >>> wall_names(None), wall_names("#"), wall_names([1, 2.5])
    ([], ['#'], ['1', '2.5'])
    """
    if wall is None:
        return []
    symbols = wall if isinstance(wall, Set | list | tuple | range) else [wall]
    return [str(plain_number(symbol)) for symbol in symbols]


def number_in(text: str) -> float | None:
    """The finite number that a symbol stands for, if there is one."""
    text = text.strip().lower()
    try:
        number = float({"true": "1", "false": "0"}.get(text, text.replace(",", ".")))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def code_numbers(roles: Mapping[Any, Role], wall: Walls | None) -> frozenset[float]:
    """The numbers that are no costs in a map's own text or matrix: its walls, and 0 as floor."""
    codes = [
        s for s, role in roles.items() if role == "wall" or (role == "floor" and s in (0, "0"))
    ]
    numbers = (number_in(str(symbol)) for symbol in (*codes, *wall_names(wall)))
    return frozenset(number for number in numbers if number is not None)


def cost_in_edit(value: Any, codes: Container[float], cell: tuple[int, int]) -> float:
    """What `grid[cell] = value` means. `codes` are the `code_numbers` of that grid.

    Such a number could mean what it meant there, or be a cost, so it is refused. So are True and
    False. The floats 0.0 and 1.0 are always costs, because `grid[cell]` gives them.
    """
    if type(value) is float and value in (0, 1, WALL):
        return value
    if value is None or (isinstance(value, str) and value in ("wall", "floor")):
        return cost_of(value or "wall")
    name = f"cell ({cell[0]},{cell[1]})"
    is_flag = type(value).__name__.startswith("bool")  # numpy's too
    cost = bool(value) if is_flag else cost_or_infinity(value, f"the cost of {name}")
    if is_flag or cost in codes:
        as_cost = f", or {cost:.1f} for that cost" if cost in (0, 1) and not is_flag else ""
        raise AstarlabError(
            f'{cost} for {name} could mean a wall, or not: give al.WALL or "floor"{as_cost}'
        )
    return float(cost)


def cost_of(role: Role) -> float:
    if isinstance(role, str):
        return WALL if role == "wall" else 1.0
    return role


def role_name(role: Role) -> str:
    return role if isinstance(role, str) else f"{role:.12g}"


def legend_text(legend: Roles) -> str:
    """A legend as the command line takes it."""
    return ",".join(f"{symbol or ' '}={role_name(role)}" for symbol, role in legend.items())


def reading_of(counts: Counts, roles: Roles, unused: Sequence[str] = ()) -> Reading:
    """List the symbols. Of very many, plain costs are left out first."""
    listed = sorted(counts, key=lambda s: (s in roles, not isinstance(roles.get(s, ""), str)))
    symbols = (Symbol(s, counts[s], role_name(roles.get(s, ""))) for s in listed[:MAX_LISTED])
    return Reading(symbols=tuple(symbols), unused=tuple(unused))


def which_is_wall(first: str, second: str, reading: Reading | None = None) -> AmbiguousError:
    """Programs disagree on which number is the wall, so neither is assumed."""
    question = f"the map has only {first} and {second}, and either could be the wall"
    if first == "0":
        return AmbiguousError(question, "wall", [first, second], reading)
    return AmbiguousError(
        f"{question}, or both be costs", "wall", [second, first, NO_WALL], reading
    )


def ask_for_roles(place: str, counts: Counts, roles: Roles, given: Roles) -> AstarlabError:
    """The question about the symbols that are not in `roles`. The first stands at `place`.

    Each choice is a whole legend, so it repeats the `given` one.
    """
    unknown = [symbol for symbol in counts if symbol not in roles]
    names = ", ".join(repr(symbol[:20]) for symbol in unknown[:MAX_SUGGESTED])
    if len(unknown) > MAX_SUGGESTED:
        return AstarlabError(
            f"{place}: {UNKNOWN_LAYOUT}. As a grid, this would need a legend for"
            f" {len(unknown):,} symbols, such as {names}"
        )
    reading, taken = reading_of(counts, roles), {roles[s] for s in counts if s in roles}
    question = f"{place}: {names} {'have' if unknown[1:] else 'has'} no role"
    if unknown == [MISSING]:
        question = f"{place}, and the missing cells could be floor or wall"
    elif unknown == ["-1"] and len(counts) <= MAX_LISTED and counts["-1"] == max(counts.values()):
        tiles = sorted((symbol for symbol in counts if symbol.isdecimal()), key=int)
        guesses: list[Roles] = [{"-1": "floor"} | dict.fromkeys(tiles, "wall"), {"-1": "wall"}]
        texts = [legend_text({**given, **guess}) for guess in guesses]
        question += ": it may be a wall or, in a layer from Tiled, the floor"
        return AmbiguousError(question, "legend", texts, reading)
    elif len(unknown) == 1 and "wall" not in taken and counts[unknown[0]] > 1 and not given:
        question = f"{question}, and may be the wall"
        return AmbiguousError(question, "wall", unknown, reading)
    choices = (legend_text({**given, **guess}) for guess in _likely_legends(unknown, counts, taken))
    return AmbiguousError(question, "legend", list(dict.fromkeys(choices)), reading)


def _likely_legends(unknown: list[str], counts: Counts, taken: set[Role]) -> list[dict[str, Role]]:
    """A symbol that stands alone may be an end. Any of the others may be the wall."""
    may_be_floor = (" ",) if "floor" in taken else LIKELY_FLOORS
    alone = [s for s in unknown if counts[s] == len(s) == 1 and s not in may_be_floor]
    alone.sort(key=lambda s: (s.lower() != "s", s.lower() in LIKELY_GOALS, s))
    open_ends = [end for end in ("start", "goal") if end not in taken]
    if len(alone) == 1 and alone[0].lower() in LIKELY_GOALS:
        open_ends.reverse()
    ends: dict[str, Role] = dict(zip(alone, open_ends, strict=False))
    rest = [symbol for symbol in unknown if symbol not in ends]
    floors: dict[str, Role] = dict.fromkeys(rest, "floor")
    walls = sorted(rest, key=lambda symbol: symbol in LIKELY_FLOORS)[:3]
    legends = [floors | {wall: "wall"} | ends for wall in walls]
    if "floor" in taken and rest and "0" not in rest:
        legends.append(dict.fromkeys(rest, "wall") | ends)
    if "wall" in taken:
        legends.insert(0, floors | ends)
    elif len(rest) < 2 or any(not isinstance(role, str) for role in taken):  # costs need no wall
        legends.append(floors | ends)
    if len(rest) > 2 and "wall" not in taken:  # kinds of ground; the user can change the numbers
        commonest = sorted(rest, key=lambda symbol: -counts[symbol])
        legends.append({symbol: cost for cost, symbol in enumerate(commonest, 1)} | ends)
    if ends and not rest:
        legends += [dict.fromkeys(ends, "floor"), dict.fromkeys(ends, "wall")]
    return legends


def counts_in(text: str) -> Counter[str]:
    """For a few symbols, a search for each is much quicker than a step for each character."""
    counts, rest = Counter[str](), text
    while rest and len(counts) < MAX_SUGGESTED:
        counts[rest[0]] = rest.count(rest[0])
        rest = rest.replace(rest[0], "")
    return counts + Counter(rest)
