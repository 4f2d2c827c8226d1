"""A path, and the steps of a search, as CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from astarlab.core.nodes import Node
from astarlab.core.trace import Trace
from astarlab.core.wording import node_name
from astarlab.worlds.world import World

# A spreadsheet set to split at `;` or a tab starts a cell there, even inside our quotes.
BEFORE_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])')  # noqa: RUF001

# The columns for a node's coordinates, by the kind of world. Other nodes are written by name.
COORDINATES = {"grid": ("x", "y"), "hex": ("x", "y")}


def path_csv(world: World, path: Sequence[Node], costs: Sequence[float]) -> str:
    header, *rows = _cost_table(world, zip(path, costs, strict=True))
    return csv_text(("step", *header), ((step, *row) for step, row in enumerate(rows)))


def distances_csv(world: World, distances: Mapping[Node, float]) -> str:
    header, *rows = _cost_table(world, distances.items())
    return csv_text(header, rows)


def _cost_table(world: World, costs: Iterable[tuple[Node, float]]) -> list[tuple[Any, ...]]:
    if columns := COORDINATES.get(world.kind):
        return [(*columns, "cost"), *((*node, _short(cost)) for node, cost in costs)]
    return [("node", "cost"), *((as_text(node), _short(cost)) for node, cost in costs)]


def steps_csv(trace: Trace[Any]) -> str:
    """One row for each event. Each expansion starts a new step."""
    rows, step = [], 0
    for kind, node, parent, g, h, f, backward in trace.rows():
        step += kind == "expanded"
        names = as_text(node), "" if parent is None else as_text(parent)
        rows.append(
            (step, f"{kind} backward" if backward else kind, *names, *map(_short, (g, h, f)))
        )
    return csv_text(("step", "event", "node", "parent", "g", "h", "f"), rows)


def as_text(node: Any) -> str:
    """Write a name so that a spreadsheet does not run it as a formula.

    >>> as_text("=1+1"), as_text("Ulm")
    ("'=1+1", 'Ulm')
    """
    return BEFORE_FORMULA.sub(r"\1'", node_name(node))


def _short(value: float) -> str:
    return f"{value:.10g}"


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue()
