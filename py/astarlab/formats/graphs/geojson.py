"""GeoJSON lines as a graph: each vertex is a node, and lines join where they share one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError, located
from astarlab.core.limits import MAX_EDGES, require_at_most
from astarlab.core.nodes import Node
from astarlab.core.numbers import MAX_COST
from astarlab.core.wording import plural
from astarlab.formats.exports.route_export import require_on_earth
from astarlab.formats.graphs.graph_files import direction_note, size_note
from astarlab.formats.options import Options
from astarlab.formats.osm.building import StreetBuilder
from astarlab.formats.osm.counting import require_few_segments
from astarlab.formats.osm.data import OsmData, Way, pack, place_id
from astarlab.formats.osm.joining import Cells, crossings, join_loose_ends
from astarlab.formats.osm.osm import head_text
from astarlab.formats.osm.properties import is_for_travel, tags_of
from astarlab.formats.osm.tags import ONEWAY, is_way, used_node_tags, used_tags
from astarlab.formats.scene.graph_json import graph_from, table_rows
from astarlab.formats.scene.scene_json import with_question
from astarlab.formats.scene.street_json import STREET_KEYS, rules_data
from astarlab.formats.scene.world_json import node_id
from astarlab.formats.text.json_values import (
    as_list,
    as_number,
    as_object,
    as_row,
    decode_quickly,
    encode,
    wrong,
)
from astarlab.formats.text.source import Source
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.edges import METRES, SECONDS, Edge
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import with_costs_in
from astarlab.worlds.graph.stops import line_of, metres_along

TYPES = "Feature|FeatureCollection|GeometryCollection|(Multi)?(Point|LineString|Polygon)"
START = re.compile(rf'\s*\{{.*?("type"\s*:\s*"({TYPES})"|"coordinates"\s*:\s*\[)', re.DOTALL)
# WGS 84, and the European and North American datums, which are within two metres of it.
IN_DEGREES = re.compile(r"CRS:?8[34]|\b(4326|4979|4258|4269)\b")
REPROJECT = "convert it to longitude and latitude, as with `ogr2ogr -t_srs EPSG:4326`"
COST_NAMES = {"cost", "weight", "time"}
MEMBER = "astarlab"  # holds what has no geometry; other programs skip it


def recognises(source: Source) -> bool:
    return bool(START.match(head_text(source)))


def read(sources: Sequence[Source], options: Options) -> Scene:
    """A node's id is its place, as "latitude,longitude"."""
    network = _Network(options)
    for source in sources:
        text = source.text
        with located(source.name):
            require_few_segments(text)
            data = as_object(decode_quickly(text), "GeoJSON")
            if MEMBER in data:
                if len(sources) > 1:
                    raise AstarlabError("this file holds a whole graph: open it alone")
                return _with_times(_read_back(data), options)
            network.add(data)
    with located(", ".join(source.name for source in sources)):
        return _with_times(network.scene(), options)


def _with_times(scene: Scene, options: Options) -> Scene:
    if not options.fastest:
        return scene
    if scene.world.unit not in (METRES, SECONDS):
        raise AstarlabError("the costs are not lengths, so there is no fastest route to find")
    graph = with_costs_in(cast(Graph, scene.world), fastest=True)
    return replace(scene, world=graph, notes=(*scene.notes, "costs are seconds"))


class _Line(NamedTuple):
    points: list[Point]
    tags: dict[str, str]
    rate: float  # its cost for each metre


class _Network:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.lines: list[_Line] = []
        self.node_tags: dict[str, dict[str, str]] = {}
        self.edges = 0
        self.skipped: Counter[str] = Counter()
        self.remarks: dict[str, None] = {}

    def add(self, data: dict[str, Any]) -> None:
        if data.get("crs") and not IN_DEGREES.search(crs := str(data["crs"])):
            name = re.search(r"EPSG\W+\d+", crs)
            system = name[0] if name else "a system of its own"
            raise AstarlabError(f"its coordinates are in {system}: {REPROJECT}")
        if data.get("type") != "FeatureCollection":
            self._add_feature(data if data.get("type") == "Feature" else {"geometry": data})
            return
        for index, feature in enumerate(as_list(data.get("features"), '"features"'), 1):
            with located(f"feature {index}"):
                self._add_feature(as_object(feature, "it"))

    def scene(self) -> Scene:
        options, lines = self.options, self.lines
        if has_tags := any(is_way(line.tags) for line in lines):
            lines = [line for line in lines if is_for_travel(line.tags)]
            self.skipped += Counter({"other line": len(self.lines) - len(lines)})
        skipped = ", ".join(plural(count, kind) for kind, count in self.skipped.items())
        if not any(len(set(line.points)) > 1 for line in lines):
            only = f", only {skipped}" if skipped else ""
            raise AstarlabError(f"there are no lines in it to travel{only}")
        self._join(lines)
        points = dict.fromkeys(point for line in lines for point in line.points)
        ids = {point: place_id(point) for point in points}
        ways = [Way([ids[point] for point in line.points], used_tags(line.tags)) for line in lines]
        network = OsmData({id: point for point, id in ids.items()}, ways, self.node_tags)
        profile, rates = options.profile or "car", [line.rate for line in lines if options.cost]
        notes = [f"profile {profile}"] if has_tags else []
        if not options.fastest:
            notes.append(f"costs from {options.cost}" if options.cost else "costs are metres")
        source = pack(network) if has_tags and not options.cost else ""
        scene = StreetBuilder(network, profile, rates=rates).scene(source, *notes, noun="line")
        left_out = [f"left out: {skipped}"] if skipped else []
        return replace(scene, notes=(*scene.notes, *left_out, *self.remarks))

    def _join(self, lines: list[_Line]) -> None:
        points = [line.points for line in lines]
        cells, layers = Cells(points), [line.tags.get("layer", "0") for line in lines]
        if joined := join_loose_ends(points, layers, cells):
            self.remarks[f"{plural(joined, 'loose end')} joined to a line within 10 cm"] = None
        if count := crossings(cells):
            remark = f"{plural(count, 'crossing')} without a vertex not joined, as at a bridge"
            self.remarks[remark] = None

    def _add_feature(self, feature: dict[str, Any]) -> None:
        geometry = feature.get("geometry")
        if not (lines := list(self._lines(geometry))):
            if geometry and geometry["type"] == "Point":
                self._add_point(geometry, feature.get("properties"))
            return
        properties = as_object(feature.get("properties") or {}, '"properties"')
        tags = self._with_direction(tags_of(properties))
        rate = self._cost_per_metre(properties, lines)
        self.lines += [_Line(points, tags, rate) for points in lines]

    def _add_point(self, geometry: dict[str, Any], properties: Any) -> None:
        """A barrier counts if it is at a vertex of a line."""
        if isinstance(properties, dict) and (tags := used_node_tags(tags_of(properties))):
            self.node_tags[place_id(self._point(geometry.get("coordinates")))] = tags
            self.skipped -= Counter(Point=1)

    def _lines(self, value: Any) -> Iterator[list[Point]]:
        if value is None:
            self.skipped["empty feature"] += 1
            return
        geometry = as_object(value, "a geometry")
        match geometry.get("type"):
            case "LineString":
                yield self._points(geometry.get("coordinates"))
            case "MultiLineString":
                yield from map(self._points, as_list(geometry.get("coordinates"), '"coordinates"'))
            case "GeometryCollection":
                for part in as_list(geometry.get("geometries"), '"geometries"'):
                    yield from self._lines(part)
            case "Point" | "MultiPoint" | "Polygon" | "MultiPolygon" as kind:
                self.skipped[kind] += 1
            case other:
                raise wrong(other, "a geometry's type", "one of GeoJSON's, such as LineString")

    def _points(self, line: Any) -> list[Point]:
        positions = as_list(line, "a line's coordinates")
        self.edges += len(positions) - 1
        require_at_most(MAX_EDGES, self.edges, "edges")
        return list(map(self._point, positions))

    def _point(self, position: Any) -> Point:
        x, y, *height = as_row(position, "a position", (2, 3, 4), "[longitude, latitude]")
        if not (type(x) is type(y) is float and -180 <= x <= 180 and -90 <= y <= 90):
            if abs(as_number(x, "a longitude")) > 360 or abs(as_number(y, "a latitude")) > 180:
                raise AstarlabError(f"[{x}, {y}] looks projected: {REPROJECT}")
            if abs(y) > 90:
                raise AstarlabError(f"[{x}, {y}] is not on Earth: the longitude comes first")
        if height:
            self.remarks["heights are ignored"] = None
        return x + 0.0, y + 0.0  # 8 is 8.0, and -0.0 is 0.0

    def _with_direction(self, tags: dict[str, str]) -> dict[str, str]:
        oneway, directed = tags.pop("oneway", ""), self.options.directed
        if directed is False:
            if oneway:
                self.remarks["oneway is overruled"] = None
            return {key: tags[key] for key in tags if "oneway:" not in key} | {"oneway": "no"}
        word = oneway.strip().lower().removesuffix(".0")
        if word in ONEWAY:
            return tags | {"oneway": word}
        if word:
            self.remarks[f"oneway {oneway!r:.20} is not understood, and is ignored"] = None
        return tags | {"oneway": "yes", "oneway:foot": "yes"} if directed else tags

    def _cost_per_metre(self, properties: dict[str, Any], lines: list[list[Point]]) -> float:
        """A feature's own cost is divided among its segments by their length."""
        if name := self.options.cost:
            cost = as_number(properties.get(name), f"the property {name!r}")
            if not 0 <= cost <= MAX_COST:
                raise wrong(cost, f"the property {name!r}", "a cost, zero or more")
            metres = sum(map(metres_along, lines))
            return cost / metres if metres else 0
        for key in properties:
            if key.lower() in COST_NAMES:
                self.remarks[f"the property {key} is not used unless named as the cost"] = None
        return 1


def write(scene: Scene) -> bytes:
    """Write each edge as a line, so that its ends, cost and direction can be read back."""
    graph = require_on_earth(scene.world)
    on_edges = {node for edge in graph.edges for node in edge[:2]}
    points = [node for node in graph.nodes if node in graph.labels or node not in on_edges]
    features = [_line(graph, edge) for edge in graph.edges]
    features += [_point(graph, node) for node in points]
    about = {
        "title": scene.title,
        "unit": graph.unit,
        "credit": graph.credit,
        "start": scene.start,
        "goals": scene.goals,
        "table": table_rows(graph),
        "table_goal": graph.table_goal,
        **rules_data(graph),
    }
    text = encode({"type": "FeatureCollection", MEMBER: about, "features": features})
    return f"{text}\n".encode()


def _read_back(collection: dict[str, Any]) -> Scene:
    """Turn the features into the data of a scene file, whose reader checks every value."""
    about = as_object(collection[MEMBER], f'"{MEMBER}"')
    places: dict[Node, list[Any]] = {}
    data: dict[str, Any] = {"coordinates": "earth", "edges": [], "roads": [], "labels": []}
    for index, feature in enumerate(as_list(collection.get("features"), '"features"'), 1):
        with located(f"feature {index}"):
            _add_written(data, places, as_object(feature, "it"))
    data["nodes"] = [[node, *place[:2]] for node, place in places.items()]
    keys = "unit", "credit", "table", "table_goal", *STREET_KEYS
    data |= {key: about[key] for key in keys if key in about}
    graph = graph_from(data)
    notes = size_note(graph), direction_note(graph), "ids and costs as astarlab wrote them"
    return replace(with_question(graph, about), notes=notes)


def _line(graph: Graph, edge: Edge) -> dict[str, Any]:
    source, target, cost, directed, road = edge
    properties = {"from": node_id(source), "to": node_id(target), "cost": cost, "oneway": directed}
    if road:
        properties |= {"name": road.name, "highway": road.kind, "speed": road.speed}
    return _feature("LineString", line_of(graph.positions, edge), properties)


def _point(graph: Graph, node: Node) -> dict[str, Any]:
    label = {"name": graph.labels[node]} if node in graph.labels else {}
    return _feature("Point", graph.positions[node], {"id": node_id(node), **label})


def _feature(kind: str, coordinates: Any, properties: dict[str, Any]) -> dict[str, Any]:
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def _add_written(
    data: dict[str, Any], places: dict[Node, list[Any]], feature: dict[str, Any]
) -> None:
    values = as_object(feature.get("properties"), '"properties"')
    geometry = as_object(feature.get("geometry"), '"geometry"')
    if geometry.get("type") == "Point":
        ids, positions = [values.get("id")], [geometry.get("coordinates")]
        if "name" in values:
            data["labels"].append([values.get("id"), values["name"]])
    else:
        ids = [values.get("from"), values.get("to")]
        line = as_row(geometry.get("coordinates"), "an edge", range(2, MAX_EDGES), "its positions")
        positions = [line[0], line[-1]]
        data["edges"].append([*ids, values.get("cost"), values.get("oneway")])
        if "highway" in values:
            data["edges"][-1].append(len(data["roads"]))
            data["roads"].append([values.get(key) for key in ("name", "highway", "speed")])
            data["roads"][-1] += [line] if line[2:] else []
    for node, position in zip(ids, positions, strict=True):
        places[node_id(node)] = as_row(position, "a position", (2, 3), "[longitude, latitude]")
