// The engine's longer answers, one topic at a time.

import { blockElements, noticeElements } from "./blocks.js";
import { spotlight } from "./board.js";
import { check, startChecking, stopChecking } from "./checking.js";
import { button, byId, fill, html } from "./dom.js";
import { choices } from "./fields.js";
import { offerWithoutFigures } from "./figures.js";
import { chooseHeat } from "./heat.js";
import { Job } from "./job.js";
import { wholeMatrices } from "./matrices.js";
import { keep } from "./session.js";
import { BLUE, ORANGE, shade, tint } from "./shading.js";
import { simulate, startSimulation } from "./simulation.js";
import { current, edit, gameOf, keysOf } from "./store.js";
import { showTab, whileOpen } from "./tabs.js";

const TOPICS = {
  jumps: "Jumps",
  length: "Length",
  seats: "Seats",
  choices: "Choices",
  simulation: "Simulate",
  checking: "Check",
  working: "The working",
};

const output = byId("topic");
const job = new Job(output);
/** @type {keyof typeof TOPICS} */
let topic = "jumps";

export function startUnderstandPanel() {
  const topics = choices("Topic", TOPICS, (value) => {
    topic = value;
    refresh();
  });
  topic = keep("topic", () => topic) ?? topic;
  topics.show(topic);
  byId("topics").append(topics.element, job.status);
  output.addEventListener("pointerover", ({ target }) => {
    if (target instanceof Element) spotlight(target.closest("tr")?.dataset.jump);
  });
  output.addEventListener("pointerleave", () => spotlight(undefined));
  startSimulation();
  startChecking();
  const simulateInstead = () => {
    topic = "simulation";
    topics.show(topic);
    showTab("understand");
    simulate();
  };
  /** @type {Job["remedyFor"]} */
  const remedyFor = ({ kind }) =>
    kind === "limit" && current().players > 1 && button("Simulate it", simulateInstead);
  job.remedyFor = remedyFor;
  offerWithoutFigures(remedyFor);
  whileOpen("understand", refresh, stop);
}

function stop() {
  job.stop();
  stopChecking();
  shade("choices", null);
}

function refresh() {
  shade("choices", null);
  byId("simulation").hidden = topic !== "simulation";
  byId("checking").hidden = topic !== "checking";
  output.hidden = topic === "simulation" || topic === "checking";
  if (topic === "checking") check();
  else stopChecking();
  if (output.hidden) job.stop();
  else job.run(topic === "working" ? showWorking : showAnalysis);
}

/** @param {Ask} ask */
async function showWorking(ask) {
  const { sections, notices } = await ask("explain", { game: gameOf(current()), words: true });
  fill(output, blockElements(sections.all), wholeMatrices(current()), noticeElements(notices));
}

/** @param {Ask} ask */
async function showAnalysis(ask) {
  const version = current();
  // The game of several players can be slow, and the other topics do not need it.
  const isRace = topic === "seats" || (topic === "choices" && version.players === 2);
  const keys = isRace ? keysOf(version) : { game: gameOf(version) };
  const { result, sections, notices } = await ask("analyze", { ...keys, words: true });
  const jumps = sections.uncut_jumps.length > 0 ? sections.uncut_jumps : sections.jumps;
  const blocks = {
    // A game that cannot end has no table of jumps, and its headlines say why.
    jumps: jumps.length > 0 || isBare(version.board) ? jumps : sections.headlines,
    length: [...sections.headlines, ...sections.quantiles],
    seats: sections.race,
    choices: sections.best_play,
  }[/** @type {"jumps"} */ (topic)];
  const isSolo = version.players > 1 && topic !== "seats" && blocks.length > 0;
  fill(
    output,
    topic === "choices" && blockElements(sections.way_of_play),
    isSolo && html("p", { class: "note" }, "What follows is for one player alone."),
    blockElements(blocks),
    invitation(blocks.length === 0, version),
    noticeElements(notices),
  );
  if (topic === "choices") shadeByQuickestDie(result.squares.map((square) => square.best_die));
}

/** @param {Board} board */
function isBare({ jumps, special }) {
  return jumps.length === 0 && Object.keys(special).length === 0;
}

/** What to do to give a topic something to say. @param {boolean} isEmpty @param {Version} version */
function invitation(isEmpty, { players, seconds_per_turn }) {
  if (topic === "seats" && players === 1) {
    return offer("Does going first help? That takes two.", "Add a player", () =>
      edit(() => ({ players: 2 })),
    );
  }
  if (topic === "seats" && seconds_per_turn === null) {
    return offer("How long is that in minutes?", "Count 10 seconds a turn", () =>
      edit(() => ({ seconds_per_turn: 10 })),
    );
  }
  if (topic === "choices" && isEmpty) {
    const text =
      "This game is all luck. With a second die, or ladders that may be declined, there is a choice to make.";
    return offer(text, "Change the rules", () => showTab("edit"));
  }
  return (
    topic === "jumps" &&
    isEmpty &&
    html("p", { class: "empty" }, "No jumps yet. Drag from one square to another to make one.")
  );
}

/** @param {string} text @param {string} name @param {() => unknown} action */
function offer(text, name, action) {
  return html("div", { class: "empty" }, html("p", {}, text), button(name, action));
}

/** @param {(number | null)[]} dice The place of the quickest die on each square. */
function shadeByQuickestDie(dice) {
  if (dice.every((die) => die === null)) return;
  chooseHeat("none");
  const names = [current().rules.die, current().rules.or_die].flat();
  /** @param {number} die */
  const letterOf = (die) => String.fromCharCode("A".charCodeAt(0) + die);
  const colours = [BLUE, ORANGE, [120, 190, 90], [180, 130, 220]];
  shade("choices", {
    title: `The quickest die for one player alone: ${names.map((name, die) => `${letterOf(die)} is ${name}`).join(", ")}`,
    colours: dice.map((die) => tint(colours[(die ?? 0) % colours.length], die === null ? 0 : 0.6)),
    labels: dice.map((die) => (die === null ? "" : letterOf(die))),
  });
}
