// Tests that a file of the site which does not arrive gets a message, and a way to retry.
import assert from "node:assert/strict";
import { test } from "node:test";
import { press } from "../harness.js";
import { failRequests, visitApp } from "./helpers.js";

const SAMPLE = (page) => page.click("text=Try the game's own answers");
const SEARCH = async (page) => {
  await press(page, "/");
  await page.fill("#mdbook-searchbar", "sweep wall");
};
const CHOOSE = (page) => page.selectOption("#example", "examples/scenarios/gap.toml");
const NOTHING = () => {};
const RULE = "reference/rules/jump.wall.html";

/** The page, the file that fails, what the user does, and what shows once it has arrived. */
const CASES = [
  ["check.html", "observed.jsonl", SAMPLE, ".verdict:has-text('ok: 1,200')"],
  ["check.html", "*.wasm", SAMPLE, ".verdict:has-text('ok: 1,200')"],
  ["check.html", "check/main.js", NOTHING, "h1"],
  ["playground.html", "ledge.toml", NOTHING, "h1:has-text('ledge')"],
  ["playground.html", "gap.toml", CHOOSE, "h1:has-text('gap')"],
  ["playground.html", "examples.txt", NOTHING, "#example:has(option:text-is('gap'))"],
  ["playground.html", "*.wasm", NOTHING, "h1:has-text('ledge')"],
  ["playground.html", "worker.js", NOTHING, "h1:has-text('ledge')"],
  [RULE, "form.js", NOTHING, ".live .verdict"],
  [RULE, "*.wasm", NOTHING, ".live .verdict"],
  ["tour.html", "*.wasm", SEARCH, "#mdbook-searchresults .entry"],
  ["tour.html", "searchindex.js", SEARCH, "#mdbook-searchresults mark"],
];

for (const [path, file, act, result] of CASES)
  for (const how of [404, "no connection"])
    test(`${path} without ${file}: ${how}`, () =>
      visitApp("reference/glossary.html", async (page) => {
        const restore = await failRequests(page, `**/${file}`, how);
        await page.goto(new URL(`../${path}`, page.url()).href);
        await act(page);
        const retry = page.getByRole("button", { name: "Try again" });
        await retry.waitFor();
        assert.match(await page.innerText("body"), /could not be loaded/);
        assert.equal(await page.locator(result).count(), 0);
        await restore();
        await retry.click();
        await page.waitForSelector(result);
        assert.equal(await retry.count(), 0);
      }));
