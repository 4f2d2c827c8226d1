"""The page starts where it can, and elsewhere it gives the true cause."""

import json
import re

import pytest
from playwright.sync_api import expect

from astarlab.site import runtime
from browser import (
    BOOT_TIMEOUT_MS,
    CHECKOUT,
    LOOPBACK,
    LOOPBACK_ONLY,
    chromium_path,
    served,
    wait_until_ready,
)
from support.page_driver import PageDriver

ARGUMENTS = [
    flag.replace("MAP *", f"MAP course.localhost {LOOPBACK}, MAP *") for flag in LOOPBACK_ONLY
]
OLD, DOWNLOAD, FAULT = "This browser is too old", "The download failed", "because of a fault"
IS_DENIED = "() => { try { localStorage; } catch (error) { return error.name; } }"
BAD_MAIN = (CHECKOUT / "py/main.py").read_text("utf-8").replace("web.shell", "no")
# A module with an instruction that no browser knows, as an old browser sees a newer Pyodide.
UNKNOWN_WASM = bytes.fromhex("0061736d01000000 010401600000 03020100 0a050103 00ff0b")


def says_only(page, cause, detail=""):
    shell = page.locator("#shell")
    expect(shell).to_contain_text(cause, use_inner_text=True, timeout=BOOT_TIMEOUT_MS)
    text = shell.inner_text()
    assert [other for other in (OLD, DOWNLOAD, FAULT) if other in text] == [cause]
    assert detail in text


@pytest.mark.parametrize(
    ("form", "file", "answer", "cause", "detail"),
    [
        ("committed", "dist/core.js", None, DOWNLOAD, "core.js"),
        ("committed", "dist/core-", {"body": "", "content_type": "text/javascript"}, DOWNLOAD, ""),
        ("committed", "web/shell.py", {"status": 404}, DOWNLOAD, "shell.py: status 404"),
        ("self-hosted", "asm.wasm", None, DOWNLOAD, "pyodide.asm.wasm"),
        ("self-hosted", "asm.wasm", {"body": "Sign in", "content_type": "text/html"}, DOWNLOAD, ""),
        ("self-hosted", "pyscript.toml", None, DOWNLOAD, "pyscript.toml"),
        ("self-hosted", "dist/error-", None, DOWNLOAD, ""),
        ("self-hosted", "interpreter.js", None, DOWNLOAD, "interpreter.js"),
        ("self-hosted", "asm.wasm", {"body": UNKNOWN_WASM}, OLD, "CompileError"),
        ("self-hosted", "py/first-", {"status": 404}, DOWNLOAD, "status 404"),
        ("self-hosted", "py/main.py", {"body": BAD_MAIN}, FAULT, "No module named 'astarlab.no'"),
        ("self-hosted", "worker.js", {"body": "throw Error('<b>oh')"}, FAULT, "<b>oh"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "answer",
)
def test_a_failed_start_gives_its_cause(
    new_page, site_urls, problems, form, file, answer, cause, detail
):
    problems.expect("console error|page error")
    page = new_page(form)
    page.route(
        re.compile(re.escape(file)),
        lambda route: route.fulfill(**answer) if answer else route.abort(),
    )
    page.goto(site_urls[form])
    says_only(page, cause, detail)


def test_a_first_screen_that_needs_the_rest_says_when_that_fails(new_page, site_urls, problems):
    problems.expect("Failed to load resource")
    page = new_page()
    page.route(re.compile("py/rest-"), lambda route: route.abort())
    page.goto(site_urls["self-hosted"] + "#example=germany")
    says_only(page, DOWNLOAD, "py/rest-")


@pytest.mark.parametrize("name", runtime.PUBLISHED["pyodide"])
def test_an_altered_file_from_the_cdn_is_refused(new_page, site_urls, problems, name):
    problems.expect("console error|page error")
    page = new_page("committed")
    altered = (runtime.node_modules() / "pyodide" / name).read_bytes() + b" "
    headers = {"Access-Control-Allow-Origin": "*"}
    page.route(f"**/{name}", lambda route: route.fulfill(body=altered, headers=headers))
    page.goto(site_urls["committed"])
    says_only(page, DOWNLOAD, f"{name}: Failed to fetch, or the file was altered")


@pytest.mark.parametrize("feature", ["WebAssembly.Tag", "globalThis.DecompressionStream"])
def test_a_browser_that_is_too_old_is_told_so_and_downloads_no_python(new_page, site_urls, feature):
    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script(f"delete {feature}")
    page.goto(site_urls["self-hosted"], wait_until="networkidle")
    says_only(page, OLD, "Safari 16.4")
    assert not [url for url in asked if "pyodide" in url]


def test_it_runs_without_what_came_after_the_oldest_browsers(new_page, site_urls):
    page = new_page()
    newer = (
        "Promise.withResolvers Promise.try Object.groupBy Array.fromAsync URL.canParse URL.parse"
    )
    page.add_init_script(";".join(f"delete {name}" for name in newer.split()))
    page.goto(site_urls["self-hosted"])
    wait_until_ready(page)
    PageDriver(page).says("339")


def test_python_never_switches_stacks_because_that_can_crash_chromium(new_page, site_urls):
    page = new_page()
    page.add_init_script("WebAssembly.promising = () => { throw Error('it switched stacks') }")
    page.goto(site_urls["self-hosted"])
    wait_until_ready(page)
    PageDriver(page).says("339")


@pytest.fixture
def blocking(browser, problems, tmp_path):
    """Chromium with its own setting, "Don't allow sites to save data on your device"."""
    preferences = tmp_path / "profile" / "Default" / "Preferences"
    preferences.parent.mkdir(parents=True)
    preferences.write_text(
        json.dumps({"profile": {"default_content_setting_values": {"cookies": 2}}})
    )
    context = browser.browser_type.launch_persistent_context(
        tmp_path / "profile", executable_path=chromium_path(), channel="chromium", args=ARGUMENTS
    )
    problems.watch(context)
    yield context.new_page()
    context.close()


def test_with_site_data_blocked_it_runs_and_says_that_nothing_is_saved(blocking, site_urls):
    blocking.goto(site_urls["self-hosted"])
    assert blocking.evaluate(IS_DENIED) == "SecurityError"
    wait_until_ready(blocking)
    app = PageDriver(blocking)
    app.says("339")
    app.enter("#title", "Mine")
    expect(app["#unsaved"]).to_be_visible()


def test_it_runs_in_another_sites_iframe_that_is_denied_storage(
    blocking, site_urls, problems, tmp_path
):
    problems.expect("left loopback: http://course.localhost")
    address = f"{site_urls['self-hosted']}?embed#example=germany"
    (tmp_path / "index.html").write_text(
        f'<link rel="icon" href="data:,"><iframe width="900" height="600" src="{address}"></iframe>'
    )
    with served(tmp_path) as url:
        blocking.goto(url.replace(LOOPBACK, "course.localhost"))
    frame = blocking.frames[1]
    assert frame.evaluate(IS_DENIED) == "SecurityError"
    wait_until_ready(frame)
    expect(frame.get_by_role("status")).to_contain_text("294")
