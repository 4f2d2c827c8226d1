// The loading shell, and the worker's life. A classic script, so that it also runs from file://.
"use strict";

const astarlab = (globalThis.astarlab = {});
(() => {
  const root = document.documentElement;
  const element = (id) => document.getElementById(id);
  root.toggleAttribute("data-embed", new URLSearchParams(location.search).has("embed"));

  function fail(why) {
    if (root.hasAttribute("data-ready")) return;
    element("shell").dataset.state = why;
  }

  if (location.protocol === "file:") {
    addEventListener("DOMContentLoaded", () => fail("file"));
    return;
  }
  // Until the first result, any error means that the runtime or one of our files did not load.
  const failed = () => (element("shell") ? fail("failed") : addEventListener("load", failed));
  addEventListener("error", (event) => event.target instanceof HTMLScriptElement && failed(), true);
  addEventListener("unhandledrejection", failed);
  astarlab.failed = failed;

  const RUNTIME_BYTES = 13.5e6;
  const DOWNLOAD_SHARE = 0.7;
  let downloaded = 0;
  astarlab.progress = (share, text) => {
    if (!element("shell") || share < element("shell-progress").value) return;
    element("shell-progress").value = share;
    element("shell-stage").textContent = text;
  };

  async function download(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, out) {
        downloaded += chunk.length;
        const share = Math.min(downloaded / RUNTIME_BYTES, 1);
        const stage = share < 0.99 ? "Downloading Python…" : "Starting Python…";
        astarlab.progress(share * DOWNLOAD_SHARE, stage);
        out.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter)).blob();
  }

  // A worker from a data: URL has no origin, so it cannot reach this site's storage. It cannot
  // fetch from the site either, which is why the page downloads the runtime on its behalf.
  const base = document.querySelector("meta[name=pyodide]").content;
  const names = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];
  names.push("pyodide-lock.json");
  const runtime = Promise.all(names.map(async (name) => [name, await download(base + name)]));
  const script = download("static/worker.js").then((blob) => blob.text());
  const python = Promise.withResolvers(); // our modules, and who listens to the worker

  let worker = null;
  let starts = 0;
  astarlab.restartWorker = async () => {
    worker?.terminate();
    worker = null;
    const start = ++starts;
    const [source, files] = await Promise.all([script, runtime]);
    if (start !== starts) return;
    const url = `data:text/javascript,${encodeURIComponent(source)}`;
    const mine = (worker = new Worker(url, { type: "module" }));
    const tell = async ({ kind, message = "", blobs = [] }) => {
      const { listen } = await python.promise;
      if (worker === mine) listen(String(kind), String(message), blobs);
    };
    mine.onmessage = ({ data }) => tell(data);
    mine.onerror = (event) => tell({ kind: "crashed", message: event.message });
    mine.postMessage({ runtime: Object.fromEntries(files) });
    mine.postMessage({ modules: (await python.promise).modules });
  };
  astarlab.connect = (modules, listen) => python.resolve({ modules, listen });
  astarlab.send = (message, blobs) => {
    worker.postMessage({ message, blobs }, blobs.map((blob) => blob.buffer));
  };
  astarlab.restartWorker().catch(failed);
})();
