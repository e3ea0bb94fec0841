// Smoke tests of the site in Firefox and WebKit. Playwright drives only its own builds of those, so the
// system's browser opens a page that runs the test (smoke-page.js) and posts the result.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { serve } from "./server.js";

/** WebKitGTK's test browser is not on the PATH. */
function findMiniBrowser() {
  const paths = readdirSync("/usr/lib").flatMap((folder) =>
    ["4.1", "4.0"].map((version) => `/usr/lib/${folder}/webkit2gtk-${version}/MiniBrowser`),
  );
  return paths.find(existsSync) ?? assert.fail("There is no WebKit. Install webkit2gtk-driver.");
}

const COMMANDS = {
  Firefox: (profile) => ["firefox", "--headless", "--no-remote", "--profile", profile],
  WebKit: () => ["xvfb-run", "--auto-servernum", findMiniBrowser()],
};

/** `sabotage` has handlers that replace files of the site. */
async function smokeTest(engine, sabotage = {}) {
  const script = readFileSync(new URL("smoke-page.js", import.meta.url), "utf8");
  const page = `<!doctype html><meta charset="utf-8"><body><script type="module">${script}</script>`;
  let onResult;
  const result = new Promise((resolve) => (onResult = resolve));
  const server = await serve({
    ...sabotage,
    "/smoke": (_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(page),
    "/result": async (request, response) => {
      onResult(await json(request));
      response.end();
    },
  });
  const profile = mkdtempSync(join(tmpdir(), "followspec-browser-"));
  const [program, ...args] = COMMANDS[engine](profile);
  const url = new URL(`/smoke#site=${server.address}`, server.address);
  // In a process group of its own, so that its helpers end with it.
  const options = { detached: true, stdio: "ignore", env: { ...process.env, HOME: profile } };
  const browser = spawn(program, [...args, url.href], options);
  const exit = once(browser, "exit");
  try {
    const ended = exit.then(([status]) => ({ errors: [`${program} ended with ${status}`] }));
    const hung = once(AbortSignal.timeout(300_000), "abort").then(() => ({ errors: ["it hung"] }));
    return await Promise.race([result, ended, hung]);
  } finally {
    server.close();
    if (browser.pid && browser.exitCode === null) process.kill(-browser.pid);
    await exit;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

const ALL_STEPS = ["a live example", "the search", "a log", "the playground", "a game"];

for (const engine of Object.keys(COMMANDS))
  test(`the site works in ${engine}`, async () =>
    assert.deepEqual(await smokeTest(engine), { passed: ALL_STEPS, errors: [] }));

test("the smoke test catches a script that throws", async () => {
  const broken = "export class Search { constructor() { onclick = () => undefinedName; } }";
  const { passed, errors } = await smokeTest("Firefox", {
    "/some/where/app/book/search.js": (_, response) =>
      response.writeHead(200, { "Content-Type": "text/javascript" }).end(broken),
  });
  assert.deepEqual(passed, ["a live example"]);
  assert.match(errors.join(), /undefinedName/);
});
