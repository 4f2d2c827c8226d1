"""The shapes of two courses. Each gives the search a problem object."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from astarlab.analysis.own_search.running import Adapted, Task
from astarlab.analysis.programs.calling import parameters_of
from astarlab.analysis.programs.roles import role_of


class _Steps:
    """Each step has an action of its own, so a list of actions shows the way."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._known: dict[Any, dict[str, tuple[Any, float]]] = {}

    def _expand(self, state: Any) -> dict[str, tuple[Any, float]]:
        steps = self._task.successors(state)
        self._known[state] = {f"{state}→{child}": (child, cost) for child, cost in steps}
        return self._known[state]

    def follow(self, actions: Sequence[Any]) -> tuple[list[Any], float]:
        """The states and the cost. An action that is not possible there stays as it is."""
        states, total = [self._task.start], 0.0
        for action in actions:
            steps = self._known.get(states[-1], {})
            if not isinstance(action, str) or action not in steps:
                return [*states, action], 999_999  # CS188's cost for that
            states.append(steps[action][0])
            total += steps[action][1]
        return states, total


class Cs188Problem(_Steps):
    """As in Pacman, a state is a pair (x, y). Several states share an x, and none has a 0."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._pairs: dict[Any, tuple[int, int]] = {}
        self.states: dict[Any, Any] = {}  # by their pair

    def _pair_of(self, state: Any) -> tuple[int, int]:
        count = len(self._pairs)
        pair = self._pairs.setdefault(state, (1 + count % 3, 1 + count // 3))
        self.states[pair] = state
        return pair

    def state_of(self, pair: Any) -> Any:
        return self.states.get(pair, pair) if isinstance(pair, tuple) and len(pair) == 2 else pair

    def getStartState(self) -> Any:
        return self._pair_of(self._task.start)

    def isGoalState(self, state: Any) -> bool:
        return self._task.is_goal(self.state_of(state))

    def getSuccessors(self, state: Any) -> list[tuple[Any, str, float]]:
        steps = self._expand(self.state_of(state)).items()
        return [(self._pair_of(child), action, cost) for action, (child, cost) in steps]

    def getCostOfActions(self, actions: Sequence[Any] | None) -> float:
        return 999_999 if actions is None else self.follow(actions)[1]

    def getActionCost(self, state: Any, action: str, _next_state: Any) -> float:
        return self._known[self.state_of(state)][action][1]

    # Other years and other universities have these names.
    get_start_state = startingState = getStartState
    is_goal_state = goalTest = isGoal = isGoalState
    get_successors = expand = successorStates = getSuccessors
    get_cost_of_actions = getCostOfActionSequence = actionsCost = getCostOfActions


class AimaProblem(_Steps):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.initial = task.start
        self.goal_test = self.is_goal = task.is_goal

    def actions(self, state: Any) -> list[str]:
        return list(self._expand(state))

    def result(self, state: Any, action: str) -> Any:
        return self._known[state][action][0]

    def action_cost(self, state: Any, action: str, _next_state: Any) -> float:
        return self._known[state][action][1]

    def path_cost(self, cost: float, state: Any, action: str, next_state: Any) -> float:
        return cost + self.action_cost(state, action, next_state)

    def successor(self, state: Any) -> list[tuple[str, Any]]:
        return [(action, child) for action, (child, _) in self._expand(state).items()]

    def h(self, node: Any) -> float:
        return self._task.heuristic(getattr(node, "state", node))


@dataclass
class Cs188Search(Adapted):
    function: Callable[..., Any]

    def __post_init__(self) -> None:
        names = (each.name for each in parameters_of(self.function)[1:])
        self._h = [name for name in names if role_of(name) == "h"][:1]

    def run(self, task: Task) -> Any:
        def heuristic(state: Any, problem: Any = None) -> float:
            return task.heuristic(ours.state_of(state))

        problem = ours = Cs188Problem(task)
        actions = self.function(problem, **dict.fromkeys(self._h, heuristic))
        if not isinstance(actions, Sequence) or isinstance(actions, str):
            return None if not actions or not task.has_path() else actions
        return problem.follow(actions)[0] if actions or task.is_goal(task.start) else None


@dataclass
class AimaSearch(Adapted):
    function: Callable[..., Any]

    def __post_init__(self) -> None:
        more = parameters_of(self.function)[1:]
        self._h = [each.name for each in more if each.default is each.empty][:1]

    def run(self, task: Task) -> Any:
        problem = AimaProblem(task)
        node = self.function(problem, **dict.fromkeys(self._h, problem.h))
        if isinstance(node, tuple):  # some add counts
            node = next((each for each in node if hasattr(each, "state")), None)
        if not hasattr(node, "state"):
            return node if task.has_path() else None
        if node.state == "failure":
            return None
        states: list[Any] = []
        while node is not None and len(states) < 100_000:
            states.append(node.state)
            node = node.parent
        return states[::-1]
