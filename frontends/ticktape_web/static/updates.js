/** The page's side of the service worker. A new build is taken up only as a page starts. */

const WORKER = "service-worker.js";
const ANSWER_MS = 3000;

/** Reloads the page into a build that is waiting, unless another tab still uses the old one. */
export async function takeUpdate() {
  if (!navigator.serviceWorker?.controller) return;
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return;
  const isAlone = await new Promise((resolve) => {
    navigator.serviceWorker.onmessage = ({ data }) => resolve(data);
    waiting.postMessage("alone?");
    setTimeout(resolve, ANSWER_MS, false);
  });
  if (isAlone) {
    waiting.postMessage("take over"); // Only now: a late answer must change nothing.
    await new Promise((resolve) => {
      waiting.onstatechange = () => waiting.state === "activated" && resolve(null);
      setTimeout(resolve, waiting.state === "activated" ? 0 : 5 * ANSWER_MS);
    });
    location.reload();
    await new Promise(() => {});
  }
}

/** @param {() => void} onUpdate hears that a newer build has been stored */
export async function installForOffline(onUpdate) {
  try {
    const registration = await navigator.serviceWorker?.register(WORKER);
    const watch = () => {
      const fresh = registration.installing;
      fresh?.addEventListener("statechange", () => {
        if (fresh.state === "installed" && navigator.serviceWorker.controller) onUpdate();
      });
    };
    if (registration) {
      registration.onupdatefound = watch;
      watch();
    }
  } catch (error) {
    console.warn("The app will not work offline:", error);
  }
}
