import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import axe from "axe-core";
import { inBothBuilds, inOneBuild, PHONE, TABLET, WIDE } from "./harness.js";
import { tour } from "./tour.js";

// The builds differ only in their engines, so they share the four looks between them.
const LOOKS = {
  server: { "middling and light": TABLET, "narrow and dark": { ...PHONE, colorScheme: "dark" } },
  file: { "wide and dark": { ...WIDE, colorScheme: "dark" }, "narrow and light": PHONE },
};

inBothBuilds((scenario, build) => {
  for (const [name, look] of Object.entries(LOOKS[build])) {
    scenario(`${name}: nothing overflows, and axe finds nothing serious`, look, async (you) => {
      await you.page.evaluate(axe.source);
      await tour(you, async (view) => {
        const { violations } = await you.page.evaluate(() =>
          window.axe.run({ resultTypes: ["violations"] }),
        );
        const serious = violations
          .filter(({ impact }) => impact === "serious" || impact === "critical")
          .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${view}: ${id} at ${target}`));
        assert.deepEqual(serious, []);
        const width = await you.page.evaluate(() => document.documentElement.scrollWidth);
        assert.ok(width <= look.viewport.width, `${view} is ${width} px wide`);
      });
    });
  }
});

inOneBuild((scenario) => {
  const smallest = { ...PHONE, viewport: { width: 320, height: 568 } };
  scenario("the header fits the smallest phone", smallest, async (you) => {
    assert.equal(await you.page.evaluate(() => document.documentElement.scrollWidth), 320);
  });

  scenario("the browser's own Print gives one page, with no controls", WIDE, async (you) => {
    await you.sees("#answer", "turns");
    const input = await you.page.pdf();
    const text = execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" });
    assert.equal(text.match(/\f/g).length, 1);
    assert.match(text, /39\.23/);
    assert.doesNotMatch(text, /Understand|House rules/);

    await you.tab("Understand");
    const other = { input: await you.page.pdf(), encoding: "utf8" };
    assert.match(execFileSync("pdftotext", ["-", "-"], other), /roll one 6-sided die/);
  });

  scenario("a zoomed board and the chart each fit their place on paper", WIDE, async (you) => {
    await you.type("Squares", "2500");
    await you.sees("#zoom", /./);
    await you.page.locator("#board").focus();
    await you.keys("+", "+");
    await you.page.emulateMedia({ media: "print" });
    // Paper changes the sizes with no chance for a script to draw again, and so does this.
    const fits = await you.page.evaluate(() => {
      const canvas = document.querySelector("#lengths .canvas");
      canvas.style.height = "5rem";
      const box = (element) => element.getBoundingClientRect();
      const [board, viewport] = ["#board", "#viewport"].map((id) =>
        box(document.querySelector(id)),
      );
      const labels = [...canvas.querySelectorAll("text")].map(box);
      return {
        board: board.width <= viewport.width + 1,
        chart: labels.length > 0 && labels.every(({ bottom }) => bottom <= box(canvas).bottom),
      };
    });
    assert.deepEqual(fits, { board: true, chart: true });
  });
});
