// Tests of check.html, the page that checks a log.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MARKUP, DARK_PHONE, root, scratchFile, screenshot } from "../harness.js";
import { runNative, visitApp } from "./helpers.js";

const OBSERVED = join(root, "tests/data/observed.jsonl");

function verdict(page, text) {
  return page.locator(".verdict", { hasText: text }).waitFor({ timeout: 120_000 });
}

function drop(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, text],
  );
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
    assert.ok((await items.last().locator("pre").textContent()).includes(story.trim()));
  }));

test("the flags change the verdict, are kept in the link, and are named when they are wrong", () =>
  visitApp(
    "check.html#reading=observed&without=dig-stop",
    async (page) => {
      await page.click("text=Try the game's own answers");
      await verdict(page, "FAILED");
      await page.fill("#without", "dig-stpo");
      await page.keyboard.press("Enter");
      await page.getByText(/--without: .*dig-stpo.*dig-stop/).waitFor();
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
    await drop(page, MARKUP.name, JSON.stringify(record));
    await page.locator("summary", { hasText: "Line 1: follow, <img src=x>" }).waitFor();
    assert.equal(await page.locator("img").count(), 0);

    await drop(page, "empty.log", "");
    await page.getByText("empty.log: line 1: there is no record").waitFor();
    assert.equal(await page.locator(".verdict").count(), 0);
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
