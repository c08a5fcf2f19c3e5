// The shelf as a list, in which a board is opened, renamed, copied or deleted.

import { changeToOpen, currentRecord, followRecord, saveNow, showStatus } from "./autosave.js";
import { button, byId, fill, html, icon, problemElement } from "./dom.js";
import { ask, isCancellation, Latest } from "./engine.js";
import { differences } from "./facts.js";
import { editingField, textInput } from "./fields.js";
import { problemOf, reasonFor } from "./messages.js";
import { thumbnail } from "./pictures.js";
import { freeName, onShelfChange, shelve, shelved, unshelve, wholeShelf } from "./shelf.js";
import { edit, gameOf } from "./store.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const list = byId("my-boards");
const drawing = new Latest();
/** A record never changes, so its row is made once. @type {Map<string, HTMLElement>} */
let rows = new Map();
/** These keep their places until the list is next opened, so that they can be put back. @type {Shelved[]} */
let deleted = [];
/** What renaming made of a record. Its old buttons may be waiting to act. @type {Map<string, string>} */
const renamedKeys = new Map();
/** @type {(change: Change) => void} */
let open = () => {};

/** @param {(change: Change) => void} onOpen */
export function startMyBoards(onOpen) {
  open = onOpen;
  onShelfChange(() => list.checkVisibility() && refresh());
}

export function showMyBoards() {
  saveNow();
  deleted = [];
  fill(byId("shelf-status"));
  refresh();
}

function refresh() {
  const { boards, unread, isBlocked } = wholeShelf();
  rows = new Map(boards.map((record) => [record.key, rows.get(record.key) ?? row(record)]));
  const all = [...boards, ...deleted.filter(({ key }) => !rows.has(key))];
  all.sort(
    (one, other) => other.saved.localeCompare(one.saved) || one.key.localeCompare(other.key),
  );
  fill(
    list,
    all.map((record) => rows.get(record.key) ?? deletedRow(record)),
  );
  for (const [key, element] of rows) element.classList.toggle("current", key === currentRecord());
  byId("shelf-note").textContent = noteFor(all.length, unread, isBlocked);
  showStatus();
  drawing.run(
    (ask) => describe(ask, boards),
    () => {},
  );
}

/** @param {number} count @param {number} unread @param {boolean} isBlocked */
function noteFor(count, unread, isBlocked) {
  if (isBlocked) return "This browser does not let the page keep boards. Use Save, or Share.";
  if (unread > 0) return `Left out, as damaged or made by a later release: ${unread}.`;
  return count > 0 ? "" : "Each board that you change or bring in is kept here, in this browser.";
}

/** Adds to the rows what only the engine can tell. @param {Ask} ask @param {Shelved[]} boards */
async function describe(ask, boards) {
  /** @type {(CheckedGame & Table & {key: string})[]} */
  const games = [];
  for (const record of boards) {
    const game = gameOf(record);
    const blank = rows.get(record.key)?.querySelector(".thumbnail:empty");
    const hasNamesake = boards.some(
      (other) => other !== record && other.board.name === record.board.name,
    );
    try {
      blank?.replaceWith(await thumbnail(ask, game));
      if (hasNamesake) games.push({ ...record, ...(await ask("game", { game })).result });
    } catch (error) {
      // Opening a board that cannot be drawn will say what is wrong with it.
      if (isCancellation(error)) throw error;
    }
  }
  for (const { key, board } of boards) {
    const namesakes = games.filter((game) => game.board.name === board.name);
    const place = namesakes.findIndex((game) => game.key === key);
    const note = rows.get(key)?.querySelector(".distinction");
    if (note) fill(note, place >= 0 && distinction(namesakes, place));
  }
}

/** The first thing in which one game differs from each of the others. @param {(CheckedGame & Table)[]} games @param {number} place */
function distinction(games, place) {
  const all = [
    ...differences(games),
    { heading: "Players", values: games.map(({ players }) => players) },
    { heading: "Seconds a turn", values: games.map(({ seconds_per_turn }) => seconds_per_turn) },
  ];
  const firsts = games.map((_, other) => all.find(({ values }) => values[other] !== values[place]));
  return all
    .filter((fact) => firsts.includes(fact))
    .map(({ heading, values }) => `${heading}: ${values[place] || "none"}`)
    .join(" · ");
}

/** @param {Shelved} record */
function row(record) {
  const { name, squares } = record.board;
  const latest = () => shelved(renamedKeys.get(record.key) ?? "") ?? record;
  const facts = `${squares} squares · ${WHEN.format(new Date(record.saved))}`;
  const words = html(
    "span",
    {},
    html("b", { dir: "auto" }, name),
    html("span", { class: "note" }, facts),
    html("span", { class: "note distinction" }),
  );
  const opener = button(
    [html("span", { class: "thumbnail" }), words],
    () => open(changeToOpen(latest())),
    { class: "opener" },
  );
  /** @param {string} verb @param {string} symbol @param {() => void} action */
  const tool = (verb, symbol, action) =>
    button(icon(symbol), action, { class: "quiet", title: verb, "aria-label": `${verb} ${name}` });
  /** @type {HTMLElement} */
  const element = html(
    "li",
    {},
    opener,
    tool("Rename", "edit", () => askForName(element, record)),
    tool("Duplicate", "copy", () => duplicate(latest())),
    tool("Delete", "bin", () => remove(latest())),
  );
  return element;
}

/** @param {Shelved} record */
function deletedRow(record) {
  const { name } = record.board;
  const putBack = () => change(() => shelve(record, record.saved, record.key));
  return html(
    "li",
    { class: "deleted", "data-key": record.key },
    html("span", {}, `Deleted “${name}”.`),
    button("Undo", putBack, { "aria-label": `Undo deleting ${name}` }),
  );
}

/** @param {Shelved} record */
function duplicate(record) {
  change(() => shelve(named(record, freeName(`${record.board.name} copy`))));
}

/** @param {Shelved} record */
function remove(record) {
  unshelve(record.key);
  // A board that could not be kept may have room now.
  saveNow();
  deleted = [...deleted.filter(({ key }) => key !== record.key), record];
  refresh();
  list
    .querySelector(`[data-key="${CSS.escape(record.key)}"]`)
    ?.querySelector("button")
    ?.focus();
}

/** Shows the outcome of a change to the shelf. @param {() => string} action Gives the key of the record to show. */
function change(action) {
  try {
    const key = action();
    fill(byId("shelf-status"));
    refresh();
    rows.get(key)?.querySelector("button")?.focus();
  } catch (error) {
    fill(byId("shelf-status"), problemElement(reasonFor(error)));
  }
}

/** @template {Setting} S @param {S} setting @param {string} name */
const named = (setting, name) => ({ ...setting, board: { ...setting.board, name } });

/** @param {HTMLElement} element @param {Shelved} record */
function askForName(element, record) {
  if (element.querySelector("input")) return element.querySelector("input")?.focus();
  const input = textInput({ dir: "auto" });
  const field = editingField("New name", input, async (name) => {
    const problem = await rename(record, name || record.board.name).catch(problemOf);
    if (!problem) field.element.remove();
    return problem;
  });
  field.show(record.board.name);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    element.querySelector("button")?.focus();
    field.element.remove();
  });
  element.append(field.element);
  input.focus();
  input.select();
}

/** @param {Shelved} record @param {string} name */
async function rename(record, name) {
  if (record.key === currentRecord()) {
    const problem = await edit((version) => ({ game: gameOf(named(version, name)) }));
    saveNow();
    renamedKeys.set(record.key, currentRecord());
    change(currentRecord);
    return problem;
  }
  const { result } = await ask("game", { game: gameOf(named(record, name)) });
  const key = shelve(named(record, result.board.name), record.saved);
  unshelve(record.key);
  followRecord(record.key, key);
  renamedKeys.set(record.key, key);
  change(() => key);
  return null;
}
