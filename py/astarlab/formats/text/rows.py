"""Text split into rows of cells: by commas, semicolons, tabs, blanks or Markdown's bars."""

import csv
import io
import re

from astarlab.core import limits
from astarlab.core.errors import AstarlabError
from astarlab.formats.text.source import opening_lines
from astarlab.formats.text.table import Row, tidy

DELIMITERS = "\t;,|"  # a tie goes to the first, since commas may be decimal ones
FILLED_LINE = re.compile(r"(?<![^\r\n])[ \t,;]*+(?!# |```)[^\r\n]")
LINE_START = r"(?<![^\r\n])[ \t]*+"  # unlike ^, it is also found after a lone CR
COMMENT = re.compile(rf"{LINE_START}(?:[#%]|//)[^\r\n]*")
NAME = r"""(?:"[^"]+"|\w[^\s,;#%|]*+)"""
SPACED_ROW = re.compile(
    rf"(?:\d++\s++(?=[^\W\d].*\d$))?{NAME}\s+(?:(?:<?--?>?|=)\s+)?{NAME}"
    r"(?P<numbers>(?:(?:\s+[-+]?\.?\d[\d.,eE+-]*+)++(?:\s+[^\W\d][\w-]*+){0,2})?)"
)
BEFORE_VALUE = re.compile(r"(?<=\w)(?::| =) (?=\d)")  # as in "Arad: 366"
IN_BRACKETS = re.compile(r" \((\d[\d.]*+)\)(?![^\r\n])")  # as in "A -> B (3)"
H_OF_NODE = re.compile(rf"{LINE_START}[hH]\(([^()\r\n\"]++)\) *+[=:]? *+(?=\d)")
H_LINE = re.compile(rf"{H_OF_NODE.pattern}([\d.,]++)[ \t]*+(?![^\r\n])")
# The marks of a list in a document, as in "- A B 3" or "1. A B 3". But "1. Floor" is a cell.
BULLET = re.compile(rf"{LINE_START}(?:[-*•]|\d++[.)](?![^\r\n,;\t]*+[,;\t])) (?=[^\W\d])")
# Rows as Python prints them: ('A', 'B', 3), perhaps without the brackets.
PRINTED_TUPLE = re.compile(rf"{LINE_START}\(([^()\r\n]*+)\),?[ \t]*+(?![^\r\n])")
SINGLE_QUOTED = re.compile(r"(?<![^\s,;])'(\w[^'\"\n]*+)'(?![^\s,;])")
MARKDOWN_RULE = re.compile(r"[|+]?(?: *+:?-++:? *+[|+])+(?: *+:?-++:? *+)?")
BOX_LINES = str.maketrans("│─┌┬┐├┼┤└┴┘", "|-+++++++++")
HEADER_IN_BARS = re.compile(r"\|(?: *+[^\W\d][^\s|][^|]*+\|){2,}+")
TWO_CELLS = re.compile(r"\w[^|]*+\|[^|\w]*+\w")
# A line of a program, or of the data in one.
CODE = re.compile(
    r"\s*+(?:[\[{](?![^\]}]*+[\]}] ?\w)|<[?!]|#include|(?:import|def|class) [\w.]++[\s(:,]*+"
    r"(?:$|as |[\w=, ]*+\))|[\w.\[\]\"' ]++= *+(?:new )?[\w.]*+[\[{(]|[\w.]++\(.*\);)"
)


def delimiter_of(text: str) -> str | None:
    """What stands between the cells of most opening lines. None if the text is not a table."""
    lines = [line.strip() for line in opening_lines(_without_bullets(text)) if line.strip()]
    if has_bars(lines):
        return "|"
    lines = [line for line in lines if not (COMMENT.match(line) or line.startswith("```"))]
    lines = [line for line in lines if not line.isdecimal()]  # a count says nothing of the cells
    counts = {mark: sum(mark in line for line in lines) for mark in DELIMITERS}
    counts["|"] = sum(bool(re.fullmatch(r"\w[^|]*+(\|[^|]++){2,}", line)) for line in lines)
    best = max(counts, key=counts.__getitem__)
    delimiter = best if lines and counts[best] * 2 >= len(lines) else None
    return " " if _is_spaced(lines, delimiter) else delimiter


def is_code(text: str) -> bool:
    """Whether it is a program. Its commas do not make it a table."""
    lines = [line for line in opening_lines(text) if line.strip()]
    return any(map(CODE.match, lines))


def has_h(text: str) -> bool:
    """A quick look, which saves most large files a slow search for `h(A) = 3`."""
    return "h(" in text or "H(" in text


def opening_rows(text: str, delimiter: str) -> list[Row]:
    """The first rows, which are enough to recognise a table. Empty if they cannot be split."""
    try:
        return split_rows("\n".join(opening_lines(text)), delimiter)
    except AstarlabError:
        return []


def filled_lines(text: str, *, opening: bool = False) -> list[tuple[int, str]]:
    """The lines that are not blank, comments or code fences, with their numbers."""
    if not opening and limits.line_breaks(text) > limits.MAX_EDGES:
        limits.require_at_most(limits.MAX_EDGES, len(FILLED_LINE.findall(text)), "edges")
    text = _without_bullets(text)
    lines = enumerate(map(tidy, opening_lines(text) if opening else limits.lines_of(text)), 1)
    return [(at, x) for at, x in lines if x and not COMMENT.match(x) and not x.startswith("```")]


def require_small(text: str, delimiter: str, rows_above: int) -> None:
    """Count before splitting: as objects, rows take about forty times the memory of their text."""
    if delimiter != " ":
        limits.require_at_most(limits.MAX_VALUES, text.count(delimiter), "values")
    if (breaks := limits.line_breaks(text)) >= limits.MAX_EDGES:
        limits.require_at_most(limits.MAX_LINES, breaks, "lines")
        rows = sum(1 for _ in FILLED_LINE.finditer(_bare(text, delimiter))) - rows_above
        limits.require_at_most(limits.MAX_EDGES, rows, "edges or cities")


def split_rows(text: str, delimiter: str) -> list[Row]:
    """The rows that are not blank, comments or code fences, without their padding."""
    lines = io.StringIO(_bare(text, delimiter), newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = []
    line = 1
    try:
        for fields in reader:
            if any(fields[limits.MAX_COLUMNS :]):
                raise csv.Error(limits.over_limit(limits.MAX_COLUMNS, "columns"))
            cells = list(map(tidy, fields[: limits.MAX_COLUMNS]))
            while cells and not cells[-1]:
                cells.pop()
            if cells and not cells[0].startswith(("# ", "```")):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise AstarlabError(f"line {line}: {error}") from None
    return rows


def _without_bullets(text: str) -> str:
    lines = [line for line in opening_lines(text) if line.strip()]
    has_bullets = 2 * sum(map(bool, map(BULLET.match, lines))) > len(lines) > 1
    return BULLET.sub("", text) if has_bullets else text


def _bare(text: str, delimiter: str) -> str:
    """The text without comments or decoration. Each line keeps its number."""
    if PRINTED_TUPLE.match(text):
        text = PRINTED_TUPLE.sub(r"\1", text)
    if SINGLE_QUOTED.match(text):
        text = SINGLE_QUOTED.sub(r'"\1"', text)
    text = _without_bullets(text)
    if has_h(text):
        text = H_OF_NODE.sub(rf'"\1"{delimiter}', text)
    if delimiter == " ":
        text = IN_BRACKETS.sub(r" \1", text) if "(" in text else text
        text = BEFORE_VALUE.sub(" ", text) if ": " in text or " = " in text else text
        return COMMENT.sub("", text).replace("\t", " ").replace("\xa0", " ")
    return without_frame(text) if delimiter == "|" else text


def without_frame(text: str) -> str:
    """A table with only the bars between its cells. A rule becomes a blank, so no line moves."""
    text = re.sub(r"\*\*|(?<!`)`(?!`)", "", text).translate(BOX_LINES)
    lines = (line.strip() for line in limits.lines_of(text))
    rows = (" " if MARKDOWN_RULE.fullmatch(line) else line.removeprefix("|") for line in lines)
    return "\n".join(rows)


def has_bars(lines: list[str]) -> bool:
    """Whether it is a table with bars between its cells. Unlike a maze, it has words."""
    lines = [line.translate(BOX_LINES) for line in lines]
    rows = [line for line in lines if not MARKDOWN_RULE.fullmatch(line)]
    if len(rows) > 1 and HEADER_IN_BARS.fullmatch(rows[0]) and all(map(TWO_CELLS.search, rows)):
        return True
    return any(
        MARKDOWN_RULE.fullmatch(rule) and TWO_CELLS.search(above) and re.search(r"\w", below)
        for above, rule, below in zip(lines, lines[1:], lines[2:], strict=False)
    ) and not set("".join(lines)) <= set("|+- SGEW*")


def _is_spaced(lines: list[str], delimiter: str | None) -> bool:
    """Whether most lines are two names and then numbers, with only blanks between."""
    lines = [IN_BRACKETS.sub(r" \1", H_OF_NODE.sub(r"\1 ", line)) for line in lines]
    rows = [row for row in map(SPACED_ROW.fullmatch, lines) if row]
    if delimiter == "\t" and all(" " not in row[0] or "\t" in row[0] for row in rows):
        return False  # between tabs, a name may have blanks in it
    # Two words alone are too little to tell from prose.
    is_telling = len(rows) > 1 or any(row["numbers"] for row in rows)
    return is_telling and 2 * len(rows) >= len(lines)
