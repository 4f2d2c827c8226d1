"""The part of a problem that an audit covers, where its states are too many to check them all."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import has_room
from astarlab.core.nodes import Node, State
from astarlab.search.flood import flood
from astarlab.search.problem import Successors
from astarlab.worlds.world import Ability, Space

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
