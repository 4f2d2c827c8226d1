"""A search on cells of any shape. More details are drawn as the cells get larger."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from astarlab.core.distances import Point
from astarlab.core.numbers import WALL
from astarlab.core.wording import number
from astarlab.drawing import picture as draw
from astarlab.drawing.arrows import MAX_ARROWS, draw_arrows
from astarlab.drawing.camera import Camera
from astarlab.drawing.palette import LIGHT, Palette, Rgba, mix, rgba
from astarlab.drawing.picture import Drawing, Label, Marks, Picture, Shape
from astarlab.drawing.tours import draw_tour
from astarlab.worlds.derived import derived
from astarlab.worlds.grid import backdrop
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import Cell

# The width of a cell, in CSS pixels, from which each detail is drawn.
SYMBOLS_FROM, LINES_FROM, COSTS_FROM, NUMBERS_FROM = 7, 14, 20, 44
ARROWS_FROM = 10
MAX_TINY_ARROWS = 2000
MAX_NOTEBOOK_CELLS = 512 * 512
SMALL_GRID = 48  # cells on a side; so few lines do not crowd the picture, even on a phone

FLOOR, BLOCKED, CHEAP, SHADES = 0, 1, 2, 16  # bytes of the terrain layer; shades follow CHEAP
UNEDITED = CHEAP + SHADES + 1
Layer = tuple[bytes | bytearray, tuple[Rgba, ...]]  # a byte for each cell, and each byte's colour
MAX_CELL_WIDTH = 200  # CSS pixels


class CellsDrawing(Drawing):
    """On the flat map, a cell is 1 wide. A subclass gives the cells their shape."""

    world: Cells
    corner = 0.24, 0.3  # how far the small numbers are from the middle of a cell

    @abstractmethod
    def outline(self, x: float, y: float, width: float) -> str:
        """The shape of a cell, around a point of the screen."""

    @abstractmethod
    def brush_outline(self, cell: Cell, brush: int, camera: Camera) -> str: ...

    @abstractmethod
    def draw_cells(self, picture: Picture, layers: list[Layer], palette: Palette) -> None:
        """Colour the cells, and draw the lines between them."""

    def turns(self, path: Sequence[Cell]) -> list[Cell]:
        """The ends of the path, and the cells where it changes direction."""
        inner = zip(path, path[1:], path[2:], strict=False)
        bends = [b for a, b, c in inner if a[0] + c[0] != 2 * b[0] or a[1] + c[1] != 2 * b[1]]
        return [path[0], *bends, path[-1]]

    def in_view(self, camera: Camera) -> tuple[range, range]:
        """The columns and the rows that the camera sees."""
        left, top = self.node_at(camera.to_map(-camera.scale, -camera.scale))
        right, bottom = self.node_at(camera.to_map(camera.width, camera.height))
        return (
            range(max(0, left), min(self.world.width, right + 2)),
            range(max(0, top), min(self.world.height, bottom + 2)),
        )

    def has_lines(self, camera: Camera) -> bool:
        is_small = max(self.world.width, self.world.height) <= SMALL_GRID
        return camera.scale >= (SYMBOLS_FROM if is_small else LINES_FROM)

    def fit(self, camera: Camera) -> Camera:
        margin = 10 if camera.width < 500 else 20
        return camera.fitted(self.bounds(), (margin, margin), cells=True)

    def whole_view(self, width: int, max_cell: int = 72) -> Camera:
        _, _, across, down = self.bounds()
        cell = min(max(int((width - 24) / max(across, down)), 1), max_cell)
        return Camera(across * cell + 24, down * cell + 24, 1, cell, 12, 12)

    def notebook_view(self, width: int) -> Camera | None:
        too_large = self.world.numbering.size > MAX_NOTEBOOK_CELLS
        return None if too_large else self.whole_view(width, max_cell=32)

    def worksheet_picture(self, marks: Marks, width: int) -> Picture:
        """The columns and rows are numbered in the margin."""
        _, _, across, down = self.bounds()
        margin, height = 22, 220 if down <= 10 else 420
        cell = max(int(min((width - 2 * margin) / across, height / down, 40)), 1)
        size = across * cell + 2 * margin, down * cell + margin + 4
        camera = Camera(*size, 1, cell, margin, margin)
        picture = self.picture(marks, camera, LIGHT)
        every = next(gap for gap in (1, 2, 5, 10, 20) if gap * cell >= 14)
        for x in range(0, self.world.width, every):
            left, _ = camera.to_screen(*self.point((x, 0)))
            picture.labels.append(Label("axis", str(x), left, margin / 2, 10, LIGHT["muted"]))
        for y in range(0, self.world.height, every):
            _, top = camera.to_screen(*self.point((0, y)))
            picture.labels.append(Label("axis", str(y), margin / 2, top, 10, LIGHT["muted"]))
        return picture

    def max_scale(self, fitted: float) -> float:
        return MAX_CELL_WIDTH

    def picture(self, marks: Marks, camera: Camera, palette: Palette) -> Picture:
        picture, size, colours = Picture(camera), camera.scale, tuple(palette.items())

        def centre(cell: Cell) -> Point:
            return camera.to_screen(*self.point(cell))

        layers = self._map_layers(_terrain_colours(colours))
        if marks.states:
            is_bare = self._is_plain() and not self.world.backdrop
            layers.append((marks.states, _state_colours(colours, is_bare)))
        self.draw_cells(picture, layers, palette)
        if marks.is_tour and marks.finished and marks.path:
            marks = replace(marks, numbers=None)  # they would hide the tour's arrows
        if size >= SYMBOLS_FROM:
            self._draw_frontier(picture, marks, palette)
        if marks.came_from and ARROWS_FROM <= size < NUMBERS_FROM:  # numbers bring their own
            self._draw_arrows(picture, marks, palette)
        self._draw_paths(picture, marks, palette)
        if size >= COSTS_FROM:
            self._write_numbers(picture, marks, palette)
        if marks.current is not None:
            box = self.outline(*centre(marks.current), max(size, 8))
            picture.shapes.append(Shape("current", box, None, palette["path"], 2.5))
        flags = marks.flags
        if flags.nodes and draw.OVERESTIMATED in marks.states:
            flags = flags._replace(nodes=())  # their colour shows them, so the arrows have room
        if size < SYMBOLS_FROM:
            flags = flags._replace(edges=flags.edges[:MAX_TINY_ARROWS])
        draw.draw_flags(picture, flags, centre, max(size, 12), palette)
        draw.draw_ends(picture, marks, centre, min(max(size * 0.44, 8), 13), palette)
        if marks.focus is not None:
            box = self.brush_outline(marks.focus, marks.brush, camera)
            picture.shapes.append(Shape("focus-edge", box, None, palette["floor"], 4))
            picture.shapes.append(Shape("focus", box, None, palette["ink"], 2))
        return picture

    def _is_plain(self) -> bool:
        return self.world.floor_costs == [self.world.plain_cost]

    def _map_layers(self, terrain: tuple[Rgba, ...]) -> list[Layer]:
        """The terrain; or the user's own picture, and over it the cells that differ from it."""
        grid, picture = self.world, self.world.backdrop
        if not picture:
            return [(derived(grid, _shades), terrain)]
        layers: list[Layer] = [(picture.codes, picture.colours)]
        if edits := derived(grid, _edits):
            floor, wall = picture.colours[backdrop.NEW_FLOOR], picture.colours[backdrop.NEW_WALL]
            layers.append((edits, _edit_colours(floor, wall, terrain)))
        return layers

    def _draw_frontier(self, picture: Picture, marks: Marks, palette: Palette) -> None:
        camera, size, width = picture.camera, picture.camera.scale, self.world.width

        def centres(numbers: Iterable[int]) -> list[Point]:
            spots = (camera.to_screen(*self.point((at % width, at // width))) for at in numbers)
            return [spot for spot in spots if camera.sees(*spot, size)]

        has_numbers = size >= NUMBERS_FROM and marks.numbers is not None
        if has_numbers or (size >= COSTS_FROM and not self._is_plain()):
            rings = (self.outline(x, y, size * 0.88) for x, y in centres(marks.waiting))
        else:
            rings = (draw.circle(x, y, size * 0.2) for x, y in centres(marks.waiting))
        rim = max(1, size / 50)
        picture.shapes.append(Shape("frontier", "".join(rings), None, palette["ink"], rim))
        radius, shift = (size * 0.08, size * self.corner[1]) if has_numbers else (size * 0.36, 0)
        diamonds = (draw.diamond(x + shift, y + shift, radius) for x, y in centres(marks.reopened))
        picture.shapes.append(Shape("reopened", "".join(diamonds), None, palette["ink"], 1.2))

    def _draw_arrows(self, picture: Picture, marks: Marks, palette: Palette) -> None:
        camera, (columns, rows) = picture.camera, self.in_view(picture.camera)
        if len(columns) * len(rows) > MAX_ARROWS:
            return
        # The middle of a cell may hold its cost, and then the arrow is smaller and to one side.
        has_costs = camera.scale >= COSTS_FROM and not self._is_plain()
        draw_arrows(
            picture,
            marks,
            ((x, y) for y in rows for x in columns),
            lambda cell: camera.to_screen(*self.point(cell)),
            camera.scale * (0.3 if has_costs else 0.55),
            palette["muted"],
            along=0.5 if has_costs else 0,
        )

    def _draw_paths(self, picture: Picture, marks: Marks, palette: Palette) -> None:
        camera, shapes = picture.camera, picture.shapes
        width = min(max(camera.scale * 0.36, 2.2), 6)

        def corners(path: Sequence[Cell]) -> list[Point]:
            return [camera.to_screen(*self.point(cell)) for cell in self.turns(path)]

        def route(path: Sequence[Cell]) -> str:
            return draw.line(corners(path))

        if marks.agent > 1 and marks.start is not None:
            half = marks.agent / 2
            stops = self.turns(marks.path) if marks.path else [marks.start, *marks.goals]
            centres = (camera.to_screen(x + half, y + half) for x, y in stops)
            bodies = "".join(self.outline(x, y, marks.agent * camera.scale) for x, y in centres)
            shapes.append(Shape("agent", bodies, None, palette["path"], 1.5, (4, 4)))
        if camera.scale < SYMBOLS_FROM and len(marks.path) > 1:  # keep it visible among thin walls
            shapes.append(Shape("casing", route(marks.path), None, palette["floor"], width + 2))
        if marks.is_tour:
            draw_tour(picture, marks, corners, min(max(camera.scale / 8, 1.5), 4), palette)
        else:
            draw.draw_routes(picture, marks, route, width / (2 if marks.waypoints else 1), palette)
        if marks.waypoints:
            points = [camera.to_screen(*self.point(cell)) for cell in marks.waypoints]
            dots = "".join(draw.circle(x, y, width) for x, y in points)
            shapes.append(Shape("smoothed", draw.line(points), None, palette["ink"], width * 0.6))
            shapes.append(Shape("waypoints", dots, palette["floor"], palette["ink"], 2))

    def _write_numbers(self, picture: Picture, marks: Marks, palette: Palette) -> None:
        """f is in the middle, g and h are at the top, and the cost is at the bottom left."""
        camera, size, ink = picture.camera, picture.camera.scale, palette["ink"]
        numbers_of = marks.numbers if size >= NUMBERS_FROM else None
        if not numbers_of and self._is_plain():
            return
        small, places = min(size * 0.2, 16), 1 if size < 90 else 2
        across, up = (size * share for share in self.corner)
        on_path, labels, arrows = {*marks.path, *marks.best}, picture.labels, []
        usual = self.world.plain_cost, WALL
        columns, rows = self.in_view(camera)
        for cell in ((x, y) for y in rows for x in columns):
            x, y = camera.to_screen(*self.point(cell))
            if not camera.sees(x, y, size / 2):
                continue
            cost, is_end = self.world[cell], cell == marks.start or cell in marks.goals
            if cost not in usual and numbers_of:
                labels.append(Label("cost", f"×{number(cost)}", x - across, y + up, small, ink))
            elif cost not in usual and not is_end and cell not in on_path:
                labels.append(Label("cost", number(cost), x, y, size * 0.42, ink))
            if not (numbers_of and (known := numbers_of(cell))):
                continue
            halo = palette["floor"] if cell in on_path else None
            for role, value, left in (("g", known.g, x - across), ("h", known.h, x + across)):
                text = number(value, places if value < 100 else 0)
                labels.append(Label(role, text, left, y - up, small, ink, False, halo))
            if not is_end and not math.isnan(known.f):
                text = number(known.f, places)
                labels.append(Label("f", text, x, y, small * 1.35, ink, True, halo))
            if known.parent is not None:
                parent = camera.to_screen(*self.point(known.parent))
                arrows.append(_arrow_over_edge((x, y), parent, size, small * 0.8))
        picture.shapes.append(Shape("parent", "".join(arrows), palette["muted"]))


def _arrow_over_edge(centre: Point, parent: Point, cell_size: float, size: float) -> str:
    """An arrowhead that points at a cell's parent, with its tip just outside the cell."""
    distance = math.dist(centre, parent)
    dx, dy = (parent[0] - centre[0]) / distance, (parent[1] - centre[1]) / distance
    reach = 0.56 * min(distance, cell_size / max(abs(dx), abs(dy)))
    return draw.arrowhead((centre[0] + dx * reach, centre[1] + dy * reach), (dx, dy), size)


def _shades(grid: Cells) -> bytes:
    highest = math.log(max([9, *(cost / grid.plain_cost for cost in grid.floor_costs[-1:])]))

    def shade(cost: float) -> int:
        cost /= grid.plain_cost
        if cost in (1, WALL):
            return FLOOR if cost == 1 else BLOCKED
        if cost < 1:
            return CHEAP
        return CHEAP + min(max(1, round(SHADES * math.log(cost) / highest)), SHADES)

    return grid.plane(shade)


def _edits(grid: Cells) -> bytes:
    """Like `_shades`, but UNEDITED where the picture shows the cell. Empty if it shows them all."""
    codes = grid.backdrop.codes if grid.backdrop else b""
    was_wall = codes.translate(bytes(code & backdrop.FIRST_WALL for code in range(256)))
    pairs = (int.from_bytes(was_wall) | int.from_bytes(_shades(grid))).to_bytes(len(codes))
    table = bytearray(code % backdrop.FIRST_WALL for code in range(256))
    table[FLOOR] = table[backdrop.FIRST_WALL | BLOCKED] = UNEDITED
    edits = pairs.translate(table)
    return b"" if edits.count(UNEDITED) == len(edits) else edits


@lru_cache(maxsize=8)
def _edit_colours(floor: Rgba, wall: Rgba, terrain: tuple[Rgba, ...]) -> tuple[Rgba, ...]:
    return floor, wall, *terrain[CHEAP:], (0, 0, 0, 0)


@cache
def _terrain_colours(colours: tuple[tuple[str, str], ...]) -> tuple[Rgba, ...]:
    palette = dict(colours)
    costly = (mix(palette["floor"], palette["dear"], n / SHADES) for n in range(1, SHADES + 1))
    return tuple(map(rgba, (palette["floor"], palette["wall"], palette["cheap"], *costly)))


@cache
def _state_colours(colours: tuple[tuple[str, str], ...], plain: bool) -> tuple[Rgba, ...]:
    """Unless the map is `plain`, its terrain shows through the expanded cells."""
    palette = dict(colours)
    table = [(0, 0, 0, 0)]
    for state in range(1, draw.HEAT + draw.HEAT_LEVELS):
        if plain or state in (draw.FRONTIER, draw.REOPENED):
            table.append(rgba(draw.state_colour(state, palette)))
        elif state == draw.EXPANDED:
            table.append(rgba(palette["tint"], 0.42))
        else:
            table.append(rgba(draw.state_colour(state, palette), 0.8))
    return tuple(table)
