"""Many frames as one picture, in which each part is shown for a span of the frames."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from astarlab.drawing.camera import Camera
from astarlab.drawing.picture import Label, Picture
from astarlab.drawing.placed import Placed, placed_parts

Part = TypeVar("Part")
Look = Placed  # with one shape, which has no outline
Span = tuple[int, int]  # the first frame and the last, from 0


class Overlay(NamedTuple):
    """It has either a shape or labels."""

    span: Span
    placed: Placed | None = None
    labels: tuple[Label, ...] = ()


def overlays(pictures: Iterable[Picture]) -> tuple[Camera, list[Overlay]]:
    """From the bottom to the top. What stays from one frame to the next is there only once."""
    looks: list[Look] = []
    outlines, labels = defaultdict[Look, _Spans[str]](_Spans), _Spans[Label]()
    for frame, picture in enumerate(pictures):
        now = _outlines_by_look(picture)
        _merge(looks, now)
        for look in looks:
            outlines[look].show(frame, set("".join(now.get(look, ())).split("M")[1:]))
        labels.show(frame, set(picture.labels))
    found = [
        Overlay(
            span, look._replace(shapes=[look.shapes[0]._replace(outline="M" + "M".join(parts))])
        )
        for look in looks
        for span, parts in outlines[look].by_span(frame)
    ]
    found += [Overlay(span, labels=tuple(some)) for span, some in labels.by_span(frame)]
    return picture.camera, found


def _outlines_by_look(picture: Picture) -> dict[Look, list[str]]:
    outlines = defaultdict(list)
    for placed in placed_parts(picture):
        for shape in placed.shapes:
            look = placed._replace(shapes=(shape._replace(outline="", name=None),))
            outlines[look].append(shape.outline)
    return outlines


def _merge(looks: list[Look], now: Iterable[Look]) -> None:
    """A new look goes over those that are under it in this frame."""
    place = 0
    for look in now:
        if look not in looks:
            looks.insert(place, look)
        place = max(place, looks.index(look) + 1)


class _Spans(Generic[Part]):
    """Remembers in which frames each part is shown."""

    def __init__(self) -> None:
        self._since: dict[Part, int] = {}
        self._ended = defaultdict[Span, list[Part]](list)

    def show(self, frame: int, parts: set[Part]) -> None:
        for part in self._since.keys() - parts:
            self._ended[self._since.pop(part), frame - 1].append(part)
        self._since.update(dict.fromkeys(parts.difference(self._since), frame))

    def by_span(self, last_frame: int) -> list[tuple[Span, list[Part]]]:
        self.show(last_frame + 1, set())
        return [(span, sorted(parts, key=str)) for span, parts in sorted(self._ended.items())]
