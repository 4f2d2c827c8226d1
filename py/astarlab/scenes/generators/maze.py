"""Corridors one cell wide. Without loops, exactly one path joins any two cells."""

from collections.abc import Iterator
from itertools import product

from astarlab.scenes.generators.recipe import Chance, Recipe, pick
from astarlab.scenes.generators.rock import Rock
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.steps import Cell

Passage = tuple[Cell, Cell]  # the left or upper end comes first


def maze(recipe: Recipe, chance: Chance) -> Scene:
    xs, ys = _junctions(recipe.width), _junctions(recipe.height)
    rock = Rock(recipe.width, recipe.height)
    for (left, top), (right, bottom) in passages(len(xs), len(ys), recipe.loops, chance):
        rock.dig((xs[left], ys[top]), (xs[right], ys[bottom]))
    return rock.scene(recipe.moves)


def _junctions(size: int) -> range:
    """Every other cell. An even size has no room for the far wall, and a tiny one for either."""
    return range(1 if size > 3 else 0, size, 2)


def passages(columns: int, rows: int, loops: float, chance: Chance) -> list[Passage]:
    """A random spanning tree, and the share `loops` of the passages that it leaves out."""
    joined = list(_spanning_tree(columns, rows, chance))
    if loops:
        in_tree = set(joined)
        spare = [passage for passage in _all_passages(columns, rows) if passage not in in_tree]
        spare.sort(key=lambda _: chance())
        joined += spare[: max(1, round(loops * len(spare)))]
    return joined


def _spanning_tree(columns: int, rows: int, chance: Chance) -> Iterator[Passage]:
    """A depth-first walk that backs out of dead ends, which makes long, winding corridors."""
    unvisited = {(x, y) for x in range(columns) for y in range(rows)}
    trail = [(pick(range(columns), chance), pick(range(rows), chance))]
    unvisited.remove(trail[0])
    while trail:
        x, y = here = trail[-1]
        around = (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)
        if onward := [cell for cell in around if cell in unvisited]:
            there = pick(onward, chance)
            unvisited.remove(there)
            trail.append(there)
            yield min(here, there), max(here, there)
        else:
            trail.pop()


def _all_passages(columns: int, rows: int) -> Iterator[Passage]:
    for y, x in product(range(rows), range(columns)):
        if x + 1 < columns:
            yield (x, y), (x + 1, y)
        if y + 1 < rows:
            yield (x, y), (x, y + 1)
