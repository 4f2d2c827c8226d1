"""The steps that a grid allows from each cell, and what they cost."""

import copy
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from astarlab.core.distances import ROOT_TWO
from astarlab.core.numbers import is_short_decimal

Cell = tuple[int, int]
Moves = Literal[4, 8]
Corners = Literal["avoid", "cut", "squeeze"]

# Bit n of a cell's mask says whether DIRECTIONS[n] may be taken from it.     7 3 4
#                                                                            2 . 0
#                                                                            6 1 5
DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
# The steps of each mask in the order that a search tries them: clockwise from up, straight first.
ALLOWED = tuple(
    tuple(DIRECTIONS[bit] for bit in (3, 0, 1, 2, 4, 5, 6, 7) if mask >> bit & 1)
    for mask in range(256)
)
# The steps from a hexagon, clockwise from up-right. They are those of a square, less two diagonals.
HEX_STEPS = (
    ((0, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1)),  # in an even row
    ((1, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (0, -1)),  # in an odd row
)
HEX_BITS = tuple(tuple(1 << DIRECTIONS.index(step) for step in row) for row in HEX_STEPS)

MAX_UNITS = 1_000  # in the smallest cost; with more, the sum of a long path would not be exact

CORNERS = {
    "avoid": "a diagonal needs both cells beside it free",
    "cut": "a diagonal needs one cell beside it free",
    "squeeze": "a diagonal may pass between two walls",
}


def step_masks(free: bytes, width: int, moves: int, corners: str, first_row: int = 0) -> bytes:
    """One mask a cell, from one byte a cell that is 1 where it is free and 0 at a wall.

    The whole map is one big integer here, so a shift looks at every cell's neighbour at once.
    """
    height = len(free) // width
    here = int.from_bytes(free, "little")
    inner = b"\1" * (width - 1)
    beside = {
        0: here,
        1: here >> 8 & int.from_bytes((inner + b"\0") * height, "little"),
        -1: here << 8 & int.from_bytes((b"\0" + inner) * height, "little"),
    }

    def free_at(dx: int, dy: int) -> int:
        return beside[dx] >> 8 * width * dy if dy >= 0 else beside[dx] << 8 * width

    masks = 0
    for bit, (dx, dy) in enumerate(DIRECTIONS[: 4 if moves == 4 else 8]):
        allowed = here & free_at(dx, dy)
        if dx and dy and corners == "avoid":
            allowed &= free_at(dx, 0) & free_at(0, dy)
        elif dx and dy and corners == "cut":
            allowed &= free_at(dx, 0) | free_at(0, dy)
        masks |= allowed << bit
    if moves == 6:
        rows = b"".join(bytes([sum(HEX_BITS[(first_row + y) % 2])]) * width for y in (0, 1))
        masks &= int.from_bytes(rows * (height // 2 + 1), "little")
    return masks.to_bytes(len(free), "little")


def by_column(cells: bytes | bytearray, width: int) -> bytearray:
    """The cells column by column. The loop goes along the shorter side of the map."""
    height = len(cells) // width
    if width <= height:
        return bytearray().join(cells[x::width] for x in range(width))
    flipped = bytearray(len(cells))
    for y in range(height):
        flipped[y::height] = cells[y * width : (y + 1) * width]
    return flipped


def squares_that_fit(free: bytes, width: int, size: int) -> bytes:
    """1 at the top left of each square of size×size free cells, and 0 elsewhere."""
    height = len(free) // width
    if size > min(width, height):
        return bytes(len(free))
    fits = int.from_bytes(free, "little")
    for _ in range(size - 1):
        fits &= fits >> 8
        fits &= fits >> 8 * width
    on_map = (b"\1" * (width - size + 1)).ljust(width, b"\0") * height
    return (fits & int.from_bytes(on_map, "little")).to_bytes(len(free), "little")


def rounded_costs(
    costs: Sequence[float], floor_costs: Sequence[float], factor: float = 1.0
) -> list[float]:
    """Each cost times `factor`, rounded to about nine digits of the smallest floor cost, or of 1.

    Typed decimals become multiples of one rounded unit, so that 0.1 + 0.2 is exactly 0.3.
    """
    if unit := shared_unit(floor_costs):
        step = rounded(rounded(unit, unit) * factor, unit)
        by_cost = {cost: round(cost / unit) * step for cost in floor_costs}
    else:
        smallest = min([1.0, *filter(None, floor_costs[:2])])
        by_cost = {c: rounded(rounded(c, smallest) * factor, smallest) for c in floor_costs}
    return list(map(by_cost.get, costs, costs))


def shared_unit(floor_costs: Sequence[float]) -> float | None:
    """The decimal that 1 and all of these are multiples of, unless it is too small."""
    finite = [1.0, *filter(None, floor_costs)]
    if not all(map(is_short_decimal, finite)):
        return None
    unit = math.gcd(*[round(cost * 1e9) for cost in finite]) / 1e9
    return unit if min(finite) <= MAX_UNITS * unit else None


def rounded(cost: float, smallest: float) -> float:
    grain = max(math.ldexp(1.0, math.frexp(smallest)[1] - 31), math.ulp(0.0))
    return cost - math.remainder(cost, grain) if cost < math.inf else cost


class Steps:
    """A grid as a search sees it. It is a snapshot: later edits to the grid do not change it.

    Step costs are rounded to about nine digits, so that their sums are exact (see `ROOT_TWO`).
    `running_costs` gives the unrounded costs of a path.
    """

    def __init__(
        self,
        width: int,
        masks: bytes,
        codes: Sequence[int],
        palette: Sequence[float],
        floor_costs: Sequence[float],
    ) -> None:
        self.width = width
        self.masks = masks
        self.codes = codes
        self.palette = palette
        self.straight = rounded_costs(palette, floor_costs)
        self.diagonal = rounded_costs(palette, floor_costs, ROOT_TWO)
        at = palette.index(floor_costs[0]) if floor_costs else 0
        self.cheapest = self.straight[at], self.diagonal[at]

    def successors(self, cell: Cell) -> list[tuple[Cell, float]]:
        x, y = cell
        width, codes, straight, diagonal = self.width, self.codes, self.straight, self.diagonal
        at = y * width + x
        return [
            ((x + dx, y + dy), (diagonal if dx and dy else straight)[codes[at + dy * width + dx]])
            for dx, dy in ALLOWED[self.masks[at]]
        ]

    def predecessors(self, cell: Cell) -> list[tuple[Cell, float]]:
        """Every step can be taken backwards too, but it costs what this cell costs."""
        x, y = cell
        at = y * self.width + x
        straight, diagonal = self.straight[self.codes[at]], self.diagonal[self.codes[at]]
        return [
            ((x + dx, y + dy), diagonal if dx and dy else straight)
            for dx, dy in ALLOWED[self.masks[at]]
        ]

    def unrounded(self) -> "Steps":
        """The same steps with their true costs. Use it where ties do not matter."""
        steps = copy.copy(self)
        steps.straight = list(self.palette)
        steps.diagonal = [cost * math.sqrt(2) for cost in self.palette]
        return steps

    def running_costs(self, path: Sequence[Cell]) -> list[float]:
        return running_costs(path, self.width, self.codes, self.palette)


def running_costs(
    path: Sequence[Cell],
    width: int,
    codes: Sequence[int],
    palette: Sequence[float],
    diagonal_length: float = math.sqrt(2),
) -> list[float]:
    """The unrounded cost from the start of a path to each of its cells."""
    straight = diagonal = 0.0
    costs = [0.0]
    for (from_x, from_y), (x, y) in pairwise(path):
        entered = palette[codes[y * width + x]]
        if x != from_x and y != from_y:
            diagonal += entered
        else:
            straight += entered
        costs.append(straight + diagonal * diagonal_length)
    return costs
