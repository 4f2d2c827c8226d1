"""A text may hold several grids, one under another. The option `part` chooses."""

import re
from itertools import groupby

from astarlab.core.errors import AmbiguousError
from astarlab.core.limits import lines_of
from astarlab.formats.grids.program import MAX_PARTS
from astarlab.formats.text.source import opening_lines
from astarlab.reading.captions import is_caption

ALL = "all"
MIN_ROWS = 3
EMPTY_LINE = re.compile(r"\n\r?\n")


def chosen_part(text: str, part: str | None) -> tuple[str, tuple[str, ...]]:
    r"""The text with only the chosen grid, which stays on its lines, and what is not used.

    >>> chosen_part("S.\n..\n.G\n\nG.\n..\n.S", "lines 5 to 7")
    ('\n\n\n\nG.\n..\n.S', ('all but lines 5 to 7',))
    """
    is_about_lines = part is None or part.startswith("line")  # it may name a workbook's sheet
    if not is_about_lines or not EMPTY_LINE.search(text):
        return text, ()
    lines = lines_of(text)
    opening = [line for line in opening_lines(text) if line]
    if 2 * sum(map(is_caption, opening)) > len(opening):
        return text, ()  # paragraphs
    blocks, end = {}, 0
    for is_filled, group in groupby(lines, bool):
        rows = list(group)
        start, end = end, end + len(rows)
        if is_filled and len(rows) >= MIN_ROWS and not is_caption(rows[len(rows) // 2]):
            blocks[f"lines {start + 1} to {end}"] = start, end
    if len(blocks) < 2:
        return text, ()
    if part not in blocks:
        question = "empty lines cut the rows into parts, which could be one grid or several"
        raise AmbiguousError(question, "part", [*list(blocks)[:MAX_PARTS], ALL])
    start, end = blocks[part]
    return "\n" * start + "\n".join(lines[start:end]), (f"all but {part}",)
