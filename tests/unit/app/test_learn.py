"""The course as data, and what it keeps apart from the reader's own work."""

import re

import pytest

import astarlab as al
import tutorial
from astarlab.analysis.course import FILE, chapters_in, facts_about, filled_in
from astarlab.app.sources.examples import EXAMPLES, LESSONS
from support.app_driver import Driver

CHAPTERS = chapters_in((tutorial.EXAMPLES / FILE).read_bytes())
MINE = "def search(start, is_goal, successors, heuristic):\n    return None  # mine\n"


def scene_of(number):
    return al.load(tutorial.EXAMPLES / CHAPTERS[number - 1].scene)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.title)
def test_a_chapter_is_short_and_names_what_exists(chapter):
    text = filled_in(chapter.text, facts_about(al.load(tutorial.EXAMPLES / chapter.scene)))
    assert len(f"{text} {chapter.task}".split()) <= 200
    styles = (tutorial.ROOT / "static" / "learn.css").read_text()
    assert set(chapter.shows) <= set(re.findall(r'data-learn~="(\w+)"', styles))
    assert set(chapter.further) <= set(EXAMPLES)


def test_every_lesson_is_linked():
    assert set(LESSONS) <= {name for chapter in CHAPTERS for name in chapter.further}


def test_the_tutorial_is_the_course():
    for path, text in tutorial.files().items():
        assert (tutorial.ROOT / "docs" / path).read_text("utf-8") == text, "run tests/tutorial.py"


def test_the_figures_that_are_written_out():
    too_high, reopening = scene_of(7), scene_of(8)
    assert al.solve(too_high.world, "A", "G").cost == 6
    assert al.check_path(too_high.world, list("SBDG"), "S", "G") == 10
    assert ("C", 1) in reopening.world.successors("A")
    assert (reopening.world.table["A"], reopening.world.table["C"]) == (6, 1)
    assert "C" in [
        event.node for event in reopening.solve(trace=True).trace if event.kind == "reopened"
    ]
    assert "B" in [
        event.node for event in scene_of(6).solve(trace=True).trace if event.kind == "improved"
    ]
    assert f"{9 * 8 * 7 * 6 * 5 * 4 * 3:,}" in CHAPTERS[8].text


@pytest.mark.parametrize(
    ("text", "message"),
    [(b"[[chapter]]\ntitle = 'A'", "scene"), (b"[[chapter]\n", "line 1"), (b"", "chapter")],
)
def test_a_teachers_mistake_is_named(text, message):
    with pytest.raises(al.AstarlabError, match=f"course.toml has a mistake.*{message}"):
        chapters_in(text)


def test_the_readers_own_map_and_code_stay_as_they_were():
    app = Driver()
    app.do("title", "Mine")
    app.do("code-mode", "search")
    app.do("code", MINE)
    app.do("learn", "10")
    assert "Gap 1" in app.code
    app.do("code", typed := app.code.replace("if False", "if is_goal(node)"))
    app.do("check-search")
    assert (app.state.work.chapter, app.code, app.state.work.diagnosis.passed) == (10, typed, False)
    app.do("learn", "3")
    app.drag((5, 3), (6, 3))
    assert [record.title for record in app.state.saved_work.records] == ["Mine"]
    app = app.reloaded()
    app.view()  # which fetches the course
    app.settle()
    assert app.scene.world[5, 3] == 5 and app.text("chapter-title") == CHAPTERS[2].title
    app.do("learn", "10")
    app.view()
    assert app.code == typed
    app.do("leave-course")
    assert (app.scene.title, app.code) == ("Mine", MINE)


def test_a_chapter_that_is_not_there():
    app = Driver("learn=99")
    assert "1 to 10" in app.state.notice.text and app.state.is_open


def test_the_line_for_a_first_visit_can_be_dismissed():
    app = Driver()
    assert not app.view()["welcome"]["hidden"]
    app.do("dismiss-welcome")
    assert app.view()["welcome"]["hidden"]
    assert Driver("example=romania").view()["welcome"]["hidden"]


def test_a_hint_goes_with_the_attempt_and_the_tool_comes_back_with_the_chapter():
    app = Driver("learn=3")
    app.do("check-task")
    assert "no mud yet" in app.text("task-says")
    app.drag((5, 0), (6, 0))
    assert app.text("task-says") == ""
    app.do("example", "early-goal")
    app.back()
    assert app.state.tools.tool == "cost"


def test_start_over_can_be_undone_and_the_finished_search_is_kept():
    app = Driver("learn=10")
    gaps = {"if False": "if is_goal(node)", "new_g = 0": "new_g = g + cost"}
    code = app.code.replace("new_f = 0", "new_f = new_g + heuristic(child)")
    for gap, filled in gaps.items():
        code = code.replace(gap, filled)
    app.do("code", code)
    app.do("start-over")
    assert "if False" in app.code
    app.do(app.state.notice.buttons[0][1])
    for command in ("check-search", "check-task"):
        app.do(command)
    assert "keeps your code" in app.text("task-says")
    app.do("leave-course")
    assert app.state.view.tab == "frontier"
    app.do("code-mode", "search")
    assert app.code == code


def test_stepping_shows_the_search_while_the_audit_has_faults():
    app = Driver("learn=8")
    app.do("seek", 4)
    assert {"node frontier", "node expanded"} <= {shape.role for shape in app.picture().shapes}
