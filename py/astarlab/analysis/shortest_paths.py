"""All the shortest paths: how many there are, the nodes on them, and each one in turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, Generic

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import has_room
from astarlab.core.nodes import N, Node, State
from astarlab.search.flood import reachable
from astarlab.search.problem import Problem
from astarlab.solver.checking import checked_query, world_for
from astarlab.solver.settings import Goal
from astarlab.solver.solve import answer
from astarlab.worlds.world import World

Links = dict[State, list[State]]

ROUNDING = 1e-11  # the share by which adding in another order can make equal costs differ
MAX_STEPS_IN_CYCLES = 1_000_000


class ShortestPaths(Generic[N]):
    """Iterating gives each path as a list of nodes, one at a time. It is true if there is a path.

    cost   the cost of each; infinite without a path
    count  how many there are
    nodes  the nodes on any of them

    A path ends at the first goal that it meets. It never goes round a cycle, even one that costs
    nothing. No quick way is known to count the paths through many such cycles: there `count` and
    `nodes` raise an error, but iterating still works.

    >>> from astarlab import Grid
    >>> list(shortest_paths(Grid(2, 2), (0, 0), (1, 1)))
    [[(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 1), (1, 1)]]
    """

    def __init__(
        self, cost: float, start: State, onward: Links, place: Callable[[State], Node]
    ) -> None:
        """`onward` has the steps that lose nothing and lead to a goal. A goal has none."""
        self.cost = cost
        self._start, self._onward, self._place = start, onward, place

    @property
    def count(self) -> int:
        return self._counted[0]

    @property
    def nodes(self) -> frozenset[N]:
        return self._counted[1]

    def __bool__(self) -> bool:
        return bool(self._onward)

    def __repr__(self) -> str:
        return f"<ShortestPaths of cost {self.cost}>"

    def __iter__(self) -> Iterator[list[N]]:
        if self:
            for way in _ways(self._start, self._steps_that_go_on):
                if not self._onward[next(reversed(way))]:
                    yield list(map(self._place, way))

    def _steps_that_go_on(self, state: State, way: dict[State, None]) -> Iterable[State]:
        """Inside a cycle, the way so far can cut a state off from the goal. Leave those out."""
        onward, group = self._onward, self._cycles.get(state)
        if group is None:
            return onward[state]

        def steps(here: State) -> list[tuple[State, float]]:
            return [(there, 0) for there in onward[here] if there not in way]

        ahead = [there for there, _ in steps(state)]
        return (at for at in ahead if any(end not in group for end in reachable(at, steps)))

    @cached_property
    def _groups(self) -> list[set[State]]:
        return _strong_components(self._start, self._onward) if self else []

    @cached_property
    def _cycles(self) -> dict[State, set[State]]:
        return {state: group for group in self._groups if len(group) > 1 for state in group}

    @cached_property
    def _counted(self) -> tuple[int, frozenset[Node]]:
        """A state has as many paths to a goal as the states after it have together.

        Cycles that cost nothing break that rule. There each way through the group is walked.
        """
        onward, cycles = self._onward, self._cycles
        entries = {self._start}
        if cycles:
            entries |= {b for a in onward for b in onward[a] if a not in cycles.get(b, (a,))}
        paths_from: dict[State, int] = {}
        used, budget = onward.keys() - cycles.keys(), MAX_STEPS_IN_CYCLES
        for group in reversed(self._groups):
            leaving = {
                state: sum([paths_from[on] for on in onward[state] if on not in group])
                for state in group
            }
            if len(group) == 1:
                paths_from.update({state: paths or 1 for state, paths in leaving.items()})
                continue
            inner = {state: [on for on in onward[state] if on in group] for state in group}
            for entry in group & entries:
                paths_from[entry] = 0
                for way in _ways(entry, lambda state, _, inner=inner: inner[state]):  # type: ignore[misc]
                    if paths := leaving[next(reversed(way))]:
                        paths_from[entry] += paths
                        used.update(way)
                    if (budget := budget - 1 - bool(paths) * len(way) // 16) < 0:
                        raise AstarlabError(
                            "the shortest paths cannot be counted: there are too many ways through"
                            " the steps that cost nothing; give those steps a cost above zero"
                        )
        return paths_from.get(self._start, 0), frozenset(map(self._place, used))


def shortest_paths(
    world: World[N],
    start: N,
    goal: Goal[N],
    *,
    agent: int = 1,
    visit_all: bool = False,
    limit: int | None = None,
) -> ShortestPaths[N]:
    """Every shortest path from `start` to `goal`, or to the nearest goals of a set.

    `world`, `agent` and `visit_all` are as in `solve`. `limit` is the most nodes to expand: give it
    where a problem needs more than the usual 500,000 states.

    >>> from astarlab import Grid
    >>> paths = shortest_paths(Grid(3, 2), (0, 0), (2, 1))
    >>> paths.cost, paths.count, len(paths.nodes), next(iter(paths))
    (3.0, 3, 6, [(0, 0), (1, 0), (2, 0), (2, 1)])
    """
    world = world_for(world, start, goal)
    query = checked_query(world, start, goal, agent=agent, visit_all=visit_all, limit=limit)
    best, space = answer(query), query.space.unrounded()
    if best.limited:
        raise AstarlabError("the search gave up before it found a shortest path: raise `limit`")
    problem = replace(replace(query, space=space).problem(), successors=space.successors)
    # The heuristic of a grid is rounded, so it can be too high by the grid's noise.
    bound = best.cost * (1 + 2 * max(world.noise, ROUNDING))
    onward = _tight_steps(problem, bound, query.limit, space.max_generated) if best else {}
    return ShortestPaths(best.cost, problem.start, onward, space.place)


def _is_cheaper(a: float, b: float) -> bool:
    """By more than rounding explains. Whole numbers have no rounding.

    >>> _is_cheaper(0.3, 0.1 + 0.2), _is_cheaper(10**15, 10**15 + 1)
    (False, True)
    """
    if a < b * (1 - ROUNDING) or not a < b:
        return a < b
    return a % 1 == b % 1 == 0 and (isinstance(b, int) or b < 2**50)  # larger floats all look whole


def _tight_steps(
    problem: Problem[Any], bound: float, limit: int | None, max_states: int | None
) -> Links:
    """A* that keeps every parent that ties, and goes on until f is above the bound."""
    successors, heuristic, arrival = problem.successors, problem.heuristic, count()
    cost_so_far: dict[State, float] = {problem.start: 0}
    parents: Links = {problem.start: []}
    frontier: list[tuple[float, float, int, State]] = [(0, 0, next(arrival), problem.start)]
    goals: dict[State, float] = {}
    while frontier:
        _, g, _, state = heappop(frontier)
        if g > cost_so_far[state]:
            continue
        if problem.is_goal(state):
            goals[state] = g
            continue
        if limit is None:
            is_too_many = max_states and not has_room(len(cost_so_far), state, max_states)
        else:
            is_too_many = (limit := limit - 1) < 0
        if is_too_many:
            raise AstarlabError(
                f"too many states may be on a shortest path: over {len(parents):,}; raise `limit`"
            )
        for child, cost in successors(state):
            new_g, known = g + cost, cost_so_far.get(child, inf)
            if _is_cheaper(new_g, known):
                if (f := new_g + heuristic(child)) <= bound:
                    cost_so_far[child], parents[child] = new_g, [state]
                    heappush(frontier, (f, new_g, next(arrival), child))
            elif not _is_cheaper(known, new_g) and child != state:
                parents[child].append(state)

    least = min(goals.values())
    onward: Links = {goal: [] for goal, g in goals.items() if not _is_cheaper(least, g)}
    waiting = list(onward)
    for state in waiting:
        for parent in dict.fromkeys(parents[state]):  # two edges may join the same two states
            if parent not in onward:
                onward[parent] = []
                waiting.append(parent)
            onward[parent].append(state)
    return onward


def _ways(
    start: State, steps: Callable[[State, dict[State, None]], Iterable[State]]
) -> Iterator[dict[State, None]]:
    """Each way from the start that has no state twice, depth first. One dictionary is reused."""
    way: dict[State, None] = {}
    choices = [iter([start])]
    while choices:
        for state in choices[-1]:
            if state not in way:
                way[state] = None
                yield way
                choices.append(iter(steps(state, way)))
                break
        else:
            choices.pop()
            if way:
                way.popitem()


def _strong_components(start: State, onward: Links) -> list[set[State]]:
    """The groups of states that can all reach each other, by Kosaraju's algorithm.

    No step leads from a group to an earlier one.
    """
    before: Links = {start: []}
    finished, stack = [], [(start, iter(onward[start]))]
    while stack:
        state, children = stack[-1]
        for child in children:
            if child not in before:
                before[child] = [state]
                stack.append((child, iter(onward[child])))
                break
            before[child].append(state)
        else:
            finished.append(stack.pop()[0])
    groups, seen = [], set()
    for root in reversed(finished):
        if root not in seen:
            seen.add(root)
            members = [root]
            for state in members:
                members += (new := [other for other in before[state] if other not in seen])
                seen.update(new)
            groups.append(set(members))
    return groups
