"""The nodes and edges of a GraphML file, collected from its XML."""

from dataclasses import dataclass, field
from xml.parsers import expat

from astarlab.core import limits
from astarlab.core.errors import AstarlabError, choose
from astarlab.formats.text.source import CHUNK
from astarlab.formats.text.xml_feed import XmlFeed
from astarlab.reading.columns import COST_WORDS
from astarlab.worlds.graph.attributes import (
    EdgeRecord,
    NodeRecord,
)

EDGE_DEFAULTS = {"directed": True, "undirected": False}
BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
LABELS = ("NodeLabel", "EdgeLabel")
HOLDERS_OF_TEXT = ("data", "default", *LABELS)  # yEd nests further elements in a label


@dataclass
class _Key:
    name: str  # empty for yEd's graphics
    owner: str
    default: dict[str, str] = field(default_factory=dict)


class Document:
    """Collects the nodes and edges while expat reads the file. Nested graphs are flattened."""

    def __init__(self, directed: bool | None) -> None:
        self.about: dict[str, str] = {}
        self.nodes: list[NodeRecord] = []
        self.edges: list[EdgeRecord] = []
        self._forced_direction = directed
        self._directions: list[bool] = []  # the default of each open graph
        self._owners: list[dict[str, str]] = [{}]  # the values of each open graph, node and edge
        self._keys: dict[str, _Key] = {}
        self._key = _Key("", "")
        self._text: list[str] = []
        self._data_depth = 0  # inside <data>, elements are some other program's
        self._depth = 0
        self._defaults: dict[str, dict[str, str]] = {}  # by the kind of owner
        self._defaults_given = 0
        self._lines_skipped = 0
        self._error_line = ""
        self._parser = expat.ParserCreate("utf-8")

    def parse(self, text: str) -> None:
        limits.require_at_most(limits.MAX_EDGES, text.count("<edge "), "edges")
        limits.require_at_most(limits.MAX_NODES, text.count("<node "), "nodes")
        parser, document = self._parser, XmlFeed(self._parser)
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        parser.EntityDeclHandler = self._refuse_entity
        content = text.lstrip()  # XML allows nothing before its declaration, but pasting adds it
        self._lines_skipped = text.count("\n", 0, len(text) - len(content))
        try:
            for at in range(0, len(content) + CHUNK, CHUNK):  # the last piece is empty
                document.feed(content[at : at + CHUNK].encode(errors="replace"))
        except expat.ExpatError as error:
            whole = content.rstrip().endswith("graphml>")
            cause = "the XML is malformed" if whole else "the file is cut short or malformed"
            raise AstarlabError(
                f"{self._line}: {cause} ({expat.ErrorString(error.code)})"
            ) from None
        except AstarlabError as error:
            raise AstarlabError(f"{self._error_line or self._line}: {error}") from None

    @property
    def _line(self) -> str:
        return f"line {self._parser.CurrentLineNumber + self._lines_skipped}"

    def _refuse_entity(self, *_: object) -> None:
        self._error_line = self._line
        raise AstarlabError("XML entities are not expanded: remove the DOCTYPE")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if tag in HOLDERS_OF_TEXT:
            self._text.clear()
        self._error_line = self._line  # after an error, expat has moved past the element
        self._depth += 1
        if self._depth > limits.MAX_DEPTH:
            raise limits.too_deep()
        try:
            if self._data_depth:
                self._data_depth += 1
                if tag == "Geometry":
                    self._place_box(attributes)
                elif tag == "Arrows" and self.edges and self._forced_direction is None:
                    self.edges[-1] = _as_drawn(self.edges[-1], attributes)
            else:
                self._open(tag, attributes)
        except KeyError as error:
            raise AstarlabError(f"<{tag}> lacks its attribute {error}") from None

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "data":
            # Neo4j declares no keys. Where a file declares some, another one is a mistake.
            used = attributes["key"]
            self._key = choose(self._keys, used, "key") if self._keys else _Key(used, "all")
            self._data_depth = 1
        elif tag == "node":
            self.nodes.append(NodeRecord(attributes["id"], self._new_owner(tag), self._line))
            if label := attributes.get("label") or attributes.get("mainText"):
                self._owners[-1]["label"] = label
        elif tag == "edge":
            ends = attributes["source"], attributes["target"]
            directed = self._is_directed(attributes.get("directed") or attributes.get("isDirect"))
            self.edges.append(EdgeRecord(*ends, directed, self._new_owner(tag), self._line))
            # Graph Online writes some values in the tag itself.
            self._owners[-1].update(pair for pair in attributes.items() if pair[0] in COST_WORDS)
        elif tag == "key":
            name = attributes.get("attr.name", "" if "yfiles.type" in attributes else None)
            self._key = _Key(
                attributes["id"] if name is None else name, attributes.get("for", "all")
            )
            self._keys[attributes["id"]] = self._key
            self._defaults.clear()
            limits.require_at_most(limits.MAX_COLUMNS, len(self._keys), "keys")
        elif tag == "graph":
            if self.nodes and not self._directions:
                raise AstarlabError("a second graph starts here: save each in a file of its own")
            values = self._new_owner(tag)
            self.about = self.about if self._directions else values
            default = attributes.get("edgedefault", "undirected").lower()
            self._directions.append(choose(EDGE_DEFAULTS, default, "edgedefault"))
        elif tag == "hyperedge":
            raise AstarlabError("hyperedges are not read: an edge has two ends")

    def _end(self, name: str) -> None:
        tag, text = name.rpartition(":")[2], ""
        self._depth -= 1
        if tag in HOLDERS_OF_TEXT:
            text = "".join(self._text).strip()
            self._text[:] = [text]
        if self._data_depth:
            self._data_depth -= 1
            if text and tag in LABELS:
                self._owners[-1].setdefault("label", text)
            elif text and self._key.name and not self._data_depth:
                self._owners[-1][self._key.name] = text
        elif tag == "default" and text:
            self._key.default = {self._key.name: text}
            self._defaults.clear()
        elif tag in ("node", "edge", "graph"):
            self._owners.pop()
            if tag == "graph":
                self._directions.pop()

    def _new_owner(self, tag: str) -> dict[str, str]:
        if tag not in self._defaults:
            keys = (key for key in self._keys.values() if key.owner in (tag, "all"))
            self._defaults[tag] = dict(pair for key in keys for pair in key.default.items())
        values = self._defaults[tag].copy()
        self._defaults_given += len(values)
        limits.require_at_most(limits.MAX_VALUES, self._defaults_given, "values")
        self._owners.append(values)
        return values

    def _is_directed(self, stated: str | None) -> bool:
        if not self._directions:
            raise AstarlabError("an edge stands outside any <graph>")
        if self._forced_direction is not None:
            return self._forced_direction
        if stated is None:
            return self._directions[-1]
        return choose(BOOLEANS, stated.lower(), "value of directed")

    def _place_box(self, box: dict[str, str]) -> None:
        """yEd gives a node's top left corner, with y pointing down."""
        try:
            x = float(box["x"]) + float(box.get("width", 0)) / 2
            y = float(box["y"]) + float(box.get("height", 0)) / 2
        except ValueError:
            raise AstarlabError("<Geometry> holds something that is not a number") from None
        self._owners[-1].update(x=str(x), y=str(-y))
        self.about["schematic"] = "true"


def _as_drawn(edge: EdgeRecord, arrows: dict[str, str]) -> EdgeRecord:
    """yEd calls every edge directed. What its user drew is in the arrowheads."""
    at_source, at_target = (arrows.get(end, "none") != "none" for end in ("source", "target"))
    if at_source and not at_target:
        edge = edge._replace(source=edge.target, target=edge.source)
    return edge._replace(directed=at_source != at_target)
