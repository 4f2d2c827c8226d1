"""A dungeon: the map is cut into plots, each holds a room, and corridors join neighbours."""

from itertools import pairwise
from typing import NamedTuple

from astarlab.scenes.generators.maze import passages
from astarlab.scenes.generators.recipe import Chance, Recipe, pick
from astarlab.scenes.generators.rock import Rock
from astarlab.scenes.scene import Scene

PLOT_WIDTH, PLOT_HEIGHT = 11, 9


class Room(NamedTuple):
    xs: range
    ys: range


def rooms(recipe: Recipe, chance: Chance) -> Scene:
    columns, rows = _plots(recipe.width, PLOT_WIDTH), _plots(recipe.height, PLOT_HEIGHT)
    rock = Rock(recipe.width, recipe.height)
    room_at = {
        (column, row): Room(_part_of(xs, chance), _part_of(ys, chance))
        for row, ys in enumerate(rows)
        for column, xs in enumerate(columns)
    }
    for room in room_at.values():
        rock.dig((room.xs[0], room.ys[0]), (room.xs[-1], room.ys[-1]))
    for here, there in passages(len(columns), len(rows), recipe.loops, chance):
        first, second = room_at[here], room_at[there]
        if here[1] == there[1]:
            y = pick(_shared(first.ys, second.ys), chance)
            rock.dig((first.xs[-1], y), (second.xs[0], y))
        else:
            x = pick(_shared(first.xs, second.xs), chance)
            rock.dig((x, first.ys[-1]), (x, second.ys[0]))
    return rock.scene(recipe.moves)


def _plots(size: int, plot_size: int) -> list[range]:
    """The stretches between evenly spaced walls."""
    if size <= 3:
        return [range(size)]
    count = max(1, round(size / plot_size))
    walls = [(size - 1) * n // count for n in range(count + 1)]
    return [range(before + 1, after) for before, after in pairwise(walls)]


def _part_of(plot: range, chance: Chance) -> range:
    """It always covers the plot's middle, so a straight corridor can join any two neighbours."""
    margins = range((len(plot) + 2) // 3)
    return range(plot.start + pick(margins, chance), plot.stop - pick(margins, chance))


def _shared(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))
