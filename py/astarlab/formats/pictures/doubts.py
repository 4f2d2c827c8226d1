"""The questions about a picture whose colours could be read in two ways."""

from collections.abc import Sequence

from astarlab.core.errors import AmbiguousError
from astarlab.core.reading import Reading, Symbol
from astarlab.formats.pictures import colour_roles, colours
from astarlab.formats.pictures.attempts import Attempt, attempt_with
from astarlab.formats.pictures.colours import name_of
from astarlab.formats.pictures.dots import coloured_ink, spot_colours
from astarlab.formats.pictures.masks import Mask, both
from astarlab.formats.pictures.outline import MIN_WINDING, THIN, WHOLE
from astarlab.formats.pictures.pixels import Colour
from astarlab.reading.legend import Roles, legend_text

BORDERLINE = 0.04  # of the pixels; the blurred edges of walls are fewer
SHATTERED = 0.1  # of the floor; if the largest region has less, the colours were misread


def question(
    doubt: str, choices: Sequence[Roles], given: Roles, reading: Reading
) -> AmbiguousError:
    """Each choice is a whole legend, so it repeats the `given` one."""
    legends = [legend_text({**given, **choice}) for choice in choices]
    return AmbiguousError(doubt, "legend", legends, reading)


def _legends_for(spots: list[tuple[Colour, int]]) -> list[Roles]:
    names = [name_of(colour) for colour, _ in spots]
    guesses = [[role] * len(names) for role in ("floor", "wall")]
    if len(spots) > 1 and spots[0][1] == 1 and spots[1][1] <= colour_roles.MAX_NAMED:
        guesses.insert(0, ["start", "goal", *guesses[0][2:]])
    return [dict(zip(names, roles, strict=True)) for roles in guesses]


def ask_if_in_doubt(attempt: Attempt, floor: Mask, given: Roles, reading: Reading) -> None:
    pixels, scheme, outline = attempt.pixels, attempt.painted.scheme, attempt.outline
    if pixels.is_black_and_white and scheme.has_dark_walls:
        return
    paper = name_of(scheme.floor)

    def about(colour: Colour) -> AmbiguousError:
        name = name_of(colour)
        symbols = [symbol for symbol in reading.symbols if symbol.text != name]
        symbols.append(Symbol(name, pixels.near(colour, colours.NOISE).count(1), "", name))
        choices = [{name: role, paper: "floor"} for role in ("wall", "floor")]
        doubt = f"the colour {name} could be wall or floor"
        return question(doubt, choices, given, Reading(symbols=tuple(symbols)))

    if not attempt.is_proven and _has_smooth_shades(attempt):
        doubt = "its shades change smoothly, so it is not clear where a wall begins"
        raise AmbiguousError(doubt, "wall", ["dark", "light"], reading)
    if pale := colours.pale_colour(pixels, scheme, floor):
        if sum(pale) > sum(scheme.floor) > sum(scheme.ink):  # the lighter one is surely floor
            pale, paper = scheme.floor, name_of(pale)
        raise about(pale)
    has_rooms = outline is not None and outline.floor_share > SHATTERED
    if outline and has_rooms and outline.region_share < WHOLE:
        # A line in another colour that cuts the floor may be a path that somebody drew.
        if (line := coloured_ink(pixels, scheme, attempt.painted.floor)) is not None:
            raise about(line)
        if outline.region_share < SHATTERED:
            doubt = "its floor falls apart into small pieces, so the walls may be misread"
            raise AmbiguousError(doubt, "wall", ["dark", "light"], reading)
    inside = outline.inside if outline and outline.is_maze else None
    if attempt.surroundings and inside:
        inside = both(inside, attempt.surroundings)
    if not attempt.painted.dots and (spots := spot_colours(pixels, scheme, inside)):
        doubt = "the coloured spots could be ends, floor or walls"
        raise question(doubt, _legends_for(spots), given, reading)
    if _could_be_turned(attempt):
        dark, light = map(name_of, sorted((scheme.floor, scheme.ink), key=sum))
        choices = [{light: "wall", dark: "floor"}, {light: "floor", dark: "wall"}]
        doubt = "either the light or the dark parts could be the walls"
        raise question(doubt, choices, given, reading)


def _has_smooth_shades(attempt: Attempt) -> bool:
    """Whether much of it is so near the line between floor and wall that the line is arbitrary."""
    scheme, counts = attempt.painted.scheme, attempt.pixels.counts
    shares = [0, 0]  # just on the floor's side, and just on the wall's
    for colour, count in counts.items():
        beyond = colours.distance(colour, scheme.floor) - scheme.reach
        shares[beyond > 0] += count * (abs(beyond) < scheme.reach / 2)
    return min(shares) > BORDERLINE * counts.total()


def _could_be_turned(attempt: Attempt) -> bool:
    """Whether the floor could be the walls, and the walls the floor."""
    scheme, outline = attempt.painted.scheme, attempt.outline
    if not scheme.has_dark_walls:
        is_plain_maze = outline and outline.is_maze and outline.has_thin_walls
        return not (attempt.has_ends or (is_plain_maze and attempt.region_share > WHOLE))
    if not outline or outline.has_thin_walls:
        return False
    if (outline.has_two_openings or outline.is_in_margin) and outline.region_share > WHOLE:
        return False
    # Read a maze the wrong way round, and its outer wall is a floor that rings the rest.
    turned = attempt_with(attempt.pixels, scheme.swapped(), {}).outline
    if not (turned and turned.is_maze):
        return False
    is_thin_line = outline.floor_share < THIN and outline.winding >= MIN_WINDING
    return turned.is_proven or (is_thin_line and turned.region_share > 0.5)
