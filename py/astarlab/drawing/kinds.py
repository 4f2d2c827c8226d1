"""The table that says how each kind of world is drawn."""

from astarlab.core.lazy import imported
from astarlab.drawing.picture import Drawing
from astarlab.worlds.world import World

DRAWINGS = {
    "grid": "drawing.grid_picture:GridDrawing",
    "hex": "drawing.hex_picture:HexDrawing",
    "graph": "drawing.graph.graph_drawing:GraphDrawing",
    "puzzle": "drawing.problems.puzzle_picture:PuzzleDrawing",
    "problem": "drawing.problems.path_picture:PathDrawing",
}


def drawing_of(world: World) -> Drawing:
    """A view is drawn as the world with its obstacles."""
    drawing: Drawing = imported(DRAWINGS[world.kind])(world.for_ends(()))
    return drawing
