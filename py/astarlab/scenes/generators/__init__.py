"""Seeded random maps, and the table of their kinds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Literal

from astarlab.core.errors import AstarlabError, choose
from astarlab.core.numbers import plain_number
from astarlab.scenes.generators.caves import caves
from astarlab.scenes.generators.exercise import Trap, exercise
from astarlab.scenes.generators.maze import maze
from astarlab.scenes.generators.recipe import Chance, Recipe
from astarlab.scenes.generators.rooms import rooms
from astarlab.scenes.generators.scatter import scatter
from astarlab.scenes.generators.terrain import terrain
from astarlab.scenes.generators.town import town
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.steps import Moves


@dataclass(frozen=True)
class Generator:
    """`options` holds the default of each option that this kind takes beyond the common ones."""

    name: str
    title: str
    build: Callable[[Recipe, Chance], Scene]
    size: tuple[int, int] | None = None  # in cells; None for a graph, which takes no size
    style: str = "plain"
    options: Mapping[str, Any] = field(default_factory=dict)


GENERATORS = {
    row.name: row
    for row in (
        Generator("scatter", "Scattered walls", scatter, (15, 7), "barred", {"walls": 0.3}),
        Generator("maze", "Perfect maze", maze, (41, 21), "plain"),
        Generator("loops", "Maze with loops", maze, (41, 21), "plain", {"loops": 0.15}),
        Generator("rooms", "Rooms", rooms, (67, 28), "plain", {"loops": 0.3}),
        Generator("caves", "Caves", caves, (72, 28), "plain"),
        Generator("terrain", "Terrain", terrain, (60, 24), "lettered"),
        Generator("town", "Generated town", town),
        Generator(
            "exercise", "Exercise", exercise, options={"nodes": 8, "steps": None, "trap": None}
        ),
    )
}


def generate(
    kind: Literal[
        "scatter", "maze", "loops", "rooms", "caves", "terrain", "town", "exercise"
    ] = "scatter",
    *,
    width: int | None = None,
    height: int | None = None,
    seed: int,
    walls: float | None = None,
    loops: float | None = None,
    solvable: bool = False,
    moves: Moves = 4,
    nodes: int | None = None,
    steps: int | None = None,
    trap: Trap | None = None,
) -> Scene[Any]:
    """A random map. The same arguments give the same map on every version of Python.

    kind           "scatter", "maze", "loops", "rooms", "caves", "terrain", a "town" of streets,
                   or an "exercise": a small lettered graph with a table of h, and no ties
    seed           a whole number; each gives another map
    width, height  in cells; each kind has its own default, and a graph takes no size
    walls          in "scatter", each cell's chance of being a wall
    loops          in "loops" and "rooms", the share of the spare passages that are opened
    solvable       make sure of a path in "scatter"; the other kinds always have one
    moves          4 or 8
    nodes, steps   of an exercise (8 and 6): A* takes exactly `steps` expansions, the goal included
    trap           what an exercise must have: a "cheaper" way that is found later, a longer path
                   by "greedy" search, or a "reopening"; only for that is h not consistent

    >>> generate(seed=1).goal
    (14, 6)
    """
    row = choose(GENERATORS, kind, "kind of map")
    seed, width, height, walls, loops = map(plain_number, (seed, width, height, walls, loops))
    if not isinstance(seed, int) or seed < 0:
        raise AstarlabError(f"seed must be a whole number, zero or more, not {seed!r}")
    if row.size is None and (width, height) != (None, None):
        raise AstarlabError(f"width and height apply to grids, not to {row.name}")
    usual_width, usual_height = row.size or (1, 1)
    width = usual_width if width is None else width
    height = usual_height if height is None else height
    sizes = {"nodes": plain_number(nodes), "steps": plain_number(steps)}
    options = _options(row, walls=walls, loops=loops, trap=trap, **sizes)
    recipe = Recipe(width, height, solvable, moves, **options)
    scene = row.build(recipe, Random(seed).random)
    size = f"{width}×{height} cells" if row.size else f"{scene.world.numbering.size:,} nodes"
    return replace(scene, title=row.title, style=row.style, notes=(size, f"seed {seed}"))


def _options(row: Generator, **given: object) -> dict[str, Any]:
    chosen = {name: value for name, value in given.items() if value is not None}
    for name in chosen:
        if name not in row.options:
            kinds = " and ".join(kind.name for kind in GENERATORS.values() if name in kind.options)
            raise AstarlabError(f"the option {name} applies to {kinds}, not to {row.name}")
    return {**row.options, **chosen}
