// Placing one end of a jump, by pointer or by keyboard. The figures follow the end as it moves.

import { addLayer, boardElement, boxes, hideTip, middleOf, outline, showTip } from "./board.js";
import { byId, fill, svg } from "./dom.js";
import { Latest } from "./engine.js";
import { reasonFor } from "./messages.js";
import { speak } from "./notices.js";
import { BLUE, ORANGE, shade, tint } from "./shading.js";
import { current, edit, gameOf, onChange, tryOut } from "./store.js";
import { jumpName, sentence, signed } from "./words.js";

/**
 * @typedef {object} Grip
 * @property {number} home The square where the end was picked up.
 * @property {"from" | "to"} fixedEnd
 * @property {number} fixed The square of the end that stays.
 * @property {Jump | null} old The jump as it was, unless it is new.
 */

const layer = addLayer("placing");
const checking = new Latest();
const pricing = new Latest();
/** @type {Grip | null} */
let grip = null;
/** @type {number | null} */
let target = null;
/** The board that the grip is on. */
let lineage = "";

export const isPlacing = () => grip !== null;

/** The jump that starts on a square, or else one that ends there. @param {number} square */
export function jumpAt(square) {
  const { jumps } = current().board;
  return jumps.find(([from]) => from === square) ?? jumps.find(([, to]) => to === square) ?? null;
}

/** Takes hold of an end of `old`, or of a new jump from the square. @param {number} square */
export function pickUp(square, old = jumpAt(square)) {
  if (old?.[0] === square) grip = { home: square, fixedEnd: "to", fixed: old[1], old };
  else grip = { home: square, fixedEnd: "from", fixed: old?.[0] ?? square, old };
  target = square;
  ({ lineage } = current());
  // On a phone the answer is above the board, which must not move under the finger.
  byId("summary").style.height = `${byId("summary").offsetHeight}px`;
  boardElement.classList.add("placing");
  fill(layer, outline(grip.fixed, "fixed"));
  speak(`${old ? `Moving an end of the ${jumpName(old)}` : `A new jump from ${square}`}.`);
  shadeByEffect(grip);
}

/** @param {number | null} square `null` is off the board. */
export function moveTo(square) {
  if (!grip || square === target) return;
  target = square;
  if (square === null || square === grip.home) return showNoChange(grip);

  const jump = jumpFor(grip, square);
  const game = { ...without(current(), grip), jumps: [jump] };
  const { fixed } = grip;
  checking.run(
    async (ask) => {
      const { result } = await ask("game", { game });
      tryOut({ ...current(), ...result });
      drawBand(fixed, square, "target");
      showTip(square, jumpName(jump));
      speak(sentence(jumpName(jump)));
    },
    (error) => {
      drawBand(fixed, square, "refused");
      showTip(square, reasonFor(error), true);
      tryOut(null);
    },
  );
}

export async function putDown() {
  const held = grip;
  const square = target;
  if (!held || square === null || square === held.home) return letGo();
  release();
  const jump = jumpFor(held, square);
  const refusal = await edit((version) => ({ game: { ...without(version, held), jumps: [jump] } }));
  if (refusal) {
    tryOut(null);
    showTip(square, `${refusal.text} Nothing was changed.`, true);
  } else {
    speak(`Placed the ${jumpName(jump)}.`);
  }
}

/** Gives up, and changes nothing. */
export function letGo() {
  if (!grip) return;
  release();
  tryOut(null);
}

function release() {
  grip = null;
  checking.stop();
  pricing.stop();
  shade("placing", null);
  hideTip();
  fill(layer);
  boardElement.classList.remove("placing");
  byId("summary").style.height = "";
}

/** @param {Grip} held */
function showNoChange(held) {
  checking.stop();
  hideTip();
  fill(layer, outline(held.fixed, "fixed"));
  tryOut(null);
}

/** @param {Grip} held @param {number} square @returns {Jump} */
function jumpFor({ fixedEnd, fixed }, square) {
  return fixedEnd === "from" ? [fixed, square] : [square, fixed];
}

/** The game without the jump in hand. @param {Version} version @param {Grip} held */
function without(version, { old }) {
  return { ...gameOf(version), without: old ? [old[0]] : [] };
}

/** @param {number} fixed @param {number} square @param {string} kind */
function drawBand(fixed, square, kind) {
  const [x1, y1] = middleOf(fixed);
  const [x2, y2] = middleOf(square);
  const band = kind === "refused" && svg("line", { class: "band", x1, y1, x2, y2 });
  fill(layer, band, outline(fixed, "fixed"), outline(square, kind));
}

/** Shades each square by what putting the end there would do to the mean. @param {Grip} held */
function shadeByEffect(held) {
  const keys = { game: without(current(), held), [held.fixedEnd]: held.fixed };
  pricing.run(
    async (ask) => {
      const { mean, means } = (await ask("placements", keys)).result;
      const now = held.old ? means[held.home] : mean;
      if (now === null) return;
      const effects = means.map((placed) => (placed === null ? null : placed - now));
      const largest = effects.reduce(
        (/** @type {number} */ most, effect) => Math.max(most, Math.abs(effect ?? 0)),
        1e-9,
      );
      shade("placing", {
        title: `Change in turns${current().players > 1 ? " for one player alone" : ""}`,
        colours: effects.map((effect) => (effect === null ? null : colourOf(effect / largest))),
        labels: effects.map((effect) =>
          effect === null ? "" : signed(effect, Math.abs(effect) < 10 ? 1 : 0),
        ),
        scale: { ends: ["shorter", "longer"], colours: [-1, 0, 1].map(colourOf) },
      });
    },
    // The shades are only a guide, and the drag works without them.
    () =>
      shade("placing", {
        title: "This game is too large to shade by effect",
        colours: boxes().map(() => colourOf(0)),
        labels: [],
      }),
  );
}

/** The power lets small effects show beside large ones. @param {number} share From -1 to 1. */
function colourOf(share) {
  return tint(share < 0 ? BLUE : ORANGE, Math.abs(share) ** 0.7);
}

// A drag may begin before what was typed has become an edit. An undo may take away the jump in hand, or its board.
onChange(() => {
  hideTip();
  if (!grip) return;
  const { old } = grip;
  const isGone = old && !current().board.jumps.some((jump) => String(jump) === String(old));
  if (isGone || current().lineage !== lineage) return letGo();
  const square = target;
  target = grip.home;
  shadeByEffect(grip);
  moveTo(square);
});
