"""One map on the page: a canvas for a picture with rasters, and two SVGs for any other."""

from itertools import chain, groupby
from typing import Any

import js
from pyodide.ffi import to_js

from astarlab.drawing import svg
from astarlab.drawing.camera import Camera
from astarlab.drawing.picture import Label, Picture, Raster, Shape, Sheet
from astarlab.web.dom import Element, js_object


class MapView:
    def __init__(self, surface: Element) -> None:
        canvas, sheet, self._overlay = surface.children
        self._canvas, self._sheet = Canvas(canvas), SheetView(sheet)
        self._markup = ""
        self._elements, self._uses_canvas = (canvas, sheet, self._overlay), True

    def draw(self, picture: Picture, background: str, *, is_moving: bool) -> None:
        if bool(picture.rasters) != self._uses_canvas:
            self._uses_canvas = not self._uses_canvas
            for element in self._elements:
                element.toggleAttribute("hidden")
        if picture.rasters:
            self._canvas.draw(picture, background)
        self._sheet.draw(picture.sheet, is_moving=is_moving)
        markup = "" if picture.rasters else svg.elements(picture)
        if markup != self._markup:
            self._overlay.innerHTML = self._markup = markup


class Canvas:
    """A picture on the canvas, at one canvas pixel to each pixel of the device."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._context = element.getContext("2d", js_object(alpha=False))
        self._layers = [_Layer(), _Layer(), _Layer()]  # the map, edits to a picture, the search
        self._size = (0, 0)
        self._drawn: Picture | None = None

    def draw(self, picture: Picture, background: str) -> None:
        if picture == self._drawn:
            return
        self._drawn = picture
        camera, context = picture.camera, self._context
        size = round(camera.width * camera.density), round(camera.height * camera.density)
        if size != self._size:
            self._element.width, self._element.height = self._size = size
        context.resetTransform()
        context.fillStyle = background
        context.fillRect(0, 0, *size)
        context.scale(camera.density, camera.density)
        # Smoothing keeps thin walls visible where several cells share a pixel. It is too slow to
        # spend on the search's layer as well.
        context.imageSmoothingEnabled = camera.scale * camera.density < 1
        for layer, raster in zip(self._layers, picture.rasters, strict=False):
            left, top, right, bottom = raster.box
            width, height = (right - left) * camera.scale, (bottom - top) * camera.scale
            context.drawImage(layer.holding(raster), *camera.to_screen(left, top), width, height)
            context.imageSmoothingEnabled = False
        context.lineCap = context.lineJoin = "round"
        if picture.sheet:
            self._sheet(picture.sheet)
        for shape in picture.shapes:
            if shape.outline:
                self._shape(shape)
        context.setLineDash(to_js([]))
        context.textAlign = "center"
        for _, labels in groupby(sorted(picture.labels, key=_style), _style):
            self._labels(list(labels))

    def _sheet(self, sheet: Sheet) -> None:
        context, scale = self._context, sheet.camera.scale
        context.save()
        context.transform(scale, 0, 0, scale, sheet.camera.left, sheet.camera.top)
        for shape in chain.from_iterable(sheet.layers):
            self._shape(shape.thinner(scale))
        context.restore()

    def _shape(self, shape: Shape) -> None:
        context, path = self._context, js.Path2D.new(shape.outline)
        if shape.fill:
            context.fillStyle = shape.fill
            context.fill(path)
        if shape.stroke:
            context.strokeStyle, context.lineWidth = shape.stroke, shape.width
            context.setLineDash(to_js(shape.dash))
            context.stroke(path)

    def _labels(self, labels: list[Label]) -> None:
        """All in one style, since setting a font costs more than drawing with it."""
        context, first = self._context, labels[0]
        context.font = f"{700 if first.bold else 400} {first.size:.1f}px {svg.FONT}"
        context.fillStyle = first.colour
        writers = [context.fillText]
        if first.halo:
            context.strokeStyle, context.lineWidth = first.halo, first.size * 0.38
            writers.insert(0, context.strokeText)
        for write in writers:
            for label in labels:
                write(label.text, label.x, label.y + label.size * 0.35)


def _style(label: Label) -> tuple[float, str, bool, str]:
    return label.size, label.colour, label.bold, label.halo or ""


class _Layer:
    """A raster as an image. It is made again only when the raster changes."""

    def __init__(self) -> None:
        self._image = js.OffscreenCanvas.new(1, 1)
        self._raster: Raster | None = None
        self._pixels = js.ImageData.new(1, 1)

    def holding(self, raster: Raster) -> Any:
        held = self._raster
        if held and held.cells is raster.cells and held.colours is raster.colours:
            return self._image
        self._raster = raster
        width, height = raster.width, len(raster.cells) // raster.width
        if (self._image.width, self._image.height) != (width, height):
            self._image.width, self._image.height = width, height
            self._pixels = js.ImageData.new(width, height)
        colours = bytes(chain.from_iterable(raster.colours))
        js.astarlab.colourCells(self._pixels, raster.cells, to_js(colours))
        self._image.getContext("2d").putImageData(self._pixels, 0, 0)
        return self._image


class SheetView:
    """The paths of a large graph stay in the DOM. A gesture only moves their image."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._layers: list[tuple[Element, list[Shape]]] = [(g, []) for g in element.children]
        self._drawn_for: Camera | None = None
        self._transform = ""

    def draw(self, sheet: Sheet | None, *, is_moving: bool) -> None:
        """While the view moves, the last drawing is shifted and stretched, which costs nothing."""
        layers = sheet.layers if sheet else [[] for _ in self._layers]
        new_map = self._layers[0][1] != layers[0]
        for (group, shown), wanted in zip(self._layers, layers, strict=True):
            _update(group, shown, wanted)
        if not sheet:
            return
        camera, drawn = sheet.camera, self._drawn_for
        same_window = drawn and (drawn.width, drawn.height) == (camera.width, camera.height)
        if drawn is None or new_map or not same_window or (not is_moving and drawn != camera):
            drawn = self._drawn_for = camera
            left, top = camera.to_map(0, 0)
            box = f"{left} {top} {camera.width / camera.scale} {camera.height / camera.scale}"
            self._element.setAttribute("viewBox", box)
        stretch = camera.scale / drawn.scale
        x, y = camera.left - drawn.left * stretch, camera.top - drawn.top * stretch
        transform = f"translate({x}px, {y}px) scale({stretch})"
        if transform != self._transform:
            self._element.style.transform = self._transform = transform


def _update(group: Element, shown: list[Shape], wanted: list[Shape]) -> None:
    for _ in shown[len(wanted) :]:
        group.lastChild.remove()
    for at, shape in enumerate(wanted):
        if at >= len(shown):
            group.append(js.document.createElementNS(svg.NAMESPACE, "path"))
        elif shown[at] == shape:
            continue
        path = group.children.item(at)
        path.setAttribute("class", shape.role)
        path.setAttribute("d", shape.outline)
        path.setAttribute("stroke", shape.stroke)
        path.setAttribute("stroke-width", shape.width)
        path.setAttribute("stroke-dasharray", " ".join(map(str, shape.dash)) or "none")
    shown[:] = wanted
