"""Every algorithm on one question, side by side."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any, Unpack

from astarlab.analysis.rounding import excess_over, percent
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import N, Node
from astarlab.core.result import Comparison, Result
from astarlab.core.trace import SearchNode, Trace
from astarlab.core.wording import number
from astarlab.drawing.markup import table
from astarlab.solver.algorithms import ALGORITHMS
from astarlab.solver.checking import checked_query, world_for
from astarlab.solver.fit import usable, why_not
from astarlab.solver.settings import (
    FROM_SETTINGS,
    USUAL_SETTINGS,
    AlgorithmName,
    Goal,
    HeuristicChoice,
    Settings,
    SolveOptions,
)
from astarlab.solver.solve import answer, solve_exactly
from astarlab.worlds.world import World


class FrontierGauge(Trace[Any]):
    """A trace that keeps only the frontier's largest size, so it needs little memory."""

    def __init__(self) -> None:
        super().__init__(max_events=0)
        self.peak = self._size = 0
        self._waiting: dict[Node, int] = {}  # how many entries each state has
        self._other_half: dict[Node, int] = {}

    def reached(self, node: SearchNode, f: float) -> None:
        entries = self._waiting.get(node.state, 0)
        if not (entries and self.duplicates == "replace"):
            self._waiting[node.state] = entries + 1
            self._size += 1
            self.peak = max(self.peak, self._size)

    def expanded(self, node: SearchNode) -> None:
        self._size -= 1 if self.duplicates == "stay" else self._waiting.pop(node.state)

    def cut_from_beam(self, node: SearchNode) -> None:
        self._waiting[node.state] -= 1
        self._size -= 1

    def turned(self) -> None:
        self._waiting, self._other_half = self._other_half, self._waiting


class DepthGauge(FrontierGauge):
    """Written as a recursion, a search with a bound holds only the path that it is on."""

    def reached(self, node: SearchNode, f: float) -> None:
        node.entry = node.parent.entry + 1 if node.parent else 1

    def expanded(self, node: SearchNode) -> None:
        if node.entry > self.peak:
            self.peak = node.entry

    def dropped(self, *_: Any) -> None:
        pass


class Comparisons(list[Comparison]):
    """A list that a notebook shows as a table."""

    HEADINGS = ("Algorithm", "Cost", "Excess", "Expanded", "Generated", "b*", "Peak", "Time")

    def cells(self) -> Iterator[tuple[str, ...]]:
        for row in self:
            cost = number(row.cost) if row.found else row.ending
            sign = "-" if row.excess and row.excess < 0 else ""
            excess = "" if row.excess is None else sign + percent(abs(row.excess))
            factor = "" if row.branching_factor is None else f"{row.branching_factor:.2f}"
            work = f"{row.expanded:,}", f"{row.generated:,}", factor, f"{row.peak_frontier:,}"
            yield row.title, cost, excess, *work, f"{row.seconds * 1000:,.1f} ms"

    def _repr_html_(self) -> str:
        return str(table(self.HEADINGS, self.cells()))


def compare(
    world: World[N],
    start: N,
    goal: Goal[N],
    heuristic: HeuristicChoice[N] = FROM_SETTINGS,
    *,
    only: Collection[AlgorithmName] | None = None,
    best: Result[N] | None = None,
    **options: Unpack[SolveOptions],
) -> Comparisons:
    """A row for each algorithm that applies. Each gets those of the options that it can use.

    world, start, goal, heuristic, options  as in `solve`
    only  the names of the algorithms to run
    best  the result of an exact search, if you have one

    >>> from astarlab import Grid
    >>> [(row.title, row.expanded) for row in compare(Grid(4, 4), (0, 0), (3, 3))[:2]]
    [('A*', 7), ('Dijkstra', 16)]
    """
    world = world_for(world, start, goal)
    changes: dict[str, Any] = {**options}
    changes.pop("trace", None)
    limit, settings = changes.pop("limit", None), changes.pop("settings", None) or USUAL_SETTINGS
    wanted = settings.changed(**changes)
    heuristic = wanted.heuristic if heuristic is FROM_SETTINGS else heuristic
    best = solve_exactly(world, start, goal, wanted) if best is None else best
    checked_query(world, start, set(), order=wanted.order)  # refuse an order that fits no row
    rows = Comparisons()
    if only is not None:
        only = [Settings(name).algorithm for name in only]
    for name, algorithm in ALGORITHMS.items():
        settings = wanted.changed(algorithm=name, heuristic=None)
        if (only is not None and name not in only) or why_not("algorithm", settings, world, ()):
            continue
        query = checked_query(
            world, start, goal, name, heuristic, usable(settings, world, ()), limit
        )
        # The gauge runs first, so that the second run does not pay for filling the world's caches.
        # A deepening search is slow, and its gauge costs little, so it runs only once.
        gauge = DepthGauge() if algorithm.bound else FrontierGauge()
        for trace in (gauge,) if algorithm.bound else (gauge, None):
            began = time.perf_counter()
            result = answer(replace(query, trace=trace))
            seconds = time.perf_counter() - began
            if result.limited and query.space.max_generated:
                break  # it is slow too
        excess = excess_over(result.cost, best.cost, world.noise) if result and best else None
        outcome = result.found, result.limited, result.cost, excess, result.expanded
        more = result.generated or 0, result.branching_factor, result.cutoff
        rows.append(Comparison(name, algorithm.title, *outcome, gauge.peak, seconds, *more))
    return rows


def first_difference(trace_a: Trace[Any] | None, trace_b: Trace[Any] | None) -> int | None:
    """The first step, from 1, at which two searches expand different nodes, or only one goes on.

    `trace_a` and `trace_b` are the traces of two results. It gives None if they never differ.

    >>> from astarlab import Grid, solve
    >>> a, b = (solve(Grid(3, 3), (0, 0), (2, 2), name, trace=True) for name in ("astar", "bfs"))
    >>> first_difference(a.trace, b.trace)
    3
    """
    if not (isinstance(trace_a, Trace) and isinstance(trace_b, Trace)):
        raise AstarlabError("this needs two traces: solve with trace=True, and give result.trace")
    steps = enumerate(zip_longest(_expansions(trace_a), _expansions(trace_b)), start=1)
    return next((step for step, (a, b) in steps if a != b), None)


def _expansions(trace: Trace[Any]) -> Iterator[tuple[Node]]:
    """The expanded nodes. Each is in a tuple, because None marks the end of the search."""
    yield from ((row[1],) for row in trace.rows() if row[0] == "expanded")
    if trace.cut:
        raise AstarlabError("a trace was cut short before the two searches differed")
