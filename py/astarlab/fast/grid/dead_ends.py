"""Dead-end filling, which leaves little or nothing of a maze to search."""

from collections.abc import Callable
from functools import lru_cache, partial

from astarlab.core.gradual import SLICE, Glimpse, Slices
from astarlab.fast.grid.paths import Found, offsets
from astarlab.fast.grid.pruning import BIT
from astarlab.worlds.derived import twin_of
from astarlab.worlds.grid.live_steps import LiveSteps
from astarlab.worlds.grid.steps import DIRECTIONS

HAS_ONE_STEP = bytes(mask.bit_count() == 1 for mask in range(256))

# Filling stops this far from a tip, so that a short query need not wait for a very long corridor.
MAX_FILLED = 2**15


Kernel = Callable[[LiveSteps, bytearray, int, int, Glimpse], Slices[Found]]


class DeadEnds:
    """A grid whose dead ends can be left but not entered.

    A path uses a dead end only if its start or goal is there, and then there is only one way.
    So we walk out from both ends. If the two walks do not meet, a kernel joins them.

    masks  the grid's steps, without those that lead deeper into a dead end
    exits  for a cell in a dead end, the bit of the step that leads out; elsewhere 0
    """

    def __init__(self, grid: LiveSteps, *, fill: bool = True) -> None:
        self.offset_of, self.back_of = _by_single_step(grid.width)
        self.masks = grid.masks.copy()
        self.exits = bytearray(len(self.masks))
        self.reopened = 0  # cells that edits have taken out of dead ends
        if fill:
            self._fill()

    def search(
        self, kernel: Kernel, grid: LiveSteps, start: int, goal: int, glimpse: Glimpse
    ) -> Slices[Found]:
        if start != goal and not (self.exits[start] or self.exits[goal]):
            return kernel(grid, self.masks, start, goal, glimpse)
        return self._from_dead_ends(kernel, grid, start, goal, glimpse)

    def _from_dead_ends(
        self, kernel: Kernel, grid: LiveSteps, start: int, goal: int, glimpse: Glimpse
    ) -> Slices[Found]:
        exits, offset_of = self.exits, self.offset_of
        # The ends take turns, so that two near cells do not walk the length of a deep dead end.
        head, tail = {start: 0}, {goal: 0}  # each cell's place in its walk
        glimpse.way, pause = partial(list, head), SLICE
        while start not in tail and goal not in head:
            from_start, from_goal = exits[start], exits[goal]
            if from_start:
                start += offset_of[from_start]
                head[start] = len(head)
            if from_goal:
                goal += offset_of[from_goal]
                tail[goal] = len(tail)
            elif not from_start:
                inner = glimpse.inner(lambda cells: [*head, *cells[1:]])
                cells, expanded = yield from kernel(grid, self.masks, start, goal, inner)
                if cells:
                    cells = [*head, *cells[1:-1], *reversed(tail)]
                return cells, expanded + len(head) + len(tail) - 2
            if len(head) + len(tail) > pause + 2:
                pause += SLICE
                yield SLICE
        meeting = start if start in tail else goal
        cells = [*head][: head[meeting]] + [*tail][tail[meeting] :: -1]
        return cells, len(head) + len(tail) - 1

    def patch(self, grid: LiveSteps) -> None:
        """A lost step leaves a dead end as it was. A new step may give it a second way out."""
        masks, exits, allowed = self.masks, self.exits, grid.masks
        for cell in grid.narrowed:
            masks[cell] &= allowed[cell]
            if exits[cell]:
                exits[cell] &= allowed[cell]
        for cell, bits in grid.gained.items():
            self._reopen(cell)
            masks[cell] |= bits

    def forked(self) -> "DeadEnds":
        return twin_of(self, masks=self.masks[:], exits=self.exits[:])

    def _fill(self) -> None:
        masks, exits, offset_of, back_of = self.masks, self.exits, self.offset_of, self.back_of
        tips, corridor = masks.translate(HAS_ONE_STEP), range(MAX_FILLED)
        tip = -1
        while (tip := tips.find(1, tip + 1)) >= 0:
            cell = tip
            for _ in corridor:
                mask = masks[cell]
                if not back_of[mask]:
                    break
                exits[cell] = mask
                cell += offset_of[mask]
                masks[cell] -= back_of[mask]

    def _reopen(self, cell: int) -> None:
        """Undo the filling from this cell to the mouth of its dead end."""
        masks, exits, offset_of, back_of = self.masks, self.exits, self.offset_of, self.back_of
        count = 0
        while way_out := exits[cell]:
            exits[cell] = 0
            cell += offset_of[way_out]
            masks[cell] |= back_of[way_out]
            count += 1
        self.reopened += count


@lru_cache(maxsize=16)
def _by_single_step(width: int) -> tuple[list[int], list[int]]:
    """For each mask of one step: its offset, and the bit of the step back."""
    offset_of, back_of = [0] * 256, [0] * 256
    for offset, (dx, dy) in zip(offsets(width), DIRECTIONS, strict=True):
        offset_of[BIT[dx, dy]], back_of[BIT[dx, dy]] = offset, BIT[-dx, -dy]
    return offset_of, back_of
