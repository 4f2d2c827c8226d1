"""The settings of a search: their types, their table, and the check of each value."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, get_args

from astarlab.core.errors import AstarlabError, choose
from astarlab.core.nodes import N
from astarlab.core.numbers import plain_number
from astarlab.search.frontier import Ties
from astarlab.worlds.world import Ability

# fmt: off
AlgorithmName = Literal[
    "auto", "astar", "dijkstra", "bfs", "dfs", "dls", "ids", "greedy", "weighted", "bidirectional",
    "ida", "jps", "theta", "hill-climbing", "beam", "ucs",
]
HeuristicName = Literal[
    "manhattan", "octile", "euclidean", "chebyshev", "hexagonal", "great-circle", "misplaced",
    "linear-conflict", "patterns", "zero", "table",
]
OrderName = Literal[
    "listed", "name",
    "UDLR", "UDRL", "ULDR", "ULRD", "URDL", "URLD", "DULR", "DURL", "DLUR", "DLRU", "DRUL", "DRLU",
    "LUDR", "LURD", "LDUR", "LDRU", "LRUD", "LRDU", "RUDL", "RULD", "RDUL", "RDLU", "RLUD", "RLDU",
]
# fmt: on
CourseName = Literal["aima", "cs188", "cs188-exam", "cs50", "mit6034"]
RepeatsName = Literal["cheaper", "updated", "closed", "queued", "path", "tree"]
GoalTestName = Literal["expanded", "generated"]

Goal: TypeAlias = N | Set[N] | Sequence[N] | Callable[[N], object]
HeuristicChoice = (
    HeuristicName | Mapping[N, float] | Callable[[N, N], float] | Callable[[N], float] | None
)


class _FromSettings:
    def __repr__(self) -> str:
        return "<from settings>"


FROM_SETTINGS: Any = _FromSettings()  # the default of an argument for which None is a choice


class SolveOptions(TypedDict, total=False):
    """The keywords of `solve`, for editors and type checkers."""

    settings: Settings | None
    weight: float | None
    ties: Ties | None
    agent: int
    fewest_turns: bool
    nearest: bool
    waypoints: bool
    depth: int | None
    course: CourseName | None
    order: OrderName | None
    repeats: RepeatsName | None
    goal_test: GoalTestName | None
    visit_all: bool
    width: int | None
    limit: int | None
    trace: bool


@dataclass(frozen=True, repr=False)
class Settings:
    """How to search. Each field is the keyword of `solve` with that name, and is checked here.

    A convention that is None follows `course`, or else is the one that suits the algorithm.

    >>> Settings("weighted", weight=2)
    Settings(algorithm='weighted', weight=2)
    """

    algorithm: AlgorithmName = "auto"
    heuristic: HeuristicName | None = None
    weight: float | None = None
    ties: Ties | None = None
    agent: int = 1
    fewest_turns: bool = False
    nearest: bool = False
    waypoints: bool = False
    depth: int | None = None
    course: CourseName | None = None
    order: OrderName | None = None
    repeats: RepeatsName | None = None
    goal_test: GoalTestName | None = None
    visit_all: bool = False
    width: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not DEFAULTS[name]:
                object.__setattr__(self, name, SETTINGS[name].check(name, plain_number(value)))

    def changed(self, /, **changes: Any) -> Settings:
        """A copy with other values."""
        for name in changes:
            choose(SETTINGS, name, "setting")
        return Settings(**vars(self) | changes)

    def only(self, *names: str) -> Settings:
        """A copy in which all the other settings have their defaults."""
        return Settings(**{name: getattr(self, name) for name in names})

    @property
    def chosen(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        return {name: value for name, value in vars(self).items() if value != DEFAULTS[name]}

    def __repr__(self) -> str:
        return f"Settings({', '.join(f'{name}={each!r}' for name, each in self.chosen.items())})"


def _one_of(names: Any, what: str) -> Callable[[str, Any], Any]:
    table = {name: name for name in get_args(names)}
    return lambda _, value: choose(table, value, what)


def _algorithm(name: str, value: Any) -> Any:
    """Uniform-cost search is another name for Dijkstra's algorithm."""
    return "dijkstra" if (chosen := _any_algorithm(name, value)) == "ucs" else chosen


_any_algorithm = _one_of(AlgorithmName, "algorithm")


def _order(_: str, order: Any) -> Any:
    for name in get_args(OrderName):
        if isinstance(order, str) and name in (order, order.upper()):
            return name
    raise AstarlabError(
        f"unknown order {order!r}: choose from listed, name, or give each of the letters"
        " U, D, L and R once, such as UDLR"
    )


def _number(kinds: tuple[type, ...], least: int, rule: str, name: str, value: Any) -> Any:
    if type(value) not in kinds or not least <= value < math.inf:
        raise AstarlabError(f"{name} must be {rule}, not {value!r}")
    return value


def _flag(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise AstarlabError(f"{name} must be true or false, not {value!r}")
    return bool(value)


class Setting(NamedTuple):
    """A row of the table.

    check     gives the value as it is kept, or raises an error
    needs     what a world must offer, if the setting is not at its default
    only_for  the one algorithm that has it as its `parameter`, in words
    on_tours  whether it applies when every goal is to be visited
    """

    check: Callable[[str, Any], Any]
    needs: tuple[Ability, ...] = ()
    only_for: str = ""
    on_tours: bool = True


_ON_SQUARES = (Ability.SQUARES, Ability.USUAL_MOVES)
SETTINGS = {
    "algorithm": Setting(_algorithm),
    "heuristic": Setting(_one_of(HeuristicName, "heuristic")),
    "weight": Setting(
        partial(_number, (int, float), 1, "a number, 1 or more"),
        only_for="the weighted algorithm",
    ),
    "ties": Setting(_one_of(Ties, "rule for ties")),
    "agent": Setting(
        partial(_number, (int,), 1, "a whole number of cells"),
        (Ability.SQUARES, Ability.NO_NEW_STEPS),
    ),
    "fewest_turns": Setting(_flag, _ON_SQUARES, on_tours=False),
    "nearest": Setting(_flag, (Ability.POSITIONS,), on_tours=False),
    "waypoints": Setting(_flag, _ON_SQUARES, on_tours=False),
    "depth": Setting(
        partial(_number, (int,), 0, "a whole number, zero or more"),
        only_for="the depth-limited algorithm",
    ),
    "course": Setting(_one_of(CourseName, "course")),
    "order": Setting(_order),
    "repeats": Setting(_one_of(RepeatsName, "rule for repeats")),
    "goal_test": Setting(_one_of(GoalTestName, "goal test")),
    "visit_all": Setting(_flag, (Ability.MAP,)),
    "width": Setting(
        partial(_number, (int,), 1, "a whole number, 1 or more"), only_for="beam search"
    ),
}
PARAMETERS = tuple(name for name, row in SETTINGS.items() if row.only_for)
DEFAULTS = {name: getattr(Settings, name) for name in SETTINGS}
USUAL_SETTINGS = Settings()
