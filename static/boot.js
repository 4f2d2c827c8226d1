// The loading shell, and the worker's life. A classic script, so that it also runs from file://.
"use strict";

const astarlab = (globalThis.astarlab = {});
(() => {
  const root = document.documentElement;
  const element = (id) => document.getElementById(id);
  root.toggleAttribute("data-embed", new URLSearchParams(location.search).has("embed"));

  if (location.protocol === "file:") {
    element("shell").dataset.state = "file";
    return;
  }
  // Until the first result, any error means that the runtime or one of our files did not load.
  const failed = (astarlab.failed = () => void (element("shell").dataset.state = "failed"));
  addEventListener("error", (event) => event.target instanceof HTMLScriptElement && failed(), true);
  addEventListener("unhandledrejection", failed);

  function hasSavedWork() {
    const prefix = `astarlab:${location.pathname.replace(/index\.html$/, "")}:work:`;
    try {
      return Object.keys(localStorage).some((key) => key.startsWith(prefix));
    } catch {
      return false;
    }
  }

  const example = location.hash.replace("#example=", "") || (hasSavedWork() ? "" : "maze81");
  if (["maze81", "germany", "romania"].includes(example)) {
    Object.assign(element("preview"), { src: `static/previews/${example}.svg`, hidden: false });
  }

  const RUNTIME_BYTES = 13.5e6;
  const DOWNLOAD_SHARE = 0.7;
  let downloaded = 0;
  astarlab.progress = (share, text) => {
    if (share < element("shell-progress").value) return;
    element("shell-progress").value = share;
    if (element("shell-stage").textContent !== text) element("shell-stage").textContent = text;
  };

  async function get(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    return response;
  }

  async function withProgress(url) {
    const counter = new TransformStream({
      transform(chunk, out) {
        downloaded += chunk.length;
        const share = Math.min(downloaded / RUNTIME_BYTES, 1);
        const stage = share < 0.99 ? "Downloading Python…" : "Starting Python…";
        astarlab.progress(share * DOWNLOAD_SHARE, stage);
        out.enqueue(chunk);
      },
    });
    return new Response((await get(url)).body.pipeThrough(counter)).blob();
  }

  // A worker from a data: URL has no origin, so it cannot reach this site's storage. It cannot
  // fetch from the site either, which is why the page downloads everything on its behalf.
  const text = async (url) => (await get(url)).text();
  const base = document.querySelector("meta[name=pyodide]").content;
  const names = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];
  names.push("pyodide-lock.json");
  const runtime = Promise.all(names.map(async (name) => [name, await withProgress(base + name)]));
  const script = text("static/worker.js");

  // A built site has its modules in two bundles. A bare checkout has only the files themselves.
  const lists = text("static/modules.json").then(JSON.parse);
  const loading = new Map();
  function once(url, read = String) {
    if (!loading.has(url)) loading.set(url, text(url).then(read));
    loading.get(url).catch(() => loading.delete(url));
    return loading.get(url);
  }
  async function sources(list) {
    const { [list]: paths, bundles } = await lists;
    const bundled = {};
    for (const url of bundles?.[list] ?? []) Object.assign(bundled, await once(url, JSON.parse));
    return Promise.all(paths.map(async (path) => [path, bundled[path] ?? (await once(`py/${path}`))]));
  }
  const first = sources("first");
  astarlab.pageModules = sources("page").then(JSON.stringify);
  const python = Promise.withResolvers(); // who listens to the worker
  const shown = Promise.withResolvers(); // the first result

  let worker = null;
  let starts = 0;
  async function tell(from, { kind, message = "", blobs = [] }) {
    const listen = await python.promise;
    if (worker === from) listen(String(kind), String(message), blobs);
  }

  astarlab.restartWorker = async () => {
    worker?.terminate();
    worker = null;
    const start = ++starts;
    const [source, files] = await Promise.all([script, runtime]);
    if (start !== starts) return;
    const url = `data:text/javascript,${encodeURIComponent(source)}`;
    const mine = (worker = new Worker(url, { type: "module" }));
    mine.onmessage = ({ data }) => tell(mine, data);
    mine.onerror = (event) => tell(mine, { kind: "crashed", message: event.message });
    mine.postMessage({ runtime: Object.fromEntries(files) });
    mine.postMessage({ modules: await first });
  };
  astarlab.send = async (message, blobs, basic) => {
    const to = worker;
    try {
      if (!basic && JSON.parse(message).job !== "open") await shown.promise; // the picture comes first
      const modules = basic || to.hasRest ? undefined : await sources("rest");
      to.hasRest ||= !basic;
      to.postMessage({ modules, message, blobs }, blobs.map((blob) => blob.buffer));
    } catch {
      const error = "part of the page could not be downloaded; check your connection";
      tell(to, { kind: "reply", message: JSON.stringify({ error }) });
    }
  };
  astarlab.connect = python.resolve;
  astarlab.ready = shown.resolve;
  astarlab.shown = shown.promise;
  Promise.all([first, astarlab.pageModules, astarlab.restartWorker()]).catch(failed);
})();
