// What Python's views of a scene call.

import { Surface } from "./scene/canvas.js";

export * as art from "./scene/art.js";
export { Controls } from "./scene/touch.js";
export * as webgl from "./scene/webgl.js";
export { Surface };

/** A surface that fills an element of the page. */
export class View extends Surface {
  #stale = true;
  #observer = new ResizeObserver(() => (this.#stale = true));

  /** @param {HTMLElement} parent */
  constructor(parent) {
    super();
    parent.append(this.element);
    this.#observer.observe(this.element);
  }

  /** The width and height in pixels, and the density, if they may have changed since last asked. */
  measure() {
    if (!this.#stale && this.density === devicePixelRatio) return undefined;
    this.#stale = false;
    const { clientWidth, clientHeight } = this.element;
    const [width, height] = [clientWidth, clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    const { canvas, density } = this;
    if (width !== canvas.width || height !== canvas.height || density !== devicePixelRatio) {
      this.resize(width, height, devicePixelRatio);
    }
    return [width, height, devicePixelRatio];
  }

  /** @override */
  close() {
    this.#observer.disconnect();
    super.close();
  }
}

/** @param {Surface} surface @param {HTMLElement} parent @param {import("./scene/art.js").Colour} ground */
export function keepStill(surface, parent, ground) {
  const { width, height } = surface.canvas;
  const still = Object.assign(document.createElement("canvas"), {
    width,
    height,
    className: "scene-still",
  });
  surface.copyTo(still, ground);
  parent.replaceChildren(still);
}
