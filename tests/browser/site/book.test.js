// Tests of the book's pages, diagrams and responsive layout.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DARK_PHONE,
  DESKTOP,
  PHONE,
  SMALL_PHONE,
  assertNothingCutOff,
  findCutOff,
  screenshot,
} from "../harness.js";
import { visitApp } from "./helpers.js";
import { FILES } from "./book-helpers.js";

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
      await screenshot(page, "book-overview");
    },
    { viewport: { width: 1280, height: 800 }, colorScheme: "dark" },
  ));

test("on a phone each diagram is a tree, with every box and label of the picture", () =>
  visitApp(
    "reference/index.html",
    async (page) => {
      assert.equal(await page.locator(".diagram svg:visible").count(), 0);
      for (const diagram of await page.locator(".diagram").all()) {
        const letters = (text) => text.replace(/\s/g, "");
        const outline = letters(await diagram.locator(".outline").innerText());
        for (const label of await diagram.locator("text").allTextContents())
          assert.ok(outline.includes(letters(label)), label);
      }
      await screenshot(page, "book-overview-phone");
    },
    SMALL_PHONE,
  ));

test("a method leads to its laws, and a rule to its sources", () =>
  visitApp("reference/methods/Follow.html", async (page) => {
    await page.locator("main li li", { hasText: "The dead do not follow" }).locator("a").click();
    await page.getByRole("main").getByRole("link", { name: "follow.skip" }).click();
    await page.waitForSelector("main li:has-text('Source: the public page')");
  }));

/** All of the manual and of the errata, and the first entry of each other kind. */
const SAMPLE = FILES.filter((file) => file.endsWith(".html")).filter((file, index, all) => {
  const folder = file.match(/^(reference\/(?!errata).*\/|source\/)/)?.[0];
  return !folder || all.findIndex((other) => other.startsWith(folder)) === index;
});

for (const screen of [SMALL_PHONE, PHONE, DESKTOP])
  test(`no kind of page cuts anything off at ${screen.viewport.width} px`, () =>
    visitApp(
      "",
      async (page) => {
        const base = page.url();
        assert.ok(SAMPLE.length > 60);
        for (const path of SAMPLE) {
          await page.goto(base + path);
          await page.waitForFunction(
            () => document.querySelector("h1") && !document.querySelector("pre.example"),
          );
          await page.$$eval("details", (all) => all.forEach((one) => (one.open = true)));
          await assertNothingCutOff(page);
        }
      },
      screen,
    ));

test("a clipped column, a cut number and a shrunk diagram are each caught", () =>
  visitApp(
    "reference/errata/shield-offset.html",
    async (page) => {
      const plant = async (content) => {
        const style = await page.addStyleTag({ content });
        const found = await page.evaluate(findCutOff);
        await style.evaluate((node) => node.remove());
        return found.join();
      };
      await page.waitForSelector(".sides td");
      assert.match(await plant(".sides td { min-width: 20em !important }"), /table/);
      assert.match(
        await plant(".live input { width: 4px !important; flex: none !important }"),
        /input/,
      );
      await page.goto(new URL("../index.html", page.url()).href);
      assert.match(await plant(".diagram svg { display: block !important }"), /the label/);
    },
    PHONE,
  ));

test("on a phone the contents open on demand", () =>
  visitApp(
    "",
    async (page) => {
      assert.ok(!(await page.isVisible("#mdbook-sidebar")));
      await page.tap("#menu");
      await page.tap("#mdbook-sidebar a[href='commands.html']");
      await page.waitForURL("**/where/commands.html");
    },
    DARK_PHONE,
  ));
