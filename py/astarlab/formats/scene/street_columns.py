"""The nodes and edges of streets as columns, which compress far better than rows do.

Links and saved work hold these. docs/scenes.md gives their format.
"""

from itertools import accumulate
from typing import Any

from astarlab.core.distances import Point, great_circle
from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_EDGES, MAX_NODES, require_at_most
from astarlab.formats.osm.data import differences, packed_places, unpacked_places
from astarlab.worlds.graph.edges import SECONDS, Road
from astarlab.worlds.graph.routes import travel_seconds

ROUNDING = 1e-9  # as a share of a cost


def as_columns(data: dict[str, Any]) -> dict[str, Any]:
    """A graph's data with "columns" in place of "nodes" and "edges", if they can hold those."""
    nodes, edges = data["nodes"], data["edges"]
    if data["coordinates"] != "earth" or not all(row[1:] and type(row[0]) is str for row in nodes):
        return data
    places = {row[0]: row[1:] for row in nodes}
    numbers = {node: number for number, node in enumerate(places)}
    roads = [row[4] if row[4:] else -1 for row in edges]
    ends = [row[:2] for row in edges]
    usual_costs = _usual_costs(data, [(places[a], places[b]) for a, b in ends], roads)
    columns = packed_places(places) | {
        "ends": differences([numbers[node] for pair in ends for node in pair]),
        "one_way": [int(len(row) > 3 and row[3]) for row in edges],
        "roads": differences(roads),
        "costs": [
            row[2] - usual or 0 if _is_near(row[2], usual) else [row[2]]
            for row, usual in zip(edges, usual_costs, strict=True)
        ],
    }
    return {key: data[key] for key in data if key not in ("nodes", "edges")} | {"columns": columns}


def as_rows(data: dict[str, Any]) -> dict[str, Any]:
    """The reader of rows then checks every value."""
    try:
        columns = data["columns"]
        require_at_most(MAX_NODES, len(columns["lon"]), "nodes")
        require_at_most(2 * MAX_EDGES, len(columns["ends"]), "ends of edges")
        places = unpacked_places(columns)
        nodes = dict(enumerate(places))
        ids = [nodes[number] for number in accumulate(columns["ends"])]
        ends = list(zip(ids[::2], ids[1::2], strict=True))
        roads = list(accumulate(columns["roads"]))
        usual_costs = _usual_costs(data, [(places[a], places[b]) for a, b in ends], roads)
        costs = (
            cost[0] if isinstance(cost, list) else usual + cost
            for cost, usual in zip(columns["costs"], usual_costs, strict=True)
        )
        edges = [
            [*pair, cost, bool(one_way), road][: 4 if road == -1 else 5]
            for pair, cost, one_way, road in zip(
                ends, costs, columns["one_way"], roads, strict=True
            )
        ]
    except AstarlabError:
        raise
    except (LookupError, TypeError, ValueError, ArithmeticError):
        raise AstarlabError('the graph\'s "columns" are damaged') from None
    return data | {"nodes": [[node, *place] for node, place in places.items()], "edges": edges}


def _usual_costs(
    data: dict[str, Any], lines: list[tuple[Point, Point]], roads: list[int]
) -> list[float]:
    lengths = [great_circle(*line) for line in lines]
    if data.get("unit") != SECONDS:
        return lengths
    known = [Road(*row[:3]) for row in data["roads"]]
    pairs = zip(lengths, roads, strict=True)
    return [metres if road == -1 else travel_seconds(metres, known[road]) for metres, road in pairs]


def _is_near(cost: float, usual: float) -> bool:
    """The difference of two such floats is exact."""
    return type(cost) is float and abs(cost - usual) <= ROUNDING * usual
