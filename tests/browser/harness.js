// Playwright helpers that write reports with the `followspec` on PATH, and open them in headless
// Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, "chromium"));
  const path = process.env.CHROMIUM || onPath.find(existsSync);
  if (path && existsSync(path)) return path;
  const place = path ? `at ${path}` : "on the PATH";
  throw new Error(`There is no browser ${place}. Install chromium, or set CHROMIUM to its path.`);
}

// Not in a `before` hook: after one fails, the other hooks still run, and a server that they start
// keeps the process alive. A failed import ends the test file before anything has started.
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
const scratch = mkdtempSync(join(tmpdir(), "followspec-browser-"));
let nextFileId = 0;

export const DESKTOP = { viewport: { width: 1200, height: 860 }, colorScheme: "light" };
export const SHORT_WINDOW = { viewport: { width: 1280, height: 650 }, colorScheme: "light" };
export const SMALL_PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };
export const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true };
export const DARK_PHONE = {
  viewport: { width: 375, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  colorScheme: "dark",
};

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function readExample(name) {
  return readFileSync(join(root, "examples/scenarios", name), "utf8");
}

/** A fresh path in the temporary directory. */
export function scratchFile(extension) {
  return join(scratch, `${nextFileId++}.${extension}`);
}

/** Runs in every page, so that a test fails on what would throw in Safari. */
function imposeWebKitHistoryLimit() {
  let calls = [];
  for (const method of ["pushState", "replaceState"]) {
    const original = History.prototype[method];
    History.prototype[method] = function (...parameters) {
      calls = [...calls.filter((time) => performance.now() - time < 30_000), performance.now()];
      if (calls.length > 100) throw new DOMException(`Too many of ${method}`, "SecurityError");
      original.apply(this, parameters);
    };
  }
}

/** A page in a new browser context, in which a test may open more tabs. */
export async function newPage(screen) {
  const context = await browser.newContext(screen);
  await context.addInitScript(imposeWebKitHistoryLimit);
  return context.newPage();
}

/** Runs in the page. Lists what is too wide for its box or for the screen, or too small to read. */
export function findCutOff() {
  // These have the user's own text, scroll by design, or stick out on purpose.
  const exempt =
    "textarea, select, option, input:not(.live *), svg *, .backdrop, .backdrop *, .playhead";
  const problems = [];
  for (const node of document.body.querySelectorAll(`:not(${exempt})`)) {
    if (!node.checkVisibility({ visibilityProperty: true })) continue;
    const { left, right, width } = node.getBoundingClientRect();
    const overflows = node.clientWidth > 0 && node.scrollWidth > node.clientWidth + 1;
    if (overflows || (width > 0 && (left < -1 || right > innerWidth + 1)))
      problems.push(
        `${node.localName} ${node.id} ${(node.textContent || String(node.value)).slice(0, 60)}`,
      );
  }
  for (const label of document.querySelectorAll(".diagram text"))
    if (label.getBoundingClientRect().height > 0 && label.getScreenCTM().a < 0.74)
      problems.push(`the label ${label.textContent}`);
  if (document.documentElement.scrollWidth > innerWidth) problems.push("the page");
  return problems;
}

export async function assertNothingCutOff(page) {
  // Tables are fitted just before a frame is painted.
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
  );
  assert.deepEqual(await page.evaluate(findCutOff), [], page.url());
}

/** Asserts that all of an element is on the screen, and that nothing covers its middle. */
export async function assertInSight(page, selector) {
  const isInSight = await page.$eval(selector, (node) => {
    const { left, top, width, height, bottom } = node.getBoundingClientRect();
    const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
    return top >= 0 && bottom <= innerHeight + 1 && node.contains(onTop);
  });
  assert.ok(isInSight, `${selector} is out of sight`);
}

/**
 * Runs a command on the text of a scenario, and returns the path of its report. Most sweeps here have
 * failing variants on purpose, so a sweep may have either verdict. `command` may be several words.
 */
export function writeReport(command, scenario, flags = [], status = 0) {
  const stem = join(scratch, String(nextFileId++));
  writeFileSync(`${stem}.toml`, scenario);
  const result = spawnSync(
    "followspec",
    [...[command].flat(), `${stem}.toml`, "--html", `${stem}.html`, ...flags],
    { encoding: "utf8" },
  );
  assert.ifError(result.error);
  const allowed = command === "sweep" ? [0, 1] : [status];
  assert.ok(allowed.includes(result.status), result.stdout + result.stderr);
  const { verdict } = readPageData(`${stem}.html`);
  assert.deepEqual(
    [verdict.status, verdict.summary],
    [result.status, result.stdout.trimEnd().split("\n").at(-1)],
  );
  return `${stem}.html`;
}

/** Runs a command that a page suggests, as a shell would, and returns its standard output. */
export function runShell(command) {
  const result = spawnSync("sh", ["-c", command], { cwd: scratch, encoding: "utf8" });
  assert.ok(result.status === 0 || result.status === 1, result.stderr);
  return result.stdout;
}

const DATA_ELEMENT = /(?<=id="data">).*?(?=<\/script>)/s;

export function readPageData(file) {
  return JSON.parse(readFileSync(file, "utf8").match(DATA_ELEMENT)[0]);
}

/** Edits a report's data, for cases that no quick scenario gives. */
export function editPageData(file, edit) {
  const data = readPageData(file);
  edit(data);
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  writeFileSync(
    file,
    readFileSync(file, "utf8").replace(DATA_ELEMENT, () => json),
  );
  return file;
}

/** One page for each kind of screen, since starting one takes longer than most tests. */
const pages = new Map();

/**
 * Opens a report and runs `check`. Fails if the page logs, throws, makes a request or cuts something off.
 */
export async function visit(file, check, screen = DESKTOP) {
  if (!pages.has(screen)) pages.set(screen, await newPage({ offline: true, ...screen }));
  const page = pages.get(screen);
  const url = pathToFileURL(file).href;
  const problems = [];
  const listeners = Object.entries({
    console: (message) => problems.push(`console: ${message.text()}`),
    pageerror: (error) => problems.push(error.stack),
    request: (request) => request.url() === url || problems.push(`request: ${request.url()}`),
  });
  for (const [event, listener] of listeners) page.on(event, listener);
  try {
    // The pointer may still be over a chart from the last test.
    await page.mouse.move(0, 0);
    await page.goto(url);
    assert.deepEqual(problems, []);
    await check(page, readPageData(file));
    await assertNothingCutOff(page);
    assert.deepEqual(problems, []);
  } finally {
    for (const [event, listener] of listeners) page.off(event, listener);
  }
}

export function screenshot(page, name) {
  return page.screenshot({ path: join(root, "target/screenshots", `${name}.png`), fullPage: true });
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Simulates a touch swipe from the centre of an element. */
export async function swipe(page, selector, right, down) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const at = (fraction) => [
    { x: x + width / 2 + right * fraction, y: y + height / 2 + down * fraction },
  ];
  await touch("touchStart", at(0));
  for (const fraction of [0.25, 0.5, 0.75, 1, 1]) await touch("touchMove", at(fraction));
  await touch("touchEnd", []);
  await session.detach();
}

export function fieldText(page, list, name) {
  return page.textContent(`${list} [data-field="${name}"] dd`);
}

export function assertNear(found, expected, tolerance) {
  assert.ok(
    Math.abs(found - expected) <= tolerance,
    `${found} is not within ${tolerance} of ${expected}`,
  );
}

/** The bounding box of a canvas's pixels of one colour, in CSS pixels; null if there are none. */
export function paintedBounds(page, selector, colour) {
  return page.$eval(
    selector,
    (canvas, colour) => {
      canvas.style.color = colour;
      const wanted = getComputedStyle(canvas).color.match(/\d+/g).map(Number);
      // Chromium logs a warning if the page's own canvas is read twice.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data, width } = copy.getImageData(0, 0, canvas.width, canvas.height);
      const box = { left: Infinity, right: 0, top: Infinity, bottom: 0, pixels: 0 };
      for (let at = 0; at < data.length; at += 4) {
        if (
          data[at + 3] < 100 ||
          wanted.some((part, index) => Math.abs(data[at + index] - part) > 6)
        )
          continue;
        const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)].map(
          (pixel) => pixel / devicePixelRatio,
        );
        Object.assign(box, {
          left: Math.min(box.left, x),
          right: Math.max(box.right, x),
          top: Math.min(box.top, y),
          bottom: y,
          pixels: box.pixels + 1,
        });
      }
      return box.pixels ? box : null;
    },
    colour,
  );
}

export const MARKUP = {
  title:
    "</script><img src=x onerror=alert(1)> <!-- /*MAIN*/ /*IMPORTS*/ /*STYLE*/ /*DATA*/ $& &amp;",
  name: "</script><img src=x onerror=alert(2)>",
};

export const MARKUP_SCENARIO = `
title = "${MARKUP.title}"
seconds = 1
reading = "observed"
follower = [{ name = "${MARKUP.name}", animid = 1 }]
box = [{ name = "<svg onload=alert(3)>", min = [2, 0, -4], max = [9, 1, 4] }]
vary = [{ key = "camera.yaw", from = 0, to = 90, steps = 3 }]
`;
