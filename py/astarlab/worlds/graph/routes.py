"""Routes on a graph: their lines, and on streets their length, time and legs."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeGuard, cast

from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError
from astarlab.core.gradual import Gradual, MadeGradually, batches
from astarlab.core.nodes import Node
from astarlab.core.wording import duration, length, plural
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.edges import (
    METRES,
    SECONDS,
    UNKNOWN_ROAD,
    Edge,
    Road,
    checked_edge,
    metres_of,
)
from astarlab.worlds.graph.rules import Sign
from astarlab.worlds.graph.stops import line_of
from astarlab.worlds.world import Ability, World

if TYPE_CHECKING:  # the page starts with a grid, and then it does not download `Graph`
    from astarlab.worlds.graph.graph import Graph


class Leg(NamedTuple):
    name: str  # empty where the street has none
    metres: float


U_TURN = Leg("U-turn", 0.0)


class Itinerary(NamedTuple):
    metres: float
    seconds: float
    legs: tuple[Leg, ...]

    def __repr__(self) -> str:
        size = f"{length(self.metres)} and {duration(self.seconds)}"
        return f"<Itinerary of {size}, in {plural(len(self.legs), 'leg')}>"


def has_streets(world: World) -> TypeGuard[Graph]:
    """Whether it lies on Earth, costs metres or seconds, and knows the roads of its edges."""
    return world.unit in (METRES, SECONDS) and world.has(Ability.STREETS)


def has_bends(graph: Graph) -> bool:
    return derived(graph, _has_bends)


def _has_bends(graph: Graph) -> bool:
    return any(edge.road and edge.road.line for edge in graph.edges)


class CheapestEdges(MadeGradually, dict[tuple[Node, ...], Edge]):
    def make(self, graph: Graph) -> Gradual[None]:
        for edges in batches(graph.edges):
            for edge in edges:
                onward = edge.source, edge.target
                for step in (onward,) if edge.directed else (onward, onward[::-1]):
                    if edge.cost < self.setdefault(step, edge).cost:
                        self[step] = edge
            yield


def cheapest_edges(graph: Graph) -> dict[tuple[Node, ...], Edge]:
    """For each step from one node to another, the edge that a search takes."""
    return derived(graph, CheapestEdges)


def edge_taken(graph: Graph, source: Node, target: Node) -> Edge | None:
    """The edge that a search takes for this step, turned so that it begins at `source`."""
    if source in graph and target in graph:
        edge = cheapest_edges(graph).get((source, target))
        return edge and Edge(source, target, *edge[2:])
    return min(
        graph.moves.stops.edges_between(source, target), key=lambda edge: edge.cost, default=None
    )


def line_along(graph: Graph, path: Sequence[Node]) -> list[Point]:
    """The points of a path, with the bends of its edges."""
    points = [graph.position(node) for node in path[:1]]
    for source, target in pairwise(path):
        edge = edge_taken(graph, source, target) if has_bends(graph) else None
        points += line_of(graph.positions, edge)[1:] if edge else [graph.position(target)]
    return points


def sign_in_words(graph: Graph, sign: Sign) -> str:
    """The sign's words, with the names of the streets that a turn joins."""
    words = sign.words
    if sign.turn:
        nodes = sign.turn.nodes
        for word, step in (("from", nodes[:2]), ("into", nodes[-2:])):
            edge = cheapest_edges(graph).get(step)
            words += f" {word} {edge.road.name}" if edge and edge.road and edge.road.name else ""
    return words


def itinerary(graph: Graph, path: Sequence[Node]) -> Itinerary:
    """The length of a path in metres, its time in seconds, and its streets and U-turns in order.

    graph  a street map, as `load` gives for an OpenStreetMap file
    path   its nodes, as in `result.path`

    >>> from astarlab import Graph
    >>> from astarlab.worlds.graph.edges import Road
    >>> town = Graph(geographic=True, unit="m")
    >>> for source, target in ("AB", "BC"):
    ...     town.add_edge(source, target, 250, road=Road("Mill Lane", "residential", 30))
    >>> tuple(itinerary(town, ["A", "B", "C"]))
    (500.0, 60.0, (Leg(name='Mill Lane', metres=500.0),))
    """
    _require_streets(graph := cast("Graph", graph.for_ends(path)))
    edges = []
    for source, target in pairwise(path):
        if not (edge := edge_taken(graph, source, target)):
            raise AstarlabError(f"no street leads from {source!r} to {target!r}")
        edges.append(edge)
    legs: list[Leg] = []
    for at, edge in enumerate(edges):
        name, metres = (edge.road or UNKNOWN_ROAD).name, float(metres_of(edge, graph.unit))
        if at and edge.target == edges[at - 1].source:
            legs.append(U_TURN)
        elif legs and legs[-1].name == name:
            metres += legs.pop().metres
        legs.append(Leg(name, metres))
    seconds = sum((_seconds(edge, graph.unit) for edge in edges), 0.0)
    return Itinerary(sum((leg.metres for leg in legs), 0.0), seconds, tuple(legs))


def with_costs_in(graph: Graph, *, fastest: bool) -> Graph:
    """A copy whose costs are seconds if `fastest`, and otherwise metres. Its table of h goes."""
    _require_streets(graph)
    unit, measure = (SECONDS, _seconds) if fastest else (METRES, metres_of)
    if unit == graph.unit:
        return graph.copy()
    edges = (Edge(*edge[:2], measure(edge, graph.unit), *edge[3:]) for edge in graph.edges)
    twin = graph.from_parts(replace(graph.parts, edges=list(map(checked_edge, edges)), unit=unit))
    twin.streets = copy.copy(graph.streets)
    return twin


def travel_seconds(metres: float, road: Road) -> float:
    return metres * 3.6 / road.speed


def _seconds(edge: Edge, unit: str) -> float:
    return edge.cost if unit == SECONDS else travel_seconds(edge.cost, edge.road or UNKNOWN_ROAD)


def _require_streets(graph: Graph) -> None:
    if not has_streets(graph):
        raise AstarlabError("this map has no streets")
