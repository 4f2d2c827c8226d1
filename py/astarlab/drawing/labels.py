"""Finding places for text, so that no two texts overlap."""

import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from astarlab.core.distances import Point
from astarlab.drawing.camera import Box

LINE_HEIGHT = 1.25
AROUND = (0, 180, 270, 90, 315, 225, 45, 135, 340, 200, 20, 160, 290, 250, 70, 110)  # degrees


def text_width(text: str, size: float) -> float:
    """An estimate on the wide side, because the font depends on the reader's system."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in "iljI.,:;'|! ":
        return 0.32
    if letter in "frt()-":
        return 0.41
    if letter in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.76 if letter.isupper() or letter in "+=" else 0.64


def box_at(centre: Point, width: float, height: float) -> Box:
    x, y = centre
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def beside(centre: Point, radius: float, width: float, height: float) -> Iterator[Box]:
    """Places for a box around a disc, the nearest and most natural first."""
    for gap in (radius + 2, radius + 8, radius + 15):
        for degrees in AROUND:
            dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            longer = max(abs(dx), abs(dy))
            x = centre[0] + (gap + width / 2) * dx / longer
            y = centre[1] + (gap + height / 2) * dy / longer
            yield box_at((x, y), width, height)


class FreeSpace:
    """The space that is left. A box may cover a line, with a penalty, but never another box."""

    def __init__(self, frame: Box | None, lines: Sequence[tuple[Point, Point]]) -> None:
        self.frame = frame
        self.lines = lines
        self.taken: list[Box] = []

    def place(
        self,
        candidates: Iterable[Box],
        avoid: Sequence[Box],
        own: Sequence[tuple[Point, Point]] = (),
    ) -> Box | None:
        """Take the free box that covers least of `avoid`, and of the lines other than its `own`."""
        best, lowest = None, math.inf
        for rank, box in enumerate(candidates):
            penalty = rank / 24
            if penalty >= lowest:
                break
            if not self._free(box):
                continue
            penalty += sum(_crosses(box, *line) for line in self.lines if line not in own)
            penalty += 2 * sum(_overlap(box, other) for other in avoid)
            if penalty < lowest:
                best, lowest = box, penalty
        if best:
            self.taken.append(best)
        return best

    def _free(self, box: Box) -> bool:
        if frame := self.frame:
            inside = frame[0] <= box[0] and frame[1] <= box[1]
            if not (inside and box[2] <= frame[2] and box[3] <= frame[3]):
                return False
        return not any(_overlap(box, other) for other in self.taken)


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _crosses(box: Box, a: Point, b: Point) -> bool:
    left, top, right, bottom = box
    (ax, ay), (bx, by) = a, b
    if (ax < left > bx) or (ax > right < bx) or (ay < top > by) or (ay > bottom < by):
        return False
    # It crosses unless the box's centre is further from the line than its corners reach.
    dx, dy = bx - ax, by - ay
    away = abs(dx * (top + bottom - 2 * ay) - dy * (left + right - 2 * ax))
    return away <= abs(dx) * (bottom - top) + abs(dy) * (right - left)
