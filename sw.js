// Keeps one whole release of the page for use with no network.
// `python py/tasks.py files` writes FILES: each file's address, and the start of its SHA-256.
"use strict";

const FILES = {
"index.html": "5d63731f",
"py/astarlab/__init__.py": "0d739e7e",
"py/astarlab/analysis/__init__.py": "34b02898",
"py/astarlab/analysis/auditing.py": "c0ca4ae0",
"py/astarlab/analysis/causes.py": "753fac36",
"py/astarlab/analysis/closest_pair.py": "057daad2",
"py/astarlab/analysis/comparing.py": "016e5c5f",
"py/astarlab/analysis/exercise_rules.py": "6696b96d",
"py/astarlab/analysis/margins.py": "4c704819",
"py/astarlab/analysis/no_path.py": "9319ec2a",
"py/astarlab/analysis/practice.py": "97e90c4e",
"py/astarlab/analysis/verdicts.py": "ffe05f85",
"py/astarlab/analysis/worksheet.py": "34d2ffb5",
"py/astarlab/app/__init__.py": "4e62c9d7",
"py/astarlab/app/actions.py": "15b5a57f",
"py/astarlab/app/answer.py": "09cd906c",
"py/astarlab/app/commands.py": "20db64c3",
"py/astarlab/app/cursor.py": "f33da159",
"py/astarlab/app/effects.py": "6762ea81",
"py/astarlab/app/examining.py": "745f5803",
"py/astarlab/app/examples.py": "b786250b",
"py/astarlab/app/exports.py": "7e5a9537",
"py/astarlab/app/findings.py": "683087f2",
"py/astarlab/app/follow_ups.py": "016ee93b",
"py/astarlab/app/gestures.py": "f2e8c93f",
"py/astarlab/app/graph_edits.py": "8308201b",
"py/astarlab/app/grid_edits.py": "7ad73ec9",
"py/astarlab/app/history.py": "af730474",
"py/astarlab/app/jobs.py": "30cedf0e",
"py/astarlab/app/keys.py": "299b4c98",
"py/astarlab/app/lessons.py": "228375cc",
"py/astarlab/app/marks.py": "6e114b70",
"py/astarlab/app/opening.py": "a2e28fac",
"py/astarlab/app/own_heuristic.py": "0a95d791",
"py/astarlab/app/page.py": "7fdcffc7",
"py/astarlab/app/place_box.py": "d8792dfc",
"py/astarlab/app/place_services.py": "29ccfc4d",
"py/astarlab/app/places.py": "c311d505",
"py/astarlab/app/playback.py": "31b7e2a9",
"py/astarlab/app/pointer.py": "ec4e59a2",
"py/astarlab/app/practice.py": "76b3fee6",
"py/astarlab/app/replay.py": "58039213",
"py/astarlab/app/route.py": "cc895f57",
"py/astarlab/app/shelf.py": "bb32e9db",
"py/astarlab/app/staging.py": "921a7464",
"py/astarlab/app/study_commands.py": "e64611e8",
"py/astarlab/app/tools.py": "0b0bd7af",
"py/astarlab/app/typed.py": "948f4486",
"py/astarlab/app/viewport.py": "fb913332",
"py/astarlab/app/views/__init__.py": "4fae75d1",
"py/astarlab/app/views/code.py": "7c960836",
"py/astarlab/app/views/compare.py": "2d02959a",
"py/astarlab/app/views/controls.py": "818e9e06",
"py/astarlab/app/views/exercise.py": "20f7b24f",
"py/astarlab/app/views/inspector.py": "f6d12fe3",
"py/astarlab/app/views/menus.py": "89fca3b1",
"py/astarlab/app/views/narration.py": "c2a2c3b4",
"py/astarlab/app/views/python.py": "e2a7db36",
"py/astarlab/app/views/reading.py": "f4d390ed",
"py/astarlab/app/views/status.py": "4bcb57f1",
"py/astarlab/app/views/why.py": "15f4ae88",
"py/astarlab/app/workbench.py": "7d786bcb",
"py/astarlab/app/worker.py": "c843cb7a",
"py/astarlab/app/worker_opening.py": "a1dcb6a4",
"py/astarlab/distances.py": "be447ac4",
"py/astarlab/drawing/__init__.py": "68ec3de5",
"py/astarlab/drawing/atlas.py": "d839e487",
"py/astarlab/drawing/camera.py": "4889b831",
"py/astarlab/drawing/graph_picture.py": "b9b9fd2d",
"py/astarlab/drawing/graph_plan.py": "5da034a5",
"py/astarlab/drawing/grid_picture.py": "e9e6d3c8",
"py/astarlab/drawing/labels.py": "a1dd62a6",
"py/astarlab/drawing/layout.py": "40db7174",
"py/astarlab/drawing/markup.py": "d0d3c70c",
"py/astarlab/drawing/palette.py": "20132d1f",
"py/astarlab/drawing/picture.py": "5946f77e",
"py/astarlab/drawing/projection.py": "181643f1",
"py/astarlab/drawing/result_picture.py": "24efe359",
"py/astarlab/drawing/scale_bar.py": "79ad36ff",
"py/astarlab/drawing/street_picture.py": "0b7dd319",
"py/astarlab/drawing/svg.py": "3c4612a3",
"py/astarlab/errors.py": "806351e2",
"py/astarlab/fast/__init__.py": "14910e0c",
"py/astarlab/fast/auto_graph.py": "7ae97c34",
"py/astarlab/fast/auto_grid.py": "5bd2751c",
"py/astarlab/fast/graph_arcs.py": "3e9c91ef",
"py/astarlab/fast/graph_sweep.py": "5e321294",
"py/astarlab/fast/grid_canonical.py": "11dd50e7",
"py/astarlab/fast/grid_dead_ends.py": "f84021cb",
"py/astarlab/fast/grid_jumps.py": "6d006ebc",
"py/astarlab/fast/grid_paths.py": "7855cf80",
"py/astarlab/fast/grid_pruning.py": "a457ba4e",
"py/astarlab/fast/grid_stacks.py": "14e6e0a9",
"py/astarlab/fast/grid_terrain.py": "6b493a94",
"py/astarlab/fast/grid_zones.py": "486ae30a",
"py/astarlab/formats/__init__.py": "9f93b19a",
"py/astarlab/formats/cities.py": "dee0bf2e",
"py/astarlab/formats/csv_export.py": "78413754",
"py/astarlab/formats/dimacs.py": "1b0ca475",
"py/astarlab/formats/geojson.py": "25d38f21",
"py/astarlab/formats/geojson_graph.py": "221727c9",
"py/astarlab/formats/graph_notes.py": "763ad7f5",
"py/astarlab/formats/graphml.py": "5e64f08c",
"py/astarlab/formats/image.py": "791747c1",
"py/astarlab/formats/json_values.py": "b8111715",
"py/astarlab/formats/link.py": "fe29fb38",
"py/astarlab/formats/losses.py": "7e6babec",
"py/astarlab/formats/matrix.py": "acc8650f",
"py/astarlab/formats/matrix_table.py": "efdea68a",
"py/astarlab/formats/maze.py": "2431d666",
"py/astarlab/formats/movingai.py": "b2c346e0",
"py/astarlab/formats/options.py": "7441acde",
"py/astarlab/formats/osm.py": "4a40d6e5",
"py/astarlab/formats/osm_extract.py": "f552b830",
"py/astarlab/formats/osm_tags.py": "cf2a03d5",
"py/astarlab/formats/pixels.py": "a51cd24d",
"py/astarlab/formats/registry.py": "3ca0d836",
"py/astarlab/formats/roads.py": "9a3724af",
"py/astarlab/formats/route_export.py": "7c584f60",
"py/astarlab/formats/saving.py": "7ed1a985",
"py/astarlab/formats/scene_json.py": "c875a079",
"py/astarlab/formats/script.py": "1bc0967b",
"py/astarlab/formats/source.py": "ca821b3a",
"py/astarlab/formats/table.py": "26317d49",
"py/astarlab/formats/world_json.py": "9cb82a5b",
"py/astarlab/formats/xml_feed.py": "d34f8913",
"py/astarlab/lazy.py": "9647e998",
"py/astarlab/result.py": "d0aea7a8",
"py/astarlab/search/__init__.py": "dc989f51",
"py/astarlab/search/algorithms.py": "d679728c",
"py/astarlab/search/any_angle.py": "23e412ef",
"py/astarlab/search/best_first.py": "51ebc5b7",
"py/astarlab/search/bidirectional.py": "667c787d",
"py/astarlab/search/callbacks.py": "46ff5f37",
"py/astarlab/search/deepening.py": "0afb51c5",
"py/astarlab/search/flood.py": "8597e3b8",
"py/astarlab/search/frontier.py": "63dc8043",
"py/astarlab/search/heuristics.py": "45f585bb",
"py/astarlab/search/jump_points.py": "cf3b7be9",
"py/astarlab/search/problem.py": "77d44811",
"py/astarlab/search/query.py": "bf6fbdb8",
"py/astarlab/search/queue_order.py": "406995c1",
"py/astarlab/search/settings.py": "f8a94923",
"py/astarlab/search/turns.py": "46e4b4d9",
"py/astarlab/solving.py": "2ef52501",
"py/astarlab/trace.py": "e351d3a4",
"py/astarlab/web/__init__.py": "f2895904",
"py/astarlab/web/canvas.py": "8435bbd0",
"py/astarlab/web/dom.py": "e4206ffb",
"py/astarlab/web/events.py": "3ed32695",
"py/astarlab/web/files.py": "ca952521",
"py/astarlab/web/map_view.py": "c1ca89f4",
"py/astarlab/web/places.py": "ac85ce69",
"py/astarlab/web/sheet.py": "3f4c552f",
"py/astarlab/web/shell.py": "3be4c266",
"py/astarlab/web/storage.py": "da34a9d2",
"py/astarlab/web/worker_link.py": "883bbebe",
"py/astarlab/wording.py": "f6c88fb9",
"py/astarlab/worlds/__init__.py": "4c96fef1",
"py/astarlab/worlds/attributes.py": "02e92422",
"py/astarlab/worlds/cell_values.py": "97be7989",
"py/astarlab/worlds/columns.py": "a6ed5b00",
"py/astarlab/worlds/components.py": "61aded9f",
"py/astarlab/worlds/costs.py": "9144dec1",
"py/astarlab/worlds/edges.py": "220f8dad",
"py/astarlab/worlds/editable.py": "39605617",
"py/astarlab/worlds/finding.py": "f69e27c6",
"py/astarlab/worlds/generators/__init__.py": "e04bd0f8",
"py/astarlab/worlds/generators/caves.py": "3974eb50",
"py/astarlab/worlds/generators/lattice.py": "bfcbde20",
"py/astarlab/worlds/generators/maze.py": "dd1dbe12",
"py/astarlab/worlds/generators/recipe.py": "5052fe38",
"py/astarlab/worlds/generators/rock.py": "f3a0bd73",
"py/astarlab/worlds/generators/rooms.py": "b2cdac40",
"py/astarlab/worlds/generators/scatter.py": "8d5598ad",
"py/astarlab/worlds/generators/terrain.py": "6073e8ef",
"py/astarlab/worlds/generators/town.py": "353b8abd",
"py/astarlab/worlds/generators/town_plan.py": "0981d5d6",
"py/astarlab/worlds/generators/town_streets.py": "de7e342f",
"py/astarlab/worlds/graph.py": "1f17b876",
"py/astarlab/worlds/graph_checks.py": "2c11ab53",
"py/astarlab/worlds/grid.py": "6a22d039",
"py/astarlab/worlds/limits.py": "a79248e7",
"py/astarlab/worlds/maze_styles.py": "799832aa",
"py/astarlab/worlds/maze_text.py": "a581b0ba",
"py/astarlab/worlds/numbering.py": "fdba0fdf",
"py/astarlab/worlds/numeric.py": "a822ba92",
"py/astarlab/worlds/scene.py": "29336581",
"py/astarlab/worlds/sight.py": "a86adbfa",
"py/astarlab/worlds/steps.py": "e3581ed9",
"py/astarlab/worlds/streets.py": "6bd8e8f8",
"py/main.py": "0fcade46",
"pyscript.toml": "3944c412",
"static/app.webmanifest": "a5fb2f58",
"static/base.css": "08cbdfc0",
"static/boot.js": "af7d0c60",
"static/editor.css": "456169c0",
"static/editor.js": "5dc96133",
"static/examples/barred-7x15-solved.txt": "91e1de4c",
"static/examples/barred-7x15.txt": "bfa17b3d",
"static/examples/germany-cities.csv": "b47e1ec4",
"static/examples/germany-roads.csv": "0c82ba7d",
"static/examples/lesson-dijkstra.json": "4bf993d4",
"static/examples/lesson-greedy.json": "10bce8b1",
"static/examples/lesson-manhattan.json": "6fa2b568",
"static/examples/lesson-reopening.json": "6f41d1ea",
"static/examples/lesson-ties.json": "07618f72",
"static/examples/lesson-weighted.json": "25f5db4c",
"static/examples/maze81-solved.txt": "7c89bcfb",
"static/examples/maze81.txt": "0cbdd92c",
"static/examples/romania-cities.csv": "a67c5f1b",
"static/examples/romania-roads.csv": "fbb0a32f",
"static/icon.png": "55f70fbe",
"static/icon.svg": "aadca77c",
"static/layout.css": "8ac2ed6a",
"static/modules.json": "19b7dc14",
"static/offline.js": "b8fa3e11",
"static/panels.css": "1f506524",
"static/pixels.js": "61526cfc",
"static/previews/germany.svg": "ef932a24",
"static/previews/maze81.svg": "891610c6",
"static/previews/romania.svg": "4999425d",
"static/study.css": "a47bd23e",
"static/worker.js": "6f6ea5ac"
};

const PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];
PYODIDE_FILES.push("pyodide-lock.json");
const SCOPE = registration.scope;
const PREFIX = `astarlab ${SCOPE} `; // other copies of the page may share this origin's caches

async function digest(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash.slice(0, 4), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const release = digest(new TextEncoder().encode(JSON.stringify(FILES))).then((id) => PREFIX + id);

// A copy without the mark of a redirect, which a navigation would refuse.
async function download(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  return new Response(await response.arrayBuffer(), { headers });
}

// A host that is halfway through publishing fails this, and the old release stays in charge.
async function keepOwn(cache, [address, expected]) {
  const response = await download(address, { cache: "reload" });
  if ((await digest(await response.clone().arrayBuffer())) !== expected) {
    throw new Error(`${address} belongs to another release`);
  }
  await cache.put(address, response);
}

// The runtime's addresses name exact versions, so a copy from an earlier release will do.
async function keepRuntime(cache, url) {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const copies = await Promise.all(names.map((cacheName) => caches.match(url, { cacheName })));
  const response = copies.find(Boolean) ?? (await download(url));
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

async function install() {
  const cache = await caches.open(await release);
  await Promise.all(Object.entries(FILES).map((file) => keepOwn(cache, file)));
  const page = await (await cache.match("index.html")).text();
  const address = (pattern) => new URL(page.match(pattern)[1], SCOPE).href;
  const pyodide = address(/name="pyodide" content="(.+?)"/);
  await Promise.all(PYODIDE_FILES.map((name) => keepRuntime(cache, pyodide + name)));
  await keepWithImports(cache, address(/src="([^"]+\/core\.js)"/), new Set());
}

async function activate() {
  const current = await release;
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== current);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const url = new URL(request.url);
  const address = url.origin + url.pathname;
  const kept = await caches.match(address === SCOPE ? `${SCOPE}index.html` : address, {
    cacheName: await release,
  });
  return kept ?? fetch(request);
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
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
