// What is typed in a field counts from Enter, from leaving the field, or from pressing any button.

/**
 * @typedef {object} Typing
 * @property {() => boolean} isUnderWay Whether something has been typed, and not yet committed.
 * @property {() => void} commit
 * @property {() => void} forget
 */

/** The field that is being typed in. @type {{control: HTMLElement, commit: () => void} | null} */
let active = null;
/** Each gives its control if the value is refused. @type {Set<Promise<HTMLElement | null>>} */
const commits = new Set();

/**
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {() => Promise<boolean>} submit Tells whether the value was taken.
 * @param {() => void} cancel Puts the old value back.
 * @returns {Typing}
 */
export function watchTyping(control, submit, cancel) {
  const isUnderWay = () => active?.control === control;

  function forget() {
    if (isUnderWay()) active = null;
  }

  function commit() {
    forget();
    const outcome = submit()
      .then((isTaken) => (isTaken ? null : control))
      .finally(() => commits.delete(outcome));
    commits.add(outcome);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isRefused = control.getAttribute("aria-invalid") === "true";
    // A text of many lines is too much to lose to one key, which an input method uses too.
    if ((!isUnderWay() && !isRefused) || control instanceof HTMLTextAreaElement) return;
    if (event.key === "Enter") {
      commit();
    } else if (event.key === "Escape") {
      // Or a dialog around the field would close.
      event.preventDefault();
      forget();
      cancel();
    }
  }

  control.addEventListener("input", () => {
    if (!isUnderWay()) active?.commit();
    active = { control, commit };
  });
  for (const type of ["change", "blur"]) {
    control.addEventListener(type, () => isUnderWay() && commit());
  }
  /** @type {HTMLElement} */ (control).addEventListener("keydown", onKey);
  return { isUnderWay, commit, forget };
}

/** Safari ends a composition before it tells of the key that ended it. */
const KEY_OF_AN_INPUT_METHOD = 229;

/** Makes every button wait for what was typed before it was pressed. */
export function startTyping() {
  // Enter and Escape belong to an input method while it composes a word.
  addEventListener(
    "keydown",
    (event) => {
      if (event.isComposing || event.keyCode === KEY_OF_AN_INPUT_METHOD) event.stopPropagation();
    },
    { capture: true },
  );
  // Leaving the field now could redraw or move the button before it is released.
  addEventListener("mousedown", (event) => active && buttonOf(event) && event.preventDefault(), {
    capture: true,
  });
  addEventListener("click", holdBack, { capture: true });
}

/** Uses what is being typed. Gives each control whose value was refused. */
export function finishTyping() {
  active?.commit();
  return Promise.all(commits);
}

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

/** @param {MouseEvent} event */
async function holdBack(event) {
  const button = buttonOf(event);
  if (!button || (!active && commits.size === 0)) return;
  event.preventDefault();
  event.stopPropagation();
  const finished = finishTyping();
  button.focus({ preventScroll: true });
  const refused = (await finished).find((control) => control?.checkVisibility());
  // The button would act on a game without that value, so the reason is shown in its place.
  if (refused) refused.scrollIntoView({ block: "center" });
  else button.click();
}
