import assert from "node:assert/strict";
import { inOneBuild, linkTo, meanOf, WIDE } from "./harness.js";

const fieldOf = (option) => `.field:has([data-option="${option}"])`;

inOneBuild((scenario, build) => {
  scenario("a smaller board says what would go, and can be undone", WIDE, async (you) => {
    const file = `format = 2
      name = "Ours"
      squares = 100
      ladders = [[3, 22], [30, 80]]
      [special]
      20 = "to 70"
      21 = "miss"
      [labels]
      5 = "Gate"
      50 = "Castle"
      [rules]
      start = 40`;
    await you.turnTo(linkTo(file), "Ours");
    const before = await you.version();
    await you.type("Rows", "6");
    await you.sees("#size-offer", "60 squares");
    await you.type("Columns", "6");
    await you.sees("#size-offer", "36 squares (6×6)");
    assert.deepEqual(await you.page.locator("#size-offer li").allTextContents(), [
      "Start on: 40",
      "Action on 20: to 70",
      "Jump from 30: up to 80",
      "Label on 50: “Castle”",
    ]);
    assert.deepEqual(await you.version(), before);

    await you.press("Remove 4 and shrink");
    await you.seesAnswer(meanOf("--board blank --size 6x6 --jump 3:22 --special 21:miss"));
    assert.deepEqual((await you.version()).board.labels, { 5: "Gate" });
    await you.press("Undo that");
    await you.sees("#board-contents", "100 squares");
    assert.deepEqual(await you.version(), before);
  });

  scenario("a new size loses no word or card unasked, and FINISH moves", WIDE, async (you) => {
    const labels = async () => JSON.stringify((await you.version()).board.labels);
    const losses = async () => (await you.page.locator("#size-offer li").allTextContents()).join();
    const file = 'name = "Ours"\nsquares = 30\n[labels]\n20 = "fish"\n25 = "cat"\n30 = "Home!"';
    await you.turnTo(linkTo(file), "Ours");
    await you.type("Squares", "40");
    await you.until(labels, '{"20":"fish","25":"cat","40":"Home!"}');
    await you.type("Squares", "26");
    await you.until(labels, '{"20":"fish","25":"cat","26":"Home!"}');
    await you.type("Squares", "20");
    await you.until(losses, /^Label on 20: “fish”,Label on 25: “cat”$/);
    await you.press("Remove 2 and shrink");
    await you.until(labels, '{"20":"Home!"}');

    await you.press("Open");
    await you.press("candy-land");
    await you.sees("#board-name", "candy-land");
    await you.type("Squares", "100");
    await you.until(losses, /^Die: to 104,Paint on 101/);
    await you.press("Remove 35 and shrink");
    await you.until(async () => (await you.version()).rules.die, /^next red:8,.*,to 96$/);
  });

  scenario("a colour that no longer fits takes only its own face", WIDE, async (you) => {
    const paint = "[paint]\nred = [70]\nblue = [20]";
    const rules = '[rules]\ndie = "1,2,next red 2,next blue"';
    await you.turnTo(linkTo(`name = "Ours"\nsquares = 100\n${paint}\n${rules}`), "Ours");
    await you.type("Squares", "50");
    await you.press("Remove 2 and shrink");
    await you.until(async () => (await you.version()).rules.die, "1,2,next blue");
  });

  scenario("a refused value and its reason outlast the card", WIDE, async (you) => {
    await you.click(19);
    await you.field("Action").fill("dance");
    await you.page.locator("h1").click();
    await you.sees("#refused", /Square 19, Action: “dance” was not used\. ./);
    await you.drag(12, 55);
    await you.sees("#board-contents", "10 ladders");
    await you.click(23);
    assert.equal(await you.field("Action").inputValue(), "");
    await you.press("Close");
    await you.press("Mend it");
    assert.equal(await you.field("Action").inputValue(), "dance");
    await you.sees("#inspector .problem", "dance");
    await you.type("Action", "miss");
    await you.seesAnswer(meanOf("--jump 12:55 --special 19:miss"));
    await you.press("Close");
    await you.seesNo("#refused .problem");
  });

  scenario("a refused rule outlasts other edits, until Escape", WIDE, async (you) => {
    await you.setRule("die", "d0");
    const reason = await you.sees("#rule-fields .problem", /./);
    await you.drag(12, 55);
    await you.seesAnswer(meanOf("--jump 12:55"));
    await you.sees("#rule-fields .problem", reason);
    assert.equal(await you.field("Die").inputValue(), "d0");
    await you.field("Die").press("Escape");
    assert.equal(await you.field("Die").inputValue(), "d6");
    await you.seesNo("#rule-fields .problem");
  });

  scenario("a refused rule is taken once its cause is mended", WIDE, async (you) => {
    await you.setRule("roll_again", "6");
    await you.setRule("die", "d4");
    await you.sees("#rule-fields .problem", "never rolls it");
    await you.sees("#rule-fields .problem", "Roll again on");
    await you.setRule("roll_again", "4");
    await you.seesAnswer(meanOf("--die d4 --roll-again 4"));
    await you.seesNo("#rule-fields .problem");
    await you.setRule("ladder_chance", "0,5");
    await you.seesAnswer(meanOf("--die d4 --roll-again 4 --ladder-chance 1/2"));
    await you.setRule("ladder_chance", "12,5%");
    await you.seesAnswer(meanOf("--die d4 --roll-again 4 --ladder-chance 1/8"));
  });

  scenario("neither an undo nor a change of players takes a refused rule", WIDE, async (you) => {
    await you.setRule("roll_again", "6");
    await you.setRule("die", "d4");
    await you.sees("#rule-fields .problem", "never rolls it");
    await you.press("Undo");
    await you.seesAnswer(meanOf(""));
    await you.press("More players");
    await you.press("More players");
    await you.seesAnswer(meanOf("--players 3"));
  });

  scenario("a refusal gives its reason only in the game that refused it", WIDE, async (you) => {
    await you.setRule("roll_again", "6");
    await you.setRule("die", "d4");
    await you.sees("#rule-fields .problem", "never rolls it");
    await you.press("Undo");
    await you.sees("#rule-fields .problem", /^The game has changed since/);
    await you.press("Redo");
    await you.sees("#rule-fields .problem", "never rolls it");
    await you.press("Undo");
    await you.press("Try it again");
    await you.seesAnswer(meanOf("--die d4"));
  });

  scenario("a refusal on a closed card follows the game", WIDE, async (you) => {
    await you.turnTo(linkTo('name = "Ours"\nsquares = 30'), "Ours");
    await you.click(19);
    await you.type("Jump to", "45");
    await you.page.locator("h1").click();
    await you.sees("#refused", "30");
    await you.type("Squares", "40");
    await you.sees("#refused", "40");
    await you.press("Undo");
    await you.sees("#refused", "has changed since");
    await you.seesNo(".problems .outline");
    await you.type("Squares", "50");
    await you.seesAnswer(meanOf("--board blank --size 50 --jump 19:45"));
    await you.seesNo("#refused .problem");
  });

  scenario("an undo that turns to another board ends a drag", WIDE, async (you) => {
    await you.turnTo(linkTo('name = "Ours"\nsquares = 100'), "Ours");
    await you.hold(12, 55);
    await you.keys("Control+z");
    await you.sees("#board-name", "classic");
    await you.page.mouse.up();
    await you.press("More players");
    await you.seesAnswer(meanOf("--players 2"));
  });

  scenario("the seconds that are typed for a design outlast other changes", WIDE, async (you) => {
    await you.follow(`#${await you.ask("link", { game: {}, seconds_per_turn: 10 })}`);
    await you.sees("#more", "minutes");
    await you.tab("Design");
    await you.page.locator("#design-unit").selectOption("minutes");
    await you.page.locator("#design-seconds").fill("30");
    await you.press("More players");
    await you.seesAnswer(meanOf("--players 2"));
    assert.equal(await you.page.locator("#design-seconds").inputValue(), "30");
  });

  scenario("Escape cancels what is being typed", WIDE, async (you) => {
    await you.click(19);
    await you.field("Action").fill("miss");
    await you.keys("Escape");
    await you.field("Die").fill("d8");
    await you.keys("Escape", "Tab");
    // Edits are made in order, so any that Escape had made would show in this answer.
    await you.press("More players");
    await you.seesAnswer(meanOf("--players 2"));
  });

  scenario("a button acts on what has just been typed", WIDE, async (you) => {
    await you.field("Die").fill("d8");
    await you.press("Share");
    await you.sees("#link-tools", "Copy");
    const { rules } = await you.ask("open_link", { link: await you.field("Link").inputValue() });
    assert.equal(rules.die, "d8");
    await you.press("Close");

    await you.tab("Compare");
    await you.click(28);
    await you.field("Label").fill("Lift");
    await you.page.getByRole("button", { name: "Remove the ladder" }).click({ delay: 300 });
    await you.seesAnswer(meanOf("--die d8 --without 28"));
    await you.click(19);
    await you.field("Action").fill("miss");
    await you.press("Pin this version");
    await you.sees(".version:last-child", meanOf("--die d8 --without 28 --special 19:miss"));

    await you.tab("Play");
    await you.field("Name of player 1").fill("Ada");
    // A slow press gives the page time to redraw the button under it.
    await you.page.locator("#moves button").click({ delay: 300 });
    await you.sees("#said", /Ada.*rolled/);
  });

  scenario("a button does not pass over a value that is refused", WIDE, async (you) => {
    await you.field("Die").fill("d0");
    await you.press("Share");
    await you.sees("#rule-fields .problem", /./);
    await you.seesNo("#share-dialog");
  });

  scenario("a message is put by its field or square, and names fields", WIDE, async (you) => {
    await you.field("Three in a row").selectOption("void");
    await you.sees(`${fieldOf("three_in_a_row")} .warning`, /./);

    await you.click(19);
    await you.type("Jump to", "140");
    await you.sees("#inspector .problem", "“Squares”");
    assert.equal(await you.page.locator(".problems .outline").count(), 1);
    await you.keys("Escape");
    await you.seesNo(".problems .outline");

    await you.tab("Design");
    await you.field("Counted in").selectOption("minutes");
    await you.page.locator("#design-seconds").fill("-1");
    await you.press("Find a board");
    await you.sees("#design-form .row:has(#design-seconds.at-fault) + .failure", /above 0/);
  });

  scenario("too many jumps for a design mark the larger count", WIDE, async (you) => {
    await you.tab("Design");
    await you.choose("As a new board");
    for (const [kind, count] of Object.entries({ ladders: "60", chutes: "70" })) {
      await you.page.locator(`#design-${kind}`).fill(count);
      await you.press("Find a board");
      await you.sees(`#design-form .row:has(#design-${kind}.at-fault) + .failure`, "do not fit");
    }
  });

  scenario("a hint is left out if it names an option with no field", WIDE, async (you) => {
    const texts = await you.page.evaluate(async () => {
      const { textOf } = await import("page/messages.js");
      const parts = [{ text: "too long" }];
      return ["max_turns", "roll_again"].map((option) =>
        textOf({ parts, hint: [{ text: "change " }, { option }] }),
      );
    });
    assert.deepEqual(texts, ["Too long.", "Too long; change “Roll again on”."]);
  });

  scenario("a board with no size is asked for one, from the grids that fit", WIDE, async (you) => {
    await you.drop("ours.csv", Buffer.from("from,to\n3,22\n47,4\n"));
    await you.sees("#open-dialog .row:has(#import-size) + .failure", /47.*How large/);
    await you.press("7 × 7");
    await you.press("Use this board");
    await you.seesAnswer(meanOf("--board blank --size 7x7 --jump 3:22 --jump 47:4"));
  });

  scenario("a size is not carried over to the next board", WIDE, async (you) => {
    await you.drop("ours.csv", Buffer.from("from,to\n3,22\n47,4\n"));
    await you.field("Size").fill("60");
    await you.sees("#guess", "60 squares");
    await you.field("Or bring your own").fill("squares = 30\nladders = [[3, 22]]");
    await you.sees("#guess", "30 squares");
    await you.field("Size").fill("40");
    await you.sees("#guess", "40 squares");
    await you.press("Close");
    await you.press("Open");
    assert.equal(await you.field("Size").inputValue(), "");
  });

  scenario("Open gives the real cause, and tells what it passed over", WIDE, async (you) => {
    const slip = 'squares = 30\nladders = [[3, 22]]\n[rules]\novershot = "bounce"';
    await you.drop("ours.toml", Buffer.from(slip));
    await you.sees("#open-dialog .problem", /ours\.toml, line 4: .*overshot/);
    await you.drop("ours.csv", Buffer.from("Miss Smith's class\nfrom,to\n3,22\n97,4\n"));
    await you.sees("#guess .warning", "Miss Smith");
  });

  // Only a server's answers can be held back.
  if (build !== "server") return;

  scenario("a drag goes on when what was typed before it becomes an edit", WIDE, async (you) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await you.page.route("**/answer", async (route) => {
      const { command, game } = route.request().postDataJSON();
      if (command === "game" && game.rules?.die === "d8") await released;
      await route.continue();
    });
    await you.field("Die").fill("d8");
    await you.hold(12, 55);
    await you.seesAnswer(meanOf("--jump 12:55"));
    release();
    await you.seesAnswer(meanOf("--die d8 --jump 12:55"));
    await you.page.mouse.up();
    await you.sees("#board-contents", "10 ladders");
  });
});
