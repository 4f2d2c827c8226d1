"""What the page's buttons and fields do: one with `data-do="undo"` runs `COMMANDS["undo"]`.

The editors, the tabs and the sources of maps each bring more commands. `Page` joins them all.
"""

from collections.abc import Callable
from functools import partial

from astarlab.app import exports
from astarlab.app.editors.workspace import BRUSH_SIZES
from astarlab.app.effects import Copy, Focus, ShowDialog
from astarlab.app.state.app_state import AppState, Command
from astarlab.app.state.playback import Playback
from astarlab.app.tabs.python import use_mode
from astarlab.app.typed import typed_cost, typed_whole
from astarlab.core.wording import age
from astarlab.scenes.scene import PICTURES
from astarlab.solver.conventions import CONVENTIONS, NONE_CHOSEN

# How the text of each field becomes the search setting of that name.
SETTINGS: dict[str, Callable[[str], object]] = {
    "weight": lambda text: typed_cost(text, "the weight"),
    "depth": lambda text: typed_whole(text, "the depth", range(10**6 + 1)),
    **dict.fromkeys(CONVENTIONS, lambda text: text or None),
    "agent": lambda text: typed_whole(text, "the agent's size", range(1, 65)),
    "fewest_turns": bool,
    "nearest": bool,
    "waypoints": bool,
    "visit_all": bool,
}


def set_setting(name: str, state: AppState, text: str) -> None:
    state.change_settings(**{name: SETTINGS[name](text)})


def set_beam_width(state: AppState, text: str) -> None:
    state.change_settings(width=typed_whole(text, "the beam's width", range(1, 10**6 + 1)))


def set_algorithm(state: AppState, name: str) -> None:
    if name == "python":
        use_mode(state, "search")
    else:
        state.change_settings(algorithm=name)


def set_course(state: AppState, name: str) -> None:
    """A course brings all of its conventions, so it replaces the single ones."""
    state.change_settings(course=name or None, **NONE_CHOSEN)


def set_heuristic(state: AppState, name: str) -> None:
    if name == "python" and state.scene.is_written:
        state.change_settings(heuristic=None)
    elif name == "python":
        use_mode(state, "heuristic")
    else:
        state.change_settings(heuristic=name or None)


def remove_goal(state: AppState, _: str) -> None:
    if state.scene.world.is_finite and state.edit(state.scene.with_goals(())):
        state.look(colouring="g")


def playback(action: Callable[[Playback, str], object]) -> Command:
    """In an exercise only the student's picks move the search on, so the command does nothing."""
    return lambda state, text: None if state.exercise else action(state.playback, text)


def jump(state: AppState, entry: str) -> None:
    """A row of a table stands for one entry of the frontier."""
    if (step := state.step) and int(entry) < len(step.replay.node):
        state.go_to(step.node(int(entry)), int(entry))


def set_view(state: AppState, name: str) -> None:
    """Without a name, go on to the next view."""
    following = PICTURES[(PICTURES.index(state.work.view.pictures) + 1) % len(PICTURES)]
    state.look(pictures=name or following)
    state.tools.focus = state.tools.tree = None


def fit(state: AppState, _: str) -> None:
    state.viewport.fit(state.scene.world)
    for pane in state.shown_trees():
        pane.fit()


def zoom(state: AppState, factor: str) -> None:
    """Where the map and a tree are both shown, zoom the one that was used last."""
    if (trees := state.shown_trees()) and (state.active_tree or state.work.view.pictures == "tree"):
        for pane in trees:
            pane.zoom(float(factor))
        return
    focus, world = state.tools.focus, state.scene.world
    has_cursor = state.tools.by_keyboard and focus is not None and focus in world
    state.viewport.zoom(
        world, float(factor), state.viewport.point(world, focus) if has_cursor else None
    )


def take_tool(state: AppState, name: str) -> None:
    if name in state.editor.tool_hints:
        if name != "move" and state.work.view.pictures == "tree":  # the tool needs the map
            set_view(state, "both")
        state.tools.tool = name
        state.tools.deselect()


def change_brush(state: AppState, change: str) -> None:
    if state.tools.brush + int(change) in BRUSH_SIZES:
        state.tools.brush += int(change)


def escape(state: AppState, _: str) -> None:
    state.tools.deselect()
    state.tools.focus = None
    state.dismiss()
    if state.jobs.is_busy and not state.shown_answer:
        state.searcher.stop()


def ask_before_deleting(state: AppState, key: str) -> None:
    if record := state.saved_work.record(key):
        which = f"“{record.title or 'Untitled'}” ({record.size}, {age(record.saved)})"
        question = f"Delete {which} from this browser? That cannot be undone."
        state.tell(question, ("Keep it", "really-forget", ""), ("Delete", "really-forget", key))
        state.outbox.append(Focus("notice-action-0"))


def delete_saved_work(state: AppState, key: str) -> None:
    state.dismiss()
    state.saved_work.remove(key)
    state.saved_work.refresh(state.work)
    state.outbox.append(Focus("recent-menu"))


COMMANDS: dict[str, Command] = {
    # The search
    **{name.replace("_", "-"): partial(set_setting, name) for name in SETTINGS},
    "beam-width": set_beam_width,  # "width" is that of a grid
    "algorithm": set_algorithm,
    "course": set_course,
    "heuristic": set_heuristic,
    "no-goal": remove_goal,
    "stop": lambda state, _: state.searcher.stop(),
    "search-again": lambda state, _: state.search_again(),
    # Playback and the view
    "play": playback(lambda replay, _: replay.toggle()),
    "step": playback(lambda replay, by: replay.seek(replay.step + int(by))),
    "seek": playback(lambda replay, to: replay.seek(replay.steps if to == "end" else int(to))),
    "speed": lambda state, text: setattr(state.playback, "speed", int(text)),
    "jump": jump,
    "zoom": zoom,
    "fit": fit,
    "view": set_view,
    "tab": lambda state, name: None if state.exercise else state.look(tab=name),
    "colour-by": lambda state, name: state.look(colouring=name),
    "whole-path": lambda state, _: setattr(state.tools, "shows_path", not state.tools.shows_path),
    "range": lambda state, text: state.show_range(typed_cost(text, "the range")),
    # Editing
    "undo": lambda state, _: state.undo(),
    "redo": lambda state, _: state.redo(),
    "title": lambda state, text: state.change(title=text.strip()),
    "tool": take_tool,
    "brush": lambda state, text: setattr(state.tools, "brush", int(text)),
    "change-brush": change_brush,
    "paint-cost": lambda state, text: setattr(state.tools, "cost", typed_cost(text, "the cost")),
    "several-goals": lambda state, ticked: setattr(state.tools, "several_goals", bool(ticked)),
    "escape": escape,
    # Saving, sharing and messages
    "forget": ask_before_deleting,
    "really-forget": delete_saved_work,
    "export": exports.export,
    "share": exports.share,
    "copy": lambda state, text: state.outbox.append(Copy(text, "copied")),
    "help": lambda state, _: state.outbox.append(ShowDialog("help-dialog", {})),
    "dismiss-welcome": lambda state, _: state.saved_work.course.keep(
        "welcome", {"is_dismissed": True}
    ),
    "dismiss": lambda state, _: state.dismiss(),
}
