"""`astarlab serve` and `astarlab site`, and the files that they depend on."""

import base64
import gzip
import hashlib
import json
import re
import socket
import subprocess
import sys
import zipfile
from contextlib import closing
from http.client import HTTPConnection

import pytest

from astarlab import AstarlabError
from astarlab.core.archive import add_rest
from astarlab.site import precompile, runtime, serve
from astarlab.site.build import RECORD, build
from astarlab.site.files import FILE_LIST, Site, checkout_file_list
from astarlab.site.runtime import CDN, PACKAGE
from browser import CHECKOUT, running
from support.command import astarlab

INDEX = (CHECKOUT / "index.html").read_text("utf-8")
PINS = json.loads(runtime.MANIFEST.read_bytes())["dependencies"]
PYODIDE = f"runtime/pyodide@{PINS['pyodide']}"
NOT_ON_THE_FIRST_SCREEN = """
    analysis/compare analysis/own_search/ analysis/worksheet app/sources/places fast/grid_index/
    formats/exports/ formats/graphs/ formats/osm/ formats/pictures/ formats/tables/ web/places
    app/exports app/input/menus app/sources/file_import app/state/exercise app/tabs/python
    app/editors/graph_editor drawing/graph/ scenes/generators/ worlds/graph/graph
""".split()  # noqa: SIM905


@pytest.fixture
def page(tmp_path):
    """A small checkout, with files that belong to the site and files that do not."""
    files = {
        "index.html": f'<meta content="script-src \'self\' {CDN}a@1/"><script src="{CDN}a@1/a.js">',
        "pyscript.toml": "",
        "py/main.py": "",
        "sw.js": "",
        "py/tasks.py": "",
        "static/style.css": "body {}",
        "static/two words.txt": "",
        "static/.npmrc": "",
        "static/package.json": "",
        "static/package-lock.json": "",
        "static/node_modules/a/a.js": "",
        ".git/config": "",
    }
    for name, text in files.items():
        path = tmp_path / "page" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "page"


@pytest.fixture
def server(page):
    with running(serve.listen(Site(runtime.files(), page), 0)) as started:
        yield started


@pytest.fixture
def busy_port():
    with socket.create_server((serve.LOOPBACK, 0)) as listener:
        yield listener.getsockname()[1]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def get(server, address):
    with closing(HTTPConnection(*server.server_address)) as connection:
        connection.request("GET", address)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def names_in_the_downloads(files, folder):
    """What the first download holds, and what the zip file holds once the rest has come."""
    first, rest = (
        next(content for address, content in files.items() if address.startswith(start))
        for start in ("py/first-", "py/rest-")
    )
    path = folder / "python.zip"
    path.write_bytes(gzip.decompress(first))
    with zipfile.ZipFile(path) as before:
        add_rest(rest, path)
    with zipfile.ZipFile(path) as after:
        assert after.testzip() is None
    return set(before.namelist()), set(after.namelist())


def integrity(path):
    return "sha384-" + base64.b64encode(hashlib.sha384(path.read_bytes()).digest()).decode()


def test_the_list_of_files_is_up_to_date():
    listed = (CHECKOUT / FILE_LIST).read_text("utf-8")
    assert listed == checkout_file_list(CHECKOUT), "run: python py/tasks.py files"


def test_editing_a_file_does_not_change_the_list_but_makes_a_new_release(page):
    def release():
        return json.loads(Site(page=page).content(FILE_LIST))["release"]

    listed, before = checkout_file_list(page), release()
    (page / "index.html").write_text("other map servers")
    (page / "py/main.py").write_text("import astarlab.formats")
    assert checkout_file_list(page) == listed
    assert release() != before


def test_the_policy_allows_only_the_pinned_packages_of_the_cdn():
    policy = re.search(r'Content-Security-Policy" content="(.+?)"', INDEX)[1]
    sources = {name: rest for name, *rest in map(str.split, policy.split(";"))}
    assert sources["script-src"] == [
        *("'self'", "'wasm-unsafe-eval'", "'unsafe-eval'"),
        f"{CDN}@pyscript/core@{PINS['@pyscript/core']}/dist/",
    ]
    from_the_cdn = [source for source in sources["connect-src"] if CDN in source]
    assert from_the_cdn == [f"{CDN}pyodide@{PINS['pyodide']}/"]


def test_pyscripts_entry_and_the_file_that_it_imports_have_their_hashes():
    files = runtime.files()
    entry = next(address for address in files if address.endswith("/core.js"))
    imported = re.search(r'from"\./(.+?)"', files[entry].read_text("utf-8"))[1]
    for address in (entry, entry.replace("core.js", imported)):
        assert f'"{CDN}{address}" integrity="{integrity(files[address])}"' in INDEX


def test_pyodides_files_have_their_hashes():
    folder = runtime.node_modules() / "pyodide"
    lines = [f"    {name} {integrity(folder / name)}" for name in runtime.PUBLISHED["pyodide"]]
    tag = '<meta name="pyodide-hashes" content="\n' + "\n".join(lines) + '">'
    if tag not in INDEX:
        pytest.fail(f"index.html needs this:\n{tag}", pytrace=False)


def test_the_page_and_the_lock_pin_the_same_versions():
    assert set(re.findall(rf"{re.escape(CDN)}(@?[\w/-]+)@([^/]+)/", INDEX)) == set(PINS.items())
    locked = json.loads(runtime.LOCK.read_bytes())["packages"]
    assert {name: locked[f"node_modules/{name}"]["version"] for name in PINS} == PINS


def test_the_lock_holds_hashes_and_no_addresses():
    packages = json.loads(runtime.LOCK.read_bytes())["packages"]
    del packages[""]
    assert all("integrity" in entry and "resolved" not in entry for entry in packages.values())


def test_serve_listens_on_loopback_only(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("address", "media_type"),
    [
        ("/", "text/html"),
        ("/?seed=1", "text/html"),
        ("/pyscript.toml", "text/plain"),
        ("/static/files.json", "application/json"),
        ("/static/style.css", "text/css"),
        ("/static/two%20words.txt", "text/plain"),
        (f"/{PYODIDE}/pyodide.mjs", "text/javascript"),
        (f"/{PYODIDE}/pyodide.asm.wasm", "application/wasm"),
    ],
)
def test_serve_gives_the_sites_files_with_no_special_headers(server, address, media_type):
    status, headers, _ = get(server, address)
    assert (status, headers.get_content_type()) == (200, media_type)
    assert set(headers) == {"Server", "Date", "Content-Type", "Content-Length"}


@pytest.mark.parametrize(
    "address",
    [
        "/.git/config",
        "/py/tasks.py",
        "/py/astarlab/cli/serve.py",
        "/static/",
        "/static/.npmrc",
        "/static/package.json",
        "/static/package-lock.json",
        "/static/node_modules/a/a.js",
        "/static/../py/tasks.py",
        "/static/%2e%2e/py/tasks.py",
        f"/{PYODIDE}/package.json",
    ],
)
def test_serve_gives_nothing_else(server, address):
    assert get(server, address)[0] == 404


def test_serve_follows_edits(server, page):
    assert get(server, "/static/style.css")[2] == b"body {}"
    (page / "static/style.css").write_text("edited")
    (page / "static/new.css").write_text("new")
    assert get(server, "/static/style.css")[2] == b"edited"
    assert get(server, "/static/new.css")[2] == b"new"


def test_a_chosen_port_that_is_busy_is_an_error(busy_port):
    with pytest.raises(AstarlabError, match=f"cannot serve on port {busy_port}: .*--port"):
        serve.listen(Site(), busy_port)


def test_a_default_port_that_is_busy_is_passed_over():
    with serve.listen(Site(), None) as first, serve.listen(Site(), None) as second:
        assert 8000 <= first.server_address[1] < second.server_address[1]


def test_a_port_out_of_range_is_an_error():
    with pytest.raises(AstarlabError, match="between 0 and 65535"):
        serve.listen(Site(), 70000)


def test_site_writes_the_listed_files_and_no_others(page, out):
    build(Site(page=page), out)
    assert set(contents(out)) == {
        ".nojekyll",
        RECORD,
        "index.html",
        "pyscript.toml",
        "py/main.py",
        "sw.js",
        FILE_LIST,
        "py/astarlab.zip.gzip",
        "static/style.css",
        "static/two words.txt",
    }
    with gzip.open(out / "py/astarlab.zip.gzip") as file, zipfile.ZipFile(file) as bundle:
        assert bundle.read("astarlab/__init__.py") == (PACKAGE / "__init__.py").read_bytes()


def test_modules_are_compiled_with_the_part_of_the_library_that_they_import(tmp_path):
    inputs = {
        "main.py": b"import astarlab.a",
        "astarlab/__init__.py": b"",
        "astarlab/a.py": b"import csv",
        "astarlab/search/shown.py": b"from fractions import Fraction",
        "astarlab/mistake.py": b"def",
    }
    first, whole = names_in_the_downloads(precompile.compiled_files(inputs), tmp_path)
    assert {"astarlab/a.pyc", "csv.pyc"} <= first
    assert {name for name in whole - first if name.startswith("astarlab")} == {
        "astarlab/search/shown.py",
        "astarlab/search/shown.pyc",
        "astarlab/mistake.py",
    }
    assert {"fractions.pyc", "smtplib.py"} <= whole - first


def test_the_first_download_has_no_feature_that_the_first_screen_does_not_show(tmp_path):
    site = Site(runtime.files())
    files = {address: site.content(address) for address in site.addresses()}
    first, whole = names_in_the_downloads(files, tmp_path)
    # The last is imported by a job, so it is there only if the first screen was really shown.
    assert {"astarlab/web/shell.pyc", "astarlab/analysis/verdict.pyc"} <= first
    for feature in NOT_ON_THE_FIRST_SCREEN:
        names = {name for name in whole if name.startswith(f"astarlab/{feature}")}
        assert names, f"there is no {feature}"
        assert not names & first, "import these in the function that needs them"


def test_without_node_the_site_has_sources_and_says_so(tmp_path, monkeypatch, capsys):
    runtime.node_modules()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert precompile.compiled_files({"astarlab/never_cached.py": b""}) == {}
    assert "not compiled" in capsys.readouterr().err


def test_self_hosting_swaps_the_links_and_drops_the_policy_source(server):
    expected = b'<meta content="script-src \'self\'"><script src="./runtime/a@1/a.js">'
    assert get(server, "/")[2] == expected


def test_the_real_site_has_its_runtime_and_no_test_tools(out, tmp_path):
    assert astarlab("site", out).status == 0
    built = contents(out)
    assert f"{PYODIDE}/pyodide.asm.wasm" in built
    assert CDN.encode() not in built["index.html"] + built["pyscript.toml"]
    assert not [name for name in built if "axe-core" in name]
    assert b"pyodide-hashes" not in built["index.html"]
    assert "astarlab/cli/serve.pyc" not in names_in_the_downloads(built, tmp_path)[1]


def test_without_npm_the_site_keeps_the_cdn_and_says_so(tmp_path, out, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("ASTARLAB_CACHE", str(tmp_path))
    status, _, err = astarlab("site", out)
    assert status == 0 and "npm was not found" in err
    assert (out / "index.html").read_bytes() == (CHECKOUT / "index.html").read_bytes()
    assert not (out / "runtime").exists()


def test_a_failed_fetch_is_an_error_and_leaves_the_cache_empty(tmp_path, monkeypatch):
    monkeypatch.setenv("ASTARLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "empty"))
    monkeypatch.setenv("npm_config_offline", "true")
    with pytest.raises(AstarlabError, match=r"npm could not fetch the runtime \(.+\)"):
        runtime.files()
    assert not list((tmp_path / "cache").iterdir())


def test_building_again_replaces_the_last_build_and_keeps_the_users_files(page, out):
    build(Site(page=page), out)
    (out / "static/mine.txt").write_text("mine")
    (page / "static/style.css").write_text("edited")
    (page / "static/two words.txt").unlink()
    build(Site(page=page), out)
    kept = contents(out / "static")
    assert kept.pop("files.json")
    assert kept == {"mine.txt": b"mine", "style.css": b"edited"}


@pytest.mark.parametrize("built_before", [False, True])
def test_site_changes_nothing_if_a_users_file_is_in_the_way(page, out, built_before):
    if built_before:
        build(Site(page=page), out)
    (out / "static").mkdir(parents=True, exist_ok=True)
    (out / "static/style.css").write_text("mine")
    before = contents(out)
    with pytest.raises(AstarlabError, match=r"style\.css would be overwritten"):
        build(Site(page=page), out)
    assert contents(out) == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_old_site_whole_and_a_retry_works(page, out):
    build(Site(page=page), out)
    before = contents(out)
    code = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (50_000, 50_000))"
    code += "; from astarlab.cli import main; raise SystemExit(main())"
    command = sys.executable, "-B", "-c", code, "site", "--cdn", out
    done = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True)
    assert (done.returncode, "too large" in done.stderr) == (2, True)
    assert contents(out) == before
    assert astarlab("site", out, "--cdn").status == 0
    assert (out / "index.html").read_text("utf-8") == INDEX


def test_site_refuses_a_file_as_its_folder(out):
    out.write_text("mine")
    status, _, err = astarlab("site", out, "--cdn")
    assert status == 2 and str(out) in err
    assert out.read_text() == "mine"
