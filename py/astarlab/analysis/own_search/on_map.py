"""Someone else's search on any map, with a result like that of `solve`."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from astarlab.analysis.check_path import running_costs
from astarlab.analysis.own_search.mistakes import MISTAKES
from astarlab.analysis.own_search.recording import is_in_order, record, states_along
from astarlab.analysis.own_search.running import Adapted, Search, observe
from astarlab.analysis.own_search.symptoms import symptom_of
from astarlab.analysis.own_search.watch import Limits
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import N
from astarlab.core.result import Result
from astarlab.solver.checking import checked_query, world_for
from astarlab.solver.query import Query
from astarlab.solver.settings import Goal, HeuristicChoice, OrderName
from astarlab.solver.solve import solve_exactly, with_picture
from astarlab.worlds.world import World

MAX_WATCHED_NODES = 10_000  # counting lines is slow, so on a larger map only expansions count
MAX_LINES = 20_000_000
MAX_UNSEEN_LINES = 3_000_000  # a search of another shape may show us no expansion at all
MAX_ENDLESS_STEPS = 5_000  # of a search that was stopped, no more are recorded


class Attempt(NamedTuple):
    result: Result[Any]
    fault: str = ""  # why it gave no legal path, unless it rightly says that there is none
    advice: str = ""
    line: int = 0


def run_search(
    search: Search,
    world: World[N],
    start: N,
    goal: Goal[N],
    heuristic: HeuristicChoice[N] = None,
    *,
    agent: int = 1,
    order: OrderName | None = None,
    visit_all: bool = False,
) -> Result[N]:
    """Run `search(start, is_goal, successors, heuristic)` on a map. The result has a trace.

    `world`, `start`, `goal`, `heuristic`, `agent`, `order` and `visit_all` are as in `solve`.
    It raises an AstarlabError if the search fails, or gives no legal path where there is one.

    >>> from astarlab import Grid, astar
    >>> def search(start, is_goal, successors, heuristic):
    ...     return astar(start, is_goal, successors, heuristic).path
    >>> run_search(search, Grid(3, 2), (0, 0), (2, 1)).cost
    3.0
    """
    world = world_for(world, start, goal)
    query = checked_query(
        world, start, goal, heuristic=heuristic, agent=agent, order=order, visit_all=visit_all
    )
    found = attempt(search, world, query)
    if found.fault:
        raise AstarlabError(f"{found.fault} {found.advice}".strip())
    return with_picture(found.result, world, query.start, query.goals, query.settings, heuristic)


def attempt(
    search: Search | Adapted,
    world: World,
    query: Query,
    max_steps: float = math.inf,
    on_expansion: Callable[[], None] = lambda: None,
) -> Attempt:
    size = world.numbering.size if world.is_finite else MAX_WATCHED_NODES
    lines = MAX_LINES if size <= MAX_WATCHED_NODES else math.inf
    idle_lines = MAX_UNSEEN_LINES if isinstance(search, Adapted) else 100_000 + 200 * size
    limits = Limits(int(min(20_000 + 10 * size, max_steps)), lines, idle_lines)
    run = observe(search, query, limits, on_expansion)
    best = solve_exactly(world, query.start, set(query.goals), query.settings)
    symptom = symptom_of(run, query, best)
    fault = symptom if symptom and symptom.kind != "longer" else None
    path = [] if fault else run.path or []
    costs = running_costs(query, path) if path else []
    shown = run.expanded[:MAX_ENDLESS_STEPS] if run.stopped else run.expanded
    if not (is_seen := not run.is_adapted or is_in_order(query, shown, path)):
        print("Its expansions cannot be seen, so only its path is drawn.")
        shown = states_along(query, path)
    trace, expanded, generated = record(query, shown, path, on_expansion, has_frontier=is_seen)
    cost = costs[-1] if costs else math.inf
    result = Result(
        path, cost, expanded, trace=trace, running_costs=costs.copy, generated=generated
    )
    if not fault:
        return Attempt(result)
    diagnosis, advice = MISTAKES[fault.mistake] if fault.mistake else ("", "")
    return Attempt(result, f"{fault.facts} {diagnosis}".strip(), advice or fault.advice, run.line)
