"""Walls scattered at random, between a start at the top left and a goal at the bottom right."""

from astarlab.core.numbers import WALL
from astarlab.scenes.generators.recipe import Chance, Recipe
from astarlab.scenes.scene import Scene
from astarlab.search.flood import reachable
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Cell

START = 0, 0

# Dense maps almost never have a path by luck, so drawing again has to stop somewhere.
MAX_REDRAWS = 50
MAX_REDRAWN_CELLS = 500_000


def scatter(recipe: Recipe, chance: Chance) -> Scene:
    """For a solvable map, draw again until there is a path. If that fails, clear a path."""
    goal = recipe.width - 1, recipe.height - 1
    grid = _draw(recipe, goal, chance)
    redraws = min(MAX_REDRAWS, MAX_REDRAWN_CELLS // (recipe.width * recipe.height))
    while recipe.solvable and goal not in reachable(START, grid.steps.successors):
        if not redraws:
            grid.fill(_staircase(goal, chance), 1)
            break
        grid = _draw(recipe, goal, chance)
        redraws -= 1
    return Scene(grid, START, goal)


def _draw(recipe: Recipe, goal: Cell, chance: Chance) -> Grid:
    rows = [[chance() < recipe.walls for _ in range(recipe.width)] for _ in range(recipe.height)]
    grid = Grid.from_rows(rows, {False: 1, True: WALL}, moves=recipe.moves)
    grid.fill([START, goal], 1)
    return grid


def _staircase(goal: Cell, chance: Chance) -> list[Cell]:
    """A way to the goal by steps right and down. All such ways are equally likely."""
    x, y = START
    cells = []
    while (x, y) != goal:
        across, down = goal[0] - x, goal[1] - y
        x, y = (x + 1, y) if chance() * (across + down) < across else (x, y + 1)
        cells.append((x, y))
    return cells
