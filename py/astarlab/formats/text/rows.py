"""Text split into rows of cells: by commas, semicolons, tabs, blanks or Markdown's bars.

A text is split once, and each layout then looks at the same rows.
"""

import csv
import io
import re
from dataclasses import dataclass
from functools import cached_property
from unicodedata import is_normalized

from astarlab.core import limits
from astarlab.core.errors import AstarlabError
from astarlab.formats.text.source import opening_lines
from astarlab.formats.text.table import INFINITY, Row, readings, tidy

DELIMITERS = "\t;,|"  # a tie goes to the first, since commas may be decimal ones
MAX_FIELDS = limits.MAX_CELLS + limits.MAX_CELLS // 16  # with room for margins and numbered rows
MAX_UNSHARED = 2**22  # characters of a text whose equal cells need not share one string
FILLED_LINE = re.compile(r"(?<![^\r\n])[ \t,;]*+(?!# |```)[^\r\n]")
LINE_START = r"(?<![^\r\n])[ \t]*+"  # unlike ^, it is also found after a lone CR
COMMENT = re.compile(rf"{LINE_START}(?:[#%]|//|```)[^\r\n]*")
QUOTE_IN_A_COMMENT = re.compile(rf"{LINE_START}(?:# |[%/]{{1,2}} )[^\r\n\"]*+\"[^\r\n]*+")
NAME = r"""(?:"[^"]+"|\w[^\s,;#%|]*+)"""
SPACED_ROW = re.compile(
    rf"(?:\d++\s++(?=[^\W\d].*\d$))?{NAME}\s+(?:(?:<?--?>?|=)\s+)?{NAME}"
    r"(?P<numbers>(?:(?:\s+[-+]?\.?\d[\d.,eE+-]*+)++(?:\s+[^\W\d][\w-]*+){0,2})?)"
)
BEFORE_VALUE = re.compile(r"(?<=\w)(?::| =) (?=\d)")  # as in "Arad: 366"
IN_BRACKETS = re.compile(r" \((\d[\d.]*+)\)(?![^\r\n])")  # as in "A -> B (3)"
H_VALUE = rf"(?:\d[\d.,]*+|(?i:{'|'.join(map(re.escape, sorted(INFINITY, reverse=True)))}))"
H_OF_NODE = re.compile(rf"{LINE_START}[hH]\(([^()\r\n\"]++)\) *+[=:]? *+(?={H_VALUE})")
H_LINE = re.compile(rf"{H_OF_NODE.pattern}({H_VALUE})[ \t]*+(?![^\r\n])")
# The marks of a list in a document, as in "- A B 3" or "1. A B 3". But "1. Floor" is a cell.
BULLET = re.compile(rf"{LINE_START}(?:[-*•]|\d++[.)](?![^\r\n,;\t]*+[,;\t])) (?=[^\W\d])")
# Rows as Python prints them: ('A', 'B', 3), perhaps without the brackets.
PRINTED_TUPLE = re.compile(rf"{LINE_START}\(([^()\r\n]*+)\),?[ \t]*+(?![^\r\n])")
SINGLE_QUOTED = re.compile(r"(?<![^\s,;])'([^'\"\n]++)'(?![^\s,;])")
MARKDOWN_RULE = re.compile(r"[|+]?(?: *+:?-++:? *+[|+])+(?: *+:?-++:? *+)?")
BOX_LINES = str.maketrans("│─┌┬┐├┼┤└┴┘", "|-+++++++++")
HEADER_IN_BARS = re.compile(r"\|(?: *+[^\W\d][^\s|][^|]*+\|){2,}+")
TWO_CELLS = re.compile(r"\w[^|]*+\|[^|\w]*+\w")


@dataclass(frozen=True)
class Block:
    """`lines` has a row for each line that has anything on it, if only delimiters."""

    lines: list[Row]
    delimiter: str = ","
    is_table: bool = True  # False if its blanks may be nothing more than blanks
    ends_in_delimiters: bool = False  # whether any line does

    @cached_property
    def rows(self) -> list[Row]:
        """Without blank rows and comments."""
        marks = ("#", "%", "//", "```") if self.delimiter == " " else ("# ", "```")
        return [row for row in self.lines if row.cells and not row.cells[0].startswith(marks)]


class _Tidy(dict[str, str]):
    """Equal cells share one string, which a large matrix needs to fit in memory."""

    def __missing__(self, field: str) -> str:
        cell = self[field] = field if field.isalnum() and field.isascii() else tidy(field)
        return cell


def block_of(text: str) -> Block:
    r"""The text without its decoration. Each line keeps its number.

    >>> block_of("from; to\n\nUlm; Den  Haag;").rows
    [Row(line=1, cells=['from', 'to']), Row(line=3, cells=['Ulm', 'Den Haag'])]
    """
    text = _without_bullets(text)
    found = _delimiter_of(text)
    delimiter = found or " "
    _require_small(text, delimiter)
    lines = io.StringIO(text := _bare(text, delimiter), newline="")
    is_tidy = len(text) < MAX_UNSHARED and _is_tidy(text, delimiter)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, line, cell_of, ends_in_delimiters = [], 1, _Tidy().__getitem__, False
    try:
        for fields in reader:
            has_delimiter = len(fields) > 1
            cells = fields if is_tidy else list(map(cell_of, fields))
            while cells and not cells[-1]:
                cells.pop()
                ends_in_delimiters = delimiter not in " |"
            if cells or has_delimiter:
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if found:
            raise AstarlabError(f"line {line}: {error}") from None
        rows = []
    return Block(rows, delimiter, bool(found), ends_in_delimiters)


def _is_tidy(text: str, delimiter: str) -> bool:
    """Whether `tidy` would change no cell, as in most files that a program wrote."""
    flat = text.replace("\r", delimiter).replace("\n", delimiter).replace(delimiter, ",") + ","
    is_padded = " " in flat and (" ," in flat or "  " in flat)
    return not is_padded and '"' not in flat and flat.isprintable() and is_normalized("NFC", flat)


def has_h(text: str) -> bool:
    """A quick look, which saves most large files a slow search for `h(A) = 3`."""
    return "h(" in text or "H(" in text


def filled_lines(text: str, *, opening: bool = False) -> list[tuple[int, str]]:
    """The lines that are not blank, comments or code fences, with their numbers."""
    if not opening:
        _require_small(text, ",")
    text = _without_bullets(text)
    lines = enumerate(map(tidy, opening_lines(text) if opening else limits.lines_of(text)), 1)
    return [(at, line) for at, line in lines if line and not COMMENT.match(line)]


def has_bars(lines: list[str]) -> bool:
    """Whether it is a table with bars between its cells. Unlike a maze, it has words."""
    if not any("|" in line or "│" in line for line in lines):
        return False
    lines = [line.translate(BOX_LINES) for line in lines]
    rows = [line for line in lines if not MARKDOWN_RULE.fullmatch(line)]
    if len(rows) > 1 and HEADER_IN_BARS.fullmatch(rows[0]) and all(map(TWO_CELLS.search, rows)):
        return True
    return any(
        MARKDOWN_RULE.fullmatch(rule) and TWO_CELLS.search(above) and re.search(r"\w", below)
        for above, rule, below in zip(lines, lines[1:], lines[2:], strict=False)
    ) and not set("".join(lines)) <= set("|+- SGEW*")


def _delimiter_of(text: str) -> str | None:
    """What stands between the cells of most opening lines. None if the text is not a table."""
    lines = [line.strip("\r\n ") for line in opening_lines(text) if line.strip()]
    if has_bars([line.strip() for line in lines]):
        return "|"
    lines = [line for line in lines if not COMMENT.match(line) or re.match(r"#[,;\t]", line)]
    lines = [line for line in lines if not line.strip().isdecimal()]  # a count has no delimiter
    counts = {mark: sum(mark in line.rstrip("\t") for line in lines) for mark in DELIMITERS}
    counts["|"] = sum(bool(re.fullmatch(r"\w[^|]*+(\|[^|]++){2,}", line)) for line in lines)
    best = max(counts, key=counts.__getitem__)
    delimiter = best if lines and counts[best] * 2 >= len(lines) else None
    return " " if _is_spaced([line.strip() for line in lines], delimiter) else delimiter


def _is_spaced(lines: list[str], delimiter: str | None) -> bool:
    """Whether most lines are two names and then numbers, with only blanks between."""
    if delimiter == "," and all(" " in x and all(map(readings, x.split())) for x in lines):
        return True  # its commas are decimal ones
    lines = [IN_BRACKETS.sub(r" \1", H_OF_NODE.sub(r"\1 ", line)) for line in lines]
    rows = [row for row in map(SPACED_ROW.fullmatch, lines) if row]
    if delimiter == "\t" and all(" " not in row[0] or "\t" in row[0] for row in rows):
        return False  # between tabs, a name may have blanks in it
    # Two words alone are too little to tell from prose.
    is_telling = len(rows) > 1 or any(row["numbers"] for row in rows)
    return is_telling and 2 * len(rows) >= len(lines)


def _require_small(text: str, delimiter: str) -> None:
    """Count before splitting: as objects, rows take about forty times the memory of their text."""
    if (fields := text.count(delimiter)) > MAX_FIELDS and delimiter == " ":
        fields = sum(len(line.split(None, MAX_FIELDS)) for line in limits.lines_of(text))
    if fields > MAX_FIELDS:
        raise AstarlabError(f"the table has {limits.TOO_MANY_CELLS}")
    if len(text) > limits.MAX_EDGES and (breaks := limits.line_breaks(text)) >= limits.MAX_EDGES:
        limits.require_at_most(limits.MAX_LINES, breaks, "lines")
        rows = sum(1 for _ in FILLED_LINE.finditer(text)) - 1  # one may be the header
        limits.require_at_most(limits.MAX_EDGES, rows, "edges or cities")


def _without_bullets(text: str) -> str:
    lines = [line for line in opening_lines(text) if line.strip()]
    has_bullets = 2 * sum(map(bool, map(BULLET.match, lines))) > len(lines) > 1
    return BULLET.sub("", text) if has_bullets else text


def _bare(text: str, delimiter: str) -> str:
    if PRINTED_TUPLE.match(text.lstrip()):
        text = PRINTED_TUPLE.sub(r"\1", text)
    if SINGLE_QUOTED.match(text.lstrip()):
        text = SINGLE_QUOTED.sub(r'"\1"', text)
    if '"' in text:
        text = QUOTE_IN_A_COMMENT.sub("", text)
    if has_h(text):
        text = H_OF_NODE.sub(rf'"\1"{delimiter}', text)
    if delimiter == " ":
        text = IN_BRACKETS.sub(r" \1", text) if "(" in text else text
        text = BEFORE_VALUE.sub(" ", text) if ": " in text or " = " in text else text
        return text.replace("\t", " ").replace("\xa0", " ")
    if delimiter != "|":
        return text
    # Only the bars between the cells stay. A rule becomes a blank, so no line moves.
    text = re.sub(r"\*\*|(?<!`)`(?!`)", "", text).translate(BOX_LINES)
    lines = (line.strip() for line in limits.lines_of(text))
    return "\n".join(" " if MARKDOWN_RULE.fullmatch(x) else x.removeprefix("|") for x in lines)
