/** Starts Python, with every package in place. It works in a page and in a worker. */

import { Mirror } from "./storage.js";

/** @typedef {{runtime: string, bytes: number, python: string, abi: string, server: string}} Build */

const BYTECODE = "/bytecode";
const BYTECODE_EVERY_MS = 3000;
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);

/** @type {Promise<Build>} */
export const build = fetched("build.json").then((answer) => answer.json());

/**
 * @param {(share: number) => void} [onProgress] hears how much has been downloaded
 * @returns {Promise<Pyodide>}
 */
export async function loadPython(onProgress = () => {}) {
  const { runtime, bytes, python, abi } = await build;
  let received = 0;
  const count = (/** @type {number} */ more) => {
    received += more;
    onProgress(Math.min(1, received / bytes));
  };
  const [{ loadPyodide }, module, interpreter, ...bundles] = await Promise.all([
    import(new URL(`${runtime}pyodide.js`, import.meta.url).href),
    import(new URL(`${runtime}pyodide.asm.js`, import.meta.url).href),
    download(`${runtime}interpreter.bin`, count),
    download(`${runtime}library.bin`, count),
    download("packages.bin", count),
  ]);
  const library = `/lib/python${python}`;
  const wasm = URL.createObjectURL(new Blob([interpreter], { type: "application/wasm" }));
  const noLibrary = URL.createObjectURL(new Blob([EMPTY_ZIP]));
  const pyodide = await loadPyodide({
    indexURL: `${wasm}#`, // Pyodide adds the file's name, which this makes harmless.
    stdLibURL: noLibrary,
    createPyodideModule: module.default,
    lockFileContents: { info: { abi_version: abi }, packages: {} },
    env: { PYTHONPATH: library, PYTHONPYCACHEPREFIX: BYTECODE },
    stdin: () => null,
    fsInit: async (/** @type {PythonFiles} */ files) => {
      for (const bundle of bundles) unpack(files, library, bundle);
      const bytecode = new Mirror(files, BYTECODE);
      await bytecode.load();
      if ("document" in globalThis) bytecode.keepSaving(BYTECODE_EVERY_MS);
    },
  });
  [wasm, noLibrary].forEach(URL.revokeObjectURL);
  return pyodide;
}

/** @param {string} path */
async function fetched(path) {
  const answer = await fetch(new URL(path, import.meta.url));
  if (!answer.ok) throw new Error(`${path}: ${answer.status} ${answer.statusText}`);
  return answer;
}

/**
 * @param {string} path of a gzipped file
 * @param {(bytes: number) => void} count
 */
async function download(path, count) {
  const counter = new TransformStream({
    transform(chunk, onward) {
      count(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const { body } = await fetched(path);
  const unzipped = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unzipped).arrayBuffer());
}

/**
 * @param {PythonFiles} files
 * @param {string} root
 * @param {Uint8Array} bundle as `site/bundles.py` makes it
 */
function unpack(files, root, bundle) {
  let start = bundle.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)));
  let made = "";
  for (const [name, length] of index.files) {
    const path = `${root}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) files.mkdirTree(folder);
    files.writeFile(path, bundle.subarray(start, start + length), { canOwn: true });
    files.utime(path, 1000 * index.date, 1000 * index.date);
    made = folder;
    start += length;
  }
}
