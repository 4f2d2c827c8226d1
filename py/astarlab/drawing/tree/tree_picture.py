"""A search tree at one step, as a picture."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.core.search_tree import Fate, SearchTree
from astarlab.core.wording import brief, number, plural
from astarlab.drawing import picture as draw
from astarlab.drawing.camera import Camera
from astarlab.drawing.graph.graph_plan import shown_name
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.labels import text_width
from astarlab.drawing.palette import Palette, mix
from astarlab.drawing.picture import Label, Picture, Shape
from astarlab.drawing.tree.tree_layout import (
    MAX_FOLDED_LEVELS,
    MAX_UNFOLDED,
    Layout,
    Layouts,
    TreeMarks,
)
from astarlab.worlds.world import World

# In pixels at scale 1.
NAME_SIZE, SUM_SIZE, SMALL_SIZE, HEADING_SIZE = 15, 12.5, 11.5, 15
PADDING, LINE, CORNER, BADGE = 6, 17, 9, 9.5
BOLD = 1.08  # how much wider bold text is
TEXT_FROM = 0.3  # the scale from which text can be read
MAX_COUNTED = 99  # nodes under a fold

_width_of = lru_cache(maxsize=4096)(lambda text: text_width(text, 1))


class TreeDrawing:
    """`formula` says how the algorithm works out f, such as "g + h" or "g".

    `note` gives what follows the name of an entry.
    """

    def __init__(
        self,
        tree: SearchTree,
        world: World,
        formula: str = "g + h",
        note: Callable[[int], str] = lambda _: "",
    ) -> None:
        self.tree, self.world, self.formula, self._note = tree, world, formula, note
        self.nodes = tree.numbering(world.numbering)
        self.face = drawing_of(world).tree_face()
        self.layouts = Layouts(tree, self._node_size())

    def layout(self, marks: TreeMarks) -> Layout:
        return self.layouts.at(marks.step, hides_future=marks.is_exercise)

    def node(self, entry: int) -> Node:
        return self.nodes.node(self.tree.node[entry])

    def name(self, entry: int) -> str:
        return shown_name(self.world, self.node(entry)) + self._note(entry)

    def numbers(self, entry: int, *, with_f: bool = True) -> str:
        """Such as "140 + 253 = 393", or "g = 140" if that is all that the algorithm uses."""
        values = self.tree.g[entry], self.tree.h[entry], self.tree.f[entry]
        places = 2 if max(values) < 100 else 1  # the same for all three, so that they add up
        g, h, f = (number(value, places) for value in values)
        if "+" not in self.formula and with_f:
            return f"h = {h}" if self.formula == "h" else f"g = {g}"
        if not with_f:
            return f"g {g}, h {h}" if "h" in self.formula else f"g = {g}"
        return f"{self.formula.replace('g', g).replace('h', h)} = {f}"

    def heading(self, top: int) -> str:
        """Which round or which half an entry belongs to. Empty if there is only one tree."""
        tree = self.tree
        if tree.bounds:
            bound = f"{'f' if 'h' in self.formula else 'depth'} ≤ {brief(tree.bound(top))}"
            return f"Round {tree.round_of(top) + 1}: {bound}" if len(tree.bounds) > 1 else bound
        if tree.has_two_halves:
            return "From the goal" if tree.backward[top] else "From the start"
        return ""

    def picture(
        self, marks: TreeMarks, camera: Camera, palette: Palette, part: Layout | None = None
    ) -> Picture:
        return _Painter(self, part or self.layout(marks), marks, camera, palette).paint()

    def _node_size(self) -> Point:
        """All nodes have one size, which fits the first and the last ones. Longer text shrinks."""
        entries = range(len(self.tree.node))
        sample = entries if len(entries) <= MAX_UNFOLDED else [*entries[:30], *entries[-30:]]
        sums = max(_width_of(self.numbers(entry)) for entry in sample) * SUM_SIZE
        if self.face:
            width, height = self.face.size
        else:
            width, height = (
                max(_width_of(self.name(entry)) for entry in sample) * NAME_SIZE * BOLD,
                LINE,
            )
        return max(width, sums, 36) + 2 * PADDING, height + LINE + 2 * PADDING


class _Painter:
    """Makes one picture. All shapes of one look are joined, because a few shapes draw quickly."""

    def __init__(
        self,
        drawing: TreeDrawing,
        layout: Layout,
        marks: TreeMarks,
        camera: Camera,
        palette: Palette,
    ) -> None:
        self.drawing, self.tree, self.marks, self.palette = drawing, drawing.tree, marks, palette
        self.layout, self.picture, self.scale = layout, Picture(camera), camera.scale
        self.width, self.height = (side * camera.scale for side in self.layout.size)
        self.has_text = camera.scale >= TEXT_FROM
        count = self.tree.entries[marks.step]
        spots = self.layout.spots.items()
        self.at = {entry: camera.to_screen(*spot) for entry, spot in spots if entry < count}
        self.visible = [entry for entry, spot in self.at.items() if camera.sees(*spot, self.width)]
        tips = self.tree.tips(marks.step)
        levels = MAX_FOLDED_LEVELS if layout.is_folded else MAX_UNFOLDED
        self.branches = {entry for tip in tips for entry in self.tree.branch(tip, levels)}
        has_failed = marks.step == self.tree.steps and not self.tree.found
        self.path = set() if has_failed else self.branches

    def paint(self) -> Picture:
        self._draw_edges()
        self._draw_nodes()
        if self.layout.is_folded or self.layout.continued:
            self._draw_folds()
        self._draw_rings()
        if self.has_text:
            self._write_in_nodes()
        self._write_headings()
        return self.picture

    def _write_headings(self) -> None:
        """When the top of a folded tree is out of view, its heading stays in a band at the top."""
        picture, band = self.picture, 2 * HEADING_SIZE * self.scale
        headings, is_pinned = [], False
        for top in filter(self.at.__contains__, self.layout.headings):
            x, y = picture.camera.to_screen(*self.layout.headings[top])
            text, depth = self.drawing.heading(top), self.tree.depth[top]
            if self.layout.is_folded and y < band / 2 and text:
                y, is_pinned = band / 2, True
            elif depth and not self.layout.is_folded:
                text = f"Below step {self.tree.leaves[top]}"
            elif depth:
                text += f"{', ' if text else ''}{plural(depth, 'level')} above"
            headings.append((text, x, y))
        if is_pinned:
            picture.labels = [label for label in picture.labels if label.y > band + label.size / 2]
            self._add("band", [f"M0 0H{picture.camera.width}V{band}H0z"], "floor", "floor", 0.1)
        for text, x, y in headings:
            self._write("heading", text, x, y, HEADING_SIZE, "ink", True)

    def _draw_edges(self) -> None:
        tree, camera, half = self.tree, self.picture.camera, self.height / 2
        lines: dict[str, list[str]] = defaultdict(list)
        for entry, (x, y) in self.at.items():
            if (above := tree.above[entry]) not in self.at:
                continue
            (from_x, from_y), top = self.at[above], y - half
            if from_y > camera.height or top < 0:
                continue
            cost = brief(tree.g[entry] - tree.g[above]) if self.has_text else ""
            reach = len(cost) * 3.2 * self.scale
            if self.layout.is_folded:  # square corners keep the lines clear of the folds
                bar = top - 27 * self.scale
                outline = f"M{from_x:.1f} {from_y + half:.1f}V{bar:.1f}H{x:.1f}V{top:.1f}"
                cost_x, cost_y = x + reach + 7 * self.scale, top - 13 * self.scale
            else:
                outline = f"M{from_x:.1f} {from_y + half:.1f}L{x:.1f} {top:.1f}"
                cost_x, cost_y = x + (from_x - x) * 0.42, top + (from_y + half - top) * 0.42
            is_struck = tree.fate(entry, self.marks.step) == "struck"
            lines["path" if entry in self.path else "cut" if is_struck else "edges"].append(outline)
            if cost and camera.sees(cost_x, cost_y):
                self._write("cost", cost, cost_x, cost_y, SMALL_SIZE, "muted")
                if not self.layout.is_folded:
                    lines["gaps"].append(f"M{cost_x - reach:.1f} {cost_y:.1f}h{2 * reach:.1f}")
        self._add("cut", lines["cut"], None, "road", 1.1, (3, 4))
        self._add("edges", lines["edges"], None, "tree", 1.5)
        self._add("path", lines["path"], None, "path", 3.5)
        self._add("gaps", lines["gaps"], None, "floor", 14)

    def _draw_nodes(self) -> None:
        palette, heat, step = self.palette, self.marks.heat, self.marks.step
        fills = {
            "struck": palette["floor"],
            "frontier": mix(palette["floor"], palette["frontier"], 0.3),
            "expanded": mix(palette["floor"], palette["expanded"], 0.75),
        }
        levels = dict(zip(self.visible, heat(self.visible), strict=True)) if heat else {}
        boxes: dict[tuple[Fate, str, bool], list[str]] = defaultdict(list)
        strikes = []
        for entry in self.visible:
            fate, (x, y) = self.tree.fate(entry, step), self.at[entry]
            is_hot = entry in levels and fate != "struck"
            fill = draw.state_colour(levels[entry], palette) if is_hot else fills[fate]
            boxes[fate, fill, entry in self.path].append(self._box(entry))
            if fate == "struck":
                dx, dy = self.width / 2 - 3 * self.scale, self.height / 2 - 3 * self.scale
                strikes.append(draw.line([(x - dx, y + dy), (x + dx, y - dy)]))
        rims = {"struck": ("road", 1.1), "frontier": ("frontier", 2.2), "expanded": ("tree", 1.2)}
        for (fate, fill, is_on_path), outlines in boxes.items():
            rim = ("path", 2.6) if is_on_path else rims[fate]
            self._add(f"node {fate}", outlines, fill, *rim)
        self._add("strikes", strikes, None, mix(palette["floor"], palette["goal"], 0.55), 1.3)

    def _draw_folds(self) -> None:
        """A triangle under a node stands for the nodes below it."""
        tree, step, scale, triangles = self.tree, self.marks.step, self.scale, []
        off_the_path = (entry for entry in self.visible if entry not in self.branches)
        for entry in self.layout.continued or off_the_path:
            children = tree.children(entry)
            if children and children[0] < tree.entries[step]:
                x, y = self.at[entry][0], self.at[entry][1] + self.height / 2
                base = y + 18 * scale
                triangles.append(
                    draw.line([(x, y), (x + 14 * scale, base), (x - 14 * scale, base)])
                )
                if self.has_text and self.marks.counts_folds:
                    count = tree.count_below(entry, step, MAX_COUNTED + 1)
                    text = f"{MAX_COUNTED}+" if count > MAX_COUNTED else str(count)
                    self._write("folded", text, x + 27 * scale, y + 12 * scale, SMALL_SIZE, "muted")
        self._add("folds", [outline + "z" for outline in triangles], "expanded", "tree", 1.2)

    def _draw_rings(self) -> None:
        tree, marks, node = self.tree, self.marks, self.drawing.node
        if tree.found and marks.step == tree.steps:
            ends = [self._box(entry, 4) for entry in tree.found if entry in self.at]
            self._add("found", ends, None, "path", 1.6)
        if marks.focus_node is not None:
            same = [
                self._box(entry, 6) for entry in self.visible if node(entry) == marks.focus_node
            ]
            self._add("focus", same, None, "ink", 1.6)
        if marks.focus in self.at:
            self._add("cursor", [self._box(marks.focus, 6)], None, "ink", 3)

    def _write_in_nodes(self) -> None:
        drawing, tree, step, scale = self.drawing, self.tree, self.marks.step, self.scale
        room = self.layout.size[0] - 1.9 * PADDING
        badges: dict[bool, list[str]] = defaultdict(list)
        diamonds = []
        for entry in self.visible:
            fate, (x, y) = tree.fate(entry, step), self.at[entry]
            colour, face_y = "muted" if fate == "struck" else "ink", y - LINE / 2 * scale
            if drawing.face:
                drawing.face.draw(self.picture, drawing.node(entry), (x, face_y), self.palette)
            else:
                name = drawing.name(entry)
                size = min(NAME_SIZE, room / (_width_of(name) * BOLD or 1))
                self._write("name", name, x, face_y, size, colour, fate != "struck")
            text = drawing.numbers(entry, with_f=not self.marks.is_exercise)
            left, top = x - self.width / 2, y - self.height / 2
            sum_y = y + self.height / 2 - (PADDING + LINE / 2) * scale
            self._write("sum", text, x, sum_y, min(SUM_SIZE, room / _width_of(text)), colour)
            if fate == "expanded":
                order, is_current = f"{tree.leaves[entry]:,}", tree.leaves[entry] == step
                wide = max(2 * BADGE, len(order) * 7 + 8) * scale
                middle, top = left + wide / 2 - BADGE * 0.8 * scale, top - 3 * scale
                badge = draw.rounded(middle, top, wide, 2 * BADGE * scale, BADGE * scale)
                badges[is_current or entry in self.path].append(badge)
                self._write("order", order, middle, top, SMALL_SIZE, "floor", True)
            if tree.is_reopening(entry):
                diamonds.append(draw.diamond(left + self.width, y - self.height / 2, 7 * scale))
        self._add("badges", badges[False], "muted", "floor", 1.2)
        self._add("badges", badges[True], "path", "floor", 1.2)
        self._add("reopened", diamonds, "reopened", "ink", 1)

    def _box(self, entry: int, margin: float = 0) -> str:
        more, corner = 2 * margin * self.scale, (CORNER + margin) * self.scale
        return draw.rounded(*self.at[entry], self.width + more, self.height + more, corner)

    def _add(
        self,
        role: str,
        outlines: Sequence[str],
        fill: str | None,
        stroke: str,
        width: float,
        dash: tuple[float, ...] = (),
    ) -> None:
        """A colour is a name in the palette, or is written out."""
        if outlines:
            fill, stroke = fill and self.palette.get(fill, fill), self.palette.get(stroke, stroke)
            width = width * max(self.scale, 0.5)
            dash = tuple(part * self.scale for part in dash) if self.has_text else ()
            self.picture.shapes.append(Shape(role, "".join(outlines), fill, stroke, width, dash))

    def _write(
        self,
        role: str,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: str,
        bold: bool = False,
    ) -> None:
        label = Label(role, text, x, y, size * self.scale, self.palette[colour], bold)
        self.picture.labels.append(label)
