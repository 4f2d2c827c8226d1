"""`astarlab audit`: is a heuristic admissible and consistent on this map?"""

import argparse
import json
import math
from dataclasses import replace
from typing import Any

from astarlab.analysis.audit import Audit, audit
from astarlab.cli import arguments
from astarlab.cli.output import Status, say
from astarlab.solver.heuristics import HEURISTICS
from astarlab.solver.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 admissible, 1 not admissible, 2 bad input."
    arguments.add_flags(parser, "--from", "--to", "--heuristic", "--agent", "--visit-all", "--json")
    parser.add_argument("--against", choices=HEURISTICS, help="the heuristic to compare it with")
    parser.add_argument(
        "--h-range", metavar="NODE", help="say which values h may have at this node"
    )
    arguments.add_files(parser)


def run(args: argparse.Namespace) -> int:
    scene = arguments.read_scene(args)
    relevant = Settings(
        **{name: vars(scene.settings)[name] for name in ("heuristic", "agent", "visit_all")}
    )
    scene = replace(scene, settings=relevant).with_goals(arguments.named_goals(scene, args.goal))
    scene = arguments.with_settings(scene, args, by_hand=bool(args.h_range))
    found = audit(
        scene.world,
        scene.goal,
        scene.settings.heuristic,
        agent=scene.settings.agent,
        against=args.against,
        start=arguments.named_start(scene, args.start) if scene.settings.visit_all else None,
        visit_all=scene.settings.visit_all,
    )
    lines, data = found.lines(), _as_json(found)
    if args.h_range:
        allowed = found.h_range(node := scene.world.find(args.h_range))
        lines += allowed.lines(scene.world.name(node))
        data["h_range"] = {word: _range(*limits) for word, limits in allowed._asdict().items()}
    arguments.say_notes(scene)
    say(json.dumps(data) if args.json else "\n".join(lines))
    return Status.OK if found.admissible else Status.MISMATCH


def _as_json(found: Audit) -> dict[str, object]:
    return {
        "admissible": found.admissible,
        "consistent": found.consistent,
        "closeness": found.closeness,
        "checked": found.checked,
        **({"complete": found.complete} if found.coverage else {}),
        "overestimates": [_row(node) for node in found.overestimates],
        "inconsistencies": [_row(edge) for edge in found.inconsistencies],
        "dominance": [_row(other) for other in found.dominance],
    }


def _range(low: float, high: float) -> list[float | None] | None:
    """Null if it is empty. A high of null means that there is no limit."""
    return None if low > high else [low, None if high == math.inf else high]


def _row(row: Any) -> dict[str, object]:
    """JSON has no infinity, so an infinite h is null."""
    return {name: None if value == math.inf else value for name, value in row._asdict().items()}
