"""Lines that were drawn by hand: join their loose ends, and count where they cross unjoined."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from astarlab.core.distances import Point, great_circle
from astarlab.worlds.graph.stops import METRES_PER_DEGREE, foot_on

MAX_GAP = 0.1  # metres
MAX_PAIRS_PER_SEGMENT = 200  # to test for a crossing; only a tangle of lines needs more

Line = list[Point]
Box = tuple[float, float, float, float]
Cell = tuple[int, int]


class Segment(NamedTuple):
    west: float  # first, so that segments sort from west to east
    east: float
    south: float
    north: float
    line: int
    at: int
    a: Point
    b: Point


def _segment(line: int, at: int, a: Point, b: Point) -> Segment:
    west, east = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
    south, north = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
    return Segment(west, east, south, north, line, at, a, b)


def _box(points: Sequence[Point]) -> Box:
    """West, east, south and north, with a margin of MAX_GAP."""
    (xs, ys), up = zip(*points, strict=True), MAX_GAP / METRES_PER_DEGREE
    across = up / math.cos(math.radians(max(map(abs, ys))))
    return min(xs) - across, max(xs) + across, min(ys) - up, max(ys) + up


def _meets(segment: Segment, box: Box) -> bool:
    west, east, south, north = box
    if segment.west > east or segment.east < west or segment.south > north or segment.north < south:
        return False
    (ax, ay), (bx, by) = segment.a, segment.b
    # The box is beside the line if its middle is further from it than its corners reach.
    offset = (bx - ax) * (south + north - 2 * ay) - (by - ay) * (west + east - 2 * ax)
    return abs(offset) <= abs(bx - ax) * (north - south) + abs(by - ay) * (east - west)


class Cells:
    """The segments that pass through each cell of a grid."""

    def __init__(self, lines: Sequence[Line]) -> None:
        segments = [
            _segment(number, at, *ends)
            for number, line in enumerate(lines)
            for at, ends in enumerate(pairwise(line))
        ]
        self.count = len(segments)
        mean = sum(math.dist(each.a, each.b) for each in segments) / (self.count or 1)
        self._side = max(3 * mean, 100 * MAX_GAP / METRES_PER_DEGREE)
        self.segments: dict[Cell, list[Segment]] = defaultdict(list)
        for segment in segments:
            for cell in self._along(segment.a, segment.b):
                self.segments[cell].append(segment)

    def around(self, points: Sequence[Point]) -> dict[Point, list[Segment]]:
        """For each point, at least the segments within MAX_GAP of it."""
        in_cell: dict[Cell, list[Point]] = defaultdict(list)
        for point in points:
            west, east, south, north = _box([point])
            for cell in {self._cell(x, y) for x in (west, east) for y in (south, north)}:
                in_cell[cell].append(point)
        found: dict[Point, list[Segment]] = defaultdict(list)
        waiting = [(in_cell[cell], self.segments.get(cell, [])) for cell in sorted(in_cell)[::-1]]
        while waiting:  # long lines crowd a cell, so its points are halved until each is alone
            group, segments = waiting.pop()
            box = west, east, south, north = _box(group)
            segments = [each for each in segments if _meets(each, box)]
            if len(group) == 1:
                found[group[0]] += segments
            elif segments:
                group.sort(key=itemgetter(int(north - south > east - west)))
                half = len(group) // 2
                waiting += (group[:half], segments), (group[half:], segments)
        return found

    def _cell(self, x: float, y: float) -> Cell:
        return int(x // self._side), int(y // self._side)

    def _along(self, a: Point, b: Point) -> set[Cell]:
        """In pieces shorter than a cell, each of which touches at most four."""
        if (cell := self._cell(*a)) == self._cell(*b):
            return {cell}
        pieces = int(math.dist(a, b) / self._side) + 1
        dx, dy = (b[0] - a[0]) / pieces, (b[1] - a[1]) / pieces
        cells = [self._cell(a[0] + dx * step, a[1] + dy * step) for step in range(pieces + 1)]
        return {(x, y) for c, d in pairwise(cells) for x in (c[0], d[0]) for y in (c[1], d[1])}


def join_loose_ends(lines: Sequence[Line], layers: Sequence[str], cells: Cells) -> int:
    """Move each onto a vertex of another line, or add it to that line. Return how many."""
    uses = Counter(point for line in lines for point in line)
    moved: dict[Point, Point] = {}
    added: dict[tuple[int, int], list[Point]] = defaultdict(list)
    ends = [(number, end) for number, line in enumerate(lines) for end in line[:1] + line[-1:]]
    around = cells.around([end for _, end in ends if uses[end] == 1])
    for number, end in ends:
        if uses[end] > 1:
            continue
        others = (segment for segment in around[end] if segment.line != number)
        near = [each for each in others if foot_on((each.a, each.b), end).metres <= MAX_GAP]
        vertices = (moved.get(point, point) for each in near for point in (each.a, each.b))
        if close := [v for v in vertices if v != end and great_circle(v, end) <= MAX_GAP]:
            moved[end] = close[0]
            uses[close[0]] += 1
        elif level := [each for each in near if layers[each.line] == layers[number]]:
            added[level[0].line, level[0].at].append(end)
            uses[end] += 1
    for (number, at), points in sorted(added.items(), reverse=True):
        first = lines[number][at]
        lines[number][at + 1 : at + 1] = sorted(points, key=lambda point: math.dist(first, point))
    for line in lines if moved else ():
        line[:] = [moved.get(point, point) for point in line]
    return len(moved) + sum(map(len, added.values()))


def crossings(cells: Cells) -> int:
    """How many pairs of segments cross, away from the ends of both."""
    found: set[tuple[Segment, Segment]] = set()
    tries = MAX_PAIRS_PER_SEGMENT * cells.count
    for segments in map(sorted, cells.segments.values()):
        wests = [each.west for each in segments]
        for at, s in enumerate(segments, 1):
            _, east, south, north, line, _, a, b = s
            beside = segments[at : bisect_right(wests, east, at)]
            if (tries := tries - len(beside)) < 0:
                return len(found)
            for t in beside:
                overlaps = t.south <= north and south <= t.north and t.line != line
                if overlaps and a not in t[-2:] and b not in t[-2:] and _cross(s, t):
                    found.add((s, t))
    return len(found)


def _cross(s: Segment, t: Segment) -> bool:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = s.a, s.b, t.a, t.b
    # A cross product tells on which side of a segment a point is. Each must part the other's ends.
    across, up = bx - ax, by - ay
    if (across * (cy - ay) - up * (cx - ax)) * (across * (dy - ay) - up * (dx - ax)) >= 0:
        return False
    across, up = dx - cx, dy - cy
    if (across * (ay - cy) - up * (ax - cx)) * (across * (by - cy) - up * (bx - cx)) >= 0:
        return False
    ends = (s, t.a), (s, t.b), (t, s.a), (t, s.b)
    return all(foot_on((other.a, other.b), end).metres > MAX_GAP for other, end in ends)
