// Asks the engine for a board of a given length, and offers what it finds.

import { blockElements, noticeElements } from "./blocks.js";
import { button, byId, fill, html, reveal, typedById } from "./dom.js";
import { choices } from "./fields.js";
import { Job } from "./job.js";
import { announceEdit, speakResult, warn } from "./notices.js";
import { decimal } from "./numbers.js";
import { thumbnail } from "./pictures.js";
import { freeName } from "./shelf.js";
import { current, edit, isOwnName, madeOwn, onChange, openBoard, OWN_NAME } from "./store.js";
import { unitFor } from "./words.js";

/** The fewest edits are found by allowing one more at a time, up to this. */
const MOST_EDITS = 6;
/** More seconds would now and then save an edit, and make every miss slower. */
const SECONDS_FOR_EACH_TRY = 2;
/** In turns or rounds. No player would notice less, and it often takes another edit. */
const TOLERANCE = 0.1;

const form = typedById("design-form", HTMLFormElement);
const unit = typedById("design-unit", HTMLSelectElement);
const seconds = typedById("design-seconds", HTMLInputElement);
const output = byId("designed");
const job = new Job(output);
/** @type {"edits" | "new"} */
let scope = "edits";

/** @param {string} id */
const numberIn = (id) => typedById(id, HTMLInputElement).valueAsNumber;
const isInMinutes = () => unit.value !== "mean";

export function startDesignPanel() {
  const scopes = choices(
    "How",
    { edits: "With the fewest edits", new: "As a new board" },
    (value) => {
      scope = value;
      showFields();
    },
  );
  byId("design-scopes").append(scopes.element);
  byId("design-status").append(job.status);
  unit.addEventListener("change", showFields);
  form.addEventListener("input", () => job.stop());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    job.stop();
    job.run(design);
  });
  /** @type {number | null} */
  let lastSeconds = null;
  onChange(() => {
    job.stop();
    const { players, seconds_per_turn } = current();
    byId("design-mean").textContent = `${unitFor(players)}s on average`;
    byId("design-until").textContent =
      players === 1
        ? "for one player (set more under the chart)"
        : `until one of ${players} players wins`;
    if (seconds_per_turn && seconds_per_turn !== lastSeconds)
      seconds.value = String(seconds_per_turn);
    lastSeconds = seconds_per_turn;
  });
  showFields();
}

/** A field that is out of sight must not stop the form. */
function showFields() {
  byId("design-question").textContent =
    unit.value === "deadline" ? "Done within how many minutes?" : "How long should a game take?";
  const needed = { "design-counts": scope === "new", "design-pace": isInMinutes() };
  for (const [id, isNeeded] of Object.entries(needed)) {
    Object.assign(typedById(id, HTMLFieldSetElement), { hidden: !isNeeded, disabled: !isNeeded });
  }
}

/** @param {Ask} ask */
async function design(ask) {
  const version = current();
  const { board, rules, players } = version;
  const length = decimal(typedById("design-length", HTMLInputElement).value, unit.value);
  const pace = isInMinutes()
    ? { seconds_per_turn: decimal(seconds.value, "seconds_per_turn") }
    : {};
  const leeway = unit.value === "deadline" ? {} : { tolerance: TOLERANCE };
  const keys = { [unit.value]: length, ...pace, ...leeway, players, words: true };

  const isNew = scope === "new";
  const { name: oldName } = madeOwn(board);
  const newName = isOwnName(oldName) ? freeName(OWN_NAME) : oldName;
  const { name, description } = isNew ? { name: newName, description: null } : board;
  const answer = isNew
    ? await ask("design", {
        ...keys,
        game: { board: { ...board, name, description, jumps: [] }, rules },
        chutes: numberIn("design-chutes"),
        ladders: numberIn("design-ladders"),
      })
    : await fewestEdits(ask, { ...keys, game: { board, rules } });

  const game = { board: { ...answer.result.board, name, description }, rules: answer.result.rules };
  const picture = await thumbnail(ask, game);
  const accept = async () => {
    // What was being typed as the button was pressed has withdrawn the proposal.
    if (current() !== version) return;
    form.querySelector("button")?.focus({ preventScroll: true });
    const change = { game, ...pace };
    const refusal = await (isNew ? openBoard(change) : edit(() => change));
    warn(refusal?.text);
    if (!refusal) announceEdit("This is your board now.");
  };
  // These are the sentences that will stand over the chart, if the board is used.
  const glance = isInMinutes() && (await ask("glance", { game, players, ...pace })).result;
  const words = html(
    "div",
    {},
    blockElements(answer.sections.all),
    glance && html("p", { class: "text" }, glance.sentences.slice(1).join(" ")),
    noticeElements(answer.notices),
  );
  const isChanged = isNew || answer.result.edits.length > 0;
  const offer = html(
    "div",
    {},
    picture,
    isChanged && button("Use this board", accept, { class: "primary" }),
  );
  fill(output, html("div", { class: "proposal" }, offer, words));
  reveal(output);
  speakResult(words);
}

/** @param {Ask} ask @param {object} keys */
async function fewestEdits(ask, keys) {
  for (let edits = 1; ; edits++) {
    const answer = await ask("design", { ...keys, edits, seconds: SECONDS_FOR_EACH_TRY });
    if (answer.result.meets_target || edits === MOST_EDITS) return answer;
  }
}
