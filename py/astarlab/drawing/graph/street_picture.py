"""A large graph, such as a town's streets, and a search that spreads along it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import compress

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.drawing import picture as draw
from astarlab.drawing.arrows import MAX_ARROWS, draw_arrows
from astarlab.drawing.camera import Camera
from astarlab.drawing.graph.atlas import Atlas
from astarlab.drawing.graph.one_ways import OneWays
from astarlab.drawing.graph.projection import project, spots
from astarlab.drawing.graph.signs import draw_signs
from astarlab.drawing.palette import Palette, mix
from astarlab.drawing.picture import Growth, Marks, Picture, Shape, Sheet
from astarlab.drawing.tours import draw_tour
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import edge_taken, has_bends, line_along

WIDTHS = (0.6, 1.0, 1.8, 2.8)  # in CSS pixels, by a road's rank
HEAT_BAND = 6  # levels that share a colour, to keep the paths few


def street_picture(graph: Graph, marks: Marks, camera: Camera, palette: Palette) -> Picture:
    sheet, picture = derived(graph, Atlas), Picture(camera)
    colours = [palette["road"]] * 2 + [
        mix(palette["road"], palette["muted"], n) for n in (0.25, 0.55)
    ]
    roads = [
        Shape(f"road rank-{rank}", outline, None, colours[rank], WIDTHS[rank])
        for rank, outline in sheet.roads
    ]
    nodes, written = graph.numbering_with([marks.start, *marks.goals]), sheet.written_by_number
    route, size, is_straight = sheet.route, len(written), not has_bends(graph)

    def branch(parent: int, node: int) -> str:
        if is_straight and parent < size > node:
            return f"M{written[parent]}L{written[node]}"
        ends = nodes.node(parent), nodes.node(node)
        # A search from the goal goes against the edges.
        return route(ends if is_straight or edge_taken(graph, *ends) else ends[::-1])

    width = 5 if marks.came_from else 1.8  # a range must stand out from the streets beyond it
    tree = [
        Shape("tree", outline, None, _colour(state, palette), width)
        for growth in marks.growth
        for state, outline in _outlines(growth, branch).items()
    ]

    def spot(node: Node) -> Point:
        return camera.to_screen(*spots(graph)[node])

    def points_along(path: Sequence[Node]) -> Iterator[Point]:
        return (camera.to_screen(*project(graph, point)) for point in line_along(graph, path))

    top = Picture(camera)
    if marks.shaded:
        dots = "".join(f"M{at}h0" for at in compress(written, marks.shaded))
        colour = draw.state_colour(draw.EXPANDED_ON_A_PATH, palette)
        top.shapes.append(Shape("shaded", dots, None, colour, 12))
    for role, numbers in (("frontier", marks.waiting), ("reopened", marks.reopened)):
        dots = "".join(f"M{written[at]}h0" for at in numbers if at < size)
        top.shapes += [Shape("rim", dots, None, palette["ink"], 7.5)]
        top.shapes += [Shape(role, dots, None, palette[role], 5.5)]
    if len(marks.path) > 1 and not marks.is_tour:
        top.shapes.append(Shape("casing", route(marks.path), None, palette["floor"], 7.5))
    if marks.is_tour:  # not on the sheet, because its lanes are a fixed number of pixels apart
        draw_tour(picture, marks, points_along, 2.8, palette)
    else:
        draw.draw_routes(top, marks, route, 4.5, palette, dashed=False)
    picture.sheet = Sheet(sheet.camera(camera), [roads, tree, top.shapes])
    for role, node, colour in (("current", marks.current, "path"), ("focus", marks.focus, "ink")):
        if node is not None:
            picture.shapes.append(
                Shape(role, draw.circle(*spot(node), 7), None, palette[colour], 2)
            )
    if marks.band:
        band = draw.line([spot(marks.band[0]), marks.band[1]])
        picture.shapes.append(Shape("band", band, None, palette["ink"], 2, (6, 6)))
    if marks.came_from:
        near = sheet.in_view(camera, MAX_ARROWS // 2)
        draw_arrows(picture, marks, near, spot, 10, palette["ink"], along=0.5)
    else:  # two kinds of arrow on one street would be confusing
        arrows = "".join(derived(graph, OneWays).outlines(camera))
        picture.shapes.insert(0, Shape("one-way", arrows, None, palette["muted"], 1.3))
    draw_signs(picture, graph, palette)
    draw.draw_flags(picture, marks.flags, spot, 12, palette)
    draw.draw_ends(picture, marks, spot, 11, palette)
    return picture


def _outlines(growth: Growth, branch: Callable[[int, int], str]) -> dict[int, str]:
    if not growth.outlines:
        lines = defaultdict(list)
        for state, parent, node in growth.branches:
            band = state if state < draw.HEAT else state - (state - draw.HEAT) % HEAT_BAND
            lines[band].append(branch(parent, node))
        growth.outlines.update((state, "".join(parts)) for state, parts in lines.items())
    return growth.outlines


def _colour(state: int, palette: Palette) -> str:
    if state < draw.HEAT:
        return palette["tree"]
    return mix(draw.state_colour(state + HEAT_BAND // 2, palette), palette["ink"], 0.15)
