// Taking things away: the board file, pictures, a sheet to print, the report and tables.

import { noticeElements } from "./blocks.js";
import { byId, fill, html, reveal, typedById } from "./dom.js";
import { download } from "./download.js";
import { chosenHeat } from "./heat.js";
import { Job } from "./job.js";
import { imageOf, parseSvg } from "./pictures.js";
import { pngOf } from "./png.js";
import { current, gameOf, keysOf, oldRulesText, onChange } from "./store.js";

const dialog = typedById("save-dialog", HTMLDialogElement);
const warnings = html("div", { role: "status" });
const job = new Job(warnings);

/** @param {string} id */
const chosen = (id) => typedById(id, HTMLSelectElement).value;
const game = () => gameOf(current());

/** By the `data-save` of their buttons. @type {Record<string, (ask: Ask, watch: Watch) => Promise<void>>} */
export const SAVERS = {
  board: async (ask) =>
    download(".toml", (await ask("export", { game: game(), what: "board" })).result),
  print: async (ask) => printSheets(await sheets(ask)),
  "sheet-svg": async (ask) => {
    for (const { ending, text } of await sheets(ask)) download(`${ending}.svg`, text);
  },
  "sheet-png": async (ask, watch) => {
    for (const { ending, text } of await sheets(ask))
      download(`${ending}.png`, await pngOf(text, watch));
  },
  "picture-svg": async (ask) => download(`-${chosen("picture")}.svg`, await picture(ask)),
  "picture-png": async (ask, watch) =>
    download(`-${chosen("picture")}.png`, await pngOf(await picture(ask), watch)),
  report: async (ask) => download("-report.html", (await ask("report", keysOf(current()))).result),
  table: async (ask) => {
    const what = chosen("export");
    download(`-${what}-one-player.csv`, (await ask("export", { game: game(), what })).result);
  },
};

export function startSaveDialog() {
  byId("save-status").append(job.status, warnings);
  byId("save").addEventListener("click", () => dialog.showModal());
  dialog.addEventListener("close", () => job.stop());
  // The browser's Back can change the board, and a file would then get the new one's name.
  onChange(() => job.stop());
  for (const [name, save] of Object.entries(SAVERS)) {
    const run = () => job.run((ask, watch) => save(withWarningsShown(ask), watch));
    dialog.querySelector(`[data-save="${name}"]`)?.addEventListener("click", run);
  }
  addEventListener("afterprint", () => fill(byId("sheet")));
}

/** A file has no room for them. @param {Ask} ask @returns {Ask} */
function withWarningsShown(ask) {
  return async (command, keys) => {
    const answer = await ask(command, keys);
    const notices = [...answer.notices, ...oldRulesText(current().notices)];
    fill(warnings, noticeElements(notices));
    if (notices.length > 0) reveal(warnings);
    return answer;
  };
}

/** The board, and then any pieces, each with the end of its file's name. @param {Ask} ask */
async function sheets(ask) {
  const { result, pieces } = await ask("show", {
    game: game(),
    print: chosen("paper"),
    style: chosen("inks"),
    pieces: typedById("with-pieces", HTMLInputElement).checked,
  });
  const board = { ending: `-${chosen("paper")}`, text: result };
  return pieces ? [board, { ending: `${board.ending}-pieces`, text: pieces }] : [board];
}

/** @param {Ask} ask */
async function picture(ask) {
  const chart = chosen("picture");
  const keys = { game: game(), format: "svg" };
  if (chart === "board") return (await ask("show", { ...keys, heat: chosenHeat() })).result;
  return (await ask("plot", { ...keys, chart, players: current().players })).result;
}

/**
 * While sheets are on the page, the style sheet prints them and nothing else.
 * @param {{text: string}[]} pages
 */
async function printSheets(pages) {
  const { width, height } = parseSvg(pages[0].text).viewBox.baseVal;
  const way = width > height ? "landscape" : "portrait";
  const images = pages.map(({ text }) => imageOf(text, "A sheet to print"));
  await Promise.all(images.map((image) => image.decode()));
  fill(
    byId("sheet"),
    html("style", {}, `@page { size: ${chosen("paper")} ${way}; margin: 0 }`),
    images,
  );
  print();
}
