"""One search tree on the screen: which part of it is in view, and which node is pointed at."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from astarlab.app.state.answer import Step
from astarlab.core.distances import Point
from astarlab.core.search_tree import NONE
from astarlab.drawing.camera import Camera

if TYPE_CHECKING:
    from astarlab.drawing.tree.tree_layout import Layout

MARGIN = 22  # CSS pixels
# Scales. A tree that would be too small to read is not shown whole: the view follows the search.
MIN_WHOLE, FOLLOWING, MAX_FITTED, MAX_SCALE = 0.5, 0.78, 1.3, 3.0


class TreePane:
    def __init__(self) -> None:
        self.camera = Camera()
        self.step: Step | None = None
        self.layout: Layout | None = None
        self.focus = NONE  # the entry under the pointer, or under the keyboard's cursor
        self._was_moved = False  # by the user, whose scale then stays

    def show(self, step: Step | None, *, is_playing: bool) -> None:
        """Move to this step. The view moves only as far as it must to show what happens there."""
        if step is self.step:
            return
        old_step, old, self.step = self.step, self.layout, step
        if not step:
            self.layout, self.focus = None, NONE
            return
        self.layout = layout = step.search.tree.layouts.at(
            step.number, hides_future=step.is_exercise
        )
        if not (old_step and old_step.answer is step.answer):
            old, self.focus, self._was_moved = None, NONE, False
        is_same_layout = old is layout or (old and old.is_folded and layout.is_folded)
        if not (is_same_layout or self._was_moved):
            self._go_home()
        # The halves of a bidirectional search take turns too quickly to follow both.
        self._reveal(step.replay.tips(step.number)[0] if is_playing else self._current())

    def resize(self, width: float, height: float, density: float) -> None:
        old = self.camera
        self.camera = replace(old, width=width, height=height, density=density)
        if self._was_moved:
            self.pan((width - old.width) / 2, (height - old.height) / 2)
        elif self.layout:
            self._go_home()

    def pan(self, dx: float, dy: float) -> None:
        self.camera, self._was_moved = self.camera.panned(dx, dy), True

    def zoom(self, factor: float, around: Point | None = None) -> None:
        if self.layout:
            camera, smallest = self.camera, self._whole().scale / 2
            around = around or self.point(self.focus) or self.point(self._current())
            if not (around and camera.sees(*around)):
                around = camera.width / 2, camera.height / 2
            scale = min(max(camera.scale * factor, min(smallest, camera.scale)), MAX_SCALE)
            self.camera, self._was_moved = camera.zoomed(scale, *around), True

    def fit(self) -> None:
        if self.layout:
            self.camera = self._whole()
            self._was_moved = self.camera.scale < MIN_WHOLE

    def spots(self) -> dict[int, Point]:
        """The centre of each entry that is drawn at this step."""
        if not (self.step and self.layout):
            return {}
        count = self.step.replay.entries[self.step.number]
        return {entry: spot for entry, spot in self.layout.spots.items() if entry < count}

    def point(self, entry: int) -> Point | None:
        """Where an entry is on the screen, if it is drawn."""
        spot = self.spots().get(entry)
        return spot and self.camera.to_screen(*spot)

    def entry_at(self, at: Point) -> int:
        (x, y), (width, height) = self.camera.to_map(*at), self.layout.size if self.layout else at
        for entry, (across, down) in self.spots().items():
            if abs(x - across) <= width / 2 + 6 and abs(y - down) <= height / 2 + 12:
                return entry
        return NONE

    def step_cursor(self, dx: int, dy: int) -> None:
        """Up goes to the parent, down to a child, and sideways along the level."""
        spots = self.spots()
        if not self.step:
            return
        if self.focus not in spots:
            self.focus = self._current()
            dx = dy = 0
        tree, (x, y) = self.step.replay, spots[self.focus]
        if dy:
            choices = [tree.above[self.focus]] if dy < 0 else tree.children(self.focus)
        else:
            # From a root the cursor can also reach the trees of other rows.
            is_root = tree.above[self.focus] == NONE
            choices = [
                entry
                for entry, spot in spots.items()
                if (spot[1] == y and (spot[0] - x) * dx > 0)
                or (is_root and tree.above[entry] == NONE and (entry - self.focus) * dx > 0)
            ]
        shown = (entry for entry in choices if entry in spots)
        self.focus = min(shown, key=lambda e: math.dist(spots[e], (x, y)), default=self.focus)
        self._reveal(self.focus)

    def _current(self) -> int:
        """The entry that this step expands. At the end, the one where the path ends."""
        assert self.step
        tips = self.step.replay.tips(self.step.number)
        return self.step.entry if self.step.entry in tips else tips[0]

    def _whole(self) -> Camera:
        assert self.layout
        camera = self.camera.fitted(self.layout.bounds, (MARGIN, MARGIN))
        return camera.zoomed(min(camera.scale, MAX_FITTED), camera.width / 2, camera.height / 2)

    def _go_home(self) -> None:
        assert self.layout
        self.camera = camera = self._whole()
        left, top, right, bottom = self.layout.bounds
        if camera.scale >= MIN_WHOLE and not self.layout.is_folded:
            return
        (x, y), scale = self.layout.spots[self._current()], FOLLOWING
        x = 0 if self.layout.is_folded else x
        self.camera = replace(
            camera,
            scale=scale,
            left=_offset(x * scale, left * scale, right * scale, camera.width),
            top=_offset(y * scale, top * scale, bottom * scale, camera.height),
        )
        self._reveal(self._current())

    def _reveal(self, entry: int) -> None:
        """Bring an entry into view, with its parent and its children if there is room."""
        assert self.layout
        camera, (width, height) = self.camera, self.layout.size
        left, top, right, bottom = self.layout.bounds
        x, y = self.layout.spots[entry]
        if not self.layout.is_folded:
            bottom = min(bottom, y + 3 * height)
            left, right = max(left, x - 2 * width), min(right, x + 2 * width)
        low = camera.to_screen(max(left, x - 4 * width), max(top, y - 3 * height))
        high = camera.to_screen(min(right, x + 4 * width), bottom)
        at = camera.to_screen(x, y)
        dx = _shift(low[0], at[0], high[0], camera.width)
        self.camera = camera.panned(dx, _shift(low[1], at[1], high[1], camera.height))


def _offset(wanted: float, low: float, high: float, size: float) -> float:
    """Along one axis: centre `wanted`, but leave no empty space that the tree could fill."""
    if high - low <= size - 2 * MARGIN:
        return (size - low - high) / 2
    return min(max(size / 2 - wanted, size - MARGIN - high), MARGIN - low)


def _shift(low: float, at: float, high: float, size: float) -> float:
    """Along one axis: the least move that shows `low` to `high`, or else what is around `at`."""
    margin = MARGIN - 2  # a fitted view is rounded to whole pixels
    if high - low > size - 2 * margin:
        low, high = max(low, at - size / 3), min(high, at + size / 3)
    return max(margin - low, 0) + min(size - margin - high, 0)
