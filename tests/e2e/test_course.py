"""Learn: each task is failed and then done through the page, as a reader would."""

import os
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from support.axe import violations
from support.page_driver import PageDriver

PICTURES = os.environ.get("COURSE_PICTURES")  # a folder, for a look at each chapter


def open_chapter(app, number):
    app.page.evaluate("number => location.hash = `learn=${number}`", number)
    expect(app["#chapters"]).to_have_value(str(number))
    app["[data-do=start-over]"].click()
    settled(app)


def settled(app):
    app.frame()
    expect(app["#status"]).not_to_contain_text("Searching")
    expect(app["#status"]).not_to_be_empty()
    app.page.wait_for_timeout(150)
    app.frame()


def by_keyboard(app, *keys):
    app["#map"].focus()
    app.press(*keys)


def set_h(app, node, h):
    app["#map"].scroll_into_view_if_needed()
    app.mouse.click(*app.nodes()[node])
    expect(app["#node-h"]).to_be_focused()
    app.enter("#node-h", h)


def set_cost(app, a, b, cost):
    app["#map"].scroll_into_view_if_needed()
    ends = app.nodes()
    app.mouse.click(*((p + 2 * q) / 3 for p, q in zip(ends[a], ends[b], strict=True)))
    app.enter("#edge-cost", cost)


def stroke(app, size, *cells):
    app["#map"].scroll_into_view_if_needed()
    box = app["#map"].bounding_box()
    side = min((box["width"] - 24) / size[0], (box["height"] - 24) / size[1])
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    app.drag(
        *(
            [at + (n + 0.5 - of / 2) * side for at, n, of in zip(middle, cell, size, strict=True)]
            for cell in cells
        )
    )


def seek(app, step):
    app["#scrub"].fill(str(step))


def pick(app, nodes):
    for node in nodes:
        app["#practice-rows"].get_by_role("button", name=node).click()
        expect(app["#practice-rows"].get_by_role("button", name=node)).to_have_count(0)


def write(app, *changes):
    text = app["#editor"].evaluate("editor => editor.value")
    for old, new in list(pairwise(changes))[::2]:
        assert old in text
        text = text.replace(old, new)
    app[".cm-content"].fill(text)
    app["#check-search"].click()
    expect(app["#search-check > p"].first).to_have_class(re.compile("good|bad"), timeout=30_000)


GAPS = (
    "if False:",
    "if is_goal(node):",
    "new_g = 0",
    "new_g = g + cost",
    "new_f = 0",
    "new_f = new_g",
)
# For each chapter: a wrong attempt, a part of its hint, and then the right one.
TASKS = {
    1: (
        lambda app: set_cost(app, "B", "D", 5),
        "not the cheapest",
        lambda app: set_cost(app, "B", "D", 1),
    ),
    2: (lambda app: app["#last"].click(), "already expanded", lambda app: seek(app, 52)),
    3: (
        lambda app: stroke(app, (11, 7), (5, 0), (6, 0)),
        "Both cost the same",
        lambda app: stroke(app, (11, 7), (5, 3), (6, 3)),
    ),
    4: (
        lambda app: stroke(app, (13, 9), (2, 0), (3, 0)),
        "upright wall",
        lambda app: stroke(app, (13, 9), (8, 3), (8, 5)),
    ),
    5: (
        lambda app: stroke(app, (15, 11), (7, 5), (8, 5)),
        "behind the cup",
        lambda app: stroke(app, (15, 11), (8, 5), (11, 5)),
    ),
    6: (lambda app: pick(app, "SA"), "not ended yet", lambda app: pick(app, "BDG")),
    7: (
        lambda app: set_h(app, "D", 20),
        "still finds",
        lambda app: [set_h(app, "D", 2), set_h(app, "A", 9)],
    ),
    8: (lambda app: set_h(app, "A", 4), "drops too fast", lambda app: set_h(app, "A", 2)),
    9: (
        lambda app: app["#heuristic"].select_option("misplaced"),
        "closer to the true",
        lambda app: app["#heuristic"].select_option("manhattan"),
    ),
    10: (
        lambda app: write(app, *GAPS),
        "without h",
        lambda app: write(app, "new_f = new_g", "new_f = new_g + heuristic(child)"),
    ),
}


@pytest.mark.parametrize("device", ["app", "phone"])
@pytest.mark.parametrize("number", TASKS)
def test_each_task_is_failed_and_then_done(request, device, number):
    app, (wrong, hint, right) = request.getfixturevalue(device), TASKS[number]
    open_chapter(app, number)
    if PICTURES:
        app.page.set_viewport_size(
            {"width": 1366, "height": 768} if device == "app" else app.page.viewport_size
        )
        settled(app)
        app.page.screenshot(path=f"{PICTURES}/{device}-{number}.png", full_page=True)
    app["#check-task"].click()
    expect(app["#task-says"]).to_have_class("hint")
    wrong(app)
    settled(app)
    app["#check-task"].click()
    expect(app["#task-says"]).to_contain_text(hint)
    app.page.emulate_media(color_scheme="dark" if device == "phone" else "light")
    assert violations(app) == []
    assert app.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    right(app)
    settled(app)
    app["#check-task"].click()
    expect(app["#task-says"]).to_contain_text("Well done")
    expect(app["#recent"]).to_contain_text("What you edit is kept here")


def test_a_first_visit_by_keyboard_with_a_reload_and_the_way_back(visit):
    app = PageDriver(visit())
    expect(app["#welcome"]).to_be_visible()
    assert violations(app) == []
    app.enter("#title", "My own maze")
    app["#welcome [data-do=learn]"].press("Enter")
    expect(app["#chapter-title"]).to_be_focused()
    by_keyboard(app, "j")
    expect(app["#cursor-spoken"]).to_contain_text(re.compile(r"edges: to \w, cost \d; to"))
    while "from B to D" not in app.texts("#cursor-spoken")[0]:
        on_b = "Edge" in app.texts("#cursor-spoken")[0] or app.texts("#cursor-spoken")[
            0
        ].startswith("B")
        by_keyboard(app, "k" if on_b else "j")
    app.enter("#edge-cost", 1)
    app["#check-task"].press("Enter")
    expect(app["#task-says"]).to_contain_text("Well done")
    app["#next-chapter"].press("Enter")
    expect(app["#chapter-title"]).to_have_text("The frontier")

    app.page.reload()
    expect(app["#chapters"]).to_contain_text("1. A map is a graph ✓", timeout=30_000)
    assert app.page.url.endswith("#learn=2")
    app["#further button"].first.click()
    expect(app["#title"]).to_have_value("Breadth against depth")
    app["#open-course"].click()
    expect(app["#chapter-title"]).to_have_text("The frontier")
    expect(app["#welcome"]).to_be_hidden()


def test_a_link_opens_a_chapter_and_the_menu_of_examples_fits(visit):
    app = PageDriver(visit("learn=3", viewport={"width": 1366, "height": 650}))
    expect(app["#chapter-title"]).to_have_text("Costs, and Dijkstra")
    expect(app["#check-task"]).to_be_in_viewport()
    app.menu("Examples")
    expect(app["#examples button"].last).to_be_in_viewport(ratio=1)
