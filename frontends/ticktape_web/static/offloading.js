// Puts questions to worker.js, one at a time. An empty answer means that the worker has failed.

/** @typedef {{work: Uint8Array, done: boolean, answer: Uint8Array}} Question */

const START_PATIENCE_MS = 60_000;
const WITHDRAWN_PATIENCE_MS = 5000;

/** @type {"stopped" | "starting" | "ready" | "failed"} */
let stage = "stopped";
/** @type {Worker | null} */
let worker = null;
/** @type {Question[]} */
let waiting = [];
/** @type {Question | null} */
let current = null;
let timer = 0;

export function isReady() {
  return stage === "ready";
}

/** @param {Uint8Array} work */
export function ask(work) {
  const question = { work, done: false, answer: new Uint8Array() };
  waiting.push(question);
  goOn();
  return question;
}

/** Work that no one waits for must not hold up the rest for ever. @param {Question} question */
export function withdraw(question) {
  waiting = waiting.filter((other) => other !== question);
  if (question === current) timer = setTimeout(() => stop("stopped"), WITHDRAWN_PATIENCE_MS);
}

function goOn() {
  if (stage === "failed") for (const question of waiting.splice(0)) question.done = true;
  if (current || !waiting.length) return;
  if (stage === "stopped") start();
  if (stage !== "ready") return;
  [current] = waiting.splice(0, 1);
  worker?.postMessage(current.work);
}

function start() {
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  } catch {
    return stop("failed");
  }
  stage = "starting";
  timer = setTimeout(() => stop("failed"), START_PATIENCE_MS);
  worker.onerror = (event) => {
    event.preventDefault();
    stop("failed");
  };
  worker.onmessage = ({ data }) => {
    if (data === "failed") return stop("failed");
    clearTimeout(timer);
    if (current) Object.assign(current, { done: true, answer: data });
    [stage, current] = ["ready", null];
    goOn();
  };
}

/** @param {"stopped" | "failed"} next */
function stop(next) {
  clearTimeout(timer);
  worker?.terminate();
  if (current) current.done = true;
  [stage, worker, current] = [next, null, null];
  goOn();
}
