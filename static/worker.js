// Boots Pyodide from bytes that the page posts, then passes requests to astarlab.app.worker.

const MOST_MEMORY = 1.5 * 2 ** 30;
const WAYS_OUT = ["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport"];
WAYS_OUT.push("EventSource", "importScripts", "Worker", "BroadcastChannel", "FontFace", "fonts");
WAYS_OUT.push("Notification", "caches", "indexedDB", "navigator", "postMessage", "close");

const post = self.postMessage.bind(self);
let pyodide;
let handle;

async function boot(files) {
  const load = async (name) => {
    const script = new Blob([files[name]], { type: "text/javascript" });
    return import(URL.createObjectURL(script));
  };
  self.fetch = async (url) => {
    const name = String(url).split("/").pop();
    return new Response(files[name], { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, asm] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  pyodide = await loadPyodide({ indexURL: "https://runtime.invalid/", createPyodideModule: asm.default });
  confine();
}

// Users' code runs here. Having no origin keeps it from the site's storage, and the page's content
// security policy from other hosts; this takes away the few hosts that the policy allows.
function confine() {
  for (let scope = self; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of WAYS_OUT) delete scope[name];
  }
  // A refused growth is a MemoryError in Python, where a granted one could end the whole tab.
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

function store(modules) {
  for (const [path, source] of modules) {
    const folder = `${pyodide.FS.cwd()}/${path.slice(0, path.lastIndexOf("/"))}`;
    pyodide.FS.mkdirTree(folder);
    pyodide.FS.writeFile(path, source);
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

function start() {
  pyodide.globals.set("tell", (share) => post({ kind: "progress", message: share ?? "" }));
  handle = pyodide.runPython(`
import gc
gc.disable()  # a search makes millions of objects and no cycles, so collecting waits for its end
from astarlab.app.worker import Worker
from pyodide.ffi import to_js

worker = Worker(tell)

def handle(message, blobs):
    reply, out = worker.handle(message, [blob.to_bytes() for blob in blobs])
    if gc.get_count()[0] > 100_000:
        gc.collect()
    return to_js([reply, [memoryview(blob).cast("B") for blob in out]])

handle
`);
  post({ kind: "ready" });
}

async function receive({ runtime, modules, message, blobs }) {
  if (runtime) return boot(runtime);
  if (modules) store(modules);
  if (!message) return handle ?? start();
  const [reply, out] = handle(message, blobs);
  post({ kind: "reply", message: reply, blobs: out }, out.map((blob) => blob.buffer));
}

let queue = Promise.resolve();
self.onmessage = ({ data }) => {
  queue = queue
    .then(() => receive(data))
    .catch((error) => post({ kind: handle ? "crashed" : "unbootable", message: String(error) }));
};
