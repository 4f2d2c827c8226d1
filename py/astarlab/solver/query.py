"""A question about a world, turned into the problem that a loop solves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, filterfalse, islice, takewhile
from typing import Any, cast

from astarlab.core.gradual import SLICE, Closest, Glimpse, Slices
from astarlab.core.limits import has_room
from astarlab.core.nodes import Estimate, Node, State
from astarlab.core.result import Result
from astarlab.core.trace import Trace
from astarlab.search.best_first import Loop, Nodes, Priority
from astarlab.search.driver import History, path_to, run
from astarlab.search.filters import in_order, until_a_goal
from astarlab.search.frontier import Frontier, GoalFirst, Order, recorded
from astarlab.search.problem import Node as SearchNode
from astarlab.search.problem import Problem
from astarlab.search.tally import Tally
from astarlab.solver import decimals
from astarlab.solver.conventions import MAX_GENERATED, REPEATS, SearchRules
from astarlab.solver.heuristics import HEURISTICS, state_estimator
from astarlab.solver.settings import HeuristicChoice, Settings
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.world import Ability, Space, World

Search = Callable[[Problem[Any], Frontier, Loop], Nodes]


@dataclass
class Query:
    """It is never changed: `replace` makes another. It is not frozen only to be made quickly."""

    given_world: World  # as the caller gave it, whatever the size of the agent
    space: Space
    start: Node
    goals: tuple[Node, ...]
    heuristic: HeuristicChoice
    settings: Settings
    rules: SearchRules
    limit: int | None = None
    trace: Trace[Any] | None = None
    new_frontier: Callable[[], Frontier] | None = None  # in place of the one that `order` makes
    ends: tuple[Node, ...] = ()  # the goals that end the search, if not all of them do
    progress: Callable[[float], None] | None = None  # a long search may tell it how far it is
    glimpse: Glimpse | None = None  # only `begin` wants to see the best way so far

    @property
    def world(self) -> World:
        """The world, with a wall wherever the agent does not fit."""
        return self.space.world

    @property
    def grid(self) -> Grid:
        """For an algorithm or a setting that needs a grid of squares."""
        return cast(Grid, self.world)

    @property
    def goal_states(self) -> list[State]:
        return self.space.states_of(self.ends or self.goals)

    @property
    def is_goal(self) -> Callable[[State], bool]:
        return self.space.goal_test(self.ends or self.goals)

    @cached_property
    def order(self) -> Order:
        """That of the frontier."""
        return self.rules.frontier_order(self.world, self.space.place)

    @property
    def has_typed_h(self) -> bool:
        """Whether the values of h come from the user, and not from a distance."""
        choice = self.heuristic
        return HEURISTICS[choice].is_table if isinstance(choice, str) else choice is not None

    @cached_property
    def counts_billionths(self) -> bool:
        """Whether every cost is a typed decimal. The way to a stop on an edge is not."""
        world = self.world
        are_typed = world.has_decimal_costs and world.has(Ability.USUAL_MOVES)
        return are_typed and not world.stops_among([self.start, *self.goals])

    def exact_problem(self, problem: Problem[Any]) -> Problem[Any]:
        """With costs whose sums are exact. Its result goes through `true_result`."""
        return decimals.in_billionths(problem) if self.counts_billionths else problem

    def exact_priority(self, priority: Priority) -> Priority:
        """For the g of an `exact_problem`."""
        if self.counts_billionths:
            return decimals.priority_on_paper(priority, decimals.BILLION)
        if self.has_typed_h:  # a distance is in the same rounded unit as g, but this h is not
            return decimals.priority_on_paper(priority, self.world.cost_scale)
        return priority

    def true_result(self, result: Result[Any]) -> Result[Any]:
        return decimals.from_billionths(result) if self.counts_billionths else result

    def with_true_costs(self, result: Result[Any]) -> Result[Any]:
        """The result with the true costs of its path, where the search added rounded ones."""
        if not result.found or (costs := self.space.unrounded_costs(result.path)) is None:
            return result
        return replace(result, cost=costs[-1], running_costs=costs.copy)

    def distances(self) -> dict[Node, float]:
        """The least cost from the start to every node that it can reach, nearest first."""
        from astarlab.fast.fields.auto import field_in  # most searches do not need it

        return field_in(self.space, [self.start], outward=True).nearest_first()

    def run(self, search: Search, own_loop: Loop | None = None) -> Slices[Result[Any]]:
        """Run a search with the frontier and the loop that the rules name."""
        tally, repeats = Tally(self.trace), REPEATS[self.rules.repeats]
        problem, loop = self.exact_problem(self.problem()), own_loop or repeats.code[-1]

        def counted_loop(problem: Problem[Any], frontier: Frontier, priority: Priority) -> Nodes:
            priority = self.exact_priority(priority)
            return loop(tally.watch(problem, priority), frontier, priority)

        if self.trace:
            self.trace.duplicates = repeats.duplicates
        frontier = (self.new_frontier or self.order.frontier)()
        if self.rules.tests_early:
            frontier = GoalFirst(frontier, problem.is_goal)
        frontier = recorded(frontier, self.trace)
        nodes = History().watch(search(problem, frontier, counted_loop))
        # It is the frontier that fills the memory, so this limit is not on expansions.
        budget = MAX_GENERATED if self.rules.can_explode else self.space.max_generated
        is_spent = False

        def is_within_budget(node: SearchNode[Any]) -> bool:
            nonlocal is_spent
            is_spent = not has_room(tally.generated, node.state, budget or 0)
            return not is_spent

        if budget and self.limit is None:
            nodes = takewhile(is_within_budget, nodes)
        if self.glimpse:
            result = yield from self._in_slices(nodes, problem.is_goal, self.glimpse)
        else:
            result = run(nodes, problem.is_goal, self.limit, self.trace)
        return self.true_result(
            tally.added_to(replace(result, limited=True) if is_spent else result)
        )

    def _in_slices(
        self, nodes: Nodes, is_goal: Callable[[State], bool], glimpse: Glimpse
    ) -> Slices[Result[Any]]:
        expanded, gap = list[SearchNode[Any]](), self.nearness()
        closest = Closest(expanded, lambda node: gap(node.state))
        glimpse.way = lambda: self.true_result(path_to(closest(), 0, None))
        nodes = filterfalse(expanded.append, nodes)  # `append` returns None, so every node passes
        for before in count(0, SLICE):
            limit = None if self.limit is None else self.limit - before
            result = run(islice(nodes, SLICE), is_goal, limit, self.trace)
            if result.found or result.limited or result.expanded < SLICE:
                break
            yield SLICE
        return replace(result, expanded=before + result.expanded)

    def nearness(self) -> Estimate:
        """How far a state is from the goals: in a straight line, or else by the heuristic."""
        world, place, goals = self.world, self.space.place, self.goals
        if goals and world.has(Ability.POSITIONS) and not self.settings.visit_all:
            return lambda state: min(world.gap(place(state), goal) for goal in goals)
        return state_estimator(self.space, goals, self.heuristic)

    def problem(self) -> Problem[Any]:
        estimate = state_estimator(self.space, self.goals, self.heuristic)
        h = (lambda state: decimals.on_paper(estimate(state))) if self.has_typed_h else estimate
        start = self.space.start_at(self.start)
        problem = self._by_the_rules(Problem(start, self.is_goal, self.space.successors, h))
        return until_a_goal(problem) if self.rules.tests_early else problem

    def reversed(self) -> Problem[Any]:
        """The way back to the start. A table or a function knows only the way to the goal."""
        choice = None if self.has_typed_h else self.heuristic
        h = state_estimator(self.space, [self.start], choice)
        start, predecessors = self.space.start_at(self.start), self.space.predecessors
        return self._by_the_rules(Problem(start, {start}.__contains__, predecessors, h))

    def _by_the_rules(self, problem: Problem[Any]) -> Problem[Any]:
        place = self.space.place
        if key := self.rules.neighbour_key(self.world):
            problem = in_order(problem, lambda state, child: key(place(state), place(child)))
        return problem
