"""Start-up beside an empty PyScript page, each in a fresh browser context with a cold cache."""

import gzip
import re
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from astarlab.cli import runtime
from astarlab.cli.site import RECORD, build
from astarlab.cli.site_files import Site
from browser import chromium, new_context, served, wait_until_ready

RUNS = 9
WATCH = """
  new MutationObserver(() => (window.readyAt ??= performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] });
  performance.setResourceTimingBufferSize(2000);
"""
EMPTY = """<!doctype html><link rel="icon" href="data:,">
<script type="module" src="{core}"></script>
<script type="py" config='{{"interpreter": "{interpreter}"}}'>
import js
js.document.documentElement.setAttribute("data-ready", "")
</script>"""


def start(browser, url):
    """Seconds until it is ready, and until each file had arrived."""
    with new_context(browser) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.goto(url)
        wait_until_ready(page)
        arrivals = page.evaluate(
            "performance.getEntriesByType('resource').map(e => [e.name, e.responseEnd])"
        )
        return page.evaluate("readyAt") / 1000, {name: at / 1000 for name, at in arrivals}


def zipped(paths):
    return sum(len(gzip.compress(path.read_bytes())) for path in paths) / 1000


def main():
    with tempfile.TemporaryDirectory() as name, chromium() as browser, served(name) as url:
        folder = Path(name)
        build(Site(runtime.files()), folder)
        core = re.search(r'"(\S+/core\.js)"', (folder / "index.html").read_text("utf-8"))[1]
        interpreter = re.search(r'"(\S+\.mjs)"', (folder / "pyscript.toml").read_text("utf-8"))[1]
        own = [
            p
            for p in folder.rglob("*")
            if p.is_file() and "runtime" not in p.parts and p.name != RECORD
        ]
        (folder / "empty.html").write_text(EMPTY.format(core=core, interpreter=interpreter))
        runs = [(start(browser, url + "empty.html")[0], *start(browser, url)) for _ in range(RUNS)]
        empty, ours = (statistics.median(run[at] for run in runs) for at in (0, 1))
        _, ready, arrivals = runs[-1]
        picture = min((at for file, at in arrivals.items() if "/previews/" in file), default=0)
        early = [
            p for p in own if arrivals.get(url + p.relative_to(folder).as_posix(), ready) < ready
        ]
        print(f"Medians of {RUNS}: an empty page {empty:.2f} s, the first live result {ours:.2f} s")
        print(f"  {ours / empty:.2f} times the empty page; the picture came at {picture:.2f} s")
        print(f"Our files, gzipped: {zipped(own):.0f} KB, {zipped(early):.0f} KB before the result")
        apart = zipped(Site(bundled=False).files().values())
        print(f"  {apart:.0f} KB when the checkout is the site, with each module on its own")


if __name__ == "__main__":
    main()
