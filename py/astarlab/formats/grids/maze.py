"""Text mazes, read and drawn. One character is one cell. docs/grid-files.md has the rules."""

import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from astarlab.core.errors import AmbiguousError, AstarlabError, choose, located
from astarlab.core.limits import lines_of
from astarlab.core.numbers import WALL
from astarlab.core.wording import node_name, plural
from astarlab.formats.fit import Fit
from astarlab.formats.grids import rooms
from astarlab.formats.grids.grid_files import (
    described,
    grid_of,
    grids_in_program,
    require_one_grid,
    scene_of,
)
from astarlab.formats.options import Options
from astarlab.formats.scripts.listings import one_of
from astarlab.formats.scripts.script import is_code
from astarlab.formats.text.rows import has_bars
from astarlab.formats.text.source import (
    MAX_OPENING,
    OPENING_LINES,
    Source,
    only_file,
    opening_lines,
)
from astarlab.reading.captions import remove_captions
from astarlab.reading.legend import MISSING
from astarlab.reading.maze_styles import STYLES, Style
from astarlab.reading.maze_text import DIGIT_COSTS, post_of, read_maze
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import Cell
from astarlab.worlds.hex import HexGrid, shifted, unshifted

OPENING = 4096  # characters
MAX_SYMBOLS = 8  # a list of names or numbers has more
DECIMALS = re.compile(r"(?:-?\d++\.\d++(?:e[+-]\d++)?(?: ++|$)){2,}+")  # from numpy.savetxt
SPACED = re.compile(r"\S \S \S")
MIN_SPACED_WALL = 4  # cells
DRAWN = set("#%█+o-|SGEABP@$*.23456789 ")  # 0 and 1 are left out: they are for matrices and edges


def fit(source: Source, options: Options) -> Fit:
    """Any text is tried as a maze, whose reader can point at the character it does not know."""
    if grids := grids_in_program(source, options):
        return Fit.SURE if any(grid.is_text for grid in grids) else Fit.NO
    if has_bars([line.strip() for line in opening_lines(source.text)]):
        return Fit.LAST_RESORT
    rows = source.parsed(_opening_rows)
    if source.parsed(rooms.redrawn) or _starts_with_a_wall(rows):
        return Fit.SURE
    if options.hex is not False and _are_staggered(rows, 2 if options.hex else 3):
        return Fit.SURE
    text = "".join(rows)
    has_walls = bool(set(text) & set("#%█") or post_of(text))
    # Where dots are the floor, the blanks between them part the cells of a matrix.
    is_spaced = "." in text.split() and all(len(cell) == 1 for row in rows for cell in row.split())
    if has_walls and set(text) <= DRAWN and not is_spaced:
        return Fit.SURE
    is_block = len(rows) > 1 and all(len(row.split()) == 1 for row in rows) and text.isalnum()
    return Fit.GOOD if is_block else Fit.LAST_RESORT


def _opening_rows(text: str) -> list[str]:
    lines = text[:MAX_OPENING].splitlines()[: 2 * OPENING_LINES]
    lines = lines if any(map(str.strip, lines)) else opening_lines(text)
    remove_captions(lines, ())
    return [line[:OPENING] for line in lines if line.strip()]


def _starts_with_a_wall(rows: list[str]) -> bool:
    """Whether a text of few symbols has a line near its top that is mostly one of them."""
    lines = [row.strip() for row in rows]
    symbols = set("".join(lines))
    if len(symbols) > MAX_SYMBOLS or symbols & set(",;\t") or any(map(DECIMALS.fullmatch, lines)):
        return False
    least = max(0.6 * max(map(len, lines), default=0), 3)
    tops = (line for line in lines[:2] if re.search(r"(\S)\1\1", line))
    return any(max(map(line.count, set(line) - {" "})) >= least for line in tops)


def _are_staggered(rows: list[str], least: int) -> bool:
    """Whether every second row is half a cell to the right, as hexagons are drawn."""
    margins = [len(row) - len(row.lstrip()) for row in rows]
    take_turns = len(set(margins)) == 2 and all(abs(a - b) == 1 for a, b in pairwise(margins))
    is_spaced = take_turns and all(re.fullmatch(r"\S(?: \S)++", row.strip()) for row in rows)
    return is_spaced and len(rows) >= least and bool(re.search(r"[.\d*+]", "".join(rows)))


def read(sources: Sequence[Source], options: Options) -> Scene:
    with located(sources[0].name):
        text, unused = _drawing_in(sources[0], options)
    source = only_file(sources)
    with located(source.name):
        if (
            with_rooms := source.parsed(rooms.redrawn)
            if text is source.text
            else rooms.redrawn(text)
        ):
            text, unused = with_rooms[0], unused + with_rooms[1]
        elif options.hex or (options.hex is None and _are_staggered(_opening_rows(text), 3)):
            text = unshifted(text)
            if not options.hex:
                question = "every second row is shifted, so the cells could be hexagons"
                raise AmbiguousError(question, "hex", ["True", "False"])
        else:
            require_one_grid(text, options.part)
            text = _without_spacing(text)
        maze = read_maze(text, terrain=options.terrain, wall=options.wall, legend=options.legend)
        scene, notes = scene_of(maze.rows, maze.lines, maze.roles, options)

    style, unused = maze.style, maze.reading.unused + unused
    walls = [s.text for s in maze.reading.symbols if s.role == "wall"] or [style.wall]
    notes.insert(0, f"{', '.join(map(repr, walls))} {'are' if walls[1:] else 'is'} wall")
    if with_rooms:
        notes.append(rooms.NOTE)
    if style.is_lined or style.name.startswith("blocks"):
        notes.append("one character is one cell")
    if style.name == "pacman" and maze.roles.keys() & set(style.more_floors):
        notes.append("ghosts and capsules count as floor")
    if maze.padded:
        role = (options.legend or {}).get(MISSING, "floor")
        notes.append(f"the missing cells of {plural(maze.padded, 'short line')} are {role}")
    reading = replace(maze.reading, unused=unused)
    return described(replace(scene, style=style.name, reading=reading), notes)


def _drawing_in(source: Source, options: Options) -> tuple[str, tuple[str, ...]]:
    """The text of the one maze to read, and what else there is."""
    grids = grids_in_program(source, options)
    if not grids and (options.read_as or not is_code(source.text)):
        return source.text, ()
    maze = one_of(source, grids, options.part)
    if not maze.is_text:
        raise AstarlabError("its rows are lists, so it is a matrix and not a text maze")
    # The first row stays on its line, so that an error can name the line.
    return "\n" * (maze.rows[0].line - 1) + "\n".join(
        row.cells[0] for row in maze.rows
    ), maze.unused


def _without_spacing(text: str) -> str:
    """`print(*row)` puts a blank between cells. As floor, those would be holes in every wall."""
    if not SPACED.search(text, 0, OPENING):
        return text
    lines = lines_of(text)
    body = list(lines)
    remove_captions(body, ())
    body = textwrap.dedent("\n".join(body)).split("\n")
    rows = [row for row in body if row]
    if len(rows) < 3 or any(row[1::2].strip() for row in rows):
        return text
    outer = (row for row in (rows[0], rows[-1]) if row[0] not in " .")
    has_wall = any(row.count(row[0]) >= MIN_SPACED_WALL for row in outer)
    # A maze whose floor is blank has no use for more symbols than walls and ends.
    is_full = all(len(row) > MIN_SPACED_WALL and " " not in row[::2] for row in rows)
    if not (has_wall or (is_full and set().union(*rows) - set("#%█ SGEAB@$"))):
        return text
    return "\n".join(row[::2] or line for row, line in zip(body, lines, strict=True))


def write(scene: Scene) -> bytes:
    """Walls, costs of 1 to 9, start and goals, but not the moves. Any other cost raises."""
    # 0 and 1 would not read back without an option, and many E might be taken for "empty".
    if scene.style.startswith("wall-") or (scene.style.endswith("-se") and scene.goals[2:]):
        scene = replace(scene, style="lettered")
    text = draw_maze(scene)
    return (text.replace(" ", "") if isinstance(scene.world, HexGrid) else text).encode()


def draw_maze(
    scene: Scene,
    path: Sequence[Cell] = (),
    *,
    terrain: Mapping[str, float] | None = None,
    other: str | None = None,
) -> str:
    """The grid in the style it came in. `terrain` gives characters for costs beyond 1 to 9.

    A path covers the costs beneath it. Without one, the text holds every cost, or this raises.
    With `other`, that character stands for all costs that have none of their own.

    >>> from astarlab import Grid
    >>> print(draw_maze(Scene(Grid(3, 1), (0, 0), (2, 0)), [(0, 0), (1, 0), (2, 0)]), end="")
    @+$
    """
    grid, style = grid_of(scene, "a text maze"), choose(STYLES, scene.style, "text style")
    is_hex = isinstance(grid, HexGrid)
    if (is_hex and style.floor == " ") or not _can_hold(style, grid, scene.start):
        style = STYLES["lettered"]
    barred = style.name.startswith("barred")
    if style.floor == " " and not barred and style.name != "pacman" and not all(_walled(grid)):
        style = replace(style, floor=".")  # a blank margin would be lost on reading
    if style.floor == "1" and len(grid.floor_costs) == 2 and not any(grid.plane(math.isinf)):
        style = replace(style, floor=".")  # of two digits alone, either could be the wall
    symbols = _symbols(terrain) | {1: style.floor, WALL: style.wall}
    for cost in costs_without_symbol(grid, terrain):
        if other is None:
            raise AstarlabError(f"text cannot hold the cost {cost:g}: it has only 1 to 9")
        symbols[cost] = other

    rows = [list(row) for row in grid.rows(symbols.__getitem__)]
    if style.is_lined:
        rows = _with_thin_walls(grid.rows(symbols.__getitem__), style.wall)
    for cell in path:
        x, y = grid.node(cell, "the path's cell")
        rows[y][x] = style.path
    goals = (("goal", goal, style.goal) for goal in scene.goals)
    for role, end, mark in (*goals, ("start", scene.start, style.start)):
        if end is None:
            continue
        x, y = grid.on_map(end, role) if path else grid.node(end, role)
        if not path and grid[x, y] != 1:
            raise AstarlabError(
                f"text cannot hold the cost {grid[x, y]:g} under the {role} {node_name((x, y))}"
            )
        rows[y][x] = mark

    if is_hex:
        return shifted(rows)
    if style.name == "pacman":  # blanks that end every line would be taken for padding
        rows[1:] = [list("".join(row).rstrip() or " ") for row in rows[1:]]
    if "blank" in style.name and not any(" " in "".join(row).rstrip() for row in rows):
        rows = [[symbol.replace(" ", ".") for symbol in row] for row in rows]  # or it is all margin
    if barred:
        rule = "--" * grid.width
        return "".join(f"{rule}\n{'|'.join(row)}|\n" for row in rows)
    return "".join(f"{''.join(row)}\n" for row in rows)


def costs_without_symbol(grid: Cells, terrain: Mapping[str, float] | None = None) -> list[float]:
    """The grid's costs that text cannot hold, cheapest first."""
    symbols = _symbols(terrain)
    return [cost for cost in grid.floor_costs if cost != 1 and cost not in symbols]


def _symbols(terrain: Mapping[str, float] | None) -> dict[float, str]:
    return {cost: symbol for symbol, cost in {**DIGIT_COSTS, **(terrain or {})}.items()}


def _can_hold(style: Style, grid: Cells, start: object) -> bool:
    """Whether the grid, which may have been edited, can still be read back in this style."""
    if style.name == "pacman":
        walled = grid.height > 1 and all(_walled(grid)[:3])
        return walled and start is not None and grid.floor_costs == [1]
    if style.is_lined:
        rows = _with_thin_walls(grid.rows(lambda cost: "+" if cost == WALL else " "), "+")
        return post_of("\n".join(map("".join, rows))) is not None
    return True


def _walled(grid: Cells) -> list[bool]:
    """Whether there is a wall in the top row, the bottom row, the left column and the right."""
    walls, width = grid.plane(lambda cost: cost == WALL), grid.width
    sides = walls[:width], walls[-width:], walls[::width], walls[width - 1 :: width]
    return list(map(any, sides))


def _with_thin_walls(rows: list[str], post: str) -> list[list[str]]:
    """Turn the posts along a wall into lines, except where rooms meet."""
    walls = {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == post}
    across = {(x, y) for x, y in walls if (x - 1, y) in walls or (x + 1, y) in walls}
    upright = {(x, y) for x, y in walls if (x, y - 1) in walls or (x, y + 1) in walls}
    posts = walls - {
        (x, y)
        for x, y in across ^ upright
        if {(x - 1, y), (x + 1, y)} <= walls or {(x, y - 1), (x, y + 1)} <= walls
    }  # where walls meet or end
    room_width, room_height = (math.gcd(*(cell[axis] for cell in posts)) for axis in (0, 1))
    drawn = [list(row) for row in rows]
    for x, y in walls - posts:
        if min(room_width, room_height) < 2 or x % room_width or y % room_height:
            drawn[y][x] = "-" if (x, y) in across else "|"
    return drawn
