"""One map in the many forms in which programs hold a graph."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Number
from typing import Any

from astarlab.analysis.own_search.running import Task, Whole
from astarlab.analysis.programs.answers import (
    PARENT,
    Ours,
    States,
    attributes_of,
)
from astarlab.analysis.programs.calling import parameters_of
from astarlab.analysis.programs.loading import Missing
from astarlab.analysis.programs.roles import IS_INPUT, role_of
from astarlab.search.astar import astar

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
NUMBERS, OWN_ENDS = "0, 1, 2", "S and G"  # other ways to name the nodes; so is the name of a class
MATRIX = "a matrix of costs"


class _Watched(Ours):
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


class _Table(Ours, dict[Any, Any]):
    """A dict that can also be called, and that has the attributes that a graph object would."""

    def __init__(self, items: Any, call: Callable[..., Any], values: Mapping[str, Any]) -> None:
        super().__init__(items)
        self._call, self._values = call, values

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._call(*arguments, *named.values())

    def __missing__(self, key: Any) -> Any:
        """A node object stands for its name."""
        names = (
            each for each in attributes_of(key).values() if isinstance(each, str) and each in self
        )
        if (name := next(names, None)) is None:
            raise KeyError(key)
        return self[name]

    def __getattr__(self, name: str) -> Any:
        role = role_of(name)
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


class _AtGoal(int):
    """`heuristic(goal)` is 0. But in some programs it gives the whole table for that goal."""

    table: Any

    def __new__(cls, table: Any = None) -> "_AtGoal":
        (zero := super().__new__(cls, 0)).table = table
        return zero

    def __getitem__(self, name: Any) -> Any:
        return self.table[name]


class _Edge:
    """Whatever a program calls its two attributes, one is named like a cost."""

    def __init__(self, node: Any, cost: float) -> None:
        self._node, self._cost = node, cost

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._cost if role_of(name) == "costs" or name == "length" else self._node


class GivenGraph:
    """One map, in the form that a program takes it. `values` has each role."""

    def __init__(
        self, whole: Whole, task: Task | None, form: str, naming: str, names: Mapping[str, Any]
    ) -> None:
        self._whole, self._task, self._last = whole, task, None
        self.reads_h = False
        order = sorted(whole.arcs, key=str)
        self._name = {
            s: at if naming == NUMBERS else chr(FIRST_NAME + at) for at, s in enumerate(order)
        }
        self._name |= {whole.start: "S", whole.goal: "G"} if naming == OWN_ENDS else {}
        self._state = {name: state for state, name in self._name.items()}
        name, self._goal = self._name, self._name[whole.goal]
        self._node = {s: self._made(names[naming], s) for s in order} if naming in names else name
        costs = {(name[a], name[b]): cost for a in order for b, cost in whole.arcs[a]}
        self.values: dict[str, Any] = {
            "start": self._node[whole.start],
            "goal": self._node[whole.goal],
        }
        table = partial(_Table, values=self.values)
        graph = table({name[s]: self._neighbours(s, form) for s in order}, self._look_up)
        self.values |= {
            "map": list(graph.values()) if form == MATRIX else graph,
            "costs": table(costs, lambda *ends: costs[tuple(self._names_in(ends))]),
            "h": _Estimates({name[s]: whole.h[s] for s in order}, self._h, self.values),
            "is-goal": lambda node: node == self._goal,
            "size": len(order),
            "nodes": table(
                {name[s]: self._node[s] for s in order}, lambda *_: list(self._node.values())
            ),
        }
        for state, node in self._node.items() if naming in names else ():
            near = (word for word in vars(node) if role_of(word) == "map")
            vars(node).update(dict.fromkeys(near, graph[name[state]]))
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

    def _made(self, kind: type, state: Any) -> Any:
        """A node of the program's own class. Its name is the first thing with no other role."""
        h, first = self._whole.h[state], [self._name[state]]
        known = {"h": h, "x": h, "y": 0, "positions": (h, 0), "map": []}
        arguments = {}
        for each in parameters_of(kind):
            role = each.name if each.name in known else role_of(each.name)
            self.reads_h |= role in ("h", "x", "positions")
            if role in known or first or each.default is each.empty:
                arguments[each.name] = (
                    known[role] if role in known else first.pop() if first else None
                )
        return kind(**arguments)

    def _neighbours(self, state: Any, form: str) -> Any:
        steps = [(self._node[b], cost, self._whole.h[b]) for b, cost in self._whole.arcs[state]]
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
        h = self._task.heuristic(state) if self._task else self._whole.h[state]
        return _AtGoal(self.values["h"]) if len(names) == 1 and names[0] == self._goal else h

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
    if isinstance(value, Missing) and value.is_imported:
        return role
    if role == "nodes":
        is_graph = isinstance(value, dict) and isinstance(
            next(iter(value.values()), 0), dict | list
        )
        return "map" if is_graph else role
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
