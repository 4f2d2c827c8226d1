"""Finding out what a file does not hold, by reading it back and comparing."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.numbers import WALL
from astarlab.core.wording import node_name
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.edges import Arcs
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import has_bends
from astarlab.worlds.grid.cells import Cells


def left_behind(scene: Scene, read_back: Scene, title: str) -> tuple[str, ...]:
    """Name what `read_back` lacks. Raise if it lacks a cost, a wall, a direction or a rule."""
    compare = COMPARISONS.get((scene.world.kind, read_back.world.kind))
    if compare is None:
        raise AstarlabError(f"as {title}, this map would be read back as another kind of map")
    kept = compare(scene.world, read_back.world, title)
    kept |= {
        "the start": scene.start is None or node_name(scene.start) == node_name(read_back.start),
        "the goal": not scene.goals
        or set(map(node_name, scene.goals)) == set(map(node_name, read_back.goals)),
        "the search settings": scene.settings == read_back.settings,
        "the Python code": scene.code.texts == read_back.code.texts,
        "the comparison": scene.view.rival == read_back.view.rival,
        "the exercise": scene.view.exercise == read_back.view.exercise,
    }
    return tuple(name for name, is_kept in kept.items() if not is_kept)


def _grid_kept(old: Cells, new: Cells, title: str) -> dict[str, bool]:
    costs = dict.fromkeys([WALL, *old.floor_costs, *new.floor_costs])
    symbols = {cost: chr(code) for code, cost in enumerate(costs)}
    if old.rows(symbols.__getitem__) != new.rows(symbols.__getitem__):
        raise AstarlabError(f"{title} cannot hold this grid's walls and costs")
    corners = old.rules.get("corners")
    return {
        f"{old.moves}-way moves": old.moves == new.moves,
        f"the corner rule {corners!r}": corners in (None, new.rules.get("corners")),
    }


def _hex_kept(old: Cells, new: Cells, title: str) -> dict[str, bool]:
    _grid_kept(old, new, title)
    return {"that the cells are hexagons": False}


def _graph_kept(old: Graph, new: Graph, title: str) -> dict[str, bool]:
    if _junctions(old) != _junctions(new):
        raise AstarlabError(f"{title} cannot hold this graph's costs and directions")
    if old.streets.rules and not new.streets.rules:
        raise AstarlabError(
            f"{title} cannot hold this map's turn restrictions, barriers or local streets, so"
            " routes would break them: use .json or .geojson, or leave them out with --drop-rules"
            " (in Python, graph.without_rules())"
        )
    old_roads, new_roads = (any(edge.road for edge in graph.edges) for graph in (old, new))
    lone = len(old.nodes) - len(_joined(old))
    return {
        "node ids": set(map(node_name, _joined(old))) == set(map(node_name, _joined(new))),
        "nodes without edges": lone <= len(new.nodes) - len(_joined(new)),
        "positions": not old.positions
        or (
            bool(new.positions)
            and (old.geographic, old.schematic) == (new.geographic, new.schematic)
        ),
        "labels": not old.labels or bool(new.labels),
        "street names and speeds": new_roads or not old_roads,
        "the bends of streets": has_bends(new) or not has_bends(old),
        "the streets of other profiles": not old.streets.source,
        "the table of h values": not old.table or bool(new.table),
        f"the unit {old.unit!r}": old.unit in ("", new.unit),
        f"the credit {old.credit!r}": old.credit in ("", new.credit),
    }


def _junctions(graph: Graph) -> Counter[tuple[tuple[str, ...], ...]]:
    """The costs out of and into each node. They stay the same even if nodes are renamed."""

    def costs(arcs: Arcs, node: Node) -> tuple[str, ...]:
        return tuple(sorted(f"{abs(cost):.12g}" for end, cost in arcs[node] if end != node))

    ways = (
        (costs(graph.plain_moves.arcs, node), costs(graph.plain_moves.arcs_in, node))
        for node in graph.nodes
    )
    return Counter(filter(any, ways))


def _joined(graph: Graph) -> set[Node]:
    return {node for edge in graph.edges for node in edge[:2]}


# By the kind of world that was written, and the kind that was read back.
COMPARISONS: dict[tuple[str, str], Callable[[Any, Any, str], dict[str, bool]]] = {
    ("grid", "grid"): _grid_kept,
    ("hex", "grid"): _hex_kept,
    ("graph", "graph"): _graph_kept,
}
