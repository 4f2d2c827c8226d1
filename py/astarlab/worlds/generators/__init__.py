"""Seeded random maps, and the table of their kinds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from astarlab.errors import AstarlabError, choose
from astarlab.worlds.generators.recipe import Chance, Recipe
from astarlab.worlds.generators.scatter import scatter
from astarlab.worlds.scene import Scene


@dataclass(frozen=True)
class Generator:
    name: str
    title: str
    build: Callable[[Recipe, Chance], Scene]


GENERATORS = {row.name: row for row in (Generator("scatter", "Scattered walls", scatter),)}


def generate(
    kind: str = "scatter",
    *,
    width: int = 15,
    height: int = 7,
    seed: int,
    walls: float = 0.3,
    solvable: bool = False,
    moves: int = 4,
) -> Scene:
    """A random map. The same arguments give the same map on every version of Python.

    `walls` is each cell's chance of being a wall. With `solvable`, there is always a path.

    >>> generate(seed=1).goal
    (14, 6)
    """
    row = choose(GENERATORS, kind, "kind of map")
    if not isinstance(seed, int) or seed < 0:
        raise AstarlabError(f"seed must be a whole number, zero or more, not {seed!r}")
    scene = row.build(Recipe(width, height, walls, solvable, moves), Random(seed).random)
    notes = (f"{width}×{height} cells", f"seed {seed}")
    return replace(scene, title=row.title, notes=notes)
