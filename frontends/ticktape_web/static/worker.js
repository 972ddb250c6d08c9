// A second Python, which does the work that offloading.js sends.

import { loadPython } from "./python.js";

try {
  const python = await loadPython();
  const answerTo = python.runPython(`
from pyodide.ffi import to_js
from ticktape_web.browser.offloading import answer_to
lambda work: to_js(answer_to(work.to_bytes()))`);
  onmessage = ({ data }) => {
    try {
      postMessage(answerTo(data));
    } catch {
      postMessage(new Uint8Array());
    }
  };
  postMessage("ready");
} catch {
  postMessage("failed");
}
