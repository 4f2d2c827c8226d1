"""The tables of a Markdown document. Each becomes a text of its own, as a workbook's sheets do."""

import re
from itertools import groupby

from astarlab.core.limits import lines_of, require_at_most
from astarlab.formats.text.rows import has_bars
from astarlab.formats.text.source import Source

RULE = re.compile(rb"[\r\n][ \t|]*+:?-++:? *+\|[-:| ]++[\r\n]")  # under a table's header
MAX_TABLES = 50


def tables(source: Source) -> dict[str, Source]:
    """Empty unless it has a table and something else. Each line keeps its number."""
    if not RULE.search(source.head):
        return {}
    texts, prose, above = [], [], 0
    for has_cells, block in groupby(lines_of(source.text), lambda line: "|" in line):
        lines = list(block)
        if has_cells and has_bars([line.strip() for line in lines[:4]]):
            texts.append("\n" * above + "\n".join(lines))
            require_at_most(MAX_TABLES, len(texts), "tables")
        else:
            prose += lines
        above += len(lines)
    if not (left_out := "\n".join(prose).strip()) and len(texts) < 2:
        return {}
    found = {}
    for at, text in enumerate(texts, 1):
        name = f"{source.name} [table {at}]".strip() if texts[1:] else source.name
        found[f"table {at}"] = Source(name, text.encode(), left_out=left_out)
    return found
