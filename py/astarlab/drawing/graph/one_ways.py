"""The arrows on the one-way edges of a large graph. They appear as the user zooms in."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product

from astarlab.core.distances import Point
from astarlab.core.gradual import Gradual, MadeGradually, batches
from astarlab.drawing.arrows import arrow
from astarlab.drawing.camera import Camera
from astarlab.drawing.graph.projection import project, spots
from astarlab.worlds.graph.edges import Edge
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import cheapest_edges
from astarlab.worlds.graph.stops import line_of

LENGTH = 10  # CSS pixels; arrows are shown once a typical one-way edge is longer than this
SPACING = 64  # CSS pixels, at least; a square this wide has one arrow for each direction
TILE = 32  # typical edges to a side

Arrow = tuple[float, Point, Point]  # the length of its edge, its place, and its heading


class OneWays(MadeGradually):
    """The arrows are kept by tile of the flat map, so a picture looks only at those in view."""

    def make(self, graph: Graph) -> Gradual[None]:
        arrows: list[Arrow] = []
        for edges in batches(graph.edges):
            # Some files write a two-way street as two opposite edges.
            one_way = (e for e in edges if (e.target, e.source) not in cheapest_edges(graph))
            arrows += filter(None, (_arrow_on(graph, edge) for edge in one_way))
            yield
        lengths = sorted(length for length, _, _ in arrows)
        self._typical = lengths[len(lengths) // 2] if lengths else 0
        self._tiles: dict[tuple[int, int], list[Arrow]] = defaultdict(list)
        self._thinned: dict[tuple[tuple[int, int], int], list[Arrow]] = {}
        for batch in batches(arrows):
            for each in batch:
                self._tiles[self._tile(each[1])].append(each)
            yield

    def outlines(self, camera: Camera) -> Iterator[str]:
        if self._typical * camera.scale < LENGTH:
            return
        left, top = self._tile(camera.to_map(0, 0))
        right, bottom = self._tile(camera.to_map(camera.width, camera.height))
        zoom = math.floor(math.log2(camera.scale))  # the same arrows stay until the scale doubles
        for tile in product(range(left, right + 1), range(top, bottom + 1)):
            if (tile, zoom) not in self._thinned:
                self._thinned[tile, zoom] = _thin(self._tiles.get(tile, []), SPACING / 2**zoom)
            for _, place, (dx, dy) in self._thinned[tile, zoom]:
                x, y = camera.to_screen(*place)
                if camera.sees(x, y):
                    yield arrow(x, y, dx * LENGTH, dy * LENGTH)

    def _tile(self, spot: Point) -> tuple[int, int]:
        side = TILE * self._typical
        return int(spot[0] // side), int(spot[1] // side)


def _arrow_on(graph: Graph, edge: Edge) -> Arrow | None:
    """It is in the middle of the edge's longest straight piece."""
    a, b = spots(graph)[edge.source], spots(graph)[edge.target]
    if edge.road and edge.road.line:
        line = (project(graph, point) for point in line_of(graph.positions, edge))
        a, b = max(pairwise(line), key=lambda piece: math.dist(*piece))
    if not (length := math.dist(a, b)):
        return None
    middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    return length, middle, ((b[0] - a[0]) / length, (b[1] - a[1]) / length)


def _thin(arrows: list[Arrow], side: float) -> list[Arrow]:
    """In each square, keep the arrow of the longest edge that goes north, east, south or west."""
    kept = {}
    for each in sorted(arrows):
        _, (x, y), (dx, dy) = each
        kept[x // side, y // side, dx > dy, dx > -dy] = each
    return list(kept.values())
