// The engine's words and tables, as elements.

import { button, html } from "./dom.js";
import { textOf } from "./messages.js";

/** A browser would stall over thousands of rows at once. */
const ROWS_AT_A_TIME = 200;

/** @param {Block[]} blocks */
export function blockElements(blocks = []) {
  return blocks.map((block) => {
    if (block.table) return tableElement(block.table);
    if (block.heading) return html("h3", {}, block.heading);
    if (block.equation) return scroller("Equation", html("pre", {}, equationText(block.equation)));
    if (block.message) return html("p", { class: "text" }, block.before, textOf(block.message));
    const [kind, text] = Object.entries(block)[0];
    return html("p", { class: kind }, String(text));
  });
}

/** Lines up the signs after the left side. @param {string[]} lines */
function equationText([left, ...steps]) {
  return `${left} ${steps.join(`\n${" ".repeat(left.length + 1)}`)}`;
}

/** @param {Message[]} notices */
export function noticeElements(notices) {
  return notices.map((notice) => html("p", { class: "warning" }, textOf(notice)));
}

/** @param {BlockTable} table */
function tableElement({ headers, rows, bars }) {
  const head = headers.map((text) => (text ? html("th", { scope: "col" }, text) : html("td")));
  /** @param {string[]} row @param {number} place */
  const rowElement = (row, place) => {
    const cells = row.map((text, column) =>
      column === 0 && text ? html("th", { scope: "row" }, text) : html("td", {}, text),
    );
    if (bars) cells[bars.after_column]?.append(bar(bars.lengths[place], bars.kind));
    // A row about a jump lights it up on the board.
    return html("tr", { "data-jump": /(\d+)→\d+/.exec(row[0])?.[1] }, cells);
  };
  const body = html("tbody");
  const more = button("", addRows);
  function addRows() {
    const first = body.children.length;
    const next = rows.slice(first, first + ROWS_AT_A_TIME);
    body.append(...next.map((row, place) => rowElement(row, first + place)));
    const left = rows.length - body.children.length;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
    more.hidden = left === 0;
  }
  addRows();
  const table = html("table", {}, html("thead", {}, html("tr", {}, head)), body);
  return scroller(`Table: ${headers.slice(0, 3).join(", ")}`, table, !more.hidden && more);
}

/** @param {number} length @param {string | null} kind */
function bar(length, kind) {
  const filled = html("span", { style: `width: ${100 * length}%` });
  return html("span", { class: `bar ${kind ?? ""}` }, filled);
}

/** What is too wide must scroll by keyboard too. @param {string} name @param {(Element | false)[]} content */
function scroller(name, ...content) {
  return html(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": name },
    content,
  );
}
