// Which files the site has, and which release they make. The page and sw.js both use this.
"use strict";

const FILE_LIST = "static/files.json";
// A request with this header goes past sw.js and the browser's cache, to the host.
const FROM_THE_HOST = { cache: "no-cache", headers: { "Astarlab-Latest": "yes" } };

class DownloadError extends Error {
  name = "DownloadError";
}

function checkedType(url, status, type) {
  if (status !== 200) throw new Error(`status ${status}`);
  if (type.startsWith("text/html") && !url.endsWith(".html")) {
    throw new Error("a web page came in its place, perhaps a network's sign-in page or filter");
  }
  return type;
}

// The file's bytes and type. `onBytes` hears the size of each part as it arrives.
async function download(url, options = {}, onBytes = () => {}) {
  try {
    const response = await fetch(url, options);
    const type = checkedType(url, response.status, response.headers.get("Content-Type") ?? "");
    const counter = new TransformStream({
      transform(part, out) {
        onBytes(part.length);
        out.enqueue(part);
      },
    });
    return { type, bytes: await new Response(response.body?.pipeThrough(counter)).arrayBuffer() };
  } catch (error) {
    // A browser reports a wrong hash just as it does a lost connection.
    const doubt = options.integrity && error instanceof TypeError ? ", or the file was altered" : "";
    throw new DownloadError(`${url}: ${error.message}${doubt}`);
  }
}

// The file's bytes, with no promise. Such a request gives only text: here, a character for each byte.
function downloadAtOnce(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    checkedType(url, request.status, request.getResponseHeader("Content-Type") ?? "");
    const text = request.responseText;
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  } catch (error) {
    throw new DownloadError(`${url}: ${error.message}`);
  }
}

const asText = ({ bytes }) => new TextDecoder().decode(bytes);

const PYODIDE_FILES = ["pyodide.asm.wasm", "pyodide.asm.mjs", "pyodide.mjs", "pyodide-lock.json"];
const LIBRARY = "python_stdlib.zip";

// A compiled site has a standard library of its own, which holds our first modules too.
const ownLibrary = (files) => files.find((path) => path.startsWith("py/first-"));

// `hashes` is from index.html: "NAME sha384-HASH" for each of Pyodide's files, if they are on a CDN.
function integrityOf(name, hashes = "") {
  const words = hashes.split(/\s+/);
  return words.includes(name) ? words[words.indexOf(name) + 1] : "";
}

async function sha256(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A release is named by the digest of its files' digests, as `release_name` does in Python.
async function releaseName(downloads) {
  const digests = await Promise.all(downloads.map(({ bytes }) => sha256(bytes)));
  return (await sha256(new TextEncoder().encode(digests.join("")))).slice(0, 16);
}
