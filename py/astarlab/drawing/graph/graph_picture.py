"""A graph and a search on it, as a picture."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.core.wording import node_name, number
from astarlab.drawing import picture as draw
from astarlab.drawing.arrows import draw_arrows
from astarlab.drawing.camera import Camera
from astarlab.drawing.graph.graph_plan import SUM_SIZE, Curve, Notes, Plan, plan, short, shown_name
from astarlab.drawing.graph.signs import draw_signs
from astarlab.drawing.labels import LINE_HEIGHT, text_width
from astarlab.drawing.palette import Palette
from astarlab.drawing.picture import Label, Marks, Numbers, Picture, Shape
from astarlab.drawing.tours import draw_tour
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import line_along


def graph_picture(graph: Graph, marks: Marks, camera: Camera, palette: Palette) -> Picture:
    places = plan(graph, camera)
    picture = Picture(camera)
    weight = 1 if places.crowded else places.text_size / 7
    taken = derived(graph, _cheapest_edges)

    def step(source: Node, target: Node) -> str:
        if source is not None and not (source in graph and target in graph):  # a stop
            return draw.line(places.on_screen(line_along(graph, [source, target])))
        curve = places.curves.get(taken.get((source, target), -1))
        return curve.outline() if curve else ""

    def points_along(path: Sequence[Node]) -> Iterator[Point]:
        for pair in pairwise(path):
            if curve := places.curves.get(taken.get(pair, -1)):
                points = [curve.source, *(end for _, end in curve.chords())]
                yield from points if curve.source == places.at[pair[0]] else reversed(points)
            else:  # it is out of view, or it ends at a stop
                yield from places.on_screen(line_along(graph, pair))

    def route(path: Sequence[Node]) -> str:
        return "".join(step(*pair) for pair in pairwise(path))

    roads = "".join(curve.outline() for curve in places.curves.values())
    picture.shapes.append(Shape("edges", roads, None, palette["road"], weight))
    if marks.focus_edge in places.curves:
        outline = places.curves[marks.focus_edge].outline()
        picture.shapes.append(Shape("focus", outline, None, palette["frontier"], weight * 5))
    if marks.numbers:
        known = ((node, marks.numbers(node)) for node in places.visible)
        tree = "".join(step(numbers.parent, node) for node, numbers in known if numbers)
        picture.shapes.append(Shape("tree", tree, None, palette["tree"], weight * 1.6))
    if marks.is_tour:
        draw_tour(picture, marks, points_along, max(weight * 1.5, 2.2), palette)
    else:
        draw.draw_routes(picture, marks, route, max(weight * 2.6, 3), palette)
    if marks.band:
        band = draw.line([places.at[marks.band[0]], marks.band[1]])
        picture.shapes.append(Shape("band", band, None, palette["ink"], weight, (6, 6)))
    if not places.crowded:
        one_way = (curve for index, curve in places.curves.items() if graph.edges[index].directed)
        heads = "".join(_arrowhead(curve, places) for curve in one_way)
        picture.shapes.append(Shape("one-way", heads, palette["muted"]))
    size = min(places.text_size * 1.1, 16)  # not in the middle of the edge, where its cost is
    draw_arrows(picture, marks, places.visible, places.point, size, palette["path"], along=0.3)
    _draw_nodes(picture, places, marks, palette)
    draw_signs(picture, graph, palette)
    draw.draw_flags(picture, marks.flags, places.point, places.end_radius * 1.8, palette)
    draw.draw_ends(picture, marks, places.point, places.end_radius, palette)
    _write_text(picture, places, marks, palette)
    return picture


def _draw_nodes(picture: Picture, places: Plan, marks: Marks, palette: Palette) -> None:
    """Unseen nodes are small, the frontier is ringed, and a reopened node is a diamond."""
    number_of = places.graph.numbering.number
    waiting, reopened = set(marks.waiting), set(marks.reopened)
    for node in places.visible:
        at = number_of(node)
        state = marks.states[at] if marks.states else draw.UNSEEN
        radius = places.radius * (1 if state else 0.72)
        if at in reopened:
            role, outline = "reopened", draw.diamond(*places.at[node], radius * 1.4)
        else:
            role = "frontier" if at in waiting else "expanded" if state else "unseen"
            outline = draw.circle(*places.at[node], radius)
        rim = palette["ink" if at in waiting else "tree" if state else "muted"]
        width = radius * (0.3 if at in waiting else 0.2)
        fill = draw.state_colour(state, palette)
        picture.shapes.append(Shape(f"node {role}", outline, fill, rim, width, (), node_name(node)))
    for role, node, colour in (("current", marks.current, "path"), ("focus", marks.focus, "ink")):
        if node in places.at:
            ring = draw.circle(
                *places.at[node], places.end_radius + (3 if role == "current" else 5)
            )
            picture.shapes.append(Shape(role, ring, None, palette[colour], 2))


def _write_text(picture: Picture, places: Plan, marks: Marks, palette: Palette) -> None:
    size, halo, muted = places.text_size, palette["floor"], palette["muted"]
    gaps = []
    for index, (left, top, right, bottom) in places.costs.items():
        text = number(places.graph.edges[index].cost, 2)
        x, y = (left + right) / 2, (top + bottom) / 2
        picture.labels.append(Label("cost", text, x, y, size * 0.88, muted))
        gaps.append(draw.line([(left + size * 0.35, y), (right - size * 0.35, y)]))
    picture.shapes.append(Shape("gaps", "".join(gaps), None, halo, size))
    for node, (left, top, right, bottom) in places.names.items():
        lines = [("name", shown_name(places.graph, node), size, palette["ink"])]
        role, text = _note(places, node, marks)
        if text:
            fitting = min(size * SUM_SIZE, (right - left) / text_width(text, 1))
            lines.append((role, text, fitting, palette["path"] if role == "sum" else muted))
        # Text that does not fill its box keeps to the side that is nearest its node.
        node_x, node_y = places.at[node]
        height = sum(line[2] for line in lines) * LINE_HEIGHT
        y = min(max(node_y - height / 2, top), bottom - height)
        half = max(text_width(text, line_size) for _, text, line_size, _ in lines) / 2
        x = min(max(node_x, left + half), right - half)
        for role, text, line_size, colour in lines:
            y += line_size * LINE_HEIGHT / 2
            picture.labels.append(Label(role, text, x, y, line_size, colour, False, halo))
            y += line_size * LINE_HEIGHT / 2


def _note(places: Plan, node: Node, marks: Marks) -> tuple[str, str]:
    """The role and the text of the line under a name. It holds h once at most."""
    graph = places.graph
    known = marks.numbers(node) if marks.numbers else None
    if known and places.notes is Notes.SUMS:
        return "sum", _sum_text(known, node in marks.estimates, node in marks.goals)
    h = (marks.estimates or (graph.table if graph.table_goal is None else {})).get(node)
    return "estimate", "" if h is None or places.notes is Notes.NONE else f"h={short(h)}"


def _sum_text(known: Numbers, with_h: bool, is_goal: bool) -> str:
    g, h, f = map(short, known[:3])
    if math.isnan(known.f):
        return f"g={g} h={h}"
    if (with_h or known.h or is_goal) and math.isclose(known.f, known.g + known.h):
        return f"{g}+{h}={f}"
    if with_h:
        return f"h={h}" if known.f == known.h else f"f={f} h={h}"
    return f"g={g}" if known.f == known.g else f"f={f}"


def _arrowhead(curve: Curve, places: Plan) -> str:
    length = math.dist(curve.bend, curve.target) or 1
    dx, dy = (curve.target[0] - curve.bend[0]) / length, (curve.target[1] - curve.bend[1]) / length
    back = min(places.end_radius + 1, length / 2)
    tip = curve.target[0] - dx * back, curve.target[1] - dy * back
    return draw.arrowhead(tip, (dx, dy), places.text_size * 0.95)


def _cheapest_edges(graph: Graph) -> dict[tuple[Node, Node], int]:
    """Which edge a search takes from one node to another."""
    cheapest = {}
    for index, edge in sorted(enumerate(graph.edges), key=lambda pair: -pair[1].cost):
        cheapest[edge.source, edge.target] = index
        if not edge.directed:
            cheapest[edge.target, edge.source] = index
    return cheapest
