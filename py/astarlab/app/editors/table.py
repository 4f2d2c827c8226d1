"""The table of editors, by `world.kind`. The New menu lists them in this order."""

from typing import Any

from astarlab.app.editors.editor import Editor
from astarlab.core.lazy import imported
from astarlab.worlds.world import World

# An editor is imported when it is first needed, so that the page starts sooner.
EDITORS = {
    "grid": "cells_editor:GridEditor",
    "hex": "cells_editor:HexEditor",
    "graph": "graph_editor:GraphEditor",
    "puzzle": "puzzle_editor:PuzzleEditor",
    "problem": "problem_editor:ProblemEditor",
}
IN_USE: dict[str, type[Editor[Any]]] = {}


def editor_class(kind: str) -> type[Editor[Any]]:
    return IN_USE.setdefault(kind, imported(f"app.editors.{EDITORS[kind]}"))


def editor_of(world: World) -> type[Editor[Any]]:
    return editor_class(world.kind)
