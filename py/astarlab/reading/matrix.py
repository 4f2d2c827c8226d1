"""What the values of a matrix mean: costs, or codes for wall, floor, start and goal.

A file and `Grid.from_matrix` both come here. A symbol is a text from a file, or a number.
"""

import math
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, filterfalse
from typing import Any, Self

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.core.limits import require_cells
from astarlab.core.numbers import MAX_COST, checked_cost, plain_number
from astarlab.core.reading import Reading
from astarlab.reading.doubts import are_two_codes, fitting_roles, frame_of
from astarlab.reading.legend import (
    AS_EMOJI,
    MAX_SUGGESTED,
    Role,
    Roles,
    Walls,
    ask_for_roles,
    legend_text,
    number_in,
    reading_of,
    role_name,
    wall_names,
    which_is_wall,
)

Symbol = Any

USUAL_ROLES: dict[str, Role] = {"s": "start", "g": "goal", "e": "goal"}
USUAL_ROLES |= dict.fromkeys(("#", "x", "inf", "infinity", "∞", "null", "none"), "wall")
USUAL_ROLES |= dict.fromkeys(("", ".", "*"), "floor")
MIN_CELLS_FOR_ONE_MARK = 16  # in a smaller matrix, any cost may stand alone
EVERY_BYTE = bytes(range(256))


@dataclass
class Matrix:
    """`counts` says how many cells have each symbol, and `values` has those that are numbers."""

    rows: Sequence[Sequence[Symbol]]
    counts: Mapping[Symbol, int]
    values: dict[Symbol, float]
    place_of: Callable[[Symbol], str]  # where a symbol first stands, for a message
    has_only_costs: bool = False  # whether the file says so

    @classmethod
    def of(cls, given: Any) -> Self:
        """From the rows of a program. A value that is not a number becomes the text of a file."""
        try:
            # An array's own `tolist` is quick, and gives Python's numbers.
            listed = getattr(given, "tolist", lambda: given)()
            rows: Sequence[Any] = [row if isinstance(row, list) else list(row) for row in listed]
            require_cells(max(map(len, rows), default=0), len(rows))
            small = as_bytes(rows)
            symbols: set[Any] = values_in(small) if small else set().union(*rows)
        except TypeError:
            raise AstarlabError("a matrix is a list of rows, each a list of numbers") from None
        require_rectangle(rows := small or rows)
        # Only infinity and NaN are not 0 when they are taken from themselves.
        if odd := {s: symbol_of(s) for s in symbols if type(s) not in (int, float) or s - s != 0}:
            rows = [list(map(odd.get, row, row)) for row in rows]
            symbols = symbols - odd.keys() | set(odd.values())
        return cls._with_symbols(rows, symbols)

    @classmethod
    def of_floats(cls, rows: Sequence[Sequence[float]], values: Iterable[float]) -> Self:
        """It gives roles only to these of its values."""
        return cls._with_symbols(rows, {v if v - v == 0 else symbol_of(v) for v in values})

    @classmethod
    def _with_symbols(cls, rows: Sequence[Sequence[Any]], symbols: set[Symbol]) -> Self:
        def place_of(symbol: Symbol) -> str:
            cells = ((x, y, value) for y, row in enumerate(rows) for x, value in enumerate(row))
            return next(f"cell ({x},{y})" for x, y, v in cells if symbol in (v, str(v)))

        values = {symbol: symbol for symbol in symbols if type(symbol) is not str}
        return cls(rows, _LateCounts(rows, symbols), values, place_of)

    def roles(self, wall: Walls | None, legend: Roles) -> dict[Symbol, Role]:
        """The role of each symbol, or a question.

        >>> Matrix.of([[0, 1, 5]]).roles(None, {})
        {0: 'wall', 1: 1, 5: 5}
        """
        counts, values = self.counts, self.values
        if not counts:
            return {}
        usual = {text: role for text, role in USUAL_ROLES.items() if text in counts}
        if "" in counts and set(values.values()) == {1} and "wall" not in usual.values():
            values[""] = 0  # beside nothing but 1, a blank is the other digit
            del usual[""]
        if not values and "wall" not in usual.values():
            usual.pop("*", None)  # nothing else could be the wall
        walls: dict[str, Role] = dict.fromkeys(wall_names(wall), "wall")
        given = self._given({**walls, **legend})
        roles, numbers = {**usual, **given}, dict(values)
        if len(values) < len(counts):  # beside texts, even a number may not be what it seems
            fitting = fitting_roles(self.rows, counts, {**usual, **values}, given)
            roles = {s: role for s, role in fitting.items() if s in given or s not in values}
            numbers = {s: value for s, value in values.items() if s in fitting}
        for symbol in given:
            numbers.pop(symbol, None)

        is_wall_given = bool(walls) or "wall" in given.values()
        is_told = is_wall_given or "wall" in roles.values() or self.has_only_costs
        frame = None if is_told else self._outer_wall(numbers)
        is_plain = not (is_told or given or frame) and len(numbers) + len(roles) == len(counts)
        if is_plain and (codes := self._two_codes(numbers)):
            shown = reading_of(_named(counts), _named(roles))
            raise which_is_wall(role_name(min(codes)), role_name(max(codes)), shown)
        if doubt := self._doubt(numbers, roles, walls, legend, frame):
            raise doubt
        is_zero_floor = any(values.get(s) == 0 and role == "floor" for s, role in given.items())
        if is_zero_floor and "wall" not in roles.values():  # then 1 may well be the wall
            numbers = {symbol: value for symbol, value in numbers.items() if value != 1}
        roles |= numbers
        for symbol in [s for s, value in numbers.items() if not 0 < value <= MAX_COST]:
            if numbers[symbol] == 0:
                roles[symbol] = "wall" if any(numbers.values()) else "floor"
            elif numbers[symbol] > 0:
                checked_cost(numbers[symbol], f"{self.place_of(symbol)}: the cost")
            else:
                del roles[symbol]
        if unknown := list(filterfalse(roles.__contains__, counts)):
            raise ask_for_roles(self.place_of(unknown[0]), _named(counts), _named(roles), legend)
        return roles

    def _given(self, legend: Roles) -> dict[Symbol, Role]:
        """A number in the legend also stands for 1.0, 1e0 and the like."""
        if not legend:
            return {}
        by_text = {symbol_of(name): role for name, role in legend.items()}
        by_value = {n: role for name, role in legend.items() if (n := number_in(name)) is not None}
        if absent := by_value.keys() - set(self.values.values()):
            # An array of 32-bit floats holds 9999.9 as 9999.900390625.
            by_value = {array("f", [value])[0]: by_value[value] for value in absent} | by_value
        given = {s: by_value[value] for s, value in self.values.items() if value in by_value}
        texts = {s: s.replace(AS_EMOJI, "") for s in self.counts if type(s) is str}
        return given | {symbol: by_text[text] for symbol, text in texts.items() if text in by_text}

    def _two_codes(self, numbers: Mapping[Symbol, float]) -> set[float]:
        """A number that fills one cell is no wall, but two may be the ends. For 0, see `_doubt`."""
        if len(numbers) > MAX_SUGGESTED or not all(value > 0 for value in numbers.values()):
            return set()
        codes = {value for symbol, value in numbers.items() if self.counts[symbol] > 1}
        alone = set(numbers.values()) - codes
        are_ends = len(alone) == 2 and sum(map(len, self.rows)) >= MIN_CELLS_FOR_ONE_MARK
        return codes if are_two_codes(codes) and (are_ends or not alone) else set()

    def _outer_wall(self, numbers: Mapping[Symbol, float]) -> float | None:
        """The number all round the border, if it is more like a wall than like plain ground."""
        rows = self.rows
        symbol = frame_of(rows)
        if symbol not in numbers or numbers[symbol] <= 0:
            return None
        if numbers[symbol] > min(value for value in numbers.values() if value > 0):
            return numbers[symbol]
        if 0 not in numbers.values():
            return None
        inside = (len(rows) - 2) * (len(rows[0]) - 2)
        is_hollow = 2 * sum(row[1:-1].count(symbol) for row in rows[1:-1]) < inside
        return numbers[symbol] if is_hollow else None

    def _doubt(
        self,
        numbers: Mapping[Symbol, float],
        roles: Mapping[Symbol, Role],
        named_walls: Roles,
        legend: Roles,
        frame: float | None,
    ) -> AmbiguousError | None:
        """Among costs, 0 is a wall. But many programs write 0 for floor, and codes for the rest.

        `numbers` are the values that the user gave no role.
        """
        counts, values = self.counts, self.values

        def ask(question: str, guesses: Iterable[Roles]) -> AmbiguousError:
            choices = [legend_text({**legend, **guess}) for guess in guesses]
            return AmbiguousError(question, "legend", choices, reading())

        def reading() -> Reading:
            return reading_of(_named(counts), _named(roles))

        if 0 not in numbers.values():
            if not frame:
                return None
            name = role_name(frame)
            question = f"{name} is all round the border, so it could be the wall, or a cost"
            return ask(question, [{name: "wall"}, {name: name}])
        names = {value: symbol for symbol, value in numbers.items() if value >= 0}
        if len(names) == 1:
            return None
        walls = {value for symbol, value in values.items() if roles.get(symbol) == "wall"}
        is_wall_met = any(roles.get(name) == "wall" for name in map(symbol_of, named_walls))
        if len(names) == 2 and not walls and not is_wall_met:
            return which_is_wall("0", role_name(max(names)), reading())

        is_wall_named = bool(named_walls or walls) or "wall" in legend.values()
        codes = sorted(value for value in names if value not in (0, 1, frame))
        cells = len(self.rows) * len(self.rows[0])
        are_few = len(codes) == 2 or (len(codes) == 1 and cells >= MIN_CELLS_FOR_ONE_MARK)
        alone = [code for code in codes if counts[names[code]] == 1] if are_few else []
        are_marks = bool(alone) and (alone == codes or cells >= MIN_CELLS_FOR_ONE_MARK)
        has_codes = 1 in walls or bool(frame) or (1 in names) != bool(walls)  # of wall and floor
        are_marks &= has_codes and "goal" not in roles.values()
        if not (are_marks or is_wall_named or frame):
            zeros = sum(counts[symbol] for symbol, value in numbers.items() if value == 0)
            if 2 * zeros <= cells:
                return None
        marks: dict[str, Role] = {role_name(frame): "wall"} if frame and frame != 1 else {}
        if are_marks:
            ends = sorted(codes, key=lambda code: code not in alone)  # there may be several goals
            marks |= zip(map(role_name, ends), ("start", "goal")[-len(codes) :], strict=True)
        as_codes: dict[str, Role] = {"0": "floor", "1": "wall"} if 1 in names else {"0": "floor"}
        as_costs: dict[str, Role] = {"0": 0 if is_wall_named else "wall"}
        guesses = [as_codes | marks, as_costs]
        if marks and not is_wall_named:
            guesses.insert(1, as_costs | marks)
        if is_wall_named and 1 in names:
            guesses.insert(0, {"0": "floor"})
        return ask("the numbers could be costs, or codes in which 0 is floor", guesses)


class _LateCounts(Mapping[Symbol, int]):
    """Counting a large matrix is slow, and only a doubt needs it."""

    def __init__(self, rows: Sequence[Sequence[Symbol]], symbols: set[Symbol]) -> None:
        self._rows, self._symbols = rows, symbols

    def __getitem__(self, symbol: Symbol) -> int:
        if len(self._symbols) > 256 and symbol != 0:
            return self._all[symbol]
        return sum(row.count(symbol) for row in self._rows)

    def __contains__(self, symbol: object) -> bool:
        return symbol in self._symbols

    def __iter__(self) -> Iterator[Symbol]:
        return iter(self._symbols)

    def __len__(self) -> int:
        return len(self._symbols)

    @cached_property
    def _all(self) -> Counter[Symbol]:
        return Counter(chain.from_iterable(self._rows))


def symbol_of(value: Any) -> Symbol:
    """A finite number as an int or a float, and anything else as the text that a file has for it.

    >>> symbol_of(True), symbol_of("2.5"), symbol_of(None), symbol_of(math.nan), symbol_of("S")
    (1, 2.5, 'inf', 'nan', 's')
    """
    number = number_in(value) if isinstance(value, str) else plain_number(value)
    if isinstance(number, int | float) and -math.inf < number < math.inf:
        return number + 0
    text = str(value).strip().lower().replace(AS_EMOJI, "")
    return "inf" if value is None else text


def _named(by_symbol: Mapping[Symbol, Any]) -> dict[str, Any]:
    return {role_name(symbol): each for symbol, each in by_symbol.items()}


def require_rectangle(rows: Sequence[Sequence[Symbol]]) -> None:
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise AstarlabError(f"row {y + 1} has {len(row)} cells, but row 1 has {len(rows[0])}")


def as_bytes(rows: Sequence[Any]) -> list[bytearray] | None:
    """Rows of whole numbers up to 255 as bytes, which Python handles many times faster."""
    try:
        is_listed = all(isinstance(row, list | tuple | bytearray) for row in rows)
        return list(map(bytearray, rows)) if is_listed else None
    except (TypeError, ValueError):
        return None


def values_in(rows: Sequence[bytearray]) -> set[int]:
    absent = EVERY_BYTE.translate(None, b"".join(rows))
    return set(EVERY_BYTE.translate(None, absent))
