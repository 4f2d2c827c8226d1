"""The order that people mean by "by name"."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

NUMBER_OR_WORDS = re.compile(r"(\d{1,100})|(\D+)")


def name_key(node: object) -> tuple[Any, ...]:
    """Numbers go by their value, and letters as in a dictionary. A cell goes by x and then y.

    >>> sorted(["G", "c", "10", 9, "n10", "n2", "Ödön", "Pécs"], key=name_key)
    [9, '10', 'c', 'G', 'n2', 'n10', 'Ödön', 'Pécs']
    """
    parts = node if isinstance(node, tuple) else (node,)
    return tuple(
        (((0, part),), "") if isinstance(part, int) else _text_key(str(part)) for part in parts
    )


@lru_cache(maxsize=2**14)
def _text_key(text: str) -> tuple[Any, ...]:
    """Capitals and accents decide only between names that are otherwise the same."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    pieces = NUMBER_OR_WORDS.findall(plain)
    return tuple((0, int(digits)) if digits else (1, words) for digits, words in pieces), text
