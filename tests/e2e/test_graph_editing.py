"""Entering and changing a graph, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect

# Each node's place and h. The h of A is admissible but not consistent, so C is reopened.
NODES = {
    "S": ((200, 400), 2),
    "A": ((400, 250), 4),
    "B": ((400, 550), 1),
    "C": ((600, 400), 1),
    "D": ((750, 600), 9),
    "G": ((850, 400), 0),
}
EDGES = [
    ("S", "A", 1),
    ("S", "B", 1),
    ("A", "C", 1),
    ("B", "C", 2),
    ("C", "G", 3),
    ("B", "D", 7),
    ("D", "G", 9),
]
ANSWER = "S 0 → A 1 → C 2 → G 5"
TRIANGLE = {
    "roads.csv": "from,to,km\nA,B,3\nB,C,4\nA,C,9\n",
    "cities.csv": "city,x,y\nA,0,0\nB,3,0\nC,3,4\n",
}


def describe_node(app, name, h):
    expect(app["#node-name"]).to_be_focused()
    app.keyboard.type(name)
    app.press("Tab")
    app.keyboard.type(str(h))
    app.press("Enter")


def price_edge(app, cost):
    expect(app["#edge-cost"]).to_be_focused()
    app.keyboard.type(str(cost))
    app.press("Enter")


def check_exercise(app):
    app.says(ANSWER)
    assert sorted(app.texts("#graph text.name")) == sorted(NODES)
    assert sorted(app.texts("#graph text.cost")) == sorted(str(cost) for *_, cost in EDGES)
    expect(app["#heuristic"]).to_have_value("table")


def open_triangle(app):
    app.open(TRIANGLE)
    app["#pick-start"].select_option(label="A")
    app["#pick-goal"].select_option(label="C")
    app.says("A 0 → B 3 → C 7")
    return app.nodes()


def between(a, b):
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def test_a_six_node_exercise_by_mouse_shows_its_reopened_node(app):
    app.example("barred")
    app.choose("New", "Blank graph")
    for name, (place, h) in NODES.items():
        app.mouse.click(*place)
        describe_node(app, name, h)
    app["#tool-edge"].click()
    for source, target, cost in EDGES:
        app.drag(NODES[source][0], NODES[target][0])
        price_edge(app, cost)
    check_exercise(app)
    for name, place in app.nodes().items():
        assert place == pytest.approx(NODES[name][0], abs=1)

    app.press("Home", *"....")
    expect(app["#sentence"]).to_contain_text("reopened C")
    assert list(app.nodes("reopened")) == ["C"]
    expect(app["#frontier-rows tr"].first).to_contain_text("reopened")
    expect(app["#legend"]).to_contain_text("reopened")


def test_a_six_node_exercise_by_keyboard_alone(app):
    def tab_to(selector):
        for _ in range(60):
            app.press("Tab")
            if app[selector].evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def go_to(name):
        nonlocal at
        app.press(*"j" * ((order.index(name) - order.index(at)) % len(order)))
        at = name

    order, at = list(NODES), "G"
    app.example("barred")
    tab_to("header summary:text-is('New')")
    app.press("Enter")
    tab_to("[data-do=blank][data-arg=graph]")
    app.press("Enter")
    tab_to("#map")
    for name, (_, h) in NODES.items():
        app.press("a")
        describe_node(app, name, h)
    app.press("l")
    for source, target, cost in EDGES:
        for end in (source, target):
            go_to(end)
            app.press("Enter")
        price_edge(app, cost)
    check_exercise(app)


def test_a_node_is_moved_renamed_and_deleted(app):
    x, y = open_triangle(app)["B"]
    app["#tool-node"].click()
    app.drag((x, y), (x - 60, y + 10))
    app.until(lambda: app.nodes()["B"], pytest.approx((x - 60, y + 10), abs=1))
    app.mouse.click(x - 60, y + 10)
    app.enter("#node-name", "A")
    expect(app["#notice"]).to_be_visible()
    app.enter("#node-name", "Bonn")
    app.says("A 0 → Bonn 3 → C 7")
    app.page.get_by_role("button", name="Delete node").click()
    app.says("A 0 → C 9")
    assert set(app.nodes()) == {"A", "C"}


def test_an_edge_is_repriced_made_one_way_and_erased(app):
    nodes = open_triangle(app)
    app["#tool-edge"].click()
    app.mouse.click(*between(nodes["A"], nodes["C"]))
    price_edge(app, 6)
    app.says("A 0 → C 6")
    app["#edge-direction"].select_option(label="C → A")
    app.says("A 0 → B 3 → C 7")
    expect(app["#graph .one-way"]).to_have_count(1)
    app["#tool-erase"].click()
    app.mouse.click(*between(nodes["A"], nodes["B"]))
    app.says("No path")
    assert sorted(app.texts("#graph text.cost")) == ["4", "6"]
