"""How the page responds, in real Chromium: dragging, scrubbing, and the main thread's pauses."""

import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from browser import CHECKOUT, chromium, new_context, self_hosted_site, wait_until_ready

PARIS = CHECKOUT.parent / "shared" / "data" / "movingai" / "Paris_0_1024.map"

# From the pointer's event to the end of the frame in which the result line changes.
WATCH_DRAG = """() => {
  window.delays = [];
  let moved;
  addEventListener("pointermove", (event) => (moved = event.timeStamp), true);
  new MutationObserver(() => {
    const since = moved;
    setTimeout(() => delays.push(performance.now() - since));
  }).observe(document.getElementById("sentence"), { childList: true });
}"""

WATCH_PAUSES = """() => {
  window.pauses = [];
  let last = performance.now();
  setInterval(() => {
    pauses.push(performance.now() - last);
    last = performance.now();
  }, 4);
}"""

SCRUB = """async (frames) => {
  const slider = document.getElementById("scrub");
  const began = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    slider.value = Math.round(slider.max * Math.abs(Math.sin(frame / 40)));
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise(requestAnimationFrame);
  }
  return (frames * 1000) / (performance.now() - began);
}"""


def drag_the_goal(page):
    box = page.locator("#map").bounding_box()
    size = int(min((box["width"] - 40) / 81, (box["height"] - 40) / 41))
    left = box["x"] + (box["width"] - 81 * size) / 2 + size / 2
    top = box["y"] + (box["height"] - 41 * size) / 2 + size / 2
    page.mouse.move(left + 11 * size, top + size)
    page.mouse.down()
    page.evaluate(WATCH_DRAG)
    for done, x in enumerate(range(13, 80, 2), 1):
        page.mouse.move(left + x * size, top + size)
        page.wait_for_function(f"() => delays.length >= {done}")
    page.mouse.up()
    delays = page.evaluate("delays")
    print(f"Dragging the goal on the 81×41 maze, {len(delays)} moves, event to repaint:")
    print(f"  median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms")


def search_and_scrub_paris(page):
    status = page.get_by_role("status")
    page.set_input_files("#file", PARIS)
    page.wait_for_function("() => document.getElementById('title').value.startsWith('Paris')")
    status.get_by_text("Shortest path").wait_for(timeout=120_000)
    page.evaluate(WATCH_PAUSES)
    page.select_option("#heuristic", "euclidean")
    status.get_by_text("Searching").wait_for()
    status.get_by_text("Shortest path").wait_for(timeout=120_000)
    page.wait_for_timeout(300)
    print(f"{PARIS.name}: {status.inner_text()}")
    print(f"  longest pause of the main thread: {page.evaluate('Math.max(...pauses)'):.0f} ms")
    print(f"  scrubbing: {page.evaluate(SCRUB, 240):.0f} frames a second")


def main():
    with chromium() as browser, self_hosted_site() as url:
        page = new_context(browser).new_page()
        page.goto(url + "#example=maze81")
        wait_until_ready(page)
        drag_the_goal(page)
        if PARIS.exists():
            search_and_scrub_paris(page)
        else:
            print(f"{PARIS} is absent, so scrubbing was not measured")


if __name__ == "__main__":
    main()
