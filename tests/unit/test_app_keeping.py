"""Saved work, links and exports."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest

import astarlab as al
from astarlab.app.exports import share_link
from astarlab.worlds.graph import Road
from support.app_driver import Driver
from support.data import REPOSITORY


def edited(fragment="example=barred", goal="3,1", **options):
    app = Driver(fragment, **options)
    app.do("goal", goal)
    return app


def saved_goals(storage):
    app = Driver(storage=storage)
    goals = []
    for record in list(app.bench.shelf.records):
        app.do("recent", record.key)
        goals.append(app.scene.goal)
    return sorted(goals)


def test_the_first_edit_clears_the_fragment_and_survives_a_reload():
    app = edited()
    assert app.fragment == ""
    assert app.reloaded().scene == app.scene


def test_looking_at_examples_saves_nothing():
    app = Driver()
    app.do("example", "romania")
    assert (app.storage, app.reloaded().scene.title) == ({}, "Romania")


def test_edits_across_reloads_stay_one_record():
    app = edited().reloaded()
    app.do("goal", "4,1")
    assert saved_goals(app.storage) == [(4, 1)]


def test_replaced_work_stays_under_recent():
    app = edited()
    app.do("example", "romania")
    app.open("S.G")
    app.open("S..G")
    assert saved_goals(app.reloaded().storage) == [(3, 0), (3, 1)]


@pytest.mark.parametrize("duplicated", [False, True])
def test_a_second_tab_does_not_overwrite_the_first(duplicated):
    first = edited().reloaded()
    second = Driver(storage=first.storage, tab=dict(first.tab) if duplicated else {})
    assert second.scene == first.scene
    second.do("goal", "4,1")
    assert first.reloaded().scene.goal == (3, 1)
    assert second.reloaded().scene.goal == (4, 1)


def test_two_copies_of_the_page_keep_their_work_apart():
    app = edited()
    assert Driver(storage=app.storage, site="/site/copy/").bench.shelf.records == []


def test_full_storage_is_reported_and_the_page_goes_on():
    class Full(dict):
        def __setitem__(self, key, value):
            raise OSError("quota")

    app = edited(storage=Full())
    assert "not saved" in app.text("unsaved-text")
    assert app.text("status").startswith("Shortest path: 4 steps")


def test_damaged_saved_work_is_reported_and_left_in_place():
    app = edited()
    ((name, record),) = app.storage.items()
    app.storage[name] = damaged = record[:-20] + '"}'
    app = app.reloaded()
    assert "damaged" in app.bench.notice.text
    assert (app.scene.title, app.storage[name]) == ("Maze, 81×41", damaged)


def test_a_link_holds_the_scene_its_settings_and_the_step():
    app = Driver("example=romania")
    app.do("algorithm", "dijkstra")
    app.do("seek", 5)
    other = Driver(share_link(app.bench).partition("#")[2])
    assert (other.scene.world, other.scene.settings) == (app.scene.world, app.scene.settings)
    assert other.text("position") == app.text("position") == "step 5 of 13"


def test_a_damaged_link_says_so_and_keeps_the_map():
    app = edited()
    scene = app.scene
    app.page.opener.address(share_link(app.bench).partition("#")[2][:-9])
    assert "cut short" in app.bench.notice.text
    assert app.scene is scene


def test_a_bad_file_names_its_line_and_keeps_the_map():
    app = edited()
    scene = app.scene
    app.open("S..\n.?G")
    assert "file0.txt: line 2" in app.bench.notice.text
    assert app.scene is scene


def test_an_ambiguous_file_is_asked_about():
    app = Driver()
    app.open("001\n100")
    assert app.view()["reading-dialog"]["dialog"]
    assert app.view()["reading-choices"]["html"].count("<img") == 2
    app.do("decide", "wall=1")
    assert app.scene.world == al.Grid.from_text("..#\n#..")
    assert not app.view()["reading-dialog"]["dialog"]


def test_the_step_table_lists_every_event():
    data = Driver("example=romania").download("steps").data.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(data)))
    expanded = [(row["node"], row["f"]) for row in rows if row["event"] == "expanded"]
    assert expanded == [
        ("Arad", "366"),
        ("Sibiu", "393"),
        ("Rimnicu Vilcea", "413"),
        ("Fagaras", "415"),
        ("Pitesti", "417"),
        ("Bucharest", "418"),
    ]


@pytest.mark.parametrize("text", ["S.#\n..G", "S5#\n.9G"])
def test_an_exported_maze_reads_back_with_its_terrain(text):
    app = Driver()
    app.open(text)
    assert al.loads(app.download("maze").data.decode()).world == app.scene.world


def test_names_stay_text_in_an_exported_picture():
    app = Driver()
    app.open('from,to,km\n<b>&amp;,"""q""",3')
    picture = ElementTree.fromstring(app.download("svg").data)
    names = [text.text for text in picture.iter() if text.get("class") == "name"]
    assert sorted(names) == ['"q"', "<b>&amp;"]


def test_work_saved_in_version_1_opens_whole():
    """The fixture is never regenerated: if this fails, fix the reader."""
    stored = REPOSITORY / "tests" / "fixtures" / "version-1-storage.txt"
    scene = Driver(storage=json.loads(stored.read_bytes())).scene
    lane = Road("Mill Lane", "residential", 30)
    assert scene.world.edges == (("1", "2", 120, True, lane), ("2", "3", 80, False, None))
    assert (scene.world.labels, scene.world.credit) == ({"1": "Mill"}, "Ours")
    assert (scene.title, scene.start, scene.goals) == ("Lanes", "1", ("2", "3"))
    assert scene.settings == al.Settings("weighted", "zero", 2, "name", nearest=True)
    assert (scene.rival, scene.practice) == (al.Settings("bfs"), True)
    assert (scene.code, scene.uses_code) == ("def heuristic(node, goal):\n    return 0\n", True)
