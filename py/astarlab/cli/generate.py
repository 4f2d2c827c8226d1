"""`astarlab generate`: print a random map that `solve` can read."""

import argparse
import random
from dataclasses import replace

from astarlab.cli.arguments import EXERCISE, whole_number
from astarlab.cli.output import Status, note, write_data
from astarlab.core.errors import AstarlabError
from astarlab.formats.grids.maze import draw_maze
from astarlab.formats.registry import dumps
from astarlab.scenes.generators import GENERATORS, generate

# Every maze can be read back from these styles, with no option.
STYLE_NAMES = ("barred", "plain", "lettered")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("kind", nargs="?", choices=GENERATORS, default="scatter", help="default: %(default)s")
    add("--width", type=whole_number, metavar="N", help="default: the kind's own")
    add("--height", type=whole_number, metavar="N", help="default: the kind's own")
    add("--walls", type=float, metavar="SHARE", help=_share_help("walls"))
    add("--loops", type=float, metavar="SHARE", help=_share_help("loops"))
    add("--seed", type=whole_number, metavar="N", help="default: a new one each time")
    add("--solvable", action="store_true", help="make sure that there is a path")
    add("--moves", type=int, choices=(4, 8), default=4, help="the moves that --solvable may use")
    add("--style", choices=STYLE_NAMES, help="default: the kind's own")
    for flag, details in EXERCISE.items():
        add(flag, **details)


def run(args: argparse.Namespace) -> int:
    is_grid = GENERATORS[args.kind].size is not None
    if args.style and not is_grid:
        raise AstarlabError(f"--style applies to grids, not to {args.kind}")
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    scene = generate(
        args.kind,
        width=args.width,
        height=args.height,
        seed=seed,
        walls=args.walls,
        loops=args.loops,
        solvable=args.solvable,
        moves=args.moves,
        nodes=args.nodes,
        steps=args.steps,
        trap=args.trap,
    )
    note(f"{scene.title}: {'; '.join(scene.notes)}")
    scene = replace(scene, style=args.style or scene.style)
    write_data((draw_maze(scene) if is_grid else dumps(scene)).encode())
    return Status.OK


def _share_help(option: str) -> str:
    rows = [row for row in GENERATORS.values() if option in row.options]
    kinds = " and ".join(f"{row.name} (default: {row.options[option]})" for row in rows)
    return f"0 to 1, for {kinds}"
