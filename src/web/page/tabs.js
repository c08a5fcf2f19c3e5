// The tabs. A panel does its work only while it is open.

import { byId, prefersStillness, setAttributes } from "./dom.js";
import { keep } from "./session.js";
import { current, onChange } from "./store.js";

const NAMES = ["edit", "understand", "compare", "design", "play"];

/** @type {(() => void)[]} */
const listeners = [];
let open = NAMES[0];

export const openTab = () => open;

/** @param {() => void} listener */
export function onTab(listener) {
  listeners.push(listener);
}

/**
 * Calls `refresh` when a panel opens and when the game changes under it, and `stop` when it shuts.
 * @param {string} name
 * @param {() => void} refresh
 * @param {() => void} stop
 */
export function whileOpen(name, refresh, stop) {
  const follow = () => (open === name ? refresh() : stop());
  onTab(follow);
  onChange(follow);
}

/** @param {string} name */
export function showTab(name) {
  open = name;
  document.body.dataset.tab = name;
  for (const other of NAMES) {
    const isOpen = other === name;
    setAttributes(byId(`tab-${other}`), {
      "aria-selected": String(isOpen),
      tabindex: isOpen ? 0 : -1,
    });
    byId(`panel-${other}`).hidden = !isOpen;
  }
  if (current()) for (const listener of listeners) listener();
}

export function startTabs() {
  NAMES.forEach((name, place) => {
    byId(`tab-${name}`).addEventListener("click", () => {
      if (name !== open) showTab(name);
      scrollToPanel();
    });
    byId(`tab-${name}`).addEventListener("keydown", (event) => {
      const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      showTab(NAMES[(next + NAMES.length) % NAMES.length]);
      byId(`tab-${open}`).focus();
    });
  });
  showTab(keep("tab", openTab) ?? open);
}

/** On a narrow screen the tabs float, far from their panels. A game needs its board in sight. */
export function scrollToPanel() {
  if (getComputedStyle(byId("tabs")).position !== "fixed") return;
  const behavior = prefersStillness() ? "auto" : "smooth";
  byId(open === "play" ? "stage" : "panels").scrollIntoView({ behavior });
}
