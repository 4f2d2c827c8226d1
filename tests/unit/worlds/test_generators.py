import hashlib
from itertools import pairwise, product

import networkx as nx
import pytest

import astarlab as al
from astarlab.formats.grids.maze import draw_maze
from astarlab.scenes.generators import GENERATORS
from support.command import astarlab
from support.oracle import grid_network

GRID_KINDS = [name for name, row in GENERATORS.items() if row.size]
PAGE_SIZE = {"width": 45, "height": 29}
SIZES = [*product(range(1, 7), repeat=2), (1, 40), (40, 2), (4, 33), (18, 17), (30, 24)]

# People keep seeds: a change that alters one of these changes their maps.
DIGESTS = {
    "scatter": "f3c2ea431fedb4fa",
    "maze": "e53198e5439abf90",
    "loops": "5b8536f131733bad",
    "rooms": "1da63a6821b3eeb7",
    "caves": "3adfea8ece0179c0",
    "terrain": "aa7efbdfea82abab",
}


def has_path(scene):
    return al.solve(scene.world, scene.start, scene.goal).found


def costs_of(scene):
    grid = scene.world
    return [[grid[x, y] for x in range(grid.width)] for y in range(grid.height)]


def network_of(scene):
    return grid_network(costs_of(scene), 4, "avoid").to_undirected()


def test_a_seed_always_gives_the_same_maze():
    rows = draw_maze(al.generate(seed=1)).splitlines()[1::2]
    assert rows[0] == "S| | |W| | | | |W|W| | | |W| |"
    assert rows[6] == " |W| | | | | | | | |W| | |W|G|"


def test_default_mazes_are_30_percent_wall_and_mostly_have_no_path():
    scenes = [al.generate(seed=seed) for seed in range(200)]
    walls = sum(draw_maze(scene).count("W") for scene in scenes)
    assert walls / (200 * (7 * 15 - 2)) == pytest.approx(0.3, abs=0.01)
    assert 0 < sum(map(has_path, scenes)) < 100


@pytest.mark.parametrize("walls", [0, 0.3, 0.6, 1])
@pytest.mark.parametrize(
    ("width", "height", "moves"), [(1, 1, 4), (1, 9, 4), (15, 7, 4), (9, 30, 8)]
)
def test_solvable_at_any_density(walls, width, height, moves):
    recipe = {"width": width, "height": height, "walls": walls, "moves": moves}
    assert all(has_path(al.generate(seed=seed, solvable=True, **recipe)) for seed in range(5))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": "castle"}, "unknown kind of map"),
        ({"kind": "maze", "walls": 0.3}, "walls applies to scatter, not to maze"),
        ({"loops": 0}, "loops applies to loops and rooms, not to scatter"),
        ({"kind": "loops", "loops": 2}, "share from 0 to 1"),
        ({"walls": 30}, "share from 0 to 1"),
        ({"width": 0}, "at least one row and column"),
        ({"width": 10**6, "height": 10**6}, "more than the limit"),
        ({"seed": None}, "seed must be a whole number"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.generate(**{"seed": 1, **arguments})


@pytest.mark.parametrize("kind", GRID_KINDS)
def test_a_seed_decides_the_map(kind):
    text = draw_maze(al.generate(kind, seed=1))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == DIGESTS[kind]
    assert draw_maze(al.generate(kind, seed=2)) != text


@pytest.mark.parametrize("kind", GRID_KINDS)
def test_every_size_is_solvable(kind):
    for seed, (width, height) in enumerate(SIZES):
        scene = al.generate(kind, width=width, height=height, seed=seed, solvable=True, moves=8)
        assert (scene.world.width, scene.world.height, scene.world.moves) == (width, height, 8)
        assert has_path(scene)
        assert (scene.start == scene.goal) == (width * height == 1)
        assert scene.world[scene.start] == scene.world[scene.goal] == 1


@pytest.mark.parametrize("kind", GRID_KINDS)
def test_start_and_goal_are_far_apart(kind):
    for seed in range(8):
        scene = al.generate(kind, seed=seed, solvable=True, **PAGE_SIZE)
        assert len(al.solve(scene.world, scene.start, scene.goal).path) > 36


def test_a_perfect_maze_is_a_tree():
    for seed, (width, height) in enumerate(SIZES):
        assert nx.is_tree(network_of(al.generate("maze", width=width, height=height, seed=seed)))


@pytest.mark.parametrize(("loops", "cycles"), [(0, 0), (0.001, 1), (None, 15), (1, 100)])
def test_loops_opens_its_share_of_the_spare_passages(loops, cycles):
    scene = al.generate("loops", width=23, height=23, seed=1, loops=loops)
    assert len(nx.cycle_basis(network_of(scene))) == cycles


@pytest.mark.parametrize("kind", ["loops", "rooms", "caves"])
def test_the_floor_is_in_one_piece(kind):
    for seed in range(4):
        assert nx.is_connected(network_of(al.generate(kind, seed=seed, **PAGE_SIZE)))


def test_terrain_is_smooth_and_has_every_cost():
    scene = al.generate("terrain", seed=3, **PAGE_SIZE)
    rows = costs_of(scene)
    assert scene.world.floor_costs == list(range(1, 10))
    lines = [*rows, *zip(*rows, strict=True)]
    assert max(abs(a - b) for line in lines for a, b in pairwise(line)) <= 2


@pytest.mark.parametrize("kind", GRID_KINDS)
def test_the_command_prints_the_map_that_the_library_makes(kind):
    printed = al.loads(astarlab("generate", kind, "--seed", 5).out)
    made = al.generate(kind, seed=5)
    assert (printed.world, printed.start, printed.goal) == (made.world, made.start, made.goal)
    assert printed.style == GENERATORS[kind].style


def test_the_command_refuses_an_option_of_another_kind():
    status, out, err = astarlab("generate", "caves", "--loops", 0.5)
    assert (status, out) == (2, "")
    assert "not to caves" in err
