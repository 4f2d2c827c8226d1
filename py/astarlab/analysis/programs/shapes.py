"""The table of shapes, and finding the search in a program and the shape that it has."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from astarlab.analysis.own_search.running import SIGNATURE, quiet
from astarlab.analysis.programs import graphs, grids
from astarlab.analysis.programs.calling import Target, calls_of, parameters_of
from astarlab.analysis.programs.courses import AimaSearch, Cs188Search
from astarlab.analysis.programs.loading import Missing, Program
from astarlab.analysis.programs.roles import role_of
from astarlab.analysis.programs.trying import Tries
from astarlab.core.errors import AstarlabError

ADAPTER = "search_for_check"
A_STAR = re.compile(r"(?<![a-z])a_*(star|estrel+a|etoile)|astar", re.IGNORECASE)
SEARCHES = re.compile(
    r"search|solve|path|route|find|run|plan|algo|busca|execute|compute", re.IGNORECASE
)
OTHERS = re.compile(
    r"bfs|dfs|ucs|breadth|depth|uniform|greedy|iterative|bidir|print|draw|(?<![a-z])(ida|test)",
    re.I,
)
ABOUT_GRIDS = re.compile(r"maze|grid|board|rows?$|cols?$|obstacle|wall", re.IGNORECASE)
MAX_TARGETS = 4


class Found(NamedTuple):
    """A program, and one function in it that may be its search."""

    program: Program
    names: Mapping[str, Any]
    target: Target
    tries: Tries

    @property
    def function(self) -> Any:
        return self.target.found_in(self.names)

    @property
    def parameters(self) -> list[str]:
        return [each.name for each in parameters_of(self.function)]

    def takes_a_problem(self, *methods: str) -> bool:
        has_one = not self.target.owner and "prob" in "".join(self.parameters[:1]).lower()
        return has_one and not self.program.words.isdisjoint(methods)


def _is_plain(target: Target, function: Any) -> bool:
    """Its parameters may have any names, unless those say that it takes a graph."""
    listed = parameters_of(function)
    names = [each.name for each in listed]
    roles = list(map(role_of, names))
    if target.owner or roles[:2] == ["start", "is-goal"]:
        return not target.owner and len(listed) >= 4
    is_other = "start" in roles[1:4] or re.search(r"graph|maze|grid|problem", " ".join(names))
    return target.name == "search" and not is_other and len(listed) >= 4


def _plain(found: Found) -> Any:
    return found.function if _is_plain(found.target, found.function) else None


def _cs188(found: Found) -> Any:
    methods = (
        "getSuccessors",
        "get_successors",
        "getStartState",
        "successorStates",
        "raiseNotDefined",
    )
    return Cs188Search(found.function) if found.takes_a_problem(*methods) else None


def _aima(found: Found) -> Any:
    return AimaSearch(found.function) if found.takes_a_problem("initial") else None


def _graph(found: Found) -> Any:
    return graphs.bind(calls_of(*found[:3], graphs.NEEDED), found.tries, found.names)


def _grid(found: Found) -> Any:
    return grids.bind(calls_of(*found[:3], grids.NEEDED), found.tries, found.names)


class Shape(NamedTuple):
    title: str
    bind: Callable[[Found], Any]  # the search in a form that the checker can run, or None
    required: tuple[str, ...]  # the findings that a pass needs


ENDS = ("shortest", "no-path", "start-is-goal")
SHAPES = {
    "search": Shape("astarlab's own shape", _plain, (*ENDS, "zero-costs", "reopening")),
    "cs188": Shape("a solution for CS188", _cs188, ("shortest", "uses-h")),
    "aima": Shape("a search in the style of AIMA", _aima, (*ENDS, "uses-h")),
    "graph": Shape("a search on graphs", _graph, ENDS),
    "grid": Shape("a search on grids", _grid, ENDS),
}


class Bound(NamedTuple):
    shape: str | None
    function: str
    search: Any
    reading: str  # how the code was read, or why it could not be
    adapter: str = ""


def bind(
    program: Program, function: str | None = None, progress: Callable[[], None] = lambda: None
) -> Bound:
    names = program.load()
    if not (targets := _targets(names, function)):
        failed = next(
            (v for name, v in names.items() if name == "search" and isinstance(v, Missing)), None
        )
        with quiet():
            failed and failed()  # this raises what went wrong when it was defined or imported
        advice = f"Name the function with --function, or define {SIGNATURE}"
        return Bound(
            None, "", None, f"No search was found: no function has a name like astar. {advice}."
        )
    is_for_grids = any(map(ABOUT_GRIDS.search, program.words))
    order = [*SHAPES][:3] + (["grid", "graph"] if is_for_grids else ["graph", "grid"])
    reasons = {}
    for target in targets:
        for name in order:
            found = Found(program, names, target, Tries(progress))
            if search := SHAPES[name].bind(found):
                how = (
                    search
                    if name in ("graph", "grid")
                    else f"{target}({', '.join(found.parameters)})"
                )
                return Bound(name, str(target), search, f"Read as {SHAPES[name].title}: {how}.")
            reasons[target, name] = found.tries.reason
    first = Found(program, names, targets[0], Tries(progress))
    reason = " ".join(reasons[targets[0], order[3]].split())
    reading = f"The checker does not know how to call {targets[0]}. On a small map, {reason}."
    return Bound(None, str(targets[0]), None, reading, _adapter(first, is_for_grids=is_for_grids))


def _targets(names: Mapping[str, Any], wanted: str | None) -> list[Target]:
    """Those whose names are most like that of A*."""
    targets = list(_functions_in(names))
    if wanted is not None:
        if chosen := [each for each in targets if wanted in (str(each), each.name)]:
            return chosen
        raise AstarlabError(
            f"it has no function {wanted!r}: choose from {', '.join(map(str, targets))}"
        )

    ranks = {each: _rank(each, each.found_in(names)) for each in targets}
    best = max(ranks.values(), default=0)
    least = best if best == 5 else min(best, 3)  # beside an A*, `search` is some other search
    by_function: dict[Any, Target] = {}  # `astar = aStarSearch` is no second one
    for target in sorted(
        targets, key=lambda each: (-ranks[each], -_known_roles(each.found_in(names)))
    ):
        if ranks[target] >= least > 0:
            by_function.setdefault(target.found_in(names), target)
    return list(by_function.values())[:MAX_TARGETS]


def _known_roles(function: Any) -> int:
    return len({role_of(each.name) for each in parameters_of(function)} & {"map", "start", "goal"})


def _rank(target: Target, function: Any) -> int:
    owner, name = target
    if name == ADAPTER or (name == "search" and _is_plain(target, function)):
        return 5
    if name == "main":
        return 1
    if OTHERS.search(name) or role_of(name) == "h" or name.startswith("__"):
        return 0
    if A_STAR.search(name):
        return 4
    if OTHERS.search(owner) or not (SEARCHES.search(name) or _known_roles(function) > 1):
        return 0
    return 3 if A_STAR.search(owner) else 2


def _functions_in(names: Mapping[str, Any]) -> Iterator[Target]:
    def is_theirs(value: Any) -> bool:
        return inspect.isfunction(value) and "raw_input" in getattr(value, "__builtins__", ())

    for name, value in names.items():
        if is_theirs(inspect.unwrap(value) if inspect.isfunction(value) else None) or (
            name == "search" and callable(value) and not isinstance(value, Missing)
        ):
            yield Target("", name)
        elif isinstance(value, type):
            yield from (
                Target(name, each) for each in vars(value) if is_theirs(getattr(value, each, None))
            )


def _adapter(found: Found, *, is_for_grids: bool) -> str:
    """A function of a shape that is known, which calls theirs."""
    ours = {"map": "grid" if is_for_grids else "graph", "start": "start", "goal": "goal"}
    ours |= {} if is_for_grids else {"h": "h"}
    about = "graph[a][b] is the cost from a to b, and h[a] is the estimate for a."
    if is_for_grids:
        about = "grid[row][column] is 1 for a wall and 0 for floor. A cell is (row, column)."
    arguments = ", ".join(f"{name}={ours.get(role_of(name), '...')}" for name in found.parameters)
    owner = f"{found.target.owner}(...)." if found.target.owner else ""
    return (
        f"def {ADAPTER}({', '.join(ours.values())}):\n"
        f"    # {about}\n"
        f"    answer = {owner}{found.target.name}({arguments})\n"
        "    return answer  # make this [start, ..., goal], or None if there is no path\n"
    )
