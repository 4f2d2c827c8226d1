"""The shape `graph`: a function or a method that is given a whole graph, or has one of its own."""

import ast
import re
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import Any

from astarlab.analysis.own_search.cases import Terms
from astarlab.analysis.own_search.running import Adapted, Task, Whole
from astarlab.analysis.programs.answers import (
    Learning,
    PathReading,
    gist,
    lists_in,
)
from astarlab.analysis.programs.calling import Answer, Call
from astarlab.analysis.programs.given_graph import (
    FORMS,
    MATRIX,
    MAX_NAMES,
    NUMBERS,
    OWN_ENDS,
    GivenGraph,
)
from astarlab.analysis.programs.roles import role_of
from astarlab.analysis.programs.trying import Tries

NODE_CLASS = re.compile(r"node|vertex|city|nodo|state", re.IGNORECASE)
NEEDED = ("map", "start", "goal", "h")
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


@dataclass
class GraphSearch(Adapted):
    call: Call
    form: str
    naming: str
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

    def ask(self, whole: Whole, task: Task | None = None) -> tuple[Answer, GivenGraph]:
        given = GivenGraph(whole, task, self.form, self.naming, names := self.call.program.load())
        rebind = partial(given.rebind, words=self.call.program.words, graph_name=self.graph_name)
        try:
            return self.call.run(names, given.values, rebind, given.shown), given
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
    classes = [
        name for name, value in names.items() if isinstance(value, type) and NODE_CLASS.search(name)
    ]
    namings = [
        "",
        NUMBERS,
        *classes[:2],
        *[OWN_ENDS] * ("'G'" in ast.unparse(calls[0].program.parsed.tree)),
    ]
    for graph_name, is_two_way, naming, call, form in product(
        ["", *empty[:3]], (False, True), namings, calls, (*FORMS, MATRIX)
    ):
        if naming == NUMBERS or form != MATRIX:
            terms = Terms(
                False, is_two_way, has_zero_costs=form != MATRIX, has_free_ends=naming != OWN_ENDS
            )
            search = GraphSearch(call, form, naming, graph_name, terms)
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
            return 0  # an exception this early may well come from how we call it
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
        search.naming == NUMBERS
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
