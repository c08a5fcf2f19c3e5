// What the keys do on the board.

import { boardElement, boxes, hideTip, middleOf, showTip, squareAt } from "./board.js";
import { cursor, isEditable, setCursor, showCursor } from "./cursor.js";
import { closeInspector, inspect, makePlain } from "./inspector.js";
import { speak } from "./notices.js";
import { coloursOf, paintSquare } from "./paint.js";
import { isPlacing, jumpAt, letGo, moveTo, pickUp, putDown } from "./placing.js";
import { figureOn } from "./shading.js";
import { current } from "./store.js";
import { jumpName } from "./words.js";
import { zoomIn, zoomOut } from "./zoom.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function startBoardKeys() {
  boardElement.addEventListener("keydown", onKey);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!isEditable() || event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  // An open card would hide the cursor, and seem to be what the key acts on.
  if (key !== "Tab" && key !== "Shift") closeInspector();
  if (key === "+" || key === "=") zoomIn(cursor());
  else if (key === "-") zoomOut(cursor());
  else if (key in ARROWS) goTo(neighbour(ARROWS[key]));
  else if (key === "Home") goTo(1);
  else if (key === "End") goTo(boxes().length - 1);
  else if (key === "Escape") giveUp();
  else if (isPlacing() && (key === " " || key === "Enter")) putDown();
  else if (key === " ") pickUp(cursor());
  else if (key === "Enter") paintOrInspect(cursor());
  else if (key === "Delete" || key === "Backspace") removeAtCursor();
  else return;
  event.preventDefault();
}

function giveUp() {
  if (isPlacing()) speak("Nothing was changed.");
  letGo();
}

/** @param {number} square */
function paintOrInspect(square) {
  if (!paintSquare(square)) inspect(square);
}

/** The square beside the cursor. Square 0 may be anywhere, so it lies beyond 1. @param {Point} way */
function neighbour([across, down]) {
  if (cursor() === 0) return 1;
  const [x, y] = middleOf(cursor());
  const [, , width, height] = boxes()[cursor()];
  return squareAt([x + across * width, y + down * height]) ?? (cursor() === 1 ? 0 : cursor());
}

/** @param {number} square */
function goTo(square) {
  setCursor(square);
  showCursor();
  if (isPlacing()) return moveTo(square);
  hideTip();
  const { board } = current();
  const { jumps, special, labels } = board;
  const facts = [
    `Square ${square}`,
    ...coloursOf(board, square),
    labels[square],
    special[square],
    ...jumps.filter((jump) => jump.includes(square)).map(jumpName),
    figureOn(square),
  ];
  speak(facts.filter(Boolean).join(", "));
}

async function removeAtCursor() {
  const hasAction = cursor() in current().board.special;
  const jump = hasAction ? null : jumpAt(cursor());
  if (!hasAction && !jump) return;
  const refusal = await makePlain(jump?.[0] ?? cursor());
  if (refusal) showTip(cursor(), refusal.text, true);
  else speak(`Removed the ${jump ? jumpName(jump) : "action"}.`);
}
