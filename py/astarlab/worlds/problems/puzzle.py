"""The sliding puzzle, with 8 or 15 tiles."""

import operator
import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, combinations, pairwise
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_STATES
from astarlab.core.nodes import Estimate
from astarlab.core.numbers import plain_number
from astarlab.core.wording import plural
from astarlab.search.problem import Successors
from astarlab.worlds.problems.state_space import Unmapped
from astarlab.worlds.problems.tiles import BLANK, ESTIMATES, Board, neighbours, slid
from astarlab.worlds.world import Ability, Space

SIZES = 3, 4
SHUFFLE_MOVES = 60
BLANK_MARKS = "_.*xX□"


class SlidingPuzzle(Unmapped[Board]):
    """A state is a board: a tuple of the tiles, row by row, with 0 for the blank. A move costs 1.

    `size` is the number of tiles on a side: 3 or 4. A board may also be given as a list of rows.

    >>> from astarlab import solve
    >>> puzzle = SlidingPuzzle(3)
    >>> solve(puzzle, puzzle.find("7 2 4 / 5 _ 6 / 8 3 1"), tuple(range(9))).cost
    26
    """

    kind = "puzzle"
    noun = "board"

    def __init__(self, size: int = 3) -> None:
        super().__init__()
        if type(size := plain_number(size)) is not int or size not in SIZES:
            raise AstarlabError(f"a sliding puzzle has 3 or 4 tiles on a side, not {size!r}")
        self.size = size

    @property
    def solved(self) -> Board:
        """The usual goal: the tiles in order, and then the blank."""
        return (*range(1, self.size**2), BLANK)

    @property
    def usual_ends(self) -> tuple[Board, Board]:
        return self.solved, self.solved

    def shuffled(self, seed: int, moves: int = SHUFFLE_MOVES, goal: Any = None) -> Board:
        """The goal after some random moves, of which none undoes the one before."""
        board = self.solved if goal is None else self.node(goal, "goal")
        chance, before = random.Random(seed).random, None
        for _ in range(moves):
            blank = board.index(BLANK)
            cells = [cell for cell in neighbours(self.size)[blank] if cell != before]
            board, before = slid(board, cells[int(chance() * len(cells))]), blank
        return board

    def tiles_moved(self, path: Sequence[Board]) -> list[int]:
        """The tile that each step of a path slides."""
        return [after[board.index(BLANK)] for board, after in pairwise(path)]

    def why_unsolvable(self, start: Any, goal: Any) -> str:
        """Empty if moves lead from the one board to the other (Johnson and Story, 1879)."""
        start, goal = self.node(start, "start"), self.node(goal, "goal")
        order = [goal.index(tile) for tile in start if tile != BLANK]
        inversions = sum(a > b for a, b in combinations(order, 2))
        pairs = f"Compared with the goal, the tiles have {plural(inversions, 'pair')} out of order"
        if self.size % 2:
            rows, rule = 0, f"{pairs}. A move changes that by 0 or 2, so it stays odd"
        else:
            rows = abs(start.index(BLANK) // self.size - goal.index(BLANK) // self.size)
            rule = (
                f"{pairs}, and the blank is {plural(rows, 'row')} from its place."
                " A move changes the sum of those by an even number, so it stays odd"
            )
        return f"{rule} and never becomes 0." if (inversions + rows) % 2 else ""

    def node(self, value: Any, role: str = "board") -> Board:
        count = self.size**2
        try:
            rows = [item if isinstance(item, Iterable) else [item] for item in value]
            board = tuple(map(operator.index, chain.from_iterable(rows)))
        except TypeError:
            raise AstarlabError(
                f"{role} {value!r:.60} is not a board: give a tuple of {count} numbers, row by"
                " row, with 0 for the blank"
            ) from None
        if len(board) != count:
            raise AstarlabError(
                f"the {role} has {plural(len(board), 'place')}, and a {self.size}×{self.size}"
                f" board has {count}, with the blank"
            )
        if missing := set(range(count)).difference(board):
            lacks = f"no tile {min(missing)}" if min(missing) else "no blank"
            raise AstarlabError(
                f"the {role} has {lacks}: it needs 1 to {count - 1} once each, and 0 for the blank"
            )
        return board

    def is_one_node(self, value: Sequence[Any]) -> bool:
        return bool(value) and not any(item in self for item in value)

    def find(self, text: str, role: str = "board") -> Board:
        """The board that someone typed, such as `7 2 4 / 5 _ 6 / 8 3 1` or `724506831`."""
        return self.node(typed_tiles(text, role), role)

    def name(self, node: Board) -> str:
        """
        >>> SlidingPuzzle(3).name((7, 2, 4, 5, 0, 6, 8, 3, 1))
        '724/5_6/831'
        """
        size, tiles = self.size, [str(tile or "_") for tile in node]
        between, rows = (",", " / ") if size > 3 else ("", "/")
        return rows.join(between.join(tiles[at : at + size]) for at in range(0, size**2, size))

    @property
    def best_heuristic(self) -> str:
        return "patterns"

    @property
    def own_heuristics(self) -> Mapping[str, Callable[[Board], Estimate]]:
        return ESTIMATES

    def _usual_space(self, agent: int) -> Space:
        return PuzzleSpace(self)

    def _has(self, ability: Ability) -> bool:
        is_reversible = ability is Ability.REVERSIBLE and self.has(Ability.NO_NEW_STEPS)
        return is_reversible or ability is Ability.TILES

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and repr(other) == repr(self)

    def __hash__(self) -> int:
        return self.size

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.size})"


class PuzzleSpace(Space):
    world: SlidingPuzzle
    max_generated = MAX_STATES

    @cached_property
    def successors(self) -> Successors[Board]:
        beside = neighbours(self.world.size)
        return lambda board: [(slid(board, cell), 1) for cell in beside[board.index(BLANK)]]

    @cached_property
    def predecessors(self) -> Successors[Board]:
        return self.successors  # every move can be undone

    def why_hopeless(self, start: Board, goals: Sequence[Board]) -> str:
        reasons = [self.world.why_unsolvable(start, goal) for goal in goals]
        return reasons[0] if reasons and all(reasons) else ""


def typed_tiles(text: str, role: str) -> list[int]:
    """The numbers in a text. A 3×3 board needs no spaces, since each tile is one digit."""
    marked = re.sub(f"[{BLANK_MARKS}]", " 0 ", str(text))
    words = re.sub(r"[,;/|()\[\]\ufeff]", " ", marked).split()
    if wrong := next((word for word in words if not word.isdecimal() or len(word) > 16), None):
        raise AstarlabError(
            f"{wrong[:20]!r} in the {role} is not a tile: type the numbers row by row, with _ for"
            " the blank, such as 7 2 4 / 5 _ 6 / 8 3 1"
        )
    digits = "".join(words)
    return list(map(int, digits if len(digits) <= 9 else words))
