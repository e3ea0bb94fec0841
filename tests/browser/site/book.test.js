// Tests of the book's search, diagrams and responsive layout.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DARK_PHONE, press, screenshot } from "../harness.js";
import { visitApp } from "./helpers.js";
import { explain } from "./book-helpers.js";

async function search(page, words) {
  await page.evaluate(() => document.getElementById("search-status").replaceChildren());
  await page.fill("#mdbook-searchbar", words);
  await page.waitForSelector("#search-status:has-text('In the reference:')");
  return page.locator("#mdbook-searchresults .entry a").allTextContents();
}

test("words find the entries that they find in explain, in the same order", () =>
  visitApp("", async (page) => {
    await press(page, "/");
    const all = ["fps", "chompy", "Ledges", "CloseMove", "teleport", "gap", "stuck on a wall"];
    for (const words of all) {
      const { entries, related = [] } = JSON.parse(explain([words, "--json"]));
      const expected = [...entries, ...related].map(({ id }) => id);
      assert.deepEqual(await search(page, words), expected, words);
    }
    await screenshot(page, "book-search");
  }));

test("a misspelt id gets its suggestion, and the manual is searched too", () =>
  visitApp("reference/rules.html?search=teleprot.far", async (page) => {
    await page.waitForSelector("#search-status:has-text('the nearest is `teleport.far`')");
    await search(page, "sweep");
    assert.ok(await page.locator("#mdbook-searchresults a[href*='scenarios.html']").count());
  }));

test("the keyboard alone leads from a search to an entry", () =>
  visitApp("how-to/test-a-port.html", async (page) => {
    await press(page, "/");
    await page.keyboard.type("jump.wall");
    // The first Enter comes before any result, and the second after them.
    await press(page, "Enter");
    await page.waitForURL("**/where/reference/rules/jump.wall.html");
    await press(page, "/");
    await page.keyboard.type("late.air");
    await page.waitForSelector("#mdbook-searchresults li:first-child a:text-is('late.air')");
    await press(page, "Enter");
    await page.waitForURL("**/where/reference/rules/late.air.html");
  }));

test("a long search keeps within WebKit's limit, and the address catches up", () =>
  visitApp("tour.html", async (page) => {
    await press(page, "/");
    await page.keyboard.type(`${"z".repeat(110)}end`);
    await page.waitForURL(/search=z{110}end$/);
    await page.goBack();
    assert.match(page.url(), /tour.html$/);
  }));

test("the landing page and the sidebar lead to the playground and to the check", () =>
  visitApp("", async (page) => {
    for (const part of ["main", "#mdbook-sidebar"])
      for (const file of ["playground.html", "check.html"])
        assert.ok(await page.isVisible(`${part} a[href="${file}"]`));
    await screenshot(page, "book-home");
  }));

test("a rule's page marks its lines of the model, and folds the maintainers' links away", () =>
  visitApp("reference/rules/party.dig.html", async (page) => {
    assert.match(await page.innerText("main"), /fire\(Rule::PartyDig\).*fn dig\(/s);
    const engine = page.locator("main a[href*='src/engine']");
    assert.ok(!(await engine.isVisible()));
    await page.click("text=For maintainers");
    await engine.click();
    await page.waitForSelector(".listing :target");
  }));

test("the diagrams are drawn, in light letters in the dark", () =>
  visitApp(
    "reference/index.html",
    async (page) => {
      assert.equal(await page.locator(".diagram svg").count(), 3);
      assert.equal(await page.locator(".language-mermaid").count(), 0);
      const label = page.locator("svg text", { hasText: "party.dig" });
      const fill = await label.evaluate((node) => getComputedStyle(node).fill);
      assert.ok(Number(fill.match(/\d+/)[0]) > 200, fill);
      await screenshot(page, "book-overview-phone");
    },
    DARK_PHONE,
  ));

test("on a phone the contents open on demand, and no kind of page is too wide", () =>
  visitApp(
    "",
    async (page) => {
      assert.ok(!(await page.isVisible("#mdbook-sidebar")));
      await page.tap("#menu");
      await page.tap("#mdbook-sidebar a[href='commands.html']");
      await page.waitForURL("**/where/commands.html");
      const base = page.url();
      const kinds = ["tour", "scenarios", "reference/fields", "source/spec/src/laws.rs"];
      for (const path of kinds) {
        await page.goto(new URL(`${path}.html`, base).href);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, path);
      }
    },
    DARK_PHONE,
  ));
