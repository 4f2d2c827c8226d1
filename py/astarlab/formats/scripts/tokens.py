"""A program as words and marks, with what is in brackets grouped.

Python, JavaScript, C, Java and MATLAB write their data in nearly the same way. So this knows no
grammar, and a mistake in one line does not hide the others.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from astarlab.core.limits import MAX_DEPTH, too_deep

PATTERNS = {
    " ": r"(?:^[ \t]*+(?:>>>|\.\.\.) |[^\S\n]|\\\n)++"  # blanks and prompts, or a remark
    r"|(?:#(?![,\]})])|```|^[ \t]*+%).*|/\*(?s:.*?)(?:\*/|\Z)",
    "%": r"(?://|%(?= |$)).*",  # a remark, except in Python
    "s": r"""[rf]?(?:"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|"[^"\n]*+"|'[^'\n]*+'|`[^`]*+`)""",
    "r": r"[\[{](?=[ \d.-]{1,30}+,? *+[\d.-][ \d.,-]{6})[ \d.,-]++[\]}]",  # a row of numbers
    "d": r"(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?[fFL]?(?!\w)",
    "n": r"\w++!?(?<!!(?==))",
    "…": r"\.\.\.",
    "?": r"[=!<>]==?",
    "+": r"[-+*/|&]=|\+\+|--",  # it changes what stands before it
    "m": r"=>|:=|\n|\S",
}
TOKEN = re.compile("|".join(f"({pattern})" for pattern in PATTERNS.values()), re.MULTILINE)
KINDS = ["", *PATTERNS]
PYTHON = re.compile(r"^[ \t]*+(?:def \w++\(|import \w++$|from [\w.]++ import|elif )", re.MULTILINE)
CLOSING = {"(": ")", "[": "]", "{": "}"}
GOES_ON = frozenset("=+…")  # a line that ends in one of these


class Token(NamedTuple):
    """`kind` is one character, so that a pattern can match the `shape` of a row of tokens.

    It is n for a name, s for a string, d for a number, r for a row of numbers, ! for a mark such
    as +=, and else the mark itself. A bracket is one token, and `inner` is what it holds.
    """

    kind: str
    text: str
    line: int
    column: int = 0
    inner: Sequence["Token"] = ()


def tokens_of(text: str) -> list[Token]:
    r"""A bracket that is never closed has the kind ?.

    >>> shape(tokens_of("int m[2] = {1, 2};  // a remark\nm[0] += 1"))
    'nn[={;\nn[!d'
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    is_python = bool(PYTHON.search(text))
    tokens: list[Token] = []
    opened: list[tuple[Token, list[Token]]] = []  # each bracket, and the tokens before it
    at, line, margin = 0, 1, 0
    while found := TOKEN.match(text, at):
        kind, word = KINDS[found.lastindex or 0], found[0]
        if kind == "%" and is_python:
            kind, word = "m", word[0]
        kind = {"m": ":" if word == "=>" else word[-1], "+": "!", "?": "≠"}.get(kind, kind)
        token = Token(kind, word, line, at - margin)
        at += len(word)
        if "\n" in word:
            line, margin = line + word.count("\n"), at
        if kind in CLOSING:
            opened.append((token, tokens))
            tokens = []
            if len(opened) > MAX_DEPTH:
                raise too_deep()
        elif opened and kind in ")]}":
            bracket, outer = opened.pop()
            is_right = CLOSING[bracket.kind] == kind
            outer.append(bracket._replace(kind=bracket.kind if is_right else "?", inner=tokens))
            tokens = outer
        elif kind not in " %" and not (kind == "\n" and tokens and tokens[-1].kind in GOES_ON):
            tokens.append(token)
    for bracket, outer in reversed(opened):
        tokens = [*outer, bracket._replace(kind="?", inner=tokens)]
    return tokens


def shape(tokens: Sequence[Token]) -> str:
    return "".join([token.kind for token in tokens])


def split(tokens: Sequence[Token], marks: str) -> list[list[Token]]:
    """The runs of tokens between these marks, without line breaks. None is empty."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind in marks:
            parts.append([])
        elif token.kind != "\n":
            parts[-1].append(token)
    return [part for part in parts if part]


def names_in(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.kind == "n":
            yield token.text
        yield from names_in(token.inner)


def statements(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Each statement, and after it those that are in its brackets."""
    for statement in split(tokens, ";\n"):
        yield statement
        for token in statement:
            if any(inner.kind == "n" or inner.inner for inner in token.inner):
                yield from statements(token.inner)
