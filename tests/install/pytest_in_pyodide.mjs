// Runs pytest under the page's Pyodide. The one argument is a job from test_other_pythons.py.
const {address, folders, path, pytestArguments} = JSON.parse(process.argv[2]);
const {loadPyodide} = await import(address);
const pyodide = await loadPyodide({env: {PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1"}});
for (const [inside, root] of Object.entries(folders)) {
  pyodide.FS.mkdirTree(inside);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, {root}, inside);
}
pyodide.FS.chdir("/lab/checkout");
process.exitCode = pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path += ${JSON.stringify(path)}
import pytest
int(pytest.main(${JSON.stringify(pytestArguments)}))
`);
