"""Collecting the nodes, ways and restrictions of OpenStreetMap XML and Overpass JSON."""

from collections.abc import Iterable
from typing import Any
from xml.parsers import expat

from astarlab.core.distances import Point
from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_DEPTH, too_deep
from astarlab.formats.osm.data import MISSING, OsmData, Restriction, Way
from astarlab.formats.osm.tags import is_restriction, is_way, used_node_tags, used_tags
from astarlab.formats.text.json_values import as_list, as_object, decode_quickly
from astarlab.formats.text.xml_feed import XmlFeed

Tags = dict[str, str]
Member = tuple[str, str, str]  # its role, its type and its id
Version = str | int | None


class Extract:
    """What one or more files hold. Of an element that is there twice, the newest version counts."""

    def __init__(self) -> None:
        # (longitude, latitude) as the file has them: many nodes are on no street.
        self.places: dict[str, tuple[Any, Any]] = {}
        self.node_tags: dict[str, Tags] = {}
        self._ways: dict[str, Way] = {}
        self._relations: dict[str, tuple[Tags, list[Member]]] = {}
        self._versions: dict[str, dict[str, Version]] = {"node": {}, "way": {}, "relation": {}}

    def takes(self, kind: str, id: str, version: Version, *, exists: bool) -> bool:
        """Whether to add this version of an element. If it is the newest, forget the others."""
        versions = self._versions[kind]
        if id in versions:
            new, old = _number(version), _number(versions[id])
            if 0 < new < old:
                return False
            # Overpass may send an element twice, once without its tags.
            if new > old > 0 or not exists:
                parts: dict[str, list[dict[str, Any]]] = {
                    "node": [self.places, self.node_tags],
                    "way": [self._ways],
                    "relation": [self._relations],
                }
                for part in parts[kind]:
                    part.pop(id, None)
        versions[id] = version
        return exists

    def add_node_tags(self, id: str, tags: Tags) -> None:
        if used := used_node_tags(tags):
            self.node_tags[id] = used

    def add_way(self, id: str, nodes: list[str], tags: Tags) -> None:
        if is_way(tags):
            self._ways[id] = Way(nodes, used_tags(tags))

    def add_relation(self, id: str, members: Iterable[Member], tags: Tags) -> None:
        if is_restriction(tags):
            self._relations[id] = used_tags(tags), list(members)

    def network(self) -> OsmData:
        places: dict[str, Point] = {}
        ways = [Way(self._locate(nodes, places), tags) for nodes, tags in self._ways.values()]
        numbers = {id: number for number, id in enumerate(self._ways)}

        def restriction(tags: Tags, members: list[Member]) -> Restriction:
            def ids(*wanted: str) -> list[str]:
                return [member[2] for member in members if member[:2] == wanted]

            before, via, after = (
                [numbers.get(id) for id in ids(role, "way")] for role in ("from", "via", "to")
            )
            return Restriction(tags, before, ids("via", "node"), via, after)

        node_tags = {node: tags for node, tags in self.node_tags.items() if node in places}
        return OsmData(
            places, ways, node_tags, [restriction(*row) for row in self._relations.values()]
        )

    def _locate(self, nodes: list[str], points: dict[str, Point]) -> list[str]:
        """Add the nodes to `points`, and mark those that the files do not have."""
        for node in nodes:
            if node not in points and node in self.places and node != MISSING:
                lon, lat = self.places[node]
                try:
                    points[node] = x, y = float(lon), float(lat)
                    on_earth = abs(x) <= 180 and abs(y) <= 90
                except (TypeError, ValueError, OverflowError):
                    on_earth = False
                if not on_earth:
                    raise AstarlabError(
                        f"node {node} is at latitude {lat!r:.30}, longitude {lon!r:.30}:"
                        " not on Earth"
                    )
        return [node if node in points else MISSING for node in nodes]

    def add_json(self, text: str) -> None:
        reply = as_object(decode_quickly(text), "an Overpass reply")
        _check_remark(str(reply.get("remark", "")))
        for index, element in enumerate(as_list(reply.get("elements"), '"elements"'), 1):
            try:
                if element["type"] in self._versions:
                    self._add_element(element)
            except (KeyError, TypeError, AttributeError, ValueError):
                raise AstarlabError(
                    f"element {index} is not a whole node, way or relation"
                ) from None

    def _add_element(self, element: dict[str, Any]) -> None:
        kind, id = element["type"], str(element["id"])
        if not self.takes(kind, id, element.get("version"), exists=element.get("visible", True)):
            return
        tags = {key: str(value) for key, value in element.get("tags", {}).items()}
        if kind == "node" and "lat" in element:
            self.places[id] = element["lon"], element["lat"]
            self.add_node_tags(id, tags)
        elif kind == "way" and is_way(tags):
            self.add_way(id, self._json_nodes(element), tags)
        elif kind == "relation":
            members = element.get("members", ())
            self.add_relation(id, ((m["role"], m["type"], str(m["ref"])) for m in members), tags)

    def _json_nodes(self, way: dict[str, Any]) -> list[str]:
        points = way.get("geometry") or ()  # from `out geom`, with null where it was clipped
        if "nodes" in way:
            nodes = list(map(str, way["nodes"]))
        else:
            nodes = [f"{point['lat']},{point['lon']}" if point else MISSING for point in points]
        for node, point in zip(nodes, points, strict=bool(points)):
            if point:
                self.places[node] = point["lon"], point["lat"]
        return nodes


class XmlReader:
    """For speed, Python handles only the start of each element. It ends at the next one."""

    def __init__(self, extract: Extract, encoding: str | None) -> None:
        self.extract = extract
        self.places = extract.places
        self.kind = self.id = ""  # of the element that is being read; empty if it is skipped
        self.tags: Tags = {}
        self.parts: list[Any] = []  # a way's nodes, or a relation's members
        self.remark: list[str] = []
        self.open: list[str] = []
        self.parser = expat.ParserCreate(encoding)
        self.input = XmlFeed(self.parser)
        self.parser.EndElementHandler = self.open.remove
        self.parser.StartElementHandler = self._start
        self.parser.StartDoctypeDeclHandler = _refuse_doctype

    def feed(self, chunk: bytes) -> None:
        """An empty chunk ends the file."""
        try:
            self.input.feed(chunk)
        except AstarlabError:
            raise
        except expat.ExpatError as error:
            raise AstarlabError(
                f"line {error.lineno}: the XML is damaged or cut short:"
                f" {expat.ErrorString(error.code)}"
            ) from None
        except KeyError as error:
            line = self.parser.CurrentLineNumber
            raise AstarlabError(f"line {line}: the attribute {error} is missing") from None
        except (LookupError, ValueError):
            raise AstarlabError("XML cannot be read in this encoding: save it as UTF-8") from None
        if not chunk:
            self._end_element()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.open.append(name)
        if len(self.open) > MAX_DEPTH:
            raise too_deep()
        if name == "nd":
            if self.kind == "way":
                self._add_way_node(attributes)
        elif name == "tag":
            if self.kind:
                self.tags[attributes["k"]] = attributes["v"]
        elif name in ("node", "way", "relation"):
            if self.tags or self.parts:
                self._end_element()
            self.id = id = attributes.get("id", "") if name == "relation" else attributes["id"]
            # Editors and history files keep what was deleted.
            exists = attributes.get("action") != "delete" and attributes.get("visible") != "false"
            is_taken = self.extract.takes(name, id, attributes.get("version"), exists=exists)
            self.kind = name if is_taken else ""
            if is_taken and "lat" in attributes:
                self.places[id] = attributes["lon"], attributes["lat"]
        elif name == "member":
            if self.kind == "relation":
                role = attributes.get("role", "")
                self.parts.append((role, attributes["type"], attributes["ref"]))
        elif name in ("area", "changeset"):
            self._end_element()
        elif name == "remark":
            self.parser.CharacterDataHandler = self.remark.append
            self.parser.EndElementHandler = self._end_remark

    def _add_way_node(self, attributes: dict[str, str]) -> None:
        node = attributes.get("ref", MISSING)
        if "lat" in attributes:  # from `out geom`
            node = node or f"{attributes['lat']},{attributes['lon']}"
            self.places[node] = attributes["lon"], attributes["lat"]
        self.parts.append(node)

    def _end_element(self) -> None:
        if self.kind == "node":
            self.extract.add_node_tags(self.id, self.tags)
        elif self.kind == "way":
            self.extract.add_way(self.id, self.parts, self.tags)
        elif self.kind == "relation":
            self.extract.add_relation(self.id, self.parts, self.tags)
        self.kind, self.tags, self.parts = "", {}, []

    def _end_remark(self, name: str) -> None:
        self.open.remove(name)
        self.parser.CharacterDataHandler, self.parser.EndElementHandler = None, self.open.remove
        _check_remark("".join(self.remark))
        self.remark.clear()


def _number(version: Version) -> int:
    """0 where the file gives no version."""
    text = str(version)
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _refuse_doctype(*declaration: object) -> None:
    raise AstarlabError("OpenStreetMap XML has no DOCTYPE, and entities are not expanded")


def _check_remark(remark: str) -> None:
    """A query that runs out of time or memory still gets a reply, with only part of the data."""
    if "error" in remark.lower():
        raise AstarlabError(f"Overpass did not finish: {' '.join(remark.split()):.200}")
