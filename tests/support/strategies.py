"""Random maps for Hypothesis, as plain lists."""

import math

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

import astarlab as al

repeatable = settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)

WALLS_AND_FLOOR = (1, 1, 1, math.inf)
TERRAIN = (1, 2, 9, 0.25, 0.1, 0, math.inf, math.inf)
NODES = "ABCDEFG"

nodes = st.sampled_from(NODES)
edge_costs = st.integers(0, 20) | st.floats(0.001, 1000)
edge_lists = st.lists(st.tuples(nodes, nodes, edge_costs, st.booleans()), min_size=4, max_size=18)
places = st.tuples(st.integers(-180, 180), st.integers(-90, 90))


@st.composite
def cost_rows(draw, palettes=(WALLS_AND_FLOOR, TERRAIN)):
    costs = st.sampled_from(draw(st.sampled_from(palettes)))
    width, height = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    row = st.lists(costs, min_size=width, max_size=width)
    return draw(st.lists(row, min_size=height, max_size=height))


def cells_of(rows):
    return st.tuples(st.integers(0, len(rows[0]) - 1), st.integers(0, len(rows) - 1))


def grid_of(rows, moves):
    costs = {cost: cost for row in rows for cost in row}
    return (
        al.HexGrid.from_rows(rows, costs)
        if moves == 6
        else al.Grid.from_rows(rows, costs, moves=moves)
    )
