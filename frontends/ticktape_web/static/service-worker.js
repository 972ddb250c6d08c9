/** Keeps one whole build for use offline. The site's builder fills in the two strings below. */

const APP = "$app";
const FILES = "$files".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const PREFIX = `ticktape ${scope} `;
const CACHE = PREFIX + APP;

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "take over" ? worker.skipWaiting() : sayIfAlone(event.source)),
);
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = (origin + pathname).replace(/\/index\.html$/, "/");
  const isOurs = address === scope || FILES.some((file) => scope + file === address);
  if (isOurs && event.request.method === "GET") event.respondWith(answer(address, event.request));
});

/** Fails unless every file of this very build is there. */
async function store() {
  const cache = await caches.open(CACHE);
  const index = await fetch(scope, { cache: "reload" });
  if (!(await index.clone().text()).includes(APP)) throw new Error("The site is being replaced");
  const copy = async (/** @type {string} */ file) => {
    if (!file.includes("/")) return cache.add(new Request(file, { cache: "reload" }));
    const earlier = await caches.match(file);
    return earlier ? cache.put(file, earlier) : cache.add(file);
  };
  await Promise.all(FILES.map(copy));
  await cache.put(scope, index);
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {{postMessage: (answer: boolean) => void} | null} asker a page that is starting */
async function sayIfAlone(asker) {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const isAlone = pages.filter((page) => page.url.startsWith(scope)).length <= 1;
  asker?.postMessage(isAlone);
}

/**
 * @param {string} address
 * @param {Request} request
 */
async function answer(address, request) {
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}
