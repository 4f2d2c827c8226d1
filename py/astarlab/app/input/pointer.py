"""Mouse, pen and fingers on the map. Positions are in CSS pixels from its top left."""

import math

from astarlab.app.editors.workspace import Gesture
from astarlab.app.state.app_state import AppState
from astarlab.core.distances import Point

MAX_CLICK_MOVE = 5  # CSS pixels; a pointer that moves further is dragging


class Pointer:
    """The editor says what a gesture does, and this class says when.

    The last four methods are all that it knows of the map, so a subclass can work on another view.
    """

    def __init__(self, state: AppState) -> None:
        self._state = state
        self._down: dict[int, Point] = {}  # by the id of each pointer
        self._gesture: Gesture | None = None
        self._version = state.work.history.now  # as it was when the gesture began
        self._last: Point = 0, 0
        self._is_dragging = False
        self.cursor = ""  # the CSS cursor, if not that of the tool

    @property
    def is_painting(self) -> bool:
        return bool(self._gesture and self._gesture.paints)

    def down(self, x: float, y: float, id: int = 0, button: int = 0, touch: bool = False) -> None:
        if not self._state.is_open:
            return
        self._state.dismiss(only_errors=True)
        self._cancel_gesture()  # a second finger turns it into a pinch
        self._down[id] = self._last = x, y
        self._state.tools.by_keyboard = False
        if len(self._down) == 1:
            self._version = self._state.work.history.now
            self._gesture = self._begin((x, y), button, touch)
            self._is_dragging = self._gesture.paints
            if self._gesture.paints:
                self._gesture.drag((x, y), (x, y))

    def move(self, x: float, y: float, id: int = 0) -> None:
        at, tools = (x, y), self._state.tools
        if len(self._down) > 1 and id in self._down:
            self._pinch(id, at)
        elif id in self._down:
            self._down[id] = at
            self._is_dragging = self._is_dragging or math.dist(at, self._last) > MAX_CLICK_MOVE
            if self._is_dragging and (gesture := self._valid_gesture()):
                last, self._last, tools.focus = self._last, at, None
                gesture.drag(last, at)
        elif not self._down and self._state.is_open:
            tools.by_keyboard = False
            self._hover(at)

    def up(self, id: int = 0) -> None:
        if self._down.pop(id, None) and (gesture := self._valid_gesture()):
            self._gesture = None
            if not self._is_dragging and gesture.click:
                gesture.click()
            elif self._is_dragging and gesture.drop:
                gesture.drop(self._last)
            self._state.commit()

    def lost(self, id: int = 0) -> None:
        """The browser took the pointer away in the middle of a gesture."""
        self._down.pop(id, None)
        self._cancel_gesture()

    def leave(self, touch: bool = False) -> None:
        """A finger leaves after every tap, but the numbers of the tapped node should stay.

        In an exercise they do not, as they would cover the next node to pick.
        """
        stays = touch and not self._state.exercise
        if not (stays or self._down or self._state.tools.by_keyboard):
            self._state.tools.focus = self._state.tools.line_to = None

    def wheel(self, x: float, y: float, pixels: float) -> None:
        self._zoom(2 ** (-min(max(pixels, -300), 300) / 300), (x, y))

    def commit_so_far(self) -> None:
        """Before a key acts, the drag so far becomes an edit. Only painting goes on after that."""
        self._gesture = self._valid_gesture() if self.is_painting else None
        self._state.commit()
        self._version = self._state.work.history.now

    def _cancel_gesture(self) -> None:
        if self._gesture:
            self._gesture = None
            self._state.discard_draft()

    def _valid_gesture(self) -> Gesture | None:
        """A key or an opened file may have changed the scene during the gesture."""
        if self._version is not self._state.work.history.now:
            self._cancel_gesture()
        return self._gesture

    def _pinch(self, id: int, at: Point) -> None:
        other = next(point for key, point in self._down.items() if key != id)
        before, self._down[id] = self._down[id], at
        self._pan((at[0] - before[0]) / 2, (at[1] - before[1]) / 2)
        factor = max(math.dist(at, other), 1) / max(math.dist(before, other), 1)
        self._zoom(factor, ((at[0] + other[0]) / 2, (at[1] + other[1]) / 2))

    def _begin(self, at: Point, button: int, touch: bool) -> Gesture:
        self._state.tools.tree = None
        return self._state.editor.begin(at, button, touch=touch)

    def _hover(self, at: Point) -> None:
        tools, editor = self._state.tools, self._state.editor
        tools.focus, tools.line_to, tools.tree = editor.node_at(at), at, None
        self.cursor = editor.cursor_at(at)

    def _pan(self, dx: float, dy: float) -> None:
        self._state.viewport.pan(dx, dy)

    def _zoom(self, factor: float, around: Point) -> None:
        self._state.viewport.zoom(self._state.scene.world, factor, around)
