"""Counting a file's edges before it is parsed: as objects, they take far more memory than text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from astarlab.core.errors import located
from astarlab.core.limits import MAX_EDGES, over_limit, require_at_most
from astarlab.formats.osm.tags import is_way, passage_of

Pairs = tuple[tuple[str, str], ...]
Size = tuple[int, Pairs]  # a way's number of edges, and its tags

MAX_TAG = 2000  # characters; what follows a tag may be megabytes of blanks
XML_TAG = re.compile(r"""<tag\s+k=["']([^"'<]*+)["']\s+v=["']([^"'<]*+)""")
JSON_TAG = re.compile(r'"([^"]*+)"\s*:\s*"([^"]*+)"')
# With the keys in the order in which Overpass writes them.
JSON_WAY = re.compile(
    r'"nodes"\s*:\s*\[([^][]*+)],\s*(?:"geometry"\s*:\s*\[[^][]*+],\s*)?"tags"\s*:\s*\{([^{}]*+)'
)
INNERMOST_OBJECT = re.compile(r"\{[^{}]*+}")
LINE_TYPE = re.compile(r'"type"\s*:\s*"(Multi)?LineString"')
NEXT_POSITION = re.compile(r"\d\s*+]\s*+,\s*+\[")


def require_few_edges(ways: Iterable[Size], profile: str, name: str = "") -> None:
    """Only the ways that are open to the profile count."""

    @lru_cache(maxsize=1000)
    def is_open(pairs: Pairs) -> bool:
        return is_way(tags := dict(pairs)) and any(passage_of(tags, profile))

    total = 0
    for edges, pairs in ways:
        if is_open(pairs) and (total := total + edges) > MAX_EDGES:
            with located(name):
                raise over_limit(MAX_EDGES, "edges")


def xml_ways(chunks: Iterable[bytes]) -> Iterator[Size]:
    nodes, cut_tag = 0, ""
    tags: list[tuple[str, str]] = []
    for chunk in chunks:
        text, bracket, rest = (cut_tag + chunk.decode("latin-1")).rpartition("<")
        cut_tag = bracket + rest[:MAX_TAG] if bracket else ""
        for number, part in enumerate(text.split("</way>")):
            if number:
                yield nodes - 1, tuple(tags)
            if number or "<way" in part:
                nodes, tags, part = 0, [], part.rpartition("<way")[2]
            if nodes := nodes + part.count("<nd"):
                tags += XML_TAG.findall(part)


def json_ways(text: str) -> Iterator[Size]:
    for way in JSON_WAY.finditer(text) if text.count(",") > MAX_EDGES else ():
        yield text.count(",", *way.span(1)), tuple(JSON_TAG.findall(way[2]))


def require_few_segments(geojson: str) -> None:
    total = 0
    for part in INNERMOST_OBJECT.finditer(geojson) if geojson.count("[") > MAX_EDGES else ():
        if LINE_TYPE.search(geojson, *part.span()):
            for _ in NEXT_POSITION.finditer(geojson, *part.span()):
                require_at_most(MAX_EDGES, total := total + 1, "edges")
