/** Files that the user brings, from the system's chooser or by drag and drop. */

/** @type {(files: FileList | null) => Promise<void>} */
let take;

const chooser = Object.assign(document.createElement("input"), {
  type: "file",
  multiple: true,
  hidden: true,
});

/**
 * @param {number} mostBytes how much of a file is read
 * @param {(name: string, bytes: Uint8Array) => void} brought
 * @param {(name: string, cause: string) => void} unreadable
 * @param {(text: string) => void} droppedText
 */
export function follow(mostBytes, brought, unreadable, droppedText) {
  take = async (files) => {
    for (const file of [...(files ?? [])]) {
      await file
        .slice(0, mostBytes)
        .arrayBuffer()
        .then(
          (bytes) => brought(file.name, new Uint8Array(bytes)),
          (error) => unreadable(file.name, error.message),
        );
    }
  };
  document.body.append(chooser);
  chooser.addEventListener("change", () => take(chooser.files).then(() => (chooser.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const dropped = event.dataTransfer;
    if (!dropped || (!dropped.files.length && event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (dropped.files.length) take(dropped.files);
    else droppedText(dropped.getData("text/plain"));
  });
}

/** Browsers allow it only in answer to a tap or a key. */
export function choose() {
  chooser.click();
}
