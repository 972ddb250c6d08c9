/** Loads the app while the loading page shows, and hands over to `browser/start.py`. */

import * as modules from "./modules.js";
import { build, loadPython } from "./python.js";
import { Mirror } from "./storage.js";
import { installForOffline, takeUpdate } from "./updates.js";

const HOME = "/data";
const SAVE_EVERY_MS = 200;
const DOWNLOAD_SHARE = 0.7;

const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
const progress = /** @type {HTMLProgressElement} */ (loading.querySelector("progress"));

const started = start();
started.catch(reportFailure);

Object.assign(window, {
  ticktape: Object.freeze({
    show: async () => JSON.parse((await started).shown()),
    log: async () => (await started).log() ?? null,
  }),
});

async function start() {
  await takeUpdate();
  const python = await loadPython((share) => {
    progress.value = DOWNLOAD_SHARE * share;
    if (share === 1) showStage("starting");
  });
  if (document.documentElement.dataset.failed) await new Promise(() => {}); // A style is missing.
  progress.value = 0.85;
  const storage = await openStorage(python.FS);
  python.registerJsModule("ticktape_js", { ...modules });
  const { server } = await build;
  const app = python
    .pyimport("ticktape_web.browser.start")
    .RunningApp(HOME, server && new URL(server, location.href).href, storage);
  // These come after the app's own listeners, which write out the game.
  document.addEventListener("visibilitychange", () =>
    document.hidden ? storage.save() : storage.load(),
  );
  addEventListener("pagehide", () => storage.save());
  addEventListener("pointerup", () => navigator.storage?.persist?.(), { once: true });
  installForOffline(() => app.announce_update());
  return app;
}

/** @param {PythonFiles} files */
async function openStorage(files) {
  const storage = new Mirror(files, HOME, {
    precious: /^\/data\/(replays|levels)\//,
    unstored: /^\/data\/trash$/, // No one could reach it there, and deleting must make room.
  });
  await storage.load();
  storage.followOtherTabs();
  storage.keepSaving(SAVE_EVERY_MS);
  return storage;
}

/** @param {string} stage */
function showStage(stage) {
  for (const part of loading.querySelectorAll("[data-stage]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-stage") !== stage);
  }
}

/** @param {unknown} error for failure.js to show */
function reportFailure(error) {
  console.error(error);
  dispatchEvent(new ErrorEvent("error", { message: String(error), filename: import.meta.url }));
}
