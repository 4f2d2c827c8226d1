"""What is wrong with one run of a search, as far as that run alone can show."""

import re
import reprlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from astarlab.analysis.check_path import running_costs
from astarlab.analysis.own_search.running import (
    SIGNATURE,
    NotAStateError,
    NotForThisMapError,
    Run,
    WrongCostError,
)
from astarlab.analysis.rounding import exceeds, told_apart
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.core.wording import plural
from astarlab.solver.query import Query

OUR_NAMES = re.compile(r"successors|is_goal|heuristic\(")
MAX_NAMES = 9  # of a path, in a message
FOLLOW_PARENTS = "Begin at the goal, follow each state's parent to the start, and reverse the list."
ONLY_AT_A_GOAL = "Return the path only when is_goal(state) is true for its last state."
WHEN_EMPTY = "Return None when the frontier is empty."
# Advice for an error, by a part of Python's message.
ADVICE = {
    "'<' not supported": "When two priorities are equal, a heap compares the next item of each"
    " entry. Put a counter there: (f, count, item).",
    "unhashable type": "A set or a dict can hold a state, but not a list or a path.",
    "heuristic() takes": "The heuristic already knows the goal: call heuristic(state).",
    "'goal' is not defined": "There is no variable goal here: use is_goal(state).",
    "is not defined": "Check the spelling. If it is a module, such as heapq, import it.",
    "values to unpack": "Take an entry out of the frontier in the same shape as you put it in."
    " successors(state) gives (next_state, cost) pairs.",
}


class Symptom(NamedTuple):
    """`mistake` is a name from mistakes.py, if this one run singles it out."""

    kind: str  # "error", "endless", "not a path", "no path" or "longer"
    facts: str
    mistake: str | None = None
    advice: str = ""


def symptom_of(run: Run, query: Query, best: Result[Any]) -> Symptom | None:
    symptom = _symptom_of(run, query, best)
    if symptom and run.is_adapted and OUR_NAMES.search(symptom.advice):
        return symptom._replace(advice="")  # its code has no such names
    return symptom


def _symptom_of(run: Run, query: Query, best: Result[Any]) -> Symptom | None:
    if run.stopped or isinstance(run.error, RecursionError):
        return _endless(run, query)
    if run.error:
        return _error(run, run.error, best)
    if run.path is None:
        return _not_states(run)
    if not run.path:
        return _no_path(run, query, best) if best.found else None
    returns = f"Yours returns {arrows(query, run.path)}"
    try:
        cost = running_costs(query, run.path)[-1]
    except AstarlabError as error:
        if not best.found and not best.limited:
            facts = f"{returns}, but the goal cannot be reached."
            return Symptom("not a path", facts, "illegal-path", WHEN_EMPTY)
        mistake = next(
            (name for name, way in _repairs(run.path, query) if _is_legal(query, way)), None
        )
        ends_early = run.path[0] == query.start and run.path[-1] not in query.goals
        advice = "" if mistake else ONLY_AT_A_GOAL if ends_early else FOLLOW_PARENTS
        problem = str(error).replace("the path ", "that ", 1) if mistake else error
        return Symptom(
            "not a path", f"{returns}, but {problem}.", mistake or "illegal-path", advice
        )
    if not exceeds(cost, best.cost, query.world.noise):
        return None
    yours, least = told_apart(cost, best.cost)
    return Symptom("longer", f"{returns}, cost {yours}; {arrows(query, best.path)} costs {least}.")


def arrows(query: Query, path: Sequence[Node]) -> str:
    name = query.world.name
    if len(path) > MAX_NAMES:
        return "→".join([*map(name, path[:3]), "…", *map(name, path[-2:])])
    return "→".join(map(name, path)) if len(path) > 1 else f"[{name(path[0])}]"


def _endless(run: Run, query: Query) -> Symptom:
    if run.stopped == "waits":
        facts = f"Yours waits for ever on line {run.line}, for an item from an empty queue."
        advice = f"A PriorityQueue is always true, so ask `frontier.empty()`. {WHEN_EMPTY}"
        return Symptom("endless", facts, None, advice)
    if run.error and not run.expanded:
        return Symptom("endless", f"Yours calls itself without end, at line {run.line}.")
    if run.stopped == "idles" or not run.expanded:
        facts = f"Yours does not end: it loops at line {run.line}, and does not call successors."
        if run.is_adapted:
            facts = f"Yours does not end, or takes far too long: it was stopped at line {run.line}."
        advice = "Each turn of a loop must change what its condition tests."
        if run.met_goal:
            advice = (
                "It had found the goal. Can the parents form a circle, or never reach the start?"
            )
        return Symptom("endless", facts, None, advice)
    ((state, count),) = Counter(run.expanded).most_common(1)
    facts = f"Yours was stopped after {plural(len(run.expanded), 'expansion')}"
    if run.error:
        facts = f"Yours calls itself too deeply on line {run.line} (RecursionError)"
    if count == 1:
        return Symptom("endless", f"{facts}.")
    name = query.world.name(query.space.place(state))
    advice = "Remember the least cost of each state, and queue a state again only if it is cheaper."
    return Symptom("endless", f"{facts}: it had expanded {name} {count:,} times.", None, advice)


def _error(run: Run, error: BaseException, best: Result[Any]) -> Symptom:
    if isinstance(error, NotForThisMapError | WrongCostError):
        return Symptom("error", str(error))
    where = f" on line {run.line}" if run.line else ""
    text = " ".join(f"{error!s:.300}".split()).rstrip(".")
    facts = f"Yours raises {type(error).__name__}{where}{text and ': '}{text}."
    advice = next((advice for part, advice in ADVICE.items() if part in text), "")
    if isinstance(error, NotAStateError):
        facts = f"Yours fails{where}: {text}."
        advice = "A state is `start`, or the first item of a (state, cost) pair from successors."
    elif isinstance(error, TypeError) and not (run.line or run.is_adapted):
        advice = f"Define it as {SIGNATURE}."
    elif not (advice or best.found or best.limited):
        advice = f"The goal cannot be reached on this map. {WHEN_EMPTY}"
    elif isinstance(error, SystemExit | EOFError):
        advice = "A search must return its answer, and must not exit or ask for input."
    elif isinstance(error, KeyError):
        advice = "The dict has no such key yet. Test with `in`, or use `.get(key, default)`."
    return Symptom("error", facts, "exception", advice)


def _not_states(run: Run) -> Symptom:
    facts = f"Yours returns {reprlib.repr(run.returned)}, which is not a list of states"
    if run.strangers:
        facts += f": it holds {reprlib.repr(run.strangers[0])}"
    return Symptom("not a path", f"{facts}.", "not-a-path")


def _no_path(run: Run, query: Query, best: Result[Any]) -> Symptom:
    answer = "finds no path" if run.is_adapted else f"returns {run.returned!r}"
    facts = f"Yours {answer}, but {arrows(query, best.path)} is a path."
    if len(best.path) == 1:
        return Symptom("no path", facts, "start-is-goal")
    if run.met_goal:
        advice = "It had found the goal. Is a `return` missing? `path.reverse()` returns None."
    elif len(set(run.expanded)) <= 1:
        advice = (
            "Keep a frontier of states, at first only the start. In a loop, take one out. If it is"
            " a goal, return the way to it. If not, add its successors."
        )
    else:
        advice = (
            "It never called is_goal on a goal. Does it test each state that it takes from the"
            " frontier? Does it end while states are still waiting?"
        )
    return Symptom("no path", facts, None, advice)


def _repairs(path: list[Node], query: Query) -> Iterator[tuple[str, list[Node]]]:
    """Each simple slip, with the path as it would be without that slip."""
    yield "reversed-path", path[::-1]
    if path[0] != query.start:
        yield "missing-start", [query.start, *path]
    for goal in query.goals:
        yield "missing-goal", [*path, goal]
    if query.start not in path:
        yield "reversed-path", [query.start, *path[::-1]]
    for goal in query.goals:
        yield "reversed-path", [*path[::-1], goal]


def _is_legal(query: Query, path: list[Node]) -> bool:
    try:
        running_costs(query, path)
    except AstarlabError:
        return False
    return True
