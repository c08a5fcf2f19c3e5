// Turns the engine's SVG into a PNG, a piece at a time so that the page stays awake.

import { html, pause } from "./dom.js";
import { imageOf, parseSvg } from "./pictures.js";

/** The long side of a PNG: an A4 sheet at 300 dots an inch. */
const PNG_PIXELS = 3508;
/** Larger pieces are quicker in all, but each holds the page still for longer. */
const PIECE_CHARACTERS = 200_000;

/** @param {string} text @param {Watch} watch @returns {Promise<Blob>} */
export async function pngOf(text, { signal, onProgress }) {
  const { width, height } = parseSvg(text.slice(0, text.indexOf("\n"))).viewBox.baseVal;
  const scale = PNG_PIXELS / Math.max(width, height);
  const canvas = html("canvas", {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  for (const { piece, end } of piecesOf(text)) {
    const image = imageOf(piece, "");
    await image.decode();
    context?.drawImage(image, 0, 0, canvas.width, canvas.height);
    // A browser puts off painting until a pixel is read, and would then do it all at once.
    context?.getImageData(0, 0, 1, 1);
    onProgress?.("Drawing", end / text.length);
    await pause(0);
    signal?.throwIfAborted();
  }
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  signal?.throwIfAborted();
  if (!png) throw new Error("this browser could not make the PNG; save the SVG instead");
  return png;
}

/**
 * Whole pictures that add up to this one. The engine writes each tag on a line of its own, and no
 * part of its pictures refers to another.
 * @param {string} text
 */
function* piecesOf(text) {
  /** The start tags around this place. @type {string[]} */
  const open = [];
  let opening = "";
  let start = 0;
  for (const { 0: tag, index } of text.matchAll(/^<.*/gm)) {
    if (tag.startsWith("</")) open.pop();
    else if (!tag.endsWith("/>") && !tag.includes("</")) open.push(tag);
    const end = index + tag.length;
    if (end - start > PIECE_CHARACTERS && /^<g[ >]/.test(open.at(-1) ?? "")) {
      const closing = "</g>".repeat(open.length - 1) + "</svg>";
      yield { piece: opening + text.slice(start, end) + closing, end };
      opening = open.join("");
      start = end;
    }
  }
  yield { piece: opening + text.slice(start), end: text.length };
}
