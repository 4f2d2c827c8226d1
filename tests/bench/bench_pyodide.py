"""Searches on grids against networkx, under the page's Pyodide, in Node.js."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import networkx
from report import hardware, options
from workloads import DATA, QUERIES

from astarlab.site import runtime

HERE = Path(__file__).resolve().parent
FEWER_QUERIES = 10

# The folders keep their places relative to each other, which is how `workloads` finds the maps.
FOLDERS = {
    "/lab/checkout/tests/bench": HERE,
    "/lab/shared/data": DATA,
    "/lab/packages/astarlab": HERE.parents[1] / "py" / "astarlab",
    "/lab/packages/networkx": Path(networkx.__file__).parent,
}

JAVASCRIPT = """
const {address, folders, program} = JSON.parse(process.argv[1]);
const pyodide = await (await import(address)).loadPyodide();
for (const [inside, root] of Object.entries(folders)) {
  pyodide.FS.mkdirTree(inside);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, {root}, inside);
}
try {
  pyodide.runPython(program);
  console.log(`Pyodide ${pyodide.version} in Node.js ${process.versions.node}.`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
"""

PYTHON = """
import sys
sys.dont_write_bytecode = True
sys.path[:0] = ["/lab/checkout/tests/bench", "/lab/packages"]
from measuring import measure
from report import report
report(measure, **{chosen!r})
import plain_calls
plain_calls.main()
"""


def run_in_pyodide(program):
    node = shutil.which("node")
    if node is None:
        sys.exit("this benchmark needs Node.js")
    job = {
        "address": (runtime.node_modules() / "pyodide" / "pyodide.mjs").as_uri(),
        "folders": {inside: str(folder) for inside, folder in FOLDERS.items() if folder.exists()},
        "program": program,
    }
    command = [node, "--input-type=module", "--eval", JAVASCRIPT, json.dumps(job)]
    if status := subprocess.run(command).returncode:
        sys.exit(status)


def main():
    chosen = options(__doc__, ["callbacks", "auto", "prepared"], FEWER_QUERIES)
    run_in_pyodide(PYTHON.format(chosen=chosen))
    print(f"Elapsed time, as Pyodide has no CPU clock, on {hardware()};")
    print(f"networkx {version('networkx')}. The targets are those set for native Python.")
    if chosen["queries"] < QUERIES:
        print(f"To save time, {chosen['queries']} queries a map are run in place of {QUERIES}.")


if __name__ == "__main__":
    main()
