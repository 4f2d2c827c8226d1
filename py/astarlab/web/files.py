"""Files coming into the page and going out of it."""

import asyncio
import base64
import re
from collections.abc import Iterable
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, to_js

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_BYTES, MAX_CELLS, TOO_MANY_CELLS
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Picture
from astarlab.protocol.messages import Files
from astarlab.web.dom import js_object
from astarlab.web.map_view import Canvas

PNG_DENSITY = 2
MAX_PNG_SIDE = 8192
# The browser takes a file's type from its name, which may have no suffix.
IMAGE_OPENING = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP", re.DOTALL)


async def read(files: Iterable[Any]) -> Files:
    try:
        return [(file.name, await _content(file)) for file in files]
    except JsException:
        raise AstarlabError("the browser could not read it; is it a folder?") from None


async def _content(file: Any) -> bytes:
    if file.size > MAX_BYTES:
        raise AstarlabError(f"{file.name}: it is over the limit of 256 MB")
    if file.type.startswith("image/") and not file.type.startswith("image/x-portable"):
        return await _decoded(file)
    data = bytes((await file.arrayBuffer()).to_bytes())
    return await _decoded(file) if IMAGE_OPENING.match(data) else data


async def _decoded(file: Any) -> bytes:
    """An image's pixels as a PAM file, which the library reads without Pillow."""
    try:
        image = await js.createImageBitmap(file, js_object(colorSpaceConversion="none"))
    except JsException:
        cause = "the browser cannot decode this image: save it as PNG, or take a screenshot of it"
        raise AstarlabError(f"{file.name}: {cause}") from None
    width, height = image.width, image.height
    if width * height > MAX_CELLS:
        raise AstarlabError(
            f"{file.name}: {width}×{height} is {TOO_MANY_CELLS}: scale the image down"
        )
    context = js.OffscreenCanvas.new(width, height).getContext("2d")
    context.drawImage(image, 0, 0)
    header = (
        f"P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
    )
    return header.encode() + bytes(context.getImageData(0, 0, width, height).data.to_bytes())


async def fetch_examples(names: Iterable[str]) -> Files:
    files = []
    for name, coming in [(name, js.fetch(f"static/examples/{name}")) for name in names]:
        try:
            response = await coming
        except JsException:
            response = None
        if response is None or not response.ok:
            raise AstarlabError(f"{name} could not be downloaded")
        files.append((name, (await response.arrayBuffer()).to_bytes()))
    return files


def save(name: str, data: bytes, media_type: str) -> None:
    _offer(name, js.Blob.new(to_js([data]), js_object(type=media_type)))


async def save_as_png(name: str, svg: str) -> None:
    image = js.Image.new()
    image.src = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    await image.decode()
    scale = PNG_DENSITY if max(image.width, image.height) * PNG_DENSITY <= MAX_PNG_SIDE else 1
    canvas = js.OffscreenCanvas.new(image.width * scale, image.height * scale)
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
    _offer(name, await canvas.convertToBlob())


async def save_as_gif(name: str, pictures: Iterable[Picture], seconds_each: float) -> None:
    from astarlab.formats.slides.gif import Gif

    gif, element = Gif(seconds_each), js.OffscreenCanvas.new(1, 1)
    context = element.getContext("2d", js_object(alpha=False, willReadFrequently=True))
    canvas = Canvas(element)
    for picture in pictures:
        canvas.draw(picture, LIGHT["floor"])
        pixels = context.getImageData(0, 0, element.width, element.height).data
        gif.add(element.width, pixels.to_bytes())
        await asyncio.sleep(0.01)  # so that the page goes on answering
    save(name, gif.file(), "image/gif")


def _offer(name: str, blob: Any) -> None:
    link = js.document.createElement("a")
    link.download, link.href = name, js.URL.createObjectURL(blob)
    link.click()
    js.setTimeout(create_once_callable(lambda: js.URL.revokeObjectURL(link.href)), 60_000)
