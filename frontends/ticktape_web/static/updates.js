/** The page's side of the service worker. A new build is taken up only as a page starts. */

const WORKER = "service-worker.js";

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
