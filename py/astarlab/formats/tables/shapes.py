"""Which dicts and lists are graphs or tables of nodes, and their rows."""

import math
import re
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_EDGES, require_at_most
from astarlab.formats.scripts.listings import GRID_NAME
from astarlab.formats.scripts.script import ADDED_EDGES
from astarlab.formats.tables import cities
from astarlab.formats.tables.ends import is_numbered_list, named_ends
from astarlab.formats.tables.layout import Direction, GraphTable, cell_of, table_of_records
from astarlab.formats.text.source import OPENING_LINES
from astarlab.formats.text.table import readings
from astarlab.reading.columns import key
from astarlab.reading.edge_lists import is_keyed_by_edges, neighbour_edges

EDGE_LISTS = re.compile(r"edge|link|road|arc|connection|route|flight", re.IGNORECASE)
NEIGHBOUR_KEYS = {"neighbors", "neighbours", "edges", "connections", "adjacent", "children"}
POSITIONS = re.compile(r".*(pos|coord|loc).*")
MAX_ITEMS = 6  # in the tuple of one edge
Records = list[dict[str, Any]]


def table_of(records: Records, **about: Any) -> GraphTable:
    return table_of_records(enumerate(records, 1), row_word="entry", **about)


def graph_in_dict(name: str, value: Any, depth: int) -> GraphTable | None:
    if not isinstance(value, dict) or not value:
        return None
    if POSITIONS.search(key(name)) and node_records(value):
        return None
    try:
        edges = list(neighbour_edges(value))
    except AstarlabError:
        return None
    if is_keyed_by_edges(value):
        if not (EDGE_LISTS.search(name) or all(isinstance(source, str) for source, *_ in edges)):
            return None  # the costs of a grid's cells
        nodes, direction = [], Direction.BY_PAIRS
    else:
        nodes, direction = list(map(cell_of, value)), Direction.ONE_WAY
        reached = set(nodes).intersection(cell_of(target) for _, target, _ in edges)
        if "graph" in key(name):  # a cost may stand before its node
            reached |= {cell_of(about.get("cost")) for *_, about in edges}.intersection(nodes)
        # The stations of metro lines are no neighbours, even if one is called like a line.
        leads_on = bool(reached) and (4 * len(reached) > len(nodes) or "graph" in key(name))
        is_plain = all(
            isinstance(to, str) and _is_number(about.get("cost")) for _, to, about in edges
        )
        is_alone = depth == 0 and (not name or "graph" in key(name)) and not node_records(value)
        if len(nodes) == 1 and any(a == b and about == {"cost": 0} for a, b, about in edges):
            return None  # the distances to one goal, which is among them
        if not (edges and (leads_on or (is_plain and is_alone))):
            return None
    require_at_most(MAX_EDGES, len(edges), "edges")
    records = [
        {"from": source, "to": target} | flat(about)
        for source, target, about in edges
        if about.get("cost") != math.inf
    ]
    has_pairs = any(isinstance(near, list | tuple) for near in value.values())
    return table_of(records, nodes=nodes, direction=direction, has_header=not has_pairs)


def graph_in_list(name: str, value: Any) -> GraphTable | None:
    if not isinstance(value, list | tuple) or not value:
        return None
    if all(isinstance(item, dict) for item in value):
        if not named_ends([key(each) for item in value[:OPENING_LINES] for each in flat(item)]):
            return None
        records = list(map(flat, value))
    elif all(isinstance(item, list | tuple) and 2 <= len(item) <= MAX_ITEMS for item in value):
        if len(value[0]) > 3 and not (EDGE_LISTS.search(name) and isinstance(value[0][0], str)):
            return None
        records = [{"from": a, "to": b} | _named(others) for a, b, *others in value]
        has_names = all(
            isinstance(end, str) and end[:1].isalpha() for item in value for end in item[:2]
        )
        has_costs = all(
            len(item) == 3 and (isinstance(item[2], dict) or readings(cell_of(item[2])))
            for item in value
        )
        is_pairs = not name and all(len(item) == 2 for item in value)
        # Three rows of three numbers may well be a square matrix.
        is_numbered = has_costs and len(value) > 3 and not GRID_NAME.search(name)
        is_numbered = is_numbered and is_numbered_list([(str(a), str(b)) for a, b, _ in value])
        if not (EDGE_LISTS.search(name) or is_numbered or (has_names and (has_costs or is_pairs))):
            return None
    else:
        return None
    require_at_most(MAX_EDGES, len(records), "edges")
    direction = Direction.UNKNOWN if name.startswith(ADDED_EDGES) else Direction.BY_PAIRS
    return table_of(records, direction=direction, has_header=isinstance(value[0], dict))


def _named(values: list[Any]) -> dict[str, Any]:
    """The values after an edge's ends. A single number is its cost."""
    if len(values) == 1:
        return flat(values[0]) if isinstance(values[0], dict) else {"cost": values[0]}
    has_one_number = sum(map(_is_number, values)) == 1
    return {
        "cost" if has_one_number and _is_number(value) else str(at): value
        for at, value in enumerate(values, 3)
    }


def edges_by_name(name: str, value: Any) -> GraphTable | None:
    """Records that are called edges, but whose keys do not say which two are the ends."""
    if name not in ("edges", "links") or not isinstance(value, list) or not value:
        return None
    if not all(isinstance(item, dict) and len(item) > 1 for item in value):
        return None
    require_at_most(MAX_EDGES, len(value), "edges")
    return table_of(list(map(flat, value)), holds="edges")


def is_list_of_neighbours(value: Any) -> bool:
    """Whether it is like `[[(1, 30)], [(0, 30)]]` or `[[1], [0]]`: each node's neighbours."""
    if not (isinstance(value, list) and all(isinstance(pairs, list) for pairs in value)):
        return False
    if any(value) and all(type(node) is int for near in value for node in near):
        edges = [(at, node) for at, near in enumerate(value) for node in near]
        pairs = {(a, b) for a, b in edges if a != b and b in range(len(value))}
        # Rows of equal length could be edges, or a matrix.
        is_telling = len(set(map(len, value))) > 1 or all((b, a) in pairs for a, b in pairs)
        return len(pairs) == len(edges) and is_telling
    return any(value) and all(
        _is_point(pair) and pair[0] in range(len(value)) for pairs in value for pair in pairs
    )


def is_adjacency_data(value: dict[Any, Any]) -> bool:
    """Whether it has a list of nodes and a list of their neighbours, as networkx writes them."""
    nodes, lists = value.get("nodes"), value.get("adjacency")
    if not (isinstance(nodes, list) and isinstance(lists, list) and len(nodes) == len(lists)):
        return False
    return all(isinstance(node, dict) and isinstance(node.get("id"), str | int) for node in nodes)


def listed_nodes(listed: list[Any], on_edges: set[str]) -> Records:
    """Where edges give their ends as places in this list, a node's own name is its label."""
    records = [flat(item) if isinstance(item, dict) else {"id": item} for item in listed]
    if not records:
        return []
    name = next((each for each in cities.NAMES if each in records[0]), None)
    if not on_edges.isdisjoint(cell_of(record.get(name or "")) for record in records):
        return records
    if not on_edges <= set(map(str, range(len(records)))):
        return []
    return [
        {"id": at, "label": record.get(name or "label")}
        | {k: v for k, v in record.items() if k not in (name, "id", "label")}
        for at, record in enumerate(records)
    ]


def node_records(value: Any) -> Records:
    """A dict that gives each node a number, a position or named values. Empty for any other."""
    if not isinstance(value, dict):
        return []
    if all(map(_is_number, value.values())):
        return [{"node": node, "h": h} for node, h in value.items()]
    if all(map(_is_point, value.values())):
        return [{"node": node, "x": x, "y": y} for node, (x, y) in value.items()]
    if all(isinstance(about, dict) for about in value.values()):
        records = [{"node": node} | flat(about) for node, about in value.items()]
        if cities.is_header([key(name) for name in records[0]]):
            return records
    return []


def holds_neighbours(about: Any) -> bool:
    return (
        isinstance(about, dict)
        and any(isinstance(about.get(name), dict | list) for name in NEIGHBOUR_KEYS)
        and "nodes" not in about
    )


def flat(record: Any) -> dict[str, Any]:
    """A record's values, with those of the records inside it, as Cytoscape and others nest them."""
    flat: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, dict) and name in ("source", "target"):
            flat[name] = value.get("id")
        elif isinstance(value, dict):
            flat |= {cell_of(inner): item for inner, item in value.items()}
        elif name in ("pos", "position") and _is_point(value):
            flat["x"], flat["y"] = value
        else:
            flat[cell_of(name)] = value
    return flat


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _is_point(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and all(map(_is_number, value))
