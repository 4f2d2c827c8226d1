"""`astar`: A* over states of your own, with clear errors for the usual mistakes."""

from collections.abc import Callable, Hashable, Iterable, Set
from operator import add
from typing import Any

from astarlab.core.errors import AstarlabError, choose
from astarlab.core.result import Result
from astarlab.core.trace import State, Trace
from astarlab.search.best_first import best_first
from astarlab.search.driver import History, checked_limit, run
from astarlab.search.frontier import TIES, Ties, recorded
from astarlab.search.problem import Node, Problem, Successors, no_estimate
from astarlab.search.tally import Tally


def astar(
    start: State,
    goal: State | Set[State] | list[State] | Callable[[State], object],
    successors: Successors[State],
    heuristic: Callable[[State], float] | None = None,
    *,
    ties: Ties = "last-in",
    limit: int | None = None,
    trace: bool = False,
) -> Result[State]:
    """A* over any hashable states.

    start       the first state
    goal        a state, a set or list of states, or a function that tells whether a state is one
    successors  a function that yields (next state, cost) for a state; a cost is zero or more
    heuristic   a function that estimates the cost that remains from a state
    ties        of equal states, the first: "lower-h", "first-in", "last-in", "name" or "path"
    limit       give up after this many expansions
    trace       record the search's events in `result.trace`

    If the heuristic never overestimates, the path is a shortest one. It need not be consistent: a
    node is reopened when a cheaper way to it is found.

    >>> astar(1, 10, lambda n: [(n + 1, 1), (n * 2, 1)]).path
    [1, 2, 4, 5, 10]
    """
    if not callable(successors) or not (heuristic is None or callable(heuristic)):
        raise AstarlabError("successors and heuristic must be functions of a state")
    problem = Problem(start, goal_test(start, goal), successors, heuristic or no_estimate)
    record = Trace[State]() if trace else None
    frontier = recorded(choose(TIES, ties, "rule for ties").by_names(ties).frontier(), record)
    history, tally = History(), Tally(record)
    search = history.watch(best_first(tally.watch(problem), frontier, add))  # f = g + h
    try:
        return tally.added_to(run(search, problem.is_goal, checked_limit(limit), record))
    except (TypeError, ValueError, OverflowError) as error:
        try:
            _explain_mistake(problem, history[-1] if history else None)
        except Exception as mistake:  # if the user's own function fails again, keep its first error
            if isinstance(mistake, AstarlabError) and not isinstance(error, AstarlabError):
                raise mistake from error
        raise


def several_goals(start: Any, goal: Any) -> bool:
    """Whether `goal` lists several states, where anything that can be hashed may be a state.

    >>> several_goals(1, [8, 9]), several_goals((1, 2), [8, 9]), several_goals(1, (8, 9))
    (True, False, False)
    """
    if isinstance(goal, frozenset):
        return start is not None and not isinstance(start, frozenset)
    if isinstance(goal, list):  # beside a tuple, [8, 9] is one state that was written wrongly
        return not (goal and isinstance(start, tuple)) or any(isinstance(x, tuple) for x in goal)
    return isinstance(goal, Set)


def goal_test(start: Any, goal: Any) -> Callable[[Any], bool]:
    """Whether a state is a goal."""
    _require_hashable(start, "start")
    if callable(goal):
        return goal  # type: ignore[no-any-return]
    if isinstance(goal, set):
        return goal.__contains__
    if isinstance(goal, frozenset) and several_goals(start, goal):
        return (goal | {goal}).__contains__
    goals = goal if several_goals(start, goal) else [goal]
    for state in goals:
        _require_hashable(state, "goal", ", or a set for several goals")
    return (set(goals) if len(goals) > 1 else tuple(goals)).__contains__


def _explain_mistake(problem: Problem[Any], node: Node[Any] | None) -> None:
    """Call the user's functions for the last state again, and say what is wrong with an answer.

    Checking only after an error keeps the loop quick.
    """
    if node is None:
        _check_numbers(0, problem.heuristic(problem.start))
        return
    steps: Any = problem.successors(node.state)
    for step in steps if isinstance(steps, Iterable) else [steps]:
        if not (isinstance(step, tuple | list) and len(step) == 2):
            raise AstarlabError(
                f"successors must yield pairs of a state and a cost, but for {node.state!r}"
                f" it gives {step!r}"
            )
        _require_hashable(step[0], "state")
        _check_numbers(node.g, step[1], problem.heuristic(step[0]))


def _check_numbers(*numbers: Any) -> None:
    try:
        sum(numbers)
    except (TypeError, OverflowError) as error:
        raise AstarlabError(
            f"a cost must be a number, and the heuristic must give a number to add to it: {error}"
        ) from None


def _require_hashable(state: Hashable, role: str, or_else: str = "") -> None:
    try:
        hash(state)
    except TypeError:
        raise AstarlabError(
            f"{role} {state!r} is not hashable: use a tuple or a frozenset{or_else}"
        ) from None
