// A student's own games, checked on the page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { inBothBuilds, linkTo, ROOT, WIDE } from "./harness.js";

/** The board of the games in tests/inputs/games. */
const BOARD = `name = "set"
squares = 42
jumps = [[1, 23], [9, 27], [16, 6], [20, 31], [30, 18], [33, 41], [35, 24], [40, 26]]`;

const games = (name) => readFile(`${ROOT}tests/inputs/games/${name}`);

inBothBuilds((scenario) => {
  scenario("games that are dropped or pasted get a verdict and a chart", WIDE, async (you) => {
    await you.turnTo(linkTo(BOARD), "set");
    await you.tab("Understand");
    await you.choose("Check");
    await you.drop("mine.csv", await games("past-the-goal.csv"));
    await you.sees("#checked", "lets a roll past the goal win");
    const chart = await you.download("Save the chart");
    assert.match(String(chart.bytes), /overshoot=win/);

    await you.paste(String(await games("right.txt")));
    await you.sees("#checked", "These 4,000 games agree");
    await you.seesNo("dialog[open]");

    // The verdict follows the game.
    await you.turnTo(linkTo(`name = "bare"\nsquares = 42\njumps = []`), "bare");
    await you.sees("#checked", "These 4,000 games differ");

    await you.field("The games of your own program").fill("12\n<b>NA</b>\n15\n20");
    await you.sees("#checked [role=alert]", "line 2: `<b>NA</b>`");

    await you.paste(`chutes.html${linkTo(BOARD)}`);
    await you.press("Use this board");
    await you.sees("#board-name", "set");

    await you.choose("Jumps");
    await you.paste("squares = 30\nladders = [[3, 12]]");
    await you.sees("#guess", "30 squares");
  });
});
