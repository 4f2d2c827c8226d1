"""Where a graph lies on the flat map that the camera looks at."""

import math

from astarlab.core.distances import Point
from astarlab.core.gradual import Gradual, MadeGradually, batches
from astarlab.core.nodes import Node
from astarlab.drawing.camera import Box, Camera
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.graph import Graph

BLANK_SHEET: Box = (0, -6, 10, 0)
POLE = 85.0  # Mercator has no place for the poles themselves


def project(graph: Graph, position: Point) -> Point:
    """North is up. Places on Earth are in Mercator's projection, which keeps angles true."""
    x, y = position
    if graph.geographic:
        y = math.degrees(math.asinh(math.tan(math.radians(min(max(y, -POLE), POLE)))))
    return x, -y


def unproject(graph: Graph, spot: Point) -> Point:
    x, y = spot[0], -spot[1]
    if graph.geographic:
        y = math.degrees(math.atan(math.sinh(math.radians(min(max(y, -180), 180)))))
        x = min(max(x, -360), 360)
    return x, y


def spots(graph: Graph) -> dict[Node, Point]:
    return derived(graph, Spots)


def fit_graph(camera: Camera, graph: Graph) -> Camera:
    """Show the whole graph. A small one gets a wide margin, for the names of its nodes."""
    has_room = camera.width >= 500 and len(graph.nodes) < 400
    return camera.fitted(derived(graph, bounds), (84, 56) if has_room else (26, 26))


class Spots(MadeGradually, dict[Node, Point]):
    """Each node's point on the flat map. It also answers for a stop between two nodes."""

    def make(self, graph: Graph) -> Gradual[None]:
        self._graph = graph
        for places in batches(graph.positions.items()):
            self.update({node: project(graph, at) for node, at in places})
            yield

    def __missing__(self, stop: Node) -> Point:
        return project(self._graph, self._graph.position(stop))


def bounds(graph: Graph) -> Box:
    if not graph.positions:
        return BLANK_SHEET
    xs, ys = ([spot[axis] for spot in spots(graph).values()] for axis in (0, 1))
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    span = max(right - left, bottom - top)
    pad = max(span * 0.005 or 3, abs(left) * 1e-9, abs(top) * 1e-9, 1e-100)
    return left - pad, top - pad, right + pad, bottom + pad
