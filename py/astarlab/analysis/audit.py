"""Check a heuristic at every node and on every edge, against the true distances."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from astarlab.analysis.h_range import HRange, HRanges
from astarlab.analysis.rounding import exceeds, percent, told_apart
from astarlab.core.errors import AstarlabError
from astarlab.core.limits import has_room
from astarlab.core.nodes import Estimate, N, Node, State
from astarlab.core.wording import node_name, number, plural
from astarlab.fast.fields.auto import field_in
from astarlab.search.driver import checked_limit
from astarlab.search.flood import flood
from astarlab.search.problem import Successors
from astarlab.solver.checking import checked_goals, checked_space, world_for
from astarlab.solver.heuristics import HEURISTICS, default_heuristic, estimator, state_estimator
from astarlab.solver.settings import Goal, HeuristicChoice, HeuristicName, Settings
from astarlab.worlds.derived import edit_watch
from astarlab.worlds.world import Ability, Space, World

MAX_AUDITED = 200_000  # states, if the caller gives no limit; the 8-puzzle has 181,440
NEEDS_A_START = "this audit needs a start, from which it can explore the states: pass start="


class Coverage(NamedTuple):
    states: Collection[State]
    predecessors: Successors[State]  # only among those states
    distances: dict[State, float]  # of the states from which a way to a goal was seen
    is_complete: bool
    is_exact: bool  # if not, a true distance may be less, by a way through other states
    origin: str  # the states are those nearest to the "start" or the "goal"


def covered(space: Space, start: Node | None, goals: Sequence[Node], limit: int) -> Coverage:
    if space.world.has(Ability.REVERSIBLE) and not space.splits_nodes:
        return _backwards(space, goals, limit)
    if start is not None:
        return _forwards(space, [space.start_at(start)], goals, limit, "start")
    if space.splits_nodes or any(map(callable, goals)):
        raise AstarlabError(NEEDS_A_START)
    # If moves can be undone, the states that lead to the goal can also be reached from it.
    part = _forwards(space, list(goals), goals, limit, "goal")
    if len(part.distances) == len(goals):
        raise AstarlabError(NEEDS_A_START)
    return part._replace(is_complete=False)


def _backwards(space: Space, goals: Sequence[Node], limit: int) -> Coverage:
    nearest_first = flood(goals, space.predecessors)
    distances = dict(islice(nearest_first, limit))

    def predecessors(state: State) -> list[tuple[State, float]]:
        return [step for step in space.predecessors(state) if step[0] in distances]

    is_complete = next(nearest_first, None) is None
    return Coverage(distances, predecessors, distances, is_complete, True, "goal")


def _forwards(
    space: Space, states: list[State], goals: Sequence[Node], limit: int, origin: str
) -> Coverage:
    """Breadth-first. Like a search, it does not go on from a goal that it arrives at."""
    is_goal, seen, is_complete = space.goal_test(goals), set(states), True
    inward: dict[State, list[tuple[State, float]]] = defaultdict(list)
    for state in states:
        if origin == "start" and is_goal(state):
            continue
        for child, cost in space.successors(state):
            if child not in seen:
                if not has_room(len(states) + 1, child, limit):
                    is_complete = False
                    continue
                seen.add(child)
                states.append(child)
            inward[child].append((state, cost))
    distances = dict(flood(list(filter(is_goal, states)), inward.__getitem__))
    return Coverage(states, inward.__getitem__, distances, is_complete, is_complete, origin)


class Overestimate(NamedTuple):
    node: Node
    h: float
    distance: float


class Inconsistency(NamedTuple):
    """An edge along which h drops by more than the edge costs."""

    source: Node
    target: Node
    cost: float
    h_source: float
    h_target: float


class Dominance(NamedTuple):
    """How h compares with another heuristic, at the nodes that can reach the goal."""

    title: str  # of the other one
    higher: int  # at how many nodes h is the higher of the two
    lower: int
    admissible: bool  # whether the other one is

    @property
    def dominates(self) -> bool:
        return bool(self.higher and not self.lower)

    @property
    def is_dominated(self) -> bool:
        return bool(self.lower and not self.higher)

    def in_words(self, is_admissible: bool) -> str:
        if self.dominates:
            text = f"h dominates {self.title}: never lower, and higher at {_nodes(self.higher)}."
        elif self.is_dominated:
            text = (
                f"h is dominated by {self.title}: never higher, and lower at {_nodes(self.lower)}."
            )
        elif self.higher:
            return (
                f"Neither h nor {self.title} dominates the other: h is higher at"
                f" {_nodes(self.higher)} and lower at {self.lower:,}."
            )
        else:
            return f"h equals {self.title} at every node."
        is_a_gain = is_admissible if self.dominates else self.admissible
        return text if is_a_gain else f"{text} But the higher one overestimates."


def _nodes(count: int) -> str:
    return plural(count, "node")


@dataclass(frozen=True, repr=False)
class Audit:
    """What `audit` found. `admissible` and `consistent` sum it up, and `lines()` says it in words.

    overestimates    (node, h, distance) wherever h is too high, the worst first
    inconsistencies  the edges along which h drops too fast, the worst first
    closeness  the mean of h over the true distance, where h is finite and the distance is
               finite and above zero; None if there is no such node
    checked    how many nodes or states were checked
    complete   whether that is all of them; if not, `coverage` says which they are
    dominance  how h compares with each of the other heuristics
    name       a function that gives a node's name

    `h_range(node)` gives the values that h may have at one node.

    >>> from astarlab import Grid
    >>> audit(Grid(2, 2), (1, 1), "manhattan")
    <Audit of 4 nodes: admissible, consistent>
    """

    overestimates: list[Overestimate]
    inconsistencies: list[Inconsistency]
    closeness: float | None
    checked: int
    name: Callable[[Node], str] = field(default=node_name, repr=False, compare=False)
    dominance: list[Dominance] = field(default_factory=list, compare=False)
    complete: bool = True
    coverage: str = field(default="", compare=False)
    _range_at: Callable[[Node], HRange] | None = field(default=None, compare=False, init=False)

    def h_range(self, node: Node) -> HRange:
        """The values of h at `node` that make h admissible, and consistent, if the others stay.

        >>> from astarlab import Graph
        >>> graph = Graph.from_edges([("S", "B", 2), ("B", "G", 5)], directed=True)
        >>> audit(graph, "G", {"S": 6, "B": 1}).h_range("B")
        HRange(admissible=(0.0, 5.0), consistent=(4.0, 5.0))
        """
        if not (self.complete and self._range_at):
            raise AstarlabError("a range of h needs an audit that covers every state")
        return self._range_at(node)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_range_at": None}  # it holds the world

    @property
    def admissible(self) -> bool:
        return not self.overestimates

    @property
    def consistent(self) -> bool:
        return not self.inconsistencies

    def __repr__(self) -> str:
        admissible, consistent = ("" if it else "not " for it in (self.admissible, self.consistent))
        return f"<Audit of {_nodes(self.checked)}: {admissible}admissible, {consistent}consistent>"

    def lines(self) -> list[str]:
        """The result of the audit in words."""
        lines = [*filter(None, [self.coverage]), self._admissibility(), self._consistency()]
        if self.closeness is not None:
            lines.append(f"On average h is {percent(self.closeness)} of the true distance.")
        return lines + [other.in_words(self.admissible) for other in self.dominance]

    def _admissibility(self) -> str:
        nodes = plural(self.checked, "node")
        if self.admissible and not self.complete:
            return "Admissible so far: no overestimate was found there."
        if self.admissible:
            return f"Admissible: h never overestimates ({nodes} checked)."
        worst = self.overestimates[0]
        h, distance = told_apart(worst.h, worst.distance)
        return (
            f"Not admissible: h overestimates at {len(self.overestimates):,} of {nodes}. The worst"
            f" is {self.name(worst.node)}, where h is {h} but the true distance is"
            f" {'' if self.complete else 'at most '}{distance}."
        )

    def _consistency(self) -> str:
        if self.consistent and not self.complete:
            return "Consistent so far: h never drops there by more than a step costs."
        if self.consistent:
            return "Consistent: along no edge does h drop by more than the edge costs."
        worst = self.inconsistencies[0]
        drop, cost = told_apart(worst.h_source - worst.h_target, worst.cost)
        return (
            f"Not consistent: h drops too fast along {plural(len(self.inconsistencies), 'edge')}."
            f" The worst is from {self.name(worst.source)} to {self.name(worst.target)}, which"
            f" costs {cost} while h drops by {drop},"
            f" from {number(worst.h_source)} to {number(worst.h_target)}."
        )


def audit(
    world: World[N],
    goal: Goal[N],
    heuristic: HeuristicChoice[N] = None,
    *,
    agent: int = 1,
    against: HeuristicChoice[N] = None,
    start: N | None = None,
    visit_all: bool = False,
    limit: int | None = None,
) -> Audit:
    """Whether the heuristic is admissible and consistent for this goal, and where it is not.

    world, goal, heuristic, agent, visit_all  as in `solve`
    against  a heuristic to compare it with; by default, each named one that is admissible
    start    where a `StateSpace`, or a problem with `visit_all`, is explored from
    limit    the most states to check there, and in a puzzle

    >>> from astarlab import Grid
    >>> audit(Grid(2, 2, moves=8), (1, 1), "manhattan").overestimates
    [Overestimate(node=(0, 0), h=2.0, distance=1.4142135623730951)]
    """
    given = world = world_for(world, start, goal)
    settings = Settings(agent=agent, visit_all=visit_all)
    start = None if start is None else world.node(start, "start")
    if not (goals := checked_goals(world, goal, start)):
        raise AstarlabError("there is no goal: name one")
    space = checked_space(world, start if visit_all else None, goals, settings)
    world, noise = space.world, space.world.noise
    name: Callable[[Node], str]
    if space.max_generated:
        estimator_for = partial(state_estimator, space, goals)
        estimate, name = estimator_for(heuristic), space.name
        most = MAX_AUDITED if limit is None else max(checked_limit(limit) or 0, 1)
        part = covered(space.unrounded(), start, goals, most)
    else:
        estimator_for = partial(estimator, world, goals)
        estimate, name = estimator_for(heuristic), world.name
        part = _whole_map(space, goals)
    h, distances = {state: float(estimate(state)) for state in part.states}, part.distances

    overestimates = [
        Overestimate(node, h[node], distance)
        for node, distance in distances.items()
        if exceeds(h[node], distance, noise)
    ]
    overestimates.sort(key=lambda found: found.distance - found.h)
    inconsistencies = _inconsistencies(h, part.predecessors, noise)
    if against is None:
        others = _others(world, goals, heuristic, visit_all)
        rows = (_dominance(other, estimator_for(other), h, distances, noise) for other in others)
        dominance = [row for row in rows if row.admissible] if not overestimates else []
    else:
        dominance = [_dominance(against, estimator_for(against), h, distances, noise)]
    closeness = _closeness(h, distances) if part.is_exact else None
    coverage = _in_words(part) if space.max_generated else ""
    found = overestimates, inconsistencies, closeness, len(h), name, dominance
    too_high, too_steep = [row.node for row in overestimates], [row[:2] for row in inconsistencies]
    is_goal = space.goal_test(goals) if space.max_generated else goals.__contains__
    ranges = HRanges(h, distances, part.predecessors, is_goal, too_high, too_steep, noise)
    is_unchanged = edit_watch(given)

    def range_at(node: Node) -> HRange:
        if not is_unchanged():
            raise AstarlabError("the map was edited after this audit: audit it again")
        if (state := node if visit_all else world.node(node)) not in h:
            raise AstarlabError(f"the audit did not reach {node!r:.60}")
        return ranges.at(state)

    result = Audit(*found, part.is_complete, coverage)
    object.__setattr__(result, "_range_at", range_at)  # the audit is frozen
    return result


def _whole_map(space: Space, goals: Sequence[Node]) -> Coverage:
    predecessors = space.unrounded().predecessors
    distances = field_in(space, goals).nearest_first()
    if space.splits_nodes:
        predecessors = partial(_nodes_before, space)
    nodes = dict.fromkeys(chain(space.world.nodes, distances))
    return Coverage(nodes, predecessors, distances, True, True, "goal")


def _in_words(part: Coverage) -> str:
    states = plural(len(part.states), "state")
    if part.is_complete:
        which = "can reach the goal" if part.origin == "goal" else "the start leads to"
        return f"The audit covers every state that {which}: {states}."
    text = f"The audit covers only the {states} nearest to the {part.origin}"
    if not part.distances:
        return f"{text}. No goal is among them, so h was not compared with any true distance."
    return f"{text}, and h may be wrong at others."


def _others(
    world: World, goals: Sequence[Node], heuristic: HeuristicChoice, visit_all: bool
) -> list[HeuristicName]:
    """The named heuristics that are worth a comparison. Every one dominates zero."""
    own = default_heuristic(world).name if heuristic is None and not visit_all else heuristic
    rows = (
        row
        for row in HEURISTICS.values()
        if row.distance or row.name in world.own_heuristics or (row.is_table and not visit_all)
    )
    return [row.name for row in rows if row.name != own and not row.why_not(world, goals)]


def _dominance(
    other: HeuristicChoice,
    estimate: Estimate,
    h: Mapping[Node, float],
    distances: Mapping[Node, float],
    noise: float,
) -> Dominance:
    values, own = list(map(estimate, distances)), list(map(h.__getitem__, distances))

    def above(these: Iterable[float], those: Iterable[float]) -> int:
        """As `exceeds` counts, but quicker."""
        return sum(a > b + noise * abs(b) for a, b in zip(these, those, strict=True))

    title = HEURISTICS[other].title if isinstance(other, str) else "the other heuristic"
    admissible = not above(values, distances.values())
    return Dominance(title, above(own, values), above(values, own), admissible)


def _nodes_before(space: Space, node: Node) -> list[tuple[Node, float]]:
    steps = (step for state in space.states_at(node) for step in space.predecessors(state))
    return list(dict.fromkeys((space.place(state), cost) for state, cost in steps))


def _inconsistencies(
    h: Mapping[Node, float], predecessors: Successors[Node], noise: float
) -> list[Inconsistency]:
    edges = [
        Inconsistency(source, target, cost, h[source], h_target)
        for target, h_target in h.items()
        for source, cost in predecessors(target)
        # The first test is the quick one. The last allows for a negative h, whose sum cancels.
        if h[source] > cost + h_target
        and exceeds(h[source], cost + h_target, noise)
        and exceeds(h[source] - h_target, cost, noise)
    ]
    return sorted(edges, key=lambda edge: edge.cost + edge.h_target - edge.h_source)


def _closeness(h: Mapping[Node, float], distances: Mapping[Node, float]) -> float | None:
    shares = [h[node] / far for node, far in distances.items() if far and math.isfinite(h[node])]
    return sum(shares) / len(shares) if shares else None
