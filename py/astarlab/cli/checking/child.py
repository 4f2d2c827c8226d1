"""What runs in the child process that checks one file."""

import json
import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any

from astarlab.analysis.own_search.report import SearchCheck
from astarlab.analysis.programs.check_file import check_source
from astarlab.core.errors import AstarlabError
from astarlab.formats.grids.maze import draw_maze
from astarlab.formats.scene import link
from astarlab.scenes.scene import Scene
from astarlab.worlds.world import Ability

Report = dict[str, Any]  # a SearchCheck as plain data
GRACE = 5  # seconds after its time, at which it ends itself if nobody else has


def check(source: bytes, file: str, options: dict[str, Any], seconds: float, answer: Path) -> None:
    """The report goes into a file of its own, so that what the code prints cannot get into it."""
    if sys.platform != "win32":
        os.setsid()  # so that whatever it starts can be ended with it
        timer = threading.Timer(seconds + GRACE, os.killpg, (0, signal.SIGKILL))
        timer.daemon = True
        timer.start()
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    folder = Path(file).absolute().parent
    sys.path.insert(0, str(folder))  # for the packages beside it
    sys.argv, sys.dont_write_bytecode = [file], True
    try:
        report = as_data(check_source(source, file, folder, **options))
    except AstarlabError as error:
        report = as_data(SearchCheck(False, f"{error}.")) | {"is_bad_input": True}
    answer.write_text(json.dumps(report), "utf-8")
    os._exit(0)  # the file may have left threads that never end


def as_data(found: SearchCheck) -> Report:
    report = {name: value for name, value in vars(found).items() if name != "scene"}
    report["map"] = found.scene and _plain(found.scene)
    report["link"] = found.scene and link.MARKER + link.pack(found.scene)
    failures = {name: as_data(each) for name, each in found.failures.items()}
    kept = ("message", "mistake", "advice", "line", "map", "link")
    report["failures"] = {name: {key: each[key] for key in kept} for name, each in failures.items()}
    return report | {"table": found.table}


def _plain(scene: Scene) -> dict[str, Any]:
    world, name = scene.world, scene.world.name
    ends = {"start": name(scene.start), "goals": list(map(name, scene.goals))}
    if world.has(Ability.SQUARES):
        return ends | {"rows": draw_maze(scene).splitlines()}
    steps = ((node, *step) for node in world.nodes for step in world.successors(node))
    return ends | {
        "edges": [(name(a), name(b), cost) for a, b, cost in steps],
        "h": {name(node): h for node, h in world.table.items()},
    }
