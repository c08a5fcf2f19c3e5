// Checks the games of a visitor's own program against the game on the board.

import { isLink } from "./address.js";
import { blockElements, noticeElements } from "./blocks.js";
import {
  button,
  byId,
  contentsOf,
  fill,
  heldInRequest,
  html,
  isTyping,
  problemElement,
  typedById,
} from "./dom.js";
import { download } from "./download.js";
import { Job } from "./job.js";
import { speakResult } from "./notices.js";
import { bringBoard } from "./open-dialog.js";
import { imageOf } from "./pictures.js";
import { current, gameOf } from "./store.js";

/** With base64's third added, this fits in a request. */
const MOST_BYTES = 11_000_000;
const TYPING_MILLISECONDS = 300;
/** A longer paste would stall the field, so it is held as a file is. */
const MOST_LETTERS_SHOWN = 100_000;

const area = byId("checking");
const text = typedById("own-games", HTMLTextAreaElement);
const picker = typedById("games-file", HTMLInputElement);
const output = byId("checked");
const job = new Job(output);
/** @type {File[]} */
let files = [];
let timer = 0;

export function startChecking() {
  byId("check-status").append(job.status);
  byId("choose-games").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    bring([...(picker.files ?? [])], "");
    picker.value = "";
  });
  text.addEventListener("input", () => {
    files = [];
    stopChecking();
    timer = setTimeout(check, TYPING_MILLISECONDS);
  });
  // These come first, since a drop or a paste is otherwise taken for a board.
  addEventListener("drop", (event) => take(event, event.dataTransfer), { capture: true });
  addEventListener("paste", (event) => take(event, event.clipboardData), { capture: true });
}

/** @param {Event} event @param {DataTransfer | null} data */
function take(event, data) {
  if (area.offsetParent === null || document.querySelector("dialog[open]")) return;
  // A student's own board may be dropped here too.
  if (data?.files[0]?.name.endsWith(".toml")) return;
  event.stopImmediatePropagation();
  document.body.classList.remove("dropping");
  const { words, given } = contentsOf(data);
  if (given.length === 0 && isLink(words)) {
    event.preventDefault();
    return bringBoard(undefined, words);
  }
  if (words.length > MOST_LETTERS_SHOWN && given.length === 0)
    given.push(new File([words], "pasted"));
  if (given.length === 0 && (isTyping(event) || !words.trim())) return;
  event.preventDefault();
  bring(given, words);
}

/** @param {File[]} given @param {string} words */
function bring(given, words) {
  files = given;
  text.value = given.length > 0 ? "" : words;
  check();
}

export function stopChecking() {
  clearTimeout(timer);
  job.stop();
}

export function check() {
  byId("games-chosen").textContent =
    files.length > 1 ? `${files.length} files` : (files[0]?.name ?? "");
  if (files.length > 0 || text.value.trim()) job.run(showVerdict);
  else job.stop();
}

/** @param {Ask} ask */
async function showVerdict(ask) {
  if (files.reduce((bytes, { size }) => bytes + size, 0) > MOST_BYTES)
    throw new Error(`the page takes ${MOST_BYTES / 1e6} MB of games at a time; bring fewer`);
  const held = await Promise.all(files.map(heldInRequest));
  const keys = { files: held.length > 0 ? held : [{ file: "pasted", text: text.value }] };
  const answer = await ask("check", { game: gameOf(current()), ...keys, words: true });
  const { result, sections, notices, svg } = answer;
  const [{ error }, another] = result.files;
  if (error && !another) return void fill(output, problemElement(`${error}.`));
  fill(
    output,
    html("div", { class: another ? null : "verdict" }, blockElements(sections.all)),
    svg && imageOf(svg, "The games, under the right curve and that of the likeliest slip"),
    noticeElements(notices),
    svg && button("Save the chart", () => download("-check.svg", svg)),
  );
  speakResult(output);
}
