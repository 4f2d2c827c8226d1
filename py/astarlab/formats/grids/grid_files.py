"""What the readers and writers of grids share."""

import math
from collections.abc import Sequence
from dataclasses import replace

from astarlab.core.errors import AstarlabError
from astarlab.core.wording import number
from astarlab.formats.grids.outer_wall import border_gaps, middle_of
from astarlab.formats.options import Options
from astarlab.reading.legend import Roles
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Cell
from astarlab.worlds.hex import HexGrid


def scene_of(
    rows: Sequence[Sequence[str]], lines: Sequence[int], roles: Roles, options: Options
) -> tuple[Scene, list[str]]:
    """The grid and ends that rows of symbols give, and notes. `lines` has each row's line."""
    grid = (HexGrid if options.hex else Grid).from_roles(
        rows, roles, options.wall, **options.grid_rules
    )
    starts, goals = (_cells_with(role, rows, roles) for role in ("start", "goal"))
    if len(starts) > 1:
        (_, first), (x, y) = starts[:2]
        raise AstarlabError(
            f"line {lines[y]}: {rows[y][x]!r} is a second start;"
            f" the first is on line {lines[first]}. If it is no start, give it a role with legend"
        )
    notes = []
    if not (starts and goals):
        marked = {*starts, *goals}
        gaps = border_gaps(grid.plane(math.isfinite), grid.width)
        free = [middle_of(gap) for gap in gaps if marked.isdisjoint(gap)]
        if len(free) == (1 if marked else 2):
            starts, goals = starts or free[:1], goals or free[-1:]
            notes.append(
                "the gap in the outer wall is one end"
                if marked
                else "the gaps in the outer wall are the ends"
            )
    return Scene(grid, next(iter(starts), None), style="lettered").with_goals(goals), notes


def _cells_with(role: str, rows: Sequence[Sequence[str]], roles: Roles) -> list[Cell]:
    marks = {symbol for symbol in roles if roles[symbol] == role}
    marked_rows = ((y, row) for y, row in enumerate(rows) if marks and not marks.isdisjoint(row))
    return [(x, y) for y, row in marked_rows for x, symbol in enumerate(row) if symbol in marks]


def require_hexagons(scene: Scene, title: str) -> None:
    if not isinstance(scene.world, HexGrid):
        raise AstarlabError(f"hex is for text mazes and matrices, but this file is: {title}")


def grid_of(scene: Scene, form: str, *, with_costs: bool = True) -> Cells:
    """Return the scene's grid, or raise if `form`, such as "an image", cannot hold it."""
    if not isinstance(scene.world, Cells):
        raise AstarlabError(f"only a grid can be written as {form}")
    if not with_costs and (costs := [cost for cost in scene.world.floor_costs if cost != 1]):
        raise AstarlabError(f"{form} cannot hold the cost {costs[0]:g}: it has only wall and floor")
    return scene.world


def described(scene: Scene, about_walls: Sequence[str]) -> Scene:
    """Add notes on the grid's size, walls, moves, costs, start and goals."""
    grid, goals = grid_of(scene, "a maze"), scene.goals
    notes = [f"{grid.width}×{grid.height} cells", *about_walls, f"{grid.moves}-way"]
    if grid.floor_costs not in ([], [grid.plain_cost]):
        notes.append(f"costs from {number(grid.floor_costs[0])} to {number(grid.floor_costs[-1])}")
    ends = (("start", scene.start), ("goal", goals))
    notes += [f"no {role} marked" for role, cell in ends if not cell]
    if len(goals) > 1:
        notes.append(f"{len(goals):,} goals")
    return replace(scene, notes=tuple(notes))
