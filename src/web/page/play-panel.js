// A game on the board. The page keeps only the seed and the steps; the engine plays them.

import { blockElements } from "./blocks.js";
import { showDie, throwDie } from "./die.js";
import { button, byId, fill, html, reveal } from "./dom.js";
import { choices, textInput } from "./fields.js";
import { offerHeadStartTo, startHeadStart } from "./head-start.js";
import { Job } from "./job.js";
import { announce, speak } from "./notices.js";
import { movePiece, placePieces } from "./pieces.js";
import { drawRace } from "./race-chart.js";
import { keep } from "./session.js";
import { current, gameOf, playOf } from "./store.js";
import { scrollToPanel, whileOpen } from "./tabs.js";
import { watchTyping } from "./typing.js";
import { percent } from "./words.js";

const SEATS = { 1: "1", 2: "2", 3: "3", 4: "4" };
const USUAL_NAMES = ["Red", "Blue", "Green", "Violet"];
const VERBS = { die: "Roll", spinner: "Spin", cards: "Draw" };
/** So many games that were set aside can be gone back to. */
const MOST_SET_ASIDE = 20;

/**
 * @typedef {object} Match
 * @property {string} game Tells which game the steps were played in.
 * @property {number} players
 * @property {number} [atTheTable] The players under the chart, when the game was set up.
 * @property {Start} [start] Only with a head start.
 * @property {boolean} [isGivenUp] Whether it was set aside for another of the same game.
 * @property {number} seed
 * @property {Step[]} steps The last may still be waiting for the answer to a question.
 * @property {Scene["chances"][]} chances
 */

const job = new Job(byId("match"));
const names = ["", "", "", ""];
/** @type {Match} */
let match = { game: "", players: 2, seed: 0, steps: [], chances: [] };
/** The newest first. @type {Match[]} */
let setAside = [];
/** Counts the scenes asked for, so that one that was overtaken while it moved is not shown. */
let scenesAsked = 0;
let isMoving = false;

const seats = choices("Players", SEATS, (count) => restart(Number(count)));
const rows = USUAL_NAMES.map(seatRow);

export function startPlayPanel() {
  const kept = keep("match", () => ({ match, setAside, names }));
  match = kept?.match ?? match;
  setAside = kept?.setAside ?? [];
  Object.assign(names, kept?.names);
  rows.forEach((row, place) => (row.name.value = names[place]));
  byId("play-seats").append(seats.element);
  byId("play-status").append(job.status);
  fill(
    byId("standings"),
    rows.map((row) => row.element),
  );
  byId("new-game").addEventListener("click", playAgain);
  byId("no-head-start").addEventListener("click", () => {
    byId("new-game").focus();
    restart(seatsWanted());
  });
  startHeadStart((start) => {
    restart(match.players, start);
    byId("head-start").removeAttribute("open");
    byId("moves").querySelector("button")?.focus({ preventScroll: true });
    scrollToPanel();
  });
  byId("take-back").addEventListener("click", () => {
    if (match.steps.length > 0) speak("Taken back.");
    play(match.steps.slice(0, -1));
  });
  byId("last-game").addEventListener("click", () => turnTo(lastSetAside() ?? match));
  whileOpen("play", resume, stop);
}

function stop() {
  scenesAsked++;
  job.stop();
  placePieces([], 0);
}

/** A copy of a board has games of its own, as another class would want. */
function gameOnTheTable() {
  return current().lineage + playOf(current());
}

/** The last game that was left on this board, under these rules. */
function lastSetAside() {
  const game = gameOnTheTable();
  return setAside.find((other) => other.game === game);
}

function resume() {
  const isBegun = match.steps.length > 0 || match.start;
  const game = gameOnTheTable();
  if (match.game === game)
    return isBegun || seatsWanted() === match.players ? play(match.steps) : restart(seatsWanted());
  const earlier = setAside.find((other) => other.game === game && !other.isGivenUp);
  if (earlier) return turnTo(earlier);
  if (isBegun)
    announce("The game has changed, so this is a new one. Undo the changes to go back to the old.");
  restart(seatsWanted());
}

/** The seats follow the players under the chart, whenever those change. The usual one gives two seats. */
function seatsWanted() {
  const { players } = current();
  if (players === match.atTheTable) return match.players;
  return Math.min(Math.max(players, 2), USUAL_NAMES.length);
}

function playAgain() {
  speak("A new game.");
  restart(match.start ? match.players : seatsWanted(), match.start);
}

/** @param {number} players @param {Start} [start] */
function restart(players, start) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  // A head start keeps its seats, so a change of players waits until it ends.
  const atTheTable = start ? match.atTheTable : current().players;
  turnTo({ game: gameOnTheTable(), players, atTheTable, start, seed, steps: [], chances: [] });
}

/** Sets the present game aside. @param {Match} next */
function turnTo(next) {
  /** A head start that comes to an end is worth going back to, even before a roll. @param {Match} other */
  const isBegun = (other) => other.steps.length > 0 || (other.start && other.start !== next.start);
  const begun = [match, ...setAside].filter((other) => other !== next && isBegun(other));
  setAside = begun.slice(0, MOST_SET_ASIDE);
  match.isGivenUp = match.game === next.game;
  match = next;
  play(match.steps);
}

/** @param {Step} step @param {Step[]} earlier */
function roll(step, earlier = match.steps) {
  if (!isMoving) play([...earlier, step], true);
}

/** @param {Step[]} steps @param {boolean} isNewRoll Whether to show the last one happening. */
function play(steps, isNewRoll = false) {
  const sceneNumber = ++scenesAsked;
  const { players, start, seed } = match;
  const seated = USUAL_NAMES.slice(0, players).map((usual, place) => names[place] || usual);
  seats.show(/** @type {"1"} */ (String(players)));
  byId("last-game").hidden = !lastSetAside();
  byId("no-head-start").hidden = !start;
  offerHeadStartTo(seated);
  isMoving = isNewRoll;
  // The roll counts from now, so that Take back can only ever remove this one.
  const earlier = match.steps;
  match.steps = steps;
  return job.run(async (ask) => {
    try {
      const keys = { game: gameOf(current()), players, names: seated, seed, steps, scene: true };
      const { result, scene } = await ask("play", { ...keys, ...start });
      const move = result.moves.at(-1);
      if (!scene.question) {
        match.chances = [...match.chances.slice(0, steps.length), scene.chances];
      }
      if (isNewRoll && move && !scene.question) {
        // A move takes a moment, and is not a job to be cancelled.
        throwDie(move.roll, kindOf(scene, steps))
          .then(() => movePiece(move.player, move.from, scene.path))
          .then(() => sceneNumber === scenesAsked && showScene(scene, steps, move.roll));
      } else {
        showScene(scene, steps, scene.question?.roll ?? move?.roll);
      }
    } catch (error) {
      if (sceneNumber === scenesAsked) {
        isMoving = false;
        match.steps = earlier;
      }
      throw error;
    }
  });
}

/** @param {Scene} scene @param {Step[]} steps @param {Roll | undefined} lastRoll */
function showScene(scene, steps, lastRoll) {
  const isJustOver = isMoving && scene.is_over;
  isMoving = false;
  const seat = scene.is_over ? 0 : scene.seat;
  showDie(lastRoll, kindOf(scene, steps));
  drawRace(match.chances);
  placePieces(scene.positions, seat);
  rows.forEach((row, place) =>
    row.show(scene.positions[place], scene.chances?.[place], place + 1 === seat),
  );

  const { question } = scene;
  const said = question
    ? [`“${question.roll}” reaches the ladder from ${question.from} to ${question.to}.`]
    : scene.said;
  fill(
    byId("said"),
    html("p", {}, said.join(" ")),
    scene.is_over && html("div", { class: "verdict" }, blockElements(scene.closing)),
  );
  // On a phone the buttons stand over it.
  const winner = byId("said").querySelector(".verdict > *");
  if (isJustOver && winner instanceof HTMLElement) reveal(winner);
  // The bars tell the same, unless there is one player or a chance of a draw.
  byId("outlook").textContent =
    scene.is_over || (scene.chances && !scene.draw) ? "" : scene.outlook;
  byId("take-back").setAttribute("aria-disabled", String(steps.length === 0));

  const hadFocus = byId("moves").contains(document.activeElement);
  const buttons = movesFor(scene, steps);
  fill(byId("moves"), buttons);
  byId("moves").style.setProperty("--colour", `var(--piece-${scene.seat})`);
  byId("moves").classList.toggle("over", scene.is_over);
  if (hadFocus)
    buttons.find((move) => move.className === "primary")?.focus({ preventScroll: true });
}

/** What was last picked up. @param {Scene} scene @param {Step[]} steps */
function kindOf(scene, steps) {
  return scene.kinds[steps.at(-1)?.die ?? 0];
}

/** The buttons for what can be done next. @param {Scene} scene @param {Step[]} steps */
function movesFor({ is_over, question, dice, kinds, best_die, advice, names, seat }, steps) {
  /** @param {string} text @param {boolean} isBest @param {() => void} action */
  const option = (text, isBest, action) =>
    button(isBest ? `${text} (${advice})` : text, action, { class: isBest && "primary" });

  if (is_over) return [button("Play again", playAgain, { class: "primary" })];
  if (question) {
    const last = steps[steps.length - 1];
    /** @param {boolean} climbs */
    const answer = (climbs) =>
      roll({ ...last, climbs: [...last.climbs, climbs] }, steps.slice(0, -1));
    return [
      option("Climb", question.best, () => answer(true)),
      option("Stay", !question.best, () => answer(false)),
    ];
  }
  if (dice?.length) {
    return dice.map((name, die) =>
      option(`${VERBS[kinds[die]]} ${name}`, die === (best_die ?? 0), () =>
        roll({ die, climbs: [] }),
      ),
    );
  }
  const verb = VERBS[kinds[0]];
  const text = match.players > 1 ? `${verb} for ${names[seat - 1]}` : verb;
  return [button(text, () => roll({ climbs: [] }), { class: "primary" })];
}

/** One player's name, square and chance to win. @param {string} usual @param {number} place */
function seatRow(usual, place) {
  const name = textInput({
    placeholder: usual,
    maxlength: 24,
    dir: "auto",
    "aria-label": `Name of player ${place + 1}`,
  });
  const square = html("span", { class: "square" });
  const bar = html("span");
  const chance = html("b");
  const element = html(
    "li",
    { style: `--colour: var(--piece-${place + 1})` },
    html("i", { "aria-hidden": "true" }, String(place + 1)),
    name,
    square,
    html("span", { class: "bar" }, bar),
    chance,
  );
  const rename = async () => {
    names[place] = name.value.trim();
    await play(match.steps);
    return true;
  };
  watchTyping(name, rename, () => (name.value = names[place]));

  /** @param {number | undefined} position @param {number | undefined} wins @param {boolean} isNext */
  function show(position, wins, isNext) {
    element.hidden = position === undefined;
    element.classList.toggle("next", isNext);
    element.classList.toggle("no-chance", wins === undefined);
    square.textContent = `on ${position}`;
    bar.style.width = `${100 * (wins ?? 0)}%`;
    chance.textContent = wins === undefined ? "" : percent(wins);
  }

  return { element, name, show };
}
