"""`audit`, `compare`, and what `solve` explains."""

import json
from dataclasses import replace

import pytest

import astarlab as al
from astarlab.scenes.scene import Code
from support.command import astarlab

MANHATTAN = ("--moves", 8, "--heuristic", "manhattan")


@pytest.fixture
def maze(tmp_path):
    def written(text="....G/...../.#.../S...."):
        (tmp_path / "maze.txt").write_text(text.replace("/", "\n"))
        return tmp_path / "maze.txt"

    return written


def test_audit_fails_a_heuristic_that_overestimates(maze):
    assert astarlab("audit", maze(), "--moves", 8).status == 0
    status, out, _ = astarlab("audit", maze(), *MANHATTAN)
    assert status == 1 and out.startswith("Not admissible")
    report = json.loads(astarlab("audit", maze("../.G"), *MANHATTAN, "--json").out)
    assert report["overestimates"] == [{"node": [0, 0], "h": 2, "distance": 2**0.5}]


def test_audit_names_a_bad_goal(maze):
    status, _, err = astarlab("audit", maze(), "--to", "1,2")
    assert (status, err) == (2, "astarlab: goal (1,2) is in a wall\n")


def test_compare_gives_each_algorithm_its_own_options(maze):
    status, out, _ = astarlab("compare", maze("S5G/..."), "--weight", 9, "--ties", "name", "--json")
    costs = {row["algorithm"]: row["cost"] for row in json.loads(out)}
    assert (status, costs["astar"], costs["weighted"]) == (0, 4, 6)
    assert "jps" not in costs


def test_compare_without_a_path(maze):
    status, out, _ = astarlab("compare", maze("S#G"), "--json")
    assert status == 1 and {row["cost"] for row in json.loads(out)} == {None}
    status, out, _ = astarlab("compare", maze(), "--limit", 1)
    assert status == 3 and "gave up" in out


def test_compare_prints_names_as_they_are(tmp_path):
    file = tmp_path / "scene.json"
    al.save(al.Scene(al.Graph.from_edges([("[/b]", "[red]:x:", 2)]), "[/b]", "[red]:x:"), file)
    out = astarlab("compare", file).out
    assert out.startswith("From [/b] to [red]:x:\n") and "Dijkstra" in out


def test_solve_gives_a_verdict_only_where_nothing_is_promised(maze):
    assert "hortest" not in astarlab("solve", maze(), "--moves", 8).out
    *_, summary, cause = astarlab("solve", maze(), *MANHATTAN).out.splitlines()
    assert summary == "10.1% longer than the shortest"
    assert cause.startswith("The Manhattan heuristic overestimates at")


def test_solve_explains_no_path_after_the_drawing(maze):
    status, out, _ = astarlab("solve", maze("S.#G"))
    assert status == 1 and out.startswith("S.#G\n")
    assert out.endswith("Removing 1 wall, the fewest possible, opens a way: (2,0).\n")


@pytest.mark.parametrize("command", ["solve", "audit", "compare"])
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_scenes_code_is_never_run(tmp_path, command, flags):
    file, mark = tmp_path / "scene.json", tmp_path / "ran"
    code = f"open({str(mark)!r}, 'w').close()\ndef heuristic(node, goal):\n    return 99\n"
    al.save(replace(al.loads("S..G"), code=Code({"heuristic": code}, is_used=True)), file)
    assert al.load(file).code.text == code
    status, _, err = astarlab(command, file, *flags)
    assert status == 0 and not mark.exists()
    assert "its code is never run here, so the default heuristic is used in its place" in err


def test_audit_gives_the_range_of_h(tmp_path):
    graph = al.Graph.from_edges([("S", "B", 2), ("B", "G", 5)], directed=True, table={"S": 6})
    al.save(al.Scene(graph, "S", "G", al.Settings(heuristic="table")), file := tmp_path / "a.json")
    assert "h is consistent for 4 ≤ h(B) ≤ 5." in astarlab("audit", file, "--h-range", "B").out
    found = json.loads(astarlab("audit", file, "--h-range", "S", "--json").out)
    assert found["h_range"] == {"admissible": [0, 7], "consistent": [0, 2]}
