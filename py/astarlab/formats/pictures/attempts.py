"""Try the likely ways to read a picture's colours, and keep the one that gives a maze."""

from typing import NamedTuple

from astarlab.formats.grids.outer_wall import border_gaps, middle_of
from astarlab.formats.pictures import colour_roles, colours
from astarlab.formats.pictures.colour_roles import Painted, Roles
from astarlab.formats.pictures.colours import Scheme
from astarlab.formats.pictures.dots import find_dots
from astarlab.formats.pictures.masks import Mask, either, inverse
from astarlab.formats.pictures.outline import WHOLE, Outline, outline_of
from astarlab.formats.pictures.pixels import Pixels
from astarlab.worlds.grid.steps import Cell

MAX_RUNS = 1_000_000  # a picture with more detail takes too much memory to outline


class Attempt(NamedTuple):
    """One way to read the colours, and what it gives."""

    pixels: Pixels
    painted: Painted
    outline: Outline | None
    gaps: list[Cell]  # the openings, if it is a maze
    surroundings: Mask | None = None  # of a maze; spots elsewhere are not its ends

    @property
    def has_ends(self) -> bool:
        return 2 in (len(self.painted.dots), len(self.gaps))

    @property
    def region_share(self) -> float:
        return self.outline.region_share if self.outline else 1

    @property
    def is_proven(self) -> bool:
        outline = self.outline
        return bool(outline and outline.is_proven and (outline.is_maze or self.has_ends))

    @property
    def score(self) -> tuple[bool, bool]:
        return self.is_proven, self.has_ends


def best_attempt(pixels: Pixels) -> Attempt:
    """Floor and wall change places if only that gives a maze. Light walls need stronger proof."""
    scheme = colours.scheme_of(pixels)
    first = attempt_with(pixels, scheme, {})
    if sum(dot.is_in_wall for dot in first.painted.dots) == 2:  # people draw them on the floor
        return attempt_with(pixels, scheme.swapped(), {})
    if first.has_ends and first.region_share > 0.5 and (scheme.has_dark_walls or first.outline):
        return first
    second = attempt_with(pixels, scheme.swapped(), {})
    if not scheme.has_dark_walls:
        return second if len(second.gaps) == 2 else first
    is_thinner = bool(
        first.outline and second.outline and 3 * first.outline.passage < second.outline.passage
    )
    is_suspect = not pixels.is_black_and_white and (first.region_share < WHOLE or is_thinner)
    if len(second.gaps) != 2 and not is_suspect:
        return first
    floor = second.painted.floor
    outline = second.outline or outline_of(floor, inverse(floor), pixels.width)
    return second if outline and outline.is_proven else first


def attempt_with(pixels: Pixels, scheme: Scheme, named: Roles) -> Attempt:
    def painted_with(within: Mask | None) -> Painted:
        found = colour_roles.as_found(pixels, scheme, find_dots(pixels, scheme, within))
        return colour_roles.with_legend(pixels, found, named) if named else found

    attempt = _outlined(pixels, painted_with(None))
    outline = attempt.outline
    if pixels.is_grey or not (outline and outline.is_maze and outline.is_winding):
        return attempt
    # A logo or a coloured caption must not count as a dot, or hide the real dots.
    within = outline.surroundings(pixels.width)
    if 0 in within and (painted := painted_with(within)).dots != attempt.painted.dots:
        attempt = _outlined(pixels, painted)
    return attempt._replace(surroundings=within)


def _outlined(pixels: Pixels, painted: Painted) -> Attempt:
    floor, width = painted.floor, pixels.width
    gaps = [middle_of(gap) for gap in border_gaps(floor, width)]
    if (len(gaps) == 2 and pixels.is_black_and_white) or floor.count(b"\0\1") > MAX_RUNS:
        return Attempt(pixels, painted, None, gaps)
    outline = outline_of(floor, inverse(floor), width)
    if outline and not outline.gaps and not floor[0]:
        outline = _outline_on_page(pixels, painted) or outline
    return Attempt(
        pixels, painted, outline, outline.openings if outline and outline.is_maze else gaps
    )


def _outline_on_page(pixels: Pixels, painted: Painted) -> Outline | None:
    """A maze may lie on a page, or in a window, whose colour is neither its floor nor its ink."""
    floor, scheme = painted.floor, painted.scheme
    walls = inverse(either(floor, pixels.near(pixels[0], 2 * colours.NOISE)))
    inks = pixels.sample_of(walls)
    ink = colours.commonest(inks or [scheme.floor])
    if colours.distance(ink, scheme.floor) < 2 * scheme.reach:
        return None  # these are only the blurred edges of the walls
    if colours.distance(ink, pixels[0]) < scheme.reach:
        return None  # the "page" is the outer wall, and these are its noise
    outline = outline_of(floor, walls, pixels.width)
    return outline if outline and outline.has_two_openings else None
