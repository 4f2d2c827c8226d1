"""The table of keys. The help dialog lists it."""

from typing import NamedTuple

from astarlab.app.editors.editor import ARROWS

TOOL_KEYS = {"m": "move", "w": "wall", "c": "cost", "n": "node", "l": "edge", "e": "erase"}
ERASE_KEYS = dict.fromkeys(("delete", "backspace"), "cursor-erase")


class Keys(NamedTuple):
    shown: str
    does: str
    commands: dict[str, str]  # for each key, the name of a command and perhaps its argument
    edits: bool = False  # so an embedded page does not have it


def _arrows(modifier: str, command: str) -> dict[str, str]:
    return {f"{modifier}arrow{way}": f"{command} {way}" for way in ARROWS}


ON_THE_MAP = (
    Keys("Arrows", "Move the cursor on the map", _arrows("", "cursor-step")),
    Keys("Ctrl+Arrows", "Move it ten cells", _arrows("ctrl+", "cursor-leap")),
    Keys("Enter", "Use the tool at the cursor", {"enter": "cursor-use"}),
    Keys("Shift+Arrows", "Drag: pan, paint or move a node", _arrows("shift+", "cursor-drag")),
    Keys(
        "S G", "Put the start or the goal here", {"s": "cursor-end start", "g": "cursor-end goal"}
    ),
    Keys("T", "Add or remove one of several goals", {"t": "cursor-toggle-goal"}),
    Keys("A", "Add a node", {"a": "add-node"}, edits=True),
    Keys("J", "Go to the next node", {"j": "next-node"}, edits=True),
    Keys("K", "Go to the next edge of this node", {"k": "next-edge"}, edits=True),
    Keys("Delete", "Erase the cell, node or edge", ERASE_KEYS, edits=True),
)
IN_THE_TREE = (
    Keys("Arrows", "Go to the parent, a child or a neighbour", _arrows("", "tree-step")),
    Keys("Enter", "Go to the step that expands this node", {"enter": "tree-use"}),
    Keys("Shift+Arrows", "Pan", _arrows("shift+", "tree-pan")),
)
ANYWHERE = (
    Keys("V", "Show the map, the tree or both", {"v": "view"}),
    Keys("Space", "Play or pause", {" ": "play"}),
    Keys(",", "Step back (so does ← off the map)", {",": "step -1", "arrowleft": "step -1"}),
    Keys(".", "Step forward (so does → off the map)", {".": "step 1", "arrowright": "step 1"}),
    Keys("Home End", "First or last step", {"home": "seek 0", "end": "seek end"}),
    Keys("+ −", "Zoom in or out", {"+": "zoom 1.5", "=": "zoom 1.5", "-": "zoom 0.6667"}),
    Keys("0", "Fit the map or the tree", {"0": "fit"}),
    Keys(
        " ".join(TOOL_KEYS).upper(),
        f"Tools: {', '.join(TOOL_KEYS.values())}",
        {key: f"tool {name}" for key, name in TOOL_KEYS.items()},
        edits=True,
    ),
    Keys("[ ]", "Smaller or larger brush", {"[": "change-brush -1", "]": "change-brush 1"}, True),
    Keys(
        "Ctrl+Z Ctrl+Y", "Undo, redo", {"ctrl+z": "undo", "ctrl+y": "redo", "ctrl+shift+z": "redo"}
    ),
    Keys("Esc", "Deselect, or stop a search", {"escape": "escape"}),
    Keys("?", "This list", {"?": "help"}),
)


def command_for(
    key: str, *, ctrl: bool, shift: bool, local: tuple[Keys, ...], embedded: bool
) -> str | None:
    """`key` is the DOM's name for it, and `local` has the keys of the view that has the focus.

    Shift counts only if it did not choose the character.
    """
    shifted = shift and (len(key) > 1 or ctrl)
    name = ("ctrl+" if ctrl else "") + ("shift+" if shifted else "") + key.lower()
    for row in local + ANYWHERE:
        if name in row.commands and not (embedded and row.edits):
            return row.commands[name]
    return None
