"""Fails unless a built site starts in Chromium, under a sub-path, and solves the maze.

python py/tasks.py check DIR
"""

import sys
from pathlib import Path

from playwright.sync_api import expect

from browser import BOOT_TIMEOUT_MS, Problems, chromium, new_context, served
from support.page_driver import PATIENCE_MS

STARTED_OR_FAILED = "html[data-ready], #shell:not([data-state=loading])"


def check(browser, folder):
    """Raise an AssertionError that says what is wrong with the site, if anything is."""
    assert (folder / "index.html").is_file(), f"{folder} has no index.html"
    with served(folder) as url, new_context(browser) as context:
        problems = Problems()
        problems.watch(context)
        page = context.new_page()
        page.goto(url)
        expect(page.locator(STARTED_OR_FAILED).first).to_be_attached(timeout=BOOT_TIMEOUT_MS)
        assert page.locator("html[data-ready]").count(), page.locator("#shell").inner_text()
        status = page.get_by_role("status")
        expect(status).to_contain_text("339 steps", timeout=PATIENCE_MS)
        # A road map needs the modules that come after the first result.
        page.goto(url + "#example=germany")
        expect(status).to_contain_text("294", timeout=PATIENCE_MS)
        assert not problems.seen, "\n".join(problems.seen)


if __name__ == "__main__":
    with chromium() as started:
        try:
            check(started, Path(sys.argv[1]))
        except AssertionError as error:
            sys.exit(f"The site does not work: {error}")
    print("The site starts, and solves the maze in 339 steps.")
