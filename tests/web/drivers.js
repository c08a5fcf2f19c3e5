// Firefox and WebKit as a system installs them, each behind the same few actions. Playwright's
// own builds of them cannot be had from a package registry.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { WIDE, which } from "./harness.js";

/** Puppeteer drives an ordinary Firefox by WebDriver BiDi. */
async function launchFirefox() {
  const executablePath = process.env.FIREFOX ?? which("firefox-esr");
  const defaultViewport = WIDE.viewport;
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport });
  const [page] = await browser.pages();
  return {
    goTo: (address) => page.goto(address),
    run: (script, argument) => page.evaluate(script, argument),
    type: (text) => page.keyboard.type(text),
    /** Presses at the first point, and lets go at the last. */
    async stroke(first, ...rest) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    async paste() {
      await page.keyboard.down("Control");
      await page.keyboard.press("v");
      await page.keyboard.up("Control");
    },
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK speaks plain WebDriver, and needs a screen. */
async function launchWebKit() {
  const port = await freePort();
  const driver = spawn(
    "xvfb-run",
    ["--auto-servernum", which("WebKitWebDriver"), `--port=${port}`],
    {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    },
  );
  // The screen, the driver and the browser are one group of processes.
  const stop = () => process.kill(-driver.pid);

  async function call(method, path, keys) {
    const request = { method, body: keys && JSON.stringify(keys) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, request)).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  let session;
  try {
    while (!(await call("GET", "/status").catch(() => null))) {
      if (driver.exitCode !== null) throw new Error("WebKitWebDriver did not start");
      await sleep(100);
    }
    session = `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
    await call("POST", `${session}/window/rect`, WIDE.viewport);
  } catch (error) {
    if (driver.exitCode === null) stop();
    throw error;
  }

  const act = (type, actions) =>
    call("POST", `${session}/actions`, { actions: [{ type, id: type, actions }] });
  const moveTo = ({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  const down = (value) => ({ type: "keyDown", value });
  const up = (value) => ({ type: "keyUp", value });
  const CONTROL = "\uE009";
  return {
    goTo: (url) => call("POST", `${session}/url`, { url }),
    run: (script, argument = null) =>
      call("POST", `${session}/execute/sync`, {
        script: `return (${script})(arguments[0])`,
        args: [argument],
      }),
    type: (text) =>
      act(
        "key",
        [...text].flatMap((key) => [down(key), up(key)]),
      ),
    stroke: (first, ...rest) =>
      act("pointer", [
        moveTo(first),
        { type: "pointerDown", button: 0 },
        ...rest.map(moveTo),
        { type: "pointerUp", button: 0 },
      ]),
    paste: () => act("key", [down(CONTROL), down("v"), up("v"), up(CONTROL)]),
    close: () => call("DELETE", session).finally(stop),
  };
}

export const DRIVERS = { firefox: launchFirefox, webkit: launchWebKit };
