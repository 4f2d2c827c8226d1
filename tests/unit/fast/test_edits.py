"""Seeded runs of edits and queries against networkx, and the work that an edit causes."""

import math
import pickle
import random
import tracemalloc

import pytest

import astarlab as al
from support.oracle import assert_shortest, grid_network
from support.work import lines_run

WALL = math.inf
RULES = [(4, "avoid"), (6, None), (8, "avoid"), (8, "cut"), (8, "squeeze")]
BRUSHES = {
    "doors": (WALL, 1),
    "mud": (WALL, 1, 1, 1, 3),
    "extremes": (WALL, 1, 0, 0.1, 1e-7, 1e7),
}


def starting_rows(shape, chance, width=13, height=11):
    if shape == "maze":
        maze = al.generate("maze", width=width, height=height, seed=chance.randrange(99)).world
        return [[maze[x, y] for x in range(maze.width)] for y in range(maze.height)]
    walls, costs = {"open": (0, [1]), "noise": (0.35, [1]), "terrain": (0.1, [1, 1, 1, 2])}[shape]
    return [
        [WALL if chance.random() < walls else chance.choice(costs) for _ in range(width)]
        for _ in range(height)
    ]


def built(kind, rows, **rules):
    kind, rules = (al.HexGrid, {}) if rules.get("moves") == 6 else (kind, rules)
    return kind.from_rows(rows, {cost: cost for row in rows for cost in row}, **rules)


def paint(grid, rows, chance, cost):
    count = chance.choice([1, 1, 1, 2, 5, 30])
    cells = [(chance.randrange(grid.width), chance.randrange(grid.height)) for _ in range(count)]
    grid.fill(cells, cost)
    for x, y in cells:
        rows[y][x] = cost


def for_agent(rows, size):
    def fits(x, y):
        body = [cost for row in rows[y : y + size] for cost in row[x : x + size]]
        return len(body) == size * size and WALL not in body

    return [[c if fits(x, y) else WALL for x, c in enumerate(row)] for y, row in enumerate(rows)]


@pytest.mark.parametrize(("moves", "corners"), RULES)
@pytest.mark.parametrize("shape", ["open", "noise", "maze", "terrain"])
@pytest.mark.parametrize("brush", BRUSHES)
def test_grids(moves, corners, shape, brush):
    chance = random.Random(f"{moves} {corners} {shape} {brush}")
    rows = starting_rows(shape, chance)
    grid = built(al.Grid, rows, moves=moves, corners=corners)
    index, kept = al.prepare(grid), []
    for turn in range(24):
        agent = chance.choice([1, 1, 2, 3]) if shape in ("open", "terrain") and moves != 6 else 1
        network = grid_network(for_agent(rows, agent), moves, corners)
        for _ in range(3 if network else 0):
            ends = chance.choices(list(network), k=2)
            algorithm = chance.choice(["auto", "auto", "auto", "astar"])
            result = al.solve(grid, *ends, algorithm, agent=agent)
            assert_shortest(result, network, *ends)
            if agent == 1:
                assert_shortest(index.solve(*ends), network, *ends)
        if network and turn % 8 == 0:
            kept.append((grid.copy(), result, network, ends, agent))
        paint(grid, rows, chance, chance.choice(BRUSHES[brush]))
        assert grid.floor_costs == sorted({cost for row in rows for cost in row} - {WALL})
    assert grid == built(al.Grid, rows, moves=moves, corners=corners)
    for twin, result, network, ends, agent in kept:
        assert_shortest(result, network, *ends)
        assert_shortest(al.solve(twin, *ends, agent=agent), network, *ends)


@pytest.mark.parametrize(("moves", "corners"), RULES)
@pytest.mark.parametrize("shape", ["open", "maze"])
def test_single_doors_on_a_map_large_enough_to_stay_patched(moves, corners, shape):
    chance = random.Random(f"{moves} {corners} {shape}")
    rows = starting_rows(shape, chance, 21, 21)
    # The rock below it is never searched, but it makes building again less worthwhile.
    grid = built(al.Grid, rows + [[WALL] * 21] * 2000, moves=moves, corners=corners)
    for turn in range(40):
        network = grid_network(rows, moves, corners)
        for _ in range(3):
            ends = chance.choices(list(network), k=2)
            assert_shortest(al.solve(grid, *ends), network, *ends)
        for _ in range(2):
            x, y = chance.randrange(21), chance.randrange(21)
            floor = 4 if turn > 30 else 1
            grid[x, y] = rows[y][x] = floor if rows[y][x] == WALL else WALL


@pytest.mark.parametrize("moves", [4, 6, 8])
def test_every_edit_brings_a_new_cost(moves):
    chance = random.Random(moves)
    rows = starting_rows("open", chance, 20, 18)
    grid = built(al.Grid, rows, moves=moves)
    for turn in range(900):
        x, y = chance.randrange(20), chance.randrange(18)
        grid[x, y] = rows[y][x] = chance.uniform(0.2, 5)
        result = al.solve(grid, (x, y), (3, 3))
        if turn % 45 == 0:
            assert_shortest(result, grid_network(rows, moves, "avoid"), (x, y), (3, 3))
    assert len(grid.floor_costs) > 256


def test_steps_and_pictures_made_before_an_edit_stay_as_they_were():
    grid = al.Grid(4, 3, moves=8)
    result, steps, twin = al.solve(grid, (0, 1), (3, 1)), grid.steps, grid.copy()
    before, picture = steps.successors((0, 1)), al.solve(twin, (0, 1), (3, 1))._repr_svg_()
    grid[1, 1], grid[1, 0] = WALL, 7
    assert steps.successors((0, 1)) == before != grid.steps.successors((0, 1))
    assert al.solve(twin, (0, 1), (3, 1))._repr_svg_() == picture
    assert (result.costs, result._repr_svg_()) == ([0, 1, 2, 3], None)


def extra_memory(function):
    tracemalloc.start()
    try:
        function()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("cost", [WALL, 5])
@pytest.mark.parametrize("agent", [1, 2])
def test_one_edit_does_not_prepare_the_map_again(moves, cost, agent):
    grid = al.Grid(512, 512, moves=moves)
    index = al.prepare(grid)

    def edit_and_ask(cost):
        grid[105, 100] = cost
        assert al.solve(grid, (100, 100), (110, 100), agent=agent)
        assert index.solve((100, 100), (110, 100))

    edit_and_ask(cost)
    for new_cost in (1, cost):
        # A search takes up to two bytes a cell, and making the masks again takes over six.
        assert extra_memory(lambda: edit_and_ask(new_cost)) < 3 * 512 * 512  # noqa: B023


def test_an_outdated_index_is_built_again_when_that_pays():
    grid = al.generate("maze", width=61, height=61, seed=1).world
    index, ends = al.prepare(grid), ((1, 1), (59, 59))
    grid[0, 0] = 1
    by_auto = al.solve(grid, *ends).expanded
    expanded = [index.solve(*ends).expanded for _ in range(60)]
    assert expanded[:3] == [by_auto] * 3
    assert expanded[-1] < by_auto / 5
    assert pickle.loads(pickle.dumps(index)).solve(*ends).expanded == expanded[-1]


@pytest.mark.parametrize("kind", [al.Grid, al.HexGrid])
def test_a_new_cost_for_every_cell_is_linear_and_old_costs_go(kind):
    def add_noise(grid):
        for cell in list(grid.nodes):
            grid[cell] += chance.random()

    chance, grid = random.Random(0), kind(40, 40)
    al.solve(grid, (0, 0), (9, 9))
    add_noise(grid)
    size = len(pickle.dumps(grid))
    add_noise(grid)
    add_noise(grid)
    assert len(pickle.dumps(grid)) < 1.1 * size

    def edit_one():
        grid[5, 5] += chance.random()

    # Anything that is made of all the costs would take at least 8 bytes for each.
    assert min(extra_memory(edit_one) for _ in range(3)) < 1600


@pytest.mark.parametrize("size", [(2**21, 1), (1, 2**21), (2**20, 2)])
@pytest.mark.parametrize("cost", [1, 2])
def test_five_steps_on_a_very_thin_grid_take_no_loop_over_it(size, cost):
    grid, goal = al.Grid(*size, moves=8), (5, 0) if size[0] > 1 else (0, 5)
    grid[goal] = cost
    with lines_run() as lines:
        assert al.solve(grid, (0, 0), goal).cost == 4 + cost
    assert lines.count < 2**20
