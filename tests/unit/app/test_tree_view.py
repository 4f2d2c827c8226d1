"""Map, Tree and Both in the page."""

from itertools import pairwise

import pytest

from astarlab.drawing.palette import LIGHT
from astarlab.solver.settings import Settings
from support.app_driver import Driver


def showing(view, example="romania"):
    app = Driver(f"example={example}")
    app.do("view", view)
    return app


def labels(app, role, side=0):
    return [label for label in app.page.tree_pictures(LIGHT)[side].labels if label.role == role]


def click(app, name):
    label, pointer = (
        next(x for x in labels(app, "name") if x.text == name),
        app.page.tree_pointers[0],
    )
    pointer.down(label.x, label.y)
    pointer.up()
    app.settle()


def test_the_choice_keeps_the_step_and_comes_back_in_links_and_saved_work():
    app = Driver("example=romania")
    assert app.page.tree_pictures(LIGHT) == []
    app.do("seek", 2)
    app.press("v")
    assert app.page.pictures(LIGHT) == [] and len(labels(app, "order")) == 2
    assert app.reloaded().state.view.pictures == "tree"
    linked = app.by_link()
    assert labels(linked, "sum") == labels(app, "sum")
    app.do("tool", "edge")
    assert app.state.view.pictures == "both"


def test_pointing_marks_a_node_in_both_views():
    app = showing("both")
    app.page.pointer.move(*app.spot("Sibiu"))
    (rings,) = (s for s in app.page.tree_pictures(LIGHT)[0].shapes if s.role == "focus")
    assert rings.outline.count("M") == 3 and app.view()["tooltip-tree"]["hidden"]
    dearer = next(label for label in labels(app, "sum") if label.text == "450 + 0 = 450")
    app.page.tree_pointers[0].move(dearer.x, dearer.y)
    assert "from Fagaras" in app.text("tooltip-tree") and "step 5" in app.text("tooltip-tree")
    assert app.state.tools.focus == "Bucharest" and app.view()["tooltip"]["hidden"]
    assert "focus" in {shape.role for shape in app.picture().shapes}


def test_the_keyboard_walks_through_the_tree():
    app = showing("tree")
    app.press("ArrowUp", "ArrowUp", "ArrowUp", on="tree")
    assert app.text("tree-spoken").startswith("Rimnicu Vilcea; g 220, h 193, f 413; depth 2")
    app.press("Enter", on="tree")
    assert app.state.playback.step == 3
    app.press("ArrowUp", "ArrowUp", "ArrowDown", on="tree")
    assert "depth 1, from Arad" in app.text("tree-spoken")


def test_practice_gives_no_answer_away_and_takes_picks_in_the_tree():
    app = showing("tree")
    app.do("practise")
    click(app, "Arad")
    children = labels(app, "name")[1:]
    gaps = [b.x - a.x for a, b in pairwise(children)]
    assert len(children) == 3 and gaps[0] == pytest.approx(gaps[1])
    click(app, "Zerind")
    assert (app.state.exercise.progress.misses, app.state.playback.step) == (1, 1)
    exported = app.download("tree-svg").data.decode()
    assert "g 140, h 253" in exported and "393" not in exported + app.text("tooltip-tree")
    click(app, "Sibiu")
    assert app.state.playback.step == 2


@pytest.mark.parametrize("algorithm", ["astar", "bidirectional", "dfs"])
def test_the_view_follows_a_large_search(algorithm):
    app = showing("tree", "maze81")
    app.do("algorithm", algorithm)
    for step in range(1, app.state.playback.steps, 17):
        app.do("seek", step)
        (badge,) = (label for label in labels(app, "order") if label.text == f"{step:,}")
        assert app.state.trees[0].camera.sees(badge.x, badge.y) and badge.size > 8


def test_a_comparison_has_two_trees():
    app = showing("tree", "lesson-greedy")
    app.state.look(rival=Settings("dijkstra"))
    app.settle()
    assert all(label.text.startswith("g = ") for label in labels(app, "sum", side=1))
    assert labels(app, "sum", side=1) and "Dijkstra" in app.download("tree-svg").data.decode()


def test_looking_is_not_editing():
    app = showing("tree")
    assert not app.state.work.history.past and app.recent() == []
    again = app.reloaded()
    assert again.state.view.pictures == "tree" and again.recent() == []
    linked = app.by_link()
    linked.do("view", "both")
    assert linked.reloaded().state.view.pictures == "both" and linked.recent() == []


def test_a_view_keeps_how_a_file_was_read_and_outlasts_undo():
    app = Driver()
    app.open("from,to,cost\nS,A,1\nA,G,2\n")
    before, entries = app.view(), app.recent()
    app.do("view", "both")
    assert app.view()["about"] == before["about"] and app.recent() == entries
    assert Driver(storage=app.storage).state.view.pictures == "both"  # in a new tab
    app.do("algorithm", "bfs")
    app.do("view", "tree")
    app.press("Ctrl+z")
    assert app.state.view.pictures == "tree" and app.scene.settings.algorithm != "bfs"


@pytest.mark.parametrize("is_answered_at_once", [True, False])
def test_dropped_children_wait_for_the_end_of_a_drag_unless_the_tree_is_shown(is_answered_at_once):
    def dropped():
        replay = app.state.answer.replay
        return sum(map(replay.is_dropped, range(len(replay.node))))

    app = Driver()
    app.open("S...G")
    app.do("tool", "move")
    app.drag((4, 0), (3, 0), release=False, answer=is_answered_at_once)
    assert not is_answered_at_once or dropped() == 0
    app.page.pointer.up()
    app.settle()
    assert dropped() == 2
    app.do("view", "both")
    app.drag((3, 0), (4, 0), release=False)
    assert dropped() == 3


def test_the_legend_of_a_tree_has_only_what_a_tree_draws():
    app = showing("both")
    app.do("algorithm", "ids")
    assert "shortest" in app.text("legend")
    app.do("view", "tree")
    assert "shortest" not in app.text("legend") and "frontier" in app.text("legend")
