// The main flows, in the browsers other than Chromium.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DRIVERS } from "./drivers.js";
import { BUILDS, FILE_ADDRESS, meanOf, serve } from "./harness.js";
import { until } from "./visitor.js";

const BROWSERS = process.env.BROWSERS?.split(",") ?? Object.keys(DRIVERS);

/** A person at the page, with real clicks and keys. */
function personAt(browser) {
  const textOf = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility())
      .map((element) => element.value || element.textContent)
      .join("\n");
  const middleOf = (selector) => {
    const element = document.querySelector(selector);
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const squareAt = (square) => {
    const { x, y, width, height } = [...document.querySelectorAll("#artwork .marks text")]
      .find((text) => text.textContent.trim() === String(square))
      .getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const problems = async () => [await browser.run(textOf, "[role=alert]")];
  const sees = (selector, wanted) => until(() => browser.run(textOf, selector), wanted, problems);
  return {
    sees,
    seesAnswer: (flags) => sees("#headline[aria-busy=false] #answer", ` ${meanOf(flags)} `),
    async click(selector) {
      // A browser may still be about to scroll to what was typed, so a person's pause comes first.
      await sleep(200);
      await browser.stroke(await browser.run(middleOf, selector));
    },
    async drag(...squares) {
      await sees("#artwork[aria-busy=false]", /./);
      await browser.run(() => scrollTo(0, 0));
      const points = [];
      for (const square of squares) points.push(await browser.run(squareAt, square));
      await browser.stroke(...points);
    },
  };
}

async function mainFlows(browser, address) {
  const you = personAt(browser);
  await browser.goTo(address);
  await you.seesAnswer("");
  await you.drag(12, 33, 55);
  await you.sees("#board-contents", "10 ladders");
  await you.seesAnswer("--jump 12:55");

  // A rule that is typed but not entered is in the link, and the link reaches the clipboard.
  const edited = "--jump 12:55 --roll-again 6";
  await you.click("[data-option=roll_again]");
  await browser.type("6");
  await you.click("#share");
  const link = await you.sees("#link", "#v=1");
  await you.click("#copy-link");
  await you.sees("#copied", "Copied");
  await you.click("#share-dialog [aria-label=Close]");
  await you.click("#open");
  await you.sees("#my-boards", "my board");
  await you.click("#pasted");
  await browser.paste();
  await you.sees("#pasted", link);
  await you.sees("#guess", /my board.*10 ladders.*6.*again/);
  // The dialog is gliding to what it has read, so its Close button cannot be aimed at.
  await browser.run(() => document.getElementById("open-dialog").close());

  await you.click("#tab-play");
  await you.sees("#moves", "Roll for Red");
  await you.click("#standings input");
  await browser.type("ada");
  await you.click("#moves button");
  await you.sees("#said", /ada.*rolled/);
  await you.click("#tab-understand");
  await you.sees("#topic", "12→55");

  // What is handed to the browser to save is caught on its way.
  await browser.run(() => {
    URL.createObjectURL = ((create) => (blob) => {
      blob
        .slice(0, 60)
        .text()
        .then((start) => (window.saved = start));
      return create(blob);
    })(URL.createObjectURL);
    HTMLAnchorElement.prototype.click = () => {};
  });
  await you.click("#save");
  await you.click("[data-save=picture-png]");
  await until(() => browser.run(() => /PNG.*IHDR.*pHYs/s.test(window.saved)), "true");

  // With nothing kept for the tab, only the shelf has the board.
  await browser.run(() => addEventListener("pagehide", () => sessionStorage.clear()));
  await browser.run(() =>
    document.addEventListener("visibilitychange", () => sessionStorage.clear()),
  );
  await browser.goTo(`${address}?again`);
  // The toast goes away by itself, perhaps before a slow machine has the answer.
  await you.sees("#toast p", "your last board");
  await you.seesAnswer(edited);
  assert.equal(await browser.run(() => document.getElementById("banner").textContent), "");
}

for (const name of BROWSERS) {
  describe(name, () => {
    let browser;
    let server;
    before(async () => {
      server = await serve();
      browser = await DRIVERS[name]();
    });
    after(() => Promise.all([browser?.close(), server?.stop()]));
    for (const build of BUILDS) {
      test(`${build}: a board is edited, shared, played, saved and found again`, () =>
        mainFlows(browser, build === "file" ? FILE_ADDRESS : server.address));
    }
  });
}
