// A teacher's own words: a list for the plain squares, START, FINISH and the printed rules.

import { button, byId, fill, html } from "./dom.js";
import { ask } from "./engine.js";
import { editingField, textInput } from "./fields.js";
import { textOf } from "./messages.js";
import { announce } from "./notices.js";
import { current, edit, gameOf, oldRulesText, onChange } from "./store.js";

const MOST_NAMED = 12;

export function startWordFields() {
  const area = html("textarea", {
    rows: 6,
    dir: "auto",
    spellcheck: "false",
    "data-option": "word_list",
  });
  const list = editingField(
    "Words",
    area,
    placeWords,
    "Paste a word or a phrase on each line. They fill the plain squares, in order.",
  );
  const start = endField("START", () => 0);
  const finish = endField("FINISH", (board) => board.squares);
  const rules = editingField(
    "Printed rules",
    html("textarea", { rows: 3, dir: "auto", "data-option": "rules_text" }),
    (text) => edit((version) => ({ game: { ...gameOf(version), rules_text: text } })),
    "Your own, a line for each. They replace those on the printed board, and change no rule.",
  );
  const shuffle = button("Shuffle the words", () =>
    edit((version) => withWordsInPlace(version, shuffled(listOn(version.board)))),
  );
  const staying = html("p", { class: "note" });
  fill(
    byId("word-fields"),
    list.element,
    staying,
    shuffle,
    start.element,
    finish.element,
    rules.element,
  );
  let wasOutdated = false;
  onChange(() => {
    const { board } = current();
    list.show(listOn(board).join("\n"));
    staying.textContent = labelsThatStay(board);
    staying.hidden = !staying.textContent;
    shuffle.disabled = listOn(board).length < 2;
    start.show(board.labels[0] ?? "");
    finish.show(board.labels[board.squares] ?? "");
    const outdated = oldRulesText(current().notices);
    rules.show(board.rules_text ?? "", outdated);
    // The field is seldom in sight when a rule changes.
    if (outdated.length > 0 && !wasOutdated) announce(textOf(outdated[0]));
    wasOutdated = outdated.length > 0;
  });
}

/** @param {string} word @param {(board: Board) => number} squareOf */
function endField(word, squareOf) {
  return editingField(`For ${word}`, textInput({ placeholder: word, dir: "auto" }), (text) =>
    edit((version) => ({
      game: { ...gameOf(version), label: { [squareOf(version.board)]: text } },
    })),
  );
}

/** The labels that a list gives, and those that it leaves alone. @param {Board} board */
function partedLabels(board) {
  const taken = new Set([0, board.squares, ...board.jumps.map(([from]) => from)]);
  const labels = Object.entries(board.labels);
  /** @param {[string, string]} label */
  const isPlain = ([square]) => !taken.has(Number(square)) && !(square in board.special);
  const words = new Set(labels.filter(isPlain).map(([, word]) => word));
  // A jump or an action may have come to a square after its word did.
  /** @param {[string, string]} label */
  const isListed = ([square, word]) => words.has(word) && +square > 0 && +square < board.squares;
  return { listed: labels.filter(isListed), others: labels.filter((label) => !isListed(label)) };
}

/** @param {Board} board */
function labelsThatStay(board) {
  const own = partedLabels(board).others.filter(
    ([square]) => +square > 0 && +square < board.squares,
  );
  const squares = own.slice(0, MOST_NAMED).map(([square]) => square);
  const more = own.length > MOST_NAMED ? " and more" : "";
  const text = `These squares keep their own labels: ${squares.join(", ")}${more}. Tap one to change it.`;
  return own.length > 0 ? text : "";
}

/** A short list starts again on the board, and is shown only once. @param {Board} board */
function listOn(board) {
  const words = partedLabels(board).listed.map(([, word]) => word);
  /** @param {number} length */
  const repeatsAfter = (length) => words.every((word, place) => word === words[place % length]);
  return words.slice(0, words.findIndex((_, place) => repeatsAfter(place + 1)) + 1);
}

/** @param {string} text Empty to take the words off. */
function placeWords(text) {
  return edit(async (version) => {
    const { board, rules } = version;
    const words = await wordsIn(text);
    if (isCorrection(words, listOn(board))) return withWordsInPlace(version, words);
    const labels = Object.fromEntries(partedLabels(board).others);
    return { game: { board: { ...board, labels }, rules, word_list: text ? words : null } };
  });
}

/** A correction stays in place, as labels that stand alone must. @param {string[]} words @param {string[]} old */
function isCorrection(words, old) {
  const keepsSome = words.length === 1 || words.some((word) => old.includes(word));
  return words.length === old.length && keepsSome;
}

/** A word for each line. @param {string} text */
async function wordsIn(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  if (/^\p{L}*$/u.test(text)) return lines;
  // More than one word is read as a file is, which takes off bullets but may drop a header.
  // The lines are then kept as they are, so the notices of this reading do not apply.
  const game = { board: { squares: lines.length + 1 }, word_list: { text } };
  const read = Object.values((await ask("game", { game })).result.board.labels);
  return lines.every((line, place) => line.includes(read[place])) ? read : lines;
}

/** The same squares have words afterwards. @param {Version} version @param {string[]} words @returns {Change} */
function withWordsInPlace({ board, rules }, words) {
  const { listed } = partedLabels(board);
  const placed = listed.map(([square], place) => [square, words[place % words.length]]);
  const labels = { ...board.labels, ...Object.fromEntries(placed) };
  return { game: { board: { ...board, labels }, rules } };
}

/** @param {string[]} words */
function shuffled(words) {
  const drawn = words.map((word) => ({ word, rank: Math.random() }));
  return drawn.sort((one, other) => one.rank - other.rank).map(({ word }) => word);
}
