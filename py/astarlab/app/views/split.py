"""How Both shares the stage between the map and the tree."""

from itertools import product

from astarlab.app.state.answer import Step
from astarlab.app.state.app_state import AppState
from astarlab.app.state.tree_pane import FOLLOWING, MARGIN, MAX_FITTED, MIN_WHOLE
from astarlab.drawing.camera import Camera
from astarlab.drawing.kinds import drawing_of

TREE_SHARES = 0.5, 0.6


class Split:
    """The map goes beside the tree or above it, whichever makes the two pictures larger."""

    def __init__(self) -> None:
        self._width, self._height = 800.0, 600.0
        self._best = "above", 0.5

    def resize(self, width: float, height: float, _density: float) -> None:
        self._width, self._height = width, height

    def view(self, state: AppState) -> dict[str, object]:
        """It stays as it is during a drag, so that the map does not jump under the pointer."""
        if (step := state.step) and not state.draft and state.work.view.pictures == "both":
            ways = product(("above", "beside"), TREE_SHARES)
            self._best = max(ways, key=lambda way: self._size(step, *way))
        side, share = self._best
        return {"data-split": side, "style": {"--tree-share": f"{share:.0%}"}}

    def _size(self, step: Step, side: str, share: float) -> float:
        def pane(part: float) -> Camera:
            each = 1 / len(step.answer.sides)
            across, down = (part, each) if side == "beside" else (each, part)
            return Camera(self._width * across, self._height * down)

        bounds = step.answer.tree_bounds
        # A tree that would be smaller than MIN_WHOLE is shown in part, whatever room it has.
        tree = min(max(pane(share).fitted(bounds, (MARGIN, MARGIN)).scale, MIN_WHOLE), MAX_FITTED)
        legibility = min(tree, FOLLOWING)  # unlike the map's, the tree's text shrinks with it
        return drawing_of(step.world).fit(pane(1 - share)).scale * tree * legibility
