"""A shortest path by a spread from each end, for terrain on which h says little."""

from math import inf

from astarlab.core.gradual import Glimpse, Slices
from astarlab.fast.grid.paths import Found, closest_in
from astarlab.fast.spreads.choosing import spread_in
from astarlab.fast.spreads.window import Window


def from_both_ends(
    window: Window, start: int, goal: int, cells: float, glimpse: Glimpse
) -> Slices[Found]:
    """The window is the whole grid. The search is likely to reach that many `cells`."""
    source, target, stride, numbers = (
        window.place_of(start),
        window.place_of(goal),
        window.stride,
        window.numbers,
    )
    spreads = ahead, behind = [
        spread_in(window, {end: 0}, outward, cells)
        for end, outward in ((source, True), (target, False))
    ]

    def way_so_far() -> list[int]:
        [closest, *_] = closest_in(ahead.reached(), stride, [target], window.moves, first_row=-1)
        return numbers(list(ahead.way_back(closest))[::-1])

    glimpse.way = way_so_far
    rounds, radii, counts, best = [each.rounds() for each in spreads], [0.0, 0.0], [0, 0], (inf, 0)
    # A path that is not found yet has a place that is beyond both radii.
    while sum(radii) <= best[0] and inf not in radii:
        side = counts[1] < counts[0]
        radii[side], places = next(rounds[side])
        best = min(best, spreads[side].meeting(spreads[not side], places))
        counts[side] += len(places)
        yield len(places)
    cost, meeting = min(best, ahead.meeting(behind, list(ahead.waiting())))
    if cost == inf:
        return [], sum(counts)
    head, tail = list(ahead.way_back(meeting))[::-1], list(behind.way_back(meeting))
    # Where steps are free, the halves may touch before the meeting too.
    first = next(filter(set(tail).__contains__, head))
    return numbers(head[: head.index(first)] + tail[tail.index(first) :]), sum(counts)
