"""Adjacency matrices: the cell in row A and column B is the cost of the edge from A to B."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from astarlab.core.errors import AmbiguousError, AstarlabError, located
from astarlab.formats.options import Options
from astarlab.formats.tables import roads
from astarlab.formats.tables.layout import Direction, GraphTable
from astarlab.formats.tables.squares import (
    INFINITY,
    Matrix,
    is_empty,
    is_zero,
    likely_matrix,
    matrix_in,
)
from astarlab.formats.text.source import Source
from astarlab.formats.text.table import Row
from astarlab.reading.legend import wall_names
from astarlab.scenes.scene import Scene

MAX_CHANCE_DIAGONAL = 12
MAX_ODD_NAMES = 2  # more rows than columns are no slip, but a table of some of the distances
NINES = re.compile(r"9{3,}")  # programs often write this for "no edge"


def recognises(source: Source) -> bool:
    """Only a matrix with names is sure to be a graph."""
    matrix = source.parsed(likely_matrix)
    if not (matrix and matrix.is_named):
        return False
    return not all(is_empty(cell) for row in matrix.rows for cell in row.cells)


def likely_size(source: Source) -> int:
    """Its number of nodes, if a matrix without names has the marks of a graph. Else 0."""
    matrix = source.parsed(likely_matrix)
    if not (matrix and len(matrix.rows) > 2 and matrix.has_empty_diagonal):
        return 0
    if source.text.startswith("# cost matrix"):  # astarlab wrote this grid
        return 0
    costs = {cell for row in matrix.rows for cell in row.cells if not is_empty(cell)}
    # In a grid of wall and floor, the diagonal may be empty by chance.
    has_zeros = all(is_zero(row.cell(at) or "0") for at, row in enumerate(matrix.rows))
    is_telling = has_zeros and (len(costs) > 1 or len(matrix.rows) > MAX_CHANCE_DIAGONAL)
    is_likely = matrix.is_called_graph or matrix.is_symmetric or is_telling
    return len(matrix.rows) if costs and is_likely else 0


def read(sources: Sequence[Source], options: Options) -> Scene:
    matrices = [source.parsed(likely_matrix) or matrix_in(source.text) for source in sources]
    at = max(
        range(len(sources)), key=lambda at: len(matrix.rows) if (matrix := matrices[at]) else 0
    )
    with located(sources[at].name):
        if not (matrix := matrices[at]):
            raise AstarlabError("an adjacency matrix needs as many rows of numbers as columns")
        edges = _edges(matrix, options)
    others = [
        (other, roads.tables(other, options)) for other in sources if other is not sources[at]
    ]
    return roads.read_tables([(sources[at], [edges]), *others], options)


def _edges(matrix: Matrix, options: Options) -> GraphTable:
    is_oblong = abs(len(matrix.sources) - len(matrix.targets)) > MAX_ODD_NAMES
    if not is_oblong:
        _require_square(matrix)
    for row in matrix.rows:
        if len(row.cells) > len(matrix.targets):
            raise AstarlabError(
                f"line {row.line}: more values than the {len(matrix.targets)} columns"
            )
    counts = Counter(cell for row in matrix.rows for cell in row.cells)
    legend = {**(options.legend or {}), **dict.fromkeys(wall_names(options.wall), "wall")}
    for cell in counts:
        if NINES.fullmatch(cell) and counts[cell] > 2 and cell not in legend:
            raise _ask_about(cell)
    # Where infinity stands for "no edge", 0 may be a cost like any other.
    has_infinity = any(INFINITY.fullmatch(cell.lower()) for cell in counts)
    if has_infinity and "0" not in legend and any(map(is_zero, _off_diagonal(matrix))):
        raise _ask_about("0")
    is_free = has_infinity and legend.get("0") != "wall"
    no_edge = {cell for cell in counts if is_empty(cell) and not (is_free and is_zero(cell))}
    no_edge |= {cell for cell, role in legend.items() if role == "wall"}
    is_symmetric = options.directed is not True and matrix.is_symmetric
    rows = [
        Row(row.line, [source, target, cell])
        for y, (source, row) in enumerate(zip(matrix.sources, matrix.rows, strict=True))
        for x, (target, cell) in enumerate(zip(matrix.targets, row.cells, strict=False))
        if cell not in no_edge and source != target and not (is_symmetric and x < y)
    ]
    direction = Direction.UNKNOWN if is_oblong else Direction.ONE_WAY
    if is_symmetric or _is_triangle(matrix):
        direction = Direction.TWO_WAY
    table = GraphTable(["from", "to", "cost"], rows, matrix.delimiter, options.decimal)
    return replace(
        table,
        is_typed=False,
        direction=direction,
        nodes=[*matrix.sources, *matrix.targets],
        unused=matrix.unused,
    )


def _ask_about(number: str) -> AmbiguousError:
    question = f"{number} could be a cost, or mean that there is no edge"
    return AmbiguousError(question, "legend", [f"{number}=wall", f"{number}={number}"])


def _off_diagonal(matrix: Matrix) -> set[str]:
    return {
        cell
        for source, row in zip(matrix.sources, matrix.rows, strict=True)
        for target, cell in zip(matrix.targets, row.cells, strict=False)
        if source != target
    }


def _require_square(matrix: Matrix) -> None:
    """A row of totals or a misspelled name would otherwise become a node."""
    sources, targets = set(matrix.sources), set(matrix.targets)
    for name, row in zip(matrix.sources, matrix.rows, strict=True):
        if name not in targets:
            raise AstarlabError(f"line {row.line}: the row {name!r} has no column of that name")
    if extra := [name for name in matrix.targets if name not in sources]:
        raise AstarlabError(f"the column {extra[0]!r} has no row of that name")


def _is_triangle(matrix: Matrix) -> bool:
    """Whether one half is left blank, as in the table of distances of a road atlas."""
    size, rows = len(matrix.rows), list(enumerate(matrix.rows))
    below = sum(bool(cell) for at, row in rows for cell in row.cells[:at])
    above = sum(bool(cell) for at, row in rows for cell in row.cells[at + 1 :])
    return matrix.sources == matrix.targets and {below, above} == {0, size * (size - 1) // 2}
