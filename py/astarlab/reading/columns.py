"""Which of an edge's values is its cost, in a table, in GraphML and in networkx."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from astarlab.core.errors import AmbiguousError, AstarlabError

UNITS = {"km", "m", "metres", "meters", "mi", "miles", "min", "minutes", "seconds", "hours"}
COST_WORDS = {"cost", "weight", "length", "distance", "dist", "time", *UNITS}
# The same in other languages, and what else people pay along an edge.
COST_WORDS |= {"fare", "price", "duration", "mins", "secs", "kms", "kilometers", "kilometres"}
COST_WORDS |= {"entfernung", "distanz", "kosten", "gewicht", "fahrzeit", "dauer", "afstand"}
COST_WORDS |= {"distancia", "distância", "distanza", "costo", "coste", "custo", "peso", "tiempo"}
COST_WORDS |= {"coût", "poids", "durée", "jarak", "mesafe", "расстояние", "вес", "距离"}
SHORT_COSTS = {"value", "w", "d", "len"}  # these count only if they hold numbers
NO_COST, STRAIGHT_LINE = "none", "straight-line"
NO_COLUMN = ("none", "straight_line")  # their keys


def key(name: str) -> str:
    """A column's name without its case and punctuation.

    >>> key(" Distance (KM) ")
    'distance_km'
    """
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


def is_cost_name(name: str) -> bool:
    return not COST_WORDS.isdisjoint(key(name).split("_"))


def cost_among(
    names: Sequence[str], is_numeric: Callable[[str], bool], wanted: object, option: str = "cost"
) -> str | None:
    """The column asked for, or else the only one that is named like a cost.

    None means that every edge costs 1. `option` is how a caller asks for a name.
    """
    if wanted is not None:
        alike = [name for name in names if key(name) == key(str(wanted))]
        if alike:
            return str(wanted) if wanted in alike else alike[0]
        if key(str(wanted)) == NO_COST:
            return None
        choices = ", ".join([*names, NO_COST])
        raise AstarlabError(f"unknown cost column {wanted!r}: choose from {choices}")
    numeric = cache(is_numeric)
    named = named_like_costs(names, numeric)
    if len(named) == 1:
        return named[0]
    if possible := named or list(filter(numeric, names)):
        raise which_is_the_cost(possible, option, may_be_none=not named)
    return None


def named_like_costs(names: Sequence[str], is_numeric: Callable[[str], bool]) -> list[str]:
    named = list(filter(is_cost_name, names))
    short = (name for name in names if key(name) in SHORT_COSTS)
    return list(filter(is_numeric, named)) or named or list(filter(is_numeric, short))


def which_is_the_cost(choices: Sequence[str], option: str, *, may_be_none: bool) -> AmbiguousError:
    """A number under an unknown name may be anything, such as a speed."""
    question = "several columns could be the cost"
    if len(choices) == 1:
        question = f"the numbers in column {choices[0]!r} may or may not be the costs"
    return AmbiguousError(question, option, [*choices, NO_COST] if may_be_none else choices)


def unit_in(name: str) -> str:
    """
    >>> unit_in("Distance (KM)"), unit_in("time_s"), unit_in("weight")
    ('km', 's', '')
    """
    words = key(name).split("_")
    abbreviated = words[-1] if words[1:] and words[-1] in ("s", "h") else ""
    return next((word for word in words if word in UNITS), abbreviated)
