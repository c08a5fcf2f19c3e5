// Messages that belong to no one control.

import { button, byId, fill, html, icon } from "./dom.js";
import { onChange, travel } from "./store.js";

const TOAST_MILLISECONDS = 8000;
let timer = 0;

/** Good news, which goes away by itself. @param {string} text @param {Element} [offer] */
export function announce(text, offer) {
  clearTimeout(timer);
  fill(byId("toast"), html("p", {}, html("span", {}, text), offer));
  timer = setTimeout(() => fill(byId("toast")), TOAST_MILLISECONDS);
}

/** Tells of the edit just made, with a way back. @param {string} text */
export function announceEdit(text) {
  announce(
    text,
    button("Undo that", () => travel(-1)),
  );
}

/** Bad news, which stays until it is dismissed or replaced. @param {string | null | undefined} text */
export function warn(text) {
  const dismiss = button(icon("close"), () => warn(null), {
    class: "quiet",
    "aria-label": "Dismiss",
  });
  fill(byId("banner"), text ? [html("p", {}, text), dismiss] : []);
}

/** For those who cannot see the board. @param {string} text */
export function speak(text) {
  byId("spoken").textContent = text;
}

/** Says a result's sentences, without its tables and small print. @param {Element} result */
export function speakResult(result) {
  const sentences = [...result.querySelectorAll("p:not(.note)")];
  speak(sentences.map(({ textContent }) => textContent).join(" "));
}

// After another change, the offer would undo that one.
onChange(() => byId("toast").firstChild && fill(byId("toast")));
