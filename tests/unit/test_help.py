"""Each public name explains itself in `help()`, and each value prints in one short line."""

import inspect
import re
from typing import get_args, get_type_hints

import pytest

import astarlab as al
from support.data import EXAMPLES

CALLABLE = [name for name in al.__all__ if callable(getattr(al, name))]
MADE_BY_OTHERS = {"AstarlabError", "DistanceField", "ShortestPaths", "Settings"}


@pytest.mark.parametrize(
    "thing",
    [
        *(getattr(al, name) for name in CALLABLE),
        al.Grid.from_matrix,
        al.Grid.from_text,
        al.Graph.from_edges,
    ],
    ids=lambda thing: thing.__name__,
)
def test_help_has_each_parameter_and_an_example(thing):
    text = inspect.cleandoc(thing.__doc__).partition(">>> ")
    assert text[2], "there is no example"
    if thing.__name__ not in MADE_BY_OTHERS:
        words = set(re.findall(r"\w+", text[0]))
        assert set(inspect.signature(thing).parameters) - {"options"} <= words


@pytest.mark.parametrize("function", [al.solve, al.load])
def test_help_lists_the_options(function):
    [options] = get_args(get_type_hints(function)["options"])
    assert set(options.__annotations__) <= set(re.findall(r"\w+", function.__doc__))


def test_each_repr_is_one_short_line():
    scene, graph = al.load(EXAMPLES / "maze81.txt"), al.load(EXAMPLES / "romania-roads.csv").world
    asked = scene.world, scene.start, scene.goal
    result = scene.solve(trace=True)
    values = [
        *(scene, scene.settings, scene.world, graph, graph.edges[0], al.HexGrid(2, 2)),
        *(al.SlidingPuzzle(), al.StateSpace(lambda n: []), al.prepare(scene.world)),
        *(al.begin(*asked), scene.world.view([scene.goal])),
        *(result, result.trace, next(iter(result.trace)), al.distance_field(*asked[:2])),
        *(
            al.shortest_paths(*asked),
            al.verdict(*asked, "dfs"),
            al.compare(*asked, only=["bfs"])[0],
        ),
        al.audit(scene.world, scene.goal, lambda cell, goal: 999),
        al.why_no_path(al.Grid.from_text("S" + "." * 99 + "#G"), (0, 0), (101, 0)),
        al.check_search(lambda *_: None),
        al.AmbiguousError("either", "wall", ["0", "1"]),
    ]
    classes = [each for name in CALLABLE if inspect.isclass(each := getattr(al, name))]
    assert [each for each in classes if not any(isinstance(v, each) for v in values)] == []
    for text in map(repr, values):
        assert len(text) <= 100 and "\n" not in text and " at 0x" not in text, text
    assert len(graph) == len(list(graph)) == 20
