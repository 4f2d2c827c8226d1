"""How numbers and nodes are written for people."""

import math
import sys
import time
from collections.abc import Hashable

HUGE = 10**15  # from here on, a number is written with a power of ten


def number(value: float, places: int = 3) -> str:
    """A cost without needless digits.

    >>> number(339.0), number(5.82842), number(0.0000123), number(math.inf)
    ('339', '5.828', '1.23e-05', '∞')
    >>> number(140.2, places=0), number(10**400)
    ('140', '1e+400')
    """
    if abs(value) == math.inf:
        return "∞" if value > 0 else "-∞"
    if abs(value) > sys.float_info.max:  # only an int can be so large
        return "{:g}e+{}".format(*_scientific(value))
    if 0 < abs(value) < 10**-places or abs(value) >= HUGE:
        return f"{value:.3g}"
    text = f"{value:.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def plural(count: int, noun: str) -> str:
    """
    >>> plural(1, "step"), plural(1200, "step")
    ('1 step', '1,200 steps')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def node_name(node: Hashable) -> str:
    """
    >>> node_name((3, 4)), node_name("Ulm")
    ('(3,4)', 'Ulm')
    """
    return f"({','.join(map(str, node))})" if isinstance(node, tuple) else str(node)


def length(metres: float) -> str:
    """
    >>> length(457.6), length(1757.4), length(20000)
    ('458 m', '1.76 km', '20 km')
    """
    return f"{number(metres, 0)} m" if metres < 999.5 else f"{number(metres / 1000, 2)} km"


def duration(seconds: float) -> str:
    """
    >>> duration(42.2), duration(200), duration(4000)
    ('42 s', '3.3 min', '1 h 7 min')
    """
    if seconds < 90:
        return f"{number(seconds, 0)} s"
    if seconds < 3570:
        return f"{number(seconds / 60, 1 if seconds < 600 else 0)} min"
    if seconds >= HUGE:
        return f"{number(seconds / 3600, 0)} h"
    return "{} h {} min".format(*divmod(round(seconds / 60), 60))


def brief(value: float) -> str:
    """A cost in about five digits, for a narrow column.

    >>> brief(12.345), brief(765.54), brief(35741.2)
    ('12.35', '765.5', '35741')
    """
    return number(value, 2 if abs(value) < 100 else 1 if abs(value) < 1000 else 0)


def generated_in_words(generated: int, branching_factor: float | None) -> str:
    """
    >>> generated_in_words(1200, 1.918)
    '1,200 nodes generated; effective branching factor 1.92'
    """
    factor = f"; effective branching factor {branching_factor:.2f}" if branching_factor else ""
    return f"{plural(generated, 'node')} generated{factor}"


def age(moment: float) -> str:
    """How long ago a value of `time.time()` was."""
    seconds = time.time() - moment
    for unit, size in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= size:
            return f"{plural(int(seconds // size), unit)} ago"
    return "just now"


def huge_plural(count: int, noun: str) -> str:
    """Like `plural`, for a count that may be too long to read.

    >>> huge_plural(1200, "path"), huge_plural(2**100, "path"), huge_plural(10**400 - 1, "path")
    ('1,200 paths', 'about 1.27 × 10³⁰ paths', 'about 1.00 × 10⁴⁰⁰ paths')
    """
    if count < HUGE:
        return plural(count, noun)
    digits, power = _scientific(count)
    raised = str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"about {digits:.2f} × 10{raised} {noun}s"


def _scientific(value: float) -> tuple[float, int]:
    """Three digits and a power of ten, also for an int that no float can hold."""
    power = int(math.log10(abs(value)))
    digits, more = f"{value / 10**power:.2e}".split("e")
    return float(digits), power + int(more)
