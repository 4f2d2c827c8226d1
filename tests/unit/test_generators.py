import pytest

import astarlab as al
from astarlab.formats import draw_maze
from astarlab.worlds.generators import GENERATORS


def has_path(scene):
    return al.solve(scene.world, scene.start, scene.goal).found


def test_a_seed_always_gives_the_same_maze():
    rows = draw_maze(al.generate(seed=1)).splitlines()[1::2]
    assert rows[0] == "S| | |W| | | | |W|W| | | |W| |"
    assert rows[6] == " |W| | | | | | | | |W| | |W|G|"


def test_default_mazes_are_30_percent_wall_and_mostly_have_no_path():
    scenes = [al.generate(seed=seed) for seed in range(200)]
    walls = sum(draw_maze(scene).count("W") for scene in scenes)
    assert walls / (200 * (7 * 15 - 2)) == pytest.approx(0.3, abs=0.01)
    assert 0 < sum(map(has_path, scenes)) < 100


@pytest.mark.parametrize("kind", GENERATORS)
@pytest.mark.parametrize("walls", [0, 0.3, 0.6, 1])
@pytest.mark.parametrize(
    ("width", "height", "moves"), [(1, 1, 4), (1, 9, 4), (15, 7, 4), (9, 30, 8)]
)
def test_solvable_at_any_density(kind, walls, width, height, moves):
    recipe = {"width": width, "height": height, "walls": walls, "moves": moves}
    assert all(has_path(al.generate(kind, seed=seed, solvable=True, **recipe)) for seed in range(5))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": "caves"}, "unknown kind of map"),
        ({"walls": 30}, "share from 0 to 1"),
        ({"width": 0}, "at least one row and column"),
        ({"width": 10**6, "height": 10**6}, "more than the limit"),
        ({"seed": None}, "seed must be a whole number"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.generate(**{"seed": 1, **arguments})
