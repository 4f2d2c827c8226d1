"""From a turn restriction's ways to rows of nodes, after the wiki's Relation:restriction."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise, product, takewhile

from astarlab.core.distances import Point
from astarlab.formats.osm.data import MISSING, Restriction, Way
from astarlab.formats.osm.tags import BOTH, Passage
from astarlab.worlds.graph.rules import Turn

Street = tuple[Way, Passage]
Row = list[str]

# In degrees, to the left.
ANGLES = {"straight_on": 0, "left_turn": 90, "right_turn": -90, "u_turn": 180}
MAX_OFF_THE_ANGLE = 67.5


def turns_of(
    restriction: Restriction, kind: str, streets: Sequence[Street], places: Mapping[str, Point]
) -> list[Turn] | None:
    """Empty if no route on this map could break the restriction. None if it is unclear.

    A mandatory turn that leads out of the map ends in MISSING: it still forbids the other turns.
    """
    if not (restriction.from_ways and restriction.to_ways and kind.startswith(("no_", "only_"))):
        return None
    if not all(node in places for node in restriction.via_nodes):
        return []
    via_ways = takewhile(lambda number: number is not None, restriction.via_ways)
    known = [streets[number][0].nodes for number in via_ways if number is not None]
    to_ways = restriction.to_ways if len(known) == len(restriction.via_ways) else [None]
    turns, is_unclear = [], False
    for first, last in product(restriction.from_ways, to_ways):
        if first is not None and (last is not None or kind.startswith("only_")):
            source, target = streets[first], None if last is None else streets[last]
            vias = _joined(known) if known else _junctions(restriction, source, target)
            rows = _rows(kind, source, vias, target, places)
            turns += [Turn(kind, tuple(row)) for row in rows or ()]
            is_unclear |= rows is None
    return None if is_unclear and not turns else turns


def _junctions(restriction: Restriction, source: Street, target: Street | None) -> list[Row]:
    """The via node. Where the file has none, the ways may leave only one choice."""
    way, passage = source
    if restriction.via_nodes:
        return [restriction.via_nodes]
    if target:
        nodes = list(set(way.nodes).intersection(target[0].nodes))
    else:
        nodes = way.nodes[-1:] if passage.forward else []
        if passage.backward:
            nodes += way.nodes[:1]
    return [nodes] if len(nodes) == 1 else []


def _rows(
    kind: str, source: Street, vias: list[Row], target: Street | None, places: Mapping[str, Point]
) -> list[Row] | None:
    """The rows of nodes that lead from one street, through one of `vias`, into another."""
    is_mandatory, is_one_street = kind.startswith("only_"), source is target
    vias = [via for via in vias if via[0] in source[0].nodes]
    vias = [via for via in vias if not target or via[-1] in target[0].nodes]
    if not vias:
        return None
    if target and is_mandatory and not any(target[1]):
        target = target[0], BOTH  # that it is closed does not open the other turns
    beginnings = [[node, *via] for via in vias for node in _beside(source, via[0], leaving=False)]
    rows = [
        [*row, after]
        for row in beginnings
        for after in (_beside(target, row[-1], leaving=True) if target else [MISSING])
    ]
    if is_mandatory and beginnings and not rows:
        return None  # it leads against a one-way street, so it is a mistake in the map
    if is_one_street and kind.endswith("u_turn") and len(vias[0]) == 1:
        return [row for row in rows if row[0] == row[-1]]
    if len(rows) > 1 and not target:
        return None
    return _in_direction(kind, rows, places)


def _in_direction(kind: str, rows: list[Row], places: Mapping[str, Point]) -> list[Row]:
    """A street that passes through the junction has two sides. "Left" or "right" tells which."""
    wanted = ANGLES.get(kind.partition("_")[2])
    if len(rows) < 2 or wanted is None or not all(node in places for row in rows for node in row):
        return rows

    def heading(a: str, b: str) -> float:
        (x, y), (far_x, far_y) = places[a], places[b]
        return math.degrees(math.atan2(far_y - y, (far_x - x) * math.cos(math.radians(y))))

    angles = (heading(*row[-2:]) - heading(*row[:2]) for row in rows)
    offs = [abs(math.remainder(angle - wanted, 360)) for angle in angles]
    limit = max(min(offs), MAX_OFF_THE_ANGLE)
    return [row for row, off in zip(rows, offs, strict=True) if off <= limit]


def _beside(street: Street, node: str, *, leaving: bool) -> list[str]:
    """The nodes of a street that come just after this one, or just before it."""
    way, passage = street
    steps = [(a, b) for a, b in pairwise(way.nodes) if a != b and node in (a, b)]
    allowed = [*(steps if passage.forward else ()), *(s[::-1] for s in steps if passage.backward)]
    if leaving:
        return [after for before, after in allowed if before == node]
    return [before for before, after in allowed if after == node]


def _joined(ways: list[Row]) -> list[Row]:
    """The ways as one row of nodes, in both directions. They may be listed in any order."""
    if not all(ways):
        return []
    row, *rest = ways
    while rest:
        way = next((way for way in rest if {way[0], way[-1]} & {row[0], row[-1]}), None)
        if way is None:
            return []
        rest.remove(way)
        row = row if row[-1] in (way[0], way[-1]) else row[::-1]
        row = row + (way if way[0] == row[-1] else way[::-1])
    row = [node for node, _ in groupby(row)]
    return [row, row[::-1]]
