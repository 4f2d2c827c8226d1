"""What an editor works with: the tools, the selection, the view and the scene."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from astarlab.app.effects import Effect
from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.drawing.camera import Camera
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.picture import Slide
from astarlab.scenes.scene import Scene
from astarlab.worlds.world import World

BRUSH_SIZES = range(1, 10)


@dataclass
class Walk:
    """Moves along a path of a puzzle's boards: its solution, or one slide by hand."""

    path: Sequence[Node]
    position: float
    target: float
    moves_per_second: float
    is_solution: bool = True

    @property
    def is_moving(self) -> bool:
        return self.position < self.target

    def tick(self, seconds: float) -> None:
        self.position = min(self.position + min(seconds, 0.1) * self.moves_per_second, self.target)

    def slide(self) -> Slide:
        move = math.ceil(self.position)
        share = self.position - move + 1
        if self.is_solution:
            share = min(share * 1.6, 1)  # so that the board rests between two moves
        before, after = self.path[max(move - 1, 0)], self.path[move]
        return Slide(before, after, share, move if self.is_solution else None)


@dataclass
class Tools:
    tool: str = "move"
    brush: int = 1
    cost: float = 5
    several_goals: bool = False  # whether the Goal tool adds and removes goals, or moves the one
    focus: Node | None = None  # under the pointer, or under the keyboard's cursor
    by_keyboard: bool = False
    tree: int | None = None  # which tree was used last; None if the map was
    node: Node | None = None  # selected for editing
    edge: int | None = None
    edge_by_key: bool = False  # the cursor is on that edge, so Enter edits it
    line_from: Node | None = None  # a line is drawn from this node to the pointer
    line_to: Point | None = None
    # For the start and the goal: where it was last put, and how many metres from the user's point.
    off_by: dict[str, tuple[Node, float]] = field(default_factory=dict)
    shows_path: bool = False  # in the Frontier tab, the whole of a long one
    walk: Walk | None = None
    shuffle: tuple[int, Node] = 0, None  # the last seed of a puzzle, and its board

    @property
    def has_selection(self) -> bool:
        return self.node is not None or self.edge is not None

    def select(self, *, node: Node | None = None, edge: int | None = None) -> None:
        self.node, self.edge, self.edge_by_key = node, edge, False
        self.line_from = self.line_to = None

    def deselect(self) -> None:
        self.select()


class Viewport:
    """Which part of the map is on the screen."""

    def __init__(self, world: World) -> None:
        self.camera = Camera()
        self.fit(world)

    @property
    def fitted_scale(self) -> float:
        """The scale at which the whole map is in view."""
        return drawing_of(self._fitted_to).fit(self.camera).scale

    def fit(self, world: World) -> None:
        self._fitted_to, self._was_moved = world, False
        self.camera = drawing_of(world).fit(self.camera)

    def resize(self, width: float, height: float, density: float) -> None:
        old = self.camera
        camera = replace(old, width=width, height=height, density=density)
        if self._was_moved:
            self.camera = camera.panned((width - old.width) / 2, (height - old.height) / 2)
        else:
            self.camera = drawing_of(self._fitted_to).fit(camera)

    def pan(self, dx: float, dy: float) -> None:
        self.camera, self._was_moved = self.camera.panned(dx, dy), True

    def zoom(self, world: World, factor: float, around: Point | None = None) -> None:
        whole = self.fitted_scale
        largest = max(drawing_of(world).max_scale(whole), whole)
        scale = min(max(self.camera.scale * factor, whole / 4), largest)
        around = around or (self.camera.width / 2, self.camera.height / 2)
        self.camera, self._was_moved = self.camera.zoomed(scale, *around), True

    def point(self, world: World, node: Node) -> Point:
        """Where a node is on the screen."""
        return self.camera.to_screen(*drawing_of(world).point(node))

    def reveal(self, world: World, node: Node) -> None:
        x, y = self.point(world, node)
        if not self.camera.sees(x, y, -4):
            self.pan(self.camera.width / 2 - x, self.camera.height / 2 - y)


class Gesture(NamedTuple):
    """What one finger or the mouse does between going down and coming up."""

    drag: Callable[[Point, Point], object]  # from the last point to this one
    click: Callable[[], object] | None = None  # if it comes up without a drag
    drop: Callable[[Point], object] | None = None  # if it comes up after a drag
    paints: bool = False  # from the first touch on, and along every bend of the stroke


class Workspace(Protocol):
    """The part of `AppState` that an editor uses."""

    tools: Tools
    viewport: Viewport
    outbox: list[Effect]
    scene: Scene

    @property
    def path(self) -> Sequence[Node]: ...
    @property
    def current(self) -> Node | None: ...
    @property
    def is_in_a_chapter(self) -> bool: ...
    def skip_to_end(self) -> None: ...
    def edit(self, scene: Scene) -> bool: ...
    def change(self, **fields: Any) -> None: ...
    def change_code(self, **parts: Any) -> None: ...
    def preview(self, scene: Scene) -> None: ...
    def go_to(self, node: Node) -> None: ...
    def tell(self, text: str) -> None: ...
