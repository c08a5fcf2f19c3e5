// The address holds the whole game after its `#`. Only the engine knows how.

import { changeToOpen, startAutosave } from "./autosave.js";
import { pause } from "./dom.js";
import { ask, Latest } from "./engine.js";
import { problemOf, reasonFor } from "./messages.js";
import { announce, warn } from "./notices.js";
import { keep } from "./session.js";
import { areAlike, wholeShelf } from "./shelf.js";
import { current, gameOf, keysOf, onChange, openBoard, restore, wholePast } from "./store.js";
import { finishTyping } from "./typing.js";

/** The figures come first, and browsers limit how often an address may change. */
const WRITING_DELAY_MILLISECONDS = 150;

const writing = new Latest();
/** The last link that was written, opened or refused. Any other is still waiting its turn. */
let seenLink = "";
/** The last link that the history has taken in. @type {string | null} */
let openedLink = null;
/** Links are opened one at a time, so that a slow one never replaces a later one. */
let opening = Promise.resolve();

const linkInAddress = () => location.hash.slice(1);

/** Only tells a link from other text. The engine reads it, however a chat program has wrapped it. @param {string} text */
export const isLink = (text) => /v=\d+&(amp;)?game=/.test(text.replace(/\s/g, ""));

/** The change that opens a link. @param {string} link @returns {Promise<Change>} */
export async function changeForLink(link) {
  const { result } = await ask("open_link", { link });
  const { players, seconds_per_turn } = result;
  return { game: gameOf(result), players: players ?? 1, seconds_per_turn };
}

/** Opens on the game in the address, or else on the one that came with the page, or else on the last. */
export async function openFirstGame() {
  const link = linkInAddress();
  const kept = keep("history", () => ({
    link: openedLink,
    past: wholePast(),
    hasLinkWaiting: linkInAddress() !== openedLink,
  }));
  if (kept?.past.versions.length) {
    restore(kept.past);
    openedLink = kept.link;
  }
  startAutosave();

  // A reload takes the address as it was when the reload began, so the history may be newer.
  const isReloadOfHistory = isReload() && current() && !kept?.hasLinkWaiting;
  const isInHistory = isReloadOfHistory || link === openedLink;
  const start = link || document.body.dataset.start;
  const isSound = isInHistory || !start || (await openLink(start));
  // The warning about a link matters more than one about the shelf.
  if (!current()) await openLastBoard(isSound ? warn : () => {});

  if (start && !link && !isInHistory && hasOtherVersion())
    announce("This is the board that came with the page. Another of its name is under Open.");

  settle(link, isSound);
  onChange(() => {
    warn(null);
    writeAddress();
  });
  addEventListener("hashchange", followAddress);
  // Another link may have come while the first was opened.
  followAddress();
}

function hasOtherVersion() {
  const version = current();
  const namesakes = wholeShelf().boards.filter(({ board }) => board.name === version.board.name);
  return namesakes.some((other) => !areAlike(other, version));
}

function isReload() {
  const [arrival] = performance.getEntriesByType("navigation");
  return arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
}

/**
 * The newest on the shelf, or else the default board.
 * @param {(text: string) => void} tell Says why the newest is not the one.
 */
async function openLastBoard(tell) {
  const { boards, unread } = wholeShelf();
  const [last] = boards;
  if (last) {
    const problem = await openBoard(changeToOpen(last));
    if (!problem) return announce("Here is your last board. The others are under Open.");
    tell(`Your last board, “${last.board.name}”, could not be opened. ${problem.text}`);
  } else if (unread > 0) {
    tell("Your last board could not be opened. It is damaged, or was made by a later release.");
  }
  const refusal = await openBoard({ game: { board: "classic" } });
  if (refusal) throw new Error(refusal.text);
}

function followAddress() {
  opening = opening.then(async () => {
    const link = linkInAddress();
    if (link === seenLink) return;
    // What is being typed belongs to the board that is about to be left.
    await finishTyping();
    settle(link, !link || (await openLink(link)));
  });
}

/** Notes that a link has had its turn. @param {string} link @param {boolean} isSound */
function settle(link, isSound) {
  seenLink = link;
  // A damaged link stays in the address until the next edit, so that it can be mended.
  if (!isSound) return;
  openedLink = link;
  writeAddress();
}

/** @param {string} link */
async function openLink(link) {
  writing.stop();
  const refusal = await changeForLink(link).then(openBoard, problemOf);
  warn(refusal && `This link could not be opened. ${refusal.text}`);
  return !refusal;
}

function writeAddress() {
  writing.run(
    async (ask) => {
      await pause(WRITING_DELAY_MILLISECONDS);
      const { result } = await ask("link", keysOf(current()));
      // A new link is in the address a moment before `hashchange` tells of it.
      if (linkInAddress() !== seenLink) return;
      history.replaceState(null, "", `#${result}`);
      seenLink = openedLink = linkInAddress();
    },
    (error) => warn(`The address does not hold this game. ${reasonFor(error)}`),
  );
}
