"""A sheet's map as text: for a screen reader, and for the costs that its picture cannot show."""

from collections.abc import Callable, Iterable
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.name_order import name_key
from astarlab.core.numbers import WALL
from astarlab.drawing.markup import Markup, join, tag
from astarlab.drawing.picture import Picture
from astarlab.solver.query import Query
from astarlab.steps.table import shown
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.grid.cells import Cells

MAX_LISTED_EDGES = 600
MAX_CHARACTERS_ACROSS = 90  # of a table of cells; a wider one is printed in parts


def spoken(*parts: Markup) -> Markup:
    """Only for a screen reader, because the picture shows the same."""
    return tag("div", *parts, class_="spoken")


def printed(picture: Picture, role: str) -> list[str]:
    return sorted(label.text for label in picture.labels if label.role == role)


def _graph(graph: Graph, query: Query, picture: Picture, needs_order: bool) -> Markup:
    if len(graph.edges) > MAX_LISTED_EDGES:
        raise AstarlabError(
            f"there is no worksheet for this: it has {len(graph.edges):,} edges, and a sheet can"
            f" print the costs of at most {MAX_LISTED_EDGES}"
        )
    key = query.rules.neighbour_key(graph)

    def neighbours(node: Any) -> str:
        steps = graph.successors(node)
        if key:
            steps = sorted(steps, key=lambda step: key(node, step[0]))
        return ", ".join(f"{graph.name(other)} ({shown(cost)})" for other, cost in steps)

    nodes = sorted(graph.nodes, key=lambda node: name_key(graph.name(node)))
    lists = ((graph.name(node), neighbours(node)) for node in nodes)
    heading = tag("b", "Neighbours, in order, with the cost of the edge. ")
    text = tag("p", heading, tag("small", " · ".join(f"{a}: {b}" for a, b in lists if b)))
    has_names = len(printed(picture, "name")) == len(graph.nodes)
    has_costs = printed(picture, "cost") == sorted(shown(edge.cost) for edge in graph.edges)
    return spoken(text) if has_names and has_costs and not needs_order else text


def _cells(grid: Cells, query: Query, picture: Picture, needs_order: bool) -> Markup:
    ends = (query.start, *query.goals)
    costly = [cell for cell in grid.nodes if grid[cell] != 1]
    tables = [
        tag("p", tag("b", "The cost of entering each cell. # is a wall.")),
        *_cell_tables(grid),
    ]
    if printed(picture, "cost") != sorted(shown(grid[cell]) for cell in costly if cell not in ends):
        return join(tables)
    covered = [f"{grid.name(cell)} costs {shown(grid[cell])}." for cell in costly if cell in ends]
    return join([tag("p", " ".join(covered)) if covered else "", spoken(*tables)])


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
MAP_TEXTS: dict[str, Callable[[Any, Query, Picture, bool], Markup]] = {
    "grid": _cells,
    "hex": _cells,
    "graph": _graph,
}
