"""Road lists, with any tables of their cities. docs/graph-files.md has the rules."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from astarlab.core.errors import AstarlabError, located
from astarlab.core.wording import node_name
from astarlab.formats.exports.csv_export import csv_text
from astarlab.formats.graphs.graph_files import text_ids
from astarlab.formats.options import Options
from astarlab.formats.tables import (
    cities,
    edge_lines,
    neighbour_cells,
    neighbour_lines,
    neighbours,
    sections,
)
from astarlab.formats.tables.joining import scene_of
from astarlab.formats.tables.layout import GraphTable, table_of_records, table_of_rows, top_of
from astarlab.formats.tables.road_columns import named_ends
from astarlab.formats.tables.second_look import (
    with_direction_doubted,
    with_h_apart,
    with_order_doubted,
)
from astarlab.formats.tables.shapes import NEIGHBOUR_KEYS
from astarlab.formats.text.rows import (
    H_LINE,
    delimiter_of,
    filled_lines,
    has_h,
    is_code,
    opening_rows,
    require_small,
    split_rows,
)
from astarlab.formats.text.source import Source
from astarlab.formats.text.table import name_cell, readings
from astarlab.reading.columns import key, unit_in
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.graph import Graph

ENDS_WITH_COST = re.compile(r"\d\)?[ \t]*+(?![^\r\n])")


def recognises(source: Source) -> bool:
    text = source.text
    if "\0" in text or is_code(text):
        return False
    return delimiter_of(text) is not None or has_own_form(source)


def has_own_form(source: Source) -> bool:
    """Whether it is a graph even if its numbers could be the cells of a matrix."""
    with located(source.name):
        if source.parsed(_own_form) or _names_its_ends(source.text):
            return True
        table = source.parsed(neighbour_cells.table_of_cells)
    return table is not None and not neighbour_cells.could_be_grid(table)


def read(sources: Sequence[Source], options: Options) -> Scene:
    return read_tables([(source, tables(source, options)) for source in sources], options)


def read_tables(found: Sequence[tuple[Source, list[GraphTable]]], options: Options) -> Scene:
    """The graph of each source's tables. It is called after the file that has the edges."""
    titled = [
        replace(with_direction_doubted(with_order_doubted(table), source), title=source.name)
        for source, each in found
        for whole in each
        for table in with_h_apart(whole)
    ]
    scene = scene_of(titled, options)
    stems = {source.name: source.stem for source, _ in found}
    return replace(scene, title=stems[scene.reading.tables[0].title])


def tables(source: Source, options: Options) -> list[GraphTable]:
    text = source.text
    if neighbours.recognises(source):
        return neighbours.tables(source, options)
    with located(source.name):
        is_told_columns = options.ends or "from" in (options.columns or {})
        if table := source.parsed(_own_form) or (
            not is_told_columns and source.parsed(neighbour_cells.table_of_cells)
        ):
            return [neighbour_cells.with_costs_decided(table, options.cost), *_h_tables(text)]
        if is_code(text):
            raise AstarlabError("there is no dict of neighbours and no list of edges in it")
        estimates: list[GraphTable] = []
        if (rest := _without_h(text)) != text and ENDS_WITH_COST.search(rest):
            text, estimates = rest, _h_tables(text)  # so h may stand anywhere among the edges
        delimiter = delimiter_of(text) or " "
        require_small(text, delimiter, top_of(opening_rows(text, delimiter), _is_header).size)
        table, *about_nodes = sections.tables_in(
            split_rows(text, delimiter),
            lambda rows: table_of_rows(rows, delimiter, _is_header, options),
            options.part,
        )
        table = edge_lines.with_edges_split(table)
        return [*neighbour_lines.with_neighbours_split(table), *about_nodes, *estimates]


def write(scene: Scene) -> bytes:
    """Write one row for each edge, with its direction, so that a reader need not guess it."""
    graph = cast(Graph, scene.world)
    ids = text_ids(graph, lambda node: name_cell(node_name(node)))
    cost_name = f"cost_{graph.unit}" if unit_in(f"cost_{graph.unit}") else "cost"
    rows = (
        (ids[source], ids[target], _plain_number(cost), "yes" if directed else "no")
        for source, target, cost, directed, _ in graph.edges
    )
    return csv_text(("from", "to", cost_name, "oneway"), rows).encode(errors="replace")


def _plain_number(cost: float) -> str:
    """Write 1.234 as 1.2340, so that it cannot be read as 1234."""
    text = repr(cost)
    return f"{text}0" if len(set(readings(text).values())) > 1 else text.removesuffix(".0")


def _names_its_ends(text: str) -> bool:
    rows = opening_rows(text, delimiter_of(text) or " ")
    if len(rows) < 2 or any(map(readings, rows[0].cells)) or is_code(text):
        return False
    fits = len(rows[1].cells) - len(rows[0].cells) in (0, 1) and all(map(readings, rows[1].cells))
    return fits and bool(named_ends(list(map(key, rows[0].cells))))


def _own_form(text: str) -> GraphTable | None:
    text = _without_h(text)
    return edge_lines.table(text) or neighbour_lines.table_of_texts(text)


def _without_h(text: str) -> str:
    return H_LINE.sub("", text) if has_h(text) else text


def _h_tables(text: str) -> list[GraphTable]:
    """The lines such as `h(A) = 3`, as one table if there are any."""
    lines = filled_lines(text) if has_h(text) else []
    found = [(at, H_LINE.match(line)) for at, line in lines]
    records = [(at, {"node": match[1], "h": match[2]}) for at, match in found if match]
    return [table_of_records(records, holds="nodes")] if records else []


def _is_header(keys: Sequence[str]) -> bool:
    has_neighbours = not NEIGHBOUR_KEYS.isdisjoint(keys[1:])
    return bool(named_ends(keys)) or has_neighbours or cities.is_header(keys)
