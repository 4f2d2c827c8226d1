"""`astarlab generate`: print a random maze that `solve` can read."""

import argparse
import random
import sys
from dataclasses import replace

from astarlab.cli.arguments import Commands, whole_number
from astarlab.cli.status import Status
from astarlab.formats import draw_maze
from astarlab.worlds.generators import GENERATORS, generate

# The styles that read back whatever the maze, with no option given.
STYLE_NAMES = ("barred", "plain", "lettered")


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("generate", help="print a random maze")
    add = parser.add_argument
    add("kind", nargs="?", choices=GENERATORS, default="scatter", help="default: %(default)s")
    add("--width", type=whole_number, default=15, metavar="N", help="default: %(default)s")
    add("--height", type=whole_number, default=7, metavar="N", help="default: %(default)s")
    add("--walls", type=float, default=0.3, metavar="SHARE", help="0 to 1 (default: %(default)s)")
    add("--seed", type=whole_number, metavar="N", help="default: a new one each time")
    add("--solvable", action="store_true", help="make sure that there is a path")
    add("--moves", type=int, choices=(4, 8), default=4, help="the moves that --solvable may use")
    add("--style", choices=STYLE_NAMES, default="barred", help="default: %(default)s")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    scene = generate(
        args.kind,
        width=args.width,
        height=args.height,
        seed=seed,
        walls=args.walls,
        solvable=args.solvable,
        moves=args.moves,
    )
    print(f"{scene.title}: {'; '.join(scene.notes)}", file=sys.stderr)
    print(draw_maze(replace(scene, style=args.style)), end="")
    return Status.OK
