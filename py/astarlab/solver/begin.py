"""`begin`: a search that is spread over several frames of a game."""

from __future__ import annotations

from dataclasses import replace
from math import inf
from typing import Any, Generic, Unpack

from astarlab.core.gradual import Glimpse
from astarlab.core.nodes import N
from astarlab.core.result import Result
from astarlab.search.driver import checked_limit
from astarlab.solver.checking import checked_query
from astarlab.solver.settings import (
    FROM_SETTINGS,
    AlgorithmName,
    Goal,
    HeuristicChoice,
    SolveOptions,
)
from astarlab.solver.solve import answer_in_slices
from astarlab.worlds.derived import edition
from astarlab.worlds.world import World


class Search(Generic[N]):
    """What `begin` gives. If its world is edited before it has ended, it starts again.

    world     is as in `begin`, which passes on its other `arguments` and `options` too
    result    what `solve` gives; None until the search has ended
    expanded  the nodes expanded so far

    >>> from astarlab import Grid
    >>> search = begin(Grid(200, 1), (0, 0), (199, 0))
    >>> search.advance(50), search.advance(500), search.result.cost
    (False, True, 199.0)
    """

    expanded: int
    _allowed: float
    _edition: object

    def __init__(self, world: World[N], *arguments: Any, **options: Any) -> None:
        self.result: Result[N] | None = None
        self._world, self._arguments, self._options = world, arguments, options
        self._start_again()

    def advance(self, expansions: int) -> bool:
        """Go on for about so many expansions. It returns True once the search has ended."""
        count = checked_limit(expansions, "the number of expansions")
        if self.result is not None:
            return True
        self._follow_edits()
        self._allowed += inf if count is None else count
        try:
            while self.expanded < self._allowed:
                self.expanded += next(self._slices)
        except StopIteration as end:
            self.result, self.expanded = end.value, end.value.expanded
        except BaseException:
            self._edition = None  # a generator cannot go on after an error
            raise
        return self.result is not None

    @property
    def best(self) -> Result[N]:
        """The way to the node that is closest to the goal, of those that it has reached so far.

        Once it has found a path, it is that path.
        """
        if self.result is None:
            self._follow_edits()
        elif found := self.result or self.result.nearest:
            return found
        way = edition(self._world) is self._edition and self._glimpse.way()
        return replace(
            way or Result([self._start], 0, running_costs=[0.0].copy), expanded=self.expanded
        )

    def __repr__(self) -> str:
        state = "going on" if self.result is None else "ended"
        return f"<Search, {self.expanded:,} expanded, {state}>"

    def _follow_edits(self) -> None:
        if edition(self._world) is not self._edition:
            self._start_again()

    def _start_again(self) -> None:
        query = checked_query(self._world, *self._arguments, **self._options)
        self._start, self._glimpse = query.start, Glimpse()
        query.glimpse = self._glimpse
        self._slices = answer_in_slices(query)
        self._edition = edition(self._world)
        self.expanded, self._allowed = 0, 0.0


def begin(
    world: World[N],
    start: N,
    goal: Goal[N],
    algorithm: AlgorithmName = FROM_SETTINGS,
    heuristic: HeuristicChoice[N] = FROM_SETTINGS,
    **options: Unpack[SolveOptions],
) -> Search[N]:
    """Begin a search that goes on only when you call its `advance`.

    `world`, `start`, `goal`, `algorithm`, `heuristic` and the `options` are as in `solve`.

    >>> from astarlab import Grid
    >>> search = begin(Grid(500, 500), (0, 0), (499, 499))
    >>> while not search.advance(100):
    ...     way_so_far = search.best.path  # draw a frame here
    >>> search.result.cost
    998.0
    """
    return Search(world, start, goal, algorithm, heuristic, **options)
