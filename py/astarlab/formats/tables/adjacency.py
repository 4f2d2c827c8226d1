"""Adjacency matrices: the cell in row A and column B is the cost of the edge from A to B."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from astarlab.core.errors import AmbiguousError, AstarlabError, located
from astarlab.formats.fit import Fit
from astarlab.formats.options import Options
from astarlab.formats.scripts.listings import Listing, listings_in, one_of
from astarlab.formats.scripts.script import Script, is_code, script_in
from astarlab.formats.tables import roads
from astarlab.formats.tables.layout import Direction, GraphTable
from astarlab.formats.tables.squares import Matrix, bare, is_empty, is_zero, matrix_in
from astarlab.formats.text.rows import block_of
from astarlab.formats.text.source import Source
from astarlab.formats.text.table import INFINITY, Row, readings
from astarlab.reading.legend import wall_names
from astarlab.scenes.scene import Scene

MAX_CHANCE_DIAGONAL = 12
MAX_ODD_NAMES = 2  # more rows than columns are no slip, but a table of some of the distances
GRAPH_NAME = re.compile(r"graph|adj|dist", re.IGNORECASE)
NINES = re.compile(r"9{3,}")  # programs often write this for "no edge"


def fit(source: Source, options: Options) -> Fit:
    """Only a matrix with names is sure to be a graph."""
    if listings := _square_listings(source, options):
        # As many rows as something else has entries: those may be the nodes.
        sizes = [len(each) for each in _lists_beside(source.parsed(script_in))]
        is_likely = any(
            GRAPH_NAME.search(each.name) or len(each.rows) in sizes or _is_likely(bare(each.rows))
            for each in listings
        )
        return Fit.POSSIBLE if is_likely else Fit.NO
    if is_code(source.text) or _is_full((block := source.parsed(block_of)).rows):
        return Fit.NO
    matrix = source.parsed(matrix_in, block)
    if matrix and matrix.is_named and not options.hex:
        return (
            Fit.NO if all(is_empty(cell) for row in matrix.rows for cell in row.cells) else Fit.SURE
        )
    return Fit.POSSIBLE if _is_likely(matrix) else Fit.NO


def _is_full(rows: list[Row]) -> bool:
    """A quick look at the middle, which rules out most grids of costs: it has no name or gap."""
    middle = [row.cells for row in rows[len(rows) // 2 :][:2]]
    is_even = len(rows) > 3 and len(middle[0]) == len(middle[1])
    return is_even and all(readings(cell) and not is_empty(cell) for cell in set(middle[0]))


def _is_likely(matrix: Matrix | None) -> bool:
    """In a grid of wall and floor, the diagonal may be empty by chance."""
    if not matrix or len(matrix.rows) < 3:
        return False
    if not matrix.has_empty_diagonal:  # some programs join each node to itself
        has_ones = all(row.cell(at) == "1" for at, row in enumerate(matrix.rows))
        return has_ones and len(matrix.rows) > 3 and matrix.is_symmetric
    costs = [
        cell for cell in set().union(*(row.cells for row in matrix.rows)) if not is_empty(cell)
    ]
    has_zeros = all(is_zero(row.cell(at) or "0") for at, row in enumerate(matrix.rows))
    is_telling = has_zeros and (len(costs) > 1 or len(matrix.rows) > MAX_CHANCE_DIAGONAL)
    return bool(costs) and (is_telling or matrix.is_symmetric)


def read(sources: Sequence[Source], options: Options) -> Scene:
    found = [(matrix, source) for source in sources if (matrix := _matrix_of(source, options))]
    if not found:
        with located(sources[0].name):
            raise AstarlabError("an adjacency matrix needs as many rows of numbers as columns")
    matrix, source = max(found, key=lambda pair: len(pair[0].rows))
    with located(source.name):
        edges = _edges(matrix, options)
    others = [(other, roads.tables(other, options)) for other in sources if other is not source]
    return roads.read_tables([(source, [edges]), *others], options)


def _square_listings(source: Source, options: Options) -> list[Listing]:
    return [each for each in listings_in(source, options.part) if each.rows[1:] and bare(each.rows)]


def _matrix_of(source: Source, options: Options) -> Matrix | None:
    """In a program, its one list of as many different names names the nodes."""
    script, listings = source.parsed(script_in), _square_listings(source, options)
    if not (script and listings):
        return source.parsed(matrix_in, source.parsed(block_of))
    with located(source.name):
        matrix = bare(one_of(source, listings, options.part).rows)
    assert matrix
    lists = _lists_beside(script)
    names = {tuple(each) for each in lists if all(isinstance(name, str) for name in each)}
    fitting = [list(each) for each in names if len(each) == len(set(each)) == len(matrix.rows)]
    return matrix._replace(sources=fitting[0], targets=fitting[0]) if len(fitting) == 1 else matrix


def _lists_beside(script: Script | None) -> list[Sequence[Any]]:
    """The lists of names or records in a program, or in its one JSON object."""
    values = [*script.data.values()] if script else []
    values += [inner for value in values if isinstance(value, dict) for inner in value.values()]
    lists = (value for value in values if isinstance(value, list | tuple))
    return [each for each in lists if all(isinstance(item, str | dict) for item in each)]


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
    has_infinity = any(cell.lower() in INFINITY for cell in counts)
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
    if is_symmetric or matrix.is_triangle:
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
