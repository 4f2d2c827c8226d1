"""The user's code stays when the map or the mode changes, and only a click replaces it."""

import json

import pytest

import astarlab as al
from astarlab.app.exports import share_link
from support.app_driver import Driver, Storage
from support.data import REPOSITORY
from support.searches import HEAP, PLANTED

ZERO = "def heuristic(node, goal):\n    return 0"
WRONG = PLANTED["early-goal-test"][0]


def writing(text, mode="search", example="germany", **options):
    app = Driver(f"example={example}", **options)
    app.do("tab", "python")
    app.do("code-mode", mode)
    app.do("code", text)
    return app


def editor(app):
    """Its text, and the id of its undo."""
    app.do("tab", "python")
    text, _, id = app.view()["editor"]["code"]
    return text, id


@pytest.mark.parametrize(("example", "says"), [("romania", "418 km"), ("maze81", "339 steps")])
def test_a_search_follows_to_an_example_and_goes_on_running(example, says):
    app = writing(HEAP)
    before = editor(app)
    app.do("example", example)
    assert editor(app) == before and app.view()["algorithm"]["value"] == "python"
    assert says in app.text("status") and app.recent() == []


def test_a_heuristic_follows_but_runs_only_on_its_own_kind_of_map():
    app = writing(ZERO, "heuristic")
    for example, value in ("romania", "python"), ("barred", ""):
        app.do("example", example)
        assert (editor(app)[0], app.view()["heuristic"]["value"]) == (ZERO, value)


def test_the_text_follows_after_a_built_in_choice_and_into_a_later_visit():
    app = writing(HEAP)
    app.do("algorithm", "dijkstra")
    app.do("example", "romania")
    assert (editor(app)[0], app.scene.code.runs) == (HEAP, False)
    assert editor(Driver("example=barred", storage=app.storage))[0] == HEAP


@pytest.mark.parametrize("reloads", [False, True])
def test_a_problem_and_back_gives_the_search_and_the_map_and_then_the_problem(reloads):
    app = writing(HEAP)
    app.do("code-mode", "problem")
    app.do("code", problem := app.code.replace("11", "12"))
    app = app.reloaded() if reloads else app
    assert app.text("status").startswith("Shortest path: 4 steps")
    app.do("code-mode", "search")
    assert (app.scene.title, app.code, app.scene.has_own_search) == ("German cities", HEAP, True)
    app.do("code-mode", "problem")
    assert app.code == problem


def test_each_text_has_its_own_undo_and_none_is_a_step_of_the_map():
    app = writing(HEAP)
    ids = [editor(app)[1]]
    for command in ("code-mode", "heuristic"), ("example", "jugs"), ("example", "river"):
        app.do(*command)
        ids.append(editor(app)[1])
    assert len(set(ids)) == 4
    assert writing(HEAP).view()["undo"]["disabled"]


def test_typing_is_saved_at_once_and_runs_after_a_pause():
    app = writing(ZERO, "heuristic")
    app.do("type-code", "def heuristic(")
    assert app.state.answer.problem == "" and Driver(storage=app.storage).code == "def heuristic("
    app.page.tick(1)
    app.settle()
    assert "SyntaxError" in app.text("status")


def test_check_keeps_the_mended_code_the_diagnosis_and_the_way_back_over_a_reload():
    app = writing(WRONG)
    for _ in range(3):
        app.do("check-search")
    app.do("code", HEAP)
    app = app.reloaded()
    assert (app.scene.title, app.code, app.recent()) == ("Where your search fails", HEAP, [])
    assert "when the goal is generated" in app.text("search-check")
    app.do("back-to-map")
    assert (app.scene.title, app.code, app.scene.has_own_search) == ("German cities", HEAP, True)


def test_swap_and_then_check_leaves_the_two_sides_as_they_are():
    app = writing(HEAP)
    for command in ("rival-algorithm", "dijkstra"), ("swap",), ("check-search",):
        app.do(*command)
    assert "right on all" in app.text("search-check")
    assert (app.text("caption")[:8], app.text("caption-rival")[:9]) == ("Dijkstra", "My search")


def test_a_links_code_replaces_mine_only_by_a_click_and_mine_can_be_had_back():
    app, link = writing(HEAP), share_link(writing(WRONG, example="romania").state)
    app.paste(link)
    assert (editor(app)[0], app.scene.code.runs) == (WRONG, False)
    app.do("example", "barred")
    assert editor(app)[0] == HEAP
    app.paste(link)
    app.do("run-code")
    app = app.reloaded()
    assert (app.code, app.scene.has_own_search) == (WRONG, True)
    [earlier] = app.state.code_book.earlier(app.state.work)
    app.do("recall-code", earlier.key)
    assert app.code == HEAP and "418 km" in app.text("status")


def test_cutting_and_restoring_a_links_code_does_not_run_it():
    app = writing(WRONG).by_link()
    for text in ("", WRONG):
        app.do("code", text)
    assert not app.scene.code.runs and not app.reloaded().scene.code.runs


def test_code_that_was_never_run_still_waits_when_it_is_recalled():
    app = writing(HEAP)
    app.paste(share_link(writing(WRONG).state))
    app.do("recall-code")
    assert (app.code, Driver("example=barred", storage=app.storage).code) == (HEAP, HEAP)
    app.do("recall-code", app.state.code_book.earlier(app.state.work)[0].key)
    assert (app.code, app.scene.code.runs) == (WRONG, False)


def test_two_tabs_do_not_write_over_each_other():
    first = writing(HEAP)
    second = writing(HEAP + "# second", storage=first.storage)
    first.do("code", HEAP + "# first")
    assert (first.reloaded().code, second.reloaded().code) == (HEAP + "# first", HEAP + "# second")
    later = Driver("example=barred", storage=first.storage)
    assert [each.text for each in later.state.code_book.earlier(later.state.work)] == [second.code]


def test_a_link_holds_my_code_only_if_it_is_in_use_or_on_the_screen():
    app = writing(HEAP)
    app.do("algorithm", "astar")
    assert al.loads(share_link(app.state)).code.text == HEAP
    app.do("tab", "frontier")
    assert al.loads(share_link(app.state)).code.texts == {}


def test_code_that_does_not_fit_in_the_storage_says_so_and_is_saved_when_there_is_room():
    app = writing(ZERO, "heuristic", storage=Storage())
    app.storage.is_full = True
    app.do("code", ZERO + " # more")
    assert "full" in app.text("unsaved-text")
    app.storage.is_full = False
    app.hear_of_storage()
    assert (app.text("unsaved-text"), Driver(storage=app.storage).code) == ("", ZERO + " # more")


def test_only_the_users_code_is_stopped_for_silence():
    app = writing(HEAP, example="barred")
    app.do("tab", "compare", answer=False)
    reports = []
    app.worker._report = reports.append
    app.answer_one()
    assert None not in reports  # so the page knows that none of their code is running
    app.settle(answer=False)
    app.state.jobs.on_progress(reports[-1])
    for _ in range(100):
        app.page.tick(0.2)
    app.settle()
    assert app.restarts == 0 and app.view()["compare-rows"]["html"].count("<tr") == 12


def test_an_embedded_scene_with_code_has_a_button_to_run_it():
    app = Driver(share_link(Driver("example=jugs").state).partition("#")[2], is_embedded=True)
    assert not app.view()["run-embedded"]["hidden"]
    app.do("run-code")
    assert app.view()["run-embedded"]["hidden"] and "6 steps" in app.text("status")


def test_work_saved_in_version_2_opens_whole_with_its_code_and_its_progress():
    """The fixture is never regenerated: if this fails, fix the reader."""
    stored = json.loads((REPOSITORY / "tests/fixtures/version-2-storage.txt").read_bytes())
    app = Driver(storage=stored["localStorage"], tab=stored["sessionStorage"])
    assert (app.scene.title, app.text("position")) == ("German cities", "step 2")
    assert app.state.exercise.progress[1:3] == (1, 1)
    keys = {record.title: record.key for record in app.state.saved_work.records}
    for _ in range(2):  # the second time, they have been saved again as version 3
        app = Driver(storage=app.storage)
        app.do("recent", keys["With a search"])
        assert app.text("caption").startswith("My search") and "450 km" in app.text("caption")
        assert (app.view()["stage"]["data-view"], app.text("caption-rival")[:8]) == (
            "both",
            "Dijkstra",
        )
        assert app.state.whole_scene.code.texts["heuristic"].endswith("return 0  # mine\n")
        app.do("recent", keys["With a heuristic"])
        assert (
            app.scene.has_own_h and "abs(node[0]" in app.code and app.text("position") == "step 2"
        )
        app.do("recent", keys["With a problem"])
        assert "1 in jugs" in app.code and "4 steps" in app.text("status")
        app.do("recent", keys["With a puzzle"])
        assert app.text("position") == "step 1"
    assert sorted(app.recent()) == sorted(keys.values())
    app.do("recent", keys["With a search"])
    app.do("example", "barred")
    assert "paths = [[start]]" in app.code
