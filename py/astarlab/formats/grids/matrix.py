"""Matrices of 0 and 1, or of costs, as delimited text or arrays. See docs/grid-files.md."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from astarlab.core.errors import AmbiguousError, AstarlabError, located
from astarlab.core.limits import require_cells
from astarlab.core.numbers import WALL
from astarlab.core.wording import node_name
from astarlab.formats.fit import Fit
from astarlab.formats.grids.grid_files import (
    described,
    grid_of,
    grids_in_program,
    is_told_grid,
    require_one_grid,
    scene_of,
)
from astarlab.formats.grids.rooms import are_sides
from astarlab.formats.grids.sheet import (
    MAX_EDGE_COLUMNS,
    Sheet,
    is_cell,
    numbers_the_columns,
    sheet_in,
)
from astarlab.formats.options import Options
from astarlab.formats.scripts.listings import one_of
from astarlab.formats.scripts.script import is_code
from astarlab.formats.text.parts import require_nearly_all
from astarlab.formats.text.rows import block_of
from astarlab.formats.text.source import OPENING_LINES, Source, only_file
from astarlab.formats.text.table import Row, Table, readings
from astarlab.reading.doubts import frame_of
from astarlab.reading.legend import AS_EMOJI, MISSING, UNKNOWN_LAYOUT, Counts, counts_in, reading_of
from astarlab.reading.matrix import Matrix
from astarlab.scenes.scene import Scene

TITLE = "# cost matrix\n"  # says that the numbers are cells and costs
AS_MATRIX = "read as a matrix (the option directed makes it an edge list)"


def fit(source: Source, options: Options) -> Fit:
    if grids_in_program(source, options):
        return Fit.POSSIBLE
    if is_code(source.text):
        return Fit.NO
    sheet = source.parsed(sheet_in, block := source.parsed(block_of))
    if not sheet:
        return Fit.NO
    cells, rows = sheet.sample, sheet.rows[:OPENING_LINES]
    if source.text.startswith(TITLE) or (sheet.is_called_matrix and sheet.width == 1):
        return Fit.SURE
    is_of_cells = sheet.is_of_symbols or sum(map(is_cell, cells)) >= 0.9 * len(cells)
    is_column = 2 * sum(len(row.cells) == 1 for row in rows) > len(rows)
    if not is_of_cells or is_column or len(block.rows) > 3 * len(sheet.rows):
        return Fit.NO
    is_ragged = len({len(row.cells) for row in rows}) > 1
    if is_ragged and block.delimiter == " " and ("#" in cells or not any(map(readings, cells))):
        return Fit.NO  # its blanks stand for something
    if _is_puzzle(sheet):
        return Fit.GOOD
    is_likely = (
        sheet.width > MAX_EDGE_COLUMNS or sheet.looks_like_cells or all(map(readings, cells))
    )
    is_likely = sheet.is_called_matrix or (is_likely and not sheet.has_header)
    return Fit.POSSIBLE if is_likely else Fit.DOUBTFUL


def read(sources: Sequence[Source], options: Options) -> Scene:
    source = only_file(sources)
    with located(source.name):
        if (grids := grids_in_program(source, options)) or is_code(source.text):
            grid = one_of(source, grids, options.part)
            return _scene(Sheet(grid.rows, unused=grid.unused), ",", options, [], has_blanks=False)
        block = source.parsed(block_of)
        if not (sheet := source.parsed(sheet_in, block)):
            raise AstarlabError("the file has no matrix in it")
        if not (is_told_grid(options) or sheet.is_called_matrix):
            _require_a_grid(sheet, len(block.rows), options.part)
        require_one_grid(source.text, options.part)
        is_narrow = 1 < sheet.width <= MAX_EDGE_COLUMNS
        notes = [AS_MATRIX] if is_narrow and not is_told_grid(options) else []
        if sheet.is_labelled:
            notes.append("the numbers of rows and columns are left out")
        elif sheet.rows[1:] and not source.text.startswith(TITLE):
            sheet = _without_header(sheet, options.header)
        has_blanks = block.ends_in_delimiters or not all(all(row.cells) for row in sheet.rows)
        return _scene(sheet, block.delimiter, options, notes, has_blanks=has_blanks)


def write(scene: Scene) -> bytes:
    """CSV with `inf` for walls, S and G, but not the moves.

    It raises for a cost of 0, and for a cost other than 1 under the start or a goal.
    """
    grid = grid_of(scene, "a matrix")
    if 0 in grid.floor_costs:
        raise AstarlabError("a matrix cannot hold the cost 0, which would be read as a wall")
    costs = [*grid.floor_costs, WALL]
    texts = {chr(code): repr(cost).removesuffix(".0") for code, cost in enumerate(costs)}
    symbols = dict(zip(costs, texts, strict=True))
    rows = [[texts[symbol] for symbol in row] for row in grid.rows(symbols.__getitem__)]
    for role, end in (*(("goal", goal) for goal in scene.goals), ("start", scene.start)):
        if end is not None:
            x, y = grid.node(end, role)
            if grid[x, y] != 1:
                raise AstarlabError(
                    f"a matrix cannot hold the cost {grid[x, y]:g}"
                    f" under the {role} {node_name((x, y))}"
                )
            rows[y][x] = role[0].upper()
    is_unclear = grid.width <= MAX_EDGE_COLUMNS or frame_of(rows) not in (None, "1", "inf")
    is_unclear |= grid.height == 1 or rows == list(map(list, zip(*rows, strict=True)))
    is_unclear |= "inf" not in chain(*rows) and len(grid.floor_costs) in (2, 4)
    is_unclear |= are_sides(rows[:OPENING_LINES])
    is_unclear |= _is_puzzle(Sheet([Row(0, row) for row in rows]))
    title = TITLE if is_unclear or numbers_the_columns(rows[0]) else ""
    return (title + "".join(f"{','.join(row)}\n" for row in rows)).encode()


def _require_a_grid(sheet: Sheet, rows_in_text: int, part: str | None) -> None:
    if _is_puzzle(sheet):
        raise AstarlabError(
            "it has each number once, as a sliding puzzle does. Unless it is a grid of costs"
            f" (then say that it is a matrix), {UNKNOWN_LAYOUT}"
        )
    if are_sides([row.cells for row in sheet.rows[:OPENING_LINES]]):
        question = (
            "each number seems to give the walls round a room, one in each bit. Unless the numbers"
            " are costs, this is not a layout that astarlab knows"
        )
        raise AmbiguousError(question, "read_as", ["matrix"])
    require_nearly_all(sheet.rows, rows_in_text - len(sheet.rows), part)
    if not sheet.rows[1:] and all(map(readings, sheet.sample)):
        question = "unless its one row is a whole grid, it is not a layout that astarlab knows"
        raise AmbiguousError(question, "read_as", ["matrix"])


def _is_puzzle(sheet: Sheet) -> bool:
    """Whether its cells are 0 to 8, 0 to 15 or 0 to 24, once for each board."""
    size = sheet.width if sheet.width in (9, 16) else sheet.width**2  # a board may be one line
    boards, more = divmod(len(sheet.rows) * sheet.width, size)
    if more or not 9 <= size <= 25:
        return False
    counts = Counter(chain.from_iterable(row.cells for row in sheet.rows))
    return counts == dict.fromkeys(map(str, range(size)), boards)


def _without_header(sheet: Sheet, has_header: bool | None) -> Sheet:
    top = f"line {sheet.rows[0].line}"
    if has_header is None and numbers_the_columns(sheet.rows[0].cells):
        question = f"{top} could number the columns, or be cells itself"
        raise AmbiguousError(question, "header", ["True", "False"])
    return replace(sheet, rows=sheet.rows[1:], unused=(top, *sheet.unused)) if has_header else sheet


def _scene(
    sheet: Sheet, delimiter: str, options: Options, notes: list[str], *, has_blanks: bool
) -> Scene:
    """A sheet that `has_blanks` leaves its floor empty, so a short row is no mistake."""
    width, filler = sheet.width, "" if has_blanks else MISSING
    require_cells(width, len(sheet.rows))
    rows: Sequence[Sequence[str]]
    rows = [row.cells + [filler] * (width - len(row.cells)) for row in sheet.rows]
    if not has_blanks and all(len("".join(row)) == width and all(row) for row in rows):
        rows = texts = list(map("".join, rows))  # single characters are far quicker as text
        counts = counts_in("".join(texts))
    else:
        counts = Counter(chain.from_iterable(rows))
    plain = {text: text.lower().strip("' ").replace(AS_EMOJI, "") for text in counts}
    if any(text != symbol for text, symbol in plain.items()):
        rows = [list(map(plain.__getitem__, row)) for row in rows]
        counts = Counter(chain.from_iterable(rows))

    def place_of(text: str) -> str:
        row, cells = next(pair for pair in zip(sheet.rows, rows, strict=True) if text in pair[1])
        if text == MISSING:
            return f"line {row.line} has only {len(row.cells)} of {width} cells"
        return f"line {row.line}, column {cells.index(text) + 1}"

    values = _values(counts, place_of, delimiter, options.decimal)
    matrix = Matrix(rows, counts, values, place_of, has_only_costs=sheet.is_called_matrix)
    roles = matrix.roles(options.wall, options.legend or {})
    scene, about_ends = scene_of(rows, [row.line for row in sheet.rows], roles, options)
    walls = sorted(text or "blank" for text, role in roles.items() if role == "wall")
    said = [f"{' and '.join(walls)} {'are' if walls[1:] else 'is'} wall" if walls else "no walls"]
    if roles.get("") == "floor":
        said.append("blank and missing cells are floor")
    reading = reading_of(counts, roles, sheet.unused)
    return described(replace(scene, reading=reading), said + about_ends + notes)


def _values(
    counts: Counts, place_of: Callable[[str], str], delimiter: str, decimal: str | None
) -> dict[str, float]:
    texts = [text for text in counts if readings(text)]
    table, values = Table(texts, [Row(1, texts)], delimiter, decimal), {}
    for column, text in enumerate(texts):
        try:
            values[text] = table.value(text, column)
        except AstarlabError:
            with located(place_of(text)):  # only now, since finding the place is slow
                raise
    return values
