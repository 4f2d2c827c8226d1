"""Graphs whose edges are pieces of streets: how far a route goes, how long it takes, and where."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeGuard

from astarlab.core.errors import AstarlabError
from astarlab.worlds.graph.edges import METRES, SECONDS, UNKNOWN_ROAD, Edge, Road
from astarlab.worlds.graph.stops import edge_taken, passes, snap
from astarlab.worlds.nodes import Node
from astarlab.worlds.scene import Scene
from astarlab.worlds.world import World

if TYPE_CHECKING:
    from astarlab.worlds.graph.graph import Graph


class Leg(NamedTuple):
    name: str  # empty where the street has none
    metres: float


U_TURN = Leg("U-turn", 0.0)


class Itinerary(NamedTuple):
    metres: float
    seconds: float
    legs: tuple[Leg, ...]


def has_streets(world: World) -> TypeGuard[Graph]:
    """Whether it lies on Earth, costs metres or seconds, and knows the roads of its edges."""
    return world.unit in (METRES, SECONDS) and world.has_stops


def itinerary(graph: Graph, path: Sequence[Node]) -> Itinerary:
    """The length of a path, its time, and its streets and U-turns in order.

    >>> from astarlab import Graph
    >>> town = Graph(geographic=True, unit="m")
    >>> for source, target in ("AB", "BC"):
    ...     town.add_edge(source, target, 250, road=Road("Mill Lane", "residential", 30))
    >>> itinerary(town, ["A", "B", "C"])
    Itinerary(metres=500.0, seconds=60.0, legs=(Leg(name='Mill Lane', metres=500.0),))
    """
    _require_streets(graph)
    edges = []
    for source, target in pairwise(path):
        if not (edge := edge_taken(graph, source, target)):
            raise AstarlabError(f"no street leads from {source!r} to {target!r}")
        edges.append(edge)
    legs: list[Leg] = []
    for at, edge in enumerate(edges):
        name, metres = (edge.road or UNKNOWN_ROAD).name, float(metres_of(edge, graph.unit))
        if at and edge.target == edges[at - 1].source:
            legs.append(U_TURN)
        elif legs and legs[-1].name == name:
            metres += legs.pop().metres
        legs.append(Leg(name, metres))
    seconds = sum((_seconds(edge, graph.unit) for edge in edges), 0.0)
    return Itinerary(sum((leg.metres for leg in legs), 0.0), seconds, tuple(legs))


def with_costs_in(graph: Graph, *, fastest: bool) -> Graph:
    """A copy whose costs are seconds if `fastest`, and otherwise metres."""
    _require_streets(graph)
    unit, measure = (SECONDS, _seconds) if fastest else (METRES, metres_of)
    if unit == graph.unit:
        return graph.copy()
    edges = (Edge(*edge[:2], measure(edge, graph.unit), *edge[3:]) for edge in graph.edges)
    return graph.with_edges(edges, unit)


def with_ends_kept(scene: Scene, graph: Graph, *, routable: bool = False) -> Scene:
    """The scene on other streets. An end that is not on them moves to their nearest point.

    With `routable`, an end that is cut off from the other streets moves too.
    """

    def kept(end: Node | None, role: str) -> Node | None:
        if end is None:
            return None
        nodes = [end] if end in graph else [n for way in passes(graph, end) for n in way.edge[:2]]
        if nodes and not (routable and any(node not in graph.routable(role) for node in nodes)):
            return end
        return (
            snap(graph, scene.world.position(end), role, math.inf).node if graph.has_stops else None
        )

    goals = [kept(goal, "goal") for goal in scene.goals]
    moved = replace(scene, world=graph, start=kept(scene.start, "start"))
    return moved.with_goals(goal for goal in goals if goal is not None)


def without_source(graph: Graph) -> Graph:
    """A copy that is smaller to save, but has only the streets of its present profile."""
    twin = graph.copy()
    twin.profile = twin.source = ""
    return twin


def travel_seconds(metres: float, road: Road) -> float:
    return metres * 3.6 / road.speed


def metres_of(edge: Edge, unit: str) -> float:
    return edge.cost if unit == METRES else edge.cost * (edge.road or UNKNOWN_ROAD).speed / 3.6


def _seconds(edge: Edge, unit: str) -> float:
    return edge.cost if unit == SECONDS else travel_seconds(edge.cost, edge.road or UNKNOWN_ROAD)


def _require_streets(graph: Graph) -> None:
    if not has_streets(graph):
        raise AstarlabError("this map has no streets")
