// The time from an edit of `classic` to its figures on screen, and how long the largest board holds
// the page still: `node benchmark.js`.

import { BUILDS, FILE_ADDRESS, launch, serve, WIDE } from "./harness.js";
import { Visitor } from "./visitor.js";

/** Plain squares of `classic`. A ladder from 12 to each gives another mean. */
const ENDS = [33, 34, 35, 37, 43, 45, 46, 48, 52, 54, 55, 57, 58, 59, 63, 65, 66, 68, 69, 72];
const ROUNDS = 2;

/** Times an action in the page, from its input event until the frame with the new answer is drawn. */
async function time(you, event, action) {
  await you.page.evaluate((event) => {
    const answer = document.getElementById("answer");
    const old = answer.textContent;
    let start;
    addEventListener(event, ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
    window.elapsed = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (answer.textContent === old) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      });
      observer.observe(answer, { childList: true });
    });
  }, event);
  await action();
  const elapsed = await you.page.evaluate(() => window.elapsed);
  await you.page.waitForTimeout(250);
  return elapsed;
}

/** The longest that the page is deaf to input while it takes in the largest board, shades it and saves it. */
async function longestStall(you) {
  await you.page.evaluate(() => {
    window.stalls = [0];
    const note = (tasks) => window.stalls.push(...tasks.getEntries().map((task) => task.duration));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  const settle = () => you.until(() => you.page.locator("[aria-busy=true]").count(), /^0$/);
  await you.type("Squares", "50000");
  await you.sees("#board-contents", "50,000");
  await settle();
  await you.choose("Turns left");
  await you.sees("#key", /./);
  await settle();
  await you.press("Save");
  await you.download("PNG of the picture");
  return you.page.evaluate(() => Math.max(...window.stalls));
}

function report(name, times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(0);
  console.log(
    `${name}: fastest ${at(0)} ms, median ${at(0.5)} ms, 95% within ${at(0.95)} ms, of ${times.length} edits`,
  );
}

const [browser, server] = await Promise.all([launch(), serve()]);
try {
  for (const build of BUILDS) {
    const you = await Visitor.arrive(
      await browser.newContext(WIDE),
      build === "file" ? FILE_ADDRESS : server.address,
    );
    await you.hold(12, 32);
    await you.sees("#key", "Change in turns");
    const drags = [];
    for (const end of Array(ROUNDS).fill(ENDS).flat()) {
      const { x, y } = await you.spot(end);
      drags.push(await time(you, "pointermove", () => you.page.mouse.move(x, y)));
    }
    await you.page.mouse.up();
    report(`${build}, dragging an end`, drags);

    const die = await you.rule("die");
    const changes = [];
    for (let edit = 0; edit < ROUNDS * ENDS.length; edit++) {
      await die.fill(`d${7 + (edit % 6)}`);
      changes.push(await time(you, "keydown", () => you.keys("Enter")));
    }
    report(`${build}, changing the die`, changes);
    console.log(`${build}, 50,000 squares: the longest stall is ${await longestStall(you)} ms`);
    await you.context.close();
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
