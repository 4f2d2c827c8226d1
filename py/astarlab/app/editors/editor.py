"""What the page does with any world: pan, zoom, place the ends and move the keyboard's cursor."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar, Generic, TypeVar, cast

from astarlab.app.editors.workspace import Gesture, Workspace
from astarlab.app.elements import View
from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.wording import node_name
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.picture import Marks
from astarlab.scenes.scene import Scene
from astarlab.worlds.world import World

Edited = TypeVar("Edited", bound=World)
Commands = dict[str, Callable[[str], object]]  # by `data-do`; the argument is the control's text

FINGER = 16  # how far from its target a press may land, in CSS pixels
PAN_STEP = 60  # CSS pixels for each key press
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
END_TOOLS = {
    "move": "",
    "start": "Click where the path should start.",
    "goal": "Click where the path should end.",
}


class Editor(ABC, Generic[Edited]):
    """An editor remembers nothing itself. Its points are on the screen, in CSS pixels."""

    title: ClassVar[str]  # of its blank map in the New menu
    example_code: ClassVar[str]  # for the Python tab
    tool_hints: ClassVar[dict[str, str]] = END_TOOLS  # its tools, each with a hint
    blank_tool: ClassVar[str] = "move"  # the tool to begin a blank map with
    controls: ClassVar[tuple[str, ...]] = ("typed-ends",)  # ids of the optional elements to show
    bytes_per_node: ClassVar[int] = 600  # roughly, with what is derived for drawing and saving
    max_nodes_in_a_drag: ClassVar[int] = 10_000  # above this, the replay waits for the drag to end

    def __init__(self, state: Workspace) -> None:
        self.state, self.tools, self.viewport = state, state.tools, state.viewport

    @property
    def world(self) -> Edited:
        return cast(Edited, self.state.scene.world)

    # About the map

    @classmethod
    @abstractmethod
    def blank(cls) -> Scene: ...

    @classmethod
    def dimensions(cls, world: Edited) -> object:
        """If an edit changes these, the view is fitted to the map again."""
        return None

    def first_tool(self) -> str:
        return "move"

    def refusal(self) -> str:
        """Why the scene is not searched. Empty if it is."""
        scene = self.state.scene
        is_bare = scene.start is None or (not scene.goals and scene.world.numbering.size < 2)
        return self.why_no_search() if is_bare else ""

    def why_no_search(self) -> str:
        return "There is no start: place one with the Start tool."

    def generator_options(self) -> dict[str, object]:
        """The arguments of `generate` for another map like this one."""
        return {}

    # What the page shows

    @property
    def brush(self) -> int | None:
        """Its size, if the tool paints."""
        return None

    def view(self) -> View:
        return {role: {"value": self.typed_name(node)} for role, node in self._ends().items()}

    def typed_name(self, node: Node | None) -> str:
        return "" if node is None else node_name(node)

    def marked(self, marks: Marks) -> Marks:
        """With whatever the editor itself shows on the map."""
        return marks

    # The pointer

    def nearest_node(self, at: Point) -> Node:
        return drawing_of(self.world).node_at(self.viewport.camera.to_map(*at))

    def node_at(self, at: Point) -> Node | None:
        return node if (node := self.nearest_node(at)) in self.world else None

    def snap(self, at: Point, role: str) -> Node | None:
        """Where a start or a goal that is put here lands."""
        return self.node_at(at)

    def end_at(self, at: Point, *, touch: bool = False) -> tuple[str, Node] | None:
        """The role and the node of a start or a goal that can be picked up here."""
        scene = self.state.scene
        ends = [*(("goal", goal) for goal in scene.goals), ("start", scene.start)]
        near = [end for end in ends if end[1] is not None and self._touches(end[1], at, touch)]
        return min(near, key=lambda end: self._distance(end[1], at), default=None)

    def cursor_at(self, at: Point) -> str:
        """The CSS cursor, if not that of the tool."""
        return "move" if self.end_at(at) else ""

    def begin(self, at: Point, button: int, *, touch: bool) -> Gesture:
        """`button` is 0 for the main one, 1 for the middle one and 2 for the right one."""
        if button:
            return Gesture(self._pan)
        click = partial(self._click, at, typing=not touch)
        if end := self.end_at(at, touch=touch):
            return Gesture(partial(self._drag_end, self.state.scene, *end), click)
        return Gesture(self._pan, click)

    def use_tool(self, node: Node, *, typing: bool) -> None:
        """`typing` says that the user has a keyboard, so that a field may take the focus."""
        if self.tools.tool == "move":
            self.state.go_to(node)
        elif self.tools.tool == "goal" and self.tools.several_goals:
            self._toggle_goal(node)
        else:
            self.place_end(self.tools.tool, node)

    def click_beside_nodes(self, at: Point, *, typing: bool) -> None:
        self.tools.deselect()

    def erase(self, nodes: Iterable[Node]) -> None:
        """Clear these walls, or delete these nodes. It does nothing if the map cannot be edited."""

    def place_end(self, role: str, node: Node) -> None:
        self.state.change(**{role: self.world.node(node, role)})

    # The keyboard and the controls

    def commands(self) -> Commands:
        return {
            "start": partial(self._type_end, "start"),
            "goal": partial(self._type_end, "goal"),
            "cursor-step": self._at_cursor(lambda _, way: self.step_cursor(*ARROWS[way])),
            "cursor-leap": self._at_cursor(lambda _, way: self.step_cursor(*ARROWS[way], 10)),
            "cursor-drag": self._at_cursor(lambda node, way: self.drag_by_key(node, *ARROWS[way])),
            "cursor-use": self._at_cursor(lambda node, _: self.press_enter(node)),
            "cursor-end": self._at_cursor(lambda node, role: self.place_end(role, node)),
            "cursor-erase": self._at_cursor(lambda node, _: self.erase([node])),
            "cursor-toggle-goal": self._at_cursor(lambda node, _: self._toggle_goal(node)),
        }

    @abstractmethod
    def neighbour(self, node: Node, dx: int, dy: int) -> Node:
        """Where the cursor goes from a node, in a direction of the screen."""

    def step_cursor(self, dx: int, dy: int, stride: int = 1) -> None:
        self._move_cursor(self.neighbour(self.tools.focus, dx * stride, dy * stride))

    def drag_by_key(self, node: Node, dx: int, dy: int) -> None:
        if self.tools.tool == "move":
            self.viewport.pan(-dx * PAN_STEP, -dy * PAN_STEP)

    def press_enter(self, node: Node) -> None:
        self.use_tool(node, typing=True)

    def _type_end(self, role: str, text: str) -> None:
        node = self.world.find(text, role)
        self.tools.off_by[role] = node, self.world.off_by(text, node)
        self.place_end(role, node)

    def _at_cursor(self, action: Callable[[Node, str], object]) -> Callable[[str], None]:
        """A command for the node under the keyboard's cursor, which begins at the start."""

        def command(argument: str) -> None:
            tools, start = self.tools, self.state.scene.start
            if tools.focus is None or tools.focus not in self.world:
                nodes = self.world.numbering
                if start is not None and start not in self.world:  # it is between two nodes
                    start = self.nearest_node(self.viewport.point(self.world, start))
                tools.focus = nodes.node(0) if start is None and nodes.size else start
            tools.by_keyboard, tools.line_to = True, None
            if tools.focus is not None:
                action(tools.focus, argument)

        return command

    def _move_cursor(self, node: Node) -> None:
        if self.tools.line_from is None:
            self.tools.deselect()
        self.tools.focus = node
        self.viewport.reveal(self.world, node)

    def _ends(self) -> dict[str, Node | None]:
        scene = self.state.scene
        return {"start": scene.start, "goal": scene.goal if len(scene.goals) == 1 else None}

    def _toggle_goal(self, node: Node) -> None:
        scene = self.state.scene
        self.state.edit(scene.with_goals(set(scene.goals) ^ {self.world.node(node, "goal")}))

    def _distance(self, node: Node, at: Point) -> float:
        return math.dist(self.viewport.point(self.world, node), at)

    def _touches(self, node: Node, at: Point, touch: bool) -> bool:
        return self._distance(node, at) <= FINGER

    def _pan(self, last: Point, at: Point) -> None:
        self.viewport.pan(at[0] - last[0], at[1] - last[1])

    def _click(self, at: Point, *, typing: bool) -> None:
        tool = self.tools.tool
        self.tools.focus = self.snap(at, tool) if tool in ("start", "goal") else self.node_at(at)
        if self.tools.focus is None:
            self.click_beside_nodes(at, typing=typing)
        else:
            self.use_tool(self.tools.focus, typing=typing)

    def _drag_end(self, scene: Scene, role: str, picked_up: Node, _: Point, at: Point) -> None:
        with suppress(AstarlabError):  # it waits at the last node where it could stand
            node = self.world.node(self.snap(at, role), role)
            goals = set(scene.goals) - {picked_up} | {node}
            self.state.preview(
                scene.with_goals(goals) if role == "goal" else replace(scene, start=node)
            )
