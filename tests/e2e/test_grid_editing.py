"""Drawing on a grid, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect

from support.page_driver import BLANK_GOAL, BLANK_SIZE, BLANK_START, RESULT

BARRIER = {(15, y) for y in range(20)}


def test_a_fast_stroke_leaves_no_gaps_and_is_one_undo_step(app):
    cells = app.blank_grid()
    app.drag(cells.at(10, 0), cells.at(21, 19))
    app.says("No path")
    walls = cells.showing("wall")
    assert len(walls) == 11 + 19 + 1
    assert cells.showing("path") == set()
    app["#undo"].click()
    app.says("19 steps")
    assert cells.showing("wall") == set()
    app["#redo"].click()
    app.until(lambda: cells.showing("wall"), walls)


def test_erasing_opens_a_way_by_tool_or_by_right_button(app):
    cells = app.blank_grid()
    app.drag(cells.at(15, 0), cells.at(15, 19))
    app.says("No path")
    app.drag(cells.at(15, 2), button="right")
    app.says("35 steps")
    app["#tool-erase"].click()
    app.mouse.click(*cells.at(15, 12))
    app.says("23 steps")
    assert cells.showing("wall") == BARRIER - {(15, 2), (15, 12)}
    assert (15, 12) in cells.showing("path")


def test_a_wide_brush_paints_a_square(app):
    cells = app.blank_grid()
    app["#brush"].press("ArrowRight")
    app["#brush"].press("ArrowRight")
    app.mouse.click(*cells.at(15, 4))
    app.until(lambda: cells.showing("wall"), {(x, y) for x in (14, 15, 16) for y in (3, 4, 5)})


def test_painted_terrain_is_shaded_and_paid_for(app):
    cells = app.blank_grid()
    app["#tool-cost"].click()
    app.enter("#paint-cost", 9)
    app.drag(cells.at(15, 0), cells.at(15, 19))
    app.says("19 steps, cost 27")
    app["#first"].click()
    app.until(lambda: cells.showing("dear"), BARRIER)


def test_the_path_follows_a_dragged_goal_and_start(app):
    cells = app.blank_grid()
    app.mouse.move(*cells.at(*BLANK_GOAL))
    app.mouse.down()
    app.mouse.move(*cells.at(12, 10), steps=3)
    app.says("path: 6 steps")  # before it is let go
    app.mouse.up()
    app.drag(cells.at(*BLANK_START), cells.at(12, 6))
    app.says("path: 4 steps")
    assert cells.showing("path") == {(12, 7), (12, 8), (12, 9)}
    assert cells.showing("wall") == set()


def test_resizing_keeps_the_walls_and_clearing_removes_them(app):
    cells = app.blank_grid()
    app.drag(cells.at(10, 2), cells.at(12, 2))
    app["#more summary"].click()
    app.enter("#width", 20)
    app.enter("#height", 12)
    app.says("13 steps")
    cells = app.cells(20, 12)
    assert cells.showing("wall") == {(10, 2), (11, 2), (12, 2)}
    app.enter("#width", "wide")
    expect(app["#notice"]).to_contain_text("whole number")
    expect(app["#width"]).to_have_value("20")
    app.page.get_by_role("button", name="Clear map").click()
    app.until(lambda: cells.showing("wall"), set())


def test_diagonal_moves_shorten_the_path(app):
    app.open({"open.txt": "S...\n....\n....\n...G\n"})
    app.says("6 steps")
    app["#moves"].select_option("8")
    app.says("3 steps, cost 4.24")


def test_the_menu_generates_scattered_walls(app):
    app.reset()
    app.menu("New")
    app["#generators [data-arg=scatter]"].click()
    app.says(RESULT)
    assert 200 < len(app.cells(45, 29).showing("wall")) < 600


def test_the_keyboard_paints_erases_and_moves_the_goal(app):
    cells = app.blank_grid()
    app["#map"].focus()
    app.press("w", "ArrowRight", "ArrowRight", "ArrowUp", "Shift+ArrowDown", "Shift+ArrowDown")
    app.says("23 steps")
    app.press("Delete")
    app.says("21 steps")
    app.press("Control+ArrowRight", "g")
    app.says("13 steps")
    assert cells.showing("wall") == {(8, 9), (8, 10)}
    expect(app["#cursor-spoken"]).to_contain_text("goal")


def test_back_and_forward_go_from_one_map_to_another(app):
    cells = app.blank_grid()
    app.drag(cells.at(15, 0), cells.at(15, 19))
    app.choose("Examples", "Romania")
    app.says("418")
    expect(app["#undo"]).to_be_disabled()
    app.page.go_back()
    app.says("No path")
    assert cells.showing("wall") == BARRIER
    app.page.go_forward()
    app.says("418")
    assert "Arad" in app.nodes()


def test_zoom_pan_and_fit(app):
    cells = app.blank_grid()
    app["#tool-move"].click()
    x, y = cells.at(15, 3)
    app["#zoom-out"].click()
    small = app.cells(*BLANK_SIZE)
    assert small.size == pytest.approx(cells.size / 1.5, abs=0.1)
    app.drag((x, y), (x + 40, y + 30))
    left, top = small.at(0, 0)
    assert app.cells(*BLANK_SIZE).at(0, 0) == pytest.approx((left + 40, top + 30), abs=2)
    app.mouse.wheel(0, 300)
    app.until(lambda: app.cells(*BLANK_SIZE).size < small.size * 0.75)
    app["#fit"].click()
    assert app.cells(*BLANK_SIZE).at(15, 3) == (x, y)
