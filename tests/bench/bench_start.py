"""Start-up beside an empty PyScript page on the stock runtime, and the worker's restart."""

import gzip
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from astarlab.site import runtime
from astarlab.site.build import build
from astarlab.site.files import Site
from browser import chromium, new_context, served, wait_until_ready

RUNS = 15
WATCH = """
  new MutationObserver(() => (window.readyAt ??= performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] });
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => data.kind === "ready" && window.onWorker?.());
    }
  };
"""
RESTART = """async () => {
  const began = performance.now();
  await new Promise((resolve) => { window.onWorker = resolve; astarlab.restartWorker(); });
  return (performance.now() - began) / 1000;
}"""
REQUESTS = "performance.getEntriesByType('resource').filter(e => e.startTime < readyAt)"
EMPTY = """<!doctype html><link rel="icon" href="data:,">
<script type="module" src="{core}"></script>
<script type="py" config='{{"interpreter": "{interpreter}"}}'>
import js
js.document.documentElement.setAttribute("data-ready", "")
</script>"""


def seconds_to_start(page, url):
    page.goto("about:blank")
    time.sleep(0.5)  # the last page's workers end meanwhile
    page.goto(url)
    wait_until_ready(page)
    return page.evaluate("readyAt") / 1000


def visits(browser, url, *, ours):
    """A first visit with a cold cache, a second one, and for our page a restart of the worker."""
    with new_context(browser, service_workers="allow") as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        times = [seconds_to_start(page, url)]
        while ours and not page.evaluate("navigator.serviceWorker.controller !== null"):
            time.sleep(0.1)
        times.append(seconds_to_start(page, url))
        return [*times, page.evaluate(RESTART)] if ours else times


def megabytes_before_the_result(browser, url, folder):
    with new_context(browser) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        seconds_to_start(page, url)
        addresses = set(page.evaluate(f"{REQUESTS}.map(e => e.name)")) | {url + "index.html"}
    paths = [folder / address.removeprefix(url) for address in addresses]
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6


def compared(ours, empty):
    """Each visit is divided by the empty page's just before it, which met much the same load."""
    ratios = [mine / theirs for mine, theirs in zip(ours, empty, strict=True)]
    low, middle, high = statistics.quantiles(ratios)
    return (
        f"{middle:.2f} times an empty page, quartiles {low:.2f} and {high:.2f}"
        f" ({statistics.median(ours):.2f} s against {statistics.median(empty):.2f} s)"
    )


def main():
    with tempfile.TemporaryDirectory() as name, chromium() as browser, served(name) as url:
        folder = Path(name)
        build(Site(runtime.files()), folder)
        index = (folder / "index.html").read_text("utf-8")
        core = re.search(r'"(\S+/core\.js)"', index)[1]
        interpreter = re.search(r'name="pyodide" content="(.+?)"', index)[1] + "pyodide.mjs"
        (folder / "empty.html").write_text(EMPTY.format(core=core, interpreter=interpreter))
        runs = [
            visits(browser, url + "empty.html", ours=False) + visits(browser, url, ours=True)
            for _ in range(RUNS)
        ]
        empty_first, empty_again, first, again, restart = zip(*runs, strict=True)
        print(f"Medians of {RUNS} pairs, to the first live result:")
        print(f"  First visit: {compared(first, empty_first)}")
        print(f"  Repeat visit: {compared(again, empty_again)}")
        print(f"  The worker restarts in {statistics.median(restart):.2f} s")
        print(f"Gzipped: {megabytes_before_the_result(browser, url, folder):.2f} MB before it")


if __name__ == "__main__":
    main()
