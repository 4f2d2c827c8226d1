"""A route on Earth as GeoJSON (RFC 7946) or GPX 1.1, for other map programs."""

from collections.abc import Callable, Sequence
from typing import Any

from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.drawing.markup import NOT_IN_XML, tag
from astarlab.formats.text.json_values import encode
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import U_TURN, has_streets, itinerary, line_along
from astarlab.worlds.world import Ability


def route_geojson(graph: Graph, path: Sequence[Node], title: str) -> str:
    """One feature: a line or, where the start is the goal, a point."""
    points = _points(graph, path)
    properties: dict[str, Any] = {"name": title}
    if has_streets(graph):
        metres, seconds, legs = itinerary(graph, path)
        streets = [leg.name for leg in legs if leg.name and leg != U_TURN]
        properties |= {"metres": round(metres, 2), "seconds": round(seconds, 1), "streets": streets}
    if graph.credit:
        properties["attribution"] = graph.credit
    kind, coordinates = ("LineString", points) if len(points) > 1 else ("Point", points[0])
    geometry = {"type": kind, "coordinates": coordinates}
    feature = {"type": "Feature", "properties": properties, "geometry": geometry}
    return encode({"type": "FeatureCollection", "features": [feature]}) + "\n"


def route_gpx(graph: Graph, path: Sequence[Node], title: str) -> str:
    """Write a track. A device follows a track exactly, but would plan a GPX route again."""
    name = tag("name", NOT_IN_XML.sub("", title))
    credit = tag("copyright", author=graph.credit) if graph.credit else ""
    points = (
        # The schema allows no exponents, and a longitude of -180 but not of 180.
        tag("trkpt", lat=f"{lat:.7f}", lon=f"{lon if round(lon, 7) < 180 else -180:.7f}")
        for lon, lat in _points(graph, path)
    )
    parts = tag("metadata", name, credit), tag("trk", name, tag("trkseg", *points))
    about = {"version": "1.1", "creator": "astarlab", "xmlns": "http://www.topografix.com/GPX/1/1"}
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tag("gpx", *parts, **about)}\n'


ROUTE_WRITERS: dict[str, Callable[[Graph, Sequence[Node], str], str]] = {
    ".geojson": route_geojson,
    ".gpx": route_gpx,
}


def require_on_earth(world: object) -> Graph:
    if not (isinstance(world, Graph) and world.geographic and world.has(Ability.POSITIONS)):
        raise AstarlabError("GeoJSON and GPX need a graph whose nodes all have latitude, longitude")
    return world


def _points(graph: Graph, path: Sequence[Node]) -> list[Point]:
    require_on_earth(graph)
    if not path:
        raise AstarlabError("there is no route to export")
    points = line_along(graph, [graph.node(node, "start") for node in path])
    return [(lon if abs(lon) <= 180 else (lon + 180) % 360 - 180, lat) for lon, lat in points]
