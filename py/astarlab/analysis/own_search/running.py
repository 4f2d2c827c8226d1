"""Calls `search(start, is_goal, successors, heuristic)`, and notes what it does."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from astarlab.analysis.own_search.cases import Terms
from astarlab.analysis.own_search.watch import Limits, Reason, Watch, line_of
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node, State
from astarlab.core.printed import LimitedOutput
from astarlab.search.flood import reachable
from astarlab.solver.query import Query
from astarlab.worlds.world import World

Search = Callable[[Any, Any, Any, Any], Any]
SIGNATURE = "search(start, is_goal, successors, heuristic)"


class NotAStateError(ValueError):
    """The search gave us something that we never gave it."""


class Whole(NamedTuple):
    """All of a map that can be reached, and its goal."""

    arcs: dict[Any, list[tuple[Any, float]]]
    h: dict[Any, float]
    start: Any
    goal: Any


class Task(NamedTuple):
    """What a search is given. Calls of `is_goal`, `successors` and `heuristic` are noted."""

    start: Any
    is_goal: Callable[[Any], bool]
    successors: Callable[[Any], list[tuple[Any, float]]]
    heuristic: Callable[[Any], float]
    whole: Callable[[int], Whole]  # it refuses a map with more states than this
    has_path: Callable[[], bool]
    world: World


class NotForThisMapError(AstarlabError):
    """The shape of a search cannot take this map. That is no fault of the search."""


class WrongCostError(Exception):
    """The search gives only a cost, and that is not the least."""


class Adapted:
    """A search of another shape. `run` calls it, and returns what `SIGNATURE` would."""

    terms = Terms()

    def run(self, task: Task) -> Any:
        raise NotImplementedError


@dataclass
class Run:
    """`path` is what it returned, as nodes. It is None unless that was a list of states."""

    expanded: list[State] = field(default_factory=list)
    returned: Any = None
    path: list[Node] | None = None
    strangers: list[Any] = field(default_factory=list)  # items of that list that are no states
    met_goal: bool = False
    used_heuristic: bool = False
    error: BaseException | None = None
    stopped: Reason | None = None
    line: int = 0  # of the error, or where it was stopped
    lines_run: int = 0
    is_adapted: bool = False


@contextmanager
def quiet() -> Iterator[LimitedOutput]:
    """What is printed inside is kept, and `input()` does not wait."""
    output, keyboard, sys.stdin = LimitedOutput(), sys.stdin, io.StringIO()
    try:
        with redirect_stdout(output), redirect_stderr(output):
            yield output
    finally:
        sys.stdin = keyboard


def observe(
    search: Search | Adapted,
    query: Query,
    limits: Limits,
    on_expansion: Callable[[], None] = lambda: None,
) -> Run:
    run, watch, problem = Run(), Watch(limits), query.problem()
    states: dict[Any, State] = {}  # all that the search has been given
    numbers: dict[State, int] = {}
    # Our own states, as at a turn restriction, cannot be compared in a heap. Numbers can.
    is_numbered = query.space.splits_nodes or query.world.stops_among([query.start, *query.goals])

    def given(state: State) -> Any:
        shown = numbers.setdefault(state, len(numbers) + 1) if is_numbered else state
        states[shown] = state
        return shown

    def is_state(value: Any) -> bool:
        try:
            return value in states
        except TypeError:
            return False

    def taken(value: Any, function: str) -> State:
        if not is_state(value):
            raise NotAStateError(f"{function} needs a state, but it was given {value!r:.60}")
        return states[value]

    def is_goal(state: Any) -> bool:
        answer = problem.is_goal(taken(state, "is_goal"))
        run.met_goal |= answer
        return answer

    def successors(state: Any) -> list[tuple[Any, float]]:
        state = taken(state, "successors")
        watch.count_expansion()
        run.expanded.append(state)
        on_expansion()
        return [(given(child), cost) for child, cost in problem.successors(state)]

    def heuristic(state: Any) -> float:
        run.used_heuristic = True
        return problem.heuristic(taken(state, "heuristic"))

    def whole(limit: int) -> Whole:
        found = list(islice(reachable(problem.start, problem.successors), limit + 1))
        goals = list(filter(problem.is_goal, found)) or list(query.goals)
        if len(found) > limit or len(goals) != 1:
            raise NotForThisMapError(
                f"Your search takes a graph with one goal and at most {limit:,} nodes."
            )
        arcs = {given(s): [(given(b), cost) for b, cost in problem.successors(s)] for s in found}
        h = {given(state): problem.heuristic(state) for state in found}
        goal = given(goals[0])
        return Whole({goal: []} | arcs, {goal: 0} | h, given(problem.start), goal)

    def has_path() -> bool:
        return any(map(problem.is_goal, reachable(problem.start, problem.successors)))

    task = Task(given(problem.start), is_goal, successors, heuristic, whole, has_path, query.world)
    run.is_adapted = isinstance(search, Adapted)
    for function in (is_goal, successors, heuristic):
        function.__qualname__ = function.__name__  # Python's own messages show it
    try:
        with watch:
            answer = search.run(task) if isinstance(search, Adapted) else search(*task[:4])
            if isinstance(answer, Iterator):  # such as `reversed(path)`, or a generator
                answer = list(islice(answer, 2 * limits.expansions))
            run.returned = answer
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # `exit()` too
        run.error, run.line = error, line_of(error)
    run.lines_run = watch.lines
    if watch.reason:
        run.error, run.stopped, run.line = None, watch.reason, watch.line
    elif not run.error and (items := _items(run.returned)) is not None:
        run.strangers = [item for item in items if not is_state(item)]
        if not run.strangers:
            run.path = [query.space.place(states[item]) for item in items]
    return run


def _items(answer: Any) -> list[Any] | None:
    """None, False and an empty list all say that there is no path."""
    if answer is None or answer is False:
        return []
    return list(answer) if isinstance(answer, Sequence) and not isinstance(answer, str) else None
