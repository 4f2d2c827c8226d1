"""`astarlab compare`: every algorithm on one question, as a table."""

import argparse
import json
import math
from dataclasses import asdict

from astarlab.analysis.compare import compare
from astarlab.analysis.rounding import percent
from astarlab.cli import arguments
from astarlab.cli.output import Status, say
from astarlab.core.nodes import Node
from astarlab.core.result import Comparison
from astarlab.core.wording import number
from astarlab.scenes.scene import Scene

HEADINGS = ("Cost", "Excess", "Expanded", "Generated", "b*", "Peak", "Time")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 found, 1 no path, 2 bad input, 3 every one reached the limit."
    arguments.add_flags(parser, "--from", "--to", "--heuristic", "--weight", "--ties", "--agent")
    arguments.add_flags(parser, "--depth", "--course", "--order", "--repeats", "--goal-test")
    arguments.add_flags(parser, "--visit-all", "--limit", "--json")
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


def _print_table(scene: Scene, rows: list[Comparison]) -> None:
    from rich import box  # slow to import, so only where a table is seen
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    table.add_column("Algorithm", overflow="fold")
    for heading in HEADINGS:
        table.add_column(heading, justify="right", overflow="fold")
    for row in rows:
        cost = number(row.cost) if row.found else row.ending
        factor = "" if row.branching_factor is None else f"{row.branching_factor:.2f}"
        work = f"{row.expanded:,}", f"{row.generated:,}", factor, f"{row.peak_frontier:,}"
        table.add_row(row.title, cost, _excess(row.excess), *work, f"{row.seconds * 1000:,.1f} ms")
    # Names come from the user's file, so they do not go through rich, which reads markup.
    ends: list[Node] = [scene.start, *scene.goals]
    start, *goals = map(scene.world.name, ends)
    say(f"From {start} to {(' and ' if scene.settings.visit_all else ' or ').join(goals)}")
    console = Console(color_system=None)
    with console.capture() as text:  # On a closed pipe rich exits with 1, which means "no path".
        console.print(table)
    say(text.get(), end="")


def _excess(share: float | None) -> str:
    if share is None:
        return ""
    return f"{'-' if share < 0 else ''}{percent(abs(share))}"
