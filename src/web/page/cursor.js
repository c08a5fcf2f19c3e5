// The square that the keys act on, and the handles on the ends of the jumps.

import { addLayer, boxes, middleOf, onDraw, outline, squareSize } from "./board.js";
import { fill, svg } from "./dom.js";
import { isPlacing } from "./placing.js";
import { current } from "./store.js";
import { openTab } from "./tabs.js";
import { bringIntoView, isInSight, onView, squareInTheMiddle, squaresInDetail } from "./zoom.js";

const handleLayer = addLayer("handles");
const cursorLayer = addLayer("cursor");
let drawnEnds = "";
let cursorSquare = 1;

export const cursor = () => cursorSquare;
export const isEditable = () => openTab() !== "play" && boxes().length > 0;

/** @param {number} square */
export function setCursor(square) {
  cursorSquare = square;
  fill(cursorLayer, outline(square, "focus"));
}

export function showCursor() {
  bringIntoView(cursorSquare);
  cursorLayer.scrollIntoView({ block: "nearest", inline: "nearest" });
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

/** Shows that an end can be held. @param {number} square */
function handle(square) {
  const [cx, cy] = middleOf(square);
  return svg("circle", { cx, cy, r: squareSize() * 0.3 });
}

onDraw(() => {
  if (isPlacing()) return;
  setCursor(Math.min(cursorSquare, boxes().length - 1));
  drawHandles();
});

onView(() => {
  // A key must not change a square that has been scrolled away.
  if (!isPlacing() && !isInSight(cursorSquare)) setCursor(squareInTheMiddle() ?? cursorSquare);
  drawHandles();
});
