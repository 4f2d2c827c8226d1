"""The table of steps as Markdown, LaTeX and CSV."""

import re
from collections.abc import Callable

from astarlab.formats.exports.csv_export import as_text, csv_text
from astarlab.formats.slides.latex import in_latex, stand_ins
from astarlab.steps.table import Table

LINES_ON_A_PAGE, LETTERS_IN_A_LINE = 40, 22  # of a table in LaTeX, and of its last column
MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~$]")


def markdown(table: Table) -> str:
    def cell(text: str) -> str:
        return MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(text.split()))

    rule = ["--:" if _is_numbers(column) else "---" for column in table.columns]
    rows = [table.columns, rule, *(list(map(cell, row)) for row in table.rows)]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def latex(table: Table) -> str:
    """A table for your own document. Comments above it say what the preamble needs, if anything."""
    kinds = "".join("r" if _is_numbers(column) else "l" for column in table.columns[:-1])
    share = 0.28 if "Bound" in table.columns else 0.38
    head = [f"${column}$" if len(column) == 1 else column for column in table.columns]
    rows = [head, *(list(map(in_latex, row)) for row in table.rows)]
    first, *others = (" & ".join(row) + r" \\" for row in rows)
    is_long = sum(1 + len(row[-1]) // LETTERS_IN_A_LINE for row in table.rows) > LINES_ON_A_PAGE
    kind, needs = ("longtable", [r"\usepackage{longtable}"]) if is_long else ("tabular", [])
    needs += stand_ins("".join(others))
    lines = [f"% {line}" for line in ("Put this in your preamble:", *needs) if needs]
    lines += [rf"\begin{{{kind}}}{{{kinds}p{{{share}\linewidth}}}}", r"\hline", first, r"\hline"]
    return "\n".join([*lines, *others, r"\hline", rf"\end{{{kind}}}", ""])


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
