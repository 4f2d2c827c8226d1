"""The tree of a search, as SVG."""

from __future__ import annotations

from typing import Unpack

from astarlab.core.nodes import N
from astarlab.drawing.svg import document
from astarlab.drawing.tree.tree_svg import tree_picture
from astarlab.solver.checking import checked_query, world_for
from astarlab.solver.fit import algorithm_of, with_numbers
from astarlab.solver.settings import (
    FROM_SETTINGS,
    AlgorithmName,
    Goal,
    HeuristicChoice,
    SolveOptions,
)
from astarlab.solver.solve import answer
from astarlab.worlds.world import World


def tree_svg(
    world: World[N],
    start: N,
    goal: Goal[N],
    algorithm: AlgorithmName = FROM_SETTINGS,
    heuristic: HeuristicChoice[N] = FROM_SETTINGS,
    **options: Unpack[SolveOptions],
) -> str:
    """Search as `solve` does, and return the search's tree as the text of an SVG file.

    `world`, `start`, `goal`, `algorithm`, `heuristic` and the `options` are those of `solve`.

    >>> from astarlab import Grid
    >>> "2 + 0 = 2" in tree_svg(Grid(2, 2), (0, 0), (1, 1))
    True
    """
    world = world_for(world, start, goal)
    options["trace"] = True
    query = checked_query(world, start, goal, algorithm, heuristic, **options)
    row = algorithm_of(query.settings)
    picture = tree_picture(answer(query), world, with_numbers(row.f, query.settings))
    return str(document(picture, f"The search tree of {row.title}", world.credit))
