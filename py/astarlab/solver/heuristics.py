"""The table of heuristics, and how each is fitted to a world."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from astarlab.core import distances
from astarlab.core.distances import Distance
from astarlab.core.errors import AstarlabError, choose
from astarlab.core.nodes import Estimate, Node
from astarlab.core.numbers import plain_number
from astarlab.search.problem import bad_estimate, no_estimate
from astarlab.solver.closest import GoalGroup
from astarlab.solver.settings import HeuristicChoice
from astarlab.worlds.problems.tour import TourSpace
from astarlab.worlds.world import Ability, Space, World

MAX_GOALS_ONE_BY_ONE = 24  # with more, it is quicker to sort them into groups
NOT_ON_A_TOUR = "it cannot be used to visit every goal"
ON_A_PLANE = (Ability.POSITIONS, Ability.PLANE)


@dataclass(frozen=True)
class Heuristic:
    name: Any  # a `HeuristicName`, but for the spanning tree
    title: str
    distance: Distance | None = None
    needs: tuple[Ability, ...] = ()

    @property
    def is_table(self) -> bool:
        return Ability.TABLE in self.needs

    def why_not(self, world: World, goals: Sequence[Node] = ()) -> str | None:
        """The reason why it cannot be used here, if there is one."""
        if self.name in world.own_heuristics:
            return None
        reason, goal = world.why_not(self.needs), world.table_goal
        if not reason and self.is_table and goal is not None and tuple(goals) != (goal,):
            return f"the table holds only for the goal {goal}"
        return reason

    def never_overestimates(self, world: World) -> bool:
        """Whether we know that it is admissible without checking its values."""
        if self.distance or self.name in world.own_heuristics:
            return world.has(Ability.NO_CHEAPER_STEPS) and not (
                self.distance and world.can_overestimate(self.distance)
            )
        return not self.is_table


HEURISTICS: dict[str, Heuristic] = {
    row.name: row
    for row in (
        Heuristic("manhattan", "Manhattan", distances.manhattan, ON_A_PLANE),
        Heuristic("octile", "Octile", distances.octile, ON_A_PLANE),
        Heuristic("euclidean", "Euclidean", distances.euclidean, ON_A_PLANE),
        Heuristic("chebyshev", "Chebyshev", distances.chebyshev, ON_A_PLANE),
        Heuristic("hexagonal", "Hexagonal", distances.hexagonal, (Ability.HEXAGONS,)),
        Heuristic(
            "great-circle",
            "Great circle",
            distances.great_circle,
            (Ability.POSITIONS, Ability.EARTH),
        ),
        Heuristic("misplaced", "Misplaced tiles", needs=(Ability.TILES,)),
        Heuristic("linear-conflict", "Linear conflict", needs=(Ability.TILES,)),
        Heuristic("patterns", "Pattern databases", needs=(Ability.TILES,)),
        Heuristic("zero", "Zero"),
        Heuristic("table", "Table", needs=(Ability.TABLE,)),
    )
}
SPANNING_TREE = Heuristic("", "Spanning tree")  # the default when every goal is to be visited


def default_heuristic(world: World) -> Heuristic:
    """The best admissible heuristic. It is zero for moves of your own, which may be cheaper."""
    return HEURISTICS[world.best_heuristic if world.has(Ability.NO_CHEAPER_STEPS) else "zero"]


def estimator(world: World, goals: Sequence[Node], choice: HeuristicChoice = None) -> Estimate:
    """The function h(node), to the nearest of the goals."""
    if isinstance(choice, Mapping):
        return lambda node: _checked_estimate(node, choice.get(node, 0))
    if callable(choice):
        function: Callable[..., float] = choice
        if not world.is_finite and _needs_no_goal(function, goals):
            return lambda state: _checked_estimate(state, function(state))
        _require_two_arguments(function)
        return _lowest([partial(_users_estimate, function, goal) for goal in goals])
    row = default_heuristic(world) if choice is None else choose(HEURISTICS, choice, "heuristic")
    if reason := row.why_not(world, goals):
        raise AstarlabError(f"the {row.name} heuristic does not apply: {reason}")
    if row.is_table:
        return estimator(world, goals, world.table)
    if own := world.own_heuristics.get(row.name):
        return _lowest(list(map(own, goals)))
    if row.distance is None:
        return no_estimate
    if len(goals) > MAX_GOALS_ONE_BY_ONE:
        return GoalGroup(goals, partial(world.estimate, row.distance)).least
    return _lowest([world.estimate(row.distance, goal) for goal in goals])


def unchecked_estimator(world: World, goals: Sequence[Node], choice: HeuristicChoice) -> Estimate:
    """The same for a world of states, but a user's function is called with nothing in between."""
    checked = estimator(world, goals, choice)
    if isinstance(choice, Mapping) or not callable(choice):
        return checked
    function: Callable[..., float] = choice
    if _needs_no_goal(function, goals):
        return function
    goal = goals[0] if goals else None
    return (lambda state: function(state, goal)) if len(goals) == 1 else checked


def state_estimator(space: Space, goals: Sequence[Node], choice: HeuristicChoice) -> Estimate:
    """The function h(state)."""
    if isinstance(space, TourSpace):
        return _tour_estimator(space, choice)
    estimate = estimator(space.world, goals, choice)
    return estimate if estimate is no_estimate else space.on_states(estimate)


def _tour_estimator(space: TourSpace, choice: HeuristicChoice) -> Estimate:
    if choice is None:
        return space.spanning_tree()
    if isinstance(choice, Mapping) or (
        isinstance(choice, str) and choose(HEURISTICS, choice, "heuristic").is_table
    ):
        raise AstarlabError(f"a table of h does not apply: {NOT_ON_A_TOUR}")
    estimates = [estimator(space.world, [goal], choice) for goal in space.goals]
    return no_estimate if set(estimates) <= {no_estimate} else space.to_the_furthest(estimates)


def _lowest(estimates: list[Estimate]) -> Estimate:
    if len(estimates) <= 1:
        return estimates[0] if estimates else no_estimate
    return lambda node: min([estimate(node) for estimate in estimates])


def _users_estimate(function: Callable[[Any, Any], float], goal: Node, node: Node) -> float:
    return _checked_estimate(node, function(node, goal))


def _needs_no_goal(function: Callable[..., float], goals: Sequence[Node]) -> bool:
    """Whether to call it with the state alone. A goal test is of no use as a second argument."""

    def takes(*arguments: object) -> bool:
        try:
            inspect.signature(function).bind(*arguments)
        except (TypeError, ValueError):
            return False
        return True

    return not takes("state", "goal") or (takes("state") and any(map(callable, goals)))


def _require_two_arguments(function: Callable[..., float]) -> None:
    try:
        with suppress(ValueError):  # some built-in functions have no signature
            inspect.signature(function).bind("node", "goal")
    except TypeError as error:
        raise AstarlabError(f"a heuristic is a function of (node, goal): {error}") from None


def _checked_estimate(node: Node, h: Any) -> float:
    """A user's function may return anything, most often None from a missing `return`."""
    if type(number := h) not in (int, float):
        is_numpy_value = getattr(h, "size", None) == 1  # such as a bool, or an array of one element
        number = plain_number(h.item() if is_numpy_value else h)
    if not isinstance(number, int | float) or number != number:
        raise bad_estimate(node, h)
    return number
