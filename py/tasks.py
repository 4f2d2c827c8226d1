"""Run a task, first setting up whatever it needs. Needs only Python 3.11 or later.

python py/tasks.py serve [--port N]    serve the page on this computer
python py/tasks.py test                check style, types and imports, then run every test
python py/tasks.py test ARGS           run pytest alone, with these arguments
python py/tasks.py check DIR           see that the built site in DIR starts and solves the maze
python py/tasks.py bench [NAME] [ARGS] run tests/bench/NAME.py, or every bench_*.py there
python py/tasks.py fuzz [SECONDS]      fuzz the readers of every format, by default for a minute
python py/tasks.py files               list the page's files again, after adding or removing one
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

if sys.version_info < (3, 11):  # noqa: UP036 - whichever Python the user has runs this file
    sys.exit("astarlab needs Python 3.11 or later")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
BENCHMARKS = ROOT / "tests" / "bench"
# The names of each program's package, which differ between releases of Debian and Ubuntu.
# GitHub's Ubuntu has no firefox-esr, but comes with firefox.
ENGINE_PACKAGES = {
    "firefox": ["firefox-esr"],
    "WebKitWebDriver": ["webkit2gtk-driver", "webkitgtk-webdriver"],
    "Xvfb": ["xvfb"],
}


def serve(arguments: list[str]) -> None:
    install("serve")
    run(PYTHON, "-m", "astarlab", "serve", *arguments)


def test(arguments: list[str]) -> None:
    install("test")
    if not arguments:
        run(PYTHON, "-m", "ruff", "check")
        run(PYTHON, "-m", "ruff", "format", "--check")
        run(PYTHON, "-m", "mypy")
        run(SCRIPTS / "lint-imports", "--no-cache")
    install_runtime()
    install_chromium()
    install_other_engines()
    os.environ["PYTHONUTF8"] = (
        "1"  # or on Windows the tests would read their files in its code page
    )
    # The slow files of the browser come first, so that the quick ones can fill the gaps at the end.
    side_by_side = ["-n", "auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
    run(PYTHON, "-m", "pytest", *side_by_side, *arguments)


def check(arguments: list[str]) -> None:
    if len(arguments) != 1:
        sys.exit("check takes the folder that `astarlab site` wrote")
    install("test")
    install_chromium()
    run(PYTHON, ROOT / "tests" / "check_site.py", Path(arguments[0]).resolve())


def bench(arguments: list[str]) -> None:
    if arguments and not arguments[0].startswith("-"):
        name, *arguments = arguments
        scripts = [benchmark_called(name)]
    else:
        scripts = sorted(BENCHMARKS.glob("bench_*.py"))
    if not scripts:
        sys.exit(f"there is no bench_*.py in {BENCHMARKS}")
    install("test", "bench")
    for script in scripts:
        run(PYTHON, script, *arguments)


def fuzz(arguments: list[str]) -> None:
    if len(arguments) > 1 or not all(word.isdecimal() and int(word) for word in arguments):
        sys.exit("fuzz takes a number of seconds, above 0")
    install("fuzz")
    run(PYTHON, ROOT / "tests" / "fuzz" / "fuzz_formats.py", *arguments)


def benchmark_called(name: str) -> Path:
    scripts = {script.stem: script for script in sorted(BENCHMARKS.glob("*.py"))}
    script = scripts.get(name) or scripts.get(f"bench_{name}")
    if script is None:
        sys.exit(f"unknown benchmark {name!r}: {BENCHMARKS} has {', '.join(scripts) or 'none'}")
    return script


def files(arguments: list[str]) -> None:
    if arguments:
        sys.exit("files takes no arguments")
    from astarlab.site import files as site_files  # it needs only the standard library

    text = site_files.checkout_file_list(ROOT)
    (ROOT / site_files.FILE_LIST).write_text(text, encoding="utf-8", newline="\n")


def install(*groups: str) -> None:
    """Make .venv, and put the project and these dependency groups in it unless they are there."""
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    pins = [pin for group in groups for pin in requirements(pyproject["dependency-groups"], group)]
    # An editable install points at this folder, so a moved checkout installs again.
    wanted = json.dumps([str(ROOT), pyproject["project"], pins])
    stamp = VENV / f"installed-{'-'.join(groups)}.json"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print("Installing Python packages in .venv", flush=True)
    if not (PYTHON.exists() and succeeds(PYTHON, "-m", "pip", "--version", quietly=True)):
        run(sys.executable, "-m", "venv", VENV)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", ".", *pins)
    stamp.write_text(wanted, encoding="utf-8")


def requirements(groups: dict[str, Any], name: str) -> list[str]:
    """One dependency group, flattened. The pip that comes with Python 3.11 cannot read groups."""
    pins: list[str] = []
    for entry in groups.get(name, []):
        pins += [entry] if isinstance(entry, str) else requirements(groups, entry["include-group"])
    return pins


def install_runtime() -> None:
    """Fetch PyScript and Pyodide once, before the test processes all ask for them."""
    if not shutil.which("npm"):
        sys.exit("the tests need npm, which comes with Node.js, to fetch PyScript and Pyodide")
    run(PYTHON, "-c", "from astarlab.site import runtime; runtime.node_modules()")


def install_chromium() -> None:
    """See that Chromium starts: the user's own, or else Playwright's, or else Debian's."""
    start_browser = (PYTHON, ROOT / "tests" / "browser.py")
    if succeeds(*start_browser, quietly=True):
        return
    if not os.environ.get("ASTARLAB_CHROMIUM"):
        print("Installing Chromium", flush=True)
        downloaded = succeeds(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium")
        if downloaded and succeeds(*start_browser, quietly=True):
            return
        install_debian_package("chromium")
    if not succeeds(*start_browser):
        sys.exit("the tests need Chromium: put it on PATH, or set ASTARLAB_CHROMIUM to its path")


def install_other_engines() -> None:
    """Firefox and WebKit. Without one, its tests are skipped, or fail where CI=true."""
    for program, packages in ENGINE_PACKAGES.items():
        for package in packages:
            if not shutil.which(program):
                install_debian_package(package)


def install_debian_package(name: str) -> None:
    if sys.platform == "linux" and shutil.which("apt-get"):
        print(f"Installing the package {name}", flush=True)
        sudo = ["sudo"] if os.geteuid() != 0 and shutil.which("sudo") else []
        apt_get = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds(*apt_get, "update")  # One dead source fails this, and may not matter.
        succeeds(*apt_get, "install", "--yes", "--no-install-recommends", name)


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    return subprocess.run(command, cwd=ROOT, capture_output=quietly).returncode == 0


def run(*command: str | Path) -> None:
    """Run a command, and stop with its exit status if it fails."""
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(status)


TASKS: dict[str, Callable[[list[str]], None]] = {
    "serve": serve,
    "test": test,
    "check": check,
    "bench": bench,
    "fuzz": fuzz,
    "files": files,
}


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in TASKS:
        print(__doc__)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    try:
        TASKS[arguments[0]](arguments[1:])
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
