"""From the pixels of a picture to its walls and ends, or to a question."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from astarlab.core.reading import Reading, Symbol
from astarlab.core.wording import plural
from astarlab.formats.pictures import colour_roles, colours, light
from astarlab.formats.pictures.attempts import Attempt, attempt_with, best_attempt
from astarlab.formats.pictures.colour_roles import OUTSIDE, SHADOW
from astarlab.formats.pictures.colours import name_of
from astarlab.formats.pictures.dots import GREY, hue_of
from astarlab.formats.pictures.doubts import ask_if_in_doubt, question
from astarlab.formats.pictures.masks import Mask, both, grown, inverse, same
from astarlab.formats.pictures.pixels import Pixels
from astarlab.reading.legend import Role
from astarlab.worlds.grid.steps import Cell


class Found(NamedTuple):
    floor: Mask
    start: Cell | None
    goals: list[Cell]
    notes: list[str]
    symbols: tuple[Symbol, ...]
    costs: Sequence[tuple[Mask, float]] = ()


def find_maze(pixels: Pixels, legend: Mapping[str, Role]) -> Found:
    attempt, shadows = _in_best_light(pixels, legend.get(SHADOW))
    if named := colour_roles.named_colours(legend, attempt.pixels):
        attempt = attempt_with(attempt.pixels, colours.scheme_of(attempt.pixels), named)
    found = _found(attempt, legend.get(OUTSIDE), shadows)
    reading = Reading(symbols=found.symbols)
    if shadows and not shadows[0].role:
        choices: list[dict[str, Role]] = [{SHADOW: "floor"}, {SHADOW: "wall"}]
        doubt = "the light is uneven, so a dark part could be floor in shadow, or wall"
        raise question(doubt, choices, legend, reading)
    if not named:
        ask_if_in_doubt(attempt, found.floor, legend, reading)
    has_outside = any(symbol.text == OUTSIDE for symbol in found.symbols)
    if has_outside and OUTSIDE not in legend and attempt.outline and attempt.outline.is_nearly_maze:
        doubt = "this could be a maze, or obstacles that a path may go round"
        symbols = (replace(s, role="") if s.text == OUTSIDE else s for s in found.symbols)
        choices = [{OUTSIDE: "wall"}, {OUTSIDE: "floor"}]
        raise question(doubt, choices, legend, Reading(symbols=tuple(symbols)))
    return found


def _in_best_light(pixels: Pixels, role: Role | None) -> tuple[Attempt, list[Symbol]]:
    """The picture as it is, or in even light. If the two differ, the symbol `shadow` chooses."""
    plain = best_attempt(pixels)
    if not (evened := light.evened(pixels)):
        return plain, []
    lit = best_attempt(evened)
    alike = same(plain.painted.floor, lit.painted.floor)
    shadow = inverse(grown(alike, pixels.width, 1))  # without the edges of walls
    count = shadow.count(1)
    is_small = count < colours.MIN_SHARE * lit.painted.floor.count(1)
    if is_small and lit.score <= plain.score and (not _has_pale(plain) or _has_pale(lit)):
        return plain, []
    role = role or _role_of_shadow(shadow, plain, lit)
    return plain if role == "wall" else lit, [Symbol(SHADOW, max(count, 1), str(role))]


def _has_pale(attempt: Attempt) -> bool:
    pixels, painted = attempt.pixels, attempt.painted
    return colours.pale_colour(pixels, painted.scheme, painted.floor) is not None


def _role_of_shadow(shadow: Mask, plain: Attempt, lit: Attempt) -> str:
    """It is floor if even light shows a maze. Empty if the picture does not say."""
    is_maze = lit.is_proven and (lit.has_ends or lit.painted.scheme.has_dark_walls)
    if plain.pixels.is_flat:  # a drawing is more likely to have grey walls than a shadow
        return "floor" if is_maze and lit.score > plain.score else "wall"
    if is_maze and lit.score >= plain.score:
        return "floor"
    paper = plain.painted.scheme.floor
    hue = hue_of(colours.commonest(plain.pixels.sample_of(shadow) or [paper]))
    is_coloured = hue not in (GREY, hue_of(paper))  # a shadow has no colour of its own
    return "wall" if is_coloured and plain.has_ends else ""


def _found(attempt: Attempt, outside: Role | None, shadows: list[Symbol]) -> Found:
    pixels, painted, outline = attempt.pixels, attempt.painted, attempt.outline
    floor, roles = painted.floor, dict(painted.roles)
    notes = [f"{name_of(painted.scheme.floor)} is floor"]
    for colour in colours.other_colours(pixels, list(roles)):
        is_floor = colours.distance(colour, painted.scheme.floor) <= painted.scheme.reach
        roles[colour] = "floor" if is_floor else "wall"
    symbols = colour_roles.symbols_of(roles, pixels) + shadows
    notes += ["the light was made even" for shadow in shadows if shadow.role == "floor"]
    if outline and (count := floor.count(1) - both(floor, outline.inside).count(1)):
        # With fewer than two gaps, the outside is no short cut.
        outside = outside or ("wall" if outline.is_maze and outline.gaps > 1 else "floor")
        symbols.append(Symbol(OUTSIDE, count, str(outside)))
        floor = outline.closed_floor if outside == "wall" else floor
        notes.append(f"the outside is {'closed' if outside == 'wall' else 'open'}")
    start, goals, note = _ends(attempt, floor, pixels.width)
    return Found(floor, start, goals, [*notes, note], tuple(symbols), painted.costs)


def _ends(attempt: Attempt, floor: Mask, width: int) -> tuple[Cell | None, list[Cell], str]:
    """The start, the goals, and a note on where they were found."""
    painted, outline, gaps = attempt.painted, attempt.outline, attempt.gaps
    dots = [dot.middle for dot in painted.dots]
    if len(dots) == 2 and 1 in both(grown(painted.dots[0].mask, width, 1), painted.dots[1].mask):
        dots = []  # two that touch are the pieces of a game, or one mark in two colours
    if gaps:  # a dot or an arrow in the closed outside points at the nearest opening
        dots = [
            (x, y) if floor[y * width + x] else min(gaps, key=lambda gap: math.dist(gap, (x, y)))
            for x, y in dots
        ]
    dots = [(x, y) for x, y in dots if floor[y * width + x]]
    if len(set(dots)) > 1:
        has_start = painted.roles.get(painted.dots[0].colour) == "start"
        return (dots[0] if has_start else None), dots[has_start:], "the dots are the ends"
    if dots:
        reach = 2 * outline.passage if outline else 1
        others = [gap for gap in gaps if math.dist(gap, dots[0]) > reach]
        ends: list[Cell | None] = [others[0] if len(others) == 1 else None, dots[0]]
        start, goal = ends[::-1] if painted.roles.get(painted.dots[0].colour) == "start" else ends
        return start, [goal] if goal else [], "the dot is one end"
    if len(gaps) == 2:
        return gaps[0], gaps[1:], "the two openings are the ends"
    return None, [], f"no dots, and {plural(len(gaps), 'opening')}" if gaps else "no dots"
