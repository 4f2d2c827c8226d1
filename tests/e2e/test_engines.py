"""The main flows in Chromium, Firefox and WebKit. The tests of one engine share one page."""

import os
import re
import time
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler

import pytest

import astarlab as al
from astarlab.formats.scene import link
from astarlab.scenes.scene import Code
from browser import LOOPBACK, FileServer, running
from support import engines
from support.processes import eventually

ROOM = ".....\nS...G\n.....\n"


@pytest.fixture(scope="module", params=engines.ENGINES)
def engine(request, site_urls):
    """A tab that has opened a link to the maze."""
    if missing := engines.missing_packages(request.param):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"to test in {request.param}, install Debian's {' and '.join(missing)}")
    if request.param == "chromium":
        starting = engines.chromium_tab(request.getfixturevalue("browser"))
    else:
        starting = engines.ENGINES[request.param]()
    with starting as tab:
        tab.go(site_urls["self-hosted"] + "#example=maze81")
        tab.says("expanded")
        yield tab


@pytest.fixture
def tab(engine, problems):
    """Fails the test on a console error that it did not declare with `problems.expect`."""
    yield engine
    problems.seen += engine.take_errors()


def choose_example(tab, name):
    tab.click(".menu:has(#examples) summary")
    tab.click(f"[data-do=example][data-arg={name}]")


def open_text(tab, text, folder):
    path = folder / "map.txt"
    path.write_text(text, encoding="utf-8")
    tab.give(path)


def paint_the_middle_cell(tab):
    tab.click("#tool-wall")
    tab.click("#map")


def run_python(tab, line):
    """Type one line in place of the editor's text. More lines would be indented for us."""
    tab.click("#tab-python")
    assert eventually(lambda: tab.read("#editor", "shadowRoot?.textContent.includes('def ')"))
    tab.click("#editor")
    tab.press("Control", "a")
    tab.type(line)
    tab.press("Control", "Enter")


def step_shown(tab):
    return int(re.search(r"step (\d+)", tab.read("#position"))[1])


def busy_cores(tab):
    """About 1 while the browser runs an endless loop, and about 0 while it rests.

    The unit is a loop of our own that runs meanwhile, so a busy machine slows both alike.
    """
    our_seconds = 0.4
    before, end = tab.cpu_seconds(), time.thread_time() + our_seconds
    while time.thread_time() < end:
        pass
    after = tab.cpu_seconds()
    return sum(used - before.get(pid, 0) for pid, used in after.items()) / our_seconds


def is_resting(tab):
    """Three times in a row, because a loop that waits for a free core can look idle once."""
    return all(busy_cores(tab) < 0.2 for _ in range(3))


def test_the_maze_gives_339(tab):
    tab.says("Shortest path: 339 steps")


def test_the_rest_of_the_modules_can_be_downloaded_at_once(tab):
    """As an import does before they have come."""
    assert tab.evaluate("""(async () => {
        const { files } = JSON.parse(asText(await download(FILE_LIST)));
        const bytes = downloadAtOnce(files.find((path) => path.startsWith("py/rest-")));
        return (await sha256(bytes)) === (await sha256(await astarlab.rest));
    })()""")


def test_frankfurt_to_ulm_gives_294(tab):
    choose_example(tab, "germany")
    tab.says("Frankfurt 0 → Würzburg 111 → Ulm 294")


def test_play_moves_through_the_steps_and_pause_stops_it(tab):
    choose_example(tab, "maze81")
    tab.says("339")
    tab.click("#first")
    assert eventually(lambda: step_shown(tab) == 0)
    tab.click("#play")
    assert eventually(lambda: step_shown(tab) > 2)
    tab.click("#play")
    assert eventually(lambda: tab.read("#play", "ariaLabel") == "Play")
    paused_at = step_shown(tab)
    tab.click("#forward")
    assert eventually(lambda: step_shown(tab) == paused_at + 1)


def test_a_file_opens_and_a_painted_wall_is_still_there_after_a_reload(tab, tmp_path):
    open_text(tab, ROOM, tmp_path)
    tab.says("Shortest path: 4 steps")
    paint_the_middle_cell(tab)
    tab.says("Shortest path: 6 steps")
    tab.reload()
    tab.says("Shortest path: 6 steps")


def test_a_shared_link_opens_its_map(tab, tmp_path):
    open_text(tab, "S#G\n.#.\n.#.\n...\n", tmp_path)
    tab.says("Shortest path: 8 steps")
    tab.click("#share")
    address = eventually(lambda: tab.read("#share-link", "value"))
    tab.press("Escape")
    choose_example(tab, "romania")
    tab.says("418")
    tab.go("about:blank")
    tab.go(address)
    tab.says("Shortest path: 8 steps")


def test_the_users_heuristic_guides_the_search(tab, tmp_path):
    open_text(tab, ROOM, tmp_path)
    tab.says("Shortest path: 4 steps")
    # It makes the middle cell look far away, so the search goes round it.
    run_python(tab, "def heuristic(node, goal): return 99 if node == (2, 1) else 0")
    tab.says("6 steps")


def test_an_endless_loop_is_stopped_and_its_worker_ends(tab):
    choose_example(tab, "barred")
    tab.says("20 steps")
    run_python(tab, "while True: pass")
    assert eventually(lambda: busy_cores(tab) > 0.5), "a running loop must be seen"
    tab.says("so it was stopped")
    choose_example(tab, "germany")
    tab.says("Ulm 294")
    assert eventually(lambda: is_resting(tab)), "the old worker is still running"


PROBE = """
from pyodide.code import run_js
for name, attempt in {attempts!r}.items():
    try:
        run_js(attempt)
        print(name, "ran")
    except Exception:
        print(name, "failed")
def heuristic(node, goal):
    return 0
"""


def test_the_users_python_reaches_neither_storage_nor_the_network(tab, problems):
    problems.expect("Content.Security.Policy")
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
            "xhr": f"new XMLHttpRequest().open('GET', '{url}/xhr')",
            "socket": f"new WebSocket('{url}/socket')",
            "worker": f"new Worker('data:text/javascript,fetch(\"{url}/worker\")')",
            "origin": "if (origin === 'null') throw new Error('no origin')",
        }
        # An import cannot be taken away. It starts, and the content security policy refuses it.
        allowed = {"import": f"void import('{url}/import').catch(() => {{}})", "sum": "1 + 1"}
        scene = replace(
            al.loads(ROOM),
            code=Code({"heuristic": PROBE.format(attempts=closed | allowed)}, is_used=True),
        )
        tab.evaluate(f"location.hash = 'scene={link.pack(scene)}'")
        tab.says("4 steps")
        tab.click("#run")
        outcome = [f"{name} failed" for name in closed] + [f"{name} ran" for name in allowed]
        assert eventually(lambda: tab.read("#python-output")).splitlines() == outcome
        tab.click("#tab-audit")  # One more job, so that the worker has sent all that it can.
        assert eventually(lambda: "Admissible" in tab.read("#audit"))
        with closing(HTTPConnection(LOOPBACK, server.server_port)) as control:
            control.request("GET", "/control")
            control.getresponse()
    assert heard == ["/control"]


def test_these_tests_would_notice_an_error(tab):
    tab.evaluate("void setTimeout(() => { throw new Error('on purpose') })")
    [error] = eventually(tab.take_errors)
    assert "on purpose" in error
