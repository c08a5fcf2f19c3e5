import assert from "node:assert/strict";
import { cli, inBothBuilds, linkTo, meanOf, WIDE } from "./harness.js";

const mini = linkTo(cli("export board --board mini"));
const tiny = linkTo(cli("export board --board tiny"));

/** Holds back the next request to open a link. Once it is made, gives a way to let it through. */
async function holdNextLink(you) {
  let caught;
  await you.page.route("**/answer", (route) => {
    if (caught || route.request().postDataJSON().command !== "open_link") return route.continue();
    caught = route;
  });
  return async () => {
    await you.until(() => caught !== undefined, "true");
    return () => caught.continue();
  };
}

inBothBuilds((scenario, build) => {
  scenario("the address shares the game, and a reload loses nothing", WIDE, async (you) => {
    const edited = meanOf("--jump 12:55 --players 2");
    await you.tab("Compare");
    await you.press("Pin this version");
    await you.drag(12, 55);
    await you.press("More players");
    await you.seesAnswer(edited);
    await you.tab("Play");
    await you.press("Roll for Red");
    const said = await you.sees("#said", /Red/);

    await you.page.reload();
    await you.sees("#said", said);
    await you.tab("Compare");
    await you.sees("#comparison", "Pin A");
    const address = await you.until(() => you.page.url(), "players=2");
    await you.press("Undo");
    await you.seesAnswer(meanOf("--jump 12:55"));

    await you.open(new URL(address).hash);
    await you.seesAnswer(edited);
    await you.follow(mini);
    await you.seesAnswer(meanOf("--board mini"));
  });

  scenario("a reload keeps the zoom, and the part in view", WIDE, async (you) => {
    await you.open(linkTo(cli("export board --board blank --size 2500")));
    await you.sees("#zoom", /./);
    await you.page.locator("#board").focus();
    await you.keys("End", "+", "+");
    await you.sees(".numbers", "2500");
    const before = await you.spot(2398);

    await you.page.reload();
    await you.sees(".numbers", "2500");
    const after = await you.spot(2398);
    assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 2, "the square has moved");
  });

  scenario("a damaged or oversized link gets a message", WIDE, async (you) => {
    await you.open(mini.slice(0, -9));
    await you.sees("#banner", /could not be opened.*damaged/);
    await you.page.reload();
    await you.sees("#banner", /could not be opened.*damaged/);
    await you.seesAnswer(meanOf(""));
    const bad = [
      "#%%%",
      mini.replace("v=1", "v=99"),
      `${mini}&players=999`,
      linkTo("#".repeat(3e7)),
      `${mini}${"A".repeat(1.5e6)}`,
    ];
    for (const link of bad) {
      await you.press("Dismiss");
      await you.follow(link);
      await you.sees("#banner", "could not be opened");
    }
    await you.seesAnswer(meanOf(""));
  });

  scenario("a link that comes just as the address is written is opened", WIDE, async (you) => {
    // Reading the engine's answer is the page's last step before it writes.
    await you.page.evaluate((link) => {
      const { parse } = JSON;
      JSON.parse = (text) => {
        const answer = parse(text);
        if (/^v=1&.*players=2/.test(answer?.result)) location.hash = link;
        return answer;
      };
    }, mini);
    await you.press("More players");
    await you.seesAnswer(meanOf("--board mini"));
  });

  // Only a server's answers can be held back. The builds share the code that waits for them.
  if (build !== "server") return;

  scenario("a link that comes while the page starts is opened", WIDE, async (you) => {
    await you.page.goto("about:blank");
    const held = await holdNextLink(you);
    await you.page.goto(you.address + tiny);
    const release = await held();
    await you.follow(mini);
    await release();
    await you.seesAnswer(meanOf("--board mini"));
  });

  scenario("of two links the later stays, though the first is slower", WIDE, async (you) => {
    const held = await holdNextLink(you);
    await you.follow(tiny);
    const release = await held();
    await you.follow(mini);
    // Time for the later link to overtake, if the page lets it.
    await you.page.waitForTimeout(500);
    await release();
    await you.seesAnswer(meanOf("--board mini"));
    await you.press("Undo");
    await you.seesAnswer(meanOf("--board tiny"));
  });

  scenario("a link that a reload interrupts is opened", WIDE, async (you) => {
    const held = await holdNextLink(you);
    await you.follow(mini);
    await held();
    await you.page.reload();
    await you.seesAnswer(meanOf("--board mini"));
  });

  scenario(
    "an edit stays, though a slow reload began with the address before it",
    WIDE,
    async (you) => {
      await you.press("More players");
      await you.until(() => you.page.url(), "players=2");
      await you.page.route(you.address, async (route) => {
        await you.until(() => you.page.url(), "players=3");
        await route.continue();
      });
      const loaded = you.page.waitForEvent("load");
      await you.page.evaluate(async () => {
        const { edit } = await import("page/store.js");
        await edit(() => ({ players: 3 }));
        location.reload();
      });
      await loaded;
      await you.seesAnswer(meanOf("--players 3"));
    },
  );
});
