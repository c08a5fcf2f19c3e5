// The page as it came, to be sent on. It must be imported before any module that changes the page.

const untouched = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/** The whole page, opening on a game. @param {string} link */
export function pageWith(link) {
  untouched.querySelector("body")?.setAttribute("data-start", link);
  // A host that sends a policy of its own makes the browser blank these.
  for (const script of untouched.querySelectorAll("[nonce]")) script.setAttribute("nonce", "page");
  // eslint-disable-next-line no-restricted-properties -- Markup is only read here.
  return `<!doctype html>\n${untouched.outerHTML}`;
}

/** The link in a page that was saved so. @param {File} file */
export async function linkInPage(file) {
  if (!/\.html?$/i.test(file.name)) return undefined;
  return /<body[^>]* data-start="(v=[^"]*)"/.exec(await file.text())?.[1];
}
