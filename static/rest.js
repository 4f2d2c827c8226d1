// A built site starts with only the modules that its first screen needs. This fetches the rest.
"use strict";

(() => {
  const element = (id) => document.getElementById(id);
  let address, rest, tellWaiting;
  let isComing = false;
  let hasFailed = false;
  astarlab.rest = new Promise((resolve) => (tellWaiting = resolve)); // null if there is no rest

  function arrived(bytes) {
    tellWaiting((rest = bytes));
    if (hasFailed) element("update").hidden = true;
  }

  function failed(error) {
    if (rest) return; // the other request has brought it
    hasFailed = true;
    addEventListener("online", astarlab.fetchRest);
    astarlab.failed(error); // on the loading screen, if that still shows
    element("update-text").textContent = "A part of this page could not be downloaded. Check your connection.";
    element("take-update").onclick = () => location.reload();
    element("update").hidden = false;
  }

  function hasServiceWorker() {
    try {
      return Boolean(navigator.serviceWorker.controller);
    } catch {
      return false; // on plain http, or in a sandboxed frame
    }
  }

  // `downloadAtOnce` goes past the service worker, so it would fail offline. A page that has a
  // service worker therefore reads the rest from its cache now, which takes very little time.
  astarlab.findRest = async (files) => {
    address = files.find((path) => path.startsWith("py/rest-"));
    if (!address) tellWaiting(null);
    if (hasServiceWorker()) await astarlab.fetchRest();
  };

  astarlab.fetchRest = async () => {
    if (!address || rest || isComing) return;
    isComing = true;
    await download(address).then(({ bytes }) => arrived(new Uint8Array(bytes)), failed);
    isComing = false;
  };

  // For an import, which cannot wait for a promise. If the rest is not here yet, the page stands
  // still until it is. The query keeps this request from waiting in the cache behind the other.
  astarlab.restAtOnce = () => {
    try {
      if (!rest) arrived(downloadAtOnce(`${address}?now`));
    } catch (error) {
      failed(error);
    }
    return rest;
  };
})();
