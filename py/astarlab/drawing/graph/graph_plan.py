"""Where a graph's nodes, edges and text go on the screen. It does not change as a search plays."""

import cmath
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.core.wording import number
from astarlab.drawing.camera import Box, Camera
from astarlab.drawing.graph.projection import fit_graph, project, spots
from astarlab.drawing.labels import AROUND, LINE_HEIGHT, FreeSpace, beside, box_at, text_width
from astarlab.drawing.picture import line
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.stops import line_of
from astarlab.worlds.world import World

MAX_NAMED = 80  # with more nodes than this in view there is no room for text
MAX_NAME_LENGTH = 24
LOOP_REACH = 6  # how far a loop goes from its node, in radii of a node
SUM_SIZE = 0.82  # of the size of a name, for the line "g+h=f" under it


class Notes(Enum):
    """What there is room for under each name, from most to least. The value is its pattern."""

    SUMS = "{0}+{0}={0}"
    ONLY_H = "h={0}"
    NONE = ""


class Curve(NamedTuple):
    """An edge on the screen. Parallel edges curve apart, so that each can be seen and chosen."""

    source: Point
    bend: Point
    target: Point
    line: tuple[Point, ...] = ()  # a loop, or a street's true shape if it has bends

    def at(self, share: float) -> Point:
        if self.line:
            return self.line[round(share * (len(self.line) - 1))]
        a, b, c = (1 - share) ** 2, 2 * share * (1 - share), share**2
        (x0, y0), (x1, y1), (x2, y2) = self[:3]
        return a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2

    def pieces(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.line or (self.at(share / 8) for share in range(9))))

    def chords(self) -> list[tuple[Point, Point]]:
        """Few straight lines that follow it closely enough to keep text off it."""
        is_straight = not self.line and _gap(self.bend, self.source, self.target) < 1
        return [(self.source, self.target)] if is_straight else self.pieces()

    def outline(self) -> str:
        if self.line:
            return line(self.line)
        return "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*self[0], *self[1], *self[2])


class Plan:
    def __init__(self, graph: Graph, camera: Camera) -> None:
        self.graph, self.camera = graph, camera
        self.at = {node: camera.to_screen(*spot) for node, spot in spots(graph).items()}
        self.visible = [node for node, spot in self.at.items() if camera.sees(*spot, 20)]
        self.crowded = len(self.visible) > MAX_NAMED
        room = math.sqrt(camera.width * camera.height / min(max(len(graph.nodes), 1), 30))
        self.text_size = min(max(room / 12.5, 9.5), 18)
        self.radius = 2.5 if self.crowded else self.text_size * 0.56
        self.end_radius = self.text_size * 0.8
        self.curves = self._curves()
        self.names: dict[Node, Box] = {}
        self.costs: dict[int, Box] = {}
        self.notes = Notes.NONE
        is_roomy = camera.width >= 500 or len(graph.nodes) <= 10
        for notes in () if self.crowded else Notes:
            self.notes = notes
            if notes is Notes.NONE:
                list(self._place_text())  # what finds no place appears when the user zooms in
            elif (is_roomy or notes is Notes.ONLY_H) and all(self._place_text()):
                break

    def on_screen(self, positions: Iterable[Point]) -> tuple[Point, ...]:
        return tuple(self.camera.to_screen(*project(self.graph, each)) for each in positions)

    def point(self, node: Node) -> Point:
        """Of a node, or of a stop between two."""
        return self.camera.to_screen(*spots(self.graph)[node])

    def node_near(self, x: float, y: float, reach: float) -> Node | None:
        nearest = min(self.visible, key=lambda node: math.dist(self.at[node], (x, y)), default=None)
        within = nearest is not None and math.dist(self.at[nearest], (x, y)) <= reach
        return nearest if within else None

    def edge_near(self, x: float, y: float, reach: float) -> int | None:
        gaps = {
            index: min(_gap((x, y), *piece) for piece in curve.pieces())
            for index, curve in self.curves.items()
        }
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        return nearest if nearest is not None and gaps[nearest] <= reach else None

    def _curves(self) -> dict[int, Curve]:
        edges, camera = self.graph.edges, self.camera
        total = Counter(frozenset(edge[:2]) for edge in edges)
        drawn: Counter[frozenset[Node]] = Counter()
        curves, loops = {}, {}
        for index, edge in enumerate(edges):
            a, b = self.at[edge.source], self.at[edge.target]
            (ax, ay), (bx, by) = a, b
            if edge.road and edge.road.line:
                points = self.on_screen(line_of(self.graph.positions, edge))
                curves[index] = Curve(a, points[-2], b, points)
                continue
            if (ax < 0 > bx) or (ay < 0 > by) or (ax > camera.width < bx):
                continue
            if ay > camera.height < by:
                continue
            ends = frozenset(edge[:2])
            drawn[ends] += 1
            if length := math.dist(a, b):
                bow = (drawn[ends] - (total[ends] + 1) / 2) * min(56, length / 2) / length
                curves[index] = self._clear_of_nodes(a, b, bow * length * (1 if a < b else -1))
            else:
                loops[index] = a
        for index, spot in loops.items():
            neighbours = [each for each in curves.values() if spot in (each.source, each.target)]
            curves[index] = self._loop(spot, neighbours)
        return curves

    def _loop(self, spot: Point, neighbours: list[Curve]) -> Curve:
        """An edge from a node to itself. It points away from the node's other edges."""
        reach, fitted = self.radius * LOOP_REACH, fit_graph(self.camera, self.graph)
        x, y = fitted.to_screen(*self.camera.to_map(*spot))  # so that a pan does not turn it
        chords = [chord for curve in neighbours for chord in curve.chords()]

        def room(way: complex) -> tuple[bool, int]:
            tip = spot[0] + way.real, spot[1] + way.imag
            gap = min([reach, *(_gap(tip, *chord) for chord in chords)])
            return fitted.sees(x + way.real, y + way.imag, -self.text_size), round(gap)

        ways = (cmath.rect(reach, math.radians(degrees - 90)) for degrees in AROUND)
        return _petal(spot, max(ways, key=room))

    def _clear_of_nodes(self, a: Point, b: Point, bow: float) -> Curve:
        """An edge that would pass through another node bends round it, as little as it can."""
        straight, length, room = _bowed(a, b, bow), math.dist(a, b), self.end_radius + 2
        if self.crowded:
            return straight
        # No curve can avoid a node that touches one of its ends.
        others = [
            (_gap(spot, a, b), spot)
            for spot in map(self.at.__getitem__, self.visible)
            if room < math.dist(spot, a) < length and room < math.dist(spot, b) < length
        ]

        def is_clear(curve: Curve, room: float) -> bool:
            reach = room + math.dist(curve.bend, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)) / 2
            close = [spot for gap, spot in others if gap < reach]
            return all(_gap(spot, *piece) > room for spot in close for piece in curve.pieces())

        if is_clear(straight, self.radius + 2):
            return straight
        # A longer edge bends further, so that it also clears the shorter ones that bend.
        step = (room + length / 5) * (-1 if a < b else 1)
        bent = (_bowed(a, b, bow + times * step) for times in (1, -1, 1.5, -1.5, 2, -2, 3, -3))
        return next((curve for curve in bent if is_clear(curve, room)), straight)

    def _place_text(self) -> Iterator[Box | None]:
        """Place one text after another. Yield its box, or None if there is no room for it."""
        camera, size = self.camera, self.text_size
        # A frame would make the names jump around during a pan, so only the fitted view has one.
        frame = (
            (0, 0, camera.width, camera.height) if camera == fit_graph(camera, self.graph) else None
        )
        space = FreeSpace(
            frame, [line for curve in self.curves.values() for line in curve.chords()]
        )
        reach = 2 * self.end_radius
        space.taken = [box_at(self.at[node], reach, reach) for node in self.visible]
        middles = [next(self._along(index)) for index in self.curves]
        surroundings = {n: box_at(self.at[n], reach * 1.9, reach * 1.9) for n in self.visible}
        top_cost = sum(sorted(edge.cost for edge in self.graph.edges)[-6:])
        widest = max(short(top_cost), "0.0", key=len)
        note_width = text_width(self.notes.value.format(widest), size * SUM_SIZE)
        self.names, self.costs = {}, {}
        for node in sorted(self.visible, key=lambda node: -len(shown_name(self.graph, node))):
            width, height = text_width(shown_name(self.graph, node), size), size * LINE_HEIGHT
            if note_width:
                width, height = max(width, note_width), height * (1 + SUM_SIZE)
            places = beside(self.at[node], self.end_radius, width, height)
            # A name that is close to another node would be read as that node's.
            others = [box for other, box in surroundings.items() if other != node]
            if box := space.place(places, avoid=middles + others):
                self.names[node] = box
            yield box
        for index, curve in self.curves.items():
            # At a crossing it would be unclear whose cost it is.
            if box := space.place(self._along(index), avoid=(), own=curve.chords()):
                self.costs[index] = box
            yield box

    def _along(self, index: int) -> Iterator[Box]:
        """Places for an edge's cost: on the edge if it can be, else beside it."""
        curve, size = self.curves[index], self.text_size * 0.88
        width = text_width(number(self.graph.edges[index].cost, 2), size) + 1
        for share in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74):
            yield box_at(curve.at(share), width, size * LINE_HEIGHT)
        yield from beside(curve.at(0.5), -1, width, size * LINE_HEIGHT)


def plan(graph: Graph, camera: Camera) -> Plan:
    latest = derived(graph, _latest_plan)
    if not latest or latest[0].camera != camera:
        latest[:] = [Plan(graph, camera)]
    return latest[0]


def shown_name(world: World, node: Node) -> str:
    name = " ".join(world.name(node).split())
    return name if len(name) <= MAX_NAME_LENGTH else name[: MAX_NAME_LENGTH - 1] + "…"


def short(value: float) -> str:
    """About three digits.

    >>> short(0.25), short(12.34), short(366.4)
    ('0.25', '12.3', '366')
    """
    return number(value, 0 if value >= 100 else 1 if value >= 10 else 2)


def _bowed(a: Point, b: Point, bow: float) -> Curve:
    """A curve whose middle is half of `bow` away from the straight line."""
    (ax, ay), (bx, by), share = a, b, bow / math.dist(a, b)
    return Curve(a, ((ax + bx) / 2 - (by - ay) * share, (ay + by) / 2 + (bx - ax) * share), b)


def _petal(spot: Point, way: complex) -> Curve:
    """A loop from `spot` to `spot` + `way` and back. It is a cubic Bézier curve."""
    shares = (step / 24 for step in range(25))
    offsets = (4 * t * (1 - t) * complex(1, 2 * t - 1) * way for t in shares)
    points = tuple((spot[0] + offset.real, spot[1] + offset.imag) for offset in offsets)
    return Curve(spot, points[-5], spot, points)


def _latest_plan(_graph: Graph) -> list[Plan]:
    return []


def _gap(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(max(along, 0), 1)
    return math.dist(point, (a[0] + along * dx, a[1] + along * dy))
