"""Editing any grid, whatever the shape of its cells: walls, costs and size."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from astarlab.app.editors.editor import END_TOOLS, FINGER, Commands, Editor
from astarlab.app.editors.workspace import Gesture
from astarlab.app.elements import View
from astarlab.app.typed import typed_whole
from astarlab.core.distances import Point
from astarlab.core.numbers import WALL
from astarlab.scenes.scene import Scene
from astarlab.solver.settings import Settings
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Cell
from astarlab.worlds.hex import HexGrid

SomeCells = TypeVar("SomeCells", bound=Cells)

SQUARES_ONLY = ("moves", "corners", "agent", "fewest-turns", "waypoints")  # fields
SIDES = range(1, 2049)  # of a grid that is resized in the page
MOUSE = 8  # like FINGER, but more exact


def stroke(first: Cell, last: Cell, brush: int) -> Iterator[Cell]:
    """The cells under a square brush that is dragged in a line.

    It changes only x or only y in each step, so that no path can slip through the wall.

    >>> list(stroke((0, 0), (2, 1), 1))
    [(0, 0), (1, 0), (1, 1), (2, 1)]
    """
    (x, y), dx, dy = first, last[0] - first[0], last[1] - first[1]
    reach = range(-((brush - 1) // 2), brush // 2 + 1)
    for _ in range(abs(dx) + abs(dy) + 1):
        yield from ((x + i, y + j) for j in reach for i in reach)
        if (2 * abs(x - first[0]) + 1) * abs(dy) < (2 * abs(y - first[1]) + 1) * abs(dx):
            x += 1 if dx > 0 else -1
        else:
            y += 1 if dy > 0 else -1


class CellsEditor(Editor[SomeCells]):
    """A subclass needs only `title` and `world_class`."""

    world_class: ClassVar[type[Cells]]
    example_code = """\
def heuristic(node, goal):
    # Cells are (x, y).
    dx = abs(node[0] - goal[0])
    dy = abs(node[1] - goal[1])
    return dx + dy
"""
    tool_hints = END_TOOLS | {"wall": "", "cost": "", "erase": ""}
    blank_tool = "wall"
    controls = (*Editor.controls, "brush-options", "width-field", "height-field", "clear")
    bytes_per_node = 2
    max_nodes_in_a_drag = 40_000

    @classmethod
    def blank(cls) -> Scene:
        return Scene(cls.world_class(32, 20), (6, 10), (25, 10), Settings("astar"), "My grid")

    @classmethod
    def dimensions(cls, world: SomeCells) -> object:
        return world.width, world.height

    @property
    def brush(self) -> int | None:
        return None if self._paint is None else self.tools.brush

    def view(self) -> View:
        return super().view() | {
            "width": {"value": str(self.world.width)},
            "height": {"value": str(self.world.height)},
            "brush-options": {"hidden": self._paint is None},
            "brush": {"value": str(self.tools.brush)},
            "cost-option": {"hidden": self.tools.tool != "cost"},
            "paint-cost": {"value": f"{self.tools.cost:.12g}"},
        }

    def typed_name(self, node: Cell | None) -> str:
        return super().typed_name(node).strip("()")

    def begin(self, at: Point, button: int, *, touch: bool) -> Gesture:
        if self._paint is not None and button == 2:
            return Gesture(partial(self._drag_brush, self.world.plain_cost), paints=True)
        if self._paint is not None and button == 0 and not self.end_at(at, touch=touch):
            return Gesture(partial(self._drag_brush, self._paint), paints=True)
        return super().begin(at, button, touch=touch)

    def use_tool(self, node: Cell, *, typing: bool) -> None:
        if self._paint is None:
            super().use_tool(node, typing=typing)
        else:
            self.state.edit(self._painted(stroke(node, node, self.tools.brush), self._paint))

    def erase(self, nodes: Iterable[Cell]) -> None:
        self.state.edit(self._painted(nodes, self.world.plain_cost))

    def commands(self) -> Commands:
        width, height = self.world.width, self.world.height
        return super().commands() | {
            "width": lambda text: self._resize(typed_whole(text, "the width", SIDES), height),
            "height": lambda text: self._resize(width, typed_whole(text, "the height", SIDES)),
            "clear": lambda _: self._use(self.world.cleared()),
        }

    def neighbour(self, node: Cell, dx: int, dy: int) -> Cell:
        return _nearest_on(self.world, (node[0] + dx, node[1] + dy))

    def drag_by_key(self, node: Cell, dx: int, dy: int) -> None:
        if self._paint is None:
            super().drag_by_key(node, dx, dy)
        else:
            self.step_cursor(dx, dy)
            cells = stroke(node, self.neighbour(node, dx, dy), self.tools.brush)
            self.state.edit(self._painted(cells, self._paint))

    @property
    def _paint(self) -> float | None:
        """The cost that the tool gives to cells, if it paints."""
        return {"wall": WALL, "cost": self.tools.cost, "erase": self.world.plain_cost}.get(
            self.tools.tool
        )

    def _touches(self, node: Cell, at: Point, touch: bool) -> bool:
        reach = FINGER if touch and self._paint is None else MOUSE
        return node == self.nearest_node(at) or self._distance(node, at) <= reach

    def _drag_brush(self, cost: float, last: Point, at: Point) -> None:
        cells = stroke(self.nearest_node(last), self.nearest_node(at), self.tools.brush)
        self.state.preview(self._painted(cells, cost))

    def _painted(self, cells: Iterable[Cell], cost: float) -> Scene:
        """A new scene, or the same one if no cell would change. No wall covers an end."""
        scene, grid = self.state.scene, self.world
        ends = {scene.start, *scene.goals} if cost == WALL else set()
        changed = [cell for cell in set(cells) - ends if cell in grid and grid[cell] != cost]
        if not changed:
            return scene
        grid = grid.copy()
        grid.fill(changed, float(cost))
        return replace(scene, world=grid)

    def _resize(self, width: int, height: int) -> None:
        """An end that falls off the map moves to the nearest cell, which loses its wall."""
        scene, grid = self.state.scene, self.world.resized(width, height)
        start, *goals = (end and _nearest_on(grid, end) for end in (scene.start, *scene.goals))
        grid.fill([e for e in (start, *goals) if e and grid[e] == WALL], self.world.plain_cost)
        if grid != self.world:
            self.state.edit(replace(scene, world=grid, start=start).with_goals(goals))

    def _use(self, grid: Cells) -> None:
        if grid != self.world:
            self.state.change(world=grid)


def _nearest_on(grid: Cells, cell: Cell) -> Cell:
    return min(max(cell[0], 0), grid.width - 1), min(max(cell[1], 0), grid.height - 1)


class GridEditor(CellsEditor[Grid]):
    title = "Blank grid"
    world_class = Grid
    controls = (*CellsEditor.controls, *(f"{name}-field" for name in SQUARES_ONLY))

    def generator_options(self) -> dict[str, object]:
        return {"width": self.world.width, "height": self.world.height, "moves": self.world.moves}

    def view(self) -> View:
        return super().view() | {
            "moves": {"value": str(self.world.moves)},
            "corners": {"value": self.world.corners, "disabled": self.world.moves == 4},
        }

    def commands(self) -> Commands:
        return super().commands() | {
            "moves": lambda count: self._set_rules(int(count), self.world.corners),
            "corners": lambda rule: self._set_rules(self.world.moves, rule),
        }

    def _set_rules(self, moves: Any, corners: Any) -> None:
        grid = self.world.copy()
        grid.moves, grid.corners = moves, corners
        self._use(grid)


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
