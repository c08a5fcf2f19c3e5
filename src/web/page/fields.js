// Labelled controls.

import { noticeElements } from "./blocks.js";
import { button, fill, html, problemElement } from "./dom.js";
import { mark } from "./marks.js";
import { inPlainDigits } from "./numbers.js";
import { keep } from "./session.js";
import { current, playOf, wasJustEdited } from "./store.js";
import { watchTyping } from "./typing.js";

/** Stands in for a reason that may no longer be true. @type {Problem} */
const OUT_OF_DATE = { text: "The game has changed since this was refused." };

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
 * is mended or given up, or the game's own value changes. Each edit of its board tries it again.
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
  const isLong = control instanceof HTMLTextAreaElement;
  /** The game's own value, the board that has it, and the engine's notices about it. */
  let own = { value: "", lineage: "", notices: /** @type {Message[]} */ ([]) };
  /** With the board and the game that it was tried in. @type {(Problem & {lineage: string, play: string}) | null} */
  let refusal = null;
  /** What is said of the refusal. @type {Problem | null} */
  let reason = null;
  let commitsUnderWay = 0;
  element.append(note);
  control.setAttribute("aria-describedby", note.id);
  // Enter does not end a text of many lines, and the engine cannot be asked as the page goes.
  let interrupted = isLong ? keep(`unused ${label}`, unused) : null;

  const field = {
    element,
    show,
    revert,
    refusal: () => reason,
    /** Puts a value in as if it were typed. @param {string} value */
    enter(value) {
      control.value = value;
      typing.commit();
    },
    /** Hears when a refusal comes, changes or goes. */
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
    refusal = problem && { ...problem, lineage: current().lineage, play: playOf(current()) };
    explain(refusal);
    if (!problem) showOwnValue();
    return !problem;
  }

  /** @param {Problem | null} problem */
  function explain(problem) {
    const isNews = problem !== reason;
    // A screen reader would say it again after every edit.
    const isShown = problem?.text && problem.text === reason?.text;
    reason = problem;
    control.setAttribute("aria-invalid", String(problem !== null));
    mark(field, problem);
    if (!problem?.text)
      fill(note, noticeElements(own.notices), help && html("p", { class: "help" }, help));
    else if (!isShown) fill(note, problemElement(problem.text), answersTo(problem));
    if (isNews) field.onRefusal();
  }

  /** @param {Problem} problem */
  function answersTo(problem) {
    if (problem !== OUT_OF_DATE && !isLong) return null;
    /** The button goes with the refusal, so the field takes its focus. @param {string} text @param {() => void} action */
    const answer = (text, action) =>
      button(text, () => {
        control.focus();
        action();
      });
    const again = problem === OUT_OF_DATE && answer("Try it again", typing.commit);
    return html("div", { class: "row" }, again, answer("Forget it", revert));
  }

  function showOwnValue() {
    if (typing.isUnderWay() || commitsUnderWay > 0) return;
    if (isSwitch) control.checked = own.value === "true";
    else if (control.value !== own.value) replaceValue(control, own.value);
  }

  /** Gives up what was typed. */
  function revert() {
    typing.forget();
    refusal = null;
    explain(null);
    showOwnValue();
  }

  /** Call this for every change to the game. @param {string} value @param {Message[]} notices */
  function show(value, notices = []) {
    const next = { value, lineage: current().lineage, notices };
    const isNews = JSON.stringify(next) !== JSON.stringify(own);
    own = next;
    // A text of many lines is too much work to drop, and may have room on the next board.
    if (isNews && !(refusal && isLong)) {
      refusal = null;
      explain(null);
      showOwnValue();
    }
    if (interrupted) {
      element.closest("details")?.setAttribute("open", "");
      control.value = interrupted.text;
      refusal = interrupted.refusal;
      interrupted = null;
      if (!refusal) typing.commit();
    }
    if (!refusal || commitsUnderWay > 0) return;
    const isItsBoard = refusal.lineage === next.lineage;
    if (isItsBoard && refusal.play === playOf(current())) explain(refusal);
    // An undo must add no edit, and another board has not asked for the value.
    else if (isItsBoard && wasJustEdited() && !typing.isUnderWay()) typing.commit();
    else explain(OUT_OF_DATE);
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
