"""The editors of worlds that have no map. A problem of one's own is edited in the Python tab."""

from dataclasses import replace
from typing import ClassVar

from astarlab.app.editors.editor import Commands, Edited, Editor
from astarlab.app.editors.workspace import Gesture
from astarlab.app.elements import View
from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.scenes.scene import Code, PageView, Scene
from astarlab.solver.settings import Settings
from astarlab.worlds.problems.state_space import WrittenProblem

STARTER = """\
# Add 1 or double, to reach 11.
start = 1

def is_goal(n):
    return n == 11

def successors(n):
    # Each is (next state, cost).
    yield n + 1, 1
    yield n * 2, 1

def heuristic(n):  # optional
    return 0 if n == 11 else 1
"""


class UnmappedEditor(Editor[Edited]):
    """A state has no place on the screen, so there is nothing to point at or to drag."""

    tool_hints = {"move": ""}  # noqa: RUF012
    controls: ClassVar[tuple[str, ...]] = ()

    def view(self) -> View:
        return {}

    def node_at(self, at: Point) -> None:
        return None

    def end_at(self, at: Point, *, touch: bool = False) -> None:
        return None

    def begin(self, at: Point, button: int, *, touch: bool) -> Gesture:
        return Gesture(self._pan)

    def commands(self) -> Commands:
        return {}

    def neighbour(self, node: Node, dx: int, dy: int) -> Node:
        return node


class ProblemEditor(UnmappedEditor[WrittenProblem]):
    title = "Your own problem"
    example_code = STARTER

    @classmethod
    def blank(cls) -> Scene:
        world = WrittenProblem()
        scene = Scene(world, *world.usual_ends, Settings("astar"), "My problem")
        code = Code({"problem": STARTER}, "problem", is_used=True)
        return replace(scene, code=code, view=PageView("tree", tab="python"))

    def refusal(self) -> str:
        return "" if self.state.scene.code.runs else "This problem is code: press Run to solve it."
