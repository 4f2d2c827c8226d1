"""What every generator is given."""

from collections.abc import Callable
from dataclasses import dataclass

from astarlab.errors import AstarlabError
from astarlab.worlds.grid import Grid

# A generator gets only `Random.random`: the one method whose sequence Python promises to keep.
Chance = Callable[[], float]


@dataclass(frozen=True)
class Recipe:
    width: int
    height: int
    walls: float
    solvable: bool
    moves: int

    def __post_init__(self) -> None:
        Grid(self.width, self.height, moves=self.moves)  # refuses a bad size before any work
        if not (isinstance(self.walls, int | float) and 0 <= self.walls <= 1):
            raise AstarlabError(f"walls is a share from 0 to 1, such as 0.3, not {self.walls!r}")
