"""The child process of `astarlab check`. It gets the file's bytes on standard input."""

import json
import math
import os
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from astarlab.analysis.own_search.check import check_search
from astarlab.analysis.own_search.running import SIGNATURE
from astarlab.formats.scene import link
from astarlab.scenes.scene import Scene

MODULE = "submission"  # not "__main__", so that the file's own demonstration does not run


def report_on(source: bytes, file: str, consistent_only: bool) -> dict[str, Any]:
    module = sys.modules[MODULE] = ModuleType(MODULE)
    vars(module).update(__file__=file, math=math)  # the page gives `math` too
    sys.path.insert(0, str(Path(file).absolute().parent))  # for the modules beside it
    sys.argv, sys.dont_write_bytecode = [file], True
    try:
        exec(compile(source, file, "exec"), vars(module))
    except BaseException as error:  # `exit()` too
        return _not_loaded(error, file)
    if not callable(search := vars(module).get("search")):
        return {"message": f"The file must define {SIGNATURE}."}
    found = check_search(search, consistent_only)
    report = {name: value for name, value in vars(found).items() if name != "scene"}
    if found.scene:
        report |= {"map": _plain(found.scene), "link": link.MARKER + link.pack(found.scene)}
    return report


def _not_loaded(error: BaseException, file: str) -> dict[str, Any]:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [0, *(line for frame, line in frames if frame.f_code.co_filename == file)]
    text, advice = str(error)[:300], ""
    if isinstance(error, SyntaxError) and error.filename == file:
        text, lines = error.msg, [error.lineno or 0]
    if isinstance(error, SystemExit | EOFError):
        advice = 'Put code that exits or asks for input under `if __name__ == "__main__":`.'
    elif len(lines) == 1 and ("null bytes" in text or "utf-8" in text.lower()):
        advice = "Save the file as UTF-8."
    where = f" on line {lines[-1]}" if lines[-1] else ""
    message = f"The file raises {type(error).__name__}{where}{text and ': '}{text.rstrip('.')}."
    return {"message": message, "mistake": "exception", "advice": advice, "line": lines[-1]}


def _plain(scene: Scene) -> dict[str, Any]:
    world, name = scene.world, scene.world.name
    steps = ((node, *step) for node in world.nodes for step in world.successors(node))
    return {
        "start": name(scene.start),
        "goals": list(map(name, scene.goals)),
        "edges": [(name(a), name(b), cost) for a, b, cost in steps],
        "h": {name(node): h for node, h in world.table.items()},
    }


if __name__ == "__main__":
    file_name, report_name, *flags = sys.argv[1:]
    report = report_on(sys.stdin.buffer.read(), file_name, bool(flags))
    Path(report_name).write_text(json.dumps(report), "utf-8")
    os._exit(0)  # the file may have left threads that never end
