"""A graph's edges and arcs, and the checks on the nodes, positions and edges that users give."""

import math
from collections.abc import (
    Callable,
    Collection,
    Hashable,
    Iterable,
    Mapping,
    Sequence,
)
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple

from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_EDGES
from astarlab.core.nodes import Node, State
from astarlab.core.numbers import MAX_COST, checked_cost
from astarlab.search.flood import reachable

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
    """One of `graph.edges`. It goes from `source` to `target` and, unless it is `directed`, back.

    `cost` is the same in each direction. On a street map, `road` has its name, class and speed.

    >>> Edge("A", "B", 3, directed=True).cost
    3
    """

    source: Node
    target: Node
    cost: float
    directed: bool
    road: Road | None = None


@dataclass
class GraphParts:
    """All that a graph holds, as plain data. Each part has been checked."""

    nodes: Collection[Node]
    edges: Sequence[Edge]
    positions: Mapping[Node, Point]
    labels: Mapping[Node, str] = field(default_factory=dict)
    geographic: bool = False
    schematic: bool = False
    unit: str = ""
    credit: str = ""


def metres_of(edge: Edge, unit: str) -> float:
    return edge.cost if unit == METRES else edge.cost * (edge.road or UNKNOWN_ROAD).speed / 3.6


def cheapest_arcs(nodes: Iterable[Node], edges: Iterable[Edge]) -> Arcs:
    cheapest: dict[Node, dict[Node, float]] = {node: {} for node in nodes}
    for source, target, cost, directed, _ in edges:
        if cost < cheapest[source].get(target, math.inf):
            cheapest[source][target] = cost
        if not directed and cost < cheapest[target].get(source, math.inf):
            cheapest[target][source] = cost
    return {node: list(costs.items()) for node, costs in cheapest.items()}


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


def checked_edge(edge: Edge) -> Edge:
    source, target, cost, directed, road = edge
    if type(cost) not in (int, float) or not 0 <= cost <= MAX_COST:
        cost = checked_cost(cost, f"the cost of the edge from {source!r} to {target!r}")
    require_hashable(source)
    require_hashable(target)
    is_as_given = cost is edge.cost and type(directed) is bool
    return edge if is_as_given else Edge(source, target, cost, bool(directed), road)


def plain_edges(rows: Any, directed: bool) -> "tuple[dict[Node, None], EdgeList] | None":
    """The nodes and edges of a list that checks in bulk find plain. Others go edge by edge."""
    if type(rows) is not list or len(rows) > MAX_EDGES or not set(map(type, rows)) <= {tuple, list}:
        return None
    if (lengths := set(map(len, rows))) not in ({2}, {3}):
        return None
    flat = list(chain.from_iterable(rows))
    costs = flat[2::3] if lengths == {3} else [1] * len(rows)
    if lengths == {3}:
        del flat[2::3]
    try:
        are_numbers = set(map(type, costs)) <= {int, float}
        if not (are_numbers and min(costs) >= 0 and sum(costs) <= MAX_COST):
            return None
        nodes = dict.fromkeys(flat)
    except (TypeError, OverflowError):
        return None
    parts = zip(flat[::2], flat[1::2], costs, repeat(directed), repeat(None))
    return None if None in nodes else (nodes, EdgeList(rows=list(parts)))


def checked_point(position: Any, node: Node, *, on_earth: bool = False) -> Point:
    try:
        x, y = map(float, position)
    except (TypeError, ValueError, OverflowError):
        x = y = math.nan
    if not (abs(x) <= MAX_COST and abs(y) <= MAX_COST):
        raise AstarlabError(f"the position of {node!r} is {position!r}, not two finite numbers")
    if on_earth and not (abs(y) <= 90 and abs(x) <= 360):
        raise AstarlabError(f"{node!r} is at latitude {y}, longitude {x}: not on Earth")
    return x, y


class EdgeEdit(NamedTuple):
    """An edge was added, replaced or removed. The nodes are as they were."""

    old: Edge | None
    new: Edge | None


class EdgeList:
    """A graph's edges. Those of removed nodes go in one pass, when they are next read."""

    def __init__(self, edges: Iterable[Edge] = (), rows: Sequence[Any] = ()) -> None:
        """`rows` are plain tuples in place of edges. A search is content with those."""
        self._rows = rows
        # The edges, and how many there were when each node was removed. It is one value, so that
        # threads that read at the same time never see half of a change.
        if not rows:
            self._state = list(edges), {}

    @cached_property
    def _state(self) -> tuple[list[Edge], dict[Node, int]]:
        return list(map(tuple.__new__, repeat(Edge), vars(self).pop("_rows"))), {}

    def as_rows(self) -> Sequence[Any]:
        return vars(self).get("_rows") or self.listed()

    def append(self, edge: Edge) -> None:
        self._state[0].append(edge)

    def is_full(self) -> bool:
        return len(self._state[0]) >= MAX_EDGES and len(self.listed()) >= MAX_EDGES

    def remove_node(self, node: Node) -> None:
        edges, removed_at = self._state
        removed_at[node] = len(edges)

    def listed(self) -> list[Edge]:
        edges, removed_at = self._state
        if removed_at:
            edges = [
                edge
                for at, edge in enumerate(edges)
                if removed_at.get(edge.source, 0) <= at >= removed_at.get(edge.target, 0)
            ]
            self._state = edges, {}
        return edges

    def __copy__(self) -> "EdgeList":
        return EdgeList(self.listed())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EdgeList) and self.listed() == other.listed()
