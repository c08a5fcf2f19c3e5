// What can be sent to someone else: a link, and a file that needs nothing but a browser.

import { byId, typedById } from "./dom.js";
import { download } from "./download.js";
import { hasOwnEngine } from "./engine.js";
import { Job } from "./job.js";
import { pageWith } from "./own-copy.js";
import { SAVERS } from "./save-dialog.js";
import { current, keysOf, onChange, settled } from "./store.js";

/** Stands where the address would name a place on the sender's computer. */
const PLAIN_ADDRESS = "chutes.html";

const dialog = typedById("share-dialog", HTMLDialogElement);
const field = typedById("link", HTMLInputElement);
const linking = new Job(byId("link-tools"));
const saving = new Job();

export function startShareDialog() {
  byId("link-status").append(linking.status);
  byId("share-status").append(saving.status);
  byId("share-page").hidden = !hasOwnEngine;
  byId("share-report").hidden = hasOwnEngine;
  byId("public-link").hidden = !isPublic();
  byId("private-link").hidden = isPublic();
  byId("share").addEventListener("click", () => {
    dialog.showModal();
    showLink();
  });
  // The browser's Back can change the board behind the dialog.
  onChange(showLink);
  onChange(() => saving.stop());
  byId("copy-link").addEventListener("click", copyLink);
  byId("save-page").addEventListener("click", () =>
    saving.run(async (ask) => download(".html", pageWith(await link(ask)))),
  );
  byId("save-report").addEventListener("click", () => saving.run(SAVERS.report));
  field.addEventListener("focus", () => field.select());
  dialog.addEventListener("close", () => saving.stop());
}

/** Whether the page's address would work on another computer. */
function isPublic() {
  const isThisComputer = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.*\.)?localhost\.?)$/;
  return /^https?:$/.test(location.protocol) && !isThisComputer.test(location.hostname);
}

/** @param {Ask} ask */
async function link(ask) {
  await settled();
  return (await ask("link", keysOf(current()))).result;
}

/** The link is made beforehand, since WebKit lets a page copy only during the press itself. */
function showLink() {
  if (!dialog.open) return;
  byId("copied").textContent = "";
  linking.stop();
  linking.run(async (ask) => {
    const address = isPublic() ? location.origin + location.pathname : PLAIN_ADDRESS;
    field.value = `${address}#${await link(ask)}`;
  });
}

async function copyLink() {
  field.select();
  // A page without HTTPS has only the older way, and a browser may forbid both.
  const isCopied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    ));
  byId("copied").textContent = isCopied
    ? "Copied."
    : "This browser does not let the page copy. The link is selected, for you to copy.";
}
