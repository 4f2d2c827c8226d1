"""Graphs whose nodes and edges carry named values, as in GraphML and networkx."""

import importlib
import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError, located
from astarlab.core.nodes import Node
from astarlab.core.wording import plural
from astarlab.reading.columns import cost_among, key, unit_in
from astarlab.worlds.graph.edges import (
    METRES,
    SECONDS,
    SPEEDS,
    UNKNOWN_ROAD,
    WALKING_PACE,
    Edge,
    GraphParts,
    Road,
    checked_edge,
    checked_point,
)
from astarlab.worlds.graph.finding import not_a_node
from astarlab.worlds.graph.stops import line_of

Values = Mapping[str, Any]

OSM_CREDIT = "© OpenStreetMap contributors"
OSMNX_UNITS = {"length": METRES, "travel_time": SECONDS}
ON_EARTH = [("lon", "lat"), ("longitude", "latitude"), ("lng", "lat"), ("long", "lat")]
DEGREES_CRS = re.compile(r"epsg:4326|\+proj=longlat|crs84", re.IGNORECASE)
NEVER_COSTS = {"id", "key", "osmid", "from", "to", "r", "g", "b", "lanes", "maxspeed", "speed_kph"}
LINESTRING = re.compile(r"LINESTRING\s*(?:Z\s*)?\((.*)\)", re.IGNORECASE | re.DOTALL)
KM_IN_A_MILE = 1.609344


class NodeRecord(NamedTuple):
    node: Node
    values: Values
    where: str = ""  # for errors, such as "line 7"


class EdgeRecord(NamedTuple):
    source: Node
    target: Node
    directed: bool
    values: Values
    where: str = ""


def read_attributes(
    about: Values,
    nodes: Sequence[NodeRecord],
    edges: Sequence[EdgeRecord],
    cost: str | None,
    option: str,
) -> tuple[GraphParts, list[str]]:
    """The graph, and notes on what was understood. `about` holds the values of the whole graph.

    `cost` names the edges' value that is their cost, and `option` is the caller's word for it.
    """
    names = {key(name): name for name in dict.fromkeys(n for node in nodes for n in node.values)}
    lon_lat = next((pair for pair in ON_EARTH if names.keys() >= set(pair)), None)
    axes = [names[axis] for axis in lon_lat or ("x", "y") if axis in names]
    axes = axes if len(axes) == 2 else [names["pos"]] if "pos" in names else []
    geographic = bool(lon_lat or DEGREES_CRS.search(str(about.get("crs", ""))))
    graph = _nodes(nodes, axes, names.get("label") or names.get("name"), geographic=geographic)
    # Gephi gives every node a size and a colour along with its place in the drawing.
    is_drawn = not lon_lat and names.keys() >= {"size", "r", "g", "b"}
    graph.schematic = is_drawn or str(about.get("schematic")).lower() == "true"
    chosen = cost_name(edges, cost, option)
    # A projected OSMnx graph has `lon` and `lat` too, but its lines are in x and y.
    projected = {node.node: node.values for node in nodes if lon_lat and "x" in node.values}
    graph.edges, notes = _edges(graph, edges, chosen, projected)

    from_osm = "osmnx" in str(about.get("created_with", "")).lower() or any(
        "osmid" in edge.values for edge in edges
    )
    graph.credit = str(about.get("credit", OSM_CREDIT if from_osm else ""))
    if chosen is not None:
        stated = str(about.get("unit", "")) if chosen == "weight" else ""
        graph.unit = stated or (from_osm and OSMNX_UNITS.get(chosen)) or unit_in(chosen)
    if graph.schematic and graph.positions:
        notes.append("positions for drawing only")
    elif graph.positions:
        notes.append(f"positions from {' and '.join(map(repr, axes))}")
    return graph, notes


def attributes_of(
    graph: GraphParts, weight: str = "weight"
) -> tuple[Values, list[NodeRecord], list[EdgeRecord]]:
    """What `read_attributes` takes. If any edge is one-way, each two-way edge becomes two."""
    crs = "epsg:4326" if graph.geographic else ""
    about = {"crs": crs, "unit": graph.unit, "credit": graph.credit, "schematic": graph.schematic}
    nodes = []
    for node in graph.nodes:
        values: dict[str, Any] = dict(zip("xy", graph.positions.get(node, ()), strict=False))
        label = {"label": graph.labels[node]} if node in graph.labels else {}
        nodes.append(NodeRecord(node, values | label))
    directed = any(edge.directed for edge in graph.edges)
    edges = []
    for edge in graph.edges:
        source, target, cost, one_way, road = edge
        values = dict(zip(("name", "highway", "speed_kph"), road or (), strict=False))
        values[weight] = cost
        if road and road.line:
            points = ", ".join(f"{x} {y}" for x, y in line_of(graph.positions, edge))
            values["geometry"] = f"LINESTRING ({points})"
        edges.append(EdgeRecord(source, target, directed, values))
        if directed and not one_way and source != target:
            edges.append(EdgeRecord(target, source, directed, values))
    return {name: value for name, value in about.items() if value}, nodes, edges


def from_networkx(network: Any, weight: str | None) -> GraphParts:
    if not hasattr(network, "is_multigraph"):
        raise AstarlabError(f"expected a networkx graph, not {type(network).__name__}")

    def named(values: Mapping[Any, Any]) -> Values:
        return {str(name): value for name, value in values.items() if value is not None}

    directed, listed = network.is_directed(), list(network.edges(data=True))
    nodes = [NodeRecord(node, named(values)) for node, values in network.nodes(data=True)]
    edges = [EdgeRecord(a, b, directed, named(values)) for a, b, values in listed]
    if cost := cost_name(edges, weight, "weight") or ("weight" if weight is None else None):
        # networkx's searches leave out an edge whose weight is None.
        edges = list(compress(edges, (values.get(cost, 1) is not None for *_, values in listed)))
    return read_attributes(network.graph, nodes, edges, weight, "weight")[0]


def to_networkx(graph: GraphParts, weight: str) -> Any:
    try:
        networkx = importlib.import_module("networkx")
    except ImportError:
        raise AstarlabError("to_networkx needs networkx: pip install networkx") from None
    about, nodes, edges = attributes_of(graph, weight)
    directed = any(edge.directed for edge in edges)
    pairs = {edge[:2] if directed else frozenset(edge[:2]) for edge in edges}
    if len(pairs) < len(edges):
        network = networkx.MultiDiGraph() if directed else networkx.MultiGraph()
    else:
        network = networkx.DiGraph() if directed else networkx.Graph()
    network.graph.update(about)
    network.add_nodes_from((node, values) for node, values, _ in nodes)
    networkx.set_node_attributes(network, dict(graph.positions), "pos")
    network.add_edges_from((edge.source, edge.target, edge.values) for edge in edges)
    return network


def _nodes(
    nodes: Sequence[NodeRecord], axes: list[str], label: str | None, *, geographic: bool
) -> GraphParts:
    listed, positions, labels = dict[Node, None](), {}, {}
    for node, values, where in nodes:
        with located(where):
            if node in listed:
                raise AstarlabError(f"node {node!r} is listed twice")
            listed[node] = None
            if any(axis in values for axis in axes):
                position = tuple(map(values.get, axes)) if axes[1:] else values[axes[0]]
                if isinstance(position, str):  # as Graphviz writes it: "3,4!"
                    position = position.strip("()[]! ").split(",")
                positions[node] = checked_point(position, node, on_earth=geographic)
        text = " ".join(str(values.get(label or "", "")).split())
        if text and text != str(node):
            labels[node] = text
    return GraphParts(listed, (), positions, labels, geographic)


def cost_name(edges: Sequence[EdgeRecord], wanted: str | None, option: str) -> str | None:
    def is_numeric(name: str) -> bool:
        values = (edge.values[name] for edge in edges if name in edge.values)
        return key(name) not in NEVER_COSTS and all(_number(v) is not None for v in values)

    names = list(dict.fromkeys(name for edge in edges for name in edge.values))
    return cost_among(names, is_numeric, wanted, option) if edges else None


def _edges(
    graph: GraphParts,
    edges: Sequence[EdgeRecord],
    cost: str | None,
    projected: Mapping[Node, Values],
) -> tuple[list[Edge], list[str]]:
    road_of, found, unweighted = cache(_road), [], 0
    for source, target, directed, values, where in edges:
        with located(where):
            value = 1 if cost is None else values.get(cost)
            if value is None and cost == "weight":  # networkx and Gephi agree that this means 1
                value, unweighted = 1, unweighted + 1
            if (number := _number(value)) is None:
                fault = f"no {cost!r}" if value is None else f"the {cost} {value!r}: not a number"
                raise AstarlabError(f"the edge from {source!r} to {target!r} has {fault}")
            road = None
            if "highway" in values:
                speed = values.get("speed_kph", values.get("maxspeed", ""))
                road = road_of(str(values.get("name", "")), str(values["highway"]), str(speed))
            for end in (ends := (source, target)):
                if end not in graph.nodes:
                    raise not_a_node(end, "the edge's end", graph.nodes)
            if "geometry" in values and (line := _line(graph, ends, values["geometry"], projected)):
                road = (road or UNKNOWN_ROAD)._replace(line=line)
            if number != math.inf:
                found.append(checked_edge(Edge(*ends, number, directed, road)))
    notes = ["every edge costs 1" if cost is None else f"costs from {cost!r}"]
    if unweighted:
        notes.append(f"cost 1 for {plural(unweighted, 'edge')} without one")
    return found, notes


def _line(
    graph: GraphParts, ends: tuple[Node, Node], geometry: object, projected: Mapping[Node, Values]
) -> tuple[Point, ...]:
    """The points of an edge that has bends, from its well-known text."""
    text = LINESTRING.fullmatch(str(geometry).strip())
    if not text or text[1].count(",") < 2 or not all(end in graph.positions for end in ends):
        return ()
    line = tuple(checked_point(point.split()[:2], "a bend") for point in text[1].split(","))
    if ends[0] not in projected:
        return line
    start = checked_point([projected[ends[0]].get(axis) for axis in "xy"], ends[0])
    is_turned = math.dist(start, line[-1]) < math.dist(start, line[0])
    return _fitted(line[::-1] if is_turned else line, *map(graph.positions.__getitem__, ends))


def _fitted(line: Sequence[Point], first: Point, last: Point) -> tuple[Point, ...]:
    """Turn and scale a line on a plane, so that it runs between two places on Earth."""
    narrowing = math.cos(math.radians(first[1]))
    points = [complex(*point) - complex(*line[0]) for point in line]
    if not points[-1]:  # a loop does not show its scale
        return ()
    factor = complex((last[0] - first[0]) * narrowing, last[1] - first[1]) / points[-1]
    moved = (point * factor for point in points)
    return tuple((first[0] + point.real / narrowing, first[1] + point.imag) for point in moved)


def _number(value: Any) -> float | None:
    if type(value) in (int, bool):
        return None if isinstance(value, bool) else int(value)
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    is_whole = isinstance(value, str) and value.isdecimal() and number < 2**53
    return int(number) if is_whole else number


def _road(name: str, highway: str, limit: str) -> Road:
    kind, limit = _first(highway), _first(limit)
    speed = (_number(limit.removesuffix("mph")) or 0) * (KM_IN_A_MILE if "mph" in limit else 1)
    if not 0 < speed < math.inf:
        speed = SPEEDS.get(kind, WALKING_PACE)
    return Road(_first(name), kind, float(speed))


def _first(value: str) -> str:
    """Where OSMnx merged several ways into an edge, it lists the values of all.

    >>> _first("['Mill Lane', 'High Street']"), _first("Mill Lane")
    ('Mill Lane', 'Mill Lane')
    """
    listed = re.match(r"""\[(['"])(.*?)\1[,\]]""", value)
    return listed[2] if listed else value
