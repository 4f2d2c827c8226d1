"""What every generator is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from astarlab.core.errors import AstarlabError
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Moves

Item = TypeVar("Item")

# A generator gets only `Random.random`: the one method whose sequence Python promises to keep.
Chance = Callable[[], float]


@dataclass(frozen=True)
class Recipe:
    width: int
    height: int
    solvable: bool
    moves: Moves
    walls: float = 0
    loops: float = 0
    nodes: int = 0
    steps: Any = None
    trap: str | None = None

    def __post_init__(self) -> None:
        Grid(self.width, self.height, moves=self.moves)  # refuses a bad size before any work
        for name, share in (("walls", self.walls), ("loops", self.loops)):
            if not (isinstance(share, int | float) and 0 <= share <= 1):
                raise AstarlabError(f"{name} is a share from 0 to 1, such as 0.3, not {share!r}")


def pick(items: Sequence[Item], chance: Chance) -> Item:
    return items[int(chance() * len(items))]
