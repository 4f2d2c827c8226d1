"""From what someone typed to the node that they meant."""

import difflib
import heapq
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from astarlab.core.errors import AstarlabError

DEGREES = r"\s*([-+]?(?:\d++\.?\d*|\.\d+))°?\s*"
PLACE = re.compile(rf"\(?{DEGREES},{DEGREES}\)?")
SHORTLIST, MAX_NAMED = 100, 6

# Letters whose stroke is not a combining accent, so normalising does not remove it.
STROKED = str.maketrans("øłđħı", "oldhi")


def named(text: str, nodes: Collection[Any], labels: Mapping[Any, str], role: str) -> Any | None:
    """Find a node by id, then by label, then by both again while ignoring case and accents."""
    if text in nodes:
        return text
    wanted = plain(text)
    matches = (
        [node for node in nodes if str(node) == text]
        or [node for node, label in labels.items() if label == text]
        or [node for node in nodes if plain(str(node)) == wanted]
        or [node for node, label in labels.items() if plain(label) == wanted]
    )
    if len(matches) > 1:
        names = " or ".join(map(repr, matches[:MAX_NAMED]))
        more = f" or {len(matches) - MAX_NAMED:,} more" if len(matches) > MAX_NAMED else ""
        raise AstarlabError(f"{role} {text!r} could be {names}{more}")
    return matches[0] if matches else None


def typed_place(text: str) -> tuple[float, float] | None:
    """Latitude and longitude, if that is what `text` is.

    >>> typed_place("-33.9, 18.4"), typed_place("Ulm")
    ((-33.9, 18.4), None)
    """
    match = PLACE.fullmatch(text.strip().replace("−", "-"))
    return (float(match[1]), float(match[2])) if match else None


def not_a_node(node: Any, role: str, names: Iterable[Any]) -> AstarlabError:
    close = near_miss(str(node), names)
    hint = "" if close is None else f"; did you mean {close!r}?"
    return AstarlabError(f"{role} {node!r} is not in the graph{hint}")


def near_miss(text: str, names: Iterable[Any]) -> Any | None:
    """The name that the user most likely meant, if `text` has a typing mistake."""
    wanted = plain(text)[:200]
    known = {plain(str(name)): name for name in names}
    pairs = {wanted[at : at + 2] for at in range(len(wanted))}

    def likeness(name: str) -> tuple[int, int]:
        return sum(map(name.__contains__, pairs)), -abs(len(name) - len(wanted))

    # difflib is too slow for all the names of a city, so it gets only the most likely ones.
    shortlist = heapq.nlargest(SHORTLIST, known, key=likeness)
    close = difflib.get_close_matches(wanted, shortlist, n=1, cutoff=0.7)
    return known[close[0]] if close else None


def plain(name: str) -> str:
    """
    >>> plain(" Würzburg "), plain("Łódź")
    ('wurzburg', 'lodz')
    """
    name = " ".join(name.casefold().split())
    if name.isascii():
        return name
    letters = unicodedata.normalize("NFKD", name).translate(STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
