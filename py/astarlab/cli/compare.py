"""`astarlab compare`: every algorithm on one question, as a table."""

import argparse
import json
import math
from dataclasses import asdict

from astarlab.analysis.compare import Comparisons, compare
from astarlab.cli import arguments
from astarlab.cli.output import Status, say
from astarlab.core.nodes import Node
from astarlab.core.result import Comparison
from astarlab.scenes.scene import Scene


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 found, 1 no path, 2 bad input, 3 every one reached the limit."
    arguments.add_flags(parser, "--from", "--to", "--heuristic", "--weight", "--ties", "--agent")
    arguments.add_flags(parser, "--depth", "--course", "--order", "--repeats", "--goal-test")
    arguments.add_flags(parser, "--width", "--visit-all", "--limit", "--json")
    arguments.add_files(parser)


def run(args: argparse.Namespace) -> int:
    scene = arguments.read_question(args)
    settings = asdict(scene.settings)
    rows = compare(scene.world, scene.start, scene.goal, limit=args.limit, **settings)
    arguments.say_notes(scene)
    if args.json:
        say(json.dumps([_as_json(row) for row in rows]))
    else:
        _print_table(scene, rows)
    if any(row.found for row in rows):
        return Status.OK
    return Status.LIMITED if all(row.limited for row in rows) else Status.NO_PATH


def _as_json(row: Comparison) -> dict[str, object]:
    return {name: None if value == math.inf else value for name, value in asdict(row).items()}


def _print_table(scene: Scene, rows: Comparisons) -> None:
    from rich import box  # slow to import, so only where a table is seen
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for at, heading in enumerate(rows.HEADINGS):
        table.add_column(heading, justify="right" if at else "left", overflow="fold")
    for cells in rows.cells():
        table.add_row(*cells)
    # Names come from the user's file, so they do not go through rich, which reads markup.
    ends: list[Node] = [scene.start, *scene.goals]
    start, *goals = map(scene.world.name, ends)
    say(f"From {start} to {(' and ' if scene.settings.visit_all else ' or ').join(goals)}")
    console = Console(color_system=None)
    with console.capture() as text:  # On a closed pipe rich exits with 1, which means "no path".
        console.print(table)
    say(text.get(), end="")
