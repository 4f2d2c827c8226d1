"""Numbers as callers give them, and the one rule for what may be a cost."""

import math
from numbers import Integral, Number
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.wording import number

WALL = math.inf  # the cost of a cell that cannot be entered
MAX_COST = 1e100  # far above any real cost, and low enough that no sum of them overflows


def checked_cost(value: Any, of: str) -> float:
    """`value` as an int or a float. `of` names the value in the error message."""
    if type(value) not in (int, float):
        value = int(value) if isinstance(value, bool) else plain_number(value)
        if not isinstance(value, int | float):
            raise AstarlabError(f"{of} is {value!r:.60}, which is not a number")
    if not 0 <= value <= MAX_COST:
        is_too_large = MAX_COST < value < math.inf
        rule = f"at most {number(MAX_COST)}" if is_too_large else "a finite number, zero or more"
        raise AstarlabError(f"{of} is {number(value)}: it must be {rule}")
    return value  # type: ignore[no-any-return]


def plain_number(value: Any) -> Any:
    """A real number, such as numpy's or a Fraction, as an int or a float. Others are unchanged.

    >>> from fractions import Fraction
    >>> plain_number(Fraction(1, 4)), plain_number("3")
    (0.25, '3')
    """
    if isinstance(value, bool | complex) or not isinstance(value, Number):
        return value
    real: Any = value
    try:
        return int(real) if isinstance(value, Integral) else float(real)
    except (OverflowError, ValueError):
        return value


def cost_or_infinity(value: Any, of: str) -> float:
    """Like `checked_cost`, but infinity is allowed. It means a wall, no edge or a dead end."""
    return math.inf if plain_number(value) == math.inf else checked_cost(value, of)


def is_short_decimal(value: float) -> bool:
    """Whether someone could have typed it: it is under a million, with at most nine places.

    >>> is_short_decimal(1.1), is_short_decimal(1 / 3)
    (True, False)
    """
    return abs(value) < 1e6 and round(value, 9) == value
