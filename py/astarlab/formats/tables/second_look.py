"""A table that looks like plain edges may mean something else. Each function checks one thing."""

import re
from dataclasses import replace

from astarlab.core.errors import AmbiguousError
from astarlab.formats.tables.layout import Direction, GraphTable
from astarlab.formats.text.source import MAX_OPENING, Source
from astarlab.formats.text.table import Row
from astarlab.reading.columns import NO_COST

HEURISTIC = "its own h"  # the neighbour that a reader makes of a number beside a node
SAYS_ONE_WAY = re.compile(
    r"\b(?:directed|digraph|one[- ]?way|gerichtet|dirigido|direcionado|orient(?:ée?|ed)\b)", re.I
)
SAYS_TWO_WAY = re.compile(r"\b(?:undirected|two[- ]?way|ungerichtet)", re.IGNORECASE)
STEMS = ("dir", "digraph", "way", "gerichtet", "orient")  # these are far quicker to look for
AGAINST = {Direction.BY_PAIRS: SAYS_ONE_WAY, Direction.ONE_WAY: SAYS_TWO_WAY}


def with_direction_doubted(table: GraphTable, source: Source) -> GraphTable:
    """A title, a comment or a remark may say the opposite of what the form of the edges says."""
    if (against := AGAINST.get(table.direction)) is None or table.is_direction_stated:
        return table
    texts = (text for whole in (source.text, source.left_out) for text in _both_ends(whole))
    likely = (text for text in map(str.lower, texts) if any(stem in text for stem in STEMS))
    said = sum(len(against.findall(text)) for text in likely)
    in_header = len(against.findall(" ".join(table.header)))  # a column has a role of its own
    is_doubted = said > (in_header if table.is_typed else 0)
    return replace(table, direction=Direction.UNKNOWN) if is_doubted else table


def with_h_apart(table: GraphTable, column: str | None) -> list[GraphTable]:
    """In `{"A": {"B": 3, "h": 7}}` and in rows such as `h A 7`, "h" may be no node.

    `column` is the user's word on that: the column of h, or "none".
    """
    if len(table.header) != 3 or not table.has_numbers(2):
        return [table]
    cells = set().union(*(row.cells for row in table.rows))
    for name in filter(cells.__contains__, ("h", "H", "heuristic", HEURISTIC)):
        if not (own := [row for row in table.rows if name in row.cells[:2]]):
            continue
        side = own[0].cells.index(name)
        edges = [row for row in table.rows if name not in row.cells[:2]]
        nodes = {cell for row in edges for cell in row.cells[:2]}
        estimates = [Row(row.line, [row.cell(1 - side), row.cell(2)]) for row in own]
        is_whole_table = nodes == {row.cell(0) for row in estimates} and len(own) == len(nodes)
        if edges and (name == HEURISTIC or (is_whole_table and _has_goal(estimates))):
            # Among other names of one letter and its own case, it is as likely to be a node.
            is_like_others = all(len(n) == 1 and n.islower() == name.islower() for n in nodes)
            if column is None and len(name) == 1 and is_like_others:
                question = f"{name!r} could be the heuristic of each node, or a node itself"
                raise AmbiguousError(question, "columns", ["h=h", f"h={NO_COST}"])
            if column == NO_COST and name != HEURISTIC:
                break
            about_nodes = replace(table, header=["node", "h"], rows=estimates, holds="nodes")
            return [replace(table, rows=edges), replace(about_nodes, unused=())]
    return [table]


def _has_goal(estimates: list[Row]) -> bool:
    return any(row.cell(1) in ("0", "0.0") for row in estimates)


def _both_ends(text: str) -> tuple[str, str]:
    return text[:MAX_OPENING], text[MAX_OPENING:][-MAX_OPENING:]
