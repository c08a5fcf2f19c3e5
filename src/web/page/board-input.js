// What the mouse, a finger and the keys do on the board.

import {
  addLayer,
  boardElement,
  boxes,
  hideTip,
  middleOf,
  onDraw,
  outline,
  pointOf,
  showTip,
  squareAt,
  squareSize,
} from "./board.js";
import { byId, fill, svg } from "./dom.js";
import { closeInspector, inspect, makePlain } from "./inspector.js";
import { speak } from "./notices.js";
import { isPlacing, jumpAt, letGo, moveTo, pickUp, putDown } from "./placing.js";
import { current } from "./store.js";
import { onTab, openTab } from "./tabs.js";
import { jumpName } from "./words.js";
import { bringIntoView, isInView, onView, squaresInDetail, zoomIn, zoomOut } from "./zoom.js";

/** A press that moves fewer pixels than this is a tap. */
const TAP_PIXELS = 6;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const handleLayer = addLayer("handles");
const cursorLayer = addLayer("cursor");
let drawnEnds = "";
let cursor = 1;
/** @type {{square: number, x: number, y: number, hasMoved: boolean} | null} */
let press = null;
/** @type {number | null} */
let tapped = null;

const isEditable = () => openTab() !== "play" && boxes().length > 0;

export function startBoardInput() {
  boardElement.addEventListener("pointerdown", onPress);
  boardElement.addEventListener("pointermove", onMove);
  boardElement.addEventListener("pointerup", onRelease);
  boardElement.addEventListener("pointercancel", giveUp);
  boardElement.addEventListener("click", onClick);
  boardElement.addEventListener("blur", giveUp);
  boardElement.addEventListener("keydown", onKey);
  onTab(hideTip);
  // What floats beside a square would be left behind.
  byId("viewport").addEventListener("scroll", () => {
    closeInspector();
    hideTip();
  });
  onDraw(() => {
    if (isPlacing()) return;
    setCursor(Math.min(cursor, boxes().length - 1));
    drawHandles();
  });
  onView(drawHandles);
}

function drawHandles() {
  const inDetail = new Set(squaresInDetail());
  const ends = current()
    .board.jumps.flat()
    .filter((square) => inDetail.has(square));
  const layout = ends.map(middleOf).join();
  if (layout !== drawnEnds) fill(handleLayer, ends.map(handle));
  drawnEnds = layout;
}

/** @param {MouseEvent} event */
const squareUnder = (event) => (isInView(event) ? squareAt(pointOf(event)) : null);

/** Shows that an end can be held. @param {number} square */
function handle(square) {
  const [cx, cy] = middleOf(square);
  return svg("circle", { cx, cy, r: squareSize() * 0.3 });
}

/** @param {number} square */
function setCursor(square) {
  cursor = square;
  fill(cursorLayer, outline(square, "focus"));
}

function giveUp() {
  press = null;
  letGo();
}

/** @param {PointerEvent} event */
function onPress(event) {
  tapped = null;
  const square = squareUnder(event);
  if (!isEditable() || !event.isPrimary || event.button !== 0 || square === null) return;
  hideTip();
  setCursor(square);
  press = { square, x: event.clientX, y: event.clientY, hasMoved: false };
  boardElement.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function onMove(event) {
  if (!isEditable() || !event.isPrimary) return;
  const square = squareUnder(event);
  if (press && !press.hasMoved) {
    press.hasMoved = Math.hypot(event.clientX - press.x, event.clientY - press.y) > TAP_PIXELS;
    if (press.hasMoved && !isPlacing()) {
      closeInspector();
      pickUp(press.square);
    }
  }
  if (isPlacing()) {
    moveTo(square);
  } else if (square !== null && square !== cursor && event.pointerType === "mouse") {
    setCursor(square);
    boardElement.classList.toggle("over-end", jumpAt(square) !== null);
  }
}

/** @param {PointerEvent} event */
function onRelease(event) {
  if (!press || !event.isPrimary) return;
  const { square, hasMoved } = press;
  press = null;
  if (isPlacing()) {
    moveTo(squareUnder(event));
    putDown();
  } else if (!hasMoved) {
    tapped = square;
  }
}

/** Any sooner, and a tap's own mouse events would land on the inspector, or take its focus. */
function onClick() {
  if (tapped !== null) inspect(tapped);
  tapped = null;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!isEditable() || event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  if (key === "+" || key === "=") zoomIn(cursor);
  else if (key === "-") zoomOut(cursor);
  else if (key in ARROWS) goTo(neighbour(ARROWS[key]));
  else if (key === "Home") goTo(1);
  else if (key === "End") goTo(boxes().length - 1);
  else if (key === "Escape") giveUp();
  else if (isPlacing() && (key === " " || key === "Enter")) putDown();
  else if (key === " ") pickUp(cursor);
  else if (key === "Enter") inspect(cursor);
  else if (key === "Delete" || key === "Backspace") removeAtCursor();
  else return;
  event.preventDefault();
}

/** The square beside the cursor. Square 0 may be anywhere, so it lies beyond 1. @param {Point} way */
function neighbour([across, down]) {
  if (cursor === 0) return 1;
  const [x, y] = middleOf(cursor);
  const [, , width, height] = boxes()[cursor];
  return squareAt([x + across * width, y + down * height]) ?? (cursor === 1 ? 0 : cursor);
}

/** @param {number} square */
function goTo(square) {
  setCursor(square);
  bringIntoView(square);
  cursorLayer.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (isPlacing()) return moveTo(square);
  hideTip();
  const { special, labels } = current().board;
  const jump = jumpAt(square);
  const facts = [`Square ${square}`, labels[square], special[square], jump && jumpName(jump)];
  speak(facts.filter(Boolean).join(", "));
}

async function removeAtCursor() {
  const hasAction = cursor in current().board.special;
  const square = hasAction ? cursor : jumpAt(cursor)?.[0];
  if (square === undefined) return;
  const refusal = await makePlain(square);
  if (refusal) showTip(cursor, refusal, true);
  else speak("Removed.");
}
