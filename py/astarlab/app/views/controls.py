"""The tools, the search's settings, and the strip above the map."""

from astarlab.app.editors.table import IN_USE
from astarlab.app.elements import Option, View, menu
from astarlab.app.state.app_state import AppState
from astarlab.app.views import conventions
from astarlab.drawing.kinds import drawing_of
from astarlab.scenes.choices import settings_used
from astarlab.scenes.scene import Scene
from astarlab.solver.algorithms import ALGORITHMS, OWN_SEARCH, Algorithm, parameter
from astarlab.solver.fit import algorithm_of, guarantee, why_not
from astarlab.solver.heuristics import HEURISTICS, SPANNING_TREE, Heuristic, default_heuristic
from astarlab.solver.settings import Settings
from astarlab.worlds.world import Ability, World

CHECKBOXES = ("fewest_turns", "nearest", "waypoints", "visit_all")
PARAMETER_FIELDS = {"weight": "weight", "depth": "depth", "width": "beam-width"}
NO_GOAL = "With no goal, Dijkstra finds the distance to every node."
OSM_COPYRIGHT = "https://www.openstreetmap.org/copyright"


def view(state: AppState) -> View:
    editor, history, known = state.editor, state.work.history, IN_USE.values()
    view: View = {id: {"hidden": id not in editor.controls} for e in known for id in e.controls}
    for tool in {tool for each in known for tool in each.tool_hints}:
        pressed = str(tool == state.tools.tool).lower()
        view[f"tool-{tool}"] = {"hidden": tool not in editor.tool_hints, "aria-pressed": pressed}
    view["undo"], view["redo"] = {"disabled": not history.past}, {"disabled": not history.future}
    view |= editor.view() | _strip(state)
    return view | _settings(state.scene) | conventions.view(state.scene)


def algorithm_options(scene: Scene) -> list[Option]:
    def reason(name: str) -> str | None:
        return why_not("algorithm", scene.settings.changed(algorithm=name), scene.world, ())

    return [(name, _in_menu(row), reason(name)) for name, row in ALGORITHMS.items()]


def own_search_option(scene: Scene) -> list[Option]:
    return [("python", OWN_SEARCH.title, None)] if scene.code.mode == "search" else []


def _in_menu(algorithm: Algorithm) -> str:
    return algorithm.title + (f" ({algorithm.also_called})" if algorithm.also_called else "")


def heuristic_options(scene: Scene, settings: Settings) -> list[Option]:
    if not algorithm_of(settings).informed:
        return [("", "None", None)]
    named = [(h.name, h.title, h.why_not(scene.world, scene.goals)) for h in HEURISTICS.values()]
    # A map's menu says why a distance does not apply. It has no need to mention tiles.
    is_map = scene.world.is_finite
    named = [row for row in named if not row[2] or (is_map and row[2] != Ability.TILES.value)]
    auto = "My Python" if scene.is_written else automatic_heuristic(scene.world, settings).title
    return [("", f"Auto: {auto}", None), *named]


def automatic_heuristic(world: World, settings: Settings) -> Heuristic:
    if settings.visit_all:
        return SPANNING_TREE
    name = algorithm_of(settings).usual_heuristic
    return HEURISTICS[name] if name else default_heuristic(world)


def _settings(scene: Scene) -> View:
    world, settings = scene.world, settings_used(scene)
    algorithm = algorithm_of(settings)
    heuristic = "python" if scene.has_own_h and not scene.is_written else settings.heuristic or ""
    own_heuristic: list[Option] = [] if scene.is_written else [("python", "My Python", None)]
    algorithms = [*algorithm_options(scene), *own_search_option(scene)]
    heuristics = heuristic_options(scene, settings) + own_heuristic
    chosen, informed = "python" if scene.has_own_search else algorithm.name, algorithm.informed
    view: View = {
        "algorithm": menu(algorithms, chosen, disabled=not scene.goals),
        "heuristic": menu(heuristics, heuristic if informed else "", disabled=not informed),
        "guarantee": {"text": guarantee(settings, world) if scene.goals else NO_GOAL},
        "agent": {"value": str(settings.agent)},
        "no-goal": {"disabled": not (scene.goals and world.is_finite)},
        **{name.replace("_", "-"): {"checked": getattr(settings, name)} for name in CHECKBOXES},
    }
    for name, field in PARAMETER_FIELDS.items():
        view[field] = {"value": f"{parameter(settings, name):.10g}"}
        view[f"{field}-field"] = {"hidden": algorithm.parameter != name}
    if scene.has_own_search:
        view["guarantee"] = {"text": OWN_SEARCH.guarantee}
    for name in CHECKBOXES:
        reason = why_not(name, settings, world, scene.goals)
        reason = "it needs a built-in search" if scene.has_own_search else reason
        view[name.replace("_", "-")] |= {"disabled": bool(reason), "title": reason or False}
    return view


def _strip(state: AppState) -> View:
    scene, tools, work, editor = state.scene, state.tools, state.work, state.editor
    shows_options = bool(editor.brush) or tools.has_selection
    is_outdated = work.source.was_edited if work.files else work.was_edited
    notes = "" if is_outdated else " · ".join(filter(None, scene.notes))
    about = editor.tool_hints[tools.tool] or notes
    if notes and work.files and tools.tool == editor.first_tool():
        about = notes  # how a file was read matters more than the hint for a tool nobody chose
    credit = scene.world.credit
    has_several_goals = scene.world.is_finite and (len(scene.goals) > 1 or scene.settings.visit_all)
    return {
        "strip": {"data-busy": shows_options},
        "title": {"value": scene.title},
        "about": {"text": about, "title": about, "hidden": tools.has_selection},
        "lesson": {"text": "" if state.exercise else work.view.lesson},
        "welcome": {"hidden": not _is_new_here(state)},
        "reading": {"hidden": not work.files or shows_options},
        "as-text": {"hidden": not is_small(scene.world)},
        "goal-options": {"hidden": tools.tool != "goal"},
        "visit-option": {"hidden": not has_several_goals or shows_options},
        "several-goals": {"checked": tools.several_goals},
        "seed-options": {"hidden": not work.recipe or tools.has_selection or tools.tool == "goal"},
        "seed": {"value": str(work.recipe["seed"]) if work.recipe else ""},
        "credit": {"text": credit, "href": OSM_COPYRIGHT if "OpenStreetMap" in credit else False},
    }


def _is_new_here(state: AppState) -> bool:
    """It stays while they try the first example, so that the map keeps still."""
    saved = state.saved_work
    is_first = state.is_first_visit and len(state.visited) == 1
    return is_first and not saved.course.get("welcome")


def is_small(world: World) -> bool:
    """Whether its text is short enough to edit."""
    return world.is_finite and world.numbering.size <= 20_000 and not drawing_of(world).is_large()
