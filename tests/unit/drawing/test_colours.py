"""A cell that can be entered never looks like a wall."""

import math
import re

import pytest

import astarlab as al
from astarlab.drawing.camera import Camera
from astarlab.drawing.cells_picture import BLOCKED
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.picture import Marks
from support.data import REPOSITORY

CLEARLY_DIFFERENT = 20  # in CIELAB, where 2.3 can just be seen and black to white is 100
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))  # white: 1


def cielab(colour):
    shares = [part / 255 for part in colour[:3]]
    light = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares]
    xyz = (sum(a * b for a, b in zip(row, light, strict=True)) for row in TO_XYZ)
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def over(top, bottom):
    return [b + (a - b) * top[3] / 255 for a, b in zip(top[:3], bottom[:3], strict=True)]


def distance_from_walls(palette, cost):
    """Of the nearest colour that any terrain has under any state."""
    grid = al.Grid(2, 1)
    grid[0, 0] = cost
    terrain, states = drawing_of(grid).picture(Marks(states=b"\0\0"), Camera(), palette).rasters
    floors = list(terrain.colours)
    wall = cielab(floors.pop(BLOCKED))
    return min(math.dist(cielab(over(a, b)), wall) for a in states.colours for b in floors)


@pytest.mark.parametrize("cost", [1, 9], ids=["plain", "with terrain"])
@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_no_terrain_in_any_state_looks_like_a_wall(scheme, cost):
    css = (REPOSITORY / "static" / "base.css").read_text().split("@media")[scheme]
    palette = dict(re.findall(r"--([\w-]+): (#\w+);", css))
    assert distance_from_walls(palette, cost) >= CLEARLY_DIFFERENT
