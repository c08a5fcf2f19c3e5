import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { cli, FILE_ADDRESS, inBothBuilds, linkTo, meanOf, ROOT, WIDE } from "./harness.js";

async function copiedLink(you) {
  await you.press("Share");
  await you.press("Copy the link");
  await you.sees("#copied", "Copied");
  await you.press("Close");
  await you.press("Open");
  await you.field("Or bring your own").press("Control+V");
  return you.until(() => you.field("Or bring your own").inputValue(), "#");
}

inBothBuilds((scenario, build) => {
  scenario("a link shows nothing of the sender's computer", WIDE, async (you) => {
    await you.drag(12, 55);
    await you.sees("#board-contents", "10 ladders");
    assert.match(await copiedLink(you), /^chutes\.html#v=1&game=[\w-]+$/);
    await you.sees("#guess", "10 ladders");
  });

  scenario("a link is opened however a chat program has left it", WIDE, async (you) => {
    const link = `chutes.html${linkTo(cli("export board --board mini"))}&players=2`;
    for (const text of [`${link}.`, link.replace(/.{13}/g, "$&\n")]) {
      await you.paste(text);
      await you.press("Use this board");
      await you.seesAnswer(meanOf("--board mini --players 2"));
      await you.press("Undo");
      await you.seesAnswer(meanOf(""));
    }
  });

  scenario("the link follows a board that changes behind the dialog", WIDE, async (you) => {
    await you.press("Share");
    await you.until(() => you.field("Link").inputValue(), "game=");
    await you.turnTo(linkTo(cli("export board --board mini")), "mini");
    const linked = async () => {
      const link = await you.field("Link").inputValue();
      return (await you.ask("open_link", { link })).board.name;
    };
    await you.until(linked, "mini");
  });

  if (build !== "file") return;

  scenario("a page on a host links to itself", WIDE, async (you) => {
    const host = "https://school.example/games/chutes.html";
    const body = readFileSync(fileURLToPath(FILE_ADDRESS));
    await you.context.route(host, (route) => route.fulfill({ body, contentType: "text/html" }));
    await you.visit(host);
    assert.ok((await copiedLink(you)).startsWith(`${host}#v=1&game=`));
  });

  scenario("the page is sent as one file, with only that board inside", WIDE, async (you) => {
    await you.turnTo(linkTo("name = 'A private one'\nsquares = 30"), "A private one");
    await you.press("Open");
    await you.press("mini");
    await you.sees("#board-name", "mini");
    await you.type("Name", "For </script> Gran");
    await you.press("More players");
    await you.press("Share");
    const { name, bytes } = await you.download("Save the page");
    assert.equal(name, "For-script-Gran.html");
    for (const secret of [ROOT, "A private one"]) assert.ok(!bytes.includes(secret), secret);

    const folder = mkdtempSync(join(tmpdir(), "chutes-"));
    try {
      writeFileSync(join(folder, name), bytes);
      await you.page.evaluate(() => localStorage.clear());
      await you.visit(pathToFileURL(join(folder, name)).href);
      await you.sees("#board-name", "For </script> Gran");
      await you.seesAnswer(meanOf("--board mini --players 2"));
      await you.drag(2, 19);
      await you.sees("#change", "than before");
      await you.until(() => you.page.evaluate(() => Object.values(localStorage).join()), "[2,19]");

      await you.visit(pathToFileURL(join(folder, name)).href);
      await you.sees("#toast p", "Another of its name is under Open");
      await you.press("Open");
      await you.page.locator("#file").setInputFiles(join(folder, name));
      await you.sees("#guess .lead", "For </script> Gran: 42 squares");
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
