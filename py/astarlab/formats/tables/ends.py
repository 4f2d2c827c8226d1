"""Which two columns of a table are the ends of its edges."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, combinations

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.formats.exports.csv_export import csv_text
from astarlab.formats.tables.layout import GraphTable
from astarlab.formats.text.table import Roles, count_up, is_whole
from astarlab.reading.columns import is_cost_name

Pair = tuple[int, int]

FROM_WORDS = {"from", "source", "src", "origin", "start", "u", "von", "origen", "origem", "desde"}
TO_WORDS = {"to", "target", "dst", "dest", "destination", "end", "v", "nach", "destino", "hasta"}
JOINED_END = re.compile(rf"^({'|'.join(FROM_WORDS | TO_WORDS)})(id|node|city|stop|station|name)")
TWINS = re.compile(r"(.*[^\d_])_?([12])|(.+)_([ab])")  # such as city1 and city2
NOT_ENDS = {"x", "y", "lat", "lon", "lng", "latitude", "longitude", "date"}
FRACTION = re.compile(r"-?\d*+[.,]\d*[1-9]\d*")
MAX_CHOICES, MAX_COMPARED = 6, 20  # pairs in a question, and columns
MAX_NAME_WORDS = 4


def named_ends(keys: Sequence[str]) -> list[tuple[int, int]]:
    """The pairs of columns that are named like the two ends of an edge.

    >>> named_ends(["id", "from_stop", "to_stop"]), named_ends(["city1", "city2", "x1", "x2"])
    ([(1, 2)], [(0, 1)])
    """
    sides: dict[str, dict[bool, int]] = {}  # by the rest of the name, and then by being the start
    for at, name in enumerate(keys):
        words = JOINED_END.sub(r"\1_\2", name).split("_")
        if word := next((word for word in words if word in FROM_WORDS | TO_WORDS), None):
            rest, is_start = "_".join(other for other in words if other != word), word in FROM_WORDS
        elif (twin := TWINS.fullmatch(name)) and f"{name[:-1]}3" not in keys:
            rest, is_start = twin[1] or twin[3], (twin[2] or twin[4]) in "1a"
        else:
            continue
        if rest not in NOT_ENDS and not is_cost_name(rest):
            sides.setdefault(rest, {}).setdefault(is_start, at)
    pairs = {rest: (pair[True], pair[False]) for rest, pair in sides.items() if len(pair) == 2}
    return [pairs[""]] if "" in pairs else list(pairs.values())


def is_numbered_list(pairs: list[tuple[str, str]]) -> bool:
    """Whether the pairs join nodes that count up from 0 or 1, with no loop and no pair twice."""
    nodes = set(chain.from_iterable(pairs))
    first = 0 if "0" in nodes else 1
    if len(nodes) > len(pairs) + 1 or nodes != set(map(str, range(first, first + len(nodes)))):
        return False
    return len(set(pairs)) == len(pairs) and all(a != b for a, b in pairs)


def end_columns(table: GraphTable, roles: Roles, spare: list[int]) -> Pair:
    """`roles` may have one of the two, or None where the user refused a column."""
    start, end = given = roles.get("from"), roles.get("to")
    is_refused = any(roles.get(role, 0) is None for role in ("from", "to"))
    pairs = [
        pair
        for pair in named_ends(table.keys)
        if all(
            at in spare if own is None else at == own for at, own in zip(pair, given, strict=True)
        )
    ]
    question, is_sure = "the ends of the edges could be in several columns", len(pairs) == 1
    spare = [at for at in spare if not is_cost_name(table.keys[at])]
    if not is_sure and len(spare) < given.count(None):
        raise AstarlabError(
            f"a road list needs the columns from and to, but this has {', '.join(table.names)}"
        )
    if not is_sure and given != (None, None):
        pairs = [(at if start is None else start, at if end is None else end) for at in spare]
        is_sure = len(pairs) == 1
    elif not pairs:
        pairs = _likely_ends(table, spare)
        question, is_sure = f"if these rows are edges, {question}", len(pairs) == 1
        if not (table.holds or _could_be_ends(table, *pairs[0])):
            question = "the rows are not joined as edges are, so these may not be edges"
            is_sure = False
    if is_sure and not is_refused:
        return pairs[0]
    choices = [csv_text([table.names[at] for at in pair], ()).strip() for pair in pairs]
    raise AmbiguousError(question, "ends", choices[:MAX_CHOICES])


def _could_be_ends(table: GraphTable, first: int, second: int) -> bool:
    """Any sentences or coordinates make pairs. Only edges are joined, and are seldom loops."""
    numeric = set(filter(table.has_numbers, range(len(table.header))))
    are_alike = (first in numeric) == (second in numeric)
    if are_alike and numeric - {first, second}:
        return True  # it has costs
    pairs = [(row.cell(first), row.cell(second)) for row in table.rows]
    sources, targets = map(set, zip(*pairs, strict=True))
    is_shared = not sources.isdisjoint(targets)
    if not are_alike:
        return is_shared
    if len(pairs) == 1:
        return all(cell.count(" ") < MAX_NAME_WORDS for cell in table.rows[0].cells)
    nodes = sources | targets
    if all(map(is_whole, nodes)):
        has_gaps = max(map(int, nodes)) - min(map(int, nodes)) > 10 * len(nodes)
        has_loops = 10 * sum(a == b for a, b in pairs) > len(pairs)
        lists_nodes = count_up([a for a, _ in pairs]) and len(pairs) > 2 * len(targets)
        if (has_gaps and 4 * len(sources & targets) < len(nodes)) or has_loops or lists_nodes:
            return False
    return is_shared or len(nodes) <= len(pairs) + 1


def with_order_doubted(table: GraphTable) -> GraphTable:
    """Of three whole numbers, the cost may be the first or the second. Then the ends are asked."""
    if table.has_header or len(table.header) != 3 or len(table.rows) <= 3:
        return table
    if not all(is_whole(cell) for at in range(3) for cell in table.samples(at)):
        return table
    first, second, third = zip(*((*cells, "", "")[:3] for _, cells in table.rows), strict=True)
    orders = (first, second), (first, third), (second, third)
    fits = (is_numbered_list(list(zip(*ends, strict=True))) for ends in orders)
    if next(fits) or not any(fits):
        return table
    return replace(table, header=["1", "2", "3"], has_header=True, is_typed=True)


def _likely_ends(table: GraphTable, spare: list[int]) -> list[Pair]:
    """The pairs of columns that could be the ends. Those that share most names come first."""
    whole = [at for at in spare if not any(map(FRACTION.fullmatch, table.samples(at)))]
    columns = (whole if whole[1:] else spare)[:MAX_COMPARED]
    words = [at for at in columns if not table.has_numbers(at)]
    names = {at: set(table.samples(at)) for at in columns}
    shared = {(a, b): len(names[a] & names[b]) for a, b in combinations(columns, 2)}
    pairs = sorted(shared, key=lambda pair: -shared[pair])
    sharing = [(a, b) for a, b in pairs if a in words and b in words and shared[a, b]]
    is_usual = not table.has_header and len(spare) == 3 and words not in ([0], [1], [0, 2], [1, 2])
    if is_usual and sharing[:1] in ([], [(0, 1)]):
        return [(spare[0], spare[1])]  # from, to and cost
    if sharing == [(0, 1)] or (len(words) == 2 and (sharing or words == spare[:2] == spare[:-1])):
        return [(words[0], words[1])]
    alike = [(a, b) for a, b in pairs if (a in words) == (b in words)]
    others = [] if alike[1:] or any(map(shared.get, alike)) else sorted({*pairs} - {*alike})
    return alike + others
