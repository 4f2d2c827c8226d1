"""The keys of a scene file that are for the page: its code, and how it is shown."""

from typing import Any

from astarlab.core.errors import AstarlabError, choose
from astarlab.core.numbers import MAX_COST, checked_cost
from astarlab.formats.scene.world_json import node_id
from astarlab.formats.text.json_values import as_flag, as_number, as_object, as_text, wrong
from astarlab.scenes.scene import CODE_MODES, COLOURINGS, PICTURES, Code, PageView, Progress
from astarlab.solver.settings import USUAL_SETTINGS, Settings
from astarlab.worlds.world import World

# Each key with its default, which is not written.
KEYS: dict[str, Any] = {
    "code": "",
    "uses_code": False,
    "rival_uses_code": False,
    "code_mode": "heuristic",
    "other_code": {},
    "consistent_only": False,
    "view": "map",
    "step": None,
    "colour": "state",
    "range": None,
    "rival": None,
    "rival_is_pinned": False,
    "tab": "",
    "practice": False,
    "progress": None,
    "lesson": "",
}


def to_data(code: Code, view: PageView) -> dict[str, Any]:
    data = {
        "code": code.text,
        "uses_code": code.is_used,
        "rival_uses_code": code.is_used_by_rival,
        "code_mode": code.mode,
        "other_code": {mode: text for mode, text in code.texts.items() if mode != code.mode},
        "consistent_only": code.consistent_only,
        "view": view.pictures,
        "step": view.step,
        "colour": view.colouring,
        "range": view.within,
        "rival": view.rival and view.rival.chosen,
        "rival_is_pinned": view.rival_is_pinned,
        "tab": view.tab,
        "practice": view.exercise is not None,
        "progress": view.exercise._asdict() if view.exercise and any(view.exercise) else None,
        "lesson": view.lesson,
    }
    return {key: value for key, value in data.items() if value != KEYS[key]}


def code_from(data: dict[str, Any], world: World) -> Code:
    is_written = bool(world.why_unsearchable)
    mode = data.get("code_mode", "problem" if is_written else "heuristic")
    choose(CODE_MODES, mode, '"code_mode"')
    if is_written != (mode == "problem"):
        raise AstarlabError(
            'the "code_mode" "problem" goes with the key "problem", and only with it'
        )
    others = as_object(data.get("other_code", {}), '"other_code"', tuple(CODE_MODES))
    texts = {name: as_text(text, '"other_code"') for name, text in others.items()}
    texts[mode] = as_text(data.get("code", ""), '"code"')
    return Code(
        {name: text for name, text in texts.items() if text},
        mode,
        is_used=_flag(data, "uses_code"),
        is_used_by_rival=_flag(data, "rival_uses_code"),
        consistent_only=_flag(data, "consistent_only"),
    )


def view_from(data: dict[str, Any], world: World) -> PageView:
    step, within, rival, progress = map(data.get, ("step", "range", "rival", "progress"))
    exercise = Progress() if progress is None else progress_from(progress, world)
    return PageView(
        pictures=choose({name: name for name in PICTURES}, data.get("view", "map"), "view"),
        step=None if step is None else _count(step, '"step"'),
        colouring=choose(
            {name: name for name in COLOURINGS}, data.get("colour", "state"), "colour"
        ),
        within=None if within is None else checked_cost(as_number(within, '"range"'), '"range"'),
        rival=None if rival is None else settings_from(rival, '"rival"'),
        rival_is_pinned=_flag(data, "rival_is_pinned"),
        tab=as_text(data.get("tab", ""), '"tab"'),
        exercise=exercise if _flag(data, "practice") else None,
        lesson=as_text(data.get("lesson", ""), '"lesson"'),
    )


def progress_from(value: Any, world: World) -> Progress:
    data = as_object(value, '"progress"', Progress._fields)
    picks = data.get("picks", [])
    rows = picks if isinstance(picks, list | tuple) else [None]
    if not all(isinstance(row, list | tuple) and len(row) == 2 for row in rows):
        raise wrong(picks, '"picks"', "rows of [id, way]")
    return Progress(
        tuple((world.node(node_id(node), "pick"), _count(way, "a way")) for node, way in picks),
        misses=_count(data.get("misses", 0), '"misses"'),
        hints=_count(data.get("hints", 0), '"hints"'),
        is_done=_flag(data, "is_done"),
    )


def settings_from(value: Any, what: str) -> Settings:
    settings = USUAL_SETTINGS.changed(**as_object(value, what))
    if settings.weight is not None and settings.weight > MAX_COST:  # it multiplies costs
        raise wrong(settings.weight, "the weight", f"at most {MAX_COST:g}")
    return settings


def _flag(data: dict[str, Any], key: str) -> bool:
    return as_flag(data.get(key, False), f'"{key}"')


def _count(value: Any, what: str) -> int:
    if type(value) is not int or value < 0:
        raise wrong(value, what, "a whole number")
    return value
