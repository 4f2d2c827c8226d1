"""A file with a search is offered for checking, and runs only after a click."""

import pytest

from astarlab.analysis.programs.check_file import check_source
from support.app_driver import Driver
from support.programs import CS188, GRAPH, GRID, SQUARED
from support.searches import HEAP


def offered(text):
    app = Driver()
    app.do("example", "check")
    app.open(text)
    return app


@pytest.mark.parametrize("text", [CS188, GRAPH, GRID], ids=["cs188", "graph", "grid"])
def test_it_is_checked_as_in_the_library_and_runs_on_the_map(text):
    app = offered(text)
    assert not app.scene.code.runs and "check-file" in app.page.state.notice.buttons[0]
    app.do("check-file")
    shown, report = app.view(), check_source(text)
    assert report.message in shown["search-check"]["html"]
    assert shown["search-check"]["html"].count("<tr>") == len(report.table)
    assert not shown["python-error"]["text"] and app.page.state.answer.route.path
    assert ("only its path" in shown["python-output"]["text"]) == (text == GRID)


def test_the_failing_grid_opens_and_the_earlier_code_is_kept():
    app = Driver()
    app.do("example", "check")
    app.do("code", HEAP)
    app.open(SQUARED)
    app.do("check-file")
    assert app.scene.world == check_source(SQUARED).scene.world
    assert [each.text for each in app.page.state.code_book.earlier(app.page.state.work)] == [HEAP]


def test_a_search_for_grids_is_not_blamed_on_a_graph():
    app = offered(GRID)
    app.do("check-file")
    app.do("example", "romania")
    assert app.view()["python-error"]["text"].startswith("Your search is for grids")
