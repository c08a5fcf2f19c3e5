// The forms for the players, the board's name and the rules. The rules come from the engine's table.

import { button, byId, fill, holdStill, html, icon } from "./dom.js";
import { editingField, menu, textInput } from "./fields.js";
import { announceEdit, warn } from "./notices.js";
import { decimal, withPoint } from "./numbers.js";
import { freeName } from "./shelf.js";
import { startSizeFields } from "./size-fields.js";
import {
  current,
  edit,
  gameOf,
  onChange,
  openBoard,
  OWN_NAME,
  paintInPlay,
  settled,
} from "./store.js";
import { startWordFields } from "./word-fields.js";
import { sentence } from "./words.js";

/** @param {About} about */
export function startEditPanel({ rules, most_players }) {
  startPlayers(most_players);
  startNameField();
  startSizeFields();
  startWordFields();
  const ruleFields = rules.map(ruleField);
  fill(
    byId("rule-fields"),
    ruleFields.map((field) => field.element),
  );
  byId("reset-rules").addEventListener("click", async () => {
    for (const field of ruleFields) field.revert();
    warn((await edit(({ board }) => ({ game: { board } })))?.text);
  });
  byId("clear-board").addEventListener("click", startEmptyBoard);
  onChange(() => {
    const { board, contents, rules_sentence } = current();
    document.title = `${board.name} · chutes`;
    byId("board-name").textContent = board.name;
    byId("board-contents").textContent = contents;
    for (const id of ["rules-sentence", "rules-on-paper"])
      byId(id).textContent = sentence(rules_sentence);
  });
}

/** A board of the same size and rules. It is a new one, so that the shelf keeps the old. */
async function startEmptyBoard() {
  await settled();
  const { board, rules } = current();
  const empty = { name: freeName(OWN_NAME), squares: board.squares, columns: board.columns };
  // A card that names a colour needs its squares.
  const paint = paintInPlay(current());
  const problem = await openBoard({ game: { board: { ...empty, paint }, rules } });
  warn(problem?.text);
  if (!problem) announceEdit("This is a new, empty board.");
}

/** @param {number} most */
function startPlayers(most) {
  /** @param {number} step */
  const add = (step) =>
    edit(({ players }) => {
      const isAtLimit = players === (step > 0 ? most : 1);
      return { players: isAtLimit ? players : players + step };
    });
  const fewer = button(icon("minus"), () => add(-1), { "aria-label": "Fewer players" });
  const more = button(icon("plus"), () => add(1), { "aria-label": "More players" });
  const count = html("output");
  const seconds = editingField(
    "Seconds a turn",
    textInput({ inputmode: "decimal", placeholder: "e.g. 10", "data-option": "seconds_per_turn" }),
    (text) => edit(() => ({ seconds_per_turn: text ? decimal(text, "seconds_per_turn") : null })),
  );
  const stepper = html("div", { class: "stepper" }, fewer, count, more);
  holdStill(stepper);
  fill(byId("table"), stepper, seconds.element);
  onChange(() => {
    const { players, seconds_per_turn } = current();
    count.textContent = players === 1 ? "1 player" : `${players} players`;
    fewer.setAttribute("aria-disabled", String(players === 1));
    more.setAttribute("aria-disabled", String(players === most));
    seconds.show(String(seconds_per_turn ?? ""));
  });
}

function startNameField() {
  const name = editingField("Name", textInput({ dir: "auto" }), (text) =>
    edit(({ board, rules }) => ({ game: { board: { ...board, name: text || "board" }, rules } })),
  );
  byId("board-fields").append(name.element);
  onChange(() => name.show(current().board.name));
}

/** @param {Rule} rule */
function ruleField(rule) {
  /** @param {string} text Empty for the default. */
  const submit = (text) => {
    const value = (rule.shape === "chance" ? withPoint(text) : text) || null;
    return edit((version) => ({
      game: { ...gameOf(version), rules: { ...version.rules, [rule.key]: value } },
    }));
  };
  const control = controlOfShape(rule);
  control.dataset.option = rule.key;
  const field = editingField(rule.name, control, submit, rule.help);
  onChange(() => {
    const text = current().rule_texts[rule.key];
    field.show(
      text,
      current().notices.filter(({ option }) => option === rule.key),
    );
    field.element.classList.toggle("changed", text !== rule.default);
  });
  return field;
}

/** @param {Rule} rule */
function controlOfShape({ shape, words, default: usual }) {
  if (shape === "switch") return html("input", { type: "checkbox", role: "switch" });
  if (shape === "word") return menu(Object.fromEntries((words ?? []).map((word) => [word, word])));
  return textInput({ placeholder: usual, inputmode: shape === "square" ? "numeric" : null });
}
