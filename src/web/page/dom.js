// Building elements. Text only ever goes in as text nodes, so names and labels stay text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces the children of an element.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(setAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(setAttributes(element, attributes), ...children);
}

/**
 * @param {Child | Child[]} content
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(content, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", () => action());
  return element;
}

/** @param {string} name One of the symbols in index.html. */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#i-${name}` }));
}

/** @param {string} text */
export function problemElement(text) {
  return html("p", { class: "problem", role: "alert" }, text);
}

/** Unlike any other, in any tab. `randomUUID` is missing from a page without HTTPS. */
export function uniqueId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** @param {string} id */
export function byId(id) {
  return typedById(id, HTMLElement);
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function typedById(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} named ${id}.`);
  return element;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Shows a job's output before the job ends, and scrolls to it. @param {HTMLElement} output */
export function reveal(output) {
  output.classList.remove("void");
  output.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
}

/**
 * Once a control is pressed, scrolls so that it stays under the finger when the words above it
 * grow or shrink. That ends with the next press elsewhere.
 * @param {HTMLElement} control
 */
export function holdStill(control) {
  const place = () => control.getBoundingClientRect().top + scrollY;
  let known = 0;
  const observer = new ResizeObserver(() => {
    scrollBy(0, place() - known);
    known = place();
  });
  /** @param {Event} event */
  const follow = ({ target }) => {
    const isHeld = target instanceof Node && control.contains(target);
    // Some browsers do the like by themselves, for an element of their own choice.
    document.documentElement.style.overflowAnchor = isHeld ? "none" : "";
    observer.disconnect();
    if (!isHeld) return;
    known = place();
    for (const part of document.querySelectorAll("main > *")) observer.observe(part);
  };
  addEventListener("pointerdown", follow);
  addEventListener("keydown", follow);
}

/** An answer that is being replaced fades after so long. Most are replaced sooner, with no flicker. */
const FADE_MILLISECONDS = 200;
/** @type {WeakMap<Element, number>} */
const fadeTimers = new WeakMap();

/**
 * Marks an element as out of date, or as up to date. A delayed transition would do without the
 * timer, but has the whole page painted again for every edit.
 * @param {Element} element
 * @param {boolean} isBusy
 */
export function setBusy(element, isBusy) {
  if (element.getAttribute("aria-busy") === String(isBusy)) return;
  element.setAttribute("aria-busy", String(isBusy));
  element.classList.remove("stale");
  clearTimeout(fadeTimers.get(element));
  if (isBusy)
    fadeTimers.set(
      element,
      setTimeout(() => element.classList.add("stale"), FADE_MILLISECONDS),
    );
}

/** Whether keys and pastes belong to a field. @param {Event} event */
export function isTyping({ target }) {
  const fields = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
  return target instanceof Element && target.matches(fields);
}

/** The words and the files of a drop or a paste. @param {DataTransfer | null} data */
export function contentsOf(data) {
  const words = data?.getData("text/plain") ?? "";
  // A spreadsheet copies its cells both as text and as a picture.
  const given = [...(data?.files ?? [])].filter(
    ({ type }) => !(words && type.startsWith("image/")),
  );
  return { words, given };
}

/** @param {File} file @returns {Promise<BoardFile>} */
export function heldInRequest(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ file: file.name, base64: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`the file ${file.name} could not be read`));
    reader.readAsDataURL(file);
  });
}
