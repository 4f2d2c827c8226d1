"""A state space has no map, so its picture is the path: one state under another."""

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.drawing import picture as draw
from astarlab.drawing.camera import Box, Camera
from astarlab.drawing.labels import text_width
from astarlab.drawing.palette import LIGHT, Palette, mix
from astarlab.drawing.picture import Drawing, Label, Marks, Picture, Shape

WIDTH, HEIGHT = 340, 440
MAX_ROWS = 12
ROW = HEIGHT / MAX_ROWS


class FixedDrawing(Drawing):
    """A picture of a fixed size, in which a state has no place of its own."""

    def point(self, node: Node) -> Point:
        left, top, right, bottom = self.bounds()
        return (left + right) / 2, (top + bottom) / 2

    def node_at(self, point: Point) -> Node:
        return None

    def fit(self, camera: Camera) -> Camera:
        margin = 10 if camera.width < 500 else 24
        return camera.fitted(self.bounds(), (margin, margin))

    def whole_view(self, width: int) -> Camera:
        left, top, right, bottom = self.bounds()
        return self.fit(Camera(width, round(width * (bottom - top) / (right - left))))

    def notebook_view(self, width: int) -> Camera | None:
        return None

    def worksheet_picture(self, marks: Marks, width: int) -> Picture:
        return self.picture(marks, self.whole_view(width), LIGHT)


class PathDrawing(FixedDrawing):
    def bounds(self) -> Box:
        return 0, 0, WIDTH, HEIGHT

    def picture(self, marks: Marks, camera: Camera, palette: Palette) -> Picture:
        picture, scale, last = Picture(camera), camera.scale, len(marks.path) - 1
        steps: list[int | None] = list(range(last + 1))
        if len(steps) > MAX_ROWS:
            steps[MAX_ROWS // 2 - 1 : -MAX_ROWS // 2] = [None]
        fill = mix(palette["floor"], palette["expanded"], 0.75)
        for row, step in enumerate(steps):
            x, y = camera.to_screen(WIDTH / 2 + 12, (row + (MAX_ROWS - len(steps) + 1) / 2) * ROW)
            if row:
                arrow = draw.arrowhead((x, y - (ROW / 2 - 3.5) * scale), (0, 1), 7 * scale)
                picture.shapes.append(Shape("path", arrow, palette["path"]))
            if step is None:
                picture.labels.append(Label("gap", "…", x, y, 14 * scale, palette["muted"]))
                continue
            name, room = self.world.name(marks.path[step]), WIDTH - 50
            rim = "start" if step == 0 else "goal" if step == last and marks.finished else "tree"
            box = draw.rounded(x, y, (room + 16) * scale, (ROW - 11) * scale, 6 * scale)
            picture.shapes.append(Shape("state", box, fill, palette[rim], 1.6))
            size = min(14, room / (text_width(name, 1) or 1)) * scale
            left = x - (room / 2 + 24) * scale
            picture.labels.append(Label("name", name, x, y, size, palette["ink"]))
            picture.labels.append(Label("step", str(step), left, y, 11 * scale, palette["muted"]))
        return picture
