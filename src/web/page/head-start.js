// Asks the engine where one player should begin, to win as often as is wanted.

import { blockElements, noticeElements } from "./blocks.js";
import { button, byId, fill, html, reveal, typedById } from "./dom.js";
import { Job } from "./job.js";
import { decimal } from "./numbers.js";
import { current, gameOf, onChange } from "./store.js";

const who = typedById("head-start-who", HTMLSelectElement);
const chance = typedById("head-start-chance", HTMLInputElement);
const output = byId("head-start-found");
const job = new Job(output);
/** In seat order. @type {string[]} */
let seated = [];

/** @param {(start: Start) => void} begin Begins a new game. */
export function startHeadStart(begin) {
  const form = byId("head-start-form");
  form.after(job.status);
  form.addEventListener("input", () => job.stop());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await job.run((ask) => find(ask, begin));
    byId("head-start").querySelector(".failure")?.scrollIntoView({ block: "nearest" });
  });
  onChange(() => job.stop());
}

/** @param {string[]} names In seat order. */
export function offerHeadStartTo(names) {
  if (JSON.stringify(names) === JSON.stringify(seated)) return;
  seated = names;
  job.stop();
  byId("head-start").hidden = names.length < 2;
  const chosen = who.selectedIndex;
  fill(
    who,
    names.map((name) => html("option", {}, name)),
  );
  if (chosen > 0 && chosen < names.length) who.selectedIndex = chosen;
}

/** The list, turned round to begin at a place. @template T @param {T[]} list @param {number} first */
function beginningAt(list, first) {
  return [...list.slice(first), ...list.slice(0, first)];
}

/** @param {Ask} ask @param {(start: Start) => void} begin */
async function find(ask, begin) {
  // The engine gives the head start to whoever rolls first, and lists the players from there.
  const place = who.selectedIndex;
  const { result, sections, notices } = await ask("odds", {
    game: gameOf(current()),
    players: seated.length,
    names: beginningAt(seated, place),
    head_start: decimal(chance.value, "head_start", 100) / 100,
    words: true,
  });
  const start = { at: beginningAt(result.at, seated.length - place), next: place + 1 };
  const { players } = current();
  const whose = `This is for the ${seated.length} seats here, and not for your ${players} players.`;
  fill(
    output,
    players > seated.length && html("p", { class: "warning" }, whose),
    blockElements(sections.all),
    noticeElements(notices),
    button("Play from these squares", () => begin(start), { class: "primary" }),
  );
  reveal(output);
}
