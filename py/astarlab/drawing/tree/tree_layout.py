"""Which nodes of a search tree are shown at a step, and where.

A node keeps its place while the search plays. A small tree is laid out once, as it will be at its
end. A large one shows only the current path and the children along it, and there a node's place
follows from its depth and from its rank among its siblings.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.core.search_tree import NONE, SearchTree
from astarlab.drawing.camera import Box
from astarlab.drawing.tidy import tidy

MAX_UNFOLDED = 300  # nodes
MAX_FOLDED_LEVELS = 40
GAP_ACROSS, GAP_DOWN = 16, 56  # between nodes, in pixels at scale 1
HEADING_WIDTH, HEADING_HEIGHT = 190, 34
SLIDE_SHAPE = 16 / 9  # several trees are put in rows that fill about this shape


@dataclass
class Layout:
    """`spots` has the centre of each entry. It may have entries that a step has not reached yet."""

    size: Point  # of every node
    spots: dict[int, Point] = field(default_factory=dict)
    headings: dict[int, Point] = field(default_factory=dict)  # by the top entry of each tree
    is_folded: bool = False
    continued: Sequence[int] = ()  # the entries whose children are in another part of the tree

    @cached_property
    def bounds(self) -> Box:
        (width, height), spots, headings = self.size, self.spots.values(), self.headings.values()
        reach = [(x, width / 2) for x, _ in spots] + [(x, HEADING_WIDTH / 2) for x, _ in headings]
        top = min([y - height / 2 for _, y in spots] + [y for _, y in headings])
        has_folds = self.is_folded or self.continued
        bottom = max(y for _, y in spots) + height / 2 + (GAP_DOWN / 2 if has_folds else 0)
        return min(x - r for x, r in reach), top, max(x + r for x, r in reach), bottom


class TreeMarks(NamedTuple):
    """What to show of a tree."""

    step: int
    is_exercise: bool = False  # then nothing may show which node comes next
    heat: Callable[[Sequence[int]], list[int]] | None = None  # a level for each of these entries
    focus: int = NONE  # the entry under the pointer
    focus_node: Node | None = None  # every entry of this node is marked
    counts_folds: bool = True


class Layouts:
    """The layouts of one tree, whose nodes have this `size`."""

    def __init__(self, tree: SearchTree, size: Point) -> None:
        self.tree, self.size = tree, size
        self._unfolded: tuple[range, Layout] | None = None  # the last one that was made
        self._last_folded: tuple[int, Layout] | None = None  # a frame asks for it twice
        # Each round of a deepening search has a root. The halves of one search count as one round.
        self._rounds = list(tree.roots) if tree.bounds else [0]
        self._pages = self._page_breaks()

    def at(self, step: int, *, hides_future: bool = False) -> Layout:
        """With `hides_future`, no room is left for later nodes, since that would be a hint."""
        page = bisect_right(self._pages, self.tree.tips(step)[0])
        first, end = self._pages[page - 1 : page + 1]
        count = min(self.tree.entries[step], end)
        if count - first > MAX_UNFOLDED:
            if not self._last_folded or self._last_folded[0] != step:
                self._last_folded = step, self._folded(step)
            return self._last_folded[1]
        entries = range(first, count if hides_future else min(end, first + MAX_UNFOLDED))
        if not self._unfolded or self._unfolded[0] != entries:
            self._unfolded = entries, self._whole(entries)
        return self._unfolded[1]

    def _page_breaks(self) -> list[int]:
        """A page has as many whole rounds as fit on it unfolded, or else one round."""
        pages = [0]
        for first, end in zip(self._rounds, [*self._rounds[1:], len(self.tree.node)], strict=True):
            if end - pages[-1] > MAX_UNFOLDED and first > pages[-1]:
                pages.append(first)
        return [*pages, len(self.tree.node)]

    def _whole(self, entries: range) -> Layout:
        trees: list[list[int]] = []
        tree_of: dict[int, list[int]] = {}
        for entry in entries:
            if (above := self.tree.above[entry]) == NONE:
                trees.append([])
            tree_of[entry] = trees[-1] if above == NONE else tree_of[above]
            tree_of[entry].append(entry)
        has_headings = len(trees) > 1 or bool(self.tree.bounds)
        return _in_rows([self.tidy(members, has_headings) for members in trees])

    def tidy(self, members: Sequence[int], has_heading: bool) -> Layout:
        """One tree, or a part of one. Its top entry comes first."""
        (width, height), tree, top = self.size, self.tree, self.tree.depth[members[0]]
        index = {entry: at for at, entry in enumerate(members)}
        xs = tidy([index.get(tree.above[entry], 0) for entry in members])
        spots = {
            entry: (x * (width + GAP_ACROSS), (tree.depth[entry] - top) * (height + GAP_DOWN))
            for entry, x in zip(members, xs, strict=True)
        }
        headings = {members[0]: (0.0, -height / 2 - HEADING_HEIGHT)} if has_heading else {}
        return Layout(self.size, spots, headings)

    def _folded(self, step: int) -> Layout:
        (width, height), tree = self.size, self.tree
        layout, tips = Layout(self.size, is_folded=True), tree.tips(step)
        across, down = width + GAP_ACROSS, height + GAP_DOWN
        for tip in tips:
            # One tree is centred on x = 0. Of two halves, one is left of there and one is right.
            side = 0 if len(tips) == 1 else 1 if tree.backward[tip] else -1
            branch = tree.branch(tip, MAX_FOLDED_LEVELS)
            top, above = branch[0], tree.above[branch[0]]
            rows = [[top] if above == NONE else tree.children(above), *map(tree.children, branch)]
            # The halves differ in depth, so each slides to keep its tip level with the other's.
            for depth, row in enumerate(rows, tree.depth[top] - (tree.depth[tip] if side else 0)):
                left = side * (len(row) + 1) / 2 - (len(row) - 1) / 2
                for rank, entry in enumerate(row):
                    layout.spots[entry] = (left + rank) * across, depth * down
            if len(tips) > 1 or tree.bounds or above != NONE:
                y = layout.spots[top][1] - height / 2 - HEADING_HEIGHT
                layout.headings[top] = side * max(across, HEADING_WIDTH * 0.8), y
        return layout


def _in_rows(trees: Sequence[Layout]) -> Layout:
    """Put trees from left to right in rows, as wide as lets them be largest on a slide."""
    whole, gap = Layout(trees[0].size), 2.5 * GAP_ACROSS
    boxes = [tree.bounds for tree in trees]
    sizes = [(right - left + gap, bottom - top + gap) for left, top, right, bottom in boxes]
    rooms = accumulate(width for width, _ in sizes)
    _, corners = min(_packed(sizes, room) for room in rooms)
    for tree, (left, top, _, _), (x, y) in zip(trees, boxes, corners, strict=True):
        for placed, spots in ((whole.spots, tree.spots), (whole.headings, tree.headings)):
            placed |= {entry: (a - left + x, b - top + y) for entry, (a, b) in spots.items()}
    return whole


def _packed(sizes: Sequence[Point], room: float) -> tuple[float, list[Point]]:
    """The width of the slide that these boxes need, and the top left corner of each."""
    corners, x, y, bottom, slide = [], 0.0, 0.0, 0.0, 0.0
    for width, height in sizes:
        if x + width > room + 1:
            x, y = 0, bottom
        corners.append((x, y))
        x, bottom = x + width, max(bottom, y + height)
        slide = max(slide, x, bottom * SLIDE_SHAPE)
    return slide, corners
