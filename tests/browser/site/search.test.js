// Tests of the book's search box.
import assert from "node:assert/strict";
import { test } from "node:test";
import { press, screenshot } from "../harness.js";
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

test("the same words find the same again, after Escape, after clearing the box, and after Back", () =>
  visitApp("tour.html", async (page) => {
    const results = async () => {
      await page.waitForSelector("#search-status:has-text('In the reference:')");
      return page.locator("#mdbook-searchresults a:visible").allTextContents();
    };
    await press(page, "/");
    await search(page, "sweep wall");
    const first = await results();
    assert.ok(first.length > 5);
    await press(page, "Escape", "/");
    assert.deepEqual(await results(), first);
    await page.fill("#mdbook-searchbar", "");
    await search(page, "sweep wall");
    assert.deepEqual(await results(), first);
    await page.click("#mdbook-searchresults a >> nth=0");
    await page.waitForURL(/reference/);
    await page.goBack();
    assert.deepEqual(await results(), first);
  }));

test("symbols are found as they are written, and outlast a reload", () =>
  visitApp("tour.html", async (page) => {
    for (const query of ["%", "#", "teleport %zz #1 & a=b", "--allow", "(", "\\"]) {
      await page.click("#mdbook-search-toggle");
      await search(page, query);
      await page.waitForURL((url) => url.searchParams.get("search") === query && !url.hash);
      await page.reload();
      await page.locator("#mdbook-searchresults a").first().waitFor();
      assert.equal(await page.inputValue("#mdbook-searchbar"), query);
      await press(page, "Escape");
    }
    await press(page, "/");
    await search(page, "%");
    assert.match(await page.textContent("#mdbook-searchresults mark"), /%/);
    await press(page, "Enter");
    await page.waitForSelector("main mark:text-is('%')");
  }));

test("the arrow keys move a highlight through the results, and back to the box", () =>
  visitApp("tour.html", async (page) => {
    await press(page, "/");
    const [, second] = await search(page, "stuck");
    await press(page, "ArrowDown", "ArrowDown");
    const highlighted = await page.$$eval("#mdbook-searchresults li", (items) =>
      items
        .filter((item) => getComputedStyle(item).outlineStyle === "solid")
        .map((item) => item.firstChild.textContent),
    );
    assert.deepEqual(highlighted, [second]);
    await screenshot(page, "book-search-keyboard");
    await press(page, "ArrowUp", "ArrowUp");
    await page.waitForSelector("#mdbook-searchbar:focus");
    await press(page, "ArrowDown", "ArrowDown", "Enter");
    await page.waitForURL(`**/${second}.html`);
  }));
