// A scene as it was last drawn on a canvas. Python sends its changes, and only those are painted.

import { listeners } from "./art.js";
import { Damage, overlap } from "./damage.js";
import { image, rect, snapped, stamps } from "./shapes.js";
import { Space } from "./space.js";
import { text } from "./words.js";

/** @typedef {import("./shapes.js").Piece} Piece */
/** @typedef {[number, number, number, number, number, number]} Matrix */
/** @typedef {import("./damage.js").Bounds & {piece: Piece, matrix: Matrix, version?: number}} Placed */

/** @type {Record<string, (node: any, density: number) => Piece[]>} */
const FLAT = { rect, image, stamps, text };
/** @type {Matrix} */
const IDENTITY = [1, 0, 0, 1, 0, 0];

class Drawing {
  /** @type {Drawing[]} */ children = [];
  /** @type {Piece[]} */ pieces = [];
  /** @type {Placed[]} */ placed = [];
  /** @type {Space | null} */ space = null;
  placing = IDENTITY;
  changed = true;

  /** @param {number} id */
  constructor(id) {
    this.id = id;
  }
}

export class Surface {
  element = document.createElement("div");
  canvas = document.createElement("canvas");
  density = 1;
  #pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #root = new Drawing(0);
  #drawings = new Map([[0, this.#root]]);
  #damage = new Damage();
  /** @type {Placed[]} */
  #placed = [];
  #paintAsked = false;

  constructor() {
    this.element.className = "scene";
    this.canvas.ariaHidden = "true";
    this.element.append(this.canvas);
    this.canvas.addEventListener("contextrestored", () => this.#paintAll());
    listeners.add(this.#paintSoon);
  }

  /** @param {number} width @param {number} height In pixels. @param {number} density */
  resize(width, height, density) {
    Object.assign(this.canvas, { width, height });
    Object.assign(this.canvas.style, {
      width: `${width / density}px`,
      height: `${height / density}px`,
    });
    this.density = density;
    this.#paintAll();
  }

  /** @param {string} changes @param {Uint8Array} [bytes] What the changes of a viewport point into. */
  update(changes, bytes) {
    for (const [kind, id, node] of JSON.parse(changes)) {
      const drawing = this.#drawing(id);
      if (kind === "children") this.#arrange(drawing, node);
      else if (kind === "group") drawing.placing = placingOf(node, this.density);
      else if (kind === "viewport") this.#showViewport(drawing, node, bytes ?? new Uint8Array());
      else drawing.pieces = FLAT[kind](node, this.density);
      drawing.changed ||= kind !== "children" && kind !== "viewport";
    }
    this.#paint();
  }

  /** Forget the scene. The next update begins with an empty group, whose id is 0. */
  clear() {
    this.#arrange(this.#root, []);
    this.#drawings = new Map([[0, this.#root]]);
    this.#paint();
  }

  close() {
    this.clear();
    listeners.delete(this.#paintSoon);
    this.element.remove();
    this.canvas.width = 0; // Safari is slow to free a canvas, and then refuses more.
  }

  /** Draw the whole scene, with its 3D pictures, on another canvas.
   * @param {HTMLCanvasElement} canvas @param {import("./art.js").Colour} ground */
  copyTo(canvas, ground) {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    rect([[0, 0, canvas.width, canvas.height], ground, 0, 0], 1)[0].paint(pen);
    for (const { space, placed } of this.#drawings.values()) {
      const picture = space?.drawNow();
      if (!picture) continue;
      pen.setTransform(...placed[0].matrix);
      pen.drawImage(picture, ...placed[0].piece.box);
    }
    pen.resetTransform();
    pen.drawImage(this.canvas, 0, 0);
  }

  /** @param {number} id */
  #drawing(id) {
    const drawing = this.#drawings.get(id) ?? new Drawing(id);
    this.#drawings.set(id, drawing);
    return drawing;
  }

  /** @param {Drawing} group @param {number[]} ids */
  #arrange(group, ids) {
    const [old, now] = [new Set(group.children), new Set(ids.map((id) => this.#drawing(id)))];
    const stayed = group.children.filter((child) => now.has(child));
    for (const child of old) if (!now.has(child)) this.#drop(child);
    group.children = [...now];
    const staying = group.children.filter((child) => old.has(child));
    for (const [at, child] of staying.entries()) child.changed ||= child !== stayed[at];
  }

  /** @param {Drawing} drawing */
  #drop(drawing) {
    for (const placed of drawing.placed) this.#damage.add(placed);
    for (const child of drawing.children) this.#drop(child);
    drawing.space?.close();
    this.#drawings.delete(drawing.id);
  }

  /** @param {Drawing} drawing @param {import("./space.js").Viewport} node @param {Uint8Array} bytes */
  #showViewport(drawing, node, bytes) {
    if (!drawing.space) {
      drawing.space = new Space();
      this.canvas.before(drawing.space.element);
    }
    const box = snapped(node.box, this.density);
    if (String(box) !== String(drawing.pieces[0]?.box)) {
      drawing.pieces = [{ box, paint: (pen) => pen.clearRect(...box) }];
      drawing.changed = true;
    }
    drawing.space.show(node, bytes);
  }

  #paintSoon = () => {
    if (!this.#paintAsked) queueMicrotask(() => this.#paintAsked && this.#paint());
    this.#paintAsked = true;
  };

  #paintAll() {
    this.#damage.add({ left: 0, top: 0, right: this.canvas.width, bottom: this.canvas.height });
    this.#paintSoon();
  }

  #paint() {
    this.#paintAsked = false;
    this.#placed.length = 0;
    this.#place(this.#root, IDENTITY, false);
    const pen = this.#pen;
    for (const part of this.#damage.take()) {
      /** @type {import("./shapes.js").Box} */
      const box = [part.left, part.top, part.right - part.left, part.bottom - part.top];
      pen.save();
      pen.beginPath();
      pen.rect(...box);
      pen.clip();
      pen.clearRect(...box);
      let matrix = IDENTITY;
      for (const placed of this.#placed) {
        if (!overlap(placed, part)) continue;
        if (placed.matrix !== matrix) pen.setTransform(...placed.matrix);
        matrix = placed.matrix;
        placed.piece.paint(pen);
      }
      pen.restore();
    }
  }

  /** List the pieces in the order of painting, and note as damage each that is not as it was.
   * @param {Drawing} drawing @param {Matrix} outer @param {boolean} moved */
  #place(drawing, outer, moved) {
    const matrix = drawing.placing === IDENTITY ? outer : product(outer, drawing.placing);
    moved ||= drawing.changed;
    drawing.changed = false;
    if (moved) {
      for (const placed of drawing.placed) this.#damage.add(placed);
      const shown = drawing.pieces.filter(({ box }) => drawing.space || (box[2] > 0 && box[3] > 0));
      drawing.placed = shown.map((piece) => placedBy(matrix, piece));
      drawing.space?.place(matrix, drawing.pieces[0].box, this.density);
    }
    for (const placed of drawing.placed) {
      const version = placed.piece.art?.version;
      if (moved || placed.version !== version) this.#damage.add(placed);
      placed.version = version;
      this.#placed.push(placed);
    }
    for (const child of drawing.children) this.#place(child, matrix, moved);
  }
}

/** @param {[number, number, number, number, number, boolean]} group @param {number} density
 * @returns {Matrix} */
function placingOf([x, y, degrees, scale, stretch, sharp], density) {
  const [cos, sin] = [Math.cos, Math.sin].map((wave) => scale * wave((degrees * Math.PI) / 180));
  const [across, down] = [x * density, y * density].map((length) =>
    sharp ? Math.round(length) : length,
  );
  return [cos, sin, -sin * stretch, cos * stretch, across, down];
}

/** @param {Matrix} outer @param {Matrix} inner @returns {Matrix} */
function product([a, b, c, d, e, f], [g, h, i, j, k, l]) {
  return [
    a * g + c * h,
    b * g + d * h,
    a * i + c * j,
    b * i + d * j,
    a * k + c * l + e,
    b * k + d * l + f,
  ];
}

/** @param {Matrix} matrix @param {Piece} piece @returns {Placed} */
function placedBy(matrix, piece) {
  const [a, b, c, d, e, f] = matrix;
  const [x, y, width, height] = piece.box;
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  const [across, down] = [a * middleX + c * middleY + e, b * middleX + d * middleY + f];
  const reachAcross = (Math.abs(a) * width + Math.abs(c) * height) / 2 + 1;
  const reachDown = (Math.abs(b) * width + Math.abs(d) * height) / 2 + 1;
  return {
    piece,
    matrix,
    left: Math.floor(across - reachAcross),
    top: Math.floor(down - reachDown),
    right: Math.ceil(across + reachAcross),
    bottom: Math.ceil(down + reachDown),
  };
}
