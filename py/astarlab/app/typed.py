"""Numbers as people type them into the page's fields."""

import math

from astarlab.core.errors import AstarlabError
from astarlab.core.numbers import checked_cost

SEEDS = 10_000  # a random seed is below this, so that it is easy to type


def typed_cost(typed: str, what: str) -> float:
    """With a decimal point or comma. 1,500 could be either 1.5 or 1500, so it is refused."""
    whole, comma, rest = typed.strip().partition(",")
    if comma and len(rest) == 3 and whole.strip("0"):
        raise AstarlabError(f"{what} {typed!r} could be {whole}.{rest} or {whole}{rest}: type one")
    try:
        value = float(typed.replace(",", "."))
    except ValueError:
        raise AstarlabError(f"{what} must be a number, not {typed!r}") from None
    return checked_cost(int(value) if math.isfinite(value) and value.is_integer() else value, what)


def typed_h(typed: str) -> float:
    """It may be infinite, at a dead end."""
    return math.inf if typed.strip().lower() in ("∞", "inf", "infinity") else typed_cost(typed, "h")


def typed_whole(typed: str, what: str, allowed: range) -> int:
    digits = typed.strip()
    if not (digits.isdecimal() and len(digits) < 20 and int(digits) in allowed):
        raise AstarlabError(f"{what} must be a whole number from {allowed[0]} to {allowed[-1]:,}")
    return int(digits)


def typed_seed(typed: str) -> int:
    return typed_whole(typed, "the seed", range(10**15))
