"""Stops: starts and goals on a street, between two of its nodes.

A stop is named by its place, as "latitude,longitude". It is not added to the graph, so a graph and
all that was prepared for it stay as they are when a route's ends move.
"""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from astarlab.core.distances import EARTH_RADIUS_METRES, Point, great_circle
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.wording import length, number
from astarlab.worlds.graph.edges import FERRY, UNKNOWN_ROAD, Edge
from astarlab.worlds.graph.finding import typed_place

METRES_PER_DEGREE = math.radians(EARTH_RADIUS_METRES)
PLACES = 7  # decimal places in a stop's name, as in OpenStreetMap: about a centimetre
# All in metres.
ON_THE_STREET = 0.02
AT_THE_NODE = 0.5
MAX_OFF_THE_STREET = 2000
EDGES_PER_BOX = 32
MAX_REMEMBERED = 10_000  # stops


class Positions(dict[Node, Point]):
    """The longitude and latitude of each node. It also answers for a stop."""

    def __missing__(self, node: Node) -> Point:
        if isinstance(node, str) and (place := typed_place(node)):
            return place[::-1]
        raise KeyError(node)

    def __copy__(self) -> "Positions":
        return Positions(self)


class Snap(NamedTuple):
    node: Node  # or a stop
    metres: float  # from the place that was asked for


class Foot(NamedTuple):
    """The point of a line that is nearest to a place."""

    metres: float
    point: Point
    along: float  # 2.5 is halfway between the points 2 and 3 of the line


class Pass(NamedTuple):
    """One way to go past a stop."""

    stop: str
    edge: Edge  # in the direction of travel
    line: Sequence[Point]
    along: float
    point: Point

    def before(self) -> Edge:
        points = *self.line[: math.ceil(self.along) or 1], self.point
        return self._part(self.edge.source, self.stop, points)

    def after(self) -> Edge:
        points = self.point, *(self.line[int(self.along) + 1 :] or self.line[-1:])
        return self._part(self.stop, self.edge.target, points)

    def until(self, other: "Pass") -> Edge:
        points = self.point, *self.line[int(self.along) + 1 : math.ceil(other.along)], other.point
        return self._part(self.stop, other.stop, points)

    def _part(self, source: Node, target: Node, points: tuple[Point, ...]) -> Edge:
        cost = self.edge.cost * metres_along(points) / (metres_along(self.line) or 1)
        road = (self.edge.road or UNKNOWN_ROAD)._replace(line=points)
        return Edge(source, target, cost, True, road)


class Stops:
    """The points on some edges. It keeps its own copy of them, so later edits do not change it."""

    def __init__(self, edges: Iterable[Edge], positions: Mapping[Node, Point]) -> None:
        self._edges, self._at = list(edges), Positions(positions)
        self._passes: dict[str, list[Pass]] = {}

    def __bool__(self) -> bool:
        return bool(self._edges)

    def snap(
        self, place: Point, role: str, routable: Container[Node], reach: float = MAX_OFF_THE_STREET
    ) -> Snap:
        """The nearest point of a street. A cut-off street counts only if no other is in reach."""

        def is_street(edge: Edge) -> bool:
            return not (edge.road and edge.road.kind == FERRY)

        def is_routable(edge: Edge) -> bool:
            return edge.source in routable and edge.target in routable and is_street(edge)

        metres = math.inf
        for accepts in (is_routable, is_street, bool):
            if found := self._nearest(place, accepts):
                foot, edge = found
                if (metres := min(metres, great_circle(foot.point, place))) <= reach:
                    node = self._name(edge, foot.point)
                    return Snap(node, great_circle(self._at[node], place))
        lon, lat = place
        swapped = abs(lon) <= 90 and self._nearest((lat, lon), bool)
        fits = swapped and swapped[0].metres <= reach
        hint = f"; the latitude comes first: did you mean {name_of((lat, lon))}?" if fits else ""
        raise AstarlabError(
            f"{role} {name_of(place)} is {length(metres)} from the nearest street,"
            f" and the limit is {length(reach)}{hint}"
        )

    def passes(self, stop: object) -> list[Pass]:
        """The ways past a stop. Empty if it is not a stop."""
        if not (isinstance(stop, str) and self._edges and (place := typed_place(stop))):
            return []
        if stop not in self._passes:
            if len(self._passes) > MAX_REMEMBERED:
                self._passes.clear()
            edges = list(self._edges_at(point := place[::-1]))
            edges += [Edge(edge[1], edge[0], *edge[2:]) for edge in edges if not edge.directed]
            lines = ((edge, line_of(self._at, edge)) for edge in edges)
            self._passes[stop] = [
                Pass(stop, edge, line, foot_on(line, point).along, point) for edge, line in lines
            ]
        return self._passes[stop]

    def edges_between(self, source: Node, target: Node) -> list[Edge]:
        """The parts of edges that lead straight from a stop, or to one."""
        if source in self._at:
            return [way.before() for way in self.passes(target) if way.edge.source == source]
        if target in self._at:
            return [way.after() for way in self.passes(source) if way.edge.target == target]
        return [
            way.until(other)
            for way in self.passes(source)
            for other in self.passes(target)
            if way.edge == other.edge and way.along <= other.along
        ]

    def edge_under(self, source: Node, target: Node) -> Edge:
        """The whole edge, in the direction of travel, under a step from a stop or to one."""
        if source in self._at:
            return next(way.edge for way in self.passes(target) if way.edge.source == source)
        ways = self.passes(source)
        if target in self._at:
            return next(way.edge for way in ways if way.edge.target == target)
        pairs = product(ways, self.passes(target))
        return next(a.edge for a, b in pairs if a.edge == b.edge and a.along <= b.along)

    @cached_property
    def _boxes(self) -> list[tuple[float, float, float, float, list[Edge]]]:
        """The edges of a street follow one another, so a few of them in a row fit a small box."""
        at, boxes = self._at, []
        edges = [edge for edge in self._edges if edge.source in at and edge.target in at]
        for first in range(0, len(edges), EDGES_PER_BOX):
            batch = edges[first : first + EDGES_PER_BOX]
            points = [at[edge.source] for edge in batch] + [at[edge.target] for edge in batch]
            points += [point for edge in batch if edge.road for point in edge.road.line]
            lons, lats = zip(*points, strict=True)
            boxes.append((min(lons), max(lons), min(lats), max(lats), batch))
        return boxes

    def _nearest(self, place: Point, accepts: Callable[[Edge], bool]) -> tuple[Foot, Edge] | None:
        best = None
        for metres, batch in sorted(self._gaps(place), key=lambda pair: pair[0]):
            if best and metres > best[0].metres:
                break
            for edge in filter(accepts, batch):
                foot = foot_on(line_of(self._at, edge), place)
                if not best or foot.metres < best[0].metres:
                    best = foot, edge
        return best

    def _edges_at(self, place: Point) -> Iterator[Edge]:
        for metres, batch in self._gaps(place):
            for edge in batch if metres <= ON_THE_STREET else ():
                if foot_on(line_of(self._at, edge), place).metres <= ON_THE_STREET:
                    yield edge

    def _gaps(self, place: Point) -> Iterator[tuple[float, list[Edge]]]:
        lon, lat = place
        narrowing = math.cos(math.radians(lat))
        for west, east, south, north, batch in self._boxes:
            across, up = max(west - lon, lon - east, 0), max(south - lat, lat - north, 0)
            yield math.hypot(across * narrowing, up) * METRES_PER_DEGREE, batch

    def _name(self, edge: Edge, point: Point) -> Node:
        end = min(edge[:2], key=lambda node: great_circle(self._at[node], point))
        return end if great_circle(self._at[end], point) <= AT_THE_NODE else name_of(point)


def name_of(point: Point) -> str:
    """
    >>> name_of((10.01, 50.0))
    '50,10.01'
    """
    return ",".join(number(round(degrees, PLACES) + 0.0, PLACES) for degrees in point[::-1])


def line_of(positions: Mapping[Node, Point], edge: Edge) -> Sequence[Point]:
    """The points of an edge, from its source through its bends to its target."""
    first, last = positions[edge.source], positions[edge.target]
    if not (edge.road and (line := edge.road.line)):
        return first, last
    is_turned = math.dist(first, line[-1]) < math.dist(first, line[0])
    return first, *(line[-2:0:-1] if is_turned else line[1:-1]), last


def metres_along(line: Sequence[Point]) -> float:
    return sum(great_circle(a, b) for a, b in pairwise(line))


def foot_on(line: Sequence[Point], place: Point) -> Foot:
    """Near the place, the Earth is taken to be flat.

    >>> foot_on([(0, 0), (2, 0), (2, 2)], (3, 0.5))[1:]
    ((2.0, 0.5), 1.25)
    """
    (lon, lat), feet = place, []
    narrowing = math.cos(math.radians(lat))
    for index, (a, b) in enumerate(pairwise(line)):
        x, y = (lon - a[0]) * narrowing, lat - a[1]
        dx, dy = (b[0] - a[0]) * narrowing, b[1] - a[1]
        share = min(max((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0.0), 1.0)
        metres = math.hypot(x - share * dx, y - share * dy) * METRES_PER_DEGREE
        feet.append(Foot(metres, (a[0] + share * (b[0] - a[0]), a[1] + share * dy), index + share))
    return min(feet)
