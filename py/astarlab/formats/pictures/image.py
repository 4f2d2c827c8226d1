"""Pictures of mazes and obstacles. One pixel is one cell. docs/grid-files.md has the rules."""

import io
from collections.abc import Sequence

from astarlab.core.errors import located
from astarlab.core.numbers import WALL
from astarlab.core.reading import Reading, Symbol
from astarlab.formats.grids.grid_files import described, grid_of
from astarlab.formats.grids.outer_wall import border_gaps
from astarlab.formats.options import Options
from astarlab.formats.pictures import ros
from astarlab.formats.pictures.colours import BLACK, WHITE, name_of
from astarlab.formats.pictures.decoding import OPENING, decode
from astarlab.formats.pictures.masks import Mask, inverse
from astarlab.formats.pictures.maze_picture import Found, find_maze
from astarlab.formats.pictures.pixels import Pixels
from astarlab.formats.pictures.to_grid import grid_over
from astarlab.formats.text.source import Source, only_file
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.steps import Cell

SIGNATURE = b"tEXtSoftware\0astarlab"  # in a PNG that `write` made, which needs no guesses


def recognises(source: Source) -> bool:
    return bool(OPENING.match(source.head))


def read(sources: Sequence[Source], options: Options) -> Scene:
    source = only_file(sources)
    data = source.data
    wall = options.wall or ("dark" if SIGNATURE in data[:200] else None)
    wall = None if options.legend else wall  # a legend says more
    with located(source.name):
        pixels = decode(data).on_white()
        if wall not in ("dark", "light") and ros.lacks_yaml(pixels, options):
            return ros.read_without_yaml(pixels, options)
        if wall in ("dark", "light"):
            found = _by_brightness(pixels, str(wall))
        else:
            found = find_maze(pixels, options.legend or {})
        is_unmarked = found.start is None and not found.goals
        if is_unmarked and pixels.is_black_and_white and border_gaps(found.floor, pixels.width):
            # A maze of one pixel a cell may have further gaps, where it was cropped.
            start, goals, note = _first_gaps(found.floor, pixels.width)
            found = found._replace(start=start, goals=goals, notes=[*found.notes[:-1], note])
    grid = grid_over(pixels, found.floor, found.costs, options)
    scene = Scene(grid, found.start, style="lettered", reading=Reading(symbols=found.symbols))
    notes = ["one pixel is one cell", *found.notes]
    notes += (
        []
        if grid.backdrop
        else ["the picture is too detailed to keep, so only its walls are drawn"]
    )
    return described(scene.with_goals(found.goals), notes)


def write(scene: Scene) -> bytes:
    """A PNG of black walls on white: no start, goal or moves. A cost other than 1 raises."""
    from PIL import Image, PngImagePlugin

    grid = grid_of(scene, "an image", with_costs=False)
    greys, file = grid.plane(lambda cost: 0 if cost == WALL else 255), io.BytesIO()
    about = PngImagePlugin.PngInfo()
    about.add_text("Software", "astarlab")
    Image.frombytes("L", (grid.width, grid.height), greys).save(file, "PNG", pnginfo=about)
    return file.getvalue()


def _by_brightness(pixels: Pixels, wall: str) -> Found:
    """Take each pixel as it is: look for no dots, and leave the outside open."""
    light = pixels.light()
    floor = light if wall == "dark" else inverse(light)
    roles = ("wall", "floor") if wall == "dark" else ("floor", "wall")
    symbols = tuple(
        Symbol(name_of(colour), light.count(is_light), roles[is_light], name_of(colour))
        for is_light, colour in enumerate((BLACK, WHITE))
    )
    start, goals, note = _first_gaps(floor, pixels.width)
    return Found(floor, start, goals, [f"{wall} is wall", note], symbols)


def _first_gaps(floor: Mask, width: int) -> tuple[Cell | None, list[Cell], str]:
    """The start, the goal, and a note on where they were found."""
    last_x, last_y = width - 1, len(floor) // width - 1
    sides = floor[:width], floor[-width:], floor[::width], floor[last_x::width]
    top, bottom, left, right = (side.find(1) if 0 in side else -1 for side in sides)
    if last_y and min(top, bottom) >= 0:
        return (top, 0), [(bottom, last_y)], "from the first gap at the top to that at the bottom"
    if last_x and min(left, right) >= 0:
        return (0, left), [(last_x, right)], "from the first gap on the left to that on the right"
    return None, [], "no gaps in opposite sides"
