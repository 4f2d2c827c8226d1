"""A path, and the steps of a search, as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from astarlab.trace import Trace
from astarlab.wording import node_name


def path_csv(path: Sequence[Any], costs: Sequence[float], *, cells: bool) -> str:
    header = ("step", "x", "y", "cost") if cells else ("step", "node", "cost")
    rows = (
        (step, *(node if cells else [as_text(node)]), _short(cost))
        for step, (node, cost) in enumerate(zip(path, costs, strict=True))
    )
    return _csv(header, rows)


def steps_csv(trace: Trace[Any], priority: Callable[[float, float], float]) -> str:
    """A row an event. Each expansion starts a new step."""
    rows, step = [], 0
    for event in trace:
        step += event.kind == "expanded"
        parent = "" if event.parent is None else as_text(event.parent)
        numbers = map(_short, (event.g, event.h, priority(event.g, event.h)))
        rows.append((step, event.kind, as_text(event.node), parent, *numbers))
    return _csv(("step", "event", "node", "parent", "g", "h", "f"), rows)


def as_text(node: Any) -> str:
    """A name that a spreadsheet will not take for a formula.

    >>> as_text("=1+1"), as_text("Ulm")
    ("'=1+1", 'Ulm')
    """
    name = node_name(node)
    return f"'{name}" if name.lstrip().startswith(tuple("=+-@＝＋－＠")) else name  # noqa: RUF001


def _short(value: float) -> str:
    return f"{value:.10g}"


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Text is quoted: a spreadsheet set to split at `;` would otherwise split it inside names."""
    text = io.StringIO()
    csv.writer(text).writerow(header)
    for row in rows:
        risky = any(isinstance(cell, str) and (";" in cell or "\t" in cell) for cell in row)
        csv.writer(text, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(row)
    return text.getvalue()
