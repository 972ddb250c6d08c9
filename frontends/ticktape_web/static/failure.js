/** Says why the start failed. The builder writes this into the page, as any file may not come. */

addEventListener(
  "error",
  (event) => {
    const cause = causeOf(event);
    if (!cause || document.body?.dataset.ready || document.documentElement.dataset.failed) return;
    document.documentElement.dataset.failed = "true";
    if (document.readyState !== "loading") showFailure(cause);
    else addEventListener("DOMContentLoaded", () => showFailure(cause));
  },
  { capture: true },
);

/**
 * Browsers and their extensions add scripts to a page, whose errors stop nothing.
 * @param {ErrorEvent} event
 */
function causeOf({ target, filename, message }) {
  const ours = /(^|\/)app-[0-9a-f]{12}\/.*\.(js|css)$/;
  if (!(target instanceof Element)) return ours.test(filename) ? message : "";
  const path = target.getAttribute("src") ?? target.getAttribute("href") ?? "";
  return ours.test(path) ? `${path}, or a file that it needs, did not come` : "";
}

/** @param {string} cause */
function showFailure(cause) {
  const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
  for (const part of loading.querySelectorAll("progress, [role=status]")) {
    part.toggleAttribute("hidden", true);
  }
  loading.querySelector("[role=alert]")?.removeAttribute("hidden");
  loading.querySelector("pre")?.append(cause.trim().split("\n").at(-1) ?? "");
  loading.querySelector("button")?.addEventListener("click", () => location.reload());
}
