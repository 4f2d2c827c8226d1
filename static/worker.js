// The worker: starts Python, then passes each request to astarlab.worker.worker.
// boot.js puts start-python.js in front of this file.

const MAX_MEMORY = 1.5 * 2 ** 30;
const WAYS_OUT = ["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport"];
WAYS_OUT.push("EventSource", "importScripts", "Worker", "BroadcastChannel", "FontFace", "fonts");
WAYS_OUT.push("Notification", "caches", "indexedDB", "navigator", "postMessage", "close");

const post = self.postMessage.bind(self);

// Users' code runs here. Having no origin keeps it from the site's storage, and the page's content
// security policy from other hosts; this takes away the few hosts that the policy allows.
function confine() {
  for (let scope = self; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of WAYS_OUT) delete scope[name];
  }
  // A refused growth is a MemoryError in Python, where a granted one could end the whole tab.
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MAX_MEMORY) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

async function start(downloads) {
  const pyodide = await startPython(downloads);
  confine();
  // WebKit can end a worker only while it runs JavaScript. This makes Python call some regularly.
  pyodide.setInterruptBuffer(new Uint8Array(1));
  pyodide.globals.set("tell", (share) => post({ kind: "progress", message: share ?? "" }));
  return pyodide.runPython(`
import gc
gc.disable()  # a search makes millions of objects and no cycles, so collecting waits for its end
from astarlab.core import archive
from astarlab.worker import worker
from astarlab.worker.session import Session
from pyodide.ffi import to_js

gc.freeze()  # no collection needs to look at the modules
session = Session(tell)

def handle(message, blobs, rest):
    if rest:
        archive.add_rest(rest.to_bytes())
    reply, out = worker.handle(session, message, [blob.to_bytes() for blob in blobs])
    if gc.get_count()[0] > 100_000:
        gc.collect()
    return to_js([reply, [memoryview(blob).cast("B") for blob in out]])

handle
`);
}

function answer(handle, { message, blobs, rest }) {
  try {
    const [reply, out] = handle(message, blobs, rest);
    post({ kind: "reply", message: reply, blobs: out }, out.map((blob) => blob.buffer));
  } catch (error) {
    post({ kind: "crashed", message: String(error) });
  }
}

// The first message holds the downloads. The page sends no other until it hears "ready".
self.onmessage = async ({ data: downloads }) => {
  try {
    const handle = await start(downloads);
    self.onmessage = ({ data }) => answer(handle, data);
    post({ kind: "ready" });
  } catch (error) {
    post({ kind: "unbootable", message: String(error) });
  }
};
