"""Each kind of world as the plain data of the scene format, and back."""

import base64
from collections.abc import Callable
from itertools import chain
from numbers import Integral
from typing import Any, NamedTuple

from astarlab.core.errors import AstarlabError
from astarlab.core.gradual import Gradual
from astarlab.core.lazy import imported
from astarlab.core.nodes import Node
from astarlab.core.numbers import WALL, checked_cost, plain_number
from astarlab.formats.options import Options
from astarlab.formats.text.json_values import (
    as_list,
    as_number,
    as_object,
    as_text,
    wrong,
)
from astarlab.worlds.grid.backdrop import Backdrop
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.hex import HexGrid
from astarlab.worlds.world import World

SYMBOLS = {WALL: "#", 1.0: ".", **{float(digit): str(digit) for digit in range(2, 10)}}
GRID_KEYS = ("moves", "corners", "terrain", "rows", "unit", "plain_cost", "picture")
MAX_ID_DEPTH = 20  # tuples inside tuples


def cells_data(grid: Cells) -> dict[str, Any]:
    others = [cost for cost in grid.floor_costs if cost not in SYMBOLS]
    letters = map(chr, chain(range(97, 123), range(0x100, 0xD800), range(0x10000, 0x110000)))
    terrain = dict(zip(letters, others, strict=False))
    if len(terrain) < len(others):
        raise AstarlabError(f"a scene holds at most {len(terrain):,} different terrain costs")
    symbols = {**SYMBOLS, **{cost: letter for letter, cost in terrain.items()}}
    rows = grid.rows(symbols.__getitem__)
    return {**grid.rules, "terrain": terrain, "rows": rows}


def grid_data(grid: Grid) -> dict[str, Any]:
    optional = {
        "unit": grid.unit,
        "plain_cost": grid.plain_cost != 1 and grid.plain_cost,
        "picture": grid.backdrop and base64.b64encode(grid.backdrop.packed).decode(),
    }
    return {key: value for key, value in optional.items() if value} | cells_data(grid)


def grid_from(value: Any, options: Options) -> Grid:
    data = as_object(value, "the grid", GRID_KEYS)
    rules = {name: data[name] for name in ("moves", "corners") if name in data}
    grid = Grid.from_rows(*_rows_and_costs(data), **rules | options.grid_rules)
    grid.unit = as_text(data.get("unit", ""), '"unit"')
    grid.plain_cost = as_number(data.get("plain_cost", 1.0), '"plain_cost"')
    if not checked_cost(grid.plain_cost, '"plain_cost"'):
        raise wrong(grid.plain_cost, '"plain_cost"', "above zero")
    if "picture" in data:
        grid.backdrop = _backdrop(as_text(data["picture"], '"picture"'), grid.numbering.size)
    return grid


def _backdrop(text: str, size: int) -> Backdrop:
    try:
        backdrop = Backdrop(base64.b64decode(text), size)
    except ValueError:
        raise AstarlabError('"picture" must be base64') from None
    backdrop.unpacked()  # so that a damaged picture is refused now, and not when it is drawn
    return backdrop


def hex_from(value: Any, options: Options) -> HexGrid:
    return HexGrid.from_rows(*_rows_and_costs(as_object(value, '"hex"', ("terrain", "rows"))))


def _rows_and_costs(data: dict[str, Any]) -> tuple[list[str], dict[str, float]]:
    costs = {symbol: cost for cost, symbol in SYMBOLS.items()} | {"1": 1.0}
    for symbol, cost in as_object(data.get("terrain", {}), '"terrain"').items():
        if len(symbol) != 1:
            raise wrong(symbol, 'a key of "terrain"', "one character")
        costs[symbol] = as_number(cost, f"the cost of {symbol!r}")
    return [as_text(row, "a row") for row in as_list(data.get("rows"), '"rows"')], costs


def node_id(value: Any, what: str = "a node's id", depth: int = 0) -> Node:
    """`value`, if the format can hold it. JSON has no tuples, so a list stands for one."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        if depth == MAX_ID_DEPTH:
            raise AstarlabError(f"{what} is nested more than {MAX_ID_DEPTH} deep")
        return tuple(node_id(part, what, depth + 1) for part in value)
    if type(value) in (int, float):
        return as_number(value, what)
    if isinstance(value, Integral | float) and not isinstance(value, bool):  # such as numpy's
        return as_number(plain_number(value), what)
    raise wrong(value, what, "text, a number or a list of those")


def puzzle_from(value: Any, options: Options) -> World:
    from astarlab.worlds.problems.puzzle import SlidingPuzzle

    return SlidingPuzzle(as_object(value, '"puzzle"', ("size",)).get("size", 3))


def problem_from(value: Any, options: Options) -> World:
    from astarlab.worlds.problems.state_space import WrittenProblem

    as_object(value, '"problem"', ())
    return WrittenProblem()


def _of_graphs(name: str) -> Callable[..., Any]:
    """A function of graph_json.py, which a page that shows a grid need not import."""
    return lambda *given: imported(f"formats.scene.graph_json:{name}")(*given)


class WorldJson(NamedTuple):
    to_data: Callable[[Any], dict[str, Any]]
    from_data: Callable[[Any, Options], World]
    gradually: Callable[[Any], Gradual[World]] | None = None  # if `from_data` can take long


# A world's kind is also its key in a scene file.
WORLDS = {
    "grid": WorldJson(grid_data, grid_from),
    "hex": WorldJson(cells_data, hex_from),
    "graph": WorldJson(*map(_of_graphs, ("graph_data", "graph_from", "graph_gradually"))),
    "puzzle": WorldJson(lambda puzzle: {"size": puzzle.size}, puzzle_from),
    "problem": WorldJson(lambda _: {}, problem_from),
}
