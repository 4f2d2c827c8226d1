"""Compiles the page's Python ahead of time: otherwise most of each start is spent compiling.

Only Pyodide can write bytecode for Pyodide, so Node.js runs compile_in_pyodide.py in it.
"""

import gzip
import hashlib
import io
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from astarlab.core import archive
from astarlab.site import runtime

COMPILER = Path(__file__).with_name("compile_in_pyodide.py")
HELPERS = ("rehearsal.py", "sitecustomize.py")
MAX_CACHED = 20  # each edit of a module adds one zip file to the cache

RUN_IN_PYODIDE = """
import { readFileSync, writeFileSync } from "node:fs";
const [pyodideUrl, script, input, output, contentsName] = process.argv.slice(1);
const env = { PYTHONNODEBUGRANGES: "1" }; // errors keep their lines, but not their columns
const pyodide = await (await import(pyodideUrl)).loadPyodide({ env });
pyodide.FS.writeFile("/input", readFileSync(input));
pyodide.runPython(readFileSync(script, "utf8"));
pyodide.globals.get("compile_site")("/input", "/output", contentsName);
writeFileSync(output, pyodide.FS.readFile("/output"));
"""


def compiled_files(inputs: dict[str, bytes]) -> dict[str, bytes]:
    """The first download and the rest, by their addresses in the site. Empty if Node.js fails.

    `inputs` has our modules, and main.py and the examples, with which the first screen is shown.
    """
    helpers = {name: COMPILER.with_name(name).read_bytes() for name in HELPERS}
    try:
        whole = _compiled(zipped(inputs | helpers | _pyscript_modules()))
    except (OSError, subprocess.CalledProcessError) as error:
        cause = getattr(error, "strerror", None) or "Node.js could not run Pyodide"
        print(f"The page is not compiled, so it will start slowly: {cause}", file=sys.stderr)
        return {}
    with zipfile.ZipFile(io.BytesIO(whole)) as made:
        stored = [file for file in made.infolist() if file.compress_type == zipfile.ZIP_STORED]
        first = zipped({file.filename: made.read(file) for file in stored})
    rest = whole[archive.directory_start(first) :]
    # The names change with the contents, so that a browser never joins the parts of two releases.
    digest = _digest(whole)
    return {f"py/first-{digest}.zip.gzip": packed(first), f"py/rest-{digest}.bin": rest}


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes: no date goes in."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as out:
        for name, content in files.items():
            out.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def packed(zip_file: bytes) -> bytes:
    """Compressed as a whole, a zip file is smaller, and the browser unpacks it sooner than Python.

    Its suffix is .gzip, because some hosts treat .gz specially.
    """
    return gzip.compress(zip_file, compresslevel=6, mtime=0)


def _pyscript_modules() -> dict[str, bytes]:
    """PyScript's own Python package, which it would otherwise compile at every start."""
    folder = runtime.node_modules() / "@pyscript" / "core" / "src" / "stdlib" / "pyscript"
    return {f"pyscript/{path.name}": path.read_bytes() for path in sorted(folder.glob("*.py"))}


def _compiled(given: bytes) -> bytes:
    """What compile_in_pyodide.py makes from `given`. It is cached."""
    packages = runtime.node_modules()
    folder = packages.parent / "compiled"
    result = folder / f"{_digest(RUN_IN_PYODIDE.encode() + COMPILER.read_bytes() + given)}.zip"
    if not result.exists():
        print("Compiling the page's Python", file=sys.stderr)
        folder.mkdir(exist_ok=True)
        for old in sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-MAX_CACHED]:
            old.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            source, made = Path(scratch, "input"), Path(scratch, "output")
            source.write_bytes(given)
            pyodide = (packages / "pyodide" / "pyodide.mjs").as_uri()
            node = ["node", "--input-type=module", "--eval", RUN_IN_PYODIDE, pyodide, str(COMPILER)]
            command = [*node, str(source), str(made), archive.CONTENTS]
            done = subprocess.run(command, check=True, capture_output=True, encoding="utf-8")
            print(done.stdout, end="", file=sys.stderr)
            made.replace(result)
    return result.read_bytes()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
