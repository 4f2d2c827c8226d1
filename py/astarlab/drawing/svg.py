"""Pictures as SVG."""

from collections.abc import Sequence

from astarlab.drawing.camera import Camera
from astarlab.drawing.labels import text_width
from astarlab.drawing.markup import Markup, join, tag
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Label, Picture, Shape
from astarlab.drawing.placed import Placed, placed_raster, placed_sheet

MIN_CRISP_CELL = 4  # pixels; if the picture is then shown smaller, a thinner row could vanish
FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif"
NAMESPACE = "http://www.w3.org/2000/svg"
ROUND = {"stroke_linecap": "round", "stroke_linejoin": "round"}


def document(picture: Picture, title: str, credit: str = "") -> Markup:
    """A complete SVG file."""
    width, height = round(picture.camera.width), round(picture.camera.height)
    parts = list(map(placed_element, placed_sheet(picture.sheet))) if picture.sheet else []
    parts.append(elements(picture))
    if credit:
        parts.append(label_elements(credit_label(credit, picture.camera)))
    return svg_file(width, height, title, parts)


def credit_label(credit: str, camera: Camera) -> list[Label]:
    x, y = camera.width - text_width(credit, 12) / 2, camera.height - 12
    return [Label("credit", credit, x, y, 12, LIGHT["muted"])] if credit else []


def side_by_side(documents: Sequence[tuple[str, Markup]], camera: Camera) -> Markup:
    """Join files that were drawn with the same camera. Each comes with its heading."""
    each, band, parts = round(camera.width), 56, []
    for at, (heading, drawn) in enumerate(documents):
        label = label_elements([Label("heading", heading, each / 2, -band / 2, 24, LIGHT["ink"])])
        parts.append(tag("g", label, drawn, transform=f"translate({at * each} {band})"))
    title = " and ".join(heading for heading, _ in documents)
    return svg_file(each * len(documents), round(camera.height) + band, title, parts)


def svg_file(width: int, height: int, title: str, parts: list[Markup]) -> Markup:
    paper = tag("rect", width=width, height=height, fill=LIGHT["floor"])
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    return tag("svg", tag("title", title), paper, *parts, xmlns=NAMESPACE, **size)


def elements(picture: Picture) -> Markup:
    rasters = (placed_element(placed_raster(raster, picture.camera)) for raster in picture.rasters)
    shapes = (_shape(shape) for shape in picture.shapes if shape.outline)
    return join([*rasters, tag("g", *shapes, **ROUND), label_elements(picture.labels)])


def label_elements(labels: list[Label]) -> Markup:
    style = {"font_family": FONT, "text_anchor": "middle", "paint_order": "stroke"}
    return tag("g", *map(_label, labels), **style, stroke_linejoin="round")


def placed_element(placed: Placed) -> Markup:
    (across, down), (x, y) = placed.scale, placed.corner
    strokes = (_shape(shape.thinner(across)) for shape in placed.shapes if shape.outline)
    edges = "crispEdges" if placed.is_pixels and across >= MIN_CRISP_CELL else None
    place = f"translate({x} {y}) scale({across} {down})"
    return tag("g", *strokes, transform=place, shape_rendering=edges, **ROUND)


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
