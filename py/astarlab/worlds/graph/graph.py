"""Nodes joined by one-way and two-way edges."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from astarlab.core.distances import Distance, Point, great_circle
from astarlab.core.errors import AstarlabError
from astarlab.core.numbers import is_short_decimal
from astarlab.core.wording import node_name
from astarlab.worlds.ability import Ability
from astarlab.worlds.graph import places, stops
from astarlab.worlds.graph.edges import (
    Arcs,
    CheapestEdges,
    Edge,
    by_node,
    cheapest_arcs,
    checked_point,
    listed_edges,
    listed_nodes,
    reversed_arcs,
    routable_ends,
)
from astarlab.worlds.graph.finding import named, near_miss, typed_place
from astarlab.worlds.graph.network import Network
from astarlab.worlds.graph.rule_space import RuleSpace
from astarlab.worlds.graph.spaces import GraphSpace, obstacles
from astarlab.worlds.nodes import Estimate, Node
from astarlab.worlds.space import Space
from astarlab.worlds.world import Obstacles, until_edited


class Graph(Network):
    """Nodes are any hashable values. Of parallel edges, a search takes the cheapest.

    A position is (x, y) with y pointing up or, in a `geographic` graph, (longitude, latitude).
    In a `schematic` graph the positions are for drawing only, and no heuristic reads them.
    `table` holds a heuristic value for each node, which is used only when it is asked for, and
    only for `table_goal` if that is set. `unit` names what costs are measured in.
    `labels` holds the names to show for nodes whose ids are not names, and `credit` says whose
    data the graph is.

    >>> graph = Graph.from_edges([("A", "B", 3), ("B", "C", 4)])
    >>> graph.successors("B")
    [('A', 3), ('C', 4)]
    """

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Sequence[Any]] | Mapping[Any, Any],
        directed: bool | None = None,
        positions: Mapping[Any, Point] | None = None,
        *,
        latlon: Mapping[Any, Point] | None = None,
        table: Mapping[Any, float] | None = None,
    ) -> "Graph":
        """Build from (source, target, cost) or, at a cost of 1, (source, target).

        Those edges are two-way by default. A dict of neighbours, such as `{"A": {"B": 3}}` or
        `{"A": [("B", 3)]}`, is one-way as listed.

        Give `positions` as (x, y) or `latlon` as (latitude, longitude), or neither.
        """
        positions, latlon = by_node(positions, "positions"), by_node(latlon, "latlon")
        if positions and latlon:
            raise AstarlabError("give positions or latlon, not both")
        graph = cls(geographic=bool(latlon))
        for node in listed_nodes(edges):
            graph.add_node(node)
        for edge in listed_edges(edges, directed):
            graph.add_edge(*edge[:3], directed=edge.directed, road=edge.road)
        for node, position in positions.items():
            graph.add_node(node, position)
        for node, place in latlon.items():
            graph.add_node(node, checked_point(place, node)[::-1])
        if table is not None:
            graph.set_table(table)
        return graph

    @classmethod
    def from_networkx(cls, network: Any, weight: str | None = None) -> "Graph":
        """Copy any networkx graph. `weight` names the costs, where several attributes could be."""
        from astarlab.worlds.graph.exchange import networkx_bridge  # few programs need it

        return networkx_bridge.from_networkx(cls, network, weight)

    def to_networkx(self, weight: str = "weight") -> Any:
        """A networkx graph: directed if any edge is one-way, a multigraph if any are parallel."""
        from astarlab.worlds.graph.exchange import networkx_bridge  # few programs need it

        return networkx_bridge.to_networkx(self, weight)

    def stops_among(self, ends: Iterable[Node | None]) -> list[Node]:
        return [end for end in dict.fromkeys(ends) if end is not None and end not in self]

    @until_edited
    def arcs(self) -> Arcs:
        """For each node, the nodes one edge away and the cheapest cost of getting to each."""
        return cheapest_arcs(self._nodes, self._edges)

    @until_edited
    def arcs_in(self) -> Arcs:
        """For each node, the nodes that lead to it and the cheapest cost from each."""
        return reversed_arcs(self.arcs)

    @property
    def cheapest_edges(self) -> dict[tuple[Node, ...], Edge]:
        """For each step from one node to another, the edge that a search takes."""
        return self.derived(CheapestEdges)

    @until_edited
    def moves(self) -> GraphSpace:
        """The usual moves, which obey the `rules`."""
        return RuleSpace(self) if self.rules else GraphSpace(self)

    @until_edited
    def has_stops(self) -> bool:
        """Whether its edges are streets, so that a route can start or end between two nodes."""
        return self._geographic and any(edge.road for edge in self._edges)

    @until_edited
    def has_bends(self) -> bool:
        return any(edge.road and edge.road.line for edge in self._edges)

    @property
    def is_placed(self) -> bool:
        """Whether every node has a true position."""
        return not self.schematic and len(self._positions) == len(self._nodes)

    @property
    def has_decimal_costs(self) -> bool:
        return self.derived(Graph._has_decimals)

    def name(self, node: Node) -> str:
        return self.labels.get(node) or node_name(node)

    def node(self, node: Node, role: str = "node") -> Node:
        """`node`, if it is in the graph. `role` names it in the error. An end may be a stop."""
        if node in self or (role in ("start", "goal") and stops.passes(self, node)):
            return node
        close = near_miss(str(node), [*self.labels.values(), *self._nodes])
        hint = "" if close is None else f"; did you mean {close!r}?"
        raise AstarlabError(f"{role} {node!r} is not in the graph{hint}")

    def find(self, text: str, role: str = "node") -> Node:
        """The node that someone typed: an id, a label or, on Earth, one near `lat,lon`."""
        text = str(text)
        if (node := named(text, self._nodes, self.labels, role)) is not None:
            return node
        if self._geographic and (place := typed_place(text)):
            return places.at_place(self, *place, role)
        return self.node(text, role)

    def off_by(self, text: str, node: Node) -> float:
        place = self._geographic and text not in (node, self.name(node)) and typed_place(text)
        return great_circle(self._positions[node], place[::-1]) if place else 0.0

    def snap(self, *, lat: float, lon: float, role: str = "node") -> stops.Snap:
        """The nearest point of a routable street, and how far it is. Without streets, a node."""
        return places.snap(self, lat, lon, role)

    def routable(self, role: str) -> Collection[Node]:
        """The nodes that are not cut off as a "start", as a "goal" or, for "node", as both."""
        return self.derived(Graph._routable).get(role, self._nodes)

    def nearest(self, *, lat: float, lon: float, role: str | None = None) -> Node:
        """The node closest to a place on Earth. On streets or with a `role`, a `routable` one."""
        usual_role = "node" if self.has_stops else ""
        return places.nearest(self, lat, lon, usual_role if role is None else role)

    def position(self, node: Node) -> Point:
        return self._positions[node]

    @property
    def best_heuristic(self) -> str:
        if not self.is_placed:
            return "zero"
        return "great-circle" if self._geographic else "euclidean"

    def estimate(self, distance: Distance, goal: Node) -> Estimate:
        """The distance times the smallest ratio of cost to distance, so it never overestimates."""
        at, scales = self._positions, self.derived(Graph._scales)
        if distance not in scales:
            spans = (
                (edge.cost, distance(at[edge.source], at[edge.target])) for edge in self._edges
            )
            ratio = min((cost / span for cost, span in spans if span), default=0.0)
            scales[distance] = ratio if math.isfinite(ratio) else 0.0
        scale, there = scales[distance], at[goal]
        return lambda node: scale * distance(at[node], there)

    def obstacles(self, start: Node, goals: set[Node], agent: int) -> Obstacles:
        return obstacles(self.moves, start, goals)

    def _usual_space(self, agent: int) -> Space:
        return self.moves

    def _steps_from(self, node: Node) -> list[tuple[Node, float]]:
        return list(self.arcs[node])

    def _has(self, ability: Ability) -> bool:
        return {
            Ability.POSITIONS: self.is_placed,
            Ability.PLANE: not self._geographic,
            Ability.EARTH: self._geographic,
            Ability.TABLE: bool(self._table),
        }.get(ability, False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self.__getstate__() == other.__getstate__()

    def __repr__(self) -> str:
        return f"<Graph of {len(self._nodes)} nodes and {len(self._edges)} edges>"

    def _has_decimals(self) -> bool:
        typed = set()
        for edge in self._edges:
            if edge.road or (edge.cost % 1 and edge.cost not in typed):
                if edge.road or not is_short_decimal(edge.cost):
                    return False  # it was measured
                typed.add(edge.cost)
        return any(cost * 1024 % 1 for cost in typed)  # halves and quarters add up exactly

    def _scales(self) -> dict[Distance, float]:
        return {}

    def _routable(self) -> dict[str, set[Node]]:
        moves = self.moves
        return routable_ends(list(self._nodes), moves.arcs, moves.arcs_in, moves.place)
