"""The switch between map and tree, and what the trees show."""

from functools import partial

from astarlab.app.elements import View
from astarlab.app.state.answer import Step
from astarlab.app.state.app_state import AppState
from astarlab.app.state.tree_pane import TreePane
from astarlab.app.views.map_labels import caption_markup, tooltip
from astarlab.app.views.marks import measure_shown
from astarlab.core.search_tree import NONE
from astarlab.core.wording import number
from astarlab.drawing.palette import Palette
from astarlab.drawing.picture import Picture
from astarlab.drawing.tree.tree_layout import TreeMarks
from astarlab.scenes.scene import PICTURES

IDS = "tree", "tree-rival"


def view(state: AppState) -> View:
    chosen, panes = state.work.view.pictures, state.shown_trees()
    view: View = {
        f"view-{name}": {"aria-pressed": str(name == chosen).lower()} for name in PICTURES
    }
    view["stage"] = {"data-view": chosen}
    view["tree-spoken"] = {"text": ""}
    for at, id in enumerate(IDS):
        pane = panes[at] if at < len(panes) else None
        words = caption_markup(pane.step) if pane and len(panes) > 1 and chosen == "tree" else ""
        view[f"pane-{id}"] = {"hidden": not pane}
        view[f"caption-{id}"] = {"hidden": not words, "html": words}
        view[f"tooltip-{id}"] = {"hidden": True}
        if pane and pane.step and (point := pane.point(_focus(state, pane))) and pane.layout:
            lines = _describe(pane.step, pane.focus)
            gap = pane.layout.size[0] / 2 * pane.camera.scale + 12
            view[f"tooltip-{id}"] = tooltip(lines, point, gap, pane.camera)
            view["tree-spoken"] = {"text": "; ".join(lines) if state.tools.by_keyboard else ""}
    return view


def search_marks(state: AppState, step: Step) -> TreeMarks:
    measure = measure_shown(state, step)
    heat = partial(step.replay.heat, measure) if measure else None
    return TreeMarks(step.number, step.is_exercise, heat)


def pictures(state: AppState, palette: Palette) -> list[Picture]:
    """With the cursor, which an exported picture leaves out."""
    drawn = []
    for pane in state.shown_trees():
        if step := pane.step:
            marks = search_marks(state, step)._replace(
                focus=_focus(state, pane),
                focus_node=state.tools.focus,
                counts_folds=not state.playback.is_racing,
            )
            drawn.append(step.search.tree.picture(marks, pane.camera, palette))
        else:
            drawn.append(Picture(pane.camera))
    return drawn


def _focus(state: AppState, pane: TreePane) -> int:
    return pane.focus if pane is state.active_tree and state.tools.focus is not None else NONE


def _describe(step: Step, entry: int) -> list[str]:
    """Like a node on the map, but about only this one way to it."""
    tree = step.replay
    numbers = f"g {number(tree.g[entry])}, h {number(tree.h[entry])}"
    numbers += "" if step.is_exercise else f", f {number(tree.f[entry])}"
    above, fate = tree.above[entry], tree.fate(entry, step.number)
    place = "the root" if above == NONE else f"depth {tree.depth[entry]:,}, from {step.name(above)}"
    if fate == "expanded":
        outcome = f"expanded at step {tree.leaves[entry]:,}"
    elif fate == "frontier":
        outcome = "in the frontier"
    else:
        outcome = f"struck out: {tree.why_struck(entry)}"
    return [step.name(entry), numbers, place, outcome]
