"""Calls `search(start, is_goal, successors, heuristic)`, and notes what it does."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from astarlab.analysis.own_search.watch import Limits, Reason, Watch, their_line
from astarlab.core.nodes import Node, State
from astarlab.solver.query import Query

Search = Callable[[Any, Any, Any, Any], Any]
SIGNATURE = "search(start, is_goal, successors, heuristic)"


class NotAStateError(ValueError):
    """The search gave us something that we never gave it."""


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


def observe(
    search: Search, query: Query, limits: Limits, on_expansion: Callable[[], None] = lambda: None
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

    for function in (is_goal, successors, heuristic):
        function.__qualname__ = function.__name__  # Python's own messages show it
    try:
        with watch:
            answer = search(given(problem.start), is_goal, successors, heuristic)
            if isinstance(answer, Iterator):  # such as `reversed(path)`, or a generator
                answer = list(islice(answer, 2 * limits.expansions))
            run.returned = answer
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # `exit()` too
        run.error, run.line = error, their_line(list(traceback.walk_tb(error.__traceback__)))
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
