"""The shape `graph`: a function or a method that is given a whole graph, or has one of its own."""

import inspect
import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from numbers import Number
from typing import Any

from astarlab.analysis.own_search.cases import Terms
from astarlab.analysis.own_search.running import Adapted, Task, Whole
from astarlab.analysis.programs.answers import (
    PARENT,
    Learning,
    PathReading,
    States,
    attributes_of,
    gist,
    lists_in,
)
from astarlab.analysis.programs.calling import Answer, Call, parameters_of
from astarlab.analysis.programs.loading import Missing
from astarlab.analysis.programs.roles import IS_INPUT, role_of
from astarlab.analysis.programs.trying import Tries
from astarlab.search.astar import astar

NEEDED = ("map", "start", "goal", "h")
# Names are single characters, as some programs need. No table of the program's own has these.
FIRST_NAME, MAX_NAMES = 0x4E00, 20_000
# How a node's neighbours are written, from each one's name, cost and h.
FORMS: dict[str, Callable[[Sequence[tuple[Any, Any, Any]]], Any]] = {
    "lists of (neighbour, cost)": lambda steps: [(node, cost) for node, cost, _ in steps],
    "lists of (cost, neighbour)": lambda steps: [(cost, node) for node, cost, _ in steps],
    "dicts from neighbour to cost": lambda steps: {node: cost for node, cost, _ in steps},
    "lists of neighbours": lambda steps: [node for node, _, _ in steps],
    "lists of (neighbour, cost, h)": list,
    "dicts from neighbour to (cost, h)": lambda steps: {node: [cost, h] for node, cost, h in steps},
    "lists of edge objects": lambda steps: [_Edge(node, cost) for node, cost, _ in steps],
    "dicts as in networkx": lambda steps: {node: {"weight": cost} for node, cost, _ in steps},
}
MATRIX = "a matrix of costs"
# The easy ones are lines. The next has dead ends that any search expands, so that a list of the
# expanded nodes is not taken for the path. On the others, the costs matter.
EASY_TRIALS = 2
TRIALS = (
    ("SA2 AB3 BG4", "SABG"),
    ("SC3 CA5 AD2 DB4 BG2", "SCADBG"),
    ("SD1 SC3 DE1 CB2 BF1 BA3 AG2", "SCBAG"),
    ("SB9 SA2 AC2 CB2 BG9", "SACBG"),
    ("SA2 SB3 AC2 BC5 CG9 GD1", "SACG"),
)


class _Watched:
    """A node's neighbours. Going through them is what expanding the node means."""

    on_use: Callable[[], object]

    def __iter__(self) -> Any:
        self.on_use()
        return super().__iter__()  # type: ignore[misc]


class _List(_Watched, list[Any]):
    pass


class _Dict(_Watched, dict[Any, Any]):
    def items(self) -> Any:
        self.on_use()
        return super().items()

    def keys(self) -> Any:
        self.on_use()
        return super().keys()


class _Table(dict[Any, Any]):
    """A dict that can also be called, and that has the attributes that a graph object would."""

    def __init__(self, items: Any, call: Callable[..., Any], values: Mapping[str, Any]) -> None:
        super().__init__(items)
        self._call, self._values = call, values

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._call(*arguments, *named.values())

    def __getattr__(self, name: str) -> Any:
        role = "map" if name in ("nodes", "vertices") else role_of(name)
        if name.startswith("_") or role not in self._values:
            raise AttributeError(f"the checker's graph has no {name!r}")
        return self._values[role]

    def get(self, key: Any, other: Any = None) -> Any:
        if isinstance(other, str) and other in self is self._values["map"]:  # AIMA's get(a, b)
            return self._values["costs"].get((key, other))
        return self[key] if key in self else other  # noqa: SIM401 - h notes each use


class _Estimates(_Table):
    def __getitem__(self, name: Any) -> Any:
        return self._call(name)

    def __deepcopy__(self, _: object) -> "_Estimates":
        return self


class _Edge:
    """Whatever a program calls its two attributes, one is named like a cost."""

    def __init__(self, node: Any, cost: float) -> None:
        self._node, self._cost = node, cost

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._cost if role_of(name) == "costs" or name == "length" else self._node


class _Cost(int):
    """On the trial maps, a cost notes that it was added to something."""

    uses = 0

    def __add__(self, other: Any) -> Any:
        _Cost.uses += 1
        return int(self) + other

    __radd__ = __add__

    def __int__(self) -> int:
        _Cost.uses += 1
        return self.real

    def __float__(self) -> float:
        return float(int(self))


class _Given:
    """One map, in the form that a program takes it. `values` has each role."""

    def __init__(self, whole: Whole, task: Task | None, form: str, *, is_numbered: bool) -> None:
        self._whole, self._task, self._last = whole, task, None
        self.reads_h = False
        order = sorted(whole.arcs, key=str)
        self._name = {s: at if is_numbered else chr(FIRST_NAME + at) for at, s in enumerate(order)}
        self._state = {name: state for state, name in self._name.items()}
        name, self._goal = self._name, self._name[whole.goal]
        costs = {(name[a], name[b]): cost for a in order for b, cost in whole.arcs[a]}
        self.values: dict[str, Any] = {"start": name[whole.start], "goal": self._goal}
        table = partial(_Table, values=self.values)
        graph = table({name[s]: self._neighbours(s, form) for s in order}, self._look_up)
        self.values |= {
            "map": list(graph.values()) if form == MATRIX else graph,
            "costs": table(costs, lambda *ends: costs[tuple(self._names_in(ends))]),
            "h": _Estimates({name[s]: whole.h[s] for s in order}, self._h, self.values),
            "is-goal": lambda node: node == self._goal,
            "size": len(order),
        }
        # On a line with the goal at 0, any usual distance to the goal is h.
        self.values["positions"] = _Estimates(graph, lambda n: (self._h(n), 0), self.values)
        best = partial(
            astar, whole.start, {whole.goal}, lambda s: [(b, c.real) for b, c in whole.arcs[s]]
        )
        self.states = States(self._state_of, self._in_text, whole.start, whole.goal, best)

    def rebind(self, variables: dict[str, Any], words: set[str], graph_name: str) -> list[str]:
        rebound = {}
        for word in sorted(words | variables.keys()):
            value = variables.get(word, Missing(NameError()))
            if isinstance(value, type) and value.__module__ == variables.get("__name__"):
                for method, function in list(vars(value).items()):
                    if _is_a_heuristic(method, function):
                        setattr(value, method, self.values["h"])
            elif (
                role := "map" if word == graph_name else _role_of_variable(word, value)
            ) in self.values:
                rebound[word] = self.values[role]
        known = [
            w for w, value in rebound.items() if w in variables and isinstance(value, dict | list)
        ]
        variables |= rebound
        return known

    def shown(self, text: str) -> str:
        names = {ord(name): str(s) for name, s in self._state.items() if isinstance(name, str)}
        return text.translate(names)

    def _neighbours(self, state: Any, form: str) -> Any:
        steps = [(self._name[b], cost, self._whole.h[b]) for b, cost in self._whole.arcs[state]]
        if form == MATRIX:
            costs = {name: cost for name, cost, _ in steps}
            return [costs.get(name, 0) for name in self._state]
        plain = FORMS[form](steps)
        watched = _Dict(plain) if isinstance(plain, dict) else _List(plain)
        watched.on_use = partial(self._expand, state)
        return watched

    def _expand(self, state: Any) -> None:
        if self._task and state != self._last:
            self._last = state
            self._task.successors(state)

    def _look_up(self, *arguments: Any) -> Any:
        names = self._names_in(arguments)
        if len(names) == 2:
            return self.values["costs"].get(tuple(names))
        return self.values["map"][names[0]] if names else self.values["map"]

    def _h(self, *arguments: Any) -> Any:
        if not (names := self._names_in(arguments)):
            return self.values["h"]
        if len(others := {name for name in names if name != self._goal}) > 1:
            raise LookupError("the checker's h is only for the way to the goal")
        state, self.reads_h = self._state[others.pop() if others else self._goal], True
        return self._task.heuristic(state) if self._task else self._whole.h[state]

    def _names_in(self, arguments: Sequence[Any]) -> list[Any]:
        plain = (each for each in arguments if not isinstance(each, _Table | tuple | list))
        return [self._name[s] for s in map(self._state_of, plain) if s is not None]

    def _state_of(self, value: Any) -> Any:
        """A name, or the first name in a pair or an object."""
        parts = value[:3] if isinstance(value, list | tuple) else [value]
        if not isinstance(value, str | Number | list | tuple | _Table):
            parts = [item for key, item in attributes_of(value).items() if not PARENT.match(key)]
        names = (part for part in parts if type(part) in (str, int) and part in self._state)
        return next(map(self._state.get, names), None)

    def _in_text(self, text: str) -> list[Any]:
        if isinstance(self._goal, str):
            return [self._state[letter] for letter in text if letter in self._state]
        numbers = "".join(c if c.isdecimal() or c == "." else " " for c in text).split()
        return [self._state[int(n)] for n in numbers if n.isdecimal() and int(n) in self._state]


def _is_a_heuristic(name: str, value: Any) -> bool:
    return role_of(name) == "h" and inspect.isfunction(value) and bool(parameters_of(value))


def _role_of_variable(name: str, value: Any) -> str:
    """The program's own example shows what a variable is for, better than its name does."""
    role = role_of(name)
    if inspect.isfunction(value):
        return "h" if role == "h" else ""
    if name.startswith("__") or isinstance(value, _Table) or inspect.ismodule(value):
        return ""
    if isinstance(value, dict) and len(value) > 1:
        key, first = next(iter(value.items()))
        if isinstance(first, Number):
            return (
                "costs"
                if isinstance(key, tuple)
                else "h"
                if role == "h" or 0 in value.values()
                else ""
            )
        if isinstance(first, list | tuple) and [isinstance(x, Number) for x in first] == [True] * 2:
            return "map" if role == "map" else "positions"
        return "map" if isinstance(first, dict | list | tuple | set) and role != "h" else role
    if isinstance(value, str | int) and not isinstance(value, bool):
        return role if role in ("start", "goal", "size") else ""
    is_filled = isinstance(value, list) and bool(value) and role in ("map", "h")
    return role if is_filled or IS_INPUT.search(name) or role == "h" else ""


@dataclass
class GraphSearch(Adapted):
    call: Call
    form: str
    is_numbered: bool
    graph_name: str  # a variable that is filled from a file, and whose name says nothing
    terms: Terms = field(default_factory=lambda: Terms(is_general=False))
    reading: PathReading | None = None
    rebound: Sequence[str] = ()
    without_path: object = None  # what it says if there is none

    def __str__(self) -> str:
        ours = f", and our map in {', '.join(self.rebound)}" if self.rebound else ""
        costs = "; every edge costs 1" if self.terms.has_unit_costs else ""
        ways = "; every edge is two-way" if self.terms.is_two_way else ""
        return f"{self.call}, with {self.form}{ours}; {self.reading}{costs}{ways}"

    def ask(self, whole: Whole, task: Task | None = None) -> tuple[Answer, _Given]:
        given = _Given(whole, task, self.form, is_numbered=self.is_numbered)
        rebind = partial(given.rebind, words=self.call.program.words, graph_name=self.graph_name)
        try:
            return self.call.run(given.values, rebind, given.shown), given
        except Exception as error:
            error.args = tuple(given.shown(a) if isinstance(a, str) else a for a in error.args)
            raise

    def run(self, task: Task) -> Any:
        assert self.reading
        answer, given = self.ask(whole := task.whole(MAX_NAMES), task)
        found = lists_in(answer, given.states, self.reading.place[0])
        path = self.reading.path_in(found, given.states)
        if whole.start == whole.goal and not path and gist(answer) != self.without_path:
            return [whole.start]  # it says so in words of its own
        is_bare = not found.get(self.reading.place)
        return None if is_bare and not task.has_path() else path


def bind(calls: Sequence[Call], tries: Tries, names: Mapping[str, Any]) -> GraphSearch | None:
    """The first way that solves the trial maps. If none solves them all, its mistakes are why."""
    empty = [name for name, value in names.items() if isinstance(value, dict) and not value]
    best, most = None, (0, True)
    for graph_name, is_two_way, is_numbered, call, form in product(
        ["", *empty[:3]], (False, True), (False, True), calls, (*FORMS, MATRIX)
    ):
        if is_numbered or form != MATRIX:
            terms = Terms(is_general=False, is_two_way=is_two_way, has_zero_costs=form != MATRIX)
            search = GraphSearch(call, form, is_numbered, graph_name, terms)
            if (solved := (_trials_solved(search, tries), search.terms.has_h)) == (
                len(TRIALS),
                True,
            ):
                return search
            best, most = (search, solved) if solved > most else (best, most)
    return best


def _trials_solved(search: GraphSearch, tries: Tries) -> int:
    """0 if this is not the way to call it."""
    learning, uses, solved = Learning(), _Cost.uses, 0
    for edges, path in TRIALS:
        if not (asked := tries.run(search.call, partial(search.ask, _trial(edges, search.terms)))):
            break
        answer, given = asked
        if not learning.learns(list(path).__eq__, answer, given.states):
            tries.note_answer(search.call, given.shown(reprlib.repr(answer.returned)))
            break
        solved, search.reading, search.rebound = solved + 1, learning.readings[0], answer.rebound
        has_h = given.reads_h or "h" in dict(search.call.roles).values() or " h)" in search.form
        search.terms = search.terms._replace(has_h=has_h)
    if solved < EASY_TRIALS + (not (learning.readings and learning.is_plain)):
        return 0
    if (
        search.is_numbered
        and not search.terms.has_h
        and "h" in map(role_of, search.call.program.words)
    ):
        return 0  # it may have taken h from a list of its own
    is_unit = _Cost.uses == uses and "(" not in search.form
    search.terms = search.terms._replace(has_unit_costs=is_unit)
    asked = tries.run(search.call, partial(search.ask, _trial("SA1 BG1", search.terms)))
    search.without_path = gist(asked[0] if asked else Answer(None, ""))
    return solved


def _trial(edges: str, terms: Terms) -> Whole:
    arcs: dict[Any, list[Any]] = {name: [] for name in edges if name.isalpha()}
    for a, b, cost in map(tuple, edges.split()):
        arcs[a].append((b, _Cost(cost)))
        arcs[b] += [(a, _Cost(cost))] if terms.is_two_way else []
    return Whole(arcs, {name: int(name != "G") for name in arcs}, "S", "G")
