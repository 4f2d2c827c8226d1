"""Every part of a picture as plain shapes, for a file that has only shapes and text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from astarlab.core.distances import Point
from astarlab.drawing.camera import Camera
from astarlab.drawing.picture import Picture, Raster, Shape, Sheet

_RUN = re.compile(rb"(.)\1*+", re.DOTALL)


class Placed(NamedTuple):
    """Shapes whose outlines have their own coordinates. Widths and dashes are in pixels."""

    shapes: Sequence[Shape]
    scale: Point = (1, 1)
    corner: Point = (0, 0)
    is_pixels: bool = False

    def on_screen(self, point: complex) -> complex:
        """A point (x, y) is the number x + yj."""
        (across, down), (left, top) = self.scale, self.corner
        return complex(point.real * across + left, point.imag * down + top)


def placed_parts(picture: Picture) -> Iterator[Placed]:
    """From the bottom to the top. The labels lie over them all."""
    yield from (placed_raster(raster, picture.camera) for raster in picture.rasters)
    yield from placed_sheet(picture.sheet) if picture.sheet else ()
    yield Placed(picture.shapes)


def placed_sheet(sheet: Sheet) -> list[Placed]:
    scale, corner = sheet.camera.scale, (sheet.camera.left, sheet.camera.top)
    return [Placed(layer, (scale, scale), corner) for layer in sheet.layers]


def placed_raster(raster: Raster, camera: Camera) -> Placed:
    """One shape for each colour. Equal pixels that are side by side become one rectangle."""
    width, runs = raster.width, defaultdict[int, list[str]](list)
    height = len(raster.cells) // width
    for y in range(height):
        for value, outline in _row_of_runs(bytes(raster.cells[y * width : (y + 1) * width]), y):
            runs[value].append(outline)
    shapes = [
        Shape("pixels", "".join(runs[value]), "#" + bytes(colour).hex().removesuffix("ff"))
        for value in sorted(runs)
        if (colour := raster.colours[value])[3]
    ]
    left, top, right, bottom = raster.box
    scale = camera.scale * (right - left) / width, camera.scale * (bottom - top) / height
    return Placed(shapes, scale, camera.to_screen(left, top), is_pixels=True)


@lru_cache(maxsize=2048)  # from one frame to the next, most rows stay the same
def _row_of_runs(row: bytes, y: int) -> list[tuple[int, str]]:
    runs = defaultdict[int, list[str]](list)
    for run in _RUN.finditer(row):
        length = run.end() - run.start()
        runs[run[1][0]].append(f"M{run.start()} {y}h{length}v1h-{length}z")
    return [(value, "".join(outlines)) for value, outlines in runs.items()]
