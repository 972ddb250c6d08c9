// A 3D viewport's element. It keeps all that it was sent, so that it can draw on a new context.

import { Context } from "./webgl.js";

/** @typedef {[start: number, length: number]} Span Where some bytes are. */
/** @typedef {Record<string, Span | number>} Uniforms A number is the id of a texture. */
/** @typedef {{name: string, sources: [string, string]}} Program */
/** @typedef {{layout: [string, number][], vertices: Uint8Array, triangles: Uint8Array}} Mesh */
/** @typedef {{width: number, height: number, repeats: boolean, rgba: Uint8Array}} Texture */
/** @typedef {[program: number, translucent: boolean, Uniforms, calls: [mesh: number, Uniforms][]]} Pass */
/**
 * @typedef {object} Viewport
 * @property {import("./shapes.js").Box} box
 * @property {[number, number]} pixels
 * @property {import("./art.js").Colour} background
 * @property {Pass[]} passes
 * @property {[id: number, facts: object, bytes: Record<string, Span>][]} added Programs, meshes and textures.
 * @property {number[]} gone
 * @property {string} otherwise What to say if there is no WebGL.
 */

const RETRY_MS = 500;

export class Space {
  element = document.createElement("div");
  /** @type {Map<number, any>} */
  #things = new Map();
  /** @type {Context | null} */
  #context = null;
  /** @type {[Viewport, Uint8Array] | null} */
  #shown = null;
  #retry = 0;

  constructor() {
    this.element.className = "scene-space";
  }

  /** @param {Viewport} viewport @param {Uint8Array} bytes */
  show(viewport, bytes) {
    for (const id of viewport.gone) {
      this.#context?.free(this.#things.get(id));
      this.#things.delete(id);
    }
    for (const [id, facts, spans] of viewport.added) {
      const parts = Object.entries(spans).map(([name, [at, length]]) => [
        name,
        bytes.slice(at, at + length),
      ]);
      this.#things.set(id, { ...facts, ...Object.fromEntries(parts) });
    }
    this.#shown = [viewport, bytes];
    this.drawNow();
  }

  /** The canvas, which holds the picture only until the browser has shown it. */
  drawNow() {
    if (!this.#shown) return null;
    if (!this.#context && !this.#retry) this.#open(this.#shown[0].otherwise);
    this.#context?.draw(...this.#shown, this.#things);
    return this.#context?.canvas;
  }

  /** @param {import("./canvas.js").Matrix} matrix @param {import("./shapes.js").Box} box
   * @param {number} density */
  place([a, b, c, d, e, f], box, density) {
    const [x, y, width, height] = box.map((length) => `${length / density}px`);
    const transform = `matrix(${[a, b, c, d, e / density, f / density]}) translate(${x}, ${y})`;
    Object.assign(this.element.style, { width, height, transform });
  }

  close() {
    clearTimeout(this.#retry);
    this.#context?.release();
    this.element.remove();
  }

  /** @param {string} otherwise */
  #open(otherwise) {
    this.#context = Context.take(() => this.#tryAgain(RETRY_MS));
    if (this.#context) return this.element.replaceChildren(this.#context.canvas);
    if (this.element.textContent !== otherwise) {
      const note = Object.assign(document.createElement("p"), {
        role: "alert",
        textContent: otherwise,
      });
      this.element.replaceChildren(note);
    }
    this.#tryAgain(10 * RETRY_MS);
  }

  /** A browser need not restore a lost context, so a new one is asked for. @param {number} afterMs */
  #tryAgain(afterMs) {
    this.#context = null;
    this.#retry = setTimeout(() => {
      this.#retry = 0;
      this.drawNow();
    }, afterMs);
  }
}
