"""Playing the sliding puzzle: slide, type or shuffle the tiles, and watch the solution."""

import math
from dataclasses import replace
from functools import partial
from random import randrange

from astarlab.analysis.describing import describer_of
from astarlab.app.editors.editor import ARROWS, Commands
from astarlab.app.editors.problem_editor import UnmappedEditor
from astarlab.app.editors.workspace import Gesture, Walk
from astarlab.app.elements import View
from astarlab.app.typed import SEEDS, typed_seed
from astarlab.core.distances import Point
from astarlab.drawing.picture import Marks
from astarlab.drawing.problems.puzzle_picture import PuzzleDrawing
from astarlab.scenes.scene import Scene
from astarlab.solver.settings import Settings
from astarlab.worlds.problems.puzzle import SIZES, SlidingPuzzle, typed_tiles
from astarlab.worlds.problems.tiles import BLANK, Board, slid

BY_HAND, IN_THE_SOLUTION = 9.0, 2.6  # moves a second


class PuzzleEditor(UnmappedEditor[SlidingPuzzle]):
    title = "Sliding puzzle"
    example_code = """\
def heuristic(board, goal):
    # A board is a tuple, row by row. 0 is the blank.
    return sum(
        tile != 0 and tile != wanted
        for tile, wanted in zip(board, goal)
    )
"""
    controls = ("puzzle-bar", "puzzle-ends")

    @classmethod
    def blank(cls) -> Scene:
        puzzle, settings = SlidingPuzzle(3), Settings("astar", "manhattan")
        hint = ("Click a tile to slide it, or use the arrow keys.",)
        return Scene(puzzle, puzzle.shuffled(1, 12), puzzle.solved, settings, cls.title, notes=hint)

    @classmethod
    def dimensions(cls, world: SlidingPuzzle) -> object:
        return world.size

    def refusal(self) -> str:
        scene = self.state.scene
        reason = self.world.space().why_hopeless(scene.start, scene.goals)
        return reason and f"No solution. {reason}"

    def view(self) -> View:
        scene, walk, (seed, shuffled) = self.state.scene, self._solution, self.tools.shuffle
        moves = max(len(walk.path if walk else self.state.path) - 1, 0)
        is_playing, is_unsolvable = bool(walk and walk.is_moving), bool(self.refusal())
        return {
            "tiles": {"value": self.typed_name(scene.start)},
            "goal-tiles": {"value": self.typed_name(self._goal)},
            "puzzle-size": {"value": str(self.world.size)},
            "shuffle-seed": {"value": str(seed) if shuffled == scene.start else ""},
            "swap-tiles": {"hidden": not is_unsolvable},
            "solution-controls": {"hidden": is_unsolvable},
            "play-solution": {
                "text": "Pause" if is_playing else "Play solution",
                "disabled": not moves,
            },
            "solution": {
                "max": moves,
                "value": str(math.ceil(walk.position) if walk else 0),
                "disabled": not moves,
            },
        }

    def typed_name(self, node: Board | None) -> str:
        return "" if node is None else self.world.name(node).replace(" ", "")

    def marked(self, marks: Marks) -> Marks:
        if not (walk := self.tools.walk) or len(walk.path[0]) != len(marks.start or ()):
            return marks
        path = walk.path if walk.is_solution and marks.finished else marks.path
        return replace(marks, slide=walk.slide(), path=path)

    def cursor_at(self, at: Point) -> str:
        return "pointer" if self._cells_to_slide(self._cell_at(at)) else "default"

    def begin(self, at: Point, button: int, *, touch: bool) -> Gesture:
        """A swipe that begins on a tile slides it, as a click does."""
        self.tools.focus, cell = None, self._cell_at(at)
        if button or cell is None:
            return Gesture(self._pan)
        return Gesture(lambda *_: None, partial(self._slide, cell), lambda _: self._slide(cell))

    def commands(self) -> Commands:
        return {
            "cursor-step": self._slide_by_key,
            "tiles": partial(self._type_board, "start"),
            "goal-tiles": partial(self._type_board, "goal"),
            "puzzle-size": self._resize,
            "shuffle": self._shuffle,
            "swap-tiles": self._swap_two,
            "play-solution": self._play,
            "solution": lambda move: self._show_move(int(move), int(move)),
        }

    @property
    def _goal(self) -> Board:
        return next(iter(self.state.scene.goals), self.world.solved)

    @property
    def _solution(self) -> Walk | None:
        return walk if (walk := self.tools.walk) and walk.is_solution else None

    @property
    def _board(self) -> Board:
        """The one on the screen."""
        walk = self._solution
        shown = self.state.current or (walk.slide().after if walk else self.state.scene.start)
        return self.world.node(shown)

    def _cell_at(self, at: Point) -> int | None:
        return PuzzleDrawing(self.world).cell_at(self.viewport.camera.to_map(*at))

    def _cells_to_slide(self, cell: int | None) -> range:
        """From beside the blank to this cell, if that is in the blank's row or column."""
        blank, size = self._board.index(BLANK), self.world.size
        if cell is None or (cell // size != blank // size and cell % size != blank % size):
            return range(0)
        step = (1 if cell > blank else -1) * (size if cell % size == blank % size else 1)
        return range(blank + step, cell + step, step) if cell != blank else range(0)

    def _slide(self, cell: int) -> None:
        before = after = self._board
        for each in self._cells_to_slide(cell):
            after = slid(after, each)
        if after != before and self._use(replace(self.state.scene, start=after)):
            self.state.skip_to_end()
            self.tools.walk = Walk([before, after], 0, 1, BY_HAND, is_solution=False)

    def _slide_by_key(self, way: str) -> None:
        """The arrow says which way the tile moves."""
        (dx, dy), size = ARROWS[way], self.world.size
        row, column = divmod(self._board.index(BLANK), size)
        self.tools.focus = None
        if 0 <= row - dy < size and 0 <= column - dx < size:
            self._slide((row - dy) * size + column - dx)

    def _use(self, scene: Scene) -> bool:
        self.tools.walk = self.tools.focus = None
        return self.state.edit(scene)

    def _with_size(self, size: int) -> Scene:
        if size == self.world.size:
            return self.state.scene
        scene, puzzle = self.state.scene, SlidingPuzzle(size)
        title = scene.title.replace(describer_of(self.world).size(), describer_of(puzzle).size())
        return replace(scene, world=puzzle, start=puzzle.solved, goal=puzzle.solved, title=title)

    def _resize(self, size: str) -> None:
        if (scene := self._with_size(int(size))) is not self.state.scene:
            puzzle = SlidingPuzzle(int(size))
            self._use(replace(scene, start=puzzle.shuffled(1, 20)))

    def _type_board(self, role: str, text: str) -> None:
        """The number of tiles chooses the size."""
        count = len(typed_tiles(text, role))
        scene = self._with_size(next((s for s in SIZES if s * s == count), self.world.size))
        self._use(replace(scene, **{role: scene.world.find(text, role)}))

    def _shuffle(self, typed: str) -> None:
        seed = typed_seed(typed) if typed else randrange(SEEDS)
        self.tools.shuffle = seed, (board := self.world.shuffled(seed, goal=self._goal))
        self._use(replace(self.state.scene, start=board))

    def _swap_two(self, _: str) -> None:
        """Any swap of two tiles turns an unsolvable board into a solvable one."""
        tiles = list(self.world.node(self.state.scene.start))
        *_rest, a, b = (cell for cell, tile in enumerate(tiles) if tile != BLANK)
        tiles[a], tiles[b] = tiles[b], tiles[a]
        self._use(replace(self.state.scene, start=tuple(tiles)))

    def _play(self, _: str) -> None:
        walk = self._solution
        if walk and walk.is_moving:
            walk.position = walk.target = math.ceil(walk.position)
        else:
            last = len(walk.path if walk else self.state.path) - 1
            self._show_move(int(walk.position) if walk and walk.position < last else 0, last)

    def _show_move(self, move: int, until: int) -> None:
        path = self._solution.path if self._solution else self.state.path
        if 0 <= move < len(path) and len(path) > 1:
            self.state.skip_to_end()
            self.tools.walk, self.tools.focus = Walk(path, move, until, IN_THE_SOLUTION), None
