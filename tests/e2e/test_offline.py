"""After one visit the page needs no network, and a new release replaces the old one whole."""

import json
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from astarlab.app.sources.examples import EXAMPLES
from astarlab.site import runtime
from astarlab.site.build import build
from astarlab.site.files import FILE_LIST, Site, checkout_files
from astarlab.site.runtime import CDN
from browser import CHECKOUT, served, wait_until_ready
from support.page_driver import PageDriver

CONTROLLED = "navigator.serviceWorker.controller !== null"
CLICK_AT_THE_FIRST_RESULT = """
    new MutationObserver(() => document.getElementById("load-place").click())
        .observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""
INSTALL = """async () => {
    const { installing } = await navigator.serviceWorker.register("sw.js");
    return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
}"""


def copy_checkout(folder, version):
    """A release whose version shows in its HTML and in one of its examples."""
    for address in [*checkout_files(CHECKOUT), FILE_LIST, "sw.js"]:
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(CHECKOUT / address, folder / address)
    edit(folder / "index.html", "<title>", f"<title>{version} ")
    (folder / "static/examples/barred-7x15.txt").write_text(f"S{'.' * (version - 1)}G")
    return folder


def copy_runtime(folder):
    for address, path in runtime.files().items():
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / address)
    return folder


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def publish(folder, version, tmp_path):
    build(Site(runtime.files(), copy_checkout(tmp_path / f"page-{version}", version)), folder)


def look_for_a_release(page):
    """As when the network comes back. It returns once the release is kept or has been refused."""
    page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        const found = new Promise((resolve) => (registration.onupdatefound = resolve));
        dispatchEvent(new Event("online"));
        await found;
        while (registration.installing) await new Promise(requestAnimationFrame);
    }""")


def use_everything(app, examples=EXAMPLES):
    for name in examples:
        app.example(name)
    app["#tab-python"].click()
    app["#code-mode"].select_option("heuristic")  # the example of the checker chose a search
    expect(app[".cm-content"]).to_contain_text("def heuristic")


def opened(page, url):
    page.goto(url)
    wait_until_ready(page)
    app = PageDriver(page)
    app.until(lambda: page.evaluate(CONTROLLED))
    return app


@contextmanager
def reloading(app):
    with app.page.expect_event("load"):
        yield
    wait_until_ready(app.page)


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow")


def test_after_one_visit_everything_works_with_the_server_gone(page, tmp_path, problems):
    problems.expect(r"fetching the script|sw\.js|files\.json")  # the look for a new release
    build(Site(runtime.files()), tmp_path)
    with served(tmp_path) as url:
        app = opened(page, url)
        devtools = page.context.new_cdp_session(page)
        obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
        assert devtools.send("Page.getAppManifest")["errors"] == []
        devtools.send("Network.clearBrowserCache")
    page.add_init_script(CLICK_AT_THE_FIRST_RESULT)
    with reloading(app):
        page.reload()
    expect(app["#place-dialog"]).to_be_visible()  # its module is not in the first download
    app.press("Escape")
    app.says("339 steps")
    use_everything(app)
    app["#open-course"].click()
    expect(app["#chapter-title"]).to_have_text("A map is a graph")


def test_the_bare_checkout_takes_a_new_release_whole_and_works_offline(page, tmp_path, problems):
    problems.expect(r"fetching the script|sw\.js|files\.json")
    site, cdn = tmp_path / "site", copy_runtime(tmp_path / "cdn")

    with served(site) as url, served(cdn, any_origin=True) as cdn_url:
        # A real second origin stands for the CDN: a service worker's requests cannot be routed.
        edit(copy_checkout(site, 1) / "index.html", CDN, cdn_url)
        app = opened(page, url)
        app.enter("#title", "Mine")

        edit(copy_checkout(site, 2) / "index.html", CDN, cdn_url)
        edit(site / "py/main.py", "import js", "import js\njs.document.body.dataset.python = '2'")
        assert "release" not in json.loads((site / FILE_LIST).read_bytes())
        look_for_a_release(page)
        app.example("barred")
        app.says("1 step ")  # this tab stays wholly on the old release
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    with reloading(app):
        app["#take-update"].click()
    assert page.title().startswith("2 ")
    expect(app["body"]).to_have_attribute("data-python", "2")
    app.says("2 steps")
    use_everything(app, ["romania", "closed-set"])  # it is not compiled, so each one is slow


def test_the_service_worker_keeps_no_altered_file_from_the_cdn(page, tmp_path):
    site, cdn = copy_checkout(tmp_path / "site", 1), copy_runtime(tmp_path / "cdn")
    (site / "blank.html").write_text('<link rel="icon" href="data:,">')
    with served(site) as url, served(cdn, any_origin=True) as cdn_url:
        edit(site / "index.html", CDN, cdn_url)
        page.goto(url + "blank.html")
        script = next(cdn.glob("pyodide@*/pyodide.mjs"))
        original = script.read_bytes()
        script.write_bytes(original + b" ")
        assert page.evaluate(INSTALL) == "redundant"
        script.write_bytes(original)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        assert page.evaluate(INSTALL) == "installed"


def test_an_upgrade_is_whole_keeps_work_and_leaves_other_copies_alone(page, tmp_path, problems):
    site = tmp_path / "site"
    publish(site, 1, tmp_path)
    publish(site / "copy", 7, tmp_path)
    with served(site) as url:
        copy = opened(page, f"{url}copy/#example=romania")
        copy["#pick-goal"].select_option(label="Sibiu")
        copy.says("140 km")
        app = opened(page, url)
        app.says("339 steps")  # not the other copy's work
        app.enter("#title", "Mine")

        # The host has the new list of files, but is still serving one old file.
        publish(site, 2, tmp_path)
        example = site / "static/examples/barred-7x15.txt"
        example.write_text("SG")
        look_for_a_release(page)
        expect(app["#update"]).to_be_hidden()

        example.write_text("S.G")
        look_for_a_release(page)
        expect(app["#update"]).to_be_visible()
        app.example("barred")
        app.says("1 step ")  # this tab stays wholly on the old release
        with reloading(app):
            app["#take-update"].click()
        assert page.title().startswith("2 ")
        app.says("2 steps")
        app.choose("Recent", "Mine")
        app.says("339 steps")
        scopes = sorted(name.split()[1] for name in page.evaluate("caches.keys()"))
        assert scopes == [url, f"{url}copy/"]

        # Another project is served at the same local address.
        problems.expect("404")
        shutil.rmtree(site)
        site.mkdir()
        (site / "index.html").write_text('<link rel="icon" href="data:,"><title>Another</title>')
        page.reload(wait_until="commit")
        expect(page).to_have_title("Another")
