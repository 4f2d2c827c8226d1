"""What the readers and writers of graphs share."""

import math
from collections.abc import Callable

from astarlab.core.distances import great_circle
from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.wording import node_name, plural
from astarlab.reading.columns import NO_COST, STRAIGHT_LINE, key
from astarlab.worlds.graph.graph import Graph


def size_note(graph: Graph) -> str:
    return f"{plural(len(graph.nodes), 'node')} and {plural(len(graph.edges), 'edge')}"


def direction_note(graph: Graph) -> str:
    one_way = sum(edge.directed for edge in graph.edges)
    if 0 < one_way < len(graph.edges):
        return f"{one_way:,} one-way and {len(graph.edges) - one_way:,} two-way"
    return "one-way" if one_way else "two-way"


def unplaced_notes(graph: Graph) -> list[str]:
    """A note if only some nodes have a position."""
    unplaced = [node for node in graph.nodes if node not in graph.positions]
    if not (unplaced and graph.positions):
        return []
    return [f"{plural(len(unplaced), 'node')} without one, such as {unplaced[0]}"]


def text_ids(graph: Graph, spell: Callable[[Node], str] = node_name) -> dict[Node, str]:
    """Give each node a text. Raise if two get the same, since they would be read as one."""
    nodes: dict[str, Node] = {}
    for node in graph.nodes:
        if (other := nodes.setdefault(spell(node), node)) is not node:
            raise AstarlabError(f"the nodes {other!r} and {node!r} would get the same name")
    return {node: text for text, node in nodes.items()}


def add_missing_costs(graph: Graph, wanted: str | None) -> list[str]:
    """For a graph whose costs came from no column. Return a note on what they are now."""
    placed = graph.positions
    unplaced = next((end for edge in graph.edges for end in edge[:2] if end not in placed), None)
    if key(wanted or "") != key(STRAIGHT_LINE):
        if wanted is None and graph.edges and unplaced is None and not graph.schematic:
            question = "the nodes have positions, but the edges have no costs"
            raise AmbiguousError(question, "cost", [STRAIGHT_LINE, NO_COST])
        return ["every edge costs 1"]
    if unplaced is not None:
        raise AstarlabError(f"{unplaced!r} has no position, so no straight line leads to it")
    for at, edge in enumerate(tuple(graph.edges)):
        a, b = placed[edge.source], placed[edge.target]
        cost = great_circle(a, b) / 1000 if graph.geographic else math.dist(a, b)
        graph.replace_edge(at, edge._replace(cost=cost))
    graph.unit = "km" if graph.geographic else ""
    return ["costs from the straight lines between the nodes"]
