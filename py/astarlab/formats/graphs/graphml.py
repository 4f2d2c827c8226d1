"""GraphML as OSMnx, networkx, Gephi and yEd save it."""

import html
import re
from collections.abc import Sequence
from typing import cast

from astarlab.core import limits
from astarlab.core.errors import AmbiguousError, AstarlabError, located
from astarlab.core.nodes import Node
from astarlab.core.reading import Reading
from astarlab.drawing.markup import NOT_IN_XML
from astarlab.formats.graphs.closed import (
    MEANINGS,
    ask_about_flags,
    closed_notes,
    closed_rows,
    find_closing_roles,
)
from astarlab.formats.graphs.graph_files import (
    add_missing_costs,
    direction_note,
    size_note,
    text_ids,
    unplaced_notes,
)
from astarlab.formats.graphs.graphml_document import Document
from astarlab.formats.options import Options
from astarlab.formats.text.source import HEAD, Source, only_file
from astarlab.formats.text.table import Roles, Row, Table
from astarlab.reading.columns import NO_COST, STRAIGHT_LINE
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.attributes import (
    EdgeRecord,
    NodeRecord,
    Values,
    attributes_of,
    cost_name,
    read_attributes,
)
from astarlab.worlds.graph.graph import Graph

EDGE_ROLES = ("cost", *MEANINGS)
STREET_VALUES = ("highway", "name", "speed_kph", "maxspeed", "geometry")
TYPES = {"x": "double", "y": "double", "weight": "double", "speed_kph": "double"}
NOT_IN_ID = re.compile(r"[^\w.:-]")
OWN_NAME = "original_id"  # of a node whose name cannot be an id


def recognises(source: Source) -> bool:
    opening = source.text[:HEAD].lstrip()
    return opening.startswith("<") and bool(re.search(r"<(\w+:)?graphml\b", opening))


def read(sources: Sequence[Source], options: Options) -> Scene:
    source = only_file(sources)
    document = Document(options.directed)
    with located(source.name):
        document.parse(source.text)
        if not document.nodes:
            raise AstarlabError("the graph has no nodes")
        nodes, listed = _with_own_names(document.nodes, document.edges)
        edges, cost, reading = _without_closed(source.name, listed, options)
        parts, notes = read_attributes(document.about, nodes, edges, cost or NO_COST, "cost")
        graph = Graph.from_parts(parts)
        if cost is None:
            notes[:1] = add_missing_costs(graph, options.cost)
    notes += closed_notes(len(listed) - len(edges))
    notes = [size_note(graph), direction_note(graph), *notes, *unplaced_notes(graph)]
    return Scene(graph, notes=tuple(notes), reading=reading)


def _with_own_names(
    nodes: list[NodeRecord], edges: list[EdgeRecord]
) -> tuple[list[NodeRecord], list[EdgeRecord]]:
    names = {node: values[OWN_NAME] for node, values, _ in nodes if OWN_NAME in values}
    if names:
        nodes = [node._replace(node=names.get(node.node, node.node)) for node in nodes]
        edges = [
            e._replace(source=names.get(e.source, e.source), target=names.get(e.target, e.target))
            for e in edges
        ]
    return nodes, edges


def _without_closed(
    title: str, edges: list[EdgeRecord], options: Options
) -> tuple[list[EdgeRecord], str | None, Reading]:
    """The values of the edges are the columns of a table, and have roles as a road list's do."""
    names = list(dict.fromkeys(name for edge in edges for name in edge.values))
    limits.require_at_most(limits.MAX_VALUES, len(names) * len(edges), "values")
    rows = [Row(0, [edge.values.get(name, "") for name in names]) for edge in edges]
    table = Table(names, rows, ",", None)
    given = (options.columns or {}).items()
    roles: Roles = {role: table.find(name) for role, name in given if role in MEANINGS}

    used = STREET_VALUES if "highway" in names else ()

    def reading() -> Reading:
        spare = (name for at, name in enumerate(names) if at not in roles.values())
        unused = tuple(f"attribute {name!r}" for name in spare if name not in used)
        return Reading(
            tables=(table.shown(title, EDGE_ROLES, roles),) if names else (), unused=unused
        )

    try:
        find_closing_roles(table, roles)
        if None not in roles.values():
            ask_about_flags(table, roles, list(MEANINGS))
        closed = closed_rows(table, roles)
        flags = {names[at] for at in roles.values() if at is not None}
        if flags:
            edges = [
                edge._replace(values={k: v for k, v in edge.values.items() if k not in flags})
                for at, edge in enumerate(edges)
                if at not in closed
            ]
        cost = _cost_name(edges, options.cost)
    except AmbiguousError as question:
        question.reading = reading()
        raise
    roles["cost"] = None if cost is None else names.index(cost)
    return edges, cost, reading()


def _cost_name(edges: list[EdgeRecord], wanted: str | None) -> str | None:
    """In a drawing, as from yEd, a number that is written on an edge is its cost."""
    try:
        return None if wanted == STRAIGHT_LINE else cost_name(edges, wanted, "cost")
    except AmbiguousError as question:
        if question.choices != ("label", NO_COST):
            raise
        return "label"


def write(scene: Scene) -> bytes:
    graph = cast(Graph, scene.world)
    own = text_ids(graph)
    ids = _valid_ids(own)
    about, nodes, edges = attributes_of(graph.parts)
    nodes = [
        NodeRecord(
            node,
            {"label": own[node], **values, OWN_NAME: own[node]}
            if ids[node] != own[node]
            else values,
        )
        for node, values, _ in nodes
    ]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ]
    for owner, names in (
        ("graph", list(about)),
        ("node", [name for node in nodes for name in node.values]),
        ("edge", [name for edge in edges for name in edge.values]),
    ):
        lines += (
            f'<key id="{name}" for="{owner}" attr.name="{name}"'
            f' attr.type="{TYPES.get(name, "string")}"/>'
            for name in dict.fromkeys(names)
        )
    default = "directed" if any(edge.directed for edge in edges) else "undirected"
    lines.append(f'<graph edgedefault="{default}">{_data(about)}')
    lines += (f'<node id="{ids[node]}">{_data(values)}</node>' for node, values, _ in nodes)
    lines += (
        f'<edge source="{ids[edge.source]}" target="{ids[edge.target]}">{_data(edge.values)}</edge>'
        for edge in edges
    )
    return "\n".join([*lines, "</graph>", "</graphml>", ""]).encode()


def _data(values: Values) -> str:
    return "".join(f'<data key="{key}">{_escaped(str(values[key]))}</data>' for key in values)


def _escaped(text: str) -> str:
    if NOT_IN_XML.search(text):
        raise AstarlabError(f"GraphML cannot hold the control character in {text!r}")
    return re.sub(r"[\t\n\r]", lambda blank: f"&#{ord(blank[0])};", html.escape(text))


def _valid_ids(names: dict[Node, str]) -> dict[Node, str]:
    """The schema allows no blanks or brackets in an id. A name with them is saved beside it."""
    ids, taken = {}, set(names.values())
    for node, name in names.items():
        ids[node] = valid = NOT_IN_ID.sub("_", name) or "_"
        if valid != name:
            while ids[node] in taken:
                ids[node] += f"_{len(ids)}"
            taken.add(ids[node])
    return ids
