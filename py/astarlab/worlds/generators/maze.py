"""Corridors one cell wide. Without loops, exactly one path joins any two cells."""

from astarlab.worlds.generators.lattice import passages
from astarlab.worlds.generators.recipe import Chance, Recipe
from astarlab.worlds.generators.rock import Rock
from astarlab.worlds.scene import Scene


def maze(recipe: Recipe, chance: Chance) -> Scene:
    xs, ys = _junctions(recipe.width), _junctions(recipe.height)
    rock = Rock(recipe.width, recipe.height)
    for (left, top), (right, bottom) in passages(len(xs), len(ys), recipe.loops, chance):
        rock.dig((xs[left], ys[top]), (xs[right], ys[bottom]))
    return rock.scene(recipe.moves)


def _junctions(size: int) -> range:
    """Every other cell. An even size has no room for the far wall, and a tiny one for either."""
    return range(1 if size > 3 else 0, size, 2)
