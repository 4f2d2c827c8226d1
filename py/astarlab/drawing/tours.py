"""A tour keeps to the right, as traffic does, so the way out and the way back can both be seen."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.drawing import picture as draw
from astarlab.drawing.camera import Camera
from astarlab.drawing.palette import Palette
from astarlab.drawing.picture import Marks, Picture, Shape

# In widths of the tour's line.
SHIFT, HEAD, HEAD_SPACING = 1.5, 3.8, 22


def draw_tour(
    picture: Picture,
    marks: Marks,
    points_of: Callable[[Sequence[Node]], Iterable[Point]],
    width: float,
    palette: Palette,
) -> None:
    """In place of `draw_routes`. `points_of` gives the line of a path on the screen."""
    lanes = {
        tuple(path): _lane(points_of(path), width * SHIFT)
        for path in (marks.path, marks.best)
        if path
    }
    draw.draw_routes(picture, marks, lambda path: draw.line(lanes[tuple(path)]), width, palette)
    heads = _heads(lanes.get(tuple(marks.path), []), width, picture.camera)
    picture.shapes.append(Shape("direction", "".join(heads), palette["path"]))


def _lane(points: Iterable[Point], shift: float) -> list[Point]:
    """The line that is `shift` to the right of `points`. Smaller bends than that are left out."""
    kept: list[complex] = []
    for point in points:
        if not kept or abs(complex(*point) - kept[-1]) > shift:
            kept.append(complex(*point))
    rights = [(b - a) / abs(b - a) * 1j for a, b in pairwise(kept)] or [0j]
    lane = []
    for spot, before, after in zip(kept, [rights[0], *rights], [*rights, rights[-1]], strict=False):
        cosine = (before * after.conjugate()).real
        if cosine < -0.6:  # too sharp for a single corner
            lane += [spot + before * shift, spot + after * shift]
        else:
            lane.append(spot + (before + after) * shift / (1 + cosine))
    return [(spot.real, spot.imag) for spot in lane]


def _heads(lane: list[Point], width: float, camera: Camera) -> Iterator[str]:
    """Arrowheads, evenly spread over each straight piece. Short pieces share one."""
    size, spacing = width * HEAD, width * HEAD_SPACING
    due = 0.5
    for a, b in pairwise(lane):
        length = math.dist(a, b)
        count, due = divmod(due + length / spacing, 1)
        for at in range(int(count)) if camera.sees(*a, length) else ():
            dx, dy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
            along = length * (at + 0.5) / count + size / 2
            if camera.sees(*(tip := (a[0] + dx * along, a[1] + dy * along)), size):
                yield draw.arrowhead(tip, (dx, dy), size)
