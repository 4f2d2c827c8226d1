"""Barriers, forbidden turns and local streets: what shows why a route goes round."""

import math
from collections import defaultdict
from collections.abc import Callable

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.drawing import picture as draw
from astarlab.drawing.camera import Camera
from astarlab.drawing.graph.atlas import is_large
from astarlab.drawing.graph.projection import spots
from astarlab.drawing.palette import Palette
from astarlab.drawing.picture import Picture, Shape
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import cheapest_edges, sign_in_words
from astarlab.worlds.graph.rules import LOCAL_TRAFFIC, Move, Sign, forbidden_moves

MIN_SCALE = 30_000  # CSS pixels to a degree: a pixel is then 2 to 4 metres
# In CSS pixels.
BARRIER_RADIUS = 7
APPROACH, EXIT, LANE, CROSS = 26, 18, 7, 3.5


def shows_signs(graph: Graph, camera: Camera) -> bool:
    return bool(graph.streets.rules) and (camera.scale >= MIN_SCALE or not is_large(graph))


def _signs(graph: Graph) -> dict[Move, Sign]:
    return forbidden_moves(graph.streets.rules, graph.plain_moves.arcs, graph.plain_moves.arcs_in)


def signs_by_node(graph: Graph) -> dict[Node, list[str]]:
    """What the barriers and turn restrictions say, at each node that has any."""
    signs: dict[Node, dict[str, None]] = defaultdict(dict)
    for sign in derived(graph, _signs).values():
        signs[sign.node][sign_in_words(graph, sign)] = None
    return {node: list(words) for node, words in signs.items()}


def rules_at(graph: Graph, node: Node) -> list[str]:
    is_local = any(node in pair for pair in graph.streets.rules.local)
    return derived(graph, signs_by_node).get(node, []) + ([LOCAL_TRAFFIC] if is_local else [])


def draw_signs(picture: Picture, graph: Graph, palette: Palette) -> None:
    camera, places = picture.camera, spots(graph)
    if not shows_signs(graph, camera):
        return

    def spot(node: Node) -> Point:
        return camera.to_screen(*places[node])

    def is_in_view(node: Node) -> bool:
        return node in places and camera.sees(*spot(node), APPROACH)

    local = "".join(
        draw.line(map(spot, pair))
        for pair in graph.streets.rules.local
        if any(map(is_in_view, pair))
        and not cheapest_edges(graph).keys().isdisjoint([pair, pair[::-1]])
    )
    moves = (move for move in derived(graph, _drawn_turns) if is_in_view(move[-2]))
    turns = "".join(_turn_outline(move, spot) for move in moves)
    barriers = [spot(node) for node in graph.streets.rules.barriers if is_in_view(node)]
    discs = "".join(draw.circle(x, y, BARRIER_RADIUS) for x, y in barriers)
    bars = "".join(draw.line([(x - 3.5, y), (x + 3.5, y)]) for x, y in barriers)
    red, halo = palette["goal"], palette["floor"]
    picture.shapes += [
        Shape("local", local, None, red, 2.2, (0.1, 5)),
        Shape("halo", turns, None, halo, 4),
        Shape("forbidden-turn", turns, None, red, 1.8),
        Shape("barrier", discs, red, halo, 1.5),
        Shape("bar", bars, None, halo, 2.4),
    ]


def _drawn_turns(graph: Graph) -> list[Move]:
    """A mandatory turn forbids a U-turn too, but that goes without saying."""
    return [
        move
        for move, sign in derived(graph, _signs).items()
        if sign.turn and all(node in graph.positions for node in move)
        if not (sign.turn.is_mandatory and move[-1] == move[-3])
    ]


def _turn_outline(move: Move, spot: Callable[[Node], Point]) -> str:
    """A line beside the streets of the move, which ends in a cross. Points are complex numbers."""
    before, *junctions, after = (complex(*spot(node)) for node in move)
    inward, outward = _direction(junctions[0] - before), _direction(after - junctions[-1])
    right_in, right_out = inward * 1j * LANE, outward * 1j * LANE
    end = junctions[-1] + outward * EXIT + right_out
    corner = [junctions[-1] + (right_in + right_out) / (1 + (inward / outward).real or math.inf)]
    if junctions[1:] or (inward / outward).real < -0.5:  # too sharp for a single corner
        corner = [junctions[0] + right_in, *junctions[1:-1], junctions[-1] + right_out]
    lines = [[junctions[0] - inward * APPROACH + right_in, *corner, end]]
    lines += [
        [end - arm * CROSS * outward, end + arm * CROSS * outward] for arm in (1 + 1j, 1 - 1j)
    ]
    return "".join(draw.line((point.real, point.imag) for point in line) for line in lines)


def _direction(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1
