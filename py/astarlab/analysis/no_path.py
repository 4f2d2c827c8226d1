"""Why there is no path, and the smallest change that would open one."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import N, Node
from astarlab.core.result import Result
from astarlab.core.wording import length, number, plural
from astarlab.search.flood import flood, reachable
from astarlab.solver.checking import checked_query, world_for
from astarlab.solver.closest import closest_pair
from astarlab.solver.query import Query
from astarlab.solver.settings import Goal
from astarlab.solver.solve import answer, solve
from astarlab.worlds.grid.steps import Cell
from astarlab.worlds.problems.puzzle import PuzzleSpace
from astarlab.worlds.problems.tour import TourSpace
from astarlab.worlds.world import Ability, World

MAX_NAMED = 6


@dataclass(frozen=True, repr=False)
class NoPath:
    """What can be reached, and what stands in the way.

    region   the nodes that can be reached from the start
    nearest  the way to the one that is closest to the goal; None without true positions
    walls    on a grid, the fewest walls whose removal opens a way; for a large agent, enough
    one_way  on a graph, the fewest one-way edges that would have to be two-way
    rules    on streets, the barriers and restrictions in the way, as (node, words)
    gap      otherwise, the closest pair of a node in the region and one that leads to the goal
    reason   the whole explanation, where there is no map to point at
    world, agent  those of the question

    >>> from astarlab import Grid
    >>> why_no_path(Grid.from_text("S#G"), (0, 0), (2, 0))
    <NoPath: 1 cell can be reached from the start.>
    """

    region: frozenset[Node] = field(repr=False)
    nearest: Result[Any] | None
    world: World = field(repr=False, compare=False)
    agent: int = 1
    walls: list[Cell] = field(default_factory=list)
    one_way: list[tuple[Node, Node]] = field(default_factory=list)
    gap: tuple[Node, Node] | None = None
    rules: list[tuple[Node, str]] = field(default_factory=list)
    reason: str = ""

    def __repr__(self) -> str:
        return f"<NoPath: {textwrap.shorten(self.lines()[0], 80)}>"

    def lines(self) -> list[str]:
        """The explanation in words."""
        if self.reason:
            return [self.reason]
        nodes = plural(len(self.region), self.world.noun)
        lines = [f"{nodes} can be reached from the start."]
        if self.nearest:
            node, cost = self.world.name(self.nearest.path[-1]), number(self.nearest.cost)
            lines.append(f"The closest to the goal is {node}, at a cost of {cost}.")
        if self.rules:
            which = _listed(self.rules, lambda rule: f"{rule[1]} at {self.world.name(rule[0])}")
            lines.append(f"The way is closed by {plural(len(self.rules), 'rule')}: {which}.")
        return lines if self.rules and not self.one_way else [*lines, self._remedy()]

    def _remedy(self) -> str:
        name = self.world.name
        if self.walls:
            walls, which = plural(len(self.walls), "wall"), _listed(self.walls, name)
            if self.agent > 1:
                agent = f"{self.agent}×{self.agent} agent"
                return f"Removing {walls} opens a way for the {agent}: {which}."
            return f"Removing {walls}, the fewest possible, opens a way: {which}."
        if self.one_way:
            edges = plural(len(self.one_way), "one-way edge")
            which = _listed(self.one_way, lambda edge: " to ".join(map(name, edge)))
            if self.rules:
                return f"It also goes against {edges}: {which}."
            return f"Making {edges} two-way, the fewest possible, opens a way: {which}."
        if self.agent > 1:
            return "No removal of walls opens a way."
        apart = "No edge joins the start's part of the map to the goal's"
        if self.gap is None:
            return f"{apart}."
        distance = (length if self.world.has(Ability.EARTH) else number)(self.world.gap(*self.gap))
        return f"{apart}. The gap is {distance}, from {name(self.gap[0])} to {name(self.gap[1])}."


def why_no_path(
    world: World[N], start: N, goal: Goal[N], *, agent: int = 1, visit_all: bool = False
) -> NoPath | None:
    """Explain why there is no path, or give None if there is one. The goal may be in a wall.

    `world`, `start`, `goal`, `agent` and `visit_all` are as in `solve`.

    >>> from astarlab import Grid
    >>> why_no_path(Grid.from_text("S.#G\\n.###"), (0, 0), (3, 0)).walls
    [(2, 0)]
    """
    world = world_for(world, start, goal)
    if visit_all or not world.is_finite:
        query = checked_query(world, start, goal, agent=agent, visit_all=visit_all)
        return _in_a_problem(world, query)
    is_placed = world.has(Ability.POSITIONS)
    query = checked_query(world, start, goal, agent=agent, nearest=is_placed)
    if answer(replace(query, settings=replace(query.settings, nearest=False))):
        return None
    space, goals, region = query.space, set(query.goals), query.distances()

    explained = NoPath(frozenset(region), None, world, agent)
    if world.has(Ability.USUAL_MOVES):
        from astarlab.analysis.obstacles import OBSTACLES  # it needs every kind of map

        walls, one_way, rules = OBSTACLES[world.kind](world, query.start, goals, agent)
        explained = replace(explained, walls=list(walls), one_way=list(one_way), rules=list(rules))
    if not (goals and is_placed):
        return explained
    closest = closest_pair(world, region, query.goals)[0]
    explained = replace(explained, nearest=solve(world, query.start, closest, agent=agent))
    if explained.walls or explained.one_way or explained.rules or agent > 1:
        return explained
    beyond = (space.place(state) for state, _ in flood(query.goal_states, space.predecessors))
    return replace(explained, gap=closest_pair(world, region, beyond))


def _in_a_problem(world: World, query: Query) -> NoPath | None:
    space, agent = query.space, query.settings.agent
    if isinstance(space, TourSpace):
        if (lost := space.unreachable_goal(query.start)) is not None:
            return why_no_path(world, query.start, {lost}, agent=agent)
        reason = "Each goal can be reached, but one-way edges let no path visit them all."
        return None if answer(query) else NoPath(frozenset(), None, world, reason=reason)
    if reason := space.why_hopeless(query.start, query.goals):
        return NoPath(frozenset(), None, world, reason=reason)
    if isinstance(space, PuzzleSpace) or (result := answer(query)).found:
        return None
    if result.limited:
        raise AstarlabError(f"there may be a path: no goal is among {result.expanded:,} states")
    region = frozenset(reachable(query.start, space.successors))
    reason = f"{plural(len(region), 'state')} can be reached from the start, and none is a goal."
    return NoPath(region, None, world, reason=reason)


def _listed(things: Sequence[Any], name: Callable[[Any], str]) -> str:
    more = f" and {len(things) - MAX_NAMED:,} more" if len(things) > MAX_NAMED else ""
    return ", ".join(map(name, things[:MAX_NAMED])) + more
