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

/** @param {Bounds} bounds */
function areaOf({ left, top, right, bottom }) {
  return (right - left) * (bottom - top);
}

export class Damage {
  /** None overlaps another. @type {Bounds[]} */
  #parts = [];

  /** @param {Bounds} bounds @returns {void} */
  add(bounds) {
    const parts = this.#parts;
    let at = parts.findIndex((part) => overlap(part, bounds));
    if (at < 0 && parts.length >= MOST_PARTS) {
      const growths = parts.map((part) => areaOf(joined(part, bounds)) - areaOf(part));
      at = growths.indexOf(Math.min(...growths));
    }
    if (at < 0) parts.push(bounds);
    else this.add(joined(bounds, parts.splice(at, 1)[0]));
  }

  take() {
    return this.#parts.splice(0);
  }
}
