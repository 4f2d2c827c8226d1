"""What the characters of a text maze mean."""

from collections.abc import Mapping
from dataclasses import dataclass

from astarlab.worlds.cell_values import WALL


@dataclass(frozen=True)
class Maze:
    rows: list[str]
    costs: dict[str, float]


def read_maze(
    text: str, *, terrain: Mapping[str, float] | None = None, wall: str | int | None = None
) -> Maze:
    digits = {str(digit): float(digit) for digit in range(1, 10)}
    costs = {"#": WALL, **dict.fromkeys(".SG@$", 1.0), **digits, **(terrain or {})}
    return Maze(text.splitlines(), costs)
