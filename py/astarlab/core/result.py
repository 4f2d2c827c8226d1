"""What every search returns, and a row of a comparison of searches."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic

from astarlab.core.lazy import Drawable
from astarlab.core.trace import State, Trace
from astarlab.core.wording import number

MAX_SHOWN = 6  # nodes of a path, in a repr


@dataclass(frozen=True, repr=False)
class Result(Drawable, Generic[State]):
    """The outcome of a search. It is true when a path was found.

    path      start to goal, both included; empty without a path
    cost      the cost of the path; infinite without one
    expanded  how many nodes were taken from the frontier, the goal included
    limited   whether a limit ended the search before it could tell if there is a path
    cutoff    whether that limit was the `depth` of a depth-limited search, or a beam's `width`
    generated the start and every child of an expanded node, repeated ones too; None if the search
              does not count them, as the tuned ones behind `auto` and `prepare` do not
    trace     the search's events, if `trace=True` was given
    nearest   with `nearest=True` and no path, the way to the node that is closest to the goal
    waypoints with `waypoints=True`, a few of the path's cells that straight lines can join
    costs     the cost from the start to each node of the path; `running_costs` works them out

    >>> from astarlab import Grid, solve
    >>> solve(Grid(9, 1), (0, 0), (8, 0), "astar")
    Result(path=[(0, 0), (1, 0), ..., (8, 0)], cost=8.0, expanded=9, limited=False)
    """

    path: list[State] = field(default_factory=list)
    cost: float = math.inf
    expanded: int = 0
    limited: bool = False
    trace: Trace[State] | None = field(default=None, compare=False)
    running_costs: Callable[[], list[float]] = field(default=list, compare=False)
    nearest: "Result[State] | None" = field(default=None)
    waypoints: list[State] = field(default_factory=list)
    cutoff: bool = field(default=False)
    generated: int | None = field(default=None, compare=False)

    @property
    def found(self) -> bool:
        return bool(self.path)

    @cached_property
    def costs(self) -> list[float]:
        """The cost from the start to each node of the path."""
        return self.running_costs()

    @property
    def branching_factor(self) -> float | None:
        """The effective one: b such that 1 + b + b² + … + bᵈ = `generated`, for a path of d steps.

        >>> round(Result(path=list("SABCDG"), generated=53).branching_factor, 2)
        1.92
        """
        if self.generated is None or (steps := len(self.path) - 1) < 1:
            return None
        low, high = 0.0, float(self.generated ** (1 / steps))
        for _ in range(40):
            b = (low + high) / 2
            nodes = steps + 1 if b == 1 else (b ** (steps + 1) - 1) / (b - 1)
            low, high = (b, high) if nodes < self.generated else (low, b)
        return round(high, 6)

    def __repr__(self) -> str:
        path = self.path if len(self.path) <= MAX_SHOWN else [*self.path[:2], self.path[-1]]
        nodes = [f"{node!r:.60}" for node in path]
        if len(path) < len(self.path):
            nodes.insert(2, "...")
        outcome = f"cost={self.cost!r}, expanded={self.expanded}, limited={self.limited}"
        return f"Result(path=[{', '.join(nodes)}], {outcome})"

    def __bool__(self) -> bool:
        return self.found

    def _repr_svg_(self) -> str | None:
        return self._in_a_notebook("result_svg")

    def _repr_html_(self) -> str | None:
        return self._in_a_notebook("result_player")

    def __getstate__(self) -> dict[str, Any]:
        # The original may be a closure.
        return super().__getstate__() | {"running_costs": self.costs.copy}


@dataclass(frozen=True, repr=False)
class Comparison:
    """How one algorithm did, in a row of `compare`.

    algorithm      its name, and `title` is that name for people
    excess         as in a verdict, but None without a path
    peak_frontier  the most nodes that waited at once; with a bound, the longest path that it held
    seconds        the time of one run

    found, limited, cutoff, cost, expanded, generated and branching_factor are as in a `Result`.

    >>> from astarlab import Grid, compare
    >>> compare(Grid(3, 3), (0, 0), (2, 2), only=["astar"])
    [<Comparison of A*: cost 4, 5 expanded>]
    """

    algorithm: str
    title: str
    found: bool
    limited: bool
    cost: float
    excess: float | None
    expanded: int
    peak_frontier: int
    seconds: float
    generated: int
    branching_factor: float | None
    cutoff: bool

    def __repr__(self) -> str:
        outcome = f"cost {number(self.cost)}" if self.found else self.ending
        return f"<Comparison of {self.title}: {outcome}, {self.expanded:,} expanded>"

    @property
    def ending(self) -> str:
        """What a table shows in place of the cost, if there is no path."""
        return "cut off" if self.cutoff else "gave up" if self.limited else "no path"
