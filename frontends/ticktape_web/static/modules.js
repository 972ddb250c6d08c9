/** What Python imports from `ticktape_js`. */

export * as audio from "./audio.js";
export * as camera from "./camera.js";
export * as dom from "./dom.js";
export * as dropping from "./dropping.js";
export * as focus from "./focus.js";
export * as input from "./input.js";
export * as network from "./network.js";
export * as offloading from "./offloading.js";
export * as scenes from "./scenes.js";
export * as sharing from "./sharing.js";
export * as tilt from "./tilt.js";
export * as trail from "./trail.js";
