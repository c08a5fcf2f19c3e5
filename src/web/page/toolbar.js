// Undo, redo, and the light or dark look.

import { byId, isTyping } from "./dom.js";
import { speak } from "./notices.js";
import { keep } from "./session.js";
import { canRedo, canUndo, onChange, travel } from "./store.js";

export function startHistoryButtons() {
  byId("undo").addEventListener("click", undo);
  byId("redo").addEventListener("click", redo);
  addEventListener("keydown", (event) => {
    // A layout without Latin letters has its shortcuts where an English one does.
    const key = (/^[ -~]/.test(event.key) ? event.key : event.code?.slice(-1))?.toLowerCase();
    const isShortcut = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
    if (!isShortcut || event.altKey || isTyping(event) || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  });
  onChange(() => {
    // A button that was really disabled would drop the keyboard's focus.
    byId("undo").setAttribute("aria-disabled", String(!canUndo()));
    byId("redo").setAttribute("aria-disabled", String(!canRedo()));
  });
}

function undo() {
  if (canUndo()) speak("Undone.");
  travel(-1);
}

function redo() {
  if (canRedo()) speak("Redone.");
  travel(1);
}

/** The look follows the system's until the button is pressed. */
export function startLookButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @type {boolean | null} */
  let choice = null;
  choice = keep("dark", () => choice);
  const isDark = () => choice ?? system.matches;
  const show = () => {
    document.documentElement.classList.toggle("dark", isDark());
    byId("look").setAttribute("aria-pressed", String(isDark()));
  };
  byId("look").addEventListener("click", () => {
    choice = !isDark();
    show();
  });
  system.addEventListener("change", show);
  show();
}
