"""A built site shows its first result with a part of its modules, and then fetches the rest."""

import re

import pytest
from playwright.sync_api import expect

from browser import CHECKOUT
from support.page_driver import PageDriver

MAIN = (CHECKOUT / "py/main.py").read_text("utf-8")
REST = re.compile(r"/py/rest-\w+\.bin$")  # in the background
REST_AT_ONCE = re.compile(r"/py/rest-\w+\.bin\?now$")  # for an import in the page
WATCH = """new MutationObserver(() => (window.readyAt ??= performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""
ASKED_EARLY = """performance.getEntriesByType("resource")
    .filter((entry) => entry.startTime < readyAt).map((entry) => entry.name)"""
CANNOT_DOWNLOAD = "A part of this page could not be downloaded"


@pytest.fixture
def held():
    """The requests for the rest, which get no answer until the test gives one."""
    return []


@pytest.fixture
def early(new_page, site_urls, held):
    """A page that shows its first result, and does not have the rest yet."""
    page = new_page()
    page.route(REST, lambda route: held.append(route))
    page.goto(site_urls["self-hosted"])
    app = PageDriver(page)
    app.says("339 steps")
    app.until(lambda: len(held), 1)
    return app


@pytest.mark.parametrize("address", ["", "#example=maze81", "?embed#example=maze81"])
def test_the_first_result_needs_only_the_first_download(new_page, site_urls, address):
    page, asked = new_page(), []
    page.add_init_script(WATCH)
    page.on("request", lambda request: asked.append(request.url))
    with page.expect_request_finished(lambda request: bool(REST.search(request.url))):
        page.goto(site_urls["self-hosted"] + address)
    PageDriver(page).says("339 steps")
    assert not list(filter(REST.search, page.evaluate(ASKED_EARLY)))
    assert not list(filter(REST_AT_ONCE.search, asked))


def test_the_first_screen_compiles_no_methods_of_our_classes(new_page, site_urls):
    page = new_page()
    main = f"import sitecustomize\nsaved = len(sitecustomize.methods)\n{MAIN}"
    main += "js.counts = f'{saved > 0} {len(sitecustomize.methods) - saved}'"
    page.route("**/py/main.py", lambda route: route.fulfill(body=main))
    page.goto(site_urls["self-hosted"])
    PageDriver(page).says("339 steps")
    assert page.evaluate("counts") == "True 0"


def test_a_job_waits_for_the_rest(early, held):
    early.give({"roads.csv": "from,to,km\nA,B,3\nB,C,4\n"})
    early.frame()
    expect(early["#title"]).not_to_have_value("roads")
    held[0].continue_()
    expect(early["#title"]).to_have_value("roads")
    early.says("expanded")


def test_a_click_that_imports_a_module_does_not_wait_for_the_background(early):
    with early.page.expect_request(REST_AT_ONCE):
        early.choose("New", "Load a place")
    expect(early["#place-dialog"]).to_be_visible()
    early.example("germany")  # the worker gets those bytes too
    early.says("294")


def test_a_failed_download_is_explained_and_tried_again(early, held, problems):
    problems.expect("Failed to load resource")
    early.page.route(REST_AT_ONCE, lambda route: route.abort())
    held[0].fulfill(body="Sign in", content_type="text/html")
    expect(early["#update"]).to_contain_text(CANNOT_DOWNLOAD)
    expect(early["#update"]).to_be_visible()
    early.choose("New", "Load a place")
    expect(early["#notice"]).to_contain_text(CANNOT_DOWNLOAD)

    early.page.unroute(REST)
    early.page.evaluate("dispatchEvent(new Event('online'))")
    expect(early["#update"]).to_be_hidden()
    early.choose("New", "Load a place")
    expect(early["#place-dialog"]).to_be_visible()
    early.example("germany")


def test_a_restarted_worker_gets_the_rest_again(visit):
    app = PageDriver(visit("example=germany"))
    with app.page.expect_worker():
        app.page.evaluate("astarlab.restartWorker()")
    app.until(lambda: app.page.workers[-1].evaluate("typeof fetch"), "undefined")  # it has started
    app.open({"roads.csv": "from,to,km\nA,B,3\nB,C,4\n"})
