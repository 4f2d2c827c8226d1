"""Is a path legal, and what does it really cost?"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any, Unpack

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import N, Node, State
from astarlab.solver.checking import checked_query
from astarlab.solver.conventions import USUAL_RULES
from astarlab.solver.decimals import on_paper
from astarlab.solver.query import Query
from astarlab.solver.settings import Goal, SolveOptions
from astarlab.worlds.grid.sight import in_sight
from astarlab.worlds.world import Ability, World

FOR_ANY_ANGLE = (Ability.SQUARES, Ability.USUAL_MOVES, Ability.ONE_COST)


def check_path(
    world: World[N],
    path: Iterable[N],
    start: N,
    goal: Goal[N],
    *,
    any_angle: bool = False,
    **options: Unpack[SolveOptions],
) -> float:
    """The true cost of a `path` in `world` from `start` to `goal`. An illegal one is an error.

    With `any_angle`, a step is a straight line between two cells that can see each other.
    The options are those of `solve` that change what is legal, such as `agent`.

    >>> from astarlab import Grid
    >>> grid = Grid.from_text("S#G\\n...")
    >>> check_path(grid, [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)], (0, 0), (2, 0))
    4.0
    """
    query = checked_query(world, start, goal, **options)
    return running_costs(query, as_nodes(path), any_angle=any_angle)[-1]


def as_nodes(path: Any) -> list[Node]:
    """JSON and numpy have no tuples, so a list or a row stands for one."""
    if not isinstance(path, Iterable):
        raise AstarlabError(f"a path is a list of nodes, not {path!r:.60}")
    return list(map(_as_node, path))


def _as_node(value: Any) -> Node:
    if type(value) in (tuple, str):
        return value
    value = value.tolist() if hasattr(value, "tolist") else value
    return tuple(map(_as_node, value)) if isinstance(value, list) else value


def running_costs(query: Query, path: Sequence[Node], *, any_angle: bool = False) -> list[float]:
    """The cost from the start to each node of a legal path."""
    name = query.world.name
    if not path:
        raise AstarlabError("the path is empty: it must hold at least the start")
    if path[0] != query.start:
        raise AstarlabError(
            f"the path begins at {name(_hashable(path[0]))}, not at the start, {name(query.start)}"
        )
    # Conventions change the order of a search, but not what is legal.
    problem = replace(query, heuristic="zero", rules=USUAL_RULES).problem()
    if any_angle:
        costs, states = _along_lines(query, path), [path[-1]]
    else:
        # A node can have several states, so we keep every state that the path may be in.
        place, ways = query.space.place, dict[State, float]({problem.start: 0})
        costs = [0]
        for step, node in enumerate(path[1:], 1):
            before, ways = ways, {}
            for state, g in before.items():
                for child, cost in problem.successors(state):
                    if place(child) == node and g + cost < ways.get(child, math.inf):
                        ways[child] = on_paper(g + cost) if query.counts_billionths else g + cost
            if not ways:
                raise _illegal(query, path, step, _why_no_move(query, path[step - 1], node))
            costs.append(min(ways.values()))
        states = list(ways)
        costs = query.space.unrounded_costs(path) or costs
    if not any(map(problem.is_goal, states)):
        raise AstarlabError(f"the path ends at {name(path[-1])} without reaching the goal")
    return costs


def _along_lines(query: Query, path: Sequence[Node]) -> list[float]:
    if reason := query.world.why_not(FOR_ANY_ANGLE):
        raise AstarlabError(f"any angle does not apply: {reason}")
    grid, costs = query.grid, [0.0]
    for step, (a, b) in enumerate(pairwise(path), 1):
        if reason := _why_no_room(query, b):
            raise _illegal(query, path, step, reason)
        if not in_sight(grid, a, b):
            raise _illegal(query, path, step, "a wall is in the way of the straight line")
        costs.append(costs[-1] + grid.floor_costs[0] * math.dist(a, b))
    return costs


def _illegal(query: Query, path: Sequence[Node], step: int, reason: str) -> AstarlabError:
    a, b = (query.world.name(_hashable(node)) for node in path[step - 1 : step + 1])
    return AstarlabError(f"step {step}, from {a:.60} to {b:.60}, is illegal: {reason}")


def _hashable(value: Any) -> Node:
    try:
        hash(value)
    except TypeError:
        return repr(value)
    return value


def _why_no_room(query: Query, node: Node) -> str:
    world = query.world
    try:
        query.space.require_room(world.on_map(node, world.noun), world.noun)
        world.node(node, world.noun)
    except AstarlabError as error:
        return "" if node in query.goals and world.stops_among([node]) else str(error)
    return ""


def _why_no_move(query: Query, a: Node, b: Node) -> str:
    world = query.world

    def leads(source: Node, target: Node) -> bool:
        with suppress(AstarlabError):  # it is an end between two nodes
            return any(other == target for other, _ in world.successors(source))
        return False

    if reason := _why_no_room(query, b):
        return reason
    if a == b:
        return f"the path holds this {world.noun} twice in a row"
    if leads(a, b):
        return "a turn restriction, a barrier or a rule for local traffic forbids it"
    return "that move goes only the other way" if leads(b, a) else "no move joins them"
