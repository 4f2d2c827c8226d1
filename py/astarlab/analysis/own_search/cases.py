"""The small maps that a search is checked on, and ways to make one smaller."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from random import Random
from typing import Any, NamedTuple

from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.scenes.scene import Scene
from astarlab.search.astar import astar
from astarlab.search.flood import flood
from astarlab.solver.checking import checked_query
from astarlab.solver.query import Query
from astarlab.solver.settings import Settings
from astarlab.worlds.graph.graph import Graph

Arc = tuple[Node, Node, float]
MAX_WAYS = 55  # from the start of a large case
LETTERS = "ABCDEFHIJKLMNOPQRTUVWXYZ"  # S and G are the ends


@dataclass(frozen=True)
class Case:
    """Every edge is one-way. A node that `estimates` leaves out has h = 0."""

    edges: tuple[Arc, ...]
    estimates: Mapping[Node, float]
    start: Node = "S"
    goals: tuple[Node, ...] = ("G",)

    @cached_property
    def arcs(self) -> dict[Node, list[tuple[Node, float]]]:
        ends = (node for edge in self.edges for node in edge[:2])
        arcs: dict[Node, list[Any]] = {node: [] for node in (self.start, *ends, *self.goals)}
        for source, target, cost in self.edges:
            arcs[source].append((target, cost))
        return arcs

    @cached_property
    def h(self) -> dict[Node, float]:
        return {node: self.estimates.get(node, 0) for node in self.arcs}

    @cached_property
    def distances(self) -> dict[Node, float]:
        """To the nearest goal."""
        return dict(flood(self.goals, lambda at: [(a, c) for a, b, c in self.edges if b == at]))

    @cached_property
    def best(self) -> Result[Any]:
        return astar(self.start, set(self.goals), self.arcs.__getitem__)

    @cached_property
    def fewest_nodes(self) -> int:
        steps = {node: [(child, 1) for child, _ in arcs] for node, arcs in self.arcs.items()}
        return len(astar(self.start, set(self.goals), steps.__getitem__).path)

    @property
    def is_admissible(self) -> bool:
        return all(self.h[node] <= distance for node, distance in self.distances.items())

    @property
    def is_consistent(self) -> bool:
        return all(self.h[a] <= cost + self.h[b] for a, b, cost in self.edges)

    @cached_property
    def demands(self) -> list[str]:
        """The findings that a search needs to solve it. The last is the one that it tests."""
        if self.start in self.goals:
            return ["start-is-goal"]
        asks = {
            "shortest": self.best.found,
            "no-path": not self.best.found,
            "zero-costs": any(not cost for _, _, cost in self.edges),
            "reopening": not self.is_consistent,
        }
        return [name for name, is_asked in asks.items() if is_asked]

    @cached_property
    def scene(self) -> Scene:
        graph = Graph()
        for node in self.arcs:
            graph.add_node(node)
        for edge in self.edges:
            graph.add_edge(*edge, directed=True)
        graph.set_table(self.h)
        return Scene(graph, self.start, settings=Settings(heuristic="table")).with_goals(self.goals)

    @cached_property
    def query(self) -> Query:
        return checked_query(self.scene.world, self.start, set(self.goals), heuristic="table")

    def renamed(self, names: Mapping[Node, Node]) -> "Case":
        edges = tuple((names[a], names[b], cost) for a, b, cost in self.edges)
        h = {names[node]: h for node, h in self.h.items()}
        return Case(edges, h, names[self.start], tuple(names[goal] for goal in self.goals))


class Terms(NamedTuple):
    """The maps that a search is meant for."""

    is_general: bool = True  # with several goals, any states, fractions and large costs
    is_two_way: bool = False
    has_unit_costs: bool = False
    has_zero_costs: bool = True
    has_free_ends: bool = True  # False if it always goes from S to G
    has_h: bool = True  # whether it takes the map's h

    def allows(self, case: Case) -> bool:
        costs, edges = {cost for _, _, cost in case.edges}, set(case.edges)
        is_plain = len(case.goals) == 1 and costs <= set(range(100)) and type(case.start) is str
        return (
            (self.is_general or is_plain)
            and (not self.is_two_way or all((b, a, cost) in edges for a, b, cost in edges))
            and (not self.has_unit_costs or costs <= {1})
            and (self.has_free_ends or case.start not in case.goals)
            and (self.has_zero_costs or 0 not in costs)
        )

    def fitted(self, case: Case) -> Case:
        """The case with such edges, and with its h lowered as far as these need."""
        if not (self.is_two_way or self.has_unit_costs):
            return case
        costs = {(a, b): 1 if self.has_unit_costs else cost for a, b, cost in case.edges}
        if self.is_two_way:
            costs = {
                ends: costs.get(min(ends, ends[::-1], key=str), cost)
                for (a, b), cost in costs.items()
                for ends in ((a, b), (b, a))
            }
        new = replace(case, edges=tuple((*ends, cost) for ends, cost in costs.items()))
        h = {node: min(h, new.distances.get(node, h)) for node, h in case.h.items()}
        return replace(new, estimates=_consistent(new, h) if case.is_consistent else h)


def _case(edges: str, goals: str = "G", **h: float) -> Case:
    """ "SA2 AG3" is an edge of cost 2 from S to A, and one of cost 3 from A to G."""
    arcs = tuple((a, b, _number("".join(cost))) for a, b, *cost in map(list, edges.split()))
    return Case(arcs, h, "S", tuple(goals))


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


# The first ones ask the least, so that a beginner meets one difficulty at a time.
BUILT = (
    _case("SA1 AB2 BG3"),  # any path at all
    _case("SA1 SB2 BG3"),  # a dead end, which is not part of the path
    _case("SG10 SA1 AG1", S=2, A=1),  # the goal is generated before its best way is known
    _case("SA1 SB5 AB2 BG4"),  # a cheaper way to a state that waits
    _case("SA1 SB2 AC2 BC5 CG1"),  # a way that costs more, and comes later
    _case("SA1 SB9 SG6 AB1 BG2"),  # the cheaper way must also move it forward in the frontier
    _case("SA1 AB2 BG3 SG8", S=6, A=5, B=3),  # h piles up, if it is added into g
    _case("SA1 AB4 BG1 SG8", A=5, B=1),  # B must wait with its own h, not with A's
    _case("SA8 AG1 SB1 BG4", S=5, A=1, B=4),  # the lowest h is not the best
    _case("SA2 AB3 BG4 SG7"),  # costs add up
    _case("SA1 AS1 AB1 BA1 BG1"),  # a cycle
    _case("SA1"),  # no path
    _case("SA1 AS1"),  # no path, and a cycle
    _case("SA1 AB0 BA0 BG1"),  # a cycle that costs nothing
    _case("SA1 AA0 AG1"),
    _case("SA1 AS1", goals="S"),  # the start is the goal
    _case("SA1 SB1 AG1 BG1"),  # equal priorities
    _case("SG5 SA1 AH2", goals="GH"),  # the nearer of two goals
    _case("SG1.75 SA0.75 AG0.75"),  # costs that are not whole
    _case("SG1.25 SA0.75 AG0.75"),
    _case("SA30000 AG30000 SG70000"),  # costs above a home-made "infinity"
    _case("SA1 AB1 BG1").renamed({"S": (0, 0), "A": (1, 0), "B": (1, 1), "G": (2, 1)}),
    _case("SA1 SB2 AC1 BC2 CG5", A=5),  # h is not consistent, so C must be reopened
    _case("SA1 SB2 AC1 BC2 CG5 SG8", A=5),  # and a new parent for C is not enough
)

# The same map, with a high h on either way. Only a search that goes by h tells them apart.
ABOUT_H = tuple(_case("SA1 AG1 SB1 BC1 CG1", "G", **{name: 50}) for name in "AB")


def random_case(random: Random, size: int, *, is_consistent: bool) -> Case:
    """Few different costs, so that there are ties, and some of them zero."""
    nodes = ["S", *LETTERS[: size - 2], "G"]
    costs = random.choice([(1,), (0, 1, 2), range(1, 10), range(1, 10), range(1, 30)])
    pairs = list(permutations(nodes, 2))
    count = min(random.randint(size, (2 if size < 8 else 4) * size), len(pairs))
    edges = tuple((a, b, random.choice(costs)) for a, b in random.sample(pairs, count))
    goals = ("G", nodes[-2]) if size > 4 and random.random() < 0.1 else ("G",)
    return _with_estimates(Case(edges, {}, "S", goals), random, is_consistent)


def large_case(random: Random, size: int, *, is_consistent: bool) -> Case:
    """It has few ways, so that even a search that tries them all, as IDA* does, ends soon."""
    nodes = ["S", *LETTERS[: size - 2], "G"]
    while True:
        pairs = [(nodes[random.randrange(max(at - 4, 0), at)], nodes[at]) for at in range(1, size)]
        pairs += random.sample(list(permutations(nodes, 2)), 4)
        case = Case(tuple((a, b, random.randint(1, 9)) for a, b in dict.fromkeys(pairs)), {})
        ways: list[list[Node]] = [["S"]]
        for way in ways:
            if len(ways) <= MAX_WAYS:
                ways += [[*way, child] for child, _ in case.arcs[way[-1]] if child not in way]
        if len(ways) <= MAX_WAYS:
            return _with_estimates(case, random, is_consistent)


def probe(random: Random, *, is_consistent: bool) -> Case:
    """It has many ways to the goal, no cycle, and next to no ties, which styles would differ on."""
    nodes = ["S", *LETTERS[:6], "G"]
    # The nodes lie along a line. With small detours, the ways to the goal differ only a little.
    at = sorted(random.sample(range(10_000), len(nodes)))
    detour = random.choice([300, 1_000, 3_000, 10_000])
    edges = [
        (nodes[a], nodes[b], at[b] - at[a] + random.randint(0, detour * (b - a)))
        for a, b in combinations(range(len(nodes)), 2)
        if random.random() < (0.9 if b - a == 1 else 0.6 if b - a < 4 else 0.2)
    ]
    random.shuffle(edges)
    case = _with_estimates(Case(tuple(edges), {}), random, is_consistent)
    if random.random() < 2 / 3:
        return case
    # Beside large numbers a count of steps means nothing, and such a search would look greedy.
    small = tuple((a, b, cost / 2048) for a, b, cost in edges)
    return Case(small, {node: h / 2048 for node, h in case.h.items()})


def _with_estimates(case: Case, random: Random, is_consistent: bool) -> Case:
    h = {}
    for node in case.arcs:
        share = random.choice([1, random.random(), random.random() ** (1 if is_consistent else 8)])
        h[node] = math.floor(share * case.distances.get(node, 50))
    return replace(case, estimates=_consistent(case, h) if is_consistent else h)


def _consistent(case: Case, h: dict[Node, Any]) -> dict[Node, Any]:
    for _ in case.arcs:
        for source, target, cost in case.edges:
            h[source] = min(h[source], math.floor(cost + h[target]))
    return h


def smaller(case: Case) -> Iterator[Case]:
    """Cases with a node, an edge or a goal less."""
    inner = [node for node in case.arcs if node not in (case.start, *case.goals)]
    for node in inner:
        yield replace(case, edges=tuple(edge for edge in case.edges if node not in edge[:2]))
    for goal in case.goals if len(case.goals) > 1 else ():
        yield replace(case, goals=(goal,))
    for at in range(len(case.edges)):
        yield replace(case, edges=case.edges[:at] + case.edges[at + 1 :])
    for node in inner:  # each way through the node becomes one edge
        costs: dict[tuple[Node, Node], float] = {}
        for a, b, cost in case.edges:
            for end, more in case.arcs[node] if b == node else [(b, 0)]:
                if node not in (a, end):
                    costs[a, end] = min(cost + more, costs.get((a, end), math.inf))
        yield replace(case, edges=tuple((*ends, cost) for ends, cost in costs.items()))


def plainer(case: Case) -> Iterator[Case]:
    """Cases with lower numbers, or with the first letters as names."""
    for node, h in case.h.items():
        for lower in sorted({0, h // 2, h - 1}):
            if 0 <= lower < h:
                yield replace(case, estimates=case.h | {node: lower})
    for at, (a, b, cost) in enumerate(case.edges):
        for lower in sorted({1, cost // 2, cost - 1}):
            if 1 <= lower < cost:
                yield replace(case, edges=(*case.edges[:at], (a, b, lower), *case.edges[at + 1 :]))
    inner = sorted(node for node in case.arcs if node not in ("S", "G"))
    names = {"S": "S", "G": "G", **dict(zip(inner, LETTERS, strict=False))}
    if any(old != new for old, new in names.items()):
        yield case.renamed(names)
