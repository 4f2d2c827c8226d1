"""Graphs as data in JSON or Python: dicts of neighbours, lists of edges, and node-link JSON."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from astarlab.core.errors import AmbiguousError, choose, located
from astarlab.core.limits import MAX_EDGES, require_at_most
from astarlab.formats.fit import Fit
from astarlab.formats.options import Options
from astarlab.formats.scripts.changes import ask_about_change
from astarlab.formats.scripts.listings import no_data
from astarlab.formats.scripts.script import Script, script_in
from astarlab.formats.tables.ends import named_ends
from astarlab.formats.tables.layout import GOAL, START, Direction, GraphTable, cell_of
from astarlab.formats.tables.road_columns import ONE_WAY_NAMES
from astarlab.formats.tables.shapes import (
    NEIGHBOUR_KEYS,
    POSITIONS,
    Records,
    edges_by_name,
    flat,
    graph_in_dict,
    graph_in_list,
    holds_neighbours,
    is_adjacency_data,
    is_list_of_neighbours,
    listed_nodes,
    node_records,
    table_of,
)
from astarlab.formats.text.source import Source
from astarlab.formats.text.table import Row
from astarlab.reading.columns import is_cost_name, key
from astarlab.reading.edge_lists import is_keyed_by_edges

TWO_WAY = re.compile(r"undirected|symmetri|two_?way|both_?ways", re.IGNORECASE)
GRAPH_NAME = re.compile(r"graph|adj", re.IGNORECASE)
CLOSING = re.compile(r"blocked|obstacle|forbidden|closed_?(road|edge|street)", re.IGNORECASE)
NODE_LISTS = ("nodes", "vertices", "cities")
ESTIMATES = re.compile(r"(.*_)?h(_.*)?|.*(heur|sld|straight|estim).*")
CLASSES = {
    Direction.ONE_WAY: re.compile(r"(\w+\.)?(MultiDi|Di|Directed)Graph"),
    Direction.TWO_WAY: re.compile(r"(\w+\.)?UndirectedGraph|(nx|networkx)\.(Multi)?Graph"),
}
MAX_DEPTH, MAX_PARTS = 2, 50  # of a JSON object that holds the graph among other things


def fit(source: Source, options: Options) -> Fit:
    text = source.text
    if len(text) > MAX_EDGES:  # count first: as objects, edges take far more memory than as text
        rows = 1 + text.count("],[") + text.count("], [")
        with located(source.name):
            require_at_most(
                MAX_EDGES, max(rows, text.count('"source"'), text.count('"from"')), "edges"
            )
    if not (script := source.parsed(script_in)):
        return Fit.NO
    contents = source.parsed(Contents, script)
    return Fit.SURE if contents.graphs or contents.is_about_nodes else Fit.NO


def tables(source: Source, options: Options) -> list[GraphTable]:
    with located(source.name):
        script = source.parsed(script_in) or Script("")
        return source.parsed(Contents, script).tables(options.part)


class Contents:
    """The parts of a file by their names: its variables, or the keys of its JSON object."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self.parts: dict[str, Any] = {}
        self.graphs: dict[str, GraphTable] = {}
        self._node_records: dict[str, Records] = {}  # of a graph whose nodes hold their neighbours
        self._costs: list[str] = []  # the variable that the graph's costs came from, if any
        for name, value in self._script.data.items():
            self._add(name, value, 0)
        if not self.graphs:  # the import dialog can then name the ends
            self.graphs = {n: g for n, v in self.parts.items() if (g := edges_by_name(n, v))}
        if len(self.graphs) == 2:
            self._join_costs(*sorted(self.graphs, key=lambda name: len(self.graphs[name].header)))

    @property
    def is_about_nodes(self) -> bool:
        """Whether it is only a dict of h or of positions, which goes with another file."""
        values = list(self._script.data.values())
        is_one_dict = len(values) == 1 and isinstance(values[0], dict) and len(values[0]) > 1
        return is_one_dict and not self._script.code and bool(node_records(values[0]))

    def tables(self, part: str | None) -> list[GraphTable]:
        if not self.graphs:
            if not self.is_about_nodes:
                raise no_data(self._script)
            return [table_of(node_records(*self._script.data.values()))]
        # `part` names the graph, a table of h, or both, as in "roads, h2".
        names = [each.strip() for each in (part or "").split(",")]
        wanted = [each for each in names if each in self.parts and each not in self.graphs]
        if wanted and part not in self.graphs:
            part = next((each for each in names if each not in wanted), None)
        if part is None:
            self._ask_unless_one_whole_graph()
        name = next(iter(self.graphs)) if len(self.graphs) == 1 else part
        edges = choose(self.graphs, name, "part")
        used = {name}
        several_h: list[str] = []
        node_tables = list(map(table_of, self._about_nodes(str(name), wanted, used, several_h)))
        edges = replace(edges, parts=tuple(f"{part}, {h}" if part else h for h in several_h))
        if part is None:
            self._ask_about_other_data(str(name), used)
        start, goal = (self._setting(pattern, used) for pattern in (START, GOAL))
        # A script has many small lists that are no more than part of its code.
        unused = [
            repr(other)
            for other, value in self.parts.items()
            if other not in used and isinstance(value, dict | list) and len(value) > 1
            if not self._script.code or other in self.graphs or node_records(value)
        ]
        unused += ["the script's code, which is not run"] if self._script.code else []
        direction = self._direction(str(name))
        edges = replace(edges, direction=direction, start=start, goal=goal, unused=tuple(unused))
        is_stated = direction is not self.graphs[str(name)].direction or self._flag() is not None
        return [replace(edges, is_direction_stated=is_stated), *node_tables]

    def _ask_unless_one_whole_graph(self) -> None:
        names = list(self.graphs)
        if line := self._script.first_change(names + self._costs) or min(
            self._script.unread, default=0
        ):
            raise ask_about_change(line, names)
        if len(names) > 1:
            raise AmbiguousError("there are several graphs in it", "part", names)

    def _ask_about_other_data(self, graph: str, used: set[str | None]) -> None:
        """The costs, or what is closed, may be in a variable of their own."""
        has_costs = len(self.graphs[graph].header) > 2
        for name, value in (self.parts | self._script.data).items():
            if name in used or not isinstance(value, dict | list):
                continue
            if not has_costs and len(value) > 1 and is_cost_name(name.removesuffix("s")):
                question = (
                    f"{name!r} may hold the costs, but astarlab cannot match it to the edges."
                    " Write each cost beside its neighbour, or let every edge cost 1"
                )
                raise AmbiguousError(question, "part", [graph])
            if value and CLOSING.search(name):
                question = (
                    f"{name!r} may close some nodes or edges."
                    " Take them out of the graph, or read the graph as it is written"
                )
                raise AmbiguousError(question, "part", [graph])

    def _add(self, name: str, value: Any, depth: int) -> None:
        if GRAPH_NAME.match(name) and is_list_of_neighbours(value):
            value = dict(enumerate(value))
        if isinstance(value, list) and ESTIMATES.fullmatch(key(name)) and 0 in value:
            value = dict(enumerate(value))  # of the nodes 0, 1 and so on
        if isinstance(value, dict) and is_adjacency_data(value):
            nodes = (node["id"] for node in value["nodes"])
            value = value | {"adjacency": dict(zip(nodes, value["adjacency"], strict=True))}
        if isinstance(value, dict) and value and all(map(holds_neighbours, value.values())):
            self._node_records[name] = [
                {"node": node} | flat({k: v for k, v in about.items() if k not in NEIGHBOUR_KEYS})
                for node, about in value.items()
            ]
            value = {
                node: about[min(NEIGHBOUR_KEYS & about.keys())] for node, about in value.items()
            }
        if graph := graph_in_dict(name, value, depth) or graph_in_list(name, value):
            self.graphs[name] = graph
        is_small_dict = isinstance(value, dict) and len(value) <= MAX_PARTS
        if not graph and is_small_dict and depth < MAX_DEPTH and not node_records(value):
            for inner_name, inner in value.items():
                self._add(cell_of(inner_name), inner, depth + 1)
            return
        self.parts[name] = value

    def _join_costs(self, graph: str, costs: str) -> None:
        """A dict of neighbours may have its costs in a second dict, as in `{("A", "B"): 3}`."""
        edges, value = self.graphs[graph], self.parts[costs]
        if len(edges.header) > 2 or not (isinstance(value, dict) and is_keyed_by_edges(value)):
            return
        listed = {(row.cell(0), row.cell(1)): row.cell(2) for row in self.graphs[costs].rows}
        cost_of = {(b, a): cost for (a, b), cost in listed.items()} | listed
        if all((row.cell(0), row.cell(1)) in cost_of for row in edges.rows):
            rows = [Row(at, [a, b, cost_of[a, b]]) for at, (a, b) in edges.rows]
            self.graphs = {graph: replace(edges, header=[*edges.header, "cost"], rows=rows)}
            self._costs = [costs]
            del self.parts[costs]

    def _about_nodes(
        self, graph: str, wanted: list[str], used: set[str | None], several_h: list[str]
    ) -> Iterator[Records]:
        """The list of nodes, the dict of h and the dict of positions, if there is one of each."""
        edges = self.graphs[graph]
        ends = next(iter(named_ends(edges.keys)), range(len(edges.header)))
        nodes = {*edges.nodes, *(row.cell(at) for row in edges.rows for at in ends)}
        if any(len(record) > 1 for record in self._node_records.get(graph, ())):
            yield self._node_records[graph]
        for name in NODE_LISTS:
            if isinstance(listed := self.parts.get(name), list) and name != graph:
                if records := listed_nodes(listed, nodes):
                    used.add(name)
                    yield records
                break
        found = {name: node_records(value) for name, value in self.parts.items() if name != graph}
        for role, pattern in (("h", ESTIMATES), ("x", POSITIONS)):
            fitting = [
                name
                for name, records in found.items()
                if len(records) > 1
                and (role in records[0] or (role == "x" and "h" not in records[0]))
                and 2 * sum(cell_of(record["node"]) in nodes for record in records) > len(records)
            ]
            chosen = [name for name in fitting if name in wanted]
            fitting = (
                chosen
                or [name for name in fitting if pattern.match(key(name))]
                or [name for name in fitting if role != "h" or _has_one_goal(found[name])]
            )
            if len(fitting) == 1:
                used.add(fitting[0])
                yield found[fitting[0]]
            elif role == "h":
                several_h += fitting

    def _setting(self, pattern: re.Pattern[str], used: set[str | None]) -> str:
        for name, value in self.parts.items():
            if pattern.fullmatch(key(name)) and isinstance(value, str | int | tuple):
                used.add(name)
                return cell_of(value)
        return ""

    def _flag(self) -> Direction | None:
        for name, value in self.parts.items():
            is_flag = key(name) in ONE_WAY_NAMES and isinstance(value, bool)
            if is_flag or (name == "type" and value in ("directed", "undirected")):
                return Direction.ONE_WAY if value in (True, "directed") else Direction.TWO_WAY
        return None

    def _direction(self, graph: str) -> Direction:
        """A key `directed` may say it, or the class that a script makes its graph of."""
        if flag := self._flag():
            return flag
        by_form, made_by = self.graphs[graph].direction, self._script.made_by
        if graph in made_by or by_form is Direction.ONE_WAY:
            classes = [made_by.get(graph, "")]
        else:  # its edges are added to a graph in another variable
            classes = list(made_by.values())
        found = {way for way, names in CLASSES.items() if any(map(names.fullmatch, classes))}
        if self._code_may_decide(by_form):
            by_form = Direction.UNKNOWN
        return found.pop() if len(found) == 1 else Direction.UNKNOWN if found else by_form

    def _code_may_decide(self, by_form: Direction) -> bool:
        """Whether it is the script's code that adds the way back of each edge, or does not."""
        script = self._script
        if by_form is Direction.BY_PAIRS:
            return bool(script.names & {"for", "forEach", "while"})
        return script.changes.adds_ways_back or any(
            TWO_WAY.search(name) or CLASSES[Direction.TWO_WAY].fullmatch(name)
            for name in (*script.names, *script.made_by.values())
        )


def _has_one_goal(records: Records) -> bool:
    """Under another name, numbers are h if one is 0. But Dijkstra's table has infinity too."""
    values = [record["h"] for record in records]
    return values.count(0) == 1 and math.inf not in values
