// Pinned versions, beside the game as it is now.

import { blockElements, noticeElements } from "./blocks.js";
import { button, byId, fill, html, icon, problemElement } from "./dom.js";
import { isCancellation } from "./engine.js";
import { differences } from "./facts.js";
import { changeChip, showPinnedCurves } from "./figures.js";
import { Job } from "./job.js";
import { reasonFor } from "./messages.js";
import { warn } from "./notices.js";
import { thumbnail } from "./pictures.js";
import { keep } from "./session.js";
import { areAlike } from "./shelf.js";
import { current, edit, gameOf, keysOf, onChange, openBoard, wholePast } from "./store.js";
import { onTab, openTab } from "./tabs.js";

/** Each has a colour in the style sheet. More curves than these cannot be told apart. */
const LETTERS = ["A", "B", "C", "D"];

/** More differences than these would push the figures out of sight, so they start folded. */
const MOST_DIFFERENCES_UNFOLDED = 12;

/** @typedef {{letter: string, version: Version}} Pin */

const output = byId("comparison");
const job = new Job(output);
/** @type {Pin[]} */
let pins = [];
/** The pins' curves count the rounds of so many players. */
let chartedPlayers = 0;
/** @type {WeakMap<Version, {request: string, glance: Glance}>} */
const remembered = new WeakMap();

export function startComparePanel() {
  pins = keep("pins", () => pins) ?? [];
  byId("compare-status").append(job.status);
  byId("pin").addEventListener("click", pin);
  onChange(refresh);
  onTab(refresh);
}

function pin() {
  const letter = LETTERS.find((free) => pins.every((taken) => taken.letter !== free));
  if (!letter) return warn(`${LETTERS.length} versions are pinned already. Unpin one first.`);
  pins = [...pins, { letter, version: current() }];
  refresh();
}

/** @param {Pin} gone */
function unpin(gone) {
  pins = pins.filter((other) => other !== gone);
  byId("pin").focus();
  refresh();
}

/** @param {Pin} pin */
const nameOf = ({ letter }) => `Pin ${letter}`;
/** @param {Pin} pin */
const colourOf = ({ letter }) => `var(--seat-${LETTERS.indexOf(letter) + 1})`;

function refresh() {
  const { players } = current();
  if (pins.length === 0 || players !== chartedPlayers) showPinnedCurves([]);
  if (pins.length === 0) return job.stop();

  job.run(async (ask) => {
    const glances = await Promise.all(pins.map(({ version }) => glanceAt(ask, version)));
    chartedPlayers = players;
    showPinnedCurves(pins.map((pin, place) => curveOf(pin, glances[place])));
    if (openTab() === "compare") await showComparison(ask, glances);
  });
}

/** @param {Pin} pin @param {Glance} glance @returns {Series} */
function curveOf(pin, { curve }) {
  return { name: nameOf(pin), curve, shape: "line", colour: colourOf(pin) };
}

/**
 * A game's figures for the present players. They are remembered, since a pin's seldom change.
 * @param {Ask} ask
 * @param {Version} version
 * @returns {Promise<Glance>}
 */
async function glanceAt(ask, version) {
  const keys = { ...keysOf(current()), game: gameOf(version) };
  const request = JSON.stringify(keys);
  const last = remembered.get(version);
  if (last?.request === request) return last.glance;
  try {
    const glance = (await ask("glance", keys)).result;
    remembered.set(version, { request, glance });
    return glance;
  } catch (error) {
    if (isCancellation(error)) throw error;
    // A version that is refused, as with too many players, still needs its card.
    return { mean: null, median: null, curve: [], sentences: [reasonFor(error)] };
  }
}

/** @param {Ask} ask @param {Glance[]} glances One for each pin. */
async function showComparison(ask, glances) {
  const { game, ...table } = keysOf(current());
  const boards = Object.fromEntries([
    ["Now", game],
    ...pins.map((pin) => [nameOf(pin), gameOf(pin.version)]),
  ]);
  const vary = [["board", Object.keys(boards)]];
  const [now, figures, pictures] = await Promise.all([
    glanceAt(ask, current()),
    figuresSideBySide(ask, { ...table, boards, vary }),
    Promise.all(Object.values(boards).map((board) => thumbnail(ask, board))),
  ]);
  const cards = pins.map((pin, place) =>
    card(nameOf(pin), colourOf(pin), pictures[place + 1], glances[place], [
      changeChip(now, glances[place], current().players, "now"),
      pinButtons(pin),
    ]),
  );
  fill(
    output,
    html("div", { class: "versions" }, card("Now", "var(--bars)", pictures[0], now, []), cards),
    whatDiffers(Object.keys(boards)),
    figures,
  );
}

/** If they are refused, the cards are still needed, to unpin with. @param {Ask} ask @param {object} keys */
async function figuresSideBySide(ask, keys) {
  try {
    const { sections, notices } = await ask("compare", { ...keys, words: true });
    return [...blockElements(sections.all), ...noticeElements(notices)];
  } catch (error) {
    if (isCancellation(error)) throw error;
    return [problemElement(reasonFor(error))];
  }
}

/** @param {string[]} names Of the present version, and then of each pin. */
function whatDiffers(names) {
  const found = differences([current(), ...pins.map(({ version }) => version)]);
  if (found.length === 0) {
    return html("p", { id: "differences" }, "Nothing differs yet. Change the board or a rule.");
  }
  const rows = found.map(({ heading, values }) => [heading, ...values.map((one) => one || "none")]);
  return html(
    "details",
    { id: "differences", open: rows.length <= MOST_DIFFERENCES_UNFOLDED },
    html("summary", {}, `What differs (${rows.length})`),
    blockElements([{ table: { headers: ["", ...names], rows, bars: null } }]),
  );
}

/**
 * @param {string} name
 * @param {string} colour
 * @param {Element} picture
 * @param {Glance} glance
 * @param {import("./dom.js").Child[]} more
 */
function card(name, colour, picture, glance, more) {
  const attributes = { class: "version", style: `--colour: ${colour}` };
  return html(
    "div",
    attributes,
    html("h3", {}, name),
    picture,
    html("p", {}, glance.sentences[0]),
    more,
  );
}

/**
 * Only such a pin may take this board's place on the shelf. An edit that forks a board cuts the
 * other branch out of the history.
 * @param {Version} pinned
 */
function isOfThisBoard(pinned) {
  const { lineage, board } = current();
  const isStep = wholePast().versions.some(
    (step) => step.lineage === lineage && areAlike(step, pinned),
  );
  return isStep && pinned.board.name === board.name;
}

/** @param {Pin} pin */
function pinButtons(pin) {
  const goBack = async () => {
    byId("pin").focus();
    const change = { game: gameOf(pin.version) };
    warn((await (isOfThisBoard(pin.version) ? edit(() => change) : openBoard(change)))?.text);
  };
  return html(
    "div",
    { class: "row" },
    button("Restore", goBack, { "aria-label": `Restore ${nameOf(pin)}` }),
    button(icon("bin"), () => unpin(pin), { class: "quiet", "aria-label": `Unpin ${nameOf(pin)}` }),
  );
}
