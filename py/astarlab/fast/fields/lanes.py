"""A field on an 8-way grid of one cost: Dijkstra's algorithm in rounds that are one step wide."""

import math
from functools import cache
from itertools import compress

from astarlab.fast.grid.paths import offsets
from astarlab.fast.grid.pruning import START, canonical
from astarlab.fast.spreads.any_costs import steps_with_lengths
from astarlab.fast.spreads.window import Window


def one_cost(window: Window, sources: list[int], last: float) -> list[float]:
    """For 8-way moves that cost 1 or √2. Canonical successors reach most cells only once.

    A round has a lane for each direction: the cells that were reached by a step that way.
    """
    masks = list(window.masks)  # Python reads a list faster than bytes
    steps = steps_with_lengths(window.stride, canonical(window.corners), math.sqrt(2))
    moves, only_goes_on = offsets(window.stride), _only_goes_on(window.corners)
    values = [math.inf] * len(masks)
    for place in sources:
        values[place] = 0.0
    arrivals = range(START + 1)
    lanes: list[list[int]] = [[] for _ in arrivals]
    next_lanes: list[list[int]] = [[] for _ in arrivals]
    lanes[START] += sources
    end_of_round = 1.0
    while any(lanes) and end_of_round <= last:
        for arrival in compress(arrivals, lanes):
            lane, next_lane, steps_by_mask = lanes[arrival], next_lanes[arrival], steps[arrival]
            if arrival < 4:  # most cells are reached by a straight step, and only go on
                move, goes_on = moves[arrival], only_goes_on[arrival]
                for here in lane:
                    if goes_on[masks[here]]:
                        if (new_g := values[here] + 1.0) < values[there := here + move]:
                            values[there] = new_g
                            next_lane.append(there)
                        continue
                    g = values[here]
                    for offset, length, direction in steps_by_mask[masks[here]]:
                        if (new_g := g + length) < values[there := here + offset]:
                            values[there] = new_g
                            next_lanes[direction].append(there)
            else:
                for here in lane:
                    if (g := values[here]) >= end_of_round:  # a diagonal can pass over a round
                        next_lane.append(here)
                        continue
                    for offset, length, direction in steps_by_mask[masks[here]]:
                        if (new_g := g + length) < values[there := here + offset]:
                            values[there] = new_g
                            next_lanes[direction].append(there)
            lane.clear()
        lanes, next_lanes = next_lanes, lanes
        end_of_round += 1.0
    return values


@cache
def _only_goes_on(corners: str) -> list[list[bool]]:
    """For each straight arrival and mask: is one more step that way all that is worth taking?"""
    return [[kept == 1 << arrival for kept in canonical(corners)[arrival]] for arrival in range(4)]
