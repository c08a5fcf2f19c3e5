// Keeps the shelf up with the boards that this tab opens and edits.
//
// The versions of one draft replace one another's record. Opening, naming or leaving a board
// begins a new draft, so Undo cannot take the record back past any of those.

import { byId, fill, problemElement, uniqueId } from "./dom.js";
import { reasonFor } from "./messages.js";
import { keep, onLeaving } from "./session.js";
import {
  areAlike,
  onRetired,
  onShelfChange,
  retire,
  shelve,
  shelved,
  wholeShelf,
} from "./shelf.js";
import { canRedo, current, isOwnName, onChange, wholePast } from "./store.js";

/** Storage is written only once the figures have had time to show. */
const SAVING_DELAY_MILLISECONDS = 400;

/** The key of each draft's record, or "" once a later draft has it. @type {Record<string, string | undefined>} */
let records = {};
/** At most one of each draft. It stays here for as long as storage refuses it. @type {Version[]} */
let unsaved = [];
let timer = 0;

/** Call this once the history of a reload is back, since opening that is no change to save. */
export function startAutosave() {
  records = keep("records", () => records) ?? {};
  unsaved = keep("unsaved", () => unsaved) ?? [];
  saveNow();
  onLeaving(saveNow);
  // Another tab may have made room.
  onShelfChange(saveNow);
  onShelfChange(showStatus);
  onRetired(putBackIfShown);
  let last = wholePast();
  onChange(() => {
    follow(last.versions[last.place] ?? current(), last.versions === wholePast().versions);
    last = wholePast();
  });
  showStatus();
}

/** @param {Version} last @param {boolean} isUndoOrRedo */
function follow(last, isUndoOrRedo) {
  const version = current();
  const { name } = version.board;
  const isSameDraft = last.draft === version.draft;
  if (!isSameDraft) leave(last);
  const isWaiting = unsaved.some(({ draft }) => draft === version.draft);
  // Only an edit brings back a board that was deleted, or that a later draft stands for.
  if (!isWaiting && isUndoOrRedo && hasLostRecord(version)) return showStatus();
  saveLater(version);
  if (isSameDraft && !canRedo() && name !== last.board.name && !isOwnName(name))
    beginDraft(version);
  clearTimeout(timer);
  // A board that has just come in is kept as it came, before any edit.
  if (!records[version.draft] && !version.isEdited) saveNow();
  else timer = setTimeout(saveNow, SAVING_DELAY_MILLISECONDS);
}

/** @param {Version} version */
function saveLater(version) {
  unsaved = [...unsaved.filter(({ draft }) => draft !== version.draft), version];
}

/** @param {Version} last */
function leave(last) {
  // Undo that runs right out of a draft was only passing through, so the work in it is put back.
  const end = wholePast().versions.findLast(({ draft }) => draft === last.draft) ?? last;
  if (end !== last && !hasLostRecord(end)) saveLater(end);
  saveNow();
  if (!canRedo()) beginDraft(end);
}

/** Takes the record away from the versions before this one. @param {Version} version */
function beginDraft(version) {
  const old = version.draft;
  const draft = uniqueId();
  records[draft] = records[old];
  records[old] = "";
  // After a reload, what waits to be saved is a copy of the version.
  for (const one of [version, ...unsaved]) if (one.draft === old) one.draft = draft;
}

/** @param {Version} version */
function hasLostRecord({ draft }) {
  return records[draft] !== undefined && !shelved(records[draft]);
}

/** The key of the current board's record, if it has one. */
export const currentRecord = () => records[current()?.draft] ?? "";

/** Opens a board from the shelf, so that edits replace its record. @param {Shelved} record @returns {Change} */
export function changeToOpen(record) {
  const { key, board, rules, players, seconds_per_turn } = record;
  // A board that came in as the twin of this one has no record of its own.
  const known = wholePast().versions.findLast((version) =>
    records[version.draft] === undefined
      ? areAlike(version, record)
      : records[version.draft] === key,
  );
  const draft = uniqueId();
  records[draft] = key;
  const lineage = known?.lineage ?? draft;
  return { game: { board, rules }, players, seconds_per_turn, lineage, draft };
}

/** A record that is renamed has a new key. @param {string} old @param {string} key */
export function followRecord(old, key) {
  for (const draft in records) if (records[draft] === old) records[draft] = key;
}

export function saveNow() {
  clearTimeout(timer);
  if (unsaved.length === 0) return;
  let reason = "";
  for (const version of unsaved.splice(0)) {
    try {
      save(version);
    } catch (error) {
      unsaved.push(version);
      reason = reasonFor(error);
    }
  }
  const [newest, ...others] = unsaved.toReversed();
  const more = others.length > 0 ? `, with ${others.length} more,` : "";
  const text = `“${newest?.board.name}”${more} is not kept in My boards. ${reason}`;
  fill(byId("shelf-trouble"), newest && problemElement(text));
  showStatus();
}

/** @param {Version} version */
function save(version) {
  const { draft, isEdited, isBuiltIn } = version;
  const old = shelved(records[draft] ?? "");
  if (old && areAlike(old, version)) return;
  // A built-in board needs no keeping, and a link or a file that is opened twice is kept once.
  // Its twin does not become its record, or an edit would replace that.
  records[draft] = isEdited || !(isBuiltIn || hasTwin(version)) ? shelve(version) : undefined;
  if (old) retire(old);
}

/** It keeps its time, so the page still opens on the other tab's work. @param {Shelved} record */
function putBackIfShown(record) {
  if (!current() || !areAlike(record, current()) || hasTwin(current())) return;
  try {
    shelve(record, record.saved, record.key);
    showStatus();
  } catch {
    saveLater(current());
    saveNow();
  }
}

/** @param {Version} version */
function hasTwin(version) {
  return wholeShelf().boards.some((other) => areAlike(other, version));
}

/** Says whether the shelf has the current board. */
export function showStatus() {
  const isKept = Boolean(current() && (shelved(currentRecord()) || hasTwin(current())));
  byId("kept").classList.toggle("shown", isKept && !byId("shelf-trouble").firstChild);
}
