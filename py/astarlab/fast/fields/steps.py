"""Fields that count straight steps, for grids of one cost."""

import math
from collections.abc import MutableSequence, Sequence

from astarlab.fast.fields.breadth_first import FIRST, breadth_first
from astarlab.fast.fields.wave import wave
from astarlab.fast.spreads.window import Window

# The work of one step of a wave, as the cells that `breadth_first` reaches in the same time.
WAVE_STEP, WAVE_STEP_PER_PLACE = 10, 1 / 5000
WAVE_SET_UP = 300  # in steps of the wave
BATCH = 8  # the fewest steps between two looks at the width of the front


def count_steps(window: Window, sources: list[int], last: float) -> Sequence[int]:
    """The value of each place, up to `last`.

    A narrow front, as in a maze, moves cell by cell. A wide one moves all at once, as a wave.
    """
    walls, stride = window.costs.plane(math.isinf), window.stride
    end, step_work = int(min(last, len(walls))) + 1, WAVE_STEP + len(walls) * WAVE_STEP_PER_PLACE
    values: MutableSequence[int] = bytearray(walls)  # much quicker to make than a list
    for place in sources:
        values[place] = FIRST
    front, value = sources, FIRST + 1
    while front and value < end:
        # A wave begins again at the sources. Would it win that back while it crosses the window?
        steps_ahead = min(end - value, math.isqrt(len(walls)))
        if steps_ahead * (len(front) - step_work) > (WAVE_SET_UP + value) * step_work:
            values, front, value = wave(walls, stride, sources, range(value, end), step_work)
            breadth_first(values, stride, front, range(value + 1, end))
            break
        stop = min(value + BATCH + value // BATCH, end)
        if stop > 256 and isinstance(values, bytearray):
            values = list(values)
        front, value = breadth_first(values, stride, front, range(value, stop)), stop
    return values
