"""Comparisons of algorithms and of traces, and the examples in docs/analysis.md."""

import re
from pathlib import Path

import pytest

import astarlab as al
from astarlab.solver.algorithms import ALGORITHMS


def test_a_comparison_agrees_with_each_search_and_its_trace():
    grid = al.Grid.from_text("......\n.####.\n....#.\n....#.", moves=8)
    rows = al.compare(grid, (0, 3), (5, 3), weight=3, ties="name")
    assert [row.algorithm for row in rows] == list(ALGORITHMS)
    for row in rows:
        options = {"weight": 3} if row.algorithm == "weighted" else {}
        options["ties"] = "name"
        result = al.solve(grid, (0, 3), (5, 3), row.algorithm, trace=True, **options)
        waiting = peak = 0
        for kind, *_ in result.trace.tree_rows():
            waiting += {"expanded": -1, "withdrawn": -1, "cut": -1, "repeated": 0}.get(kind, 1)
            peak = max(peak, waiting)
        assert (row.cost, row.expanded) == (result.cost, result.expanded)
        assert (row.generated, row.cutoff) == (result.generated, result.cutoff)
        assert row.excess == (pytest.approx(result.cost / 11 - 1) if result else None)
        if ALGORITHMS[row.algorithm].bound:
            assert row.peak_frontier >= len(result.path)
        else:
            assert row.peak_frontier == peak


def test_first_difference_counts_from_one_and_notices_an_early_end():
    def trace(start, goal):
        return al.solve(al.Grid(5, 1), (start, 0), (goal, 0), trace=True).trace

    others = [trace(2, 4), trace(1, 4), trace(2, 0), trace(2, 3)]
    assert [al.first_difference(trace(2, 4), other) for other in others] == [None, 1, 2, 3]


def test_the_examples_in_the_docs_hold():
    text = (Path(__file__).parents[3] / "docs" / "analysis.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
