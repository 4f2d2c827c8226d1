"""`distance_field`: the least cost between some nodes and all the others."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping, Sequence, Set
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import N, Node
from astarlab.core.numbers import MAX_COST, plain_number
from astarlab.fast.fields.auto import field_in
from astarlab.fast.fields.field import DistanceField
from astarlab.solver.checking import checked_goals, checked_query, checked_space, require_world
from astarlab.solver.settings import Settings
from astarlab.worlds.derived import edit_watch
from astarlab.worlds.world import Ability, World


def distance_field(
    world: World[N],
    goal: N | Set[N] | Sequence[N] | Mapping[N, float],
    within: float | None = None,
    outward: bool = False,
    *,
    agent: int = 1,
) -> DistanceField[N]:
    """The least cost from every node of `world` to `goal`, or to the nearest of a set or list.

    goal     may also be a dict, which gives each of several goals a cost of its own to add
    within   leave out the nodes that cost more than this
    outward  give the cost from `goal` to every node, as for the range of a unit that stands there
    agent    the side of a square agent, in cells

    >>> from astarlab import Grid
    >>> field = distance_field(Grid.from_text(".5.\\n#.."), (2, 0))
    >>> field[0, 0], field.next((0, 0)), field.path((0, 0)), field.get((0, 1))
    (6.0, (1, 0), [(0, 0), (1, 0), (2, 0)], None)
    """
    require_world(world)
    if outward not in (True, False):
        raise AstarlabError(f"outward must be true or false, not {outward!r}")
    role = "start" if outward else "goal"
    if goal is None:
        raise AstarlabError(f"there is no {role}: name one")
    if not outward and (reason := world.why_not([Ability.REVERSIBLE])):
        raise AstarlabError(f"a field to a goal does not apply: {reason}; give outward=True")
    if within is None and not world.is_finite:
        raise AstarlabError(
            "this world may have no end, so its field needs a cutoff: give `within`"
        )
    costs = _checked_costs(world, goal, role) if _has_costs(goal) else None
    ends = tuple(costs) if costs is not None else checked_goals(world, goal, role=role)
    world = world.for_ends(ends)
    if not world.is_finite and any(map(callable, ends)):
        raise AstarlabError(f"a field begins at states, so its {role} cannot be a function")
    if type(agent) is int and agent == 1:  # a small range takes less time than these checks
        space = world.space()
    else:
        space = checked_space(world, None, () if outward else ends, Settings(agent=agent))
        for start in ends if outward else ():
            space.require_room(start, role)
    field = field_in(space, costs or ends, _checked_cutoff(within), bool(outward))
    field._remember(edit_watch(world), world)
    return field


def distances_from(world: World[N], start: N, *, agent: int = 1) -> dict[N, float]:
    """The least cost from `start` to every node of `world` that it can reach, nearest first.

    `agent` is the side of a square agent, in cells. `distance_field` is quicker, and has paths too.

    >>> from astarlab import Graph
    >>> distances_from(Graph.from_edges([("A", "B", 3), ("B", "C", 4)]), "A")
    {'A': 0, 'B': 3, 'C': 7}
    """
    return checked_query(world, start, set(), agent=agent).distances()


def _has_costs(goal: object) -> bool:
    return isinstance(goal, Mapping) and not isinstance(goal, Hashable)  # a state can be hashed


def _checked_costs(world: World, given: Any, role: str) -> dict[Node, float]:
    """They may be negative, as on a map for fleeing."""
    costs = {world.node(end, role): plain_number(cost) for end, cost in given.items()}
    for end, cost in costs.items():
        if type(cost) not in (int, float) or not (abs(cost) <= MAX_COST or cost == math.inf):
            raise AstarlabError(f"the cost of the {role} {end!r} is {cost!r:.60}: give a number")
    return costs


def _checked_cutoff(within: object) -> float:
    number = math.inf if within is None else plain_number(within)
    if type(number) not in (int, float) or not number >= 0:
        raise AstarlabError(f"within must be a number, zero or more, not {within!r}")
    return number if number < 1e300 else math.inf
