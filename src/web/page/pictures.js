// The engine's SVG, as an element or a small image.

import { html } from "./dom.js";

/** @param {string} text */
export function parseSvg(text) {
  // The HTML parser reads SVG four times as fast as the XML one, which a drag can feel.
  const root = new DOMParser().parseFromString(text, "text/html").body.firstElementChild;
  if (!(root instanceof SVGSVGElement)) throw new Error("the picture could not be drawn");
  return root;
}

/** @param {string} text @param {string} description */
export function imageOf(text, description) {
  const src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  return html("img", { src, alt: description, draggable: "false" });
}

/** A small picture of a game's board. @param {Ask} ask @param {Game} game */
export async function thumbnail(ask, game) {
  const { result } = await ask("artwork", { game });
  return html("span", { class: "thumbnail" }, imageOf(result.svg, ""));
}
