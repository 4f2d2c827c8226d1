"""Road lists, with any tables of their cities. docs/graph-files.md has the rules."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from astarlab.core.errors import located
from astarlab.core.limits import MAX_COLUMNS, require_at_most
from astarlab.core.wording import node_name
from astarlab.formats.exports.csv_export import csv_text
from astarlab.formats.fit import Fit
from astarlab.formats.graphs.graph_files import text_ids
from astarlab.formats.options import Options
from astarlab.formats.scripts.script import is_code
from astarlab.formats.tables import (
    cities,
    edge_lines,
    neighbour_cells,
    neighbour_lines,
    neighbours,
    sections,
)
from astarlab.formats.tables.ends import is_numbered_list, named_ends
from astarlab.formats.tables.joining import scene_of
from astarlab.formats.tables.layout import (
    GraphTable,
    counts_and_ends,
    table_of_records,
    table_of_rows,
)
from astarlab.formats.tables.road_rows import with_direction_doubted
from astarlab.formats.tables.shapes import NEIGHBOUR_KEYS
from astarlab.formats.text.rows import H_LINE, block_of, filled_lines, has_h
from astarlab.formats.text.source import OPENING_LINES, Source
from astarlab.formats.text.table import Row, count_up, is_whole, name_cell, readings
from astarlab.reading.columns import key, unit_in
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.graph import Graph

ENDS_WITH_COST = re.compile(r"\d\)?[ \t]*+(?![^\r\n])")


def fit(source: Source, options: Options) -> Fit:
    if is_code(source.text):
        return Fit.NO
    block = source.parsed(block_of)
    rows = block.rows
    if len(rows) > 1 and (_names_its_ends(*rows[:2]) or counts_and_ends(rows, len(rows) - 1)):
        return Fit.SURE
    if source.parsed(_own_form):
        return Fit.SURE
    if table := source.parsed(neighbour_cells.table_of_cells, block):
        return Fit.POSSIBLE if neighbour_cells.could_be_grid(table) else Fit.SURE
    if not (block.is_table and rows):
        return Fit.NO
    [(width, _)] = Counter(len(row.cells) for row in rows[OPENING_LINES::-1]).most_common(1)
    widest = max(len(row.cells) for row in rows[:OPENING_LINES])
    width = max(width, min(3, widest))  # not that of the counts
    if not (body := [row.cells for row in rows if len(row.cells) == width > 1]):
        return Fit.WEAK
    if len(body) == 1 and len(rows) > 3 and all(map(readings, body[0])):
        return Fit.NO  # more would be left out than read
    cells = {cell for row in body[:OPENING_LINES] for cell in row}
    if not all(map(readings, cells)):
        names = [cell for row in body[1:OPENING_LINES] for cell in row[:2]]
        are_names = all(name[:1].isalpha() and len(name) > 1 for name in names)
        return Fit.GOOD if are_names and width <= 3 and len(set(names)) > 3 else Fit.WEAK
    return Fit.WEAK if cells <= {"0", "1"} else _fit_of_numbers(body, len(rows) > len(body))


def _fit_of_numbers(rows: list[list[str]], has_counts: bool) -> Fit:
    """A good list has few loops, few edges twice, and nodes that are on several edges."""
    if len(rows) > 3 and set(rows[-1]) in ({"0"}, {"-1"}):
        rows = rows[:-1]  # it may close the list
    pairs, width = [(row[0], row[1]) for row in rows], len(rows[0])
    nodes = {end for pair in pairs for end in pair}
    if width > 3:  # its first columns may be ids, or the ends
        if len(rows) <= width or not all(map(is_whole, nodes)):
            return Fit.WEAK
        has_ids = count_up([row[0] for row in rows])
        is_tall = len(rows) > 3 * width and all(a != b for a, b in pairs)
        return Fit.POSSIBLE if has_ids or is_tall or is_numbered_list(pairs) else Fit.WEAK
    is_counted = width == 2 and rows[0][1] in (str(len(rows) - 1), str(len(rows) - 2))
    if len(rows) == 1 or is_numbered_list(pairs) or (is_counted and is_numbered_list(pairs[1:])):
        return Fit.GOOD
    odd = len(pairs) - len({(a, b) for a, b in pairs if a != b})
    if has_counts:
        return Fit.GOOD if 2 * odd < len(pairs) else Fit.POSSIBLE
    has_single_digits = len(rows) > 2 and all(len(cell) == 1 for row in rows for cell in row)
    is_poor = has_single_digits or 10 * odd > len(pairs) or len(nodes) > 1.5 * len(pairs)
    return Fit.POSSIBLE if is_poor or len(rows) == width == 3 else Fit.GOOD


def read(sources: Sequence[Source], options: Options) -> Scene:
    return read_tables([(source, tables(source, options)) for source in sources], options)


def read_tables(found: Sequence[tuple[Source, list[GraphTable]]], options: Options) -> Scene:
    """The graph of each source's tables. It is called after the file that has the edges."""
    titled = [
        replace(with_direction_doubted(table, source), title=source.name)
        for source, each in found
        for whole in each
        for table in cities.with_h_apart(whole, (options.columns or {}).get("h"))
    ]
    scene = scene_of(titled, options)
    stems = {source.name: source.stem for source, _ in found}
    return replace(scene, title=stems[scene.reading.tables[0].title])


def tables(source: Source, options: Options) -> list[GraphTable]:
    text = source.text
    if neighbours.fit(source, options) or is_code(text):
        return neighbours.tables(source, options)
    block = source.parsed(block_of)
    with located(source.name):
        is_told_columns = options.ends or "from" in (options.columns or {})
        if table := source.parsed(_own_form) or (
            not is_told_columns and source.parsed(neighbour_cells.table_of_cells, block)
        ):
            return [neighbour_cells.with_costs_decided(table, options.cost), *_h_tables(text)]
        estimates: list[GraphTable] = []
        if (rest := _without_h(text)) != text and ENDS_WITH_COST.search(rest):
            block, estimates = block_of(rest), _h_tables(text)  # so h may stand among the edges
        width = max((len(row.cells) for row in block.rows), default=0)
        require_at_most(MAX_COLUMNS, width, "columns")
        table, *about_nodes = sections.tables_in(
            block.rows, lambda rows: table_of_rows(rows, block.delimiter, _is_header, options)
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


def _names_its_ends(top: Row, first: Row) -> bool:
    is_header = not any(map(readings, top.cells)) and len(first.cells) - len(top.cells) in (0, 1)
    return is_header and bool(named_ends(list(map(key, top.cells))))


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
