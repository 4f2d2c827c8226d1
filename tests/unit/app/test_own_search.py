"""The user's own search in the page: playing it back, comparing it and checking it."""

from dataclasses import replace

import pytest

import astarlab as al
from astarlab.drawing.palette import LIGHT
from astarlab.formats.scene import link
from astarlab.scenes.scene import Code
from support.app_driver import Driver
from support.searches import HEAP, PLANTED, RIGHT, changed

BEGIN = "def search(start, is_goal, successors, heuristic):\n    "


def writing(code, example="romania"):
    app = Driver(f"#example={example}")
    app.do("tab", "python")
    app.do("code-mode", "search")
    app.do("code", code)
    return app


def look_everywhere(app):
    app.do("view", "both")
    steps = (0, 1, 2, app.state.answer.steps // 2, "end")
    for tab, step in zip(("code", "frontier", "audit", "practice", "python"), steps, strict=True):
        app.do("tab", tab)
        app.do("seek", step)
        assert app.text("sentence")
        assert app.page.pictures(LIGHT) and app.page.tree_pictures(LIGHT)


@pytest.mark.parametrize("style", RIGHT)
def test_any_right_search_is_played_back(style):
    app = writing(RIGHT[style])
    assert app.text("status").startswith("Shortest path: 418")
    assert app.view()["algorithm"]["value"] == "python"
    look_everywhere(app)
    assert "ended at Bucharest" in app.text("sentence")


def test_its_frontier_is_that_of_the_built_in_search():
    own, built_in = writing(HEAP), Driver("#example=romania")
    own.do("tab", "frontier")
    for step in range(7):
        for app in (own, built_in):
            app.do("seek", step)
        assert own.text("frontier-rows") == built_in.text("frontier-rows")


def test_it_is_compared_with_a_built_in_search():
    app = writing(PLANTED["greedy"][0])
    app.do("tab", "compare")
    app.do("rival-algorithm", "astar")
    parting = "They part at step 3: the first expands {}, the second expands {}."
    assert app.text("parting") == parting.format("Fagaras", "Rimnicu Vilcea")
    assert app.text("caption").startswith("My search")
    app.do("swap")
    assert app.text("parting") == parting.format("Rimnicu Vilcea", "Fagaras")
    assert app.view()["rival-algorithm"]["value"] == "python"
    app.do("rival-algorithm", "dijkstra")
    assert not app.scene.code.runs


@pytest.mark.parametrize(
    ("code", "says"),
    [
        (BEGIN + "pass", "Yours returns None, but Arad→"),
        (BEGIN + "return [start, 'Bucharest']", "not a list of states"),
        (changed(HEAP, "path_to(state, parent)\n ", "[start, state]\n "), "no move joins them"),
        (BEGIN + "successors(start)\n    1 / 0", "ZeroDivisionError on line 3"),
        (BEGIN + "while True: pass", "loops at line 2"),
        (BEGIN + "while True: successors(start)", "was stopped after"),
        (PLANTED["early-goal-test"][0], "7.7% longer than the shortest"),
    ],
    ids=["none", "unseen", "jump", "error", "idle", "endless", "longer"],
)
def test_its_answer_is_not_believed(code, says):
    app = writing(code)
    assert says in app.text("status")
    look_everywhere(app)
    assert app.view()["fix"]["hidden"]


@pytest.mark.parametrize("mistake", PLANTED)
def test_check_names_a_planted_mistake_and_opens_its_map(mistake):
    from astarlab.analysis.own_search.mistakes import MISTAKES

    app = writing(code := PLANTED[mistake][0], "reopening")
    app.do("check-search")
    assert (MISTAKES[mistake].diagnosis or "Yours ") in app.text("search-check")
    assert (app.scene.title, app.code) == ("Where your search fails", code)
    if mistake != "keeps-state":  # that shows only on a second call
        assert app.view()["status"]["data-tone"] != "good"
    look_everywhere(app)


def test_check_loses_neither_the_map_nor_the_code():
    app = writing(PLANTED["early-goal-test"][0])
    app.do("title", "Mine")
    mine = app.scene.world
    app.do("check-search")
    app.do("code", PLANTED["no-reopening"][0])
    assert app.text("search-check").startswith("Before your last change")
    app.do("check-search")
    assert len(app.recent()) == 1
    assert app.reloaded().code == PLANTED["no-reopening"][0]
    app.do("consistent-only", "on")
    app.do("check-search")
    assert "right on all" in app.text("search-check")
    app.do("back-to-map")
    assert app.scene.world is mine
    assert (app.scene.title, app.code) == ("Mine", PLANTED["no-reopening"][0])
    assert app.view()["back-to-map"]["hidden"]


def test_each_mode_keeps_its_text_and_a_built_in_algorithm_turns_the_search_off():
    app = writing(HEAP)
    app.do("heuristic", "zero")
    assert app.scene.has_own_search
    app.do("heuristic", "python")
    app.do("code", own_h := "def heuristic(node, goal): return 0")
    app = app.reloaded()
    app.do("algorithm", "python")
    assert app.state.code_book.mine == {"search": HEAP, "heuristic": own_h}
    app.do("run-code")
    app.do("algorithm", "dijkstra")
    assert (app.code, app.scene.code.is_used) == (HEAP, False)


def test_it_follows_to_the_next_map_but_not_into_a_lesson():
    app = writing(HEAP)
    app.do("blank", "graph")
    app.do("example", "town")
    assert app.scene.has_own_search
    assert app.view()["status"]["data-tone"] == "good"
    app.do("example", "greedy")
    assert not app.scene.code.runs


def test_a_teachers_link_opens_on_the_starter_and_waits_for_a_click():
    scene = replace(al.loads("S..G"), code=Code(mode="search"))
    app = Driver(f"#scene={link.pack(scene)}")
    assert app.view()["editor"]["code"][0].startswith("def search(start")
    scene = replace(scene, code=Code({"search": "print('ran')\n" + HEAP}, "search", is_used=True))
    app = Driver(f"#scene={link.pack(scene)}")
    for command in (("code-mode", "heuristic"), ("algorithm", "python"), ("consistent-only", "on")):
        app.do(*command)
        assert not app.scene.code.runs
    app.do("check-search")
    assert "right on all" in app.text("search-check")
    assert app.text("python-output") == "ran\n"


def test_exports_follow_it(capsys):
    app = writing(PLANTED["early-goal-test"][0])
    app.do("export", "python")
    script = app.other_effects[-1].text
    exec(script, {"__name__": "__main__"})
    printed = capsys.readouterr().out
    assert "cost: 450" in printed and "when the goal is generated" in printed
