"""The import dialog, through the app's commands."""

import json

import pytest

import astarlab as al
from astarlab.app.sources.examples import EXAMPLES
from support.app_driver import Driver

NOT_AS_TEXT = ("town", "eight", "jugs", "river", "dominance")
ROADS = "a,b,km,min\nA,B,3,40\nB,C,4,50\nC,D,5,60"


def is_shown(app):
    return app.view()["reading-dialog"]["dialog"]


def give_role(app, column, role, table=0):
    app.do("column-role", json.dumps([table, column, role]))


def test_it_opens_by_itself_only_for_a_question():
    app = Driver()
    app.open("from,to,km\nA,B,3")
    assert not is_shown(app)
    app.open(ROADS)
    assert is_shown(app) and "Role of column min" in app.view()["reading-data"]["html"]
    give_role(app, "min", "cost")
    assert app.scene.world.edges[0].cost == 40
    assert is_shown(app) and "<img" in app.view()["reading-preview"]["html"]


def test_another_answer_keeps_the_ends_and_the_settings():
    app = Driver()
    app.open(ROADS)
    app.do("decide", "cost=km")
    app.do("start", "B")
    app.do("goal", "C")
    app.do("algorithm", "dijkstra")
    before = app.scene
    app.do("reading")
    assert app.scene is before
    give_role(app, "min", "cost")
    give_role(app, "b", "from")
    scene = app.scene
    assert (scene.start, scene.goal, scene.settings.algorithm) == ("B", "C", "dijkstra")
    assert scene.world.edges[0][:3] == ("B", "A", 40)
    assert not any("chose" in note for note in scene.notes)
    give_role(app, "min", "")
    assert app.scene.world.edges[0].cost == 1


def test_a_table_of_cities_joins_the_roads_that_are_open():
    app = Driver()
    app.open("Von;Nach;km\nUlm;Hof;3\nHof;Gera;4")
    app.do("goal", "Hof")
    app.open("Stadt;Breite;Länge\nUlm;48,4;10\nHof;50,3;11,9\nGera;50,9;12,1")
    give_role(app, "Breite", "lat", table=1)
    give_role(app, "Länge", "lon", table=1)
    assert (app.scene.world.positions["Ulm"], app.scene.goal) == ((10, 48.4), "Hof")


def test_a_legend_gives_roles_and_costs():
    app = Driver()
    app.open("S~~X\nXX~X\nG~~X")
    for symbol, role in (("X", "wall"), ("~", "2")):
        assert is_shown(app)
        app.do("symbol-role", json.dumps([symbol, role]))
    symbols = [symbol.text for symbol in app.scene.reading.symbols]
    app.do(f"symbol-cost-{symbols.index('~')}", "2,5")
    assert app.state.answer.route.cost == 5 * 2.5 + 1


def test_the_files_text_stays_text():
    app = Driver()
    app.open("from,to,<b>,min\n<i>,B,3,4")
    shown = app.view()["reading-data"]["html"]
    assert "&lt;i&gt;" in shown and "<i>" not in shown and "<b>" not in shown


def test_cancel_takes_back_what_the_dialog_changed():
    app = Driver()
    app.open("from,to,km\nA,B,3")
    before = app.state.work.history
    app.do("reading")
    app.do("read-directed", "True")
    assert app.scene.world.edges[0].directed
    app.do("cancel-reading")
    assert app.state.work.history is before and not is_shown(app)


def test_a_reload_remembers_how_the_file_was_read():
    app = Driver()
    app.open(ROADS)
    app.do("decide", "cost=min")
    app = app.reloaded()
    assert "costs from column 'min'" in app.text("about")
    app.do("reading")
    give_role(app, "km", "cost")
    assert app.scene.world.edges[0].cost == 3
    app.do("undo")
    assert app.scene.world.edges[0].cost == 40


@pytest.mark.parametrize("how", ["setting", "cities"])
def test_reading_an_edited_map_again_is_a_question(how):
    app = Driver()
    app.open("from,to,km\nA,B,3\nB,C,4")
    app.state.tools.select(edge=0)
    app.do("edge-cost", 99)
    app = app.reloaded()
    if how == "setting":
        app.do("reading")
        app.do("read-directed", "True")
    else:
        app.open("city,x,y\nA,0,0\nB,1,0\nC,2,1")
    assert app.text("reading-done") == "Replace my edits"
    assert app.scene.world.edges[0].cost == 99
    app.do("finish-reading")
    assert app.scene.world.edges[0].cost == 3 and not is_shown(app)
    app.do("undo")
    assert app.scene.world.edges[0].cost == 99


def test_typed_lines_are_only_a_preview_until_they_are_opened_and_survive_a_reload():
    app = Driver("example=barred")
    app.do("type-or-paste")
    app.do("reading-text", text := "S A 1\nA G 2\n\nh(S) = 3\nh(A) = 2\nh(G) = 0")
    assert "<img" in app.view()["reading-preview"]["html"] and app.recent() == []
    app = app.reloaded()
    app.do("type-or-paste")
    assert (app.scene.title, app.view()["reading-text"]["value"]) == ("Barred maze, 7×15", text)
    app.do("finish-reading")
    assert "S 0 → A 1 → G 3" in app.text("status") and not is_shown(app)


def test_a_question_about_typed_text_is_answered_in_the_same_dialog():
    app = Driver("example=barred")
    app.do("type-or-paste")
    app.do("reading-text", "001\n100")
    assert app.view()["reading-done"]["disabled"]
    app.do("decide", "wall=1")
    app.do("reading-text", "001\n100\n110")
    app.do("finish-reading")
    assert app.scene.world == al.Grid.from_text("..#\n#..\n##.")


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name not in NOT_AS_TEXT])
def test_a_small_map_as_text_reads_back_as_the_same_map(name):
    app = Driver(f"example={name}")
    before = app.scene
    app.do("as-text")
    assert not app.view()["reading-text"]["value"].startswith("{")
    app.do("finish-reading")
    assert app.scene == before and not is_shown(app)
    assert app.recent() == [] and not app.state.work.history.past


@pytest.mark.parametrize("world", [al.HexGrid(3, 2), al.Grid(3, 2, moves=8, corners="cut")])
def test_a_grid_that_is_edited_as_text_keeps_its_cells_and_its_moves(world):
    app = Driver("example=barred")
    app.open(al.dumps(al.Scene(world, (0, 0), (2, 1))))
    app.do("as-text")
    assert app.view()["reading-text"]["value"].split() == ["S..", "..G"]
    app.do("reading-text", "S#G\n.5.")
    app.do("finish-reading")
    new = app.scene.world
    assert (type(new), new.rules, new[1, 1], app.scene.goal) == (
        type(world),
        world.rules,
        5,
        (2, 0),
    )


def test_editing_a_graph_as_text_keeps_its_places_and_is_one_undo_step():
    app = Driver("example=romania")
    before = app.scene
    app.do("as-text")
    text = app.view()["reading-text"]["value"]
    app.do("reading-text", f"Arad New 1\nNew Bucharest 1\n{text}")
    app.do("finish-reading")
    assert app.scene.world.positions["Sibiu"] == before.world.positions["Sibiu"]
    assert (app.scene.title, app.state.answer.check.best.cost) == ("Romania", 2)
    app.do("undo")
    assert app.scene == before


def as_text(app):
    app.do("as-text")
    return app.view()["reading-text"]["value"]


@pytest.mark.parametrize(
    "text",
    [
        "S A 1\nA G 2.5\n\nh(S) = 3\nh(A) = 2\nh(G) = 0\n",
        "S -> A 1\nA <-> G 2\n",
        '"New York" Boston 3\nBoston Salem 1\n',
    ],
)
def test_a_typed_graph_comes_back_as_it_was_typed(text):
    app = Driver("example=barred")
    app.paste(text)
    assert as_text(app) == text


def test_a_drawn_graph_and_a_grid_with_any_costs_are_plain_text():
    app = Driver("example=barred")
    app.open(al.dumps(al.Scene(al.Grid.from_matrix([[1, 2.5], [1, 1]]), (0, 0), (1, 1))))
    assert as_text(app).split()[-2:] == ["S,2.5", "1,G"]
    app.do("blank", "graph")
    assert as_text(app) == ""
    app.do("cancel-reading")
    for spot in ((200, 200), (500, 300), (600, 500)):
        app.drag_through(spot)
    app.do("tool", "edge")
    app.drag("A", "B")
    assert as_text(app) == "A B 4\n"
    app.do("reading-text", "A B 7\n")
    app.do("finish-reading")
    assert (list(app.scene.world.nodes), app.scene.world.edges[0].cost) == (["A", "B", "C"], 7)


def test_each_map_keeps_its_unfinished_text_until_it_is_used_or_dropped():
    app = Driver("example=romania")
    original = as_text(app)
    app.do("reading-text", draft := original.replace("140", "400"))
    app.do("cancel-reading")
    app.do("example", "barred")
    assert as_text(app).startswith("S")
    app.back()
    assert not is_shown(app)
    app = app.reloaded()
    assert as_text(app) == draft and not app.view()["reading-as-text"]["hidden"]
    assert as_text(app) == original  # the button that starts again
    app.do("reading-text", draft)
    app.do("finish-reading")
    app.do("undo")
    assert as_text(app) == original


def test_back_closes_the_dialog_and_leaves_the_other_work_alone():
    app = Driver("example=barred")
    before = app.scene
    app.open("from,to,km\nA,B,3")
    app.do("reading")
    app.back()
    assert not is_shown(app)
    app.page.file_import.on_close()
    assert app.scene == before


def test_nodes_that_are_added_as_text_are_in_view():
    app = Driver("example=romania")
    app.do("reading-text", f"X Y 3\n{as_text(app)}")
    app.do("finish-reading")
    assert all(0 < x < 1000 and 0 < y < 700 for x, y in map(app.spot, "XY"))


def test_an_exercise_refuses_import_settings_before_they_open():
    app = Driver()
    app.open("from,to,km\nA,B,3\nB,C,4")
    app.state.start_exercise(afresh=True)
    app.do("reading")
    assert not is_shown(app) and "Leave the exercise" in app.state.notice.text
    app.do("type-or-paste")
    assert app.view()["reading-as-text"]["hidden"]


def test_a_draft_outlives_its_tab_and_never_takes_back_a_later_edit():
    app = Driver("example=romania")
    app.do("reading-text", draft := f"{as_text(app)}Arad Bucharest 400\n")
    app.do("cancel-reading")
    app = Driver("example=romania", storage=app.storage)
    app.state.tools.select(edge=0)
    app.do("edge-cost", 99)
    assert as_text(app).startswith("Arad Zerind 99")
    app.do("cancel-reading")
    app.do("undo")
    assert as_text(app) == draft
    app.do("finish-reading")
    assert app.state.answer.check.best.cost == 400


@pytest.mark.parametrize("names", ["SG", "XY"])
def test_h_values_do_not_move_the_start_of_a_typed_graph(names):
    text = "S A 1\nS B 4\nA G 9\nB G 3\nh(S)=5\nh(A)=4\nh(B)=2\nh(G)=0"
    app = Driver("example=barred")
    app.paste(text.translate(str.maketrans("SG", names)))
    assert app.scene.start + app.scene.goal == names


@pytest.mark.parametrize(("name", "old", "new"), [("barred", ".", "#"), ("romania", "75", "76")])
def test_edit_as_text_invents_no_goal_for_distances_to_all(name, old, new):
    app = Driver(f"example={name}")
    app.do("no-goal")
    app.do("reading-text", as_text(app).replace(old, new, 1))
    app.do("finish-reading")
    assert app.text("status").startswith("Distances to")


def test_a_file_that_is_opened_again_is_the_same_work_also_for_back():
    app = Driver("example=barred")
    app.do("algorithm", "bfs")
    file = app.download("scene").data.decode()
    app.do("example", "germany")
    app.open(file)
    app.do("algorithm", "greedy")
    app.back()
    app.back()
    assert app.state.saved_work.why_not_saved(app.state.work) == ""
    app.do("undo")
    assert app.scene.settings.algorithm == "bfs"


def test_a_refused_file_can_be_mended_in_the_dialog():
    app = Driver()
    app.open("from,to,km\nA,B,far")
    app.do("reread")
    assert app.view()["reading-text"]["value"] == "from,to,km\nA,B,far"
    before = app.scene
    app.do("reading-text", "from,to,km\nA,B,7")
    assert app.scene is before and "<img" in app.view()["reading-preview"]["html"]
    app.do("finish-reading")
    assert app.scene.world.edges[0].cost == 7 and not is_shown(app)


def test_going_through_a_menu_leaves_the_other_columns_as_they_were():
    app = Driver()
    app.open(ROADS)
    give_role(app, "km", "cost")
    for role in ("from", "to", "cost", "reverse-cost"):
        give_role(app, "min", role)
    assert [edge[:3] for edge in app.scene.world.edges[:2]] == [("A", "B", 3), ("B", "A", 40)]


def test_the_symbols_keep_their_places_when_one_gets_a_role():
    app = Driver()
    app.open("0,1,0,0\n0,0,0,1")
    order = [symbol.text for symbol in app.page.file_import.last.symbols]
    app.do("symbol-role", json.dumps(["0", "floor"]))
    assert [symbol.text for symbol in app.page.file_import.last.symbols] == order == ["0", "1"]
