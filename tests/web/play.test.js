import assert from "node:assert/strict";
import { inOneBuild, WIDE } from "./harness.js";

/** With this die, each piece goes one square a turn. */
const plodding = (more = {}) => ({ board: "blank", ...more, rules: { die: "d1", ...more.rules } });

async function begin(you, game) {
  await you.turnTo(`#${await you.ask("link", { game })}`, /^(?!classic$)/);
  await you.tab("Play");
}

function seesPieces(you, ...squares) {
  const pieces = you.page.locator(".piece");
  const read = () => pieces.evaluateAll((all) => `[${all.map((piece) => piece.dataset.square)}]`);
  return you.until(read, `[${squares}]`);
}

async function rollFor(you, ...names) {
  for (const name of names) await you.press(`Roll for ${name}`);
}

inOneBuild((scenario) => {
  scenario("only a change to the game starts a new one, and undo goes back", WIDE, async (you) => {
    await begin(you, plodding());
    await rollFor(you, "Red", "Blue", "Red");
    await seesPieces(you, 2, 1);
    await you.tab("Edit");
    await you.type("Name", "Ours");
    await you.click(5);
    await you.type("Label", "Gate");
    await you.tab("Play");
    await seesPieces(you, 2, 1);

    await you.tab("Edit");
    await you.drag(12, 55);
    await you.sees("#board-contents", "1 ladder");
    await you.tab("Play");
    await you.sees("#toast p", "a new one");
    await rollFor(you, "Red");
    await seesPieces(you, 1, 0);
    await you.press("Undo");
    await seesPieces(you, 2, 1);
  });

  scenario("Undo does not return to a game that was given up", WIDE, async (you) => {
    await begin(you, plodding());
    await rollFor(you, "Red", "Blue", "Red");
    await seesPieces(you, 2, 1);
    await you.press("New game");
    await you.tab("Edit");
    await you.setRule("die", "2,2");
    await you.tab("Play");
    await rollFor(you, "Red");
    await seesPieces(you, 2, 0);
    await you.press("Undo");
    await seesPieces(you, 0, 0);
    await you.press("Back to the last game");
    await seesPieces(you, 2, 1);
  });

  scenario("a game follows the number of players until it has begun", WIDE, async (you) => {
    await begin(you, plodding());
    await seesPieces(you, 0, 0);
    const addPlayers = async (count) => {
      await you.tab("Edit");
      for (let added = 0; added < count; added++) await you.press("More players");
      await you.tab("Play");
    };
    await addPlayers(2);
    await seesPieces(you, 0, 0, 0);
    await rollFor(you, "Red");
    await seesPieces(you, 1, 0, 0);
    await addPlayers(1);
    await seesPieces(you, 1, 0, 0);
    await you.press("New game");
    await seesPieces(you, 0, 0, 0, 0);
  });

  scenario("paint starts a new game only if a face names its colour", WIDE, async (you) => {
    await begin(you, plodding({ paint: { red: [10, 100] }, rules: { die: "next red" } }));
    await you.press("Draw for Red");
    await seesPieces(you, 10, 0);
    await you.tab("Edit");
    await you.page.getByText("Paint squares").click();
    for (const [colour, square, pieces] of [
      ["blue", 55, [10, 0]],
      ["red", 56, [0, 0]],
    ]) {
      await you.tab("Edit");
      await you.press(colour);
      await you.click(square);
      await you.sees("#spoken", `Square ${square}: ${colour}`);
      await you.tab("Play");
      await seesPieces(you, ...pieces);
    }
  });

  scenario("a game stays with a board that came in twice, or is renamed", WIDE, async (you) => {
    const ours = plodding({ board: { name: "Ours", squares: 30 } });
    const visit = async (game, name) => you.turnTo(`#${await you.ask("link", { game })}`, name);
    const comeBack = async (board, name, meanwhile) => {
      await visit({ board }, board);
      await you.press("Open");
      await meanwhile?.();
      await you.page.locator("#my-boards").getByText(name, { exact: true }).click();
      await you.sees("#board-name", name);
      await you.tab("Play");
      await seesPieces(you, 1, 0);
    };
    await begin(you, ours);
    await visit({ board: "tiny" }, "tiny");
    await visit(ours, "Ours");
    await you.tab("Play");
    await rollFor(you, "Red");
    await seesPieces(you, 1, 0);
    await comeBack("mini", "Ours");
    await comeBack("classic", "Class 4", async () => {
      await you.press("Rename Ours");
      await you.type("New name", "Class 4");
    });
  });

  scenario("a game that is left can be gone back to", WIDE, async (you) => {
    await begin(you, plodding({ size: "2" }));
    await rollFor(you, "Red", "Blue");
    await seesPieces(you, 1, 1);
    for (const leave of [() => you.press("New game"), () => you.choose("3")]) {
      await leave();
      await you.sees("#standings li:first-child", "on 0");
      await you.press("Back to the last game");
      await seesPieces(you, 1, 1);
    }
    await rollFor(you, "Red");
    await you.press("Play again");
    await seesPieces(you, 0, 0);
    await you.press("Back to the last game");
    await seesPieces(you, 2, 1);
  });

  scenario(
    "the story tells of labels and bounces, and of no miss that is blocked",
    WIDE,
    async (you) => {
      const board = { squares: 5, jumps: [[4, 5]], special: { 3: "miss" }, labels: { 3: "Inn" } };
      await begin(you, { board, rules: { die: "3,3", overshoot: "bounce", on_meet: "block" } });
      await rollFor(you, "Red");
      await you.sees("#said", /Red.*Inn.*miss/);
      await rollFor(you, "Blue");
      const [, blueSentences] = /^(Blue.*?)Red, turn/.exec(await you.sees("#said", /^Blue/));
      assert.doesNotMatch(blueSentences, /miss/);
      await rollFor(you, "Blue", "Red");
      await you.sees("#said", /past 5 and back to 4/);
    },
  );

  scenario("Take back undoes one roll, even one that is not finished", WIDE, async (you) => {
    const rules = { optional_ladders: true };
    await begin(you, plodding({ jumps: [[2, 38]], rules }));
    await rollFor(you, "Red", "Blue", "Red");
    await you.sees("#moves", "Climb");
    await you.press("Take back");
    await you.sees("#moves", "Roll for Red");
    await seesPieces(you, 1, 1);

    // Both are pressed before the engine can answer the first.
    await you.page.evaluate(() => {
      document.querySelector("#moves button").click();
      document.getElementById("take-back").click();
    });
    await you.seesNo("#match[aria-busy=true]");
    assert.equal(await you.sees("#moves", "Roll"), "Roll for Red");
    await seesPieces(you, 1, 1);
  });
});
