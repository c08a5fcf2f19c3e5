// The board's rows, columns and squares. A size that would remove anything is offered first.

import { button, byId, fill, html, problemElement } from "./dom.js";
import { ask } from "./engine.js";
import { dieOf } from "./faces.js";
import { differences } from "./facts.js";
import { editingField } from "./fields.js";
import { Refusal } from "./messages.js";
import { announceEdit } from "./notices.js";
import { current, edit, gameOf, onChange } from "./store.js";

/** Bounds the requests made to find what else, besides the squares past the goal, does not fit. */
const MOST_REFUSALS = 200;

const offer = byId("size-offer");
const rows = sizeField("Rows", null);
const columns = sizeField("Columns", null);
const squares = sizeField("Squares", "size");
/** Counts the sizes typed, so that only the last is offered. */
let sizesTyped = 0;

export function startSizeFields() {
  byId("board-fields").append(rows.element, columns.element, squares.element);
  onChange(() => {
    // What it lists may no longer be what would go.
    if (offer.firstChild) withdraw();
    const { board } = current();
    rows.show(String(board.rows));
    columns.show(String(board.columns));
    squares.show(String(board.squares));
  });
}

/** @param {string} label @param {string | null} option */
function sizeField(label, option) {
  const input = html("input", { type: "number", min: 1, "data-option": option });
  input.addEventListener("keydown", ({ key }) => key === "Escape" && withdraw());
  // A side is read from its field, where it may be waiting for the other one.
  const sides = () => (option ? [input.value] : [rows.input.value, columns.input.value]);
  /** @type {(text: string) => Promise<Problem | null>} */
  const submit = async (text) =>
    /^\d+$/.test(text) ? resize(sides()) : { text: "Write a whole number." };
  return { input, ...editingField(label, input, submit) };
}

function withdraw() {
  sizesTyped++;
  fill(offer);
  for (const field of [rows, columns, squares]) field.revert();
}

/** @param {string[]} sides The squares, or the rows and the columns. @returns {Promise<Problem | null>} */
async function resize(sides) {
  const number = ++sizesTyped;
  const size = sides.join("x");
  const goal = sides.reduce((product, side) => product * Number(side), 1);
  fill(offer);
  for (const field of sides.length === 1 ? [rows, columns] : [squares]) field.revert();
  let isHeldBack = false;
  const problem = await edit(async (version) => {
    const resized = await fitted(version, size, goal);
    const losses = lossesOf(version, resized);
    if (losses.length === 0) return { game: gameOf(resized) };
    if (number === sizesTyped) showOffer(version, resized, losses);
    isHeldBack = true;
    return {};
  });
  // The value waits in its field, and the offer says why.
  return isHeldBack ? { text: "" } : problem;
}

/**
 * The game at another size. The engine names each thing that does not fit, and it is left out.
 * @param {Version} version
 * @param {string} size
 * @param {number} goal
 */
async function fitted(version, size, goal) {
  const { squares } = version.board;
  const rules = { ...version.rules };
  let board = keeping(version.board, (square) => square < goal, goal);
  const faces = version.faces.filter(
    ([face]) =>
      Number(face.match(/^to (\d+)$/)?.[1] ?? 0) <= goal &&
      board.paint[face.match(/^next (.+?)( \d+)?$/)?.[1] ?? ""]?.length !== 0,
  );
  if (faces.length < version.faces.length) rules.die = dieOf(faces);
  /** @type {Refusal[]} */
  const refusals = [];
  while (refusals.length < MOST_REFUSALS) {
    try {
      const { result } = await ask("game", { game: { board, rules, size } });
      return { ...result, board: { ...version.board, ...result.board, name: board.name } };
    } catch (error) {
      if (!(error instanceof Refusal) || goal >= squares) throw error;
      refusals.push(error);
      const { option, square } = error.detail;
      // The usual die would bring faces that the offer does not list.
      if (option === "die") break;
      if (option && option in rules) delete rules[option];
      else if (square !== null) board = keeping(board, (other) => other !== square, goal);
      else break;
    }
  }
  // The later ones are about games that the visitor never had.
  throw refusals[0];
}

/** The goal's label goes with the goal, whatever its number. @param {Board} board */
function withoutFinish(board) {
  const labels = { ...board.labels };
  delete labels[board.squares];
  return { ...board, labels };
}

/** @param {CheckedGame} before @param {CheckedGame} after */
function lossesOf(before, after) {
  const kept = new Set(after.faces.map(([face]) => face));
  const lostFaces = before.faces.map(([face]) => face).filter((face) => !kept.has(face));
  /** @param {CheckedGame} game @param {string} die */
  const compared = (game, die) => ({
    ...game,
    board: withoutFinish(game.board),
    rule_texts: { ...game.rule_texts, die },
  });
  // The first difference is the size itself.
  return differences([compared(before, lostFaces.join(", ")), compared(after, "")])
    .slice(1)
    .map(({ heading, values }) => `${heading}: ${values[0]}`);
}

/**
 * A board with only the jumps and actions of some squares, and nothing past `goal`.
 * @param {Board} board
 * @param {(square: number) => boolean} isKept
 * @param {number} goal
 * @returns {Board}
 */
function keeping(board, isKept, goal) {
  /** @param {Record<string, string>} bySquare @param {(square: number) => boolean} test */
  const only = (bySquare, test) =>
    Object.fromEntries(Object.entries(bySquare).filter(([square]) => test(Number(square))));
  /** @param {[string, number[]]} painted */
  const fitting = ([colour, squares]) => [colour, squares.filter((square) => square <= goal)];
  return {
    ...board,
    jumps: board.jumps.filter(([from, to]) => isKept(from) && to <= goal),
    special: only(board.special, isKept),
    labels: only(board.labels, (square) => square < goal || square === board.squares),
    paint: Object.fromEntries(Object.entries(board.paint).map(fitting)),
  };
}

/** @param {Version} version @param {CheckedGame} smaller @param {string[]} losses */
function showOffer(version, smaller, losses) {
  const { board } = smaller;
  const size = `${board.squares} squares (${board.rows}×${board.columns})`;
  const shrink = async () => {
    // Something that was being typed may have changed the game since the press.
    if (version !== current()) return;
    const problem = await edit(() => ({ game: gameOf(smaller) }));
    if (problem) fill(offer, problemElement(problem.text));
    else announceEdit(`The board now has ${size}.`);
  };
  fill(
    offer,
    html("p", { role: "alert" }, `A board of ${size} has no room for these, which would go:`),
    html(
      "ul",
      { tabindex: 0, "aria-label": "What would go" },
      losses.map((loss) => html("li", {}, loss)),
    ),
    html(
      "div",
      { class: "row" },
      button(`Remove ${losses.length} and shrink`, shrink, { class: "danger" }),
      button("Keep the size", withdraw),
    ),
  );
  offer.scrollIntoView({ block: "nearest" });
}
