// A Text node as pieces: its plate, its icon and its lines, made smaller until they fit.

import { cssColour, picture, roundedBox } from "./shapes.js";

/** @typedef {import("./art.js").Colour} Colour */
/** @typedef {import("./shapes.js").Box} Box */
/** @typedef {import("./shapes.js").Piece} Piece */
/**
 * Lengths are in pixels.
 * @typedef {object} Text
 * @property {string} words
 * @property {Box} box
 * @property {number} size
 * @property {Colour} colour
 * @property {boolean} bold
 * @property {number} toTheLeft The share of the spare width that goes before the words.
 * @property {boolean} wrap
 * @property {boolean} monospaced
 * @property {number} width The most that the words may take, beside the icon and the plate's margin.
 * @property {[id: number, side: number, gap: number] | null} icon
 * @property {[colour: Colour, margin: number] | null} plate
 */

const LINE_HEIGHT = 1.2;
const BASELINE = 0.94;
const MONOSPACED = "ui-monospace, Menlo, Consolas, monospace";
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
let family = "";

/** @param {string} line */
const widthOf = (line) => Math.ceil(ruler.measureText(line).width);

/** @param {string} paragraph @param {number} width */
function wrapped(paragraph, width) {
  const [first, ...rest] = paragraph.split(" ");
  const lines = [first];
  for (const word of rest) {
    const longer = `${lines.at(-1)} ${word}`;
    if (widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** @param {Text} text */
function fitted({ words, box, size, bold, wrap, monospaced, width: room }) {
  family ||= getComputedStyle(document.body).fontFamily;
  const paragraphs = words.split("\n");
  const tall = wrap || monospaced || paragraphs.length > 1 ? Math.max(1, box[3]) : Infinity;
  for (let pixels = Math.max(1, Math.round(size)); ; ) {
    const font = `${bold ? "bold " : ""}${pixels}px ${monospaced ? MONOSPACED : family}`;
    ruler.font = font;
    const lines =
      wrap && !monospaced ? paragraphs.flatMap((one) => wrapped(one, room)) : paragraphs;
    const widths = lines.map(widthOf);
    const width = widths.reduce((most, one) => Math.max(most, one));
    const height = words ? lines.length * Math.round(pixels * LINE_HEIGHT) : 0;
    const fit = Math.min(room / Math.max(1, width), tall / Math.max(1, height));
    if (fit >= 1 || pixels === 1) return { font, pixels, lines, widths, width, height };
    pixels = Math.max(1, Math.min(pixels - 1, Math.floor(pixels * (wrap ? Math.sqrt(fit) : fit))));
  }
}

/** @param {Text} node @returns {Piece[]} */
export function text(node) {
  const { box, colour, toTheLeft, icon, plate } = node;
  const { font, pixels, lines, widths, width, height } = fitted(node);
  const lead = icon ? icon[1] + (width && icon[2]) : 0;
  const left = Math.round(box[0] + (box[2] - lead - width) * toTheLeft);
  const middle = box[1] + box[3] / 2;
  const pieces = [];
  if (plate) {
    const [fill, margin] = plate;
    const tall = Math.max(height, icon ? icon[1] : 0) + 2 * margin;
    const around = [left - 2 * margin, middle - tall / 2, lead + width + 4 * margin, tall];
    pieces.push(roundedBox(/** @type {Box} */ (around.map(Math.round)), fill, node.size, 0));
  }
  if (icon) {
    const [id, side] = icon;
    pieces.push(picture(id, [left, Math.round(middle - side / 2), side, side], colour));
  }
  const [style, step, overhang] = [cssColour(colour), height / lines.length, Math.ceil(pixels / 3)];
  lines.forEach((line, row) => {
    const x = left + lead + (node.monospaced ? 0 : Math.round((width - widths[row]) * toTheLeft));
    const y = Math.round(middle - height / 2) + row * step;
    pieces.push({
      box: [x - overhang, y - overhang, widths[row] + 2 * overhang, step + 2 * overhang],
      /** @param {CanvasRenderingContext2D} pen */
      paint(pen) {
        pen.globalAlpha = 1;
        pen.font = font;
        pen.fillStyle = style;
        pen.fillText(line, x, y + Math.round(pixels * BASELINE));
      },
    });
  });
  return pieces;
}
