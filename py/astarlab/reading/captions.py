"""The lines above and below a text maze that are not part of it: a title, or its size."""

import re
from collections.abc import Collection

NUMBERS = re.compile(r"\s*+\d{1,5}(?:[ \t,;x×]++\d{1,5}){0,3}\s*+")
WORD = re.compile(r"[^\W\d_]{3}")
CAPITALS = re.compile(r"[A-Z]{3,}+[A-Z\d :]*+")
MAX_CAPTIONS = 10  # lines, on each side


def is_caption(line: str) -> bool:
    """Whether it is words, or a few numbers, on any grid."""
    return _is_words(line, ()) or (bool(NUMBERS.fullmatch(line)) and len(line.split()) == 2)


def _is_words(line: str, symbols: Collection[str]) -> bool:
    letters = {letter for letter in set(line) if letter.islower()} - set(symbols)
    return line.lstrip().startswith("```") or (len(letters) > 2 and bool(WORD.search(line)))


def remove_captions(lines: list[str], symbols: Collection[str]) -> list[str]:
    """Empty those lines, and name them. The letters in `symbols` are known to be cells.

    >>> lines = ["Level one", "2 3", "S.#", "..G"]
    >>> remove_captions(lines, ""), lines
    (['line 1', 'line 2'], ['', '', 'S.#', '..G'])
    """

    def is_words(at: int) -> bool:
        line = lines[at].strip()
        if len(line) == width and 2 * sum(map(cells.__contains__, line)) > width:
            return False  # a row such as `xsxxxex`
        is_title = CAPITALS.fullmatch(line) and len(set(line) - cells) > 3 and len(line) != width
        return bool(is_title) or _is_words(line, symbols)

    def is_numbers(at: int) -> bool:
        is_a_row = len(lines[at].strip()) == width and lines[at].strip().isdecimal()
        return not is_a_row and bool(NUMBERS.fullmatch(lines[at]))

    def count_captions(order: list[int]) -> int:
        edge = enumerate(order[: MAX_CAPTIONS + 1])
        return next((count for count, at in edge if not (is_words(at) or is_numbers(at))), 0)

    filled = [at for at, line in enumerate(lines) if line.strip()]
    if not filled:
        return []
    around = filled[max(len(filled) // 2 - MAX_CAPTIONS, 0) :][: 2 * MAX_CAPTIONS + 1]
    rows = [lines[at].strip() for at in around if not _is_words(lines[at], symbols)]
    if not rows:
        return []
    middle = rows[len(rows) // 2]
    width, cells = len(middle), {*middle, *symbols}
    first, last = count_captions(filled), len(filled) - count_captions(filled[::-1])
    body, captions = filled[first:last], filled[:first] + filled[last:]
    if not captions or len(body) < 2 or any(map(is_words, body)):
        return []
    numbers = {n for at in captions if is_numbers(at) for n in re.findall(r"\d+", lines[at])}
    has_digits = any(re.search(r"\d", lines[at]) for at in body)
    if numbers and has_digits and str(len(body)) not in numbers:
        return []  # they may be short rows of costs
    unused = [f"line {at + 1}" for at in captions if "```" not in lines[at]]
    for at in captions:
        lines[at] = ""
    return unused
