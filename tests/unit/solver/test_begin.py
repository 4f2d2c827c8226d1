"""`begin` and `limit=`: a search that pauses gives what one that does not would."""

import math
import random

import pytest

import astarlab as al
from support.oracle import assert_shortest, grid_network
from support.strategies import grid_of

WALL = math.inf
SIDE = 70


def rows_of(walls, costs, seed=0):
    chance = random.Random(seed)
    rows = [
        [WALL if chance.random() < walls else chance.choice(costs) for _ in range(SIDE)]
        for _ in range(SIDE)
    ]
    for at in range(SIDE):
        rows[0][at] = rows[at][-1] = rows[-1][at] = costs[0]
        rows[SIDE // 2][min(at, SIDE - 2)] = WALL
    return rows


def streets(has_positions):
    grid = grid_of(rows_of(0.2, [1]), 4)
    edges = [(a, b, 1) for a in grid.nodes for b, _ in grid.successors(a)]
    return al.Graph.from_edges(edges, True, {cell: cell for cell in grid.nodes if has_positions})


ENDS = (0, 0), (0, SIDE - 1)
GROUNDS = [(0.03, [1]), (0.25, [1]), *((0.1, c) for c in ([1] * 19 + [3], [1, 3, 5, 8], [1, 2]))]
WORLDS = {
    **{f"{m} {g}": lambda m=m, g=g: grid_of(rows_of(*g), m) for m in (4, 6, 8) for g in GROUNDS},
    "raster": lambda: grid_of(rows_of(0.1, [1 + n / 99 for n in range(999)]), 8),
    "view": lambda: grid_of(rows_of(0.2, [1]), 4).view({(5, 5)}, step=lambda a, b, cost: cost),
    "graph": lambda: streets(False),
    "graph with positions": lambda: streets(True),
    "states": lambda: al.StateSpace(grid_of(rows_of(0.2, [1]), 4).successors),
}


def run(world, *arguments, **options):
    """The result, and the best way at each pause. Each of those is checked."""
    search, ways = al.begin(world, *arguments, **options), []
    while not search.advance(100):
        assert search.result is None
        ways.append(way := search.best)
        if options.get("algorithm") != "theta":
            assert al.check_path(world, way.path, arguments[0], way.path[-1]) == pytest.approx(
                way.cost
            )
    assert search.advance(1)
    return search, ways


@pytest.mark.parametrize("name", WORLDS)
def test_slices_add_up_to_the_whole(name):
    whole = al.solve(WORLDS[name](), *ENDS)
    search, ways = run(WORLDS[name](), *ENDS)
    assert search.result == search.best == whole and whole.found
    assert whole.expanded / 100 - 4 <= len(ways) <= whole.expanded / 100 + 1
    if name not in ("graph", "states") and ways:
        gaps = [math.dist(way.path[-1], ENDS[1]) for way in ways]
        assert gaps[-1] < math.dist(*ENDS)


@pytest.mark.parametrize("name", WORLDS)
def test_a_limit_counts_the_same_expansions(name):
    world = WORLDS[name]()
    roomy = al.solve(world, *ENDS, limit=2 * SIDE**2 - 1)
    assert roomy.cost == pytest.approx(al.solve(world, *ENDS, "dijkstra").cost)
    assert al.solve(world, *ENDS, limit=roomy.expanded).path == roomy.path
    for limit in (0, 40, roomy.expanded - 1):
        result = al.solve(world, *ENDS, limit=limit)
        assert (result.found, result.limited, result.expanded) == (False, True, limit)
    assert al.solve(world, *ENDS).cost == pytest.approx(roomy.cost)


@pytest.mark.parametrize(
    "options",
    [
        *({"algorithm": name} for name in ("astar", "bfs", "bidirectional", "jps", "theta")),
        *({name: True} for name in ("trace", "fewest_turns", "waypoints", "nearest")),
        {"algorithm": "ida", "limit": 333},
    ],
    ids=str,
)
def test_the_other_arguments_of_solve(options):
    grid = grid_of(rows_of(0.2, [1]), 8)
    search, ways = run(grid, *ENDS, **options)
    assert search.result == al.solve(grid, *ENDS, **options) and len(ways) >= 3


@pytest.mark.parametrize("goals", [{(0, 69), (9, 69)}, {(x, 69) for x in range(40)}])
def test_several_goals_and_dead_ends(goals):
    grid = grid_of(rows_of(0.2, [1]), 4)
    assert run(grid, (0, 0), goals)[0].result.cost == al.solve(grid, (0, 0), goals, "bfs").cost
    maze = al.generate("maze", width=61, height=61, seed=1)
    assert run(maze.world, maze.start, maze.goal)[0].result == maze.solve()


@pytest.mark.parametrize("moves", [4, 6, 8])
@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("through_a_view", [False, True])
def test_an_edit_starts_it_again(moves, ground, through_a_view):
    grid = grid_of(rows := rows_of(*ground), moves)
    search = al.begin(grid.view({(0, SIDE // 2)}) if through_a_view else grid, *ENDS)
    assert not search.advance(20)
    x, y = search.best.path[1]
    for (at_x, at_y), cost in ((x, y), WALL), ((SIDE // 2, SIDE // 2), 1):
        grid[at_x, at_y] = rows[at_y][at_x] = cost
    assert search.best.path == [ENDS[0]]
    assert search.advance(10**6)
    assert_shortest(search.result, grid_network(rows, moves, "avoid"), *ENDS)


def test_it_says_so_if_an_edit_buries_the_goal():
    search = al.begin(grid := al.Grid(200, 1), (0, 0), (199, 0))
    search.advance(10)
    grid[199, 0] = WALL
    with pytest.raises(al.AstarlabError, match=r"goal \(199,0\) is in a wall"):
        search.advance(10)
    grid[199, 0] = 1
    assert search.advance(999) and search.result.cost == 199


def test_without_a_path_the_best_way_stays():
    search = al.begin(al.Grid.from_text(".....\n.###.\n...#.\n####.\n.#..."), (0, 0), (0, 4))
    assert search.advance(999) and not search.result
    assert search.best.path[0] == (0, 0) and math.dist(search.best.path[-1], (0, 4)) == 2


def test_two_searches_do_not_disturb_each_other():
    for world in streets(True), grid_of(rows_of(0.03, [1]), 8):
        searches = [al.begin(world, *ENDS), al.begin(world, *ENDS[::-1])]
        while sum(search.advance(10) for search in searches) < 2:
            assert al.solve(world, (0, 0), (9, 0)).cost == 9
        expected = al.solve(world, *ENDS, "dijkstra").cost
        assert [search.result.cost for search in searches] == pytest.approx([expected] * 2)
