"""A distance field, by the method that suits the space."""

import math
from collections.abc import Sequence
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
    space: Space, ends: Sequence[Node], within: float = math.inf, outward: bool = False
) -> DistanceField:
    """The costs to the nearest of the ends, or outward from it."""
    if type(space) in FLAT_SPACES:
        grid = cast(Cells, space.world)
        # A large agent may not fit at some of its goals, and then it cannot reach those.
        if ends := [end for end in ends if grid[end] != WALL]:
            return GridField(grid, ends, within, outward)
    return SpaceField(space, ends, within, outward)
