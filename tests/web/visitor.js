// A person at the page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a bound on a hang. No test is about speed. */
const PATIENCE = Number(process.env.PATIENCE_SECONDS ?? 60) * 1000;

/**
 * Waits until `read` gives what is wanted, which is a text to be found in it or a pattern.
 * `problems` gives lines that may explain a failure.
 */
export async function until(read, wanted, problems = () => []) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const text = String(await read());
    if (wanted instanceof RegExp ? wanted.test(text) : text.includes(wanted)) return text;
    if (Date.now() > deadline)
      assert.fail([`wanted ${wanted}, but saw: ${text}`, ...(await problems())].join("\n"));
    await sleep(20);
  }
}

export class Visitor {
  faults = [];

  static async arrive(context, address) {
    context.setDefaultTimeout(PATIENCE);
    const visitor = new Visitor(context, address);
    await visitor.open("");
    return visitor;
  }

  constructor(context, address) {
    this.context = context;
    this.address = address;
    context.on("weberror", (failure) => this.faults.push(failure.error().stack));
    context.on("console", (message) => {
      // Chromium logs each refusal by the server, which the page has to explain in any case.
      const isRefusal = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isRefusal) this.faults.push(message.text());
    });
    context.on("request", (request) => {
      const isOwn = request.url().startsWith(this.address) || /^(data|blob):/.test(request.url());
      if (!isOwn) this.faults.push(`asked for ${request.url()}`);
    });
  }

  /** Opens the page in a new tab, at a link. */
  async open(link) {
    await this.page?.close();
    this.page = await this.context.newPage();
    await this.page.goto(this.address + link);
    await this.page.locator("#artwork .cells").waitFor();
  }

  /** The same person in a second tab, with the first left open. */
  async inAnotherTab() {
    const other = Object.assign(Object.create(Visitor.prototype), this, { page: null });
    await other.open("");
    return other;
  }

  /** Goes to a link without leaving the page, as when it is pasted over the address. */
  follow(link) {
    return this.page.evaluate((link) => (location.hash = link), link);
  }

  /** The old tab closes first, or its last requests would seem to leave the page. */
  async visit(address) {
    await this.page.close();
    this.address = address;
    await this.open("");
  }

  until(read, wanted) {
    const alerts = () => this.page.locator("[role=alert]").allTextContents();
    return until(read, wanted, async () => [...(await alerts()), ...this.faults]);
  }

  sees(selector, wanted) {
    const shown = this.page.locator(selector).filter({ visible: true });
    return this.until(async () => (await shown.allTextContents()).join("\n"), wanted);
  }

  seesAnswer(mean) {
    return this.sees("#headline[aria-busy=false] #answer", ` ${mean} `);
  }

  /** The artwork's holder has no size, so it is never in sight. */
  seesBoardDrawn() {
    return this.page.locator("#artwork[aria-busy=false]").waitFor({ state: "attached" });
  }

  /** Waits until nothing that matches is in sight. */
  seesNo(selector) {
    return this.until(() => this.page.locator(selector).filter({ visible: true }).count(), /^0$/);
  }

  /** The version that is being edited. */
  version() {
    return this.page.evaluate(async () => (await import("page/store.js")).current());
  }

  /** Follows a link, and waits for the board of this name to be drawn. */
  async turnTo(link, name) {
    await this.follow(link);
    await this.sees("#board-name", name);
    await this.seesBoardDrawn();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  async type(label, text) {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  /** A rule's control, by the rule's place in the engine's table. */
  async rule(key) {
    const { rules } = await this.ask("about");
    return this.page
      .locator("#rule-fields")
      .locator("input, select")
      .nth(rules.findIndex((rule) => rule.key === key));
  }

  async setRule(key, text) {
    const control = await this.rule(key);
    await control.fill(text);
    await control.press("Enter");
  }

  /** The result of a request to the page's own engine. */
  ask(command, keys) {
    const request = async ([command, keys]) =>
      (await (await import("page/engine.js")).ask(command, keys)).result;
    return this.page.evaluate(request, [command, keys]);
  }

  /** Where the middle of a square is on the screen. */
  spot(square) {
    return this.page.evaluate(async (square) => {
      document.getElementById("board").scrollIntoView({ block: "nearest" });
      const [x, y] = (await import("page/board.js")).middleOf(square);
      const point = new DOMPoint(x, y).matrixTransform(
        document.querySelector("#artwork > svg").getScreenCTM(),
      );
      return { x: point.x, y: point.y };
    }, square);
  }

  async moveTo(square) {
    const { x, y } = await this.spot(square);
    await this.page.mouse.move(x, y, { steps: 2 });
  }

  async hold(from, to) {
    await this.moveTo(from);
    await this.page.mouse.down();
    await this.moveTo(to);
  }

  async drag(from, to) {
    await this.hold(from, to);
    await this.page.mouse.up();
  }

  async click(square) {
    const { x, y } = await this.spot(square);
    await this.page.mouse.click(x, y);
  }

  /** A finger on the screen. Each call takes `touchStart`, `touchMove` or `touchEnd`, and a point. */
  async finger() {
    const screen = await this.context.newCDPSession(this.page);
    return (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async keys(...names) {
    for (const name of names) await this.page.keyboard.press(name);
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async drop(name, bytes) {
    await this.page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(
          new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
        );
      },
      [name, [...bytes]],
    );
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}
