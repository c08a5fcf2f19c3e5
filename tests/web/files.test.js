import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { cli, inBothBuilds, linkTo, meanOf, ROOT, serve, WIDE } from "./harness.js";

/** From the one `pHYs` chunk, whose checksum must be right. */
function pixelsInAMetre(png) {
  const start = png.indexOf("pHYs");
  assert.ok(start > 0 && start < png.indexOf("IDAT"), "the PNG has no resolution");
  assert.equal(png.readUInt32BE(start + 13), crc32(png.subarray(start, start + 13)));
  assert.equal(png.readUInt32BE(start + 4), png.readUInt32BE(start + 8));
  assert.equal(png[start + 12], 1, "the unit is the metre");
  return png.readUInt32BE(start + 4);
}

inBothBuilds((scenario, build) => {
  scenario("names and labels stay text", WIDE, async (you) => {
    const markup = `<img src=x id=smuggled></text></svg><b id=smuggled>"&`;
    await you.open(
      linkTo(
        `format = 2\nname = '${markup}'\nsquares = 30\nladders = [[3, 22]]\n[labels]\n5 = '<b id=smuggled>'`,
      ),
    );
    await you.sees("#board-name", markup);
    await you.click(5);
    assert.equal(await you.field("Label").inputValue(), "<b id=smuggled>");
    await you.tab("Understand");
    await you.choose("The working");
    await you.sees("#topic", "The states");
    await you.tab("Play");
    await you.type("Name of player 1", "<b id=smuggled>");
    await you.press("Roll for <b id=smuggled>");
    await you.sees("#said", "<b id=smuggled>");
    await you.drop(`${markup}.csv`, Buffer.from("3,22\n97,4\n"));
    await you.sees("#guess", "smuggled");
    assert.equal(await you.page.locator("#smuggled").count(), 0);
  });

  scenario("what is dropped or pasted is shown before it is used", WIDE, async (you) => {
    const workbook = "tests/inputs/workbooks/pandas.xlsx";
    const bytes = readFileSync(ROOT + workbook);
    await you.drop("ours.xlsx", bytes.subarray(0, 900));
    await you.sees("#open-status .problem", /./);
    await you.drop("ours.xlsx", bytes);
    await you.field("Size").fill("30");
    await you.sees("#guess", "ours");
    await you.seesAnswer(meanOf(""));
    await you.press("Use this board");
    await you.seesAnswer(meanOf(`--board ${workbook} --size 30`));

    await you.paste(
      "int next(int p) {\n  if (p == 3) p = 22;\n  if (p == 27) p = 9;\n  if (p == 60) p = 95;\n  return p;\n}",
    );
    await you.sees("#guess", /guess.*Found/);
    await you.press("Use this board");
    await you.seesAnswer(meanOf("--board blank --jump 3:22 --jump 27:9 --jump 60:95"));

    await you.paste(`https://example.org/chutes.html${linkTo(cli("export board --board tiny"))}`);
    await you.press("Use this board");
    await you.seesAnswer(meanOf("--board tiny"));
  });

  scenario("a pasted sheet keeps its title and its messages", WIDE, async (you) => {
    await you.paste('Good habits\n\nFrom,To,Message\n3,12,Ate fruit\n27,5,"Sweets, again"\n');
    await you.press("5 × 6");
    await you.press("Use this board");
    await you.sees("#board-name", /^Good habits$/);
    assert.deepEqual((await you.version()).board.labels, { 3: "Ate fruit", 27: "Sweets, again" });
  });

  scenario("a board that is opened at another size keeps its name", WIDE, async (you) => {
    await you.paste("name = 'Zoo'\nsquares = 30\nladders = [[3, 12]]");
    await you.field("Size").fill("6x6");
    await you.sees("#guess", "Zoo: 36 squares");
    await you.press("Use this board");
    await you.sees("#board-name", /^Zoo$/);
  });

  scenario("no file is saved under the name of a board that came later", WIDE, async (you) => {
    const first = you.page.waitForEvent("download");
    await you.press("Save");
    await you.page.evaluate(async () => {
      const { restore, current } = await import("page/store.js");
      const other = { ...current(), board: { ...current().board, name: "Other" } };
      document.querySelector("[data-save=board]").click();
      restore({ versions: [other], place: 0 });
    });
    // This gives a job that was not stopped the time to end.
    await you.ask("analyze", {});
    await you.page.locator("[data-save=table]").click();
    assert.match((await first).suggestedFilename(), /^Other-.*\.csv$/);
  });

  scenario("files are saved as the command line writes them", WIDE, async (you) => {
    await you.drag(12, 55);
    await you.sees("#board-contents", "10 ladders");
    await you.press("Save");
    const board = await you.download("TOML");
    assert.match(board.name, /^my-board\.toml$/);
    const jumpsIn = (file) => String(file).replace(/^(name|description).*\n/gm, "");
    assert.equal(jumpsIn(board.bytes), jumpsIn(cli("export board --jump 12:55")));
    const lines = (table) =>
      String(table)
        .split("\n")
        .slice(0, 40)
        .map((line) => line.slice(0, 12));
    assert.deepEqual(
      lines((await you.download("CSV")).bytes),
      lines(cli("export distribution --jump 12:55")),
    );
    assert.match(String((await you.download("HTML")).bytes), /^<!doctype html/i);
    assert.match(String((await you.download("SVG of the picture")).bytes), /^<svg/);

    const png = (await you.download("PNG of the board to play on")).bytes;
    assert.equal(png.toString("latin1", 1, 4), "PNG");
    assert.equal(Math.max(png.readUInt32BE(16), png.readUInt32BE(20)), 3508);
    // A4 is 297 mm long.
    assert.ok(Math.abs(3508 / pixelsInAMetre(png) - 0.297) < 0.0005);
    assert.ok(png.length > 200_000, "a blank picture would be far smaller");

    await you.page.evaluate(() => (window.print = () => (document.title = "printing")));
    await you.press("Print");
    await you.until(() => you.page.title(), "printing");
    const pdf = (await you.page.pdf({ preferCSSPageSize: true })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g).length, 1);
    assert.match(pdf, /MediaBox \[0 0 (59[45]|84[12])[\d.]* (59[45]|84[12])/);
  });

  scenario("a file's name keeps its script, and a picture its size", WIDE, async (you) => {
    await you.type("Name", "साँप / सीढ़ी");
    await you.press("Save");
    assert.equal((await you.download("TOML")).name.normalize(), "साँप-सीढ़ी.toml".normalize());
    const [, pixels] = /width="(\d+)"/.exec((await you.download("SVG of the picture")).bytes);
    const png = (await you.download("PNG of the picture")).bytes;
    const inches = png.readUInt32BE(16) / pixelsInAMetre(png) / 0.0254;
    assert.ok(Math.abs(inches - pixels / 96) < 0.01, `${inches} inches wide`);

    await you.press("Close");
    await you.type("Name", "साँ".repeat(40));
    await you.press("Save");
    assert.match((await you.download("TOML")).name, /^(साँ){10,25}\.toml$/u);
  });

  scenario("a large picture is the same in pieces as whole", WIDE, async (you) => {
    const game = { board: "classic", size: "2500" };
    const text = await you.ask("show", { game, heat: "landings", format: "svg" });
    const { pieces, differing } = await you.page.evaluate(async (text) => {
      const { pngOf } = await import("page/png.js");
      const { imageOf } = await import("page/pictures.js");
      let pieces = 0;
      const png = await createImageBitmap(await pngOf(text, { onProgress: () => pieces++ }));
      const whole = imageOf(text, "");
      await whole.decode();
      const [one, other] = [png, whole].map((image) => {
        const context = new OffscreenCanvas(png.width, png.height).getContext("2d");
        context.drawImage(image, 0, 0, png.width, png.height);
        return context.getImageData(0, 0, png.width, png.height).data;
      });
      const differing = one.filter((level, place) => Math.abs(level - other[place]) > 16).length;
      return { pieces, differing: differing / one.length };
    }, text);
    assert.ok(pieces > 3, `${pieces} pieces`);
    assert.ok(differing < 1e-4, `${differing} of the levels differ`);
  });

  if (build === "server") {
    scenario(
      "the server's flags are the first game, and its end gets a message",
      WIDE,
      async (you) => {
        const server = await serve("--board", "mini", "--overshoot", "bounce");
        try {
          await you.visit(server.address);
          await you.seesAnswer(meanOf("--board mini --overshoot bounce"));
        } finally {
          await server.stop();
        }
        await you.drag(2, 19);
        await you.sees(".tip.refused", "server does not answer");
      },
    );
  } else {
    scenario("the page goes on after the engine traps", WIDE, async (you) => {
      // Stands in for a panic, which no known request causes.
      await you.page.evaluate(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (request) {
          if (!String(request).includes('"d7"')) return postMessage.call(this, request);
          setTimeout(() => this.onmessage({ data: { failure: "unreachable" } }));
        };
      });
      await you.setRule("die", "d7");
      await you.sees("#rule-fields .problem", "could not go on (unreachable)");
      await you.setRule("die", "d8");
      await you.seesAnswer(meanOf("--die d8"));
    });
  }
});
