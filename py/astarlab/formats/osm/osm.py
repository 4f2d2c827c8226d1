"""OpenStreetMap XML, PBF and Overpass JSON as a graph of streets."""

import re
from collections.abc import Sequence
from itertools import chain

from astarlab.core.errors import located
from astarlab.formats.options import Options
from astarlab.formats.osm.building import StreetBuilder
from astarlab.formats.osm.counting import json_ways, require_few_edges, xml_ways
from astarlab.formats.osm.data import pack
from astarlab.formats.osm.extract import Extract, XmlReader
from astarlab.formats.osm.pbf import add_pbf, is_pbf
from astarlab.formats.text.source import Source
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.attributes import OSM_CREDIT

CHUNKS_BEFORE_COUNTING = 64  # 16 MB: a smaller file cannot be over the limit of edges
XML = re.compile(r"\s*(?=<).*?<osm[\s>/]", re.DOTALL)
# Other JSON has "elements" too, but not a list of these, nor Overpass's header.
JSON = re.compile(
    r'\s*\{.*?("osm3s"\s*:|"elements"\s*:\s*\[\s*(\]|\{.*?"type"\s*:\s*"(node|way|relation)"))',
    re.DOTALL,
)


def recognises(source: Source) -> bool:
    head = head_text(source)
    return is_pbf(source) or bool(XML.match(head) or JSON.match(head))


def head_text(source: Source) -> str:
    """The start of a file, good enough to find ASCII keywords in, even if it is UTF-16."""
    return source.head.decode("ascii", "ignore").replace("\0", "")


def read(sources: Sequence[Source], options: Options) -> Scene:
    """Several files, such as neighbouring tiles, join at the nodes that they share."""
    extract, profile = Extract(), options.profile or "car"
    for source in sources:
        if is_pbf(source):
            data = source.data
            with located(source.name):
                add_pbf(extract, data, profile)
        elif XML.match(head_text(source)):
            reader = XmlReader(extract, options.encoding)
            for number, chunk in enumerate(chain(source.chunks(options.progress), [b""])):
                if number == CHUNKS_BEFORE_COUNTING:
                    require_few_edges(xml_ways(source.chunks()), profile, source.name)
                with located(source.name):  # not around the loop: a source names itself
                    reader.feed(chunk)
        else:
            text = source.text
            with located(source.name):
                require_few_edges(json_ways(text), profile)
                extract.add_json(text)
    with located(", ".join(source.name for source in sources)):
        network = extract.network()
        streets = StreetBuilder(network, profile, fastest=bool(options.fastest))
    streets.graph.credit = OSM_CREDIT
    costs = f"costs are {'seconds' if options.fastest else 'metres'}"
    return streets.scene(pack(network), f"profile {profile}", costs)
