"""astarlab as a user gets it: in a clean environment, with the checkout out of reach."""

import gzip
import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from packaging.requirements import Requirement

import astarlab as al
from astarlab.site import runtime
from support.data import EXAMPLES, REPOSITORY

SCRIPTS = "Scripts" if os.name == "nt" else "bin"
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
PIP = sys.executable, "-m", "pip", "--disable-pip-version-check"

pytestmark = pytest.mark.skipif(
    not (shutil.which("git") and (REPOSITORY / ".git").exists()), reason="needs a git checkout"
)


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the work tree as it is now, with what `npm ci` would leave in it."""
    folder = tmp_path_factory.mktemp("source")
    listed = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=REPOSITORY)
    for name in listed.split("\0"):
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(REPOSITORY / name, folder / name)
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for words in ("init", "add .", "commit --no-gpg-sign --no-verify --message=Test"):
        run(*git, *words.split(), cwd=folder)
    (folder / "static/node_modules/pyodide").mkdir(parents=True)
    (folder / "static/node_modules/pyodide/pyodide.asm.wasm").touch()
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", "--no-deps", source, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def scripts(request, source, wheel, tmp_path_factory):
    """The folder of a new environment's programs."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    wanted = wheel if request.param == "wheel" else f"git+{source.as_uri()}"
    run(*PIP, "--python", folder, "install", "--no-compile", wanted, cwd=folder)
    return folder / SCRIPTS


def test_the_wheel_is_typed_and_holds_no_runtime(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {"astarlab/py.typed", "astarlab/page/index.html"} <= set(names)
    assert [name for name in names if re.search(r"node_modules|runtime/|\.wasm|\.pyc", name)] == []
    assert wheel.name == f"astarlab-{al.__version__}-py3-none-any.whl"


def test_solve_and_compare(scripts, tmp_path):
    home = run(scripts / "python", "-c", "import astarlab; print(astarlab.__file__)", cwd=tmp_path)
    assert Path(home.strip()).is_relative_to(scripts.parent)
    shutil.copy(EXAMPLES / "maze81.txt", tmp_path)
    assert "cost 339" in run(scripts / "astarlab", "solve", "maze81.txt", cwd=tmp_path)
    assert "Dijkstra" in run(scripts / "astarlab", "compare", "maze81.txt", cwd=tmp_path)


def test_serve(scripts, tmp_path):
    command = scripts / "astarlab", "serve", "--port", "0"
    with subprocess.Popen(command, cwd=tmp_path, env=CLEAN, stdout=subprocess.PIPE) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]

            def fetch(address):
                with build_opener(ProxyHandler({})).open(url + address, timeout=60) as reply:
                    return reply.read()

            assert b"./runtime/@pyscript/core" in fetch("")
            first = re.search(r'py/first-[^"]+', fetch("static/files.json").decode())[0]
            assert b"astarlab/web/shell.pyc" in gzip.decompress(fetch(first))
        finally:
            server.terminate()


def test_site_is_the_same_as_from_the_checkout(scripts, source, tmp_path):
    def contents(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): hash(path.read_bytes()) for path in files}

    run(scripts / "astarlab", "site", "installed", cwd=tmp_path)
    run(sys.executable, "-B", "-m", "astarlab", "site", tmp_path / "checkout", cwd=source / "py")
    installed = contents(tmp_path / "installed")
    assert {"index.html", ".nojekyll", "static/examples/maze81.txt"} <= set(installed)
    assert any(name.endswith("pyodide.asm.wasm") for name in installed)
    assert installed == contents(tmp_path / "checkout")


def test_pyodide_can_install_each_dependency(scripts):
    """micropip takes a package from Pyodide's own list, or else it needs a pure-Python wheel."""
    listed = json.loads((runtime.node_modules() / "pyodide/pyodide-lock.json").read_bytes())
    own = {name.lower(): package["version"] for name, package in listed["packages"].items()}
    found = next(scripts.parent.rglob("site-packages"))
    for package in importlib.metadata.distributions(path=[str(found)]):
        assert package.name.lower() in own or "Root-Is-Purelib: true" in package.read_text("WHEEL")
        for need in map(Requirement, package.requires or () if package.name == "astarlab" else ()):
            assert need.name not in own or own[need.name] in need.specifier
