// Downloads Python and the page's modules, and starts and restarts the worker.
"use strict";

(() => {
  const isEmbedded = new URLSearchParams(location.search).has("embed");
  document.documentElement.toggleAttribute("data-embed", isEmbedded);
  if (!astarlab.canStart) return;

  const USUAL_BYTES = 12.5e6;
  const DOWNLOAD_SHARE = 0.7; // of the progress bar
  let downloaded = 0;
  function count(bytes) {
    downloaded += bytes;
    astarlab.progress(Math.min(downloaded / USUAL_BYTES, 1) * DOWNLOAD_SHARE, "Downloading Python…");
  }

  async function get(name, url, integrity = "") {
    const { bytes } = await download(url, { integrity }, count);
    if (!url.endsWith(".gzip")) return [name, bytes];
    const unpacked = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    return [name, await new Response(unpacked).arrayBuffer()];
  }

  function getFromPyodide(name) {
    const base = document.querySelector("meta[name=pyodide]").content;
    const hashes = document.querySelector("meta[name=pyodide-hashes]")?.content;
    return get(name, base + name, integrityOf(name, hashes));
  }

  async function getModules() {
    const { files } = JSON.parse(asText(await download(FILE_LIST)));
    await astarlab.findRest(files);
    const library = ownLibrary(files);
    const ours = files.filter((path) => path.startsWith("py/astarlab"));
    return Promise.all([
      library ? get(LIBRARY, library) : getFromPyodide(LIBRARY),
      ...ours.map((path) => get(path.replace(/\.gzip$/, ""), path)),
    ]);
  }

  // Once, for both interpreters. The worker has no origin, so it cannot download anything itself.
  async function downloadPython() {
    const coming = [getModules(), ...PYODIDE_FILES.map(getFromPyodide)];
    const [[library, ...modules], ...pyodide] = await Promise.all(coming);
    astarlab.progress(DOWNLOAD_SHARE, "Starting Python…");
    return { runtime: Object.fromEntries([library, ...pyodide]), modules };
  }
  astarlab.downloads = downloadPython();
  // PyScript downloads these too, but does not say when it cannot.
  for (const url of ["pyscript.toml", "py/main.py"]) download(url).catch(astarlab.failed);

  const workerParts = ["static/start-python.js", "static/worker.js"].map((url) => download(url));
  const workerSource = Promise.all(workerParts).then((parts) => parts.map(asText).join("\n"));
  const listener = new Promise((resolve) => (astarlab.connect = resolve)); // the page's Python
  astarlab.shown = new Promise((resolve) => (astarlab.ready = resolve)); // the first result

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
    const preview = document.getElementById("preview");
    Object.assign(preview, { src: `static/previews/${example}.svg`, hidden: false });
  }

  // The first download is enough for the maze. Any other first screen is likely to need the rest.
  (example === "maze81" ? astarlab.shown : astarlab.downloads).then(astarlab.fetchRest);

  let worker = null;
  async function tell(from, { kind, message = "", blobs = [] }) {
    const listen = await listener;
    if (worker === from) listen(String(kind), String(message), blobs);
  }

  // A worker from a data: URL has no origin, so users' code cannot reach this site's storage.
  astarlab.restartWorker = async () => {
    worker?.terminate();
    worker = null;
    const source = await workerSource;
    if (worker) return; // two restarts came at once, and the other has done it
    const url = `data:text/javascript,${encodeURIComponent(source)}`;
    const started = (worker = new Worker(url, { type: "module" }));
    started.onmessage = ({ data }) => tell(started, data);
    started.onerror = ({ message }) => tell(started, { kind: "crashed", message });
    started.postMessage(await astarlab.downloads);
  };
  // A worker cannot fetch a missing module. So it gets the rest with the first job that may need it.
  astarlab.send = async (message, blobs, isRehearsed) => {
    const to = worker;
    let rest = null;
    if (!isRehearsed && !to.hasRest) {
      astarlab.fetchRest();
      rest = await astarlab.rest;
      to.hasRest = true;
    }
    to.postMessage({ message, blobs, rest }, blobs.map((blob) => blob.buffer));
  };
  astarlab.restartWorker().catch(astarlab.failed);
})();
