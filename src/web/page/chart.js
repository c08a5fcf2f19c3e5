// Draws the engine's curves of a game's length.

import { fill, html, svg } from "./dom.js";
import { figure, percent, sentence, unitFor } from "./words.js";

const MARGIN = { left: 38, right: 10, top: 20, bottom: 22 };
/** Narrower bars are drawn without gaps between them. */
const NARROWEST_BAR = 3;

/** @typedef {{series: Series[], players: number, mean?: number | null, measure: "on" | "by"}} Plot */
/** @typedef {(value: number) => number} Scale */

export class Chart {
  #canvas = html("div", { class: "canvas" });
  #legend = html("span", { class: "legend" });
  #readout = html("span", { class: "readout" });
  #pointer = svg("line", { class: "pointer" });
  element = html(
    "figure",
    { class: "chart" },
    this.#canvas,
    html("figcaption", {}, this.#legend, this.#readout),
  );
  /** @type {Plot | null} */
  #plot = null;
  #width = 0;
  #height = 0;
  #lastRound = 1;

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
      this.#height = contentRect.height;
      if (this.#plot) this.draw(this.#plot);
    }).observe(this.#canvas);
    this.#canvas.addEventListener("pointermove", (event) => this.#point(event));
    this.#canvas.addEventListener("pointerleave", () => this.#stopPointing());
  }

  /** @param {Plot} plot The first series is the one that is read out. */
  draw(plot) {
    this.#plot = plot;
    const { players, mean, measure } = plot;
    const unit = unitFor(players);
    const series = plot.series.filter(({ curve }) => curve.length > 0);
    fill(this.#legend, series.length > 1 && series.map(legendEntry));
    this.#stopPointing();
    if (series.length === 0)
      fill(this.#canvas, html("p", { class: "note" }, "There is no curve to draw."));
    if (series.length === 0 || this.#width === 0) return;

    const points = series.flatMap(({ curve }) => curve);
    const highest = Math.max(...points.map((point) => point[measure])) || 1;
    this.#lastRound = Math.max(...points.map((point) => point.round));
    const right = this.#width - MARGIN.right;
    const floor = this.#height - MARGIN.bottom;
    /** @type {Scale} */
    const x = (round) => MARGIN.left + ((right - MARGIN.left) * (round - 0.5)) / this.#lastRound;
    /** @type {Scale} */
    const y = (chance) => floor - ((floor - MARGIN.top) * chance) / highest;

    const levels = ticks(measure === "by" ? highest * 1.02 : highest, 4).flatMap((chance) => [
      svg("line", { class: "grid", x1: MARGIN.left, x2: right, y1: y(chance), y2: y(chance) }),
      svg(
        "text",
        { x: MARGIN.left - 6, y: y(chance) + 4, "text-anchor": "end" },
        levelName(chance),
      ),
    ]);
    const rounds = ticks(this.#lastRound, this.#width / 70)
      .filter((round) => round >= 1 && Number.isInteger(round) && x(round) < right - 52)
      .map((round) =>
        svg("text", { x: x(round), y: floor + 16, "text-anchor": "middle" }, figure(round)),
      );
    const unitName = svg("text", { x: right, y: floor + 16, "text-anchor": "end" }, `${unit}s`);
    const bars = series
      .filter(({ shape }) => shape === "bars")
      .map((one) => barsOf(one, measure, x, y));
    const lines = series
      .filter(({ shape }) => shape !== "bars")
      .map((one) => lineOf(one, measure, x, y));
    const marker = mean && mean <= this.#lastRound ? meanMarker(x(mean), floor) : null;

    const label = `The chance that a game ${players > 1 ? "is won" : "ends"} ${measure} each ${unit}`;
    // Paper has another size than the screen, and nothing is drawn again for it.
    const viewBox = `0 0 ${this.#width} ${this.#height}`;
    const frame = { viewBox, role: "img", "aria-label": label };
    fill(
      this.#canvas,
      svg("svg", frame, levels, rounds, unitName, bars, lines, marker, this.#pointer),
    );
  }

  /** @param {PointerEvent} event */
  #point({ clientX }) {
    if (!this.#plot) return;
    const { series, players, measure } = this.#plot;
    const across = clientX - this.#canvas.getBoundingClientRect().left;
    const share = (across - MARGIN.left) / (this.#width - MARGIN.left - MARGIN.right);
    const { curve } = series[0];
    const point = curve.find(({ round }) => round >= share * this.#lastRound);
    if (!point || share < 0) return this.#stopPointing();
    // In a long game, one bar is the average of several rounds.
    const first = (curve[curve.indexOf(point) - 1]?.round ?? 0) + 1;
    const rounds =
      measure === "on" && first < point.round
        ? `the average ${unitFor(players)} from ${figure(first)} to`
        : unitFor(players);
    this.#readout.textContent = sentence(
      `${percent(point[measure])} ${players > 1 ? "are won" : "end"} ${measure} ${rounds} ${figure(point.round)}`,
    );
    const ends = { x1: across, x2: across, y1: MARGIN.top, y2: this.#height - MARGIN.bottom };
    for (const [name, value] of Object.entries(ends)) this.#pointer.setAttribute(name, `${value}`);
    this.#pointer.style.display = "";
  }

  #stopPointing() {
    const isRace = this.#plot && this.#plot.players > 1;
    this.#readout.textContent = isRace ? "Rounds until someone wins" : "";
    this.#pointer.style.display = "none";
  }
}

/** Round numbers from 0 up to `last`. @param {number} last @param {number} most */
function ticks(last, most) {
  const power = 10 ** Math.floor(Math.log10(last / most));
  const step = power * ([1, 2, 5].find((size) => last / (size * power) <= most) ?? 10);
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, place) => place * step);
}

/** @param {number} chance */
function levelName(chance) {
  if (chance > 0 && chance < 1e-4) return chance.toExponential(0);
  return `${Number((100 * chance).toPrecision(2))}%`;
}

/** @param {Series} series @param {"on" | "by"} measure @param {Scale} x @param {Scale} y */
function barsOf({ curve, colour }, measure, x, y) {
  const outlines = curve.map((point, place) => {
    const left = x((curve[place - 1]?.round ?? 0) + 0.5);
    const width = x(point.round + 0.5) - left;
    const gap = width < NARROWEST_BAR ? 0 : width * 0.2;
    return `M${left + gap / 2} ${y(0)}V${y(point[measure])}h${width - gap}V${y(0)}z`;
  });
  return svg("path", { class: "bars", d: outlines.join(""), style: `fill: ${colour}` });
}

/** @param {Series} series @param {"on" | "by"} measure @param {Scale} x @param {Scale} y */
function lineOf({ curve, colour, shape }, measure, x, y) {
  const points = curve.map((point, place) => {
    const first = (curve[place - 1]?.round ?? 0) + 1;
    return `${x((first + point.round) / 2)},${y(point[measure])}`;
  });
  return svg("polyline", { class: shape, points: points.join(" "), style: `stroke: ${colour}` });
}

/** @param {number} x @param {number} floor */
function meanMarker(x, floor) {
  const line = svg("line", { x1: x, x2: x, y1: MARGIN.top - 4, y2: floor });
  const name = svg("text", { x, y: MARGIN.top - 8, "text-anchor": "middle" }, "average");
  return svg("g", { class: "mean" }, line, name);
}

/** @param {Series} series */
function legendEntry({ name, shape, colour }) {
  return html("span", {}, html("i", { class: shape, style: `color: ${colour}` }), name);
}
