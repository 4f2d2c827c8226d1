"""Ways, their nodes and their restrictions, before a profile is applied; and those as short text.

A street map keeps that text as its source. docs/scenes.md gives its format.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from itertools import accumulate
from operator import sub
from typing import Any, NamedTuple

from astarlab.core.distances import Point
from astarlab.core.limits import MAX_BYTES
from astarlab.formats.text.json_values import decode_quickly

UNITS_PER_DEGREE = 10**7  # OpenStreetMap's own precision
MISSING = ""  # a node of a way that the file does not have


class Way(NamedTuple):
    nodes: list[str]
    tags: dict[str, str]


class Restriction(NamedTuple):
    """Its ways are places in `OsmData.ways`. None stands for one that the file does not have."""

    tags: dict[str, str]
    from_ways: list[int | None]
    via_nodes: list[str]
    via_ways: list[int | None]
    to_ways: list[int | None]


class OsmData(NamedTuple):
    places: dict[str, Point]
    ways: list[Way]
    node_tags: dict[str, dict[str, str]]
    restrictions: Sequence[Restriction] = ()


def place_id(point: Point) -> str:
    """The id of a node in a file that gives none."""
    return f"{point[1]},{point[0]}"


def pack(network: OsmData) -> str:
    """Neighbours on a way have similar numbers, so their differences compress well."""
    numbers = {node: number for number, node in enumerate([MISSING, *network.places])}
    data = packed_places(network.places) | {
        "ways": [differences([numbers.get(node, 0) for node in way.nodes]) for way in network.ways],
        "way_tags": [way.tags for way in network.ways],
        "node_tags": network.node_tags,
        "restrictions": network.restrictions,
    }
    text = json.dumps(data, separators=(",", ":"), sort_keys=True)
    return base64.b64encode(zlib.compress(text.encode(), 4)).decode()


def unpack(packed: str) -> OsmData:
    data = decode_quickly(zlib.decompressobj().decompress(base64.b64decode(packed), MAX_BYTES))
    places = unpacked_places(data)
    ids = [MISSING, *places]
    ways = [
        Way([ids[number] for number in accumulate(nodes)], tags)
        for nodes, tags in zip(data["ways"], data["way_tags"], strict=True)
    ]
    restrictions = [Restriction(*row) for row in data["restrictions"]]
    return OsmData(places, ways, data["node_tags"], restrictions)


def packed_places(places: dict[str, Point]) -> dict[str, Any]:
    lons, lats = zip(*places.values(), strict=True)
    return {"ids": _packed_ids(places), "lon": _packed_degrees(lons), "lat": _packed_degrees(lats)}


def unpacked_places(data: dict[str, Any]) -> dict[str, Point]:
    points = list(zip(_degrees(data["lon"]), _degrees(data["lat"]), strict=True))
    ids = data["ids"] or list(map(place_id, points))
    ids = map(str, accumulate(ids) if isinstance(ids[0], int) else ids)
    return dict(zip(ids, points, strict=True))


def differences(numbers: list[int]) -> list[int]:
    return list(map(sub, numbers, [0, *numbers]))


def _packed_ids(places: dict[str, Point]) -> list[Any] | None:
    ids = list(places)
    try:
        numbers = list(map(int, ids))
    except ValueError:
        return None if ids == list(map(place_id, places.values())) else ids
    return differences(numbers) if ids == list(map(str, numbers)) else ids


def _packed_degrees(degrees: Sequence[float]) -> list[Any]:
    units = [round(value * UNITS_PER_DEGREE) for value in degrees]
    is_exact = [unit / UNITS_PER_DEGREE for unit in units] == list(degrees)
    return differences(units) if is_exact else list(degrees)


def _degrees(packed: list[Any]) -> list[float]:
    if isinstance(packed[0], float):
        return packed
    return [units / UNITS_PER_DEGREE for units in accumulate(packed)]
