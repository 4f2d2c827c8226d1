"""Scene files and links: what goes in comes out, and nothing else is misread."""

import base64
import json
import os
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import astarlab as al
from astarlab.formats.exports.script import python_script
from astarlab.formats.scene import link
from astarlab.scenes.scene import PageView
from support.command import astarlab
from support.data import REPOSITORY
from support.strategies import cost_rows, places, repeatable

FIXTURES = REPOSITORY / "tests" / "fixtures"
GRID_FILE, GRAPH_FILE = FIXTURES / "version-1-grid.json", FIXTURES / "version-1-graph.json"
LINK = (FIXTURES / "version-1-link.txt").read_text().strip()

quick = settings(repeatable, max_examples=50)
costs = st.integers(0, 9) | st.floats(0, 1e100)
names = st.sampled_from(["", "1", '","', '["', "#scene=", "a\nb", "\ud800", "🙂"]) | st.text(
    "aé \\"
)
ids = st.integers() | names | st.tuples(st.integers(0, 3), names | st.tuples(st.integers()))


@st.composite
def grids(draw):
    palette = (*draw(st.lists(costs, min_size=1, max_size=5)), al.WALL)
    return al.Grid.from_rows(
        draw(cost_rows([palette])),
        {cost: cost for cost in palette},
        moves=draw(st.sampled_from([4, 8])),
        corners=draw(st.sampled_from(["avoid", "cut", "squeeze"])),
    )


@st.composite
def graph_scenes(draw):
    graph = al.Graph(
        geographic=draw(st.booleans()), schematic=draw(st.booleans()), unit=draw(names)
    )
    for node in draw(st.lists(ids, min_size=1, max_size=4)):
        graph.add_node(node, draw(st.none() | places))
    nodes = st.sampled_from(list(graph.nodes))
    for *edge, directed in draw(st.lists(st.tuples(nodes, nodes, costs, st.booleans()))):
        graph.add_edge(*edge, directed=directed)
    graph.set_table(draw(st.dictionaries(nodes, costs)), draw(st.none() | nodes))
    start, goal = draw(st.none() | nodes), draw(nodes)
    return al.Scene(
        graph, start, goal, al.Settings("astar", "table"), draw(names), view=PageView(step=0)
    )


def assert_round_trips(scene):
    assert al.loads(al.dumps(scene)) == scene
    assert al.loads(f"https://example.org/?embed#scene={link.pack(scene)}") == scene


@quick
@given(grids())
def test_grids_round_trip(grid):
    assert_round_trips(al.Scene(grid))


@quick
@given(graph_scenes())
def test_graphs_round_trip(scene):
    assert_round_trips(scene)


def test_more_costs_than_a_byte_can_number_round_trip():
    grid = al.Grid.from_matrix([[x + y / 32 for x in range(30)] for y in range(30)])
    assert_round_trips(al.Scene(grid, (1, 0), (29, 29)))


def test_scenes_are_written_in_version_3():
    assert json.loads(al.dumps(al.load(GRID_FILE)))["version"] == 3


# The fixtures are never regenerated: if one of their tests fails, fix the reader.


@pytest.mark.parametrize(
    "source", [GRID_FILE, LINK, FIXTURES / "version-1-link.txt", FIXTURES / "version-2-grid.json"]
)
def test_a_saved_grid_opens(source):
    grid = al.Grid.from_matrix([[1, 0.25, al.WALL, 1], [9, 1, 12.5, 1]], moves=8, corners="cut")
    scene = al.load(source)
    assert scene == al.Scene(
        grid, (0, 0), (3, 0), al.Settings("astar", "octile"), "Marsh", view=PageView(step=3)
    )
    assert scene.style == "lettered"


@pytest.mark.parametrize("source", [GRAPH_FILE, FIXTURES / "version-2-graph.json"])
def test_a_saved_graph_opens(source):
    graph = al.Graph(geographic=True, schematic=True, unit="km")
    graph.add_node("Würzburg", (9.95, 49.79))
    graph.add_node("Ulm", (9.99, 48.4))
    graph.add_node((1, "a"))
    graph.add_edge("Würzburg", "Ulm", 183)
    graph.add_edge("Würzburg", 7, 50.5, directed=True)
    graph.add_edge(7, "Ulm", 100)
    graph.set_table({"Würzburg": 140, 7: 90}, "Ulm")
    expected = al.Scene(graph, "Würzburg", "Ulm", al.Settings(heuristic="table"), "Roads")
    assert al.load(source) == expected


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (GRID_FILE, '"start"', '"strat"', "'strat'"),
        (GRID_FILE, '"moves"', '"move"', "'move'"),
        (GRID_FILE, '"algorithm"', '"algoritm"', "unknown setting"),
        (GRID_FILE, '{"format"', '// mine\n{"format"', "line 1: not valid JSON"),
        (GRID_FILE, '"goal"', '"start"', "given twice"),
        (GRID_FILE, '"version":1', '"version":4', "a later astarlab"),
        (GRID_FILE, '"version":1', '"version":true', "whole number"),
        (GRID_FILE, "[0,0]", "[true,false]", '"start" should be'),
        (GRID_FILE, "[0,0]", "[2,0]", "in a wall"),
        (GRID_FILE, "0.25", "1e999", "finite number"),
        (GRID_FILE, '"a":', '"aa":', "one character"),
        (GRID_FILE, '"lettered"}', '"lettered"', "not valid JSON"),
        (GRID_FILE, "[0,0]", "[" * 100 + "]" * 100, "nested"),
        (GRAPH_FILE, "50.5,true", '50.5,"false"', "true or false"),
        (GRAPH_FILE, "50.5,true", "50.5,true,1,1", "an edge should be"),
        (GRAPH_FILE, "50.5", "true", "finite number"),
        (GRAPH_FILE, "9.95", '"9.95"', "finite number"),
        (GRAPH_FILE, '"schematic":true', '"schematic":"no"', "true or false"),
        (GRAPH_FILE, '"Ulm",183', '"Ullm",183', "did you mean 'Ulm'"),
        (GRAPH_FILE, "[7],", "[7],[7],", "listed twice"),
        (GRAPH_FILE, "[7,90]", "[7,90],[7,1]", "lists 7 twice"),
    ],
)
def test_slips_are_refused_by_name(file, old, new, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.loads(file.read_text("utf-8").replace(old, new))


def with_one_value_replaced(data, stranger):
    yield stranger
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            for changed in with_one_value_replaced(data[key], stranger):
                twin = data.copy()
                twin[key] = changed
                yield twin


@pytest.mark.parametrize("file", [GRID_FILE, GRAPH_FILE])
def test_any_value_anywhere_is_refused_or_gives_a_sound_scene(file):
    data = json.loads(file.read_bytes())
    for stranger in (None, True, -1, 0.5, 10**400, float("nan"), "", "x", [], [[]], {}, {"a": []}):
        for changed in with_one_value_replaced(data, stranger):
            scene = None
            with suppress(al.AstarlabError):
                scene = al.loads(json.dumps(changed))
            if scene:
                assert al.loads(al.dumps(scene)) == scene


def test_a_link_that_is_cut_short_is_refused():
    for length in range(LINK.index("=") + 1, len(LINK)):
        with pytest.raises(al.AstarlabError, match="damaged"):
            al.loads(LINK[:length])


def test_an_altered_link_never_gives_another_scene():
    """A few bits of a zlib stream are padding, so not every change is damage."""
    original = al.loads(LINK)
    for at in range(LINK.index("=") + 1, len(LINK)):
        with suppress(al.AstarlabError):
            assert al.loads(f"{LINK[:at]}A{LINK[at + 1 :]}") == original


@pytest.mark.parametrize(
    "mailed", [f" <{LINK}>\r\n", f"{LINK[:70]}\n{LINK[70:]}", LINK.replace("-", "%2D")]
)
def test_a_link_survives_mail(mailed):
    assert al.loads(mailed) == al.load(GRID_FILE)


def test_an_address_without_a_scene_is_explained():
    with pytest.raises(al.AstarlabError, match="downloads nothing"):
        al.load("https://example.org/#example=maze81")


def test_a_link_may_not_unpack_without_limit():
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(bytes(2**20)) for _ in range(257)) + packer.flush()
    with pytest.raises(al.AstarlabError, match="more than the limit"):
        al.loads("#scene=" + base64.urlsafe_b64encode(packed).decode())


class Portals(al.Grid):
    def successors(self, node):
        return [*super().successors(node), ((0, 0), 1)]


def test_a_world_with_moves_of_its_own_is_not_saved_without_them(tmp_path):
    scene = al.Scene(Portals(3, 3), (0, 0), (2, 2))
    saves = [partial(al.save, path=tmp_path / f"a{suffix}") for suffix in (".json", ".txt", ".png")]
    for save in (al.dumps, link.pack, python_script, *saves):
        with pytest.raises(al.AstarlabError, match="`successors` method that you wrote"):
            save(scene)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "scene",
    [
        al.Grid(2, 2),
        al.Scene(al.Grid(2, 2), start=(5, 5)),
        al.Scene(al.Graph.from_edges([(frozenset(), "B")])),
    ],
)
def test_what_could_not_be_read_back_is_not_written(scene):
    with pytest.raises(al.AstarlabError):
        al.dumps(scene)


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path, old = tmp_path / "scene.json", al.load(GRAPH_FILE)
    al.save(old, path)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(al.AstarlabError, match="No space left"):
        al.save(replace(old, title="New"), path)
    assert al.load(path) == old
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("source", [GRID_FILE, LINK])
def test_solve_explains_the_costs_that_text_cannot_hold(source):
    status, out, _ = astarlab("solve", source, "--to", "0,1")
    assert status == 0
    assert out.splitlines()[:3] == ["S~#.", "G.~.", "~ marks other costs, from 0.25 to 12.5"]


def test_solve_uses_the_scenes_settings_unless_a_flag_overrides(tmp_path):
    def expanded(*flags):
        return json.loads(astarlab("solve", path, "--json", *flags).out)["expanded"]

    path = tmp_path / "scene.json"
    al.save(al.Scene(al.Grid(9, 9), (0, 0), (8, 8), al.Settings("astar", "zero")), path)
    assert expanded() == 81
    assert expanded("--heuristic", "manhattan") == 17
    assert expanded("--algorithm", "dijkstra") == 81


def test_solve_drops_a_saved_heuristic_that_the_new_goal_does_not_fit():
    status, _, err = astarlab("solve", GRAPH_FILE, "--to", "7")
    assert status == 0
    assert "heuristic 'table' does not apply" in err
    assert astarlab("solve", GRAPH_FILE, "--to", "7", "--heuristic", "table").status == 2
