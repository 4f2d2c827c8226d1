"""Arguments that several commands share."""

import argparse
import sys
from dataclasses import fields
from typing import TypeAlias

from astarlab import formats
from astarlab.formats.options import DECIMAL_MARKS
from astarlab.search.heuristics import HEURISTICS
from astarlab.solving import ALGORITHM_NAMES
from astarlab.worlds.scene import Scene
from astarlab.worlds.steps import CORNERS

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_files(parser: argparse.ArgumentParser) -> None:
    """The files of one map, and a flag for each field of `formats.Options`."""
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a map and its companions, or a shared link; - is standard input",
    )
    add = parser.add_argument_group("reading").add_argument
    add("--moves", type=int, choices=(4, 8), help="default: 4, or 8 on a Moving AI map")
    add("--corners", choices=CORNERS, help="whether diagonals brush walls (default: avoid)")
    add("--wall", metavar="CHAR", help="the character that is a wall, such as 0 or 1")
    add(
        "--terrain",
        type=_terrain,
        action="append",
        metavar="CHAR=COST",
        help="the cost of a further character; may be repeated",
    )
    add("--directed", action=argparse.BooleanOptionalAction, help="whether roads are one-way")
    add("--cost", metavar="COLUMN", help="the column that holds the costs")
    add("--decimal", choices=DECIMAL_MARKS, help="the decimal mark, where a number leaves it open")
    add("--encoding", metavar="NAME", help="default: UTF-8")


def read_scene(args: argparse.Namespace) -> Scene:
    """The scene that the arguments of `add_files` name."""
    options = {field.name: getattr(args, field.name) for field in fields(formats.Options)}
    files = [
        ("standard input", sys.stdin.buffer.read()) if name == "-" else formats.named_bytes(name)
        for name in args.files
    ]
    return formats.read(files, **options | {"terrain": dict(args.terrain or ())})


def add_search(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--algorithm", choices=ALGORITHM_NAMES, help="default: auto")
    parser.add_argument("--heuristic", choices=HEURISTICS, help="default: one that fits the map")


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, zero or more")
    return int(text)


def _terrain(text: str) -> tuple[str, float]:
    symbol, _, cost = text.rpartition("=")
    try:
        return symbol, float(cost)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not CHAR=COST, such as r=0.25") from None
