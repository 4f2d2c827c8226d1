"""The part of a graph in which every node can reach every other."""

from astarlab.worlds.graph import Arcs, Graph, Node

TRIES = 16


def main_part(graph: Graph) -> set[Node]:
    """The largest strongly connected part that a few evenly spread nodes belong to."""
    return graph.derived(_main_part)


def reachable(arcs: Arcs, source: Node) -> set[Node]:
    seen, waiting = {source}, [source]
    while waiting:
        for other, _ in arcs[waiting.pop()]:
            if other not in seen:
                seen.add(other)
                waiting.append(other)
    return seen


def _main_part(graph: Graph) -> set[Node]:
    nodes = list(graph.nodes)
    largest: set[Node] = set()
    for seed in nodes[:: max(1, len(nodes) // TRIES)]:
        if 2 * len(largest) > len(nodes):
            break
        if seed not in largest:
            part = reachable(graph.arcs, seed) & reachable(graph.arcs_in, seed)
            largest = max(largest, part, key=len)
    return largest
