"""One map on the page: its canvas for a grid, and its two SVGs for a graph."""

from astarlab.drawing import svg
from astarlab.drawing.picture import Picture
from astarlab.web.canvas import Canvas
from astarlab.web.dom import Element
from astarlab.web.sheet import SheetView


class MapView:
    def __init__(self, surface: Element) -> None:
        canvas, sheet, self._overlay = surface.children
        self._canvas, self._sheet = Canvas(canvas), SheetView(sheet)
        self._markup = ""

    def draw(self, picture: Picture, background: str, *, gliding: bool) -> None:
        if picture.rasters:
            self._canvas.draw(picture, background)
        self._sheet.draw(picture.sheet, gliding=gliding)
        markup = "" if picture.rasters else svg.elements(picture)
        if markup != self._markup:
            self._overlay.innerHTML = self._markup = markup
