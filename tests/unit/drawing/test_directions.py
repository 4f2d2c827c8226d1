"""The order and direction of a tour, and the arrows on one-way streets."""

import re
from dataclasses import replace

import pytest

import astarlab as al
from astarlab.drawing.camera import Camera
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Marks, Numbers


def row_of_nodes(count, edges=lambda a, b: [(a, b, 1)], directed=False):
    pairs = [edge for x in range(count - 1) for edge in edges((x, 0), (x + 1, 0))]
    graph = al.Graph.from_edges(pairs, directed=directed)
    for x in range(count):
        graph.add_node((x, 0), (x, 0))
    return graph


def drawn(world, marks, scale=100):
    return drawing_of(world).picture(marks, Camera(scale=scale, left=50, top=200), LIGHT)


def parts(picture, role):
    """The numbers in each piece of an outline."""
    outline = "".join(shape.outline for shape in picture.shapes if shape.role == role)
    return [list(map(float, re.findall(r"-?[\d.]+", part))) for part in outline.split("M")[1:]]


def ends(picture):
    return [label.text for label in picture.labels if label.role == "end"]


PATH = [(x, 0) for x in (2, 1, 0, 1, 2, 3, 4)]
TOUR = Marks((2, 0), [(4, 0), (0, 0), (1, 0)], path=PATH, is_tour=True)
WORLDS = [al.Grid(5, 1), al.HexGrid(5, 1), row_of_nodes(5), row_of_nodes(500)]


@pytest.mark.parametrize("world", WORLDS, ids=repr)
def test_the_goals_of_a_finished_tour_are_numbered_by_first_visit(world):
    assert ends(drawn(world, TOUR)) == list("S321")
    assert ends(drawn(world, replace(TOUR, finished=False))) == list("SGGG")
    assert ends(drawn(world, replace(TOUR, is_tour=False))) == list("SGGG")


@pytest.mark.parametrize("world", WORLDS, ids=repr)
def test_the_way_out_and_the_way_back_have_a_lane_each(world):
    picture = drawn(world, TOUR)
    _, middle = picture.camera.to_screen(*drawing_of(world).point((0, 0)))
    heads = {(x > base_x, y > middle) for x, y, base_x, *_ in parts(picture, "direction")}
    assert heads == {(True, True), (False, False)}  # eastwards below, and westwards above


@pytest.mark.parametrize("world", WORLDS, ids=repr)
@pytest.mark.parametrize("path", [[], PATH[:1], PATH])
def test_a_tour_may_be_shorter_than_a_pixel(world, path):
    assert not parts(drawn(world, replace(TOUR, path=path), scale=0.1), "direction")


def test_the_numbers_in_cells_do_not_hide_a_finished_tour():
    marks = replace(TOUR, numbers=lambda _: Numbers(1, 1, 2, None, False, False))
    for finished in (True, False):
        labels = drawn(WORLDS[0], replace(marks, finished=finished)).labels
        assert any(label.role == "f" for label in labels) != finished


def test_a_result_draws_a_tour_as_one():
    for visit_all in (True, False):
        result = al.solve(WORLDS[0], TOUR.start, set(TOUR.goals), visit_all=visit_all)
        assert ('class="direction"' in result._repr_svg_()) == visit_all


def test_one_way_streets_get_arrows_when_there_is_room():
    westwards = row_of_nodes(500, lambda a, b: [(b, a, 1)], directed=True)
    assert not parts(drawn(westwards, Marks(), scale=2), "one-way")
    for scale in (12, 100):
        arrows = parts(drawn(westwards, Marks(), scale), "one-way")
        assert 5 < len(arrows) < 20
        assert all(y == 200 and dx < 0 == dy for _, y, dx, dy, *_ in arrows)


def test_two_way_streets_get_no_arrows():
    opposite_edges = row_of_nodes(500, lambda a, b: [(a, b, 1), (b, a, 1)], directed=True)
    for graph in (row_of_nodes(500), opposite_edges):
        assert not parts(drawn(graph, Marks()), "one-way")
