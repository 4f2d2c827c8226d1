"""Long use leaks nothing, and a worker that dies is replaced."""

import random

from playwright.sync_api import expect

import astarlab as al
from browser import BOOT_TIMEOUT_MS

# Python's objects, the JavaScript values that Python holds, and the page's elements.
COUNTS = """async () => {
    const core = await import(document.querySelector("script[src$='core.js']").src);
    const {interpreter} = await core.whenDefined("py");
    const objects = interpreter.runPython("import gc; gc.collect(); len(gc.get_objects())");
    return [objects, interpreter._module._hiwire_num_refs(), document.all.length];
}"""


def wander(app, cells, seed):
    """Edits and playback, all undone at the end, so that each round leaves the same history."""
    chance = random.Random(seed)

    def cell():
        return cells.at(chance.randrange(8, 24), chance.randrange(20))

    for _ in range(20):
        app.press(chance.choice("wce"))
        app.drag(cell(), cell())
        app.press(chance.choice([",", "Home", "End", "Control+z", "Control+y", "]", "["]))
    app.says("expanded")
    shown = app.status.inner_text()
    scene = al.loads(app.export("Scene file")[1].decode())
    result = al.solve(scene.world, scene.start, scene.goal)
    assert f"{result.cost:g}" in shown if result.found else shown.startswith("No path")
    app["#map"].focus()
    while app["#undo"].is_enabled():
        app.press("Control+z")
        app.frame()


def test_a_random_walk_ends_right_and_leaks_nothing(app):
    counts, cells = [], app.blank_grid()
    for _ in range(3):
        app["#map"].focus()
        wander(app, cells, seed=1)
        app.page.request_gc()
        app.frame()
        counts.append(app.page.evaluate(COUNTS))
    (objects, references, elements), last = counts[1:]
    # Each round makes several hundred frames and events, so a leak of one apiece would show.
    assert last[0] - objects < 150
    assert last[1] - references < 10
    assert last[2] - elements < 10


def test_a_worker_that_dies_is_restarted_with_the_scene_intact(app, problems):
    problems.expect("console error")  # Pyodide's own account of its end
    app.example("barred")
    app["#tab-python"].click()
    app[".cm-content"].click()
    app.press("Control+a")
    app.keyboard.insert_text("import os\nos.abort()")
    app.press("Control+Enter")
    app.says("Your heuristic failed")
    app["#heuristic"].select_option("manhattan")
    app.says("Shortest path: 20 steps")


def test_the_picture_shows_before_python_has_loaded(new_page, site_urls):
    page = new_page()
    page.route("**/pyodide.asm.wasm", lambda route: None)  # it never arrives
    page.goto(site_urls["self-hosted"] + "#example=romania", wait_until="commit")
    preview = page.locator("#preview")
    expect(preview).to_be_visible(timeout=BOOT_TIMEOUT_MS)
    assert preview.evaluate("image => image.decode().then(() => image.src)").endswith("romania.svg")
    expect(page.locator("#shell progress")).to_be_visible()
