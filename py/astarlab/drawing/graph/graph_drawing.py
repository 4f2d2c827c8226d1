"""A graph is drawn node by node if it is small, and as a map of streets if it is large."""

import math

from astarlab.core.distances import EARTH_RADIUS_METRES, Point
from astarlab.core.gradual import Gradual
from astarlab.core.nodes import Node
from astarlab.core.wording import length
from astarlab.drawing.camera import Box, Camera
from astarlab.drawing.graph import atlas, layout, projection, signs
from astarlab.drawing.graph.graph_picture import graph_picture
from astarlab.drawing.graph.one_ways import OneWays
from astarlab.drawing.graph.street_picture import street_picture
from astarlab.drawing.palette import LIGHT, Palette
from astarlab.drawing.picture import Drawing, Label, Marks, Picture, Shape
from astarlab.worlds.derived import derive_gradually, derived
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import CheapestEdges

MAX_NOTEBOOK_EDGES = 20_000
MAX_NOTEBOOK_UNPLACED = 400  # nodes without a position
MAX_PRINTED_HEIGHT = 380  # CSS pixels
MAX_SCALE_BAR = 110  # CSS pixels


class GraphDrawing(Drawing):
    world: Graph

    def laid_out(self, start: Node | None = None) -> Graph:
        return layout.drawable(self.world, start)

    def prepare(self) -> Gradual[None]:
        if self.is_large():
            yield from derive_gradually(self.world, projection.Spots)
            yield from derive_gradually(self.world, atlas.Atlas)
            yield from derive_gradually(self.world, CheapestEdges)
            yield from derive_gradually(self.world, OneWays)
            _ = self.world.numbering
            yield

    def shows_estimates(self) -> bool:
        return not self.is_large()

    def shows_signs(self, camera: Camera) -> bool:
        return signs.shows_signs(self.world, camera)

    def is_large(self) -> bool:
        return atlas.is_large(self.world)

    def bounds(self) -> Box:
        return derived(self.world, projection.bounds)

    def point(self, node: Node) -> Point:
        return projection.spots(self.world)[node]

    def node_at(self, point: Point) -> Node:
        return derived(self.world, atlas.Atlas).nearest(point, math.inf)

    def fit(self, camera: Camera) -> Camera:
        return projection.fit_graph(camera, self.world)

    def whole_view(self, width: int) -> Camera:
        """A graph that is much wider than high gets a lower picture."""
        graph = self.laid_out()
        left, top, right, bottom = derived(graph, projection.bounds)
        shape = min(max((bottom - top) / (right - left) + 0.06, 0.45), 0.7)
        return projection.fit_graph(Camera(width, round(width * shape)), graph)

    def notebook_view(self, width: int) -> Camera | None:
        unplaced = len(self.world.nodes) - len(self.world.positions)
        too_large = len(self.world.edges) > MAX_NOTEBOOK_EDGES or unplaced > MAX_NOTEBOOK_UNPLACED
        return None if too_large else self.whole_view(width)

    def worksheet_picture(self, marks: Marks, width: int) -> Picture:
        graph = self.laid_out(marks.start)
        if graph.table and graph.table_goal is None:  # it would be shown, but h may be another
            (graph := graph.copy()).set_table({})
        drawing = GraphDrawing(graph)
        height = min(drawing.whole_view(width).height, MAX_PRINTED_HEIGHT)
        return drawing.picture(marks, drawing.fit(Camera(width, height)), LIGHT)

    def picture(self, marks: Marks, camera: Camera, palette: Palette) -> Picture:
        graph, is_large = self.world, self.is_large()
        picture = (street_picture if is_large else graph_picture)(graph, marks, camera, palette)
        if graph.geographic and not graph.schematic and (camera.width >= 500 or is_large):
            _draw_scale_bar(picture, graph, palette)
        return picture


def _draw_scale_bar(picture: Picture, graph: Graph, palette: Palette) -> None:
    """The bar is right for the middle of the view. Mercator's scale changes with latitude."""
    camera, muted = picture.camera, palette["muted"]
    latitude = projection.unproject(graph, camera.to_map(camera.width / 2, camera.height / 2))[1]
    pixel_metres = (
        math.radians(EARTH_RADIUS_METRES) * math.cos(math.radians(latitude)) / camera.scale
    )
    power = 10.0 ** math.floor(math.log10(MAX_SCALE_BAR * pixel_metres))
    metres = next(
        n * power for n in (5, 2, 1) if n * power <= MAX_SCALE_BAR * pixel_metres or n == 1
    )
    pixels, y = metres / pixel_metres, camera.height - 6
    picture.shapes.append(
        Shape("scale-bar", f"M18 {y - 5:.1f}v5h{pixels:.1f}v-5", None, muted, 1.5)
    )
    text = Label("scale", length(metres), 18 + pixels / 2, y - 10, 11, muted)
    picture.labels.append(text._replace(halo=palette["floor"]))
