"""A street map's rules, source and edits as the plain data of the scene format, and back."""

from collections.abc import Callable
from typing import Any

from astarlab.core.errors import choose
from astarlab.core.nodes import Node
from astarlab.core.numbers import checked_cost
from astarlab.formats.options import PROFILES
from astarlab.formats.text.json_values import as_flag, as_list, as_number, as_row, as_text, wrong
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.rules import RoadRules, Turn
from astarlab.worlds.graph.streets import EDITS, Edit, Streets

STREET_KEYS = ("barriers", "turns", "local", "profile", "source", "edits")
MAX_NODES_IN_A_TURN = 1000


def rules_data(graph: Graph) -> dict[str, Any]:
    rules = graph.streets.rules
    data = {
        "barriers": list(rules.barriers.items()),
        "turns": [(turn.kind, *turn.nodes) for turn in rules.turns],
        "local": rules.local,
    }
    return {key: value for key, value in data.items() if value}


def source_data(graph: Graph) -> dict[str, Any]:
    if not graph.streets.source:
        return {}
    edits = [(edit.action, *edit.values) for edit in graph.streets.edits]
    return {"profile": graph.streets.profile, "source": graph.streets.source, "edits": edits}


def with_streets(graph: Graph, data: dict[str, Any], node_id: Callable[[Any], Node]) -> Graph:
    def rows(key: str) -> list[Any]:
        return as_list(data.get(key, []), f'"{key}"')

    barriers = (as_row(row, "a barrier", (2,), "[id, text]") for row in rows("barriers"))
    lengths = range(4, MAX_NODES_IN_A_TURN + 2)
    turns = (as_row(row, "a turn", lengths, "[kind, id, id, id, ...]") for row in rows("turns"))
    local = (as_row(row, 'a row of "local"', (2,), "[id, id]") for row in rows("local"))
    rules = RoadRules(
        {node_id(node): as_text(what, "a barrier's text") for node, what in barriers},
        tuple(
            Turn(as_text(row[0], "a turn's kind"), tuple(map(node_id, row[1:]))) for row in turns
        ),
        tuple((node_id(a), node_id(b)) for a, b in local),
    )
    source, profile = as_text(data.get("source", ""), '"source"'), data.get("profile", "")
    if source:
        choose(dict.fromkeys(PROFILES), profile, "profile")
    edits = [_edit(row, node_id) for row in rows("edits")]
    graph.streets = Streets(rules, profile, source, edits) if source else Streets(rules)
    return graph


def _edit(row: Any, node_id: Callable[[Any], Node]) -> Edit:
    readers: dict[str, Callable[[Any], Any]] = {
        "node": node_id,
        "degrees": lambda value: as_number(value, "an edit's coordinate"),
        "cost": lambda value: checked_cost(as_number(value, "an edit's cost"), "an edit's cost"),
        "one-way": lambda value: as_flag(value, "an edit's one-way flag"),
    }
    action, *values = as_row(row, "an edit", range(2, 6), "[action, id, ...]")
    kinds = choose(EDITS, action, "edit")
    if len(values) != len(kinds):
        raise wrong(row, "an edit", f"[{action}, {', '.join(kinds)}]")
    return Edit(action, tuple(readers[k](value) for k, value in zip(kinds, values, strict=True)))
