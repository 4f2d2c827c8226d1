"""How a map differs from the one that the worker has, so that the page need not send all of it.

The page compares the two maps. So a stroke, an undo and a redo need no code of their own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import compress, count
from operator import ne
from typing import TYPE_CHECKING, Any, NamedTuple

from astarlab.core.numbers import WALL
from astarlab.formats.scene.world_json import node_id
from astarlab.worlds.graph.edges import Edge
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.world import World

if TYPE_CHECKING:
    from astarlab.worlds.graph.graph import Graph
Edit = list[Any]  # plain data

# With more changes than these, the whole map is as quick.
MAX_CELLS, MAX_GRAPH_EDITS = 20_000, 20


def edits_between(old: World, new: World) -> list[Edit] | None:
    """The edits that turn `old` into `new`, or None if it is better to send `new` whole."""
    row = EDITABLE.get(new.kind)
    return row.find(old, new) if row and type(old) is type(new) else None


def apply_edits(world: World, edits: Iterable[Any]) -> None:
    for edit in edits:
        EDITABLE[world.kind].apply(world, edit)


def _cell_edits(old: Cells, new: Cells) -> list[Edit] | None:
    """Each edit is a cost, or None for a wall, and then the numbers of the cells that get it."""
    costs = [WALL, *{*old.floor_costs, *new.floor_costs}]
    if repr(old) != repr(new) or _attributes(old) != _attributes(new) or len(costs) > 256:
        return None
    code_of = {cost: code for code, cost in enumerate(costs)}
    before, after = (grid.plane(lambda cost: code_of.get(cost, 0)) for grid in (old, new))
    changed: list[int] = []
    for first in range(0, len(after), 1024):  # most pieces are equal, which is quick to see
        piece = slice(first, first + 1024)
        if before[piece] != after[piece]:
            changed += compress(count(first), map(ne, before[piece], after[piece]))
            if len(changed) > MAX_CELLS:
                return None
    by_code = defaultdict(list)
    for cell in changed:
        by_code[after[cell]].append(cell)
    return [[costs[code] if code else None, *cells] for code, cells in by_code.items()]


def _attributes(world: World) -> dict[str, Any]:
    """Such as the unit and the backdrop."""
    return {name: value for name, value in vars(world).items() if not name.startswith("_")}


def _edit_cells(grid: Cells, edit: Edit) -> None:
    cost, *cells = edit
    grid.fill(map(grid.numbering.node, cells), WALL if cost is None else float(cost))


def _graph_edits(old: Graph, new: Graph) -> list[Edit] | None:
    """Guess the edits, and try them on a copy to be sure that they give the same graph."""
    places = old.positions
    edits: list[Edit] = [["erase", node] for node in old.nodes - new.nodes]
    edits += [["place", node, *at] for node, at in new.positions.items() if places.get(node) != at]
    if len(edits) > MAX_GRAPH_EDITS:
        return None
    twin = old.copy()
    apply_edits(twin, edits)
    before, after = twin.edges, new.edges
    at = next(compress(count(), map(ne, before, after)), min(len(before), len(after)))
    edge_edits: list[Edit] = []
    if at < len(before) and len(after) != len(before):
        edge_edits.append(["cut", at])
    elif at < len(after):
        edge_edits.append(["edge", at, *after[at][:4]])
    apply_edits(twin, edge_edits)
    return edits + edge_edits if twin == new and list(twin.nodes) == list(new.nodes) else None


def _edit_graph(graph: Graph, edit: Edit) -> None:
    match edit:
        case ["erase", node]:
            graph.remove_node(node_id(node))
        case ["place", node, x, y]:
            graph.add_node(node_id(node), (x, y))
        case ["cut", at]:
            graph.remove_edge(at)
        case ["edge", at, source, target, cost, directed]:
            ends = node_id(source), node_id(target)
            if at < len(graph.edges):
                graph.replace_edge(at, Edge(*ends, cost, directed, graph.edges[at].road))
            else:
                graph.add_edge(*ends, cost, directed=directed)


class Editable(NamedTuple):
    find: Callable[[Any, Any], list[Edit] | None]
    apply: Callable[[Any, Edit], None]


# A world of any other kind is always sent whole.
EDITABLE = {
    **dict.fromkeys(("grid", "hex"), Editable(_cell_edits, _edit_cells)),
    "graph": Editable(_graph_edits, _edit_graph),
}
