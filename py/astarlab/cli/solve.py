"""`astarlab solve`: find a path and show it."""

import argparse
import json
from dataclasses import asdict
from typing import Any

from astarlab.cli.arguments import (
    Commands,
    add_files,
    add_question,
    read_question,
    say_notes,
    whole_number,
)
from astarlab.cli.status import Status
from astarlab.formats.maze import costs_without_symbol, draw_maze
from astarlab.result import Result
from astarlab.search.settings import algorithm_of
from astarlab.solving import solve
from astarlab.wording import node_name, number, plural
from astarlab.worlds.graph import Graph, Node
from astarlab.worlds.grid import Grid
from astarlab.worlds.scene import Scene

OTHER_COST = "~"


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "solve",
        help="find a path through a maze, a road map or a scene",
        epilog="Exit status: 0 found, 1 no path, 2 bad input, 3 limit reached.",
    )
    add_question(parser)
    parser.add_argument("--limit", type=whole_number, metavar="N", help="stop after N expansions")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add_files(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    scene = read_question(args)
    world = scene.world
    result = solve(world, scene.start, scene.goal, **asdict(scene.settings), limit=args.limit)
    shown = result.nearest or result
    if args.json:
        print(json.dumps(_as_json(result)))
    else:
        if isinstance(world, Grid):
            route = _drawing(scene, world, shown.path or [scene.start], dict(args.terrain or ()))
        else:
            route = _stops(shown)
        say_notes(scene)
        print(route + "\n".join(_summary(scene, result)))
    if result.limited:
        return Status.LIMITED
    return Status.OK if result.found else Status.NO_PATH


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
        **({"waypoints": result.waypoints} if result.waypoints else {}),
        **({"nearest": _as_json(result.nearest)} if result.nearest else {}),
    }


def _stops(result: Result[Any]) -> str:
    """A line for each stop, with the cost so far."""
    stops = [
        (node_name(node), number(cost))
        for node, cost in zip(result.path, result.costs, strict=True)
    ]
    width = max((len(name + cost) for name, cost in stops), default=0)
    return "".join(f"{name}  {cost.rjust(width - len(name))}\n" for name, cost in stops)


def _summary(scene: Scene, result: Result[Any]) -> list[str]:
    goals = result.path[-1:] or scene.goals
    route = f"from {node_name(scene.start)} to {' or '.join(map(node_name, goals))}"
    work = f"{result.expanded:,} expanded"
    algorithm, shown = algorithm_of(scene.settings), result.nearest or result
    if result.limited:
        lines = [f"Limit reached {route}: {work}; there may still be a path"]
    elif not result.found:
        lines = [f"No path {route}: {work}"]
    else:
        leg = "straight line" if algorithm.promise == "any angle" else "step"
        length = f"{plural(len(result.path) - 1, leg)}, {_cost(scene, result)}"
        lines = [f"Path {route}: {length}, {work}"]
    if result.nearest:
        lines.append(f"Nearest is {node_name(shown.path[-1])}: {_cost(scene, shown)}")
    if shown.waypoints:
        lines.append(f"Waypoints: {' '.join(map(node_name, shown.waypoints))}")
    if scene.settings.algorithm != "auto":
        lines.insert(0, f"{algorithm.title}: {algorithm.guarantee}")
    return lines


def _cost(scene: Scene, result: Result[Any]) -> str:
    unit = scene.world.unit if isinstance(scene.world, Graph) else ""
    return f"{number(result.cost)} {unit}" if unit else f"cost {number(result.cost)}"
