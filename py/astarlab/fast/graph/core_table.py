"""The cost between every two nodes of a hierarchy's core, so that a query need not search there.

This is the idea of transit nodes (Bast, Funke, Sanders and Schultes, 2007). It helps most in a
gridded city, which has no main roads, so that its most important nodes have very many shortcuts.
"""

from array import array
from collections.abc import Callable, Sequence
from functools import cache
from heapq import heappop, heappush
from math import inf
from operator import add
from random import Random

from astarlab.fast.graph.arcs import Adjacency
from astarlab.fast.graph.sweep import NO_NODE

Entries = Sequence[tuple[float, int]]  # nodes of the core, each after its cost

MAX_MERGES = 20  # finished rows that one new row is made from; further ones would cover too little
ROUNDING = 1 + 1e-9


class CoreTable:
    """Inside the table, a node is known by its place in `core`."""

    def __init__(self, core: list[int], forward: Adjacency) -> None:
        self._core = core
        self._place = place = {node: at for at, node in enumerate(core)}
        self._arcs = [tuple((place[head], cost) for head, cost in forward[node]) for node in core]
        self._rows: list[Sequence[float]] = [() for _ in core]
        # In a shuffled order, each node soon has finished rows on all its sides.
        for origin in Random(0).sample(range(len(core)), len(core)):
            self._rows[origin] = array("d", self._costs_from(origin))

    def crossing(self, entrances: Entries, exits: Entries, best: float) -> list[int]:
        """The nodes of the cheapest way from an entrance to an exit, if it is below `best`."""
        rows, (exit_costs, exit_places) = self._rows, self._useful(exits, is_exit=True)
        winner = None
        for first, near in (
            zip(*self._useful(entrances, is_exit=False), strict=True) if exits else ()
        ):
            totals = list(map(add, map(rows[near].__getitem__, exit_places), exit_costs))
            if first + (least := min(totals)) < best:
                best, winner = first + least, (near, exit_places[totals.index(least)])
        return self._way(*winner) if winner else []

    def costs_to(self, goals: Sequence[Entries]) -> Callable[[Entries], list[float]]:
        """Each goal is given by its exits. The function gives their costs from some entrances."""
        useful = [self._useful(exits, is_exit=True) for exits in goals]
        needed = list({place for _, places in useful for place in places})
        column_of = {place: column for column, place in enumerate(needed)}
        columns = [(costs, [column_of[place] for place in places]) for costs, places in useful]
        narrow_row = cache(lambda place: list(map(self._rows[place].__getitem__, needed)))

        def costs_from(entrances: Entries) -> list[float]:
            least = [inf] * len(needed)
            for first, place in zip(*self._useful(entrances, is_exit=False), strict=True):
                pairs = zip(least, narrow_row(place), strict=True)
                least = [old if old <= first + rest else first + rest for old, rest in pairs]
            at = least.__getitem__
            return [min(map(add, map(at, places), costs), default=inf) for costs, places in columns]

        return costs_from

    def _useful(self, entries: Entries, *, is_exit: bool) -> tuple[list[float], list[int]]:
        """Their costs and places. Most are useless, as going through a nearer one is as cheap."""
        rows, place, costs, places = self._rows, self._place, [], []
        left = sorted([(cost, place[node]) for cost, node in entries])
        while left:
            cost, near = left.pop(0)
            costs.append(cost)
            places.append(near)
            if is_exit:
                left = [other for other in left if other[0] < rows[other[1]][near] + cost]
            else:
                row = rows[near]
                left = [other for other in left if other[0] < cost + row[other[1]]]
        return costs, places

    def _costs_from(self, origin: int) -> list[float]:
        """Dijkstra, which need not go on past a node whose row is finished."""
        costs, merges = [inf] * len(self._core), 0
        costs[origin] = 0
        frontier: list[tuple[float, int]] = [(0, origin)]
        while frontier:
            g, node = heappop(frontier)
            if g > costs[node]:
                continue
            if merges < MAX_MERGES and (row := self._rows[node]):
                merges += 1
                pairs = zip(costs, row, strict=True)
                costs = [old if old <= g + onward else g + onward for old, onward in pairs]
                continue
            for neighbour, step in self._arcs[node]:
                if g + step < costs[neighbour]:
                    costs[neighbour] = g + step
                    heappush(frontier, (g + step, neighbour))
        return costs

    def _way(self, origin: int, target: int) -> list[int]:
        """A* with the table as its heuristic. That is exact, so it goes straight to the target."""
        rows, came_from = self._rows, dict[int, int]()
        frontier: list[tuple[float, float, int, int]] = [(0, 0, origin, NO_NODE)]
        limit = rows[origin][target] * ROUNDING
        while target not in came_from:
            _, minus_g, node, parent = heappop(frontier)
            if node not in came_from:
                came_from[node] = parent
                for neighbour, step in self._arcs[node]:
                    g = step - minus_g
                    if (f := g + rows[neighbour][target]) <= limit:
                        heappush(frontier, (f, -g, neighbour, node))
        way = []
        while target != NO_NODE:
            way.append(self._core[target])
            target = came_from[target]
        return way[::-1]
