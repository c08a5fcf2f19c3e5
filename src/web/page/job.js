// Work that may take a while: its progress, its Cancel button, and its reason for failing.

import { button, fill, html, problemElement, setBusy } from "./dom.js";
import { Latest } from "./engine.js";
import { mark } from "./marks.js";
import { controlFor, problemOf } from "./messages.js";

/** Quicker jobs show no progress, which would only flicker. */
const QUIET_MILLISECONDS = 300;

export class Job {
  /** Where the progress or the failure is shown. */
  status = html("div", { class: "job" });
  /** Takes down what the work had shown outside its outputs. */
  onVoid = () => {};
  /** What to offer beside a failure. @type {(problem: Problem) => import("./dom.js").Child} */
  remedyFor = () => null;
  #latest = new Latest();
  #outputs;
  #timer = 0;
  /** @type {Element | null} */
  #failure = null;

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
      // Work that is too slow to wait for has the same remedy as work that is past a limit.
      const remedy = this.remedyFor({ kind: "limit", text: "" });
      fill(this.status, html("span", { role: "status" }, "Cancelled."), again, remedy);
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
      (error) => this.#fail(problemOf(error)),
      onProgress,
    );
  }

  /** Ends the work, and hides what it had shown. */
  stop() {
    this.#latest.stop();
    this.#enter("void");
  }

  /** The reason goes beside the field that it is about, if that is in the same panel. @param {Problem} problem */
  #fail(problem) {
    this.#enter("void");
    const panel = this.status.closest("section, dialog") ?? undefined;
    const row = panel && controlFor(problem.option, panel)?.closest(".row");
    this.#failure = html(
      "div",
      { class: "failure" },
      problemElement(problem.text),
      this.remedyFor(problem),
    );
    if (row) row.after(this.#failure);
    else fill(this.status, this.#failure);
    mark(this, problem, row ? panel : undefined);
    if (panel?.matches("dialog")) this.#failure.scrollIntoView({ block: "nearest" });
  }

  /** @param {"working" | "done" | "void"} state */
  #enter(state) {
    clearTimeout(this.#timer);
    this.#failure?.remove();
    mark(this, null);
    if (this.status.firstChild) fill(this.status);
    if (state === "void") this.onVoid();
    for (const output of this.#outputs) {
      setBusy(output, state === "working");
      if (state !== "working") output.classList.toggle("void", state === "void");
    }
  }
}
