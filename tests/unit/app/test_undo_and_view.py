"""Undo stays inside one piece of work. The view is no undo step, and comes back whole."""

import pytest

import astarlab as al
from support.app_driver import Driver, Storage
from support.osm import drawn


def painted(app, *cells):
    app.do("blank", "grid")
    for cell in cells:
        app.drag(cell)
    return app.scene.world


def from_file(app):
    other = Driver("example=romania")
    other.open(app.download("scene").data.decode())
    return other


def test_holding_undo_stops_at_the_start_of_this_map():
    app = Driver("example=barred")
    first, second = painted(app, (1, 1)), painted(app, (2, 2), (3, 3))
    app.press(*["Ctrl+z"] * 9)
    assert (app.scene.title, app.scene.world) == ("My grid 2", al.Grid(32, 20))
    app.do("recent", app.recent()[1])
    assert app.scene.world == first
    app.do("recent", app.recent()[1])
    app.press("Ctrl+y", "Ctrl+y")
    assert app.scene.world == second


def test_clear_map_can_be_undone_after_a_reload_and_on_a_later_visit():
    app = Driver()
    maze = app.scene.world
    app.do("clear")
    for again in (app.reloaded(), Driver(storage=dict(app.storage))):
        again.do("undo")
        assert again.scene.world == maze and "339 steps" in again.text("status")
        again = again.reloaded()
        again.do("redo")
        assert again.scene.world == app.scene.world


def test_the_saved_steps_give_way_before_the_map_does():
    class Small(Storage):
        def __setitem__(self, key, value):
            self.is_full = len(value) > 1200
            super().__setitem__(key, value)

    app = Driver(storage=Small())
    app.do("clear")
    assert app.text("unsaved-text") == ""
    assert Driver(storage=app.storage).scene.world == app.scene.world


@pytest.mark.parametrize("reloads", [False, True])
def test_back_returns_to_the_work_before_as_it_was_left(reloads):
    app = Driver("example=romania")
    app.do("seek", 3)
    grid = painted(app, (1, 1))
    app.do("example", "barred")
    app = app.reloaded() if reloads else app
    app.back()
    assert app.scene.world == grid and not app.view()["undo"]["disabled"]
    app.back()
    assert (app.scene.title, app.text("position")) == ("Romania", "step 3 of 6")


def test_work_that_could_not_be_saved_stays_within_reach_of_back():
    app = Driver("example=barred", storage=Storage(), tab=Storage())
    app.storage.is_full = app.tab.is_full = True
    grid = painted(app, (1, 1))
    for _ in range(12):
        app.do("example", "reopening")
    for _ in range(12):
        app.back()
    assert app.scene.world is grid


def test_a_long_visit_fills_neither_the_memory_nor_the_tabs_storage():
    app, sizes = Driver("example=barred"), []
    for _ in range(2):
        for _ in range(25):
            app.do("example", "reopening")
        sizes.append((len(app.state.visited), len(app.tab)))
    assert sizes[0] == sizes[1]


def test_a_range_comes_back_from_a_reload_a_link_and_a_file():
    app = Driver("example=barred")
    app.do("no-goal")
    app.do("range", 4)
    for again in (app.reloaded(), app.by_link(), from_file(app)):
        assert (again.scene.goal, again.text("range-text")) == (None, "cost 4: 8 nodes")
        assert again.picture().rasters == app.picture().rasters


def test_the_view_is_no_undo_step_and_stays_with_its_work():
    app = Driver("example=barred")
    for command in ("colour-by", "g"), ("rival-algorithm", "bfs"), ("tab", "audit"), ("practise",):
        app.do(*command)
    assert app.view()["undo"]["disabled"] and app.recent() == []
    app.do("example", "romania")
    assert (app.view()["colour-by"]["value"], app.scene.rival) == ("state", None)


def test_undoing_a_swap_swaps_back():
    app = Driver("example=dijkstra")
    before = app.text("caption"), app.text("caption-rival")
    app.do("swap")
    app.do("undo")
    assert (app.text("caption"), app.text("caption-rival")) == before


@pytest.mark.parametrize("key", ["Backspace", "g", "t", "a", "Ctrl+z"])
def test_no_key_changes_the_map_in_an_exercise(key):
    app = Driver("example=romania")
    app.do("pick-goal", 3)
    app.do("practise")
    app.pick("Arad")
    before = app.scene
    app.page.pointer.move(*app.spot("Zerind"))
    app.press(key)
    assert app.scene == before and app.text("position") == "step 1"
    assert app.text("notice-text").startswith("Leave the exercise")


def test_an_end_goes_back_when_its_profile_can_reach_it_again():
    town = "a---b---c\n    |    \n    |    \n    p    "
    app = Driver()
    app.open(drawn(town, "abc, bp highway=footway"))
    for command in ("profile", "walk"), ("start", "a"), ("goal", "p"), ("profile", "car"):
        app.do(*command)
    assert app.scene.goal == "b" and "the goal is 167 m from your point" in app.text("status")
    app = app.reloaded()
    app.do("profile", "walk")
    assert app.scene.goal == "p" and "from your point" not in app.text("status")


def test_a_pinch_with_the_wall_tool_leaves_the_step():
    app = Driver("example=barred")
    app.do("seek", 5)
    app.do("tool", "wall")
    app.drag((6, 3), (7, 3), release=False)
    assert app.state.draft
    app.page.pointer.down(10, 10, id=1, touch=True)
    app.settle()
    assert app.text("position").startswith("step 5 of")


def test_an_error_goes_when_it_is_corrected():
    app = Driver("example=barred")
    app.do("paint-cost", "x")
    assert app.state.notice.is_error
    app.do("paint-cost", 3)
    assert app.state.notice is None


def test_the_delete_question_tells_the_maps_apart_and_the_focus_is_kept():
    app = Driver("example=barred")
    painted(app, (1, 1)), painted(app, (2, 2))
    app.do("forget", app.recent()[0])
    assert "“My grid 2” (32×20, just now)" in app.text("notice-text")
    app.do(*app.state.notice.buttons[-1][1:])
    assert [effect.element for effect in app.other_effects] == ["notice-action-0", "recent-menu"]
    assert app.text("recent").startswith("My grid32×20")
