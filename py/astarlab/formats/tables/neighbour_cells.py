"""Rows of cells that give a node and then all its neighbours, as in `A,B,3,C,9`."""

from dataclasses import replace
from typing import NamedTuple

from astarlab.core import limits
from astarlab.formats.tables.cities import HEURISTIC
from astarlab.formats.tables.ends import named_ends
from astarlab.formats.tables.layout import Direction, GraphTable
from astarlab.formats.text.rows import Block
from astarlab.formats.text.source import OPENING_LINES
from astarlab.formats.text.table import Row, readings
from astarlab.reading.columns import NO_COST, key

DOUBTFUL_COSTS = "every second number"
Pairs = list[tuple[str, str]]  # the name and the cost of each neighbour


class Line(NamedTuple):
    number: int
    node: str
    neighbours: Pairs


def table_of_cells(block: Block) -> GraphTable | None:
    if not _may_list_neighbours(block.rows[1:OPENING_LINES]):
        return None
    top, *rows = block.rows
    names = {cell for row in rows for cell in row.cells}
    is_title = names.isdisjoint(top.cells) or top.cells == [str(len(rows))]
    if is_title and named_ends(list(map(key, top.cells))):
        return None
    if not (lines := _in_cells(rows if is_title else [top, *rows])):
        return None
    # networkx writes a two-way edge once, in lines without a colon or costs.
    has_costs = any(cost for line in lines for _, cost in line.neighbours)
    made = table_of_lines(
        lines, Direction.ONE_WAY if has_costs else Direction.UNKNOWN, is_bare=True
    )
    return replace(made, unused=(f"line {top.line}",) if is_title else ())


def with_costs_decided(table: GraphTable, cost: str | None) -> GraphTable:
    """In `1: 2 3`, the 3 is a cost or a second neighbour. Without `cost`, it will be asked."""
    if table.header[2:] != [DOUBTFUL_COSTS] or cost != NO_COST:
        return table
    rows = [Row(at, [node, name]) for at, (node, *names) in table.rows for name in names]
    return replace(table, header=table.header[:2], rows=rows, direction=Direction.UNKNOWN)


def could_be_grid(table: GraphTable) -> bool:
    """Whether its lines were equally long, and had only numbers."""
    lengths = dict.fromkeys(table.nodes, 0)
    for row in table.rows:
        lengths[row.cells[0]] += 1
    return len(set(lengths.values())) == 1 and all(map(readings, lengths))


def table_of_lines(lines: list[Line], direction: Direction, *, is_bare: bool = False) -> GraphTable:
    limits.require_at_most(limits.MAX_EDGES, sum(len(line.neighbours) for line in lines), "edges")
    rows = [Row(at, [node, *pair]) for at, node, pairs in lines for pair in pairs]
    header = ["from", "to"]
    if rows[0].cell(2):
        header.append(DOUBTFUL_COSTS if is_bare and _costs_may_be_nodes(lines) else "cost")
    made = GraphTable(header, rows, ",", "point", is_typed=False)
    return replace(made, direction=direction, nodes=[line.node for line in lines])


def _may_list_neighbours(opening: list[Row]) -> bool:
    """The opening rows rule out most long tables and grids, so that these are not split twice."""
    if len({row.cells[0] for row in opening}) < len(opening):
        return False
    widths = {len(row.cells) for row in opening}
    if len(widths) == 1 and len(opening) > OPENING_LINES // 2:
        cells = opening[0].cells
        has_pairs = len(cells) > 3 and len(cells) % 2 and not any("." in x for x in cells[1::2])
        if any(map(readings, cells)) and not has_pairs:
            return False
    return max(widths, default=0) > 2


def _in_cells(rows: list[Row]) -> list[Line] | None:
    nodes = {row.cells[0] for row in rows}
    if len(nodes) < len(rows) or any("" in row.cells for row in rows):
        return None
    is_ragged = len({len(row.cells) for row in rows}) > 1
    for size in 2, 1:  # the cells of one neighbour
        if is_ragged and all(row.cell(1) == f"{len(row.cells[2:]) / size:g}" for row in rows):
            rows = [Row(at, [node, *rest]) for at, (node, _, *rest) in rows]  # it counts them
    # As in "Arad 366 Zerind 75 Sibiu 140". Four cells in every row could be one edge each.
    if all(map(_has_own_number, rows)) and (is_ragged or len(rows[0].cells) > 4):
        rows = [Row(at, [node, HEURISTIC, *rest]) for at, (node, *rest) in rows]
    costs = [cell for row in rows for cell in row.cells[2::2]]
    numbers = list(filter(readings, costs))  # an error will name the few that are none
    if 4 * len(numbers) > 3 * len(costs) and all(len(row.cells) % 2 for row in rows):
        lines = [Line(at, c[0], list(zip(c[1::2], c[2::2], strict=True))) for at, c in rows]
        fits = has_names_between_costs(lines) and (is_ragged or _names_its_own_nodes(lines))
        if fits and any(line.neighbours[1:] for line in lines):
            return lines
    lines = [Line(at, cells[0], [(name, "") for name in cells[1:]]) for at, cells in rows]
    # The first and the last row of a list of edges may be shorter: its counts, and its ends.
    is_edge_list = all(len(row.cells) == 3 and readings(row.cells[2]) for row in rows[1:-1])
    if len(rows) < 3 or (is_edge_list and not (is_ragged and _are_all_mutual(lines))):
        return None
    if not is_ragged and any(len(set(row.cells)) < len(row.cells) for row in rows):
        return None
    return lines if _names_its_own_nodes(lines) else None


def _has_own_number(row: Row) -> bool:
    """Whether names and numbers take turns in it, so that the first number is its node's h."""
    return [bool(readings(cell)) for cell in row.cells] == [False, True] * (len(row.cells) // 2)


def _names_its_own_nodes(lines: list[Line]) -> bool:
    """Among words, a few may be misspelled, or have no line of their own."""
    nodes, targets = {line.node for line in lines}, targets_of(lines)
    unknown = [name for name in targets if name not in nodes and name != HEURISTIC]
    are_words = not any(map(readings, (*nodes, *unknown)))
    return not unknown or (are_words and 4 * len(unknown) < len(targets))


def targets_of(lines: list[Line]) -> list[str]:
    return [name for line in lines for name, _ in line.neighbours]


def has_names_between_costs(lines: list[Line]) -> bool:
    """Among bare numbers, every second one must be a node."""
    nodes, targets = {line.node for line in lines}, set(targets_of(lines))
    if not any(map(readings, targets)):
        return not targets.isdisjoint(nodes)
    are_all_neighbours = _are_all_mutual(lines) and _costs_may_be_nodes(lines)
    return len(nodes) == len(lines) and targets <= nodes and not are_all_neighbours


def _are_all_mutual(lines: list[Line]) -> bool:
    """Whether each cell names a node whose own line names this one."""
    pairs = {(node, cell) for _, node, near in lines for pair in near for cell in pair if cell}
    return all((b, a) in pairs for a, b in pairs)


def _costs_may_be_nodes(lines: list[Line]) -> bool:
    nodes = {line.node for line in lines}
    rows = ([node, *(cell for pair in near for cell in pair)] for _, node, near in lines)
    return all(len(set(cells)) == len(cells) and nodes.issuperset(cells) for cells in rows)
