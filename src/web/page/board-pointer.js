// What the mouse and a finger do on the board.

import { boardElement, hideTip, pointOf, squareAt } from "./board.js";
import { cursor, isEditable, setCursor } from "./cursor.js";
import { byId } from "./dom.js";
import { closeInspector, inspect } from "./inspector.js";
import { isPlacing, jumpAt, letGo, moveTo, pickUp, putDown } from "./placing.js";
import { onTab } from "./tabs.js";
import { isInView, scrollToward } from "./zoom.js";

/** A press that moves fewer pixels than this is a tap. */
const TAP_PIXELS = 6;
/** How often a drag that rests at the edge of a zoomed board scrolls it. */
const SCROLL_MILLISECONDS = 40;

/** @type {{square: number, first: PointerEvent, latest: PointerEvent, hasMoved: boolean} | null} */
let press = null;
/** @type {number | null} */
let tapped = null;
let scrolling = 0;

export function startBoardPointer() {
  boardElement.addEventListener("pointerdown", onPress);
  boardElement.addEventListener("pointermove", onMove);
  boardElement.addEventListener("pointerup", onRelease);
  boardElement.addEventListener("pointercancel", giveUp);
  boardElement.addEventListener("click", onClick);
  boardElement.addEventListener("blur", giveUp);
  byId("viewport").addEventListener("scroll", onScroll);
  onTab(hideTip);
}

/** @param {MouseEvent} event */
const squareUnder = (event) => (isInView(event) ? squareAt(pointOf(event)) : null);

function onScroll() {
  // What floats beside a square would be left behind.
  closeInspector();
  hideTip();
  if (press?.hasMoved) moveTo(squareUnder(press.latest));
}

function scrollAtEdge() {
  if (press && isPlacing()) scrollToward(press.latest);
  else clearInterval(scrolling);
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
  press = { square, first: event, latest: event, hasMoved: false };
  boardElement.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function onMove(event) {
  if (!isEditable() || !event.isPrimary) return;
  const square = squareUnder(event);
  if (press) press.latest = event;
  if (press && !press.hasMoved) {
    const { clientX, clientY } = press.first;
    press.hasMoved = Math.hypot(event.clientX - clientX, event.clientY - clientY) > TAP_PIXELS;
    if (press.hasMoved && !isPlacing()) {
      closeInspector();
      pickUp(press.square);
      clearInterval(scrolling);
      scrolling = setInterval(scrollAtEdge, SCROLL_MILLISECONDS);
    }
  }
  if (isPlacing()) {
    moveTo(square);
  } else if (square !== null && square !== cursor() && event.pointerType === "mouse") {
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
