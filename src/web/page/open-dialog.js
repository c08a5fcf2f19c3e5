// Bringing a game in: a board from the shelf, a built-in one, or a file, text or link, whose
// reading is shown first.

import { changeForLink, isLink } from "./address.js";
import { blockElements, noticeElements } from "./blocks.js";
import {
  button,
  byId,
  contentsOf,
  fill,
  heldInRequest,
  html,
  isTyping,
  reveal,
  typedById,
} from "./dom.js";
import { Job } from "./job.js";
import { reasonFor, Refusal } from "./messages.js";
import { showMyBoards, startMyBoards } from "./my-boards.js";
import { warn } from "./notices.js";
import { linkInPage } from "./own-copy.js";
import { thumbnail } from "./pictures.js";
import { gameOf, openBoard } from "./store.js";
import { sentence } from "./words.js";

/** Far past the engine's own limit. It only stops a film from being read into memory. */
const MOST_BYTES = 8_000_000;
const TYPING_MILLISECONDS = 300;

/** @typedef {{change: Change, notes: Element[]}} Reading */

const dialog = typedById("open-dialog", HTMLDialogElement);
const text = typedById("pasted", HTMLTextAreaElement);
const picker = typedById("file", HTMLInputElement);
const size = typedById("import-size", HTMLInputElement);
const job = new Job(byId("guess"));
const galleryJob = new Job();
/** @type {File | null} */
let file = null;
let timer = 0;

/** @param {About} about */
export function startOpenDialog({ boards }) {
  const tiles = boards.map(({ name, description }) =>
    button(
      [html("span", { class: "thumbnail" }), html("b", {}, name)],
      () => accept({ game: { board: name } }),
      { title: description },
    ),
  );
  fill(byId("gallery"), tiles);
  byId("open-status").append(job.status);
  job.remedyFor = sizeChoices;
  startMyBoards(accept);
  byId("kept").addEventListener("click", () => byId("open").click());
  byId("open").addEventListener("click", () => {
    showMyBoards();
    dialog.showModal();
    galleryJob.run(async (ask) => {
      for (const [place, { name }] of boards.entries()) {
        tiles[place].firstElementChild?.replaceWith(await thumbnail(ask, { board: name }));
      }
    });
  });
  dialog.addEventListener("close", () => dialog.open || setSource(null, ""));

  byId("choose-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    bringBoard(picker.files?.[0], "");
    picker.value = "";
  });
  text.addEventListener("beforeinput", () => {
    // A size stays while its text is mended, but is not carried over to another board.
    if (text.selectionEnd - text.selectionStart === text.value.length) size.value = "";
  });
  text.addEventListener("input", () => {
    file = null;
    readSoon();
  });
  size.addEventListener("input", readSoon);
  listenEverywhere();
}

/** A drop or a paste works anywhere on the page. */
function listenEverywhere() {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    take(event, event.dataTransfer);
  });
  addEventListener("paste", (event) => take(event, event.clipboardData));
}

/** @param {Event} event @param {DataTransfer | null} data */
function take(event, data) {
  const { words, given } = contentsOf(data);
  if (given.length === 0 && (isTyping(event) || !words.trim())) return;
  event.preventDefault();
  bringBoard(given[0], words);
}

/** @param {File | undefined} given @param {string} words */
export function bringBoard(given, words) {
  setSource(given ?? null, given ? "" : words);
  if (!dialog.open) byId("open").click();
  job.run(showReading);
}

/** @param {File | null} given @param {string} words */
function setSource(given, words) {
  file = given;
  text.value = words;
  size.value = "";
  size.disabled = false;
  clearTimeout(timer);
  job.stop();
}

/** The grids that would hold a board whose size is not known. @param {Problem} problem */
function sizeChoices({ option, choices }) {
  if (option !== "size" || !choices?.length) return null;
  /** @param {string} choice */
  const offer = (choice) =>
    button(choice.replace("x", " × "), () => {
      size.value = choice;
      job.run(showReading);
    });
  return html("div", { class: "row" }, html("b", {}, "How large is it?"), choices.map(offer));
}

function readSoon() {
  job.stop();
  clearTimeout(timer);
  if (file || text.value.trim())
    timer = setTimeout(() => job.run(showReading), TYPING_MILLISECONDS);
}

/** @param {Ask} ask */
async function showReading(ask) {
  if (file && file.size > MOST_BYTES)
    throw new Error(`the file ${file.name} is too large to be a board`);
  const link = file ? await linkInPage(file) : isLink(text.value) && text.value;
  // A link has its own size.
  size.disabled = Boolean(link);
  const { change, notes } = link
    ? { change: await changeForLink(link), notes: [] }
    : await read(ask);
  const game = /** @type {Game} */ (change.game);
  const { result } = await ask("game", { game });
  const picture = await thumbnail(ask, game);
  const use = button("Use this board", () => accept(change), { class: "primary" });
  const summary = [
    html("p", { class: "lead" }, html("bdi", {}, result.board.name), `: ${result.contents}`),
    html("p", {}, sentence(result.rules_sentence)),
  ];
  fill(
    byId("guess"),
    html(
      "div",
      { class: "proposal" },
      html("div", {}, picture, use),
      html("div", {}, summary, notes),
    ),
  );
  reveal(byId("guess"));
}

/** Reads a board file for sure, and guesses only at what is not one. @param {Ask} ask @returns {Promise<Reading>} */
async function read(ask) {
  const source = file ? await heldInRequest(file) : { file: "pasted", text: text.value };
  const sized = { size: size.value.trim() || null };
  try {
    const { result, notices } = await ask("game", { game: { board: source, ...sized } });
    return { change: changeFor(result), notes: noticeElements(notices) };
  } catch (refusal) {
    // A board that lacks only its size has been understood, and needs no guess.
    if (!(refusal instanceof Refusal) || refusal.detail.option === "size") throw refusal;
    const { result, sections, notices } = await ask("import", {
      ...source,
      ...sized,
      words: true,
    });
    const why = [html("summary", {}, "Why this is a guess"), html("p", {}, reasonFor(refusal))];
    const notes = [
      html("p", { class: "warning" }, "This is a guess. Check it against what you have."),
      ...blockElements(sections.notes),
      ...noticeElements(notices),
      html("details", {}, why),
    ];
    return { change: changeFor(result), notes };
  }
}

/**
 * The engine adds a word to the name of a board that is given another size.
 * @param {Parameters<typeof gameOf>[0]} result
 * @returns {Change}
 */
function changeFor(result) {
  if (!size.value.trim()) return { game: gameOf(result) };
  const name = result.board.name.replace(/ \(changed\)$/, "");
  return { game: gameOf({ ...result, board: { ...result.board, name } }) };
}

/** @param {Change} change */
async function accept(change) {
  dialog.close();
  warn((await openBoard(change))?.text);
}
