"""`astarlab solve`: find a path and show it."""

import argparse
import json
import textwrap
from collections.abc import Callable
from dataclasses import asdict, replace
from itertools import product
from pathlib import PurePath
from typing import Any, NamedTuple

from astarlab.analysis.no_path import why_no_path
from astarlab.analysis.verdict import verdict
from astarlab.cli import arguments
from astarlab.cli.output import Status, note, require_not_an_input, say, write_data
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.core.wording import duration, generated_in_words, length, number, plural
from astarlab.formats.exports.route_export import ROUTE_WRITERS, require_on_earth
from astarlab.formats.exports.tree_export import tree_svg
from astarlab.formats.grids.maze import costs_without_symbol, draw_maze
from astarlab.formats.registry import write_atomically
from astarlab.scenes.scene import Scene
from astarlab.solver.algorithms import ALGORITHMS
from astarlab.solver.conventions import USUAL_RULES
from astarlab.solver.fit import algorithm_of, cut_off_by, guarantee, promises_shortest, rules_of
from astarlab.solver.solve import solve
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import has_streets, itinerary
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.problems.puzzle import SlidingPuzzle

MAX_EXPLAINED = 100_000  # cells or nodes: an explanation may visit them all, more than once
MAX_EXACT = 2_000_000  # expansions
MAX_NAMED = 30  # nodes of the path, under a table of steps
OTHER_COST = "~"
TREE_SUFFIX = ".svg"
# Their writers are in formats/slides, which is imported only if one of these is asked for.
FRAME_SUFFIXES = (".gif", ".png", ".tex", ".html")
STEP_FORMATS = ("markdown", "latex", "csv")
Terrain = dict[str, float]  # the characters that --terrain names, with their costs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 found, 1 no path, 2 bad input, 3 limit reached."
    arguments.add_flags(parser, *arguments.FLAGS)
    parser.add_argument(
        "--export",
        type=_export_file,
        metavar="FILE",
        help="write the steps as .gif, .tex (Beamer) or .html, the end as .png, the search tree"
        " as .svg, or the route as .geojson or .gpx",
    )
    parser.add_argument("--steps", choices=STEP_FORMATS, help="print only the table of steps")
    arguments.add_files(parser)


def run(args: argparse.Namespace) -> int:
    if args.steps and args.json:
        raise AstarlabError("--steps and --json both print the result: choose one of them")
    if args.export:
        require_not_an_input(args.export, args.files)
    suffix = PurePath(args.export or "").suffix.lower()
    shows_steps = bool(args.steps) or suffix in FRAME_SUFFIXES
    scene = arguments.read_question(args, by_hand=shows_steps)
    world = scene.world
    if suffix in ROUTE_WRITERS:
        require_on_earth(world)
    result = scene.solve(limit=args.limit, trace=shows_steps)
    shown = result.nearest or result
    if suffix == TREE_SUFFIX:
        tree = tree_svg(world, scene.start, scene.goal, settings=scene.settings, limit=args.limit)
        write_atomically(args.export, tree.encode(errors="replace"))
    elif suffix in FRAME_SUFFIXES:
        _export_frames(scene, result, args.export)
    elif args.export:
        _export(scene, shown.path, args.export)
    arguments.say_notes(scene)
    off_by = _off_by(scene, args, result.path)
    if args.steps:
        _print_steps(scene, result, args.steps)
    elif args.json:
        say(json.dumps(_as_json(result) | ({"off_by": off_by} if off_by else {})))
    else:
        route = ROUTE_TEXTS[world.kind](world, scene, shown, dict(args.terrain or ()))
        lines = route.lines + _summary(scene, result, route.journey)
        lines += [
            f"The {role} is {length(metres)} from the place that you gave"
            for role, metres in off_by.items()
        ]
        lines += _explanation(scene, result, args.limit)
        say("\n".join([*lines, world.credit] if world.credit else lines))
    if result.limited:
        return Status.LIMITED
    return Status.OK if result.found else Status.NO_PATH


class RouteText(NamedTuple):
    """How a path is printed. `ROUTE_TEXTS` makes one for each kind of world."""

    lines: list[str]
    journey: str = ""  # on streets, the distance and the time


def _on_grid(grid: Cells, scene: Scene, result: Result[Any], terrain: Terrain) -> RouteText:
    path: list[Any] = result.path or [scene.start]
    if grid.plain_cost != 1:
        terrain = {".": grid.plain_cost} | terrain
    lines = draw_maze(scene, path, terrain=terrain, other=OTHER_COST).splitlines()
    match [number(cost) for cost in costs_without_symbol(grid, terrain)]:
        case [only]:
            lines.append(f"{OTHER_COST} marks cost {only}")
        case [lowest, *_, highest]:
            lines.append(f"{OTHER_COST} marks other costs, from {lowest} to {highest}")
    return RouteText(lines)


def _on_graph(graph: Graph, scene: Scene, result: Result[Any], terrain: Terrain) -> RouteText:
    """A line for each street with its length, or for each node with the cost so far."""
    if has_streets(graph):
        metres, seconds, legs = itinerary(graph, result.path)
        streets = [(leg.name or "(unnamed)", length(leg.metres)) for leg in legs]
        return RouteText(_columns(streets), f"{length(metres)}, {duration(seconds)}")
    stops = zip(result.path, result.costs, strict=True)
    return RouteText(_columns([(graph.name(node), number(cost)) for node, cost in stops]))


def _on_puzzle(
    puzzle: SlidingPuzzle, scene: Scene, result: Result[Any], terrain: Terrain
) -> RouteText:
    tiles = " ".join(map(str, puzzle.tiles_moved(result.path)))
    return RouteText(textwrap.wrap(f"Slide {tiles}", 100) if tiles else [])


def _columns(rows: list[tuple[str, str]]) -> list[str]:
    width = max((len(name + amount) for name, amount in rows), default=0)
    return [f"{name}  {amount.rjust(width - len(name))}" for name, amount in rows]


ROUTE_TEXTS: dict[str, Callable[[Any, Scene, Result[Any], Terrain], RouteText]] = {
    "grid": _on_grid,
    "hex": _on_grid,
    "graph": _on_graph,
    "puzzle": _on_puzzle,
}


def _off_by(scene: Scene, args: argparse.Namespace, path: list[Node]) -> dict[str, float]:
    """How far each end is from the place that was typed, in metres, if it is not there."""
    world, goals = scene.world, path[-1:] or scene.goals
    ends = {
        "start": [(args.start, scene.start)] if args.start else [],
        "goal": list(product(args.goal or (), goals)),
    }
    least = {
        role: min((world.off_by(*pair) for pair in pairs), default=0)
        for role, pairs in ends.items()
    }
    return {role: metres for role, metres in least.items() if round(metres)}


def _export_file(name: str) -> str:
    if PurePath(name).suffix.lower() not in (
        suffixes := [*FRAME_SUFFIXES, TREE_SUFFIX, *ROUTE_WRITERS]
    ):
        raise argparse.ArgumentTypeError(f"{name!r} should end in {' or '.join(suffixes)}")
    return name


def _export(scene: Scene, path: list[Node], file: str) -> None:
    if not path:
        note(f"There is no route, so {file} is not written")
        return
    title = f"{scene.title}: from {scene.world.name(path[0])} to {scene.world.name(path[-1])}"
    write = ROUTE_WRITERS[PurePath(file).suffix.lower()]
    write_atomically(file, write(require_on_earth(scene.world), path, title).encode())


def _export_frames(scene: Scene, result: Result[Any], file: str) -> None:
    from astarlab.formats.slides.writers import FRAME_WRITERS
    from astarlab.steps.frames import Frames
    from astarlab.steps.traced import TracedSearch

    frames, suffix = Frames(TracedSearch.of(scene.bare(), result)), PurePath(file).suffix.lower()
    write_atomically(file, FRAME_WRITERS[suffix](frames))
    if frames.sampling and suffix != ".png":
        note(f"{file}: {frames.sampling}")


def _print_steps(scene: Scene, result: Result[Any], kind: str) -> None:
    """Only the table goes to standard output, so that it can be saved as a file."""
    from astarlab.formats.slides.tables import TABLE_WRITERS
    from astarlab.steps.table import outcome_in_words, table_of
    from astarlab.steps.traced import TracedSearch

    search = TracedSearch.of(scene.bare(), result)
    write_data(TABLE_WRITERS[kind](table_of(search)).encode(errors="replace"))
    note(outcome_in_words(search, MAX_NAMED))


def _as_json(result: Result[Any]) -> dict[str, object]:
    counts = {"generated": result.generated, "branching_factor": result.branching_factor}
    return {
        "found": result.found,
        "cost": result.cost if result.found else None,
        "path": result.path,
        "costs": result.costs,
        "expanded": result.expanded,
        "limited": result.limited,
        **({"cutoff": True} if result.cutoff else {}),
        **({} if result.generated is None else counts),
        **({"waypoints": result.waypoints} if result.waypoints else {}),
        **({"nearest": _as_json(result.nearest)} if result.nearest else {}),
    }


def _summary(scene: Scene, result: Result[Any], journey: str) -> list[str]:
    name, unit, shown = scene.world.name, scene.world.unit, result.nearest or result
    route = f"from {name(scene.start)} to {' or '.join(map(name, result.path[-1:] or scene.goals))}"
    if scene.settings.visit_all:
        route = f"from {name(scene.start)} through {plural(len(scene.goals), 'goal')}"
    cost = journey or (f"{number(shown.cost)} {unit}" if unit else f"cost {number(shown.cost)}")
    work = f"{result.expanded:,} expanded"
    if result.cutoff:
        lines = [f"{cut_off_by(scene.settings)} {route}: {work}; there may be a path"]
    elif result.limited:
        lines = [f"Limit reached {route}: {work}; there may still be a path"]
    elif not result.found:
        lines = [f"No path {route}: {work}"]
    elif journey:
        lines = [f"Path {route}: {journey}, {work}"]
    else:
        step = "straight line" if algorithm_of(scene.settings).promise == "any angle" else "step"
        lines = [f"Path {route}: {plural(len(result.path) - 1, step)}, {cost}, {work}"]
    if result.nearest:
        lines.append(f"Nearest is {name(shown.path[-1])}: {cost}")
    if shown.waypoints:
        lines.append(f"Waypoints: {' '.join(map(name, shown.waypoints))}")
    settings = scene.settings
    if settings.algorithm in ALGORITHMS or rules_of(settings, scene.world) != USUAL_RULES:
        lines[:0] = [
            f"{algorithm_of(settings).title}: {guarantee(settings, scene.world)}",
            generated_in_words(result.generated or 0, result.branching_factor),
        ]
    return lines


def _explanation(scene: Scene, result: Result[Any], limit: int | None) -> list[str]:
    """Say why there is no path, or judge a path that may not be the shortest."""
    world, settings = scene.world, scene.settings
    has_callers_limit = result.limited and result.expanded == limit
    if has_callers_limit or world.numbering.size > MAX_EXPLAINED:
        return []
    if not result.found and not result.limited:
        no_path = why_no_path(
            world, scene.start, scene.goal, agent=settings.agent, visit_all=settings.visit_all
        )
        if no_path:  # the summary has named the nearest node, if that was asked for
            return (replace(no_path, nearest=None) if result.nearest else no_path).lines()
    if promises_shortest(settings, world) and not result.limited:
        return []
    # A shortest solution of a hard puzzle can take minutes, and nobody has asked for one.
    best = None if world.is_finite else solve(world, scene.start, scene.goal, limit=MAX_EXACT)
    judged = verdict(world, scene.start, scene.goal, result=result, best=best, **asdict(settings))
    flags = (f"--{n.replace('_', '-')} {v}" for n, v in judged.fix.items() if v is not None)
    is_a_convention = judged.fix.keys() & {"repeats", "goal_test", "depth"}
    fix = f"{judged.fix_title}: {' '.join(flags)}" if is_a_convention else ""
    return [line for line in (judged.summary, judged.cause, fix) if line]
