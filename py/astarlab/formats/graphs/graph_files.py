"""What the readers and writers of graphs share."""

from collections.abc import Callable

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.wording import node_name, plural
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
