"""The arrows of a distance field. Each points to where a node was reached from."""

import math
from collections.abc import Callable, Iterable

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.drawing.picture import Marks, Picture, Shape

MAX_ARROWS = 6000  # more take too long to draw, and are too small to read


def draw_arrows(
    picture: Picture,
    marks: Marks,
    nodes: Iterable[Node],
    spot: Callable[[Node], Point],
    size: float,
    colour: str,
    *,
    along: float = 0,
) -> None:
    """Each is `size` pixels long. `along` is the share of the way to the parent at which it is."""
    if not marks.came_from:
        return
    outlines = []
    for node in nodes:
        if (parent := marks.came_from(node)) is None:
            continue
        (x, y), (to_x, to_y) = spot(node), spot(parent)
        dx, dy = to_x - x, to_y - y
        if (length := math.hypot(dx, dy)) < size * (2 if along else 1):
            continue
        x, y = x + dx * along, y + dy * along
        outlines.append(arrow(x, y, dx * size / length, dy * size / length))
    picture.shapes.append(Shape("arrows", "".join(outlines), None, colour, max(size / 9, 1)))


def arrow(x: float, y: float, dx: float, dy: float) -> str:
    """Its middle is at (x, y). First the shaft, and then the two sides of the head."""
    left_x, left_y = -0.4 * dx + 0.3 * dy, -0.4 * dy - 0.3 * dx
    right_x, right_y = -0.4 * dx - 0.3 * dy, -0.4 * dy + 0.3 * dx
    return (
        f"M{x - dx / 2:.1f} {y - dy / 2:.1f}l{dx:.1f} {dy:.1f}m{left_x:.1f} {left_y:.1f}"
        f"l{-left_x:.1f} {-left_y:.1f}l{right_x:.1f} {right_y:.1f}"
    )
