"""OpenStreetMap's binary format, which the package osmium reads."""

from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.formats.osm.counting import require_few_edges
from astarlab.formats.osm.extract import Extract
from astarlab.formats.osm.tags import is_way
from astarlab.formats.text.source import Source

MEMBER_TYPES = {"n": "node", "w": "way", "r": "relation"}
NO_OSMIUM = (
    "this is an OpenStreetMap PBF file, which needs the extra astarlab[pbf]: `pip install osmium`"
    " adds it. For the page, then run `astarlab convert map.osm.pbf map.json`, and open map.json"
)


def is_pbf(source: Source) -> bool:
    """Four bytes give the length of the first block's header, which names its type."""
    return source.head[4:15] == b"\x0a\x09OSMHeader"


def add_pbf(extract: Extract, data: bytes, profile: str) -> None:
    """The ways are read first, so that only their nodes need to be kept."""
    try:
        import osmium
    except ImportError:
        raise AstarlabError(NO_OSMIUM) from None

    def elements(kind: str, *filters: Any) -> Any:
        file: Any = osmium.FileProcessor(
            osmium.io.FileBuffer(data, "pbf"), getattr(osmium.osm, kind.upper())
        )
        for each in filters:
            file.with_filter(each)
        return file

    def newest(kind: str, *filters: Any) -> Any:
        for element in elements(kind, *filters):
            if extract.takes(kind, str(element.id), element.version, exists=element.visible):
                yield str(element.id), element

    wanted: set[int] = set()
    try:
        streets = elements("way", osmium.filter.KeyFilter("highway"))
        sizes = ((len(way.nodes) - 1, tuple(dict(way.tags).items())) for way in streets)
        require_few_edges(sizes, profile)
        for id, way in newest("way"):
            if is_way(way.tags):
                nodes = [node.ref for node in way.nodes]
                wanted.update(nodes)
                extract.add_way(id, list(map(str, nodes)), dict(way.tags))
        for id, relation in newest("relation"):
            members = ((m.role, MEMBER_TYPES[m.type], str(m.ref)) for m in relation.members)
            extract.add_relation(id, members, dict(relation.tags))
        # An editor gives new nodes negative ids, which the filter cannot hold.
        filters = [osmium.filter.IdFilter(wanted)] if min(wanted, default=0) >= 0 else []
        for id, node in newest("node", *filters):
            if node.location.valid():
                extract.places[id] = node.lon, node.lat
                if node.tags:
                    extract.add_node_tags(id, dict(node.tags))
    except (RuntimeError, IndexError, UnicodeError) as error:
        raise AstarlabError(f"the PBF file is damaged or cut short: {error}") from None
