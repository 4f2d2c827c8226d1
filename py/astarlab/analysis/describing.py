"""The words for each kind of world: for its size, its nodes, its paths and its legend."""

from collections.abc import Sequence
from typing import Any, ClassVar

from astarlab.core.wording import number, plural
from astarlab.drawing.camera import Camera
from astarlab.drawing.kinds import drawing_of
from astarlab.worlds.grid.cell_values import WALL
from astarlab.worlds.nodes import Node
from astarlab.worlds.world import World

MAX_STOPS_LISTED = 8
SIZE_OF_A_PROBLEM = "Python"


class Describer:
    """This one is for a problem of the user's own, about which the page knows nothing."""

    node_shape: ClassVar[str] = "square"  # in the legend

    def __init__(self, world: World) -> None:
        self.world: Any = world  # of the subclass's own kind

    def size(self) -> str:
        return SIZE_OF_A_PROBLEM

    def legend(self, camera: Camera) -> dict[str, str]:
        """The keys for the map itself, as {CSS class: text}."""
        return {}

    def node(self, node: Node) -> list[str]:
        """What is special about a node, such as its cost."""
        return []

    def has_sign(self, node: Node, camera: Camera) -> bool:
        """Whether a sign is drawn there. Its tooltip shows with every tool."""
        return False

    def tooltip_gap(self, camera: Camera) -> float:
        return 18

    def path(self, path: Sequence[Node], costs: Sequence[float], cost: str) -> tuple[str, str]:
        """For the result line: the size of a path, and perhaps some details."""
        steps = len(path) - 1
        return plural(steps, "step") + ("" if costs[-1] == steps else f", {cost}"), ""


class CellsDescriber(Describer):
    def size(self) -> str:
        return f"{self.world.width}×{self.world.height}"

    def legend(self, camera: Camera) -> dict[str, str]:
        plain = self.world.plain_cost
        costs = self.world.floor_costs or [plain]
        dear, cheap = "costly" if costs[-1] > plain else "", "cheap" if costs[0] < plain else ""
        return {"wall": "wall", "dear": dear, "cheap": cheap}

    def node(self, node: Node) -> list[str]:
        if (cost := self.world[node]) == self.world.plain_cost:
            return []
        return ["wall" if cost == WALL else f"costs {number(cost)}"]

    def tooltip_gap(self, camera: Camera) -> float:
        return max(camera.scale / 2 + 6, 14)


class HexDescriber(CellsDescriber):
    node_shape = "round"


class GraphDescriber(Describer):
    node_shape = "round"

    def size(self) -> str:
        return plural(len(self.world.nodes), "node")

    def legend(self, camera: Camera) -> dict[str, str]:
        if not drawing_of(self.world).shows_signs(camera):
            return {}
        barriers, turns, local = self.world.rules
        return {
            "barrier": "barrier" if barriers else "",
            "flagged turn": "forbidden turn" if turns else "",
            "local": "local traffic" if local else "",
        }

    def node(self, node: Node) -> list[str]:
        from astarlab.drawing.graph.signs import rules_at  # not needed for the first picture

        return rules_at(self.world, node) if self.world.rules else []

    def has_sign(self, node: Node, camera: Camera) -> bool:
        return drawing_of(self.world).shows_signs(camera) and bool(self.node(node))

    def path(self, path: Sequence[Node], costs: Sequence[float], cost: str) -> tuple[str, str]:
        if len(path) > MAX_STOPS_LISTED:
            return cost, plural(len(path) - 1, "edge")
        stops = zip(path, costs, strict=False)
        return cost, " → ".join(f"{self.world.name(node)} {number(g)}" for node, g in stops)


class PuzzleDescriber(Describer):
    def size(self) -> str:
        return f"{self.world.size**2 - 1}-puzzle"

    def legend(self, camera: Camera) -> dict[str, str]:
        return {"expanded": "in its place"}

    def path(self, path: Sequence[Node], costs: Sequence[float], cost: str) -> tuple[str, str]:
        return plural(len(path) - 1, "move"), ""


DESCRIBERS: dict[str, type[Describer]] = {
    "grid": CellsDescriber,
    "hex": HexDescriber,
    "graph": GraphDescriber,
    "puzzle": PuzzleDescriber,
    "problem": Describer,
}


def describer_of(world: World) -> Describer:
    return DESCRIBERS[world.kind](world)
