"""The costs that a worksheet's map has no room for, as lists and tables."""

from collections.abc import Callable, Iterable
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.name_order import name_key
from astarlab.core.numbers import WALL
from astarlab.core.wording import number
from astarlab.drawing.markup import Markup, join, tag
from astarlab.drawing.picture import Picture
from astarlab.solver.query import Query
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.grid.cells import Cells

MAX_LISTED_EDGES = 600
MAX_CHARACTERS_ACROSS = 90  # of a table of cells; a wider one is printed in parts


def shown(value: float) -> str:
    """A typed decimal in full, and any other number to two places."""
    typed = round(float(value), 4)  # a grid searches with costs that are rounded in binary
    return number(typed, 4) if abs(typed - value) < 1e-7 else number(float(value), 2)


def _printed_costs(picture: Picture) -> list[str]:
    return sorted(label.text for label in picture.labels if label.role == "cost")


def _graph(graph: Graph, query: Query, picture: Picture, needs_order: bool) -> Markup:
    if query.space.splits_nodes or not graph.nodes >= {query.start, *query.goals}:
        raise AstarlabError(
            "there is no worksheet for this: a sheet cannot print rules for turning, or an end"
            " that is part of the way along a street"
        )
    names = sum(label.role == "name" for label in picture.labels)
    costs = sorted(shown(edge.cost) for edge in graph.edges)
    is_readable = names == len(graph.nodes) and _printed_costs(picture) == costs
    if is_readable and not needs_order:
        return join([])
    if len(graph.edges) > MAX_LISTED_EDGES:
        raise AstarlabError(
            f"there is no worksheet for this: it has {len(graph.edges):,} edges, and a sheet can"
            f" print the costs of at most {MAX_LISTED_EDGES}"
        )
    key = query.rules.neighbour_key(graph)

    def neighbours(node: Any) -> str:
        steps = graph.successors(node)
        if key:
            steps.sort(key=lambda step: key(node, step[0]))
        if is_readable:
            return ", ".join(graph.name(other) for other, _ in steps) if len(steps) > 1 else ""
        return ", ".join(f"{graph.name(other)} ({shown(cost)})" for other, cost in steps)

    nodes = sorted(graph.nodes, key=lambda node: name_key(graph.name(node)))
    lists = ((graph.name(node), neighbours(node)) for node in nodes)
    heading = "Neighbours arrive in this order"
    heading += ". " if is_readable else ", and each step costs what is in brackets. "
    return tag("p", heading, tag("small", " · ".join(f"{a}: {b}" for a, b in lists if b)))


def _cells(grid: Cells, query: Query, picture: Picture, needs_order: bool) -> Markup:
    ends = (query.start, *query.goals)
    costly = [cell for cell in grid.nodes if grid[cell] != 1]
    if _printed_costs(picture) != sorted(shown(grid[cell]) for cell in costly if cell not in ends):
        return join([tag("p", tag("b", "The cost of entering each cell")), *_cell_tables(grid)])
    hidden = [f"{grid.name(cell)} costs {shown(grid[cell])}." for cell in costly if cell in ends]
    return tag("p", " ".join(hidden)) if hidden else join([])


def _cell_tables(grid: Cells) -> Iterable[Markup]:
    texts = {cost: shown(cost) for cost in grid.floor_costs} | {WALL: "#"}
    across = MAX_CHARACTERS_ACROSS // (max(2, *map(len, texts.values())) + 1)
    for left in range(0, grid.width, across):
        columns = range(left, min(left + across, grid.width))
        rows = [tag("tr", tag("th", "y\\x"), *(tag("th", x) for x in columns))]
        for y in range(grid.height):
            rows.append(tag("tr", tag("th", y), *(tag("td", texts[grid[x, y]]) for x in columns)))
        yield tag("div", tag("table", *rows), class_="cells")


# By the kind of world. The last argument says whether the order of neighbours matters.
COSTS: dict[str, Callable[[Any, Query, Picture, bool], Markup]] = {
    "grid": _cells,
    "hex": _cells,
    "graph": _graph,
}
