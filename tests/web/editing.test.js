import assert from "node:assert/strict";
import { analysis, inBothBuilds, meanOf, PHONE, WIDE } from "./harness.js";

const classic = meanOf("");

inBothBuilds((scenario) => {
  scenario(
    "the figures and the shades follow a drag, and undo takes it back",
    WIDE,
    async (you) => {
      await you.seesAnswer(classic);
      await you.hold(12, 55);
      await you.seesAnswer(meanOf("--jump 12:55"));
      const saved = analysis().turns.mean - analysis("--jump 12:55").turns.mean;
      await you.sees("#change", `${saved.toFixed(2)} turns shorter`);
      await you.sees("#chart", "Before");
      await you.sees(".values", `−${saved.toFixed(1)}`);

      await you.moveTo(3);
      await you.seesAnswer(meanOf("--jump 12:3"));
      await you.page.mouse.up();
      await you.sees("#board-contents", "11 chutes");
      await you.press("Undo");
      await you.seesAnswer(classic);
      await you.keys("Control+Shift+Z");
      await you.seesAnswer(meanOf("--jump 12:3"));
    },
  );

  scenario("either end of a jump moves, and a jump is removed", WIDE, async (you) => {
    await you.drag(84, 57);
    await you.seesAnswer(meanOf("--without 28 --jump 28:57"));
    await you.drag(28, 29);
    await you.sees("#spoken", "Placed the ladder 29 → 57");
    await you.seesAnswer(meanOf("--without 28 --jump 29:57"));
    await you.click(57);
    await you.press("Remove the ladder 29 → 57");
    await you.seesAnswer(meanOf("--without 28"));
  });

  scenario("a bad edit is explained in place, and loses nothing", WIDE, async (you) => {
    await you.drag(28, 16);
    await you.sees(".tip.refused", /16.*Nothing was changed/);
    await you.seesAnswer(classic);

    await you.setRule("die", "d0");
    await you.sees("#rule-fields .problem", /d0|face|side/);
    assert.equal(await (await you.rule("die")).inputValue(), "d0");

    await you.click(19);
    await you.type("Action", "dance");
    await you.sees("#inspector .problem", "dance");
    assert.equal(await you.page.locator("#undo").getAttribute("aria-disabled"), "true");
  });

  scenario("actions, rules, players and size change the game", WIDE, async (you) => {
    await you.click(19);
    await you.type("Action", "miss 2");
    await you.type("Label", "Inn");
    await you.sees("#artwork > svg", "Inn");
    await you.press("Close");
    await (await you.rule("overshoot")).selectOption("bounce");
    await you.setRule("roll_again", "6");
    await you.press("More players");
    const flags = "--overshoot bounce --roll-again 6 --players 2 --special";
    await you.seesAnswer(meanOf(flags, "19:miss 2"));
    await you.type("Rows", "12");
    await you.seesAnswer(meanOf(`--size 12x10 ${flags}`, "19:miss 2"));

    await you.type("Rows", "2");
    await you.press("Remove 17 and shrink");
    await you.seesAnswer(
      meanOf(`--board blank --size 20 --jump 4:14 --jump 16:6 ${flags}`, "19:miss 2"),
    );
  });

  scenario("a large board is zoomed, and edited up close", WIDE, async (you) => {
    const large = "--size 2500";
    await you.type("Squares", "2500");
    await you.seesAnswer(meanOf(large));
    await you.sees("#zoom", /./);
    assert.equal(await you.page.locator(".numbers text").count(), 0, "too small to read");

    await you.page.locator("#board").focus();
    await you.keys("End", "+", "+");
    await you.sees(".numbers", "2500");
    await you.drag(2495, 2398);
    await you.seesAnswer(meanOf(`${large} --jump 2495:2398`));

    // A drag that rests at the edge scrolls to squares that were out of sight.
    await you.hold(2490, 2390);
    const view = await you.page.locator("#viewport").boundingBox();
    await you.page.mouse.move(view.x + view.width / 2, view.y + view.height - 6);
    await you.sees("#spoken", /Chute 2490 → 1?\d?\d\./);
    await you.keys("Escape");
    await you.page.mouse.up();

    await you.press("Zoom out");
    await you.press("Zoom out");
    await you.until(() => you.page.locator(".numbers text").count(), /^0$/);
  });

  scenario("a finger edits at 375 px", PHONE, async (you) => {
    await you.seesAnswer(classic);
    const touch = await you.finger();
    const target = await you.spot(55);
    await touch("touchStart", await you.spot(12));
    await you.sees("#spoken", "A new jump from 12");
    await touch("touchMove", await you.spot(33));
    await touch("touchMove", target);
    await you.seesAnswer(meanOf("--jump 12:55"));
    assert.deepEqual(await you.spot(55), target, "the board stays under the finger");
    await touch("touchEnd");
    await you.sees("#board-contents", "10 ladders");

    const { x, y } = await you.spot(12);
    await you.page.touchscreen.tap(x, y);
    await you.page.getByRole("button", { name: "Remove the ladder 12 → 55" }).tap();
    await you.seesAnswer(classic);
  });

  scenario("the keyboard alone edits and plays", WIDE, async (you) => {
    const tabTo = async (selector, key = "Tab") => {
      for (let presses = 0; presses < 40; presses++) {
        await you.keys(key);
        if (await you.page.evaluate((wanted) => document.activeElement.matches(wanted), selector))
          return;
      }
      assert.fail(`Tab never reaches ${selector}`);
    };
    await tabTo("#board");
    await you.keys("ArrowRight", "Space", "ArrowUp", "ArrowUp");
    await you.seesAnswer(meanOf("--jump 2:22"));
    await you.keys("Escape");
    await you.sees("#spoken", "Nothing was changed");
    await you.seesAnswer(classic);
    await you.keys("Space", "ArrowUp", "Enter");
    await you.sees("#spoken", "Placed the ladder 22 → 39");
    await you.seesAnswer(meanOf("--jump 22:39"));
    await you.keys("Delete");
    await you.sees("#spoken", "Removed the ladder 22 → 39");
    await you.sees("[role=status] #answer", classic);

    // A card that the focus has left must not hide the cursor.
    await you.keys("Enter");
    await tabTo("#board", "Shift+Tab");
    await you.keys("ArrowLeft");
    await you.seesNo("#inspector");
    await you.keys("ArrowRight", "Enter");
    await tabTo("#inspector .pair + .field input");
    await you.page.keyboard.type("again\n");
    await you.seesAnswer(meanOf("--special 39:again"));
    await you.keys("Escape", "Control+Z");
    await you.seesAnswer(classic);

    await tabTo("[role=tab]");
    await you.keys("End");
    await you.sees("#moves", "Roll for Red");
    await you.keys("Tab", "Enter");
    await you.sees("#moves", "Roll for Blue");
    await you.keys("Space");
    await you.sees("#said", /Blue/);
  });
});
