// Tests of check.html, the page that checks a log.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  MARKUP,
  DARK_PHONE,
  SMALL_PHONE,
  PHONE,
  assertNothingCutOff,
  root,
  scratchFile,
  screenshot,
} from "../harness.js";
import { dropFiles, runNative, visitApp } from "./helpers.js";

const OBSERVED = join(root, "tests/data/observed.jsonl");

function verdict(page, text) {
  return page.locator(".verdict", { hasText: text }).waitFor({ timeout: 120_000 });
}

test("every mismatch is listed, and explained as the command explains it", () =>
  visitApp("check.html#reading=observed&without=shield-offset,dig-glide", async (page) => {
    const flags = ["--reading", "observed", "--without", "shield-offset,dig-glide"];
    const { mismatches } = JSON.parse(runNative("check", OBSERVED, ...flags, "--json").stdout);
    await page.setInputFiles("input[type=file]", OBSERVED);
    await verdict(page, `FAILED: 1,200 records, ${mismatches} mismatches`);
    assert.ok(mismatches > 50);
    const items = page.locator("#mismatches li");
    for (let shown = 50; shown < mismatches; shown += 50) {
      await items.nth(shown - 1).waitFor();
      if (shown === 50) await items.nth(1).locator("summary").click();
      if (shown === 50) await screenshot(page, "check");
      await page.click("text=Show more");
    }
    await items.nth(mismatches - 1).waitFor();
    assert.equal(await items.count(), mismatches);
    assert.ok(await page.isHidden("text=Show more"));
    assert.ok(await page.isVisible('.report a[href="reference/errata/dig-glide.html"] >> nth=0'));

    const [, line] = (await items.last().textContent()).match(/^Line (\d+)/);
    const { text } = JSON.parse(
      runNative("explain", OBSERVED, "--line", line, ...flags, "--json").stdout,
    );
    const [story] = text.split("\nThe record's own answer differs");
    // The page has no dashes before the names of other readings.
    const letters = (text) => text.replace(/--|\s/g, "");
    assert.ok(letters(await items.last().textContent()).includes(letters(story)));
  }));

test("the flags change the verdict, are kept in the link, and are named when they are wrong", () =>
  visitApp(
    "check.html#reading=observed&without=dig-stop",
    async (page) => {
      await page.click("text=Try the game's own answers");
      await verdict(page, "FAILED");
      await page.fill("#without", "dig-stpo");
      await page.keyboard.press("Enter");
      await page.getByText(/“Without”: .*dig-stpo.*dig-stop/).waitFor();
      await page.fill("#without", "");
      await page.keyboard.press("Enter");
      await verdict(page, "ok: 1,200 records, 0 mismatches");
      assert.equal(await page.evaluate(() => location.hash), "#reading=observed");
      assert.ok(await page.isHidden("#mismatches"));
      await screenshot(page, "check-phone");
    },
    DARK_PHONE,
  ));

test("a dropped file is judged, names stay text, and nothing judged is no verdict", () =>
  visitApp("check.html", async (page) => {
    const record = { call: "follow", name: "<img src=x>", after: { position: [9, 9, 9] } };
    await dropFiles(page, [MARKUP.name, JSON.stringify(record)]);
    await page.locator("summary", { hasText: "Line 1: follow, <img src=x>" }).waitFor();
    assert.equal(await page.locator("img").count(), 0);

    await dropFiles(page, ["empty.log", ""]);
    await page.getByText("empty.log: line 1: there is no record").waitFor();
    assert.equal(await page.locator(".verdict").count(), 0);
  }));

test("the game's own answers pass, and under another reading the advice names the page's controls", () =>
  visitApp("check.html", async (page) => {
    await page.click("text=Try the game's own answers");
    await verdict(page, "ok: 1,200 records, 0 mismatches");
    assert.equal(await page.inputValue("#reading"), "observed");

    await page.click("text=More options");
    await page.fill("#tolerance", "0.02");
    await page.keyboard.press("Enter");
    await page.selectOption("#reading", "documented");
    await verdict(page, "FAILED");
    await page.locator("#mismatches li").first().waitFor();
    await page.getByText("“Tolerance” is relative").waitFor();
    const shown = await page.locator(".document, .note, label").allTextContents();
    assert.doesNotMatch(shown.join(), /--|followspec /);
    await page.click("text=Use the reading that fits");
    await verdict(page, "ok: 1,200 records, 0 mismatches");
    await page.waitForURL(/#reading=observed.*tolerance=0.02/);
  }));

test("the sample's reading does not outlast it", () =>
  visitApp("check.html", async (page) => {
    await page.click("text=Try the game's own answers");
    await verdict(page, "ok: 1,200 records");
    await dropFiles(page, ["mine.log", runNative("vectors", "--cases", "100").stdout]);
    await verdict(page, "ok: 100 records");
    assert.equal(await page.inputValue("#reading"), "own");
  }));

for (const screen of [SMALL_PHONE, PHONE])
  test(`a failing log's report is HTML that fits ${screen.viewport.width} px`, () =>
    visitApp(
      "check.html",
      async (page) => {
        await page.setInputFiles("input[type=file]", OBSERVED);
        await page.locator("#mismatches li").nth(49).waitFor();
        assert.ok(await page.isVisible(".report th:text-is('found')"));
        assert.equal(await page.locator(".report pre:visible").count(), 0);
        await screenshot(page, `check-failing-${screen.viewport.width}`);
        await page.$$eval("details", (all) => all.forEach((one) => (one.open = true)));
        await assertNothingCutOff(page);
      },
      screen,
    ));

test("logs that are dropped together are all offered, and a later one replaces them", () =>
  visitApp("check.html", async (page) => {
    const [right, wrong] = ["{}", '{"flip":true}'].map(
      (after) => `{"call":"follow","after":${after}}`,
    );
    await dropFiles(page, ["first.log", right], ["second.log", wrong]);
    await verdict(page, "ok: 1 record");
    await page.getByText("2 logs were dropped").waitFor();
    await page.getByRole("button", { name: "second.log" }).click();
    await verdict(page, "FAILED: 1 record");
    await dropFiles(page, ["third.log", right]);
    await verdict(page, "ok: 1 record");
    assert.ok(
      (await page.isHidden("text=logs were dropped")) && (await page.isHidden("#mismatches")),
    );
  }));

test("the list of wrong answers does not read the log again, and says if it is cut short", () =>
  visitApp("check.html", async (page) => {
    await page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      window.reads = 0;
      Worker.prototype.postMessage = function (message) {
        window.reads += Number(Boolean(message.file));
        post.call(this, message);
      };
    });
    await dropFiles(page, ["big.log", '{"call":"follow","after":{"flip":true}}\n'.repeat(10_001)]);
    await page.click("text=Show more");
    await page.locator("#mismatches li", { hasText: "Line 100:" }).waitFor();
    assert.ok(await page.isVisible("text=The first 10,000 of 10,001."));
    assert.equal(await page.evaluate(() => window.reads), 1);
  }));

test("a log of 100 MB streams with progress, and can be stopped", () =>
  visitApp("check.html#reading=observed", async (page) => {
    const records = readFileSync(OBSERVED);
    const copies = Math.ceil(100e6 / records.length);
    const log = scratchFile("jsonl");
    writeFileSync(log, "");
    for (let copy = 0; copy < copies; copy++) appendFileSync(log, records);

    await page.setInputFiles("input[type=file]", log);
    await page.locator(".task", { hasText: /\d records/ }).waitFor();
    const share = await page.$eval("progress", (bar) => bar.value);
    assert.ok(share > 0 && share < 1, String(share));
    await page.click("text=Stop");
    await page.getByText("Stopped.").waitFor();
    assert.equal(await page.locator(".verdict").count(), 0);

    await page.setInputFiles("input[type=file]", log);
    await verdict(page, `ok: ${(1200 * copies).toLocaleString("en")} records, 0 mismatches`);

    appendFileSync(log, records);
    await page.selectOption("#reading", "documented");
    await page.getByText("has changed or gone since it was chosen").waitFor();
  }));
