"""Saved work, links and exports."""

import base64
import csv
import io
import json
import zlib
from xml.etree import ElementTree

import pytest

import astarlab as al
from astarlab.app.exports import share_link
from astarlab.formats.scene import link
from astarlab.worlds.graph.edges import Road
from support.app_driver import Driver, Storage
from support.data import REPOSITORY


def edited(fragment="example=barred", goal="3,1", **options):
    app = Driver(fragment, **options)
    app.do("goal", goal)
    return app


def saved_goals(storage):
    app = Driver(storage=storage)
    goals = []
    for record in list(app.state.saved_work.records):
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
    app.paste("S...G")
    app.do("example", "romania")
    assert saved_goals(app.reloaded().storage) == [(2, 0), (3, 0), (3, 1), (4, 0)]


def test_an_undo_on_a_later_visit_is_what_comes_back():
    first = edited()
    second = Driver(storage=first.storage)
    second.do("clear")
    second.do("undo")
    third = Driver(storage=first.storage)
    assert (third.scene, len(third.recent())) == (first.scene, 1)


def test_edits_on_several_visits_stay_one_entry():
    storage = edited().storage
    for goal in ("4,1", "3,1", "4,1"):
        Driver(storage=storage).do("goal", goal)
    assert saved_goals(storage) == [(4, 1)]


def test_a_map_deleted_in_another_tab_says_so_and_survives_a_reload():
    first = edited()
    second = Driver("example=romania", storage=first.storage)
    second.do("really-forget", second.recent()[0])
    first.hear_of_storage()
    again = first.reloaded()
    assert (again.scene, again.recent()) == (first.scene, [])
    assert "not saved" in first.text("unsaved-text")
    again.do("goal", "4,1")
    assert (again.text("unsaved-text"), saved_goals(again.storage)) == ("", [(4, 1)])


def test_a_file_that_is_opened_twice_or_read_another_way_has_one_entry():
    app = Driver()
    for _ in range(2):
        app.open("from,to,km\nA,B,3")
    app.do("read-directed", "True")
    assert len(app.recent()) == 1
    assert Driver(storage=app.storage).scene.world.edges[0].directed


def test_an_untouched_generated_map_survives_a_reload_without_an_entry():
    app = Driver()
    app.do("generate", "scatter")
    assert (app.reloaded().scene, app.storage) == (app.scene, {})


def test_lasting_storage_is_asked_for_once_and_only_for_work():
    app = Driver("example=barred")
    app.do("blank", "grid")
    assert app.asked_for_lasting_storage == 0
    app.drag((3, 3))
    app.drag((4, 4))
    assert app.asked_for_lasting_storage == 1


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
    assert Driver(storage=app.storage, site="/site/copy/").state.saved_work.records == []


def test_full_storage_is_reported_until_a_deletion_makes_room():
    app = edited(storage=Storage())
    before, app.storage.is_full = dict(app.storage), True
    app.paste("S..G")
    assert "full, so nothing is saved" in app.text("unsaved-text")
    assert app.text("status").startswith("Shortest path: 3 steps")
    assert app.storage == before
    app.storage.is_full = False
    app.do("really-forget", app.recent()[0])
    assert (app.text("unsaved-text"), saved_goals(app.storage)) == ("", [(3, 0)])


def test_blocked_storage_is_reported_before_any_work_is_done():
    class Blocked(dict):
        def refuse(self, *_):
            raise OSError("denied")

        __iter__ = __getitem__ = __setitem__ = pop = refuse

    app = Driver(storage=Blocked(), tab=Blocked())
    assert "nothing is saved" in app.text("unsaved-text")
    app.paste("S..G")
    assert app.text("status").startswith("Shortest path: 3 steps")


def test_damaged_saved_work_is_reported_and_left_in_place():
    app = edited()
    ((name, record),) = app.storage.items()
    app.storage[name] = damaged = json.dumps(json.loads(record) | {"scene": "eNpVUdFq"})
    app = Driver(storage=app.storage)
    assert "damaged" in app.state.notice.text
    assert (app.scene.title, app.storage[name]) == ("Maze, 81×41", damaged)


def test_a_link_holds_the_scene_its_settings_and_the_step():
    app = Driver("example=romania")
    app.do("algorithm", "dijkstra")
    app.do("seek", 5)
    other = app.by_link()
    assert (other.scene.world, other.scene.settings) == (app.scene.world, app.scene.settings)
    assert other.text("position") == app.text("position") == "step 5 of 13"


def test_a_damaged_link_says_so_and_keeps_the_map():
    app = edited()
    scene = app.scene
    app.page.opener.open_address(share_link(app.state).partition("#")[2][:-9])
    assert "cut short" in app.state.notice.text
    assert app.scene is scene


def test_a_bad_file_names_its_line_and_keeps_the_map():
    app = edited()
    scene = app.scene
    app.open("S..\n.SG")
    assert "file0.txt: line 2" in app.state.notice.text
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
    assert app.state.notice is None


def test_an_exported_maze_says_what_it_lacks_and_offers_the_scene_file():
    app = Driver()
    app.do("blank", "grid")
    app.do("moves", 8)
    app.do("agent", 2)
    app.do("run-code")
    assert app.download("maze").name == "my-grid.txt"
    assert "8-way moves, the search settings, the Python code" in app.text("notice-text")
    app.do(*app.state.notice.buttons[0][1:])
    assert al.loads(app.other_effects.pop().data.decode()) == app.state.whole_scene


def test_a_cost_that_text_cannot_hold_is_refused_with_the_same_offer():
    app = Driver()
    app.do("blank", "grid")
    app.do("tool", "cost")
    app.do("paint-cost", 0.25)
    app.drag((3, 3))
    app.do("export", "maze")
    assert "cannot hold the cost 0.25" in app.text("notice-text")
    assert (app.text("notice-actions"), app.other_effects) == ("Save the scene file", [])


def test_after_a_reload_the_goal_tool_adds_to_several_goals():
    app = Driver()
    app.paste("S.G.G\n.....")
    app = app.reloaded()
    app.do("tool", "goal")
    app.drag((1, 1))
    assert app.scene.goals == ((1, 1), (2, 0), (4, 0))


@pytest.mark.parametrize("key", ["]", "e", " ", "Escape", "ArrowUp"])
def test_a_key_during_a_stroke_keeps_it_and_the_stroke_goes_on(key):
    app = Driver()
    app.do("blank", "grid")
    app.drag((2, 2), (5, 2), release=False)
    app.press(key)
    app.page.pointer.move(*app.spot((9, 2)))
    app.page.pointer.up()
    grid = app.reloaded().scene.world
    assert [x for x in range(10) if grid[x, 2] != 1] == list(range(2, 10))


def test_names_stay_text_in_an_exported_picture():
    app = Driver()
    app.open('from,to,km\n<b>&amp;,"""q""",3')
    picture = ElementTree.fromstring(app.download("svg").data)
    names = [text.text for text in picture.iter() if text.get("class") == "name"]
    assert sorted(names) == ['"q"', "<b>&amp;"]


def test_a_file_that_was_saved_in_version_1_gets_no_second_entry():
    storage = json.loads((REPOSITORY / "tests/fixtures/version-1-storage.txt").read_bytes())
    ((key, record),) = storage.items()
    text = link.unpack(json.loads(record)["scene"]).replace(
        b'"uses_code":true', b'"uses_code":false'
    )
    text = text.replace(b'"practice":true', b'"practice":false')
    packed = base64.urlsafe_b64encode(zlib.compress(text)).decode()
    app = Driver(
        "example=barred", storage={key: json.dumps(json.loads(record) | {"scene": packed})}
    )
    app.open(text.decode())
    assert (app.scene.title, len(app.recent())) == ("Lanes", 1)


def test_work_saved_in_version_1_opens_whole():
    """The fixture is never regenerated: if this fails, fix the reader."""
    stored = REPOSITORY / "tests" / "fixtures" / "version-1-storage.txt"
    storage = json.loads(stored.read_bytes())
    app = Driver(storage=storage)
    app.do("title", "Changed")
    app.do("undo")
    scene = Driver(storage=storage).state.whole_scene
    assert (scene, len(app.recent())) == (app.state.whole_scene, 1)
    lane = Road("Mill Lane", "residential", 30)
    assert scene.world.edges == (("1", "2", 120, True, lane), ("2", "3", 80, False, None))
    assert (scene.world.labels, scene.world.credit) == ({"1": "Mill"}, "Ours")
    assert (scene.title, scene.start, scene.goals) == ("Lanes", "1", ("2", "3"))
    assert scene.settings == al.Settings("weighted", "zero", 2, "name", nearest=True)
    assert (scene.view.rival, scene.view.exercise is not None) == (al.Settings("bfs"), True)
    assert (scene.code.text, scene.code.is_used) == (
        "def heuristic(node, goal):\n    return 0\n",
        True,
    )


def test_a_link_and_work_saved_in_version_3_open_whole():
    """The fixtures are never regenerated: if this fails, fix the reader."""
    fixtures = REPOSITORY / "tests" / "fixtures"
    stored = json.loads((fixtures / "version-3-storage.txt").read_bytes())
    linked = Driver((fixtures / "version-3-link.txt").read_text().strip().partition("#")[2])
    linked.do("run-code")
    saved = Driver(storage=stored["localStorage"], tab=stored["sessionStorage"])
    for app in (linked, saved):
        view = app.state.view
        assert (view.pictures, view.colouring, view.rival_is_pinned) == ("both", "g", True)
        assert view.exercise[:2] == ((("S", 0), ("B", 0)), 1) and app.scene.has_own_h
    saved.do("end-practice")
    saved.do("undo")
    assert (saved.scene.world.edges[3].cost, saved.state.work.source.options) == (2, {"cost": "km"})


@pytest.mark.parametrize(
    "wrong",
    [
        {"range": "4"},
        {"range": True},
        {"colour": "red"},
        {"tab": 1},
        {"progress": {"picks": [[[9, 9], 0]]}},
        {"progress": {"picks": [[0, 0, 0]]}},
        {"progress": {"misses": -1}},
    ],
)
def test_a_wrong_value_in_the_view_is_refused(wrong):
    with pytest.raises(al.AstarlabError):
        al.loads(json.dumps(json.loads(al.dumps(al.loads("S.G"))) | wrong))


def test_typing_in_a_links_code_does_not_say_that_the_storage_is_full():
    author = Driver("example=barred")
    author.do("tab", "python")
    author.do("type-code", code := "def heuristic(node, goal):\n    return 0\n")
    app = author.by_link()
    for text in ("", code):
        app.page.do("type-code", text)
        assert app.state.saved_work.why_not_saved(app.state.work) == ""
