/** Files and links that are dropped on the page. */

import { read } from "./sharing.js";

/**
 * @param {(reading: Promise<[string, Uint8Array | null][]>) => void} files
 * @param {(text: string) => void} text
 */
export function follow(files, text) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const dropped = event.dataTransfer;
    if (!dropped || (!dropped.files.length && event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (dropped.files.length) files(Promise.all([...dropped.files].map(read)));
    else text(dropped.getData("text/plain"));
  });
}
