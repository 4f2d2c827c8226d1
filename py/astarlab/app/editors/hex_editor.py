"""Editing a grid of hexagons."""

from astarlab.app.editors.cells_editor import CellsEditor
from astarlab.worlds.hex import HexGrid


class HexEditor(CellsEditor[HexGrid]):
    title = "Blank hexagons"
    world_class = HexGrid
    example_code = """\
def heuristic(node, goal):
    # Cells are (x, y). Odd rows are half a cell to the right.
    dx = abs(node[0] + node[1] % 2 / 2 - goal[0] - goal[1] % 2 / 2)
    dy = abs(node[1] - goal[1])
    return max(dy, dx + dy / 2)
"""
