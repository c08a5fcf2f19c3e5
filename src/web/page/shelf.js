// The boards that this browser keeps. docs/browser.md gives the format.
//
// A record is never changed. A newer one is added under a new key, and then the older is removed,
// so two tabs that start from one record leave two, with no lock between them.

import { uniqueId } from "./dom.js";

const PREFIX = "chutes-board:";
/** Holds a record for an instant, to tell the other tabs that it has been replaced. */
const REPLACED = "chutes-replaced";
/** Raise this with any change that an older page would misread, and go on reading the old format. */
const FORMAT = 1;

/** The engine's value for each key that a game leaves out. @type {{board?: Partial<Board>, rules?: Rules}} */
let usual = {};
let lastTime = 0;

/** @param {CheckedGame} plainGame One that was given nothing but a size. */
export function startShelf({ board, rules }) {
  usual = { board: { ...board, squares: undefined, rows: undefined, columns: undefined }, rules };
}

/** Fails where the browser keeps nothing for this page. */
function keys() {
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
}

/** `null` for a record that is gone, damaged, or from a later release. @param {string} key @returns {Shelved | null} */
export function shelved(key) {
  try {
    const { format, saved, board, rules, players, seconds_per_turn } = JSON.parse(
      localStorage.getItem(key) ?? "",
    );
    const isSound = format === FORMAT && typeof board.name === "string" && Date.parse(saved) > 0;
    return isSound ? { key, saved, board, rules, players, seconds_per_turn } : null;
  } catch {
    return null;
  }
}

/** The newest first. What cannot be read is counted, and left as it is. */
export function wholeShelf() {
  try {
    const records = keys().map(shelved);
    const boards = records.filter((record) => record !== null);
    boards.sort((one, other) => Date.parse(other.saved) - Date.parse(one.saved));
    return { boards, unread: records.length - boards.length, isBlocked: false };
  } catch {
    return { boards: [], unread: 0, isBlocked: true };
  }
}

/** With every key, in one order, though a record is from a release that had fewer. @param {Setting} setting */
function settingOf({ board, rules, players, seconds_per_turn }) {
  const game = { board: { ...usual.board, ...board }, rules: { ...usual.rules, ...rules } };
  return { ...game, players, seconds_per_turn };
}

/** @param {Setting} one @param {Setting} other */
export function areAlike(one, other) {
  return JSON.stringify(settingOf(one)) === JSON.stringify(settingOf(other));
}

/** Records that are added together still have an order. */
function nextTime() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return new Date(lastTime).toISOString();
}

/** Adds a record, and gives its key. @param {Setting} setting */
export function shelve(setting, saved = nextTime(), key = PREFIX + uniqueId()) {
  try {
    localStorage.setItem(key, JSON.stringify({ format: FORMAT, saved, ...settingOf(setting) }));
    return key;
  } catch (cause) {
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    const reason = isFull
      ? "this browser’s storage is full. Delete some boards under Open, or use Save"
      : "this browser does not let the page store anything. Use Save, or Share";
    throw new Error(reason, { cause });
  }
}

/** @param {string} key */
export function unshelve(key) {
  localStorage.removeItem(key);
}

/** Removes a record that nobody asked to delete, so a tab that shows it may put it back. @param {Shelved} record */
export function retire(record) {
  unshelve(record.key);
  try {
    // Unlike a message, this reaches the other tabs in order with the removal.
    localStorage.setItem(REPLACED, JSON.stringify(record));
    localStorage.removeItem(REPLACED);
  } catch {
    // Storage is full. The other tabs no longer say that the board is kept.
  }
}

/** Hears when another tab retires a record. @param {(record: Shelved) => void} listener */
export function onRetired(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === REPLACED && newValue) listener(JSON.parse(newValue));
  });
}

/** Hears when another tab changes the shelf. @param {() => void} listener */
export function onShelfChange(listener) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && listener());
}

/** The name itself, or else with the lowest number that no board on the shelf has. @param {string} name */
export function freeName(name) {
  const taken = new Set(wholeShelf().boards.map(({ board }) => board.name));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
  return free;
}
