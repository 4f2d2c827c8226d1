"""Text mazes, read and drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from astarlab.errors import AstarlabError, choose, located
from astarlab.formats.options import Options
from astarlab.formats.source import Source
from astarlab.wording import node_name, number
from astarlab.worlds.cell_values import WALL
from astarlab.worlds.grid import Grid
from astarlab.worlds.maze_text import DIGIT_COSTS, GOAL_MARKS, START_MARKS, STYLES, read_maze
from astarlab.worlds.scene import Scene
from astarlab.worlds.steps import Cell


def recognises(source: Source) -> bool:
    """Any text is tried as a maze, whose reader can point at the character it does not know."""
    return bool(source.text.strip()) and "\0" not in source.text


def read(sources: Sequence[Source], options: Options) -> Scene:
    source, *others = sources
    if others:
        raise AstarlabError(f"{source.name} and {others[0].name} are two maps: open one at a time")
    moves = 4 if options.moves is None else options.moves
    redefined = {*(options.terrain or ()), options.wall}
    with located(source.name):
        maze = read_maze(source.text, terrain=options.terrain, wall=options.wall)
        grid = Grid.from_rows(
            maze.rows, maze.costs, moves=moves, corners=options.corners or "avoid"
        )
        start = maze.start("".join(set(START_MARKS) - redefined))
        goals = maze.marked("".join(set(GOAL_MARKS) - redefined))

    wall = maze.style.wall if options.wall is None else str(options.wall)
    notes = [f"{grid.width}×{grid.height} cells", f"{wall!r} is wall", f"{moves}-way"]
    if grid.floor_costs not in ([], [1]):
        notes.append(f"costs from {number(grid.floor_costs[0])} to {number(grid.floor_costs[-1])}")
    notes += [f"no {role} marked" for role, cell in (("start", start), ("goal", goals)) if not cell]
    notes += [f"any of {len(goals):,} goals"] * (len(goals) > 1)
    return Scene(grid, start, style=maze.style.name, notes=tuple(notes)).with_goals(goals)


def draw_maze(
    scene: Scene,
    path: Sequence[Cell] = (),
    *,
    terrain: Mapping[str, float] | None = None,
    other: str | None = None,
) -> str:
    """The grid in the style it came in. `terrain` gives characters for costs beyond 1 to 9.

    A path covers the costs beneath it. Without one, the text holds every cost, or this raises.
    With `other`, that character stands for all costs that have none of their own.

    >>> print(draw_maze(Scene(Grid(3, 1), (0, 0), (2, 0)), [(0, 0), (1, 0), (2, 0)]), end="")
    @+$
    """
    grid, style = scene.world, choose(STYLES, scene.style, "text style")
    if not isinstance(grid, Grid):
        raise AstarlabError("only a grid can be drawn as a text maze")
    if style.floor == " " and style.name != "barred" and not _walls_touch_every_side(grid):
        style = replace(style, floor=".")  # a blank margin would be lost on reading
    symbols = _symbols(terrain) | {1: style.floor, WALL: style.wall}
    for cost in costs_without_symbol(grid, terrain):
        if other is None:
            raise AstarlabError(f"text cannot hold the cost {cost:g}: it has only 1 to 9")
        symbols[cost] = other

    rows = [list(row) for row in grid.rows(symbols.__getitem__)]
    for cell in path:
        x, y = grid.node(cell, "the path's cell")
        rows[y][x] = style.path
    goals = (("goal", goal, style.goal) for goal in scene.goals)
    for role, end, mark in (*goals, ("start", scene.start, style.start)):
        if end is None:
            continue
        x, y = grid.on_map(end, role) if path else grid.node(end, role)
        if not path and grid[x, y] != 1:
            raise AstarlabError(
                f"text cannot hold the cost {grid[x, y]:g} under the {role} {node_name((x, y))}"
            )
        rows[y][x] = mark

    if style.name == "barred":
        rule = "--" * grid.width
        return "".join(f"{rule}\n{'|'.join(row)}|\n" for row in rows)
    return "".join(f"{''.join(row)}\n" for row in rows)


def costs_without_symbol(grid: Grid, terrain: Mapping[str, float] | None = None) -> list[float]:
    """The grid's costs that text cannot hold, cheapest first."""
    symbols = _symbols(terrain)
    return [cost for cost in grid.floor_costs if cost != 1 and cost not in symbols]


def _symbols(terrain: Mapping[str, float] | None) -> dict[float, str]:
    return {cost: symbol for symbol, cost in {**DIGIT_COSTS, **(terrain or {})}.items()}


def _walls_touch_every_side(grid: Grid) -> bool:
    walls, width = grid.plane(lambda cost: cost == WALL), grid.width
    return all(map(any, (walls[:width], walls[-width:], walls[::width], walls[width - 1 :: width])))
