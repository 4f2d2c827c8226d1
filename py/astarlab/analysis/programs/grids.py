"""The shape `grid`: a search with its own neighbours and h. Its rules are learnt from trials."""

import ast
import importlib
import re
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product
from numbers import Real
from typing import Any, NamedTuple

from astarlab.analysis.own_search.grid_cases import Cell, GridCase, GridRules, GridSearch
from astarlab.analysis.programs.answers import (
    PARENT,
    Learning,
    PathReading,
    States,
    attributes_of,
    gist,
    lists_in,
)
from astarlab.analysis.programs.calling import Answer, Call
from astarlab.analysis.programs.loading import Missing, Program
from astarlab.analysis.programs.roles import IS_INPUT, role_of
from astarlab.analysis.programs.trying import Tries

NEEDED = ("map", "start", "goal")
SYMBOLS: tuple[tuple[Any, Any], ...] = (
    (1, 0),
    (0, 1),
    ("#", "."),
    ("#", " "),
    ("1", "0"),
    ("0", "1"),
    (-1, 0),
    (-1, 1),
)
MARKS = (("S", "G"), ("S", "E"), ("A", "B"), ("s", "e"), ("s", "g"), ("S", "F"), ("P", "."), (2, 3))
ENDS = ("start-0", "start-1", "goal-0", "goal-1")
MAX_OWN_SYMBOLS = 5
# Even a poor search solves these. They go in all four directions, and touch all four sides.
TRIALS = ("S..#/##.#/##.G", "G.##/#.##/#..S", "S#G/...")
# Its dead end leads towards the goal, so that is expanded but is not on the path.
DEAD_END = "S..#G/.###./....."
NOT_SQUARE = ("S...../#####G", "S#/.#/.#/.#/.#/.G")
COORDINATES = (("x", "y"), ("row", "col"), ("row", "column"), ("r", "c"), ("i", "j"))
PAIR = re.compile(r"(\d{1,5})\)?(?:\.0)?, ?(?:np\.int\d\d\()?(\d{1,5})")


class Layout(NamedTuple):
    """How a program holds a grid."""

    wall: Any
    floor: Any
    kind: str = "rows"  # or "array" for numpy, or "dict" with a key for each cell
    is_x_first: bool = False  # in a cell: whether it is (x, y), or (row, column)
    has_border: bool = False
    side: int = 0  # if it works only on a square of this size
    marks: tuple[Any, Any] | None = None  # the start and the goal, if they stand in the grid
    cell_type: type = tuple

    def __str__(self) -> str:
        border = ", inside an outer wall" if self.has_border else ""
        cells = "(x, y)" if self.is_x_first else "(row, column)"
        return f"{self.wall!r} is a wall{border}, a cell is {cells}"


class _Given:
    """One grid, in a program's layout. `values` has each role."""

    def __init__(self, case: GridCase, layout: Layout, *, is_square: bool) -> None:
        self._layout, self._shift = layout, int(layout.has_border)
        width, height = (size + 2 * self._shift for size in (case.width, case.height))
        if is_square or layout.side:
            width = height = max(width, height, layout.side)
        symbols = {self._shown(cell): layout.floor for cell in case.floor}
        start, goal = self._shown(case.start), self._shown(case.goal)
        symbols |= dict(zip((start, goal), layout.marks or (), strict=False))
        keys = [
            [(x, y) if layout.is_x_first else (y, x) for x in range(width)] for y in range(height)
        ]
        grid: Any = [[symbols.get(key, layout.wall) for key in row] for row in keys]
        if layout.kind == "dict":
            grid = {key: symbols.get(key, layout.wall) for row in keys for key in row}
        elif layout.kind == "array":
            grid = importlib.import_module("numpy").array(grid)
        self.values = {"map": grid, "rows": height, "columns": width, "size": width}
        self.values["floors"], self.values["moves"] = (
            [layout.floor],
            [(0, 1), (1, 0), (0, -1), (-1, 0)],
        )
        self.values["is-free"] = lambda *cell: tuple(cell if cell[1:] else cell[0]) in symbols
        self.values["walls"] = [key for row in keys for key in row if key not in symbols]
        for role, cell in ("start", start), ("goal", goal):
            self.values |= {
                role: layout.cell_type(cell),
                f"{role}-0": cell[0],
                f"{role}-1": cell[1],
            }
        self.states = States(
            self._cell_of, self._in_text, case.start, case.goal, partial(case.best, GridRules())
        )

    def rebind(self, variables: dict[str, Any], words: set[str]) -> list[str]:
        rebound = {}
        for word in sorted(words | variables.keys()):
            if (
                role := _role_of_variable(word, variables.get(word, Missing(NameError())))
            ) in self.values:
                rebound[word] = self.values[role]
        known = [word for word in rebound if word in variables]
        variables |= rebound
        return known

    def _shown(self, cell: Cell) -> Cell:
        x, y = cell[0] + self._shift, cell[1] + self._shift
        return (x, y) if self._layout.is_x_first else (y, x)

    def _cell_of(self, value: Any, depth: int = 0) -> Cell | None:
        """A pair of numbers, or an object or a longer tuple that holds one."""
        if isinstance(value, list | tuple):
            if len(value) == 2 and all(isinstance(x, Real) and x % 1 == 0 for x in value):
                x, y = value if self._layout.is_x_first else value[::-1]
                return int(x) - self._shift, int(y) - self._shift
            parts = list(value[:3])
        else:
            named = attributes_of(value)
            parts = [[named[a], named[b]] for a, b in COORDINATES if a in named and b in named]
            parts += [item for key, item in named.items() if not PARENT.match(key)]
        pairs = (part for part in parts if isinstance(part, list | tuple) and not depth)
        return next(filter(None, (self._cell_of(pair, 1) for pair in pairs)), None)

    def _in_text(self, text: str) -> list[Any]:
        return [self._cell_of((int(a), int(b))) for a, b in PAIR.findall(text)]


def _is_a_grid(value: Any) -> bool:
    if isinstance(value, list | tuple) and len(value) > 2:
        return all(isinstance(row, list | str) and len(row) > 2 for row in value)
    return type(value).__name__ == "ndarray" and value.ndim == 2 and min(value.shape) > 2


def _role_of_variable(name: str, value: Any) -> str:
    role = role_of(name)
    if isinstance(value, Missing) or value is None or (isinstance(value, list) and not value):
        is_input = IS_INPUT.search(name) or role in ("rows", "columns", "walls", "size")
        return role if is_input and role not in ("moves", "is-free") else ""
    if _is_a_grid(value):
        return "map" if role == "map" else ""
    if isinstance(value, list | tuple | set):
        return role if role == "walls" or (role in ("start", "goal") and len(value) == 2) else ""
    return role if type(value) is int and role in ("rows", "columns", "size", *ENDS) else ""


@dataclass
class BoundGridSearch(GridSearch):
    call: Call
    layout: Layout
    rules: GridRules = GridRules()
    reading: PathReading | None = None
    is_square: bool = True  # if we set its sizes, it is not certain which is which
    without_path: object = None

    def __str__(self) -> str:
        square = ", on square grids" if self.is_square else ""
        return f"{self.call}{square}, where {self.layout}, with {self.rules}; {self.reading}"

    def ask(self, case: GridCase) -> tuple[Answer, States]:
        given = _Given(case, self.layout, is_square=self.is_square)
        return self.call.run(
            self.call.program.load(),
            given.values,
            partial(given.rebind, words=self.call.program.words),
        ), given.states

    def path_on(self, case: GridCase) -> list[Cell] | None:
        assert self.reading
        answer, states = self.ask(case)
        found = lists_in(answer, states, self.reading.place[0])
        path = self.reading.path_in(found, states)
        if case.start == case.goal and not path and gist(answer) != self.without_path:
            return [case.start]  # it says so in words of its own
        is_bare = not found.get(self.reading.place)
        return None if is_bare and not case.best(self.rules).found else path

    def fits(self, case: GridCase) -> bool:
        side = max(case.width, case.height) + 2 * self.layout.has_border
        return side <= (self.layout.side or side) and not (
            self.layout.marks and case.start == case.goal
        )


def bind(calls: Sequence[Call], tries: Tries, names: Mapping[str, Any]) -> BoundGridSearch | None:
    for layout, call in product(_layouts(calls[0].program, names), calls):
        search = BoundGridSearch(call, layout)
        if _solves_trials(search, tries):
            search.rules = _rules_of(search, tries)
            asked = tries.run(call, partial(search.ask, GridCase.of("S#G")))
            search.without_path = gist(asked[0] if asked else Answer(None, ""))
            return search
    return None


def _layouts(program: Program, names: Mapping[str, Any]) -> Iterator[Layout]:
    """The plainest come first. Only symbols and sizes that the program mentions are tried."""
    nodes = list(ast.walk(program.parsed.tree))
    compared = [part for n in nodes if isinstance(n, ast.Compare) for part in ast.walk(n)]
    values = [n.value for n in compared if isinstance(n, ast.Constant)]
    values += [names[n.id] for n in compared if isinstance(n, ast.Name) and n.id in names]
    values = [value for value in values if type(value) in (int, str)]
    letters = list(dict.fromkeys(v for v in values if type(v) is str and len(v) == 1))
    own = letters[:MAX_OWN_SYMBOLS]
    symbols = [
        pair for pair in SYMBOLS if type(pair[0]) is int or not set(pair).isdisjoint(letters)
    ]
    symbols += [(a, b) for a, b in product([*own, "#"], [*own, "."]) if a != b and own]
    marks = [pair for pair in MARKS if pair[0] in letters or (pair[0] == 2 and 3 in values)]
    kinds = ["rows", *["array"] * bool({"np", "numpy", "shape"} & program.words), "dict"]
    sides = {v + more for v in values if type(v) is int and 7 <= v <= 50 for more in (0, 1)}
    for side, mark, cell_type, has_border, kind, (wall, floor), is_x_first in product(
        [0, *sorted(sides)[:4]], [None, *marks], (tuple, list), (False, True), kinds,
        dict.fromkeys(symbols), (False, True),
    ):  # fmt: skip
        yield Layout(wall, floor, kind, is_x_first, has_border, side, mark, cell_type)


def _solves_trials(search: BoundGridSearch, tries: Tries) -> bool:
    learning, roles = Learning(), {role for _, role in search.call.roles + search.call.made_with}

    def solves(text: str) -> bool:
        case = GridCase.of(text)
        if not (asked := tries.run(search.call, partial(search.ask, case))):
            return False
        roles.update(map(role_of, asked[0].rebound))
        is_solved = learning.learns(partial(case.is_a_path, GridRules(8, "cut")), *asked)
        if not is_solved:
            tries.note_answer(search.call, reprlib.repr(asked[0].returned))
        return is_solved

    if not all(map(solves, TRIALS)) or not (solves(DEAD_END) or learning.is_plain):
        return False
    search.reading, search.is_square = learning.readings[0], False
    search.is_square = bool(roles & {"rows", "columns", "size"}) or not all(map(solves, NOT_SQUARE))
    return True


def _rules_of(search: BoundGridSearch, tries: Tries) -> GridRules:
    def steps_diagonally(text: str) -> bool:
        path = tries.run(search.call, partial(search.path_on, GridCase.of(text))) or []
        return any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(path))

    if not steps_diagonally("S..../...../...../...../....G"):
        return GridRules()
    corners = (
        "squeeze" if steps_diagonally("S#/#G") else "cut" if steps_diagonally("S#/.G") else "avoid"
    )
    return GridRules(8, corners)
