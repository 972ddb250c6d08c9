// A second Python, which does the work that offloading.js sends.

import { loadPython } from "./python.js";

try {
  const python = await loadPython();
  const answerTo = python.pyimport("ticktape_web.browser.offloading").answer_to;
  addEventListener("message", ({ data }) => {
    try {
      const work = python.toPy(data);
      const answer = answerTo(work);
      postMessage(answer.toJs());
      for (const proxy of [work, answer]) proxy.destroy();
    } catch {
      postMessage(new Uint8Array());
    }
  });
  postMessage("ready");
} catch {
  postMessage("failed");
}
