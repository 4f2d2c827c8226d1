"""`settings=`, `scene.solve`, and the ways to give several goals."""

import dataclasses
import pickle
from typing import get_args, get_type_hints

import pytest

import astarlab as al
from astarlab.formats.choosing import FORMATS
from astarlab.formats.options import PROFILES, FormatName, LoadOptions, Options
from astarlab.scenes.generators import GENERATORS
from astarlab.search.frontier import TIES, Ties
from astarlab.solver import conventions, settings
from astarlab.solver.algorithms import ALGORITHM_NAMES
from astarlab.solver.heuristics import HEURISTICS
from astarlab.worlds.grid.steps import CORNERS, Corners

SCENE = al.loads("S9G\n...")
ASKED = SCENE.world, SCENE.start, SCENE.goal


@pytest.mark.parametrize(
    ("literal", "table"),
    [
        (settings.AlgorithmName, ALGORITHM_NAMES),
        (settings.HeuristicName, HEURISTICS),
        (settings.CourseName, conventions.COURSES),
        (settings.RepeatsName, conventions.REPEATS),
        (settings.GoalTestName, conventions.GOAL_TESTS),
        (Ties, TIES),
        (Corners, CORNERS),
        (FormatName, FORMATS),
        (get_args(get_type_hints(LoadOptions)["profile"])[0], PROFILES),
        (get_type_hints(al.generate)["kind"], GENERATORS),
    ],
)
def test_a_type_lists_the_names_of_its_table(literal, table):
    assert list(get_args(literal)) == list(table)


def test_the_typed_options_are_the_real_ones():
    fields = [field.name for field in dataclasses.fields(al.Settings)]
    assert fields == list(settings.SETTINGS)
    assert {*settings.SolveOptions.__annotations__} == {*fields[2:], "settings", "limit", "trace"}
    assert list(LoadOptions.__annotations__) == list(vars(Options()))


def test_keywords_go_over_settings():
    greedy = al.Settings("greedy", "manhattan")
    scene = dataclasses.replace(SCENE, settings=greedy)
    assert scene.solve().cost == al.solve(*ASKED, settings=greedy).cost == 10
    assert (
        scene.solve(algorithm="astar").cost == al.solve(*ASKED, "astar", settings=greedy).cost == 4
    )
    assert scene.solve(heuristic="zero") == al.solve(*ASKED, "greedy", "zero")
    assert scene.solve(**al.verdict(*ASKED, settings=greedy).fix).cost == 4
    assert scene.solve(limit=1).limited
    table = al.Settings(heuristic="table")
    assert al.solve(*ASKED, heuristic=None, settings=table).cost == 4
    assert al.tree_svg(*ASKED, settings=greedy) == al.tree_svg(*ASKED, "greedy")
    [row] = al.compare(*ASKED, only=["astar"], settings=al.Settings(heuristic="zero"))
    assert row.expanded == al.solve(*ASKED, "astar", "zero").expanded


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: al.Settings("astr"), "unknown algorithm 'astr'"),
        (lambda: al.solve(*ASKED, movs=8), "unknown setting 'movs'"),
        (lambda: al.solve(*ASKED, settings={"agent": 2}), "must be a Settings"),
        (lambda: al.loads("...").solve(), "there is no start"),
        (lambda: al.solve(*ASKED[:2], [9, 9]), r"\(9,9\) is off"),
        (lambda: al.solve(*ASKED[:2], [(1, 1), (9, 9)]), r"\(9,9\) is off"),
        (lambda: al.solve(al.Graph.from_edges([(1, 2)]), 1, (8, 9)), r"\(8, 9\) is not in"),
    ],
)
def test_a_slip_is_named(call, words):
    with pytest.raises(al.AstarlabError, match=words):
        call()


@pytest.mark.parametrize(
    "kind", [list, tuple, frozenset, lambda nodes: dict.fromkeys(nodes).keys()]
)
@pytest.mark.parametrize(
    ("world", "start", "goals"),
    [
        (al.Grid(6, 2), (2, 0), [(5, 1), (0, 0)]),
        (al.HexGrid(6, 2), (2, 0), [(5, 1)]),
        (al.Graph.from_edges([(1, 2, 5), (1, 3, 2), (3, 4)]), 1, [2, 4]),
        (al.Graph.from_edges([("A", "B", 5), ("A", "C", 2)]), "A", ["B", "C"]),
    ],
)
def test_a_list_or_a_tuple_is_several_goals_everywhere(world, start, goals, kind):
    def answers(goal):
        best = al.solve(world, start, goal)
        return (
            best.path,
            al.Scene(world, start, goal).solve().path,
            al.loads(al.dumps(al.Scene(world, start, goal))).solve().path,
            al.prepare(world).solve(start, goal).cost,
            dict(al.distance_field(world, goal)),
            dict(al.distance_field(world, goal, outward=True)),
            al.shortest_paths(world, start, goal).count,
            al.verdict(world, start, goal, "dijkstra").summary,
            al.audit(world, goal).lines(),
            al.why_no_path(world, start, goal),
            al.check_path(world, best.path, start, goal),
            al.compare(world, start, goal, only=["bidirectional"])[0].cost,
        )

    assert answers(kind(goals)) == answers(set(goals))


def test_a_tuple_that_is_a_node_is_one_goal():
    graph = al.Graph.from_edges([(1, 2), (2, (1, 2))])
    assert al.solve(graph, 1, (1, 2)).cost == 2
    assert al.solve(graph, 1, [1, 2]).cost == 0


def test_several_goals_where_there_is_no_map():
    def steps(n):
        return [(n + 1, 1)]

    assert al.astar(1, [9, 4], steps).cost == al.solve(al.StateSpace(steps), 1, [9, 4]).cost == 3
    puzzle = al.SlidingPuzzle(3)
    near, far = (puzzle.shuffled(seed=1, moves=moves) for moves in (2, 9))
    assert al.solve(puzzle, puzzle.solved, (far, near)).cost == 2


def test_limit_raises_the_cap_on_all_shortest_paths(monkeypatch):
    monkeypatch.setattr("astarlab.worlds.problems.state_space.OpenSpace.max_generated", 50)
    line = al.StateSpace(lambda n: [(n + 1, 1)])
    for limit in (None, 20):
        with pytest.raises(al.AstarlabError, match="raise `limit`"):
            al.shortest_paths(line, 0, 60, limit=limit)
    assert al.shortest_paths(line, 0, 60, limit=100).count == 1


def test_a_scene_and_its_result_can_be_pickled():
    assert pickle.loads(pickle.dumps(SCENE)).solve() == pickle.loads(pickle.dumps(SCENE.solve()))
