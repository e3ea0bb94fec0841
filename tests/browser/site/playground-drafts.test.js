// Tests that the user's text survives as a draft, however the playground replaces it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DARK_PHONE, press, screenshot } from "../harness.js";
import { dropFiles, visitApp } from "./helpers.js";
import { PLAYGROUND_URL, holdKeys, waitForTitle } from "./playground-helpers.js";

const DRAFTS = '#example [label="Your drafts"] option';

const scenario = (title) => `title = "${title}"\nseconds = 1\nfollower = [{ name = "Leif" }]\n`;

async function type(page, title) {
  await page.fill("#text", scenario(title));
  await waitForTitle(page, title);
}

async function chooseExample(page, name) {
  await page.selectOption("#example", `examples/scenarios/${name}.toml`);
  await waitForTitle(page, name);
}

async function drop(page, title) {
  await dropFiles(page, ["dropped.toml", scenario(title)]);
  await waitForTitle(page, title);
}

async function goBack(page, title) {
  await page.goBack();
  await waitForTitle(page, title);
}

async function play(page) {
  await page.click("text=Take the controls");
  await page.waitForSelector("#game:focus");
  await holdKeys(page, ["KeyW"], 10);
}

/** Chooses each draft in the menu, newest first, and returns what the editor shows of them. */
async function draftTexts(page) {
  const texts = [];
  for (const id of await page.$$eval(DRAFTS, (options) => options.map(({ value }) => value))) {
    await page.$eval("#text", (area) => (area.value = "not loaded"));
    await page.selectOption("#example", id);
    await page.waitForFunction(() => document.querySelector("#text").value !== "not loaded");
    texts.push(await page.inputValue("#text"));
  }
  return texts;
}

/** Each of these adds a history entry, and so discards the entries that Back has passed. */
const REPLACEMENTS = {
  "an example": (page) => chooseExample(page, "gap"),
  "a dropped file": (page) => drop(page, "Dropped"),
  "another link": async (page) => {
    await page.goto(page.url().replace(/#.*/, "#example=examples/scenarios/gap.toml"));
    await waitForTitle(page, "gap");
  },
  "a found play": async (page) => {
    await page.fill("#find", "leader.position.x > 1");
    await press(page, "Enter");
    await page.locator("#play-search .verdict", { hasText: "ok: found" }).waitFor();
  },
  "a game": async (page) => {
    await play(page);
    await press(page, "Escape");
    await page.waitForSelector("#replay-pane :focus");
  },
};

for (const [name, replace] of Object.entries(REPLACEMENTS))
  test(`typed text outlasts Back and then ${name}`, () =>
    visitApp(PLAYGROUND_URL, async (page) => {
      await waitForTitle(page, "A playground");
      await chooseExample(page, "dig");
      await type(page, "Mine");
      await goBack(page, "A playground");
      await replace(page);
      assert.equal((await draftTexts(page)).at(-1), scenario("Mine"));
    }));

for (const [name, interrupt, title] of [
  ["Back", (page) => page.evaluate(() => history.back()), "Mine"],
  ["typing", (page) => type(page, "Newer"), "Newer"],
])
  test(`an example that arrives after ${name} replaces nothing`, () =>
    visitApp(PLAYGROUND_URL, async (page) => {
      await waitForTitle(page, "A playground");
      await type(page, "Mine");
      let onRequest;
      const requested = new Promise((resolve) => (onRequest = resolve));
      await page.route("**/gap.toml", onRequest);
      await page.selectOption("#example", "examples/scenarios/gap.toml");
      const route = await requested;
      await interrupt(page);
      await page.waitForFunction(() => !document.querySelector("#example").value.includes("gap"));
      await page.$eval("#replay-pane", (pane) => pane.classList.add("stale"));
      await Promise.all([page.waitForEvent("requestfinished"), route.continue()]);
      await waitForTitle(page, title);
      assert.equal(await page.inputValue("#text"), scenario(title));
    }));

test("a file, a game and a found play are drafts too", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    const texts = [];
    for (const name of ["a dropped file", "a game", "a found play"]) {
      await REPLACEMENTS[name](page);
      await page.waitForFunction(
        (last) => document.querySelector("#text").value !== last,
        texts[0],
      );
      texts.unshift(await page.inputValue("#text"));
      await goBack(page, "A playground");
    }
    assert.deepEqual(await draftTexts(page), texts);
  }));

test("a game that another link ends is a draft, and the link opens", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    await play(page);
    await REPLACEMENTS["another link"](page);
    await page.waitForSelector(DRAFTS, { state: "attached" });
    assert.equal(await page.inputValue("#example"), "examples/scenarios/gap.toml");
    assert.match((await draftTexts(page)).join(), /walk = \[0, 1]/);
  }));

test("one run of typing is one draft, and editing a loaded draft begins another", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    await type(page, "Begun");
    await type(page, "First");
    await chooseExample(page, "dig");
    await goBack(page, "First");
    await type(page, "Second");
    assert.deepEqual(await draftTexts(page), [scenario("Second"), scenario("First")]);
  }));

test("two tabs keep their own drafts, which outlast a closed tab and a reload", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    await type(page, "Shared");
    await page.waitForURL(/scenario=/);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await waitForTitle(other, "Shared");
    await type(other, "There");
    await other.close();
    await page.locator(DRAFTS).nth(1).waitFor({ state: "attached" });
    await page.fill("#text", "not [ even TOML");
    await page.reload();
    await page.waitForSelector(DRAFTS, { state: "attached" });
    assert.deepEqual(await draftTexts(page), ["not [ even TOML", scenario("There")]);
  }));

test("a deleted draft leaves the menu, and its text stays in the editor", () =>
  visitApp(
    PLAYGROUND_URL,
    async (page) => {
      await waitForTitle(page, "A playground");
      assert.ok(await page.isHidden("text=Delete draft"));
      await drop(page, "Kept");
      await drop(page, "Deleted");
      await screenshot(page, "playground-draft-phone");
      await page.tap("text=Delete draft");
      assert.equal(await page.inputValue("#text"), scenario("Deleted"));
      assert.deepEqual(await draftTexts(page), [scenario("Kept")]);
    },
    DARK_PHONE,
  ));

const STORAGE_FAILURES = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  blocked: () =>
    void Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    }),
};

for (const [name, breakStorage] of Object.entries(STORAGE_FAILURES))
  test(`if storage is ${name}, the page keeps the draft, says so, and asks before it closes`, () =>
    visitApp(PLAYGROUND_URL, async (page) => {
      const asksFirst = () =>
        page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
      await waitForTitle(page, "A playground");
      await page.evaluate(breakStorage);
      await type(page, "Mine");
      await chooseExample(page, "dig");
      assert.deepEqual(await draftTexts(page), [scenario("Mine")]);
      assert.ok((await page.isVisible("text=storage is full or blocked")) && (await asksFirst()));
      await page.click("text=Delete draft");
      assert.ok((await page.isHidden("text=storage is full or blocked")) && !(await asksFirst()));
    }));
