"""What the readers and writers of grids share."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.core.limits import lines_of
from astarlab.core.wording import number
from astarlab.formats.grids.outer_wall import border_gaps, middle_of
from astarlab.formats.grids.sheet import MAX_EDGE_COLUMNS, Sheet, is_cell
from astarlab.formats.options import Options
from astarlab.formats.scripts.listings import GRID_NAME, MAX_PARTS, Listing, listings_in
from astarlab.formats.text.source import Source
from astarlab.reading.captions import is_caption
from astarlab.reading.legend import Roles
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Cell
from astarlab.worlds.hex import HexGrid

MIN_ROWS = 3  # of one grid among several


def is_told_grid(options: Options) -> bool:
    return options.wall is not None or bool(options.hex or options.legend or options.read_as)


def grids_in_program(source: Source, options: Options) -> list[Listing]:
    """A program has other lists too, such as its moves or its edges."""
    listings = listings_in(source, options.part)
    grids = [each for each in listings if each.is_text or _is_grid(each)]
    return grids or [each for each in listings if is_told_grid(options) and each.rows[1:]]


def _is_grid(listing: Listing) -> bool:
    sheet = Sheet(listing.rows)
    values, is_wide = set(sheet.sample), sheet.width > MAX_EDGE_COLUMNS
    is_called_grid = bool(GRID_NAME.search(listing.name)) and not listing.has_tuples
    if words := [value for value in values if len(value) > 1 and not is_cell(value)]:
        # Constants, such as WALL, are few, and fill many cells.
        are_constants = is_wide and len(values) <= sheet.width and all(map(str.isidentifier, words))
        return is_called_grid and are_constants
    if listing.is_alone or (is_called_grid and listing.rows[1:]):
        return True
    if is_wide:
        has_repeats = len(set(listing.rows[0].cells)) < sheet.width
        return bool(listing.rows[1:]) and (has_repeats or all(map(is_cell, values)))
    return sheet.width == MAX_EDGE_COLUMNS and len(listing.rows) > 2 and sheet.looks_like_cells


def require_one_grid(text: str, part: str | None) -> None:
    """Empty lines may stand between several grids."""
    if part is not None or not re.search(r"\n\r?\n[^\r\n]", text):
        return
    parts, end = [], 0
    for is_filled, group in groupby(lines_of(text), bool):
        rows = list(group)
        start, end = end, end + len(rows)
        if is_filled and len(rows) >= MIN_ROWS and not is_caption(rows[len(rows) // 2]):
            parts.append(f"lines {start + 1} to {end}")
    if len(parts) > 1:
        question = "empty lines cut the rows into parts, which could be one grid or several"
        raise AmbiguousError(question, "part", [*parts[:MAX_PARTS], "all"])


def scene_of(
    rows: Sequence[Sequence[str]], lines: Sequence[int], roles: Roles, options: Options
) -> tuple[Scene, list[str]]:
    """The grid and ends that rows of symbols give, and notes. `lines` has each row's line."""
    grid = (HexGrid if options.hex else Grid).from_roles(
        rows, roles, options.wall, **options.grid_rules
    )
    starts, goals = (_cells_with(role, rows, roles) for role in ("start", "goal"))
    if len(starts) > 1:
        (_, first), (x, y) = starts[:2]
        raise AstarlabError(
            f"line {lines[y]}: {rows[y][x]!r} is a second start;"
            f" the first is on line {lines[first]}. If it is no start, give it a role with legend"
        )
    notes = []
    if not (starts and goals):
        marked = {*starts, *goals}
        gaps = border_gaps(grid.plane(math.isfinite), grid.width)
        free = [middle_of(gap) for gap in gaps if marked.isdisjoint(gap)]
        if len(free) == (1 if marked else 2):
            starts, goals = starts or free[:1], goals or free[-1:]
            notes.append(
                "the gap in the outer wall is one end"
                if marked
                else "the gaps in the outer wall are the ends"
            )
    return Scene(grid, next(iter(starts), None), style="lettered").with_goals(goals), notes


def _cells_with(role: str, rows: Sequence[Sequence[str]], roles: Roles) -> list[Cell]:
    marks = {symbol for symbol in roles if roles[symbol] == role}
    marked_rows = ((y, row) for y, row in enumerate(rows) if marks and not marks.isdisjoint(row))
    return [(x, y) for y, row in marked_rows for x, symbol in enumerate(row) if symbol in marks]


def grid_of(scene: Scene, form: str, *, with_costs: bool = True) -> Cells:
    """Return the scene's grid, or raise if `form`, such as "an image", cannot hold it."""
    if not isinstance(scene.world, Cells):
        raise AstarlabError(f"only a grid can be written as {form}")
    if not with_costs and (costs := [cost for cost in scene.world.floor_costs if cost != 1]):
        raise AstarlabError(f"{form} cannot hold the cost {costs[0]:g}: it has only wall and floor")
    return scene.world


def described(scene: Scene, about_walls: Sequence[str]) -> Scene:
    """Add notes on the grid's size, walls, moves, costs, start and goals."""
    grid, goals = grid_of(scene, "a maze"), scene.goals
    notes = [f"{grid.width}×{grid.height} cells", *about_walls, f"{grid.moves}-way"]
    if grid.floor_costs not in ([], [grid.plain_cost]):
        notes.append(f"costs from {number(grid.floor_costs[0])} to {number(grid.floor_costs[-1])}")
    ends = (("start", scene.start), ("goal", goals))
    notes += [f"no {role} marked" for role, cell in ends if not cell]
    if len(goals) > 1:
        notes.append(f"{len(goals):,} goals")
    return replace(scene, notes=tuple(notes))
