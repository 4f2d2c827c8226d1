"""h beside the nodes of a small graph, and edges from a node to itself."""

import math
from itertools import combinations

import pytest

import astarlab as al
from astarlab.analysis.worksheet import worksheet
from astarlab.drawing.camera import Camera
from astarlab.drawing.graph.graph_plan import plan
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.labels import box_at, text_width
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Marks, Numbers
from astarlab.solver.heuristics import estimator
from support.app_driver import Driver

SIZES = [(990, 660), (700, 500), (390, 382)]
LESSONS = ["closed-set", "deepening", "early-goal", "reopening", "tree-search"]


def labels(graph, marks, size=SIZES[0]):
    drawing = drawing_of(drawing_of(graph).laid_out())
    return drawing.picture(marks, drawing.fit(Camera(*size)), LIGHT).labels


def notes(*question):
    return [label.text for label in labels(*question) if label.role in ("sum", "estimate")]


@pytest.mark.parametrize("example", ["romania", "germany", *LESSONS])
@pytest.mark.parametrize("size", SIZES)
def test_every_node_shows_its_h_and_no_texts_overlap(example, size):
    scene = Driver(f"example={example}").scene
    h = estimator(scene.world, scene.goals, scene.settings.heuristic)
    marks = Marks(estimates={node: h(node) for node in scene.world.nodes})
    assert sorted(notes(scene.world, marks, size)) == sorted(
        f"h={value:g}" for value in marks.estimates.values()
    )
    shown = labels(scene.world, marks, size)
    boxes = [box_at((at.x, at.y), text_width(at.text, at.size), at.size) for at in shown]
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize(
    ("g", "h", "f", "text"),
    [
        (2, 5, 7, "2+5=7"),
        (2, 0, 2, "2+0=2"),
        (0.1, 0.2, 0.3, "0.1+0.2=0.3"),
        (1, 0.25, 1.25, "1+0.25=1.25"),
        (2, math.inf, math.inf, "2+∞=∞"),
        (2, 5, 5, "h=5"),  # greedy
        (2, 5, 12, "f=12 h=5"),  # weighted
        (2, 5, math.nan, "g=2 h=5"),  # in an exercise
    ],
)
def test_a_reached_node_shows_h_once(g, h, f, text):
    known = {"A": Numbers(g, h, f, None, True, False)}
    marks = Marks(numbers=known.get, estimates={"A": h, "B": math.inf})
    assert sorted(notes(al.Graph.from_edges([("A", "B", 1)]), marks)) == sorted([text, "h=∞"])


def test_a_worksheet_has_on_its_map_only_the_h_that_it_uses():
    scene = Driver("example=romania").scene
    assert ">h=366<" in worksheet(scene)
    assert ">h=366<" not in worksheet(scene, lambda node, goal: len(node))


@pytest.mark.parametrize("size", SIZES)
def test_a_loop_has_its_cost_and_can_be_chosen(size):
    graph = al.Graph.from_edges([("A", "A", 3), ("A", "A", 12.5), ("A", "B", 1), ("A", "C", 1)])
    for node, position in {"A": (0, 0), "B": (0, 1), "C": (0, -1)}.items():
        graph.add_node(node, position)
    assert {"3", "12.5"} <= {label.text for label in labels(graph, Marks(), size)}
    where = plan(graph, drawing_of(graph).fit(Camera(*size)))
    for index in (0, 1):
        tip = where.curves[index].at(0.5)
        assert where.edge_near(*tip, 3) == index
        assert abs(tip[0] - where.at["A"][0]) > 3 * where.end_radius  # clear of A and its edges
