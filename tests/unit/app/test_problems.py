"""Puzzles, tours and problems of one's own, in the page."""

import json
import re

import pytest

import astarlab as al
from astarlab.app.exports import EXPORTS
from astarlab.drawing.problems.puzzle_picture import PuzzleDrawing
from support.app_driver import Driver
from support.command import astarlab

HARD = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"  # the first of Korf's 100 boards: 57 moves


def click_cell(app, cell):
    centre = PuzzleDrawing(app.scene.world).cell_centre(cell)
    app.drag_through(app.state.viewport.camera.to_screen(*centre))


def labels(picture, role):
    return [label.text for label in picture.labels if label.role == role]


def written(code):
    app = Driver("example=jugs")
    app.do("code", code)
    return app


def test_tiles_slide_by_click_and_key_and_come_back_after_a_reload():
    app = Driver("example=dominance")
    app.do("rival-algorithm", "")
    app.do("view", "map")
    app.do("tiles", "123 456 78_")
    assert app.text("status").startswith("Shortest path: 0 moves")
    click_cell(app, 0)  # neither in the blank's row nor in its column
    click_cell(app, 6)
    app.press("ArrowDown", "ArrowRight")
    assert app.scene.start == (1, 2, 3, 0, 5, 6, 4, 7, 8)
    assert app.text("status").startswith("Shortest path: 3 moves")
    assert app.reloaded().scene.start == app.by_link().scene.start == app.scene.start

    app.do("play-solution")
    assert app.view()["solution"]["value"] == "3"
    assert labels(app.picture(), "heading")[0] == "Move 3 of 3"
    assert labels(app.picture(), "move")[1:] == ["4", "7", "8"]
    assert labels(app.picture(), "tile")[:8] == list("12345678")
    app.do("shuffle", 7)
    assert app.scene.start == al.SlidingPuzzle(3).shuffled(7)
    app.do("tiles", "1 2 3")
    assert "has 3 places" in app.state.notice.text


def test_an_unsolvable_board_is_explained_without_the_worker():
    app = Driver("example=dominance")
    app.do("tiles", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 _", answer=False)
    assert not app.held and "No solution" in app.text("status") and "1 pair" in app.text("status")
    app.do("swap-tiles")
    assert app.text("status").startswith("Shortest path: 0 moves")


def test_a_hard_board_can_be_stopped_and_weighted_a_star_is_labelled():
    app = Driver("example=jugs")
    app.do("blank", "puzzle")
    app.do("goal-tiles", " ".join(map(str, range(16))))
    app.do("tiles", HARD, answer=False)
    app.page.tick(0.5)
    assert not app.view()["stop"]["hidden"] and not app.view()["quicker"]["hidden"]
    app.do("stop", answer=False)
    assert not app.view()["quicker"]["hidden"]
    app.do("quicker")
    moves = re.match(r"Path, perhaps not the shortest: (\d+) moves", app.text("status"))
    assert 57 <= int(moves[1]) <= 2 * 57


@pytest.mark.parametrize(
    ("name", "steps"), [("dominance", 7), ("food", 54), ("jugs", 6), ("river", 7)]
)
def test_every_tab_works(name, steps):
    app = Driver(f"example={name}")
    assert app.text("status").startswith(f"Shortest path: {steps} ")
    app.do("tab", "audit")
    assert app.text("audit").startswith("Admissible") and "The audit covers" in app.text("audit")
    app.do("tab", "compare")
    assert f"Dijkstra{steps}" in app.text("compare-rows")
    app.do("practise")
    app.do("hint")
    app.do("hint")
    again = app.reloaded()
    assert again.state.exercise.progress == app.state.exercise.progress
    while app.state.step.is_exercise:
        step = app.state.step
        tied = step.next_entries(1) + step.tied_with(step.next_entries(1)[0])
        app.do("jump", tied[-1] if step.number < 12 else tied[0])
    assert app.state.exercise.progress.is_done and app.state.exercise.progress.misses == 0


def test_a_tour_names_the_goals_that_are_left():
    app = Driver("example=food")
    app.do("tab", "frontier")
    app.do("seek", 1)
    assert "[5 left]" in app.text("frontier-rows")
    app.do("visit-all", "")
    assert app.text("status").startswith("Shortest path: 10 steps")


def test_a_tour_follows_an_edit_of_its_map():
    app = Driver("example=food")
    app.do("tool", "erase")
    app.drag((9, 4))
    assert app.scene.world[9, 4] == 1
    least = al.solve(app.scene.world, app.scene.start, app.scene.goal, visit_all=True).cost
    assert app.state.answer.check.best.cost == least < 54


BREADTH_FIRST = """
def search(start, is_goal, successors, heuristic):
    paths, seen = [[start]], {start}
    for path in paths:
        if is_goal(path[-1]):
            return path
        for state, _ in successors(path[-1]):
            if state not in seen:
                seen.add(state)
                paths.append([*path, state])
"""


@pytest.mark.parametrize(("name", "steps"), [("dominance", 7), ("food", 54)])
def test_a_search_of_ones_own_solves_them(name, steps):
    app = Driver(f"example={name}")
    app.do("code-mode", "search")
    app.do("code", BREADTH_FIRST)
    assert app.scene.has_own_search and app.text("status").startswith(f"Shortest path: {steps} ")


def test_a_problem_from_elsewhere_waits_for_run(tmp_path):
    marker = tmp_path / "ran"
    app = written(f"open({str(marker)!r}, 'w').close()\n" + Driver("example=jugs").code)
    for opened in (Driver.by_link, lambda app: app.by_link().reloaded()):
        marker.unlink()
        other = opened(app)
        for name in EXPORTS:
            other.do("export", name)
        other.do("rival-algorithm", "bfs")
        other.do("swap")
        assert not marker.exists() and "press Run" in other.text("status")
        other.do("run-code")
        assert marker.exists() and "6 steps" in other.text("status")
    marker.unlink()
    al.save(app.scene, file := tmp_path / "jugs.json")
    for command in ("solve", "compare", "audit", "distances"):
        refused = astarlab(command, file)
        assert refused.status == 2 and "only the page runs" in refused.err
    assert not marker.exists()


def test_the_script_of_a_problem_repeats_its_search(capsys):
    app = Driver("example=river")
    app.do("export", "python")
    exec(app.other_effects.pop().text, {})
    assert f"cost: 7\nexpanded: {app.state.answer.totals.expanded}" in capsys.readouterr().out


GOAL = "def is_goal(s): return False\n"


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("", "must set start"),
        ("start = 1", "must define successors(state)"),
        (f"start = [1]\n{GOAL}def successors(s): return []", "start [1] is not hashable"),
        (f"start = 1\n{GOAL}def successors(s): yield 1 / 0", "line 3: ZeroDivisionError"),
        (f"start = 1\n{GOAL}def successors(s): yield 2", "pairs of a state and a cost"),
        (f"start = 0, 0\n{GOAL}def successors(s): yield 3, 0", "such as ((3, 0), 1)"),
        (f"start = 1\n{GOAL}def successors(s): return []\ndef heuristic(s): pass", "None"),
        (f"start = 1\n{GOAL}def successors(s): return [(1, 1), ('1', 1)]", "No path"),
        (f"start = 1\n{GOAL}def successors(s): yield s + 1, 1", "there may still be a path"),
    ],
)
def test_what_a_problem_is_told(code, says):
    assert says in written(code).text("status")


def test_the_choice_of_a_problem_leaves_the_map_as_it_was():
    app = Driver("example=barred")
    before = app.scene
    app.do("code-mode", "problem")
    assert app.text("status").startswith("Shortest path: 5 steps")
    app.back()
    assert app.scene == before
    with pytest.raises(al.AstarlabError, match="goes with the key"):
        al.loads(json.dumps(json.loads(al.dumps(before)) | {"code_mode": "problem"}))
