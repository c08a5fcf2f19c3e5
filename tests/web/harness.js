// Starts Chromium and both builds of the page, and asks the command line for the right answers.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, describe, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { Visitor } from "./visitor.js";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const BINARY = process.env.CHUTES ?? `${ROOT}target/debug/chutes`;
export const FILE_ADDRESS = pathToFileURL(`${ROOT}target/chutes.html`).href;
export const BUILDS = process.env.BUILDS?.split(",") ?? ["server", "file"];

export const WIDE = { viewport: { width: 1366, height: 900 } };
export const TABLET = { viewport: { width: 900, height: 700 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** What the command line prints. `words` is split at spaces, and `more` is not. */
export function cli(words, ...more) {
  const options = { encoding: "utf8", cwd: ROOT, stdio: "pipe" };
  return execFileSync(BINARY, [...words.split(" ").filter(Boolean), ...more], options);
}

export const analysis = (flags = "", ...more) =>
  JSON.parse(cli(`analyze --format json ${flags}`, ...more));

/** The mean as the page should write it: in turns, or in rounds for several players. */
export function meanOf(flags, ...more) {
  const { turns, race } = analysis(flags, ...more);
  return race ? `${race.rounds.mean.toFixed(2)} rounds` : `${turns.mean.toFixed(2)} turns`;
}

/** A link as the manual describes it, made without the engine. */
export const linkTo = (file) => `#v=1&game=${deflateSync(file).toString("base64url")}`;

export async function serve(...flags) {
  const server = spawn(BINARY, ["serve", "--port", "0", "--no-open", ...flags], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const { value: address } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  assert.ok(address, "chutes serve did not start");
  return { address, stop: () => server.kill() && once(server, "exit") };
}

export const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

/** The shell opens a page in half the time of the whole browser. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? which("chromium-headless-shell");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Declares tests for each build. Each gets a visitor on a fresh page, and fails on any error in
 * the page's console or any request that leaves the page.
 */
export const inBothBuilds = (declare) => inBuilds(BUILDS, declare);

/** The same, for what does not depend on the engine behind the page. */
export const inOneBuild = (declare) => inBuilds(BUILDS.slice(0, 1), declare);

function inBuilds(builds, declare) {
  let browser;
  let server;
  before(async () => ([browser, server] = await Promise.all([launch(), serve()])));
  after(() => Promise.all([browser?.close(), server?.stop()]));

  for (const build of builds) {
    const scenario = (name, options, steps) =>
      test(name, { skip: !name.includes(process.env.ONLY ?? "") }, async () => {
        const context = await browser.newContext({ reducedMotion: "reduce", ...options });
        try {
          const visitor = await Visitor.arrive(
            context,
            build === "file" ? FILE_ADDRESS : server.address,
          );
          await steps(visitor);
          assert.deepEqual(visitor.faults, []);
        } finally {
          await context.close();
        }
      });
    describe(build, () => declare(scenario, build));
  }
}
