"""Graphs as programs hold them: lists of edges, dicts of neighbours and adjacency matrices."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from numbers import Number
from typing import Any, Literal, get_args

from astarlab.core.errors import AmbiguousError, AstarlabError, choose
from astarlab.reading.columns import is_cost_name, key

TARGET_KEYS = {"to", "target", "node", "neighbor", "neighbour", "destination", "dest", "id", "name"}

Values = Mapping[str, Any]
GivenEdge = tuple[Any, Any, Any, bool]  # source, target, cost, and whether it is one-way
Layout = Literal["roads", "adjacency"]


def given_graph(
    edges: Any, directed: bool | None, read_as: Layout | None
) -> tuple[Iterable[Any], Iterable[GivenEdge]]:
    """The nodes that come first, of which some may have no edge, and the edges."""
    if isinstance(edges, Mapping) and not isinstance(edges, Set):  # networkx's edges are both
        by_edges = is_keyed_by_edges(edges)
        one_way = not by_edges if directed is None else directed
        found = neighbour_edges(edges)
        return () if by_edges else edges, ((*edge[:2], _cost(*edge), one_way) for edge in found)
    if not isinstance(edges, Iterable):
        raise AstarlabError(
            "edges must be a list of (source, target, cost) or a dict of neighbours,"
            f" not a {type(edges).__name__}"
        )
    rows = edges.tolist() if hasattr(edges, "tolist") else edges
    if read_as is None and isinstance(rows, list | tuple) and _may_be_adjacency(rows):
        if len(rows) <= 3:
            question = "these rows could be edges, or an adjacency matrix"
            raise AmbiguousError(question, "read_as", get_args(Layout))
        read_as = "adjacency"
    if choose({"roads": False, "adjacency": True}, read_as or "roads", "layout"):
        matrix = list(rows)
        return range(len(matrix)), _matrix_edges(matrix, directed)
    return (), (_listed_edge(row, bool(directed)) for row in rows)


def _cost(source: Any, target: Any, values: Values) -> Any:
    names = list(filter(is_cost_name, values))
    if values and len(names) != 1:
        raise AstarlabError(
            f"cannot tell the cost from {source!r} to {target!r} among {values!r:.60}"
        )
    return values[names[0]] if values else 1


def _listed_edge(row: Any, directed: bool) -> GivenEdge:
    if hasattr(row, "road"):  # an `Edge`, which keeps its own direction
        edge: GivenEdge = row
        return edge
    if isinstance(row, str | Mapping) or not hasattr(row, "__len__") or len(row) not in (2, 3):
        raise AstarlabError(f"edge {row!r} is not (source, target, cost)")
    source, target, *cost = row
    return source, target, cost[0] if cost else 1, directed


def _is_square(rows: Sequence[Any]) -> bool:
    return all(isinstance(row, list | tuple) and len(row) == len(rows) for row in rows)


def _may_be_adjacency(rows: Sequence[Any]) -> bool:
    """Whether it is a square of numbers that has no loops, or has only 0 and 1."""
    if len(rows) < 2 or not _is_square(rows):
        return False
    cells = [cell for row in rows for cell in row]
    if not all(isinstance(cell, Number | None) for cell in cells):
        return False
    if isinstance(rows, list) and isinstance(rows[0], tuple) and len(rows) <= 3:
        # A list of tuples is the usual way to write edges, so more must speak against it.
        is_symmetric = rows == list(zip(*rows, strict=True))
        return len(rows) == 3 and is_symmetric and not any(cells[::4])
    return set(cells) <= {0, 1} or set(cells[:: len(rows) + 1]) <= {0, None, math.inf}


def _matrix_edges(rows: Sequence[Any], directed: bool | None) -> Iterator[GivenEdge]:
    """0, None and infinity mean that there is no edge. A symmetric matrix has two-way edges."""
    if not _is_square(rows):
        raise AstarlabError("an adjacency matrix is a list of rows, with as many columns as rows")
    costs = {(a, b): cost for a, row in enumerate(rows) for b, cost in enumerate(row) if a != b}
    if 0 in costs.values() and math.inf in costs.values():
        raise AstarlabError(
            "beside infinity, 0 could be a cost or mean that there is no edge: list the edges"
        )
    is_symmetric = not directed and all(cost == costs[b, a] for (a, b), cost in costs.items())
    for (a, b), cost in costs.items():
        if cost and not (is_symmetric and b < a):
            yield a, b, cost, not is_symmetric and directed is not False


def neighbour_edges(graph: Mapping[Any, Any]) -> Iterator[tuple[Any, Any, Values]]:
    """The source, the target and the named values of each edge, in the order given.

    >>> list(neighbour_edges({"A": {"B": 3}, "B": [("C", 4), "D"]}))
    [('A', 'B', {'cost': 3}), ('B', 'C', {'cost': 4}), ('B', 'D', {})]
    """
    for source, neighbours in graph.items():
        if isinstance(neighbours, Mapping):
            for target, about in neighbours.items():
                yield source, target, _values(about)
        elif isinstance(neighbours, Collection) and not isinstance(neighbours, str):
            for neighbour in _paired(source, list(neighbours)):
                yield source, *_target_and_values(neighbour, source)
        elif is_keyed_by_edges(graph) and isinstance(source, tuple) and len(source) == 2:
            yield source[0], source[1], _values(neighbours)
        elif neighbours is not None:
            raise AstarlabError(
                f"the neighbours of {source!r} should be a dict or a list, not {neighbours!r:.40}"
            )


def is_keyed_by_edges(graph: Mapping[Any, Any]) -> bool:
    """Whether it is like `{("A", "B"): 3}`, so that its keys are not nodes."""
    edge, cost = next(iter(graph.items()), (None, None))
    return isinstance(edge, tuple) and len(edge) == 2 and isinstance(cost, Number)


def _paired(source: Any, items: list[Any]) -> list[Any]:
    """Among names, the numbers in `["B", 3, "C", 4]` are costs."""
    names, costs = items[::2], items[1::2]
    are_names = all(isinstance(name, str) for name in (source, *names))
    if are_names and len(names) == len(costs) and all(isinstance(cost, Number) for cost in costs):
        return list(zip(names, costs, strict=True))
    return items


def _target_and_values(neighbour: Any, source: Any) -> tuple[Any, Values]:
    if isinstance(neighbour, Mapping):
        named = next((name for name in neighbour if key(str(name)) in TARGET_KEYS), None)
        words = [name for name, value in neighbour.items() if isinstance(value, str)]
        if named is None and len(words) == 1 < len(neighbour):  # as in {"city": "B", "km": 3}
            [named] = words
        if named is not None:
            return neighbour[named], {str(k): v for k, v in neighbour.items() if k != named}
        if len(neighbour) != 1:
            raise AstarlabError(f"{neighbour!r:.40} does not name a neighbour of {source!r}")
        [(target, about)] = neighbour.items()
        return target, _values(about)
    if not isinstance(neighbour, list | tuple) or len(neighbour) < 2:
        return neighbour, {}
    target, *numbers = neighbour
    if isinstance(source, tuple) and not any(isinstance(x, list | tuple) for x in neighbour):
        return tuple(neighbour), {}  # nodes such as (x, y)
    if isinstance(target, Number) and isinstance(numbers[0], str | tuple):
        target, numbers[0] = numbers[0], target  # the cost comes first, as in a heap
    if len(numbers) == 1:
        return target, _values(numbers[0])
    return target, {f"number {at}": value for at, value in enumerate(numbers, 1)}


def _values(about: Any) -> Values:
    if isinstance(about, Mapping):
        return {str(name): value for name, value in about.items()}
    return {"cost": about}
