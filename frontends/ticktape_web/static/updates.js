/** The page's side of the service worker. A new build is taken up only as a page starts. */

const WORKER = "service-worker.js";

/**
 * Reloads into a newer build that is stored, unless another tab uses this one. The worker could not
 * choose it for a page that was reloaded, which looks to it like another tab.
 */
export async function takeUpdate() {
  if (!navigator.serviceWorker?.controller) return;
  const answer = await fetch("take-update").catch(() => null);
  if ((await answer?.text()) !== "true") return;
  location.reload();
  await new Promise(() => {});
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
