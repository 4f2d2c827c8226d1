"""Edits of a graph. Each returns a new scene, and leaves the old one as it was."""

import math
from dataclasses import replace
from itertools import count
from string import ascii_uppercase
from typing import cast

from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.edges import Edge
from astarlab.worlds.graph.graph import Graph


def unused_name(graph: Graph) -> str:
    names = (f"{letter}{round or ''}" for round in count() for letter in ascii_uppercase)
    return next(name for name in names if name not in graph)


def place_node(scene: Scene, node: Node, position: Point) -> Scene:
    """Add a node, or move one."""
    scene, graph = _copy(scene)
    x, y = position
    graph.add_node(node, (float(f"{x:.9g}"), float(f"{y:.9g}")))
    return with_ends_kept(scene, graph)


def rename_node(scene: Scene, old: Node, new: str) -> Scene:
    if not new:
        raise AstarlabError("a node needs a name")
    start, *goals = (new if end == old else end for end in (scene.start, *scene.goals))
    scene, graph = _copy(scene)
    graph.rename_node(old, new)
    return replace(scene, start=start).with_goals(goals)


def remove_node(scene: Scene, node: Node) -> Scene:
    start, goals = None if scene.start == node else scene.start, set(scene.goals) - {node}
    scene, graph = _copy(scene)
    graph.remove_node(node)
    return with_ends_kept(replace(scene, start=start).with_goals(goals), graph)


def set_h(scene: Scene, node: Node, h: float | None) -> Scene:
    """A user who gives a node an h wants it used, so the table becomes the heuristic."""
    scene, graph = _copy(scene)
    table = {other: value for other, value in graph.table.items() if other != node}
    graph.set_table(table if h is None else {**table, node: h}, graph.table_goal)
    return replace(scene, settings=replace(scene.settings, heuristic="table"))


def add_edge(scene: Scene, source: Node, target: Node) -> Scene:
    """It is one-way if the last edge is. Its cost for its length is that of the other edges."""
    scene, graph = _copy(scene)
    length = sum(graph.gap(edge.source, edge.target) for edge in graph.edges)
    rate = sum(edge.cost for edge in graph.edges) / length if length else 1
    cost = max(1, round(rate * graph.gap(source, target)))
    graph.add_edge(source, target, cost, directed=bool(graph.edges) and graph.edges[-1].directed)
    return scene


def replace_edge(scene: Scene, index: int, edge: Edge) -> Scene:
    scene, graph = _copy(scene)
    graph.replace_edge(index, edge)
    return scene


def remove_edge(scene: Scene, index: int) -> Scene:
    scene, graph = _copy(scene)
    graph.remove_edge(index)
    return with_ends_kept(scene, graph)


def with_ends_kept(scene: Scene, graph: Graph, *, routable: bool = False) -> Scene:
    """The scene on other streets. An end that is not on them moves to their nearest point.

    With `routable`, an end that is cut off from the other streets moves too.
    """
    stops = graph.moves.stops

    def kept(end: Node | None, role: str) -> Node | None:
        if end is None:
            return None
        nodes = [end] if end in graph else [n for way in stops.passes(end) for n in way.edge[:2]]
        if nodes and not (routable and any(node not in graph.routable(role) for node in nodes)):
            return end
        if not graph.has_stops:
            return None
        return stops.snap(scene.world.position(end), role, graph.routable(role), math.inf).node

    goals = [kept(goal, "goal") for goal in scene.goals]
    moved = replace(scene, world=graph, start=kept(scene.start, "start"))
    return moved.with_goals(goal for goal in goals if goal is not None)


def _copy(scene: Scene) -> tuple[Scene, Graph]:
    graph = cast(Graph, scene.world).copy()
    return replace(scene, world=graph), graph
