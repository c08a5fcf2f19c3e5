// What a reload must not lose, beside the game in the address. It is kept for this tab alone.

/** Change this with the shape of anything kept, so that an older page's records go unread. */
const PREFIX = "chutes-4:";

/** @type {Map<string, () => unknown>} */
const sources = new Map();
/** @type {(() => void)[]} */
const leavingListeners = [];

/**
 * Keeps what `source` gives when the page is left, and returns what was kept last time.
 * @template T
 * @param {string} name
 * @param {() => T} source
 * @returns {T | null}
 */
export function keep(name, source) {
  sources.set(name, source);
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** Hears that the page may be about to go, before anything is kept. @param {() => void} listener */
export function onLeaving(listener) {
  leavingListeners.push(listener);
}

function write() {
  for (const listener of leavingListeners) listener();
  for (const [name, source] of sources) {
    try {
      sessionStorage.removeItem(PREFIX + name);
      sessionStorage.setItem(PREFIX + name, JSON.stringify(source()));
    } catch {
      // Storage is full or forbidden. The address still holds the game.
    }
  }
}

addEventListener("pagehide", write);
// A phone may drop a hidden tab without any other event.
document.addEventListener("visibilitychange", write);
