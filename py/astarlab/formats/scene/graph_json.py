"""A graph as the plain data of the scene format, and back."""

import math
from typing import Any

from astarlab.core.errors import AstarlabError, choose
from astarlab.core.gradual import Gradual, at_once, batches
from astarlab.core.limits import MAX_EDGES, MAX_NODES, require_at_most
from astarlab.core.nodes import Node
from astarlab.formats.options import Options
from astarlab.formats.scene.street_json import STREET_KEYS, rules_data, source_data, with_streets
from astarlab.formats.scene.world_json import node_id
from astarlab.formats.text.json_values import (
    as_flag,
    as_list,
    as_number,
    as_object,
    as_row,
    as_text,
    wrong,
)
from astarlab.worlds.graph.edges import Edge, Road, checked_point
from astarlab.worlds.graph.graph import Graph

COORDINATES = {"plane": False, "earth": True}
INFINITE = "inf"  # JSON has no such number
GRAPH_KEYS = ("nodes", "edges", "columns", "roads", "labels", "table", "table_goal")
ABOUT_KEYS = ("coordinates", "schematic", "unit", "credit")


def graph_data(graph: Graph) -> dict[str, Any]:
    positions = graph.positions
    roads = {
        road: at for at, road in enumerate(dict.fromkeys(e.road for e in graph.edges if e.road))
    }

    def row(edge: Edge) -> tuple[Any, ...]:
        return (*edge[:4], roads[edge.road]) if edge.road else edge[: 4 if edge.directed else 3]

    optional = {
        "labels": list(graph.labels.items()),
        "roads": [road if road.line else road[:3] for road in roads],
        "credit": graph.credit,
    }
    return {
        "coordinates": "earth" if graph.geographic else "plane",
        "schematic": bool(graph.schematic),
        "unit": graph.unit,
        "nodes": [(node_id(node), *positions.get(node, ())) for node in graph.nodes],
        "edges": list(map(row, graph.edges)),
        "table": table_rows(graph),
        "table_goal": graph.table_goal,
        **{key: value for key, value in optional.items() if value},
        **rules_data(graph),
        **source_data(graph),
    }


def graph_from(value: Any, options: Options | None = None) -> Graph:
    return at_once(graph_gradually(value))


def graph_gradually(value: Any) -> Gradual[Graph]:
    data = as_object(value, "the graph", GRAPH_KEYS + ABOUT_KEYS + STREET_KEYS)
    if "columns" in data:
        from astarlab.formats.scene.street_columns import as_rows  # only streets need it

        if "nodes" in data or "edges" in data:
            raise AstarlabError('a graph has "columns" in place of "nodes" and "edges", not both')
        data = as_rows(data)
    graph = Graph(
        geographic=choose(COORDINATES, data.get("coordinates", "plane"), "kind of coordinates"),
        schematic=as_flag(data.get("schematic", False), '"schematic"'),
        unit=as_text(data.get("unit", ""), '"unit"'),
    )
    nodes, edges = as_list(data.get("nodes", []), '"nodes"'), as_list(data.get("edges"), '"edges"')
    require_at_most(MAX_NODES, len(nodes), "nodes")
    require_at_most(MAX_EDGES, len(edges), "edges")
    for rows in batches(nodes):
        _add_nodes(graph, rows)
        yield
    roads: list[Road] = []
    for rows in batches(as_list(data.get("roads", []), '"roads"')):
        roads += map(_road, rows)
        yield
    for rows in batches(edges):
        _add_edges(graph, rows, roads, nodes_are_listed=bool(nodes))
        yield
    graph.credit = as_text(data.get("credit", ""), '"credit"')
    for row in as_list(data.get("labels", []), '"labels"'):
        node, label = as_row(row, "a label", (2,), "[id, text]")
        graph.labels[graph.node(node_id(node), "the labelled node")] = as_text(label, "a label")
    table_goal = data.get("table_goal")
    graph.set_table(
        _table(as_list(data.get("table", []), '"table"')),
        None if table_goal is None else node_id(table_goal),
    )
    return with_streets(graph, data, node_id)


def _add_nodes(graph: Graph, rows: list[Any]) -> None:
    for row in rows:
        name, *place = as_row(row, "a node", (1, 3), "[id] or [id, x, y]")
        node = node_id(name)
        if node in graph:
            raise AstarlabError(f"node {node!r} is listed twice")
        graph.add_node(node)
        if place:
            x, y = (as_number(value, f"a coordinate of {node!r}") for value in place)
            graph.add_node(node, (x, y))


def _road(row: Any) -> Road:
    name, kind, speed, *line = as_row(row, "a road", (3, 4), "[name, kind, km/h]")
    if not 0 < as_number(speed, "a road's speed") < math.inf:
        raise wrong(speed, "a road's speed", "above zero")
    bends = tuple(
        checked_point(bend, "a bend") for bend in as_list(line[0] if line else [], "a road's line")
    )
    return Road(as_text(name, "a road's name"), as_text(kind, "a road's kind"), speed, bends)


def _add_edges(graph: Graph, rows: list[Any], roads: list[Road], *, nodes_are_listed: bool) -> None:
    """If the nodes are listed, an edge to any other node is a mistake."""
    for row in rows:
        as_row(row, "an edge", (3, 4, 5), "[from, to, cost], then perhaps one-way and a road")
        source, target = node_id(row[0]), node_id(row[1])
        if nodes_are_listed:
            graph.node(source, "the edge's end")
            graph.node(target, "the edge's end")
        directed = len(row) > 3 and as_flag(row[3], "an edge's one-way flag")
        if len(row) == 5 and not (type(row[4]) is int and 0 <= row[4] < len(roads)):
            raise wrong(row[4], "an edge's road", 'a place in "roads"')
        cost, road = as_number(row[2], "an edge's cost"), roads[row[4]] if row[4:] else None
        graph.add_edge(source, target, cost, directed=directed, road=road)


def table_rows(graph: Graph) -> list[tuple[Node, float | str]]:
    return [(node, INFINITE if h == math.inf else h) for node, h in graph.table.items()]


def _table(rows: list[Any]) -> dict[Node, float]:
    table = {}
    for row in rows:
        name, h = as_row(row, 'a row of "table"', (2,), "[id, h]")
        node = node_id(name)
        if node in table:
            raise AstarlabError(f"the table lists {node!r} twice")
        table[node] = math.inf if h == INFINITE else as_number(h, f"h of {node!r}")
    return table
