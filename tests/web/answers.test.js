import assert from "node:assert/strict";
import { analysis, cli, inBothBuilds, inOneBuild, linkTo, meanOf, WIDE } from "./harness.js";

const percent = (chance, decimals) => `${(100 * chance).toFixed(decimals)}%`;

inBothBuilds((scenario) => {
  scenario("each topic has the command line's figures", WIDE, async (you) => {
    const { chutes, squares } = analysis();
    await you.tab("Understand");
    const chute = chutes.find(({ from }) => from === 87);
    await you.sees("tr[data-jump='87']", percent(chute.use_probability, 2));
    await you.sees("tr[data-jump='87']", `+${chute.effect.toFixed(2)}`);

    await you.choose("Turns left");
    // No turn begins on 1 or 4, where ladders start, so those are blank.
    const shown = [0, 2, 3, 5].map((square) => squares[square].turns_left.toFixed(1));
    await you.sees(".values", shown.join(""));
    await you.choose("Turn by turn");
    await you.field("Turn").fill("1");
    await you.sees(".values", /^(16\.7%){6}$/);

    await you.choose("The working");
    await you.sees("#topic", "fundamental matrix");

    await you.choose("Seats");
    await you.press("Add a player");
    await you.press("Count 10 seconds a turn");
    const { race, minutes } = analysis("--players 2 --seconds-per-turn 10");
    await you.sees("#topic", percent(race.win_probability[0], 2));
    await you.sees("#topic", minutes.median.toFixed(1));

    await you.choose("Choices");
    await you.press("Change the rules");
    await you.setRule("or_die", "d4");
    await you.tab("Understand");
    const letters = analysis("--or-die d4").squares.map(({ best_die }) => "AB"[best_die] ?? "");
    await you.sees(".values", letters.join(""));
    await you.choose("Landings");
    await you.sees("#key", /land/i);
  });

  scenario(
    "a simulation grows, and ends with the verdict",
    { ...WIDE, reducedMotion: null },
    async (you) => {
      await you.tab("Understand");
      await you.choose("Simulate");
      await you.field("Games to play").selectOption("1000");
      await you.page.evaluate(() => {
        const lead = document.getElementById("simulated-lead");
        window.counts = [];
        new MutationObserver(() => window.counts.push(lead.textContent.split(" ")[0])).observe(
          lead,
          { childList: true },
        );
      });
      await you.press("Roll the dice");
      await you.sees("#verdict", "Verdict");
      assert.deepEqual(await you.page.evaluate(() => window.counts), [
        "10",
        "30",
        "100",
        "300",
        "1,000",
      ]);
      const [, seed] = /Seed (\d+)/.exec(await you.sees("#simulated-lead", "Seed"));
      await you.sees("#simulated-lead", cli(`simulate --games 1000 --seed ${seed}`).split("\n")[0]);
    },
  );

  scenario(
    "a long job shows progress, is cancelled, and is never shown late",
    WIDE,
    async (you) => {
      // The exact game of four pieces that meet takes minutes.
      await (await you.rule("on_meet")).selectOption("bump");
      for (let players = 2; players <= 4; players++) await you.press("More players");
      await you.sees(".stepper", "4 players");
      await you.page.locator("#figures-status progress[value]").waitFor();
      assert.equal(await you.page.locator("#headline").getAttribute("aria-busy"), "true");

      await you.choose("Landings");
      await you.sees("#key", "Expected landings");
      await you.press("Cancel");
      await you.sees("#figures-status", "Cancelled");
      assert.equal(await you.page.locator("#answer").isVisible(), false);

      await you.press("Start again");
      await you.press("Fewer players");
      await you.press("Fewer players");
      await you.seesAnswer(meanOf("--on-meet bump --players 2"));
    },
  );

  scenario("an answer that comes after a newer one is dropped", WIDE, async (you) => {
    const order = await you.page.evaluate(async () => {
      const { Latest } = await import("page/engine.js");
      const latest = new Latest();
      const heard = [];
      const askAbout = (board) =>
        latest.run(
          async (ask) => heard.push((await ask("game", { game: { board } })).result.board.name),
          () => heard.push(`${board} failed`),
        );
      await Promise.all(["classic", "no such board", "tiny"].map(askAbout));
      return heard;
    });
    assert.deepEqual(order, ["tiny"]);
  });

  scenario("a request that is cancelled is not taken for a failure", WIDE, async (you) => {
    const reason = await you.page.evaluate(async () => {
      const { ask } = await import("page/engine.js");
      const controller = new AbortController();
      const answer = ask("glance", { game: { board: "classic" } }, { signal: controller.signal });
      controller.abort();
      return answer.catch((error) => `${error.name}: ${error.message}`);
    });
    assert.match(reason, /^AbortError/);
  });

  scenario("every jump of a crowded board has its row", WIDE, async (you) => {
    const ladders = Array.from({ length: 230 }, (_, place) => [2 * place + 1, 2 * place + 4]);
    await you.paste(JSON.stringify({ squares: 500, ladders }));
    await you.press("Use this board");
    await you.tab("Understand");
    await you.press("Show more (30 left)");
    await you.sees("#topic", "230: 459→462");
  });

  scenario("a pinned version stays beside later ones", WIDE, async (you) => {
    await you.tab("Compare");
    await you.press("Pin this version");
    await you.drag(12, 55);
    await you.sees(".version:first-child", meanOf("--jump 12:55"));
    await you.sees(".version:last-child", meanOf(""));
    await you.sees("#comparison > .scroller", /Now.*Pin A/);
    await you.sees("#chart", "Pin A");
    await you.press("Restore Pin A");
    await you.seesAnswer(meanOf(""));
  });

  scenario("a design has the length that was asked for", WIDE, async (you) => {
    const designed = async (length) => {
      await you.field("Length").fill(String(length));
      await you.press("Find a board");
      await you.press("Use this board");
      await you.page.locator("#designed").waitFor({ state: "hidden" });
      const { board } = await you.version();
      const { turns } = analysis(
        `--board blank ${board.jumps.map(([from, to]) => `--jump ${from}:${to}`).join(" ")}`,
      );
      assert.ok(Math.abs(turns.mean - length) <= 0.1, `${turns.mean} is not ${length}`);
      return board.jumps;
    };
    await you.tab("Design");
    await you.field("Counted in").selectOption("mean");
    const old = analysis().board.jumps.map(String);
    const added = (await designed(35)).filter((jump) => !old.includes(String(jump)));
    assert.equal(added.length, 1);
    await you.choose("As a new board");
    assert.equal((await designed(28)).length, 14);
  });

  scenario("a game is played to its end, with the chances that `odds` gives", WIDE, async (you) => {
    const squares = () =>
      you.page.locator(".piece").evaluateAll((all) => all.map((piece) => piece.dataset.square));
    await you.press("Open");
    await you.press("tiny");
    await you.seesAnswer(meanOf("--board tiny"));
    await you.tab("Play");
    await you.type("Name of player 1", "Ada");
    await you.press("Roll for Ada");
    await you.sees("#moves", "Roll for Blue");
    const [ada, blue] = await squares();
    const odds = JSON.parse(cli(`odds --board tiny --at ${blue},${ada} --format json`));
    await you.sees("#standings li:first-child", percent(odds.win_probability[1], 1));

    await you.press("Take back");
    await you.until(squares, /^0,0$/);
    while (!(await you.sees("#moves", /./)).includes("Play again")) {
      await you.page
        .locator("#moves button", { hasText: "Roll" })
        .click({ timeout: 500 })
        .catch(() => {});
    }
    assert.ok((await squares()).includes("9"));
    await you.sees("#said", /win/);
  });

  scenario(
    "a player chooses a die, and whether to climb",
    { ...WIDE, reducedMotion: null },
    async (you) => {
      const game = {
        board: "blank",
        jumps: [[1, 38]],
        rules: { die: "d1", or_die: ["d2"], optional_ladders: true },
      };
      await you.open(`#${await you.ask("link", { game })}`);
      await you.tab("Play");
      await you.page.locator("#moves button").first().click();
      await you.press("Stay");
      await you.sees("#standings li:first-child", /on 1\D*\d/);
      await you.sees("#standings .next", /^2/);
      await you.page.locator("#moves button").first().click();
      await you.press("Climb (best)");
      await you.sees("#standings li:nth-child(2)", "on 38");
    },
  );
});

inOneBuild((scenario) => {
  scenario("Compare says what differs, and nothing else", WIDE, async (you) => {
    await you.tab("Compare");
    await you.press("Pin this version");
    await you.sees("#differences", "Nothing differs");
    await you.drag(84, 57);
    await you.sees("#differences", "Jump from 28");
    await you.tab("Edit");
    await you.setRule("die", "d8");
    await you.tab("Compare");
    await you.sees("#differences tbody", /^Died8d6Jump from 28up to 57up to 84$/);
  });

  scenario("Compare tells why a version is refused, in the page's words", WIDE, async (you) => {
    const game = { board: "blank", size: 9000, rules: { on_meet: "bump" } };
    await you.open(`#${await you.ask("link", { game, players: 3 })}`);
    await you.tab("Compare");
    await you.press("Pin this version");
    const told = await you.sees("#comparison > p.text >> nth=0", "Now is refused: ");
    assert.doesNotMatch(told, /`/);
  });

  scenario("a simulation outlasts other tabs, an undo and a reload", WIDE, async (you) => {
    await you.tab("Understand");
    await you.choose("Simulate");
    await you.field("Games to play").selectOption({ label: "1 million games" });
    await you.press("Roll the dice");
    await you.sees("#verdict", "Verdict");
    const lead = await you.sees("#simulated-lead", /^1,000,000 /);
    await you.tab("Edit");
    await you.type("Name", "Ours");
    await you.tab("Understand");
    await you.sees("#simulated-lead", lead);
    await you.drag(12, 55);
    await you.seesNo("#simulated");
    await you.press("Undo");
    await you.sees("#simulated-lead", lead);
    await you.page.reload();
    await you.sees("#simulated-lead", lead);
    assert.match(String((await you.download("Save the figures")).bytes), /^1,000,000 .*Verdict/s);
  });

  scenario("a saved simulation has the board's present name", WIDE, async (you) => {
    await you.tab("Understand");
    await you.choose("Simulate");
    await you.field("Games to play").selectOption("1000");
    await you.press("Roll the dice");
    const before = String((await you.download("Save the figures")).bytes);
    await you.tab("Edit");
    await you.type("Name", "Our own");
    await you.tab("Understand");
    const after = String((await you.download("Save the figures")).bytes);
    assert.equal(after, before.replace("classic:", "Our own:"));
  });

  scenario("five who bump are simulated, and their games are saved", WIDE, async (you) => {
    const game = { rules: { on_meet: "bump" } };
    await you.tab("Understand");
    await you.choose("Simulate");
    await you.field("Games to play").selectOption("1000");
    await you.tab("Edit");
    await you.follow(`#${await you.ask("link", { game, players: 5, seconds_per_turn: 10 })}`);
    await you.sees("#figures-status", "5 pieces that meet are too many for exact figures");
    await you.press("Simulate it");
    await you.sees("#verdict", "Verdict");
    const [, seed] = /Seed (\d+)/.exec(await you.sees("#simulated-lead", "Seed"));
    const printed = cli(`simulate --on-meet bump --players 5 --games 1000 --seed ${seed}`);
    await you.sees("#simulated-lead", printed.split("\n")[0]);
    await you.sees("#simulated-lead", "At 10 seconds a turn, half of games are won");
    const games = String((await you.download("Save every game of one player alone")).bytes);
    assert.equal(games.trim().split("\n").length, 1 + 1000);
    await you.type("Seconds a turn", "30");
    await you.seesNo("#simulated");
  });

  scenario("a design is taken down when its question changes", WIDE, async (you) => {
    await you.tab("Design");
    await you.field("Counted in").selectOption("mean");
    await you.field("Length").fill("39.2");
    await you.press("Find a board");
    await you.sees("#designed", /39\.2/);
    await you.field("Length").fill("20");
    await you.seesNo("#designed");
  });

  scenario("square 0 is the start only if pieces begin there", WIDE, async (you) => {
    await you.tab("Understand");
    await you.choose("Turns left");
    await you.sees("#figure-overlay .numbers", /^Start1/);
    await you.turnTo(linkTo("name = 'Late'\nsquares = 12\n[rules]\nstart = 5"), "Late");
    await you.sees("#figure-overlay .numbers", /^01/);
  });

  scenario("a bar of several turns is read out as their average", WIDE, async (you) => {
    const file = "name = 'Slow'\nsquares = 4\n[rules]\ndie = '0:999,1'";
    await you.turnTo(linkTo(file), "Slow");
    await you.seesAnswer("4,000.00");
    await you.page.locator("#chart .canvas").hover();
    await you.sees("#chart .readout", /on the average turn from [\d,]+ to [\d,]+/);
  });

  scenario("a board that meets the target is not edited", WIDE, async (you) => {
    await you.tab("Design");
    await you.field("Counted in").selectOption("mean");
    await you.field("Length").fill(analysis().turns.mean.toFixed(1));
    await you.press("Find a board");
    await you.sees("#designed", /39\.2/);
    await you.seesNo("#designed button");
  });
});
