"""The scene format: what a link, saved work and a `.json` scene file hold. See docs/scenes.md."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import chain
from typing import Any

from astarlab.errors import AstarlabError, choose, located
from astarlab.formats.options import Options
from astarlab.formats.source import Source
from astarlab.search.settings import checked_settings
from astarlab.worlds.cell_values import WALL
from astarlab.worlds.graph import Graph, Node
from astarlab.worlds.grid import Grid
from astarlab.worlds.scene import Scene, Settings, World

VERSION = 1
SYMBOLS = {WALL: "#", 1.0: ".", **{float(digit): str(digit) for digit in range(2, 10)}}
COORDINATES = {"plane": False, "earth": True}


def recognises(source: Source) -> bool:
    return source.text.lstrip().startswith("{")


def read(sources: Sequence[Source], options: Options) -> Scene:
    if len(sources) > 1:
        raise AstarlabError("a scene file holds everything: open one at a time")
    with located(sources[0].name):
        scene = parse(sources[0].text)
    if isinstance(scene.world, Grid):
        scene.world.moves = options.moves or scene.world.moves
        scene.world.corners = options.corners or scene.world.corners
    return scene


def dumps(scene: Scene) -> str:
    """The scene as JSON text, which `parse` reads back whole."""
    return world_part(scene.world) + question_part(scene)


def world_part(world: World) -> str:
    """The long first part of the text. It stays the same while only the question changes."""
    if isinstance(world, Grid):
        body = '"grid":' + _json(_grid_data(world)).replace('","', '",\n"').replace('["', '[\n"')
    else:
        body = '"graph":' + _json(_graph_data(world))
    return f'{{"format":"astarlab","version":{VERSION},\n{body},\n'


def question_part(scene: Scene) -> str:
    return _json(question_data(scene))[1:] + "\n"


def question_data(scene: Scene) -> dict[str, Any]:
    defaults = asdict(Settings())
    chosen = {key: value for key, value in asdict(scene.settings).items() if value != defaults[key]}
    data = {"title": scene.title, "start": scene.start, "goal": scene.goal, "settings": chosen}
    return {**data, "step": scene.step, "style": scene.style}


def parse(text: str | bytes) -> Scene:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise AstarlabError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise AstarlabError("not valid JSON") from None
    return from_data(data)


def from_data(data: Any) -> Scene:
    if not isinstance(data, dict) or data.get("format") != "astarlab":
        raise AstarlabError('not a scene: it lacks "format": "astarlab"')
    if data.get("version") != VERSION:
        raise AstarlabError(
            f"the scene's format version is {data.get('version')!r}, and this astarlab reads "
            f"version {VERSION}: a later astarlab may open it"
        )
    if ("grid" in data) == ("graph" in data):
        raise AstarlabError('a scene holds either a "grid" or a "graph"')
    with _reading("map"):
        world = _grid(data["grid"]) if "grid" in data else _graph(data["graph"])
    return with_question(world, data)


def with_question(world: World, data: dict[str, Any]) -> Scene:
    with _reading("start, goal or settings"):
        start, goal = (
            None if data.get(role) is None else world.node(node_from(data[role]), role)
            for role in ("start", "goal")
        )
        step = data.get("step")
        if step is not None and (type(step) is not int or step < 0):
            raise AstarlabError(f"the scene's step is {step!r}, not a whole number")
        settings = checked_settings(data.get("settings", {}))
        title, style = _text(data.get("title", "")), _text(data.get("style", "plain"))
        return Scene(world, start, goal, settings, title, step, style)


def node_from(value: Any) -> Node:
    """JSON has no tuples, so a cell or a tuple id comes back as a list."""
    return tuple(map(node_from, value)) if isinstance(value, list) else value


def _grid_data(grid: Grid) -> dict[str, Any]:
    others = [cost for cost in grid.floor_costs if cost not in SYMBOLS]
    letters = map(chr, chain(range(97, 123), range(0x100, 0xD800), range(0x10000, 0x110000)))
    terrain = dict(zip(letters, others, strict=False))
    if len(terrain) < len(others):
        raise AstarlabError(f"a scene holds at most {len(terrain):,} different terrain costs")
    symbols = {**SYMBOLS, **{cost: letter for letter, cost in terrain.items()}}
    rows = grid.rows(symbols.__getitem__)
    return {"moves": grid.moves, "corners": grid.corners, "terrain": terrain, "rows": rows}


def _grid(data: Any) -> Grid:
    costs = {symbol: cost for cost, symbol in SYMBOLS.items()} | {"1": 1} | data.get("terrain", {})
    rows = [_text(row) for row in _list(data["rows"])]
    return Grid.from_rows(
        rows, costs, moves=data.get("moves", 4), corners=data.get("corners", "avoid")
    )


def _graph_data(graph: Graph) -> dict[str, Any]:
    positions = graph.positions
    return {
        "coordinates": "earth" if graph.geographic else "plane",
        "schematic": graph.schematic,
        "unit": graph.unit,
        "nodes": [(node, *positions.get(node, ())) for node in graph.nodes],
        "edges": [edge if edge.directed else edge[:3] for edge in graph.edges],
        "table": list(graph.table.items()),
        "table_goal": graph.table_goal,
    }


def _graph(data: Any) -> Graph:
    graph = Graph(
        geographic=choose(COORDINATES, data.get("coordinates", "plane"), "kind of coordinates"),
        schematic=bool(data.get("schematic")),
        unit=_text(data.get("unit", "")),
    )
    for node, *position in map(_list, data.get("nodes", [])):
        graph.add_node(node_from(node), tuple(position) or None)
    for source, target, cost, *rest in map(_list, data["edges"]):
        graph.add_edge(node_from(source), node_from(target), cost, directed=bool(rest and rest[0]))
    table = {node_from(node): h for node, h in data.get("table", [])}
    graph.set_table(table, node_from(data.get("table_goal")))
    return graph


def _json(data: Any) -> str:
    try:
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    except TypeError as error:
        raise AstarlabError(f"a scene's nodes must be text, numbers or tuples: {error}") from None


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r:.40} should be text")
    return value


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError(f"{value!r:.40} should be a list")
    return value


@contextmanager
def _reading(part: str) -> Iterator[None]:
    """JSON of the wrong shape fails in many small ways, which all mean the same to the user."""
    try:
        yield
    except AstarlabError:
        raise
    except KeyError as error:
        raise AstarlabError(f"the scene's {part} lacks {error}") from None
    except (TypeError, ValueError, AttributeError, RecursionError) as error:
        raise AstarlabError(f"the scene's {part} is malformed: {error}") from None
