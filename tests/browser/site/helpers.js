// Helpers that open the site's pages, and run the native command to compare them with.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after } from "node:test";
import { DESKTOP, assertNoOverflow, newPage, root } from "../harness.js";
import { serve } from "./server.js";

const server = await serve();
after(() => server.close());

/** Opens a page and runs `check`. Fails if it logs, throws, overflows or requests another site. */
export async function visitApp(path, check, screen = DESKTOP) {
  const page = await newPage(screen);
  const problems = [];
  page.on("console", (message) => problems.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => {
    const isOwn = request.url().startsWith(server.address) || request.url().startsWith("blob:");
    if (!isOwn) problems.push(`request: ${request.url()}`);
  });
  try {
    await page.goto(server.address + path);
    await check(page);
    await assertNoOverflow(page);
  } finally {
    await page.context().close();
    assert.deepEqual(problems, []);
  }
}

/** What the native command prints, from the root of the repository. */
export function runNative(...args) {
  const result = spawnSync("followspec", args, { cwd: root, encoding: "utf8", maxBuffer: 1e9 });
  assert.ifError(result.error);
  return result;
}
