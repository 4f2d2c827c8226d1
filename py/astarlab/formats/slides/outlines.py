"""Reads the outline of a `Shape`, for the writers that do not speak SVG."""

import cmath
import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
NUMBER = re.compile(r"-?[\d.]+")


class Arc(NamedTuple):
    """A part of a circle. The angles are in radians."""

    centre: complex
    radius: float
    first: float
    last: float


class Segment(NamedTuple):
    """It goes to `end`: straight, along an arc, or as a curve that is pulled towards `bend`."""

    end: complex
    arc: Arc | None = None
    bend: complex | None = None


class Stroke(NamedTuple):
    """What is drawn without lifting the pen. A point (x, y) is the number x + yj."""

    start: complex
    segments: list[Segment]
    is_closed: bool = False

    def points(self, pieces: int = 12) -> list[complex]:
        """With each curve as several straight pieces."""
        points, shares = [self.start], [at / pieces for at in range(1, pieces)]
        for end, arc, bend in self.segments:
            here = points[-1]
            if arc:
                angles = (arc.first + (arc.last - arc.first) * t for t in shares)
                points += (arc.centre + cmath.rect(arc.radius, angle) for angle in angles)
            elif bend is not None:
                points += (
                    (1 - t) ** 2 * here + 2 * t * (1 - t) * bend + t * t * end for t in shares
                )
            points.append(end)
        return [*points, self.start] if self.is_closed else points


def strokes_of(outline: str, place: Callable[[complex], complex] = complex) -> Iterator[Stroke]:
    """`place` gives a point's place on the screen.

    >>> [stroke.points() for stroke in strokes_of("M1 2h3v-1z")]
    [[(1+2j), (4+2j), (4+1j), (1+2j)]]
    """
    stroke, here = None, 0j
    for command, values in _commands(outline):
        kind = command.upper()
        origin, before = here if command.islower() else 0j, here
        if kind == "H":
            here = complex(origin.real + values[0], here.imag)
        elif kind == "V":
            here = complex(here.real, origin.imag + values[0])
        elif kind != "Z":
            here = origin + complex(*values[-2:])
        if kind == "M":
            yield from [stroke] if stroke else ()
            stroke = Stroke(place(here), [])
        elif stroke and kind == "Z":
            stroke = stroke._replace(is_closed=True)
        elif stroke:
            arc = _arc(place(before), place(here), values[0], values[4]) if kind == "A" else None
            bend = place(origin + complex(*values[:2])) if kind == "Q" else None
            stroke.segments.append(Segment(place(here), arc, bend))
    yield from [stroke] if stroke else ()


def _commands(outline: str) -> Iterator[tuple[str, list[float]]]:
    for command, text in COMMAND.findall(outline):
        values = list(map(float, NUMBER.findall(text)))
        if command == "l":  # it may stand for several lines
            yield from ((command, values[at : at + 2]) for at in range(0, len(values), 2))
        else:
            yield command, values


def _arc(start: complex, end: complex, radius: float, is_clockwise: float) -> Arc | None:
    """Pictures have no arc of more than half a circle, and none that is scaled."""
    if not (half := abs(end - start) / 2):
        return None
    radius, side = max(radius, half), 1 if is_clockwise else -1
    rise = math.sqrt(radius**2 - half**2) if radius > half + 0.1 else 0  # radii are rounded
    centre = (start + end) / 2 + side * 1j * (end - start) / (2 * half) * rise
    first = cmath.phase(start - centre)
    return Arc(centre, math.hypot(half, rise), first, first + side * 2 * math.atan2(half, rise))
