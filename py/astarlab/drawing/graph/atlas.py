"""A large graph is drawn on a sheet once. Panning and zooming then only move the sheet."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cached_property

from astarlab.core.distances import Point
from astarlab.core.gradual import Gradual, MadeGradually, batches
from astarlab.core.nodes import Node
from astarlab.drawing.camera import Camera
from astarlab.drawing.graph.projection import bounds, project, spots
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.edges import Edge
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import has_bends, line_along
from astarlab.worlds.graph.stops import line_of

MAX_SMALL_GRAPH = 400  # nodes
SHEET = 200_000  # units across; whole numbers then place a city's streets to about a metre
SQUARES = 64  # to a side, for finding nodes
EDGES_PER_PATH = 500  # a path for each edge is slow, and a single path is always drawn whole

# How strongly each class of road is drawn, from 0 to 3. Any other is a 1.
RANKS = {
    **dict.fromkeys(("motorway", "trunk", "primary"), 3),
    **dict.fromkeys(("secondary", "tertiary"), 2),
    **dict.fromkeys(("service", "track", "path", "footway", "steps", "cycleway", "bridleway"), 0),
}


def is_large(graph: Graph) -> bool:
    return len(graph.nodes) > MAX_SMALL_GRAPH or len(graph.edges) > 4 * MAX_SMALL_GRAPH


class Atlas(MadeGradually):
    """`roads` has (rank, SVG path) for each batch of nearby edges, the smallest roads first."""

    def make(self, graph: Graph) -> Gradual[None]:
        self._graph = graph
        self._left, self._top, right, bottom = derived(graph, bounds)
        self._scale = scale = SHEET / max(right - self._left, bottom - self._top)
        self._at: dict[Node, tuple[int, int]] = {}
        self.written: dict[Node, str] = {}
        for places in batches(spots(graph).items()):
            yield
            for node, spot in places:
                x, y = int((spot[0] - self._left) * scale), int((spot[1] - self._top) * scale)
                self._at[node], self.written[node] = (x, y), f"{x} {y}"
        self.roads = yield from self._roads()
        self.written_by_number = [self.written[node] for node in graph.nodes]
        yield

    def camera(self, camera: Camera) -> Camera:
        """The same view, in the sheet's coordinates."""
        left, top = camera.to_screen(self._left, self._top)
        return Camera(
            camera.width, camera.height, camera.density, camera.scale / self._scale, left, top
        )

    def write(self, position: Point) -> str:
        x, y = project(self._graph, position)
        return f"{int((x - self._left) * self._scale)} {int((y - self._top) * self._scale)}"

    def route(self, path: Sequence[Node]) -> str:
        """The outline of a path, which may begin or end at a stop."""
        graph = self._graph
        if has_bends(graph):
            return "M" + "L".join(map(self.write, line_along(graph, path)))
        return "M" + "L".join(self.written.get(n) or self.write(graph.position(n)) for n in path)

    def _roads(self) -> Gradual[list[tuple[int, str]]]:
        groups: dict[tuple[int, int, int], list[Edge]] = defaultdict(list)
        side = SHEET // max(1, math.isqrt(len(self._graph.edges) // EDGES_PER_PATH)) + 1
        for edges in batches(self._graph.edges):
            for edge in edges:
                x, y = self._at[edge.source]
                rank = RANKS.get(edge.road.kind.removesuffix("_link"), 1) if edge.road else 1
                groups[rank, x // side, y // side].append(edge)
            yield
        roads = []
        for (rank, _, _), edges in sorted(groups.items()):
            for first in range(0, len(edges), EDGES_PER_PATH):
                roads.append((rank, self._outline(edges[first : first + EDGES_PER_PATH])))
                yield
        return roads

    def nearest(
        self, spot: Point, reach: float, among: Container[Node] | None = None
    ) -> Node | None:
        """The closest node within `reach` of a spot, both in the map's own coordinates."""
        x, y = (spot[0] - self._left) * self._scale, (spot[1] - self._top) * self._scale
        side, found, gap = SHEET / SQUARES, None, reach * self._scale

        def gap_to(square: tuple[int, int]) -> float:
            return (
                max(abs((square[0] + 0.5) * side - x), abs((square[1] + 0.5) * side - y)) - side / 2
            )

        for square in sorted(self._squares, key=gap_to):
            if gap_to(square) > gap:
                break
            for node in self._squares[square]:
                distance = math.dist(self._at[node], (x, y))
                if distance <= gap and (among is None or node in among):
                    found, gap = node, distance
        return found

    def in_view(self, camera: Camera, at_most: int) -> list[Node]:
        """The nodes on the screen and near it, or none if they are too many."""
        sheet, side = self.camera(camera), SHEET / SQUARES
        (left, top), (right, bottom) = sheet.to_map(0, 0), sheet.to_map(camera.width, camera.height)
        squares = [
            nodes
            for (x, y), nodes in self._squares.items()
            if left - side <= x * side <= right and top - side <= y * side <= bottom
        ]
        is_few = sum(map(len, squares)) <= at_most
        return [node for nodes in squares for node in nodes] if is_few else []

    @cached_property
    def _squares(self) -> dict[tuple[int, int], list[Node]]:
        squares = defaultdict(list)
        for node, (x, y) in self._at.items():
            squares[x * SQUARES // SHEET, y * SQUARES // SHEET].append(node)
        return squares

    def _outline(self, edges: Iterable[Edge]) -> str:
        """The pieces of a street follow one another, and become one line."""
        parts, pen = [], None
        for edge in edges:
            if edge.source != pen:
                parts.append(f"M{self.written[edge.source]}")
            if edge.road and edge.road.line:
                parts += (
                    f"L{self.write(bend)}" for bend in line_of(self._graph.positions, edge)[1:-1]
                )
            parts.append(f"L{self.written[edge.target]}")
            pen = edge.target
        return "".join(parts)
