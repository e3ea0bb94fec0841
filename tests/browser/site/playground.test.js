// Tests of the playground: editing, replays, games, the play search and links.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import {
  SHORT_WINDOW,
  MARKUP,
  MARKUP_SCENARIO,
  DARK_PHONE,
  PHONE,
  SMALL_PHONE,
  assertInSight,
  readExample,
  fieldText,
  press,
  scratchFile,
  screenshot,
} from "../harness.js";
import { dropFiles, runNative, visitApp } from "./helpers.js";
import { PLAYGROUND_URL, gameFrame, holdKeys, waitForTitle } from "./playground-helpers.js";

function litRules(page, within) {
  return page.$$eval(`${within} .stage a.active`, (rules) =>
    rules.map((rule) => rule.dataset.rule),
  );
}

async function downloadScenario(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click("text=Download"),
  ]);
  const path = scratchFile("toml");
  await download.saveAs(path);
  return path;
}

test("it opens on an example that plays, with the rules lit that fire", () =>
  visitApp("playground.html", async (page) => {
    await waitForTitle(page, "Followers jump up a ledge");
    assert.equal(await page.inputValue("#text"), readExample("ledge.toml"));
    assert.match(await page.textContent("#result .verdict"), /^ok: 1 expectation/);
    await page.locator("#frame").evaluate(async (input) => {
      while (input.value === "0") await new Promise(requestAnimationFrame);
    });
    await press(page, "Home", "n");
    const listed = await page.locator("#rules code").allTextContents();
    assert.ok(listed.includes("jump.wall"));
    assert.deepEqual((await litRules(page, "#replay-pane")).sort(), [...new Set(listed)].sort());
    await screenshot(page, "playground");
  }));

test("every rule and every page that it links to is in the site", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    const links = await page.$$eval("a", (links) => links.map(({ href }) => href));
    assert.ok(links.length > 40);
    for (const link of links) assert.ok((await page.request.get(link)).ok(), link);
  }));

test("an error is shown at its line, and typing sets off none of the replay's keys", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    await page.fill("#text", "");
    await page.keyboard.type('seconds = 2\n[[follower]]\nname = "Leif"\nfolowlimit = 3\n');
    const diagnostic = page.locator("#diagnostics .error", { hasText: /line 4: .*followlimit/ });
    await diagnostic.getByRole("button").click();
    const selected = (area) => area.value.slice(area.selectionStart, area.selectionEnd);
    assert.equal(await page.$eval("#text", selected), "folowlimit = 3");
    assert.ok(await page.isVisible("#replay-pane.stale"));
    await screenshot(page, "playground-error");

    await page.keyboard.type("animid = 2\n[[act]]\nat = 9\njump = true");
    await page.locator("#diagnostics .warning", { hasText: "line 6: this act cannot" }).waitFor();
    await waitForTitle(page, "playground.toml");
    await page.fill("#fps", "5");
    await press(page, "Enter");
    await page.getByText("the frame rate must be from 10 to 1000, not 5").waitFor();
  }));

test("a link holds the whole state, and Back brings back what was replaced", async () => {
  let link;
  const text = MARKUP_SCENARIO + "# Žluťoučký 🐝\n";
  await visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    await page.fill("#text", text);
    await waitForTitle(page, MARKUP.title);
    await page.fill("#find", "leader.position.x > 1");
    await page.fill("#fps", "144");
    await press(page, "Enter");
    await page.selectOption("#reading", "both");
    await page.getByText("at 144 frames a second · reading: documented, observed").waitFor();
    await page.selectOption("#run", "1");
    await page.click("#above");
    await press(page, "End", "ArrowLeft", "+", "w", "z");
    link = await page.evaluate(() => location.href);

    await page.selectOption("#example", "examples/scenarios/dig.toml");
    await waitForTitle(page, "dig");
    await page.goBack();
    await waitForTitle(page, MARKUP.title);
    assert.equal(await page.inputValue("#text"), text);
  });
  await visitApp(link.slice(link.indexOf("playground.html#")), async (page) => {
    await waitForTitle(page, MARKUP.title);
    const values = ["#text", "#find", "#fps", "#reading", "#run", "#frame", "#side-axis"];
    assert.deepEqual(await Promise.all(values.map((input) => page.inputValue(input))), [
      ...[text, "leader.position.x > 1", "144", "both", "1", "143", "1"],
    ]);
    assert.ok(await page.isChecked("#whole-scene"));
    assert.equal(await page.locator("img").count(), 0);

    await page.goto(link.replace(/#.*(scenario=[^&]{40}).*/, "#$1"));
    await page.getByText("The scenario in this link is damaged").waitFor();
    await page.goto(link.replace(/#.*/, "#example=check.html"));
    await page.getByText("check.html, which is not one of the examples").waitFor();
  });
});

test("a file from Windows opens as the command reads it", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    const path = scratchFile("toml");
    writeFileSync(path, `\ufeff${readExample("gap.toml").replaceAll("\n", "\r\n")}`, "utf16le");
    await page.setInputFiles("input[type=file]", path);
    await waitForTitle(page, runNative("run", path).stdout.split("\n")[0]);
    writeFileSync(path, 'seconds = 1\ntitle = "café"', "latin1");
    await page.setInputFiles("input[type=file]", path);
    await page.getByText("line 2: this is not UTF-8").waitFor();
    writeFileSync(path, '[Info] {"call":"follow"}');
    await page.setInputFiles("input[type=file]", path);
    await page.getByText("looks like records").waitFor();
  }));

test("what is played under both readings becomes a scenario that goes the same way", () =>
  visitApp(
    `${PLAYGROUND_URL}&reading=both&fps=90`,
    async (page) => {
      await waitForTitle(page, "A playground");
      await page.getByRole("button", { name: "Take the controls" }).press("Enter");
      await page.waitForSelector("#game:focus");
      await holdKeys(page, ["ArrowUp"], 30);
      await holdKeys(page, ["KeyD", "Space"], 70);
      await holdKeys(page, ["KeyK", "KeyA"], 50);
      await page.keyboard.down("KeyK");
      await page.keyboard.up("KeyK");
      for (const key of ["KeyL", "KeyJ", "KeyH", "KeyS", "KeyE"]) await holdKeys(page, [key], 60);
      await page.keyboard.down("ArrowRight");
      await page.waitForSelector('#game [data-rule="default.walk"].active');
      await screenshot(page, "playground-game");
      // Everything that the page shows of one frame, just before the game ends.
      const [frame, positions] = await page.evaluate(() => {
        const shown = ["#game-clock", "#game #positions"].map(
          (id) => document.querySelector(id).textContent,
        );
        dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
        return shown;
      });
      await page.keyboard.up("ArrowRight");

      await page.waitForFunction(() => location.hash.includes("scenario="));
      await page.fill("#frame", frame.match(/\d+/)[0]);
      await press(page, "Enter");
      assert.equal(await page.textContent("#positions"), positions);

      const path = await downloadScenario(page);
      const text = readFileSync(path, "utf8");
      const abilities = ["fly", "shield", "dig", "dash"].map((name) => `ability = "${name}"`);
      for (const line of [
        "fps = 90",
        "walk = [0, 1]",
        "jump = true",
        "switch = true",
        ...abilities,
      ])
        assert.ok(text.includes(line), `${line} in ${text}`);
      assert.equal(runNative("run", path, "--strict").status, 0);
    },
    SHORT_WINDOW,
  ));

test("a download runs as the page ran it, and keeps its variants", () =>
  visitApp("playground.html#reading=documented&fps=30&frame=0", async (page) => {
    await waitForTitle(page, "ledge");
    const path = await downloadScenario(page);
    const shown = JSON.parse(await page.textContent("#result details pre"));
    const ran = JSON.parse(runNative("run", path, "--json").stdout);
    assert.deepEqual([ran.frames, ran.reading, ran.followers], [150, [], shown.followers]);
    assert.match(readFileSync(path, "utf8"), /\[\[vary]]/);
  }));

test("a second game goes on from the first, and going back ends one and keeps it", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    for (const [key, walk, finish] of [
      ["KeyW", "walk = [0, 1]", () => page.getByRole("button", { name: "Finish" }).press("Space")],
      ["KeyA", "walk = [-1, 0]", () => page.evaluate(() => history.back())],
    ]) {
      await page.click("text=Take the controls");
      await page.waitForSelector("#game:focus");
      await holdKeys(page, [key], 20);
      await finish();
      await page.waitForSelector("#replay-pane :focus");
      assert.ok((await page.inputValue("#text")).includes(walk));
    }
    const text = await page.inputValue("#text");
    assert.match(text, /walk = \[0, 1][^]*walk = \[-1, 0]/);
    assert.doesNotMatch(text, /jump/);
    await page.goBack();
    await page.waitForFunction(() => !document.querySelector("#text").value.includes("[-1, 0]"));
    assert.match(await page.inputValue("#text"), /walk = \[0, 1]/);
  }));

test("on a phone, fingers play on from the frame that is shown", () =>
  visitApp(
    "playground.html#example=examples/scenarios/ledge.toml&frame=100",
    async (page) => {
      await waitForTitle(page, "ledge");
      await page.tap("text=Edit the scenario");
      await screenshot(page, "playground-phone");
      const position = await fieldText(page, "#summary", "position");
      await page.tap("text=Take the controls");
      await page.waitForSelector("#game");
      assert.equal(await fieldText(page, "#game #summary", "position"), position);
      assert.equal(await gameFrame(page), 0);
      await page.tap('[data-button="jump"]');
      while ((await gameFrame(page)) < 115) await page.waitForTimeout(20);
      await screenshot(page, "playground-game-phone");
      await page.getByRole("button", { name: "Finish" }).tap();
      await page.waitForFunction(() => location.hash.includes("scenario="));
      const text = await page.inputValue("#text");
      assert.match(text, /at = 0.6\njump = true[^]*at = 1.68\nwalk = \[0, 0\]\njump = true/);
      assert.doesNotMatch(text, /at = 3\n|expect/);
    },
    DARK_PHONE,
  ));

test("find shows its play at the frame on which the condition holds, and can be stopped", () =>
  visitApp("playground.html#example=examples/plays/wall.toml&frame=0", async (page) => {
    await waitForTitle(page, "wall");
    await page.fill("#find", "Lief.position.x > 4.6");
    await press(page, "Enter");
    await page.locator("#play-search .task-error", { hasText: /nearest is `Leif/ }).waitFor();
    assert.match(await page.textContent("#play-search mark"), /^Lief/);

    await page.fill("#find", "Leif.position.y > 99");
    await page.fill("#seconds", "600");
    await press(page, "Enter");
    await page
      .locator("#play-search .task", { hasText: /plays \(the nearest misses by/ })
      .waitFor();
    await page.click("#play-search >> text=Stop");
    await page.getByText("Stopped.").waitFor();

    await page.fill("#find", "Leif.position.x > 4.6");
    await press(page, "Enter");
    await page.locator("#play-search .verdict", { hasText: "ok: found" }).waitFor();
    await page.locator("#result .verdict", { hasText: "ok: 1 expectation" }).waitFor();
    const [, frame] = (await page.textContent("#play-search .report")).match(/At frame (\d+)/);
    assert.equal(await page.inputValue("#frame"), frame);
    assert.match(await page.textContent("#rule-board h2"), /Leif/);
    await screenshot(page, "playground-find");
    assert.equal(runNative("run", await downloadScenario(page)).status, 0);

    await page.fill("#find", "Leif.position.y > 99");
    await page.fill("#seconds", "0.2");
    await press(page, "Enter");
    await page.click("text=Watch the nearest play");
    await page.locator("#result .verdict", { hasText: "FAILED: 1 expectation" }).waitFor();
  }));

async function findPlay(page, condition) {
  await page.fill("#find", condition);
  await press(page, "Enter");
  await page.locator("#play-search .verdict", { hasText: "ok: found" }).waitFor();
  await page.waitForFunction(
    (that) => document.querySelector("#text").value.includes(`"${that}"`),
    condition,
  );
  return page.inputValue("#text");
}

test("a second search starts from the user's scenario, also after a reload, but not after an edit", () =>
  visitApp("playground.html#example=examples/plays/wall.toml&frame=0", async (page) => {
    await waitForTitle(page, "wall");
    assert.match(await findPlay(page, "leader.position.x > 1"), /seconds = 0.5/);
    // The first play ends long before this could hold.
    assert.equal((await findPlay(page, "time > 4")).match(/The play/g).length, 1);
    await page.waitForURL(/scenario=.*/);
    await page.reload();
    await page.getByText("starts from your own scenario again").waitFor();
    await page.fill("#text", (await findPlay(page, "time > 4.9")) + "# Mine now.\n");
    assert.ok(await page.isHidden("text=starts from your own scenario again"));
    await page.waitForTimeout(500);
    assert.match(await findPlay(page, "time > 1"), /Mine now/);
  }));

test("of both readings, the chosen run stays chosen in a game and a search", () =>
  visitApp("playground.html#example=examples/plays/wall.toml&frame=0", async (page) => {
    const shownRun = (within) => page.locator(`${within} #run :checked`).textContent();
    await waitForTitle(page, "wall");
    await page.selectOption("#reading", "both");
    await page.getByText("reading: documented, observed").waitFor();
    assert.equal(await shownRun("#replay-pane"), "observed");
    await page.click("text=Take the controls");
    await page.waitForSelector("#game:focus");
    assert.equal(await shownRun("#game"), "observed");
    await holdKeys(page, ["KeyW"], 5);
    await press(page, "Escape");
    await page.waitForSelector("#replay-pane :focus");
    assert.equal(await shownRun("#replay-pane"), "observed");

    await page.selectOption("#run", "0");
    assert.match(await findPlay(page, "time > 0"), /reading = "documented"/);
    await page.locator("#result .verdict", { hasText: "2 runs" }).waitFor();
    assert.equal(await shownRun("#replay-pane"), "documented");
  }));

test("a flight goes on when the controls are taken, until its button is tapped", () =>
  visitApp(
    "playground.html#example=examples/scenarios/flight.toml&frame=30&reading=both",
    async (page) => {
      await waitForTitle(page, "flight");
      await page.click("text=Take the controls");
      await page.waitForSelector("#game:focus");
      await page.selectOption("#game-speed", "0.25×");
      await page.keyboard.down("KeyD");
      while ((await gameFrame(page)) < 40) await page.waitForTimeout(20);
      assert.ok(await page.isVisible('[data-button="fly"].in-use'));
      await press(page, "k");
      await page.waitForSelector('[data-button="fly"]:not(.in-use)');
      await dropFiles(page, ["late.toml", "seconds = 1"]);
      await page.getByText("Finish the game, and then drop late.toml again.").waitFor();
      await press(page, "Escape");
      await page.waitForSelector("#replay-pane :focus");
      const [, end] = (await page.inputValue("#text")).match(/at = (.*)\nability = "none"/);
      assert.ok(end > 40 / 60 && end < 4, end);
    },
  ));

test("a quirk's play opens on its frame, and no two examples have one name", () =>
  visitApp("playground.html#example=examples/plays/quirks/stale-gap.toml", async (page) => {
    await page.locator("#found-play", { hasText: "teleport.far" }).waitFor();
    assert.deepEqual(
      [await page.inputValue("#frame"), await page.textContent("#play")],
      ["107", "Play"],
    );
    const names = await page.locator("#example optgroup option").allTextContents();
    assert.ok(names.length > 25 && new Set(names).size === names.length, String(names));
    await dropFiles(page, ["a.toml", 'title = "First"\nseconds = 1'], ["b.toml", "seconds = 1"]);
    await page.getByText("Left out: b.toml").waitFor();
  }));

const SIDEWAYS = { viewport: { width: 740, height: 360 }, hasTouch: true };
/** What a keyboard leaves of a phone's screen. */
const ABOVE_KEYBOARD = { viewport: { width: 390, height: 380 }, hasTouch: true };

for (const screen of [SMALL_PHONE, PHONE, ABOVE_KEYBOARD])
  test(`a typing mistake is seen with its line at ${Object.values(screen.viewport).join(" × ")}`, () =>
    visitApp(
      PLAYGROUND_URL,
      async (page) => {
        await waitForTitle(page, "A playground");
        await page.tap("text=Edit the scenario");
        await page.tap("#text");
        await page.keyboard.type("\noops = =");
        await page.waitForSelector("#diagnostics .error");
        await assertInSight(page, "#diagnostics .error");
        const line = await page.locator(".backdrop .error").boundingBox();
        const error = await page.locator("#diagnostics .error").boundingBox();
        assert.ok(line.y >= 0 && line.y + line.height <= error.y + 1, `${line.y} and ${error.y}`);
      },
      screen,
    ));

for (const screen of [SMALL_PHONE, PHONE, SIDEWAYS])
  test(`the pad is seen with both views at ${Object.values(screen.viewport).join(" × ")}, and a thumb can slide on it`, () =>
    visitApp(
      PLAYGROUND_URL,
      async (page) => {
        await waitForTitle(page, "A playground");
        await page.tap("text=Take the controls");
        await page.waitForSelector("#game");
        for (const part of ["#above", "#side", "#directions", "#actions", ".primary"])
          await assertInSight(page, `#game ${part}`);

        const { x, y, width, height } = await page.locator("#directions").boundingBox();
        const session = await page.context().newCDPSession(page);
        const held = () =>
          page.$$eval("#gamepad .held", (all) => all.map(({ dataset }) => dataset.button).join());
        for (const [type, points, expected] of [
          ["touchStart", [[0.5, 0.1]], "up"],
          ["touchMove", [[0.9, 0.1]], "up,right"],
          ["touchMove", [[0.1, 0.5]], "left"],
          ["touchEnd", [], ""],
        ]) {
          const touchPoints = points.map(([across, down]) => ({
            x: x + across * width,
            y: y + down * height,
          }));
          await session.send("Input.dispatchTouchEvent", { type, touchPoints });
          await page.evaluate(() => new Promise(requestAnimationFrame));
          assert.equal(await held(), expected);
        }
      },
      screen,
    ));

test("fast typing and choosing keep within WebKit's limit, and the address catches up", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    await page.evaluate(async () => {
      const choice = document.querySelector("#example");
      for (let turn = 0; turn < 120; turn++) {
        choice.value = `examples/scenarios/${turn % 2 ? "dig" : "gap"}.toml`;
        choice.dispatchEvent(new Event("change", { bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve));
      }
    });
    await page.waitForURL(/example=.*(dig|gap).toml/);

    const text = `title = "Typed"\nseconds = 1\n# ${"abc ".repeat(40)}`;
    await page.fill("#text", "");
    await page.keyboard.type(text);
    await page.fill("#find", "last");
    await press(page, "End");
    await page.waitForURL((url) => {
      const params = new URLSearchParams(url.hash.slice(1));
      if (params.get("find") !== "last" || !params.has("scenario")) return false;
      return String(inflateSync(Buffer.from(params.get("scenario"), "base64url"))) === text;
    });
    await page.reload();
    await waitForTitle(page, "Typed");
    assert.equal(await page.inputValue("#text"), text);
  }));

test("a copied link is up to date while the address waits", () =>
  visitApp(PLAYGROUND_URL, async (page) => {
    await waitForTitle(page, "A playground");
    const copied = await page.evaluate(() => {
      const find = document.querySelector("#find");
      for (let count = 1; count <= 200; count++) {
        find.value = String(count);
        find.dispatchEvent(new Event("change", { bubbles: true }));
      }
      let link = "";
      navigator.clipboard.writeText = (text) => (link = text);
      document.querySelector("[title='Copy link']").click();
      return link;
    });
    assert.match(copied, /find=200&/);
  }));
