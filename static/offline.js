// Registers the service worker, and moves to a new release only when no tab would be left on the old.
"use strict";

(async () => {
  const workers = navigator.serviceWorker; // absent on plain http
  if (!workers || !astarlab.canStart) return;
  const element = (id) => document.getElementById(id);
  let isMoving = false;
  let isInUse = false;
  for (const kind of ["pointerdown", "keydown", "input", "drop"]) {
    addEventListener(kind, () => (isInUse = true), true);
  }

  function move(registration) {
    isMoving = true;
    registration.waiting?.postMessage("take over");
  }

  // Until the user has done something here, a reload costs them nothing.
  function offer(registration) {
    if (!registration.waiting || !workers.controller) return;
    element("take-update").onclick = () => move(registration);
    if (isInUse) element("update").hidden = false;
    else move(registration);
  }

  workers.addEventListener("controllerchange", () => isMoving && location.reload());
  workers.onmessage = () => {
    isMoving = false;
    element("update-text").textContent = "A new version is ready. Close this page's other tabs first.";
    element("update").hidden = false;
  };

  // A built site names its release. For a bare checkout, the name is worked out from the files.
  async function latestRelease() {
    const { files, release } = JSON.parse(asText(await download(FILE_LIST, FROM_THE_HOST)));
    return release ?? releaseName(await Promise.all(files.map((path) => download(path, FROM_THE_HOST))));
  }

  async function lookForRelease() {
    const script = `sw.js?release=${await latestRelease()}`;
    const registration = await workers.register(script, { updateViaCache: "none" });
    registration.installing?.addEventListener("statechange", () => offer(registration));
    offer(registration);
  }

  // A port on this computer is used for one project after another. Step aside for the next.
  async function leaveIfReplaced() {
    if ((await fetch("sw.js", FROM_THE_HOST)).status !== 404) return;
    await (await workers.getRegistration()).unregister();
    location.reload();
  }
  const isLocal = ["localhost", "127.0.0.1"].includes(location.hostname);
  if (isLocal && workers.controller) leaveIfReplaced().catch(() => {});

  // On a first visit the copying waits for the page's own downloads, so as not to slow them.
  if (!workers.controller) await Promise.all([astarlab.shown, astarlab.rest]);
  addEventListener("online", () => lookForRelease().catch(() => {}));
  await lookForRelease();
})().catch(() => {}); // With no network, or with storage off, the page works as it is.
