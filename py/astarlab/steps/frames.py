"""A search as a sequence of pictures, for slides, a GIF, a player and a notebook."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from astarlab.drawing.camera import Camera
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.labels import text_width
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Label, Picture
from astarlab.drawing.svg import credit_label
from astarlab.drawing.tree.tree_layout import MAX_UNFOLDED, TreeMarks
from astarlab.drawing.tree.tree_svg import whole_view
from astarlab.steps.moment import Moment
from astarlab.steps.table import frontier_in_words, outcome_in_words
from astarlab.steps.traced import TracedSearch

MAX_FRAMES = 60
WIDTH, MIN_WIDTH = 900, 520  # pixels
CAPTION_HEIGHT, HEADING_SIZE, DETAIL_SIZE = 72, 21, 17
MAX_NAMED = 8  # nodes, in a caption


class Caption(NamedTuple):
    heading: str
    detail: str


class Frames:
    """One frame for the start and one for each step. A longer search is sampled evenly."""

    def __init__(self, search: TracedSearch) -> None:
        self.search, last = search, search.replay.steps
        count = min(last + 1, MAX_FRAMES)
        self.steps = [at * last // max(count - 1, 1) for at in range(count)]
        scene, algorithm = search.scene, search.algorithm
        self.title = algorithm.title + (f": {scene.title}" if scene.title else "")

    @property
    def sampling(self) -> str:
        """Empty if every step has a frame."""
        last = self.steps[-1]
        is_sampled = len(self.steps) <= last
        return f"{last:,} steps, sampled to {len(self.steps)} frames" if is_sampled else ""

    @property
    def seconds_each(self) -> float:
        """Slow enough to read a short search, and at most 20 seconds in all."""
        return min(1.5, 20 / len(self.steps))

    def captions(self) -> list[Caption]:
        return [self._caption(Moment(self.search, step)) for step in self.steps]

    def maps(self, steps: list[int] | None = None, width: int = WIDTH) -> Iterator[Picture]:
        scene = self.search.scene
        drawing = drawing_of(drawing_of(scene.world).laid_out(scene.start))
        camera = _widened(drawing.whole_view(width))
        for step in steps or self.steps:
            picture = drawing.picture(Moment(self.search, step).marks(), camera, LIGHT)
            picture.labels += credit_label(scene.world.credit, camera)
            yield picture

    def trees(self) -> list[Picture]:
        """Empty if the tree is too large to be shown whole."""
        if len(self.search.replay.node) > MAX_UNFOLDED:
            return []
        tree = self.search.tree
        camera = whole_view(tree, TreeMarks(self.steps[-1]))
        return [tree.picture(TreeMarks(step), camera, LIGHT) for step in self.steps]

    def captioned_maps(self) -> Iterator[Picture]:
        """For a file that holds nothing but pixels."""
        for picture, caption in zip(self.maps(), self.captions(), strict=True):
            width, top = picture.camera.width, picture.camera.height
            lines = (caption.heading, HEADING_SIZE, 18), (caption.detail, DETAIL_SIZE, 48)
            for text, size, down in lines:
                fitting = min(size, (width - 24) / text_width(text, 1.1))
                is_bold = size == HEADING_SIZE
                label = Label(
                    "caption", text, width / 2, top + down, fitting, LIGHT["ink"], is_bold
                )
                picture.labels.append(label)
            yield replace(picture, camera=replace(picture.camera, height=top + CAPTION_HEIGHT))

    def _caption(self, moment: Moment) -> Caption:
        action = f"expand {moment.name(moment.entry)}" if moment.number else "the start"
        heading = f"Step {moment.number:,} of {self.steps[-1]:,}: {action}"
        if moment.is_last:
            return Caption(heading, outcome_in_words(self.search, MAX_NAMED, " - "))
        if len(moment.frontier) > MAX_NAMED:
            return Caption(heading, f"{len(moment.frontier):,} nodes in the frontier")
        return Caption(heading, f"Frontier: {frontier_in_words(moment, MAX_NAMED)}")


def _widened(camera: Camera) -> Camera:
    """A small map needs room for its captions."""
    more = max(MIN_WIDTH - camera.width, 0) // 2
    return replace(camera, width=camera.width + 2 * more).panned(more, 0)
