"""A small map as text that a person can edit, and the map that the edited text means."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from astarlab.core.errors import AstarlabError
from astarlab.core.wording import node_name
from astarlab.formats import registry
from astarlab.formats.exports.csv_export import csv_text
from astarlab.formats.grids import matrix, maze
from astarlab.formats.scene import scene_json
from astarlab.formats.text.table import name_cell
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.world import World


def editable_text(scene: Scene) -> str:
    """The simplest text that loses nothing: a maze or lines of edges, a table, or a scene file."""
    scene = Scene(scene.world, scene.start, scene.goal, style="lettered")
    for write in WRITERS.get(scene.world.kind, ()):
        with suppress(AstarlabError):
            text = write(scene)
            if not text or read_like(scene, [("", text.encode())], {}).world == scene.world:
                return text
    return scene_json.dumps(scene)


def read_like(old: Scene, files: Any, options: dict[str, Any]) -> Scene:
    """Read the edited text of `old`. What such a text does not say stays as it was."""
    new = registry.read(files, **options)
    like = LIKE.get((old.world.kind, new.world.kind))
    if not like or new.reading.format in ("scene", "link"):
        return new
    return replace(new, world=like(old.world, new.world))


def _cells_like(old: Cells, new: Cells) -> Cells:
    """With the old shape of cells, and the old rules for moves."""
    kind: Any = type(old)
    costs = [[new[x, y] for x in range(new.width)] for y in range(new.height)]
    return cast(
        Cells, kind.from_rows(costs, {cost: cost for row in costs for cost in row}, **old.rules)
    )


def _edge_lines(scene: Scene) -> str:
    graph = cast(Graph, scene.world)
    name = {node: node_name(node) for node in graph.nodes}
    word = {node: f'"{text}"' if " " in text else text for node, text in name.items()}
    has_arrows = any(edge.directed for edge in graph.edges)
    between = {True: " -> ", False: " <-> " if has_arrows else " "}
    edges = [
        f"{word[source]}{between[directed]}{word[target]} {_plain(cost)}\n"
        for source, target, cost, directed, _ in graph.edges
    ]
    estimates = [f"h({name[node]}) = {_plain(h)}\n" for node, h in graph.table.items()]
    return "".join([*edges, "\n" if estimates else "", *estimates])


def _plain(number: float) -> str:
    return str(number).removesuffix(".0")


def _graph_table(scene: Scene) -> str:
    graph = cast(Graph, scene.world)
    name = {node: name_cell(node_name(node)) for node in graph.nodes}
    ways = {True: "one-way", False: "two-way"}
    edges = [(name[e.source], name[e.target], e.cost, ways[e.directed]) for e in graph.edges]
    text = csv_text(("from", "to", "cost", "direction"), edges)
    if graph.table:
        rows = [(name[node], graph.table.get(node, "")) for node in graph.nodes]
        text += "\n" + csv_text(("node", "h"), rows)
    return text.replace("\r\n", "\n")


def _graph_like(old: Graph, new: Graph) -> Graph:
    """The nodes keep their order and their places. A new one is put beside its neighbours."""
    in_old_text = {*old.table, *(node for edge in old.edges for node in edge[:2])}
    kept = [node for node in old.nodes if node in new or node not in in_old_text]
    if new.positions or not kept or not old.positions:
        return new
    graph = Graph(geographic=old.geographic)
    graph.schematic, graph.unit, graph.credit = old.schematic, new.unit or old.unit, old.credit
    graph.labels = {node: label for node, label in old.labels.items() if node in kept}
    for node in kept:
        graph.add_node(node, old.positions[node])
    xs, ys = zip(*graph.positions.values(), strict=True)
    gap = (max(max(xs) - min(xs), max(ys) - min(ys)) or 1) / (1 + math.sqrt(len(kept)))
    for turn, node in enumerate(node for node in new.nodes if node not in old):
        near = [other for edge in new.edges if node in edge[:2] for other in edge[:2]]
        places = [graph.positions[other] for other in near if other in graph] or [
            (max(xs), max(ys))
        ]
        x, y = (sum(values) / len(places) for values in zip(*places, strict=True))
        graph.add_node(
            node, (x + gap * math.cos(1 + 2.4 * turn), y + gap * math.sin(1 + 2.4 * turn))
        )
    for edge in new.edges:
        graph.add_edge(edge.source, edge.target, edge.cost, directed=edge.directed)
    keeps_goal = old.table and (old.table_goal is None or old.table_goal in new)
    graph.set_table(new.table, old.table_goal if keeps_goal and new.table else new.table_goal)
    return graph


def _matrix_text(scene: Scene) -> str:
    return matrix.write(scene).decode().replace("\r\n", "\n")


def _maze_text(scene: Scene) -> str:
    return maze.write(scene).decode()


# By the kind of the old world, and the kind that the text is read as.
LIKE: dict[tuple[str, str], Callable[[Any, Any], World]] = {
    ("graph", "graph"): _graph_like,
    ("grid", "grid"): _cells_like,
    ("hex", "grid"): _cells_like,
}
WRITERS = {
    "grid": (_maze_text, _matrix_text),
    "hex": (_maze_text, _matrix_text),
    "graph": (_edge_lines, _graph_table),
}
