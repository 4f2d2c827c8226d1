"""The table of steps as Markdown, LaTeX and CSV."""

import re
from collections.abc import Callable

from astarlab.formats.exports.csv_export import as_text, csv_text
from astarlab.formats.slides.latex import in_latex
from astarlab.steps.table import Table

MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~$]")


def markdown(table: Table) -> str:
    def cell(text: str) -> str:
        return MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(text.split()))

    rule = ["--:" if _is_numbers(column) else "---" for column in table.columns]
    rows = [table.columns, rule, *(list(map(cell, row)) for row in table.rows)]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def latex(table: Table) -> str:
    """A tabular, which needs no package."""
    kinds = "".join("r" if _is_numbers(column) else "l" for column in table.columns[:-1])
    head = [f"${column}$" if len(column) == 1 else column for column in table.columns]
    rows = [head, *(list(map(in_latex, row)) for row in table.rows)]
    first, *others = (" & ".join(row) + r" \\" for row in rows)
    begin = rf"\begin{{tabular}}{{{kinds}p{{0.42\linewidth}}}}"
    lines = [begin, r"\hline", first, r"\hline", *others, r"\hline", r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def csv(table: Table) -> str:
    is_number = list(map(_is_numbers, table.columns))
    rows = (
        [
            cell.replace(",", "") if fits else as_text(cell)
            for cell, fits in zip(row, is_number, strict=True)
        ]
        for row in table.rows
    )
    return csv_text(table.columns, rows)


def _is_numbers(column: str) -> bool:
    return column in ("Step", "Bound", "g", "h", "f")


TABLE_WRITERS: dict[str, Callable[[Table], str]] = {
    "markdown": markdown,
    "latex": latex,
    "csv": csv,
}
