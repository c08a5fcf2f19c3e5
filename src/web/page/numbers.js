// Numbers as people type them. A browser's own field for numbers may make 75 of "7,5", so decimals
// are typed as text.

import { Refusal } from "./messages.js";

/** A tablet's keypad may have only its own script's digits and stops. @param {string} text */
export function inPlainDigits(text) {
  /** Unicode has each script's ten in a row. @param {string} digit */
  const plain = (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return String((code - zero) % 10);
  };
  return text
    .replace(/\p{Nd}/gu, plain)
    .replace(/[٫．。]/g, ".")
    .replace(/[،，、]/g, ",");
}

/** The comma of "1,500" could be a decimal point, or could mark the thousands. */
export const AMBIGUOUS = /^[1-9]\d{0,2},\d{3}$/;

/** The comma of "1/1,000" is no decimal one. @param {string} text */
export const withPoint = (text) => (text.includes("/") ? text : text.replace(",", "."));

/**
 * A number above 0. Anything else is refused as the engine would, so that its field is marked.
 * @param {string} typed
 * @param {string} option
 */
export function decimal(typed, option, most = Number.MAX_VALUE) {
  const text = inPlainDigits(typed).trim();
  const number = Number(text.replace(",", "."));
  if (AMBIGUOUS.test(text) && 1000 * number <= most)
    throw refusal(option, `Write ${text.replace(",", "")} or ${number}, whichever you mean.`);
  if (number > 0 && number <= most) return number;
  if (Number.isNaN(number) && parseFloat(text) > 0)
    throw refusal(option, "Write the number alone, with nothing after it.");
  throw refusal(
    option,
    `Write a number above 0${most < Number.MAX_VALUE ? `, up to ${most}` : ""}.`,
  );
}

/** @param {string} option @param {string} text */
function refusal(option, text) {
  const place = { option, square: null, file: null, line: null };
  return new Refusal({ message: text, parts: [{ text }], hint: null, choices: [], ...place });
}
