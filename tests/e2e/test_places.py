""" "Load a place" in the real page, against a stand-in for both services."""

import re

import pytest
from playwright.sync_api import expect

from astarlab.site import runtime
from astarlab.site.build import build
from astarlab.site.files import Site
from browser import axe_source, running, served, wait_until_ready
from support.map_services import (
    CORS,
    DROP,
    DUPLICATE_QUERY,
    HOLD,
    NOT_ACCEPTABLE,
    TOWN,
    StandIn,
    encoded,
)
from support.page_driver import PageDriver

RETRY_AFTER = CORS | {"Access-Control-Expose-Headers": "Retry-After"}
SHORT_DEADLINES = "() => { AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 200) }"
VIOLATIONS = """async () => {
    document.getAnimations().forEach(animation => animation.cancel());  // to their final colours
    const {violations} = await axe.run("#place-dialog", {preload: false});
    return violations.flatMap(({id, nodes}) => nodes.map(node => `${id} at ${node.target}`));
}"""


@pytest.fixture(scope="module")
def stand_in():
    with running(StandIn()) as server:
        yield server


@pytest.fixture(scope="module")
def site_urls(stand_in, tmp_path_factory):
    """A copy of the site whose meta tags and content security policy name the stand-in."""
    folder = tmp_path_factory.mktemp("site")
    build(Site(runtime.files()), folder)
    index = folder / "index.html"
    hosts = r"https://(nominatim\.openstreetmap\.org|overpass-api\.de)"
    html, changes = re.subn(hosts, stand_in.origin, index.read_text(encoding="utf-8"))
    assert changes == 4
    index.write_text(html, encoding="utf-8")
    with served(folder) as url:
        yield {"self-hosted": url}


@pytest.fixture
def dialog(app, stand_in):
    """Open, over a map that has a title of its own."""
    stand_in.asked.clear()
    stand_in.next.clear()
    stand_in.abandoned.clear()
    app.open({"mine.txt": "S.#\n..G"})
    app.choose("New", "Load a place")
    return app["#place-dialog"]


def listed(app):
    app.enter("#place-name", "Mären")
    expect(app["#place-choices button"]).to_have_count(2)
    return app["#place-choices button"]


def test_a_town_is_found_and_opened(app, dialog, stand_in, site_urls):
    expect(dialog).to_contain_text(stand_in.origin.removeprefix("http://"))
    app.keyboard.type("st mären")
    app.frame()
    assert not stand_in.asked
    app["#place-find"].click()
    expect(app["#place-choices button"].last).to_contain_text("Greater <b>Mären</b>")
    app["#place-choices button"].first.click()
    expect(dialog).to_be_hidden()
    expect(app["#title"]).to_have_value("St. Mären")
    app.says("expanded")
    expect(app["#legend"]).to_contain_text("barrier")
    search, streets = stand_in.asked
    assert (search.path, search.fields["q"]) == ("/search", ["st mären"])
    assert streets.path == "/api/interpreter" and "way[highway" in streets.fields["data"][0]
    assert search.headers["Referer"] == streets.headers["Referer"] == site_urls["self-hosted"]
    app.page.reload()
    wait_until_ready(app.page)
    expect(app["#title"]).to_have_value("St. Mären")
    app.says("expanded")
    expect(app["#legend"]).to_contain_text("barrier")


@pytest.mark.parametrize("key", ["Enter", "Escape"], ids=["cancel", "close"])
def test_giving_up_aborts_the_request(app, dialog, stand_in, key):
    choices = listed(app)
    stand_in.asked.clear()
    stand_in.next.append(HOLD)
    choices.last.click()
    expect(dialog).to_contain_text(re.compile("Fetching.*only the central 5 × 5 km"))
    expect(app["#place-cancel"]).to_be_focused()
    app.until(lambda: len(stand_in.asked), 1)
    app.press(key)
    app.until(stand_in.abandoned.is_set)
    expect(app["#place-name" if key == "Enter" else "summary:text-is('New')"]).to_be_focused()
    expect(app["#title"]).to_have_value("mine")


def test_each_failure_is_explained_and_keeps_the_map(app, dialog, stand_in, problems):
    problems.expect(f"Failed to load resource.*{stand_in.origin}|blocked by CORS policy")
    choices = listed(app)
    stand_in.asked.clear()
    failures = {
        "refused the request (403)": (403, b"", CORS),
        "Overpass refused the request, and": NOT_ACCEPTABLE,
        "out of memory": (200, encoded({**TOWN, "remark": "runtime error: out of memory"}), CORS),
        "the browser hides its reason": (200, DUPLICATE_QUERY, {}),
        "no streets": (200, encoded({"elements": []}), CORS),
        "not JSON": (200, b"<html>Sign in</html>", CORS),
        "more than 50 MB": (200, b" " * 50_000_001, CORS),
        "could not be reached": DROP,
        "too busy (504)": (504, b"", RETRY_AFTER | {"Retry-After": "0"}),
    }
    for said, reply in failures.items():
        stand_in.next.append(reply)
        choices.last.click()
        expect(app["#place-message"]).to_contain_text(said)
    assert len(stand_in.asked) == len(failures)
    expect(app["#title"]).to_have_value("mine")


def test_the_oldest_browsers_find_a_place_and_give_up_on_silence(visit, stand_in):
    app = PageDriver(visit())
    app.page.evaluate("delete AbortSignal.any")
    app.choose("New", "Load a place")
    choices = listed(app)
    app.page.evaluate(SHORT_DEADLINES)
    stand_in.next.append(HOLD)
    choices.last.click()
    expect(app["#place-message"]).to_contain_text("did not answer")


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_axe_finds_no_violation(app, dialog, scheme):
    app.page.emulate_media(color_scheme=scheme)
    app.page.evaluate(axe_source())
    listed(app)
    assert app.page.evaluate(VIOLATIONS) == []


def test_a_rate_limit_is_waited_out(app, dialog, stand_in, problems):
    """Last in the file, because the page will not search again for ten minutes."""
    problems.expect("status of 429")
    stand_in.next.append((429, b"", RETRY_AFTER | {"Retry-After": "600"}))
    app.enter("#place-name", "Elsewhere")
    expect(dialog).to_contain_text("(429). Try again in 10 minutes")
    app.enter("#place-name", "Elsewhere")
    expect(dialog).to_contain_text("Nominatim needs a pause")
    assert len(stand_in.asked) == 1
