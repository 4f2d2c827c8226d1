"""Search trees as SVG files, on white."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError
from astarlab.core.result import Result
from astarlab.core.search_tree import SearchTree
from astarlab.drawing import svg
from astarlab.drawing.camera import Camera
from astarlab.drawing.markup import Markup
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Picture
from astarlab.drawing.tree.tree_layout import Layout, TreeMarks
from astarlab.drawing.tree.tree_parts import parts_of
from astarlab.drawing.tree.tree_picture import TEXT_FROM, TreeDrawing
from astarlab.worlds.world import World

MARGIN = 30  # pixels
MAX_SIDE = 8000  # pixels; a larger tree shrinks, since browsers cannot make a larger PNG
PRINT_SCALE = 0.75  # then g + h = f is in type of 7 points
PRINT_MARGIN = 12  # pixels


def tree_picture(result: Result[Any], world: World, formula: str = "g + h") -> Picture:
    """The tree of a traced search at its end. `formula` says how the algorithm works out f."""
    if result.trace is None:
        raise AstarlabError("a tree needs the search's trace: pass trace=True")
    drawing = TreeDrawing(SearchTree.record(result.trace, None, result.path), world, formula)
    marks = TreeMarks(drawing.tree.steps)
    return drawing.picture(marks, whole_view(drawing, marks), LIGHT)


def printed_parts(drawing: TreeDrawing, page: Point) -> list[Picture]:
    """A tree at a size that can be read, in as many parts as it takes to fit a page."""
    marks = TreeMarks(drawing.tree.steps, counts_folds=False)
    width, height = ((side - 2 * PRINT_MARGIN) / PRINT_SCALE for side in page)
    return [
        drawing.picture(marks, _view_of(part, PRINT_SCALE, PRINT_MARGIN), LIGHT, part)
        for part in parts_of(drawing.layouts, (width, height))
    ]


def trees_svg(sides: Sequence[tuple[str, TreeDrawing, TreeMarks]], title: str) -> Markup:
    """One tree, or several side by side. Each comes with its heading."""
    cameras = [whole_view(drawing, marks) for _, drawing, marks in sides]
    width = max(camera.width for camera in cameras)
    height = max(camera.height for camera in cameras)
    if len(sides) > 1:  # so that each heading has room
        width = max(width, *(14 * len(heading) for heading, _, _ in sides))
    documents = []
    for (heading, drawing, marks), own in zip(sides, cameras, strict=True):
        camera = replace(own, width=width, height=height).panned((width - own.width) / 2, 0)
        picture = drawing.picture(marks, camera, LIGHT)
        documents.append((heading, svg.document(picture, title, drawing.world.credit)))
    return documents[0][1] if len(sides) == 1 else svg.side_by_side(documents, camera)


def whole_view(drawing: TreeDrawing, marks: TreeMarks) -> Camera:
    layout = drawing.layout(marks)
    left, top, right, bottom = layout.bounds
    scale = max(min(1, MAX_SIDE / max(right - left, bottom - top)), TEXT_FROM)
    return _view_of(layout, scale, MARGIN)


def _view_of(layout: Layout, scale: float, margin: float) -> Camera:
    left, top, right, bottom = layout.bounds
    width, height = (right - left) * scale + 2 * margin, (bottom - top) * scale + 2 * margin
    return Camera(width, height, 1, scale, margin - left * scale, margin - top * scale)
