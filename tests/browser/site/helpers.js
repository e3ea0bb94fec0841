// Helpers that open the site's pages, and run the native command to compare them with.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after } from "node:test";
import { DESKTOP, assertNothingCutOff, newPage, root } from "../harness.js";
import { serve } from "./server.js";

const server = await serve();
after(() => server.close());

/** The pages on which a test has made requests fail, which the browser logs. */
const sabotaged = new WeakSet();

/** Makes requests fail, with no connection or with a 404, until the function that it returns is called. */
export async function failRequests(page, pattern, how) {
  sabotaged.add(page);
  const body = '{"call":"follow","after":{}}';
  await page
    .context()
    .route(pattern, (route) =>
      how === 404 ? route.fulfill({ status: 404, body }) : route.abort(),
    );
  return () => page.context().unroute(pattern);
}

/** Drops files on the page. Each is a name and its text. */
export function dropFiles(page, ...files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}

/** Opens a page and runs `check`. Fails if it logs, throws, cuts something off or requests another site. */
export async function visitApp(path, check, screen = DESKTOP) {
  const page = await newPage(screen);
  const problems = [];
  page.on("console", (message) => {
    if (!sabotaged.has(page)) problems.push(`console: ${message.text()}`);
  });
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => {
    const isOwn = request.url().startsWith(server.address) || request.url().startsWith("blob:");
    if (!isOwn) problems.push(`request: ${request.url()}`);
  });
  try {
    await page.goto(server.address + path);
    await check(page);
    // Without scripts, no frame would be awaited.
    if (screen.javaScriptEnabled !== false) await assertNothingCutOff(page);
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
