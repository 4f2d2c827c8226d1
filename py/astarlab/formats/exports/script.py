"""A scene as a short Python script that repeats its search with the installed library."""

import math
import textwrap
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.formats.scene import link, scene_json
from astarlab.formats.scene.world_json import cells_data
from astarlab.scenes.choices import settings_used
from astarlab.scenes.scene import Scene
from astarlab.solver.settings import DEFAULTS
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.world import World

SCENE_FILE = "scene.json"
# The largest map that is written out in the script.
MAX_COLUMNS, MAX_ROWS, MAX_TERRAINS, MAX_LISTED_EDGES = 90, 45, 26, 60
LINE = 96
PRINTS = [f'print("{name}:", result.{name})' for name in ("path", "cost", "expanded")]


def needs_file(scene: Scene) -> bool:
    """Whether the script reads its map from `SCENE_FILE`, which has to be saved beside it."""
    return (
        scene.world.is_finite
        and not WRITERS[scene.world.kind](scene.world)
        and len(_link(scene.world)) > link.MAX_SHARED_LINK
    )


def python_script(scene: Scene, *, with_code: bool = False) -> str:
    """Nothing in the scene becomes code, except its own heuristic if `with_code` asks for that."""
    scene_json.require_scene(scene)
    if scene.start is None:
        raise AstarlabError("there is no start: name one")
    parts = [_literal(scene.title)] if scene.title else []
    if scene.is_written:
        if not (with_code and scene.code.is_used):
            raise AstarlabError("this problem is Python code that has not been run: run it first")
        return "\n\n".join([*parts, *_written_problem(scene)]) + "\n"
    if scene.code.is_used and with_code and scene.goals:
        parts.append("import math")  # the page gives it to the user's code
    parts += ["import astarlab as al", _world(scene)]
    if not scene.goals:
        return "\n\n".join([*parts, _distances(scene)]) + "\n"
    chosen = {name: _literal(value) for name, value in scene.settings.chosen.items()}
    if scene.has_own_search and with_code:
        return "\n\n".join([*parts, f"\n{scene.code.text.strip()}\n", _own_search(scene)]) + "\n"
    if scene.code.is_used and with_code:
        parts.append(f"\n{scene.code.text.strip()}\n")
        chosen["heuristic"] = "heuristic"
    elif scene.code.is_used:
        parts.append(f"# The scene's own {scene.code.mode} is left out, so the result may differ.")
    goals = ", ".join(map(_literal, scene.goals))
    ends = [_literal(scene.start), f"{{{goals}}}" if len(scene.goals) > 1 else goals]
    options = (f"{name}={value}" for name, value in chosen.items())
    search = [_wrapped("result = al.solve(", ["world", *ends, *options], ")"), *PRINTS]
    if scene.settings.waypoints:
        search.append('print("waypoints:", result.waypoints)')
    if scene.settings.nearest:
        search.append('if result.nearest:\n    print("nearest:", result.nearest.path)')
    return "\n\n".join([*parts, "\n".join(search)]) + "\n"


def _own_search(scene: Scene) -> str:
    settings = settings_used(scene)
    options = {name: vars(settings)[name] for name in ("heuristic", "agent", "order", "visit_all")}
    chosen = [
        f"{name}={_literal(value)}" for name, value in options.items() if value != DEFAULTS[name]
    ]
    ends = [_literal(scene.start), f"{{{', '.join(map(_literal, scene.goals))}}}"]
    call = _wrapped("result = al.run_search(", ["search", "world", *ends, *chosen], ")")
    terms = ", consistent_only=True" if scene.code.consistent_only else ""
    return "\n".join([call, *PRINTS, f"print(al.check_search(search{terms}))"])


def _written_problem(scene: Scene) -> list[str]:
    chosen = (f"{n}={_literal(v)}" for n, v in scene.settings.chosen.items())
    own_h = ['heuristic=globals().get("heuristic")'] if scene.has_own_h else []
    call = _wrapped("result = al.solve(", ["world", "start", "is_goal", *chosen, *own_h], ")")
    search = "\n".join(["world = al.StateSpace(successors)", call, *PRINTS])
    return ["import math", "import astarlab as al", f"{scene.code.text.strip()}\n", search]


def _distances(scene: Scene) -> str:
    agent = f", agent={_literal(scene.settings.agent)}" if scene.settings.agent > 1 else ""
    return (
        f"distances = al.distances_from(world, {_literal(scene.start)}{agent})\n"
        "for node, cost in distances.items():\n"
        "    print(node, cost)"
    )


def _world(scene: Scene) -> str:
    world = scene.world
    if code := WRITERS[world.kind](world):
        return code
    if needs_file(scene):
        return (
            "# The map is too large to write here: save its scene file beside this script.\n"
            f'world = al.load("{SCENE_FILE}").world'
        )
    packed, width = _link(world), LINE - 6
    lines = (f'    "{packed[at : at + width]}"\n' for at in range(0, len(packed), width))
    return f"# The map, packed as in a shared link.\nworld = al.loads(\n{''.join(lines)}).world"


def _link(world: World) -> str:
    return link.MARKER + link.pack(Scene(world))


def _cells(class_name: str, grid: Cells) -> str | None:
    if grid.width > MAX_COLUMNS or grid.height > MAX_ROWS:
        return None
    data = cells_data(grid)
    if len(data["terrain"]) > MAX_TERRAINS:
        return None
    arguments = ["\n".join(['"""', *data["rows"], '"""'])]
    for name, rule in grid.rules.items():
        if rule != Grid(1, 1).rules[name]:
            arguments.append(f"{name}={_literal(rule)}")
    if data["terrain"]:
        arguments.append(_mapping("terrain=", data["terrain"]))
    return _wrapped(f"world = al.{class_name}.from_text(", arguments, ")")


def _graph(graph: Graph) -> str | None:
    """Nodes and edges keep their order, because ties depend on it."""
    if (
        max(len(graph.edges), len(graph.nodes)) > MAX_LISTED_EDGES
        or graph.streets.rules
        or graph.has_stops
    ):
        return None
    placed = graph.positions
    named_by_edges = dict.fromkeys(node for edge in graph.edges for node in edge[:2])
    one_way = {edge.directed for edge in graph.edges}
    if len(one_way) == 1 and list(named_by_edges) == list(graph.nodes):
        arguments = [_wrapped("[", (_literal(edge[:3]) for edge in graph.edges), "]")]
        if True in one_way:
            arguments.append("directed=True")
        if placed and graph.geographic:
            arguments.append(_mapping("latlon=", {node: at[::-1] for node, at in placed.items()}))
        elif placed:
            arguments.append(_mapping("positions=", placed))
        lines = [_wrapped("world = al.Graph.from_edges(", arguments, ")")]
    else:
        lines = [f"world = al.Graph({'geographic=True' if graph.geographic else ''})"]
        lines.append(_mapping("positions = ", {node: placed.get(node) for node in graph.nodes}))
        lines.append("for node, at in positions.items():\n    world.add_node(node, at)")
        lines.append(_wrapped("edges = [", (_literal(edge[:4]) for edge in graph.edges), "]"))
        lines.append("for source, target, cost, one_way in edges:")
        lines.append("    world.add_edge(source, target, cost, directed=one_way)")
    if graph.schematic and placed:
        lines.append("world.schematic = True  # the positions are only for drawing")
    if graph.labels:
        lines.append(_mapping("world.labels = ", graph.labels))
    if graph.table:
        goal = [] if graph.table_goal is None else [f"goal={_literal(graph.table_goal)}"]
        lines.append(_wrapped("world.set_table(", [_mapping("", graph.table), *goal], ")"))
    return "\n".join(lines)


# Each returns the code that builds a world, or None if the world is too large for that.
WRITERS: dict[str, Callable[[Any], str | None]] = {
    "grid": partial(_cells, "Grid"),
    "hex": partial(_cells, "HexGrid"),
    "graph": _graph,
    "puzzle": lambda puzzle: f"world = al.SlidingPuzzle({puzzle.size})",
}


def _mapping(before: str, values: Mapping[Any, Any]) -> str:
    pairs = (f"{_literal(key)}: {_literal(value)}" for key, value in values.items())
    return _wrapped(before + "{", pairs, "}")


def _wrapped(opening: str, parts: Iterable[str], closing: str) -> str:
    """Put the parts on one line if they fit, or else each on its own line."""
    items = list(parts)
    line = opening + ", ".join(items) + closing
    if len(line) <= LINE and "\n" not in line:
        return line
    body = textwrap.indent("".join(f"{item},\n" for item in items), "    ")
    return f"{opening}\n{body}{closing}"


def _literal(value: object) -> str:
    """Write a plain value as Python. The repr of any other type could be unsafe code."""
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if type(value) in (str, int, bool, type(None)):
        return repr(value)
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else f'float("{float(value)}")'
    raise AstarlabError(f"a script cannot hold {value!r}: use strings, numbers or tuples of them")
