// Colours and figures on the squares, with their key.

import {
  boardElement,
  boxes,
  figureOverlay,
  isSketch,
  onDraw,
  onLayout,
  shadeLayer,
  squareSize,
} from "./board.js";
import { coloursOf } from "./paint.js";
import { byId, fill, html, svg } from "./dom.js";
import { shown } from "./store.js";
import { onView, squaresInDetail } from "./zoom.js";

/** The artwork is light in both looks, and so are these. Blue and orange suit colour-blind eyes. */
const PAPER = [255, 252, 245];
export const ORANGE = [240, 122, 48];
export const BLUE = [56, 152, 226];
/** In characters. More would run into the next square. */
const LONGEST_CAPTION = 9;

const numberLayer = figureOverlay.appendChild(svg("g", { class: "numbers" }));
const labelLayer = figureOverlay.appendChild(svg("g", { class: "values" }));

/** The first that is set is shown. @type {Record<"placing" | "choices" | "heat", Shading | null>} */
const shadings = { placing: null, heat: null, choices: null };

let drawnMarks = "";

/** @param {keyof typeof shadings} source @param {Shading | null} shading */
export function shade(source, shading) {
  if (shadings[source] === shading) return;
  shadings[source] = shading;
  drawShades();
  drawFigures();
}

/** Paper with some of a colour in it. @param {number[]} colour @param {number} depth From 0 to 1. */
export function tint(colour, depth) {
  const mixed = PAPER.map((paper, place) => Math.round(paper + (colour[place] - paper) * depth));
  return `rgb(${mixed.join(" ")})`;
}

/** The shading to show, unless it is left over from a board of another size. */
function foremost() {
  const shading = Object.values(shadings).find(Boolean);
  return shading?.colours.length === boxes().length ? shading : null;
}

/** The figure that is written on a square, with what it is. @param {number} square */
export function figureOn(square) {
  const shading = foremost();
  return shading?.labels[square] && `${shading.title}: ${shading.labels[square]}`;
}

function drawShades() {
  const shading = foremost();
  boardElement.classList.toggle("shaded", Boolean(shading));
  fill(shadeLayer, shading && patches(shading.colours));
  fill(byId("key"), shading && key(shading));
}

function drawFigures() {
  const shading = foremost();
  const squares = shading || isSketch() ? squaresInDetail() : [];
  fill(numberLayer, squares.map(number));
  fill(
    labelLayer,
    squares.map((square) => label(square, shading ? shading.labels[square] : caption(square))),
  );
  numberLayer.setAttribute("font-size", String(squareSize() * (shading ? 0.22 : 0.27)));
  labelLayer.setAttribute("font-size", String(squareSize() * (shading ? 0.29 : 0.2)));
  thinSketch(isSketch() ? squares : []);
}

/**
 * One shape for each colour, since a large board has too many squares for one each.
 * @param {(string | null)[]} colours `null` is for a square that is ruled out.
 */
function patches(colours) {
  const paint = (/** @type {string | null} */ colour) => `fill: ${colour ?? "#d9d4cb"}`;
  const [pad, ...squares] = boxes();
  /** @type {Map<string | null, string>} */
  const outlines = new Map();
  squares.forEach(([x, y, width, height], place) => {
    const colour = colours[place + 1];
    outlines.set(colour, `${outlines.get(colour) ?? ""}M${x} ${y}h${width}v${height}h-${width}z`);
  });
  const [x, y, width, height] = pad;
  return [
    svg("rect", { x, y, width, height, rx: height / 3, style: paint(colours[0]) }),
    ...[...outlines].map(([colour, d]) => svg("path", { d, style: paint(colour) })),
  ];
}

/** A sketch has no marks, and the artwork's would clash with the figures. @param {number} square */
function number(square) {
  const [x, y] = boxes()[square];
  const { board, rules } = shown();
  const name = square === 0 && rules.start === 0 ? "Start" : square;
  const text = `${name}${square in board.special ? " ★" : ""}`;
  const indent = square === 0 ? 0.2 : 0.07;
  return svg("text", { x: x + squareSize() * indent, y: y + squareSize() * 0.26 }, text);
}

/** @param {number} square */
function caption(square) {
  const { board } = shown();
  const plain = square === board.squares ? "Finish" : (coloursOf(board, square)[0] ?? "");
  const text = [...(board.labels[square] ?? board.special[square] ?? plain)];
  return text.length > LONGEST_CAPTION
    ? `${text.slice(0, LONGEST_CAPTION - 1).join("")}…`
    : text.join("");
}

/** Up close, the jumps that only pass by would hide the squares. @param {number[]} squares None shows all. */
function thinSketch(squares) {
  const near = new Set(squares);
  const ends = new Map(shown().board.jumps);
  for (const line of boardElement.querySelectorAll(".jump")) {
    const from = Number(line.getAttribute("data-from"));
    const isNear = near.size === 0 || near.has(from) || near.has(ends.get(from) ?? from);
    line.classList.toggle("passing", !isNear);
  }
}

/** @param {number} square @param {string} text */
function label(square, text) {
  const [x, y, width, height] = boxes()[square];
  return text && svg("text", { x: x + width / 2, y: y + height * 0.72 }, text);
}

/** @param {Shading} shading */
function key({ title, scale }) {
  const name = html("b", {}, title);
  if (!scale) return [name];
  const ramp = html("i", { style: `background: linear-gradient(90deg, ${scale.colours.join()})` });
  return [name, html("span", {}, scale.ends[0], ramp, scale.ends[1])];
}

onLayout(drawShades);
onView(drawFigures);
onDraw(() => {
  // The stars follow the special squares. A sketch has its words and its jumps to follow too.
  const { board } = shown();
  const marks = JSON.stringify(isSketch() ? board : Object.keys(board.special));
  if (marks !== drawnMarks) drawFigures();
  drawnMarks = marks;
});
