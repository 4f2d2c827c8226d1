"""Caves: noise, smoothed by a cellular automaton in which each cell follows the majority."""

from typing import cast

from astarlab.core.distances import manhattan
from astarlab.scenes.generators.recipe import Chance, Recipe
from astarlab.scenes.generators.rock import Rock
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.steps import Cell

FLOOR_SHARE = 0.56
SMOOTHINGS = 3
MAX_ATTEMPTS = 20
MAX_DRAWN_CELLS = 500_000


def caves(recipe: Recipe, chance: Chance) -> Scene:
    """Only the largest cave is kept. One that leaves most of the map solid is drawn again."""
    attempts = min(MAX_ATTEMPTS, 1 + MAX_DRAWN_CELLS // (recipe.width * recipe.height))
    for _ in range(attempts):
        scene = _draw(recipe, chance)
        if (
            manhattan(cast(Cell, scene.start), scene.goals[0])
            >= (recipe.width + recipe.height) // 2
        ):
            break
    return scene


def _draw(recipe: Recipe, chance: Chance) -> Scene:
    width, height = recipe.width, recipe.height
    floor = [bytes(chance() < FLOOR_SHARE for _ in range(width)) for _ in range(height)]
    for _ in range(SMOOTHINGS):
        floor = _smoothed(floor)
    rock = Rock(width, height)
    for y in range(1, height - 1):
        rock.dig_row(y, bytes(width) if width < 3 else b"\0" + floor[y][1:-1] + b"\0")
    rock.keep_largest_hollow()
    return rock.scene(recipe.moves)


def _smoothed(floor: list[bytes]) -> list[bytes]:
    """A cell is floor if five of the nine in its 3×3 block are. Beyond the edge is rock."""
    solid = bytes(len(floor[0]))
    padded = [solid, *floor, solid]
    smoothed = []
    for above, row, below in zip(padded, padded[1:], padded[2:], strict=False):
        columns = [0, *(a + b + c for a, b, c in zip(above, row, below, strict=True)), 0]
        blocks = zip(columns, columns[1:], columns[2:], strict=False)
        smoothed.append(bytes(left + middle + right >= 5 for left, middle, right in blocks))
    return smoothed
