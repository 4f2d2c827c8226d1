"""Edits, undo and the view, through the app's plain inputs."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import astarlab as al
from astarlab.app.editors.cells_editor import stroke
from astarlab.worker.session import Session
from support.app_driver import Driver
from support.strategies import repeatable

OPEN_GROUND = "S.......\n........\n........\n.......G"
cells = st.tuples(st.integers(-20, 20), st.integers(-20, 20))


@pytest.fixture
def app():
    driver = Driver("example=barred")
    driver.open(OPEN_GROUND)
    return driver


def walls(app):
    grid = app.scene.world
    return {(x, y) for x in range(grid.width) for y in range(grid.height) if grid[x, y] == al.WALL}


@repeatable
@given(cells, cells)
def test_a_stroke_has_no_gap_not_even_a_diagonal_one(first, last):
    line = list(stroke(first, last, 1))
    assert (line[0], line[-1]) == (first, last)
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(line))


def test_a_stroke_is_one_undo_step_and_is_solved_at_once(app):
    app.do("tool", "wall")
    app.drag((3, 0), (3, 1), (3, 3))
    assert walls(app) == {(3, 0), (3, 1), (3, 2), (3, 3)}
    assert app.text("status").startswith("No path")
    app.do("undo")
    assert walls(app) == set()
    assert app.text("status").startswith("Shortest path: 10 steps")
    app.do("redo")
    assert len(walls(app)) == 4


def test_a_wide_brush_spares_the_start(app):
    app.do("tool", "wall")
    app.do("brush", 3)
    app.drag((1, 1))
    assert walls(app) == {(x, y) for x in range(3) for y in range(3)} - {(0, 0)}


def test_the_right_button_erases(app):
    app.do("tool", "wall")
    app.drag((3, 0), (3, 3))
    app.drag((3, 2), button=2)
    assert walls(app) == {(3, 0), (3, 1), (3, 3)}


@pytest.mark.parametrize(("typed", "cost"), [("0,25", 0.25), ("7", 7), (" 2.5 ", 2.5)])
def test_terrain_takes_the_typed_cost(app, typed, cost):
    app.do("tool", "cost")
    app.do("paint-cost", typed)
    app.drag((2, 2))
    assert app.scene.world[2, 2] == cost


@pytest.mark.parametrize("typed", ["-1", "nan", "inf", "far", "", "1,500"])
def test_a_bad_cost_is_refused(app, typed):
    app.do("paint-cost", typed)
    assert app.state.notice.is_error
    assert app.state.tools.cost == 5


def test_a_dragged_goal_waits_at_the_last_free_cell(app):
    app.do("tool", "wall")
    app.drag((4, 1))
    app.drag((7, 3), (5, 1), (4, 1))
    assert app.scene.goal == (5, 1)


def test_shrinking_brings_the_goal_along_and_undo_restores_the_walls(app):
    app.do("tool", "wall")
    app.drag((2, 3), (5, 3))
    app.do("width", 3)
    assert (app.scene.goal, walls(app)) == ((2, 3), set())
    app.do("undo")
    assert (app.scene.goal, len(walls(app))) == ((7, 3), 4)


def test_a_result_is_never_shown_against_another_map(app):
    before = app.scene
    app.do("tool", "wall")
    app.drag((3, 0), (3, 3), answer=False)
    assert app.state.shown_scene.world is before.world is app.state.shown_answer.scene.world
    app.page.tick(0.5)
    assert (app.state.shown_scene, app.text("status")) == (app.scene, "Searching…")
    assert "path" not in [shape.role for shape in app.picture().shapes]
    app.answer_one()  # the answer to the stroke's first cell
    assert app.text("status") == "Searching…"
    app.settle()
    assert app.text("status").startswith("No path")


def test_stop_keeps_the_scene_and_a_new_worker_is_given_it(app):
    app.do("moves", 8, answer=False)
    app.do("stop")
    assert (app.restarts, app.text("status")) == (1, "Stopped before the search ended.")
    app.do("search-again")
    assert app.text("status").startswith("Shortest path: 7 steps, cost 8.243")


def test_a_long_search_that_nobody_wants_is_ended(app):
    app.do("moves", 8, answer=False)
    app.do("goal", "1,0", answer=False)
    for _ in range(20):
        app.page.tick(0.1)
    app.settle()
    assert app.restarts == 1
    assert app.text("status").startswith("Shortest path: 1 step ")


def test_a_second_finger_takes_back_the_stroke_and_pinches(app):
    app.do("tool", "wall")
    pointer, scale = app.page.pointer, app.state.viewport.camera.scale
    pointer.down(400, 350, id=1, touch=True)
    pointer.down(500, 350, id=2, touch=True)
    pointer.move(550, 350, id=2)
    pointer.up(1), pointer.up(2)
    assert walls(app) == set()
    assert app.state.viewport.camera.scale == pytest.approx(scale * 1.5)


def test_the_keyboard_paints_and_moves_the_goal(app):
    app.press("w", "ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown", "ArrowRight", "g")
    assert (walls(app), app.scene.goal) == ({(1, 0), (1, 1), (1, 2)}, (2, 2))
    assert app.text("cursor-spoken").startswith("(2,2), goal; g 6, h 0, f 6")


def reopening_exercise():
    app = Driver()
    app.do("blank", "graph")
    for name, at in {"S": (200, 300), "A": (400, 150), "B": (600, 300), "G": (800, 300)}.items():
        app.drag_through(at)
        app.do("node-name", name)
        app.do("node-h", 7 if name == "A" else "")
    app.do("tool", "edge")
    for source, target, cost in (("S", "A", 2), ("S", "B", 5), ("A", "B", 1), ("B", "G", 6)):
        app.drag(source, target)
        app.do("edge-cost", cost)
        if target == "A":
            app.do("edge-direction", "forward")  # later edges follow it
    return app


def test_an_exercise_is_entered_and_its_reopening_explained():
    app = reopening_exercise()
    assert all(edge.directed for edge in app.scene.world.edges)
    assert app.text("status").startswith("Shortest path: cost 9 · S 0 → A 2 → B 3 → G 9")
    app.do("seek", 3)
    assert app.text("sentence") == (
        "Expanded A, which had the lowest f (2 + 7 = 9);"
        " reopened B (g 5 → 3), now cheaper to reach."
    )
    assert app.text("frontier-rows").startswith("Bnextreopened303A")
    app.do("tab", "code")
    assert "priority(g, h))reopened B" in app.text("code")


def test_a_click_goes_to_each_step_that_expands_the_node_in_turn():
    app = reopening_exercise()
    app.do("tool", "move")
    visited = []
    for _ in range(3):
        app.drag("B")
        visited.append(app.state.playback.step)
    assert visited == [2, 4, 2]


def test_an_overestimate_is_not_called_shortest():
    app = reopening_exercise()
    app.do("tool", "node")
    app.drag("A")
    app.do("node-h", 50)
    assert app.text("status").startswith("22.2% longer than the shortest: cost 11")
    assert "best" in [shape.role for shape in app.picture().shapes]


def test_a_name_cannot_be_taken_twice_and_the_goal_can_be_deleted():
    app = reopening_exercise()
    app.do("tool", "node")
    app.drag("G")
    app.do("node-name", "A")
    assert app.state.notice.text == "There is already a node called 'A'."
    app.do("delete")
    assert app.text("status").startswith("Distances to 3 nodes, the furthest at cost 3")


def test_the_table_gives_way_to_coordinates_when_the_goal_changes():
    app = Driver("example=germany")
    assert app.scene.settings.heuristic == "table"
    app.drag("Ulm", "Bern", "Ulm")
    assert app.scene.settings.heuristic == "table"
    app.drag("Ulm", "Bern")
    assert app.scene.settings.heuristic is None
    assert app.text("status").startswith("Shortest path: 434 km")


def test_playback_runs_from_the_start_to_the_end(app):
    app.do("play")
    steps = []
    while app.state.playback.is_playing:
        steps.append(app.state.playback.step)
        app.page.tick(0.2)
    assert sorted(set(steps)) == list(range(11))
    assert app.text("position") == "step 11 of 11"


def test_a_replay_that_is_cut_says_so_and_the_answer_stays_right():
    app = Driver("example=barred")
    app.worker = Session(max_steps=100)
    app.do("example", "maze81")
    assert app.text("status") == (
        "Shortest path: 339 steps · 1,273 expanded · 2,547 generated"
        " · the replay is cut after 100 steps"
    )
    assert "the replay is cut here" in app.text("sentence")


def test_a_click_on_streets_snaps_to_a_node_that_routes_can_reach():
    graph = al.Graph.from_edges((n, n + 1, 1) for n in range(500))
    graph.add_edge("dead end", 500, 1, directed=True)
    for n, node in enumerate(list(graph.nodes)):
        graph.add_node(node, (n, n % 7))
    app = Driver()
    app.open(al.dumps(al.Scene(graph, 0, 5)))
    app.do("tool", "goal")
    app.drag("dead end")
    assert app.scene.goal == 500
