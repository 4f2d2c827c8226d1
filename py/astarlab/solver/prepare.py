"""`prepare`: work done once, so that many queries on one world are quick."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from astarlab.core.nodes import N
from astarlab.core.result import Result
from astarlab.fast.graph import index as graph_index
from astarlab.fast.grid_index import index as grid_index
from astarlab.solver.checking import goals_of, require_world
from astarlab.solver.settings import Goal
from astarlab.solver.solve import solve, with_picture
from astarlab.worlds.derived import derived, has_derived
from astarlab.worlds.graph.rule_space import RuleSpace
from astarlab.worlds.graph.spaces import GraphSpace
from astarlab.worlds.grid.grid import GridSpace
from astarlab.worlds.world import Space, World

MIN_EXPANDED = 100  # an index would not speed up a search that expands no more nodes than this


class Builder(NamedTuple):
    build: Callable[[Any], Callable[[Any, Any], Result[Any]]]
    effort: float  # for each node, building takes about as long as this many expansions of `auto`


BUILDERS: dict[type[Space], Builder] = {
    GridSpace: Builder(grid_index.build, effort=1),
    **dict.fromkeys((GraphSpace, RuleSpace), Builder(graph_index.build, effort=50)),
}


@dataclass
class Missed:
    """The expansions that an index would have saved since the world was last edited."""

    world_size: int
    expansions: int = 0


class Index(Generic[N]):
    """What `prepare` gives. It answers with shortest paths, also after its `world` is edited.

    An edit outdates what it built, and the next edit may come soon. So it answers with `auto`, and
    builds again only when those answers have taken as long as building would.

    >>> from astarlab import Grid
    >>> Index(Grid(3, 2)).solve((0, 0), (2, 1)).cost
    3.0
    """

    def __init__(self, world: World[N]) -> None:
        require_world(world)
        self.world = world
        if builder := BUILDERS.get(type(world.space())):
            derived(world, builder.build)

    def solve(self, start: N, goal: Goal[N]) -> Result[N]:
        """A shortest path from `start` to `goal`, or to the nearest of several goals."""
        world = self.world
        builder, goals = BUILDERS.get(type(world.space())), goals_of(world, goal)
        if not builder or len(goals) != 1:  # an index knows only pairs
            return solve(world, start, goal)
        if has_derived(world, builder.build):
            start, end = world.node(start, "start"), world.node(goals[0], "goal")
            return with_picture(derived(world, builder.build)(start, end), world, start, (end,))
        result = solve(world, start, goal)
        if result.expanded > MIN_EXPANDED:
            missed = derived(world, _nothing_missed)
            missed.expansions += result.expanded - MIN_EXPANDED
            if missed.expansions > builder.effort * missed.world_size:
                derived(world, builder.build)
        return result

    def __repr__(self) -> str:
        return f"<Index of {self.world!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of the world has no index, so it is built when the copy is made."""
        return type(self), (self.world,)


def _nothing_missed(world: World) -> Missed:
    return Missed(world.numbering.size)


def prepare(world: World[N]) -> Index[N]:
    """Build an index of `world`, whose `solve(start, goal)` is quick. Use it for many queries.

    >>> from astarlab import Graph
    >>> prepare(Graph.from_edges([("A", "B", 3), ("B", "C", 4)])).solve("A", "C").cost
    7
    """
    return Index(world)
