"""`astarlab solve`: find a path and show it."""

import argparse
import json
import sys
from dataclasses import asdict, replace
from typing import Any

from astarlab.cli.arguments import Commands, add_files, add_search, read_scene, whole_number
from astarlab.cli.status import Status
from astarlab.errors import AstarlabError
from astarlab.formats.maze import costs_without_symbol, draw_maze
from astarlab.result import Result
from astarlab.search.settings import fitted
from astarlab.solving import solve
from astarlab.wording import node_name, number, plural
from astarlab.worlds.graph import Graph, Node
from astarlab.worlds.grid import Grid
from astarlab.worlds.scene import Scene, Settings, World

OTHER_COST = "~"


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "solve",
        help="find a path through a maze, a road map or a scene",
        epilog="Exit status: 0 found, 1 no path, 2 bad input, 3 limit reached.",
    )
    parser.add_argument("--from", dest="start", metavar="A", help="a cell such as 3,4, or a name")
    parser.add_argument("--to", dest="goal", metavar="B", help="likewise; default: as marked")
    add_search(parser)
    parser.add_argument("--limit", type=whole_number, metavar="N", help="stop after N expansions")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add_files(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    scene = read_scene(args)
    world = scene.world
    start = _end(world, args.start, scene.start, "start", "--from")
    goal = _end(world, args.goal, scene.goal, "goal", "--to")
    scene = _with_settings(replace(scene, start=start, goal=goal), args)
    result = solve(world, start, goal, **asdict(scene.settings), limit=args.limit)

    if args.json:
        report = json.dumps(_as_json(result))
    elif isinstance(world, Grid):
        drawing = _drawing(scene, world, result.path or [start], dict(args.terrain or ()))
        report = drawing + _summary(scene, result)
    else:
        report = _stops(result) + _summary(scene, result)
    if not args.json:
        print(": ".join(filter(None, (scene.title, "; ".join(scene.notes)))), file=sys.stderr)
    print(report)
    if result.limited:
        return Status.LIMITED
    return Status.OK if result.found else Status.NO_PATH


def _end(world: World, typed: str | None, marked: Node | None, role: str, flag: str) -> Node:
    if typed is not None:
        return world.find(typed, role)
    if marked is None:
        example = "X,Y" if isinstance(world, Grid) else "NAME"
        raise AstarlabError(f"the map marks no {role}: name one with {flag} {example}")
    return marked


def _with_settings(scene: Scene, args: argparse.Namespace) -> Scene:
    """A flag overrides the scene's setting. The notes tell what became of the scene's others."""
    settings = asdict(fitted(scene).settings)
    notes = list(scene.notes)
    for name, saved in asdict(scene.settings).items():
        if (flag := getattr(args, name, None)) is not None:
            settings[name] = flag
        elif settings[name] != saved:
            notes.append(f"its {name} {saved!r} does not apply here, so the default is used")
        elif saved != getattr(Settings(), name):
            notes.append(f"{name} {saved}")
    return replace(scene, settings=Settings(**settings), notes=tuple(notes))


def _drawing(scene: Scene, grid: Grid, path: list[Node], terrain: dict[str, float]) -> str:
    drawing = draw_maze(scene, path, terrain=terrain, other=OTHER_COST)
    match [number(cost) for cost in costs_without_symbol(grid, terrain)]:
        case [only]:
            return f"{drawing}{OTHER_COST} marks cost {only}\n"
        case [lowest, *_, highest]:
            return f"{drawing}{OTHER_COST} marks other costs, from {lowest} to {highest}\n"
    return drawing


def _as_json(result: Result[Any]) -> dict[str, object]:
    return {
        "found": result.found,
        "cost": result.cost if result.found else None,
        "path": result.path,
        "costs": result.costs,
        "expanded": result.expanded,
        "limited": result.limited,
    }


def _stops(result: Result[Any]) -> str:
    """A line for each stop, with the cost so far."""
    stops = [
        (node_name(node), number(cost))
        for node, cost in zip(result.path, result.costs, strict=True)
    ]
    width = max((len(name + cost) for name, cost in stops), default=0)
    return "".join(f"{name}  {cost.rjust(width - len(name))}\n" for name, cost in stops)


def _summary(scene: Scene, result: Result[Any]) -> str:
    route = f"from {node_name(scene.start)} to {node_name(scene.goal)}"
    work = f"{result.expanded:,} expanded"
    if result.limited:
        return f"Limit reached {route}: {work}; there may still be a path"
    if not result.found:
        return f"No path {route}: {work}"
    unit = scene.world.unit if isinstance(scene.world, Graph) else ""
    cost = f"{number(result.cost)} {unit}" if unit else f"cost {number(result.cost)}"
    return f"Path {route}: {plural(len(result.path) - 1, 'step')}, {cost}, {work}"
