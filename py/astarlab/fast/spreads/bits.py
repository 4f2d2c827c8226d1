"""A shortest path over a few small whole costs, with the whole front as the bits of one integer.

A shift moves every cell of the front one step. Each step takes as long as the map is large, so this
suits small maps and short paths.
"""

from functools import reduce
from operator import or_

from astarlab.core.gradual import Glimpse, Slices
from astarlab.fast.grid.paths import Found, closest_in
from astarlab.fast.spreads.window import Window, whole
from astarlab.worlds.derived import derived
from astarlab.worlds.grid.cells import Cells

STEPS_PER_PAUSE = 4


class BitFront:
    """The grid must have `whole_costs`, and no step that is longer than another."""

    def __init__(self, grid: Cells) -> None:
        self._window: Window = derived(grid, whole)
        assert self._window.whole_costs
        self._costs = costs = self._window.whole_costs[1]
        self._planes = [(cost, _bits_where(costs, cost)) for cost in range(1, 256) if cost in costs]
        self._free = reduce(or_, (plane for _, plane in self._planes))
        stride, rows = self._window.stride, len(self._window.rows)
        # The hexagons that are shifted to the right. The first row of a window is a wall.
        rows_in_turn = (b"\1" * stride + bytes(stride)) * (rows // 2 + 1)
        self._shifted = _bits_where(rows_in_turn, 1) if grid.moves == 6 else 0

    def search(
        self, start: int, goal: int, max_steps: float, glimpse: Glimpse
    ) -> Slices[Found | int]:
        """If it needs more steps, it gives up, and returns only how many cells it expanded."""
        window, planes, shifted, stride = (
            self._window,
            self._planes,
            self._shifted,
            self._window.stride,
        )
        source, target = window.place_of(start), window.place_of(goal)
        # A cell that is touched waits for as long as it costs, and then it is in the front.
        later = [1 << source] + [0] * planes[-1][0]
        unseen, goal_bit, fronts = self._free ^ later[0], 1 << target, list[int]()
        left = count = unseen.bit_count() + 1

        def way_so_far() -> list[int]:
            digits = f"{reduce(or_, fronts):0{len(self._costs)}b}"[::-1].encode()
            [place, *_] = closest_in(
                digits.replace(b"0", b"\0"), stride, [target], window.moves, -1
            )
            last = next(at for at, front in enumerate(fronts) if front >> place & 1)
            return self._way_to(place, fronts[: last + 1])

        glimpse.way = way_so_far
        while True:
            fronts.append(front := later.pop(0))
            later.append(0)
            if front & goal_bit:
                return self._way_to(target, fronts), count - unseen.bit_count()
            if front:
                sideways = front << 1 | front >> 1
                if shifted:
                    leaning = front & shifted
                    front |= leaning << 1 | (front ^ leaning) >> 1
                unseen ^= (touched := (sideways | front << stride | front >> stride) & unseen)
                for cost, plane in planes:
                    later[cost - 1] |= touched & plane
            if not len(fronts) % STEPS_PER_PAUSE:
                before, left = left, unseen.bit_count()
                if not any(later):
                    return [], count - left
                if len(fronts) > max_steps:
                    return count - left
                yield before - left

    def _way_to(self, place: int, fronts: list[int]) -> list[int]:
        """The place is in the last front. Its neighbour was in the front that touched it."""
        costs, stride, is_hex = self._costs, self._window.stride, self._window.moves == 6
        places, total = [place], len(fronts) - 1
        near = 1 << stride + 1  # the bit of the place itself, in a front that is shifted to it
        around = near << 1 | near >> 1 | near << stride | near >> stride
        by_row = [around | near << stride + 1 | near >> stride - 1, around | near << stride - 1 | 1]
        while total:
            total -= costs[place]
            mask = by_row[place // stride & 1] if is_hex else around
            first = place - stride - 1
            beside = (fronts[total] >> first if first >= 0 else fronts[total] << 1) & mask
            places.append(place := first + beside.bit_length() - 1)
        return self._window.numbers(places[::-1])


def _bits_where(cells: bytes, value: int) -> int:
    digits = cells.translate(b"0" * value + b"1".ljust(256 - value, b"0"))
    return int(digits[::-1], 2)
