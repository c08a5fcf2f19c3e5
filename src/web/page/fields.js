// Labelled controls.

import { fill, html } from "./dom.js";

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
 * A control that edits the game. A refusal is shown under it, and what was typed stays.
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {(value: string) => Promise<string | null>} submit Gives the refusal, if any.
 * @param {string} [help]
 */
export function editingField(label, control, submit, help) {
  const element = labelled(label, control);
  const note = html("div", { id: newId() });
  const isSwitch = control instanceof HTMLInputElement && control.type === "checkbox";
  let isBeingTyped = false;
  element.append(note);
  control.setAttribute("aria-describedby", note.id);

  /** @param {string | null} refusal */
  function explain(refusal) {
    control.setAttribute("aria-invalid", String(refusal !== null));
    if (refusal) fill(note, html("p", { class: "problem", role: "alert" }, refusal));
    else fill(note, help && html("p", { class: "help" }, help));
  }

  control.addEventListener("input", () => (isBeingTyped = true));
  control.addEventListener("change", async () => {
    isBeingTyped = false;
    explain(await submit(isSwitch ? String(control.checked) : control.value.trim()));
  });

  /** Shows the game's own value, unless a new one is half typed. @param {string} value */
  function show(value) {
    if (isBeingTyped && document.activeElement === control) return;
    if (isSwitch) control.checked = value === "true";
    else if (control.value !== value) control.value = value;
    if (control.getAttribute("aria-invalid") !== "false") explain(null);
  }

  return { element, show };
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
