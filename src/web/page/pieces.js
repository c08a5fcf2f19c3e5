// The players' pieces, and how they move along the path that the engine gives.

import { addLayer, middleOf, onDraw, routeFrom, squareSize } from "./board.js";
import { fill, prefersStillness, svg } from "./dom.js";
import { follow } from "./zoom.js";

const HOP_MILLISECONDS = 150;
const JUMP_MILLISECONDS = 750;
/** A longer step is one glide, since hopping it would be tedious. */
const MOST_HOPS = 12;
/** Where each piece stands when it has company, in squares from the middle. */
const CORNERS = [
  [-0.2, -0.12],
  [0.2, -0.12],
  [-0.2, 0.2],
  [0.2, 0.2],
];
const PAWN = "M-24 34c0-16 12-20 14-38a19 19 0 1 1 20 0c2 18 14 22 14 38q-24 9-48 0z";

const layer = addLayer("pieces");
/** @type {number[]} */
let positions = [];
let seatToRoll = 0;

/** @param {number[]} squares @param {number} seat The one to roll next, from 1, or else 0. */
export function placePieces(squares, seat) {
  // Once the game is under way, a zoomed board stays with whoever moved last.
  if (squares.length === 0 || positions.length === 0) follow(squares.at(seat - 1));
  positions = squares;
  seatToRoll = seat;
  fill(layer, squares.map(piece));
}

/** @param {number} square @param {number} place */
function piece(square, place) {
  const [x, y] = middleOf(square);
  const hasCompany = positions.filter((other) => other === square).length > 1;
  const [across, down] = hasCompany ? CORNERS[place] : [0, 0];
  const size = squareSize();
  const pawn = svg("path", { d: PAWN, style: `fill: var(--piece-${place + 1})` });
  const number = svg("text", { y: 28 }, String(place + 1));
  const figure = svg("g", { transform: `scale(${size / (hasCompany ? 115 : 92)})` }, pawn, number);
  const style = `transform: ${translation([x + across * size, y + down * size])}`;
  return svg(
    "g",
    { class: place + 1 === seatToRoll ? "piece next" : "piece", style, "data-square": square },
    figure,
  );
}

/** @param {Point} point */
function translation([x, y]) {
  return `translate(${x}px, ${y}px)`;
}

/** @param {number} seat From 1. @param {number} start @param {Scene["path"]} path */
export async function movePiece(seat, start, path) {
  const mover = layer.children[seat - 1];
  if (!mover || prefersStillness()) return follow(path.at(-1)?.square ?? start);
  follow(start);
  let from = start;
  for (const { square, by } of path) {
    if (!mover.isConnected) return;
    const hops = Math.abs(square - from);
    if (by === "step" && hops <= MOST_HOPS)
      await glide(mover, hopping(from, square), hops * HOP_MILLISECONDS, "linear");
    else
      await glide(
        mover,
        [middleOf(from), ...(by === "jump" ? routeFrom(from) : []), middleOf(square)],
        JUMP_MILLISECONDS,
        "ease-in-out",
      );
    follow(square);
    from = square;
  }
}

/** Each square on the way, with a point in the air between them. @param {number} from @param {number} to */
function hopping(from, to) {
  const way = Math.sign(to - from);
  const points = [middleOf(from)];
  for (let square = from; square !== to; square += way) {
    const [x, y] = middleOf(square);
    const next = middleOf(square + way);
    points.push([(x + next[0]) / 2, (y + next[1]) / 2 - squareSize() * 0.25], next);
  }
  return points;
}

/** @param {Element} mover @param {Point[]} points @param {number} duration @param {string} easing */
function glide(mover, points, duration, easing) {
  const frames = points.map((point) => ({ transform: translation(point) }));
  return mover.animate(frames, { duration, easing, fill: "forwards" }).finished;
}

onDraw(() => placePieces(positions, seatToRoll));
