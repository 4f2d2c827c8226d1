"""Which of many nodes is closest, without trying each of them."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from operator import itemgetter, sub

from astarlab.core.distances import on_unit_sphere
from astarlab.core.nodes import Estimate, Node
from astarlab.worlds.world import Ability, World

Place = tuple[float, ...]
MAX_LEAF_SIZE = 8  # in a group this small, trying all is quicker than halving it


class Box:
    def __init__(self, places: list[Place]) -> None:
        self.places = places
        self.spans = [(min(axis), max(axis)) for axis in zip(*places, strict=True)]

    @cached_property
    def halves(self) -> tuple["Box", "Box"]:
        widths = [high - low for low, high in self.spans]
        places = sorted(self.places, key=itemgetter(widths.index(max(widths))))
        return Box(places[: len(places) // 2]), Box(places[len(places) // 2 :])

    def distance(self, other: "Box") -> float:
        axes = zip(self.spans, other.spans, strict=True)
        return math.hypot(*[max(0, a[0] - b[1], b[0] - a[1]) for a, b in axes])


def closest_pair(world: World, some: Iterable[Node], others: Iterable[Node]) -> tuple[Node, Node]:
    """One of `some`, the first if several tie, and one of `others`. Neither may be empty.

    Each set is halved into smaller and smaller boxes, and two boxes that are further apart than the
    best pair so far are never opened (Gray and Moore's dual-tree search).
    """
    place: Callable[..., Place] = on_unit_sphere if world.has(Ability.EARTH) else tuple
    nodes = list(some)
    ranks = {place(world.position(nodes[rank])): rank for rank in reversed(range(len(nodes)))}
    there = {place(world.position(node)): node for node in others}
    best: tuple[float, int, Place] = (math.inf, len(nodes), ())

    def search(a: Box, b: Box) -> None:
        nonlocal best
        if max(len(a.places), len(b.places)) <= MAX_LEAF_SIZE:
            best = min(best, *[(math.dist(p, q), ranks[p], q) for p in a.places for q in b.places])
            return
        if len(a.places) > len(b.places):
            pairs = [(half.distance(b), half, b) for half in a.halves]
        else:
            pairs = [(a.distance(half), a, half) for half in b.halves]
        for distance, *pair in sorted(pairs, key=itemgetter(0)):
            if distance <= best[0]:
                search(*pair)

    search(Box(list(ranks)), Box(list(there)))
    return nodes[best[1]], there[best[2]]


class GoalGroup:
    """The least of the distances to many goals. `estimate_to(goal)` gives the distance to one.

    No goal is further from the group's centre than its radius. So by the triangle inequality, none
    is nearer to a node than the centre is, less the radius (Omohundro's ball tree).
    """

    def __init__(self, goals: Sequence[Node], estimate_to: Callable[[Node], Estimate]) -> None:
        self._estimate_to = estimate_to
        # Two goals that are far apart give the group an axis, along which it is halved.
        from_one = list(map(estimate_to(max(goals, key=estimate_to(goals[0]))), goals))
        from_other = list(map(estimate_to(goals[from_one.index(max(from_one))]), goals))
        along, to_ends = list(map(sub, from_one, from_other)), list(map(max, from_one, from_other))
        self._goals = [goals[at] for at in sorted(range(len(goals)), key=along.__getitem__)]
        self._to_centre = estimate_to(goals[to_ends.index(min(to_ends))])
        self._radius = max(map(self._to_centre, goals))

    def least(self, node: Node, best: float = math.inf) -> float:
        if len(self._goals) <= MAX_LEAF_SIZE:
            return min(best, *[estimate(node) for estimate in self._estimates])
        near, far = self._halves
        to_near, to_far = near._to_centre(node), far._to_centre(node)
        if to_far < to_near:
            near, far, to_near, to_far = far, near, to_far, to_near
        best = min(best, to_near)
        if to_near - near._radius < best:
            best = near.least(node, best)
        if to_far - far._radius < best:
            best = far.least(node, best)
        return best

    @cached_property
    def _estimates(self) -> list[Estimate]:
        return list(map(self._estimate_to, self._goals))

    @cached_property
    def _halves(self) -> tuple["GoalGroup", "GoalGroup"]:
        goals, middle = self._goals, len(self._goals) // 2
        return GoalGroup(goals[:middle], self._estimate_to), GoalGroup(
            goals[middle:], self._estimate_to
        )
