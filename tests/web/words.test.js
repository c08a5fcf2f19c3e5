import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cli, inOneBuild, linkTo, meanOf, WIDE } from "./harness.js";

/** The words of a PDF from the command line, as Poppler reads them, and the fonts in it. */
function readBack(...flags) {
  const folder = mkdtempSync(join(tmpdir(), "chutes-"));
  const file = join(folder, "board.pdf");
  try {
    cli("show --board tiny --print a4 -o", file, ...flags);
    const tool = (name, ...words) => execFileSync(name, words, { encoding: "utf8" });
    const boxes = tool("pdftotext", "-bbox", file, "-").matchAll(
      /xMin="(.*?)" yMin="(.*?)" xMax="(.*?)".*>(.*)<\/word>/g,
    );
    return {
      text: tool("pdftotext", file, "-"),
      fonts: tool("pdffonts", file),
      words: [...boxes].map(([, left, top, right, word]) => ({
        left: +left,
        top: +top,
        right: +right,
        word,
      })),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const labelsOf = async (you) => JSON.stringify((await you.version()).board.labels);

async function typeWords(you, text) {
  await you.field("Words").fill(text);
  await you.field("Words").blur();
}

inOneBuild((scenario) => {
  scenario("another script's digits are numbers, but not in one's own words", WIDE, async (you) => {
    await you.type("Name", "الصف ٣");
    await you.sees("#board-name", "الصف ٣");
    for (const own of [you.field("Name"), you.page.locator("#board-name")]) {
      assert.equal(await own.evaluate((element) => getComputedStyle(element).direction), "rtl");
    }
    await you.click(2);
    await you.type("Label", "१२ आम");
    await you.type("Jump to", "١٩");
    const board = async () => (await you.version()).board;
    await you.until(async () => String((await board()).jumps.find(([from]) => from === 2)), "2,19");
    assert.equal((await board()).labels[2], "१२ आम");
  });

  scenario("an input method keeps its Enter and its Escape", WIDE, async (you) => {
    await you.click(2);
    const label = you.field("Label");
    await label.fill("一回");
    for (const key of ["Escape", "Enter"]) {
      await label.dispatchEvent("keydown", { key, isComposing: true });
      await label.dispatchEvent("keydown", { key, keyCode: 229 });
    }
    assert.equal(await label.isVisible(), true);
    assert.equal(await label.inputValue(), "一回");
    assert.equal(await labelsOf(you), "{}");
    await label.press("Enter");
    await you.until(() => labelsOf(you), '{"2":"一回"}');
  });

  scenario("Escape spares a list that is being typed", WIDE, async (you) => {
    await you.page.getByText("Your own words").click();
    await you.field("Words").fill("苹果\n香蕉");
    await you.keys("Escape", "Tab");
    await you.until(() => labelsOf(you), '{"2":"苹果","3":"香蕉"');
  });

  scenario("another script's keyboard types a list, and undoes", WIDE, async (you) => {
    await you.setRule("roll_again", "1，6");
    await you.seesAnswer(meanOf("--roll-again 1,6"));
    await you.page.dispatchEvent("body", "keydown", { key: "ז", code: "KeyZ", ctrlKey: true });
    await you.seesAnswer(meanOf(""));
    await you.sees("#spoken", "Undone");
  });

  scenario("a pasted list fills the plain squares, and is shuffled", WIDE, async (you) => {
    const labels = async () => Object.values((await you.version()).board.labels).join();
    await you.turnTo(linkTo('name = "Ours"\nsquares = 12\njumps = [[2, 8]]'), "Ours");
    await you.page.getByText("Your own words").click();
    await you.type("For START", "Départ");
    await you.field("Words").fill("a\n\nb\nc\nd");
    await you.field("Words").blur();
    await you.until(labels, "Départ,a,b,c,d,a,b,c,d,a,b");
    assert.equal(await you.field("Words").inputValue(), "a\nb\nc\nd");

    await you.page.evaluate(() => {
      let rank = 1;
      Math.random = () => (rank /= 2);
    });
    await you.press("Shuffle the words");
    await you.until(labels, "Départ,d,c,b,a,d,c,b,a,d,c");

    await you.field("Words").fill([..."abcdefghijk"].join("\n"));
    await you.field("Words").blur();
    await you.sees("#own-words .problem", "11 words, but the board has 10 free squares");

    // A line that could be a header is a word, and numbers down the side are not.
    await you.field("Words").fill("1. cat\n2. dog");
    await you.field("Words").blur();
    await you.until(labels, "Départ,cat,dog,cat");
    await you.field("Words").fill("word\ncat\ntext");
    await you.field("Words").blur();
    await you.until(labels, "Départ,word,cat,text,word");
    await you.press("Shuffle the words");
    await you.until(labels, "Départ,text,cat,word,text");

    await you.drag(4, 10);
    await you.sees("#board-contents", "2 ladders");
    assert.equal(await you.field("Words").inputValue(), "text\ncat\nword");
    await you.field("Words").fill("");
    await you.field("Words").blur();
    await you.until(labels, /^Départ$/);

    const few = 'squares = 12\njumps = [[2, 8]]\n[labels]\n2 = "Up"\n5 = "Inn"\n9 = "Well"';
    await you.turnTo(linkTo(`name = "Few"\n${few}`), "Few");
    await you.press("Shuffle the words");
    await you.until(labels, /^Up,Well,Inn$/);
  });

  scenario(
    "a label that a list leaves is told, and printed rules are compared",
    WIDE,
    async (you) => {
      await you.turnTo(
        linkTo("name = 'Ours'\nsquares = 12\njumps = [[2, 8]]\nlabels.2 = 'old'"),
        "Ours",
      );
      await you.tab("Compare");
      await you.press("Pin this version");
      await you.tab("Edit");
      await you.page.getByText("Your own words").click();
      await you.sees("#word-fields", "keep their own labels: 2.");
      await you.field("Printed rules").fill("Be kind.");
      await you.field("Printed rules").blur();
      await you.tab("Compare");
      await you.sees("#differences", "Be kind.");
    },
  );

  scenario("labels of single squares are corrected where they stand", WIDE, async (you) => {
    const file = 'name = "Ours"\nsquares = 12\n[labels]\n5 = "Inn"\n9 = "Castel"';
    await you.turnTo(linkTo(file), "Ours");
    await you.page.getByText("Your own words").click();
    await typeWords(you, "Inn\nCastle");
    await you.until(() => labelsOf(you), '{"5":"Inn","9":"Castle"}');
    await typeWords(you, "Word\nCastle");
    await you.until(() => labelsOf(you), '{"5":"Word","9":"Castle"}');
    assert.deepEqual((await you.version()).notices, []);
    await typeWords(you, "cat\ndog");
    await you.until(async () => Object.keys((await you.version()).board.labels).length, 11);
  });

  scenario("a list that is being typed outlasts a reload", WIDE, async (you) => {
    await you.page.getByText("Your own words").click();
    await you.field("Words").fill("cat\ndog");
    await you.page.reload();
    await you.sees("#artwork > svg", "dog");
    assert.equal(await you.field("Words").inputValue(), "cat\ndog");
  });

  scenario("a list that is too long is placed once the board has room", WIDE, async (you) => {
    await you.turnTo(linkTo('name = "Ours"\nsquares = 3'), "Ours");
    await you.page.getByText("Your own words").click();
    await typeWords(you, "a\nb\nc\nd");
    await you.sees("#own-words .problem", "2 free squares");
    await you.type("Squares", "4");
    await you.sees("#own-words .problem", "3 free squares");
    await you.type("Squares", "5");
    await you.until(() => labelsOf(you), '{"1":"a","2":"b","3":"c","4":"d"}');
    await you.seesNo("#own-words .problem");
  });

  scenario("a refused list outlasts a change to the words in place", WIDE, async (you) => {
    const board = 'name = "Ours"\nsquares = 4\nladders = [[1, 3]]\nlabels = { 1 = "x", 2 = "y" }';
    await you.turnTo(linkTo(board), "Ours");
    await you.page.getByText("Your own words").click();
    await typeWords(you, "a\nb\nc");
    await you.sees("#own-words .problem", "2 free squares");
    await you.page.evaluate(async () => (await import("page/inspector.js")).makePlain(1));
    await you.until(() => labelsOf(you), '{"1":"a","2":"b","3":"c"}');
  });

  scenario("a refused list outlasts an undo, until it is forgotten", WIDE, async (you) => {
    await you.turnTo(linkTo('name = "Ours"\nsquares = 3'), "Ours");
    await you.page.getByText("Your own words").click();
    await typeWords(you, "p\nq");
    await typeWords(you, "");
    await you.until(() => labelsOf(you), "{}");
    await typeWords(you, "a\nb\nc");
    await you.sees("#own-words .problem", "2 free squares");
    await you.press("Undo");
    await you.until(() => labelsOf(you), '{"1":"p","2":"q"}');
    assert.equal(await you.field("Words").inputValue(), "a\nb\nc");
    await you.press("Forget it");
    await you.until(() => you.field("Words").inputValue(), "p\nq");
  });

  scenario("a refused list waits on another board, and is placed if asked", WIDE, async (you) => {
    await you.turnTo(linkTo('name = "Small"\nsquares = 3'), "Small");
    await you.page.getByText("Your own words").click();
    await typeWords(you, "a\nb\nc\nd");
    await you.sees("#own-words .problem", "2 free squares");
    await you.turnTo(linkTo('name = "Large"\nsquares = 6\nlabels.2 = "own"'), "Large");
    assert.equal(await you.field("Words").inputValue(), "a\nb\nc\nd");
    await you.type("Squares", "5");
    await you.sees("#board-contents", "5 squares");
    await you.page.reload();
    await you.sees("#own-words .problem", "has changed since");
    assert.equal(await labelsOf(you), '{"2":"own"}');
    await you.press("Try it again");
    await you.until(() => labelsOf(you), '{"1":"a","2":"b","3":"c","4":"d"}');
    await you.seesNo("#own-words .problem");
  });

  scenario("a reload leaves a refused list refused, and keeps Redo", WIDE, async (you) => {
    await you.turnTo(linkTo('name = "Ours"\nsquares = 5'), "Ours");
    await you.type("Squares", "3");
    await you.page.getByText("Your own words").click();
    await typeWords(you, "a\nb\nc\nd");
    await you.sees("#own-words .problem", "2 free squares");
    await you.press("Undo");
    await you.until(async () => (await you.version()).board.squares, 5);
    await you.page.reload();
    await you.sees("#own-words .problem", "has changed since");
    assert.equal(await you.field("Words").inputValue(), "a\nb\nc\nd");
    assert.equal(await labelsOf(you), "{}");
    await you.press("Redo");
    await you.until(async () => (await you.version()).board.squares, 3);
  });

  scenario("a name that is selected is typed over, though it changes first", WIDE, async (you) => {
    await you.field("Name").selectText();
    await you.page.evaluate(async () => (await import("page/inspector.js")).makePlain(16));
    await you.sees("#board-name", "my board");
    await you.page.keyboard.type("Jeu\n");
    await you.sees("#board-name", /^Jeu$/);
  });

  scenario("a change beneath printed rules is told, and so is a trap", WIDE, async (you) => {
    await you.page.getByText("Your own words").click();
    await you.field("Printed rules").fill("Roll one die.");
    await you.field("Printed rules").blur();
    await you.setRule("die", "2d6");
    await you.sees("#toast p", "keeps its own words for its rules");
    await you.drag(2, 23);
    await you.press("Save");
    await you.download("SVG of the board to play on");
    await you.sees("#save-status", /square 99 can never finish.*keeps its own words/);
    await you.press("Close");
    await you.setRule("die", "d6");
    await you.seesNo("#word-fields .warning");
  });

  scenario("the kit prints as the command line draws it, a sheet a page", WIDE, async (you) => {
    await you.page.getByText("Your own words").click();
    await you.field("Printed rules").fill("Lance le dé.\nAvance !");
    await you.type("Name", "Jeu");
    await you.press("Save");
    await you.field("Style").selectOption("lines");
    const flags = ["--rules-text", "Lance le dé.\nAvance !", "--title", "Jeu"];
    const sheet = (await you.download("SVG of the board to play on")).bytes.toString();
    assert.equal(sheet, cli("show --print a4 --style lines", ...flags));

    await you.field("With counters and a die to cut out").check();
    for (const paper of ["a4", "letter"]) {
      await you.field("Paper").selectOption(paper);
      await you.page.evaluate((paper) => (window.print = () => (document.title = paper)), paper);
      await you.press("Print");
      await you.until(() => you.page.title(), paper);
      const pdf = (await you.page.pdf({ preferCSSPageSize: true })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, 2);
    }
  });

  // A word that is not joined, or not reordered, has another width.
  for (const [word, family] of [
    ["مستشفى", "Noto Sans Arabic"],
    ["क्षत्रिय", "Noto Sans Devanagari"],
    ["图书馆", "Noto Sans CJK SC"],
  ]) {
    scenario(`a PDF has ${word} as text, shaped as a browser shapes it`, WIDE, async (you) => {
      const { text, fonts, words } = readBack("--title", word);
      assert.ok(text.includes(word), text);
      assert.match(fonts, new RegExp(family.replaceAll(" ", ""), "i"));
      const title = words.filter(({ top }) => top < 60);
      const points =
        Math.max(...title.map(({ right }) => right)) - Math.min(...title.map(({ left }) => left));
      const units = await you.page.evaluate(
        (font) => {
          const context = document.createElement("canvas").getContext("2d");
          context.font = `bold 480px "${font.family}"`;
          return context.measureText(font.word).width / 10;
        },
        { word, family },
      );
      // The page is 840 units wide, and a short title is 48 high.
      const expected = (units * 595.28) / 840;
      assert.ok(Math.abs(points / expected - 1) < 0.02, `${points} for ${expected}`);
    });
  }

  scenario("a line from right to left has its parts in that order", WIDE, () => {
    const { words } = readBack("--title", "אחת DVD שתיים 77");
    const title = words.filter(({ top }) => top < 60).sort((one, other) => one.left - other.left);
    const letters = (word) => [...word].sort().join("");
    assert.deepEqual(
      title.map(({ word }) => letters(word)),
      ["77", "שתיים", "DVD", "אחת"].map(letters),
    );
  });
});
