"""The value that some tokens spell out: a number, a text, a list, a tuple or a dict."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.formats.scripts.tokens import Token, shape, split

WORDS = {"true": True, "false": False, "none": None, "null": None}
WORDS_FOR_INFINITY = re.compile(r"inf|infinity|maxsize|int_max|max_value", re.IGNORECASE)
EDGE_CLASS = re.compile(r"\w*(Edge|Arc|Road|Link|Neighbou?r|Pair)")  # as in `Edge("B", 3)`
LISTS_ITS_ARGUMENTS = re.compile(r"\w*Of|asList|of")
KEEPS_ITS_ARGUMENT = re.compile(r"(frozen)?set|list|tuple|(default|Ordered)?[dD]ict|array")
# Strings that are joined, and perhaps a method such as `split` on them.
STRINGS = re.compile(r"s(?:\+?s)*+(?:\.n\()*+")
# What languages write before a list, as in `new int[][] {` and `vec![`.
BEFORE_A_LIST = re.compile(r"(?:nn(?:<[^=]*>|[\[r])++|n(?=[\[r]$))?[\[{(r]")


class NotDataError(Exception):
    """Only running the program would give this value."""


class Items(list[Any]):
    """A list, with its line. In one bracket, MATLAB and C can write all `rows` of a matrix."""

    line = 1
    rows: Sequence["Items"] = ()


class Word(str):
    """A name that stands where a value should. In a grid it is a symbol, such as WALL."""

    value: Any = NotDataError  # unless the program gave it one


def plain(value: Any) -> Any:
    """The value with each `Word` replaced by what it stands for."""
    if isinstance(value, Word):
        if value.value is NotDataError:
            raise NotDataError
        return value.value
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [item if type(item) in (int, float, str) else plain(item) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    return value


def value_of(tokens: Sequence[Token], known: Mapping[str, Any]) -> Any:
    """`known` has the variables that were set before.

    >>> from astarlab.formats.scripts.tokens import tokens_of
    >>> plain(value_of(tokens_of("{A: [('B', 2 * far)], C: dict(D=-1.5)}"), {"far": 4}))
    {'A': [('B', 8.0)], 'C': {'D': -1.5}}
    """
    form, last = shape(tokens), tokens[-1]
    if form in ("d", "-d"):
        return _number(last.text) * (-1 if form == "-d" else 1)
    if STRINGS.fullmatch(form):
        texts = [_text(token.text) for token in tokens if token.kind == "s"]
        has_a_line_each = last.line > tokens[0].line and not any("\n" in text for text in texts)
        return ("\n" if has_a_line_each else "").join(texts)
    if re.fullmatch(r"(n\.)*n", form) and WORDS_FOR_INFINITY.fullmatch(last.text):
        return math.inf
    if len(form) == 1 and form not in "[{(r?":
        if last.text.lower() in WORDS:
            return WORDS[last.text.lower()]
        word = Word(last.text)
        if isinstance(known.get(word), str | int | float):
            word.value = known[word]
        return word
    if BEFORE_A_LIST.fullmatch(form) and (len(form) != 2 or tokens[0].text.endswith("!")):
        return _in_brackets(last, known)
    if re.fullmatch(r"n?(?:n\.)*n\(", form):
        return _call(tokens[-2].text, last, known)
    return _arithmetic(tokens, known)


def arguments_of(bracket: Token, known: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """The values in a call: those without a name, and those with one."""
    parts = split(bracket.inner, ",")
    named = {p[0].text: value_of(p[2:], known) for p in parts if shape(p[:2]) == "n=" and p[2:]}
    return [value_of(part, known) for part in parts if shape(part[:2]) != "n="], named


@lru_cache(maxsize=2**12)
def _number(text: str) -> float:
    try:
        return int(text) if text.lstrip("-").isdecimal() else float(text.rstrip("fFL"))
    except ValueError:
        raise NotDataError from None


def _text(quoted: str) -> str:
    quoted = quoted.lstrip("rf")
    text = quoted[3:-3] if quoted[:3] in ('"""', "'" * 3) else quoted[1:-1]
    return text.removeprefix("\\\n").replace("\\n\\\n", "\n").replace("\\n", "\n")


def _in_brackets(bracket: Token, known: Mapping[str, Any]) -> Any:
    if bracket.kind == "r":
        return _items(list(map(_number, bracket.text[1:-1].replace(",", " ").split())), bracket)
    inner = bracket.inner
    form, parts = shape(inner), split(inner, ",")
    if "…" in form and any(
        a.kind == "…" and (a.line == b.line or b.kind in "[r") for a, b in pairwise(inner)
    ):
        raise NotDataError  # numpy left out cells; MATLAB writes this only at the end of a line
    if bracket.kind == "{" and (":" in form or not parts):
        return _dict(parts, known)
    if bracket.kind == "(" and len(parts) == 1 and "," not in form:
        return value_of(parts[0], known)
    if re.fullmatch(r"[-d,;\n…n]++", form) and re.search(r"d[,;]?[;\n]-?d|d-?d|dn|nd", form):
        rows = [_items(_loose_items(row, known), row[0]) for row in split(inner, ";\n")]
        items = _items([item for row in rows for item in row], bracket)
        items.rows = rows if rows[1:] else ()
        is_matlab = ";" in form or (bracket.kind == "[" and "," not in form and "…" not in form)
        return _items(rows, bracket) if is_matlab and rows[1:] and _are_even(rows) else items
    if len(parts) == 1 and re.fullmatch(r"[\[r…]{2,}+|[sn…]{3,}+", shape(parts[0])):
        parts = [[token] for token in parts[0]]  # numpy prints no commas
    items = _items([value_of(part, known) for part in parts], bracket)
    return tuple(items) if bracket.kind == "(" else items


def _are_even(rows: Sequence[Items]) -> bool:
    """numpy breaks a long row into lines, of which the last is shorter."""
    return len(rows[-1]) == len(rows[0])


def _loose_items(row: Sequence[Token], known: Mapping[str, Any]) -> list[Any]:
    found = re.finditer(r"-?[dn]", shape(row))
    return [value_of(row[item.start() : item.end()], known) for item in found]


def _items(values: list[Any], first: Token) -> Items:
    items = Items(values)
    items.line = first.line
    return items


def _dict(parts: list[list[Token]], known: Mapping[str, Any]) -> dict[Any, Any]:
    data: dict[Any, Any] = {}
    for part in parts:
        if not 0 < (colon := shape(part).find(":")) < len(part) - 1:
            raise NotDataError
        key, value = value_of(part[:colon], known), value_of(part[colon + 1 :], known)
        is_bare = isinstance(key, Word) and key.value is NotDataError  # as in JavaScript
        key = str(key) if is_bare else plain(key)
        if isinstance(key, list | dict):
            raise NotDataError
        if isinstance(value, dict | list) and data.get(key, value) != value:
            raise AstarlabError(f"line {part[0].line}: the key {key!r} is given twice")
        data[key] = value
    return data


def _call(function: str, bracket: Token, known: Mapping[str, Any]) -> Any:
    if function == "defaultdict":  # its first argument is a class
        parts = split(bracket.inner, ",")
        return value_of(parts[1], known) if parts[1:] else {}
    values, named = arguments_of(bracket, known)
    if LISTS_ITS_ARGUMENTS.fullmatch(function):
        return _items(values, bracket)
    if KEEPS_ITS_ARGUMENT.fullmatch(function):
        return values[0] if values else named if function.endswith("ict") else Items()
    if EDGE_CLASS.fullmatch(function) and values[1:] and not named:
        return tuple(values)
    if function == "sqrt" and len(values) == 1:
        return math.sqrt(abs(_as_float(values[0])))
    if function == "float" and len(values) == 1 and WORDS_FOR_INFINITY.fullmatch(str(values[0])):
        return math.inf
    raise NotDataError


def _arithmetic(tokens: Sequence[Token], known: Mapping[str, Any]) -> float:
    """It goes in floats, since whole numbers could be multiplied until they fill the memory."""
    form = shape(tokens)
    for signs in ("+-", "*/"):
        # The last sign is worked out last. One that follows another sign belongs to a number.
        if found := list(re.finditer(rf"(?<=[dn(])[{signs}](?=[-dn(])", form))[-1:]:
            at = found[0].start()
            if len(form) > 99:
                break
            a, b = (_as_float(value_of(side, known)) for side in (tokens[:at], tokens[at + 1 :]))
            return {"+": a + b, "-": a - b, "*": a * b, "/": a / b if b else math.nan}[form[at]]
    raise NotDataError


def _as_float(value: Any) -> float:
    if type(number := plain(value)) not in (int, float) or abs(number) > 1e300:
        raise NotDataError
    return float(number)
