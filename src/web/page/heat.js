// The heat maps, and the slider over the turns.

import { byId, typedById } from "./dom.js";
import { choices } from "./fields.js";
import { lastChartedRound } from "./figures.js";
import { Job } from "./job.js";
import { keep } from "./session.js";
import { shade } from "./shading.js";
import { gameOf, onShow, shown } from "./store.js";
import { onTab, openTab } from "./tabs.js";

const KINDS = {
  none: "Plain",
  landings: "Landings",
  "turns-left": "Turns left",
  after: "Turn by turn",
};
/** From low to high, as in the pictures that are saved. */
const RAMP = ["#fffac8", "#b8e8cc", "#70cce2", "#7c9eee", "#a076da"];
const FRAME_MILLISECONDS = 280;
/** The slider's range is the chart's, within these. */
const SLIDER_TURNS = { least: 20, most: 1000 };

const slider = typedById("turn", HTMLInputElement);
const job = new Job(byId("heat-state"));
job.onVoid = () => shade("heat", null);
/** @type {keyof typeof KINDS} */
let kind = "none";
let player = 0;
const kinds = choices("Shade the squares by", KINDS, chooseHeat);

/** The heat map on the board, as a request names it. */
export function chosenHeat() {
  if (kind === "none") return null;
  return kind === "after" ? `after:${slider.value}` : kind;
}

/** @param {keyof typeof KINDS} value */
export function chooseHeat(value) {
  kind = value;
  kinds.show(kind);
  setPlaying(false);
  refresh();
}

export function startHeat() {
  const kept = keep("heat", () => ({ kind, turn: slider.value, most: slider.max }));
  if (kept) {
    kind = kept.kind;
    slider.max = kept.most;
    slider.value = kept.turn;
    kinds.show(kind);
  }
  byId("heat-kinds").append(kinds.element);
  byId("heat-status").append(job.status);
  slider.addEventListener("input", () => {
    setPlaying(false);
    refresh();
  });
  byId("run-turns").addEventListener("click", () => setPlaying(player === 0));
  onShow(refresh);
  onTab(refresh);
}

function refresh() {
  const heat = openTab() === "play" ? null : chosenHeat();
  const last = Math.max(lastChartedRound() ?? 0, SLIDER_TURNS.least, slider.valueAsNumber);
  slider.max = String(Math.min(last, SLIDER_TURNS.most));
  byId("turns").hidden = kind !== "after";
  byId("turn-number").textContent = slider.value;
  if (!heat) setPlaying(false);

  job.run(async (ask) => {
    if (!heat) return shade("heat", null);
    const { result } = await ask("heat", { game: gameOf(shown()), heat });
    shade("heat", {
      // This one says whose it is only in its note.
      title: kind === "after" ? `${result.title}. ${result.note}` : result.title,
      colours: result.depths.map((depth, square) =>
        result.labels[square] ? colourAt(depth) : "#fff",
      ),
      labels: result.labels,
      scale: { ends: result.ends, colours: RAMP },
    });
  });
}

/** @param {number} depth From 0 to 1. */
function colourAt(depth) {
  const place = depth * (RAMP.length - 1);
  const below = Math.min(Math.floor(place), RAMP.length - 2);
  return `color-mix(in srgb, ${RAMP[below]}, ${RAMP[below + 1]} ${Math.round(100 * (place - below))}%)`;
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(player);
  player = isPlaying ? setInterval(nextTurn, FRAME_MILLISECONDS) : 0;
  byId("run-turns").setAttribute("aria-pressed", String(isPlaying));
}

function nextTurn() {
  if (byId("heat-state").getAttribute("aria-busy") === "true") return;
  slider.valueAsNumber = slider.value === slider.max ? 0 : slider.valueAsNumber + 1;
  refresh();
}
