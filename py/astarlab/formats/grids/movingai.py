"""Moving AI's benchmark maps and scenarios (Sturtevant, 2012)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PureWindowsPath

from astarlab.core.errors import AstarlabError, located
from astarlab.core.limits import lines_of, require_cells
from astarlab.core.numbers import WALL
from astarlab.core.wording import plural
from astarlab.formats.grids.grid_files import grid_of
from astarlab.formats.options import Options
from astarlab.formats.text.source import Source
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Cell

LAND, WATER, OBSTACLES = ".GS", "W", "@OT"
SYMBOLS = LAND + WATER + OBSTACLES

MAP_OPENING = re.compile(r"\s*+(type\s+[a-z]+|height\s+\d+|width\s+\d+)\s", re.IGNORECASE)
SCENARIO_OPENING = re.compile(r"\s*+version\s+\d", re.IGNORECASE)
SCENARIO_ROW = re.compile(r"\d++\s++(.*?\S)" + r"\s++(\d{1,9})" * 6 + r"\s++(\d++(?:[.,]\d*+)?)")


@dataclass(frozen=True)
class Query:
    """One row of a scenario, with the published length of its shortest path."""

    line: int
    map_name: str
    size: tuple[int, int]
    start: Cell
    goal: Cell
    length: float


@dataclass(frozen=True)
class Map:
    """Water joins only to water, so a map is two grids: in each, the other's cells are walls."""

    rows: list[str]
    moves: int = 8
    corners: str = "avoid"

    @cached_property
    def land(self) -> Grid:
        return self._grid(LAND)

    @cached_property
    def water(self) -> Grid:
        return self._grid(WATER)

    def grid_for(self, query: Query) -> Grid | None:
        """The grid that the query starts on, or None if it starts or ends in an obstacle."""
        width, height = self.land.width, self.land.height
        if query.size != (width, height):
            raise AstarlabError(
                f"line {query.line}: it is for a map of {query.size[0]}×{query.size[1]},"
                f" but this one is {width}×{height}"
            )
        if query.start not in self.land or query.goal not in self.land:
            raise AstarlabError(f"line {query.line}: its start or goal is off the map")
        ends = {self.rows[y][x] for x, y in (query.start, query.goal)}
        if ends <= set(LAND):
            return self.land
        return self.water if ends <= set(WATER) else None

    def _grid(self, free: str) -> Grid:
        costs = {symbol: 1.0 if symbol in free else WALL for symbol in SYMBOLS}
        return Grid.from_rows(self.rows, costs, moves=self.moves, corners=self.corners)


def recognises(source: Source) -> bool:
    return bool(MAP_OPENING.match(source.text) or SCENARIO_OPENING.match(source.text))


def read(sources: Sequence[Source], options: Options) -> Scene:
    """A map's land. A scenario beside it gives the start and goal of its longest row on land."""
    maps = [source for source in sources if MAP_OPENING.match(source.text)]
    scenarios = [source for source in sources if source not in maps]
    if len(maps) > 1 or len(scenarios) > 1:
        names = ", ".join(source.name for source in sources)
        raise AstarlabError(f"{names}: open one map, with at most one scenario")
    queries = read_scenario(scenarios[0]) if scenarios else []
    if not maps:
        with located(scenarios[0].name):
            raise AstarlabError(f"a scenario needs its map: open it with {queries[0].map_name}")

    ground = Map(read_map(maps[0]), **options.grid_rules)
    grid = ground.land
    notes = [f"Moving AI map of {grid.width}×{grid.height} cells", f"{grid.moves}-way"]
    if any(WATER in row for row in ground.rows):
        notes.append("water counts as wall")
    start = goal = None
    if scenarios:
        with located(scenarios[0].name):
            by_length = sorted(queries, key=lambda query: -query.length)
            longest = next((query for query in by_length if ground.grid_for(query) is grid), None)
        if longest:
            start, goal = longest.start, longest.goal
            notes.append(
                f"the scenario's longest row, line {longest.line}, of length {longest.length:g}"
            )
    return Scene(grid, start, goal, title=maps[0].stem, style="lettered", notes=tuple(notes))


def write(scene: Scene) -> bytes:
    """Walls only: no start or goal, and it reads back 8-way. A cost other than 1 raises."""
    grid = grid_of(scene, "a Moving AI map", with_costs=False)
    header = ["type octile", f"height {grid.height}", f"width {grid.width}", "map"]
    rows = grid.rows(lambda cost: "@" if cost == WALL else ".")
    return "".join(f"{line}\n" for line in header + rows).encode()


def read_map(source: Source) -> list[str]:
    """The rows of a `.map` file, checked against its header."""
    lines = iter(_filled_lines(source))
    with located(source.name):
        size = {}
        for line, text in lines:
            if text.lower() == "map":
                break
            if field := re.fullmatch(r"(width|height)\s+(\d{1,9})", text.lower()):
                size[field[1]] = int(field[2])
            elif not text.lower().startswith("type"):
                raise AstarlabError(f"line {line}: expected type, height, width or map")
        if len(size) < 2:
            raise AstarlabError("the header must give a height and a width")
        require_cells(size["width"], size["height"])

        rows = []
        for line, row in lines:
            if rest := row.lstrip(SYMBOLS):
                column = len(row) - len(rest) + 1
                raise AstarlabError(f"line {line}, column {column}: unknown character {rest[0]!r}")
            if len(row) != size["width"]:
                cells = plural(len(row), "cell")
                raise AstarlabError(f"line {line}: {cells}, but the width is {size['width']}")
            rows.append(row)
        if not rows or len(rows) != size["height"]:
            found = plural(len(rows), "row")
            raise AstarlabError(f"it ends after {found}, but the height is {size['height']}")
    return rows


def read_scenario(source: Source) -> list[Query]:
    """The rows of a `.scen` file. There is at least one."""
    lines = _filled_lines(source)
    with located(source.name):
        if not SCENARIO_OPENING.match(source.text):
            raise AstarlabError("line 1: a scenario starts with 'version 1'")
        if len(lines) == 1:
            raise AstarlabError("the scenario has no rows")
        return [_query(line, text) for line, text in lines[1:]]


def _query(line: int, text: str) -> Query:
    row = SCENARIO_ROW.fullmatch(text)
    if not row:
        raise AstarlabError(
            f"line {line}: expected bucket, map, width, height, start x and y, goal x and y, length"
        )
    path, *numbers, length = row.groups()
    width, height, x, y, goal_x, goal_y = map(int, numbers)
    name, published = PureWindowsPath(path).name, float(length.replace(",", "."))
    return Query(line, name, (width, height), (x, y), (goal_x, goal_y), published)


def _filled_lines(source: Source) -> list[tuple[int, str]]:
    content = source.text
    with located(source.name):
        stripped = map(str.strip, lines_of(content))
    return [(line, text) for line, text in enumerate(stripped, 1) if text]
