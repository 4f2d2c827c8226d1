"""A flat drawing of streets, in metres, which knows where a new street meets a main road."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import NamedTuple

from astarlab.core.distances import Point
from astarlab.worlds.graph.edges import Road

TILE = 100  # main roads are filed by tile, so that a street is tested against few of them


class Piece(NamedTuple):
    source: Point
    target: Point
    road: Road
    one_way: bool = False


@dataclass(eq=False)
class Stretch:
    """A straight part of a main road. Each junction on it is kept with how far along it lies."""

    start: Point
    end: Point
    road: Road
    junctions: list[tuple[float, Point]] = field(default_factory=list)


class Crossing(NamedTuple):
    along_street: float
    along_stretch: float
    point: Point
    stretch: Stretch

    def join(self) -> Point:
        self.stretch.junctions.append((self.along_stretch, self.point))
        return self.point


class Plan:
    def __init__(self) -> None:
        self.side_streets: list[Piece] = []
        self._stretches: list[Stretch] = []
        self._tiles: defaultdict[tuple[int, ...], list[Stretch]] = defaultdict(list)

    def add_main_road(self, points: Sequence[Point], road: Road) -> None:
        """Earlier main roads get a junction wherever this one crosses them."""
        for start, end in pairwise(points):
            stretch = Stretch(start, end, road)
            for crossing in self.crossings(start, end):
                stretch.junctions.append((crossing.along_street, crossing.join()))
            self._stretches.append(stretch)
            for tile in _tiles(start, end):
                self._tiles[tile].append(stretch)

    def crossings(self, start: Point, end: Point) -> list[Crossing]:
        """Where a straight street would cross main roads. A shared end is no crossing."""
        near = dict.fromkeys(s for tile in _tiles(start, end) for s in self._tiles.get(tile, ()))
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        found = []
        for stretch in near:
            (ax, ay), (bx, by) = stretch.start, stretch.end
            if turn := dx * (by - ay) - dy * (bx - ax):
                mine = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / turn
                theirs = ((ax - x) * dy - (ay - y) * dx) / turn
                if 1e-9 < mine < 1 - 1e-9 and 0 <= theirs <= 1:
                    found.append(Crossing(mine, theirs, (x + mine * dx, y + mine * dy), stretch))
        return found

    def main_pieces(self) -> Iterator[Piece]:
        for stretch in self._stretches:
            stops = [stretch.start, *(point for _, point in sorted(stretch.junctions)), stretch.end]
            yield from (Piece(a, b, stretch.road) for a, b in pairwise(stops) if a != b)


def sine(turns: float) -> float:
    """Rounded, since the last digits of a sine differ from one C library to another."""
    return round(math.sin(turns * math.tau), 6)


def cosine(turns: float) -> float:
    return sine(turns + 0.25)


def _tiles(a: Point, b: Point) -> Iterator[tuple[int, ...]]:
    (left, right), (bottom, top) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return product(
        range(int(left // TILE), int(right // TILE) + 1),
        range(int(bottom // TILE), int(top // TILE) + 1),
    )
