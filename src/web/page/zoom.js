// Brings part of a large board closer, and says which squares are near enough to be written on.

import {
  boardElement,
  boxes,
  middleOf,
  onLayout,
  pixelsInAUnit,
  squareAt,
  squareSize,
} from "./board.js";
import { byId } from "./dom.js";
import { keep } from "./session.js";

/** Squares with fewer pixels to a side than this are hard to hit, so the board can be zoomed. */
const ROOMY_PIXELS = 30;
/** More figures than this would be too small to read, and slow to draw. */
const MOST_SQUARES_IN_DETAIL = 1100;
/** The detail is drawn once scrolling has stopped for so long. */
const SETTLING_MILLISECONDS = 60;
/** A drag this near the edge scrolls the board, the faster the further out it is. */
const EDGE_PIXELS = 24;

const viewport = byId("viewport");
/** @type {(() => void)[]} */
const listeners = [];
let zoom = 1;
let settling = 0;
/** What the buttons zoom in on, unless that is just the middle of the view. @type {number | undefined} */
let followed;

export function startZoom() {
  byId("zoom-in").addEventListener("click", () => zoomIn(followed));
  byId("zoom-out").addEventListener("click", () => zoomOut(followed));
  viewport.addEventListener("scroll", settle);
  new ResizeObserver(settle).observe(viewport);
  let kept = keep("view", () => ({ squares: boxes().length, zoom, middle: middleOfView() }));
  onLayout(() => {
    if (kept?.squares === boxes().length) setZoom(kept.zoom, kept.middle);
    else setZoom(1, middleOfView());
    kept = null;
  });
}

/** Hears when other squares may be in view, or the same ones elsewhere. @param {() => void} listener */
export function onView(listener) {
  listeners.push(listener);
}

/** @param {number} [square] The one to keep in the middle. */
export function zoomIn(square) {
  if (squarePixels() < ROOMY_PIXELS) setZoom(zoom * 2, pointToKeep(square));
}

/** @param {number} [square] The one to keep in the middle. */
export function zoomOut(square) {
  if (zoom > 1) setZoom(zoom / 2, pointToKeep(square));
}

const squarePixels = () => squareSize() * pixelsInAUnit();

/** @param {number} [square] */
const pointToKeep = (square) => (square === undefined ? middleOfView() : middleOf(square));

/** @param {number} next @param {Point} middle */
function setZoom(next, middle) {
  zoom = next;
  viewport.classList.toggle("zoomed", zoom > 1);
  boardElement.style.setProperty("--zoom", String(zoom));
  centre(middle);
  tellOfView();
}

/** @param {Point} point */
function centre([x, y]) {
  const scale = pixelsInAUnit();
  viewport.scrollTo(x * scale - viewport.clientWidth / 2, y * scale - viewport.clientHeight / 2);
}

/** @param {number} square */
export function isInSight(square) {
  return zoom === 1 || isWithin(middleOf(square), partInView(), 0);
}

export const squareInTheMiddle = () => squareAt(middleOfView());

/** @returns {Point} */
function middleOfView() {
  const [x, y, width, height] = partInView();
  return [x + width / 2, y + height / 2];
}

/** Scrolls a zoomed board, if it must, to show a square. @param {number} square */
export function bringIntoView(square) {
  if (zoom > 1 && !isWithin(middleOf(square), partInView(), -squareSize()))
    centre(middleOf(square));
}

/** Shows a square, now and after zooming. @param {number | undefined} square */
export function follow(square) {
  followed = square;
  if (square !== undefined) bringIntoView(square);
}

/** Scrolls a little, if the pointer is at an edge. @param {MouseEvent} event */
export function scrollToward({ clientX, clientY }) {
  const { left, top, right, bottom } = viewport.getBoundingClientRect();
  /** @param {number} at @param {number} low @param {number} high */
  const past = (at, low, high) =>
    at - Math.min(Math.max(at, low + EDGE_PIXELS), high - EDGE_PIXELS);
  viewport.scrollBy(past(clientX, left, right), past(clientY, top, bottom));
}

function settle() {
  clearTimeout(settling);
  settling = setTimeout(tellOfView, SETTLING_MILLISECONDS);
}

function tellOfView() {
  if (boxes().length === 0) return;
  const isRoomy = squarePixels() >= ROOMY_PIXELS;
  byId("zoom").hidden = isRoomy && zoom === 1;
  byId("zoom-in").setAttribute("aria-disabled", String(isRoomy));
  byId("zoom-out").setAttribute("aria-disabled", String(zoom === 1));
  for (const listener of listeners) listener();
}

/** In the artwork's units. @returns {Box} */
function partInView() {
  const scale = pixelsInAUnit();
  const width = Math.min(viewport.clientWidth, boardElement.offsetWidth);
  const { scrollLeft, scrollTop, clientHeight } = viewport;
  return [scrollLeft / scale, scrollTop / scale, width / scale, clientHeight / scale];
}

/** @param {Point} point @param {Box} box @param {number} margin */
function isWithin([x, y], [left, top, width, height], margin) {
  const isAcross = x >= left - margin && x <= left + width + margin;
  return isAcross && y >= top - margin && y <= top + height + margin;
}

/** Whether the pointer is not over a part of the board that is scrolled away. @param {MouseEvent} event */
export function isInView({ clientX, clientY }) {
  if (zoom === 1) return true;
  const { left, top } = viewport.getBoundingClientRect();
  return isWithin([clientX, clientY], [left, top, viewport.clientWidth, viewport.clientHeight], 0);
}

/** The squares in view, or none if there are too many. */
export function squaresInDetail() {
  let squares = [...boxes().keys()];
  if (zoom > 1 && squares.length > MOST_SQUARES_IN_DETAIL) {
    const part = partInView();
    squares = squares.filter((square) => isWithin(middleOf(square), part, squareSize()));
  }
  return squares.length > MOST_SQUARES_IN_DETAIL ? [] : squares;
}
