"""Lines that give a node and then a text with all its neighbours, as in `A: B 3, C 9`."""

import re
from dataclasses import replace

from astarlab.core.errors import AstarlabError
from astarlab.formats.tables.layout import Direction, GraphTable
from astarlab.formats.tables.neighbour_cells import (
    Line,
    Pairs,
    has_names_between_costs,
    table_of_lines,
    targets_of,
)
from astarlab.formats.tables.shapes import NEIGHBOUR_KEYS
from astarlab.formats.text.rows import filled_lines
from astarlab.formats.text.source import MAX_OPENING
from astarlab.formats.text.table import Row, readings
from astarlab.reading.columns import is_cost_name

NUMBER = r"-?\d++(?:\.\d++)?"
WORD = r"\w[\w.'’-]*+"
NAME = rf"{WORD}(?: [^\W\d][\w.'’-]*+)*+"  # perhaps of several words
MARKED = re.compile(rf"({NAME})\s*+(?::|-?->|→|=>)(.*)")
TITLE = re.compile(r"[^:,;>→]++")  # a header has delimiters
UNMARKED = re.compile(rf"({WORD})(\s.*|)")
# What Python prints round names and lists, and the ways to write "no neighbours".
DECORATION = re.compile(r"""[\[\]{}"]|(?<!\w)'|'(?!\w)|^ ?(?:[-–—]|[Nn]one)$""")
# Each way to write one neighbour, with what follows it. A file keeps to one of them.
WITH_COST = [
    re.compile(rf"({NAME}) ?(?:[:=] ?|\()({NUMBER})\)?(?:[\s,;]++|$)"),  # B:3 or B(3)
    re.compile(rf"\(({NAME}), ?({NUMBER})\)[\s,;]*+"),  # (B, 3)
    re.compile(rf"({WORD}),({NUMBER})(?:[\s;]++|$)"),  # B,3
]
AFTER_A_BLANK = re.compile(rf"({NAME})\s++({NUMBER})(?:\s*+[,;]\s*+|\s++(?=\D)|$)")  # B 3
ONLY_BLANKS = re.compile(rf"({WORD})\s++({NUMBER})(?:\s++|$)")  # 2 30 4 15
WITHOUT_COST = [
    re.compile(rf"({WORD})()(?:\s++|$)"),
    re.compile(rf"({NAME})()(?:\s*+[,;]\s*+|$)"),
]
ITEMS = [*WITH_COST, AFTER_A_BLANK, ONLY_BLANKS, *WITHOUT_COST]

PUNCTUATED = re.compile(r"[(=,]|:[^:\r\n]*+:")  # then the costs are set apart from the names


def table_of_texts(text: str) -> GraphTable | None:
    """None if the text has another form. Once its opening has this one, all of it must."""
    for form, items in ((MARKED, ITEMS), (UNMARKED, WITH_COST)):
        opens_so = _in_texts(_texts(text, form, opening=True), items)
        if opens_so and (lines := _in_texts(_texts(text, form), items, is_sure=True)):
            _require_neighbours(lines)
            made = table_of_lines(lines, Direction.ONE_WAY, is_bare=not PUNCTUATED.search(text))
            top = filled_lines(text[:MAX_OPENING])[0][0]
            return replace(made, unused=(f"line {top}",) if top < lines[0].number else ())
    return None


def with_neighbours_split(table: GraphTable) -> list[GraphTable]:
    """A column of neighbours gives the edges. Any further columns are about the nodes."""
    column = table.column(sorted(NEIGHBOUR_KEYS))
    if not column:
        return [table]
    texts = [(row.line, row.cell(0), row.cell(column)) for row in table.rows]
    if len({node for _, node, _ in texts}) < len(texts):
        return [table]
    if not (lines := _in_texts(texts, ITEMS, is_sure=True)):
        return [table]
    kept = [at for at in range(len(table.header)) if at != column]
    costs = next((at for at in kept if is_cost_name(table.keys[at].removesuffix("s"))), None)
    if costs and not any(cost for line in lines for _, cost in line.neighbours):
        lines = [_with_costs(x, row.cell(costs)) for x, row in zip(lines, table.rows, strict=True)]
        kept.remove(costs)
    edges = replace(table_of_lines(lines, Direction.ONE_WAY), unused=table.unused)
    if len(kept) == 1:
        return [edges]
    header = [table.header[at] for at in kept]
    rows = [Row(row.line, list(map(row.cell, kept))) for row in table.rows]
    return [edges, replace(table, header=header, rows=rows, unused=())]


def _with_costs(line: Line, cell: str) -> Line:
    names, costs = [name for name, _ in line.neighbours], re.findall(NUMBER, cell)
    if len(names) != len(costs):
        raise AstarlabError(f"line {line.number}: give one cost for each neighbour")
    return line._replace(neighbours=list(zip(names, costs, strict=True)))


def _texts(text: str, form: re.Pattern[str], opening: bool = False) -> list[tuple[int, str, str]]:
    """Each line's number, its node and the rest. The first line may be a title or a count."""
    lines = filled_lines(text, opening=opening)
    if form is MARKED and len(lines) > 2 and TITLE.fullmatch(lines[0][1]):
        del lines[0]
    matches = [(at, form.fullmatch(line)) for at, line in lines]
    if failed := [at for at, match in matches if not match]:
        if opening:
            return []
        raise _not_as_above(failed[0])
    return [(at, match[1], match[2]) for at, match in matches if match]


def _in_texts(
    texts: list[tuple[int, str, str]], items: list[re.Pattern[str]], *, is_sure: bool = False
) -> list[Line] | None:
    """The lines, by the first kind of item that fits them all."""
    texts = [(at, node, DECORATION.sub("", rest).strip()) for at, node, rest in texts]
    fits_until = 0
    for item in items:
        lines = []
        for at, node, rest in texts:
            if (pairs := _pairs(rest, item)) is None:
                fits_until = max(fits_until, at)
                break
            lines.append(Line(at, node, pairs))
        else:
            if _is_telling(lines, item) and (items is ITEMS or not is_sure or _shares_names(lines)):
                return lines
            fits_until = -1 if item in WITHOUT_COST else fits_until
    if is_sure and fits_until > 0:
        raise _not_as_above(fits_until)
    return None


def _require_neighbours(lines: list[Line]) -> None:
    """Without costs, any notes with colons look like this. So do costs before their names."""
    if any(cost for line in lines for _, cost in line.neighbours):
        return
    nodes, targets = {line.node for line in lines}, targets_of(lines)
    has_stray_numbers = any(map(readings, targets)) and not any(map(readings, nodes))
    if has_stray_numbers or (len(nodes) > 1 and nodes.isdisjoint(targets)):
        raise AstarlabError(
            "what follows the colons does not name the nodes of other lines, so this is not a"
            " layout that astarlab knows. Write each cost after its name, as in A: B 3, C 9, or"
            " write one edge on each line"
        )


def _not_as_above(line: int) -> AstarlabError:
    return AstarlabError(f"line {line}: expected a node and its neighbours, as above")


def _pairs(text: str, item: re.Pattern[str]) -> Pairs | None:
    at, pairs = 0, []
    while at < len(text):
        if not (found := item.match(text, at)):
            return None
        pairs.append((found[1], found[2]))
        at = found.end()
    return pairs


def _is_telling(lines: list[Line], item: re.Pattern[str]) -> bool:
    """Whether these lines could not as well be a table, or be read with another kind of item."""
    targets = targets_of(lines)
    are_numbers = all(map(readings, targets))
    if not targets or (are_numbers and not any(readings(line.node) for line in lines)):
        return False
    has_several = any(line.neighbours[1:] for line in lines)
    if item is ONLY_BLANKS:
        return has_several and has_names_between_costs(lines)
    if item in (WITH_COST[2], AFTER_A_BLANK) and are_numbers:
        return has_several  # "1: 2,3" names two neighbours
    return len(lines) > 1 or item not in WITHOUT_COST


def _shares_names(lines: list[Line]) -> bool:
    """Without a colon, that is what tells these lines from the rows of a table or a maze."""
    nodes, targets = {line.node for line in lines}, targets_of(lines)
    known = sum(name in nodes for name in targets)
    return len(lines) > 1 and (2 * known >= len(targets) or not any(map(readings, targets)))
