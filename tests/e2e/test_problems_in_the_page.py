"""The sliding puzzle, visiting every goal, and a problem of one's own."""

from playwright.sync_api import expect

from browser import axe_source
from support.page_driver import centre


def click_tile(app, number):
    """The large board is drawn before the goal."""
    app.mouse.click(*centre(app.boxes(f'#graph path.tile[data-node="{number}"]')[0][1]))


def test_a_puzzle_is_typed_slid_and_played(app):
    app.example("eight")
    app.says("Shortest path: 26 moves")
    app.enter("#tiles", "1 _ 2 3 4 5 6 7 8")
    app.says("Shortest path: 1 move ")
    click_tile(app, 4)
    app.says("Shortest path: 2 moves")
    app["#play-solution"].click()
    expect(app["#graph text.heading"].first).to_have_text("Move 2 of 2")
    app.page.evaluate(axe_source())
    assert app.page.evaluate("axe.run().then(found => found.violations)") == []


def test_a_hard_board_shows_progress_and_offers_weighted_a_star(app):
    app.example("eight")
    app.enter("#tiles", "_ 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1")  # one of those that take 80 moves
    app.until(lambda: app["#progress"].get_attribute("value") is not None)
    app["#stop"].click()
    app.says("Stopped")
    app["#quicker"].click()
    app.says("perhaps not the shortest")


def test_every_goal_is_visited_until_the_tick_is_removed(app):
    app.example("food")
    app.says("54 steps")
    app["#visit-all"].uncheck()
    app.says("10 steps")


def test_a_problem_follows_its_code_and_runs_again_after_a_reload(app):
    app.example("jugs")
    app.says("Shortest path: 6 steps")
    app["#editor [contenteditable], #editor textarea"].click()
    app.press("ControlOrMeta+End")
    app.keyboard.insert_text("\nstart = (3, 4)")
    app.says("Shortest path: 0 steps")
    app.page.reload()
    app.says("Shortest path: 0 steps")
