"""What only a browser has: the editor's undo, Back, the divider, the clipboard and the layout."""

import pytest
from playwright.sync_api import expect

from support.page_driver import PageDriver, centre
from support.searches import HEAP

PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", {clipboardData, bubbles: true});
    document.activeElement.dispatchEvent(event);
}"""


@pytest.fixture
def fresh(visit):
    page = visit("example=romania")
    page.set_viewport_size({"width": 1280, "height": 720})
    return PageDriver(page)


def write(app, mode, text):
    app["#tab-python"].click()
    app["#code-mode"].select_option(mode)
    app[".cm-content"].click()
    app.press("Control+a")
    app.keyboard.insert_text(text)


def test_code_follows_and_each_text_has_its_own_undo_and_back_and_reload_keep_it(fresh):
    app, text = fresh, fresh[".cm-content"]
    write(app, "heuristic", "def heuristic(node, goal): return 0")
    write(app, "search", HEAP)
    app["#code-mode"].select_option("heuristic")
    text.click()
    app.press(*["Control+z"] * 5)
    expect(text).to_contain_text("world.positions")  # its own starter, and never the search
    app["#code-mode"].select_option("search")
    app.choose("Examples", "Maze")
    app.says("339 steps")
    expect(text).to_contain_text("import heapq")
    expect(app["#algorithm"]).to_have_value("python")
    app["#tab-compare"].click()
    expect(app["#compare-rows tr"]).to_have_count(12, timeout=30_000)
    app["#tab-python"].click()
    text.click()
    app.press("Control+Home")
    app.keyboard.type("# last words")
    app.page.reload()
    expect(text).to_contain_text("# last words", timeout=30_000)
    app.page.go_back()
    expect(app["#title"]).to_have_value("Romania")
    app.page.go_forward()
    expect(app["#title"]).to_have_value("Maze, 81×41")


def test_the_side_panel_has_room_and_its_divider_moves(fresh):
    app = fresh
    app["#conventions summary"].click()
    app["#scrub"].fill("3")
    expect(app["#frontier-rows tr"].nth(1)).to_be_in_viewport(ratio=1)
    app["#conventions summary"].click()
    app["#tab-python"].click()
    assert app["#editor"].bounding_box()["height"] > 720 / 2

    def width():
        return round(app["#side"].bounding_box()["width"])

    x = centre(app.boxes("#divider")[0][1])[0]
    app.drag((x, 400), (800, 400))
    app.until(width, 480)
    app["#divider"].press("ArrowLeft")
    app.until(width, 520)
    expect(app["#divider"]).to_have_attribute("aria-valuenow", "59")
    expect(app["#position"]).to_have_text("step 3 of 6")
    app["#divider"].press("Home")
    assert app["#map"].bounding_box()["width"] > 250


def test_both_fills_the_stage_with_a_tree_that_can_be_read(fresh):
    fresh.page.set_viewport_size({"width": 1366, "height": 768})
    fresh["#view-both"].click()
    expect(fresh["#stage"]).to_have_attribute("data-split", "beside")
    stage, map, tree = (fresh[id].bounding_box() for id in ("#stage", "#map", "#tree"))
    assert map["height"] == tree["height"] == stage["height"]
    assert map["width"] + tree["width"] == pytest.approx(stage["width"], abs=1)


def test_a_paste_works_while_a_menu_has_the_focus(app):
    app.example("barred")
    app["#algorithm"].focus()
    app.page.evaluate(PASTE, "S....G")
    app.says("5 steps")


def test_a_stroke_goes_through_an_error_and_takes_it_away(app):
    app.blank_grid()
    app["#more summary"].click()
    app.enter("#width", "many")
    x, y = centre(app.boxes("#notice-text")[0][1])
    app.drag((x, y), (x, y + 400))
    expect(app["#notice"]).to_be_hidden()
    expect(app["#undo"]).to_be_enabled()


def test_on_a_phone_a_graph_is_typed_and_then_practised(phone):
    phone.example("barred")
    phone.choose("New", "Type or paste")
    expect(phone["#reading-text"]).to_be_focused()
    phone.keyboard.type("S A 1\nA G 2\nS G 9\n\nh(S) = 3\nh(A) = 2\nh(G) = 0")
    expect(phone["#reading-says"]).to_contain_text("3 nodes and 3 edges")
    expect(phone["#reading-preview img"]).to_be_visible()
    phone["#reading-done"].tap()
    phone.says("S 0 → A 1 → G 3")
    phone["#tab-practice"].tap()
    phone["#practice-start"].tap()
    phone.says("Which node")
    phone["#map"].scroll_into_view_if_needed()
    phone.page.touchscreen.tap(*phone.nodes()["S"])
    phone.says("Right: S")
    expect(phone["#tooltip"]).to_be_hidden()


def test_an_embedded_scene_with_code_runs_at_a_click(app, new_page):
    app.example("jugs")
    app["#share"].click()
    page = new_page()
    page.goto(app["#share-link"].input_value().replace("#", "?embed#", 1))
    page.get_by_role("button", name="Run its Python code").click(timeout=60_000)
    PageDriver(page).says("6 steps")


def test_back_closes_a_dialog_and_a_reload_keeps_a_title_that_is_being_typed(fresh):
    fresh.choose("Examples", "Barred maze")
    fresh.says("20 steps")
    fresh.choose("New", "Type or paste")
    expect(fresh["#reading-dialog"]).to_be_visible()
    fresh.page.go_back()
    expect(fresh["#reading-dialog"]).to_be_hidden()
    expect(fresh["#title"]).to_have_value("Romania")
    fresh["#title"].fill("Week 3")
    fresh.page.reload()
    expect(fresh["#title"]).to_have_value("Week 3")
