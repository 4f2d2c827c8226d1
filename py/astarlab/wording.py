"""How numbers and nodes are written for people."""

import math
from collections.abc import Hashable


def number(value: float, places: int = 3) -> str:
    """A cost without needless digits.

    >>> number(339.0), number(5.82842), number(0.0000123), number(math.inf)
    ('339', '5.828', '1.23e-05', '∞')
    >>> number(140.2, places=0)
    '140'
    """
    if math.isinf(value):
        return "∞"
    if 0 < abs(value) < 10**-places or abs(value) >= 1e15:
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
