import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cli, inBothBuilds, inOneBuild, linkTo, meanOf, WIDE } from "./harness.js";

const pinned = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8"));

/** Records as the first release with a shelf wrote them. They must open in every later one. */
const FORMAT_1 = pinned("shelf-1.json");
const FORMAT_1_FULL = pinned("shelf-1-full.json");
const FORMAT_1_FLAGS =
  "--board blank --size 5x6 --jump 3:22 --jump 27:1 --special 9:miss --chain follow " +
  "--chute-chance 1/2 --die d4 --overshoot bounce --roll-again 4 --start 1 --players 3";

const small = (name) => linkTo(`name = '${name}'\nsquares = 30\nladders = [[3, 22]]`);

const records = (you) =>
  you.page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith("chutes-board:"))
      .map(([, text]) => JSON.parse(text)),
  );

const store = (you, key, record) =>
  you.page.evaluate((entry) => localStorage.setItem(...entry), [key, JSON.stringify(record)]);

const openFromShelf = (you, name) =>
  you.page.locator("#my-boards").getByText(name, { exact: true }).click();

/** Waits until the open list has just these boards, in any order. */
function seesShelf(you, ...names) {
  const listed = async () => (await you.page.locator("#my-boards b").allTextContents()).sort();
  return you.until(async () => `[${await listed()}]`, `[${names.sort()}]`);
}

/** Waits until the shelf has just these boards, each as its name and its count of jumps. */
function seesKept(you, ...boards) {
  const brief = ({ board }) => `${board.name}: ${board.jumps.length}`;
  return you.until(async () => `[${(await records(you)).map(brief).sort()}]`, `[${boards}]`);
}

/** Saves after each step, as happens when the steps are slow. */
const travel = (you, ...steps) =>
  you.page.evaluate(async (steps) => {
    const { travel, settled } = await import("page/store.js");
    const { saveNow } = await import("page/autosave.js");
    for (const step of steps) {
      travel(step);
      await settled();
      saveNow();
    }
  }, steps);

const undoAll = (you) => travel(you, ...Array(8).fill(-1));

inBothBuilds((scenario) => {
  scenario("a board is still there after its tab is closed", WIDE, async (you) => {
    await you.drag(12, 55);
    await you.seesAnswer(meanOf("--jump 12:55"));
    await you.until(async () => (await records(you)).length, "1");
    await you.open("");
    await you.seesAnswer(meanOf("--jump 12:55"));
    await you.press("Open");
    await seesShelf(you, "my board");
    await you.page.locator("#my-boards img").waitFor();
  });
});

inOneBuild((scenario) => {
  scenario("an edit is saved though the page is left at once", WIDE, async (you) => {
    // With the clock stopped, only the leaving itself can save it.
    await you.page.clock.install();
    await you.page.clock.pauseAt(Date.now() + 3_600_000);
    await you.type("Name", "In haste");
    await you.sees("#board-name", "In haste");
    assert.deepEqual(await records(you), []);
    await you.page.reload();
    assert.equal((await records(you))[0].board.name, "In haste");
  });

  scenario("Undo loses no board that was named and opened again", WIDE, async (you) => {
    await you.drag(2, 30);
    await you.sees("#board-name", "my board");
    await you.type("Name", "Year 4");
    await you.press("Open");
    await you.press("mini");
    await you.sees("#board-name", "mini");
    await you.press("Open");
    await openFromShelf(you, "Year 4");
    await you.seesAnswer(meanOf("--jump 2:30"));
    await you.seesBoardDrawn();
    await you.drag(3, 33);
    await you.sees("#board-contents", "11 ladders");
    await you.page.reload();
    await you.sees("#board-name", "Year 4");
    await undoAll(you);
    await you.sees("#board-name", "classic");
    await seesKept(you, "Year 4: 21");
  });

  scenario("Undo mends a named board, and past its naming leaves it whole", WIDE, async (you) => {
    await you.type("Name", "Year 4");
    await you.sees("#board-name", "Year 4");
    await you.drag(2, 30);
    await seesKept(you, "Year 4: 20");
    await travel(you, -1);
    await seesKept(you, "Year 4: 19");
    await travel(you, -1);
    await seesKept(you, "Year 4: 20");
    await travel(you, 1, 1);
    await seesKept(you, "Year 4: 20");
    await undoAll(you);
    await you.drag(3, 33);
    await seesKept(you, "Year 4: 20", "my board: 20");
  });

  scenario("Undo drops an unnamed board only if it was never left", WIDE, async (you) => {
    await you.drag(2, 30);
    await seesKept(you, "my board: 20");
    await travel(you, -1);
    await seesKept(you);
    await travel(you, 1);
    await you.press("Start empty");
    await seesKept(you, "my board 2: 0", "my board: 20");
    await travel(you, -1);
    await you.type("Seconds a turn", "5");
    await you.until(async () => (await records(you)).some((one) => one.seconds_per_turn), "true");
    await seesKept(you, "my board 2: 0", "my board: 20");
    await undoAll(you);
    await you.sees("#board-name", "classic");
    await seesKept(you, "my board 2: 0", "my board: 20");
  });

  scenario("a record of format 1 opens whole, and is written the same", WIDE, async (you) => {
    await store(you, "chutes-board:first", FORMAT_1);
    await store(you, "chutes-board:later", { ...FORMAT_1, format: 99 });
    await you.press("Open");
    await you.sees("#shelf-note", "later release: 1");
    await openFromShelf(you, "Year 4");
    await you.seesAnswer(meanOf(FORMAT_1_FLAGS));
    await you.sees("#artwork > svg", "Inn");

    await you.press("More players");
    await you.press("Open");
    const [written, later] = (await records(you)).sort((one, other) => one.format - other.format);
    // A later release may know more rules.
    const rules = { ...written.rules, ...FORMAT_1.rules };
    const board = { ...FORMAT_1.board, paint: {}, rules_text: null };
    assert.deepEqual(written, { ...FORMAT_1, board, rules, players: 4, saved: written.saved });
    assert.deepEqual(later, { ...FORMAT_1, format: 99 });
  });

  scenario("a full record of format 1 opens whole", WIDE, async (you) => {
    await store(you, "chutes-board:full", FORMAT_1_FULL);
    await you.open("");
    const version = await you.version();
    // A later release may know more keys.
    for (const part of ["board", "rules"])
      assert.deepEqual(version[part], { ...version[part], ...FORMAT_1_FULL[part] });
    assert.deepEqual([version.players, version.seconds_per_turn], [2, 7.5]);
  });

  scenario("a record that lacks keys is not rewritten or doubled by opening", WIDE, async (you) => {
    const older = structuredClone(FORMAT_1);
    delete older.rules.on_meet;
    await store(you, "chutes-board:older", older);
    for (const link of [() => "", () => new URL(you.page.url()).hash]) {
      await you.open(link());
      await you.until(() => you.page.url(), "players=3");
      await you.press("Open");
      assert.deepEqual(await records(you), [older]);
    }
  });

  scenario("an edited built-in board is not doubled by its own address", WIDE, async (you) => {
    await you.drag(2, 30);
    await you.press("More players");
    const address = await you.until(() => you.page.url(), "players=2");
    await you.press("Open");
    const [record] = await records(you);
    assert.equal(record.board.description, null);
    await you.open(new URL(address).hash);
    await you.press("Open");
    assert.deepEqual(await records(you), [record]);
  });

  scenario("what is opened joins the shelf once, and replaces nothing", WIDE, async (you) => {
    await you.drag(12, 55);
    await you.sees("#board-name", "my board");
    await you.turnTo(small("Linked"), "Linked");
    await you.drop("Dropped.toml", Buffer.from("squares = 20\nchutes = [[17, 4]]"));
    await you.press("Use this board");
    await you.sees("#board-name", "Dropped");
    await you.turnTo(small("Linked"), "Linked");
    await you.sees("#kept.shown", "Kept");
    await you.type("Name", "Edited");
    await you.press("Start empty");
    await you.sees("#board-name", "my board 2");
    await you.press("Open");
    await you.press("goose");
    await you.sees("#board-name", "goose");
    await you.press("Open");
    await seesShelf(you, "my board", "Linked", "Edited", "Dropped", "my board 2");
    await openFromShelf(you, "my board");
    await you.seesAnswer(meanOf("--jump 12:55"));
  });

  scenario("a board is renamed, duplicated, deleted and put back", WIDE, async (you) => {
    await you.turnTo(small("One"), "One");
    await you.turnTo(small("Two"), "Two");
    await you.press("Open");
    for (const [name, next] of Object.entries({ One: "First", Two: "Second" })) {
      await you.press(`Rename ${name}`);
      await you.type("New name", next);
      await you.sees("#my-boards", next);
    }
    await you.sees("#board-name", "Second");
    await you.press("Duplicate First");
    await seesShelf(you, "First", "First copy", "Second");
    await you.press("Delete First");
    await you.press("Delete Second");
    await seesShelf(you, "First copy");
    await you.press("Undo deleting First");
    await you.page.reload();
    await travel(you, -1, 1);
    await you.press("Open");
    await seesShelf(you, "First", "First copy");
  });

  scenario("a button that is pressed while renaming acts on the new name", WIDE, async (you) => {
    for (const name of ["One", "Two", "Three"]) await you.turnTo(small(name), name);
    await you.press("Open");
    const rename = async (name, next) => {
      await you.press(`Rename ${name}`);
      await you.field("New name").fill(next);
    };
    await rename("Three", "Third");
    await you.press("Duplicate Three");
    await seesShelf(you, "One", "Two", "Third", "Third copy");
    await rename("One", "First");
    await you.press("Delete One");
    await seesShelf(you, "Two", "Third", "Third copy");
    await rename("Two", "Second");
    await openFromShelf(you, "Two");
    await you.sees("#board-name", "Second");
    await seesKept(you, "Second: 1", "Third copy: 1", "Third: 1");
  });

  scenario("what is typed stays with its board when the address changes", WIDE, async (you) => {
    await you.turnTo(small("One"), "One");
    await you.field("Name").fill("First");
    await you.turnTo(small("Two"), "Two");
    assert.equal(await you.field("Name").inputValue(), "Two");
    await you.press("Open");
    await seesShelf(you, "First", "Two");
  });

  scenario("a file keeps the name that says it was changed", WIDE, async (you) => {
    await you.paste(cli("export board --jump 12:55"));
    await you.press("Use this board");
    await you.sees("#board-name", "classic (changed)");
  });

  scenario("two tabs that edit one board both keep their work", WIDE, async (you) => {
    await you.turnTo(small("Ours"), "Ours");
    const other = await you.inAnotherTab();
    await other.turnTo(small("Ours"), "Ours");
    await you.setRule("die", "d4");
    await other.setRule("die", "d8");
    await you.press("Open");
    await seesShelf(you, "Ours", "Ours");
    const dice = async () => (await records(you)).map(({ rules }) => rules.die).sort();
    await you.until(dice, /^d4,d8$/);
  });

  scenario("an edit leaves the version that another tab shows", WIDE, async (you) => {
    await you.turnTo(small("Ours"), "Ours");
    const other = await you.inAnotherTab();
    await other.drag(4, 25);
    await seesKept(you, "Ours: 1", "Ours: 2");
    await other.drag(5, 26);
    await seesKept(you, "Ours: 1", "Ours: 3");
    await you.sees("#kept", "Kept");
    await other.open("");
    await other.sees("#board-contents", "3 ladders");
    await you.setRule("die", "d4");
    await you.until(
      async () => (await records(you)).map(({ rules }) => rules.die).sort(),
      /^d4,d6$/,
    );
  });

  scenario("Undo leaves an unnamed board that another tab shows", WIDE, async (you) => {
    await you.drag(2, 30);
    await seesKept(you, "my board: 20");
    const other = await you.inAnotherTab();
    await other.sees("#kept", "Kept");
    await travel(you, -1);
    await you.sees("#board-name", "classic");
    await seesKept(you, "my board: 20");
    await other.sees("#kept", "Kept");
  });

  scenario("boards of one name are told apart", WIDE, async (you) => {
    const changes = [{}, { players: 4 }, { rules: { ...FORMAT_1.rules, die: "d8" } }];
    for (const [place, change] of changes.entries()) {
      const saved = `2026-01-01T10:00:0${3 - place}Z`;
      await store(you, `chutes-board:${place}`, { ...FORMAT_1, ...change, saved });
    }
    await you.press("Open");
    await you.sees("#my-boards li", /Die: d4 · Players: 3\n.*Die: d4 · Players: 4\n.*Die: d8$/);
    const remove = you.page.getByRole("button", { name: "Delete Year 4" }).first();
    await remove.click();
    await remove.click();
    await you.sees("#my-boards .opener", /^(?!.*Die).+$/);
  });

  scenario("a pin that is restored leaves a fork of its board", WIDE, async (you) => {
    await you.turnTo(small("Ours"), "Ours");
    await you.drag(4, 25);
    await you.drag(5, 26);
    await seesKept(you, "Ours: 3");
    await you.tab("Compare");
    await you.page.locator("#pin").click();
    await you.turnTo(small("Other"), "Other");
    await travel(you, -1, -1, -1);
    await you.sees("#board-contents", "1 ladder");
    await you.seesBoardDrawn();
    await you.drag(6, 27);
    await seesKept(you, "Other: 1", "Ours: 2", "Ours: 3");
    await you.press("Restore Pin A");
    await you.sees("#board-contents", "3 ladders");
    await you.press("Open");
    await seesKept(you, "Other: 1", "Ours: 2", "Ours: 3");
  });

  scenario("a built-in board is one's own once it loses a rule it came with", WIDE, async (you) => {
    await you.press("Open");
    await you.press("hi-ho");
    await you.sees("#board-name", "hi-ho");
    await you.setRule("start", "1");
    await you.seesAnswer(meanOf("--board hi-ho --start 1"));
    await you.sees("#board-name", "hi-ho");
    await you.press("Use the usual rules");
    await you.sees("#board-name", "my board");
    assert.equal((await you.version()).board.description, null);
  });

  scenario("a pin that is restored replaces its board, opened again", WIDE, async (you) => {
    await you.turnTo(small("Ours"), "Ours");
    await you.tab("Compare");
    await you.page.locator("#pin").click();
    await you.drag(4, 25);
    await seesKept(you, "Ours: 2");
    await you.turnTo(small("Other"), "Other");
    await you.press("Open");
    await openFromShelf(you, "Ours");
    await you.sees("#board-name", "Ours");
    await you.press("Restore Pin A");
    await seesKept(you, "Other: 1", "Ours: 1");
  });

  scenario("a record that gives only part of its size is copied as it is", WIDE, async (you) => {
    const board = { name: "Bare", squares: 30, jumps: [[3, 22]] };
    await store(you, "chutes-board:bare", { ...FORMAT_1, board, rules: {} });
    await you.press("Open");
    await you.press("Duplicate Bare");
    await openFromShelf(you, "Bare copy");
    await you.sees("#board-name", "Bare copy");
    assert.equal((await you.version()).board.columns, 6);
  });

  scenario("a board is not said to be kept once another tab deletes it", WIDE, async (you) => {
    await you.turnTo(small("Ours"), "Ours");
    await you.sees("#kept", "Kept");
    const other = await you.inAnotherTab();
    await other.press("Open");
    await other.press("Delete Ours");
    await you.seesNo("#kept");
    await other.press("Undo deleting Ours");
    await you.sees("#kept", "Kept");
  });

  scenario("a last board that cannot be opened is reported, and left", WIDE, async (you) => {
    for (const [change, reason] of [
      [{ rules: { new_rule: 1 } }, /“Year 4”, could not be opened.*new_rule/],
      [{ format: 99 }, /could not be opened.*later release/],
    ]) {
      await store(you, "chutes-board:last", { ...FORMAT_1, ...change });
      await you.open("");
      await you.sees("#banner", reason);
      assert.deepEqual(await records(you), [{ ...FORMAT_1, ...change }]);
    }
  });

  scenario("a full store is reported, and loses no board", WIDE, async (you) => {
    await you.turnTo(small("Spare"), "Spare");
    await you.turnTo(small("Ours"), "Ours");
    await you.page.evaluate(() => {
      for (let size = 1 << 23; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, "x".repeat(size));
        } catch {
          // A smaller one may fit.
        }
      }
    });
    await you.setRule("die", "d4");
    await you.sees("#shelf-trouble", /not kept.*full/);
    await you.page.reload();
    await you.sees("#shelf-trouble", /not kept.*full/);
    await you.seesNo("#kept");
    assert.equal(`${(await records(you)).map(({ rules }) => rules.die)}`, "d6,d6");

    await you.press("Open");
    await you.press("mini");
    await you.sees("#board-name", "mini");
    await you.sees("#shelf-trouble", /“Ours” is not kept/);
    await you.press("Open");
    await you.press("Delete Spare");
    await you.until(async () => `[${(await records(you)).map(({ rules }) => rules.die)}]`, "[d4]");
    await openFromShelf(you, "Ours");
    await you.sees("#kept", "Kept");
    await you.seesNo("#shelf-trouble p");
  });

  scenario("boards that waited for room are kept in their order", WIDE, async (you) => {
    await you.page.evaluate(() => {
      Storage.prototype.setItem = new Proxy(Storage.prototype.setItem, {
        apply(setItem, storage, entry) {
          if (!storage.getItem("room")) throw new DOMException("full", "QuotaExceededError");
          setItem.apply(storage, entry);
        },
      });
    });
    for (const name of ["A", "B", "C"]) await you.turnTo(small(name), name);
    await you.sees("#shelf-trouble", "“C”, with 2 more, is not kept");
    const other = await you.inAnotherTab();
    await other.page.evaluate(() => {
      localStorage.setItem("room", "yes");
      localStorage.setItem("chutes-board:gone", "");
      localStorage.removeItem("chutes-board:gone");
    });
    await you.seesNo("#shelf-trouble p");
    const times = new Map((await records(you)).map(({ board, saved }) => [board.name, saved]));
    assert.ok(times.get("A") < times.get("B") && times.get("B") < times.get("C"));
  });

  scenario("a blocked store is reported, and the page works", WIDE, async (you) => {
    await you.context.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get });
    });
    await you.open("");
    await you.drag(12, 55);
    await you.seesAnswer(meanOf("--jump 12:55"));
    await you.sees("#shelf-trouble", /not kept.*does not let/);
    await you.press("Open");
    await you.sees("#shelf-note", "does not let");
  });

  scenario("an edited board has its own name, and no other's description", WIDE, async (you) => {
    await you.drag(12, 55);
    await you.sees("#board-name", /^my board$/);
    await you.press("Save");
    assert.doesNotMatch(String((await you.download("TOML")).bytes), /Milton|changed|classic/);
    await you.press("Close");
    await you.press("Undo");
    await you.sees("#board-name", /^classic$/);

    await you.type("Name", "Ours");
    await you.drag(13, 57);
    await you.sees("#board-contents", "10 ladders");
    await you.type("Rows", "11");
    await you.sees("#board-contents", "110");
    const { board } = await you.version();
    assert.equal(board.name, "Ours");
    assert.ok(!board.description);
  });
});
