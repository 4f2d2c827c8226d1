"""Matrices of 0 and 1, or of costs, as delimited text or arrays. See docs/grid-files.md."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from astarlab.core.errors import AmbiguousError, AstarlabError, located
from astarlab.core.limits import MAX_CELLS, TOO_MANY_CELLS, lines_of, require_cells
from astarlab.core.numbers import WALL
from astarlab.core.wording import node_name
from astarlab.formats.grids import arrays, maze
from astarlab.formats.grids.grid_files import described, grid_of, scene_of
from astarlab.formats.grids.parts import chosen_part
from astarlab.formats.grids.program import THE_REST, Listing, one_of
from astarlab.formats.grids.sheet import Sheet, find_sheet, is_cell, numbers_the_columns, split
from astarlab.formats.options import Options
from astarlab.formats.text.rows import delimiter_of, without_frame
from astarlab.formats.text.source import MAX_OPENING, Source, only_file, opening_lines
from astarlab.formats.text.table import Row, Table, readings
from astarlab.reading.doubts import frame_of
from astarlab.reading.legend import MISSING, Counts, reading_of
from astarlab.reading.matrix import Matrix
from astarlab.scenes.scene import Scene

MAX_FIELDS = MAX_CELLS + MAX_CELLS // 16  # with room for margins and numbered rows
MAX_EDGE_COLUMNS = 3
TITLE = "# cost matrix\n"  # says that the numbers are cells and costs
AS_MATRIX = "read as a matrix (the option directed makes it an edge list)"
GRAPH_NAME = re.compile(r"graph|adj|dist", re.IGNORECASE)
MAZE_SYMBOLS = set("#%█+|@$*sgeabp23456789")  # between these, a blank is a text maze's floor


def recognises(source: Source, options: Options | None = None) -> bool:
    options = options or Options()
    if _has_rows_in_brackets(source, options):
        return True
    if maze.quoted_mazes(source) or maze.has_rooms(source):
        return False
    sheet = _opening(source)
    if sheet is None or _wants_edges(options):
        return False
    if _wants_cells(options) or sheet.is_called_matrix:
        return True
    return not sheet.has_header and (sheet.width > MAX_EDGE_COLUMNS or _looks_like_cells(sheet))


def is_array(source: Source, options: Options) -> bool:
    """Whether the text has a grid as programs write one: rows in brackets, or in quotes."""
    return _has_rows_in_brackets(source, options) or bool(maze.quoted_mazes(source))


def _has_rows_in_brackets(source: Source, options: Options) -> bool:
    """False if `part` chooses a text maze that is beside them."""
    text = source.text[:MAX_OPENING]
    if len(source.text) > MAX_OPENING:
        text += "]"  # or a large MATLAB matrix would have no end
    if not (arrays.OPENING.match(text) or _grids_in(text, options)):
        return False
    mazes = maze.quoted_mazes(source)
    if mazes and not _grids_in(text, options):
        return False  # each row is one string, in brackets of its own
    return all(options.part not in (each.name, each.place) for each in mazes)


def read(sources: Sequence[Source], options: Options) -> Scene:
    source = only_file(sources)
    with located(source.name):
        if _has_rows_in_brackets(source, options):
            return _scene(_array(source, options), options, [], has_blanks=False)
        text, unused = chosen_part(source.parsed(_without_bars), options.part)
        opening = _opening(source)
        lines = _lines(text, opening.delimiter) if opening else []
        sheet = opening and split(lines, opening.delimiter)
        if sheet is None:
            raise AstarlabError("the file has no matrix in it")
        sheet = replace(sheet, unused=sheet.unused + unused)
        is_narrow = 1 < sheet.width <= MAX_EDGE_COLUMNS
        notes = [AS_MATRIX] if is_narrow and not _wants_cells(options) else []
        if sheet.labelled:
            notes.append("the numbers of rows and columns are left out")
        elif (
            sheet.rows[1:]
            and numbers_the_columns(sheet.rows[0].cells)
            and not text.startswith(TITLE)
        ):
            sheet = _without_header(sheet, options.header)
        has_blanks = sheet.delimiter != " " and any(
            "" in row.cells or lines[row.line - 1].rstrip(' "').endswith(sheet.delimiter)
            for row in sheet.rows
        )
        return _scene(sheet, options, notes, has_blanks=has_blanks)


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
    title = TITLE if is_unclear or numbers_the_columns(rows[0]) else ""
    return (title + "".join(f"{','.join(row)}\n" for row in rows)).encode()


def _without_header(sheet: Sheet, has_header: bool | None) -> Sheet:
    top = f"line {sheet.rows[0].line}"
    if has_header is None:
        question = f"{top} could number the columns, or be cells itself"
        raise AmbiguousError(question, "header", ["True", "False"])
    return replace(sheet, rows=sheet.rows[1:], unused=(top, *sheet.unused)) if has_header else sheet


def _wants_cells(options: Options) -> bool:
    return options.wall is not None or bool(options.hex or options.legend)


def _wants_edges(options: Options) -> bool:
    return options.wall is None and (options.directed is not None or options.cost is not None)


def _without_bars(text: str) -> str:
    """A Markdown table, with semicolons between its cells."""
    if "--" not in text or delimiter_of(text) != "|":
        return text
    return without_frame(text).replace("|", ";")


def _opening(source: Source) -> Sheet | None:
    sheet = find_sheet(opening_lines(source.parsed(_without_bars)))
    if sheet and sheet.delimiter == " ":
        # Spaces may be the floor of a text maze, which has no use for 0, 1 or dots beside them.
        cells, ragged = set(sheet.cells), len({len(row.cells) for row in sheet.rows}) > 1
        is_drawn = set("".join(cells)) <= MAZE_SYMBOLS and cells & set("#%█+|")
        if is_drawn or maze.starts_with_a_wall(source):
            return None
        if ragged and ("#" in cells or not any(map(readings, cells))):
            return None
        if 2 * sum(len(row.cells) == 1 for row in sheet.rows) > len(sheet.rows) and ragged:
            return None  # rows of digits, under a line with their size
        if any(re.fullmatch(r"\.\d*\.+|.*[#%].+|.+[#%]", cell) for cell in cells):
            return None
    return sheet


def _lines(text: str, delimiter: str) -> list[str]:
    lines = lines_of(text)
    if delimiter == " ":  # a run of blanks is one delimiter
        fields = sum(len(line.split(None, MAX_FIELDS)) for line in lines)
    else:
        fields = text.count(delimiter)
    if fields > MAX_FIELDS:
        raise AstarlabError(f"the matrix has {TOO_MANY_CELLS}")
    return lines


def _looks_like_cells(sheet: Sheet) -> bool:
    cells, rows = sheet.cells, sheet.rows
    if not all(map(is_cell, cells)):
        return all(len(cell) == 1 for cell in cells) and not "".join(cells).isalnum()
    marked = len(rows) > 1 and cells.count("s") == 1
    loops = sum(row.cell(0) == row.cell(1) for row in rows)
    only_bits = set(cells) <= {"0", "1"} and len(rows) > 1
    return marked or only_bits or bool({"#", "inf", "."} & set(cells)) or 3 * loops >= len(rows)


def _grids_in(text: str, options: Options) -> list[Listing]:
    """A program has other lists too, such as its moves or its edges."""

    def is_grid(array: Listing) -> bool:
        sheet = Sheet(",", [], array.rows, False)
        is_called_grid = bool(arrays.GRID_NAME.search(array.name)) and not array.has_tuples
        values = set(sheet.cells)
        if len(array.rows) < 2 or "..." in values:
            return "..." in values and len(values) > 1 and all(map(is_cell, values - {"..."}))
        if words := [value for value in values if len(value) > 1 and not is_cell(value)]:
            # Constants, such as WALL, are few, and fill many cells.
            are_few = len(values) <= sheet.width > MAX_EDGE_COLUMNS
            return is_called_grid and are_few and all(map(str.isidentifier, words))
        if is_called_grid:
            return True
        if sheet.width > MAX_EDGE_COLUMNS:
            return len(set(array.rows[0].cells)) < sheet.width or all(map(is_cell, sheet.cells))
        is_tall = len(array.rows) > 2 or array.is_alone  # two rows of three may be colours
        return sheet.width == MAX_EDGE_COLUMNS and is_tall and _looks_like_cells(sheet)

    found = [] if '"astarlab"' in text else list(arrays.arrays_in(text))
    grids = list(filter(is_grid, found))
    if grids or not (_wants_cells(options) or options.read_as):
        return grids
    return list(filter(_may_be_grid, found))


def _may_be_grid(array: Listing) -> bool:
    """Whether a narrow table will do, once the user has said that there is a grid."""
    sheet = Sheet(",", [], array.rows, False)
    is_wide = sheet.width == MAX_EDGE_COLUMNS or (array.is_alone and not array.name)
    return len(array.rows) > 1 and is_wide and all(len(c) == 1 or is_cell(c) for c in sheet.cells)


def _array(source: Source, options: Options) -> Sheet:
    text = source.text
    if text.count(",") > MAX_FIELDS or text.count(" ") > 8 * MAX_FIELDS:
        raise AstarlabError(f"the matrix has {TOO_MANY_CELLS}")
    found = list(arrays.arrays_in(text)) if arrays.OPENING.match(text) else _grids_in(text, options)
    if not found or not found[0].rows[0].cells or ":" in found[0].rows[0].cells:
        raise AstarlabError("a matrix is a list of rows, each a list of numbers")
    grids = [
        found[0],
        *(array for array in found[1:] if array.rows[1:]),
        *maze.quoted_mazes(source),
    ]
    array = one_of(grids, text, options.part)
    is_told = _wants_cells(options) or options.grid_rules or options.read_as or options.terrain
    if not is_told and _is_like_a_graph(array):
        question = (
            "these numbers could be the cells of a grid, or the costs between nodes."
            " For a graph, paste only its rows of numbers"
        )
        raise AmbiguousError(question, "read_as", ["matrix"])
    return Sheet(",", [], array.rows, False, () if array.is_alone else (THE_REST,))


def _is_like_a_graph(array: Listing) -> bool:
    """Whether it is an adjacency matrix, in a form that the reader of graphs does not know."""
    rows = [row.cells for row in array.rows]
    if len(rows) < 3 or any(len(row) != len(rows) for row in rows):
        return False
    has_no_loops = all(row[at] in ("0", "0.0", "inf") for at, row in enumerate(rows))
    return bool(GRAPH_NAME.search(array.name)) or (has_no_loops and len(set().union(*rows)) > 2)


def _scene(sheet: Sheet, options: Options, notes: list[str], *, has_blanks: bool) -> Scene:
    """A sheet that `has_blanks` leaves its floor empty, so a short row is no mistake."""
    width, filler = sheet.width, "" if has_blanks else MISSING
    require_cells(width, len(sheet.rows))
    rows = [row.cells + [filler] * (width - len(row.cells)) for row in sheet.rows]
    counts = Counter(chain.from_iterable(rows))

    def place_of(text: str) -> str:
        row, cells = next(pair for pair in zip(sheet.rows, rows, strict=True) if text in pair[1])
        if text == MISSING:
            return f"line {row.line} has only {len(row.cells)} of {width} cells"
        return f"line {row.line}, column {cells.index(text) + 1}"

    values = _values(counts, place_of, sheet.delimiter, options.decimal)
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
    row, values = Row(1, texts), {}
    table = Table(texts, [row], delimiter, decimal)
    for column, text in enumerate(texts):
        try:
            values[text] = table.number(row, column)
        except AstarlabError:
            with located(place_of(text)):  # only now, since finding the place is slow
                raise
    return values
