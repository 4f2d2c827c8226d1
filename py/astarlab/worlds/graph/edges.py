"""A graph's edges and arcs, and the checks on the nodes, positions and edges that users give."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError
from astarlab.core.gradual import Gradual, MadeGradually, batches
from astarlab.core.numbers import MAX_COST
from astarlab.search.flood import reachable
from astarlab.worlds.graph.columns import is_cost_name
from astarlab.worlds.graph.neighbours import is_keyed_by_edges, neighbour_edges
from astarlab.worlds.nodes import Node, State

Arcs = dict[Node, list[tuple[Node, float]]]

MAIN_PART_TRIES = 16
METRES, SECONDS = "m", "s"
WALKING_PACE = 5.0
FERRY = "ferry"  # the kind of its road
EXPRESSWAYS = {"motorway", "motorway_link", "trunk", "trunk_link"}
# km/h, where no limit is known. Any other class is for walking.
SPEEDS = {
    "motorway": 110.0,
    "trunk": 90.0,
    "primary": 60.0,
    "secondary": 50.0,
    "tertiary": 40.0,
    "motorway_link": 60.0,
    "trunk_link": 50.0,
    "primary_link": 40.0,
    "secondary_link": 40.0,
    "tertiary_link": 30.0,
    "unclassified": 30.0,
    "residential": 30.0,
    "road": 30.0,
    "service": 15.0,
    "track": 15.0,
    "living_street": 10.0,
}


class Road(NamedTuple):
    """What is known of the street that an edge is a piece of."""

    name: str
    kind: str  # its class in OpenStreetMap, such as "primary"
    speed: float  # km/h
    line: tuple[Point, ...] = ()  # if the edge has bends: its points, from either end to the other


UNKNOWN_ROAD = Road("", "road", SPEEDS["road"])  # for an edge that was added by hand


class Edge(NamedTuple):
    source: Node
    target: Node
    cost: float
    directed: bool
    road: Road | None = None


def cheapest_arcs(nodes: Iterable[Node], edges: Iterable[Edge]) -> Arcs:
    cheapest: dict[Node, dict[Node, float]] = {node: {} for node in nodes}
    for source, target, cost, directed, _ in edges:
        if cost < cheapest[source].get(target, math.inf):
            cheapest[source][target] = cost
        if not directed and cost < cheapest[target].get(source, math.inf):
            cheapest[target][source] = cost
    return {node: list(costs.items()) for node, costs in cheapest.items()}


class CheapestEdges(MadeGradually, dict[tuple[Node, ...], Edge]):
    def make(self, graph: Any) -> Gradual[None]:
        for edges in batches(graph.edges):
            for edge in edges:
                onward = edge.source, edge.target
                for step in (onward,) if edge.directed else (onward, onward[::-1]):
                    if edge.cost < self.setdefault(step, edge).cost:
                        self[step] = edge
            yield


def reversed_arcs(arcs: Arcs) -> Arcs:
    inward: Arcs = {node: [] for node in arcs}
    for source, onward in arcs.items():
        for target, cost in onward:
            inward[target].append((source, cost))
    return inward


def routable_ends(
    nodes: Sequence[Node], arcs: Arcs, arcs_in: Arcs, place: Callable[[State], Node]
) -> dict[str, set[Node]]:
    """The starts that lead into the main part of a graph, and the goals that it leads to.

    The main part is a strongly connected component of states, at more than half of the nodes.
    """
    states = list(arcs)
    for state in states[:: max(1, len(states) // MAIN_PART_TRIES)]:
        starts, goals = (set(reachable(state, way.__getitem__)) for way in (arcs_in, arcs))
        if 2 * len(set(map(place, starts & goals))) > len(nodes):
            starts, goals = starts.intersection(nodes), set(map(place, goals))
            return {"start": starts, "goal": goals, "node": starts & goals}
    return {}


def listed_nodes(edges: Any) -> Iterable[Node]:
    """The keys of a dict of neighbours, of which some may have no edge."""
    return edges if _is_dict(edges) and not is_keyed_by_edges(edges) else ()


def _is_dict(edges: Any) -> bool:
    return isinstance(edges, Mapping) and not isinstance(edges, Set)  # networkx's edges are both


def listed_edges(edges: Any, directed: bool | None) -> Iterator[Edge]:
    """The edges that `Graph.from_edges` is given. An `Edge` keeps its own direction."""
    if _is_dict(edges):
        one_way = not is_keyed_by_edges(edges) if directed is None else directed
        for source, target, values in neighbour_edges(edges):
            names = list(filter(is_cost_name, values))
            if values and len(names) != 1:
                raise AstarlabError(
                    f"cannot tell the cost from {source!r} to {target!r} among {values!r:.60}"
                )
            cost = values[names[0]] if values else 1
            if cost != math.inf:
                yield Edge(source, target, cost, one_way)
        return
    if not isinstance(edges, Iterable):
        raise AstarlabError(
            "edges must be a list of (source, target, cost) or a dict of neighbours,"
            f" not a {type(edges).__name__}"
        )
    for edge in edges:
        if isinstance(edge, Edge):
            yield edge
        elif (
            isinstance(edge, str | Mapping)
            or not hasattr(edge, "__len__")
            or len(edge) not in (2, 3)
        ):
            raise AstarlabError(f"edge {edge!r} is not (source, target, cost)")
        else:
            source, target, *cost = edge
            yield Edge(source, target, cost[0] if cost else 1, bool(directed))


def by_node(values: Any, what: str) -> dict[Node, Any]:
    """A mapping, or anything else with `items`, as a dictionary. None is an empty one."""
    if values is not None and not hasattr(values, "items"):
        raise AstarlabError(f"{what} must map nodes to values, not be a {type(values).__name__}")
    return {} if values is None else dict(values.items())


def require_hashable(node: Hashable) -> None:
    try:
        hash(node)
    except TypeError:
        raise AstarlabError(f"node {node!r} is not hashable: use a string or a tuple") from None
    if node is None:
        raise AstarlabError("a node cannot be None")


def checked_point(position: Any, node: Node) -> Point:
    try:
        x, y = map(float, position)
        if abs(x) <= MAX_COST and abs(y) <= MAX_COST:
            return x, y
    except (TypeError, ValueError, OverflowError):
        pass
    raise AstarlabError(f"the position of {node!r} is {position!r}, not two finite numbers")


def require_on_earth(point: Point, node: Node) -> None:
    lon, lat = point
    if not (abs(lat) <= 90 and abs(lon) <= 360):
        raise AstarlabError(f"{node!r} is at latitude {lat}, longitude {lon}: not on Earth")
