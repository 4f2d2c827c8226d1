"""The kernels behind "auto" on grids, each alone and as chosen, against networkx."""

import math
import pickle
import random
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import astarlab as al
from astarlab.core.gradual import Glimpse, at_once
from astarlab.fast.grid.canonical import canonical_search
from astarlab.fast.grid.choosing import ChosenKernel
from astarlab.fast.grid.dead_ends import DeadEnds
from astarlab.fast.grid.jumps import JumpSearch
from astarlab.fast.grid.paths import from_cells, from_turning_points
from astarlab.fast.grid.stacks import stack_search
from astarlab.fast.grid.terrain import TerrainSearch
from astarlab.fast.queries.one_goal import shortest as search
from astarlab.fast.spreads.bits import BitFront
from astarlab.fast.spreads.two_ends import from_both_ends
from astarlab.fast.spreads.window import whole
from support.data import MOVINGAI, needs_movingai
from support.oracle import assert_shortest, grid_network
from support.strategies import TERRAIN, WALLS_AND_FLOOR, cells_of, cost_rows, repeatable

WALL = math.inf
RULES = [(4, "avoid"), (6, None), (8, "avoid"), (8, "cut"), (8, "squeeze")]
PALETTES = (WALLS_AND_FLOOR, TERRAIN, (0, 0, WALL), (0.1, 0.1, WALL), (1e-6, 3, 1e6, WALL))


def grid_of(rows, moves=8, corners="avoid"):
    costs = {cost: cost for row in rows for cost in row}
    if moves == 6:
        return al.HexGrid.from_rows(rows, costs)
    return al.Grid.from_rows(rows, costs, moves=moves, corners=corners)


def noise(rng, size, walls, costs=(1,)):
    return [
        [WALL if rng.random() < walls else rng.choice(costs) for _ in range(size + 3)]
        for _ in range(size)
    ]


def patches(rng, size, walls, costs, side=5):
    coarse = noise(rng, size // side + 1, 0, costs)
    return [
        [cost * coarse[y // side][x // side] if cost < WALL else WALL for x, cost in enumerate(row)]
        for y, row in enumerate(noise(rng, size, walls))
    ]


def run(grid, kernel, to_result, start, goal):
    ends = (y * grid.width + x for x, y in (start, goal))
    return to_result(grid, *at_once(kernel(*ends, Glimpse())))


def every_search(grid, spreads=True):
    """The choice, and each kernel that is meant to be right on this grid."""
    uniform, steps = len(grid.floor_costs) == 1, grid.live_steps
    yield partial(search, grid)
    for_uniform = canonical_search if grid.moves == 8 else stack_search
    for kernel in [TerrainSearch(steps), *[for_uniform] * uniform]:
        yield partial(run, grid, partial(kernel, steps, steps.masks), from_cells)
        yield partial(run, grid, partial(DeadEnds(steps).search, kernel, steps), from_cells)
    if uniform and grid.moves == 8:
        yield partial(run, grid, JumpSearch(steps), from_turning_points)
    if spreads and grid.moves != 8 and whole(grid).whole_costs:
        bits = BitFront(grid)
        yield partial(run, grid, lambda a, b, glimpse: bits.search(a, b, WALL, glimpse), from_cells)
    for cells in (0, 10**6) if spreads else ():  # without numpy, and with it
        yield partial(run, grid, partial(both_ends, whole(grid), cells), from_cells)


def both_ends(window, cells, start, goal, glimpse):
    return from_both_ends(window, start, goal, cells, glimpse)


def check(grid, rows, rng, queries):
    network = grid_network(rows, grid.moves, grid.rules.get("corners"))
    if not network:
        return
    searches = list(every_search(grid))
    for _ in range(queries):
        start, goal = rng.choices(list(network), k=2)
        for find in searches:
            result = find(start, goal)
            assert_shortest(result, network, start, goal)
            assert result.expanded > 0
            assert not result or result.cost == result.costs[-1]


def kernel_of(grid):
    chosen = ChosenKernel(grid)
    kernel = chosen.jumps or chosen.kernel
    return kernel if kernel in (stack_search, canonical_search) else type(kernel)


@pytest.mark.parametrize(("moves", "corners"), RULES)
@settings(repeatable, max_examples=50)
@given(rows=cost_rows(PALETTES), data=st.data())
def test_small_grids_before_and_after_edits(moves, corners, rows, data):
    grid, rng = grid_of(rows, moves, corners), random.Random(0)
    check(grid, rows, rng, queries=2)
    edits = st.lists(st.tuples(cells_of(rows), st.sampled_from([WALL, WALL, 1, 0.5])), max_size=2)
    for (x, y), cost in data.draw(edits):
        grid[x, y] = rows[y][x] = cost
        check(grid, rows, rng, queries=1)


@pytest.mark.parametrize(("moves", "corners"), RULES)
@pytest.mark.parametrize("walls", [0.03, 0.15, 0.3, 0.45, 0.55])
@pytest.mark.parametrize("costs", [(1,), (0.5, 1, 1, 4)])
def test_larger_grids(moves, corners, walls, costs):
    rng = random.Random(f"{moves} {corners} {walls}")
    rows = noise(rng, 20, walls, costs)
    check(grid_of(rows, moves, corners), rows, rng, queries=6)


@pytest.mark.parametrize(("moves", "corners"), RULES)
@pytest.mark.parametrize("costs", [(1, 2), (0.3, 1, 1.1, 5), (0, 1, 2), (1e-30, 1, 1e30)])
def test_patches_of_terrain(moves, corners, costs):
    rng = random.Random(f"{moves} {corners} {costs}")
    rows = patches(rng, 22, 0.08, costs)
    check(grid_of(rows, moves, corners), rows, rng, queries=10)


@pytest.mark.parametrize("moves", [4, 6, 8])
def test_more_costs_than_a_byte_can_number(moves):
    rng = random.Random(moves)
    rows = noise(rng, 20, 0.1, [rng.uniform(0.2, 9) for _ in range(5000)])
    grid = grid_of(rows, moves)
    assert len(grid.floor_costs) > 256
    check(grid, rows, rng, queries=5)


@pytest.mark.parametrize(("moves", "corners"), RULES)
@pytest.mark.parametrize("costs", [(1, 2, 3.3), (0, 0.5, 7), [n / 997 for n in range(1, 999)]])
def test_fronts_that_are_wide_enough_for_numpy(moves, corners, costs):
    rng = random.Random(f"{moves} {corners} {len(costs)}")
    rows = noise(rng, 60, 0.15, costs)
    for y in range(59):  # a gate, at which the front is narrow again
        rows[y][30] = WALL
    rows[59][29:32] = [1, 1, 1]
    check(grid_of(rows, moves, corners), rows, rng, queries=3)


@pytest.mark.parametrize(("moves", "corners"), RULES)
def test_one_cell(moves, corners):
    for find in every_search(grid_of([[1]], moves, corners), spreads=False):
        result = find((0, 0), (0, 0))
        assert (result.path, result.cost, result.costs, result.expanded) == ([(0, 0)], 0, [0], 1)


@pytest.mark.parametrize("cost", [1, 3])
def test_a_result_stands_alone(cost):
    grid = grid_of([[cost] * 200] * 200)
    result = search(grid, (0, 0), (3, 0))
    grid[1, 0] = 9
    result.path.pop(0)
    pickled = pickle.dumps(result)
    assert len(pickled) < 1000
    assert result.costs == pickle.loads(pickled).costs == [0, cost, 2 * cost, 3 * cost]


@pytest.mark.parametrize("size", [30, 120])
def test_the_choice_follows_the_map_at_any_size(size):
    rng = random.Random(size)
    comb = [[WALL if x % 2 and y else 1 for x in range(size)] for y in range(size)]
    assert kernel_of(grid_of(noise(rng, size, 0.01))) is JumpSearch
    assert kernel_of(grid_of(noise(rng, size, 0.01, [7]), corners="cut")) is JumpSearch
    assert kernel_of(grid_of(noise(rng, size, 0.2))) is canonical_search
    assert kernel_of(grid_of(noise(rng, size, 0.01, [1, 2]))) is TerrainSearch
    assert kernel_of(grid_of(noise(rng, size, 0.01), moves=4)) is stack_search
    assert kernel_of(grid_of(comb)) is stack_search


@pytest.mark.parametrize(("moves", "corners"), RULES)
def test_ties_do_not_flood_open_ground(moves, corners):
    for find in every_search(grid_of([[1] * 90] * 60, moves, corners), spreads=False):
        result = find((2, 57), (88, 9))
        assert result.expanded <= len(result.path)


def test_a_short_query_on_open_ground_does_not_scan_the_map():
    class Counted(bytearray):
        reads = 0

        def __getitem__(self, cell):
            Counted.reads += 1
            return super().__getitem__(cell)

    kernel = JumpSearch(al.Grid(600, 600, moves=8).live_steps)
    kernel.masks = Counted(kernel.masks)
    assert at_once(kernel(300 * 600 + 300, 303 * 600 + 310, Glimpse()))[0]
    assert Counted.reads < 400


def test_terrain_is_searched_towards_the_goal():
    grid = grid_of(patches(random.Random(1), 60, 0, (2, 2, 2, 3)))
    assert search(grid, (20, 20), (40, 45)).expanded < 600


def test_near_cells_deep_in_a_dead_end_do_not_walk_out_of_it():
    assert search(al.Grid(5000, 1), (2000, 0), (2010, 0)).expanded <= 21


def scenario_sample(path, count):
    rows = [line.split() for line in path.read_text().splitlines()[1:] if line.strip()]
    grid = al.load(MOVINGAI / rows[0][1].rpartition("/")[2]).world
    queries = [((int(r[4]), int(r[5])), (int(r[6]), int(r[7])), float(r[8])) for r in rows]
    sample = random.Random(path.name).sample(queries, count)
    return grid, [query for query in sample if WALL not in (grid[query[0]], grid[query[1]])]


# The most expansions that a map's sample may take, about a tenth above what it does take.
EXPANSIONS = {
    "8room_000": 20_600,
    "AR0011SR": 165,
    "Aftershock": 1160,
    "Berlin_0_256": 530,
    "Paris_0_1024": 770,
    "arena": 30,
    "bloodvenomfalls": 440,
    "brc202d": 4000,
    "den520d": 425,
    "maze512-1-0": 44_000,
    "random512-10-0": 142_000,
    "warehouse-10-20-10-2-1-random-1": 280,
}


@needs_movingai
@pytest.mark.parametrize("path", sorted(MOVINGAI.glob("*.scen")), ids=lambda path: path.name)
def test_published_lengths_and_expansions(path):
    grid, queries = scenario_sample(path, 10)
    results = [search(grid, start, goal) for start, goal, _ in queries]
    assert len(results) > 5
    assert [r.cost for r in results] == pytest.approx([q[2] for q in queries], abs=0.0051)
    assert sum(r.expanded for r in results) <= EXPANSIONS[path.name.partition(".")[0]]
