"""The verdict, the audit, a user's own heuristic, comparing and practice, in the app."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import astarlab as al
from astarlab.scenes.scene import PageView, Progress
from support.app_driver import Driver

DIAGONAL_TRAP = "....G\n.....\n.#..#\nS...."
SHOUTS = "def heuristic(node, goal):\n    print('at', node)\n    return 0"


def opened(text):
    app = Driver("example=barred")
    app.open(text)
    return app


def roles(app):
    return {shape.role for shape in app.picture().shapes if shape.outline}


def test_the_picture_comes_before_the_check_and_claims_nothing_until_then():
    app = opened(DIAGONAL_TRAP)
    app.do("moves", 8)
    app.do("heuristic", "manhattan", answer=False)
    app.answer_one()
    assert app.text("status").startswith("Path: ") and "path" in roles(app)
    app.settle()
    assert app.text("status").startswith("10.1% longer than the shortest") and "best" in roles(app)
    app.do("fix")
    assert app.text("status").startswith("Shortest path: 5 steps, cost 5.828")


def test_no_path_is_explained_and_its_walls_can_be_removed():
    app = opened("S.##.G\n..###.")
    assert app.text("fix") == "Remove 2 walls"
    assert {"flagged", "worst"} <= roles(app)
    app.do("fix")
    assert app.text("status").startswith("Shortest path: 5 steps")


@pytest.mark.parametrize(
    ("code", "line", "says"),
    [
        ("def heuristic(node, goal)\n    return 0", 1, "line 1: SyntaxError"),
        ("def heuristic(node, goal):\n    x = 1\n    return y", 3, "line 3: NameError"),
        ("def heuristic(node, goal):\n    pass", 0, "returned None, which is not a number"),
        ("def heuristic(node, goal):\n    return math.nan", 0, "returned nan"),
        ("raise SystemExit(3)", 1, "line 1: SystemExit"),
        ("h = 0", 0, "must define heuristic(node, goal)"),
    ],
)
def test_an_error_in_the_code_is_shown_with_its_line(code, line, says):
    app = opened("S.G")
    app.do("tab", "python")
    app.do("code", code)
    assert says in app.text("python-error")
    assert app.view()["editor"]["code"][:2] == (code, line)


def test_the_code_runs_once_a_node_and_its_output_shows():
    app = opened("S.G")
    app.do("code", SHOUTS)
    app.do("tab", "audit")
    assert app.text("audit").startswith("AdmissibleConsistent")
    app.do("tab", "python")
    assert app.text("python-output") == "at (0, 0)\nat (1, 0)\nat (2, 0)\n"


def test_silent_code_is_stopped_but_code_that_shows_life_is_not():
    app = opened("S.G")
    app.do("code", SHOUTS, answer=False)
    for _ in range(40):
        app.page.tick(0.2)
        app.state.jobs.on_progress(None)
    assert app.state.answer is None
    for _ in range(20):
        app.page.tick(0.2)
    app.settle()
    assert "so it was stopped" in app.text("status")
    assert (app.restarts, app.code) == (1, SHOUTS)


@pytest.mark.parametrize("by", ["link", "file"])
def test_code_from_elsewhere_runs_only_after_a_click(by, tmp_path):
    witness = tmp_path / "ran"
    code = f"open({str(witness)!r}, 'w').close()\n{SHOUTS}"
    sent = opened("S.G")
    sent.do("code", code)
    witness.unlink()
    app = sent.by_link() if by == "link" else opened(al.dumps(sent.scene))
    assert (app.state.view.tab, app.view()["editor"]["code"][0]) == ("python", code)
    app.do("code", code + "  # read")
    app.do("heuristic", "python")
    app.do("goal", "1,0")
    for tab in ("audit", "compare"):
        app.do("tab", tab)
    app = app.reloaded()
    assert not witness.exists()
    assert "open(" not in app.download("python").text
    app.do("run-code")
    assert witness.exists()
    assert app.reloaded().scene.code.is_used


def test_a_worker_that_ran_code_is_not_trusted_with_the_next_map():
    app = opened("S.G")
    app.do("code", SHOUTS)
    app.do("example", "romania")
    assert (app.restarts, app.scene.title) == (1, "Romania")


def test_running_code_that_was_just_typed_searches_once():
    app = opened("S.G")
    app.do("code", "while True:\n    pass", answer=False)
    app.do("run-code", answer=False)
    for _ in range(40):
        app.page.tick(0.2)
        app.settle(answer=False)
    assert "so it was stopped" in app.text("status")
    assert app.restarts == 1


def test_a_forged_reply_does_no_harm():
    app = opened("S.G")
    app.do("code", SHOUTS, answer=False)
    app.state.jobs.on_reply(json.dumps({"route": 3}), [])
    app.settle()
    assert "damaged the worker" in app.text("status")


def test_two_searches_share_one_scrubber_and_say_where_they_part():
    app = Driver("example=romania")
    app.do("tab", "compare")
    app.do("rival-algorithm", "dijkstra")
    assert app.text("position") == "step 13 of 13"
    assert (
        app.text("parting")
        == "They part at step 2: the first expands Sibiu, the second expands Zerind."
    )
    app.do("seek", 8)
    assert app.text("caption") == "A*, Table6 expanded · 418 km"
    assert app.text("caption-rival") == "Dijkstra8 expanded"
    assert "Greedy450+7.7%4" in app.text("compare-rows")
    app.do("swap")
    assert (app.scene.settings.algorithm, app.scene.view.rival.algorithm) == ("dijkstra", "astar")


def test_practice_explains_a_wrong_pick_and_gives_nothing_away():
    app = Driver("example=romania")
    app.do("practise")
    app.drag("Arad")
    app.drag("Zerind")
    assert app.text("status").startswith(
        "Not Zerind: its f is 75 + 374 = 449, and another node's is 393."
    )
    assert app.text("practice-rows") == "Sibiu140253AradTimisoara118329AradZerind75374Arad"
    assert not any("393" in label.text for label in app.picture().labels)
    app.do("seek", "end")
    assert app.text("position") == "step 1"
    for city in ("Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti", "Bucharest"):
        app.drag(city)
    assert app.text("practice-rule") == "Done, with 1 wrong pick and 0 hints."


@pytest.mark.parametrize("way", [[(1, 0), (2, 0), (2, 1)], [(0, 1), (0, 2), (1, 0), (1, 2)]])
def test_every_tied_pick_is_right_and_the_search_goes_on_from_it(way):
    app = opened(al.dumps(replace(al.loads("S..\n...\n..G"), view=PageView(exercise=Progress()))))
    for cell in [(0, 0), *way, (2, 2)]:
        app.drag(cell)
    assert (app.state.exercise.progress.misses, app.state.answer.totals.expanded) == (
        0,
        len(way) + 2,
    )
    assert app.state.answer.route.path[-2] == way[-1]


def test_an_agent_that_is_too_large_is_named_as_the_cause():
    app = opened("S..#...\n.......\n...#G..\n...#...\n...#...")
    app.do("agent", 3)
    assert app.text("fix") == "Use a 1×1 agent"
    app.do("fix")
    assert app.text("status").startswith("Shortest path: 6 steps")


def test_the_picture_of_a_comparison_holds_both_searches():
    picture = ElementTree.fromstring(Driver("example=dijkstra").download("svg").data)
    headings = [text.text for text in picture.iter() if text.get("class") == "heading"]
    assert sorted(heading.partition(":")[0] for heading in headings) == ["A*, Octile", "Dijkstra"]
    assert sum(path.get("class") == "path" for path in picture.iter()) == 2
