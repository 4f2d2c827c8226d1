"""The family of searches, and the other kinds of question, in the page."""

import pytest
from playwright.sync_api import expect

from astarlab.solver.algorithms import ALGORITHMS
from astarlab.solver.fit import with_numbers
from astarlab.solver.settings import Settings

ROOM = "S..#...\n.#.#.#.\n.#...#G\n...#..."


def more_settings(app):
    app["#more summary"].click()


@pytest.mark.parametrize("name", ALGORITHMS)
def test_each_algorithm_is_run_explained_and_shown_in_code(app, name):
    row = ALGORITHMS[name]
    app.open({"room.txt": ROOM})
    app["#moves"].select_option("8")
    app["#algorithm"].select_option(name)
    expect(app["#guarantee"]).to_have_text(with_numbers(row.guarantee, Settings()))
    app["#tab-code"].click()
    expect(app["#code"]).to_contain_text(f"def {row.code[0].__name__}(")
    others = {"theta": "Any-angle", "dfs": "longer than", "hill-climbing": "longer than"}
    app.says(others.get(name, "ath: 10 steps"))
    assert app.pixels("path") > 0
    app["#first"].click()
    app["#forward"].click()
    expect(app["#sentence"]).to_contain_text(f"Expanded (0,0), which had {row.picks}")


def test_an_algorithm_that_does_not_fit_is_disabled_with_the_reason(app):
    app.example("romania")
    option = app["#algorithm option[value=jps]"]
    expect(option).to_contain_text("it needs a grid")
    assert option.evaluate("option => option.disabled")
    app["#algorithm"].select_option("greedy")
    app.says("450 km")


def test_goals_are_added_and_the_nearest_one_wins(app):
    cells = app.blank_grid()
    app["#tool-goal"].click()
    app["#several-goals"].check()
    app.mouse.click(*cells.at(6, 6))
    app.says("4 steps")
    assert cells.showing("goal") == {(6, 6), (25, 10)}
    app["#several-goals"].uncheck()


def test_nearest_agent_turns_and_waypoints(app):
    app.open({"walled.txt": "S..#G\n...##"})
    more_settings(app)
    app["#nearest"].check()
    app.says("the nearest is (2,0), at cost 2")

    app.open({"narrow.txt": "S.#G.\n.....\n..#..\n.....\n....."})
    more_settings(app)
    app.enter("#agent", 2)
    app.says("9 steps")
    app["#fewest-turns"].check()
    app["#waypoints"].check()
    expect(app["#legend"]).to_contain_text("waypoints")
    app.says("9 steps")


def test_distances_to_every_node(app):
    app.example("germany")
    more_settings(app)
    app["#no-goal"].click()
    app.says("Distances to 16 nodes, the furthest at 537 km")
    assert "g=294" in app.texts("#graph .sum")
    assert "Ulm,294" in app.export("Distances")[1].decode()
    app["#range"].fill("294")
    expect(app["#range-text"]).to_contain_text("294 km: ")
    app.until(lambda: "g=537" in app.texts("#graph .sum"), False)
    assert "g=294" in app.texts("#graph .sum") and app["#graph .arrows"].count() == 1


def test_all_shortest_paths_are_counted(app):
    app.open({"open.txt": "S...\n....\n...G"})
    app["#colour-by"].select_option("paths")
    app.says("10 shortest paths")
    expect(app["#legend"]).to_contain_text("on a shortest path")
    app["#colour-by"].select_option("state")
