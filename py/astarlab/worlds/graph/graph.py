"""Nodes joined by one-way and two-way edges."""

import math
from collections.abc import Collection, Iterable, Iterator, KeysView, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self, TypedDict, TypeVar, Unpack, overload

from astarlab.core.distances import Distance, Point, great_circle
from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_EDGES, MAX_NODES, over_limit, require_at_most
from astarlab.core.nodes import Estimate, N, Node, Numbering
from astarlab.core.numbers import cost_or_infinity, is_short_decimal
from astarlab.core.wording import node_name, plural
from astarlab.reading.edge_lists import Layout, given_graph
from astarlab.worlds.derived import Patchable, derived, until_edited
from astarlab.worlds.graph.edges import (
    Edge,
    EdgeEdit,
    EdgeList,
    GraphParts,
    Road,
    by_node,
    checked_edge,
    checked_point,
    plain_edges,
    require_hashable,
    routable_ends,
)
from astarlab.worlds.graph.finding import named, not_a_node, typed_place
from astarlab.worlds.graph.rule_space import RuleSpace
from astarlab.worlds.graph.rules import RoadRules
from astarlab.worlds.graph.spaces import GraphSpace
from astarlab.worlds.graph.stops import Positions, Snap, Stops
from astarlab.worlds.graph.streets import Streets
from astarlab.worlds.world import Ability, Space, World

Id = TypeVar("Id", str, int)  # the nodes that a type checker can infer
ByNode = Mapping[Any, Any] | None


class EdgeOptions(TypedDict, total=False):
    latlon: ByNode
    table: ByNode
    read_as: Layout | None


class Graph(World[N]):
    """Nodes are any hashable values. Of parallel edges, a search takes the cheapest.

    geographic  whether a position is (longitude, latitude), and not (x, y) with y pointing up
    schematic   whether the positions are for drawing only, so that no heuristic reads them
    unit        what costs are measured in, such as "km"

    `labels` holds the names to show for nodes whose ids are not names, and `credit` says whose
    data the graph is.

    >>> graph = Graph.from_edges([("A", "B", 3), ("B", "C", 4)])
    >>> len(graph), graph.successors("B")
    (3, [('A', 3), ('C', 4)])
    """

    kind = "graph"

    def __init__(
        self, *, geographic: bool = False, schematic: bool = False, unit: str = ""
    ) -> None:
        super().__init__()
        self._geographic, self.schematic, self.unit, self.credit = geographic, schematic, unit, ""
        self.labels: dict[N, str] = {}
        self._nodes: dict[N, None] = {}
        self._edge_list = EdgeList()
        self._positions: dict[N, Point] = Positions() if geographic else {}
        self._table: dict[N, float] = {}
        self._table_goal: N | None = None
        self._streets = Streets()

    # Making one

    @overload
    @classmethod
    def from_edges(
        cls,
        edges: Sequence[tuple[Id, Id, float] | tuple[Id, Id]] | Mapping[Id, Mapping[Id, float]],
        directed: bool | None = None,
        positions: ByNode = None,
        **more: Unpack[EdgeOptions],
    ) -> "Graph[Id]": ...

    @overload
    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Any],
        directed: bool | None = None,
        positions: ByNode = None,
        **more: Unpack[EdgeOptions],
    ) -> "Graph[Any]": ...

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Any],
        directed: bool | None = None,
        positions: ByNode = None,
        *,
        latlon: ByNode = None,
        table: ByNode = None,
        read_as: Layout | None = None,
    ) -> "Graph[Any]":
        """Build from a list of edges, a dict of neighbours or an adjacency matrix.

        edges      (source, target, cost) or, at a cost of 1, (source, target); or a dict such as
                   {"A": {"B": 3}} or {"A": [("B", 3)]}; or a square of costs, with nodes 0, 1, …
        directed   by default a list is two-way, and a dict or a matrix is one-way as written
        positions  (x, y) for each node
        latlon     (latitude, longitude) for each node, in place of `positions`
        table      a value of h for each node, for `heuristic="table"`
        read_as    "roads" or "adjacency", where the rows could be edges or a matrix

        >>> Graph.from_edges({"A": {"B": 3}, "B": ["C"]})
        <Graph of 3 nodes and 2 edges>
        """
        positions, latlon = by_node(positions, "positions"), by_node(latlon, "latlon")
        if positions and latlon:
            raise AstarlabError("give positions or latlon, not both")
        graph = cls(geographic=bool(latlon))
        edges = list(edges) if isinstance(edges, Iterator) else edges
        nodes, listed = given_graph(edges, directed, read_as)
        for node in nodes:
            graph.add_node(node)
        if not nodes and (plain := plain_edges(edges, bool(directed))):
            graph._nodes, graph._edge_list = plain
        else:
            for edge in listed:
                graph.add_edge(*edge[:3], directed=edge[3], road=getattr(edge, "road", None))
        for node, position in positions.items():
            graph.add_node(node, position)
        for node, place in latlon.items():
            graph.add_node(node, checked_point(place, node)[::-1])
        if table is not None:
            graph.set_table(table)
        return graph

    @classmethod
    def from_networkx(cls, network: Any, weight: str | None = None) -> Self:
        """Copy any networkx graph. `weight` names the attribute with the costs, or is "none".

        Without `weight`, one attribute must be named like a cost, or you are asked.
        """
        from astarlab.worlds.graph.attributes import from_networkx  # few programs need it

        return cls.from_parts(from_networkx(network, weight))

    def to_networkx(self, weight: str = "weight") -> Any:
        """A networkx graph: directed if any edge is one-way, a multigraph if any are parallel."""
        from astarlab.worlds.graph.attributes import to_networkx

        return to_networkx(self.parts, weight)

    @classmethod
    def from_parts(cls, parts: GraphParts) -> Self:
        """For the readers of files, which have checked each node and edge."""
        require_at_most(MAX_NODES, len(parts.nodes), "nodes")
        require_at_most(MAX_EDGES, len(parts.edges), "edges")
        graph = cls(geographic=parts.geographic, schematic=parts.schematic, unit=parts.unit)
        graph._nodes, graph._edge_list = dict.fromkeys(parts.nodes), EdgeList(parts.edges)
        graph._positions.update(parts.positions)
        graph.labels, graph.credit = dict(parts.labels), parts.credit
        return graph

    # What it holds

    @property
    def parts(self) -> GraphParts:
        about = self._geographic, self.schematic, self.unit, self.credit
        return GraphParts(self.nodes, self.edges, self.positions, self.labels, *about)

    @property
    def geographic(self) -> bool:
        return self._geographic

    @property
    def nodes(self) -> KeysView[N]:
        return self._nodes.keys()

    @until_edited
    def numbering(self) -> Numbering:
        """In the order in which the nodes were added."""
        return _NodeNumbering.of(list(self._nodes))

    @until_edited
    def edges(self) -> tuple[Edge, ...]:
        return tuple(self._edges)

    @property
    def positions(self) -> Mapping[N, Point]:
        return MappingProxyType(self._positions)

    @property
    def table(self) -> Mapping[N, float]:
        return MappingProxyType(self._table)

    @property
    def table_goal(self) -> N | None:
        return self._table_goal

    @property
    def streets(self) -> Streets:
        """The rules of the road, and the profile. They are empty unless this is a street map."""
        return self._streets

    @streets.setter
    def streets(self, streets: Streets) -> None:
        self._streets = streets
        self._edited()

    def __contains__(self, node: object) -> bool:
        try:
            return node in self._nodes
        except TypeError:
            return False

    def __iter__(self) -> Iterator[N]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __bool__(self) -> bool:
        return True  # as every other world is, even with no nodes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self.__getstate__() == other.__getstate__()

    def __repr__(self) -> str:
        return f"<Graph of {plural(len(self), 'node')} and {plural(len(self._edges), 'edge')}>"

    # Editing

    def add_node(self, node: N, position: Point | None = None) -> None:
        """Add a node, or move one that is there."""
        require_hashable(node)
        if len(self._nodes) >= MAX_NODES and node not in self._nodes:
            raise over_limit(MAX_NODES, "nodes")
        if position is not None:
            self._positions[node] = point = checked_point(position, node, on_earth=self._geographic)
            self._streets.note("move" if node in self._nodes else "add", node, *point)
        self._nodes[node] = None
        self._edited()

    def add_edge(
        self,
        source: N,
        target: N,
        cost: float = 1,
        *,
        directed: bool = False,
        road: Road | None = None,
    ) -> None:
        """Join two nodes, and add them if they are new. An infinite cost means no edge."""
        if self._edge_list.is_full():
            raise over_limit(MAX_EDGES, "edges")
        is_open = cost != math.inf
        edge = checked_edge(Edge(source, target, cost if is_open else 0, directed, road))
        if source not in self._nodes or target not in self._nodes:
            self._add_ends(edge)
        if is_open:
            self._edge_list.append(edge)
            self._edge_edited(None, edge)

    def replace_edge(self, index: int, edge: Edge) -> None:
        """Put another edge in the place of `edges[index]`."""
        self._require_edge(index)
        if edge.cost == math.inf:
            raise AstarlabError("an infinite cost means that there is no edge: use remove_edge")
        self._add_ends(new := checked_edge(Edge(*edge)))
        old, self._edges[index] = self._edges[index], new
        self._edge_edited(old, new)

    def remove_edge(self, index: int) -> None:
        """Remove `edges[index]`."""
        self._require_edge(index)
        self._edge_edited(self._edges.pop(index), None)

    def remove_node(self, node: N) -> None:
        """Remove a node and its edges."""
        del self._nodes[self.node(node)]
        self._positions.pop(node, None)
        self._table.pop(node, None)
        self.labels.pop(node, None)
        if node == self._table_goal:
            self._table_goal = None
        self._edge_list.remove_node(node)
        self._streets.note("erase", node)
        self._edited()

    def rename_node(self, old: N, new: N) -> None:
        """Give a node another id. Its label goes."""
        self.node(old)
        require_hashable(new)
        if new != old and new in self._nodes:
            raise AstarlabError(f"there is already a node called {new!r}")

        def name(node: Node) -> Node:
            return new if node == old else node

        self._nodes = dict.fromkeys(map(name, self._nodes))
        moved = {name(node): point for node, point in self._positions.items()}
        self._positions = type(self._positions)(moved)
        self._table = {name(node): h for node, h in self._table.items()}
        self.labels.pop(old, None)
        self._table_goal = name(self._table_goal)
        self._edges[:] = [Edge(name(edge[0]), name(edge[1]), *edge[2:]) for edge in self._edges]
        self._streets.rules = self._streets.rules.renamed(name)
        self._streets.note("rename", old, new)
        self._edited()

    def set_table(self, table: Mapping[N, float], goal: N | None = None) -> None:
        """Keep a table of h, made for `goal` if one is named. A node left out has h = 0."""
        given = by_node(table, "the table").items()
        checked = {self.node(node): cost_or_infinity(h, f"h of {node!r}") for node, h in given}
        self._table_goal = None if goal is None else self.node(goal, "the table's goal")
        self._table = checked
        self._edited()

    def without_rules(self) -> Self:
        """A copy that has no barriers, turn restrictions or streets for local traffic."""
        twin = self.copy()
        twin._streets.rules = RoadRules()
        return twin

    @property
    def _edges(self) -> list[Edge]:
        return self._edge_list.listed()

    def _add_ends(self, edge: Edge) -> None:
        new = [node for node in edge[:2] if node not in self._nodes]
        if len(self._nodes) + 2 > MAX_NODES:
            require_at_most(MAX_NODES, len(self._nodes) + len(set(new)), "nodes")
        if new:
            self._nodes[edge.source] = self._nodes[edge.target] = None
            self._edited()

    def _edge_edited(self, old: Edge | None, new: Edge | None) -> None:
        if self._streets.source:
            self._streets.note_edge(old, new, self.unit)
        if self._derived:  # rules split nodes into states, and an edge can change those
            self._edited(EdgeEdit(old, new), 0 if self._streets.rules else 1 + len(self) // 4)

    def _require_edge(self, index: int) -> None:
        if index not in range(-len(self._edges), len(self._edges)):
            raise AstarlabError(f"there is no edge number {index!r}")

    # Finding a node

    def name(self, node: N) -> str:
        return self.labels.get(node) or node_name(node)

    def node(self, value: Any, role: str = "node") -> N:
        """`value`, if it is in the graph. `role` names it in the error. An end may be a stop."""
        node: N = value
        if node in self or (role in ("start", "goal") and self.moves.stops.passes(node)):
            return node
        raise not_a_node(node, role, [*self.labels.values(), *self._nodes])

    def find(self, text: str, role: str = "node") -> N:
        """The node that someone typed: an id, a label or, on Earth, one near `lat,lon`."""
        node: N | None = named(text := str(text), self._nodes, self.labels, role)
        if node is None and self._geographic and (place := typed_place(text)):
            lat, lon = place
            node = self.nearest(lat=lat, lon=lon, role="")  # exactly there, it may be cut off
            if great_circle(self._positions[node], (lon, lat)) >= 1:
                node = self.snap(lat=lat, lon=lon, role=role).node
        return self.node(text, role) if node is None else node

    def off_by(self, text: str, node: N) -> float:
        place = self._geographic and text not in (node, self.name(node)) and typed_place(text)
        return great_circle(self._positions[node], place[::-1]) if place else 0.0

    def nearest(self, *, lat: float, lon: float, role: str | None = None) -> N:
        """The node closest to a place on Earth. On streets or with a `role`, a `routable` one."""
        place, at = self._checked_place(lat, lon), self._positions
        allowed = self.routable(("node" if self.has_stops else "") if role is None else role)
        among = [node for node in at if node in allowed]
        return min(among or at, key=lambda node: great_circle(at[node], place))

    def snap(self, *, lat: float, lon: float, role: str = "node") -> Snap:
        """The nearest point of a routable street, and how far it is. Without streets, a node."""
        place = self._checked_place(lat, lon)
        if self.has_stops and self.has(Ability.NO_NEW_STEPS):
            return self.moves.stops.snap(place, role, self.routable(role))
        node = self.nearest(lat=lat, lon=lon, role=role)
        return Snap(node, great_circle(self._positions[node], place))

    def routable(self, role: str) -> Collection[N]:
        """The nodes that are not cut off as a "start", as a "goal" or, for "node", as both."""
        return derived(self, Graph._routable).get(role, self._nodes) if role else self._nodes

    @until_edited
    def has_stops(self) -> bool:
        """Whether its edges are streets, so that a route can start or end between two nodes."""
        return self._geographic and any(edge.road for edge in self._edges)

    def stops_among(self, ends: Iterable[N | None]) -> list[N]:
        return [end for end in dict.fromkeys(ends) if end is not None and end not in self]

    def _checked_place(self, lat: float, lon: float) -> Point:
        if not (self._geographic and self._positions):
            raise AstarlabError("this graph has no latitudes and longitudes")
        return checked_point((lon, lat), "the place", on_earth=True)

    def _routable(self) -> dict[str, set[Node]]:
        moves = self.moves
        return routable_ends(list(self._nodes), moves.arcs, moves.arcs_in, moves.place)

    # What a search asks

    @until_edited
    def plain_moves(self) -> GraphSpace:
        """The moves along the edges, whatever the rules of the road say."""
        return GraphSpace(self, self._edge_list, Graph._stops)

    @until_edited
    def moves(self) -> GraphSpace:
        rules = self._streets.rules
        return RuleSpace(self.plain_moves, rules) if rules else self.plain_moves

    def position(self, node: N) -> Point:
        return self._positions[node]

    @property
    def best_heuristic(self) -> str:
        if not self._has(Ability.POSITIONS):
            return "zero"
        return "great-circle" if self._geographic else "euclidean"

    def estimate(self, distance: Distance, goal: N) -> Estimate:
        """The distance times the smallest ratio of cost to distance, so it never overestimates."""
        at, scales = self._positions, derived(self, Graph._scales)
        if distance not in scales:
            spans = (
                (edge.cost, distance(at[edge.source], at[edge.target])) for edge in self._edges
            )
            ratio = min((cost / span for cost, span in spans if span), default=0.0)
            scales[distance] = ratio if math.isfinite(ratio) else 0.0
        scale, there = scales[distance], at[goal]
        return lambda node: scale * distance(at[node], there)

    @property
    def has_decimal_costs(self) -> bool:
        return derived(self, Graph._has_decimals)

    def _usual_space(self, agent: int) -> Space:
        return self.moves

    def _whole_step(self, source: N, target: N) -> tuple[N, N]:
        if source in self._nodes and target in self._nodes:
            return source, target
        edge = self.moves.stops.edge_under(source, target)
        return edge.source, edge.target

    def _steps_from(self, node: N) -> list[tuple[N, float]]:
        return list(self.plain_moves.arcs[node])

    def _has(self, ability: Ability) -> bool:
        match ability:
            case Ability.POSITIONS:
                return not self.schematic and len(self._positions) == len(self._nodes)
            case Ability.TABLE:
                return bool(self._table)
            case Ability.STREETS:
                return self.has_stops
        return ability is (Ability.EARTH if self._geographic else Ability.PLANE)

    def _stops(self) -> Stops:
        return Stops(self._edges, self._positions) if self.has_stops else Stops((), {})

    def _scales(self) -> dict[Distance, float]:
        return {}

    def _has_decimals(self) -> bool:
        typed = set()
        for edge in self._edges:
            if edge.road or (edge.cost % 1 and edge.cost not in typed):
                if edge.road or not is_short_decimal(edge.cost):
                    return False  # it was measured
                typed.add(edge.cost)
        return any(cost * 1024 % 1 for cost in typed)  # halves and quarters add up exactly


class _NodeNumbering(Numbering, Patchable):
    def patch(self, graph: Any, edit: EdgeEdit) -> bool:
        return True  # an edit of an edge leaves the nodes as they were
