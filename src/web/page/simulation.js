// Plays more and more games, so that their lengths are seen to close on the exact curve.

import { blockElements, noticeElements } from "./blocks.js";
import { Chart } from "./chart.js";
import { button, byId, fill, html, pause, prefersStillness, reveal, typedById } from "./dom.js";
import { download } from "./download.js";
import { exactCurve } from "./figures.js";
import { Job } from "./job.js";
import { speakResult } from "./notices.js";
import { keep } from "./session.js";
import { current, keysOf, onChange, playOf } from "./store.js";
import { figure } from "./words.js";

/**
 * The last step that a simulation finished.
 * @typedef {object} Run
 * @property {string} subject The game, the players and the pace that it is about.
 * @property {string} name The board's, at the time.
 * @property {number} games
 * @property {number} seed
 * @property {Curve | undefined} exact
 * @property {Pick<Answer<unknown>, "curve" | "sections" | "notices" | "text">} answer
 */

/** Long enough to see each step, and short enough for all of them to take a few seconds. */
const STEP_MILLISECONDS = 330;
const FIRST_GAMES = 10;
/** The runs of so many versions are kept, to be shown again after an undo. */
const MOST_RUNS = 8;
/** A row for each of more games than this is more than a spreadsheet holds. */
const MOST_GAMES_SAVED = 1_000_000;

const chart = new Chart();
const output = byId("simulated");
const job = new Job();
const saving = new Job();
/** The newest first. @type {Run[]} */
let runs = [];
let subject = "";

export function startSimulation() {
  runs = keep("runs", () => runs) ?? [];
  byId("simulated-chart").append(chart.element);
  byId("simulation-status").append(job.status);
  byId("simulate").addEventListener("click", simulate);
  // What was played before a cancel stands.
  job.onVoid = () => showRun(true);
  onChange(() => {
    const next = `${current().players} ${current().seconds_per_turn} ${playOf(current())}`;
    if (next === subject) return;
    subject = next;
    saving.stop();
    job.stop();
  });
}

export function simulate() {
  job.run(playGames);
}

/** 10, 30, 100 and so on, up to `last`. @param {number} last */
function* growingCounts(last) {
  for (let games = FIRST_GAMES; games < last; games *= 10) yield* [games, 3 * games];
  yield last;
}

/** @param {Ask} ask */
async function playGames(ask) {
  const last = Number(typedById("games", HTMLSelectElement).value);
  const asked = keysOf(current());
  // With one seed, each step plays the earlier games again and adds to them.
  const [seed] = crypto.getRandomValues(new Uint32Array(1));

  for (const games of growingCounts(last)) {
    const beat = pause(prefersStillness() ? 0 : STEP_MILLISECONDS);
    const keys = { ...asked, games, seed, words: true };
    const { curve, sections, notices, text } = await ask("simulate", keys);
    const answer = { curve, sections, notices, text };
    const others = runs.filter((run) => run.subject !== subject).slice(0, MOST_RUNS - 1);
    runs = [
      { subject, name: asked.game.board.name, games, seed, exact: exactCurve(), answer },
      ...others,
    ];
    showRun(games === last);
    if (games === FIRST_GAMES) reveal(output);
    if (games < last) await beat;
  }
  speakResult(byId("verdict"));
}

/** Shows the run of the present game, if it has one. @param {boolean} isOver */
function showRun(isOver) {
  const run = runs.find((run) => run.subject === subject);
  output.classList.toggle("void", !run);
  if (!run) return;
  const { curve, sections } = run.answer;
  run.exact ??= exactCurve();
  /** @type {Series[]} */
  const series = [
    { name: `${figure(run.games)} games`, curve, shape: "bars", colour: "var(--gold)" },
  ];
  // Many pieces that meet have no exact curve.
  if (run.exact)
    series.push({ name: "Exact", curve: run.exact, shape: "line", colour: "var(--accent)" });
  chart.draw({ series, players: current().players, measure: "on" });
  fill(byId("simulated-lead"), blockElements(sections.lead));
  fill(byId("verdict"), isOver && outcome(run));
}

/** @param {Run} run */
function outcome({ name, games, seed, answer }) {
  const { sections, notices } = answer;
  /** The seed gives the same games. @param {Ask} ask @param {object} keys */
  const replay = (ask, keys) => ask("simulate", { ...keysOf(current()), games, seed, ...keys });
  const saveFigures = () =>
    saving.run(async (ask) => {
      // The text names the board.
      const { text } = name === current().board.name ? answer : await replay(ask, { words: true });
      download("-simulation.txt", text);
    });
  const saveGames = () =>
    saving.run(async (ask) => {
      download("-games-one-player.csv", (await replay(ask, { each: true })).each);
    });
  const whichGames = current().players > 1 ? "every game of one player alone" : "every game";
  const summary = html("summary", {}, "Every figure, side by side");
  return [
    html("div", { class: "verdict" }, blockElements(sections.verdict)),
    ...noticeElements(notices),
    html("details", {}, summary, blockElements(sections.tables)),
    html(
      "div",
      { class: "row" },
      button("Save the figures", saveFigures),
      games <= MOST_GAMES_SAVED && button(`Save ${whichGames}`, saveGames),
    ),
    saving.status,
  ];
}
