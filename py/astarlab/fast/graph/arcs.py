"""From a graph to arcs between numbered nodes, and from a path back to a `Result`."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from math import inf
from operator import add

from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.worlds.graph.edges import Edge
from astarlab.worlds.graph.graph import Graph

Adjacency = list[tuple[tuple[int, float], ...]]  # for each node, its (neighbour, cost) pairs
CostTables = list[dict[int, float]]  # the same, in a form that can be looked up and changed

MAX_EXACT_COST = 2**52  # up to this, floats add whole numbers exactly


def cheapest_arcs(graph: Graph) -> tuple[CostTables, CostTables]:
    """The arcs out of and into each state. Only the cheapest of parallel arcs, and no loops."""
    numbers = graph.moves.numbering
    number = numbers.number
    leaving: CostTables = [{} for _ in range(numbers.size)]
    entering: CostTables = [{} for _ in range(numbers.size)]
    for source, target, cost, directed, _ in _safe_to_add(graph.moves.edges):
        tail, head = number(source), number(target)
        if tail == head:
            continue
        if cost < leaving[tail].get(head, inf):
            leaving[tail][head] = entering[head][tail] = cost
        if not directed and cost < leaving[head].get(tail, inf):
            leaving[head][tail] = entering[tail][head] = cost
    return leaving, entering


def _safe_to_add(edges: Sequence[Edge]) -> Sequence[Edge]:
    """Do not mix floats with huge ints: above 2⁵³, adding 0.0 can make an int smaller."""
    whole = [edge.cost for edge in edges if type(edge.cost) is int]
    if len(whole) == len(edges) or sum(whole) < MAX_EXACT_COST:
        return edges
    return [edge._replace(cost=float(edge.cost)) for edge in edges]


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
