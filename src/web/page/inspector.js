// The card that opens on one square: its jump, its action and its label.

import { addLayer, anchor, boardElement, outline } from "./board.js";
import { button, byId, fill, html, icon, problemElement } from "./dom.js";
import { editingField, textInput } from "./fields.js";
import { current, edit, gameOf, onChange } from "./store.js";
import { onTab } from "./tabs.js";
import { jumpName } from "./words.js";

const card = byId("inspector");
const layer = addLayer("selection");
const title = html("h2", { id: "inspector-title" });
const form = html("div");
const removals = html("div", { class: "removals" });
/** Each square has fields of its own, so that a refused value outlasts the card. @type {Map<number, ReturnType<typeof fieldsFor>>} */
const forms = new Map();
let square = 0;

/** @param {About} about */
export function startInspector({ actions }) {
  const examples = actions.map(({ example, meaning }) =>
    button(example, () => forms.get(square)?.Action.enter(example), {
      title: meaning,
      "aria-description": meaning,
    }),
  );
  const close = button(icon("close"), closeAndReturn, { class: "quiet", "aria-label": "Close" });
  fill(
    card,
    html("div", { class: "card-head" }, title, close),
    form,
    html("div", { class: "examples", role: "group", "aria-label": "Actions to try" }, examples),
    removals,
  );
  card.addEventListener("keydown", ({ key }) => key === "Escape" && closeAndReturn());
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !card.contains(target)) closeInspector();
  });
  // A refusal, or something to remove, makes the card taller.
  new ResizeObserver(keepInSight).observe(card);
  onChange(refresh);
  onTab(closeInspector);
}

/** By their labels. @param {number} on */
function fieldsFor(on) {
  /**
   * @param {string} label
   * @param {import("./dom.js").Attributes} attributes
   * @param {(on: number, text: string) => Promise<Problem | null>} set
   */
  const fieldFor = (label, attributes, set) => {
    const input = textInput(attributes);
    const field = editingField(label, input, (text) => set(on, text));
    field.onRefusal = listRefusals;
    return { input, ...field };
  };
  return {
    "Jump to": fieldFor("Jump to", { inputmode: "numeric", placeholder: "square" }, setJump),
    Label: fieldFor("Label", { placeholder: "none", dir: "auto" }, setLabel),
    Action: fieldFor("Action", { placeholder: "none" }, setAction),
  };
}

/** The values that were refused on cards that are now closed are listed under the board. */
function listRefusals() {
  const closed = [...forms].filter(([on]) => card.hidden || on !== square);
  const entries = closed.flatMap(([on, fields]) =>
    Object.entries(fields).map(([label, { input, refusal, revert }]) => {
      const text = `Square ${on}, ${label}: “${input.value}” was not used. ${refusal()?.text}`;
      const answers = [button("Mend it", () => inspect(on)), button("Forget it", revert)];
      return refusal() && html("div", { class: "failure" }, problemElement(text), answers);
    }),
  );
  fill(byId("refused"), entries);
}

/** @param {number} chosen */
export function inspect(chosen) {
  square = chosen;
  const fields = forms.get(square) ?? fieldsFor(square);
  forms.set(square, fields);
  const pair = html("div", { class: "pair" }, fields["Jump to"].element, fields.Label.element);
  fill(form, pair, fields.Action.element);
  card.hidden = false;
  listRefusals();
  fill(layer, outline(square, "fixed"));
  card.focus({ preventScroll: true });
  refresh();
  keepInSight();
}

function keepInSight() {
  if (card.hidden) return;
  anchor(card, square, card.offsetHeight);
  card.scrollIntoView({ block: "nearest" });
}

export function closeInspector() {
  if (card.hidden) return;
  // Leaving a field makes the edit that was typed in it.
  if (card.contains(document.activeElement)) card.focus({ preventScroll: true });
  card.hidden = true;
  fill(layer);
  listRefusals();
}

function closeAndReturn() {
  closeInspector();
  boardElement.focus({ preventScroll: true });
}

/** Takes the jump or the action off a square. @param {number} plain */
export function makePlain(plain) {
  return edit((version) => ({ game: { ...gameOf(version), without: [plain] } }));
}

function refresh() {
  const { squares, jumps, special, labels } = current().board;
  for (const [on, fields] of forms) {
    fields["Jump to"].show(String(jumps.find(([from]) => from === on)?.[1] ?? ""));
    fields.Action.show(special[on] ?? "");
    fields.Label.show(labels[on] ?? "");
  }
  if (card.hidden) return;
  if (square > squares) return closeInspector();
  title.textContent = `Square ${square}`;
  const here = jumps.filter((jump) => jump.includes(square));
  fill(
    removals,
    here.map((jump) => removal(`Remove the ${jumpName(jump)}`, jump[0])),
    square in special && removal("Remove the action", square),
  );
}

/** @param {string} text @param {number} plain */
function removal(text, plain) {
  const remove = async () => {
    const refusal = await makePlain(plain);
    if (refusal) removals.append(problemElement(refusal.text));
    else closeAndReturn();
  };
  return button([icon("bin"), text], remove, { class: "danger" });
}

/** @param {number} on @param {string} text Empty to remove it. */
async function setJump(on, text) {
  if (!/^\d*$/.test(text)) return { text: "Write the number of a square." };
  return edit(({ board, rules }) => {
    const without = board.jumps.some(([from]) => from === on) ? [on] : [];
    return { game: { board, rules, without, jumps: text ? [[on, Number(text)]] : [] } };
  });
}

/** @param {number} on @param {string} text Empty to remove it. */
function setAction(on, text) {
  return edit(({ board, rules }) => {
    const without = on in board.special ? [on] : [];
    return { game: { board, rules, without, special: text ? { [on]: text } : {} } };
  });
}

/** @param {number} on @param {string} text Empty to remove it. */
function setLabel(on, text) {
  return edit(({ board, rules }) => {
    const labels = { ...board.labels };
    if (text) labels[on] = text;
    else delete labels[on];
    return { game: { board: { ...board, labels }, rules } };
  });
}
