"""The page works however it is hosted, and says what to do where it cannot."""

import pytest
from playwright.sync_api import expect

from astarlab.site import runtime
from astarlab.site.build import build
from astarlab.site.files import Site
from browser import CHECKOUT, LOOPBACK, served
from check_site import check

FORMS = ["committed", "self-hosted"]


@pytest.mark.parametrize("form", FORMS)
def test_the_maze_is_solved_under_a_sub_path(visit, form):
    page = visit("example=maze81", form=form)
    expect(page.get_by_role("status")).to_contain_text("339")


def test_the_check_before_publishing_passes_a_whole_site_and_no_other(browser, tmp_path):
    build(Site(runtime.files()), tmp_path)
    check(browser, tmp_path)
    next(tmp_path.glob("runtime/*/pyodide.asm.wasm")).unlink()
    with pytest.raises(AssertionError, match=r"pyodide\.asm\.wasm: status 404"):
        check(browser, tmp_path)


def test_opened_as_a_file_the_page_says_how_to_serve_it(new_page, problems):
    problems.expect("console error: .*(CORS|Failed to load resource|file:)")
    page = new_page("committed")
    page.goto((CHECKOUT / "index.html").as_uri())
    expect(page.locator("#shell")).to_contain_text("py/tasks.py serve", use_inner_text=True)
    expect(page.locator("#shell")).to_be_visible()


def test_the_harness_notices_errors_and_blocks_other_hosts(new_page, problems, tmp_path):
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">')
    page = new_page()
    with served(tmp_path) as url:
        page.goto(url)
        # This name would reach the same server, if the harness let it resolve.
        elsewhere = url.replace(LOOPBACK, "elsewhere.localhost")
        reaches = "url => fetch(url, {mode: 'no-cors'}).then(() => true, () => false)"
        assert page.evaluate(reaches, url)
        assert not page.evaluate(reaches, elsewhere)
    with page.expect_event("pageerror"):
        page.evaluate("console.error('logged'); setTimeout(() => { throw Error('thrown') })")

    noticed = "\n".join(problems.unexpected())
    assert f"request left loopback: {elsewhere}" in noticed
    assert "console error: logged" in noticed
    assert "page error: thrown" in noticed
    problems.expect("elsewhere|logged|thrown")
