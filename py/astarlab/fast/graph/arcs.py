"""From a graph to arcs between numbered nodes, and from a path back to a `Result`."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from math import inf
from operator import add, itemgetter
from typing import Any

from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.worlds.graph.edges import Edge
from astarlab.worlds.graph.graph import Graph

Adjacency = list[Sequence[tuple[int, float]]]  # for each node, its (neighbour, cost) pairs
CostTables = list[dict[int, float]]  # the same, in a form that can be looked up and changed

MAX_EXACT_COST = 2**52  # up to this, floats add whole numbers exactly


def every_arc(graph: Graph) -> tuple[Adjacency, Adjacency]:
    """The arcs out of and into each state."""
    (size, number, _), edges = graph.moves.numbering, _safe_to_add(graph.moves.rows)
    leaving: list[Any] = [[] for _ in range(size)]
    if not any(map(itemgetter(3), edges)):  # all are two-way
        for source, target, cost, _, _ in edges:
            leaving[tail := number(source)].append((head := number(target), cost))
            leaving[head].append((tail, cost))
        return leaving, leaving[:]
    entering: list[Any] = [[] for _ in range(size)]
    for source, target, cost, directed, _ in edges:
        leaving[tail := number(source)].append(onward := (head := number(target), cost))
        entering[head].append(back := (tail, cost))
        if not directed:
            leaving[head].append(back)
            entering[tail].append(onward)
    return leaving, entering


def cheapest_arcs(graph: Graph) -> tuple[CostTables, CostTables]:
    """The same, with only the cheapest of parallel arcs, and no loops."""
    sides: tuple[CostTables, CostTables] = [], []
    for tables, arcs in zip(sides, every_arc(graph), strict=True):
        for node, steps in enumerate(arcs):
            tables.append(table := dict[int, float]())
            for other, cost in steps:
                if other != node and cost < table.get(other, inf):
                    table[other] = cost
    return sides


def _safe_to_add(edges: Sequence[Edge]) -> Sequence[Edge]:
    """Do not mix floats with huge ints: above 2⁵³, adding 0.0 can make an int smaller."""
    if sum(map(itemgetter(2), edges)) < MAX_EXACT_COST:
        return edges
    whole = [cost for cost in map(itemgetter(2), edges) if type(cost) is int]
    if len(whole) == len(edges) or sum(whole) < MAX_EXACT_COST:
        return edges
    return [Edge(edge[0], edge[1], float(edge[2]), edge[3]) for edge in edges]


def frozen(tables: CostTables) -> Adjacency:
    """Tuples are the quickest to loop over."""
    return [tuple(table.items()) for table in tables]


def solved(path: list[Node], steps: Sequence[float], expanded: int) -> Result[Node]:
    """`steps` holds the cost of each arc of the path."""
    # `sum` corrects its rounding from Python 3.12 on, and would differ from the last running cost.
    cost = reduce(add, steps, 0)
    return Result(path, cost, expanded, running_costs=lambda: list(accumulate(steps, initial=0)))


def without_cycles(path: list[Node], steps: list[float]) -> tuple[list[Node], list[float]]:
    """A path that was joined from pieces can contain a cycle of cost 0."""
    if len(set(path)) == len(path):
        return path, steps
    last_visit = {node: at for at, node in enumerate(path)}
    kept = [last_visit[path[0]]]
    while kept[-1] < len(steps):
        kept.append(last_visit[path[kept[-1] + 1]])
    return [path[at] for at in kept], [steps[at] for at in kept[:-1]]
