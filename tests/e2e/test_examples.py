"""The examples give their known answers, and are drawn truly and legibly."""

import csv
from itertools import combinations

import pytest
from playwright.sync_api import expect

import astarlab as al
from support.data import EXAMPLES, GERMANY, ROMANIA


def rows(path):
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))[1:]


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def marked(name, symbols):
    lines = (EXAMPLES / name).read_text().splitlines()
    return {(x, y) for y, line in enumerate(lines) for x, c in enumerate(line) if c in symbols}


@pytest.mark.parametrize(
    ("title", "answer"),
    [
        ("Maze, 81×41", "Shortest path: 339 steps"),
        ("Barred maze", "Shortest path: 20 steps"),
        ("German cities", "Frankfurt 0 → Würzburg 111 → Ulm 294"),
        ("Romania", "Pitesti 317 → Bucharest 418"),
    ],
)
def test_each_example_in_the_menu_gives_its_answer(app, title, answer):
    app.reset()
    app.choose("Examples", title)
    app.says(answer)
    assert "#example=" in app.page.url


def test_the_maze_is_drawn_with_its_walls_and_its_path(app):
    app.example("maze81")
    cells = app.cells(81, 41)
    scene = al.load(EXAMPLES / "maze81.txt")
    path = al.solve(scene.world, scene.start, scene.goal).path
    # The discs of the start and the goal are larger than these cells.
    covered = {
        (x + i, y + j) for x, y in (path[0], path[-1]) for i in (-1, 0, 1) for j in (-1, 0, 1)
    }
    assert cells.showing("wall") - covered == marked("maze81.txt", "#") - covered
    assert cells.showing("path") - covered == set(path) - covered
    assert app.texts("#legend li") == ["expanded", "frontier", "path", "wall"]


def test_a_seed_gives_its_own_random_maze_every_time(app):
    app.example("random")
    cells, seed = app.cells(15, 7), app["#seed"].input_value()
    walls = cells.showing("wall")
    assert 15 < len(walls) < 50
    app.page.get_by_role("button", name="New random map").click()
    expect(app["#seed"]).not_to_have_value(seed)
    app.until(lambda: cells.showing("wall") != walls)
    app.enter("#seed", seed)
    app.until(lambda: cells.showing("wall"), walls)


@pytest.mark.parametrize(("name", "goal"), [("germany", "Linz"), ("romania", "Neamt")])
def test_the_table_gives_way_to_coordinates_when_the_goal_changes(app, name, goal):
    app.example(name)
    expect(app["#heuristic"]).to_have_value("table")
    app["#tool-goal"].click()
    app.mouse.click(*app.nodes()[goal])
    expect(app["#so-far"]).to_contain_text(f"→ {goal}")
    app.says("Shortest path")
    expect(app["#heuristic option:checked"]).to_contain_text("Auto")
    expect(app["#heuristic option[value=table]"]).to_be_disabled()


def test_cities_are_at_their_true_positions(app):
    app.example("germany")
    nodes, cities = app.nodes(), rows(GERMANY[1])
    from_west = [city[0] for city in sorted(cities, key=lambda city: float(city[2]))]
    from_north = [city[0] for city in sorted(cities, key=lambda city: -float(city[1]))]
    assert sorted(nodes, key=lambda name: nodes[name][0]) == from_west
    assert sorted(nodes, key=lambda name: nodes[name][1]) == from_north


@pytest.mark.parametrize("device", ["app", "phone"])
@pytest.mark.parametrize(("name", "files"), [("germany", GERMANY), ("romania", ROMANIA)])
def test_every_name_and_distance_shows_and_none_collide(request, device, name, files):
    app = request.getfixturevalue(device)
    app.example(name)
    roads, cities = map(rows, files)
    assert sorted(app.texts("#graph text.name")) == sorted(city[0] for city in cities)
    assert sorted(app.texts("#graph text.cost")) == sorted(road[2] for road in roads)
    labels = app.boxes("#graph text.name, #graph text.cost")
    assert [(a, b) for (a, p), (b, q) in combinations(labels, 2) if overlap(p, q)] == []
    [(_, (left, top, right, bottom))] = app.boxes("#map")
    for text, box in labels:
        assert left <= box[0] < box[2] <= right, text
        assert top <= box[1] < box[3] <= bottom, text


def test_the_canvas_is_sharp_on_a_dense_screen(phone):
    phone.example("maze81")
    image, box = phone.canvas(), phone["#canvas"].bounding_box()
    assert image.size == (round(box["width"] * 2), round(box["height"] * 2))
    # Any smoothing would blend the rim of each wall into its neighbours.
    cell = round(phone.cells(81, 41).size)
    assert phone.pixels("wall") == pytest.approx(len(marked("maze81.txt", "#")) * cell**2, rel=0.04)
