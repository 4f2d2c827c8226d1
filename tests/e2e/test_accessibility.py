"""axe-core in light and dark, the list of keys, and reduced motion."""

import pytest
from playwright.sync_api import expect

from support.axe import violations


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_axe_finds_no_violation_in_any_view(app, scheme):
    found = {}

    def check(view):
        if broken := violations(app):
            found[view] = broken

    app.page.emulate_media(color_scheme=scheme)
    app.example("barred")
    assert app.pixels("wall") > 0  # the canvas has the scheme's colours too
    app["#tool-cost"].click()
    app["#more summary"].click()
    app.enter("#width", "wide")
    check("a grid, its settings and a notice")
    app.example("romania")
    app.press("Home", ".", ".")
    check("a graph in mid-search")
    app["#tab-code"].click()
    app["#tool-node"].click()
    app.mouse.click(*app.nodes()["Sibiu"])
    app.enter("#node-name", "Hermannstadt")
    check("the code, and editing a node")
    app["#tab-frontier"].click()
    app["#map"].focus()
    app.press("k")
    expect(app["#edge-options"]).to_be_visible()
    for menu in ("Examples", "New", "Recent", "Export"):
        app.menu(menu)
        check(f"the {menu} menu, and editing an edge")
        app.press("Escape")
    for button in ("#share", "[data-do=help]"):
        app[button].click()
        check(f"the dialog of {button}")
        app.press("Escape")
    assert found == {}


def test_a_question_mark_lists_the_keys_and_escape_returns(app):
    app.example("barred")
    app["#map"].press("?")
    expect(app.page.get_by_role("dialog")).to_contain_text("Play or pause")
    app.press("Escape")
    expect(app["#map"]).to_be_focused()


@pytest.mark.parametrize(("wish", "moves"), [("reduce", False), ("no-preference", True)])
def test_nothing_is_animated_for_those_who_ask(app, wish, moves):
    app.page.emulate_media(reduced_motion=wish)
    app.example("barred")
    app.menu("Examples")
    app.frame()
    animated = app["body :visible"].evaluate_all("""elements => elements.filter(element => {
        const style = getComputedStyle(element);
        return style.animationName != "none" || parseFloat(style.transitionDuration) > 0;
    }).map(element => element.outerHTML.slice(0, 60))""")
    assert bool(animated) == moves, animated
