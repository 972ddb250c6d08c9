/**
 * Keeps whole builds for use offline, and chooses the one that a page starts with. The site's
 * builder fills in the two strings below.
 *
 * A new worker takes over at once, and serves the old build while that is in use. Left to wait, it
 * would take over as the last page closes, and Chromium fails a page that opens in that moment.
 */

const APP = "$app";
const FILES = "$files".split(" ");
const PART_OF_A_BUILD = /^(manifest\.json$|(app|runtime)-[0-9a-f]+\/)/;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const PREFIX = `ticktape ${scope} `;
const CACHE = PREFIX + APP;

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (path === null || request.method !== "GET") return;
  if (path === "" && request.mode === "navigate") event.respondWith(page(request));
  else if (path === "take-update") event.respondWith(dropOlderBuilds(1).then(asResponse));
  else if (PART_OF_A_BUILD.test(path)) event.respondWith(stored(scope + path, request));
});

/**
 * @param {string} url
 * @returns {string | null} the path within the site, which is empty for the app's page
 */
function pathOf(url) {
  const { origin, pathname } = new URL(url);
  const address = (origin + pathname).replace(/\/index\.html$/, "/");
  return address.startsWith(scope) ? address.slice(scope.length) : null;
}

/** Fails unless every file of this very build is there. */
async function store() {
  const index = await fetch(scope, { cache: "reload" });
  if (!(await index.clone().text()).includes(APP)) throw new Error("The site is being replaced");
  const cache = await caches.open(CACHE);
  const copy = async (/** @type {string} */ file) => {
    if (!file.includes("/")) return cache.add(new Request(file, { cache: "reload" }));
    const earlier = await caches.match(file);
    return earlier ? cache.put(file, earlier) : cache.add(file);
  };
  await Promise.all(FILES.map(copy));
  await cache.put(scope, index); // Last, so that only a whole build has a page.
  worker.skipWaiting();
}

/** Oldest first, and the oldest is the one in use. */
async function builds() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** @param {Request} request */
async function page(request) {
  await dropOlderBuilds(0);
  for (const cacheName of await builds()) {
    const index = await caches.match(scope, { cacheName, ignoreVary: true });
    if (index) return index;
  }
  return fetch(request);
}

/**
 * @param {number} mostPages that may be open
 * @returns {Promise<boolean>} whether any was dropped
 */
async function dropOlderBuilds(mostPages) {
  const names = await builds();
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  if (!older.length) return false;
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => pathOf(url) === "").length > mostPages) return false;
  return (await Promise.all(older.map((name) => caches.delete(name)))).includes(true);
}

/**
 * @param {string} address
 * @param {Request} request
 */
async function stored(address, request) {
  return (await caches.match(address, { ignoreVary: true })) ?? fetch(request);
}

/** @param {boolean} answer */
function asResponse(answer) {
  return new Response(JSON.stringify(answer));
}
