"""A graph as `auto` searches it. It follows the edits of single edges."""

from collections import defaultdict
from math import dist, inf
from typing import Any

from astarlab.core.distances import Point, on_unit_sphere
from astarlab.core.lazy import OnDemand
from astarlab.core.nodes import Node
from astarlab.fast.graph.arcs import MAX_EXACT_COST, Adjacency, every_arc
from astarlab.fast.graph.sweep import SweepPool
from astarlab.worlds.derived import Patchable, derived
from astarlab.worlds.graph.edges import Edge, EdgeEdit
from astarlab.worlds.graph.graph import Graph

# If h is less than this share of the true costs, bidirectional Dijkstra is quicker than A*.
MIN_H_SHARE = 0.6


class NumberedGraph(Patchable):
    def __init__(self, graph: Graph) -> None:
        self.forward, self.backward = every_arc(graph)
        self.sweeps = SweepPool(len(self.forward))
        # Only `patch` needs these two, so the first edit fills them.
        self._between: dict[frozenset[Node], list[Edge]] = defaultdict(list)
        self._total_cost = 0.0

    def patch(self, graph: Graph, edit: EdgeEdit) -> bool:
        added = filter(None, [edit.new]) if self._between else graph.edges
        if edit.old and self._between:
            self._between[frozenset(edit.old[:2])].remove(edit.old)
        for edge in added:
            self._between[frozenset(edge[:2])].append(edge)
            self._total_cost += edge.cost
        for edge in filter(None, edit):
            if edge.source != edge.target:
                self._renew_arc(graph, edge.source, edge.target)
                self._renew_arc(graph, edge.target, edge.source)
        return self._total_cost < MAX_EXACT_COST

    def _renew_arc(self, graph: Graph, source: Node, target: Node) -> None:
        edges = self._between[frozenset((source, target))]
        costs = [edge.cost for edge in edges if edge.source == source or not edge.directed]
        tail, head = map(graph.numbering.number, (source, target))
        _set_arc(self.forward, tail, head, min(costs, default=inf))
        _set_arc(self.backward, head, tail, min(costs, default=inf))


def _set_arc(arcs: Adjacency, node: int, neighbour: int, cost: float) -> None:
    others = [arc for arc in arcs[node] if arc[0] != neighbour]
    arcs[node] = [*others, (neighbour, cost)] if cost < inf else others


def changed_arcs(graph: Graph, changes: Any) -> tuple[Any, Any]:
    """The forward and backward arcs of a view. Each is worked out when a search asks for it."""
    numbered, space = derived(graph, NumberedGraph), graph.moves
    _, number, state_of = space.numbering
    changed = set(map(number, space.states_of([*changes.blocked, *changes.extra])))
    sides = numbered.forward, numbered.backward
    near = changed.union(other for at in changed for arcs in sides for other, _ in arcs[at])

    def place(at: int) -> Node:
        return space.place(state_of(at))

    def lazily(arcs: Adjacency, *, is_forward: bool) -> OnDemand:
        steps = changes.applied_to(arcs.__getitem__, place, is_forward=is_forward)
        return OnDemand(steps if changes.step else lambda at: steps(at) if at in near else arcs[at])

    return lazily(numbered.forward, is_forward=True), lazily(numbered.backward, is_forward=False)


class StraightLines(Patchable):
    """No route costs less than `scale` times the straight line between its ends' `points`."""

    def __init__(self, graph: Graph) -> None:
        self.points: list[tuple[float, ...]] = []
        self.scale, self._all_spans, self._all_costs = inf, 0.0, 0.0
        positions, moves = graph.positions, graph.moves
        if len(positions) < len(graph.nodes):
            return
        nodes = map(moves.place, moves.arcs) if moves.splits_nodes else graph.nodes
        self.points = points = [as_point(graph, positions[node]) for node in nodes]
        for point, arcs in zip(points, derived(graph, NumberedGraph).forward, strict=True):
            for neighbour, cost in arcs:
                self._all_costs += cost
                if span := dist(point, points[neighbour]):
                    self._all_spans += span
                    self.scale = min(self.scale, cost / span)

    @property
    def is_useful(self) -> bool:
        return self.scale < inf and self.scale * self._all_spans > MIN_H_SHARE * self._all_costs

    def patch(self, graph: Graph, edit: EdgeEdit) -> bool:
        if self.points and edit.new:
            ends = (self.points[graph.numbering.number(node)] for node in edit.new[:2])
            if span := dist(*ends):
                self.scale = min(self.scale, edit.new.cost / span)
        return True


def as_point(graph: Graph, position: Point) -> tuple[float, ...]:
    """A position in a form that `math.dist` can measure."""
    return on_unit_sphere(position) if graph.geographic else position
