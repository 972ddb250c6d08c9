/** The clipboard, the share sheet, downloads and the file chooser. Each needs a recent touch. */

const DOWNLOAD_KEPT_MS = 60_000;

/**
 * @param {string} text
 * @returns {Promise<boolean>} whether it worked
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copySelection(text); // Plain HTTP has no `navigator.clipboard`.
  }
}

/** A desktop's share sheet has no way to save a file, so there a download is better. */
export function hasShareSheet() {
  return "share" in navigator && matchMedia("(pointer: coarse)").matches;
}

/** @param {string} url */
export function sendLink(url) {
  navigator.share({ url }).catch((error) => isDismissal(error) || copy(url));
}

/**
 * @param {string} name
 * @param {string} type
 * @param {Uint8Array<ArrayBuffer>} data
 */
export function handOver(name, type, data) {
  const file = new File([data], name, { type });
  const files = [file];
  if (hasShareSheet() && navigator.canShare?.({ files })) {
    // Chrome says that it can share any file, and then refuses all but a few kinds.
    navigator.share({ files }).catch((error) => isDismissal(error) || download(file));
  } else {
    download(file);
  }
}

/** @returns {Promise<[string, Uint8Array | null][]>} names and contents; null if unreadable */
export async function chooseFiles() {
  // It has no `accept`, since iOS would grey out the kinds that it does not know.
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    hidden: true,
  });
  document.body.append(input);
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  input.remove();
  return Promise.all([...(input.files ?? [])].map(read));
}

/**
 * @param {File} file
 * @returns {Promise<[string, Uint8Array | null]>}
 */
export async function read(file) {
  const data = await file.arrayBuffer().catch(() => null);
  return [file.name, data && new Uint8Array(data)];
}

/** @param {Error} error */
function isDismissal(error) {
  return error.name === "AbortError" || error.name === "InvalidStateError";
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
}

/** @param {string} text */
function copySelection(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  Object.assign(field.style, { position: "fixed", opacity: "0" });
  // All that is outside a modal dialog is inert, and cannot be selected.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const worked = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return worked;
}
