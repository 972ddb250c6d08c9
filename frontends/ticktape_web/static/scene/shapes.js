// Flat nodes as pieces: rectangles in their group's pixels, each of which can paint itself.

import { named } from "./art.js";

/** @typedef {import("./art.js").Colour} Colour */
/** @typedef {[number, number, number, number]} Box Left, top, width and height. */
/**
 * @typedef {object} Piece
 * @property {Box} box
 * @property {(pen: CanvasRenderingContext2D) => void} paint
 * @property {import("./art.js").Art} [art]
 */

/** @param {Colour} colour */
export function cssColour([red, green, blue, opacity]) {
  return `rgba(${red * 255},${green * 255},${blue * 255},${opacity})`;
}

/** On whole pixels. Boxes that touch still do.
 * @param {Box} box @param {number} density @returns {Box} */
export function snapped([x, y, width, height], density) {
  const [left, top] = [Math.round(x * density), Math.round(y * density)];
  return [
    left,
    top,
    Math.round((x + width) * density) - left,
    Math.round((y + height) * density) - top,
  ];
}

/** @param {Box} box @param {Colour} colour @param {number} radius @param {number} outline
 * @returns {Piece} */
export function roundedBox(box, colour, radius, outline) {
  const [x, y, width, height] = box;
  const style = cssColour(colour);
  const corner = Math.max(0, Math.floor(Math.min(radius, width / 2, height / 2)));
  const hollow = outline > 0 && 2 * outline < Math.min(width, height);
  return {
    box,
    paint(pen) {
      pen.globalAlpha = 1;
      pen.beginPath();
      if (hollow) {
        const half = outline / 2;
        pen.roundRect(
          x + half,
          y + half,
          width - outline,
          height - outline,
          Math.max(0, corner - half),
        );
        pen.strokeStyle = style;
        pen.lineWidth = outline;
        pen.stroke();
      } else {
        pen.roundRect(x, y, width, height, corner);
        pen.fillStyle = style;
        pen.fill();
      }
    },
  };
}

/** @param {number} id @param {Box} box @param {Colour} colour @returns {Piece} */
export function picture(id, box, colour) {
  const art = named(id);
  return {
    box,
    art,
    paint(pen) {
      pen.globalAlpha = Math.min(1, colour[3]);
      if (colour[3] > 0) pen.drawImage(art.tinted(colour), box[0], box[1], box[2], box[3]);
    },
  };
}

/** @param {[Box, Colour, number, number]} node @param {number} density */
export function rect([box, colour, radius, outline], density) {
  const line = outline && Math.max(1, Math.round(2 * outline * density) / 2);
  return [roundedBox(snapped(box, density), colour, radius * density, line)];
}

/** `pixels` is the size that it was painted for, unless it is stretched.
 * @param {[number, Box, Colour, [number, number] | null]} node @param {number} density */
export function image([id, box, colour, pixels], density) {
  const [x, y, width, height] = box.map((length) => length * density);
  if (!pixels) return [picture(id, [x, y, width, height], colour)];
  const [across, down] = pixels;
  const [left, top] = [Math.round(x + (width - across) / 2), Math.round(y + (height - down) / 2)];
  return [picture(id, [left, top, across, down], colour)];
}

/** @param {[number[], number, [number, number, number][], Colour]} node @param {number} density */
export function stamps([ids, side, places, colour], density) {
  const pixels = side * density;
  return places.map(([x, y, which]) =>
    picture(ids[which], [x * density, y * density, pixels, pixels], colour),
  );
}
