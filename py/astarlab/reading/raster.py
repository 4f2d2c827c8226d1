"""Large matrices of measured costs, read without a Python object for each cell.

A float has eight bytes. Its top byte, which has the sign, tells most floats from the few that may
be no cost: 0, infinity, NaN, and those that are negative or huge.
"""

import math
import sys
from array import array
from collections.abc import Iterator, Mapping
from itertools import compress, count
from typing import Any

from astarlab.core.limits import require_cells
from astarlab.core.numbers import MAX_COST, WALL
from astarlab.reading.legend import Roles, Walls, cost_of, number_in, wall_names
from astarlab.reading.matrix import Matrix, symbol_of

FEW = 16  # different values
MIN_COSTS, SAMPLE = 257, 2000  # a sample of the cells must show so many different costs


def top_bytes(floats: "array[float]") -> bytes:
    return floats.tobytes()[7 if sys.byteorder == "little" else 0 :: 8]


def free_cells(costs: "array[float]") -> bytes:
    """1 for each finite cost, and 0 for each wall."""
    [wall] = top_bytes(array("d", [WALL]))
    return top_bytes(costs).translate(bytes(top != wall for top in range(256)))


def read_raster(
    given: Any, wall: Walls | None, legend: Roles
) -> tuple["array[float]", int, Mapping[Any, Any]] | None:
    """The cost of each cell, the width, and the roles of a few values. None if it is no raster.

    `Matrix` decides the roles. Of the ordinary costs, it needs to see only a sample.
    """
    if not (found := _floats_of(given)):
        return None
    floats, width = found
    names = (number_in(name) for name in (*wall_names(wall), *legend))
    named = [value for value in names if value is not None]
    named += array("f", named)  # as an array of 32-bit floats holds them
    least, most, *tops = top_bytes(array("d", [0, MAX_COST, *named]))
    is_special = bytes(not least < top < most or top in tops for top in range(256))
    marks = top_bytes(floats).translate(is_special)
    marked = list(compress(floats, marks)) if 1 in marks else []
    has_nan = any(map(math.isnan, marked))
    special = {v for v in set(marked) if v in named or v <= 0 or v > MAX_COST}
    rows = [floats[at : at + width] for at in range(0, len(floats), width)]
    values = {*_sample(floats), *rows[0][:3], *special, *[math.nan] * has_nan}
    if len(set(rows[0][:9])) < 4:  # perhaps a frame, which is compared with the cheapest cost
        values.add(min((cost for cost in floats if cost > 0), default=1.0))
    roles = Matrix.of_floats(rows, values).roles(wall, legend)
    costs = {value: cost_of(roles[symbol_of(value)]) for value in special}
    changed = {value: cost for value, cost in costs.items() if cost != value}
    if changed or has_nan:
        for_nan = cost_of(roles["nan"]) if has_nan else WALL
        for cell in compress(count(), marks):
            value = floats[cell]
            floats[cell] = changed.get(value, value) if value == value else for_nan
    return floats, width, roles


def _sample(floats: "array[float]") -> Iterator[float]:
    return filter(math.isfinite, floats[:: len(floats) // SAMPLE | 1])


def _floats_of(given: Any) -> tuple["array[float]", int] | None:
    floats = array("d")
    try:
        if hasattr(given, "flat") and given.ndim == 2 and given.dtype.kind in "fiu":
            height, width = given.shape
            sample = given.flat[:: given.size // SAMPLE | 1].tolist()
        elif isinstance(given, list | tuple) and set(map(type, given)) <= {list, tuple}:
            height, width = len(given), len(given[0])
            if len({*given[0], *given[height // 2], *given[height // 3]}) <= FEW < width:
                return None  # most lists are mazes, and this tells them quickly
            cells = range(0, width * height, width * height // SAMPLE | 1)
            sample = [given[at // width][at % width] for at in cells]
        else:
            return None
        if len(set(filter(math.isfinite, filter(None, sample)))) < MIN_COSTS:
            return None
        require_cells(width, height)
        if hasattr(given, "dtype"):
            numbers = given.astype(float, order="C", copy=False)
            floats.frombytes(numbers.tobytes(*[WALL] * hasattr(given, "mask")))  # masked is wall
        elif set(map(len, given)) == {width}:
            for row in given:
                floats.fromlist(list(row))
    except (TypeError, LookupError, OverflowError):
        return None  # the slower way takes more kinds of value, and names what is wrong
    return (floats, width) if floats else None
