"""`prepare`: work done once, so that many queries on one world are quick."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, Generic, NamedTuple

from astarlab.core.nodes import N, Node
from astarlab.core.result import Result
from astarlab.fast.graph import index as graph_index
from astarlab.fast.graph.index import Hierarchy
from astarlab.fast.grid_index import index as grid_index
from astarlab.solver.checking import goals_of, require_world, world_for
from astarlab.solver.fields import distance_field
from astarlab.solver.settings import Goal
from astarlab.solver.solve import solve, with_picture
from astarlab.worlds.derived import derived, has_derived
from astarlab.worlds.graph.rule_space import RuleSpace
from astarlab.worlds.graph.spaces import GraphSpace
from astarlab.worlds.grid.grid import GridSpace
from astarlab.worlds.world import Space, World

MIN_EXPANDED = 100  # an index would not speed up a search that expands no more nodes than this
MIN_FOR_A_FIELD = 16  # queries from one node, or to one, that take about as long as its field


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
            derived(world.for_ends(()), builder.build)

    def solve(self, start: N, goal: Goal[N]) -> Result[N]:
        """A shortest path from `start` to `goal`, or to the nearest of several goals."""
        world = world_for(self.world, start, goal)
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

    def costs(self, starts: Iterable[N], goals: Iterable[N]) -> list[list[float]]:
        """A row for each start, with the least cost to each goal. It is infinite without a path.

        >>> from astarlab import Grid
        >>> Index(Grid(3, 2)).costs([(0, 0), (1, 0)], [(2, 0), (2, 1)])
        [[2.0, 3.0], [1.0, 2.0]]
        """
        world = self.world
        starts, goals = (
            [world.node(end, role) for end in ends]
            for ends, role in ((starts, "start"), (goals, "goal"))
        )
        searched = world.for_ends([*starts, *goals])
        if searched is world.for_ends(()):  # else a view opens other nodes for each pair
            builder = BUILDERS.get(type(searched.space()))
            if builder and has_derived(searched, builder.build):
                index = derived(searched, builder.build)
                if (
                    isinstance(index, Hierarchy)
                    and (rows := index.costs(starts, goals)) is not None
                ):
                    return rows
            if world.is_finite and max(len(starts), len(goals)) >= MIN_FOR_A_FIELD:
                return _by_fields(searched, starts, goals)
        return [[self.solve(start, {goal}).cost for goal in goals] for start in starts]

    def __repr__(self) -> str:
        return f"<Index of {self.world!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of the world has no index, so it is built when the copy is made."""
        return type(self), (self.world,)


def _by_fields(world: World, starts: Sequence[Node], goals: Sequence[Node]) -> list[list[float]]:
    """One field for each of the starts, or of the goals if those are fewer."""
    outward = len(starts) <= len(goals)
    sources, others = (starts, goals) if outward else (goals, starts)
    fields = (distance_field(world, {source}, outward=outward) for source in sources)
    rows = [[field.get(other, inf) for other in others] for field in fields]
    return rows if outward else [[row[at] for row in rows] for at in range(len(starts))]


def _nothing_missed(world: World) -> Missed:
    return Missed(world.numbering.size)


def prepare(world: World[N]) -> Index[N]:
    """Build an index of `world`, whose `solve(start, goal)` is quick. Use it for many queries.

    >>> from astarlab import Graph
    >>> prepare(Graph.from_edges([("A", "B", 3), ("B", "C", 4)])).solve("A", "C").cost
    7
    """
    return Index(world)
