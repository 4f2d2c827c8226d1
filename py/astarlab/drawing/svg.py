"""Worlds, results and pictures as SVG."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.drawing import picture as draw
from astarlab.drawing.camera import Camera
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.labels import text_width
from astarlab.drawing.markup import Markup, join, tag
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Label, Marks, Picture, Raster, Shape, Sheet
from astarlab.worlds.world import World

MIN_CRISP_CELL = 4  # pixels; if the picture is then shown smaller, a thinner row could vanish
FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif"
NAMESPACE = "http://www.w3.org/2000/svg"
ROUND = {"stroke_linecap": "round", "stroke_linejoin": "round"}
NOTEBOOK_WIDTH = 720
_RUN = re.compile(rb"(.)\1*+", re.DOTALL)


def result_svg(
    result: Result[Any], world: World, start: Node, goals: Sequence[Node], agent: int = 1
) -> str | None:
    """Return None if the world is too large for a notebook."""
    if drawing_of(world).notebook_view(NOTEBOOK_WIDTH) is None:
        return None
    drawing = drawing_of(drawing_of(world).laid_out(start))
    camera = drawing.notebook_view(NOTEBOOK_WIDTH)
    assert camera
    marks = result_marks(result, world, Marks(start, goals, agent))
    picture = drawing.picture(marks, camera, LIGHT)
    return str(document(picture, "The path" if result.found else "No path found", world.credit))


def result_marks(result: Result[Any], world: World, ends: Marks) -> Marks:
    """Add the path to `ends`. If the search was traced, add the nodes that it reached too."""
    route = result.nearest or result
    goals = set(ends.goals)
    is_tour = len(goals) > 1 and goals <= set(route.path)  # any other search ends at its first goal
    marks = replace(ends, path=route.path, waypoints=route.waypoints, is_tour=is_tour)
    if result.trace is None or not world.is_finite:
        return marks
    nodes = world.numbering_with([ends.start, *ends.goals])
    states, branches, reopened = bytearray(nodes.size), [], set()
    for event in result.trace:
        at = nodes.number(event.node)
        if event.kind == "reopened":
            reopened.add(at)
        states[at] = draw.EXPANDED if event.kind == "expanded" else draw.FRONTIER
        if event.kind == "expanded" and event.parent is not None:
            branches.append((draw.EXPANDED, nodes.number(event.parent), at))
    waiting = [at for at, state in enumerate(states) if state == draw.FRONTIER]
    for at in reopened:
        states[at] = draw.REOPENED
    marks = replace(marks, waiting=waiting, reopened=sorted(reopened))
    if drawing_of(world).is_large():
        return replace(marks, growth=[draw.Growth(branches)])
    return replace(marks, states=states)


def document(picture: Picture, title: str, credit: str = "") -> Markup:
    """A complete SVG file."""
    width, height = round(picture.camera.width), round(picture.camera.height)
    parts = [_sheet(picture.sheet)] if picture.sheet else []
    parts.append(elements(picture))
    if credit:
        x, y = width - text_width(credit, 12) / 2, height - 12
        parts.append(_labels([Label("credit", credit, x, y, 12, LIGHT["muted"])]))
    return _file(width, height, title, parts)


def side_by_side(documents: Sequence[tuple[str, Markup]], camera: Camera) -> Markup:
    """Join files that were drawn with the same camera. Each comes with its heading."""
    each, band, parts = round(camera.width), 56, []
    for at, (heading, drawn) in enumerate(documents):
        label = _labels([Label("heading", heading, each / 2, -band / 2, 24, LIGHT["ink"])])
        parts.append(tag("g", label, drawn, transform=f"translate({at * each} {band})"))
    title = " and ".join(heading for heading, _ in documents)
    return _file(each * len(documents), round(camera.height) + band, title, parts)


def _file(width: int, height: int, title: str, parts: list[Markup]) -> Markup:
    paper = tag("rect", width=width, height=height, fill=LIGHT["floor"])
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    return tag("svg", tag("title", title), paper, *parts, xmlns=NAMESPACE, **size)


def elements(picture: Picture) -> Markup:
    rasters = (_raster(raster, picture.camera) for raster in picture.rasters)
    shapes = (_shape(shape) for shape in picture.shapes if shape.outline)
    return join([*rasters, tag("g", *shapes, **ROUND), _labels(picture.labels)])


def _labels(labels: list[Label]) -> Markup:
    style = {"font_family": FONT, "text_anchor": "middle", "paint_order": "stroke"}
    return tag("g", *map(_label, labels), **style, stroke_linejoin="round")


def _raster(raster: Raster, camera: Camera) -> Markup:
    left, top, right, bottom = raster.box
    across = camera.scale * (right - left) / raster.width
    down = camera.scale * (bottom - top) / (len(raster.cells) // raster.width)
    x, y = camera.to_screen(left, top)
    place = f"translate({x} {y}) scale({across} {down})"
    edges = "crispEdges" if across >= MIN_CRISP_CELL else None
    return tag("g", *_runs(raster), transform=place, shape_rendering=edges)


def _sheet(sheet: Sheet) -> Markup:
    scale = sheet.camera.scale
    strokes = (
        _shape(shape._replace(width=shape.width / scale, dash=tuple(d / scale for d in shape.dash)))
        for layer in sheet.layers
        for shape in layer
        if shape.outline
    )
    place = f"translate({sheet.camera.left} {sheet.camera.top}) scale({scale})"
    return tag("g", *strokes, transform=place, **ROUND)


def _runs(raster: Raster) -> Iterator[Markup]:
    """One path for each colour. Equal pixels that are side by side become one rectangle."""
    runs: dict[int, list[str]] = defaultdict(list)
    for y, start in enumerate(range(0, len(raster.cells), raster.width)):
        for run in _RUN.finditer(raster.cells, start, start + raster.width):
            length = run.end() - run.start()
            runs[run[1][0]].append(f"M{run.start() - start} {y}h{length}v1h-{length}z")
    for value, rectangles in runs.items():
        *colour, alpha = raster.colours[value]
        if alpha:
            fill = "#" + bytes(colour).hex()
            yield tag("path", d="".join(rectangles), fill=fill, fill_opacity=alpha / 255)


def _shape(shape: Shape) -> Markup:
    fill = shape.fill or "none"
    return tag(
        "path",
        class_=shape.role,
        data_node=shape.name,
        d=shape.outline,
        fill=fill[:7],  # office programs cannot read a colour with an opacity in it
        fill_opacity=int(fill[7:], 16) / 255 if fill[7:] else None,
        stroke=shape.stroke,
        stroke_width=float(shape.width) if shape.stroke else None,
        stroke_dasharray=" ".join(f"{part:.1f}" for part in shape.dash) or None,
    )


def _label(label: Label) -> Markup:
    return tag(
        "text",
        label.text,
        class_=label.role,
        x=float(label.x),
        y=label.y + label.size * 0.35,  # office programs ignore dominant-baseline
        font_size=float(label.size),
        font_weight=700 if label.bold else None,
        fill=label.colour,
        stroke=label.halo,
        stroke_width=label.size * 0.38 if label.halo else None,
    )
