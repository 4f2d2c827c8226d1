import random
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import astarlab as al
from astarlab.formats.exports.script import needs_file, python_script
from astarlab.scenes.choices import with_usable_settings
from astarlab.scenes.scene import Code
from astarlab.search.frontier import TIES
from support.strategies import NODES, cells_of, cost_rows, edge_lists, places, repeatable

all_settings = st.builds(
    al.Settings,
    st.sampled_from(["auto", "auto", "astar", "dfs", "greedy", "weighted", "bidirectional", "jps"]),
    st.sampled_from([None, None, "manhattan", "table"]),
    st.sampled_from([None, 2.5]),
    st.sampled_from(list(TIES)),
    fewest_turns=st.booleans(),
    nearest=st.booleans(),
    waypoints=st.booleans(),
)


def run(scene, **options):
    names = {"print": lambda *_: None}
    exec(python_script(scene, **options), names)
    return names


def assert_reproduced(scene):
    names, agent = run(scene), scene.settings.agent
    if scene.goals:
        assert names["result"] == al.solve(
            scene.world, scene.start, scene.goal, **vars(scene.settings)
        )
    else:
        assert names["distances"] == al.distances_from(scene.world, scene.start, agent=agent)


@repeatable
@given(cost_rows(), st.sampled_from([4, 8]), st.sampled_from(["avoid", "cut"]), st.data())
def test_grids(rows, moves, corners, data):
    grid = al.Grid.from_rows(rows, {c: c for r in rows for c in r}, moves=moves, corners=corners)
    cells = data.draw(st.lists(cells_of(rows), min_size=2, max_size=4))
    ends = [cell for cell in cells if grid[cell] != al.WALL]
    assume(ends)
    scene = al.Scene(grid, ends[0], settings=data.draw(all_settings)).with_goals(ends[1:])
    assert run(with_usable_settings(scene))["world"] == grid
    assert_reproduced(with_usable_settings(scene))


@repeatable
@given(edge_lists, st.sampled_from([None, True, False]), st.booleans(), all_settings, st.data())
def test_graphs(edges, directed, geographic, settings, data):
    graph = al.Graph(geographic=geographic)
    for source, target, cost, one_way in edges:
        graph.add_edge(source, target, cost, directed=one_way if directed is None else directed)
    if data.draw(st.booleans()):
        for node in NODES:
            graph.add_node(node, data.draw(places))
    nodes = st.sampled_from(list(graph.nodes))
    start, *goals = data.draw(st.lists(nodes, min_size=1, max_size=3))
    graph.set_table(data.draw(st.dictionaries(nodes, st.integers(0, 30))), *goals[:1])
    assert_reproduced(
        with_usable_settings(al.Scene(graph, start, settings=settings).with_goals(goals))
    )


@pytest.mark.parametrize("goal", [(4, 0), None])
def test_an_agent(goal):
    grid = al.Grid.from_text("......\n...#..\n......\n......")
    assert_reproduced(al.Scene(grid, (0, 0), goal, al.Settings(agent=2)))


def test_a_larger_map_is_packed_and_runs_in_a_process_of_its_own(tmp_path):
    script = python_script(al.Scene(al.Grid(100, 60), (0, 0), (99, 59)))
    assert "#scene=" in script
    assert "algorithm" not in script
    (tmp_path / "mine.py").write_text(script, encoding="utf-8")
    assert "cost: 158" in subprocess.check_output([sys.executable, tmp_path / "mine.py"], text=True)


def test_a_map_too_large_for_a_link_is_read_from_its_file(tmp_path, monkeypatch):
    chance = random.Random(1)
    grid = al.Grid.from_matrix([chance.choices(range(1, 10), k=300) for _ in range(300)])
    scene = al.Scene(grid, (0, 0), (9, 9))
    assert needs_file(scene)
    assert not needs_file(replace(scene, world=al.Grid(300, 300)))
    monkeypatch.chdir(tmp_path)
    al.save(scene, "scene.json")
    assert_reproduced(scene)


@pytest.mark.parametrize("name", ['\'"""\n1/0 #', "\\", "coding: utf-7", "Ulm\u2028\r1/0"])
def test_names_stay_text(name):
    scene = al.Scene(al.Graph.from_edges([(name, (1,), 2)]), name, (1,), title=name)
    names = run(scene)
    assert (names["__doc__"], names["result"].path) == (name, [name, (1,)])


def test_a_node_without_a_literal_is_refused():
    with pytest.raises(al.AstarlabError, match="cannot hold"):
        python_script(al.Scene(al.Graph.from_edges([("A", object())]), "A", "A"))


def test_code_is_included_only_when_used_and_asked_for():
    code = "def heuristic(node, goal):\n    return 0\n"
    scene = al.Scene(
        al.Grid(4, 4),
        (0, 0),
        (3, 3),
        al.Settings("astar"),
        code=Code({"heuristic": code}, is_used=True),
    )
    assert run(scene, with_code=True)["result"].expanded == 16
    assert "def " not in python_script(scene)
    assert "def " not in python_script(replace(scene, code=scene.code.unused()), with_code=True)
