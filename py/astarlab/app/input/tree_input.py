"""The pointer and the keyboard in a search tree."""

from functools import partial

from astarlab.app.editors.editor import ARROWS, PAN_STEP
from astarlab.app.editors.workspace import Gesture
from astarlab.app.input.pointer import Pointer
from astarlab.app.state.app_state import AppState, Command
from astarlab.app.state.tree_pane import TreePane
from astarlab.core.distances import Point
from astarlab.core.search_tree import NONE


class TreePointer(Pointer):
    def __init__(self, state: AppState, pane: TreePane) -> None:
        super().__init__(state)
        self._pane = pane

    def _begin(self, at: Point, button: int, touch: bool) -> Gesture:
        def drag(last: Point, to: Point) -> None:
            self._pane.focus = NONE
            self._pan(to[0] - last[0], to[1] - last[1])

        def click() -> None:
            self._hover(at)
            _go_to_focus(self._state)

        self._state.tools.tree = self._state.trees.index(self._pane)
        return Gesture(drag, None if button else click)

    def _hover(self, at: Point) -> None:
        self._pane.focus = self._pane.entry_at(at)
        self._state.tools.tree = self._state.trees.index(self._pane)
        _mark_on_map(self._state, self._pane)
        self.cursor = "" if self._pane.focus == NONE else "pointer"

    def _pan(self, dx: float, dy: float) -> None:
        self._pane.pan(dx, dy)

    def _zoom(self, factor: float, around: Point) -> None:
        self._pane.zoom(factor, around)


def _mark_on_map(state: AppState, pane: TreePane) -> None:
    state.tools.focus = pane.step.node(pane.focus) if pane.step and pane.focus != NONE else None


def _go_to_focus(state: AppState) -> None:
    if (pane := state.active_tree) and pane.step and pane.focus != NONE:
        state.go_to(pane.step.node(pane.focus), pane.focus, step=pane.step)


def _by_key(action: str, state: AppState, way: str) -> None:
    pane = state.active_tree
    if not pane or pane not in state.shown_trees():
        return
    state.tools.by_keyboard, (dx, dy) = True, ARROWS.get(way, (0, 0))
    if action == "pan":
        pane.pan(-dx * PAN_STEP, -dy * PAN_STEP)
        return
    pane.step_cursor(dx, dy)
    _mark_on_map(state, pane)
    if action == "use":
        _go_to_focus(state)


COMMANDS: dict[str, Command] = {
    f"tree-{action}": partial(_by_key, action) for action in ("step", "pan", "use")
}
