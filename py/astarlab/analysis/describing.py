"""The words for each kind of world: its size, nodes, moves, paths and legend."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, ClassVar

from astarlab.core.distances import Distance, chebyshev, euclidean, hexagonal, manhattan, octile
from astarlab.core.nodes import Node
from astarlab.core.numbers import WALL
from astarlab.core.wording import number, plural
from astarlab.drawing.camera import Camera
from astarlab.drawing.kinds import drawing_of
from astarlab.worlds.grid.steps import ALLOWED, CORNERS, Cell
from astarlab.worlds.world import World

MAX_STOPS_LISTED = 8
SIZE_OF_A_PROBLEM = "Python"
UP_DOWN, LEFT_RIGHT = {-1: "up", 0: "", 1: "down"}, {-1: "left", 0: "", 1: "right"}
FORMULAS: dict[Distance, str] = {
    manhattan: "dx + dy",
    octile: "max(dx, dy) + (√2 − 1) × min(dx, dy)",
    euclidean: "√(dx² + dy²)",
    chebyshev: "max(dx, dy)",
}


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

    def edges_of(self, node: Node) -> str:
        """For a screen reader, after the rest about the node. Cells need no such list."""
        return ""

    def has_sign(self, node: Node, camera: Camera) -> bool:
        """Whether a sign is drawn there. Its tooltip shows with every tool."""
        return False

    def tooltip_gap(self, camera: Camera) -> float:
        return 18

    def path(self, path: Sequence[Node], costs: Sequence[float], cost: str) -> tuple[str, str]:
        """For the result line: the size of a path, and perhaps some details."""
        steps = len(path) - 1
        return plural(steps, "step") + ("" if costs[-1] == steps else f", {cost}"), ""

    def rules_in_words(self, agent: int) -> str:
        """The moves, for a worksheet. Empty if they differ from node to node."""
        return ""

    @property
    def directions(self) -> Sequence[str]:
        """The names of those moves, in the order of `successors`."""
        return ()

    def formula(self, distance: Distance, agent: int) -> str | None:
        """How a student works out that h by hand, if one can."""
        return None

    def missed_by_counting_steps(self, path: Sequence[Node], best: Sequence[Node]) -> str:
        """Why `path` costs more than `best`, though it has no more steps."""
        return "what the steps cost"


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


class GridDescriber(CellsDescriber):
    def formula(self, distance: Distance, agent: int) -> str:
        scale = self.world.for_agent(agent).floor_costs[0]
        formula = FORMULAS[distance] if scale == 1 else f"{number(scale)} × ({FORMULAS[distance]})"
        return f"{formula}, where the goal is dx columns and dy rows away"

    def rules_in_words(self, agent: int) -> str:
        text = "Cells are (x,y). A step costs the number in the cell entered, or 1."
        if agent > 1:
            text += f" The agent is {agent}×{agent} cells, placed by its top left one."
        if self.world.moves == 8:
            text += f" Diagonals cost √2 times that, and {CORNERS[self.world.corners]}."
        return text

    @property
    def directions(self) -> list[str]:
        ways = ((UP_DOWN[dy], LEFT_RIGHT[dx]) for dx, dy in ALLOWED[2**self.world.moves - 1])
        return ["-".join(filter(None, way)) for way in ways]

    def missed_by_counting_steps(self, path: Sequence[Cell], best: Sequence[Cell]) -> str:
        terrain = [math.fsum(self.world[cell] for cell in way[1:]) for way in (path, best)]
        lengths = [math.fsum(math.dist(*step) for step in pairwise(way)) for way in (path, best)]
        if terrain[0] <= terrain[1]:
            return "that a diagonal costs √2"
        return (
            "terrain" if lengths[0] <= lengths[1] else "both terrain and that a diagonal costs √2"
        )


class HexDescriber(CellsDescriber):
    node_shape = "round"

    def formula(self, distance: Distance, agent: int) -> str | None:
        if distance is not hexagonal:
            return None
        steps = "the fewest steps to the goal if there were no walls"
        return (
            steps
            if self.world.floor_costs[0] == 1
            else f"{number(self.world.floor_costs[0])} × {steps}"
        )

    def rules_in_words(self, agent: int) -> str:
        return (
            "Cells are (x,y), and the odd rows are half a cell to the right. A step costs the"
            " number in the cell entered, or 1."
        )

    @property
    def directions(self) -> list[str]:
        return ["up-right", "right", "down-right", "down-left", "left", "up-left"]

    def missed_by_counting_steps(self, path: Sequence[Cell], best: Sequence[Cell]) -> str:
        return "terrain"


class GraphDescriber(Describer):
    node_shape = "round"

    def size(self) -> str:
        return plural(len(self.world.nodes), "node")

    def legend(self, camera: Camera) -> dict[str, str]:
        if not drawing_of(self.world).shows_signs(camera):
            return {}
        barriers, turns, local = self.world.streets.rules
        return {
            "barrier": "barrier" if barriers else "",
            "flagged turn": "forbidden turn" if turns else "",
            "local": "local traffic" if local else "",
        }

    def node(self, node: Node) -> list[str]:
        from astarlab.drawing.graph.signs import rules_at  # not needed for the first picture

        return rules_at(self.world, node) if self.world.streets.rules else []

    def edges_of(self, node: Node) -> str:
        name = self.world.name
        edges = [f"to {name(to)}, cost {number(cost)}" for to, cost in self.world.successors(node)]
        return f". {plural(len(edges), 'edge')}{': ' * bool(edges)}{'; '.join(edges)}"

    def has_sign(self, node: Node, camera: Camera) -> bool:
        return drawing_of(self.world).shows_signs(camera) and bool(self.node(node))

    def path(self, path: Sequence[Node], costs: Sequence[float], cost: str) -> tuple[str, str]:
        if len(path) > MAX_STOPS_LISTED:
            return cost, plural(len(path) - 1, "edge")
        stops = zip(path, costs, strict=False)
        return cost, " → ".join(f"{self.world.name(node)} {number(g)}" for node, g in stops)

    def missed_by_counting_steps(self, path: Sequence[Node], best: Sequence[Node]) -> str:
        return "what the edges cost"


class PuzzleDescriber(Describer):
    @property
    def directions(self) -> list[str]:
        return ["blank up", "blank down", "blank left", "blank right"]

    def size(self) -> str:
        return f"{self.world.size**2 - 1}-puzzle"

    def legend(self, camera: Camera) -> dict[str, str]:
        return {"expanded": "in its place"}

    def path(self, path: Sequence[Node], costs: Sequence[float], cost: str) -> tuple[str, str]:
        return plural(len(path) - 1, "move"), ""


DESCRIBERS: dict[str, type[Describer]] = {
    "grid": GridDescriber,
    "hex": HexDescriber,
    "graph": GraphDescriber,
    "puzzle": PuzzleDescriber,
    "problem": Describer,
}


def describer_of(world: World) -> Describer:
    return DESCRIBERS[world.kind](world)
