"""Smooth hills of costs 1 to 9, from value noise, between a start and a goal in the lowlands."""

from astarlab.scenes.generators.recipe import Chance, Recipe
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.grid import Grid

HIGHEST_COST = 9
HILL_SPACING = 8  # cells between the random heights that the land is stretched over
COSTS = {cost: cost for cost in range(1, HIGHEST_COST + 1)}


def terrain(recipe: Recipe, chance: Chance) -> Scene:
    columns, rows = (
        max(2, round(size / HILL_SPACING)) + 1 for size in (recipe.width, recipe.height)
    )
    heights = [[_height(chance) for _ in range(columns)] for _ in range(rows)]
    heights[0][0] = heights[-1][-1] = 0  # text can mark a start or a goal only on cost 1
    by_column = [_stretched(list(column), recipe.height) for column in zip(*heights, strict=True)]
    land = [_stretched(list(row), recipe.width) for row in zip(*by_column, strict=True)]
    peak = max(map(max, land)) or 1
    costs = [[1 + round((HIGHEST_COST - 1) * height / peak) for height in row] for row in land]
    costs[-1][-1] = 1  # a map one cell wide or high ends before the far corner's lowland
    grid = Grid.from_rows(costs, COSTS, moves=recipe.moves)
    return Scene(grid, (0, 0), (recipe.width - 1, recipe.height - 1))


def _height(chance: Chance) -> float:
    """Squared, so that hills stand apart with valleys between them."""
    height = chance()
    return height * height


def _stretched(heights: list[float], length: int) -> list[float]:
    """`length` values that ease from each height to the next."""
    gaps = len(heights) - 1
    values = []
    for at in range(length):
        place = at * gaps / max(1, length - 1)
        before = min(int(place), gaps - 1)
        along = place - before
        eased = along * along * (3 - 2 * along)
        values.append(heights[before] * (1 - eased) + heights[before + 1] * eased)
    return values
