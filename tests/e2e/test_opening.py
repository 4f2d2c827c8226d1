"""Files come in by the chooser, by drop and by paste, and a bad one costs nothing."""

import pytest
from playwright.sync_api import expect

from support.data import GERMANY, MOVINGAI, needs_movingai
from support.page_driver import RESULT

MAZE = "S.#..\n..#..\n....G\n"
WALLS = {(2, 0), (2, 1)}


def test_open_reads_a_road_list_with_its_city_table(app):
    app.reset()
    with app.page.expect_file_chooser() as chooser:
        app["#open"].click()
    chooser.value.set_files(GERMANY)
    app.says("Shortest path")
    assert len(app.nodes()) == 16


def test_a_dropped_file_opens(app, tmp_path):
    app.example("germany")
    (tmp_path / "maze.txt").write_text(MAZE)
    session = app.page.context.new_cdp_session(app.page)
    data = {"items": [], "files": [str(tmp_path / "maze.txt")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 400, "y": 300, "data": data})
    app.says("6 steps")
    assert app.cells(5, 3).showing("wall") == WALLS
    expect(app["[data-dropping]"]).to_have_count(0)


def test_pasted_text_opens(app):
    app.example("germany")
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.page.evaluate("text => navigator.clipboard.writeText(text)", MAZE)
    app["#map"].press("ControlOrMeta+v")
    app.says("6 steps")
    assert app.cells(5, 3).showing("wall") == WALLS


@pytest.mark.parametrize(
    ("name", "text", "where"),
    [
        ("roads.csv", "from,to,km\nA,B,3\nB,C,far\n", "line 3"),
        ("roads.csv", "from,to,km\nA,B,-3\n", "line 2"),
        ("maze.txt", "S..\n.S.\n..G\n", "line 2"),
        ("scene.json", '{"format":\n"astarlab",,', "line 2"),
        ("nothing.txt", "", "no map"),
    ],
)
def test_a_bad_file_is_named_and_the_map_stays(app, name, text, where):
    app.example("barred")
    before = app.canvas()
    app.give({name: text})
    expect(app["#notice"]).to_be_visible()
    expect(app["#notice"]).to_contain_text(name)
    expect(app["#notice"]).to_contain_text(where)
    app.says("20 steps")
    assert app.canvas() == before
    app["#dismiss"].click()
    expect(app["#notice"]).to_be_hidden()


def test_a_text_of_zeros_and_ones_asks_which_is_wall(app):
    app.reset()
    app.give({"bits.txt": "00100\n00100\n00000\n"})
    expect(app["#reading-choices img"]).to_have_count(2)
    app["#reading-choices button"].filter(has_text="1 is wall").click()
    app.says(RESULT)
    assert app.cells(5, 3).showing("wall") == WALLS


def test_a_question_is_answered_and_a_role_changed_by_touch(phone):
    phone.reset()
    phone.give({"roads.csv": "from,to,km,time\nA,B,3,40\nB,C,4,50"})
    phone["#reading-choices button"].filter(has_text="Costs from column time").tap()
    expect(phone["#reading-dialog"]).to_be_hidden()
    phone.says("90")
    phone["#reading"].tap()
    menu = phone.page.get_by_label("Role of column km")
    menu.tap()
    menu.select_option(label="Cost")  # a phone shows its own list, which a test cannot touch
    phone.says("7 km")
    phone["#reading-done"].tap()
    expect(phone["#reading-dialog"]).to_be_hidden()


def test_a_closed_road_is_left_out_until_its_column_is_not_used(app):
    app.open({"roads.csv": "from,to,km,closed\nA,B,30,no\nB,C,4,no\nA,C,11,yes\nstart,A\ngoal,C"})
    app.says("34 km")
    app["#reading"].click()
    app.page.get_by_label("Role of column closed").select_option(label="Not used")
    app.says("11 km")
    app["#reading-done"].click()


def test_a_question_about_one_column_shows_the_roles_of_the_others(app):
    app.reset()
    app.give({"roads.csv": "from,to,km,active\nA,B,30,yes\nB,C,4,yes\nA,C,11,no"})
    expect(app.page.get_by_label("Role of column km").locator(":checked")).to_have_text("Cost")
    app["#reading-choices button"].filter(has_text="Column active: Open if yes").click()
    app.says("34 km")


def test_a_script_that_changes_its_graph_opens_only_when_asked_to(app):
    app.reset()
    app.give({"map.py": "graph = {'A': {'B': 31}, 'B': {}}\ngraph['A']['B'] *= 2"})
    expect(app["#reading-says"]).to_contain_text("line 2 may change the map")
    app["#reading-choices button"].filter(has_text="Read graph").click()
    app.says("31")


def test_a_maze_without_a_path_says_so(app):
    app.open({"shut.txt": "S.#..\n..#.G\n"})
    app.says("No path")
    assert app.pixels("path") == 0


@needs_movingai
def test_a_moving_ai_map_opens_and_is_solved(app):
    app.open({"den520d.map": (MOVINGAI / "den520d.map").read_text()})
    app.says("Shortest path")
    expect(app["#moves"]).to_have_value("8")
    assert min(map(app.pixels, ["wall", "expanded", "path"])) > 100


def test_stop_ends_a_long_search_and_keeps_the_scene(app):
    side = 1200  # the goal is walled in, so the search has over a million cells to try
    lines = ["S".ljust(side, "."), *["." * side] * (side - 3), "#" * side, "G".rjust(side, ".")]
    app.reset()
    app.give({"vast.txt": "\n".join(lines)})
    app.says("Searching")
    app["#stop"].click()
    app.says("Stopped")
    expect(app["#again"]).to_be_visible()
    assert app.pixels("start") > 0
    assert app.pixels("expanded") == 0
    app["#more summary"].click()
    expect(app["#width"]).to_have_value(str(side))
    app.enter("#goal", "40,0")
    app.says("40 steps")
