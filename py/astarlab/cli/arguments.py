"""Arguments that several commands share."""

import argparse
import sys
from dataclasses import fields, replace
from typing import Any

from astarlab.cli.output import note
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.formats.choosing import FORMATS
from astarlab.formats.options import DECIMAL_MARKS, NAMES, PROFILES, Options
from astarlab.formats.registry import named_bytes, read, with_companions
from astarlab.formats.text.source import read_stream
from astarlab.scenes.scene import Scene
from astarlab.search.frontier import TIES
from astarlab.solver.algorithms import ALGORITHM_NAMES, USUAL
from astarlab.solver.conventions import COURSES, GOAL_TESTS, REPEATS
from astarlab.solver.fit import algorithm_of, usable
from astarlab.solver.heuristics import HEURISTICS
from astarlab.solver.settings import DEFAULTS, Settings
from astarlab.worlds.grid.steps import CORNERS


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


class AddsUp(argparse.Action):
    """The answers to several questions can follow each other, as in --columns A --columns B."""

    def __call__(self, parser: Any, given: Any, value: Any, flag: str | None = None) -> None:
        setattr(given, self.dest, ",".join(filter(None, (getattr(given, self.dest), value))))


SWITCH = argparse.BooleanOptionalAction
Flags = dict[str, dict[str, Any]]  # each with the keyword arguments of `add_argument`

# A flag for each field of `Options`.
READING: Flags = {
    "--read-as": {"choices": FORMATS, "help": "the format, if the file could be several"},
    "--hex": {"action": SWITCH, "help": "whether a text maze or a matrix is of hexagons"},
    "--moves": {"type": int, "choices": (4, 8), "help": "default: 4, or 8 on a Moving AI map"},
    "--corners": {"choices": CORNERS, "help": "whether diagonals touch walls (default: avoid)"},
    "--wall": {"metavar": "CHAR", "help": "the character that is a wall, such as 0 or 1"},
    "--terrain": {"type": _terrain, "action": "append", "help": "CHAR=COST; may be repeated"},
    "--legend": {
        "action": AddsUp,
        "metavar": "SYMBOL=ROLE,...",
        "help": "such as 'X=wall,s=start,g=goal,~=3'",
    },
    "--directed": {"action": SWITCH, "help": "whether roads are one-way"},
    "--ends": {"metavar": "FROM,TO", "help": "the two columns of an edge's ends"},
    "--cost": {"metavar": "COLUMN", "help": "the column of costs, straight-line, or none for 1"},
    "--columns": {
        "action": AddsUp,
        "metavar": "ROLE=COLUMN,...",
        "help": "such as node=Stadt,lat=Breite,lon=Länge",
    },
    "--names": {"choices": NAMES, "help": "loose ignores case and accents in the names of nodes"},
    "--header": {"action": SWITCH, "help": "whether a table's first row is names or counts"},
    "--part": {"metavar": "NAME", "help": "a sheet, a variable, or such as 'lines 4 to 12'"},
    "--decimal": {"choices": DECIMAL_MARKS, "help": "the decimal mark, if the file is unclear"},
    "--profile": {"choices": PROFILES, "help": "who travels the streets (default: car)"},
    "--fastest": {"action": "store_true", "default": None, "help": "streets cost time, not length"},
    "--encoding": {"metavar": "NAME", "help": "default: UTF-8"},
}
# The options of generate("exercise").
EXERCISE: Flags = {
    "--nodes": {"type": whole_number, "metavar": "N", "help": "of an exercise (default: 8)"},
    "--steps": {"type": whole_number, "metavar": "N", "help": "its expansions (default: 6)"},
    "--trap": {"metavar": "NAME", "help": "what it has to show: cheaper, greedy or reopening"},
}
# The ends of the path, a flag for each field of `Settings`, and how to run. `solve` takes them all.
FLAGS: Flags = {
    "--from": {"dest": "start", "help": "a cell such as 3,4, or a name; default: the marked start"},
    "--to": {"dest": "goal", "action": "append", "help": "a cell or a name; may be repeated"},
    "--algorithm": {"choices": ALGORITHM_NAMES, "help": "default: auto"},
    "--heuristic": {"choices": HEURISTICS, "help": "default: one that fits the map"},
    "--weight": {"type": float, "help": f"of h, for weighted A* (default: {USUAL['weight']})"},
    "--ties": {"choices": TIES, "help": "which of equal nodes goes first (default: lower-h)"},
    "--depth": {
        "type": whole_number,
        "metavar": "N",
        "help": f"of dls (default: {USUAL['depth']})",
    },
    "--width": {"type": int, "metavar": "N", "help": f"of a beam (default: {USUAL['width']})"},
    "--course": {"choices": COURSES, "help": "follow this course's conventions"},
    "--order": {"help": "of neighbours: listed (default), name, or letters such as UDLR"},
    "--repeats": {"choices": REPEATS, "help": "what to do with a node that is met again"},
    "--goal-test": {"choices": GOAL_TESTS, "help": "when to test a node (default: expanded)"},
    "--agent": {"type": whole_number, "metavar": "N", "help": "an agent of N×N cells"},
    "--fewest-turns": {"action": SWITCH, "help": "choose the straightest of the shortest paths"},
    "--nearest": {"action": SWITCH, "help": "if there is no path, go near to the goal"},
    "--waypoints": {"action": SWITCH, "help": "also give the path as a few straight lines"},
    "--visit-all": {"action": SWITCH, "help": "go to every goal, in the best order"},
    "--limit": {"type": whole_number, "metavar": "N", "help": "stop a search after N expansions"},
    "--json": {"action": "store_true", "help": "print the result as JSON"},
}


class _Files(argparse.Action):
    """`args.files` has every file that is read, so that no command writes over one."""

    def __call__(self, parser: Any, args: Any, names: Any, flag: str | None = None) -> None:
        args.files = with_companions(names)


def add_files(parser: argparse.ArgumentParser) -> None:
    """Add the files of one map, and the flags that say how to read them."""
    about = "a map and its companion files, or a shared link; - is standard input"
    parser.add_argument("files", nargs="+", action=_Files, metavar="FILE", help=about)
    group = parser.add_argument_group("reading")
    for flag, details in READING.items():
        group.add_argument(flag, **details)


def read_scene(args: argparse.Namespace) -> Scene:
    """The scene that the arguments of `add_files` name."""
    options: dict[str, Any] = {
        field.name: getattr(args, field.name, None) for field in fields(Options)
    }
    files = list(map(input_file, args.files))
    options["terrain"] = dict(args.terrain or ())
    return read(files, **options)


def input_file(name: str) -> tuple[str, bytes]:
    if name != "-":
        return named_bytes(name)
    name = "standard input"
    if sys.stdin is None:
        raise AstarlabError(f"{name} is closed")
    return name, read_stream(sys.stdin.buffer, name)


def add_flags(parser: argparse.ArgumentParser, *flags: str) -> None:
    for flag in flags:
        parser.add_argument(flag, **FLAGS[flag])


def read_question(args: argparse.Namespace, *, by_hand: bool = False) -> Scene:
    """Read the scene, and give it the start, goals and settings that the flags name."""
    scene = read_scene(args)
    scene = replace(scene, start=named_start(scene, args.start))
    return with_settings(scene.with_goals(named_goals(scene, args.goal)), args, by_hand=by_hand)


def named_start(scene: Scene, typed: str | None) -> Node:
    if typed is None and scene.start is None:
        raise _unmarked("start", "--from")
    return scene.start if typed is None else scene.world.find(typed, "start")


def named_goals(scene: Scene, typed: list[str] | None) -> list[Node]:
    if not typed and not scene.goals:
        raise _unmarked("goal", "--to")
    return [scene.world.find(text, "goal") for text in typed or ()] or list(scene.goals)


def say_notes(scene: Scene) -> None:
    note(": ".join(filter(None, (scene.title, "; ".join(scene.notes)))))


def _unmarked(role: str, flag: str) -> AstarlabError:
    return AstarlabError(f"the map marks no {role}: name one with {flag} X,Y or {flag} NAME")


def with_settings(scene: Scene, args: argparse.Namespace, *, by_hand: bool = False) -> Scene:
    """A flag replaces the scene's setting. The notes say what happened to its other settings.

    A question that is worked `by_hand`, as in an exam, uses the table of h that came with its map.
    """
    has_table = not HEURISTICS["table"].why_not(scene.world, scene.goals)
    if by_hand and has_table and not scene.settings.heuristic:
        scene = replace(scene, settings=scene.settings.changed(heuristic="table"))
    flags = {name: flag for name in DEFAULTS if (flag := getattr(args, name, None)) is not None}
    wanted = scene.settings.changed(**flags)
    settings = vars(usable(wanted, scene.world, scene.goals)) | flags
    notes = list(scene.notes)
    for name, saved in vars(scene.settings).items():
        if name not in flags and settings[name] != saved:
            notes.append(f"its {name} {saved!r} does not apply here, so the default is used")
        elif name not in flags and saved != DEFAULTS[name]:
            notes.append(f"{name} {saved}")
    is_about_h = flags.keys() & {"algorithm", "course"} or hasattr(args, "against")
    if has_table and is_about_h and not settings["heuristic"] and algorithm_of(wanted).informed:
        notes.append("to use its table of h, add --heuristic table")
    if scene.has_own_search:
        notes.append("its code is never run here, so a built-in search is used in its place")
    elif scene.code.is_used:
        heuristic = settings["heuristic"] or "default"
        notes.append(
            f"its code is never run here, so the {heuristic} heuristic is used in its place"
        )
    return replace(scene, settings=Settings(**settings), notes=tuple(notes))
