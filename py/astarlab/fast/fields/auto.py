"""A distance field, by the method that suits the space."""

import math
from collections.abc import Mapping, Sequence
from typing import cast

from astarlab.core.nodes import Node
from astarlab.core.numbers import WALL
from astarlab.fast.fields.any_space import SpaceField
from astarlab.fast.fields.field import DistanceField
from astarlab.fast.fields.grid_field import GridField
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.grid import GridSpace
from astarlab.worlds.hex import HexSpace
from astarlab.worlds.world import Space

FLAT_SPACES = (GridSpace, HexSpace)  # their fields fit in flat arrays


def field_in(
    space: Space,
    ends: Sequence[Node] | Mapping[Node, float],
    within: float = math.inf,
    outward: bool = False,
) -> DistanceField:
    """The costs to the nearest of the ends, or outward from it. Each may have a cost of its own."""
    given = ends if isinstance(ends, dict) else dict.fromkeys(ends, 0)
    costs = {end: cost for end, cost in given.items() if cost <= within and cost < math.inf}
    if type(space) in FLAT_SPACES:
        grid = cast(Cells, space.world)
        # A large agent may not fit at some of its goals, and then it cannot reach those.
        if costs := {end: cost for end, cost in costs.items() if grid[end] != WALL}:
            return GridField(grid, costs, within, outward)
    return SpaceField(space, costs, within, outward)
