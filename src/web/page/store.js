// The game being edited, its history, and the edit that a drag is trying out.

import { uniqueId } from "./dom.js";
import { ask } from "./engine.js";
import { problemOf } from "./messages.js";
import { freeName } from "./shelf.js";

/** Bounds what has to be kept for a reload. */
const MOST_UNDO_STEPS = 200;

/** What a built-in board is called once it is no longer that board. */
export const OWN_NAME = "my board";
/** Whether a name is one that the page gives. @param {string} name */
export const isOwnName = (name) => name.replace(/ \d+$/, "") === OWN_NAME;

/** @typedef {{versions: Version[], place: number}} Past */

/** @type {Past} */
let past = { versions: [], place: -1 };
/** @type {Version | null} */
let trial = null;
/** Edits are checked one at a time, so that each builds on the one before. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Whether `current()` came from an edit to how the game plays. */
let isNewEdit = false;
/** @type {About["boards"]} */
let builtIns = [];
/** @type {Rule[]} */
let ruleTable = [];

/** @type {(() => void)[]} */
const changeListeners = [];
/** @type {(() => void)[]} */
const showListeners = [];

/** @param {About} about */
export function startStore({ boards, rules }) {
  builtIns = boards;
  ruleTable = rules;
}

export const current = () => past.versions[past.place];
/** What the board and the figures show. */
export const shown = () => trial ?? current();
export const wholePast = () => past;
export const wasJustEdited = () => isNewEdit;
export const canUndo = () => past.place > 0;
export const canRedo = () => past.place < past.versions.length - 1;

/** @param {{board: Board, rules: Rules}} version */
export const gameOf = ({ board, rules }) => ({ board, rules });

/** The colours that a face names, with their squares. The rest are decoration. @param {Version} version */
export function paintInPlay({ board, rules }) {
  const faces = new Set(JSON.stringify(rules).match(/next [a-z]+/g));
  const named = Object.entries(board.paint).filter(([colour]) => faces.has(`next ${colour}`));
  return Object.fromEntries(named);
}

/** The same for two versions that differ only in their words, grid and decoration. @param {Version} version */
export function playOf(version) {
  const { squares, jumps, special } = version.board;
  return JSON.stringify({
    squares,
    jumps,
    special,
    paint: paintInPlay(version),
    rules: version.rules,
  });
}

/** The keys of a request that needs the players too. @param {Version} version */
export function keysOf(version) {
  const { players, seconds_per_turn } = version;
  // A race of one has nothing to add to the figures for a player alone.
  return { game: gameOf(version), players: players > 1 ? players : null, seconds_per_turn };
}

/** Hears of each new `current()`. @param {() => void} listener */
export function onChange(listener) {
  changeListeners.push(listener);
}

/** Hears of each new `shown()`. @param {() => void} listener */
export function onShow(listener) {
  showListeners.push(listener);
}

/** Shows a version without keeping it; `null` goes back. @param {Version | null} version */
export function tryOut(version) {
  if (version === trial) return;
  trial = version;
  for (const listener of showListeners) listener();
}

/** @param {Past} newPast */
export function restore(newPast, isEdit = false) {
  isNewEdit = isEdit;
  past = newPast;
  trial = null;
  for (const listener of [...showListeners, ...changeListeners]) listener();
}

/**
 * Makes a change if the engine accepts it.
 * @param {(version: Version) => Change | Promise<Change>} change
 * @returns {Promise<Problem | null>} Why it was refused, if it was.
 */
export function edit(change) {
  const outcome = queue
    .then(async () => apply(await change(current())))
    .then(() => null, problemOf);
  queue = outcome;
  return outcome;
}

/** Turns to another board, and leaves the present one as it is. @param {Change} change */
export function openBoard(change) {
  return edit(() => ({ lineage: uniqueId(), ...change }));
}

/** Waits for every edit that has been asked for. */
export const settled = () => queue;

/** @param {Change} change */
async function apply(change) {
  const version = change.lineage ? await opened(change) : await edited(current(), change);
  if (JSON.stringify(version) === JSON.stringify(current())) return tryOut(null);
  const versions = [...past.versions.slice(0, past.place + 1).slice(-MOST_UNDO_STEPS), version];
  const isEdit = !change.lineage && playOf(version) !== playOf(current());
  restore({ versions, place: versions.length - 1 }, isEdit);
}

/** @param {Change} change @returns {Promise<Version>} */
async function opened({ game, lineage = "", draft = lineage, ...table }) {
  const { result, notices } = await ask("game", { game });
  const { players = 1, seconds_per_turn = null } = { ...current(), ...table };
  const isBuiltIn = JSON.stringify(await originalOf(result.board)) === JSON.stringify(result);
  const origin = { lineage, draft, isBuiltIn, isEdited: false };
  return { ...result, notices, players, seconds_per_turn, ...origin };
}

/** @param {Version} before @param {Change} change @returns {Promise<Version>} */
async function edited(before, { game, ...table }) {
  if (!game) return { ...before, ...table };
  const worded = before.board.rules_text ? (before.wordedFor ?? gameOf(before)) : null;
  const { result, notices } = await ask("game", { game, before: worded });
  // The engine adds a word to the name of a board that it changes.
  const isRenamed = /** @type {Board} */ (game.board).name !== before.board.name;
  const board = { ...result.board, name: isRenamed ? result.board.name : before.board.name };
  const isSameBoard = JSON.stringify(board) === JSON.stringify(before.board);
  const isSameGame = isSameBoard && JSON.stringify(result.rules) === JSON.stringify(before.rules);
  if (isSameGame) return { ...before, ...table };
  const own = isSameBoard && !(await hasLostItsRule(result)) ? board : madeOwn(board);
  const wordedFor = oldRulesText(notices).length > 0 ? worded : null;
  return { ...before, ...result, notices, wordedFor, board: own, ...table, isEdited: true };
}

/** The notice, if any, that the printed rules were written for other rules. @param {Message[]} notices */
export function oldRulesText(notices) {
  return notices.filter(({ option }) => option === "rules_text");
}

/** The built-in board that this one is, or was made from. @param {Board} board */
function sourceOf(board) {
  return builtIns.find(({ description }) => description === board.description);
}

/** @param {Board} board */
async function originalOf(board) {
  const source = sourceOf(board);
  return source && (await ask("game", { game: { board: source.name } })).result;
}

/** A built-in board's name and description stand for its unusual rules too. @param {CheckedGame} game */
async function hasLostItsRule({ board, rule_texts }) {
  const its = (await originalOf(board))?.rule_texts;
  return ruleTable.some(
    ({ key, default: usual }) => its && its[key] !== usual && its[key] !== rule_texts[key],
  );
}

/** A changed board without the name and the description of the built-in one that it was. @param {Board} board */
export function madeOwn(board) {
  const source = sourceOf(board);
  if (!source) return board;
  const name = board.name === source.name ? freeName(OWN_NAME) : board.name;
  return { ...board, name, description: null };
}

/** Goes back (-1) or forward (1) in the history. @param {number} steps */
export function travel(steps) {
  queue = queue.then(() => {
    if (past.versions[past.place + steps]) restore({ ...past, place: past.place + steps });
  });
}
