// Starts Pyodide from files that are already downloaded. The page and the worker both use this.
"use strict";

// The page has no use for stack switching, which Pyodide turns on where it finds this. With it on,
// Chromium's own memory profiler can read past the end of a stack, and that crashes the tab.
delete globalThis.WebAssembly?.Suspending;

// `runtime` has the bytes of Pyodide's files by name, and `modules` has ours by path.
function startPython({ runtime, modules }, options) {
  return new Promise((resolve, reject) => {
    const bytesOf = (url) => runtime[String(url).split("/").pop()];
    const fetch = async (url) => new Response(bytesOf(url));
    // When its WebAssembly fails, Pyodide only warns and then waits for ever.
    const instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(runtime["pyodide.asm.wasm"], imports).catch(reject);

    // WebKit cannot import a module in a worker that has no origin, so it runs as a function.
    function run(name, result, globals = {}) {
      const source = new TextDecoder().decode(runtime[name]);
      const end = source.lastIndexOf("export");
      const body = source.slice(0, end).replaceAll("import.meta.url", '"https://runtime.invalid/"');
      const exported = source.slice(end).match(result)[1];
      const script = new Function(...Object.keys(globals), `"use strict";${body};return ${exported}`);
      return script(...Object.values(globals));
    }
    const loadPyodide = run("pyodide.mjs", /(\w+) as loadPyodide/, {
      fetch,
      WebAssembly: { __proto__: WebAssembly, instantiateStreaming },
    });
    const createPyodideModule = run("pyodide.asm.mjs", /default (\w+)/);

    function install(pyodide) {
      for (const [path, bytes] of modules) {
        pyodide.FS.mkdirTree(`/site/${path.slice(0, path.lastIndexOf("/"))}`);
        pyodide.FS.writeFile(`/site/${path}`, new Uint8Array(bytes));
      }
      // A site that is not compiled has our modules in a zip file, or as they are in the checkout.
      // The working folder goes last: PyScript writes its sources there, which we may have compiled.
      pyodide.runPython("import sys; sys.path += ['/site/py/astarlab.zip', '/site/py', sys.path.pop(0)]");
      return pyodide;
    }
    loadPyodide({ ...options, indexURL: "https://runtime.invalid/", createPyodideModule })
      .then(install)
      .then(resolve, reject);
  });
}
