"""The table of files that hold the frames of a search."""

from collections.abc import Callable

from astarlab.formats.slides.gif import Gif
from astarlab.formats.slides.player import player
from astarlab.formats.slides.tikz import beamer
from astarlab.steps.frames import Frames


def _gif(frames: Frames) -> bytes:
    from astarlab.formats.slides.painting import painted  # it needs Pillow

    gif = Gif(frames.seconds_each)
    for image in painted(frames.captioned_maps()):
        gif.add(image.width, image.convert("RGBA").tobytes())
    return gif.file()


def _png(frames: Frames) -> bytes:
    """The last frame."""
    from astarlab.formats.slides.painting import png

    return png(next(frames.maps(frames.steps[-1:])))


FRAME_WRITERS: dict[str, Callable[[Frames], bytes]] = {
    ".gif": _gif,
    ".png": _png,
    ".tex": lambda frames: beamer(frames).encode(errors="replace"),
    ".html": lambda frames: player(frames).encode(errors="replace"),
}
