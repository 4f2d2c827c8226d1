"""Many queries on one graph, by contraction hierarchies (see contraction.py).

Some shortest path climbs from the start to ever more important nodes, perhaps crosses the core, and
descends to the goal. So both ends climb, and a table joins them in the core. If the core is too
large for a table, bidirectional Dijkstra does.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import inf, isqrt

from astarlab.core.gradual import at_once
from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.fast.graph.arcs import MAX_EXACT_COST, Adjacency, cheapest_arcs, frozen, solved
from astarlab.fast.graph.contraction import MAX_PAIRS, Contraction
from astarlab.fast.graph.core_table import CoreTable, Entries
from astarlab.fast.graph.ends import Trip
from astarlab.fast.graph.sweep import NO_NODE, Ends, Sweep, SweepPool, bidirectional_dijkstra
from astarlab.worlds.graph.graph import Graph

Arc = tuple[int, int]
Unpacked = tuple[tuple[Node, ...], tuple[float, ...]]  # the nodes entered, and each step's cost

MAX_UNPACKED_STEPS = 32  # a shortcut of up to this many steps is kept unpacked

# The table has a row and a column for each node of the core. So it grows in step with the graph if
# the core is a few times the square root of the graph's size.
CORE_FACTOR, MAX_CORE = 5, 1000  # contraction stops at the smaller of the two
MAX_CORE_FACTOR = 12  # if it has to stop before this, there is no table
MAX_TABLE = 2500  # nodes; their table takes 50 MB


def build(graph: Graph) -> Callable[[Node, Node], Result[Node]]:
    """A function that gives shortest paths in the graph as it is now.

    >>> solve = build(Graph.from_edges([("A", "B", 3), ("B", "C", 4), ("A", "C", 9)]))
    >>> solve("A", "C").path
    ['A', 'B', 'C']
    """
    return Hierarchy(graph)


class Hierarchy:
    def __init__(
        self, graph: Graph, max_pairs: int = MAX_PAIRS, max_table: int = MAX_TABLE
    ) -> None:
        self._graph, self._numbers = graph, graph.moves.numbering
        root = isqrt(self._numbers.size)
        core_size = min(CORE_FACTOR * root, MAX_CORE, max_table)
        contraction = Contraction(*cheapest_arcs(graph), max_pairs, core_size)
        self._forward, self._backward = frozen(contraction.leaving), frozen(contraction.entering)
        self._in_core = [True] * self._numbers.size
        for node in contraction.order:
            self._in_core[node] = False
        core = [node for node, in_core in enumerate(self._in_core) if in_core]
        total = sum(cost for node in core for _, cost in self._forward[node])
        has_table = len(core) <= min(max_table, MAX_CORE_FACTOR * root) and total < MAX_EXACT_COST
        self._table = CoreTable(core, self._forward) if has_table else None
        self._sweeps = SweepPool(self._numbers.size)
        self._short_arcs: dict[Arc, Unpacked] = {}
        self._middles: dict[Arc, int] = {}  # the middle node of each longer shortcut
        self._record_arcs(contraction)

    def __call__(self, start: Node, goal: Node) -> Result[Node]:
        if start == goal:
            return solved([start], [], 1)
        trip = Trip(self._graph, start, goal)
        return trip.result(*self._search(trip.sources, trip.targets))

    def costs(self, starts: Sequence[Node], goals: Sequence[Node]) -> list[list[float]] | None:
        """Each end climbs once, and not once for each pair (Knopp and others, 2007).

        None if the core has no table, or an end is a stop.
        """
        space, number, table = self._graph.moves, self._numbers.number, self._table
        if not table or not all(end in self._graph for end in (*starts, *goals)):
            return None
        # For each node below the core, the goals that can be reached by going down from it.
        buckets: dict[int, list[tuple[int, float]]] = defaultdict(list)
        exits = []
        for column, goal in enumerate(goals):
            below, at_core = self._climbed(
                dict.fromkeys(map(number, space.states_at(goal)), 0), self._backward, self._forward
            )
            exits.append(at_core)
            for node, cost in below:
                buckets[node].append((column, cost))
        across, rows = table.costs_to(exits), []
        for start in starts:
            below, at_core = self._climbed({number(start): 0}, self._forward, self._backward)
            rows.append(row := across(at_core))
            for node, first in below:
                for column, rest in buckets.get(node, ()):
                    if first + rest < row[column]:
                        row[column] = first + rest
        return rows

    def _climbed(
        self, origins: Ends, upward: Adjacency, downward: Adjacency
    ) -> tuple[list[tuple[int, float]], Entries]:
        """The nodes below the core that it reaches, with their costs, and its ways into it."""
        sweep, idle = self._sweeps.borrow(origins), self._sweeps.borrow({})
        self._climb(sweep, idle, upward, downward)
        found = [(node, sweep.cost[node]) for node in sweep.seen], sweep.frontier
        self._sweeps.give_back(sweep, idle)
        return found

    def _search(self, sources: Ends, targets: Ends) -> tuple[list[Node], list[float], int]:
        forward, backward = self._forward, self._backward
        ahead, behind = self._sweeps.borrow(sources), self._sweeps.borrow(targets)
        self._climb(ahead, behind, forward, backward)
        best, meeting = self._climb(behind, ahead, backward, forward)
        if self._table:
            outline = self._across_core(self._table, ahead, behind, best, meeting)
        else:
            outline = at_once(
                bidirectional_dijkstra(ahead, behind, forward, backward, best, meeting)
            )
        expanded = len(ahead.seen) + len(behind.seen)
        self._sweeps.give_back(ahead, behind)
        return (*self._unpacked(outline), expanded) if outline else ([], [], expanded)

    def _climb(
        self, this: Sweep, other: Sweep, upward: Adjacency, downward: Adjacency
    ) -> tuple[float, int]:
        """Search up to the core, whose nodes stay in the frontier. Return the best meeting yet."""
        frontier, cost, parent, mark_seen = this.frontier, this.cost, this.parent, this.seen.append
        in_core, other_cost = self._in_core, other.cost
        best, meeting = inf, NO_NODE
        entrances = set()
        while frontier and frontier[0][0] < best:
            g, node = heappop(frontier)
            if g > cost[node]:
                continue
            if g + other_cost[node] < best:
                best, meeting = g + other_cost[node], node
            if in_core[node]:
                entrances.add(node)
                continue
            mark_seen(node)
            for higher, step in downward[node]:
                if cost[higher] + step < g:
                    break  # a way down to this node is cheaper, so no shortest path goes up from it
            else:
                for higher, step in upward[node]:
                    if (new := g + step) < cost[higher]:
                        cost[higher], parent[higher] = new, node
                        if in_core[higher]:
                            entrances.add(higher)
                        else:
                            heappush(frontier, (new, higher))
        # What is left in the frontier costs `best` or more, so it will never be expanded.
        for node in entrances:
            frontier.append((cost[node], node))
            if cost[node] + other_cost[node] < best:
                best, meeting = cost[node] + other_cost[node], node
        heapify(frontier)
        return best, meeting

    def _across_core(
        self, table: CoreTable, ahead: Sweep, behind: Sweep, best: float, meeting: int
    ) -> list[int]:
        entrances, exits = (
            [(g, node) for g, node in end.frontier if g < best and g == end.cost[node]]
            for end in (ahead, behind)
        )
        way = table.crossing(entrances, exits, best) or [meeting]
        return ahead.trail(way[0])[::-1] + way[1:] + behind.trail(way[-1])[1:]

    def _unpacked(self, outline: list[int]) -> tuple[list[Node], list[float]]:
        """The states and step costs along a path that takes shortcuts."""
        path = [self._numbers.node(outline[0])]
        steps: list[float] = []
        pending = list(pairwise(outline))[::-1]
        while pending:
            arc = pending.pop()
            if unpacked := self._short_arcs.get(arc):
                path += unpacked[0]
                steps += unpacked[1]
            else:
                middle = self._middles[arc]
                pending += (middle, arc[1]), (arc[0], middle)
        return path, steps

    def _record_arcs(self, contraction: Contraction) -> None:
        """Record the arcs in the order of removal, so a shortcut comes after its two halves."""
        for node in contraction.order:
            for head, cost in self._forward[node]:
                self._record((node, head), cost, contraction)
            for tail, cost in self._backward[node]:
                self._record((tail, node), cost, contraction)
        for node, in_core in enumerate(self._in_core):
            if in_core:
                for head, cost in self._forward[node]:
                    self._record((node, head), cost, contraction)

    def _record(self, arc: Arc, cost: float, contraction: Contraction) -> None:
        (tail, head), short_arcs = arc, self._short_arcs
        middle = contraction.bypassed.get(arc)
        if middle is None:
            short_arcs[arc] = (self._numbers.node(head),), (cost,)
            return
        first, second = short_arcs.get((tail, middle)), short_arcs.get((middle, head))
        if first and second and len(first[0]) + len(second[0]) <= MAX_UNPACKED_STEPS:
            short_arcs[arc] = first[0] + second[0], first[1] + second[1]
        else:
            self._middles[arc] = middle
