"""The small grids that a search with its own neighbours and h is checked on."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise, product
from random import Random
from typing import Any, NamedTuple

from astarlab.analysis.own_search.running import Adapted, NotForThisMapError, Task
from astarlab.core.distances import ROOT_TWO
from astarlab.core.result import Result
from astarlab.search.astar import astar
from astarlab.worlds.grid.grid import Grid

Cell = tuple[int, int]
RANDOM_SIDES = ((3, 8),) * 160 + ((9, 14),) * 50


class GridRules(NamedTuple):
    moves: Any = 4
    corners: Any = "avoid"

    def __str__(self) -> str:
        corners = {"avoid": "", "cut": " that cut corners", "squeeze": " that pass between walls"}
        return f"{self.moves}-way moves{corners[self.corners] if self.moves == 8 else ''}"


@dataclass(frozen=True)
class GridCase:
    width: int
    height: int
    walls: frozenset[Cell]
    start: Cell
    goal: Cell
    _known: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def of(cls, text: str) -> "GridCase":
        """With / between the rows. Without a G, the start is the goal."""
        rows = text.split("/")
        cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        ends = {symbol: cell for cell, symbol in cells.items()}
        walls = frozenset(cell for cell, symbol in cells.items() if symbol == "#")
        return cls(len(rows[0]), len(rows), walls, ends["S"], ends.get("G", ends["S"]))

    @cached_property
    def floor(self) -> list[Cell]:
        return [
            (x, y)
            for x, y in product(range(self.width), range(self.height))
            if (x, y) not in self.walls
        ]

    def grid(self, rules: GridRules) -> Grid:
        if rules not in self._known:
            cells = product(range(self.height), range(self.width))
            walls = bytes((x, y) in self.walls for y, x in cells)
            self._known[rules] = Grid.from_walls(
                walls, self.width, moves=rules.moves, corners=rules.corners
            )
        grid: Grid = self._known[rules]
        return grid

    def best(self, rules: GridRules, diagonal: float = ROOT_TWO) -> Result[Cell]:
        if (key := (rules, diagonal if rules.moves == 8 else 0)) not in self._known:
            grid = self.grid(rules)

            def successors(cell: Cell) -> list[tuple[Cell, float]]:
                return [
                    (near, 1 if cost == 1 else diagonal) for near, cost in grid.successors(cell)
                ]

            self._known[key] = astar(self.start, {self.goal}, successors)
        best: Result[Cell] = self._known[key]
        return best

    def is_a_path(self, rules: GridRules, path: Sequence[Cell]) -> bool:
        if (
            not path
            or (path[0], path[-1]) != (self.start, self.goal)
            or not set(path) <= set(self.floor)
        ):
            return False
        grid = self.grid(rules)
        return all(b in dict(grid.successors(a)) for a, b in pairwise(path))

    def demand(self, rules: GridRules) -> str:
        """The finding that it tests."""
        if self.start == self.goal:
            return "start-is-goal"
        return "shortest" if self.best(rules).found else "no-path"

    def turned(self) -> "GridCase":
        def turn(cell: Cell) -> Cell:
            return self.height - 1 - cell[1], cell[0]

        walls = frozenset(map(turn, self.walls))
        return GridCase(self.height, self.width, walls, turn(self.start), turn(self.goal))

    def smaller(self) -> Iterator["GridCase"]:
        """Cases with a row, a column or a wall less."""
        for axis, size in enumerate((self.width, self.height)):
            for gone in range(size):
                if gone not in (self.start[axis], self.goal[axis]):
                    yield self._without(axis, gone)
        for wall in sorted(self.walls):
            yield replace(self, walls=self.walls - {wall})

    def _without(self, axis: int, gone: int) -> "GridCase":
        def move(cell: Cell) -> Cell:
            step = int(cell[axis] > gone)
            return (cell[0], cell[1] - step) if axis else (cell[0] - step, cell[1])

        walls = frozenset(move(wall) for wall in self.walls if wall[axis] != gone)
        return GridCase(
            self.width - (not axis), self.height - axis, walls, move(self.start), move(self.goal)
        )


class GridSearch(Adapted):
    """A search that is given a whole grid. Its expansions cannot be seen."""

    rules: GridRules

    def path_on(self, case: GridCase) -> list[Cell] | None:
        raise NotImplementedError

    def fits(self, case: GridCase) -> bool:
        raise NotImplementedError

    def run(self, task: Task) -> Any:
        grid: Any = task.world
        if getattr(grid, "rules", {}).get("moves") != self.rules.moves or grid.floor_costs != [1]:
            raise NotForThisMapError(
                f"Your search is for grids of walls and floor, with {self.rules}."
            )
        cells = product(range(grid.width), range(grid.height))
        walls = frozenset(cell for cell in cells if grid[cell] == math.inf)
        case = GridCase(
            grid.width, grid.height, walls, task.start, task.whole(grid.width * grid.height).goal
        )
        if not self.fits(case):
            raise NotForThisMapError("Your search is written for a grid of another size.")
        path = self.path_on(case)
        if (
            path
            and case.is_a_path(self.rules, path)
            and not case.is_a_path(GridRules(**grid.rules), path)
        ):
            raise NotForThisMapError(f"Your search has {self.rules}: choose that for this map too.")
        return path


BUILT = (
    "S..G",
    "S#.G/....",  # wider than it is high, so rows and columns must not be mixed up
    "S./#./../.#/.G",
    "....G/.###./S..#./.....",  # a squared distance leads the wrong way round
    "S#G",  # no path, unless it steps off the grid
    "S##/.#G",  # no path, so it must know a cell again
    "S..#./...#./...#G",
    ".../.S./...",
    # Here the distance from the start is far from the cost of getting there.
    "#################/##......#.#.....#/#..#.#.....#....#/#..##......#....#/##....#...#.#.#G#"
    "/#....#........#.#/#.##S#.#..#..#..#/#..#.##....#....#/#################",
)


@cache
def grid_cases() -> list[GridCase]:
    """Each built one is tried in all four directions."""
    cases, random = list(map(GridCase.of, BUILT)), Random(1)
    for _ in range(3):
        cases += [case.turned() for case in cases[-len(BUILT) :]]
    for sides in RANDOM_SIDES:
        width, height, share = (
            random.randint(*sides),
            random.randint(*sides),
            random.uniform(0.15, 0.38),
        )
        cells = list(product(range(width), range(height)))
        ends = max((random.sample(cells, 2) for _ in range(4)), key=lambda pair: math.dist(*pair))
        walls = frozenset(cell for cell in cells if cell not in ends and random.random() < share)
        cases.append(GridCase(width, height, walls, *ends))
    return sorted(cases, key=lambda case: case.width * case.height > 64)
