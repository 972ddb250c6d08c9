// The parts of a canvas that must be painted again, as a few rectangles of whole pixels.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds */

const MOST_PARTS = 16;

/** @param {Bounds} a @param {Bounds} b */
export function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** @param {Bounds} a @param {Bounds} b @returns {Bounds} */
function joined(a, b) {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

export class Damage {
  /** None overlaps another. @type {Bounds[]} */
  #parts = [];

  /** @param {Bounds} bounds @returns {void} */
  add(bounds) {
    const parts = this.#parts;
    const at = parts.findIndex((part) => overlap(part, bounds));
    if (at >= 0) return this.add(joined(bounds, parts.splice(at, 1)[0]));
    parts.push(bounds);
    if (parts.length > MOST_PARTS) this.#parts = [parts.reduce(joined)];
  }

  take() {
    return this.#parts.splice(0);
  }
}
