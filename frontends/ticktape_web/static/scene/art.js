// The pixels that Python has painted, and their tinted copies.

/** @typedef {[number, number, number, number]} Colour */

const KEPT_TINTS = 12;

export class Art {
  #pixels = new ImageData(1, 1);
  /** @type {Map<number, HTMLCanvasElement>} */
  #tints = new Map();
  /** It goes up whenever what was drawn from this is out of date. */
  version = 0;

  /** @param {ImageData} pixels */
  fill(pixels) {
    this.#pixels = pixels;
    this.#forgetTints();
  }

  /** A canvas cannot multiply by a colour as it draws. Opacity is left to the caller.
   * @param {Colour} colour */
  tinted([red, green, blue]) {
    const key =
      (Math.round(red * 255) * 256 + Math.round(green * 255)) * 256 + Math.round(blue * 255);
    let canvas = this.#tints.get(key);
    if (!canvas) {
      canvas = this.#spareCanvas();
      const { data, width } = this.#pixels;
      const copy = data.slice();
      for (let at = 0; key !== 0xffffff && at < copy.length; at += 4) {
        copy[at] *= red;
        copy[at + 1] *= green;
        copy[at + 2] *= blue;
      }
      canvas.getContext("2d")?.putImageData(new ImageData(copy, width), 0, 0);
    }
    this.#tints.delete(key);
    this.#tints.set(key, canvas);
    return canvas;
  }

  #spareCanvas() {
    if (this.#tints.size >= KEPT_TINTS) {
      const [[key, oldest]] = this.#tints;
      this.#tints.delete(key);
      return oldest;
    }
    const canvas = document.createElement("canvas");
    canvas.width = this.#pixels.width;
    canvas.height = this.#pixels.height;
    canvas.addEventListener("contextrestored", () => this.#forgetTints());
    return canvas;
  }

  #forgetTints() {
    this.#tints.clear();
    this.version += 1;
    for (const listener of listeners) listener();
  }
}

/** Each is called when some art has changed. @type {Set<() => void>} */
export const listeners = new Set();

/** @type {Map<number, Art>} */
const known = new Map();

/** @param {number} id */
export function named(id) {
  const art = known.get(id) ?? new Art();
  known.set(id, art);
  return art;
}

/** @param {number} id @param {number} width @param {Uint8Array} rgba */
export function fill(id, width, rgba) {
  named(id).fill(new ImageData(new Uint8ClampedArray(rgba), width));
}

/** A node that shows it still keeps it. @param {number} id */
export function forget(id) {
  known.delete(id);
}
