"""What to show (`Marks`), how a kind of world shows it (`Drawing`), and the result (`Picture`)."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from astarlab.core.distances import Point
from astarlab.core.gradual import Gradual
from astarlab.core.nodes import Node
from astarlab.drawing.camera import Box, Camera
from astarlab.drawing.palette import Palette, Rgba, heat, mix
from astarlab.worlds.world import World

# A node's state, as one byte. From HEAT on, the byte is a level of g, h or f.
UNSEEN, EXPANDED, FRONTIER, REOPENED, OVERESTIMATED = range(5)
ON_A_PATH, EXPANDED_ON_A_PATH = 5, 6  # on one of the shortest paths
HEAT, HEAT_LEVELS = 8, 48
STATE_NAMES = {UNSEEN: "unseen", EXPANDED: "expanded", FRONTIER: "frontier", REOPENED: "reopened"}


class Numbers(NamedTuple):
    """What a search knows of a node at some step."""

    g: float
    h: float
    f: float
    parent: Node | None
    waiting: bool  # in the frontier
    reopened: bool


class Flags(NamedTuple):
    """The nodes and edges that an analysis wants to show."""

    nodes: Sequence[Node] = ()  # crossed: h overestimates there, or it is a wall to remove
    edges: Sequence[tuple[Node, Node]] = ()
    rings: Sequence[Node] = ()  # the worst node, or the nearest
    gap: Sequence[Node] = ()  # two nodes that an edge would have to join


@dataclass(frozen=True, eq=False)
class Growth:
    """A part of a search's tree: (state, parent, node) for each expansion, by node number."""

    branches: Sequence[tuple[int, int, int]]
    outlines: dict[int, str] = field(default_factory=dict)  # a cache of its drawing


class Slide(NamedTuple):
    """A puzzle's board on its way from one state to the next."""

    before: Node
    after: Node
    share: float = 1.0
    moves_made: int | None = None  # while the solution is played


@dataclass(frozen=True)
class Marks:
    start: Node | None = None
    goals: Sequence[Node] = ()
    agent: int = 1
    path: Sequence[Node] = ()
    finished: bool = True  # false while `path` is only the best so far
    is_tour: bool = False  # `path` visits every goal, so its order and direction are shown
    best: Sequence[Node] = ()  # a shortest path, where `path` is not one
    flags: Flags = field(default_factory=Flags)
    waypoints: Sequence[Node] = ()
    states: bytes | bytearray = b""  # by node number
    growth: Sequence[Growth] = ()  # in place of `states`, on a large graph
    shaded: bytes = b""  # on a large graph: 1 for each node that is on a shortest path
    came_from: Callable[[Node], Node | None] | None = None  # for the arrows of a distance field
    waiting: Sequence[int] = ()  # the numbers of the nodes in the frontier
    reopened: Sequence[int] = ()
    numbers: Callable[[Node], Numbers | None] | None = None
    estimates: Mapping[Node, float] = field(default_factory=dict)  # h, for a small graph to show
    current: Node | None = None
    focus: Node | None = None
    focus_edge: int | None = None
    brush: int = 1
    band: tuple[Node, Point] | None = None  # an edge being drawn, from a node to the pointer
    slide: Slide | None = None


class Shape(NamedTuple):
    """An SVG path in screen coordinates. Colours are written `#rrggbb` or `#rrggbbaa`."""

    role: str
    outline: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 1.0
    dash: tuple[float, ...] = ()
    name: str | None = None

    def thinner(self, times: float) -> "Shape":
        """For a shape that is enlarged, while its line has to stay as it is."""
        return self._replace(width=self.width / times, dash=tuple(d / times for d in self.dash))


class Label(NamedTuple):
    """Text centred on (x, y)."""

    role: str
    text: str
    x: float
    y: float
    size: float
    colour: str
    bold: bool = False
    halo: str | None = None


class Raster(NamedTuple):
    """An image with one byte for each pixel. It is stretched over `box` on the flat map."""

    cells: bytes | bytearray
    width: int
    colours: tuple[Rgba, ...]
    box: Box


class Sheet(NamedTuple):
    """Layers of lines with their own coordinates. `camera` puts them on the screen."""

    camera: Camera
    layers: list[list[Shape]]


@dataclass
class Picture:
    camera: Camera
    rasters: list[Raster] = field(default_factory=list)
    sheet: Sheet | None = None
    shapes: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


class Face(NamedTuple):
    """How a node looks in a search tree, such as a small board. `size` is at scale 1.

    `draw` adds one node to a picture, around a point of the screen and at the picture's scale.
    """

    size: Point
    draw: Callable[[Picture, Node, Point, Palette], None]


class Drawing(ABC):
    """How a world is drawn. It lies on a flat map, and a `Camera` puts that map on the screen."""

    def __init__(self, world: World) -> None:
        self.world = world

    def laid_out(self, start: Node | None = None) -> World:
        """The world with a position for every node. `picture`, `bounds` and `point` need that."""
        return self.world

    def prepare(self) -> Gradual[None]:
        """Do ahead, with pauses, any work that would make the first picture slow."""
        yield from ()

    def is_large(self) -> bool:
        """Whether it is drawn on a `Sheet`, which shows `Marks.growth` and not `Marks.states`."""
        return False

    def max_scale(self, fitted: float) -> float:
        """How far the user can zoom in. `fitted` is the scale that shows the whole world."""
        return fitted * (8 + self.world.numbering.size / 20)

    def shows_estimates(self) -> bool:
        """Whether it has room for `Marks.estimates`."""
        return False

    def shows_signs(self, camera: Camera) -> bool:
        """Whether barriers and forbidden turns are drawn at this zoom."""
        return False

    def tree_face(self) -> Face | None:
        """What a search tree shows in place of a node's name."""
        return None

    @abstractmethod
    def picture(self, marks: Marks, camera: Camera, palette: Palette) -> Picture: ...

    @abstractmethod
    def bounds(self) -> Box: ...

    @abstractmethod
    def point(self, node: Node) -> Point: ...

    @abstractmethod
    def node_at(self, point: Point) -> Node:
        """The node nearest to a point of the flat map. A cell may be a wall, or off the grid."""

    @abstractmethod
    def fit(self, camera: Camera) -> Camera: ...

    @abstractmethod
    def whole_view(self, width: int) -> Camera:
        """A camera for a picture of the whole world that is about `width` pixels wide."""

    @abstractmethod
    def notebook_view(self, width: int) -> Camera | None:
        """Like `whole_view`, but None if the picture would be too slow or too large."""

    @abstractmethod
    def worksheet_picture(self, marks: Marks, width: int) -> Picture: ...


def state_colour(state: int, palette: Palette) -> str:
    if state == OVERESTIMATED:
        return mix(palette["floor"], palette["goal"], 0.3)
    if state in (ON_A_PATH, EXPANDED_ON_A_PATH):
        return mix(palette["floor"], palette["best"], 0.25 if state == ON_A_PATH else 0.6)
    if state >= HEAT:
        return heat(palette, (state - HEAT) / (HEAT_LEVELS - 1))
    return palette[STATE_NAMES.get(state, "floor") if state else "floor"]


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def circle(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:.1f} {radius:.1f} 0 1 0"
    return f"M{x - radius:.1f} {y:.1f}{arc} {2 * radius:.1f} 0{arc} {-2 * radius:.1f} 0z"


def diamond(x: float, y: float, radius: float) -> str:
    return line([(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)]) + "z"


def square(x: float, y: float, radius: float) -> str:
    side = 2 * radius
    return f"M{x - radius:.1f} {y - radius:.1f}h{side:.1f}v{side:.1f}h{-side:.1f}z"


def rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    """A rectangle with round corners, centred on (x, y)."""
    return f"M{x - width / 2:.1f} {y - height / 2 + radius:.1f}{_sides(width, height, radius)}"


@lru_cache(maxsize=32)
def _sides(width: float, height: float, radius: float) -> str:
    across, down, r = f"{width - 2 * radius:.2f}", f"{height - 2 * radius:.2f}", f"{radius:.2f}"
    arc = f"a{r} {r} 0 0 1 "
    return f"{arc}{r}-{r}h{across}{arc}{r} {r}v{down}{arc}-{r} {r}h-{across}{arc}-{r}-{r}z"


def arrowhead(tip: Point, heading: Point, size: float) -> str:
    """A triangle that points along `heading`, a vector of length 1."""
    x, y = tip[0] - heading[0] * size, tip[1] - heading[1] * size
    dx, dy = -heading[1] * size * 0.45, heading[0] * size * 0.45
    return line([tip, (x + dx, y + dy), (x - dx, y - dy)]) + "z"


def draw_routes(
    picture: Picture,
    marks: Marks,
    outline_of: Callable[[Sequence[Node]], str],
    width: float,
    palette: Palette,
    *,
    dashed: bool = True,
) -> None:
    if len(marks.best) > 1:
        dots = (0.1, width * 1.7)
        best = Shape("best", outline_of(marks.best), None, palette["best"], width, dots)
        picture.shapes.append(best)
    if len(marks.path) > 1:
        role = "path" if marks.finished else "path-so-far"
        width *= 1 if marks.finished else 0.7
        dash = () if marks.finished or width < 2.5 or not dashed else (width * 1.5, width * 2)
        picture.shapes.append(
            Shape(role, outline_of(marks.path), None, palette["path"], width, dash)
        )


def draw_flags(
    picture: Picture, flags: Flags, spot: Callable[[Node], Point], size: float, palette: Palette
) -> None:
    """`size` is about a node's width. Flags out of view are skipped: there may be thousands."""
    colour, camera, reach, width = palette["goal"], picture.camera, size * 0.26, max(size / 9, 1.4)
    crosses = "".join(
        line([(x - reach, y - reach), (x + reach, y + reach)])
        + line([(x - reach, y + reach), (x + reach, y - reach)])
        for x, y in map(spot, flags.nodes)
        if camera.sees(x, y, size)
    )
    shafts, heads = [], []
    for a, b in (map(spot, edge) for edge in flags.edges):
        if (length := math.dist(a, b)) and (camera.sees(*a, length) or camera.sees(*b, length)):
            dx, dy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
            gap = min(size * 0.6, length * 0.3)
            tip = b[0] - dx * gap, b[1] - dy * gap
            shafts.append(line([(a[0] + dx * gap, a[1] + dy * gap), tip]))
            heads.append(arrowhead(tip, (dx, dy), min(size * 0.6, length * 0.25)))
    rings = "".join(circle(*spot(node), max(size * 0.8, 9)) for node in flags.rings)
    gap_line = line(map(spot, flags.gap)) if flags.gap else ""
    picture.shapes += [
        Shape("flagged-edges", "".join(shafts), None, colour, min(width, 3)),
        Shape("flagged-heads", "".join(heads), colour),
        Shape("flagged", crosses, None, colour, min(width, 4)),
        Shape("gap", gap_line, None, colour, 2.5, (2, 6)),
        Shape("worst", rings, None, colour, 2.5),
    ]


def draw_ends(
    picture: Picture, marks: Marks, spot: Callable[[Node], Point], radius: float, palette: Palette
) -> None:
    """Draw the start and goals as discs with letters, so that colour is not needed.

    The goals of a finished tour have numbers, in the order in which it first visits them.
    """
    tour = dict.fromkeys(marks.path) if marks.is_tour and marks.finished else {}
    visits = (node for node in tour if node in marks.goals)
    numbers = {("goal", goal): str(count) for count, goal in enumerate(visits, 1)}
    for role, node in (("start", marks.start), *(("goal", goal) for goal in marks.goals)):
        if node is not None:
            x, y = spot(node)
            if node == marks.start and node in marks.goals:
                x += radius * (-0.8 if role == "start" else 0.8)
            disc = Shape(role, circle(x, y, radius), palette[role], palette["floor"], 1.5)
            picture.shapes.append(disc)
            text = numbers.get((role, node), role[0].upper())
            picture.labels.append(Label("end", text, x, y, radius * 1.2, palette["floor"], True))
