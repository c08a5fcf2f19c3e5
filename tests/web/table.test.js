// The answers are about the game that several players have on the table.

import assert from "node:assert/strict";
import { analysis, cli, inOneBuild, linkTo, PHONE, WIDE } from "./harness.js";

const percent = (chance, decimals) => `${(100 * chance).toFixed(decimals)}%`;

async function sitDown(you, game, table) {
  await you.open(`#${await you.ask("link", { game, ...table })}`);
}

function seesSquares(you, squares) {
  return you.sees("#standings .square", new RegExp(`^on ${squares.join("\non ")}$`));
}

inOneBuild((scenario) => {
  scenario("a head start is found for any seat, and played from", PHONE, async (you) => {
    const odds = JSON.parse(cli("odds --board mini --players 3 --head-start 0.5 --format json"));
    const [square] = odds.at;
    await sitDown(you, { board: "mini" }, { players: 3 });
    await you.tab("Play");
    await you.type("Name of player 2", "<Ada>");
    await you.page.getByText("Give someone a head start").click();
    await you.field("Who gets the head start").selectOption("<Ada>");
    await you.field("Chance to win, in percent").fill("50");
    await you.press("Find the square");
    await you.sees("#head-start-found", `50.00%, <Ada> should begin on square ${square}.`);
    await you.sees("#head-start-found", `Red0${percent(odds.win_probability[2], 2)}`);

    await you.press("Play from these squares");
    await seesSquares(you, [0, square, 0]);
    const boardTop = async () => (await you.page.locator("#board").boundingBox()).y >= 0;
    await you.until(boardTop, true);
    await you.choose("4");
    await you.press("Back to the last game");
    await seesSquares(you, [0, square, 0]);
    const [ada, green, red] = odds.win_probability.map((chance) => percent(chance, 1));
    await you.sees("#standings b", [red, ada, green].join("\n"));
    await you.press("Roll for <Ada>");
    await you.sees("#moves", "Roll for Green");
    await you.page.reload();
    await you.sees("#moves", "Roll for Green");
    await you.press("New game");
    await seesSquares(you, [0, square, 0]);
    await you.press("New game with no head start");
    await seesSquares(you, [0, 0, 0]);
    await you.sees("#moves", "Roll for Red");
  });

  scenario("the winner is not hidden by the buttons", PHONE, async (you) => {
    await you.page.setViewportSize({ width: 375, height: 667 });
    await sitDown(you, { board: "mini", rules: { die: "42:1" } }, {});
    await you.tab("Play");
    await you.press("Roll for Red");
    await you.sees(".verdict", "Red wins");
    const box = (selector) => you.page.locator(selector).first().boundingBox();
    await you.until(async () => {
      const [winner, buttons] = [await box(".verdict > *"), await box("#moves")];
      return winner.y + winner.height <= buttons.y;
    }, true);
  });

  scenario("a decimal comma is a decimal point, or is refused", WIDE, async (you) => {
    await you.tab("Design");
    await you.field("Counted in").selectOption("mean");
    await you.field("Length").clear();
    await you.field("Length").pressSequentially("1,500");
    await you.press("Find a board");
    await you.sees(".row:has(#design-length.at-fault) + .failure", "Write 1500 or 1.5");

    await you.tab("Play");
    await you.page.getByText("Give someone a head start").click();
    await you.field("Chance to win, in percent").clear();
    await you.field("Chance to win, in percent").pressSequentially("7,5");
    await you.press("Find the square");
    await you.sees("#head-start-found", "7.50%");
    await you.field("Chance to win, in percent").fill("66,667");
    await you.press("Find the square");
    await you.sees("#head-start-found", "66.67%");
    await you.field("Chance to win, in percent").fill("101");
    await you.press("Find the square");
    await you.sees("#head-start .failure", "up to 100");
    await you.field("Chance to win, in percent").fill("50%");
    await you.press("Find the square");
    await you.sees("#head-start .failure", "the number alone");
  });

  scenario("a head start's refusal is not hidden by the buttons", PHONE, async (you) => {
    await sitDown(you, { board: "mini" }, { players: 2 });
    await you.tab("Play");
    await you.page.getByText("Give someone a head start").click();
    await you.field("Chance to win, in percent").fill("101");
    await you.page.locator("#head-start-form").evaluate((form) => form.scrollIntoView(false));
    await you.press("Find the square");
    await you.sees("#head-start .failure", "up to 100");
    const box = (selector) => you.page.locator(selector).boundingBox();
    await you.until(async () => {
      const [failure, buttons] = [await box("#head-start .failure"), await box("#moves")];
      return failure.y + failure.height <= buttons.y;
    }, true);
  });

  scenario("a head start says when it is for fewer players", WIDE, async (you) => {
    await sitDown(you, { board: "mini" }, { players: 5 });
    await you.tab("Play");
    await you.page.getByText("Give someone a head start").click();
    await you.press("Find the square");
    await you.sees("#head-start-found", "for the 4 seats here, and not for your 5 players");
  });

  scenario("Undo brings back a head start that an edit ended", WIDE, async (you) => {
    const [square] = JSON.parse(cli("odds --head-start 0.7 --format json")).at;
    await you.tab("Play");
    await you.page.getByText("Give someone a head start").click();
    await you.field("Chance to win, in percent").fill("70");
    await you.press("Find the square");
    await you.press("Play from these squares");
    await seesSquares(you, [square, 0]);
    await you.tab("Edit");
    await you.type("Squares", "110");
    await you.tab("Play");
    await seesSquares(you, [0, 0]);
    await you.press("Undo");
    await seesSquares(you, [square, 0]);
  });

  scenario("the game after a head start has the players under the chart", WIDE, async (you) => {
    await you.tab("Play");
    await you.page.getByText("Give someone a head start").click();
    await you.press("Find the square");
    await you.press("Play from these squares");
    await you.page.evaluate(async () => {
      const { edit } = await import("page/store.js");
      await edit(() => ({ players: 3 }));
    });
    await you.press("New game");
    await you.press("New game with no head start");
    await seesSquares(you, [0, 0, 0]);
  });

  scenario("two boards with the same jumps have a game each", WIDE, async (you) => {
    const named = (name) => linkTo(`name = '${name}'\nsquares = 30\nladders = [[9, 22]]`);
    await you.turnTo(named("Class 1"), "Class 1");
    await you.tab("Play");
    await you.press("Roll for Red");
    await you.sees("#moves", "Roll for Blue");
    await you.turnTo(named("Class 2"), "Class 2");
    await seesSquares(you, [0, 0]);
    await you.press("Undo");
    await you.sees("#moves", "Roll for Blue");
  });

  scenario("a new design has the name that its proposal shows", WIDE, async (you) => {
    await you.turnTo(linkTo("name = 'Party'\nsquares = 100"), "Party");
    await you.tab("Design");
    await you.field("Counted in").selectOption("mean");
    await you.field("Length").fill("30");
    await you.choose("As a new board");
    await you.press("Find a board");
    await you.sees("#designed", "Party: 100 squares");
    await you.press("Use this board");
    await you.until(async () => String((await you.version()).board.jumps.length), "14");
    await you.sees("#board-name", "Party");
  });

  scenario("a head start is not offered once the players change", WIDE, async (you) => {
    await you.tab("Play");
    await you.page.getByText("Give someone a head start").click();
    await you.press("Find the square");
    await you.sees("#head-start-found", "Red should begin");
    await you.choose("3");
    await you.seesNo("#head-start-found");
    await you.choose("1");
    await you.seesNo("#head-start");
  });

  scenario("a design is not used over what was typed as it was pressed", PHONE, async (you) => {
    await sitDown(you, { board: "mini" }, { players: 1 });
    await you.tab("Design");
    await you.field("Length").fill("3");
    await you.press("Find a board");
    await you.sees("#designed", "Use this board");
    const before = await you.version();
    await you.page.locator("#table input").fill("30");
    await you.press("Use this board");
    await you.seesNo("#designed");
    await you.press("More players");
    await you.until(async () => (await you.version()).players, 2);
    const { board, seconds_per_turn } = await you.version();
    assert.deepEqual([board, seconds_per_turn], [before.board, 30]);
  });

  scenario("a design meets its deadline, in the command's minutes", PHONE, async (you) => {
    await sitDown(you, { board: "mini" }, { players: 3 });
    await you.tab("Design");
    await you.sees("#panel-design h2", "Done within how many minutes?");
    await you.sees("#design-until", "one of 3 players");
    await you.field("Length").fill("8");
    await you.press("Find a board");
    const offered = await you.sees("#designed", "Someone wins within 8 minutes");
    await you.press("Use this board");
    await you.seesNo("#designed");

    const { board } = await you.version();
    const jumps = board.jumps.map(([from, to]) => `--jump ${from}:${to}`).join(" ");
    const flags = `--board blank --size ${board.squares} ${jumps} --players 3 --seconds-per-turn 10`;
    const { minutes } = analysis(flags);
    assert.ok(minutes.quantiles["0.95"] <= 8, JSON.stringify(minutes));
    assert.ok(offered.includes(`${minutes.mean.toFixed(2)} minutes on average`), offered);
    const printed = cli(`analyze ${flags}`).replace(/\s+/g, " ");
    const [firstWin, allHome] = printed.match(
      /(At 10 seconds a turn, h|H)alf of games[^.]*minutes\./g,
    );
    assert.match(allHome, /everyone home/);
    assert.ok(offered.includes(`${firstWin} ${allHome}`), offered);
    await you.sees("#more", `${firstWin} ${allHome}`);
  });

  scenario("two play to win, and three the quickest way", WIDE, async (you) => {
    const { race } = analysis("--board mini --or-die d4 --players 2");
    await sitDown(you, { board: "mini", rules: { or_die: ["d4"] } }, { players: 2 });
    await you.seesAnswer(`${race.rounds.mean.toFixed(2)} rounds`);
    await you.sees("#more", "Both play to win");
    await you.tab("Understand");
    await you.choose("Choices");
    await you.sees("#topic", `wins ${percent(race.best_against_random[0], 1)} of games`);
    await you.sees("#key", "quickest die for one player alone");
    await you.tab("Play");
    await you.sees("#moves", "(best)");
    await you.sees("#standings li:first-child", percent(race.win_probability[0], 1));
    await you.choose("3");
    await you.sees("#moves", "(quickest)");

    await you.tab("Design");
    await you.press("Find a board");
    await you.sees("#designed", "These figures are for quickest play");

    await you.tab("Understand");
    await you.press("More players");
    await you.sees("#more", "All play the quickest way");
    await you.sees("#topic[aria-busy=false]", /^What follows is for one player alone.*quickest/);
    assert.doesNotMatch(await you.page.locator("main").innerText(), /best/i);
  });

  scenario("with several players, each figure says whose it is", WIDE, async (you) => {
    await sitDown(you, { board: "mini" }, { players: 3, seconds_per_turn: 10 });
    await you.sees("#answer", "until someone wins");
    await you.sees("#chart figcaption", "Rounds until someone wins");
    await you.page.locator("#chart .canvas").hover();
    await you.sees("#chart figcaption", "are won on round");
    for (const heat of ["Landings", "Turns left", "Turn by turn"]) {
      await you.choose(heat);
      await you.sees("#key", "one player alone");
      await you.choose("Plain");
      await you.seesNo("#key b");
    }
    await you.hold(...(await you.version()).board.jumps[0]);
    await you.sees("#key", "Change in turns for one player alone");
    await you.keys("Escape");
    await you.page.mouse.up();

    await you.tab("Compare");
    await you.press("Pin this version");
    await you.sees(".version:last-child", "until someone wins");
    const { minutes } = analysis("--board mini --players 3 --seconds-per-turn 10");
    const both = [minutes, minutes.all_finish].map(({ mean }) => mean.toFixed(1));
    await you.sees("#comparison > .scroller", "MinutesAll home");
    await you.sees("#comparison > .scroller", both.join(""));
  });
});
