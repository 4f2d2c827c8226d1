"""The page on a phone, by fingers alone."""

import pytest
from playwright.sync_api import expect

from support.page_driver import BLANK_GOAL, BLANK_SIZE

OVERFLOWING = """() => [...document.querySelectorAll("#app *, dialog[open], dialog[open] *")]
    .filter(element => element.checkVisibility() && !element.closest("svg, #code *, .spoken"))
    .filter(element => {
        const {left, right, width} = element.getBoundingClientRect();
        return width && (left < -0.5 || right > 390.5);
    })
    .map(element => element.outerHTML.slice(0, 80))"""


def test_a_finger_paints_without_gaps_and_drags_the_goal(phone):
    cells = phone.blank_grid()
    phone.touch([cells.at(15, 0), cells.at(15, 19)])
    phone.says("No path")
    assert cells.showing("wall") == {(15, y) for y in range(20)}
    phone.touch([cells.at(*BLANK_GOAL), cells.at(20, 10), cells.at(12, 10)])
    phone.says("path: 6 steps")
    phone["#undo"].tap()
    phone.says("No path")


def test_two_fingers_zoom_and_paint_nothing(phone):
    cells = phone.blank_grid()
    x, y = cells.at(15, 4)
    phone.touch([(x - gap, y) for gap in (100, 80, 60)], [(x + gap, y) for gap in (100, 80, 60)])
    assert phone.cells(*BLANK_SIZE).size == pytest.approx(cells.size * 0.6, rel=0.03)
    assert phone.pixels("wall") == 0
    assert phone.page.evaluate("visualViewport.scale") == 1
    phone["#fit"].tap()
    assert phone.cells(*BLANK_SIZE).size == cells.size


def test_a_tap_inspects_a_node_and_a_swipe_pans(phone):
    phone.example("romania")
    x, y = phone.nodes()["Sibiu"]
    phone.touch([(x, y)])
    expect(phone["#sentence"]).to_contain_text("Expanded Sibiu")
    expect(phone["#tooltip"]).to_contain_text("f 393")
    phone.touch([(x, y), (x + 20, y + 10), (x + 40, y + 30)])
    assert phone.nodes()["Sibiu"] == pytest.approx((x + 40, y + 30), abs=1)


def test_fingers_build_a_graph(phone):
    phone.reset()
    phone["#tool-node"].tap()
    places = [(80, 200), (300, 320)]
    for place in places:
        phone.touch([place])
    phone["#tool-edge"].tap()
    phone.touch([places[0], (200, 250), places[1]])
    phone.enter("#edge-cost", 7)
    phone.says("A 0 → B 7")
    assert phone.page.evaluate(OVERFLOWING) == []


@pytest.mark.parametrize(
    ("name", "controls"),
    [("random", ["#more summary", "#tool-cost"]), ("romania", ["#tool-edge", "#tab-code"])],
)
def test_nothing_overflows(phone, name, controls):
    def check():
        phone.frame()
        assert phone.page.evaluate(OVERFLOWING) == []
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 390

    phone.example(name)
    check()
    for selector in controls:
        phone[selector].tap()
        check()
    for summary in phone["header summary"].all():
        summary.tap()
        check()
    for selector in ("#share", "[data-do=help]"):
        phone[selector].tap()
        check()
        phone["dialog[open]"].get_by_role("button", name="Close").tap()
