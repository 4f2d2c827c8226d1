"""A grid with its picture behind it."""

import zlib
from collections import defaultdict
from collections.abc import Sequence

from astarlab.core.numbers import WALL
from astarlab.formats.options import Options
from astarlab.formats.pictures.colours import BLACK, WHITE, blend, commonest
from astarlab.formats.pictures.masks import Mask, added, both, inverse, rows_of
from astarlab.formats.pictures.pixels import Colour, Pixels, table
from astarlab.worlds.grid import backdrop
from astarlab.worlds.grid.backdrop import Backdrop
from astarlab.worlds.grid.grid import Grid

LEVELS = (5, 3, 2)  # of each channel: the picture gets fewer colours until it is small enough
SHADE = 0.07  # walls get this much ink, so that a closed outside can be told from the floor


def grid_over(
    pixels: Pixels, floor: Mask, costs: Sequence[tuple[Mask, float]], options: Options
) -> Grid:
    """Where two masks of `costs` overlap, the first counts. Other floor costs 1."""
    if costs:
        codes, rest = floor, floor
        for code, (mask, _) in enumerate(costs, 1):
            codes = added(codes, both(mask, rest).replace(b"\1", bytes([code])))
            rest = both(rest, inverse(mask))
        by_code = dict(enumerate([WALL, 1.0, *(cost for _, cost in costs)]))
        grid = Grid.from_rows(list(rows_of(codes, pixels.width)), by_code, **options.grid_rules)
    else:
        grid = Grid.from_walls(inverse(floor), pixels.width, **options.grid_rules)
    grid.backdrop = _backdrop(pixels, floor)
    return grid


def _backdrop(pixels: Pixels, floor: Mask) -> Backdrop | None:
    """None if the picture is too detailed to be kept in the browser's storage."""
    walls = floor.translate(table(lambda is_floor: 0 if is_floor else backdrop.FIRST_WALL))
    for levels in LEVELS:
        codes = added(pixels.rounded(levels), walls)
        packed = zlib.compress(_palette(pixels, codes) + codes, 4)
        if len(packed) <= backdrop.MAX_PACKED:
            return Backdrop(packed, pixels.size)
        if pixels.is_black_and_white:
            break
    return None


def _palette(pixels: Pixels, codes: bytes) -> bytes:
    """For each code, the mean colour of its pixels."""
    seen: dict[int, list[Colour]] = defaultdict(list)
    for code, colour in zip(codes[:: pixels.stride], pixels.sample, strict=True):
        seen[code].append(colour)
    palette: list[Colour] = [BLACK] * 256
    for code in set(codes.translate(None, bytes(seen))):  # the sample misses the rare ones
        palette[code] = pixels[codes.index(code)]
    for code, colours in seen.items():
        palette[code] = tuple(sum(part) // len(colours) for part in zip(*colours, strict=True))
    floors = [colour for code in seen if code < backdrop.FIRST_WALL for colour in seen[code]]
    paper = commonest(floors or [WHITE])
    ink = BLACK if sum(paper) > 3 * 127 else WHITE
    for code in range(backdrop.FIRST_WALL, 256):
        palette[code] = blend(palette[code], ink, SHADE)
    palette[backdrop.NEW_FLOOR], palette[backdrop.NEW_WALL] = paper, blend(ink, paper, 0.25)
    return b"".join(map(bytes, palette))
