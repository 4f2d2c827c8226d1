"""A user's own heuristic or search: it runs, it can be stopped, and it can reach nothing."""

import re
from dataclasses import replace
from http.server import BaseHTTPRequestHandler

import pytest
from playwright.sync_api import expect

import astarlab as al
from astarlab.formats.scene import link
from astarlab.scenes.scene import Code
from browser import LOOPBACK, FileServer, running
from support.programs import SQUARED
from support.searches import HEAP, PLANTED

RETURNS_ZERO = "\ndef heuristic(node, goal):\n    return 0\n"


def write(app, code):
    app["#tab-python"].click()
    app[".cm-content"].click()
    app.press("Control+a")
    app.keyboard.insert_text(code)
    app.press("Control+Enter")


def test_the_search_and_its_verdict_follow_what_is_typed(app):
    app.example("maze81")
    app["#tab-python"].click()
    expect(app[".cm-line span"].first).to_have_text("def")  # highlighted
    app[".cm-line"].filter(has_text="return").click()
    app.press("End")
    app.keyboard.type(" + print(node)")
    expect(app["#python-error"]).to_contain_text("line 5: TypeError")
    expect(app[".cm-line.error"]).to_contain_text("return")
    expect(app["#python-output"]).to_have_text("(40, 39)")
    write(app, "def heuristic(node, goal):\n    return 1000")
    app.says("Shortest path: 339 steps")
    app["#tab-audit"].click()
    expect(app["#audit"]).to_contain_text("Not admissible")


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("while True:\n    pass", "so it was stopped"),
        ("hog = []\nwhile True:\n    hog.append(bytes(10**8))", "out of memory|so it was stopped"),
    ],
)
def test_an_endless_loop_or_a_memory_hog_is_stopped(app, code, says):
    app.example("barred")
    write(app, code)
    app.says(re.compile(says))
    expect(app[".cm-content"]).to_contain_text("while True")
    app["#heuristic"].select_option("manhattan")
    app.says("Shortest path: 20 steps")


def test_code_in_a_link_is_shown_and_waits_for_a_click(app):
    scene = replace(
        al.loads("S..G"), code=Code({"heuristic": "print('ran')" + RETURNS_ZERO}, is_used=True)
    )
    app.reset()
    app.page.evaluate("packed => location.hash = 'scene=' + packed", link.pack(scene))
    app.says("3 steps")
    expect(app[".cm-content"]).to_contain_text("print('ran')")
    expect(app["#python-state"]).to_contain_text("not running")
    expect(app["#python-output"]).to_be_empty()
    app["#run"].click()
    expect(app["#python-output"]).to_have_text("ran")


PROBE = """
from pyodide.code import run_js
for name, attempt in {attempts!r}.items():
    try:
        run_js(attempt)
        print(name, "ran")
    except Exception:
        print(name, "failed")
"""


def test_code_reaches_neither_the_page_nor_storage_nor_another_server(app, problems):
    problems.expect("Content Security Policy")
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.path)
            self.send_error(404)

        def log_message(self, *_):
            pass

    with running(FileServer((LOOPBACK, 0), Listener)) as server:
        url = f"http://{LOOPBACK}:{server.server_port}"
        closed = {
            "document": "document.title",
            "localStorage": "localStorage.length",
            "indexedDB": "indexedDB.open('x')",
            "caches": "caches.keys()",
            "files": "navigator.storage.getDirectory()",
            "fetch": f"fetch('{url}/fetch')",
            "xhr": f"x = new XMLHttpRequest(); x.open('GET', '{url}/xhr', false); x.send()",
            "socket": f"new WebSocket('{url}/socket')",
            "worker": f"new Worker('data:text/javascript,fetch(\"{url}/worker\")')",
        }
        # An import cannot be taken away. It starts, and the content security policy refuses it.
        imports = {"import": f"void import('{url}/import').catch(() => {{}})", "sum": "1 + 1"}
        app.example("barred")
        write(app, PROBE.format(attempts=closed | imports) + RETURNS_ZERO)
        outcome = [f"{name} failed" for name in closed] + ["import ran", "sum ran"]
        expect(app["#python-output"]).to_have_text(" ".join(outcome))
        app["#tab-audit"].click()
        expect(app["#audit"]).to_contain_text("Admissible")
        app.page.request.get(f"{url}/control")
    assert heard == ["/control"]


def test_check_leads_from_the_starter_to_a_right_search(app):
    app.example("romania")
    app["#tab-python"].click()
    app["#code-mode"].select_option("search")
    expect(app[".cm-content"]).to_contain_text("def search(start")
    for code, says in (
        (PLANTED["early-goal-test"][0], "It seems to stop when the goal is generated."),
        (PLANTED["endless-without-path"][1], "waits for ever on line 19"),
        (PLANTED["zero-cost-loop"][0], "cycle of zero cost"),
        (HEAP, "right on all"),
    ):
        write(app, code)
        app["#check-search"].click()
        expect(app["#search-check"]).to_contain_text(says, timeout=30_000)
        expect(app["#title"]).to_have_value("Where your search fails")
    app["#back-to-map"].click()
    app.says("Shortest path: 418")
    expect(app["#algorithm"]).to_have_value("python")


def test_a_dropped_file_is_checked_only_after_a_click(app):
    app.example("check")
    app.give({"mine.py": SQUARED})
    app["[data-do=check-file]:visible"].click()
    expect(app["#search-check"]).to_contain_text("square of the distance")
    expect(app["#search-check tr"]).to_have_count(3)
    app.says("longer than the shortest")
