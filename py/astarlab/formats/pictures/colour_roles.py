"""The roles of a picture's colours: those that were found, and those that a legend gives."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from astarlab.core.errors import AstarlabError
from astarlab.core.reading import Symbol
from astarlab.formats.pictures.colours import NOISE, Scheme, blend, distance, name_of
from astarlab.formats.pictures.dots import Dot, dot_at
from astarlab.formats.pictures.masks import Mask, either, pieces_of
from astarlab.formats.pictures.pixels import Colour, Pixels
from astarlab.reading.legend import Role, role_name

OUTSIDE = "outside"  # in a legend, all that lies round a maze
SHADOW = "shadow"  # in a legend, all that even light would change
MAX_NAMED = 32  # colours; each takes a pass over the picture
BY_NAME = {
    "black": "#000000",
    "white": "#ffffff",
    "grey": "#808080",
    "gray": "#808080",
    "red": "#ff0000",
    "green": "#00ff00",
    "blue": "#0000ff",
    "yellow": "#ffff00",
}

Roles = dict[Colour, Role]


class Painted(NamedTuple):
    """A picture whose every pixel has a role. `floor` includes the dots and the costly pixels."""

    scheme: Scheme
    roles: Roles
    floor: Mask
    dots: list[Dot]
    costs: list[tuple[Mask, float]]


def named_colours(legend: Mapping[str, Role], pixels: Pixels) -> Roles:
    """A word such as "green" stands for the picture's colour that is most like it."""
    roles: Roles = {}
    if len(legend) > MAX_NAMED:
        raise AstarlabError(f"a picture's legend can name at most {MAX_NAMED} colours")
    for name, role in legend.items():
        if name in (OUTSIDE, SHADOW):
            if role not in ("wall", "floor"):
                raise AstarlabError(f"in a picture, the {name} is wall or floor, not {role!r}")
            continue
        digits = re.fullmatch(r"#([0-9a-f]{6})", BY_NAME.get(name.lower(), name.lower()))
        if not digits:
            raise AstarlabError(
                f"{name!r} is not a colour: write one as #ff8800, or as {', '.join(BY_NAME)}"
            )
        colour = tuple(bytes.fromhex(digits[1]))
        if name.lower() in BY_NAME:
            colour = _most_like(colour, pixels)
        roles[colour] = role
    return roles


def as_found(pixels: Pixels, scheme: Scheme, dots: list[Dot]) -> Painted:
    floor = reduce(either, (dot.mask for dot in dots), pixels.near(scheme.floor, scheme.reach))
    roles: Roles = {scheme.floor: "floor", scheme.ink: "wall"}
    for dot, role in zip(dots, ("start", "goal"), strict=False):
        roles.setdefault(dot.colour, role if len(dots) == 2 else "goal")
    return Painted(scheme, roles, floor, dots, [])


def with_legend(pixels: Pixels, found: Painted, named: Roles) -> Painted:
    """A named colour replaces a found one that is like it. A colour with no role is wall."""

    def is_kept(colour: Colour) -> bool:
        return all(distance(colour, other) > NOISE for other in named)

    roles = {colour: role for colour, role in found.roles.items() if is_kept(colour)} | named
    has_no_floor = all(role in ("wall", "start", "goal") for role in roles.values())
    if has_no_floor and is_kept(found.scheme.ink):
        roles[found.scheme.ink] = "floor"  # the legend has turned the picture round
    scheme = found.scheme
    walls = [colour for colour, role in roles.items() if role == "wall"]
    floors = [colour for colour, role in roles.items() if role == "floor"] or [scheme.floor]
    ground = min(floors, key=lambda colour: distance(colour, found.scheme.floor))
    scheme = scheme._replace(floor=ground, ink=walls[0] if walls else scheme.ink)

    def near(colour: Colour, unlike: list[Colour]) -> Mask:
        halves = ((distance(colour, other) - 1) / 2 for other in unlike)
        return pixels.near(colour, min([scheme.reach, *halves]))

    floor, costs = bytes(pixels.size), []
    dots = [dot for dot in found.dots if is_kept(dot.colour)]
    for colour, role in roles.items():
        own = near(colour, [other for other in roles if roles[other] != role])
        if role in ("start", "goal"):
            if colour in named:
                dots += _dots_in(own, colour, role, pixels, scheme)
        elif role != "wall":
            blurred = near(blend(colour, ground), walls)  # where it meets the floor
            floor = reduce(either, (floor, near(colour, walls), blurred))
            if not isinstance(role, str):
                costs.append((own, role))
    floor = reduce(either, (dot.mask for dot in dots), floor)
    dots.sort(key=lambda dot: roles[dot.colour] != "start")
    return Painted(scheme, roles, floor, dots, costs)


def symbols_of(roles: Roles, pixels: Pixels) -> list[Symbol]:
    """The counts are estimates, from a sample."""
    counts: Counter[Colour] = Counter()
    for colour, count in pixels.counts.items():
        counts[min(roles, key=lambda known: distance(known, colour))] += count * pixels.stride
    return [
        Symbol(name_of(colour), max(counts[colour], 1), role_name(role), name_of(colour))
        for colour, role in roles.items()
    ]


def _most_like(colour: Colour, pixels: Pixels) -> Colour:
    """The sample may miss a small dot, so this looks at every pixel, further and further away."""
    for reach in range(0, 161, 16):
        if (at := pixels.near(colour, reach).find(1)) >= 0:
            return pixels[at]
    return colour


def _dots_in(mask: Mask, colour: Colour, role: Role, pixels: Pixels, scheme: Scheme) -> list[Dot]:
    spots = pieces_of(mask, pixels.width, diagonals=True)
    if not spots:
        raise AstarlabError(f"the {role} is to be {name_of(colour)}, but no pixel has that colour")
    large = [spot for spot in spots if 4 * spot.area >= spots[0].area]
    if len(large) > (1 if role == "start" else MAX_NAMED):
        raise AstarlabError(f"{name_of(colour)} cannot be the {role}: it is in {len(large)} places")
    return [dot_at(spot, pixels, scheme)._replace(colour=colour) for spot in large]
