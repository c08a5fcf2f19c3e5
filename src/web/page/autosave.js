// Keeps the shelf up with the boards that this tab opens and edits.

import { byId, fill, problemElement } from "./dom.js";
import { reasonFor } from "./messages.js";
import { keep, onLeaving } from "./session.js";
import { areAlike, shelve, shelved, unshelve, wholeShelf } from "./shelf.js";
import { current, onChange } from "./store.js";

/** Storage is written only once the figures have had time to show. */
const SAVING_DELAY_MILLISECONDS = 400;

/** The key of the record that stands for each lineage. @type {Record<string, string>} */
let records = {};
/** @type {Version | null} */
let unsaved = null;
let timer = 0;

/** Call this once the history of a reload is back, since that is saved already. */
export function startAutosave() {
  records = keep("records", () => records) ?? {};
  onLeaving(saveNow);
  onChange(() => {
    if (unsaved?.lineage !== current().lineage) saveNow();
    unsaved = current();
    clearTimeout(timer);
    // A board that has just come in is kept as it came, before any edit.
    if (!(unsaved.lineage in records) && !unsaved.isEdited) saveNow();
    else timer = setTimeout(saveNow, SAVING_DELAY_MILLISECONDS);
  });
  showStatus();
}

/** The key of the current board's record, if it has one. */
export const currentRecord = () => records[current()?.lineage];

/** Opens a board from the shelf, so that edits replace its record. @param {Shelved} record @returns {Change} */
export function changeToOpen({ key, board, rules, players, seconds_per_turn }) {
  const lineage = Object.keys(records).find((known) => records[known] === key) ?? key;
  records[lineage] = key;
  return { game: { board, rules }, players, seconds_per_turn, lineage };
}

export function saveNow() {
  const version = unsaved;
  unsaved = null;
  clearTimeout(timer);
  if (!version) return;
  try {
    save(version);
    fill(byId("shelf-trouble"));
  } catch (error) {
    const text = `“${version.board.name}” is not kept in My boards. ${reasonFor(error)}`;
    fill(byId("shelf-trouble"), problemElement(text));
  }
  showStatus();
}

/** @param {Version} version */
function save(version) {
  const { lineage, isEdited, isBuiltIn } = version;
  const old = lineage in records ? shelved(records[lineage]) : null;
  if (old && areAlike(old, version)) return;
  // A built-in board needs no keeping, and a link or a file that is opened twice is kept once.
  // Its twin does not become its record, or an edit would replace that.
  if (isEdited || !(isBuiltIn || hasTwin(version))) records[lineage] = shelve(version);
  if (old) unshelve(old.key);
}

/** @param {Version} version */
function hasTwin(version) {
  return wholeShelf().boards.some((other) => areAlike(other, version));
}

/** Says whether the shelf has the current board. */
export function showStatus() {
  const isKept = Boolean(current() && (shelved(currentRecord() ?? "") || hasTwin(current())));
  byId("kept").classList.toggle("shown", isKept && !byId("shelf-trouble").firstChild);
}
