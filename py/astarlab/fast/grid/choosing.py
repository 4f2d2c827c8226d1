"""The kernel that suits a grid. It follows edits, and a view starts from that of its grid.

several costs                           TerrainSearch
steps all as long, as in most mazes     stack_search
many small walls, so jumps are short    canonical_search
open ground, rooms, wide passages       JumpSearch
"""

from astarlab.fast.grid.canonical import canonical_search
from astarlab.fast.grid.dead_ends import DeadEnds, Kernel
from astarlab.fast.grid.jumps import STRAIGHT_STEPS, JumpSearch, jump_point_density
from astarlab.fast.grid.stacks import stack_search
from astarlab.fast.grid.terrain import TerrainSearch
from astarlab.worlds.derived import Patchable, derived, origin_of
from astarlab.worlds.grid.cell_costs import CellEdit
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.live_steps import LiveSteps

# With more jump points per cell than this, jumps are too short to save time.
MAX_JUMP_POINT_DENSITY = 0.08

# A patched kernel is always right, but a new one may be quicker. It is chosen again when edits have
# changed this share of the cells, and a query has expanded that share.
OUTDATED_SHARE, LONG_QUERY_SHARE = 1 / 256, 1 / 128

STRAIGHT_MASKS = bytes(range(16))


class ChosenKernel(Patchable):
    """Either `jumps`, or else `kernel` between `dead_ends`.

    It gives way to a more general kernel if an edit makes it wrong.
    """

    jumps: JumpSearch | None
    kernel: Kernel
    dead_ends: DeadEnds

    def __init__(self, grid: Cells) -> None:
        self.steps = steps = grid.live_steps
        if not (steps.is_fork and (origin := origin_of(grid))):
            self._choose(steps)
            return
        vars(self).update(vars(theirs := derived(origin, ChosenKernel)), steps=steps)
        if theirs.jumps:
            self.jumps = theirs.jumps.forked(steps)
        else:
            self.dead_ends = theirs.dead_ends.forked()
            if isinstance(theirs.kernel, TerrainSearch):
                self.kernel = theirs.kernel.forked(theirs.steps)
        self._follow(steps)
        self._is_outdated = False

    def note_query(self, expanded: int) -> None:
        if self._is_outdated and expanded > LONG_QUERY_SHARE * len(self.steps.masks):
            self._choose(self.steps)

    def patch(self, grid: Cells, edit: CellEdit) -> bool:
        self._follow(steps := self.steps)
        self._edits += 1
        changes = self._edits + (0 if self.jumps else self.dead_ends.reopened)
        self._is_outdated |= changes > OUTDATED_SHARE * len(steps.masks)
        return True

    def _choose(self, steps: LiveSteps) -> None:
        self.jumps, self._is_outdated, self._edits = None, False, 0
        if not steps.costs.is_even:
            self.kernel = TerrainSearch(steps)
        elif steps.moves != 8 or not steps.masks.translate(None, STRAIGHT_MASKS):
            self.kernel = stack_search
        else:
            self.kernel = canonical_search
            if jump_point_density(steps) <= MAX_JUMP_POINT_DENSITY:
                self.jumps = JumpSearch(steps)
                return
        self.dead_ends = DeadEnds(steps)

    def _follow(self, steps: LiveSteps) -> None:
        (self.jumps or self.dead_ends).patch(steps)
        if isinstance(self.kernel, TerrainSearch):
            self._is_outdated |= steps.costs.is_even
        elif not steps.costs.is_even:
            self.kernel = TerrainSearch(steps, was_even=True)
            if self.jumps:
                self.jumps, self.dead_ends = None, DeadEnds(steps, fill=False)
        elif steps.moves == 8 and max([0, *steps.gained.values()]) > STRAIGHT_STEPS:
            self.kernel = canonical_search  # there are diagonals now
        if isinstance(self.kernel, TerrainSearch):
            self.kernel.patch(steps)
