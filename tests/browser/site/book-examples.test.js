// Tests of the reference's live examples.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DARK_PHONE, SMALL_PHONE, assertNothingCutOff, press, screenshot } from "../harness.js";
import { visitApp } from "./helpers.js";
import { FILES, explain, readSiteFile } from "./book-helpers.js";

const FAR = "reference/rules/teleport.far.html";

const input = (page, name) => page.locator(`.live [aria-label="${name}"]`);
const verdict = (page, words) => page.waitForSelector(`.verdict:has-text("${words}")`);

test("WebAssembly gives the bytes of the native explain on every example", (context) =>
  visitApp(FAR, async (page) => {
    const requests = [];
    for (const file of FILES.filter((file) => /^reference\/.*\//.test(file))) {
      const html = readSiteFile(file);
      const id = html.match(/data-id="(.*?)"/)?.[1];
      const records = html.match(/class="language-json">(.*?)\n<\/code>/s)?.[1].split("\n") ?? [];
      for (const record of records) requests.push({ id, record: record.replaceAll("&quot;", '"') });
    }
    const answers = await page.evaluate(async (requests) => {
      const workbench = new (await import("web/workbench/client.js")).WorkbenchClient();
      return Promise.all(requests.map((request) => workbench.call("example", request)));
    }, requests);
    context.diagnostic(`${requests.length} examples`);
    assert.ok(requests.length > 90);
    requests.forEach(({ id, record }, index) =>
      assert.equal(answers[index].text, explain(["-"], record), id),
    );
  }));

test("a number changes the answer and the reason, and the link holds it", () =>
  visitApp(FAR, async (page) => {
    await verdict(page, "teleport.far fires");
    await screenshot(page, "book-rule");
    await input(page, "followlimit").fill("1000");
    await verdict(page, "teleport.far does not fire");
    assert.match(await page.innerText(".outcome"), /not teleport.far\s.* ≤ followlimit 1000/);
    await page.waitForURL(/followlimit=1000/);
    await page.reload();
    await verdict(page, "does not fire");
    assert.equal(await input(page, "followlimit").inputValue(), "1000");
    await page.click("button:text-is('Reset')");
    await verdict(page, "teleport.far fires");
    await page.waitForURL(/html$/);
  }));

test("Back and Forward undo and redo each input's edits, and a copied link has them", () =>
  visitApp(FAR, async (page) => {
    const original = await input(page, "followlimit").inputValue();
    await input(page, "followlimit").fill("");
    await page.keyboard.type("1000");
    await input(page, "following.position x").fill("50");
    await page.waitForURL(/followlimit=1000&following.position=50/);
    await verdict(page, "teleport.far fires");

    await page.evaluate(() => (navigator.clipboard.writeText = (text) => (window.copied = text)));
    await page.click("text=Copy link");
    assert.equal(await page.evaluate(() => window.copied), page.url());

    await page.goBack();
    await verdict(page, "does not fire");
    assert.match(page.url(), /\?followlimit=1000$/);
    await page.goBack();
    await verdict(page, "teleport.far fires");
    assert.deepEqual(
      [page.url().endsWith(FAR), await input(page, "followlimit").inputValue()],
      [true, original],
    );
    await page.goForward();
    await verdict(page, "does not fire");
  }));

test("long numbers fit their boxes on the smallest screen", () =>
  visitApp(
    `${FAR}?following.position=-1234.5677_0.33333334_-9876.543`,
    async (page) => {
      await verdict(page, "fires");
      await assertNothingCutOff(page);
      await screenshot(page, "book-rule-small-phone");
    },
    SMALL_PHONE,
  ));

test("a flag, the reading and an added input change the answer", () =>
  visitApp("reference/rules/jump.probe.html", async (page) => {
    await input(page, "world.probe_hit").uncheck();
    await verdict(page, "does not fire");
    await input(page, "reading").selectOption("observed");
    await page.waitForSelector(".outcome dt:text-is('default.rest')");
    await input(page, "world.frame").fill("1");
    await verdict(page, "jump.probe fires");
    await input(page, "Another input").selectOption("dead");
    await page.click("button:text-is('Add')");
    await input(page, "dead").check();
    await page.waitForSelector(".outcome dt:text-is('follow.skip')");
  }));

test("bad input gets a message beside its field, stays text, and has no answer", () =>
  visitApp(`${FAR}?nonsense=1&reading=gone`, async (page) => {
    await page.waitForSelector(".form > .input-error:has-text('nonsense'):has-text('gone')");
    await input(page, "following.position x").fill("<b>1,5");
    await page.waitForSelector(
      "[data-name='following.position'] .input-error:has-text('`<b>1,5`')",
    );
    assert.ok(!(await page.isVisible(".outcome dl >> nth=0")));
    await screenshot(page, "book-bad-input");
    await input(page, "following.position x").fill("50");
    await verdict(page, "fires");
  }));

test("the book's own keys leave the inputs alone", () =>
  visitApp(FAR, async (page) => {
    await input(page, "followlimit").fill("");
    await press(page, "s", "/", "ArrowLeft", "ArrowLeft", "?", "ArrowRight");
    assert.equal(await input(page, "followlimit").inputValue(), "?s/");
    assert.ok(!(await page.isVisible("#mdbook-searchbar")));
  }));

test("the examples of a law and of a quirk are live, each on its own", async () => {
  await visitApp("reference/laws/law.pause-is-still.html", async (page) => {
    await verdict(page, "applies, and holds");
    await input(page, "world.pause").uncheck();
    await verdict(page, "does not apply");
  });
  await visitApp(
    "reference/quirks/quirk.frame-rate-matters.html?2.world.framestep=1",
    async (page) => {
      await page.waitForSelector(".live >> nth=3");
      const shown = await page.$$eval(".verdict", (all) => all.map((one) => one.matches(".shows")));
      assert.deepEqual(shown, [true, false, true, true]);
      assert.ok(
        await page.isVisible("a[href$='#example=examples/plays/quirks/frame-rate-matters.toml']"),
      );
    },
  );
});

test("so is an example of the whole party", () =>
  visitApp("reference/quirks/quirk.guest-vanishes.html", async (page) => {
    await verdict(page, "shows in this party");
    await input(page, "allowed").fill("5, 46");
    await verdict(page, "does not show");
  }));

test("each correction demonstrates both sides, on a phone too", () =>
  visitApp(
    "reference/corrections.html",
    async (page) => {
      const { entries } = JSON.parse(explain(["--json"]));
      for (const { id } of entries.filter(({ kind }) => kind === "erratum"))
        await page.waitForSelector(`.live[data-id="${id}"] .sides td`);
      const shield = page.locator('.live[data-id="shield-offset"]');
      const before = await shield.locator(".sides").textContent();
      await shield.getByLabel("animid").fill("2");
      await shield.locator(".sides", { hasNotText: before }).waitFor();
      await page.waitForURL(/\?shield-offset\.animid=2$/);
    },
    DARK_PHONE,
  ));

test("without JavaScript the computed example stands", () =>
  visitApp(
    FAR,
    async (page) => assert.match(await page.innerText("pre.example"), /fires .*teleport\.far/s),
    { javaScriptEnabled: false },
  ));
