"""Bidirectional Dijkstra over numbered nodes. Each of its two halves is a `Sweep`."""

from heapq import heappop, heappush
from math import inf

from astarlab.core.gradual import SLICE, Slices
from astarlab.fast.graph.arcs import Adjacency

NO_NODE = -1
Ends = dict[int, float]  # the nodes at which a search begins or ends, each with a cost of its own


class Sweep:
    """What a search from one end knows. Every node with a cost is in `seen` or in `frontier`."""

    def __init__(self, size: int) -> None:
        self.cost = [inf] * size
        self.parent = [NO_NODE] * size
        self.frontier: list[tuple[float, int]] = []
        self.seen: list[int] = []

    def trail(self, node: int) -> list[int]:
        """The nodes from this one back to an origin."""
        parent, trail = self.parent, []
        while node != NO_NODE:
            trail.append(node)
            node = parent[node]
        return trail

    def clear(self) -> None:
        cost = self.cost
        for node in self.seen:
            cost[node] = inf
        for _, node in self.frontier:
            cost[node] = inf
        self.seen, self.frontier = [], []


class SweepPool:
    """A pool of sweeps to use again, so a short query does not make lists as long as the graph.

    Only one query uses a sweep at a time. An interrupted query never returns its sweep to the pool.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._spare: list[Sweep] = []

    def borrow(self, origins: Ends) -> Sweep:
        try:
            sweep = self._spare.pop()
        except IndexError:
            sweep = Sweep(self._size)
        for origin, cost in origins.items():
            sweep.cost[origin], sweep.parent[origin] = cost, NO_NODE
            heappush(sweep.frontier, (cost, origin))
        return sweep

    def give_back(self, *sweeps: Sweep) -> None:
        for sweep in sweeps:
            sweep.clear()
            self._spare.append(sweep)


def bidirectional_dijkstra(
    ahead: Sweep,
    behind: Sweep,
    forward: Adjacency,
    backward: Adjacency,
    best: float = inf,
    meeting: int = NO_NODE,
) -> Slices[list[int]]:
    """Bidirectional Dijkstra (Pohl, 1971): a shortest path between the origins, or [].

    `best` is the cost of the best path that is known so far, and its halves join at `meeting`.
    """
    sides = (ahead, behind, forward), (behind, ahead, backward)
    while ahead.frontier and behind.frontier:
        this, other, arcs = sides[len(behind.frontier) < len(ahead.frontier)]
        frontier, cost, parent, mark_seen = this.frontier, this.cost, this.parent, this.seen.append
        other_cost, other_radius = other.cost, other.frontier[0][0]
        # Expand several nodes of the smaller frontier, because changing sides takes time too.
        before = len(this.seen)
        for _ in range(min(1 + before // 8, 2 * SLICE)):
            if not frontier:
                break
            if frontier[0][0] + other_radius >= best:
                return _joined(ahead, behind, meeting)
            g, node = heappop(frontier)
            if g > cost[node]:
                continue
            mark_seen(node)
            for neighbour, step in arcs[node]:
                if (new := g + step) < cost[neighbour]:
                    cost[neighbour], parent[neighbour] = new, node
                    heappush(frontier, (new, neighbour))
                    if new + other_cost[neighbour] < best:
                        best, meeting = new + other_cost[neighbour], neighbour
        yield len(this.seen) - before
    return _joined(ahead, behind, meeting)


def _joined(ahead: Sweep, behind: Sweep, meeting: int) -> list[int]:
    return ahead.trail(meeting)[::-1] + behind.trail(meeting)[1:]
