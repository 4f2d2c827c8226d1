"""The scene format: what a link, saved work and a `.json` scene file hold. See docs/scenes.md."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from astarlab.core.errors import AstarlabError, choose, located
from astarlab.core.limits import MAX_EDGES, require_at_most
from astarlab.core.nodes import Node
from astarlab.formats.options import Options
from astarlab.formats.scene import page_json
from astarlab.formats.scene.page_json import settings_from
from astarlab.formats.scene.world_json import WORLDS, node_id
from astarlab.formats.text.json_values import as_object, as_text, decode, encode, wrong
from astarlab.formats.text.source import Source, only_file
from astarlab.reading.maze_text import STYLES
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.routes import has_streets, with_costs_in
from astarlab.worlds.world import Ability, World

VERSION = 3  # the one that is written; every earlier version is read too
EDGES = re.compile(r'"edges"\s*:\s*\[')
NEXT_EDGE = re.compile(r'[^\]"\s]\s*+\]\s*+,\s*+\[(?![^\[\]"]*+\]\s*+,\s*+[-\d])')
SIGNATURE = re.compile(r'"format"\s*:\s*"astarlab"|"type"\s*:\s*"FeatureCollection"')
QUESTION_KEYS = ("title", "start", "goal", "goals", "settings", "set_aside", "style")
KEYS = ("format", "version", *WORLDS, *QUESTION_KEYS, *page_json.KEYS)


def recognises(source: Source) -> bool:
    """JSON after a comment or a code fence counts too, so that the error is about JSON."""
    is_object = bool(re.match(r"\s*+\{", source.text))
    return bool(SIGNATURE.search(source.text, 0, 1000)) or (
        is_object and '"astarlab"' in source.text
    )


def read(sources: Sequence[Source], options: Options) -> Scene:
    source = only_file(sources)
    with located(source.name):
        _require_few_edges(source.text)
        return for_traveller(parse(source.text, options), options.profile, options.fastest)


def for_traveller(scene: Scene, profile: str | None, fastest: bool | None) -> Scene:
    """A street map for another profile, or with other costs. None keeps what it has."""
    if not has_streets(graph := scene.world):
        return scene
    if fastest is not None:
        scene = replace(scene, world=(graph := with_costs_in(graph, fastest=fastest)))
    if profile in (None, graph.streets.profile) or not graph.streets.source:
        return scene
    from astarlab.formats.osm.building import for_profile  # not needed for the first picture

    return for_profile(scene, graph, str(profile))


def _require_few_edges(text: str) -> None:
    """Count before parsing: as objects, edges take far more memory than their text."""
    if text.count("[") > MAX_EDGES and (edges := EDGES.search(text)):
        end = text.find('":', edges.end())  # the next key
        rows = NEXT_EDGE.finditer(text, edges.end(), len(text) if end < 0 else end)
        require_at_most(MAX_EDGES, 1 + sum(1 for _ in rows), "edges")


def write(scene: Scene) -> bytes:
    """Like `dumps`, but first check that the start, the goals and the settings can be read back."""
    return dumps(with_question(scene.world, question_data(scene))).encode()


def dumps(scene: Scene) -> str:
    require_scene(scene)
    return world_part(scene.world) + question_part(scene)


def require_scene(scene: object) -> None:
    """Raise unless this is a scene that a file can hold."""
    if not isinstance(scene, Scene):
        raise AstarlabError(f"expected a Scene, not {type(scene).__name__}: use Scene(world)")
    if not scene.world.has(Ability.USUAL_MOVES):
        raise AstarlabError(
            "a file cannot hold the `successors` method that you wrote, nor a view:"
            " put those moves in a Graph as edges, and save that"
        )


def world_part(world: World, *, compact: bool = False) -> str:
    """The long first part of the text. It stays the same while only the question changes."""
    values = WORLDS[world.kind].to_data(world)
    if compact and "roads" in values:
        from astarlab.formats.scene.street_columns import as_columns  # only streets need it

        values = as_columns(values)
    data = encode(values)
    # Each row of cells gets a line of its own, so that people can see the map in the file.
    before, key, rows = data.partition('"rows":[')
    data = before + key + re.sub('("[^"]*")', r"\n\1", rows)
    return f'{{"format":"astarlab","version":{VERSION},\n"{world.kind}":{data},\n'


def question_part(scene: Scene) -> str:
    return encode(question_data(scene))[1:] + "\n"


def question_data(scene: Scene) -> dict[str, Any]:
    goal = (
        {"goals": list(scene.goals)}
        if len(scene.goals) > 1
        else {"goal": next(iter(scene.goals), None)}
    )
    data = {"title": scene.title, "start": scene.start, **goal}
    data["settings"] = scene.settings.chosen
    if scene.set_aside:
        data["set_aside"] = dict(scene.set_aside)
    return data | page_json.to_data(scene.code, scene.view) | {"style": scene.style}


def parse(text: str | bytes, options: Options | None = None) -> Scene:
    data = decode(text)
    if not isinstance(data, dict) or data.get("format") != "astarlab":
        raise AstarlabError(
            'this JSON holds no map that astarlab knows: it is not a scene (with "format":'
            ' "astarlab"), a dict of neighbours, a list of edges or the rows of a grid'
        )
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise wrong(version, '"version"', f"a whole number, such as {VERSION}")
    if version > VERSION:
        raise AstarlabError(
            f"the scene's format version is {version}, and this astarlab reads "
            f"versions up to {VERSION}: open it with a later astarlab"
        )
    as_object(data, "the scene", KEYS)
    kinds = [key for key in data if key in WORLDS]
    if len(kinds) != 1:
        raise AstarlabError(f"a scene must have exactly one of these keys: {', '.join(WORLDS)}")
    world = WORLDS[kinds[0]].from_data(data[kinds[0]], options or Options())
    return with_question(world, data)


def with_question(world: World, data: dict[str, Any]) -> Scene:
    """The scene that `question_data` describes, on `world`."""
    start, goals = _end(world, data.get("start"), "start"), data.get("goals", [])
    if not isinstance(goals, list) or (goals and data.get("goal") is not None):
        raise wrong(goals, '"goals"', 'a list, in place of "goal"')
    ends = [_end(world, goal, "goal") for goal in (data.get("goal"), *goals) if goal is not None]
    usual_start, usual_goal = world.usual_ends
    start = usual_start if start is None else start
    ends = ends or ([] if usual_goal is None else [usual_goal])
    set_aside = settings_from(data.get("set_aside", {}), '"set_aside"')
    return Scene(
        world,
        start,
        settings=settings_from(data.get("settings", {}), '"settings"'),
        title=as_text(data.get("title", ""), '"title"'),
        style=choose(STYLES, data.get("style", "plain"), "text style").name,
        set_aside=tuple(set_aside.chosen.items()),
        code=page_json.code_from(data, world),
        view=page_json.view_from(data, world),
    ).with_goals(ends)


def _end(world: World, value: Any, role: str) -> Node | None:
    return None if value is None else world.node(node_id(value, f'"{role}"'), role)
