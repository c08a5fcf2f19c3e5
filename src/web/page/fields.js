// Labelled controls.

import { noticeElements } from "./blocks.js";
import { fill, html, problemElement } from "./dom.js";
import { mark } from "./marks.js";
import { inPlainDigits } from "./numbers.js";
import { keep } from "./session.js";
import { current, playOf, wasJustEdited } from "./store.js";
import { watchTyping } from "./typing.js";

let idsGiven = 0;
const newId = () => `field-${++idsGiven}`;

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function labelled(label, control) {
  control.id ||= newId();
  return html("div", { class: "field" }, html("label", { for: control.id }, label), control);
}

/** @param {Record<string, string>} names The text of each option, by its value. */
export function menu(names) {
  const options = Object.entries(names).map(([value, name]) => html("option", { value }, name));
  return html("select", {}, options);
}

/** @param {import("./dom.js").Attributes} attributes */
export function textInput(attributes = {}) {
  return html("input", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });
}

/**
 * A control that edits the game. A value that is refused stays, with the reason under it, until it
 * is mended or given up, or the game's own value changes.
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {(value: string) => Promise<Problem | null>} submit Gives the refusal, if any.
 * @param {string} [help]
 */
export function editingField(label, control, submit, help) {
  const element = labelled(label, control);
  const note = html("div", { id: newId() });
  const isSwitch = control instanceof HTMLInputElement && control.type === "checkbox";
  const typing = watchTyping(control, commit, revert);
  /** The game's own value, the board that has it, and the engine's notices about it. */
  let own = { value: "", lineage: "", notices: /** @type {Message[]} */ ([]) };
  /** @type {Problem | null} */
  let refusal = null;
  /** The game that the last value was tried in. */
  let triedIn = "";
  let commitsUnderWay = 0;
  element.append(note);
  control.setAttribute("aria-describedby", note.id);
  // Enter does not end a text of many lines, and the engine cannot be asked as the page goes.
  let interrupted = control instanceof HTMLTextAreaElement ? keep(`unused ${label}`, unused) : null;

  const field = {
    element,
    show,
    revert,
    refusal: () => refusal,
    /** A refused value may fit once the game is edited. An undo or a redo must add no edit. */
    retry() {
      if (!refusal || triedIn === playOf(current())) return;
      triedIn = playOf(current());
      if (wasJustEdited() && !typing.isUnderWay()) typing.commit();
    },
    /** Puts a value in as if it were typed. @param {string} value */
    enter(value) {
      control.value = value;
      typing.commit();
    },
    /** Hears when a refusal comes or goes. */
    onRefusal: () => {},
  };

  /** What has been typed, if the game does not have it, and why if it was refused. */
  function unused() {
    if (typing.isUnderWay() || commitsUnderWay > 0) return { text: control.value, refusal: null };
    return refusal && { text: control.value, refusal };
  }

  async function commit() {
    commitsUnderWay++;
    // Only a field for the user's own words takes its direction from them.
    const text = control.dir === "auto" ? control.value : inPlainDigits(control.value);
    const problem = await submit(isSwitch ? String(control.checked) : text.trim());
    commitsUnderWay--;
    triedIn = playOf(current());
    explain(problem);
    if (!problem) showOwnValue();
    return !problem;
  }

  /** @param {Problem | null} problem */
  function explain(problem) {
    const isNews = problem !== refusal;
    // A screen reader would say it again after every edit.
    const isShown = problem?.text && problem.text === refusal?.text;
    refusal = problem;
    control.setAttribute("aria-invalid", String(problem !== null));
    mark(field, problem);
    if (!problem?.text)
      fill(note, noticeElements(own.notices), help && html("p", { class: "help" }, help));
    else if (!isShown) fill(note, problemElement(problem.text));
    if (isNews) field.onRefusal();
  }

  function showOwnValue() {
    if (typing.isUnderWay() || commitsUnderWay > 0) return;
    if (isSwitch) control.checked = own.value === "true";
    else if (control.value !== own.value) replaceValue(control, own.value);
  }

  /** Gives up what was typed. */
  function revert() {
    typing.forget();
    explain(null);
    showOwnValue();
  }

  /** Takes note of the game's own value. @param {string} value @param {Message[]} notices */
  function show(value, notices = []) {
    const next = { value, lineage: current().lineage, notices };
    if (JSON.stringify(next) === JSON.stringify(own)) return;
    const isEditOfItsBoard = wasJustEdited() && next.lineage === own.lineage;
    own = next;
    // A text of many lines is too much work to drop, and the edit may have made room for it.
    if (refusal && control instanceof HTMLTextAreaElement && isEditOfItsBoard) return;
    explain(null);
    showOwnValue();
    if (interrupted === null) return;
    element.closest("details")?.setAttribute("open", "");
    control.value = interrupted.text;
    triedIn = playOf(current());
    if (interrupted.refusal) explain(interrupted.refusal);
    else typing.commit();
    interrupted = null;
  }

  return field;
}

/**
 * A text that was selected to be typed over stays so, if the last field's edit changes it.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {string} value
 */
function replaceValue(control, value) {
  const isTypedIn = control === document.activeElement && !(control instanceof HTMLSelectElement);
  const isSelected =
    isTypedIn && control.selectionStart === 0 && control.selectionEnd === control.value.length;
  control.value = value;
  if (isSelected) control.select();
}

/**
 * A row of buttons of which one is on, at first the first.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} names
 * @param {(value: Value) => void} onChoice
 */
export function choices(label, names, onChoice) {
  const name = newId();
  const values = /** @type {Value[]} */ (Object.keys(names));
  const radios = values.map((value, place) => {
    const radio = html("input", { type: "radio", name, value, checked: place === 0 });
    radio.addEventListener("change", () => onChoice(value));
    return radio;
  });
  const labels = radios.map((radio, place) =>
    html("label", {}, radio, html("span", {}, names[values[place]])),
  );
  return {
    element: html("div", { class: "choices", role: "radiogroup", "aria-label": label }, labels),
    /** @param {Value} value */
    show(value) {
      for (const radio of radios) radio.checked = radio.value === value;
    },
  };
}
