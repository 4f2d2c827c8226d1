"""Pictures as pixels, through Pillow. In the page, the browser does this."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, cycle, pairwise, takewhile

from PIL import Image, ImageDraw, ImageFont

from astarlab.drawing.camera import Camera
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Label, Picture, Raster
from astarlab.drawing.placed import Placed, placed_sheet
from astarlab.formats.slides.outlines import strokes_of

FINE = 3  # Pillow draws hard edges, so we draw this many times larger, and then shrink
MAX_SIDE = 4000  # pixels, of that larger picture
# Of Linux, Windows and macOS. Pillow's own font has few letters beyond those of English.
FONTS = {
    False: ("DejaVuSans.ttf", "arial.ttf", "Arial.ttf"),
    True: ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf"),
}

Part = Raster | Placed


def png(picture: Picture, density: int = 2) -> bytes:
    file = io.BytesIO()
    next(painted([picture], density)).save(file, "PNG")
    return file.getvalue()


def painted(pictures: Iterable[Picture], density: int = 1) -> Iterator[Image.Image]:
    """They have one camera. What lies at the bottom of each of them is painted only once."""
    before, kept, base = list[Part](), list[Part](), None
    for picture in pictures:
        camera, parts = picture.camera, _parts(picture)
        shrink = max(min(FINE, MAX_SIDE // round(max(camera.width, camera.height) * density)), 1)
        zoom = density * shrink
        if base is None or parts[: len(kept)] != kept:
            size = round(camera.width) * zoom, round(camera.height) * zoom
            base, kept = Image.new("RGB", size, LIGHT["floor"]), []
        same = takewhile(lambda pair: pair[0] == pair[1], zip(parts, before, strict=False))
        staying = max(len(list(same)), len(kept))
        _paint(base, parts[len(kept) : staying], camera, zoom)
        image, kept, before = base.copy(), parts[:staying], parts
        _paint(image, parts[staying:], camera, zoom)
        image = image.reduce(shrink)
        for label in picture.labels:
            _write(image, label, density)
        yield image


def _parts(picture: Picture) -> list[Part]:
    groups = [*(placed_sheet(picture.sheet) if picture.sheet else ()), Placed(picture.shapes)]
    shapes = (group._replace(shapes=[shape]) for group in groups for shape in group.shapes)
    return [*picture.rasters, *shapes]


def _paint(image: Image.Image, parts: Sequence[Part], camera: Camera, zoom: int) -> None:
    for part in parts:
        if isinstance(part, Raster):
            _paint_raster(image, part, camera, zoom)
        else:
            _paint_shape(ImageDraw.Draw(image, "RGBA"), part, zoom)


def _paint_raster(image: Image.Image, raster: Raster, camera: Camera, zoom: int) -> None:
    corners = (*camera.to_screen(*raster.box[:2]), *camera.to_screen(*raster.box[2:]))
    left, top, right, bottom = (round(value * zoom) for value in corners)
    size = raster.width, len(raster.cells) // raster.width
    cells = Image.frombytes("P", size, bytes(raster.cells))
    cells.putpalette(bytes(chain.from_iterable(raster.colours)), "RGBA")
    layer = cells.convert("RGBA").resize((right - left, bottom - top), Image.Resampling.NEAREST)
    image.paste(layer, (left, top), layer)


def _paint_shape(pen: ImageDraw.ImageDraw, placed: Placed, zoom: int) -> None:
    shape = placed.shapes[0]
    width, dash = max(round(shape.width * zoom), 1), [length * zoom for length in shape.dash]
    for stroke in strokes_of(shape.outline, placed.on_screen):
        points = [point * zoom for point in stroke.points()]
        if shape.fill and len(points) > 2:
            pen.polygon([(point.real, point.imag) for point in points], shape.fill)
        for line in (_dashes(points, dash) if dash else [points]) if shape.stroke else ():
            places = [(point.real, point.imag) for point in line]
            pen.line(places, shape.stroke, width)
            for place in places if width > 2 * zoom or len(line) > 2 else ():  # round the corners
                pen.circle(place, (width - 1) / 2, shape.stroke)


def _dashes(points: list[complex], pattern: Sequence[float]) -> Iterator[list[complex]]:
    lengths, is_drawn = cycle(pattern), True
    left = next(lengths)
    for here, end in pairwise(points):
        while here != end:
            rest = abs(end - here)
            reached = end if rest <= left else here + (end - here) * left / rest
            if is_drawn:
                yield [here, reached]
            here, left = reached, left - rest
            if left <= 0:
                left, is_drawn = next(lengths), not is_drawn


def _write(image: Image.Image, label: Label, density: int) -> None:
    size = label.size * density
    at = label.x * density, label.y * density + size * 0.35
    halo = round(size * 0.19) if label.halo else 0
    font = _font(max(round(size, 1), 1), label.bold)
    ImageDraw.Draw(image).text(
        at,
        " ".join(label.text.split()),
        label.colour,
        font,
        "ms",
        stroke_width=halo,
        stroke_fill=label.halo,
    )


@cache
def _font(size: float, is_bold: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in FONTS[is_bold]:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
