// Registers the service worker, and moves to a new release only when no tab would be left on the old.
"use strict";

(async () => {
  const workers = navigator.serviceWorker; // absent on file:// and plain http
  if (!workers || location.protocol === "file:") return;
  const element = (id) => document.getElementById(id);
  const isReady = () => document.documentElement.hasAttribute("data-ready");
  let moving = false;

  function move(registration) {
    moving = true;
    registration.waiting?.postMessage("take over");
  }

  // Before the first result nothing has been done here, so a reload costs the user nothing.
  function offer(registration) {
    if (!registration.waiting || !workers.controller) return;
    if (!isReady()) return move(registration);
    element("update").hidden = false;
    element("take-update").onclick = () => move(registration);
  }

  workers.addEventListener("controllerchange", () => moving && location.reload());
  workers.onmessage = () => {
    moving = false;
    element("update-text").textContent = "A new version is ready. Close this page's other tabs first.";
  };

  // A port on this computer is used for one project after another. Step aside for the next.
  async function leaveIfReplaced() {
    if ((await fetch("sw.js", { cache: "no-store" })).status !== 404) return;
    await (await workers.getRegistration()).unregister();
    location.reload();
  }
  const isLocal = ["localhost", "127.0.0.1"].includes(location.hostname);
  if (isLocal && workers.controller) leaveIfReplaced().catch(() => {});

  // On a first visit the copying waits for the result, so as not to slow it.
  if (!workers.controller) await astarlab.shown;
  const registration = await workers.register("sw.js");
  if (!registration) return;
  const watch = () => registration.installing?.addEventListener("statechange", () => offer(registration));
  registration.addEventListener("updatefound", watch);
  astarlab.shown.then(() => offer(registration));
  watch();
  offer(registration);
  if (workers.controller) await registration.update();
})().catch(() => {}); // With no network, or with storage off, the page works as it is.
