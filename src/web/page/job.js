// Work that may take a while: its progress, its Cancel button, and its reason for failing.

import { button, fill, html, setBusy } from "./dom.js";
import { Latest } from "./engine.js";
import { reasonFor } from "./words.js";

/** Quicker jobs show no progress, which would only flicker. */
const QUIET_MILLISECONDS = 300;

export class Job {
  /** Where the progress or the failure is shown. */
  status = html("div", { class: "job" });
  /** Takes down what the work had shown outside its outputs. */
  onVoid = () => {};
  #latest = new Latest();
  #outputs;
  #timer = 0;

  /** @param {HTMLElement[]} outputs Faded while they are out of date; hidden if they stay so. */
  constructor(...outputs) {
    this.#outputs = outputs;
  }

  /** Replaces any work that is under way. @param {(ask: Ask, watch: Watch) => Promise<void>} work */
  run(work) {
    const label = html("span", {}, "Working");
    const bar = html("progress", { "aria-label": "Progress" });
    const again = button("Start again", () => this.run(work));
    const cancel = button("Cancel", () => {
      this.stop();
      fill(this.status, html("span", { role: "status" }, "Cancelled."), again);
      again.focus();
    });

    /** @type {Watch["onProgress"]} */
    const onProgress = (stage, done) => {
      label.textContent = stage;
      bar.value = done;
    };

    this.#enter("working");
    this.#timer = setTimeout(() => fill(this.status, label, bar, cancel), QUIET_MILLISECONDS);
    return this.#latest.run(
      async (ask, signal) => {
        await work(ask, { signal, onProgress });
        if (!signal.aborted) this.#enter("done");
      },
      (error) => {
        this.#enter("void");
        fill(this.status, html("p", { class: "problem", role: "alert" }, reasonFor(error)));
      },
      onProgress,
    );
  }

  /** Ends the work, and hides what it had shown. */
  stop() {
    this.#latest.stop();
    this.#enter("void");
  }

  /** @param {"working" | "done" | "void"} state */
  #enter(state) {
    clearTimeout(this.#timer);
    if (this.status.firstChild) fill(this.status);
    if (state === "void") this.onVoid();
    for (const output of this.#outputs) {
      setBusy(output, state === "working");
      if (state !== "working") output.classList.toggle("void", state === "void");
    }
  }
}
