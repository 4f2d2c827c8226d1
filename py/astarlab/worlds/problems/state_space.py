"""Worlds that have no map. Their states are made when a search asks for them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from astarlab.core.distances import Distance, Point
from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_STATES
from astarlab.core.nodes import Estimate, N, Numbering, State
from astarlab.core.numbers import MAX_COST, checked_cost
from astarlab.core.wording import number
from astarlab.search.problem import Successors
from astarlab.worlds.world import Ability, Space, World

CODE_IS_NOT_RUN = (
    "this scene's problem is Python code, which only the page runs: open the scene there, or"
    " give its `successors` to al.StateSpace in a program of your own"
)


class Unmapped(World[N]):
    """Its states are too many to list or to number, and they have no positions."""

    noun = "state"
    is_finite = False

    @property
    def nodes(self) -> Iterable[State]:
        return ()

    @property
    def numbering(self) -> Numbering:
        return Numbering.of(())

    def __contains__(self, state: object) -> bool:
        try:
            self.node(state)
        except AstarlabError:
            return False
        return True

    def _own_space(self) -> Space:
        return OpenSpace(self)

    def position(self, node: State) -> Point:
        raise AstarlabError(f"a {self.noun} has no position")

    def estimate(self, distance: Distance, goal: State) -> Estimate:
        raise AstarlabError(f"a {self.noun} has no position to measure a distance from")


class StateSpace(Unmapped[N]):
    """Any hashable states. `successors(state)` yields pairs of the next state and the step's cost.

    The goal of a search may be a function that tells whether a state is a goal, and a heuristic
    may be a function of the state alone.

    >>> from astarlab import solve
    >>> numbers = StateSpace(lambda n: [(n + 1, 1), (n * 3, 1)])
    >>> solve(numbers, 1, lambda n: n > 0 and n % 10 == 0).path
    [1, 3, 9, 10]
    """

    kind = "problem"

    def __init__(self, successors: Callable[[N], Iterable[tuple[N, float]]]) -> None:
        super().__init__()
        if not callable(successors):
            raise AstarlabError(f"successors must be a function of a state, not {successors!r:.60}")
        self._successors = successors

    def __repr__(self) -> str:
        return f"<StateSpace of {getattr(self._successors, '__name__', 'a function')}>"

    def successors(self, node: N, /) -> Any:
        return self._successors(node)

    @property
    def quickest_successors(self) -> Successors[N]:
        """The user's own function, unless a subclass has another."""
        is_as_given = type(self).successors is StateSpace.successors
        return self._successors if is_as_given else self.successors

    def node(self, value: Any, role: str = "state") -> State:
        return checked_state(value, role)

    def find(self, text: str, role: str = "state") -> State:
        return text

    def name(self, node: State) -> str:
        return state_name(node)

    @property
    def best_heuristic(self) -> str:
        return "zero"

    def _usual_space(self, agent: int) -> Space:
        return OpenSpace(self)

    def _has(self, ability: Ability) -> bool:
        return False


class WrittenProblem(StateSpace):
    """The world of a scene whose `code` defines the problem. Only the page's worker runs that."""

    why_unsearchable = CODE_IS_NOT_RUN

    def __init__(self) -> None:
        super().__init__(self._refuse)

    @property
    def usual_ends(self) -> tuple[str, str]:
        return "start", "is_goal"  # they stand for what the code calls by these names

    def has(self, ability: Ability) -> bool:
        return ability is Ability.USUAL_MOVES  # so a scene file can hold it

    @staticmethod
    def _refuse(_state: State) -> Any:
        raise AstarlabError(CODE_IS_NOT_RUN)


class OpenSpace(Space):
    """The moves that a user's function gives, with a clear error for each usual mistake."""

    max_generated = MAX_STATES

    @cached_property
    def successors(self) -> Successors[Any]:
        steps_from = self.world.successors
        return lambda state: checked_steps(state, steps_from(state))

    @cached_property
    def predecessors(self) -> Successors[Any]:
        raise AstarlabError("a state space cannot be searched backwards: it has only successors")

    def goal_test(self, goals: Sequence[State]) -> Callable[[State], bool]:
        tests = [goal for goal in goals if callable(goal)]
        if not tests:
            return super().goal_test(goals)
        if len(goals) == 1:
            return tests[0]  # type: ignore[no-any-return]
        return lambda state: state in goals or any(test(state) for test in tests)


def checked_state(value: Any, role: str) -> State:
    try:
        hash(value)
    except TypeError:
        raise AstarlabError(
            f"{role} {value!r:.60} is not hashable: use a tuple in place of a list, and a"
            " frozenset in place of a set"
        ) from None
    return value


def checked_steps(state: State, steps: Any) -> list[tuple[State, float]]:
    if steps is None or not hasattr(steps, "__iter__"):
        raise _not_pairs(state, steps)
    checked = []
    for step in steps:
        if not (isinstance(step, (tuple, list)) and len(step) == 2):
            raise _not_pairs(state, step)
        child, cost = step
        if type(cost) not in (int, float) or not 0 <= cost <= MAX_COST:
            cost = checked_cost(cost, f"the cost from {state!r:.60} to {child!r:.60}")
        checked.append((checked_state(child, "the state"), cost))
    return checked


def _not_pairs(state: State, value: object) -> AstarlabError:
    return AstarlabError(
        f"successors must give pairs of a state and a cost, but for {state!r:.60}"
        f" it gives {value!r:.60}"
    )


def state_name(state: State) -> str:
    """A short text for a state. Sets are sorted, so it is the same in every run.

    >>> state_name((frozenset({"wolf", "goat"}), (3, 0)))
    '({goat,wolf},(3,0))'
    """
    if isinstance(state, frozenset):
        return f"{{{','.join(sorted(map(state_name, state)))}}}"
    if isinstance(state, tuple):
        return f"({','.join(map(state_name, state))})"
    if isinstance(state, int) and state.bit_length() > 10_000:  # too long for `str`
        return number(state)
    return str(getattr(state, "__name__", state) if callable(state) else state)
