// Keeps one whole release of the page, for use with no network.
// static/offline.js registers it as sw.js?release=NAME, so each release has a worker of its own.
"use strict";

importScripts("static/site-files.js");

const SCOPE = registration.scope;
const PREFIX = `astarlab ${SCOPE} `; // other copies of the page may share this origin's caches
const RELEASE = new URL(location).searchParams.get("release");
const CACHE = PREFIX + RELEASE;

// A new response has no mark of a redirect, which a navigation would refuse.
const asResponse = ({ bytes, type }) => new Response(bytes, { headers: { "Content-Type": type } });

// The runtime's addresses name exact versions, so a copy from an earlier release will do.
async function keepRuntime(cache, url, integrity = "") {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const copies = await Promise.all(names.map((cacheName) => caches.match(url, { cacheName })));
  const response = copies.find(Boolean) ?? asResponse(await download(url, { integrity }));
  await cache.put(url, response.clone());
  return response;
}

// PyScript's files have hashes in their names, so they are found by following its imports.
async function keepWithImports(cache, url, seen) {
  if (seen.has(url)) return;
  seen.add(url);
  const source = await (await keepRuntime(cache, url)).text();
  const imports = source.matchAll(/(?:from|import\(?)\s*"(\.\/[\w.-]+\.js)"/g);
  await Promise.all([...imports].map(([, name]) => keepWithImports(cache, new URL(name, url).href, seen)));
}

// A host that is halfway through publishing fails this, and the old release stays in charge.
async function downloadRelease(cache) {
  const list = await download(FILE_LIST, { cache });
  const { files } = JSON.parse(asText(list));
  const downloads = await Promise.all(files.map((path) => download(path, { cache })));
  if (RELEASE && RELEASE !== (await releaseName(downloads))) {
    throw new Error("the host's files belong to another release");
  }
  return { list, files, downloads };
}

async function install() {
  // The browser's own copies save a download, but a host may wrongly say that they are current.
  const { list, files, downloads } = await downloadRelease("no-cache").catch(() => downloadRelease("reload"));
  const cache = await caches.open(CACHE);
  await cache.put(FILE_LIST, asResponse(list));
  await Promise.all(files.map((path, at) => cache.put(path, asResponse(downloads[at]))));

  const page = asText(downloads[files.indexOf("index.html")]);
  const address = (pattern) => new URL(page.match(pattern)[1], SCOPE).href;
  const base = address(/name="pyodide" content="(.+?)"/);
  const hashes = page.match(/name="pyodide-hashes" content="([^"]+)"/)?.[1];
  const names = ownLibrary(files) ? PYODIDE_FILES : [...PYODIDE_FILES, LIBRARY];
  await Promise.all(names.map((name) => keepRuntime(cache, base + name, integrityOf(name, hashes))));
  await keepWithImports(cache, address(/src="([^"]+\/core\.js)"/), new Set());
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const url = new URL(request.url);
  const address = url.origin + url.pathname;
  const path = address === SCOPE ? "index.html" : address;
  return (await caches.match(path, { cacheName: CACHE })) ?? fetch(request);
}

async function takeOver({ source }) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = windows.filter(({ url }) => new URL(".", url).href === SCOPE);
  if (ours.length > 1) source.postMessage("other tabs are open");
  else await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(takeOver(event)));
addEventListener("fetch", (event) => {
  const { method, headers } = event.request;
  if (method === "GET" && !headers.has("Astarlab-Latest")) event.respondWith(answer(event.request));
});
