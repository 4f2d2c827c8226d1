"""Runs in Pyodide, for precompile.py. It puts the standard library and our modules in one zip file.

The files that the first result needs come first, and are not compressed. The others are.
"""

import contextlib
import importlib
import importlib.util
import json
import marshal
import re
import sys
import zipfile

LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
# What PyScript's own package imports, beyond what Pyodide does.
PYSCRIPT_IMPORTS = ("asyncio", "base64", "html", "inspect", "json", "re", "warnings")
PUBLISHED = ("astarlab/", "pyscript/", "sitecustomize.py")
SHOWN_IN_THE_PAGE = ("astarlab/search/", "astarlab/solver/")  # the Code tab needs these sources
# A .pyc file starts with Python's version, a flag that says not to look for the source, and a hash.
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_site(given: str, made: str, contents_name: str) -> None:
    """`given` is a zip file of what is PUBLISHED, with main.py, rehearsal.py and the examples."""
    inputs = _read(given)
    ours = {name: source for name, source in inputs.items() if name.startswith(PUBLISHED)}
    sources = _read(LIBRARY) | ours
    sys.path.append(given)
    customising = importlib.import_module("sitecustomize")
    jobs = _rehearse(inputs)
    methods = marshal.dumps(customising.methods)
    first = _imported(given) & sources.keys()
    first |= {name for name in ours if name.startswith("pyscript/")}  # it imports only in a page

    # Bytecode is larger than source, so the part of the library that we never use stays as source.
    for name in re.findall(rb"^(?:import|from) ([\w.]+)", b"\n".join(ours.values()), re.MULTILINE):
        if name.decode().partition(".")[0] in sys.stdlib_module_names:
            with contextlib.suppress(ImportError):
                importlib.import_module(name.decode())
    used = _imported(given) | ours.keys()

    rest = sorted(sources.keys() - first)
    left_out = [re.sub(r"(/__init__)?\.py$", "", name).replace("/", ".") for name in rest]
    with zipfile.ZipFile(made, "w") as out:
        contents = json.dumps({"left_out": left_out, "jobs": sorted(jobs)})
        out.writestr(zipfile.ZipInfo(f"astarlab/{contents_name}"), contents)
        out.writestr(zipfile.ZipInfo(customising.SAVED_METHODS), methods)
        for name in [*sorted(first), *rest]:
            files = _compiled(name, sources[name]) if name in used else {name: sources[name]}
            method = zipfile.ZIP_STORED if name in first else zipfile.ZIP_DEFLATED
            for path, content in files.items():
                out.writestr(zipfile.ZipInfo(path), content, method)


def _read(path: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _rehearse(inputs: dict[str, bytes]) -> set[int]:
    """Do all that a visit does until its first result. Return the worker's jobs."""
    jobs: set[int] = set()
    for name in PYSCRIPT_IMPORTS:
        importlib.import_module(name)
    try:
        for line in re.findall(rb"^ *((?:import|from) .+)", inputs["main.py"], re.MULTILINE):
            exec(line, {})
        rehearsal = importlib.import_module("rehearsal")
        jobs.update(rehearsal.first_jobs(lambda name: inputs[f"examples/{name}"]))
    except Exception as error:  # the site is still built, so that the page can show the mistake
        print(f"The first screen failed, so the page may start slowly: {error!r}")
    return jobs


def _imported(given: str) -> set[str]:
    """The file of each module that is imported by now, by its name in its zip file."""
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {file.removeprefix(f"{LIBRARY}/").removeprefix(f"{given}/") for file in files}


def _compiled(name: str, source: bytes) -> dict[str, bytes]:
    # Level 2 leaves out docstrings. Ours stay, because a dataclass without one is slow to make.
    level = 1 if name.startswith("astarlab/") else 2
    try:
        code = compile(source, f"{LIBRARY}/{name}", "exec", optimize=level)
    except SyntaxError:
        return {name: source}  # so that the page can show the mistake
    shown = {name: source} if name.startswith(SHOWN_IN_THE_PAGE) else {}
    return {**shown, name + "c": HEADER + marshal.dumps(code)}
